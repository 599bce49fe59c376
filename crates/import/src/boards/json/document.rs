//! The boards of a JSON document of any size, one at a time.

use std::cell::Cell;
use std::fmt;
use std::io::{self, BufReader, Read};

use serde::de::{self, Deserialize, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::{Deserializer, Value};

use super::JsonLayout;
use super::value::Walk;
use crate::boards::error::shortened;
use crate::{Clues, Fit, RecordError, Sketch};

/// The most text of one item, which is held in memory.
const MAX_ITEM_BYTES: usize = 16 << 20;

/// The most keys that are remembered for messages.
const KEPT_KEYS: usize = 9;

/// Why a document was not read to its end.
#[derive(Debug)]
pub enum DocumentError<E> {
    /// The taker of the boards failed.
    Taker(E),
    /// The input failed.
    Io(io::Error),
    /// The next board is not one.
    Board(RecordError),
    /// The document as a whole is wrong.
    Whole(RecordError),
}

/// Gives each board of a document to `take`. It returns the first few keys that it passed over in
/// an object of boards, where their values are lists or objects too.
pub fn read_document<E>(
    input: &mut dyn Read,
    layout: JsonLayout,
    clues: &Clues,
    take: &mut dyn FnMut(&Sketch) -> Result<(), E>,
) -> Result<Vec<String>, DocumentError<E>> {
    let item_bytes = &Cell::new(Some(0));
    let mut reading =
        Reading { take, item_bytes, boards: 0, passed: Vec::new(), barren: None, fault: None };
    let input = BufReader::with_capacity(1 << 16, Metered { input, item_bytes });
    let mut json = Deserializer::from_reader(input);
    let walk = Walk::new(clues);
    // This test passes at the end of the input, and takes nothing but white space.
    while json.end().is_err() {
        let read = if layout == JsonLayout::Collections {
            Collection { reading: &mut reading, walk }.deserialize(&mut json)
        } else {
            Value::deserialize(&mut json).and_then(|value| reading.item(walk, &value))
        };
        if let Err(error) = read {
            return Err(reading.fault.unwrap_or_else(|| fault_of(error, item_bytes.get())));
        }
    }
    match reading.barren {
        Some(cause) if reading.boards == 0 => Err(DocumentError::Whole(cause)),
        _ => Ok(reading.passed),
    }
}

fn fault_of<E>(error: serde_json::Error, item_bytes: Option<usize>) -> DocumentError<E> {
    if item_bytes > Some(MAX_ITEM_BYTES) {
        let limit = MAX_ITEM_BYTES >> 20;
        let cause = format!("one item of the JSON is past the limit of {limit} MiB for a board");
        DocumentError::Whole(RecordError::NoField(cause))
    } else if error.is_io() {
        DocumentError::Io(error.into())
    } else {
        DocumentError::Whole(RecordError::not_json(&error))
    }
}

/// An input that fails once too much has been read for one item.
struct Metered<'a> {
    input: &'a mut dyn Read,
    item_bytes: &'a Cell<Option<usize>>,
}

impl Read for Metered<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.item_bytes.get() > Some(MAX_ITEM_BYTES) {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        let read = self.input.read(buffer)?;
        self.item_bytes.set(self.item_bytes.get().map(|bytes| bytes + read));
        Ok(read)
    }
}

struct Reading<'a, E> {
    take: &'a mut dyn FnMut(&Sketch) -> Result<(), E>,
    /// The bytes that have been read since the last item, or `None` while nothing is kept of them.
    item_bytes: &'a Cell<Option<usize>>,
    boards: u64,
    passed: Vec<String>,
    /// What was wrong with the first object that had no boards, in case no other has any.
    barren: Option<RecordError>,
    /// What ended the reading, which serde's own error cannot carry.
    fault: Option<DocumentError<E>>,
}

impl<E> Reading<'_, E> {
    fn fail<D: de::Error>(&mut self, fault: DocumentError<E>) -> D {
        self.fault = Some(fault);
        D::custom("the reading has ended")
    }

    fn give<D: de::Error>(&mut self, sketch: &Sketch) -> Result<(), D> {
        self.item_bytes.set(Some(0));
        self.boards += 1;
        (self.take)(sketch).map_err(|error| self.fail(DocumentError::Taker(error)))
    }

    /// Takes a value that must be a board.
    fn item<D: de::Error>(&mut self, walk: Walk, value: &Value) -> Result<(), D> {
        let sketch = walk.board(value).map_err(|cause| self.fail(DocumentError::Board(cause)))?;
        self.give(&sketch)
    }
}

