//! Boards in text that is not JSON: CSV, rows of signs, and our `grid` and `coords`.
//!
//! The first lines settle how the text is laid out. Every later line must then agree, so a line is
//! skipped only if it is blank, or is a title or a header between boards.

mod columns;
mod coords;
mod digits;
mod grids;
mod layout;
mod titled;
mod words;

use std::io::Read;

use fleetgen_core::text::grouped;
use layout::GridLayout;
use serde::de::IgnoredAny;
use titled::TitledLayout;
use words::has_word;

use super::stream::{HEAD_BYTES, Take};
use super::{Clues, Location, RecordError, Skipped, StreamError};
use crate::TableError;
use crate::table::{Preview, Row, Separator};

/// Gives each board of a text to `take`. `head` is the start of the same text.
pub(super) fn read_rows<E>(
    input: &mut dyn Read,
    head: &[u8],
    clues: &Clues,
    take: &mut Take<'_, E>,
) -> Result<Skipped, StreamError<E>> {
    let at_start = |cause| Location::line(1).error(cause);
    let head = whole_lines(head)?;
    let lines = Preview::new(head, Separator::Signs).rows;
    if let Some(json) = lines.iter().find(|line| is_json(line.text().trim())) {
        let cause = format!("JSON starts on line {}, so remove the text around it", json.line());
        return Err(at_start(RecordError::Syntax(cause)));
    }
    let previews = Preview::all(head);
    let layout = if let Some(titled) = TitledLayout::find(head, &previews, clues)? {
        let Some(layout) = titled.as_grid() else {
            let above = lines.iter().take_while(|line| line.line() < titled.first_line);
            let note = note_on_titles(above.filter(|line| has_word(line.text())).count() as u64);
            return Ok(Skipped { columns: titled.read(input, clues, take)?, note });
        };
        layout
    } else if coords::is_coords(&lines, clues) && !clues.hints.table.names_titles() {
        let note = note_on_titles(coords::read(input, clues, take)?);
        return Ok(Skipped { columns: Vec::new(), note });
    } else {
        GridLayout::find(head, previews, clues).map_err(at_start)?
    };
    let note = note_on_titles(grids::read(input, &layout, clues, take)?);
    Ok(Skipped { columns: layout.other_titles(), note })
}

/// The whole lines of the head of a text.
fn whole_lines(head: &[u8]) -> Result<&str, RecordError> {
    let last_end = head.iter().rposition(|byte| matches!(byte, b'\n' | b'\r'));
    let mut lines = &head[..last_end.filter(|_| head.len() == HEAD_BYTES).unwrap_or(head.len())];
    while let [rest @ .., 0 | 0x1a] = lines {
        lines = rest;
    }
    if lines.contains(&0) {
        let cause = "it is binary data of an unknown kind; save the boards as JSON, CSV, .npy, \
                     .npz or Parquet, and any text as UTF-8";
        return Err(RecordError::Syntax(cause.into()));
    }
    str::from_utf8(lines).map_err(|error| {
        let line_ends = lines[..error.valid_up_to()].iter().filter(|&&byte| byte == b'\n');
        TableError::NotUtf8(line_ends.count() as u64 + 1).into()
    })
}

fn is_json(line: &str) -> bool {
    let is_value = line.starts_with(['[', '{']) && serde_json::from_str::<IgnoredAny>(line).is_ok();
    is_value || line == "[" || line == "{"
}

fn note_on_titles(lines: u64) -> Option<String> {
    match lines {
        0 => None,
        1 => Some("skipped a line that reads as a title".into()),
        _ => Some(format!("skipped {} lines that read as titles", grouped(lines))),
    }
}

/// The error for a row that is longer or shorter than the others.
fn uneven<E>(row: &Row, fields: usize, separator: Separator) -> StreamError<E> {
    let unit = if separator.is_signs() { "signs" } else { "fields" };
    let cause = format!("the line has {} {unit}, and the others have {fields}", row.len());
    Location::line(row.line()).error(RecordError::Syntax(cause))
}
