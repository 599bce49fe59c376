//! A value of JSON as one of the shapes of a board.

use fleetgen_core::Cell;
use fleetgen_core::text::inert;
use serde_json::{Map, Value};

use super::ship::{ship, spots, tuple};
use crate::boards::clues::is_usual_field;
use crate::boards::error::shortened;
use crate::boards::sketch::{Field, MAX_CELLS, number_label};
use crate::{Clues, Fit, LabelGrid, Pairs, RecordError, ShipSketch, Sketch};

impl Sketch {
    /// Reads a line of JSON without its line end.
    pub fn parse(line: &[u8], clues: &Clues) -> Result<Self, RecordError> {
        let value = serde_json::from_slice(line).map_err(|error| RecordError::not_json(&error))?;
        Self::from_json(&value, clues)
    }

    /// Reads a board, or a record that has one in a field.
    pub fn from_json(value: &Value, clues: &Clues) -> Result<Self, RecordError> {
        Walk::new(clues).board(value)
    }

    /// Reads the value of the field that holds a board.
    pub fn from_field(value: &Value, clues: &Clues) -> Result<Self, RecordError> {
        Walk { clues, is_in_field: true }.board(value)
    }
}

/// A place in a record.
#[derive(Clone, Copy)]
pub(super) struct Walk<'a> {
    pub clues: &'a Clues,
    /// Whether the field that was named lies on the way here, or none was named.
    pub is_in_field: bool,
}

impl<'a> Walk<'a> {
    pub fn new(clues: &'a Clues) -> Self {
        Self { clues, is_in_field: clues.hints.field.is_none() }
    }

    /// The place inside a key, if that key may lead to boards.
    pub fn enter(self, key: &str) -> Option<Self> {
        let hints = &self.clues.hints;
        if hints.is_field(key) {
            return Some(Self { is_in_field: true, ..self });
        }
        (hints.leads_to_field(key) || is_usual_field(key)).then_some(self)
    }

    /// How well a value fits as one board, unless it has no such shape.
    pub fn fit(self, value: &Value) -> Option<Fit> {
        self.board(value).ok().map(|sketch| self.clues.fit(&sketch))
    }

    /// Whether a value holds boards, and is not itself one. It does if its first item makes a
    /// better board than the whole.
    pub fn is_collection(self, value: &Value) -> bool {
        let own = self.fit(value);
        match value {
            _ if own == Some(Fit::Expected) => false,
            Value::Array(items) => items
                .first()
                .is_none_or(|first| self.fit(first) > own || (own.is_none() && first.is_object())),
            Value::Object(object) => {
                let mut inner =
                    object.iter().filter_map(|(key, item)| Some((self.enter(key)?, item)));
                inner.any(|(walk, item)| walk.is_collection(item))
                    || object.values().any(|item| self.fit(item) > own)
            }
            _ => false,
        }
    }

    pub fn board(self, value: &Value) -> Result<Sketch, RecordError> {
        let sketch = match value {
            Value::Object(object) => return self.record(object),
            _ if !self.is_in_field => {
                return Err(RecordError::no_field(self.clues.hints.field.as_deref(), []));
            }
            Value::Array(items) => self.list(items),
            Value::String(text) if text.trim_start().starts_with(['[', '{']) => {
                let inner =
                    serde_json::from_str(text).map_err(|error| RecordError::not_json(&error))?;
                return self.board(&inner);
            }
            Value::String(text) => signs(text.split_terminator(['\n', '/'])),
            _ => None,
        };
        sketch.ok_or_else(|| {
            let text = shortened(&value.to_string());
            let text = inert(&text);
            RecordError::Syntax(format!("{text} is not a grid, a list of ships or a list of cells"))
        })
    }

    /// An object that has its board in a field, or whose keys are the names of ships.
    fn record(self, object: &Map<String, Value>) -> Result<Sketch, RecordError> {
        let mut fields = Vec::new();
        let mut fault = None;
        for (key, value) in object {
            let Some(walk) = self.enter(key) else { continue };
            match walk.board(value) {
                Ok(sketch) => fields.push(Field { key: key.clone(), sketch }),
                Err(error) if walk.is_in_field && value.is_array() => fault = fault.or(Some(error)),
                Err(error @ RecordError::NoField(_)) if value.is_object() => {
                    fault = fault.or(Some(error))
                }
                Err(_) => {}
            }
        }
        if fields.len() > 1 {
            return Ok(Sketch::Fields(fields));
        }
        let found = fields.pop().map(|field| field.sketch).or_else(|| self.named_ships(object));
        found.ok_or_else(|| {
            let field = self.clues.hints.field.as_deref().filter(|_| !self.is_in_field);
            fault.unwrap_or_else(|| RecordError::no_field(field, object.keys().map(String::as_str)))
        })
    }

    fn named_ships(self, object: &Map<String, Value>) -> Option<Sketch> {
        let pairs = self.clues.hints.pairs;
        let named = |(name, value): (&String, &Value)| {
            let ship = tuple(value, pairs).or_else(|| ship(value, pairs))?;
            Some(ShipSketch { name: Some(name.clone()), ..ship })
        };
        let ships: Vec<ShipSketch> = object.iter().map(named).collect::<Option<_>>()?;
        (self.is_in_field && !ships.is_empty()).then_some(Sketch::Ships(ships))
    }

