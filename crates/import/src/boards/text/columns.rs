//! Which columns of a grid are the cells of a board, where its headings do not say.

use crate::table::Row;

/// The rows of a table that hold boards, with the headings above them.
pub(super) struct GridColumns<'a> {
    pub data: &'a [&'a Row],
    /// The title of each column, or nothing if there is no heading.
    pub titles: &'a [String],
    /// The number of fields in each row.
    pub fields: usize,
}

impl GridColumns<'_> {
    /// The lists of columns that may be the cells, with the likeliest first. The others may number
    /// the rows, describe the boards, or be empty.
    pub fn choices(&self) -> Vec<Vec<usize>> {
        let is_used = |&column: &usize| self.data.iter().any(|row| !row.field(column).is_empty());
        let first = (0..self.fields).find(is_used).unwrap_or(0);
        let end = (0..self.fields).rfind(is_used).map_or(0, |last| last + 1);
        // Where empty fields are water, an empty column may well be part of the board.
        let is_filled =
            self.data.iter().all(|row| (first..end).all(|column| !row.field(column).is_empty()));
        let ends = [
            Some(self.fields),
            (end < self.fields).then(|| self.fields - 1),
            is_filled.then_some(end),
        ];
        let from = |start: usize| ends.iter().flatten().map(move |&end| start..end);

        let mut choices = Vec::new();
        if self.is_index(first) {
            choices.extend(from(first + 1));
            choices.push(0..self.fields);
        } else {
            choices.extend(from(0));
            choices.extend(is_filled.then_some(first..end));
        }
        choices.into_iter().map(Vec::from_iter).collect()
    }

    /// Whether a column numbers or names the rows.
    fn is_index(&self, column: usize) -> bool {
        let value = |row: usize| self.data[row].field(column);
        let rows = self.data.len();
        let has_no_heading = self.titles.get(column).is_some_and(String::is_empty);
        let never_repeats =
            (1..rows).all(|row| !value(row).is_empty() && value(row) != value(row - 1));
        // Numbers and letters of rows go up or down by one.
        let number = |row: usize| match value(row).as_bytes() {
            [letter] if letter.is_ascii_alphabetic() => Some(i64::from(*letter)),
            _ => value(row).parse().ok(),
        };
        let step = |row: usize| number(row + 1)?.checked_sub(number(row)?);
        let counts = || matches!(step(0), Some(1 | -1)) && step(0) == step(1);
        let is_id =
            |row: usize| value(row).len() > 1 && value(row).contains(|c: char| c.is_ascii_digit());
        has_no_heading || (rows >= 3 && never_repeats && (counts() || (0..3).all(is_id)))
    }
}
