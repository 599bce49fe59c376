//! The boards of a JSON document of any size, one at a time.

use std::io::Read;

use serde_json::{Map, Value};

use super::{JsonLayout, Scope, read_number_grid};
use crate::boards::keys::{Meaning, Members};
use crate::boards::stream::{HEAD_BYTES, Take};
use crate::json::{self, Kind, Reader};
use crate::table::excerpt;
use crate::{Clues, Location, RecordError, RowReader, StreamError};

/// The most keys of an object that are remembered for messages.
const MAX_KEYS: usize = 32;

impl<E> From<json::Error> for StreamError<E> {
    fn from(error: json::Error) -> Self {
        match error {
            json::Error::Io(cause) => Self::Io(cause),
            _ => RecordError::Syntax(error.to_string()).into(),
        }
    }
}

/// Gives each board of a document to `take`, and returns the keys that were not read.
pub(in crate::boards) fn read_document<E>(
    input: &mut dyn Read,
    layout: JsonLayout,
    clues: &Clues,
    take: &mut Take<'_, E>,
) -> Result<Vec<String>, StreamError<E>> {
    let mut document = Document {
        json: Reader::new(input),
        rows: RowReader::new(clues, take),
        records: 0,
        cells: Vec::new(),
        other_keys: Vec::new(),
        why_empty: None,
    };
    let scope = Scope::new(clues);
    while let Some(item) = document.json.next_item()? {
        if layout == JsonLayout::Collections && item.kind != Kind::Other {
            document.collection(item.kind, scope)?;
        } else {
            document.record(Location::line(item.line), scope)?;
        }
    }
    match document.why_empty {
        Some(cause) if document.records == 0 => Err(cause.into()),
        _ => Ok([document.rows.finish()?, document.other_keys].concat()),
    }
}

struct Document<'a, 'b, E> {
    json: Reader<&'a mut dyn Read>,
    rows: RowReader<'a, 'b, E>,
    /// The number of boards or rows so far.
    records: u64,
    /// A buffer for a grid of numbers.
    cells: Vec<u8>,
    /// The first few keys beside the boards that were not read.
    other_keys: Vec<String>,
    /// The error for the first object that had no boards, in case no other has any.
    why_empty: Option<RecordError>,
}

/// A member of an object, whose value may be one board.
struct KeyedMember {
    key: String,
    /// The length of the value's text if it is a list, and otherwise 0.
    list_bytes: usize,
}

impl KeyedMember {
    /// True if this member is so like one with a board that it must be a board too, if a damaged
    /// one. Its key differs only in digits, or its value is a list of a similar length.
    fn resembles(&self, board: &Self) -> bool {
        let stem = |key: &str| key.replace(|sign: char| sign.is_ascii_digit(), "");
        let is_similar_list =
            2 * self.list_bytes.min(board.list_bytes) > self.list_bytes.max(board.list_bytes);
        is_similar_list || stem(&self.key) == stem(&board.key)
    }
}

/// What the members of an object have held so far.
#[derive(Default)]
struct Object {
    /// The keys that hold boards, whether or not those were read. Keys with one board each count
    /// as one.
    holders: Vec<String>,
    /// The first member that was one board.
    first_board: Option<KeyedMember>,
    /// The first few members that held no board.
    skipped: Vec<KeyedMember>,
}

impl<E> Document<'_, '_, E> {
    /// Reads the current value as one board or one row.
    fn record(&mut self, at: Location, scope: Scope) -> Result<(), StreamError<E>> {
        self.records += 1;
        if self.rows.needs_only_boards {
            let grid = self.json.parse_with(|text| {
                let (size, rest) = read_number_grid(text, scope, &mut self.cells)?;
                Some((size, text.len() - rest.len()))
            })?;
            if let Some(size) = grid
                && self.rows.outer_size.is_none_or(|stated| stated == size)
            {
                return self.rows.numbering.push_cells(at, size, &self.cells);
            }
        }
        let text = self.json.text()?;
        let value =
            serde_json::from_str(text).map_err(|error| at.error(RecordError::not_json(&error)))?;
        self.rows.push_in(scope, at, &value)
    }

    fn next_board(&self) -> Location {
        Location { unit: "board", number: self.records + 1 }
    }

    /// Reads the current value as a list or an object of boards. Any other value, such as that of
    /// `"grid": 10`, is skipped.
    fn collection(&mut self, kind: Kind, scope: Scope) -> Result<(), StreamError<E>> {
        match kind {
            Kind::List => self.list(scope),
            Kind::Object => self.object(scope),
            Kind::Other => Ok(()),
        }
    }

