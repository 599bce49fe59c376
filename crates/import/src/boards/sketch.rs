//! The three shapes of a board, before any rules are known.

use std::borrow::Cow;
use std::sync::LazyLock;

use fleetgen_core::{Cell, Direction, Placement, Rules, Ship, Size};

use super::clues::square_of;
use super::{Hints, Pairs};

/// The most cells of a board.
pub(super) const MAX_CELLS: usize = Size::MAX_SIDE * Size::MAX_SIDE;

pub(super) static PRESETS: LazyLock<Vec<Rules>> = LazyLock::new(|| Rules::presets().collect());

/// Something that has the shape of a board, under whatever rules.
#[derive(Clone, Debug, PartialEq)]
pub enum Sketch {
    /// A label on each cell. With one label for all the ships, it gives only their occupancy.
    Grid(LabelGrid),
    /// A list of ships.
    Ships(Vec<ShipSketch>),
    /// The cells that have a ship.
    Occupancy(Vec<Spot>),
    /// Several fields of one record, each of which may be its board.
    Fields(Vec<Field>),
}

/// A field of a record.
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub(super) key: String,
    pub(super) sketch: Sketch,
}

/// A cell, which may lie off the board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spot {
    /// By its place on the two axes.
    Pair {
        /// The column, from 0.
        x: i64,
        /// The row, from 0.
        y: i64,
    },
    /// By its place in reading order, from 0.
    Index(i64),
}

impl Spot {
    pub(super) fn of_pair([first, second]: [i64; 2], order: Pairs) -> Self {
        match order {
            Pairs::XY => Self::Pair { x: first, y: second },
            Pairs::RowColumn => Self::Pair { x: second, y: first },
        }
    }

    /// The cell, if it is on a board of this size.
    pub(super) fn on(self, size: Size) -> Option<Cell> {
        match self {
            Self::Pair { x, y } => {
                let cell = Cell { x: x.try_into().ok()?, y: y.try_into().ok()? };
                size.contains(cell).then_some(cell)
            }
            Self::Index(index) => {
                let index = usize::try_from(index).ok()?;
                (index < size.area()).then(|| size.cell(index))
            }
        }
    }
}

impl std::fmt::Display for Spot {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Pair { x, y } => write!(f, "x {x}, y {y}"),
            Self::Index(index) => write!(f, "{index}"),
        }
    }
}

/// One ship of a list.
#[derive(Clone, Debug, PartialEq)]
pub struct ShipSketch {
    pub(super) name: Option<String>,
    pub(super) body: Body,
}

/// Where a ship lies.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Body {
    /// Its cells, in any order.
    Cells(Vec<Spot>),
    /// Its first cell and its direction. Its name may stand in for its length.
    Run { start: Spot, length: Option<usize>, direction: Direction },
    /// Its two ends, in either order.
    Ends([Spot; 2]),
}

impl ShipSketch {
    /// A ship without a name, by its first cell.
    pub(super) fn run(start: Spot, length: usize, direction: Direction) -> Self {
        Self { name: None, body: Body::Run { start, length: Some(length), direction } }
    }

    /// Its number of cells, where that can be told without the rules.
    pub(super) fn length(&self) -> Option<usize> {
        match self.body {
            Body::Cells(ref spots) => Some(spots.len()),
            Body::Run { length, .. } => length,
            Body::Ends([Spot::Pair { x, y }, Spot::Pair { x: end_x, y: end_y }]) => {
                usize::try_from(x.abs_diff(end_x).max(y.abs_diff(end_y))).ok()?.checked_add(1)
            }
            Body::Ends(_) => None,
        }
    }
}

/// Labels in reading order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LabelGrid {
    /// The distinct labels, in order of first appearance.
    pub(super) labels: Vec<String>,
    /// For each cell, the place of its label among those.
    pub(super) cells: Vec<u16>,
    /// The cells in a row, unless they came as one flat list.
    pub(super) width: Option<usize>,
}

