//! Puzzles as JSON objects, with our own keys or with those that other people use.
//!
//! Each key that states a part of the puzzle is used, and keys that state the same part must agree.
//! Any other key is kept and passed on, unless it looks like clues. Then the puzzle is refused.

use fleetgen_import::table::title_key;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Map, Value, json};

use super::fields::{self, Hints};
use super::signs::quoted;
use crate::keys::may_hold_clues;
use crate::wording::listed;
use crate::{Error, Part, Puzzle};

/// The part of a puzzle that a key states.
#[derive(Clone, Copy, PartialEq)]
enum PuzzlePart {
    Id,
    Width,
    Height,
    Fleet,
    RowCounts,
    ColumnCounts,
    Hints,
    /// The whole puzzle as text, in any format.
    Text,
}

impl PuzzlePart {
    fn of(key: &str, value: &Value) -> Option<Self> {
        let is_list = || value.is_array() || list_in_text(value).is_some();
        Some(match title_key(key).as_str() {
            "id" => Self::Id,
            "width" => Self::Width,
            "height" => Self::Height,
            "rows" if value.is_number() => Self::Height,
            "cols" | "columns" if value.is_number() => Self::Width,
            "fleet" => Self::Fleet,
            "rows" => Self::RowCounts,
            "cols" => Self::ColumnCounts,
            "hints" => Self::Hints,
            "problem" | "puzzle" | "url" if value.is_string() => Self::Text,
            "ships" if is_list() => Self::Fleet,
            "rowcounts" | "rowsums" | "rowtotals" | "rowclues" if is_list() => Self::RowCounts,
            "columns" | "colcounts" | "colsums" | "coltotals" | "colclues" | "columncounts"
            | "columnsums" | "columntotals" | "columnclues"
                if is_list() =>
            {
                Self::ColumnCounts
            }
            "givens" | "given" | "clues" | "revealed" | "startcells" if is_list() => Self::Hints,
            _ => return None,
        })
    }
}

/// The members of an object that holds both kinds of count, such as `"counts": {"rows": ...}`.
pub(super) fn nested_counts(value: &Value) -> Option<&Map<String, Value>> {
    let members = value.as_object()?;
    let has = |role| members.iter().any(|(key, value)| PuzzlePart::of(key, value) == Some(role));
    (has(PuzzlePart::RowCounts) && has(PuzzlePart::ColumnCounts)).then_some(members)
}

/// The list that a string holds as JSON. Tables store hints so, and spreadsheets store every list.
fn list_in_text(value: &Value) -> Option<Vec<Value>> {
    serde_json::from_str(value.as_str()?).ok()
}

fn read_list<T>(value: &Value, read: fn(&Value) -> Result<T, Error>) -> Result<Vec<T>, Error> {
    match (value, list_in_text(value)) {
        (Value::Array(items), _) => items.iter().map(read).collect(),
        (_, Some(items)) => items.iter().map(read).collect(),
        _ => Err(unexpected(value, "a list")),
    }
}

fn unexpected(value: &Value, expected: &str) -> Error {
    let text = value.as_str().map_or_else(|| value.to_string().replace('"', "'"), String::from);
    Error::Syntax(format!("{} is not {expected}", quoted(&text)))
}

/// Reads `3`, and also `3.0` and `"3"`, which data frames and spreadsheets write.
fn read_number(value: &Value) -> Result<usize, Error> {
    let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok());
    let whole = number.filter(|&number| f64::from(number as u32) == number);
    whole.map(|number| number as usize).ok_or_else(|| unexpected(value, "a whole number"))
}

fn read_count(value: &Value) -> Result<Option<usize>, Error> {
    let is_hidden = value.is_null() || value == "?" || value == -1;
    if is_hidden { Ok(None) } else { read_number(value).map(Some) }
}

pub(crate) fn read_part(value: &Value) -> Result<Part, Error> {
    let name = value.as_str().unwrap_or_default().trim().to_lowercase();
    let expected = "one of the parts water, single, middle, ship, left, right, top and bottom";
    Part::deserialize(Value::String(name)).map_err(|_| unexpected(value, expected))
}

