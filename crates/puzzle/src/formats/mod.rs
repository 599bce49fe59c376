//! Puzzles as JSON Lines, as puzz.link addresses, and as text typed from a book.

mod json;
mod text;
mod url;

use crate::{Error, Puzzle};

/// Reads every puzzle of a text, in any mix of the formats. One without a name gets its number.
pub fn read_puzzles(text: &str) -> Result<Vec<Puzzle>, Error> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{feff}', "");
    let mut puzzles = Vec::new();
    let mut typed = text::Reader::default();
    let mut rest = text.as_str();
    let mut line_number = 1;
    while !rest.is_empty() {
        let placed = |error: Error| error.at_line(line_number);
        let mut bytes_read = rest.find('\n').map_or(rest.len(), |end| end + 1);
        let line = rest[..bytes_read].trim();
        if line.starts_with(['{', '[']) {
            puzzles.extend(typed.finish()?);
            bytes_read = json::read(rest, &mut puzzles).map_err(placed)?;
        } else if url::is_address(line) {
            puzzles.extend(typed.finish()?);
            puzzles.push(url::read(line).map_err(placed)?);
        } else {
            puzzles.extend(typed.line(line_number, line).map_err(placed)?);
        }
        line_number += rest[..bytes_read].matches('\n').count();
        rest = &rest[bytes_read..];
    }
    puzzles.extend(typed.finish()?);
    for (number, puzzle) in (1usize..).zip(&mut puzzles) {
        if puzzle.id.is_empty() {
            puzzle.id = number.to_string();
        }
    }
    Ok(puzzles)
}
