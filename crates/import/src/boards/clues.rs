//! What is known about a file before it is read, and how well a board agrees with that.

use std::sync::LazyLock;

use fleetgen_core::{Fleet, Rules, Size};

use super::sketch::ShipSketch;
use super::{LabelGrid, Pairs, Sketch};
use crate::TableHints;

/// The keys and columns that are taken to hold boards when none is named.
const USUAL_FIELDS: [&str; 5] = ["cells", "ships", "board", "boards", "grid"];

/// With no size given, a shorter list is taken for a row of a board, and not for a whole one.
const MIN_FLAT_CELLS: usize = 25;

/// The rules of every preset, with `classic` first.
pub(super) static PRESETS: LazyLock<Vec<Rules>> = LazyLock::new(|| Rules::presets().collect());

/// What a user says about a file of boards that could be read in more than one way.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hints {
    /// A label for water, besides the usual ones.
    pub water: Option<String>,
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
    /// True if a key or a column is the field that the user named. If none was named, true if
    /// it has a usual name for boards.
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

/// How well a [`Sketch`] agrees with the [`Clues`]. Where a text can be read in several ways, the
/// reading with the better fit is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    /// The sketch has the shape of a board, but not the expected size or ships.
    Shaped,
    /// The sketch has the expected size or ships. If the rules are not known, any square grid and
    /// the fleet of any preset are expected.
    Expected,
}

/// What is known about a file before it is read: the user's hints, and the parts of the rules that
/// the user or a manifest has given. Readers use it to choose between readings of a text.
#[derive(Clone, Debug, Default)]
pub struct Clues {
    /// What the user says about the file.
    pub hints: Hints,
    /// The size of the board, if it is known.
    pub size: Option<Size>,
    /// The fleet, if it is known.
    pub fleet: Option<Fleet>,
}

impl Clues {
    /// How well a sketch agrees with the clues.
    pub fn fit(&self, sketch: &Sketch) -> Likeness {
        let is_expected = match sketch {
            Sketch::Grid(grid) => self.expects_grid(grid),
            Sketch::Ships(ships) => self.fleets().any(|fleet| has_lengths_of(ships, fleet)),
            Sketch::Cells(list) => {
                let lists_water = list.labels.is_some() && self.expects_area(list.spots.len());
                lists_water || self.fleets().any(|fleet| list.spots.len() == cells_of(fleet))
            }
            Sketch::Fields(fields) => {
                fields.iter().any(|field| self.fit(&field.sketch) == Likeness::Expected)
            }
            Sketch::Sized(size, inner) => {
                inner.area() == Some(size.area()) || self.fit(inner) == Likeness::Expected
            }
        };
        if is_expected { Likeness::Expected } else { Likeness::Shaped }
    }

    fn expects_grid(&self, grid: &LabelGrid) -> bool {
        match grid.width {
            Some(width) => self.expects_size(width, grid.cells.len() / width.max(1)),
            None => self.expects_area(grid.cells.len()),
        }
    }

    /// The fleet if it is known, and otherwise the fleets of the presets.
    pub(super) fn fleets(&self) -> impl Iterator<Item = &Fleet> {
        let presets = PRESETS.iter().map(Rules::fleet).filter(|_| self.fleet.is_none());
        self.fleet.iter().chain(presets)
    }

    /// The size that a board is read with: the known one, the one that it shows, or the classic one.
    pub(super) fn size_or(&self, shown: Option<Size>) -> Size {
        self.size.or(shown).unwrap_or_else(|| PRESETS[0].size())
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
            None => cells >= MIN_FLAT_CELLS && square_of(cells).is_some(),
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

/// True if a list has as many ships as a fleet, and none whose length the fleet lacks.
pub(super) fn has_lengths_of(ships: &[ShipSketch], fleet: &Fleet) -> bool {
    let mut left: Vec<usize> = fleet.ships().iter().map(|ship| ship.length).collect();
    let mut lengths = ships.iter().filter_map(|ship| ship.length_in(fleet));
    ships.len() == left.len()
        && lengths.all(|length| {
            left.iter().position(|&own| own == length).map(|at| left.swap_remove(at)).is_some()
        })
}

/// The number of cells that a fleet covers.
pub(super) fn cells_of(fleet: &Fleet) -> usize {
    fleet.ships().iter().map(|ship| ship.length).sum()
}

/// The square that has this many cells.
pub(super) fn square_of(cells: usize) -> Option<Size> {
    let side = cells.isqrt();
    Size::new(side, side).ok().filter(|size| size.area() == cells)
}
