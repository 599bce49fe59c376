//! Telling from the start of a text how its JSON holds boards.

use serde_json::{Deserializer, Value};

use super::value::Walk;
use crate::{Clues, Fit};

/// How a text of JSON holds its boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JsonLayout {
    /// One on each line.
    Lines,
    /// One in each value, where a value takes several lines.
    Boards,
    /// In a list or an object, or in several of those in turn.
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
        let walk = Walk::new(clues);
        let is_line_end = |byte: &u8| matches!(byte, b'\n' | b'\r');
        let first_line = head.split(is_line_end).next().unwrap_or_default().trim_ascii_end();
        let mut values = Deserializer::from_slice(head).into_iter::<Value>();
        let first = match values.next()? {
            Ok(first) => first,
            Err(error) if error.is_eof() => return Some(Self::of_unfinished(head, walk)),
            // A first line that is cut short shows its fault only on the second.
            Err(error) if error.line() <= 2 && first_line.len() > 1 => return Some(Self::Lines),
            Err(_) => return Some(Self::Collections),
        };
        let rest = head[values.byte_offset()..].trim_ascii_start();
        let is_one_of_many = rest.starts_with(b"{") || rest.starts_with(b"[");
        // Records that have a board under some other key are not each an object of boards.
        let is_record = is_one_of_many
            && first
                .as_object()
                .is_some_and(|keys| keys.keys().all(|key| walk.enter(key).is_none()));
        Some(if walk.is_collection(&first) && !is_record {
            Self::Collections
        } else if values.byte_offset() <= first_line.len() {
            Self::Lines
        } else {
            Self::Boards
        })
    }

    /// A first value that goes on past the head is a collection, unless it is a list of long names.
    fn of_unfinished(head: &[u8], walk: Walk) -> Self {
        let Some(items) = head.strip_prefix(b"[").filter(|items| items.starts_with(b"\"")) else {
            return Self::Collections;
        };
        let first = Deserializer::from_slice(items).into_iter::<Value>().next();
        match first.and_then(Result::ok).and_then(|first| walk.fit(&first)) {
            Some(Fit::Expected) => Self::Collections,
            Some(Fit::Shaped) | None => Self::Lines,
        }
    }
}
