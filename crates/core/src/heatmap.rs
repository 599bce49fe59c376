//! The chance of a ship on each cell, and the best next shot.

use std::num::NonZeroU64;

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::random::{Purpose, Rng};
use crate::sample::{Bounded, has_quick_rejection};
use crate::{
    Batch, Cell, Draw, EdgeLabels, Error, Game, Interrupted, Placement, Progress, Sampler, Seed,
    Size, Tally, tally,
};

/// The number of boards to sample when exact counting would exceed its budget.
const SAMPLES: u64 = 400_000;

/// The number of boards to sample instead if the sampler is slow.
const SLOW_SAMPLES: u64 = 2_000;

/// Half the width of a 95% confidence interval, in standard errors.
const Z_95: f64 = 1.96;

/// Where the probabilities come from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Basis {
    /// All the boards that fit were counted, and weighed by any prior.
    Exact {
        /// Their number.
        boards: u128,
    },
    /// Boards were sampled, uniformly or by the prior.
    Sampled {
        /// Their number.
        samples: u64,
        /// Half the width of the widest 95% confidence interval of any cell.
        margin: f64,
    },
}

/// The probability of a ship on each cell, over the boards that fit a game.
///
/// It serializes as the JSON of `fleetgen heatmap`.
///
/// ```
/// use fleetgen_core::{Basis, Cell, Game, Rules, Spacing};
///
/// // A ship of 2 on a strip of 3 always lies on the middle cell.
/// let rules = Rules::new("3x1".parse()?, "2".parse()?, Spacing::Touch)?;
/// let odds = Game::new(&rules).heatmap()?;
/// assert!(odds.rows().eq([[0.5, 1.0, 0.5]]));
/// assert_eq!(odds.best_shot(), Some(Cell { x: 1, y: 0 }));
/// assert_eq!(odds.basis(), Basis::Exact { boards: 2 });
/// # Ok::<(), fleetgen_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Heatmap {
    size: Size,
    probability: Vec<f64>,
    best: Option<Cell>,
    basis: Basis,
    is_weighted: bool,
    /// Whether each cell has yet to be shot at.
    open: Vec<bool>,
    ships: Option<Vec<ShipOdds>>,
    labels: EdgeLabels,
}

/// The odds of one ship. Interchangeable ships have equal odds.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct ShipOdds {
    /// Its label.
    pub name: String,
    /// Its length.
    pub length: usize,
    /// The chance that it lies on each cell, as rows.
    pub probability: Vec<Vec<f64>>,
}

/// Whether odds may come from a sample.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Precision {
    /// Exact within the budget, and from a sample past it.
    #[default]
    Best,
    /// Exact, or else an error.
    Exact,
    /// From this many sampled boards, even where counting would do.
    Samples(NonZeroU64),
}

impl Heatmap {
    /// The probability at a cell of the board.
    ///
    /// # Panics
    /// If the cell is off the board.
    pub fn at(&self, cell: Cell) -> f64 {
        assert!(self.size.contains(cell), "{cell} is off the {} board", self.size);
        self.probability[self.size.index(cell)]
    }

    /// The probabilities, a row at a time from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[f64]> {
        self.probability.chunks(self.size.width())
    }

    /// The likeliest cell not yet shot at, and the first in reading order among equals. It is
    /// `None` once every ship is sunk.
    pub fn best_shot(&self) -> Option<Cell> {
        self.best
    }

    /// The name of the best shot by the [labels](Self::labels), such as `B7`.
    pub fn best_shot_name(&self) -> Option<String> {
        self.best.map(|cell| self.labels.name(cell))
    }

    /// The same odds with the labels of a user's file, so that `best_shot` in the JSON, the table
    /// and the picture name cells as that file does. No [`Cell`] changes, and nor does `best_xy`.
    ///
    /// # Panics
    /// If the labels are those of a board of another size.
    pub fn with_labels(self, labels: EdgeLabels) -> Self {
        assert_eq!(labels.columns.len(), self.size.width(), "each column has one label");
        assert_eq!(labels.rows.len(), self.size.height(), "each row has one label");
        Self { labels, ..self }
    }

    /// The labels of the columns and the rows. They are the standard ones unless others were given.
    pub fn labels(&self) -> &EdgeLabels {
        &self.labels
    }

    /// The odds of each ship in fleet order, if they were asked for. On each cell they add up to
    /// the probability of any ship.
    pub fn ships(&self) -> Option<&[ShipOdds]> {
        self.ships.as_deref()
    }

    /// Whether a prior made some of the boards count for more than others.
    pub fn is_weighted(&self) -> bool {
        self.is_weighted
    }

    /// Whether the probabilities are exact.
    pub fn basis(&self) -> Basis {
        self.basis
    }
}

