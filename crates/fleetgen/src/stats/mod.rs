//! What a dataset holds, and whether it is fair.

mod observed;
mod pairs;
mod reference;
mod repeats;
mod ships;
mod uniformity;
mod unstated;

use std::ops::ControlFlow;

use fleetgen_core::{Progress, Rules, Split, Tally};
use fleetgen_dataset::{FleetGuess, Reader};
use fleetgen_import::Detail;
use observed::{Observed, Observer};
pub use pairs::Touching;
use reference::Reference;
pub use repeats::Repeats;
use serde::Serialize;
pub use ships::{Extremes, Orientation, PlacementShare};
use uniformity::{Comparison, Evidence};

use crate::error::Error;
use crate::settings::Settings;

/// Below this p-value, a dataset is called biased.
const THRESHOLD: f64 = 1e-3;

/// The statistics of a dataset. Everything expected is `None` for rules that can be neither
/// counted nor sampled uniformly.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Stats {
    /// The number of boards.
    pub boards: u64,
    /// The rules that they were read by.
    pub rules: Rules,
    /// Whether the boards are compared with those of a prior, in place of uniform ones.
    pub prior: bool,
    /// The share of the boards with a ship on each cell, as rows.
    pub occupancy: Vec<Vec<f64>>,
    /// The same for uniform boards.
    pub expected: Option<Vec<Vec<f64>>>,
    /// Whether that is exact, and not from a uniform sample.
    pub expected_exact: bool,
    /// For each kind of ship, its directions. It is empty if the files give only occupancy.
    pub orientation: Vec<Orientation>,
    /// For each of those kinds, its commonest and its rarest placement.
    pub positions: Vec<Extremes>,
    /// The boards that come again.
    pub repeats: Repeats,
    /// How often ships touch, unless the files give only occupancy.
    pub touching: Option<Touching>,
    /// An upper bound on the chance that uniform boards would stray so far.
    pub uniform_p_value: Option<f64>,
    /// Whether that chance is 0.001 or more.
    pub uniform: Option<bool>,
    /// The measure that strays furthest, in words.
    pub furthest: Option<String>,
}

impl Settings {
    /// Reads every board of the input files, and compares the dataset with uniform boards.
    pub fn stats(&self, progress: &Progress) -> Result<Stats, Error> {
        let catalog = self.catalog_to_measure(FleetGuess::Preset, progress)?;
        let reader = Reader::of_everything(catalog)?;
        let mut observer = Observer::new(&reader.game().clone().with_prior(None)?);
        reader.read(0..u64::MAX, progress, |chunk| {
            observer.record(chunk);
            ControlFlow::Continue(())
        })?;
        let mut observed = observer.finish();
        if observed.tally.boards() == 0 {
            return Err(reader.no_boards().into());
        }
        let rules = self.settle_unstated_rules(&reader, &mut observed, progress)?;
        let prior = self.prior(&rules, progress)?;
        if prior.is_none() && reader.game().prior().is_some() {
            let note = "these boards were drawn under a prior; give it to test them against it";
            progress.note(note.into());
        }
        observed.game = observed.game.with_prior(prior)?;
        match observed.detail {
            Detail::Names => {}
            Detail::Lengths => progress.note(
                "the files do not tell apart ships of one length, so those count as one kind"
                    .into(),
            ),
            _ => progress.note(
                "the files do not give each ship, so only cells and repeats are tested".into(),
            ),
        }
        let splits: Vec<Option<Split>> =
            reader.entries().iter().map(|it| it.known_split()).collect();
        let split = splits[0].filter(|_| splits.iter().all(|&split| split == splits[0]));
        let least_share = splits.iter().flatten().map(|split| split.share()).fold(1.0, f64::min);
        let reference =
            Reference::new(&observed.game, split, observed.tally.boards() as u64, progress)?;
        let stats = Stats::new(rules, &observed, reference.as_ref(), least_share, progress);
        // A count that was stopped looks like one that is past its budget.
        progress.check()?;
        Ok(stats)
    }