impl LabelGrid {
    /// A grid of numbers, with at most 64 x 64 of them.
    pub fn of_numbers(numbers: impl IntoIterator<Item = f64>, width: Option<usize>) -> Self {
        let mut grid = Self { width, ..Self::default() };
        numbers.into_iter().for_each(|number| grid.push(&number_label(number)));
        grid
    }

    /// The grid of a legal board, with the labels of its fleet.
    pub fn of_board(rules: &Rules, board: &[Placement]) -> Self {
        let mut numbers = vec![0; rules.size().area()];
        rules.paint(board, &mut numbers);
        let mut grid = Self { width: Some(rules.size().width()), ..Self::default() };
        for number in numbers {
            let place = usize::from(number).checked_sub(1);
            grid.push(place.map_or("", |place| &rules.fleet().labels()[place]));
        }
        grid
    }

    /// Adds a cell. Past the size of the largest board, only the number of cells is kept.
    #[inline]
    pub(super) fn push(&mut self, label: &str) {
        if self.cells.len() >= MAX_CELLS {
            return self.cells.push(0);
        }
        // Most labels are one byte, and the first byte settles most comparisons without a call.
        let is_same = |known: &String| {
            known.len() == label.len()
                && known.as_bytes().first() == label.as_bytes().first()
                && (label.len() <= 1 || known == label)
        };
        let place = self.labels.iter().position(is_same).unwrap_or_else(|| {
            self.labels.push(label.into());
            self.labels.len() - 1
        });
        self.cells.push(place as u16);
    }

    /// Adds some cells. Labels of one byte are found by a table, with no search to mispredict.
    #[inline]
    pub(super) fn extend<'a>(&mut self, labels: impl ExactSizeIterator<Item = &'a str>) {
        const UNSEEN: u16 = u16::MAX;
        let mut places = [UNSEEN; 128];
        self.cells.reserve(labels.len());
        for label in labels {
            let &[byte] = label.as_bytes() else {
                self.push(label);
                continue;
            };
            let place = &mut places[usize::from(byte & 127)];
            if *place == UNSEEN {
                self.push(label);
                *place = self.cells[self.cells.len() - 1];
            } else {
                self.cells.push(*place);
            }
        }
    }

    /// Gives one spelling to the labels of a text that are the same number, such as `1` and `1.0`.
    pub(super) fn respell(&mut self) {
        if self.labels.iter().all(|label| plain_spelling(label) == *label) {
            return;
        }
        let mut distinct = Self::default();
        self.labels.iter().for_each(|label| distinct.push(&plain_spelling(label)));
        for cell in &mut self.cells {
            *cell = distinct.cells[usize::from(*cell)];
        }
        self.labels = distinct.labels;
    }

    /// The number of cells that each label has.
    pub(super) fn counts(&self) -> Vec<usize> {
        let mut counts = vec![0; self.labels.len()];
        self.cells.iter().for_each(|&label| counts[usize::from(label)] += 1);
        counts
    }

    /// Its size, if it came in rows.
    pub(super) fn size(&self) -> Option<Size> {
        let width = self.width?;
        Size::new(width, self.cells.len().checked_div(width)?).ok()
    }
}

/// A number as a label. A missing one is water.
pub(super) fn number_label(number: f64) -> Cow<'static, str> {
    const DIGITS: &str = "0123456789";
    let digit = number as usize;
    if digit < DIGITS.len() && digit as f64 == number {
        DIGITS[digit..=digit].into()
    } else if number.is_nan() {
        "".into()
    } else {
        number.to_string().into()
    }
}