    fn list(&mut self, scope: Scope) -> Result<(), StreamError<E>> {
        self.json.enter()?;
        let before = self.records;
        while let Some(item) = self.json.next_item()? {
            // Numbers under a usual key, such as the lengths of the ships, describe the boards.
            let may_describe = self.records == before && item.kind == Kind::Other;
            if !(may_describe && self.json.text()?.parse::<f64>().is_ok()) {
                self.record(self.next_board(), scope)?;
            }
        }
        self.rows.end_board()
    }

    /// Reads an object that has its boards under one key, or a board under each key.
    fn object(&mut self, scope: Scope) -> Result<(), StreamError<E>> {
        let outer_size = self.rows.outer_size;
        // A short object may state its size after its boards.
        let mut sizes = self.short_value()?.as_object_mut().map(std::mem::take).unwrap_or_default();
        self.state_size(&sizes, false)?;
        let at_start = self.records;
        let mut keys = Vec::new();
        let mut object = Object::default();
        self.json.enter()?;
        while let Some(item) = self.json.next_item()? {
            let key = item.key.unwrap_or_default();
            keys.extend((keys.len() < MAX_KEYS).then(|| excerpt(&key)));
            let before = self.records;
            if Meaning::of(&key).is_some_and(Meaning::states_size) {
                sizes.insert(key, self.short_value()?);
                self.state_size(&sizes, self.records > at_start)?;
            } else if let Some(inner) = scope.enter(&key) {
                self.collection(item.kind, inner)?;
                object.holders.extend((self.records > before).then_some(key));
            } else {
                self.read_member(&mut object, key, item.kind, scope)?;
            }
            if self.records > at_start
                && let [one, other, ..] = &object.holders[..]
            {
                return Err(RecordError::two_fields(one, other).into());
            }
        }
        if self.records > at_start && self.other_keys.is_empty() {
            self.other_keys = object.skipped.iter().map(|member| excerpt(&member.key)).collect();
        } else if self.why_empty.is_none() && !keys.is_empty() {
            let keys = keys.iter().map(String::as_str);
            self.why_empty = Some(RecordError::no_field(scope.sought_field, keys));
        }
        self.rows.outer_size = outer_size;
        Ok(())
    }

    /// Reads a member whose key does not promise boards. Its value may still be one board.
    fn read_member(
        &mut self,
        object: &mut Object,
        key: String,
        kind: Kind,
        scope: Scope,
    ) -> Result<(), StreamError<E>> {
        let bytes = self.json.text_within(HEAD_BYTES)?.map_or(0, str::len);
        let member = KeyedMember { key, list_bytes: if kind == Kind::List { bytes } else { 0 } };
        let is_like_board =
            object.first_board.as_ref().is_some_and(|first| member.resembles(first));
        if is_like_board || scope.is_board(&self.short_value()?) {
            if let Some(damaged) = object.skipped.iter().find(|other| other.resembles(&member)) {
                let key = excerpt(&damaged.key);
                let cause = format!("the key {key:?} holds no board, unlike the keys beside it");
                return Err(RecordError::Syntax(cause).into());
            }
            object.holders.extend(object.first_board.is_none().then(|| member.key.clone()));
            object.first_board.get_or_insert(member);
            self.record(self.next_board(), scope)?;
        } else if kind != Kind::Other && self.starts_with_board(scope)? {
            object.holders.extend((object.holders.len() < 2).then_some(member.key));
        } else if object.skipped.len() < MAX_KEYS {
            object.skipped.push(member);
        }
        Ok(())
    }

    /// The current value, or null if it is too long or too deep to be a board.
    fn short_value(&mut self) -> Result<Value, json::Error> {
        let text = self.json.text_within(HEAD_BYTES)?;
        Ok(text.and_then(|text| serde_json::from_str(text).ok()).unwrap_or_default())
    }

    /// Skips the current list or object, and says whether its first value is a board.
    fn starts_with_board(&mut self, scope: Scope) -> Result<bool, json::Error> {
        self.json.enter()?;
        if self.json.next_item()?.is_none() {
            return Ok(false);
        }
        let is_board = scope.is_board(&self.short_value()?);
        while self.json.next_item()?.is_some() {}
        Ok(is_board)
    }

    /// Gives the boards of an object the size that its members state. If some boards have already
    /// been read, the size must be the one that they were read with.
    fn state_size(
        &mut self,
        members: &Map<String, Value>,
        is_late: bool,
    ) -> Result<(), RecordError> {
        // The `size` of a collection is more likely its number of boards.
        let stated =
            Members::of_object(members).without(Meaning::Size).board_size(self.rows.clues)?;
        let Some(found) = stated else { return Ok(()) };
        let expected = self.rows.clues.size_or(self.rows.numbering.shown_size);
        if is_late && self.rows.outer_size != stated && found != expected {
            return Err(RecordError::Size { found, expected });
        }
        self.rows.outer_size = stated;
        Ok(())
    }
}