/// Reads `[row, column, part]`, or an object with those three keys and perhaps a note.
fn read_hint(hint: &Value) -> Result<(usize, usize, Part), Error> {
    const KEYS: [&[&str]; 3] = [
        &["row", "r", "y"],
        &["col", "column", "c", "x"],
        &["part", "type", "kind", "shape", "piece", "value"],
    ];
    const NOTES: [&str; 6] = ["id", "note", "notes", "comment", "remark", "remarks"];
    let items: Vec<&Value> = match hint {
        Value::Array(items) => items.iter().collect(),
        Value::Object(members) => {
            let mut members: Vec<_> =
                members.iter().map(|(key, it)| (title_key(key), it)).collect();
            members.retain(|(key, _)| !NOTES.contains(&key.as_str()));
            let find = |keys: &[&str]| members.iter().find(|(key, _)| keys.contains(&key.as_str()));
            let found = KEYS.into_iter().filter_map(find).map(|&(_, value)| value);
            if members.len() == KEYS.len() { found.collect() } else { Vec::new() }
        }
        _ => Vec::new(),
    };
    let [row, column, part] = items[..] else {
        return Err(unexpected(hint, "a hint, which is a row, a column and a part"));
    };
    Ok((read_number(row)?, read_number(column)?, read_part(part)?))
}

/// What the keys of one object have stated so far.
#[derive(Default)]
struct Stated {
    id: Option<String>,
    width: Option<usize>,
    height: Option<usize>,
    fleet: Option<Vec<usize>>,
    rows: Option<Vec<Option<usize>>>,
    columns: Option<Vec<Option<usize>>>,
    hints: Option<Hints>,
    has_hints_key: bool,
    /// Why a key that often holds the puzzle as text could not be read as one.
    text_error: Option<Error>,
    other_keys: Map<String, Value>,
}

/// Fills in one part of a puzzle, which an earlier key must not have stated differently.
fn agree<T: PartialEq>(stated: &mut Option<T>, value: T) -> Result<(), Error> {
    if stated.as_ref().is_some_and(|earlier| *earlier != value) {
        return Err(Error::syntax("it contradicts an earlier key; remove one of the two"));
    }
    *stated = Some(value);
    Ok(())
}

impl Stated {
    fn add_all(&mut self, members: &Map<String, Value>) -> Result<(), Error> {
        members.iter().try_for_each(|(key, value)| self.add(key, value).map_err(in_key(key)))
    }

    fn add(&mut self, key: &str, value: &Value) -> Result<(), Error> {
        if let Some(members) = nested_counts(value) {
            return self.add_all(members);
        }
        let role = PuzzlePart::of(key, value);
        self.has_hints_key |= role == Some(PuzzlePart::Hints);
        match role {
            None => self.keep(key, value),
            Some(_) if value.is_null() => Ok(()),
            Some(PuzzlePart::Id) => {
                agree(&mut self.id, value.as_str().map_or_else(|| value.to_string(), String::from))
            }
            Some(PuzzlePart::Width) => agree(&mut self.width, read_number(value)?),
            Some(PuzzlePart::Height) => agree(&mut self.height, read_number(value)?),
            Some(PuzzlePart::Fleet) => self.add_fleet(read_list(value, read_number)?),
            Some(PuzzlePart::RowCounts) => agree(&mut self.rows, read_list(value, read_count)?),
            Some(PuzzlePart::ColumnCounts) => {
                agree(&mut self.columns, read_list(value, read_count)?)
            }
            Some(PuzzlePart::Hints) => self.add_hints(read_list(value, read_hint)?),
            Some(PuzzlePart::Text) => {
                match read_one_puzzle(value.as_str().unwrap_or_default()) {
                    Ok(puzzle) => self.add_puzzle(puzzle)?,
                    // The text may be only a title or a link, if other keys state the puzzle.
                    Err(error) => self.text_error = Some(in_key(key)(error)),
                }
                self.keep(key, value)
            }
        }
    }

    fn keep(&mut self, key: &str, value: &Value) -> Result<(), Error> {
        let earlier = self.other_keys.insert(key.into(), value.clone());
        agree(&mut earlier.as_ref(), value)
    }

