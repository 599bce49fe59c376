//! A cell as a file gives it, before the size of the board is known.

use std::fmt;

use fleetgen_core::{Cell, Size};

/// The order of the two numbers in a bare pair such as `[3, 7]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pairs {
    /// The column, and then the row.
    #[default]
    XY,
    /// The row, and then the column.
    RowColumn,
}

impl Pairs {
    /// Every choice.
    pub const ALL: &[Self] = &[Self::XY, Self::RowColumn];

    /// The word for the choice.
    pub fn name(self) -> &'static str {
        match self {
            Self::XY => "x,y",
            Self::RowColumn => "row,col",
        }
    }

    /// The choice that a text spells, in any case and with any spaces.
    pub fn named(text: &str) -> Option<Self> {
        match &*text.to_ascii_lowercase().replace(' ', "").replace("column", "col") {
            "x,y" | "col,row" => Some(Self::XY),
            "row,col" | "y,x" => Some(Self::RowColumn),
            _ => None,
        }
    }
}

/// A cell as a file gives it. Its numbers count from 0, and it may lie off the board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Spot {
    /// The x and the y of a name such as `B7`, whose meaning is never in doubt.
    Named([i64; 2]),
    /// The x and the y, which the file gives as numbers.
    Numbered([i64; 2]),
    /// Two numbers whose order the file does not state.
    Bare([i64; 2]),
    /// An index in reading order.
    Index(i64),
}

impl Spot {
    /// The same cell, with a bare pair read in the given order.
    pub fn in_order(self, order: Pairs) -> Self {
        match (self, order) {
            (Self::Bare(pair), Pairs::XY) => Self::Numbered(pair),
            (Self::Bare([y, x]), Pairs::RowColumn) => Self::Numbered([x, y]),
            _ => self,
        }
    }

    /// The cell that is meant if the file's numbers start at `first`.
    pub fn counted_from(self, first: u8) -> Self {
        let shift = |number: i64| number.saturating_sub(first.into());
        match self {
            Self::Named(_) => self,
            Self::Numbered(pair) => Self::Numbered(pair.map(shift)),
            Self::Bare(pair) => Self::Bare(pair.map(shift)),
            Self::Index(index) => Self::Index(shift(index)),
        }
    }

    /// The two numbers, unless the cell is an index.
    pub fn pair(self) -> Option<[i64; 2]> {
        match self {
            Self::Named(pair) | Self::Numbered(pair) | Self::Bare(pair) => Some(pair),
            Self::Index(_) => None,
        }
    }

    /// The cell, if it is on a board of this size. A bare pair is read in the given order.
    pub fn on(self, size: Size, order: Pairs) -> Option<Cell> {
        if let Self::Index(index) = self {
            let index = usize::try_from(index).ok()?;
            return (index < size.area()).then(|| size.cell(index));
        }
        let [x, y] = self.in_order(order).pair()?;
        let cell = Cell { x: x.try_into().ok()?, y: y.try_into().ok()? };
        size.contains(cell).then_some(cell)
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Named([x, y]) | Self::Numbered([x, y]) => write!(f, "x {x}, y {y}"),
            Self::Bare([first, second]) => write!(f, "{first},{second}"),
            Self::Index(index) => write!(f, "{index}"),
        }
    }
}
