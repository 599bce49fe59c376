//! The titles of a table's columns.

use super::{Columns, Role, Row, TableError};

/// A title as it is compared: its letters and digits in lower case. `Shot X`, `shot_x` and `shotX`
/// all give `shotx`.
pub fn title_key(title: &str) -> String {
    title.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The titles of a table's columns. A title is matched as a whole, by its [`title_key`].
#[derive(Clone, Debug, Default)]
pub struct Header {
    titles: Vec<String>,
    keys: Vec<String>,
    line: u64,
}

impl Header {
    /// The header of a table that is not text, such as a Parquet file.
    pub fn new(titles: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let titles: Vec<String> = titles.into_iter().map(Into::into).collect();
        Self { keys: titles.iter().map(|title| title_key(title)).collect(), titles, line: 0 }
    }

    /// The header that a row of text gives. Trailing separators add no columns.
    pub fn from_row(row: &Row) -> Self {
        Self { line: row.last_line(), ..Self::new(row.fields().take(row.filled_len())) }
    }

    /// The titles, as they are written.
    pub fn titles(&self) -> &[String] {
        &self.titles
    }

    /// The [`title_key`] of each title.
    pub fn keys(&self) -> &[String] {
        &self.keys
    }

    /// The number of the last line of the header, from 1. It is 0 if the table is not text.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// True if a row repeats the header, as happens where files were joined.
    pub fn is_repeated_by(&self, row: &Row) -> bool {
        self.titles.iter().enumerate().all(|(column, title)| row.field(column) == title)
    }

    /// The columns that have one of some titles, which are given as their [`title_key`]s.
    pub fn titled(&self, keys: &[&str]) -> Vec<usize> {
        (0..self.keys.len()).filter(|&column| keys.contains(&&*self.keys[column])).collect()
    }

    /// The column whose title a user typed. An exact match comes before a match of keys.
    pub fn find(&self, title: &str) -> Result<usize, TableError> {
        let mut columns: Vec<usize> =
            (0..self.titles.len()).filter(|&column| self.titles[column] == title).collect();
        if columns.is_empty() {
            columns = self.titled(&[&title_key(title)]);
        }
        match columns[..] {
            [column] => Ok(column),
            [] => {
                Err(TableError::NoSuchColumn { title: title.into(), titles: self.titles.clone() })
            }
            _ => Err(TableError::RepeatedTitle(title.into())),
        }
    }

    /// The column of a role: the one that the user named, or else the one that has a usual title
    /// and was not named for another role. It fails if several have a usual title.
    pub fn column(
        &self,
        role: Role,
        usual_keys: &[&str],
        named: &Columns,
    ) -> Result<Option<usize>, TableError> {
        if let Some(title) = named.title(role) {
            return self.find(title).map(Some);
        }
        let mut columns = self.titled(usual_keys);
        columns.retain(|&column| named.iter().all(|(_, title)| self.find(title) != Ok(column)));
        if columns.len() > 1 {
            let titles = columns.iter().map(|&column| self.titles[column].clone()).collect();
            return Err(TableError::SameRole { role, titles });
        }
        Ok(columns.pop())
    }
}
