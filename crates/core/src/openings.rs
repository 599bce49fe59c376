//! The placements still open to a ship on a partly filled board.

use crate::bitboard::{Bitboard, Wide};
use crate::random::Rng;
use crate::{Direction, Placement, Size};

/// A set of placements, as their first cells in each direction.
#[derive(Clone, Copy)]
pub(crate) struct Openings {
    size: Size,
    horizontal: Wide,
    vertical: Wide,
}

impl Openings {
    /// The placements of a ship that avoid `taken`.
    pub fn avoiding(size: Size, length: usize, taken: &Wide) -> Self {
        Self {
            size,
            horizontal: taken.openings(size, length, Direction::Horizontal),
            vertical: taken.openings(size, length, Direction::Vertical),
        }
    }

    /// The given placements.
    pub fn of(size: Size, placements: &[Placement]) -> Self {
        let mut set = Self { size, horizontal: Wide::EMPTY, vertical: Wide::EMPTY };
        for placement in placements {
            match placement.direction() {
                Direction::Horizontal => set.horizontal.insert(placement.cell()),
                Direction::Vertical => set.vertical.insert(placement.cell()),
            }
        }
        set
    }

    /// The placements that are also in `other`.
    pub fn within(self, other: &Self) -> Self {
        Self {
            size: self.size,
            horizontal: self.horizontal & other.horizontal,
            vertical: self.vertical & other.vertical,
        }
    }

    pub fn len(&self) -> usize {
        self.horizontal.len(self.size) + self.vertical.len(self.size)
    }

    /// One of the placements, each equally likely.
    pub fn choose(&self, rng: &mut Rng) -> Option<Placement> {
        let horizontal = self.horizontal.len(self.size);
        let all = horizontal + self.vertical.len(self.size);
        if all == 0 {
            return None;
        }
        let pick = rng.index(all);
        Some(if pick < horizontal {
            Placement::new(self.horizontal.nth(pick)?, Direction::Horizontal)
        } else {
            Placement::new(self.vertical.nth(pick - horizontal)?, Direction::Vertical)
        })
    }
}
