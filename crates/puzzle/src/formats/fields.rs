//! The parts that many formats write alike: numbers, counts, fleets and rows of cells.

use fleetgen_core::{Fleet, RulesError, Size};

use super::lines::TextLines;
use super::signs::{Alphabet, quoted};
use crate::{Error, Part, Puzzle};

/// Revealed cells, as [`Puzzle::new`] takes them.
pub(super) type Hints = Vec<(usize, usize, Part)>;

/// A whole number. `what` says what it should be, as in "a count".
pub(super) fn number(word: &str, what: &str) -> Result<usize, Error> {
    word.parse().map_err(|_| Error::Syntax(format!("{} is not {what}", quoted(word))))
}

/// Reads counts. Any of the words in `hidden` stands for a hidden count.
pub(super) fn counts(words: &[&str], hidden: &[&str]) -> Result<Vec<Option<usize>>, Error> {
    let count = |word: &&str| {
        if hidden.contains(word) { Ok(None) } else { number(word, "a count").map(Some) }
    };
    words.iter().map(count).collect()
}

/// Reads counts, and fails unless there is one for each of the `expected` rows or columns.
pub(super) fn exact_counts(
    words: &[&str],
    hidden: &[&str],
    lines: &'static str,
    expected: usize,
) -> Result<Vec<Option<usize>>, Error> {
    let counts = counts(words, hidden)?;
    if counts.len() != expected {
        return Err(Error::Counts { lines, found: counts.len(), expected });
    }
    Ok(counts)
}

/// The size of a puzzle, checked before any of its rows are read.
pub(super) fn size(width: usize, height: usize) -> Result<Size, Error> {
    let size = Size::new(width, height)?;
    if width.max(height) > Puzzle::MAX_SIDE { Err(Error::TooLarge(size)) } else { Ok(size) }
}

/// The lengths of the ships, from how many there are of length 1, of length 2 and so on.
pub(super) fn fleet_by_length(words: &[&str]) -> Result<Vec<usize>, Error> {
    let mut fleet = Vec::new();
    for (length, word) in (1..).zip(words) {
        let ships = number(word, "a number of ships")?;
        let total = fleet.len().saturating_add(ships);
        if total > Fleet::MAX_SHIPS {
            return Err(RulesError::ShipCount(total).into());
        }
        fleet.resize(total, length);
    }
    Ok(fleet)
}

/// Fails unless a row has as many cells as the board is wide.
pub(super) fn check_width(row: usize, cells: usize, size: Size) -> Result<(), Error> {
    let width = size.width();
    if cells != width {
        let message = format!("row {} has {cells} cells, and the board is {width} wide", row + 1);
        return Err(Error::Syntax(message));
    }
    Ok(())
}

/// Adds the revealed cells of a whole row to some hints.
pub(super) fn add_row(
    hints: &mut Hints,
    row: usize,
    cells: impl Iterator<Item = Result<Option<Part>, Error>>,
    size: Size,
) -> Result<(), Error> {
    let cells = cells.collect::<Result<Vec<_>, _>>()?;
    check_width(row, cells.len(), size)?;
    let revealed = cells.into_iter().enumerate();
    hints.extend(revealed.filter_map(|(column, hint)| Some((row, column, hint?))));
    Ok(())
}

/// Reads a line for each row, with a character for each cell.
pub(super) fn grid(
    lines: &mut TextLines<'_>,
    size: Size,
    signs: &Alphabet,
) -> Result<Hints, Error> {
    let mut hints = Hints::new();
    for row in 0..size.height() {
        let line = lines.expect(&format!("row {} of {}", row + 1, size.height()))?;
        let cells = line.signs().map(|sign| signs.read(sign));
        add_row(&mut hints, row, cells, size).map_err(|error| error.at_line(line.number))?;
    }
    lines.skip_remarks();
    // A typed row has a count, and no other puzzle starts with a row of unknown cells.
    let is_unknown = |sign| signs.read(sign) == Ok(None);
    if let Some(line) = lines.peek()
        && line.signs().count() == size.width()
        && line.signs().all(is_unknown)
    {
        let height = size.height();
        return Err(line.error(format!("this row is past the {height} rows that have a count")));
    }
    Ok(hints)
}
