//! The JSON Lines format.

use fleetgen_core::Size;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Map, Value, json};

use crate::{Error, Part, Puzzle};

#[derive(Deserialize)]
struct Stored {
    width: Option<usize>,
    height: Option<usize>,
    fleet: Vec<usize>,
    rows: Vec<Option<usize>>,
    cols: Vec<Option<usize>>,
    hints: Option<Vec<(usize, usize, String)>>,
}

/// The name and the keys of [`Stored`], which may be in any letter case.
const KEYS: [&str; 7] = ["id", "width", "height", "fleet", "rows", "cols", "hints"];

/// Turns `3.0` and `"3"` into `3`, since data frames and spreadsheets save numbers so.
fn whole_numbers(value: &Value) -> Value {
    let number = match value {
        Value::Array(items) => return items.iter().map(whole_numbers).collect(),
        Value::String(text) => text.trim().parse().ok(),
        other => other.as_f64(),
    };
    let whole = number.filter(|&number| f64::from(number as u32) == number);
    whole.map_or_else(|| value.clone(), |number| json!(number as u32))
}

/// The list that a text holds as JSON. Tables keep the hints so, and spreadsheets every list.
fn list_in_text(value: &Value) -> Option<Value> {
    serde_json::from_str(value.as_str()?).ok().filter(Value::is_array)
}

/// The keys under which a collection holds its puzzles.
const COLLECTION_KEYS: [&str; 2] = ["data", "puzzles"];

/// The keys that may hold a whole puzzle as text, in an object with no fleet.
const TEXT_KEYS: [&str; 3] = ["problem", "puzzle", "url"];

/// Whether a key is the one that is wanted, in any letter case.
pub(crate) fn is_key(key: &str, wanted: &str) -> bool {
    wanted.eq_ignore_ascii_case(key.trim())
}

/// Takes the puzzles out of a collection, each with its key or its number. Anything else is `None`.
pub(super) fn collection(json: &mut Value) -> Option<Vec<(String, Value)>> {
    let object = json.as_object_mut()?;
    if object.keys().any(|key| is_key(key, "fleet")) {
        return None;
    }
    let key = COLLECTION_KEYS.into_iter().find(|&key| object.contains_key(key))?;
    match &mut object[key] {
        Value::Object(members) => Some(std::mem::take(members).into_iter().collect()),
        Value::Array(members) => {
            let numbers = (1u64..).map(|number| number.to_string());
            Some(numbers.zip(std::mem::take(members)).collect())
        }
        _ => None,
    }
}

/// The puzzle that an object holds as text, if it does.
fn from_text_key(other_keys: &Map<String, Value>) -> Option<Result<Puzzle, Error>> {
    let (key, text) = other_keys.iter().find_map(|(key, value)| {
        let text = value.as_str().filter(|_| TEXT_KEYS.iter().any(|known| is_key(key, known)))?;
        Some((key, text))
    })?;
    Some(match super::read_puzzles(text).map(<[Puzzle; 1]>::try_from) {
        Ok(Ok([puzzle])) => Ok(puzzle),
        Ok(Err(all)) => Err(Error::Syntax(format!("{key:?} holds {} puzzles, not one", all.len()))),
        Err(cause) => Err(Error::Syntax(format!("{key:?} is malformed at its {cause}"))),
    })
}

impl Stored {
    fn into_puzzle(self) -> Result<Puzzle, Error> {
        let width = self.width.unwrap_or(self.cols.len());
        let height = self.height.unwrap_or(self.rows.len());
        let size = Size::new(width, height)?;
        let mut hints = Vec::new();
        for (row, column, name) in self.hints.into_iter().flatten() {
            let part = Part::deserialize(json!(name.trim().to_lowercase()));
            hints.push((row, column, part.map_err(Error::syntax)?));
        }
        Puzzle::new(size, &self.fleet, self.rows, self.cols, &hints)
    }
}

impl Puzzle {
    /// Reads one object of the JSON Lines format. Other keys are kept for [`Puzzle::to_json`].
    ///
    /// An object with no `fleet` may hold the puzzle as text in any format, under the key
    /// `problem`, `puzzle` or `url`.
    pub fn from_json(json: &Value) -> Result<Self, Error> {
        let Some(object) = json.as_object() else {
            return Err(Error::syntax(
                "this is not a puzzle, which is a JSON object with a fleet, rows and cols",
            ));
        };
        let mut known = Map::new();
        let mut other_keys = Map::new();
        for (key, value) in object {
            let earlier = match KEYS.into_iter().find(|own| is_key(key, own)) {
                Some("id") => known.insert("id".into(), value.clone()),
                Some(key) => {
                    let list = list_in_text(value);
                    known.insert(key.into(), whole_numbers(list.as_ref().unwrap_or(value)))
                }
                None => other_keys.insert(key.clone(), value.clone()),
            };
            if earlier.is_some() {
                return Err(Error::Syntax(format!("the key {key:?} comes twice")));
            }
        }
        let id = known.remove("id").unwrap_or_default();
        let as_text = if known.contains_key("fleet") { None } else { from_text_key(&other_keys) };
        let mut puzzle = match as_text {
            Some(puzzle) => puzzle?,
            None => Stored::deserialize(Value::Object(known))
                .map_err(|cause| Error::Syntax(format!("this is not a puzzle: {cause}")))?
                .into_puzzle()?,
        };
        puzzle.other_keys.extend(other_keys);
        puzzle.id = match id {
            Value::Null => String::new(),
            Value::String(id) => id,
            other => other.to_string(),
        };
        Ok(puzzle)
    }

    /// The puzzle as an object of the JSON Lines format. It serializes as the same.
    pub fn to_json(&self) -> Value {
        let hints: Vec<_> = self.hints.iter().map(|(cell, part)| (cell.y, cell.x, part)).collect();
        let mut json = json!({
            "id": self.id,
            "width": self.size().width(),
            "height": self.size().height(),
            "fleet": self.fleet(),
            "rows": self.rows(),
            "cols": self.columns(),
            "hints": hints,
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
