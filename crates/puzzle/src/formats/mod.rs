//! Puzzles as JSON Lines, as puzz.link addresses, and as text typed from a book.

mod json;
mod text;
mod url;

use crate::{Error, Puzzle};

/// Reads every puzzle of a text, in any mix of the formats. One without a name gets its number.
pub fn read_puzzles(text: &str) -> Result<Vec<Puzzle>, Error> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{feff}', "");
    let (mut puzzles, mut typed) = (Vec::new(), text::Reader::default());
    let (mut rest, mut number) = (text.as_str(), 1);
    while !rest.is_empty() {
        let at = |cause| match cause {
            placed @ Error::Line { .. } => placed,
            cause => Error::Line { line: number, cause: Box::new(cause) },
        };
        let mut used = rest.find('\n').map_or(rest.len(), |end| end + 1);
        let line = rest[..used].trim();
        if line.starts_with(['{', '[']) {
            puzzles.extend(typed.finish()?);
            let found;
            (found, used) = json::read(rest).map_err(at)?;
            puzzles.extend(found);
        } else if line.starts_with("http")
            || (line.contains("battleship/") && !line.starts_with('#'))
        {
            puzzles.extend(typed.finish()?);
            puzzles.push(url::read(line).map_err(at)?);
        } else {
            puzzles.extend(typed.line(number, line).map_err(at)?);
        }
        number += rest[..used].matches('\n').count();
        rest = &rest[used..];
    }
    puzzles.extend(typed.finish()?);
    for (number, puzzle) in (1..).zip(&mut puzzles).filter(|(_, puzzle)| puzzle.id.is_empty()) {
        puzzle.id = format!("{number}");
    }
    Ok(puzzles)
}

fn syntax(message: impl ToString) -> Error {
    Error::Syntax(message.to_string())
}
