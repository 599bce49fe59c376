//! The three shapes of a board, before any rules are known.

use fleetgen_core::{Direction, Fleet, Ship, Size};

use super::clues::{PRESETS, square_of};
use super::spot::Spot;
use super::{Hints, LabelGrid};

/// A board as a file describes it, not yet checked against any rules. A [`Parser`](super::Parser)
/// turns it into placements.
#[derive(Clone, Debug, PartialEq)]
pub enum Sketch {
    /// A label on each cell. With one label for all the ships, it gives only their occupancy.
    Grid(LabelGrid),
    /// A list of ships.
    Ships(Vec<ShipSketch>),
    /// A list of cells.
    Cells(CellList),
    /// Several fields of one record, each of which may be its board.
    Fields(Vec<Field>),
    /// A board whose size is stated beside it.
    Sized(Size, Box<Sketch>),
}

/// A field of a record that has the shape of a board.
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub(super) key: String,
    pub(super) sketch: Sketch,
}

/// Some cells of a board, in any order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CellList {
    pub(super) spots: Vec<Spot>,
    /// The label of each listed cell, which may be water. Without labels, each has a ship.
    pub(super) labels: Option<LabelGrid>,
}

/// One ship of a list. Whatever is given twice, such as its ends and its length, must agree.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ShipSketch {
    pub(super) name: Option<String>,
    /// All its cells in any order, or else its first cell, or else its two ends.
    pub(super) spots: Vec<Spot>,
    pub(super) has_all_cells: bool,
    pub(super) length: Option<usize>,
    pub(super) heading: Option<Heading>,
}

/// The way that a ship runs from its first cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Heading {
    pub direction: Direction,
    /// True if it runs left or up.
    pub is_backward: bool,
}

impl ShipSketch {
    /// A ship without a name, by all its cells.
    pub(super) fn of_cells(spots: Vec<Spot>) -> Self {
        Self { spots, has_all_cells: true, ..Self::default() }
    }

    /// The number of its cells, where that can be told without the rules.
    pub(super) fn length(&self) -> Option<usize> {
        match self.spots[..] {
            _ if self.has_all_cells => Some(self.spots.len()),
            [first, last] => {
                let [x, y] = first.pair()?;
                let [last_x, last_y] = last.pair()?;
                usize::try_from(x.abs_diff(last_x).max(y.abs_diff(last_y))).ok()?.checked_add(1)
            }
            _ => self.length,
        }
    }

    /// Its own length, or else that of the ship with its name in a fleet.
    pub(super) fn length_in(&self, fleet: &Fleet) -> Option<usize> {
        self.length().or_else(|| {
            let name = self.name.as_ref()?.replace('_', " ");
            let is_named = |own: &String| own.replace('_', " ").eq_ignore_ascii_case(&name);
            let mut ships = fleet.ships().iter().zip(fleet.labels());
            Some(ships.find(|(ship, label)| is_named(&ship.name) || is_named(label))?.0.length)
        })
    }
}

impl Sketch {
    /// The size of the board, if it is stated or the board came in rows.
    pub fn size(&self) -> Option<Size> {
        match self {
            Self::Sized(size, _) => Some(*size),
            _ => self.grid()?.size(),
        }
    }

    /// The size of the board, or else the square that has its number of cells.
    pub fn likely_size(&self) -> Option<Size> {
        self.size().or_else(|| square_of(self.area()?))
    }

    /// The number of cells of the board, which only a grid shows.
    pub fn area(&self) -> Option<usize> {
        self.grid().map(|grid| grid.cells.len())
    }

    fn grid(&self) -> Option<&LabelGrid> {
        match self {
            Self::Grid(grid) => Some(grid),
            Self::Fields(fields) => fields.iter().find_map(|field| field.sketch.grid()),
            Self::Sized(_, inner) => inner.grid(),
            Self::Ships(_) | Self::Cells(_) => None,
        }
    }

    /// The same board with the size that its file states, if the file states one.
    pub(super) fn with_size(self, size: Option<Size>) -> Self {
        match size {
            Some(size) if !matches!(self, Self::Sized(..)) => Self::Sized(size, Box::new(self)),
            _ => self,
        }
    }

