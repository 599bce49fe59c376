//! The puzzles of janko.at, as the puzzlekit dataset stores them.
//!
//! ```text
//! 3 3 1 1     The height, the width, and the number of ships of length 1, 2 and so on
//! 1 1 1       The column counts
//! 2 0 1       The row counts
//! - - -
//! - x -
//! o - -
//! ```

use super::fields;
use super::lines::{TextLine, TextLines};
use super::signs::{Alphabet, Sign};
use crate::{Error, Part, Puzzle};

/// The ends are named for the points of the compass.
pub(crate) const SIGNS: Alphabet = Alphabet(&[
    Sign::unknown("-."),
    Sign::of(Part::Water, "x"),
    Sign::of(Part::Single, "o"),
    Sign::of(Part::Middle, "m"),
    Sign::of(Part::Top, "n"),
    Sign::of(Part::Bottom, "s"),
    Sign::of(Part::Left, "w"),
    Sign::of(Part::Right, "e"),
]);

const HIDDEN_COUNTS: &[&str] = &["-", "-1", "?"];

pub(super) fn read(first: TextLine, lines: &mut TextLines<'_>) -> Result<Puzzle, Error> {
    let words = first.words();
    let Some(([height, width], ships @ [_, ..])) = words.split_first_chunk() else {
        return Err(Error::syntax(
            "the first line needs the size, and then the number of ships of each length",
        ));
    };
    let mut height = fields::number(height, "a height")?;
    let mut width = fields::number(width, "a width")?;
    let fleet = fields::fleet_by_length(ships)?;

    let column_line = lines.expect("the column counts")?;
    // The column counts show which side is which, so the size may be written in either order.
    if column_line.words().len() == height {
        std::mem::swap(&mut height, &mut width);
    }
    let size = fields::size(width, height)?;
    let columns = counts(&column_line, "column", width)?;
    let rows = counts(&lines.expect("the row counts")?, "row", height)?;
    let hints = fields::grid(lines, size, &SIGNS)?;
    Puzzle::new(size, &fleet, rows, columns, &hints)
}

fn counts(
    line: &TextLine,
    lines: &'static str,
    expected: usize,
) -> Result<Vec<Option<usize>>, Error> {
    fields::exact_counts(&line.words(), HIDDEN_COUNTS, lines, expected)
        .map_err(|error| error.at_line(line.number))
}
