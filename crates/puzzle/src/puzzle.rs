//! A puzzle: a fleet, the counts of its lines, and some revealed cells.

use fleetgen_core::{Cell, Fleet, Rules, Size, Spacing};

use crate::{Error, Grid, Mark, Part};

/// A well-formed puzzle. It may still have no solution, or several.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// Its name, which is any text.
    pub id: String,
    rules: Rules,
    /// For the rows and then the columns, each count that is not hidden.
    pub(crate) counts: [Vec<Option<usize>>; 2],
    pub(crate) hints: Vec<(Cell, Part)>,
    /// The other keys of the JSON that it was read from, which go back into its JSON.
    pub(crate) other_keys: serde_json::Map<String, serde_json::Value>,
}

/// What the lines of each axis are called.
pub(crate) const LINES: [&str; 2] = ["row", "column"];

/// A line as players name it: `row 3` or `column C`.
pub(crate) fn line_name(axis: usize, line: usize) -> String {
    if axis == 0 {
        format!("row {}", line + 1)
    } else {
        format!("column {}", Cell::column_name(line as u8))
    }
}

/// A count as it is written: its number, or `?` if it is hidden.
pub(crate) fn count_label(count: Option<usize>) -> String {
    count.map_or("?".into(), |count| count.to_string())
}

/// The rules of a puzzle: ships that lie apart, longest first.
pub(crate) fn puzzle_rules(size: Size, lengths: &[usize]) -> Result<Rules, Error> {
    if size.width().max(size.height()) > Puzzle::MAX_SIDE {
        return Err(Error::TooLarge(size));
    }
    let mut lengths = lengths.to_vec();
    lengths.sort_by(|a, b| b.cmp(a));
    Ok(Rules::new(size, Fleet::from_lengths(&lengths)?, Spacing::Apart)?)
}

/// One longest ship, and one more of each shorter length.
pub(crate) fn standard_fleet(longest: usize) -> Vec<usize> {
    (1..=longest).rev().flat_map(|length| vec![length; longest + 1 - length]).collect()
}

/// The fleet that puzzle books use for a size: the largest standard one that leaves the board no
/// fuller than 6x6 is with 3,2,2,1,1,1. For 10x10 it is the `russian` fleet.
pub fn usual_fleet(size: Size) -> Result<Vec<usize>, Error> {
    let fits = |fleet: &Vec<usize>| {
        18 * fleet.iter().sum::<usize>() <= 5 * size.area()
            && 2 * fleet[0] <= size.width().max(size.height())
    };
    (1..=8).map(standard_fleet).rfind(fits).ok_or(Error::NoUsualFleet(size))
}

impl Puzzle {
    /// The longest side.
    pub const MAX_SIDE: usize = 32;

    /// Checks the parts of a puzzle. A count is `None` where it is hidden, and a hint is a row, a
    /// column and what is there.
    pub fn new(
        size: Size,
        fleet: &[usize],
        rows: Vec<Option<usize>>,
        columns: Vec<Option<usize>>,
        hints: &[(usize, usize, Part)],
    ) -> Result<Self, Error> {
        let rules = puzzle_rules(size, fleet)?;
        for (lines, found, expected) in
            [(LINES[0], rows.len(), size.height()), (LINES[1], columns.len(), size.width())]
        {
            if found != expected {
                return Err(Error::Counts { lines, found, expected });
            }
        }
        let mut cells = Vec::new();
        for &(row, column, part) in hints {
            if row >= size.height() || column >= size.width() {
                return Err(Error::HintOffBoard { row, column, size });
            }
            cells.push((Cell { x: column as u8, y: row as u8 }, part));
        }
        cells.sort();
        cells.dedup();
        match cells.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            Some(pair) => Err(Error::HintTwice(pair[0].0)),
            None => Ok(Self {
                id: String::new(),
                rules,
                counts: [rows, columns],
                hints: cells,
                other_keys: Default::default(),
            }),
        }
    }

    /// The size of the board.
    pub fn size(&self) -> Size {
        self.rules.size()
    }

    /// The lengths of the ships, longest first.
    pub fn fleet(&self) -> Vec<usize> {
        self.rules.ships().iter().map(|ship| ship.length).collect()
    }

    /// The count of each row from the top, or `None` where it is hidden.
    pub fn rows(&self) -> &[Option<usize>] {
        &self.counts[0]
    }

    /// The count of each column from the left, or `None` where it is hidden.
    pub fn columns(&self) -> &[Option<usize>] {
        &self.counts[1]
    }

    /// The revealed cells, in reading order.
    pub fn hints(&self) -> &[(Cell, Part)] {
        &self.hints
    }

    /// What is revealed at a cell.
    pub fn hint(&self, cell: Cell) -> Option<Part> {
        self.hints.iter().find(|hint| hint.0 == cell).map(|hint| hint.1)
    }

    /// The grid that a player starts from.
    pub fn start(&self) -> Grid {
        let mut grid = Grid::new(self.size(), |_| Mark::Unknown);
        for &(cell, part) in &self.hints {
            grid.set(cell, if part == Part::Water { Mark::Water } else { Mark::Ship });
        }
        grid
    }

    /// Why the counts cannot add up, if they cannot.
    pub fn miscount(&self) -> Option<String> {
        let cells: usize = self.fleet().iter().sum();
        (0..2).find_map(|axis| {
            let (counts, room) = (&self.counts[axis], self.counts[1 - axis].len());
            if let Some((line, Some(count))) =
                counts.iter().enumerate().find(|(_, count)| **count > Some(room))
            {
                return Some(format!(
                    "{} has a count of {count}, and only {room} cells",
                    line_name(axis, line)
                ));
            }
            let (sum, hidden) = (
                counts.iter().flatten().sum::<usize>(),
                counts.iter().filter(|c| c.is_none()).count(),
            );
            let shown = if hidden > 0 { " that are shown" } else { "" };
            let message = || {
                format!(
                    "the {} counts{shown} add up to {sum}, and the fleet has {cells} cells",
                    LINES[axis]
                )
            };
            (sum > cells || sum + hidden * room < cells).then(message)
        })
    }
}
