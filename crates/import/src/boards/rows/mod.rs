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

use super::json::Scope;
use super::keys::{Meaning, has_position_keys};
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
    /// True if the first row has shown that nothing but the board of each later row matters.
    pub(super) needs_only_boards: bool,
    /// The titles. They are `None` until the first row has come.
    header: Option<Header>,
    selection: Selection,
    /// The table, unless each row is a record that is read by itself.
    table: Option<Table>,
    group: Option<Group>,
    other_titles: Vec<String>,
}

/// The table that a value of JSON is a row of. It is `None` if the value is a board, or a record
/// with a board in one of its fields.
pub(super) fn table_of(value: &Value, scope: Scope) -> Result<Option<Table>, RecordError> {
    let Value::Object(object) = value else { return Ok(None) };
    let has_board = scope.is_board(value) || matches!(scope.board(value), Ok(Sketch::Ships(_)));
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
            needs_only_boards: false,
            header: None,
            selection: Selection::default(),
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
        let titles = self.header.as_ref().map_or(&[][..], Header::titles);
        let is_filtered = self.selection.columns().any(|column| titles[column] == title);
        let may_hold_board = Scope::new(self.clues).enter(title).is_some();
        let may_split_rows = self.table.as_ref().is_some_and(Table::has_groups);
        let is_other = self.other_titles.iter().any(|other| other == title);
        is_other && !is_filtered && !may_hold_board && !may_split_rows
    }

    /// Gives the last boards, and returns the titles of the columns that were not read.
    pub fn finish(mut self) -> Result<Vec<String>, StreamError<E>> {
        self.end_board()?;
        self.numbering.release()?;
        self.selection.finish().map_err(RecordError::from)?;
        Ok(self.other_titles)
    }

    /// Sets the table of the rows to come.
    pub(super) fn start(&mut self, table: Table) -> Result<(), RecordError> {
        let titles = table.others.iter().map(|&column| &table.header.titles()[column]);
        self.other_titles = titles.filter(|title| !title.is_empty()).cloned().collect();
        if table.may_count_from_one() {
            self.numbering.require_origin();
        }
        self.set_header(table.header.clone())?;
        self.table = Some(table);
        Ok(())
    }

    fn set_header(&mut self, header: Header) -> Result<(), RecordError> {
        self.selection = Selection::new(&header, &self.clues.hints.table.filters)?;
        self.header = Some(header);
        Ok(())
    }

    /// Takes a value of JSON, which is a board, a record that has one, or a row of a table.
    pub(super) fn push_in(
        &mut self,
        scope: Scope,
        at: Location,
        value: &Value,
    ) -> Result<(), StreamError<E>> {
        let keys = || value.as_object().into_iter().flat_map(Map::keys);
        let is_position =
            scope.clues.hints.field.is_none() && has_position_keys(|key| value.get(key).is_some());
        if self.header.is_none() {
            // A position is kept whole, so none of its keys is spare.
            self.other_titles = if is_position { Vec::new() } else { scope.other_keys(value) };
            match table_of(value, scope).map_err(|cause| at.error(cause))? {
                Some(table) => self.start(table)?,
                None => self.set_header(Header::new(keys()))?,
            }
            self.needs_only_boards =
                self.table.is_none() && !is_position && !scope.clues.hints.table.names_titles();
        }
        let titles = self.header.as_ref().map_or(&[][..], Header::titles);
        if self.table.is_some() {
            let is_new = |key: &&String| Meaning::of(key).is_some() && !titles.contains(key);
            if let Some(key) = keys().find(is_new) {
                let cause =
                    format!("the first row lacks the key {key:?}; give every row the same keys");
                return Err(at.error(RecordError::Syntax(cause)));
            }
            let row: Vec<&Value> = titles.iter().map(|title| &value[title]).collect();
            return self.push_row(scope, at, &row);
        }
        if !self.selection.keeps(|column| filter_text(&value[&titles[column]])) {
            return Ok(());
        }
        if is_position {
            return self.numbering.push_whole(at, TextBoard::Line(value.to_string().as_bytes()));
        }
        let sketch = scope.board(value).map_err(|cause| at.error(cause))?;
        self.numbering.push(at, sketch.with_size(self.outer_size))
    }

    /// Takes a row of the table, with a value for each title.
    pub(super) fn push_row(
        &mut self,
        scope: Scope,
        at: Location,
        row: &[&Value],
    ) -> Result<(), StreamError<E>> {
        let table = self.table.as_ref().expect("rows come after the table has started");
        if !self.selection.keeps(|column| filter_text(row[column])) {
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
