//! The one reader of rows with titles, whether they come from CSV, JSON or Parquet.

mod cell_titles;
mod shape;
mod table;

use std::borrow::Cow;

pub(super) use cell_titles::CellColumns;
use fleetgen_core::Size;
use serde_json::{Map, Value};
use table::Group;
pub(super) use table::Table;

use super::grid::MAX_CELLS;
use super::json::Scope;
use super::keys::Meaning;
use super::numbering::Numbering;
use super::{Clues, Location, RecordError, Sketch, StreamError, TextBoard};
use crate::table::{Header, Selection};

/// Takes the rows of a table in order, and gives its boards to a function.
///
/// A row may hold a whole board, one ship or one cell. The first row settles which.
///
/// ```
/// use fleetgen_import::{Clues, Location, RowReader, TextBoard};
/// use serde_json::json;
///
/// let mut boards = 0;
/// let mut count = |_: Location, _: TextBoard<'_>| {
///     boards += 1;
///     Ok::<(), ()>(())
/// };
/// let clues = Clues::default();
/// let mut reader = RowReader::new(&clues, &mut count);
/// for (number, cells) in (0..).zip(["A1-C1", "E3-E4"]) {
///     let row = json!({"game": 7, "cells": cells});
///     reader.push(Location { unit: "row", number }, &row).unwrap();
/// }
/// assert_eq!(reader.finish().unwrap(), ["game"]);
/// assert_eq!(boards, 1);
/// ```
pub struct RowReader<'a, 'b, E> {
    pub(super) clues: &'a Clues,
    pub(super) numbering: Numbering<'a, 'b, E>,
    /// The size that a document states for all its boards.
    pub(super) outer_size: Option<Size>,
    /// The titles and the filters, once the first row has come.
    selection: Option<(Header, Selection)>,
    /// The table, unless each row is a record that is read by itself.
    table: Option<Table>,
    group: Option<Group>,
    other_titles: Vec<String>,
}

/// True if a value is a row of a table, and not a record with a board in one of its fields.
pub(super) fn is_table_row(value: &Value, scope: Scope) -> bool {
    value.as_object().is_some_and(|object| !matches!(table_of(object, value, scope), Ok(None)))
}

fn table_of(
    object: &Map<String, Value>,
    record: &Value,
    scope: Scope,
) -> Result<Option<Table>, RecordError> {
    let is_ships = || matches!(scope.board(record), Ok(Sketch::Ships(_)));
    let has_board = scope.is_board(record) || is_ships();
    if has_board && scope.clues.hints.table.columns.is_empty() {
        return Ok(None);
    }
    Table::new(Header::new(object.keys()), &Vec::from_iter(object.values()), scope)
}