impl Serialize for Heatmap {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("exact", &matches!(self.basis, Basis::Exact { .. }))?;
        match self.basis {
            Basis::Exact { boards } => map.serialize_entry("boards", &boards)?,
            Basis::Sampled { samples, margin } => {
                map.serialize_entry("samples", &samples)?;
                map.serialize_entry("margin", &margin)?;
            }
        }
        map.serialize_entry("best_shot", &self.best_shot_name())?;
        map.serialize_entry("probability", &self.rows().collect::<Vec<_>>())?;
        map.serialize_entry("best_xy", &self.best.map(|cell| [cell.x, cell.y]))?;
        map.serialize_entry("open", &self.open.chunks(self.size.width()).collect::<Vec<_>>())?;
        if let Some(ships) = &self.ships {
            map.serialize_entry("ships", ships)?;
        }
        map.end()
    }
}

/// The odds for a game: exact within the budget, and from a fixed sample past it.
///
/// ```
/// use fleetgen_core::{Game, Outcome, Progress, Rules, Shot, Target, heatmap};
///
/// let mut game = Game::new(&Rules::classic());
/// game.fire(Shot { cell: "A1".parse()?, outcome: Outcome::Hit(Target::Any) })?;
/// game.fire(Shot { cell: "B1".parse()?, outcome: Outcome::Miss })?;
/// let odds = heatmap(&game, &Progress::new())?;
/// assert_eq!(odds.best_shot_name().as_deref(), Some("A2"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn heatmap(game: &Game, progress: &Progress) -> Result<Heatmap, Error> {
    heatmap_with(game, Precision::Best, false, progress)
}

/// As [`heatmap`], with a choice of precision, and with the odds of each ship if `by_ship`.
pub fn heatmap_with(
    game: &Game,
    precision: Precision,
    by_ship: bool,
    progress: &Progress,
) -> Result<Heatmap, Error> {
    let (tally, basis) = match precision {
        Precision::Best => expected(game, progress)?,
        Precision::Exact => counted(game, progress)?,
        Precision::Samples(samples) => sampled(game, Some(samples.get()), progress)?,
    };
    let size = game.rules().size();
    let occupancy = tally.occupancy();
    let open: Vec<bool> = size.cells().map(|cell| game.shot_at(cell).is_none()).collect();
    let candidates = (0..size.area()).filter(|&cell| open[cell] && occupancy[cell] > 0);
    let best = candidates.rev().max_by_key(|&cell| occupancy[cell]).map(|cell| size.cell(cell));
    let probability =
        occupancy.iter().map(|&boards| boards as f64 / tally.boards() as f64).collect();
    let ships = by_ship.then(|| ship_odds(&tally));
    let is_weighted = game.uneven_prior().is_some();
    Ok(Heatmap {
        size,
        probability,
        best,
        basis,
        is_weighted,
        open,
        ships,
        labels: EdgeLabels::standard(size),
    })
}

fn ship_odds(tally: &Tally) -> Vec<ShipOdds> {
    let fleet = tally.rules().fleet();
    let mut all = Vec::new();
    for (index, kind) in fleet.kinds().iter().enumerate() {
        let ships = tally.boards() as f64 * kind.members.len() as f64;
        let shares: Vec<f64> =
            tally.occupancy_of(index).iter().map(|&boards| boards as f64 / ships).collect();
        for &ship in &kind.members {
            let probability = shares.chunks(tally.rules().size().width()).map(Vec::from).collect();
            all.push((
                ship,
                ShipOdds {
                    name: fleet.labels()[ship].clone(),
                    length: kind.ship.length,
                    probability,
                },
            ));
        }
    }
    all.sort_by_key(|&(ship, _)| ship);
    all.into_iter().map(|(_, odds)| odds).collect()
}

