//! The encoders for rank order, on random rules and on ranges that start and end anywhere.

use fleetgen_core::random::{Purpose, Rng};
use fleetgen_core::{
    Batch, Draw, Fleet, Game, Progress, Rules, Sampler, Seed, Ship, Size, Spacing,
};
use fleetgen_deflate::Encoder;

use crate::encoder::{Format, WINDOW, assert_encodes, name, random_boards};

fn ordered_encoder(format: Format, rules: &Rules, sample: &Batch) -> Option<Encoder> {
    match format {
        Format::Cells => Encoder::ordered_cells(rules, sample),
        Format::Ships => Encoder::ordered_ships(rules, sample),
    }
}

/// The boards of up to `count` ranks, from anywhere.
fn some_ranks(sampler: &Sampler, count: u64, rng: &mut Rng) -> Batch {
    let all = sampler.limit().unwrap();
    let start = rng.below_wide(all) as u64;
    let end = (start + count).min(all as u64);
    let mut boards = Batch::new(sampler.rules());
    sampler.fill(Seed(0), start..end, &mut boards, &Progress::new()).unwrap();
    boards
}

/// Small games, with twins, names too short for a match, and sides of one and of two digits.
fn random_sampler(rng: &mut Rng) -> Sampler {
    loop {
        let side = [3, 7, 12][rng.index(3)];
        let size = Size::new(1 + rng.index(side), 1 + rng.index(side)).unwrap();
        let ships = (0..1 + rng.index(4))
            .map(|_| Ship::named(name([1, 2, 3, 9, 300][rng.index(5)]), 1 + rng.index(4)));
        let Ok(fleet) = Fleet::new(ships.collect()) else { continue };
        let Ok(rules) = Rules::new(size, fleet, Spacing::ALL[rng.index(3)]) else { continue };
        if let Ok(sampler) = Sampler::new(&rules.into(), Draw::Ordered, &Progress::new()) {
            return sampler;
        }
    }
}

#[test]
fn any_range_of_ranks_inflates_to_its_text() {
    let mut rng = Rng::new(Seed(1), Purpose::Trials, 0);
    for _ in 0..200 {
        let sampler = random_sampler(&mut rng);
        let rules = sampler.rules();
        for format in Format::BOTH {
            let sample = some_ranks(&sampler, 3, &mut rng);
            let mut encoder = ordered_encoder(format, rules, &sample).unwrap();
            for count in [1, 2, 3, 4, 5, 700] {
                let boards = some_ranks(&sampler, count, &mut rng);
                assert_encodes(&mut encoder, &boards, &format.text(rules, &boards));
            }
            let in_no_order = random_boards(rules, 30);
            assert_encodes(&mut encoder, &in_no_order, &format.text(rules, &in_no_order));
        }
    }
}

#[test]
fn the_presets_take_far_fewer_bytes_in_rank_order() {
    const BOARDS: u64 = 4096;
    let mut rng = Rng::new(Seed(2), Purpose::Trials, 0);
    for (preset, most_bytes) in [("classic", 8.5), ("russian", 16.0)] {
        let rules = Rules::preset(preset).unwrap();
        let game = Game::new(&rules);
        let sampler = Sampler::new(&game, Draw::Ordered, &Progress::new()).unwrap();
        for format in Format::BOTH {
            let sample = some_ranks(&sampler, 1024, &mut rng);
            let mut encoder = ordered_encoder(format, &rules, &sample).unwrap();
            let mut bytes = 0;
            for _ in 0..8 {
                let boards = some_ranks(&sampler, BOARDS, &mut rng);
                bytes += assert_encodes(&mut encoder, &boards, &format.text(&rules, &boards));
            }
            let each = bytes as f64 / (8 * BOARDS) as f64;
            assert!(each < most_bytes, "{preset} {format:?}: {each}");
        }
    }
}

#[test]
fn a_line_may_have_its_share_of_the_window_and_no_more() {
    for (format, line_bytes) in [(Format::Cells, WINDOW / 3), (Format::Ships, WINDOW / 2)] {
        for side in [2, 40] {
            let rules = format.rules_with_line(side, line_bytes);
            let boards = random_boards(&rules, 200);
            let mut encoder = ordered_encoder(format, &rules, &boards).unwrap();
            assert_encodes(&mut encoder, &boards, &format.text(&rules, &boards));
            let rules = format.rules_with_line(side, line_bytes + 1);
            assert!(ordered_encoder(format, &rules, &boards).is_none());
        }
    }
}