    fn add_fleet(&mut self, mut lengths: Vec<usize>) -> Result<(), Error> {
        lengths.sort();
        agree(&mut self.fleet, lengths)
    }

    fn add_hints(&mut self, mut hints: Hints) -> Result<(), Error> {
        hints.sort();
        if hints.is_empty() { Ok(()) } else { agree(&mut self.hints, hints) }
    }

    fn add_puzzle(&mut self, puzzle: Puzzle) -> Result<(), Error> {
        self.has_hints_key = true;
        self.add_fleet(puzzle.fleet())?;
        agree(&mut self.rows, puzzle.rows().into())?;
        agree(&mut self.columns, puzzle.columns().into())?;
        self.add_hints(puzzle.hint_triples())?;
        for (key, value) in puzzle.other_keys {
            self.other_keys.entry(key).or_insert(value);
        }
        Ok(())
    }
}

fn in_key(key: &str) -> impl Fn(Error) -> Error {
    move |cause| Error::Syntax(format!("in the key {}, {cause}", quoted(key)))
}

fn read_one_puzzle(text: &str) -> Result<Puzzle, Error> {
    match <[Puzzle; 1]>::try_from(super::read_puzzles(text)?) {
        Ok([puzzle]) => Ok(puzzle),
        Err(all) => Err(Error::Syntax(format!("there are {} puzzles, not one", all.len()))),
    }
}

/// The keys of an object, for a message.
pub(crate) fn key_list<'a>(keys: impl Iterator<Item = &'a String>) -> String {
    const MOST_LISTED: usize = 30;
    let keys: Vec<String> = keys.take(MOST_LISTED).map(|key| quoted(key)).collect();
    if keys.is_empty() { "none".into() } else { listed(keys, "and") }
}

/// Whether a key states a fleet, counts or hints.
pub(super) fn states_clues(key: &str, value: &Value) -> bool {
    use PuzzlePart::{ColumnCounts, Fleet, Hints, RowCounts};
    matches!(PuzzlePart::of(key, value), Some(Fleet | RowCounts | ColumnCounts | Hints))
}

impl Puzzle {
    /// Reads one object of the JSON Lines format. Other keys are kept for [`Puzzle::to_json`].
    pub fn from_json(json: &Value) -> Result<Self, Error> {
        const NEEDED: &str =
            "this is not a puzzle, which is a JSON object with fleet, rows and cols";
        let object = json.as_object().ok_or_else(|| Error::syntax(NEEDED))?;
        let mut stated = Stated::default();
        stated.add_all(object)?;
        let (Some(fleet), Some(rows), Some(columns)) = (stated.fleet, stated.rows, stated.columns)
        else {
            let keys = key_list(object.keys());
            let incomplete = Error::Syntax(format!("{NEEDED}; the keys found are {keys}"));
            return Err(stated.text_error.unwrap_or(incomplete));
        };
        let width = stated.width.unwrap_or(columns.len());
        let size = fields::size(width, stated.height.unwrap_or(rows.len()))?;
        let mut puzzle = Self::new(size, &fleet, rows, columns, &stated.hints.unwrap_or_default())?;
        for (key, value) in &stated.other_keys {
            if may_hold_clues(key, value, &puzzle, stated.has_hints_key) {
                return Err(Error::UnreadClues(quoted(key)));
            }
        }
        puzzle.id = stated.id.unwrap_or_default();
        puzzle.other_keys = stated.other_keys;
        Ok(puzzle)
    }

    fn hint_triples(&self) -> Hints {
        self.hints.iter().map(|&(cell, part)| (cell.y.into(), cell.x.into(), part)).collect()
    }

    /// The puzzle as an object of the JSON Lines format. A `Puzzle` serializes as this object.
    pub fn to_json(&self) -> Value {
        let mut json = json!({
            "id": self.id,
            "width": self.size().width(),
            "height": self.size().height(),
            "fleet": self.fleet(),
            "rows": self.rows(),
            "cols": self.columns(),
            "hints": self.hint_triples(),
        });
        for (key, value) in &self.other_keys {
            json[key] = value.clone();
        }
        json
    }
}

impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_json().serialize(serializer)
    }
}
