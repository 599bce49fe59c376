//! Telling from the first lines of a text how its rows and columns hold boards.

use std::collections::BTreeMap;

use fleetgen_core::{Rules, Size};
use serde_json::Value;

use super::columns::Columns;
use super::row::{Row, Separator, Splitter, has_word};
use crate::boards::error::shortened;
use crate::boards::sketch::{is_blank, is_named_water, plain_spelling};
use crate::{Clues, Fit, RecordError, Sketch};

/// The ships that a fleet is taken to have, if it is not known, when a heading is told from data.
const USUAL_SHIPS: usize = 5;

/// Where the boards are in the rows.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Shape {
    /// Each row has a whole board in one column, as JSON or as signs.
    Column(usize),
    /// Each row has the cells of a whole board in these columns.
    Flat(Vec<usize>),
    /// These columns of so many rows make a board.
    Lines { columns: Vec<usize>, height: usize },
}

/// How a text holds its boards.
#[derive(Clone, Debug)]
pub(super) struct Table {
    pub separator: Separator,
    pub shape: Shape,
    /// The fields of each row.
    pub fields: usize,
    /// The lines of titles and headings before the first board.
    pub preamble: usize,
    /// The first row of headings, which joined files repeat.
    pub heading: Option<String>,
    /// Whether an empty field is water, so that a row of them is part of a board.
    pub has_blank_water: bool,
    /// Whether spaces are water, and have been trimmed from the ends of the lines.
    pub is_trimmed: bool,
    pub fit: Fit,
}

impl Table {
    /// The first table that is as expected, or else the one with the most fields.
    pub fn find(lines: &[&str], clues: &Clues) -> Result<Self, RecordError> {
        let mut best: Option<Self> = None;
        let mut fault = None;
        for separator in Separator::ALL {
            match Head::new(lines, separator, clues).map_or(Ok(None), |head| head.table()) {
                Ok(Some(table)) if table.fit == Fit::Expected => return Ok(table),
                // Any text can be taken for signs, so they come last.
                Ok(table) if best.is_none() && fault.is_none() => best = table,
                Ok(_) => {}
                Err(error) => fault = fault.or(Some(error)),
            }
        }
        if let Some(fault) = fault {
            return Err(fault);
        }
        best.ok_or_else(|| {
            let found = "it is not JSON, coords, or rows of one length that make a grid";
            RecordError::Syntax(found.into())
        })
    }
}

fn ship_count(clues: &Clues) -> usize {
    clues.fleet.as_ref().map_or(USUAL_SHIPS, |fleet| fleet.ships().len())
}

/// The first lines of a text, split by one separator.
struct Head<'a> {
    lines: &'a [&'a str],
    rows: Vec<Row>,
    separator: Separator,
    clues: &'a Clues,
    /// The fields of the rows that have most of the text.
    fields: usize,
}

impl<'a> Head<'a> {
    /// `None` unless the separator gives rows of one length.
    fn new(lines: &'a [&'a str], separator: Separator, clues: &'a Clues) -> Option<Self> {
        let mut splitter = Splitter::new(separator);
        let mut rows = vec![Row::default(); lines.len()];
        lines.iter().zip(&mut rows).for_each(|(line, row)| splitter.split(line, row));

