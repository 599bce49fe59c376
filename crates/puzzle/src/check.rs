//! Judging an answer by the rules alone. Nothing here solves the puzzle, so any solution passes.

use std::collections::BTreeMap;

use fleetgen_core::Cell;
use fleetgen_import::table::title_key;
use serde::Serialize;
use serde_json::Value;

use crate::answer::{self, Answer, no_grid};
use crate::axis::{Axis, Line};
use crate::formats::key_list;
use crate::grid::shifted;
use crate::keys::may_hold_answer;
use crate::wording::{capitalised, counted, listed};
use crate::{Grid, Mark, Part, Puzzle};

/// The key that is judged unless another is named.
const ANSWER_KEY: &str = "answer";

/// It is not clear which key holds the answers. Naming the key settles it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum AnswerError {
    #[error("there is no key {field:?} to judge; besides the clues, the keys found are {keys}")]
    Missing { field: String, keys: String },
    #[error("both {answer:?} and {other:?} may hold the answer to judge")]
    Ambiguous { answer: String, other: String },
}

/// Whether an answer keeps the rules of its puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct CheckReport {
    /// The puzzle's name.
    pub id: String,
    /// Whether there are no faults.
    pub correct: bool,
    /// A sentence for each rule that is broken.
    pub faults: Vec<String>,
}

impl CheckReport {
    /// Judges the answer stored in a puzzle's JSON, under the key `field` or else `answer`.
    /// An answer that is missing or `null` is wrong.
    ///
    /// With no `field`, this fails if some other key, such as `response`, may hold the answer.
    /// Benchmarks often keep the true solution under `answer`, and judging it would score 100%.
    pub fn new(puzzle: &Puzzle, field: Option<&str>) -> Result<Self, AnswerError> {
        let stored = puzzle.stored_answer(field);
        let is_rival = |&(key, value): &(&String, &Value)| {
            stored.as_ref().map(|&(own, _)| own) != Ok(key) && may_hold_answer(key, value, puzzle)
        };
        if field.is_none()
            && let Some((other, _)) = puzzle.other_keys.iter().find(is_rival)
        {
            let (answer, _) = stored?;
            return Err(AnswerError::Ambiguous { answer: answer.clone(), other: other.clone() });
        }
        let faults = match stored {
            Ok((_, Value::Null)) | Err(_) => vec!["There is no answer to check.".into()],
            Ok((_, answer)) => puzzle.check_text(&answer::as_text(answer, puzzle.size().width())),
        };
        Ok(Self { id: puzzle.id.clone(), correct: faults.is_empty(), faults })
    }
}

impl Puzzle {
    /// The key `field` of the puzzle's JSON, or else the key `answer`, with its value. A key with
    /// exactly that spelling is preferred to one in another letter case.
    pub fn stored_answer(&self, field: Option<&str>) -> Result<(&String, &Value), AnswerError> {
        let field = field.unwrap_or(ANSWER_KEY);
        let wanted = title_key(field);
        let similar = || self.other_keys.iter().find(|(key, _)| title_key(key) == wanted);
        self.other_keys.get_key_value(field).or_else(similar).ok_or_else(|| AnswerError::Missing {
            field: field.into(),
            keys: key_list(self.other_keys.keys()),
        })
    }

    /// A sentence for each rule that a grid breaks. An unknown cell counts as water.
    pub fn check(&self, answer: &Grid) -> Vec<String> {
        let size = self.size();
        if answer.size() != size {
            return vec![no_grid(size, Some(format!("it is {}", answer.size())))];
        }
        let is_ship = |cell| answer.get(cell) == Mark::Ship;
        let grid = Grid::new(size, |cell| if is_ship(cell) { Mark::Ship } else { Mark::Water });
        let mut faults = self.count_faults(&grid);
        faults.extend(touch_faults(&grid));
        faults.extend(self.fleet_faults(&grid));
        for &(cell, revealed) in &self.hints {
            let found = shape(&grid, cell);
            if found != revealed && !(revealed == Part::Ship && is_ship(cell)) {
                let revealed = revealed.description();
                let found = match found {
                    Part::Ship => "part of a clump that is not a straight ship".into(),
                    part => part.description(),
                };
                faults.push(format!(
                    "The hint at {cell} shows {revealed}, and the answer makes it {found}."
                ));
            }
        }
        faults
    }

