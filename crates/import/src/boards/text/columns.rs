//! Which columns of a table are the cells of a board, and in what order.

use std::ops::Range;

use super::row::Row;

/// The rows of a table that hold boards, with the headings above them.
pub(super) struct Columns<'a> {
    pub data: &'a [&'a Row],
    pub heading: Option<&'a Row>,
    /// The fields of each row.
    pub fields: usize,
    /// How the names of the cells start, if the user has said.
    pub prefix: Option<&'a str>,
}

impl Columns<'_> {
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

        let mut choices = Vec::from_iter(self.alike());
        if self.is_index(first) {
            choices.extend(from(first + 1));
            choices.push(0..self.fields);
        } else {
            choices.extend(from(0));
            choices.extend(is_filled.then_some(first..end));
        }
        choices.into_iter().map(|columns| self.in_order(columns)).collect()
    }

    /// The heading of a column. With white space between fields, the first may have none.
    fn name(&self, column: usize) -> &str {
        let Some(heading) = self.heading else { return "" };
        (column + heading.len()).checked_sub(self.fields).map_or("", |own| heading.field(own))
    }

    /// Whether a column numbers or names the rows.
    fn is_index(&self, column: usize) -> bool {
        let value = |row: usize| self.data[row].field(column);
        let rows = self.data.len();
        let has_no_heading = self.heading.is_some() && self.name(column).is_empty();
        let never_repeats =
            (1..rows).all(|row| !value(row).is_empty() && value(row) != value(row - 1));
        // Numbers and letters of rows go up or down by one.
        let place = |row: usize| match value(row).as_bytes() {
            [letter] if letter.is_ascii_alphabetic() => Some(i64::from(*letter)),
            _ => value(row).parse().ok(),
        };
        let step = |row: usize| place(row + 1)?.checked_sub(place(row)?);
        let counts = || matches!(step(0), Some(1 | -1)) && step(0) == step(1);
        let is_id =
            |row: usize| value(row).len() > 1 && value(row).contains(|c: char| c.is_ascii_digit());
        has_no_heading || (rows >= 3 && never_repeats && (counts() || (0..3).all(is_id)))
    }

    /// The longest run of columns whose headings differ only in their numbers, or that are the
    /// letters of columns or the names of cells.
    fn alike(&self) -> Option<Range<usize>> {
        let pattern = |&column: &usize| {
            let name = self.name(column);
            let stem = name.replace(|c: char| c.is_ascii_digit(), "");
            let has_number = stem.len() < name.len();
            let is_letter = stem.len() == 1 && self.prefix.is_none();
            (if is_letter { "A".into() } else { stem }, has_number)
        };
        let is_wanted =
            |run: &&[usize]| self.name(run[0]).starts_with(self.prefix.unwrap_or_default());
        let all: Vec<usize> = (0..self.fields).collect();
        let runs =
            all.chunk_by(|one, next| pattern(one) == pattern(next) && !self.name(*one).is_empty());
        let longest = runs.filter(is_wanted).max_by_key(|run| run.len())?;
        (longest.len() > 1).then(|| longest[0]..longest[0] + longest.len())
    }

    /// Some columns in the order of their headings, where those are like `7`, `cell_7`, `B` or `B7`.
    fn in_order(&self, columns: Range<usize>) -> Vec<usize> {
        let key = |&column: &usize| {
            let name = self.name(column);
            let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
            let number = name[stem.len()..].parse::<u64>().ok();
            let is_plain = !stem.contains(|c: char| c.is_ascii_digit())
                && (number.is_some() || stem.len() == 1);
            is_plain.then(|| (number, stem.len(), stem.to_ascii_lowercase()))
        };
        let mut columns = Vec::from_iter(columns);
        if columns.iter().all(|column| key(column).is_some()) {
            columns.sort_by_cached_key(key);
        }
        columns
    }
}
