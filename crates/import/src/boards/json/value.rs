//! A value of JSON as one of the shapes of a board.

use fleetgen_core::Cell;
use fleetgen_core::text::inert;
use serde_json::{Map, Value};

use super::read_number_grid;
use super::ship::{label_of, ship, spots, tuple};
use crate::boards::clues::{cells_of, is_usual_field};
use crate::boards::grid::MAX_CELLS;
use crate::boards::keys::{Meaning, Members, whole};
use crate::boards::sketch::{CellList, Field, ShipSketch};
use crate::table::{Header, excerpt};
use crate::{Clues, Hints, LabelGrid, Likeness, RecordError, Sketch};

impl Sketch {
    /// Reads a line of JSON without its line end: a board, or a record that has one in a field.
    pub fn parse(line: &[u8], clues: &Clues) -> Result<Self, RecordError> {
        let value = serde_json::from_slice(line).map_err(|error| RecordError::not_json(&error))?;
        Scope::new(clues).board(&value)
    }
}

/// The clues, and how far a search for boards has come inside nested objects.
#[derive(Clone, Copy)]
pub(in crate::boards) struct Scope<'a> {
    pub clues: &'a Clues,
    /// The field that the user named, until the search has entered it.
    pub sought_field: Option<&'a str>,
}

impl<'a> Scope<'a> {
    pub fn new(clues: &'a Clues) -> Self {
        Self { clues, sought_field: clues.hints.field.as_deref() }
    }

    /// The scope inside the field that holds the boards.
    pub fn in_field(self) -> Self {
        Self { sought_field: None, ..self }
    }

    /// The scope inside a key, if that key may lead to boards.
    pub fn enter(self, key: &str) -> Option<Self> {
        let hints = &self.clues.hints;
        if hints.is_field(key) {
            return Some(self.in_field());
        }
        (hints.leads_to_field(key) || is_usual_field(key)).then_some(self)
    }

    /// How well a value fits as one board, unless it has no such shape.
    pub fn fit(self, value: &Value) -> Option<Likeness> {
        self.board(value).ok().map(|sketch| self.clues.fit(&sketch))
    }

    /// True if a value is meant as a board, even if it is a wrong one. A label, an ID or a short
    /// list such as `[5, 4, 3]` is not.
    pub fn is_board(self, value: &Value) -> bool {
        self.board(value).is_ok_and(|sketch| {
            let is_grid =
                sketch.has_repeats() && sketch.size().is_some_and(|size| size.width() > 2);
            is_grid || self.clues.fit(&sketch) == Likeness::Expected
        })
    }

    /// True if a value holds several boards or the rows of a table, and is not itself one board.
    pub fn is_collection(self, value: &Value) -> bool {
        let own = self.fit(value);
        match value {
            Value::Array(_) if self.is_table(value) => true,
            Value::Object(object)
                if self.fields(object).any(|(scope, item)| scope.is_table(item)) =>
            {
                true
            }
            _ if own == Some(Likeness::Expected) => false,
            Value::Array(items) => items.first().is_none_or(|first| {
                let is_multiple = |count| items.len() > count && items.len().is_multiple_of(count);
                let is_several =
                    |fleet| is_multiple(cells_of(fleet)) || is_multiple(fleet.ships().len());
                let may_be_rows = own.is_none() || self.clues.fleets().any(is_several);
                self.fit(first) > own || (first.is_object() && may_be_rows)
            }),
            Value::Object(object) => {
                self.fields(object).any(|(scope, item)| scope.is_collection(item))
                    || object.values().any(|item| self.fit(item) > own)
            }
            _ => false,
        }
    }

    /// The members of an object that may lead to boards, each with the scope inside it.
    fn fields(self, object: &Map<String, Value>) -> impl Iterator<Item = (Self, &Value)> {
        object.iter().filter_map(move |(key, item)| Some((self.enter(key)?, item)))
    }

