//! The chance of a ship on each cell, and the best next shot.

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::{Batch, Cell, Draw, Error, Game, Progress, Sampler, Seed, Size, Tally, tally};

/// Boards sampled where the exact answer is past the budget.
const SAMPLES: u64 = 400_000;

/// The same, where the sampler is slow.
const SLOW_SAMPLES: u64 = 2_000;

/// Half the width of a 95% confidence interval, in standard errors.
const Z_95: f64 = 1.96;

/// Where the probabilities come from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Basis {
    /// All the boards that fit were counted.
    Exact {
        /// Their number.
        boards: u128,
    },
    /// Uniform boards were sampled.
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
}

impl Heatmap {
    /// The probability at a cell of the board.
    pub fn at(&self, cell: Cell) -> f64 {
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
        map.serialize_entry("best_shot", &self.best.map(|cell| cell.to_string()))?;
        map.serialize_entry("probability", &self.rows().collect::<Vec<_>>())?;
        map.end()
    }
}

/// The odds for a game: exact within the budget, and from a fixed uniform sample past it.
///
/// ```
/// use fleetgen_core::{Progress, Rules, ShotLog, heatmap};
///
/// let log = ShotLog::parse(&Rules::classic(), "A1 hit\nB1 miss")?;
/// let odds = heatmap(log.game(), &Progress::new())?;
/// assert_eq!(odds.best_shot().map(|cell| cell.to_string()).as_deref(), Some("A2"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn heatmap(game: &Game, progress: &Progress) -> Result<Heatmap, Error> {
    let (tally, basis) = expected(game, progress)?;
    let size = game.rules().size();
    let mut best = None;
    let mut most_boards = 0;
    for (cell, boards) in size.cells().zip(tally.occupancy()) {
        if boards > most_boards && game.shot_at(cell).is_none() {
            best = Some(cell);
            most_boards = boards;
        }
    }
    Ok(Heatmap { size, probability: tally.shares(), best, basis })
}

impl Game {
    /// The odds for this game. It is [`heatmap`], for when nobody watches or stops it.
    pub fn heatmap(&self) -> Result<Heatmap, Error> {
        heatmap(self, &Progress::new())
    }
}

/// The tally of all the boards of a game, or past the budget that of a fixed uniform sample.
pub fn expected(game: &Game, progress: &Progress) -> Result<(Tally, Basis), Error> {
    match tally(game, progress) {
        Ok(tally) if tally.boards() > 0 => {
            let boards = tally.boards();
            Ok((tally, Basis::Exact { boards }))
        }
        Ok(_) if game.shots().is_empty() => Err(Error::NoBoard),
        Ok(_) => Err(Error::NoBoardFitsShots),
        Err(Error::OverBudget | Error::Overflow) => {
            let tally = sample(game, progress)?;
            let variance = tally.shares().iter().map(|p| p * (1.0 - p)).fold(0.0, f64::max);
            let samples = tally.boards() as u64;
            let margin = Z_95 * (variance / samples as f64).sqrt();
            Ok((tally, Basis::Sampled { samples, margin }))
        }
        Err(error) => Err(error),
    }
}

fn sample(game: &Game, progress: &Progress) -> Result<Tally, Error> {
    const AT_ONCE: u64 = 500;
    // Datasets are compared with this sample, so its seed is one that people will not pick.
    const SEED: Seed = Seed(u64::from_be_bytes(*b"expected"));
    let sampler = Sampler::new(game, Draw::Uniform, progress)?;
    let samples = if sampler.is_slow() { SLOW_SAMPLES } else { SAMPLES };
    let mut tally = Tally::new(game.rules());
    let mut batch = Batch::new(game.rules());
    for start in (0..samples).step_by(AT_ONCE as usize) {
        sampler.fill(SEED, start..start + AT_ONCE, &mut batch, progress)?;
        for board in batch.iter() {
            tally.record(board);
        }
    }
    Ok(tally)
}