    /// Checks the last grid in a text, which is rows of `#` and `.` or of the signs for ship parts.
    ///
    /// ```
    /// let puzzle = &fleetgen_puzzle::read_puzzles("fleet: 2 1\n... 2\n... 0\no.. 1\n1 1 1")?[0];
    /// assert!(puzzle.check_text("I think it is:\n.##\n...\n#..").is_empty());
    /// let faults = puzzle.check_text("<>./.../o..");
    /// assert_eq!(faults[0], "Column A has 2 ship cells, and its count is 1.");
    /// # Ok::<(), fleetgen_puzzle::Error>(())
    /// ```
    pub fn check_text(&self, text: &str) -> Vec<String> {
        let answer = match Answer::find(text, self.size()) {
            Ok(answer) => answer,
            Err(fault) => return vec![fault],
        };
        let grid = answer.grid();
        let mut faults = self.check(&grid);
        for (cell, drawn) in answer.shapes() {
            let found = shape(&grid, cell);
            // A clump has been reported already, as cells that touch at a corner.
            if ![drawn, Part::Ship].contains(&found) {
                let drawn = drawn.description();
                let found = found.description();
                faults.push(format!(
                    "{cell} is drawn as {drawn}, and its neighbours make it {found}."
                ));
            }
        }
        faults
    }

    fn count_faults(&self, grid: &Grid) -> Vec<String> {
        let mut faults = Vec::new();
        for (axis, found_counts) in Axis::BOTH.into_iter().zip(grid.counts()) {
            for (line, found) in found_counts.into_iter().enumerate() {
                if let Some(count) = self.counts[axis][line].filter(|&count| count != found) {
                    let line = capitalised(Line::new(axis, line));
                    let cells = counted(found, "ship cell");
                    faults.push(format!("{line} has {cells}, and its count is {count}."));
                }
            }
        }
        faults
    }

    /// Compares the straight ships of a grid with the fleet, longest first. Clumps are not counted.
    fn fleet_faults(&self, grid: &Grid) -> Vec<String> {
        let mut heads_by_length: BTreeMap<usize, Vec<Cell>> =
            self.lengths().map(|length| (length, Vec::new())).collect();
        for head in grid.size().cells() {
            if let Some(length) = ship_from(grid, head) {
                heads_by_length.entry(length).or_default().push(head);
            }
        }
        let mut faults = Vec::new();
        for (length, heads) in heads_by_length.into_iter().rev() {
            let wanted = self.lengths().filter(|&known| known == length).count();
            let found = match heads.len() {
                ships if ships == wanted => continue,
                0 => "none".into(),
                ships => format!("{ships}, at {}", listed(heads, "and")),
            };
            let wanted = counted(wanted, "ship");
            faults.push(format!(
                "The fleet has {wanted} of length {length}, and the answer has {found}."
            ));
        }
        faults
    }
}

/// The part that a cell of a full grid shows. The bend of a clump gives [`Part::Ship`].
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

/// Reports each pair of ship cells that meet at a corner. Ships side by side have such a pair too.
fn touch_faults(grid: &Grid) -> Vec<String> {
    let mut faults = Vec::new();
    for upper in grid.size().cells().filter(|&cell| grid.get(cell) == Mark::Ship) {
        for lower in [shifted(upper, -1, 1), shifted(upper, 1, 1)] {
            if grid.get(lower) == Mark::Ship {
                faults.push(format!("The ship cells {upper} and {lower} touch at a corner."));
            }
        }
    }
    faults
}
