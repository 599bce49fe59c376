//! Text whose titles say what its columns hold, or that has a whole board in one column.

use std::io::Read;

use serde_json::Value;

use super::layout::GridLayout;
use super::uneven;
use super::words::{has_word, is_distinct};
use crate::boards::json::Scope;
use crate::boards::rows::Table;
use crate::boards::stream::Take;
use crate::table::{Header, Preview, Row, Separator, TableReader};
use crate::{Clues, Likeness, Location, RecordError, RowReader, StreamError};

/// The most lines of notes above a header, and the most bad rows below it, that still let it be
/// found.
const MAX_SEARCHED_ROWS: usize = 10;

/// How such a text is laid out.
pub(super) struct TitledLayout {
    separator: Separator,
    table: Table,
    /// The header as it is written, unless there is none.
    header: Option<Row>,
    /// The line on which the header starts, or else the first row.
    pub first_line: u64,
    /// The number of fields in a row.
    fields: usize,
}

impl TitledLayout {
    /// The layout under the likeliest separator that gives one.
    pub fn find(
        head: &str,
        previews: &[Preview],
        clues: &Clues,
    ) -> Result<Option<Self>, RecordError> {
        let by_commas = Preview::new(head, Separator::Delimiter(b','));
        let one_column = (by_commas.width == 1).then_some(&by_commas);
        let no_row = Row::default();
        let mut fault = None;
        for preview in previews.iter().chain(one_column) {
            for (header, row) in candidates(preview, &no_row) {
                match Self::new(preview.separator, header, row, clues) {
                    Ok(None) => {}
                    Ok(found) => return Ok(found),
                    // A title that the user gave can be missing only from a header.
                    Err(_) if header.is_none() && clues.hints.table.names_titles() => {}
                    Err(error) => fault = fault.or(Some(error)),
                }
            }
        }
        fault.map_or(Ok(None), Err)
    }

    /// The layout in which `row` lies below `header`, if they suggest a shape.
    fn new(
        separator: Separator,
        header: Option<&Row>,
        row: &Row,
        clues: &Clues,
    ) -> Result<Option<Self>, RecordError> {
        let titles: Vec<String> = match header {
            None => vec![String::new(); row.len()],
            Some(header) if !is_distinct(header) => return Ok(None),
            // R writes no title above the names of the rows.
            Some(header) if row.filled_len() == header.len() + 1 => {
                [""].into_iter().chain(header.fields()).map(String::from).collect()
            }
            Some(header) => header.fields().map(String::from).collect(),
        };
        let values: Vec<Value> = (0..titles.len()).map(|column| row.field(column).into()).collect();
        let scope = Scope::new(clues);
        let Some(table) = Table::new(Header::new(titles), &Vec::from_iter(&values), scope)? else {
            return Ok(None);
        };
        // A row of a grid may have the labels X and Y, but it has no titles above numbers.
        let is_title =
            |title: &str| title.contains(char::is_alphabetic) && !title.starts_with(['[', '{']);
        let has_numbers = row.is_blank() || row.text().contains(char::is_numeric);
        let is_likely = match header {
            None => table.has_board_field(),
            Some(_) if table.cell_columns().is_some() => true,
            Some(header) if header.len() == 1 && table.has_board_field() => {
                clues.hints.picks(header.field(0))
            }
            Some(header) => {
                header.filled().all(is_title) && (table.has_board_field() || has_numbers)
            }
        };
        let first_line = header.unwrap_or(row).line();
        let header = header.cloned();
        Ok(is_likely.then(|| Self { separator, table, header, first_line, fields: row.len() }))
    }

    /// The same layout for the faster reader of grids, if each row is only the cells of a board.
    pub fn as_grid(&self) -> Option<GridLayout> {
        let cells = self.table.cell_columns().filter(|_| !self.table.states_size())?;
        Some(GridLayout {
            separator: self.separator,
            fields: self.fields,
            cells: cells.clone(),
            height: None,
            preamble: self.header.as_ref()?.last_line(),
            heading: Some(self.header.as_ref()?.text().into()),
            header: self.table.header.clone(),
            has_blank_water: false,
            is_trimmed: false,
            fit: Likeness::Expected,
        })
    }

    /// Gives each board of the text to `take`, and returns the titles of the other columns.
    pub fn read<E>(
        self,
        input: &mut dyn Read,
        clues: &Clues,
        take: &mut Take<'_, E>,
    ) -> Result<Vec<String>, StreamError<E>> {
        let Self { separator, table, header, first_line, fields } = self;
        let mut text = TableReader::new(input, separator);
        text.skip_to(header.as_ref().map_or(first_line - 1, Row::last_line))?;
        let header = header.as_ref().map(Header::from_row);
        // A row that lacks a field would shift every later cell.
        let min_fields = if table.cell_columns().is_some() { fields } else { 0 };
        let mut values = vec![Value::from(""); table.header.titles().len()];
        let mut reader = RowReader::new(clues, take);
        reader.start(table)?;
        let mut row = Row::default();
        while text.advance()? {
            let at = Location::line(text.line_number());
            text.split(&mut row)?;
            if row.is_blank() || header.as_ref().is_some_and(|header| header.is_repeated_by(&row)) {
                continue;
            }
            if row.len() < min_fields || row.filled_len() > values.len() {
                return Err(uneven(&row, fields, separator));
            }
            // The strings are reused, so that a row allocates none.
            for (column, value) in values.iter_mut().enumerate() {
                if let Value::String(text) = value {
                    text.clear();
                    text.push_str(row.field(column));
                }
            }
            reader.push_row(Scope::new(clues), at, &Vec::from_iter(&values))?;
        }
        reader.finish()
    }
}

/// Each row that could be the header, with a row of data to try it on. The likeliest comes first.
fn candidates<'a>(preview: &'a Preview, no_row: &'a Row) -> Vec<(Option<&'a Row>, &'a Row)> {
    let is_full = |row: &&Row| {
        row.len().abs_diff(preview.width) <= 1 && row.filled().count() >= preview.width.min(2)
    };
    let rows: Vec<&Row> = preview.filled_rows().filter(is_full).take(MAX_SEARCHED_ROWS).collect();
    let Some(&first) = rows.first() else { return Vec::new() };
    let mut all = Vec::from_iter((preview.width > 1).then_some((None, first)));
    // Only notes may lie above a header, because those lines are skipped.
    let notes = rows.iter().take_while(|row| is_note(row)).count();
    all.extend(rows.windows(2).take(notes + 1).map(|pair| (Some(pair[0]), pair[1])));
    // The first rows of data may be damaged, or there may be none.
    all.extend(rows.iter().skip(2).map(|&row| (Some(first), row)));
    let is_alone = preview.filled_rows().last().is_some_and(|last| last.line() == first.line());
    all.extend(is_alone.then_some((Some(first), no_row)));
    all
}

/// True if a row is not full, or has words in most of its fields.
fn is_note(row: &Row) -> bool {
    let words = row.filled().filter(|field| has_word(field)).count();
    row.filled().count() < row.len() || 2 * words >= row.len()
}
