//! What a dataset holds, and whether it is fair.

mod observed;
mod pairs;
mod reference;
mod repeats;
mod ships;
mod uniformity;

use fleetgen_core::{Basis, Progress, Rules, Tally};
use fleetgen_import::Detail;
use observed::{Observed, Observer};
pub use pairs::Touching;
use reference::Reference;
pub use repeats::Repeats;
pub(crate) use repeats::expected_repeats;
use serde::Serialize;
pub use ships::{Extremes, Orientation, Placing};
use uniformity::{Comparison, Evidence};

use crate::read::Extent;
use crate::{Error, Inputs};

/// Below this p-value, a dataset is called biased.
const THRESHOLD: f64 = 1e-3;

/// The fewest uniform boards that a dataset's pairs of ships are compared with.
const LEAST_SAMPLES: u64 = 20_000;

/// The statistics of a dataset. Everything expected is `None` for rules that can be neither
/// counted nor sampled uniformly.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Stats {
    /// The number of boards.
    pub boards: u64,
    /// The rules that they were read by.
    pub rules: Rules,
    /// The share of the boards with a ship on each cell, as rows.
    pub occupancy: Vec<Vec<f64>>,
    /// The same for uniform boards.
    pub expected: Option<Vec<Vec<f64>>>,
    /// Whether that is exact, and not from a uniform sample.
    pub expected_exact: bool,
    /// For each kind of ship, its directions. It is empty if the files give only occupancy.
    pub orientation: Vec<Orientation>,
    /// For each of those kinds, its commonest and its rarest position.
    pub positions: Vec<Extremes>,
    /// The boards that come again, unless only a tally was given.
    pub repeats: Option<Repeats>,
    /// How often ships touch, unless only a tally or only occupancy was given.
    pub touching: Option<Touching>,
    /// An upper bound on the chance that uniform boards would stray so far.
    pub uniform_p_value: Option<f64>,
    /// Whether that chance is 0.001 or more.
    pub uniform: Option<bool>,
    /// The measure that strays furthest, in words.
    pub furthest: Option<String>,
    /// Things worth knowing about the files.
    #[serde(skip)]
    pub notes: Vec<String>,
}

impl Inputs {
    /// Reads every board, and compares the dataset with uniform boards.
    pub fn stats(&self, progress: &Progress) -> Result<Stats, Error> {
        let mut notes = Vec::new();
        let inputs = self.expanded(&mut notes, progress)?.in_any_layout();
        let mut first = None;
        inputs.read_boards(Extent::CHECKED, &mut notes, progress, &mut |boards| {
            let start = || (boards.game.rules().clone(), Observer::new(boards.game));
            first.get_or_insert_with(start).1.record(boards);
            Ok(())
        })?;
        let (rules, observer) = first.ok_or_else(|| inputs.no_boards())?;
        let observed = observer.finish();
        notes.extend(match observed.detail {
            Detail::Names => None,
            Detail::Lengths => Some(
                "the files do not tell apart ships of one length, so those count as one kind"
                    .into(),
            ),
            _ => {
                Some("the files do not give each ship, so only cells and repeats are tested".into())
            }
        });
        if observed.share < 1.0 {
            let note = "a split is compared with all boards; where the rules have few, it differs \
                        from them enough to be called biased";
            notes.push(note.into());
        }
        Ok(Stats { rules, notes, ..Stats::of_observed(&observed, progress)? })
    }
}

impl Stats {
    /// Compares a tally of one or more boards with the result of
    /// [`expected`](fleetgen_core::expected) for their game.
    pub fn new(seen: &Tally, reference: Option<&(Tally, Basis)>) -> Self {
        let mut evidence = Evidence::default();
        Self::of_tally(seen, reference, Detail::Names, &mut evidence).concluded(evidence)
    }

    /// Everything that a tally shows, short of the verdict.
    fn of_tally(
        seen: &Tally,
        reference: Option<&(Tally, Basis)>,
        detail: Detail,
        evidence: &mut Evidence,
    ) -> Self {
        let rules = seen.rules();
        let expected_exact = matches!(reference, Some((_, Basis::Exact { .. })));
        let reference = reference.map(|(tally, _)| tally);
        let has_ships = detail >= Detail::Lengths;
        if let Some(reference) = reference {
            let sampled = (!expected_exact).then(|| reference.boards() as f64);
            let comparison = Comparison { boards: seen.boards() as f64, sampled };
            evidence.compare_cells(comparison, seen, reference);
            if has_ships {
                evidence.compare_ships(comparison, seen, reference);
            }
        }
        let rows =
            |tally: &Tally| tally.shares().chunks(rules.size().width()).map(Vec::from).collect();
        Self {
            boards: seen.boards() as u64,
            rules: rules.clone(),
            occupancy: rows(seen),
            expected: reference.map(rows),
            expected_exact,
            orientation: if has_ships { ships::orientation(seen, reference) } else { Vec::new() },
            positions: if has_ships { ships::extremes(seen, reference) } else { Vec::new() },
            repeats: None,
            touching: None,
            uniform_p_value: None,
            uniform: None,
            furthest: None,
            notes: Vec::new(),
        }
    }

    fn of_observed(observed: &Observed, progress: &Progress) -> Result<Self, Error> {
        let Observed { game, detail, tally, sample, .. } = observed;
        let samples =
            (2 * sample.len() as u64).max(LEAST_SAMPLES).min(pairs::most_compared(game.rules()));
        let reference = Reference::new(game, samples, progress)?;
        let reference = reference.as_ref();
        let mut evidence = Evidence::default();
        let mut stats = Self::of_tally(
            tally,
            reference.map(|reference| &reference.ships),
            *detail,
            &mut evidence,
        );
        let population = if *detail >= Detail::Lengths {
            stats.touching = Some(touching(observed, reference, &mut evidence, progress));
            reference.inspect(|reference| {
                pairs::compare(game.rules(), sample, &reference.sample, &mut evidence)
            });
            reference.and_then(|reference| reference.population(progress))
        } else {
            reference.and_then(|reference| reference.occupancies(progress))
        };
        let population = population.map(|all| all.part(observed.share));
        stats.repeats = Some(observed.repeats.finish(population, &mut evidence));
        // A count that was stopped looks like one that is past its budget.
        progress.check()?;
        Ok(stats.concluded(evidence))
    }

    fn concluded(self, evidence: Evidence) -> Self {
        let (uniform_p_value, furthest) = evidence.conclusion().unzip();
        Self { uniform_p_value, uniform: uniform_p_value.map(|p| p >= THRESHOLD), furthest, ..self }
    }

    /// The verdict, in words.
    pub fn verdict(&self) -> String {
        match (self.uniform, self.uniform_p_value) {
            (Some(true), Some(p)) => format!("Consistent with uniform placement (p = {p:.3})"),
            (_, Some(..1e-300)) => "Biased: not uniform (p < 1e-300)".into(),
            (_, Some(p)) => format!("Biased: not uniform (p = {p:.1e})"),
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
    let ours = observed.touching as f64 / boards;
    let expected = reference.map(|reference| {
        let exact = reference.exact_touching(progress);
        let samples = reference.sample.len() as f64;
        let of_sample = || {
            pairs::Hulls::new(observed.game.rules()).touching(&reference.sample) as f64 / samples
        };
        let theirs = exact.unwrap_or_else(of_sample);
        let comparison = Comparison { boards, sampled: exact.is_none().then_some(samples) };
        evidence.compare(comparison, ours, theirs, || "ships touch".into());
        theirs
    });
    Touching { observed: ours, expected }
}
