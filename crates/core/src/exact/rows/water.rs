//! The cells on which ships may still lie.

use crate::bitboard::ones;
use crate::{Cell, Size};

/// A set of cells, as the bits of each row.
#[derive(Clone, PartialEq)]
pub(super) struct Water {
    pub width: usize,
    pub rows: Vec<u64>,
    /// The weight of each cell of the board in reading order. It is empty for a plain count.
    pub weights: Vec<f64>,
}

/// Free cells side by side in a row, from `start` up to `end`.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct FreeRun {
    pub start: usize,
    pub end: usize,
}

impl FreeRun {
    pub fn len(self) -> usize {
        self.end - self.start
    }
}

impl Water {
    pub fn new(size: Size, cells: impl Iterator<Item = Cell>) -> Self {
        let mut water =
            Self { width: size.width(), rows: vec![0; size.height()], weights: Vec::new() };
        cells.for_each(|cell| water.toggle(cell.x.into(), cell.y.into()));
        water
    }

    pub fn area(&self) -> usize {
        self.width * self.rows.len()
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.rows[usize::from(cell.y)] >> cell.x & 1 == 1
    }

    pub fn toggle(&mut self, x: usize, y: usize) {
        self.rows[y] ^= 1 << x;
    }

    pub fn transposed(&self) -> Self {
        let column = |x| self.weights.iter().skip(x).step_by(self.width).copied();
        let weights = (0..self.width).flat_map(column).collect();
        let mut transposed = Self { width: self.rows.len(), rows: vec![0; self.width], weights };
        for (y, &row) in self.rows.iter().enumerate() {
            ones(row).for_each(|x| transposed.toggle(y, x));
        }
        transposed
    }

    /// The weight of a ship that runs down from a cell. It is 1 for a plain count.
    #[inline(always)]
    pub fn weight_down(&self, x: usize, top: usize, length: usize) -> f64 {
        (top..top + length).map(|y| self.weights.get(y * self.width + x).unwrap_or(&1.0)).product()
    }

    /// The number of placements of a ship that runs down.
    pub fn count_down(&self, length: usize) -> u32 {
        self.tops(length).map(u64::count_ones).sum()
    }

    /// The weight of all the placements of a ship that runs down.
    pub fn total_down(&self, length: usize) -> f64 {
        let in_row = |(y, tops)| ones(tops).map(move |x| self.weight_down(x, y, length));
        self.tops(length).enumerate().flat_map(in_row).sum()
    }

    /// The runs of a row, from the left.
    pub fn runs(&self, y: usize) -> impl Iterator<Item = FreeRun> + use<> {
        let row = self.rows[y];
        ones(row & !(row << 1))
            .zip(ones(row & !(row >> 1)))
            .map(|(start, last)| FreeRun { start, end: last + 1 })
    }

    /// For each row, the cells from which a ship can run down.
    pub fn tops(&self, length: usize) -> impl Iterator<Item = u64> {
        self.rows.windows(length).map(|rows| rows.iter().fold(u64::MAX, |all, row| all & row))
    }
}
