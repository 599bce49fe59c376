//! The names of cells: ours, and those that a user's file gives them.

use std::str::FromStr;

use crate::{Cell, Size};

/// A text that names no cell.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a cell; write B7 (column, row from 1) or 1,6 (x,y from 0)")]
pub struct CellError(String);

impl FromStr for Cell {
    type Err = CellError;

    /// Reads `B7`, with the row from 1, or `1,6`, which is x and y from 0.
    ///
    /// ```
    /// use fleetgen_core::Cell;
    ///
    /// assert_eq!("b7".parse(), Ok(Cell { x: 1, y: 6 }));
    /// assert_eq!("(1, 6)".parse(), Ok(Cell { x: 1, y: 6 }));
    /// assert!("B7 miss".parse::<Cell>().is_err());
    /// ```
    fn from_str(text: &str) -> Result<Self, CellError> {
        let name = text.trim_matches(is_punctuation);
        let cell = by_letter_and_number(name).or_else(|| by_two_numbers(name));
        cell.ok_or_else(|| CellError(text.trim().chars().take(60).collect()))
    }
}

fn is_punctuation(c: char) -> bool {
    c.is_whitespace() || ",;:()[]|\"".contains(c)
}

fn by_letter_and_number(name: &str) -> Option<Cell> {
    let (letters, rest) = name.split_at(name.find(|c: char| !c.is_ascii_alphabetic())?);
    let column = letters.bytes().try_fold(0u8, |sum, letter| {
        sum.checked_mul(26)?.checked_add(letter.to_ascii_uppercase() - b'A' + 1)
    })?;
    let row: u8 = rest.trim_start_matches(|c| is_punctuation(c) || c == '-').parse().ok()?;
    Some(Cell { x: column.checked_sub(1)?, y: row.checked_sub(1)? })
}

fn by_two_numbers(name: &str) -> Option<Cell> {
    let (x, y) = name.split_once(is_punctuation)?;
    Some(Cell { x: x.parse().ok()?, y: y.trim_start_matches(is_punctuation).parse().ok()? })
}

/// The labels along the edges of a board, so that answers can name cells as the user's file does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EdgeLabels {
    /// The label of each column, from the left.
    pub columns: Vec<String>,
    /// The label of each row, from the top.
    pub rows: Vec<String>,
}

impl EdgeLabels {
    /// Our own labels: letters for the columns, and numbers from 1 for the rows.
    pub fn standard(size: Size) -> Self {
        Self {
            columns: (0..size.width() as u8).map(Cell::column_name).collect(),
            rows: (1..=size.height()).map(|row| row.to_string()).collect(),
        }
    }

    /// The name of a cell of the board. The letter comes first, on whichever edge it is. If both
    /// edges have numbers, or both have letters, the name says which is the row.
    ///
    /// ```
    /// use fleetgen_core::{Cell, EdgeLabels};
    ///
    /// let labels = |columns: [&str; 2], rows: [&str; 2]| EdgeLabels {
    ///     columns: columns.map(String::from).into(),
    ///     rows: rows.map(String::from).into(),
    /// };
    /// let top_right = Cell { x: 1, y: 0 };
    /// assert_eq!(labels(["A", "B"], ["2", "1"]).name(top_right), "B2");
    /// assert_eq!(labels(["1", "2"], ["A", "B"]).name(top_right), "A2");
    /// assert_eq!(labels(["0", "1"], ["0", "1"]).name(top_right), "row 0, column 1");
    /// ```
    ///
    /// # Panics
    /// If the cell has no labels.
    pub fn name(&self, cell: Cell) -> String {
        let column = &self.columns[usize::from(cell.x)];
        let row = &self.rows[usize::from(cell.y)];
        let is_number = |label: &str| label.bytes().all(|byte| byte.is_ascii_digit());
        match (is_number(column), is_number(row)) {
            (false, true) => format!("{column}{row}"),
            (true, false) => format!("{row}{column}"),
            _ => format!("row {row}, column {column}"),
        }
    }
}
