//! The JSON Lines format.

use fleetgen_core::Size;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Map, Value, json};

use crate::{Error, Part, Puzzle};

#[derive(Deserialize)]
struct Stored {
    #[serde(default)]
    id: Value,
    width: Option<usize>,
    height: Option<usize>,
    fleet: Vec<usize>,
    rows: Vec<Option<usize>>,
    cols: Vec<Option<usize>>,
    hints: Option<Vec<(usize, usize, String)>>,
}

/// The keys of [`Stored`], which may be in any letter case.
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

/// Adds the object, or the list of objects, at the start of a text to some puzzles, and says how
/// many bytes it took.
pub(super) fn read(text: &str, puzzles: &mut Vec<Puzzle>) -> Result<usize, Error> {
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<Value>();
    let value = values.next().expect("the text starts with a bracket").map_err(malformed)?;
    let objects = if let Value::Array(objects) = value { objects } else { vec![value] };
    for object in &objects {
        puzzles.push(Puzzle::from_json(object)?);
    }
    Ok(values.byte_offset())
}

/// The parser's message without its line, which does not count from the start of the file.
fn malformed(error: serde_json::Error) -> Error {
    let message = error.to_string();
    let cause = message.split(" at line").next().unwrap_or_default();
    Error::Syntax(format!("this JSON is malformed: {cause}"))
}

impl Puzzle {
    /// Reads one object of the JSON Lines format. Other keys are kept for [`Puzzle::to_json`].
    pub fn from_json(json: &Value) -> Result<Self, Error> {
        let Some(object) = json.as_object() else {
            return Err(Error::syntax(
                "this is not a puzzle, which is a JSON object with a fleet, rows and cols",
            ));
        };
        let mut known = Map::new();
        let mut other_keys = Map::new();
        for (key, value) in object {
            let earlier = match KEYS.into_iter().find(|own| own.eq_ignore_ascii_case(key.trim())) {
                Some("id") => known.insert("id".into(), value.clone()),
                Some(key) => known.insert(key.into(), whole_numbers(value)),
                None => other_keys.insert(key.clone(), value.clone()),
            };
            if earlier.is_some() {
                return Err(Error::Syntax(format!("the key {key:?} comes twice")));
            }
        }
        let stored = Stored::deserialize(Value::Object(known))
            .map_err(|cause| Error::Syntax(format!("this is not a puzzle: {cause}")))?;
        let width = stored.width.unwrap_or(stored.cols.len());
        let height = stored.height.unwrap_or(stored.rows.len());
        let size = Size::new(width, height)?;
        let mut hints = Vec::new();
        for (row, column, name) in stored.hints.into_iter().flatten() {
            let part = Part::deserialize(json!(name.trim().to_lowercase()));
            hints.push((row, column, part.map_err(Error::syntax)?));
        }
        let mut puzzle = Self::new(size, &stored.fleet, stored.rows, stored.cols, &hints)?;
        puzzle.other_keys = other_keys;
        puzzle.id = match stored.id {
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