    /// True for a list of objects that must be read as the rows of a table, even if they make one
    /// board. They name their board, have a title that the user gave, or list every cell.
    fn is_table(self, list: &Value) -> bool {
        let Some(first) = list[0].as_object() else { return false };
        let hints = &self.clues.hints.table;
        let filtered = hints.filters.iter().map(|filter| filter.title.as_str());
        let mut titles = filtered.chain(hints.columns.iter().map(|(_, title)| title));
        titles.any(|title| Header::new(first.keys()).find(title).is_ok())
            || Members::of_object(first).get(Meaning::Board).is_some()
            || list.as_array().is_some_and(|items| self.clues.expects_area(items.len()))
    }

    pub fn board(self, value: &Value) -> Result<Sketch, RecordError> {
        let sketch = match value {
            Value::Null => return Err(RecordError::Null),
            Value::Object(object) => return self.record(object),
            _ if self.sought_field.is_some() => {
                return Err(RecordError::no_field(self.sought_field, []));
            }
            Value::Array(items) => self.list(items),
            Value::String(text) if text.trim_start().starts_with(['[', '{']) => {
                let mut cells = Vec::new();
                if let Some((size, [])) = read_number_grid(text.as_bytes(), self, &mut cells) {
                    let numbers = cells.into_iter().map(f64::from);
                    return Ok(Sketch::Grid(LabelGrid::of_numbers(numbers, Some(size.width()))));
                }
                // A data frame saves a list as Python writes it, with tuples and single quotes.
                let from_python = || text.replace('(', "[").replace(')', "]").replace('\'', "\"");
                let inner = serde_json::from_str(text)
                    .or_else(|error| serde_json::from_str(&from_python()).map_err(|_| error));
                return self.board(&inner.map_err(|error| RecordError::not_json(&error))?);
            }
            Value::String(text) => signs(text.split_terminator(['\n', '/'])),
            _ => None,
        };
        sketch.ok_or_else(|| {
            let text = excerpt(&value.to_string());
            let text = inert(&text);
            RecordError::Syntax(format!("{text} is not a grid, a list of ships or a list of cells"))
        })
    }

    /// An object that has its board in a field, or whose keys are the names of ships.
    fn record(self, object: &Map<String, Value>) -> Result<Sketch, RecordError> {
        let mut fields = Vec::new();
        let mut fault = None;
        for (key, value) in object {
            let Some(scope) = self.enter(key) else { continue };
            let is_field = scope.sought_field.is_none();
            match scope.board(value) {
                Ok(sketch) => fields.push(Field { key: key.clone(), sketch }),
                Err(error)
                    if value.is_object() || value.is_null() || (is_field && value.is_array()) =>
                {
                    fault = fault.or(Some(error));
                }
                Err(_) => {}
            }
        }
        let found = match fields.len() {
            0 => self.named_ships(object),
            1 => fields.pop().map(|field| field.sketch),
            _ => Some(Sketch::Fields(fields)),
        };
        let no_field =
            || RecordError::no_field(self.sought_field, object.keys().map(String::as_str));
        let sketch = found.ok_or_else(|| fault.unwrap_or_else(no_field))?;
        Ok(sketch.with_size(Members::of_object(object).board_size(self.clues)?))
    }

    /// The keys of a record that hold neither its board nor the size of its board.
    pub fn other_keys(self, record: &Value) -> Vec<String> {
        let Value::Object(object) = record else { return Vec::new() };
        let is_named_ships = self.named_ships(object).is_some();
        let is_sized = matches!(self.board(record), Ok(Sketch::Sized(..)));
        let is_read = |key: &str, value: &Value| match self.enter(key) {
            _ if is_sized && Meaning::of(key).is_some_and(Meaning::states_size) => true,
            Some(scope) => scope.board(value).is_ok(),
            None => is_named_ships && !value.is_number(),
        };
        object
            .iter()
            .filter(|(key, value)| !is_read(key, value))
            .map(|(key, _)| key.clone())
            .collect()
    }