impl<'a, 'b, E> RowReader<'a, 'b, E> {
    /// A reader that gives each board to `take`.
    pub fn new(
        clues: &'a Clues,
        take: &'a mut (dyn FnMut(Location, TextBoard<'_>) -> Result<(), E> + 'b),
    ) -> Self {
        Self {
            clues,
            numbering: Numbering::new(clues, take),
            outer_size: None,
            selection: None,
            table: None,
            group: None,
            other_titles: Vec::new(),
        }
    }

    /// Takes the next row, as an object from titles to values.
    pub fn push(&mut self, at: Location, row: &Value) -> Result<(), StreamError<E>> {
        self.push_in(Scope::new(self.clues), at, row)
    }

    /// True if the first row has shown that a column is not needed, so later rows may omit it.
    pub fn ignores(&self, title: &str) -> bool {
        let Some((header, selection)) = &self.selection else { return false };
        let is_filtered = selection.columns().any(|column| header.titles()[column] == title);
        let may_be_read = Scope::new(self.clues).enter(title).is_some()
            || Meaning::of(title).is_some_and(Meaning::states_size);
        self.group.is_none()
            && !is_filtered
            && !may_be_read
            && self.other_titles.iter().any(|other| other == title)
            && self.table.as_ref().is_none_or(|table| !table.may_count_from_one())
    }

    /// Gives the last boards, and returns the titles of the columns that were not read.
    pub fn finish(mut self) -> Result<Vec<String>, StreamError<E>> {
        self.end_board()?;
        self.numbering.release()?;
        if let Some((_, selection)) = &self.selection {
            selection.finish().map_err(RecordError::from)?;
        }
        Ok(self.other_titles)
    }

    /// Sets the titles of the rows to come, and their table unless they are records.
    pub(super) fn start(
        &mut self,
        header: Header,
        table: Option<Table>,
    ) -> Result<(), RecordError> {
        if let Some(table) = &table {
            let titles = table.others.iter().map(|&column| &header.titles()[column]);
            self.other_titles = titles.filter(|title| !title.is_empty()).cloned().collect();
            if table.may_count_from_one() {
                self.numbering.require_origin();
            }
        }
        self.group.iter_mut().for_each(|group| group.widen(header.titles().len()));
        self.table = table;
        let selection = match self.selection.take() {
            Some((_, selection)) => selection,
            None => Selection::new(&header, &self.clues.hints.table.filters)?,
        };
        self.selection = Some((header, selection));
        Ok(())
    }

    /// Takes a value of JSON, which is a board, a record that has one, or a row of a table.
    pub(super) fn push_in(
        &mut self,
        scope: Scope,
        at: Location,
        value: &Value,
    ) -> Result<(), StreamError<E>> {
        let no_members = Map::new();
        let object = value.as_object().unwrap_or(&no_members);
        self.learn_titles(scope, object, value).map_err(|cause| at.error(cause))?;
        let Some((header, selection)) = &mut self.selection else {
            unreachable!("the titles were just learnt")
        };
        let member = |column: usize| object.get(&header.titles()[column]).unwrap_or(&Value::Null);
        if self.table.is_some() && value.is_object() {
            let row: Vec<&Value> = (0..header.titles().len()).map(member).collect();
            return self.push_row(scope, at, &row);
        }
        if !selection.keeps(|column| filter_text(member(column))) {
            return Ok(());
        }
        self.end_board()?;
        let sketch = scope.board(value).map_err(|cause| at.error(cause))?;
        self.numbering.push(at, sketch.with_size(self.outer_size))
    }

    /// Takes the titles from the first object. A later row of a table may add to them.
    fn learn_titles(
        &mut self,
        scope: Scope,
        object: &Map<String, Value>,
        value: &Value,
    ) -> Result<(), RecordError> {
        if self.selection.is_none() {
            self.other_titles = scope.other_keys(value);
            return self.start(Header::new(object.keys()), table_of(object, value, scope)?);
        }
        let Some(known) = self.table.as_ref().map(|table| table.header.titles()) else {
            return Ok(());
        };
        if object.keys().eq(known) || object.keys().all(|key| known.contains(key)) {
            return Ok(());
        }
        let header =
            Header::new(known.iter().chain(object.keys().filter(|key| !known.contains(key))));
        let row: Vec<&Value> =
            header.titles().iter().map(|title| object.get(title).unwrap_or(&Value::Null)).collect();
        let table = Table::new(header.clone(), &row, scope)?.filter(|_| row.len() <= 2 * MAX_CELLS);
        let changed = || RecordError::Syntax("its keys are not those of the rows before it".into());
        self.start(header, Some(table.ok_or_else(changed)?))
    }

    /// Takes a row of the table, with a value for each title.
    pub(super) fn push_row(
        &mut self,
        scope: Scope,
        at: Location,
        row: &[&Value],
    ) -> Result<(), StreamError<E>> {
        let (Some(table), Some((_, selection))) = (&self.table, &mut self.selection) else {
            unreachable!("rows come after the table has started");
        };
        if !selection.keeps(|column| filter_text(row[column])) {
            return Ok(());
        }
        if row.iter().all(|value| value.is_null()) {
            return Err(at.error(RecordError::Null));
        }
        if let Some(sketch) = table.whole_board(row, scope).map_err(|cause| at.error(cause))? {
            return self.numbering.push(at, sketch.with_size(self.outer_size));
        }
        let at = Location { unit: if at.unit == "board" { "item" } else { at.unit }, ..at };
        let is_first = |group: &Group| table.starts_board(group, row, self.clues);
        if self.group.as_ref().map_or(Ok(false), is_first).map_err(|cause| at.error(cause))? {
            self.end_board()?;
        }
        let table = self.table.as_ref().expect("ending a board keeps the table");
        let group = self.group.get_or_insert_with(|| Group::new(at, row));
        table.add(group, row, self.clues).map_err(|cause| at.error(cause))
    }

    /// Ends the board whose rows are being gathered, if there is one.
    pub(super) fn end_board(&mut self) -> Result<(), StreamError<E>> {
        let Some((group, table)) = self.group.take().zip(self.table.as_ref()) else {
            return Ok(());
        };
        let at = group.at;
        let sketch = table.board(group, self.clues).map_err(|cause| at.error(cause))?;
        self.numbering.push(at, sketch.with_size(self.outer_size))
    }
}

/// A value as it is compared with a filter.
fn filter_text(value: &Value) -> Cow<'_, str> {
    match value {
        Value::String(text) => text.into(),
        Value::Null => "".into(),
        _ => value.to_string().into(),
    }
}
