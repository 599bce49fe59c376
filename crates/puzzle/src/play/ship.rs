//! A whole ship on a puzzle's grid.

use fleetgen_core::bitboard::Patch;
use fleetgen_core::{Cell, Direction, Placement, Size, Spacing};

use crate::{Grid, Mark, Part, Puzzle};

/// A ship on the grid, or one that could be there.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct PlacedShip {
    pub placement: Placement,
    pub length: usize,
}

impl PlacedShip {
    /// Every ship of a length that lies on a cell and stays on the board.
    pub fn all_through(size: Size, length: usize, cell: Cell) -> impl Iterator<Item = Self> {
        let ships = size.placements(length).map(move |placement| Self { placement, length });
        ships.filter(move |ship| ship.covers(cell))
    }

    /// The ship of length 1 on a cell.
    pub fn single(cell: Cell) -> Self {
        Self { placement: Placement::new(cell, Direction::Horizontal), length: 1 }
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        self.placement.cells(self.length)
    }

    pub fn covers(self, cell: Cell) -> bool {
        self.placement.covers(self.length, cell)
    }

    /// Whether it overlaps another ship, or lies next to it, even at a corner.
    pub fn touches(self, other: Self, size: Size) -> bool {
        self.zone(size).any(|cell| other.covers(cell))
    }

    /// Its cells, and those around it.
    pub fn zone(self, size: Size) -> impl Iterator<Item = Cell> {
        Patch::zone(size, self.placement, self.length, Spacing::Apart).cells()
    }

    /// The cells around it.
    pub fn border(self, size: Size) -> impl Iterator<Item = Cell> {
        self.zone(size).filter(move |&cell| !self.covers(cell))
    }

    /// Whether every cell around it is water in a grid.
    pub fn is_enclosed(self, grid: &Grid) -> bool {
        self.border(grid.size()).all(|cell| grid.get(cell) == Mark::Water)
    }

    /// Whether it has the shape of each part that a puzzle reveals on its cells.
    pub fn matches_hints(self, puzzle: &Puzzle) -> bool {
        let mut parts = self.cells().zip(Part::of_ship(self.length, self.placement.direction()));
        parts
            .all(|(cell, part)| puzzle.hint(cell).is_none_or(|it| [Part::Ship, part].contains(&it)))
    }
}