impl Game {
    /// The odds for this game. It is [`heatmap`] without a progress handle.
    pub fn heatmap(&self) -> Result<Heatmap, Error> {
        heatmap(self, &Progress::new())
    }
}

/// The tally of all the boards of a game, or past the budget that of a fixed sample. Under a
/// prior, its [shares](Tally::shares) are the chances under that prior.
pub fn expected(game: &Game, progress: &Progress) -> Result<(Tally, Basis), Error> {
    match counted(game, progress) {
        Err(Error::OverBudget | Error::Overflow) => sampled(game, None, progress),
        settled => settled,
    }
}

fn counted(game: &Game, progress: &Progress) -> Result<(Tally, Basis), Error> {
    let tally = tally(game, progress)?;
    match tally.distinct_boards() {
        0 => Err(game.no_board_error()),
        boards => Ok((tally, Basis::Exact { boards })),
    }
}

/// Tallies a sample. If `samples` is `None`, the speed of the sampler sets its size.
fn sampled(
    game: &Game,
    samples: Option<u64>,
    progress: &Progress,
) -> Result<(Tally, Basis), Error> {
    const BATCH_BOARDS: u64 = 500;
    // Datasets are compared with this sample, so its seed is one that people will not pick.
    const SEED: Seed = Seed(u64::from_be_bytes(*b"expected"));
    let mut tally = Tally::new(game.rules());
    if let Some(bounded) = crowded_sampler(game, progress)? {
        let mut rng = Rng::new(SEED, Purpose::Boards, 0);
        let mut board = vec![Placement::default(); game.rules().ships().len()];
        let samples = samples.unwrap_or(SLOW_SAMPLES);
        progress.expect(samples);
        for _ in 0..samples {
            progress.check()?;
            bounded.place(&mut rng, &mut board);
            tally.record(&board);
            progress.advance(1, 0);
        }
    } else {
        let sampler = Sampler::new(game, Draw::Uniform, progress)?;
        let samples = samples.unwrap_or(if sampler.is_slow() { SLOW_SAMPLES } else { SAMPLES });
        let mut batch = Batch::new(game.rules());
        progress.expect(samples);
        for start in (0..samples).step_by(BATCH_BOARDS as usize) {
            let end = samples.min(start.saturating_add(BATCH_BOARDS));
            sampler.fill(SEED, start..end, &mut batch, progress)?;
            batch.iter().for_each(|board| tally.record(board));
            progress.advance(batch.len() as u64, 0);
        }
    }
    let samples = tally.boards() as u64;
    // A cell that few samples cover would otherwise seem certain.
    let least = (1.0 / samples as f64).min(0.25);
    let variance = tally.shares().iter().map(|p| p * (1.0 - p)).fold(least, f64::max);
    Ok((tally, Basis::Sampled { samples, margin: Z_95 * (variance / samples as f64).sqrt() }))
}

/// The bounded-rejection sampler, if it works for this game and plain rejection is slow. A seeded
/// stream has to try the slower samplers first to stay reproducible, but odds can skip them.
fn crowded_sampler(game: &Game, progress: &Progress) -> Result<Option<Bounded>, Interrupted> {
    /// A trial must draw this many boards within this much work, or a few milliseconds a board.
    const BOARDS: u64 = 16;
    const WORK: u64 = 1 << 25;
    let Some(bounded) = Bounded::new(game) else { return Ok(None) };
    let rng = Rng::new(Seed(0), Purpose::Trials, 0);
    let is_best =
        !has_quick_rejection(game, progress)? && bounded.passes(BOARDS, WORK, rng, progress)?;
    Ok(is_best.then_some(bounded))
}