/// A list or an object of boards. Anything else is passed over, such as `"grid": 10`.
struct Collection<'a, 'b, E> {
    reading: &'a mut Reading<'b, E>,
    walk: Walk<'a>,
}

impl<'de, E> DeserializeSeed<'de> for Collection<'_, '_, E> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_any(self)
    }
}

impl<'de, E> Visitor<'de> for Collection<'_, '_, E> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list or an object of boards")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let before = self.reading.boards;
        while let Some(item) = items.next_element::<Value>()? {
            // A list of plain numbers under a usual key, such as the lengths of the ships, is a
            // description of the boards.
            if item.is_number() && self.reading.boards == before {
                while items.next_element::<IgnoredAny>()?.is_some() {}
                break;
            }
            self.reading.item(self.walk, &item)?;
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        let Self { reading, walk } = self;
        let mut object = Object::default();
        while let Some(key) = entries.next_key::<String>()? {
            reading.item_bytes.set(Some(0));
            let before = reading.boards;
            let source = if let Some(walk) = walk.enter(&key) {
                entries.next_value_seed(Collection { reading, walk })?;
                Source::Field
            } else if object.source == Some(Source::Field) {
                reading.item_bytes.set(None);
                entries.next_value::<IgnoredAny>()?;
                reading.item_bytes.set(Some(0));
                continue;
            } else {
                let value: Value = entries.next_value()?;
                match walk.board(&value) {
                    Ok(sketch) if is_board(&sketch, walk.clues) => reading.give(&sketch)?,
                    _ if value.is_array() || value.is_object() => {
                        remember(&mut object.passed, &key)
                    }
                    _ => {}
                }
                Source::Entry
            };
            let added = object.add(&key, (reading.boards > before).then_some(source));
            added.map_err(|cause| reading.fail(DocumentError::Whole(cause)))?;
        }
        match object.source {
            Some(Source::Entry) => reading.passed = object.passed,
            Some(Source::Field) => {}
            None => reading.barren = reading.barren.take().or_else(|| object.why_barren(walk)),
        }
        Ok(())
    }

    fn visit_u64<D: de::Error>(self, _: u64) -> Result<(), D> {
        Ok(())
    }

    fn visit_str<D: de::Error>(self, _: &str) -> Result<(), D> {
        Ok(())
    }

    fn visit_unit<D: de::Error>(self) -> Result<(), D> {
        Ok(())
    }
}

/// Where the boards of an object are.
#[derive(Clone, Copy, PartialEq)]
enum Source {
    /// Inside a key that was named, or that has a usual name.
    Field,
    /// One under each key.
    Entry,
}

/// What the keys of an object have held so far.
#[derive(Default)]
struct Object {
    source: Option<Source>,
    /// The first key that had boards.
    first_key: String,
    keys: Vec<String>,
    /// Keys that have a list or an object which is no board.
    passed: Vec<String>,
}

impl Object {
    /// Takes note of a key, and of how it held boards. It fails if an earlier key competes with it.
    fn add(&mut self, key: &str, source: Option<Source>) -> Result<(), RecordError> {
        remember(&mut self.keys, key);
        match (self.source, source) {
            (_, None) | (Some(Source::Entry), Some(Source::Entry)) => {}
            (Some(_), Some(_)) => {
                return Err(RecordError::TwoFields(self.first_key.clone(), shortened(key)));
            }
            (None, Some(_)) => {
                self.source = source;
                self.first_key = shortened(key);
            }
        }
        Ok(())
    }

    fn why_barren(&self, walk: Walk) -> Option<RecordError> {
        let field = walk.clues.hints.field.as_deref().filter(|_| !walk.is_in_field);
        let keys = self.keys.iter().map(String::as_str);
        (!self.keys.is_empty()).then(|| RecordError::no_field(field, keys))
    }
}

fn remember(keys: &mut Vec<String>, key: &str) {
    if keys.len() < KEPT_KEYS {
        keys.push(shortened(key));
    }
}

/// Whether an entry of an object is meant as a board, even if it is a wrong one, and is not a
/// description such as `"fleet": [5, 4, 3]`.
fn is_board(sketch: &Sketch, clues: &Clues) -> bool {
    let is_grid = sketch.has_repeats() && sketch.size().is_some_and(|size| size.width() > 2);
    is_grid || clues.fit(sketch) == Fit::Expected
}