    /// The first reading of a list that is expected, or else the likeliest that has its shape.
    fn list(self, items: &[Value]) -> Option<Sketch> {
        if items.is_empty() {
            return None;
        }
        let pairs = self.clues.hints.pairs;
        let each = |read: fn(&Value, _) -> Option<ShipSketch>| {
            items.iter().map(|item| read(item, pairs)).collect::<Option<_>>().map(Sketch::Ships)
        };
        let readings: [&dyn Fn() -> Option<Sketch>; 5] = [
            &|| self.sign_rows(items),
            &|| each(tuple).filter(|_| !self.is_expected_table(items) || items[0][3].is_string()),
            &|| grid(items),
            &|| spots(items, pairs).filter(|_| !is_ship(&items[0])).map(Sketch::Occupancy),
            &|| each(ship),
        ];
        let mut shaped = Vec::new();
        for sketch in readings.iter().filter_map(|reading| reading()) {
            if self.clues.fit(&sketch) == Fit::Expected && !self.is_doubtful(&sketch, items) {
                return Some(sketch);
            }
            shaped.push(sketch);
        }
        let likeliest = shaped.iter().position(|sketch| !self.is_doubtful(sketch, items));
        (!shaped.is_empty()).then(|| shaped.swap_remove(likeliest.unwrap_or(0)))
    }

    fn is_expected_table(self, rows: &[Value]) -> bool {
        let width = rows[0].as_array().map_or(0, Vec::len);
        self.clues.size.is_some() && self.clues.expects_size(width, rows.len())
    }

    /// Whether a reading is unlikely even if it can be made. A grid has some label twice, and a
    /// list of cells or of ships has no cell twice. A grid of the size that is known is never in
    /// doubt.
    fn is_doubtful(self, sketch: &Sketch, items: &[Value]) -> bool {
        match sketch {
            Sketch::Grid(_)
                if self.clues.size.is_some() && self.clues.fit(sketch) == Fit::Expected =>
            {
                false
            }
            Sketch::Grid(grid) => {
                !sketch.has_repeats() || (grid.width == Some(2) && items[0][0].is_number())
            }
            Sketch::Occupancy(spots) => {
                let is_repeat = |at: usize| spots[..at].contains(&spots[at]);
                spots.len() > MAX_CELLS || (1..spots.len()).any(is_repeat)
            }
            Sketch::Ships(_) | Sketch::Fields(_) => false,
        }
    }

    /// A list of strings that are each a row of signs, and not the name on one cell.
    fn sign_rows(self, items: &[Value]) -> Option<Sketch> {
        items[0].as_str().filter(|first| first.len() > 1)?;
        let rows: Vec<&str> = items.iter().map(Value::as_str).collect::<Option<_>>()?;
        let is_names = self.clues.size.is_some_and(|size| size.area() == rows.len());
        let has_only_names = rows.iter().all(|row| row.chars().all(char::is_alphabetic))
            || rows.iter().all(|row| row.parse::<Cell>().is_ok());
        let sketch = signs(rows.into_iter()).filter(|_| !is_names)?;
        (!has_only_names || self.clues.fit(&sketch) == Fit::Expected).then_some(sketch)
    }
}

/// Whether an object is a whole ship, though it has the keys of a cell too.
fn is_ship(value: &Value) -> bool {
    value.is_object() && ship(value, Pairs::XY).is_some()
}

/// A grid with one character for each cell, in one row or in several of one length.
fn signs<'a>(rows: impl Iterator<Item = &'a str>) -> Option<Sketch> {
    let mut grid = LabelGrid::default();
    let mut width = None;
    for row in rows {
        let before = grid.cells.len();
        row.chars().for_each(|sign| grid.push(sign.encode_utf8(&mut [0; 4])));
        if *width.get_or_insert(grid.cells.len()) != grid.cells.len() - before {
            return None;
        }
    }
    grid.width = width.filter(|&width| width < grid.cells.len());
    Some(Sketch::Grid(grid)).filter(Sketch::has_repeats)
}

/// A flat list of labels, or a list of rows of one length.
fn grid(items: &[Value]) -> Option<Sketch> {
    let width = items[0].as_array().map(Vec::len);
    let mut grid = LabelGrid { width, ..LabelGrid::default() };
    let mut push = |label: &Value| {
        match label {
            Value::String(label) => grid.push(label),
            Value::Number(number) => grid.push(&number_label(number.as_f64()?)),
            Value::Bool(is_ship) => grid.push(if *is_ship { "1" } else { "0" }),
            Value::Null => grid.push(""),
            Value::Array(_) | Value::Object(_) => return None,
        }
        Some(())
    };
    let Some(width) = width else {
        items.iter().try_for_each(push)?;
        return Some(Sketch::Grid(grid));
    };
    for row in items {
        row.as_array().filter(|row| row.len() == width)?.iter().try_for_each(&mut push)?;
    }
    grid.size().map(|_| Sketch::Grid(grid))
}
