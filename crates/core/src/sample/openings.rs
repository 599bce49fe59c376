//! The positions still open to a ship on a partly filled board.

use crate::bitboard::{Bitboard, Wide};
use crate::random::Rng;
use crate::{Direction, Position, Size};

/// A set of positions: the first cells of the horizontal ones, and of the vertical ones.
#[derive(Clone, Copy)]
pub(crate) struct Openings {
    size: Size,
    starts: [Wide; 2],
}

impl Openings {
    /// The positions of a ship that avoid `taken`.
    pub fn avoiding(size: Size, length: usize, taken: &Wide) -> Self {
        Self { size, starts: Direction::BOTH.map(|way| taken.openings(size, length, way)) }
    }

    /// The given positions.
    pub fn of(size: Size, positions: &[Position]) -> Self {
        let mut starts = [Wide::EMPTY; 2];
        positions.iter().for_each(|at| starts[usize::from(at.is_vertical())].insert(at.cell()));
        Self { size, starts }
    }

    /// The positions that are also in `other`.
    pub fn within(self, other: &Self) -> Self {
        Self { starts: [0, 1].map(|way| self.starts[way] & other.starts[way]), ..self }
    }

    pub fn len(&self) -> usize {
        self.starts.iter().map(|starts| starts.len(self.size)).sum()
    }

    /// One of the positions, each equally likely.
    pub fn choose(&self, rng: &mut Rng) -> Option<Position> {
        let (across, all) = (self.starts[0].len(self.size), self.len());
        let pick = (all > 0).then(|| rng.index(all))?;
        let (way, pick) = pick.checked_sub(across).map_or((0, pick), |pick| (1, pick));
        Some(Position::new(self.starts[way].nth(pick)?, Direction::BOTH[way]))
    }
}
