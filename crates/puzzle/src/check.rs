//! Judging an answer by the rules alone. Nothing here solves the puzzle, so any solution passes.

use std::collections::BTreeMap;
use std::fmt;

use fleetgen_core::{Cell, Size};
use serde::{Serialize, Serializer};

use crate::answer::{self, Answer};
use crate::axis::{Axis, Line};
use crate::formats::is_key;
use crate::grid::shifted;
use crate::wording::{capitalised, counted, listed};
use crate::{Grid, Mark, Part, Puzzle};

/// A rule that an answer breaks. It displays and serializes as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum Fault {
    /// The puzzle came with neither an answer nor a solution.
    NoAnswer,
    /// The answer has no grid of the puzzle's size. `nearest` says how its last grid differs.
    NoGrid { size: Size, nearest: Option<String> },
    /// A row, from 0, has `found` ship cells and another count.
    RowCount { row: usize, found: usize, count: usize },
    /// The same for a column.
    ColumnCount { column: usize, found: usize, count: usize },
    /// Two ship cells meet at a corner, so two ships touch or one is bent.
    Touch { upper: Cell, lower: Cell },
    /// The ships of a length, each given by its first cell, are not the `wanted` number.
    Fleet { length: usize, found: Vec<Cell>, wanted: usize },
    /// A revealed cell is something else in the answer, or in a clump if `found` is any part.
    Hint { cell: Cell, revealed: Part, found: Part },
    /// A cell is drawn with the sign of one part, and its neighbours make it another.
    Sign { cell: Cell, drawn: Part, found: Part },
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let miscount = |line: Line, found, count| {
            let cells = counted(found, "ship cell");
            format!("{} has {cells}, and its count is {count}.", capitalised(line))
        };
        let shape = |found: Part| match found {
            Part::Ship => "part of a clump that is not a straight ship".into(),
            part => part.description(),
        };
        f.write_str(&match *self {
            Self::NoAnswer => "There is no answer to check.".into(),
            Self::NoGrid { size, ref nearest } => format!(
                "The answer has no grid of {} of {}, with # for ship and . for water{}.",
                counted(size.height(), "row"),
                counted(size.width(), "cell"),
                nearest.as_ref().map(|how| format!("; {how}")).unwrap_or_default(),
            ),
            Self::RowCount { row, found, count } => {
                miscount(Line::new(Axis::Rows, row), found, count)
            }
            Self::ColumnCount { column, found, count } => {
                miscount(Line::new(Axis::Columns, column), found, count)
            }
            Self::Touch { upper, lower } => {
                format!("The ship cells {upper} and {lower} touch at a corner.")
            }
            Self::Fleet { length, ref found, wanted } => format!(
                "The fleet has {} of length {length}, and the answer has {}.",
                counted(wanted, "ship"),
                match found.len() {
                    0 => "none".into(),
                    ships => format!("{ships}, at {}", listed(found, "and")),
                },
            ),
            Self::Hint { cell, revealed, found } => format!(
                "The hint at {cell} shows {}, and the answer makes it {}.",
                revealed.description(),
                shape(found),
            ),
            Self::Sign { cell, drawn, found } => format!(
                "{cell} is drawn as {}, and its neighbours make it {}.",
                drawn.description(),
                shape(found),
            ),
        })
    }
}

impl Serialize for Fault {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl Puzzle {
    /// Each rule that a grid breaks. An unknown cell counts as water.
    pub fn check(&self, answer: &Grid) -> Vec<Fault> {
        let size = self.size();
        if answer.size() != size {
            return vec![Fault::NoGrid { size, nearest: Some(format!("it is {}", answer.size())) }];
        }
        let is_ship = |cell| answer.get(cell) == Mark::Ship;
        let grid = Grid::new(size, |cell| if is_ship(cell) { Mark::Ship } else { Mark::Water });
        let mut faults = self.count_faults(&grid);
        faults.extend(touches(&grid));
        faults.extend(self.fleet_faults(&grid));
        for &(cell, revealed) in &self.hints {
            let found = shape(&grid, cell);
            if found != revealed && !(revealed == Part::Ship && is_ship(cell)) {
                faults.push(Fault::Hint { cell, revealed, found });
            }
        }
        faults
    }

