//! A whole ship on a puzzle's grid.

use fleetgen_core::bitboard::Patch;
use fleetgen_core::{Cell, Direction, Placement, Size, Spacing};

use crate::{Part, Puzzle};

/// A ship on the grid, or one that could be there.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Ship {
    pub placement: Placement,
    pub length: usize,
}

impl Ship {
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
    pub fn touches(self, other: Self) -> bool {
        let is_near =
            |own: Cell, cell: Cell| own.x.abs_diff(cell.x).max(own.y.abs_diff(cell.y)) <= 1;
        self.cells().any(|own| other.cells().any(|cell| is_near(own, cell)))
    }

    /// Its cells, and those round it.
    pub fn zone(self, size: Size) -> impl Iterator<Item = Cell> {
        Patch::zone(size, self.placement, self.length, Spacing::Apart).cells()
    }

    /// The cells round it.
    pub fn border(self, size: Size) -> impl Iterator<Item = Cell> {
        self.zone(size).filter(move |&cell| !self.covers(cell))
    }

    /// Whether it has the shape of each part that a puzzle reveals on its cells.
    pub fn matches_hints(self, puzzle: &Puzzle) -> bool {
        self.cells().enumerate().all(|(offset, cell)| {
            puzzle.hint(cell).is_none_or(|hint| hint == Part::Ship || hint == self.part(offset))
        })
    }

    /// The shape of its cell that is some way from its top or left end.
    fn part(self, offset: usize) -> Part {
        let is_first = offset == 0;
        let is_last = offset + 1 == self.length;
        match self.placement.direction() {
            _ if is_first && is_last => Part::Single,
            Direction::Horizontal if is_first => Part::Left,
            Direction::Horizontal if is_last => Part::Right,
            Direction::Vertical if is_first => Part::Top,
            Direction::Vertical if is_last => Part::Bottom,
            _ => Part::Middle,
        }
    }
}
