//! What is known about a file before it is read, and how well a shape agrees with that.

use fleetgen_core::{Fleet, Rules, Size};

use super::{LabelGrid, Sketch};
use crate::TableHints;

/// The keys and columns that are taken to hold boards when none is named.
const USUAL_FIELDS: [&str; 5] = ["cells", "ships", "board", "boards", "grid"];

/// With no size given, a shorter list is taken for a row of a board, and not for a whole one.
const LEAST_FLAT_CELLS: usize = 25;

/// The order of the two numbers of a cell.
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

/// What a user says about a file of boards that could be read in more than one way.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hints {
    /// A label for water, besides the usual ones.
    pub water: Option<String>,
    /// Unused: see [`Hints::pair_order`].
    pub pairs: Pairs,
    /// The order of the two numbers in a bare pair such as `[3, 7]`. If it is `None`, the order
    /// under which the boards are legal is taken, and boards that are legal under both are refused.
    pub pair_order: Option<Pairs>,
    /// The key or column that holds the boards. Dots separate keys that lie inside each other.
    pub field: Option<String>,
    /// True to take the first layout where several fit the cells of a board.
    pub guess: bool,
    /// Which rows of a table to take, what its columns hold, and where its numbers start.
    pub table: TableHints,
    /// True if the caller asks only whether the boards are legal. A board that has several legal
    /// readings (layouts, orders of pairs or origins) is then accepted under the first of them.
    pub only_legality: bool,
}

impl Hints {
    /// Whether a key or a column is the one that was named, or else has a usual name.
    pub fn picks(&self, key: &str) -> bool {
        match self.field {
            Some(_) => self.is_field(key),
            None => is_usual_field(key),
        }
    }

    /// Whether a key is the field that was named, or the last part of it.
    pub(super) fn is_field(&self, key: &str) -> bool {
        let Some(field) = &self.field else { return false };
        let last = field.rsplit('.').next().unwrap_or(field);
        [field, last].iter().any(|name| name.eq_ignore_ascii_case(key.trim()))
    }

    /// Whether a key is one of those that the named field lies inside.
    pub fn leads_to_field(&self, key: &str) -> bool {
        let mut outer = self.field.iter().flat_map(|field| field.rsplit('.').skip(1));
        outer.any(|name| name.eq_ignore_ascii_case(key))
    }
}

pub(super) fn is_usual_field(key: &str) -> bool {
    USUAL_FIELDS.iter().any(|name| name.eq_ignore_ascii_case(key.trim()))
}

/// How well something agrees with the [`Clues`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// It has the shape of a board, but not the size or the ships that are expected.
    Shaped,
    /// It has those too. Where none are known, it is square or has the ships of a preset.
    Expected,
}

/// The hints, with the parts of the rules that have been chosen.
#[derive(Clone, Debug, Default)]
pub struct Clues {
    /// The hints.
    pub hints: Hints,
    /// The size of the board, if it is known.
    pub size: Option<Size>,
    /// The fleet, if it is known.
    pub fleet: Option<Fleet>,
}

impl Clues {
    /// How well a sketch agrees with the clues.
    pub fn fit(&self, sketch: &Sketch) -> Fit {
        let is_expected = match sketch {
            Sketch::Grid(grid) => self.expects_grid(grid),
            Sketch::Ships(ships) => self.expects_fleet(|fleet| {
                let has_length = |length| fleet.ships().iter().any(|ship| ship.length == length);
                let mut lengths = ships.iter().filter_map(|ship| ship.length());
                ships.len() == fleet.ships().len() && lengths.all(has_length)
            }),
            Sketch::Occupancy(spots) => self.expects_fleet(|fleet| spots.len() == cells_of(fleet)),
            Sketch::Fields(fields) => {
                fields.iter().any(|field| self.fit(&field.sketch) == Fit::Expected)
            }
        };
        if is_expected { Fit::Expected } else { Fit::Shaped }
    }

    fn expects_grid(&self, grid: &LabelGrid) -> bool {
        match grid.width {
            Some(width) => self.expects_size(width, grid.cells.len() / width.max(1)),
            None => self.expects_area(grid.cells.len()),
        }
    }

    fn expects_fleet(&self, suits: impl Fn(&Fleet) -> bool) -> bool {
        match &self.fleet {
            Some(fleet) => suits(fleet),
            None => super::sketch::PRESETS.iter().map(Rules::fleet).any(suits),
        }
    }

    /// Whether a board is expected to have these sides.
    pub fn expects_size(&self, width: usize, height: usize) -> bool {
        match self.size {
            Some(size) => size.width() == width && size.height() == height,
            None => width == height && (3..=Size::MAX_SIDE).contains(&width),
        }
    }

    /// Whether a board is expected to have this many cells.
    pub fn expects_area(&self, cells: usize) -> bool {
        match self.size {
            Some(size) => size.area() == cells,
            None => cells >= LEAST_FLAT_CELLS && square_of(cells).is_some(),
        }
    }

    /// The size of a board that is stored as one list of cells, if that can be told.
    pub fn flat_size(&self, cells: usize) -> Option<Size> {
        self.size.filter(|size| size.area() == cells).or_else(|| square_of(cells))
    }

    /// Whether a table has a board in each row, and is not itself one board.
    pub fn has_board_in_each_row(&self, rows: u64, columns: usize) -> bool {
        let is_one_board = usize::try_from(rows).is_ok_and(|rows| self.expects_size(columns, rows));
        let is_too_large = columns > Size::MAX_SIDE || rows > Size::MAX_SIDE as u64;
        !is_one_board && (is_too_large || self.expects_area(columns))
    }
}

/// The cells that a fleet covers.
pub(super) fn cells_of(fleet: &Fleet) -> usize {
    fleet.ships().iter().map(|ship| ship.length).sum()
}

pub(super) fn square_of(cells: usize) -> Option<Size> {
    let side = cells.isqrt();
    Size::new(side, side).ok().filter(|size| size.area() == cells)
}