    /// As [`Puzzle::check`], for the last grid in a text. That is rows of `#` and `.`, or of the
    /// signs for the parts of ships.
    ///
    /// ```
    /// let puzzle = &fleetgen_puzzle::read_puzzles("fleet: 2 1\n... 2\n... 0\no.. 1\n1 1 1")?[0];
    /// assert_eq!(puzzle.check_text("I think it is:\n.##\n...\n#.."), []);
    /// let faults = puzzle.check_text("<>./.../o..");
    /// assert_eq!(faults[0].to_string(), "Column A has 2 ship cells, and its count is 1.");
    /// # Ok::<(), fleetgen_puzzle::Error>(())
    /// ```
    pub fn check_text(&self, text: &str) -> Vec<Fault> {
        let answer = match Answer::find(text, self.size()) {
            Ok(answer) => answer,
            Err(fault) => return vec![fault],
        };
        let grid = answer.grid();
        let mut faults = self.check(&grid);
        for (cell, drawn) in answer.shapes() {
            let found = shape(&grid, cell);
            // A clump has been reported already, by where it touches itself.
            if ![drawn, Part::Ship].contains(&found) {
                faults.push(Fault::Sign { cell, drawn, found });
            }
        }
        faults
    }

    /// Judges the `answer` that the puzzle was read with, or else its `solution`.
    pub(crate) fn check_stored(&self) -> Vec<Fault> {
        let stored = |wanted| self.other_keys.iter().find(|(key, _)| is_key(key, wanted));
        match stored("answer").or_else(|| stored("solution")) {
            Some((_, value)) if !value.is_null() => {
                self.check_text(&answer::as_text(value, self.size().width()))
            }
            _ => vec![Fault::NoAnswer],
        }
    }

    /// Whether it was read with an `answer`, even one of `null`.
    pub fn has_answer(&self) -> bool {
        self.other_keys.keys().any(|key| is_key(key, "answer"))
    }

    fn count_faults(&self, grid: &Grid) -> Vec<Fault> {
        let [rows, columns] = grid.counts();
        let mut faults = Vec::new();
        for (row, (found, &count)) in rows.into_iter().zip(self.rows()).enumerate() {
            let wrong = count.filter(|&count| count != found);
            faults.extend(wrong.map(|count| Fault::RowCount { row, found, count }));
        }
        for (column, (found, &count)) in columns.into_iter().zip(self.columns()).enumerate() {
            let wrong = count.filter(|&count| count != found);
            faults.extend(wrong.map(|count| Fault::ColumnCount { column, found, count }));
        }
        faults
    }

    /// Compares the straight ships with the fleet, longest first. A clump is no ship of any length.
    fn fleet_faults(&self, grid: &Grid) -> Vec<Fault> {
        let mut ships: BTreeMap<usize, Vec<Cell>> =
            self.lengths().map(|length| (length, Vec::new())).collect();
        for head in grid.size().cells() {
            if let Some(length) = ship_from(grid, head) {
                ships.entry(length).or_default().push(head);
            }
        }
        let fault = |(length, found): (usize, Vec<Cell>)| {
            let wanted = self.lengths().filter(|&known| known == length).count();
            (found.len() != wanted).then_some(Fault::Fleet { length, found, wanted })
        };
        ships.into_iter().rev().filter_map(fault).collect()
    }
}

/// The part that a cell of a full grid is. One with ship cells both across and down is any part.
fn shape(grid: &Grid, cell: Cell) -> Part {
    let is_ship = |across, down| grid.beside(cell, across, down) == Mark::Ship;
    let is_bend = (is_ship(-1, 0) || is_ship(1, 0)) && (is_ship(0, -1) || is_ship(0, 1));
    match grid.part(cell).expect("a full grid has no unknown cell") {
        Part::Water => Part::Water,
        _ if is_bend => Part::Ship,
        part => part,
    }
}

/// The length of the straight ship whose top or left end is at a cell, if there is one.
fn ship_from(grid: &Grid, head: Cell) -> Option<usize> {
    let (across, down, last_part) = match shape(grid, head) {
        Part::Single => return Some(1),
        Part::Left => (1, 0, Part::Right),
        Part::Top => (0, 1, Part::Bottom),
        _ => return None,
    };
    let mut length = 2;
    let mut cell = shifted(head, across, down);
    while shape(grid, cell) == Part::Middle {
        cell = shifted(cell, across, down);
        length += 1;
    }
    (shape(grid, cell) == last_part).then_some(length)
}

/// Each pair of ship cells that meet at a corner. Ships that lie side by side have such a pair too.
fn touches(grid: &Grid) -> Vec<Fault> {
    let mut faults = Vec::new();
    for upper in grid.size().cells().filter(|&cell| grid.get(cell) == Mark::Ship) {
        for lower in [shifted(upper, -1, 1), shifted(upper, 1, 1)] {
            if grid.get(lower) == Mark::Ship {
                faults.push(Fault::Touch { upper, lower });
            }
        }
    }
    faults
}
