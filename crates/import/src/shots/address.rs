//! A cell as a log writes it, before it is known where the log's numbers start.

use fleetgen_core::{Cell, EdgeLabels, Size};

use crate::Origin;

/// A column or a row as it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Coordinate {
    /// Letters, as their index: `A` is 0 and `AA` is 26.
    Letters(usize),
    Number(usize),
}

impl Coordinate {
    /// Reads a whole number, or one or two letters.
    pub fn parse(text: &str) -> Option<Self> {
        let index = |letter: u8| {
            letter.is_ascii_alphabetic().then(|| usize::from(letter.to_ascii_uppercase() - b'A'))
        };
        match *text.as_bytes() {
            [first, ..] if first.is_ascii_digit() => text.parse().ok().map(Self::Number),
            [only] => index(only).map(Self::Letters),
            [first, second] => Some(Self::Letters(26 * (index(first)? + 1) + index(second)?)),
            _ => None,
        }
    }

    fn is_letters(self) -> bool {
        matches!(self, Self::Letters(_))
    }

    /// The index from 0, if it lies on a side of this length.
    fn index(self, origin: Origin, side: usize) -> Option<u8> {
        let index = match self {
            Self::Letters(index) => index,
            Self::Number(number) => number.checked_sub(origin.first().into())?,
        };
        (index < side).then_some(index as u8)
    }

    /// The labels of a side that is written like this coordinate.
    fn labels(self, origin: Origin, side: usize) -> Vec<String> {
        let label = |index: u8| match self {
            Self::Letters(_) => Cell::column_name(index),
            Self::Number(_) => (index + origin.first()).to_string(),
        };
        (0..side as u8).map(label).collect()
    }
}

/// The column and the row of a shot, as they are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Address {
    pub x: Coordinate,
    pub y: Coordinate,
}

impl Address {
    /// Our own way to write a cell, as in `A1`.
    pub const STANDARD: Self = Self { x: Coordinate::Letters(0), y: Coordinate::Number(1) };

    /// Whether the column, and whether the row, is written in letters.
    pub fn letters(self) -> [bool; 2] {
        [self.x.is_letters(), self.y.is_letters()]
    }

    pub fn has_letters(self) -> bool {
        self.letters().contains(&true)
    }

    /// The column and the row as numbers, with `A` as 1.
    pub fn numbers(self) -> [usize; 2] {
        [self.x, self.y].map(|coordinate| match coordinate {
            Coordinate::Letters(index) => index + 1,
            Coordinate::Number(number) => number,
        })
    }

    pub fn transposed(self) -> Self {
        Self { x: self.y, y: self.x }
    }

    /// In our shot lines, a number beside a letter counts from 1, and two numbers count from 0.
    pub fn usual_origin(self) -> Origin {
        if self.has_letters() { Origin::One } else { Origin::Zero }
    }

    /// The cell, if it is on the board.
    pub fn cell(self, origin: Origin, size: Size) -> Option<Cell> {
        Some(Cell {
            x: self.x.index(origin, size.width())?,
            y: self.y.index(origin, size.height())?,
        })
    }

    /// The labels of a board whose cells are all written like this one.
    pub fn labels(self, origin: Origin, size: Size) -> EdgeLabels {
        let columns = self.x.labels(origin, size.width());
        EdgeLabels { columns, rows: self.y.labels(origin, size.height()) }
    }
}
