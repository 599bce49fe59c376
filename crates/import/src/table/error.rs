//! What can be wrong with a table, or with what a user says about one.

use std::io;

use fleetgen_records::MAX_LINE_BYTES;

use super::Role;
use crate::text::LineError;

/// The most titles or values that a message lists.
pub(super) const MAX_LISTED: usize = 20;

/// A table that cannot be read, or a hint that does not fit it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum TableError {
    #[error("line {0} is not UTF-8; save the file as UTF-8")]
    NotUtf8(u64),
    #[error("line {0} is longer than the limit of {limit} MiB", limit = MAX_LINE_BYTES >> 20)]
    LineTooLong(u64),
    #[error("a quote opens on line {0} and never closes, so it hides the rows below; remove it")]
    OpenQuote(u64),
    #[error("no column has the title {title:?}; the titles are {}", listed(titles))]
    NoSuchColumn { title: String, titles: Vec<String> },
    #[error("several columns have the title {0:?}; rename or remove all but one")]
    RepeatedTitle(String),
    #[error("each of the columns {} could be the {role} column", listed(titles))]
    SameRole { role: Role, titles: Vec<String> },
    #[error(
        "no row has {} in the column {title:?}; the choices are {}",
        listed(wanted),
        listed(values)
    )]
    NoSuchValue { title: String, wanted: Vec<String>, values: Vec<String> },
    #[error("rows or columns were chosen by title, but the text has no row of titles")]
    NoHeader,
    #[error("the table's rows and columns could be numbered from 0 or from 1")]
    UnknownOrigin,
    #[error("{0:?} is not a title and a value; write TITLE=VALUE, such as player=red")]
    FilterSyntax(String),
    #[error(
        "{0:?} is not a role and a title; write ROLE=TITLE,..., such as cell=Target,result=Reply"
    )]
    ColumnsSyntax(String),
    #[error("{0:?} is not a role; the roles are {roles}", roles = listed(Role::ALL.map(Role::name)))]
    UnknownRole(String),
    #[error("the role {0} is given twice")]
    RepeatedRole(Role),
    #[error("{0:?} is not an origin; write 0 or 1")]
    OriginSyntax(String),
}

/// Why a [`TableReader`](super::TableReader) stopped.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    /// The stream failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The text is at fault. The message names the line.
    #[error(transparent)]
    Table(#[from] TableError),
}

impl From<LineError> for ReadError {
    fn from(error: LineError) -> Self {
        match error {
            LineError::Io(cause) => Self::Io(cause),
            LineError::TooLong(line) => TableError::LineTooLong(line).into(),
        }
    }
}

/// The start of a text, short enough for a message.
pub(crate) fn excerpt(text: &str) -> String {
    text.trim().chars().take(60).collect()
}

/// Some texts in quotes and separated by commas, for a message. A long list is cut short.
pub(crate) fn listed(texts: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut texts = texts.into_iter().map(|text| format!("{:?}", excerpt(text.as_ref())));
    let list = texts.by_ref().take(MAX_LISTED).collect::<Vec<_>>().join(", ");
    match texts.next() {
        Some(_) => list + " and more",
        None if list.is_empty() => "none".into(),
        None => list,
    }
}
