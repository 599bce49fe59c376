//! Rows and columns as two views of one board, so that each rule is written once for both.

use std::fmt;
use std::ops::{Index, IndexMut};

use fleetgen_core::Cell;

/// One of the two ways to cut a board into lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Axis {
    Rows,
    Columns,
}

impl Axis {
    pub const BOTH: [Self; 2] = [Self::Rows, Self::Columns];

    /// The lines that cross these.
    #[inline(always)]
    pub fn other(self) -> Self {
        match self {
            Self::Rows => Self::Columns,
            Self::Columns => Self::Rows,
        }
    }

    /// What one of its lines is called.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Rows => "row",
            Self::Columns => "column",
        }
    }

    /// The cell at an offset along a line.
    #[inline(always)]
    pub fn cell(self, line: usize, along: usize) -> Cell {
        match self {
            Self::Rows => Cell { x: along as u8, y: line as u8 },
            Self::Columns => Cell { x: line as u8, y: along as u8 },
        }
    }

    /// The number of the line that holds a cell.
    #[inline(always)]
    pub fn line_of(self, cell: Cell) -> usize {
        match self {
            Self::Rows => cell.y.into(),
            Self::Columns => cell.x.into(),
        }
    }

    /// The bit of a cell in the word for its line.
    #[inline(always)]
    pub fn bit_of(self, cell: Cell) -> u32 {
        1 << self.other().line_of(cell)
    }
}

/// A row or a column. It displays as players name it: `row 3` or `column C`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line {
    axis: Axis,
    number: u8,
}

impl Line {
    #[inline(always)]
    pub fn new(axis: Axis, number: usize) -> Self {
        Self { axis, number: number as u8 }
    }

    pub fn axis(self) -> Axis {
        self.axis
    }

    /// Its index among the lines of its axis, from 0.
    pub fn number(self) -> usize {
        self.number.into()
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.axis {
            Axis::Rows => write!(f, "row {}", self.number + 1),
            Axis::Columns => write!(f, "column {}", Cell::column_name(self.number)),
        }
    }
}

/// A value for the rows, and one for the columns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct PerAxis<T>([T; 2]);

impl<T> PerAxis<T> {
    #[inline(always)]
    pub const fn new(rows: T, columns: T) -> Self {
        Self([rows, columns])
    }

    pub fn from_fn(value: impl FnMut(Axis) -> T) -> Self {
        Self(Axis::BOTH.map(value))
    }
}

impl<T> Index<Axis> for PerAxis<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, axis: Axis) -> &T {
        &self.0[axis as usize]
    }
}

impl<T> IndexMut<Axis> for PerAxis<T> {
    #[inline(always)]
    fn index_mut(&mut self, axis: Axis) -> &mut T {
        &mut self.0[axis as usize]
    }
}
