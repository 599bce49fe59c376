//! A puzzle in words, for a reader who knows nothing else about it.

use crate::puzzle::count_label;
use crate::wording::{counted, listed};
use crate::{Part, Puzzle};

const RULES: &str = "\
Rules:
- Place every ship of the fleet on the grid. All the other cells are water.
- A ship is a straight line of consecutive cells, either horizontal or vertical.
- No two ships touch, not even diagonally at a corner.
- The count of a row or of a column is the number of ship cells in it.
- Each revealed cell must be just what it is said to be.";

impl Puzzle {
    /// A text that states the rules, the puzzle, and the form of answer that [`Puzzle::check_text`]
    /// reads. It holds neither the puzzle's name nor its solution.
    ///
    /// ```
    /// let puzzle = &fleetgen_puzzle::read_puzzles("fleet: 2 1\n... 2\n... 0\no.. 1\n1 1 1")?[0];
    /// assert!(puzzle.prompt().contains("Fleet: 1 ship of length 2 and 1 ship of length 1."));
    /// # Ok::<(), fleetgen_puzzle::Error>(())
    /// ```
    pub fn prompt(&self) -> String {
        let width = self.size().width();
        let height = self.size().height();
        let opening = format!(
            "Solve this Battleships puzzle. The grid has {} and {}. Rows are numbered from 1 at \
             the top, and columns from 1 at the left.",
            counted(height, "row"),
            counted(width, "column"),
        );
        let closing = format!(
            "End your reply with the finished grid: {} of {} each, from the top row down, with # \
             for a ship cell and . for water. Include the revealed cells, and put nothing else \
             on those lines.",
            counted(height, "line"),
            counted(width, "character"),
        );
        [opening, RULES.into(), self.fleet_and_counts(), self.revealed_cells(), closing]
            .join("\n\n")
    }

    fn fleet_and_counts(&self) -> String {
        let fleet = self.fleet();
        let kinds = fleet.chunk_by(|a, b| a == b);
        let kinds =
            kinds.map(|alike| format!("{} of length {}", counted(alike.len(), "ship"), alike[0]));
        let labels = |counts: &[Option<usize>]| {
            counts.iter().copied().map(count_label).collect::<Vec<_>>().join(", ")
        };
        let mut text = format!(
            "Fleet: {}.\nRow counts, from top to bottom: {}\nColumn counts, from left to right: {}",
            listed(kinds, "and"),
            labels(self.rows()),
            labels(self.columns()),
        );
        if self.rows().contains(&None) || self.columns().contains(&None) {
            text += "\nA count shown as ? is hidden, and may be any number.";
        }
        text
    }

    fn revealed_cells(&self) -> String {
        if self.hints.is_empty() {
            return "No cells are revealed.".into();
        }
        let lines = self.hints.iter().map(|&(cell, part)| {
            format!("\n- Row {}, column {} is {}.", cell.y + 1, cell.x + 1, meaning(part))
        });
        format!("Revealed cells:{}", lines.collect::<String>())
    }
}

fn meaning(part: Part) -> &'static str {
    match part {
        Part::Water => "water",
        Part::Single => "a whole ship of length 1",
        Part::Middle => {
            "a middle cell of a ship, which goes on to both sides of it, \
                         either horizontally or vertically"
        }
        Part::Ship => "a cell of some ship, which may be any part of it",
        Part::Left => "the left end of a horizontal ship, which goes on to the right",
        Part::Right => "the right end of a horizontal ship, which goes on to the left",
        Part::Top => "the top end of a vertical ship, which goes on downwards",
        Part::Bottom => "the bottom end of a vertical ship, which goes on upwards",
    }
}
