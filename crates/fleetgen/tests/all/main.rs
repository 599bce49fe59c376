//! Datasets against plain renderers, other decoders and simulation.

mod bias;
mod dependence;
mod encoder;
mod records;
mod resume;

use std::path::{Path, PathBuf};

use fleetgen::{Amount, Container, Format, PlacementMethod, RulesSource, Settings};
use fleetgen_core::random::{Purpose, Rng};
use fleetgen_core::{Draw, Fleet, Progress, Rules, Sampler, Seed, Ship, Size, Spacing};

fn rng(seed: u64) -> Rng {
    Rng::new(Seed(seed), Purpose::Trials, 77)
}

/// Rules that have boards, with names that JSON must escape or that look like its punctuation.
fn awkward_rules(rng: &mut Rng) -> Rules {
    const NAMES: [&str; 10] = [
        "A",
        "B",
        "\"",
        "\", \"",
        "Ægir",
        "船🚢",
        "a\\b\n\u{7f}",
        "\"]\n[\"",
        "Patrol Boat",
        "<b>",
    ];
    loop {
        let side = [4, 11, 12, 30, 64][rng.index(5)];
        let size = Size::new(1 + rng.index(side), 1 + rng.index(side)).unwrap();
        let ships = [3, 6, 20][rng.index(3)];
        let ships = (0..1 + rng.index(ships)).map(|_| {
            let name = NAMES[rng.index(NAMES.len())].repeat([1, 1, 1, 40][rng.index(4)]);
            let longest = [2, 5, 12][rng.index(3)];
            Ship::named(name, 1 + rng.index(longest))
        });
        let rules = Fleet::new(ships.collect())
            .and_then(|fleet| Rules::new(size, fleet, Spacing::ALL[rng.index(3)]));
        let roomy = |rules: &Rules| {
            rules.ships().iter().map(|ship| 2 * ship.length).sum::<usize>() <= size.area()
        };
        if let Some(rules) = rules.ok().filter(roomy).filter(|rules| sequential(rules).is_some()) {
            return rules;
        }
    }
}

fn sequential(rules: &Rules) -> Option<Sampler> {
    Sampler::new(&rules.clone().into(), Draw::Sequential, &Progress::new()).ok()
}

/// Writes the sequential boards of seed 1, which any rules can have.
fn generate(
    folder: &Path,
    rules: &Rules,
    boards: u64,
    format: Format,
    container: Container,
) -> PathBuf {
    let path = folder.join(format!("{format}.{container}"));
    let mut settings = Settings::default();
    settings.rules = Some(RulesSource::Given(rules.clone()));
    settings.boards = Some(Amount::Boards(boards));
    settings.seed = Some(Seed(1));
    settings.placement = PlacementMethod::Sequential;
    settings.format = Some(format);
    settings.output = Some(path.clone());
    settings.force = true;
    let progress = Progress::new();
    let destination = settings.file_destination().unwrap();
    settings.request(&progress).unwrap().write(destination, None, &progress).unwrap();
    path
}
