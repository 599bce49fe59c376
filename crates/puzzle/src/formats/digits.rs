//! Lines of digits with no spaces, as used in university courses on constraint satisfaction.
//!
//! ```text
//! 201     The row counts
//! 111     The column counts
//! 11      The number of ships of length 1, 2 and so on
//! 000
//! 0.0
//! S00
//! ```

use super::fields;
use super::lines::{TextLine, TextLines};
use super::signs::{Alphabet, Sign};
use crate::{Error, Part, Puzzle};

/// Some years of the course have letters for water and for the ends.
const SIGNS: Alphabet = Alphabet(&[
    Sign::unknown("0"),
    Sign::of(Part::Water, ".W"),
    Sign::of(Part::Single, "S"),
    Sign::of(Part::Middle, "M"),
    Sign::of(Part::Left, "<L"),
    Sign::of(Part::Right, ">R"),
    Sign::of(Part::Top, "^T"),
    Sign::of(Part::Bottom, "vB"),
]);

pub(super) fn read(first: TextLine, lines: &mut TextLines<'_>) -> Result<Puzzle, Error> {
    let counts = |words: &[&str]| fields::counts(words, &[]);
    let rows = by_digit(&first, counts)?;
    let columns = by_digit(&lines.expect("the column counts")?, counts)?;
    let size = fields::size(columns.len(), rows.len())?;
    let fleet = by_digit(&lines.expect("the numbers of ships")?, fields::fleet_by_length)?;
    let hints = fields::grid(lines, size, &SIGNS)?;
    Puzzle::new(size, &fleet, rows, columns, &hints)
}

/// Reads a line in which each character is a number.
fn by_digit<T>(line: &TextLine, read: impl Fn(&[&str]) -> Result<T, Error>) -> Result<T, Error> {
    let words = line.words();
    let digits: Vec<&str> = words.iter().flat_map(|word| word.split_inclusive(|_| true)).collect();
    read(&digits).map_err(|error| error.at_line(line.number))
}