    /// The ships that the board shows, in order of first appearance: one for each label, or for
    /// each item of a list of ships. Those with no label are named by their lengths.
    pub fn ships(&self, hints: &Hints) -> Vec<Ship> {
        match self {
            Self::Grid(grid) => grid.ships(hints, !grid.labels.iter().any(String::is_empty)),
            Self::Ships(ships) => {
                let shown = |ship: &ShipSketch| {
                    let length = ship.length_in(PRESETS[0].fleet()).unwrap_or(0);
                    let named = ship.name.as_ref().map(|name| Ship::named(name, length));
                    named.unwrap_or_else(|| Ship::unnamed(length))
                };
                ships.iter().map(shown).collect()
            }
            Self::Cells(CellList { labels: Some(grid), .. }) => {
                // In a list that leaves out the water, 0 is the number of a ship.
                let is_zero = |&&label: &&u16| grid.labels[usize::from(label)] == "0";
                grid.ships(hints, 2 * grid.cells.iter().filter(is_zero).count() > grid.cells.len())
            }
            Self::Cells(_) => Vec::new(),
            Self::Fields(fields) => {
                let each = fields.iter().map(|field| field.sketch.ships(hints));
                each.max_by_key(Vec::len).unwrap_or_default()
            }
            Self::Sized(_, inner) => inner.ships(hints),
        }
    }

    /// True if the board gives some cell by its index in reading order.
    pub fn has_indices(&self) -> bool {
        self.any_spot(&|spot| matches!(spot, Spot::Index(_)))
    }

    /// True if the board gives some cell as two numbers whose order is not known.
    pub(super) fn has_bare_pairs(&self) -> bool {
        self.any_spot(&|spot| matches!(spot, Spot::Bare(_)))
    }

    /// True if any cell that the board lists passes a test.
    pub(super) fn any_spot(&self, test: &dyn Fn(&Spot) -> bool) -> bool {
        match self {
            Self::Grid(_) => false,
            Self::Ships(ships) => ships.iter().flat_map(|ship| &ship.spots).any(test),
            Self::Cells(list) => list.spots.iter().any(test),
            Self::Fields(fields) => fields.iter().any(|field| field.sketch.any_spot(test)),
            Self::Sized(_, inner) => inner.any_spot(test),
        }
    }

    /// Replaces each cell that the board lists.
    pub(super) fn map_spots(&mut self, map: &dyn Fn(Spot) -> Spot) {
        let replace = |spot: &mut Spot| *spot = map(*spot);
        match self {
            Self::Grid(_) => {}
            Self::Ships(ships) => {
                ships.iter_mut().flat_map(|ship| &mut ship.spots).for_each(replace)
            }
            Self::Cells(list) => list.spots.iter_mut().for_each(replace),
            Self::Fields(fields) => fields.iter_mut().for_each(|field| field.sketch.map_spots(map)),
            Self::Sized(_, inner) => inner.map_spots(map),
        }
    }

    /// True if the board calls its ships by names. Numbers and one sign for all are not names.
    pub fn has_names(&self, hints: &Hints) -> bool {
        let is_name = |label: &String| label.parse::<f64>().is_err();
        match self {
            Self::Grid(_) | Self::Cells(_) => {
                let ships = self.ships(hints);
                let is_word = |ship: &Ship| ships.len() > 1 || ship.name.chars().count() > 1;
                let names = ships.iter().filter(|ship| is_name(&ship.name) && is_word(ship));
                2 * names.count() > ships.len()
            }
            Self::Ships(ships) => ships.iter().flat_map(|ship| &ship.name).any(is_name),
            Self::Fields(fields) => fields.iter().any(|field| field.sketch.has_names(hints)),
            Self::Sized(_, inner) => inner.has_names(hints),
        }
    }

    /// True for a grid that has water or some label twice. A list of names or of numbers that only
    /// describes a dataset usually has neither.
    pub fn has_repeats(&self) -> bool {
        self.grid().is_some_and(|grid| {
            grid.labels.len() < grid.cells.len() || grid.labels.iter().any(String::is_empty)
        })
    }
}
