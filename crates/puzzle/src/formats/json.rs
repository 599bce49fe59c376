//! The JSON Lines format.

use fleetgen_core::Size;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::syntax;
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

/// Reads the object, or the list of objects, at the start of a text, and says how long it was.
pub(super) fn read(text: &str) -> Result<(Vec<Puzzle>, usize), Error> {
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<Value>();
    let value = values.next().expect("the text starts with a bracket").map_err(|error| {
        let message = error.to_string();
        syntax(format!(
            "this JSON is malformed: {}",
            message.split(" at line").next().unwrap_or_default()
        ))
    })?;
    let objects = if let Value::Array(objects) = value { objects } else { vec![value] };
    Ok((objects.iter().map(Puzzle::from_json).collect::<Result<_, _>>()?, values.byte_offset()))
}

impl Puzzle {
    /// Reads one object of the JSON Lines format. Other keys are kept for [`Puzzle::to_json`].
    pub fn from_json(json: &Value) -> Result<Self, Error> {
        let object = json.as_object().ok_or_else(|| {
            syntax("this is not a puzzle, which is a JSON object with a fleet, rows and cols")
        })?;
        let (mut known, mut other_keys) = (Map::new(), Map::new());
        for (key, value) in object {
            let twice = match KEYS.into_iter().find(|own| own.eq_ignore_ascii_case(key.trim())) {
                Some("id") => known.insert("id".into(), value.clone()),
                Some(key) => known.insert(key.into(), whole_numbers(value)),
                None => other_keys.insert(key.clone(), value.clone()),
            };
            if twice.is_some() {
                return Err(syntax(format!("the key {key:?} comes twice")));
            }
        }
        let stored = Stored::deserialize(Value::Object(known))
            .map_err(|cause| syntax(format!("this is not a puzzle: {cause}")))?;
        let size = Size::new(
            stored.width.unwrap_or(stored.cols.len()),
            stored.height.unwrap_or(stored.rows.len()),
        )?;
        let hints = stored.hints.into_iter().flatten().map(|(row, column, part)| {
            Ok((row, column, Part::deserialize(json!(part.trim().to_lowercase())).map_err(syntax)?))
        });
        let hints = hints.collect::<Result<Vec<_>, Error>>()?;
        let mut puzzle = Self::new(size, &stored.fleet, stored.rows, stored.cols, &hints)?;
        puzzle.other_keys = other_keys;
        puzzle.id = match stored.id {
            Value::Null => String::new(),
            Value::String(id) => id,
            other => other.to_string(),
        };
        Ok(puzzle)
    }

    /// The puzzle as an object of the JSON Lines format.
    pub fn to_json(&self) -> Value {
        let hints: Vec<Value> =
            self.hints.iter().map(|(cell, part)| json!([cell.y, cell.x, part])).collect();
        let (width, height) = (self.size().width(), self.size().height());
        let mut json = json!({"id": self.id, "width": width, "height": height, "fleet": self.fleet(), "rows": self.rows(), "cols": self.columns(), "hints": hints});
        self.other_keys.iter().for_each(|(key, value)| json[key] = value.clone());
        json
    }
}