/// A field of a text, with numbers, truth values and missing values spelled as they are in JSON
/// grids.
pub(super) fn plain_spelling(label: &str) -> Cow<'_, str> {
    let is_any_of = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(label));
    if label.len() <= 1 {
        label.into()
    } else if let Some(number) = label.parse().ok().filter(|number: &f64| !number.is_infinite()) {
        number_label(number)
    } else if is_any_of(&["true"]) {
        "1".into()
    } else if is_any_of(&["false"]) {
        "0".into()
    } else if is_any_of(&["null", "none", "na"]) {
        "".into()
    } else {
        label.into()
    }
}

/// Whether a label is water whatever the hints say.
pub(super) fn is_blank(label: &str) -> bool {
    matches!(label, "" | " " | "." | "·")
}

pub(super) fn is_named_water(label: &str, hints: &Hints) -> bool {
    hints.water.as_deref().is_some_and(|water| water == label || plain_spelling(water) == label)
}

impl Sketch {
    /// The size of the board, if it came in rows.
    pub fn size(&self) -> Option<Size> {
        self.grid()?.size()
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
            Self::Ships(_) | Self::Occupancy(_) => None,
        }
    }

    /// The ships that it shows, in order of first appearance: one for each label of a grid, or for
    /// each item of a list. Those with no label are named by their lengths.
    pub fn ships(&self, hints: &Hints) -> Vec<Ship> {
        match self {
            Self::Grid(grid) => {
                let is_water = |label: &str| {
                    let is_zero = label == "0" && !grid.labels.iter().any(String::is_empty);
                    is_blank(label) || is_zero || is_named_water(label, hints)
                };
                let labels = grid.labels.iter().zip(grid.counts());
                let marks = labels.filter(|(label, _)| !is_water(label));
                marks.map(|(label, count)| Ship::named(label, count)).collect()
            }
            Self::Ships(ships) => {
                let shown = |ship: &ShipSketch| {
                    let length = ship.length().unwrap_or(0);
                    ship.name
                        .as_ref()
                        .map_or(Ship::unnamed(length), |name| Ship::named(name, length))
                };
                ships.iter().map(shown).collect()
            }
            Self::Occupancy(_) => Vec::new(),
            Self::Fields(fields) => {
                let each = fields.iter().map(|field| field.sketch.ships(hints));
                each.max_by_key(Vec::len).unwrap_or_default()
            }
        }
    }

    /// Whether it gives some cell by its place in reading order.
    pub fn has_indices(&self) -> bool {
        let has_index = |spots: &[Spot]| spots.iter().any(|spot| matches!(spot, Spot::Index(_)));
        match self {
            Self::Grid(_) => false,
            Self::Ships(ships) => ships.iter().any(|ship| match &ship.body {
                Body::Cells(spots) => has_index(spots),
                Body::Run { start, .. } => has_index(&[*start]),
                Body::Ends(ends) => has_index(ends),
            }),
            Self::Occupancy(spots) => has_index(spots),
            Self::Fields(fields) => fields.iter().any(|field| field.sketch.has_indices()),
        }
    }

    /// Whether it calls its ships by names, and not by numbers, by one sign for all, or not at all.
    pub fn has_names(&self, hints: &Hints) -> bool {
        let is_name = |label: &String| label.parse::<f64>().is_err();
        match self {
            Self::Grid(_) => {
                let ships = self.ships(hints);
                let is_word = |ship: &Ship| ships.len() > 1 || ship.name.chars().count() > 1;
                2 * ships.iter().filter(|ship| is_name(&ship.name) && is_word(ship)).count()
                    > ships.len()
            }
            Self::Ships(ships) => ships.iter().flat_map(|ship| &ship.name).any(is_name),
            Self::Occupancy(_) => false,
            Self::Fields(fields) => fields.iter().any(|field| field.sketch.has_names(hints)),
        }
    }

    /// Whether it has a label twice, or water, unlike a list of names or numbers beside a dataset.
    pub fn has_repeats(&self) -> bool {
        match self {
            Self::Grid(grid) => {
                grid.labels.len() < grid.cells.len() || grid.labels.iter().any(String::is_empty)
            }
            _ => false,
        }
    }
}
