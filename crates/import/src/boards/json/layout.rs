//! Telling from the start of a text how its JSON holds boards.

use serde_json::{Deserializer, Map, Value};

use super::Scope;
use crate::boards::numbering::may_prove_order;
use crate::boards::rows::table_of;
use crate::{Clues, Likeness};

/// How a text of JSON holds its boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JsonLayout {
    /// Each line is a board, and can be read without the others.
    Lines,
    /// Each value is a board or a row of a table, and they must be read in order.
    Values,
    /// Each value is a list or an object that holds boards or rows.
    Collections,
}

impl JsonLayout {
    /// The layout of a text that starts with `head`, unless it is not JSON. The head must be longer
    /// than any board, the names of its ships aside.
    pub fn of(head: &[u8], clues: &Clues) -> Option<Self> {
        let head = head.trim_ascii_start();
        if !head.starts_with(b"[") && !head.starts_with(b"{") {
            return None;
        }
        let scope = Scope::new(clues);
        let is_line_end = |byte: &u8| matches!(byte, b'\n' | b'\r');
        let first_line = head.split(is_line_end).next().unwrap_or_default().trim_ascii_end();
        let mut values = Deserializer::from_slice(head).into_iter::<Value>();
        let first = match values.next()? {
            Ok(first) => first,
            Err(error) if error.is_eof() => return Some(Self::of_unfinished(head, scope)),
            // A first line that is cut short shows its fault only on the second.
            Err(error) if error.line() <= 2 && first_line.len() > 1 => return Some(Self::Lines),
            Err(_) => return Some(Self::Collections),
        };
        let rest = head[values.byte_offset()..].trim_ascii_start();
        let is_one_of_many = rest.starts_with(b"{") || rest.starts_with(b"[");
        // Records that have a board under some other key are not each an object of boards.
        let has_no_field = |keys: &Map<_, _>| keys.keys().all(|key| scope.enter(key).is_none());
        let is_record = is_one_of_many && first.as_object().is_some_and(has_no_field);
        let table = table_of(&first, scope);
        let is_row = matches!(table, Ok(Some(_)));
        let needs_other_lines = is_row
            || table.is_err()
            || clues.hints.table.names_titles()
            || scope.board(&first).is_ok_and(|sketch| may_prove_order(&sketch, clues));
        Some(if scope.is_collection(&first) && !is_record && !is_row {
            Self::Collections
        } else if values.byte_offset() <= first_line.len() && !needs_other_lines {
            Self::Lines
        } else {
            Self::Values
        })
    }

    /// A first value that goes on past the head is a collection, unless it is a list of long names.
    fn of_unfinished(head: &[u8], scope: Scope) -> Self {
        let Some(items) = head.strip_prefix(b"[").filter(|items| items.starts_with(b"\"")) else {
            return Self::Collections;
        };
        let first = Deserializer::from_slice(items).into_iter::<Value>().next();
        match first.and_then(Result::ok).and_then(|first| scope.fit(&first)) {
            Some(Likeness::Expected) => Self::Collections,
            Some(Likeness::Shaped) | None => Self::Lines,
        }
    }
}

/// The keys of the first record of a text that are not read.
pub(in crate::boards) fn other_keys_of_first(head: &[u8], clues: &Clues) -> Vec<String> {
    let first = Deserializer::from_slice(head).into_iter().next().and_then(Result::ok);
    Scope::new(clues).other_keys(&first.unwrap_or_default())
}