    /// Narrows the observed game to the spacing that the boards show, and returns the files' rules.
    fn settle_unstated_rules(
        &self,
        reader: &Reader,
        observed: &mut Observed,
        progress: &Progress,
    ) -> Result<Rules, Error> {
        let assumed = reader.rules();
        if reader.entries().iter().any(|entry| entry.states_rules()) {
            return Ok(assumed.clone());
        }
        if self.rules.is_none() && self.size.is_none() && reader.has_lists() {
            unstated::check_size(observed, progress)?;
        }
        let is_open = self.rules.is_none() && self.spacing.is_none();
        let Some(game) = is_open.then(|| unstated::shown_spacing(observed, progress)).flatten()
        else {
            return Ok(assumed.clone());
        };
        let spacing = game.rules().spacing();
        progress
            .note(format!("no two ships touch, which cannot be luck, so the spacing is {spacing}"));
        observed.tally = observed.tally.merged(game.rules());
        observed.game = game;
        Ok(Rules::new(assumed.size(), assumed.fleet().clone(), spacing)?)
    }
}

impl Stats {
    /// `least_share` is the share of all boards that the dataset's smallest split has.
    fn new(
        rules: Rules,
        observed: &Observed,
        reference: Option<&Reference>,
        least_share: f64,
        progress: &Progress,
    ) -> Self {
        let seen = &observed.tally;
        let expected = reference.map(|reference| &reference.tally);
        let has_ships = observed.detail >= Detail::Lengths;
        let mut evidence = Evidence::default();
        let mut population = None;
        if let Some(reference) = reference {
            let sampled = (!reference.is_exact).then(|| reference.tally.boards() as f64);
            let comparison = Comparison { boards: seen.boards() as f64, sampled };
            evidence.compare_cells(comparison, seen, &reference.tally);
            if has_ships {
                evidence.compare_ships(comparison, seen, &reference.tally);
                pairs::compare(seen.rules(), &observed.sample, &reference.sample, &mut evidence);
                population = reference.population(progress);
            } else {
                population = reference.occupancies(progress);
            }
        }
        let touching = has_ships.then(|| touching(observed, reference, &mut evidence, progress));
        let repeats =
            observed.repeats.finish(population.map(|all| all.part(least_share)), &mut evidence);
        let (uniform_p_value, furthest) = evidence.conclusion().unzip();
        let rows =
            |tally: &Tally| tally.shares().chunks(rules.size().width()).map(Vec::from).collect();
        Self {
            boards: seen.boards() as u64,
            prior: observed.game.prior().is_some(),
            occupancy: rows(seen),
            expected: expected.map(rows),
            expected_exact: reference.is_some_and(|reference| reference.is_exact),
            orientation: if has_ships { ships::orientation(seen, expected) } else { Vec::new() },
            positions: if has_ships { ships::extremes(seen, expected) } else { Vec::new() },
            repeats,
            touching,
            uniform_p_value,
            uniform: uniform_p_value.map(|p| p >= THRESHOLD),
            furthest,
            rules,
        }
    }

    /// The verdict, in words.
    pub fn verdict(&self) -> String {
        let reference = if self.prior { "the prior" } else { "uniform placement" };
        let contrary = if self.prior { "not as the prior says" } else { "not uniform" };
        match (self.uniform, self.uniform_p_value) {
            (Some(true), Some(p)) => format!("Consistent with {reference} (p = {p:.3})"),
            (_, Some(..1e-300)) => format!("Biased: {contrary} (p < 1e-300)"),
            (_, Some(p)) => format!("Biased: {contrary} (p = {p:.1e})"),
            _ => "No verdict: these rules can be neither counted nor sampled uniformly".into(),
        }
    }
}

fn touching(
    observed: &Observed,
    reference: Option<&Reference>,
    evidence: &mut Evidence,
    progress: &Progress,
) -> Touching {
    let boards = observed.tally.boards() as f64;
    let ours = observed.contacts.at_sides as f64 / boards;
    let expected = reference.map(|reference| {
        let exact = reference.exact_touching(progress);
        let samples = reference.sample.len() as f64;
        let of_sample = || {
            let mut bounds = pairs::FleetBounds::new(observed.game.rules());
            bounds.contacts(&reference.sample).at_sides as f64 / samples
        };
        let theirs = exact.unwrap_or_else(of_sample);
        let comparison = Comparison { boards, sampled: exact.is_none().then_some(samples) };
        evidence.compare(comparison, ours, theirs, || "ships touch".into());
        theirs
    });
    Touching { observed: ours, expected }
}
