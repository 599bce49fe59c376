//! Reads text in which each field is one cell of a board.

use std::io::Read;

use super::digits::Digits;
use super::layout::GridLayout;
use super::uneven;
use super::words::reads_as_title;

use crate::boards::stream::Take;
use crate::table::{Row, Selection, Separator, TableReader};
use crate::{Clues, LabelGrid, Location, RecordError, Sketch, StreamError, TableError, TextBoard};

/// Gives each board of a text to `take`, and returns the number of lines of titles.
pub(super) fn read<E>(
    input: &mut dyn Read,
    layout: &GridLayout,
    clues: &Clues,
    take: &mut Take<'_, E>,
) -> Result<u64, StreamError<E>> {
    let &GridLayout { separator, ref cells, height, fields, .. } = layout;
    let columns = &cells.columns;
    let mut selection = selection(layout, clues).map_err(RecordError::from)?;

    let is_plain = height.is_none() && !clues.hints.table.names_titles();
    let mut digits = Digits::new(cells, fields, separator, clues).filter(|_| is_plain);
    let mut text = TableReader::new(input, separator);
    let mut row = Row::default();
    let mut grid = LabelGrid::default();
    let mut at = Location::line(1);
    let mut titles = 0;
    while text.advance()? {
        let is_preamble = text.line_number() <= layout.preamble;
        let is_between_boards = grid.cells.is_empty();
        if is_between_boards {
            at = Location::line(text.line_number());
        }
        if !is_preamble
            && let Some((size, cells)) = digits.as_mut().and_then(|digits| digits.read(text.line()))
        {
            take(at, TextBoard::Cells(size, cells)).map_err(StreamError::Caller)?;
            continue;
        }
        text.split(&mut row)?;
        if is_between_boards && layout.heading.as_deref() == Some(row.text()) {
            continue;
        }
        if is_preamble || (is_between_boards && is_title(&row, layout)) {
            titles += u64::from(!row.is_blank());
            continue;
        }
        let is_water = layout.has_blank_water
            && height.is_some()
            && (row.len() == fields || layout.is_trimmed);
        if (row.is_blank() && !is_water) || !selection.keeps(|column| row.field(column)) {
            continue;
        }
        let is_padded = separator == Separator::SignsAndSpaces && row.len() < fields;
        let has_empty_tail =
            row.len() > fields && row.filled_len() <= fields && !layout.has_blank_water;
        if row.len() != fields && !is_padded && !has_empty_tail {
            return Err(uneven(&row, fields, separator));
        }
        grid.extend(columns.iter().map(|&column| row.field(column)));
        if grid.cells.len() == columns.len() * height.unwrap_or(1) {
            grid.width = cells.width;
            grid.respell();
            let sketch = Sketch::Grid(std::mem::take(&mut grid));
            take(at, TextBoard::Sketch(&sketch)).map_err(StreamError::Caller)?;
        }
    }
    if let Some(height) = height.filter(|_| !grid.cells.is_empty()) {
        let rows = grid.cells.len() / columns.len();
        let mut cause = format!("the text ends after {rows} of its {height} rows");
        if layout.has_blank_water {
            cause += "; an empty row counts as water here, so remove any that are not part of a \
                      board, or give water a sign such as a dot";
        }
        return Err(at.error(RecordError::Syntax(cause)));
    }
    selection.finish().map_err(RecordError::from)?;
    Ok(titles)
}

fn selection(layout: &GridLayout, clues: &Clues) -> Result<Selection, TableError> {
    if layout.heading.is_none() && clues.hints.table.names_titles() {
        return Err(TableError::NoHeader);
    }
    Selection::new(&layout.header, &clues.hints.table.filters)
}

/// Only boards of several lines have titles between them. Among boards of one line each, a line of
/// words is an error.
fn is_title(row: &Row, layout: &GridLayout) -> bool {
    let is_alone = || !layout.has_blank_water && row.filled().count() == 1;
    layout.height.is_some()
        && (layout.separator.is_signs() || row.len() != layout.fields || is_alone())
        && reads_as_title(row, layout.separator)
}
