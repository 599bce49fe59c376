//! Boards in text that is not JSON: CSV, rows of signs, and our `grid` and `coords`.
//!
//! The first lines settle how the text is laid out. Every later line must then agree, so a line is
//! never passed over unless it is blank, or is a title or a heading between boards.

mod columns;
mod coords;
mod digits;
mod row;
mod table;

pub use digits::Digits;
use row::{Row, Separator, Splitter, has_word};
use serde::de::IgnoredAny;
use table::{Shape, Table, field_sketch};

use super::{Clues, LabelGrid, RecordError, Sketch};

/// The lines from which the layout is told. They have at least two boards of any size.
const HEAD_LINES: usize = 200;

/// Takes the lines of a text in turn, and gives its boards.
///
/// ```
/// use fleetgen_import::{Clues, TextReader};
///
/// let text = "My board\n,A,B,C,D,E,F,G\n1,X,X,,,,,\n2,,,,,,,X\n";
/// let clues = Clues { size: Some("7x2".parse()?), ..Clues::default() };
/// let mut reader = TextReader::new(text, &clues)?;
/// let boards: Vec<_> = text.lines().flat_map(|line| reader.push(line).unwrap()).collect();
/// assert_eq!(boards[0].size(), clues.size);
/// assert_eq!(reader.finish()?, None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct TextReader<'a> {
    clues: &'a Clues,
    layout: Layout,
    /// The lines so far.
    lines: usize,
    /// The lines among those that were titles.
    titles: u64,
}

enum Layout {
    Coords(coords::Ships),
    Table(Box<Rows>),
}

/// The state of reading a table.
struct Rows {
    table: Table,
    splitter: Splitter,
    row: Row,
    /// The rows of the board that is being read.
    grid: LabelGrid,
    digits: Option<Digits>,
}

impl<'a> TextReader<'a> {
    /// A reader for a text that starts with these whole lines.
    pub fn new(head: &str, clues: &'a Clues) -> Result<Self, RecordError> {
        let head = head.replace("\r\n", "\n");
        let lines: Vec<&str> = head.split_terminator(['\n', '\r']).take(HEAD_LINES).collect();
        let is_json = |line: &&str| {
            let line = line.trim();
            line == "["
                || line == "{"
                || (line.starts_with(['[', '{'])
                    && serde_json::from_str::<IgnoredAny>(line).is_ok())
        };
        if let Some(before) = lines.iter().position(is_json) {
            let fault = format!("JSON starts on line {}, so remove the text around it", before + 1);
            return Err(RecordError::Syntax(fault));
        }
        let layout = if coords::is_coords(&lines, clues) {
            Layout::Coords(coords::Ships::default())
        } else {
            let table = Table::find(&lines, clues)?;
            let splitter = Splitter::new(table.separator);
            let digits = Digits::new(&table, clues);
            let rows =
                Rows { table, splitter, row: Row::default(), grid: LabelGrid::default(), digits };
            Layout::Table(Box::new(rows))
        };
        Ok(Self { clues, layout, lines: 0, titles: 0 })
    }

    /// Whether the lines so far end in the middle of a board.
    pub fn is_within_board(&self) -> bool {
        match &self.layout {
            Layout::Coords(ships) => !ships.is_empty(),
            Layout::Table(rows) => !rows.grid.cells.is_empty(),
        }
    }

    /// The number of lines that it has passed over as titles.
    pub fn titles(&self) -> u64 {
        self.titles
    }

    /// Takes the next line if it is a whole board with a digit for each cell, which is much faster
    /// than [`TextReader::push`]. If it gives nothing, the line has yet to be taken.
    pub fn push_digits(&mut self, line: &[u8]) -> Option<&Digits> {
        let Layout::Table(rows) = &mut self.layout else { return None };
        let digits = rows.digits.as_mut().filter(|_| self.lines >= rows.table.preamble)?;
        digits.read(line).then(|| {
            self.lines += 1;
            &*digits
        })
    }

    /// Takes the next line, blank or not, and gives the board that ends there.
    pub fn push(&mut self, line: &str) -> Result<Option<Sketch>, RecordError> {
        self.lines += 1;
        let is_between_boards = !self.is_within_board();
        let rows = match &mut self.layout {
            Layout::Coords(_) if is_between_boards && has_word(line) => {
                self.titles += 1;
                return Ok(None);
            }
            Layout::Coords(ships) => return ships.push(line, self.clues),
            Layout::Table(rows) => rows,
        };
        rows.splitter.split(line, &mut rows.row);
        if rows.table.heading.as_deref() == Some(line) && is_between_boards {
            return Ok(None);
        }
        if self.lines <= rows.table.preamble || (is_between_boards && rows.is_title(line)) {
            self.titles += u64::from(!rows.row.is_blank());
            return Ok(None);
        }
        rows.take_row(self.clues)
    }

    /// Gives the board that ends with the text. It fails if that one is not whole.
    pub fn finish(&mut self) -> Result<Option<Sketch>, RecordError> {
        match &mut self.layout {
            Layout::Coords(ships) => Ok(ships.finish()),
            Layout::Table(rows) => rows.check_end().map(|()| None),
        }
    }
}

impl Rows {
    /// Only boards of several lines have titles between them. Among boards of one line each, a line
    /// of words is a fault.
    fn is_title(&self, line: &str) -> bool {
        let Table { separator, ref shape, fields, has_blank_water, .. } = self.table;
        let is_no_row = || {
            let is_alone = !has_blank_water && self.row.filled().count() == 1;
            separator.is_signs() || self.row.len() != fields || is_alone
        };
        matches!(shape, Shape::Lines { .. })
            && is_no_row()
            && self.row.reads_as_title(line, separator)
    }

    fn take_row(&mut self, clues: &Clues) -> Result<Option<Sketch>, RecordError> {
        let Table { separator, ref shape, fields, has_blank_water, is_trimmed, .. } = self.table;
        let has_all_fields = self.row.len() == fields;
        let is_water = has_blank_water
            && (has_all_fields || is_trimmed)
            && matches!(shape, Shape::Lines { .. });
        if self.row.is_blank() && !is_water {
            return Ok(None);
        }
        let is_padded = separator == Separator::SignsAndSpaces && self.row.len() < fields;
        if !has_all_fields && !is_padded {
            let what = if separator.is_signs() { "signs" } else { "fields" };
            let found = self.row.len();
            let fault = format!("the line has {found} {what}, and the others have {fields}");
            return Err(RecordError::Syntax(fault));
        }
        let (columns, height) = match shape {
            Shape::Column(column) => return field_sketch(self.row.field(*column), clues).map(Some),
            Shape::Flat(columns) => (columns, None),
            Shape::Lines { columns, height } => (columns, Some(height)),
        };
        self.grid.extend(columns.iter().map(|&column| self.row.field(column)));
        if height.is_some_and(|height| self.grid.cells.len() < columns.len() * height) {
            return Ok(None);
        }
        self.grid.width = height.map(|_| columns.len());
        let mut grid = std::mem::take(&mut self.grid);
        grid.respell();
        Ok(Some(Sketch::Grid(grid)))
    }

    fn check_end(&self) -> Result<(), RecordError> {
        let Shape::Lines { columns, height } = &self.table.shape else { return Ok(()) };
        let rows = self.grid.cells.len() / columns.len();
        if rows == 0 {
            return Ok(());
        }
        let mut fault = format!("the text ends after {rows} of its {height} rows");
        if self.table.has_blank_water {
            fault += "; an empty row counts as water here, so remove any that are not part of a \
                      board, or give water a sign such as a dot";
        }
        Err(RecordError::Syntax(fault))
    }
}