    /// An object from the names of ships to the ships. Numbers beside them, such as an ID, are not
    /// ships.
    fn named_ships(self, object: &Map<String, Value>) -> Option<Sketch> {
        let hints = &self.clues.hints;
        let named = |(name, value): (&String, &Value)| {
            let ship = tuple(value, hints).or_else(|| ship(value, hints))?;
            // A key such as `start` or `cells` is a part of one ship.
            let is_name =
                Meaning::of(name).is_none() || name.ends_with(char::is_numeric) || name.len() == 1;
            is_name.then(|| ShipSketch { name: Some(name.clone()), ..ship })
        };
        let members = object.iter().filter(|(_, value)| !value.is_number());
        let ships: Vec<ShipSketch> = members.map(named).collect::<Option<_>>()?;
        (self.sought_field.is_none() && !ships.is_empty()).then_some(Sketch::Ships(ships))
    }

    /// The first reading of a list that is expected, or else the likeliest that has its shape.
    fn list(self, items: &[Value]) -> Option<Sketch> {
        let first = items.first()?;
        let hints = &self.clues.hints;
        let each = |read: fn(&Value, &Hints) -> Option<ShipSketch>| {
            items.iter().map(|item| read(item, hints)).collect::<Option<_>>().map(Sketch::Ships)
        };
        let has_word = |row: &Vec<Value>| row.last().and_then(whole).is_none();
        let may_be_tuples =
            !self.is_expected_table(items) || first.as_array().is_some_and(has_word);
        let readings: [&dyn Fn() -> Option<Sketch>; 5] = [
            &|| self.sign_rows(items),
            &|| may_be_tuples.then(|| each(tuple))?,
            &|| grid(items),
            &|| cell_list(items, hints),
            &|| each(ship),
        ];
        let mut shaped = Vec::new();
        for sketch in readings.iter().filter_map(|reading| reading()) {
            if self.clues.fit(&sketch) == Likeness::Expected && !self.is_doubtful(&sketch, items) {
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
                if self.clues.size.is_some() && self.clues.fit(sketch) == Likeness::Expected =>
            {
                false
            }
            Sketch::Grid(grid) => {
                !sketch.has_repeats() || (grid.width == Some(2) && whole(&items[0][0]).is_some())
            }
            Sketch::Cells(CellList { spots, .. }) => {
                let is_repeat = |at: usize| spots[..at].contains(&spots[at]);
                spots.len() > MAX_CELLS || (1..spots.len()).any(is_repeat)
            }
            Sketch::Ships(_) | Sketch::Fields(_) | Sketch::Sized(..) => false,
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
        (!has_only_names || self.clues.fit(&sketch) == Likeness::Expected).then_some(sketch)
    }
}

/// A list of cells. Objects may say what is on each cell.
fn cell_list(items: &[Value], hints: &Hints) -> Option<Sketch> {
    if items[0].is_object() && ship(&items[0], hints).is_some() {
        return None;
    }
    let spots = spots(items, hints)?;
    let label = |item: &Value| {
        let label = Members::of_object(item.as_object()?).without(Meaning::Id).label()?;
        label_of(label).map(String::from)
    };
    let labels: Vec<Option<String>> = items.iter().map(label).collect();
    let labels = labels.iter().any(Option::is_some).then(|| {
        let mut grid = LabelGrid::default();
        grid.extend(labels.iter().map(|label| label.as_deref().unwrap_or_default()));
        grid
    });
    Some(Sketch::Cells(CellList { spots, labels }))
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
    let mut push = |label: &Value| label_of(label).map(|label| grid.push(&label));
    match width {
        None => items.iter().try_for_each(push)?,
        Some(width) => {
            for row in items {
                row.as_array().filter(|row| row.len() == width)?.iter().try_for_each(&mut push)?;
            }
            grid.size()?;
        }
    }
    // Numbers written as text, such as "0.0", are read as numbers.
    if grid.labels.iter().all(|label| label.parse::<f64>().is_ok()) {
        grid.respell();
    }
    Some(Sketch::Grid(grid))
}
