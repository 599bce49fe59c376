//! Priors: a weight for each cell, which makes some boards likelier than others.

mod ascent;
mod fit;

use std::sync::Arc;

use serde::{Deserialize, Serialize, Serializer};

use ascent::FitTarget;
pub use fit::{Fit, FitQuality};

use crate::{Cell, Error, Placement, Progress, Rules, RulesError, Size};

/// Why a grid of numbers is not a prior, or not an occupancy to fit a prior to.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum PriorError {
    #[error("the grid is not that of a board: {0}")]
    NotABoard(RulesError),
    #[error("the grid is {grid} and the board is {board}, as width by height; make them the same")]
    WrongSize { grid: Size, board: Size },
    #[error("cell {0} has no number; give every cell one, and use 0 to keep ships off a cell")]
    Missing(Cell),
    #[error("cell {0} has a negative number; use 0 or more")]
    Negative(Cell),
    #[error("cell {0} has an infinite number; use a finite one")]
    Infinite(Cell),
    #[error(
        "cell {0} has a weight too small to store, at under a billionth of the largest; raise it, \
         or use 0 to keep ships off the cell"
    )]
    TooSmall(Cell),
    #[error("every cell has 0, which leaves no board; give the cells for ships a positive number")]
    AllZero,
    #[error("cell {0} was hit, but its weight of 0 keeps ships off it; correct one or the other")]
    HitOnIsland(Cell),
}

/// A whole-number weight for each cell. A board's chance is in proportion to the product of the
/// weights of its ships' cells. A cell of weight 0 is an *island*, on which no ship lies.
///
/// A [`Game`](crate::Game) carries a prior to the samplers and the odds. It serializes as rows of
/// whole numbers, which read back unchanged.
///
/// ```
/// use fleetgen_core::{Game, Prior, Rules, Spacing};
///
/// // A ship of 2 lies on the left with weight 3 * 1, and on the right with weight 1 * 1.
/// let rules = Rules::new("3x1".parse()?, "2".parse()?, Spacing::Touch)?;
/// let prior = Prior::new(&[vec![1.5, 0.5, 0.5]])?;
/// assert!(prior.rows().eq([[3, 1, 1]]));
/// let odds = Game::new(&rules).with_prior(prior)?.heatmap()?;
/// assert!(odds.rows().eq([[0.75, 1.0, 0.25]]));
/// # Ok::<(), fleetgen_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Vec<Vec<f64>>")]
pub struct Prior {
    size: Size,
    /// In reading order, with no common factor.
    weights: Arc<[u64]>,
    largest: u64,
}

impl Prior {
    /// The prior with these rows of weights, from the top. They may be on any scale.
    ///
    /// Weights are rounded to the tenth significant digit of the largest, so whole numbers and
    /// short decimals keep their exact proportions. NaN stands for a missing weight.
    pub fn new(rows: &[Vec<f64>]) -> Result<Self, PriorError> {
        let size = checked_size(rows)?;
        let mut scaled = rows.concat();
        // Multiplication and division round alike on every machine, which `log10` does not.
        while largest(&scaled) < 1e9 {
            scaled.iter_mut().for_each(|weight| *weight *= 10.0);
        }
        while largest(&scaled).round() > 1e10 {
            scaled.iter_mut().for_each(|weight| *weight /= 10.0);
        }
        let rounded: Vec<u64> = scaled.iter().map(|weight| weight.round() as u64).collect();
        let is_lost = |(&given, &rounded): (&f64, &u64)| given > 0.0 && rounded == 0;
        if let Some(index) = rows.iter().flatten().zip(&rounded).position(is_lost) {
            return Err(PriorError::TooSmall(size.cell(index)));
        }
        let common = rounded.iter().copied().fold(0, greatest_common_divisor);
        let weights: Arc<[u64]> = rounded.iter().map(|weight| weight / common).collect();
        let largest = weights.iter().copied().fold(0, u64::max);
        Ok(Self { size, weights, largest })
    }

    /// The prior under which every cell is equally likely to hold a ship, or the nearest to that if
    /// the rules allow none. It is the same on every machine.
    pub fn flat(rules: &Rules, progress: &Progress) -> Result<Self, Error> {
        let target = FitTarget::new(rules, &vec![1.0; rules.size().area()], f64::INFINITY);
        Ok(target.fit(progress)?.prior)
    }

    /// The size of the board.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The weights, a row at a time from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[u64]> {
        self.weights.chunks(self.size.width())
    }

    /// The weight of a cell, which is 0 off the board.
    pub fn weight(&self, cell: Cell) -> u64 {
        if self.size.contains(cell) { self.weights[self.size.index(cell)] } else { 0 }
    }

    /// Whether any cell has weight 0.
    pub fn has_islands(&self) -> bool {
        self.weights.contains(&0)
    }

    /// Whether all the boards that avoid the islands are equally likely.
    pub fn is_uniform(&self) -> bool {
        self.largest == 1
    }

    /// The weight of a ship, with each cell as a share of the heaviest so that no product overflows.
    pub(crate) fn relative_weight(&self, placement: Placement, length: usize) -> f64 {
        placement.cells(length).map(|cell| self.weight(cell) as f64 / self.largest as f64).product()
    }
}

impl TryFrom<Vec<Vec<f64>>> for Prior {
    type Error = PriorError;

    fn try_from(rows: Vec<Vec<f64>>) -> Result<Self, PriorError> {
        Self::new(&rows)
    }
}

impl Serialize for Prior {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.rows())
    }
}

/// The size of a grid, if every cell has a finite number that is not negative, and some are not 0.
fn checked_size(rows: &[Vec<f64>]) -> Result<Size, PriorError> {
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    let size = Size::new(width, rows.len()).map_err(PriorError::NotABoard)?;
    for cell in size.cells() {
        match rows[usize::from(cell.y)].get(usize::from(cell.x)).copied().unwrap_or(f64::NAN) {
            number if number.is_nan() => return Err(PriorError::Missing(cell)),
            number if number < 0.0 => return Err(PriorError::Negative(cell)),
            f64::INFINITY => return Err(PriorError::Infinite(cell)),
            _ => {}
        }
    }
    if largest(&rows.concat()) > 0.0 { Ok(size) } else { Err(PriorError::AllZero) }
}

fn rows(size: Size, cells: &[f64]) -> Vec<Vec<f64>> {
    cells.chunks(size.width()).map(Vec::from).collect()
}

fn largest(numbers: &[f64]) -> f64 {
    numbers.iter().copied().fold(0.0, f64::max)
}

fn greatest_common_divisor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}
