//! What a dataset holds, and whether it is fair.

mod uniformity;

use fleetgen_core::{Basis, Game, Progress, Rules, Tally, expected};
use serde::Serialize;

use crate::{Error, Inputs};

/// Below this p-value, a dataset is called biased.
const THRESHOLD: f64 = 1e-3;

/// How the ships of one kind lie.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Orientation {
    /// Their name.
    pub name: String,
    /// Their length. Ships of length 1 count as horizontal.
    pub length: usize,
    /// The share that lie across.
    pub horizontal: f64,
    /// The share that lie down.
    pub vertical: f64,
    /// The share that lie across in uniform boards.
    pub expected_horizontal: Option<f64>,
}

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
    /// For each kind of ship, its directions.
    pub orientation: Vec<Orientation>,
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
        let mut all: Option<(Tally, Game)> = None;
        self.read_boards(&mut notes, progress, &mut |game, batch| {
            let (tally, _) = all.get_or_insert_with(|| (Tally::new(game.rules()), game.clone()));
            batch.iter().for_each(|board| tally.record(board));
            Ok(())
        })?;
        let (seen, game) = all.ok_or_else(|| self.no_boards())?;
        Ok(Stats { notes, ..Stats::new(&seen, reference(&game, progress)?.as_ref()) })
    }
}

fn reference(game: &Game, progress: &Progress) -> Result<Option<(Tally, Basis)>, Error> {
    use fleetgen_core::Error::{NoneFound, ShotsTooHard, TooHard};
    match expected(game, progress) {
        Err(TooHard | ShotsTooHard | NoneFound) => Ok(None),
        other => Ok(Some(other?)),
    }
}

impl Stats {
    /// Compares a tally of one or more boards with the result of [`expected`] for their game.
    pub fn new(seen: &Tally, reference: Option<&(Tally, Basis)>) -> Self {
        let rules = seen.rules();
        let rows =
            |tally: &Tally| tally.shares().chunks(rules.size().width()).map(Vec::from).collect();
        let orientation = rules.fleet().kinds().iter().enumerate().map(|(index, kind)| {
            let horizontal = uniformity::horizontal_share(seen, index);
            let expected_horizontal =
                reference.map(|(tally, _)| uniformity::horizontal_share(tally, index));
            Orientation {
                name: kind.ship.name.clone(),
                length: kind.ship.length,
                horizontal,
                vertical: 1.0 - horizontal,
                expected_horizontal,
            }
        });
        let expected_exact = matches!(reference, Some((_, Basis::Exact { .. })));
        let (uniform_p_value, furthest) =
            reference.map(|(tally, _)| uniformity::compare(seen, tally, expected_exact)).unzip();
        Self {
            boards: seen.boards() as u64,
            rules: rules.clone(),
            occupancy: rows(seen),
            expected: reference.map(|(tally, _)| rows(tally)),
            expected_exact,
            orientation: orientation.collect(),
            uniform_p_value,
            uniform: uniform_p_value.map(|p| p >= THRESHOLD),
            furthest,
            notes: Vec::new(),
        }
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