        let mut lines_by_fields = BTreeMap::<usize, usize>::new();
        for (line, row) in lines.iter().zip(&rows).filter(|(_, row)| !row.is_blank()) {
            let is_title = row.reads_as_title(line, separator);
            if !is_title || (!separator.is_signs() && row.len() > 1) {
                *lines_by_fields.entry(row.len()).or_default() += if is_title { 1 } else { 2 };
            }
        }
        let (&commonest, &weight) = lines_by_fields.iter().max_by_key(|&(_, weight)| weight)?;
        let fields = if separator == Separator::SignsAndSpaces {
            lines.iter().find(|line| line.contains(' '))?;
            let longest = *lines_by_fields.last_key_value()?.0;
            let size = clues.size.unwrap_or(Rules::classic().size());
            let is_trimmed =
                lines_by_fields.len() > 1 || !lines.iter().any(|line| line.ends_with(' '));
            let padded = [size.width(), size.area()].into_iter().find(|&full| longest <= full);
            padded.filter(|_| is_trimmed || clues.size.is_some()).unwrap_or(longest)
        } else {
            let is_split = commonest > 1 || separator == Separator::Signs;
            let is_most = 2 * weight >= lines_by_fields.values().sum();
            Some(commonest).filter(|_| is_split && is_most)?
        };
        Some(Self { lines, rows, separator, clues, fields })
    }

    fn table(&self) -> Result<Option<Table>, RecordError> {
        if let Some(table) = self.column_table()? {
            return Ok(Some(table));
        }
        Ok(self.cell_table())
    }

    fn is_full(&self, row: &Row) -> bool {
        row.len() == self.fields || self.separator == Separator::SignsAndSpaces
    }

    /// The table whose boards are each in one field.
    fn column_table(&self) -> Result<Option<Table>, RecordError> {
        let is_data = |&(_, row): &(usize, &Row)| row.len() == self.fields && !row.is_blank();
        let mut full = self.rows.iter().enumerate().filter(is_data).take(3);
        let columns_of = |row: &Row| -> Vec<usize> {
            let is_board = |&column: &usize| holds_board(row.field(column), self.clues);
            (0..self.fields).filter(is_board).collect()
        };
        let Some((preamble, first)) = full.find(|(_, row)| !columns_of(row).is_empty()) else {
            return Ok(None);
        };
        let heading = (0..preamble).rev().find(|&at| is_data(&(at, &self.rows[at])));
        let name = |column: usize| heading.map_or("", |at| self.rows[at].field(column));
        let hints = &self.clues.hints;
        let mut columns = columns_of(first);
        if hints.field.is_some() || columns.iter().any(|&column| hints.picks(name(column))) {
            columns.retain(|&column| hints.picks(name(column)));
        }
        let column = match columns[..] {
            [only] => only,
            [] => {
                return Err(RecordError::no_field(
                    hints.field.as_deref(),
                    (0..self.fields).map(name),
                ));
            }
            [one, other, ..] => {
                return Err(RecordError::TwoFields(shortened(name(one)), shortened(name(other))));
            }
        };
        Ok(Some(Table {
            separator: self.separator,
            shape: Shape::Column(column),
            fields: self.fields,
            preamble: heading.map_or(self.preamble(), |at| at + 1).min(preamble),
            heading: heading.map(|at| self.lines[at].into()),
            has_blank_water: false,
            is_trimmed: false,
            fit: Fit::Expected,
        }))
    }

    fn is_heading(&self, row: &Row) -> bool {
        row.len() + 1 >= self.fields && row.is_heading(ship_count(self.clues))
    }

    /// A title that a spreadsheet has padded with empty fields is one text that never comes again,
    /// unlike the name of a ship.
    fn is_title(&self, at: usize) -> bool {
        let row = &self.rows[at];
        let is_alone = || {
            let text = row.filled().next().unwrap_or_default();
            let is_ship =
                self.clues.fleet.iter().flat_map(|fleet| fleet.labels()).any(|l| l == text);
            let times =
                self.rows.iter().flat_map(Row::filled).filter(|&field| field == text).count();
            row.filled().count() == 1 && times == 1 && !is_ship
        };
        row.reads_as_title(self.lines[at], self.separator)
            && (self.separator.is_signs() || row.len() != self.fields || is_alone())
    }

    /// The lines up to the last title or heading that comes before any data.
    fn preamble(&self) -> usize {
        let filled = (0..self.rows.len()).filter(|&at| !self.rows[at].is_blank());
        let leading = filled.take_while(|&at| self.is_title(at) || self.is_heading(&self.rows[at]));
        leading.last().map_or(0, |at| at + 1)
    }

    /// The table with a field for each cell. Some of its columns may be something else, such as the
    /// number of the row.
    fn cell_table(&self) -> Option<Table> {
        let preamble = self.preamble();
        let heading = (0..preamble).rev().find(|&at| self.is_heading(&self.rows[at]));
        let is_data = |&at: &usize| {
            let row = &self.rows[at];
            self.is_full(row) && !row.is_blank() && !self.is_heading(row) && !self.is_title(at)
        };
        let data: Vec<&Row> =
            (preamble..self.rows.len()).filter(is_data).map(|at| &self.rows[at]).collect();
        if data.is_empty() {
            return None;
        }
        let all = Vec::from_iter(0..self.fields);
        let columns = Columns {
            data: &data,
            heading: heading.map(|at| &self.rows[at]),
            fields: self.fields,
            prefix: self.clues.hints.field.as_deref(),
        };
        let is_padded = self.separator == Separator::SignsAndSpaces;
        let choices = if is_padded { vec![all.clone()] } else { columns.choices() };
        let table = |columns: Vec<usize>| {
            let has_blank = |row: &&Row| columns.iter().any(|&column| row.field(column).is_empty());
            let has_blank_water = is_padded || data.iter().any(has_blank);
            let is_trimmed = data.iter().any(|row| row.len() < self.fields);
            let blocks = self.blocks(preamble, has_blank_water, is_trimmed);
            let (shape, fit) = self.shape(columns, &blocks)?;
            let heading = heading.map(|at| self.lines[at].into());
            let Self { separator, fields, .. } = *self;
            Some(Table {
                separator,
                shape,
                fields,
                preamble,
                heading,
                has_blank_water,
                is_trimmed,
                fit,
            })
        };
        let tables: Vec<Table> = choices.into_iter().chain([all]).filter_map(table).collect();
        tables.iter().find(|table| table.fit == Fit::Expected).or(tables.first()).cloned()
    }

    /// The numbers of rows that stand together, between blank lines, titles and headings.
    fn blocks(&self, preamble: usize, has_blank_water: bool, is_trimmed: bool) -> Vec<usize> {
        let is_row = |at: usize| {
            let row = &self.rows[at];
            let is_water = has_blank_water && (row.len() == self.fields || is_trimmed);
            if row.is_blank() { is_water } else { !self.is_title(at) && !self.is_heading(row) }
        };
        let rows: Vec<bool> = (preamble..self.rows.len()).map(is_row).collect();
        rows.split(|is_row| !is_row).map(<[_]>::len).filter(|&rows| rows > 0).collect()
    }

    /// Whether the fields could be an accident of where the ships lie among spaces.
    fn may_have_spaces_as_water(&self) -> bool {
        let is_label_of_a_grid = |field: &str| {
            let is_water = is_blank(field) || is_named_water(field, &self.clues.hints);
            is_water || plain_spelling(field) == "0" || has_word(field)
        };
        let gaps = self.lines.iter().flat_map(|line| line.trim().split(|sign| sign != ' '));
        let gaps = gaps.map(str::len).filter(|&spaces| spaces > 0);
        let is_uneven = gaps.clone().max() > gaps.min().map(|narrowest| narrowest + 1);
        self.separator == Separator::Spaces
            && is_uneven
            && !self.rows.iter().flat_map(Row::filled).any(is_label_of_a_grid)
    }

    fn shape(&self, columns: Vec<usize>, blocks: &[usize]) -> Option<(Shape, Fit)> {
        let clues = self.clues;
        let width = Some(columns.len()).filter(|&width| width > 0)?;
        let fit = |is_expected| if is_expected { Fit::Expected } else { Fit::Shaped };
        // The last block may be cut short by the end of the head.
        let whole = &blocks[..blocks.len().saturating_sub(1).max(1).min(blocks.len())];
        let even = whole.first().copied().filter(|&first| whole.iter().all(|&rows| rows == first));
        let rows: usize = blocks.iter().sum();
        let height = match clues.size {
            Some(size) if size.width() == width => size.height(),
            Some(size) if size.area() == width && !self.may_have_spaces_as_water() => {
                return Some((Shape::Flat(columns), Fit::Expected));
            }
            _ if clues.has_board_in_each_row(even.unwrap_or(rows) as u64, width)
                && (width > Size::MAX_SIDE || clues.expects_area(width)) =>
            {
                return Some((Shape::Flat(columns), fit(clues.expects_area(width))));
            }
            _ if rows == width || (blocks.len() == 1 && rows.is_multiple_of(width)) => width,
            _ => even.filter(|height| (2..=Size::MAX_SIDE).contains(height)).unwrap_or(width),
        };
        let is_expected = clues.expects_size(width, height) && !self.may_have_spaces_as_water();
        let could_be_prose = self.separator.is_signs() || self.separator == Separator::Spaces;
        (is_expected || !could_be_prose || rows >= height.max(2))
            .then_some((Shape::Lines { columns, height }, fit(is_expected)))
    }
}

/// The board of a field, which has JSON or signs.
pub(super) fn field_sketch(field: &str, clues: &Clues) -> Result<Sketch, RecordError> {
    Sketch::from_field(&Value::from(field), clues)
}

/// Whether a field is meant as a board, and is not one label or a short list such as `[3, 2]`.
fn holds_board(field: &str, clues: &Clues) -> bool {
    /// Signs of a smaller board could well be a name or a number.
    const LEAST_SIGNS: usize = 16;
    let is_json = field.starts_with(['[', '{']);
    let is_signs =
        field.len() >= LEAST_SIGNS && (field.parse::<f64>().is_err() || !field.contains('e'));
    let is_board = |sketch: Sketch| clues.fit(&sketch) == Fit::Expected || sketch.size().is_some();
    (is_json || is_signs) && field_sketch(field, clues).is_ok_and(is_board)
}
