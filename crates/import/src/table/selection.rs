//! The rows of a table that pass a user's filters.

use super::error::MAX_LISTED;
use super::{Filter, Header, TableError, plain_number};

/// Applies filters to a stream of rows, and remembers enough to explain why no row passed.
///
/// Filters on different columns must all hold. Of several filters on one column, one must hold.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    conditions: Vec<Condition>,
}

/// The filters on one column.
#[derive(Clone, Debug)]
struct Condition {
    column: usize,
    title: String,
    /// The values of the filters.
    wanted: Vec<String>,
    /// The wanted values that no row has had so far.
    missing: Vec<String>,
    /// The first few different values of the rows that met the earlier conditions.
    seen: Vec<String>,
}

impl Selection {
    /// Fails if a filter names no column.
    pub fn new(header: &Header, filters: &[Filter]) -> Result<Self, TableError> {
        let mut conditions: Vec<Condition> = Vec::new();
        for filter in filters {
            let column = header.find(&filter.title)?;
            let known = conditions.iter().position(|condition| condition.column == column);
            let index = known.unwrap_or(conditions.len());
            if known.is_none() {
                let title = header.titles()[column].clone();
                conditions.push(Condition {
                    column,
                    title,
                    wanted: vec![],
                    missing: vec![],
                    seen: vec![],
                });
            }
            conditions[index].wanted.push(filter.value.clone());
            conditions[index].missing.push(filter.value.clone());
        }
        Ok(Self { conditions })
    }

    /// The columns that have a filter.
    pub fn columns(&self) -> impl Iterator<Item = usize> {
        self.conditions.iter().map(|condition| condition.column)
    }

    /// Whether a row passes. `field` gives the row's value in a column, as text.
    pub fn keeps<S: AsRef<str>>(&mut self, mut field: impl FnMut(usize) -> S) -> bool {
        self.conditions
            .iter_mut()
            .all(|condition| condition.holds(field(condition.column).as_ref()))
    }

    /// Call this after the last row. It fails if a filter matched no row, and lists the values
    /// that would have matched.
    pub fn finish(&self) -> Result<(), TableError> {
        match self.conditions.iter().find(|condition| !condition.missing.is_empty()) {
            None => Ok(()),
            Some(condition) => Err(TableError::NoSuchValue {
                title: condition.title.clone(),
                wanted: condition.missing.clone(),
                values: condition.seen.clone(),
            }),
        }
    }
}

impl Condition {
    fn holds(&mut self, value: &str) -> bool {
        let value = plain_number(value);
        let matches = |wanted: &String| plain_number(wanted).eq_ignore_ascii_case(value);
        if !self.missing.is_empty() {
            self.missing.retain(|wanted| !matches(wanted));
            if self.seen.len() <= MAX_LISTED && !self.seen.iter().any(|seen| seen == value) {
                self.seen.push(value.into());
            }
        }
        self.wanted.iter().any(matches)
    }
}
