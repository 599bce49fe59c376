//! The format of a university course's Bimaru project. The board is 10x10, with the usual fleet.
//!
//! ```text
//! ROW     2 3 2 2 3 0 1 3 2 2
//! COLUMN  6 0 1 0 2 1 3 1 2 4
//! 2                               The number of hints
//! HINT    0 0 T                   The row and the column, from 0, and the part
//! HINT    1 6 M
//! ```

use super::fields::{self, Hints};
use super::lines::{TextLine, TextLines, words};
use super::signs::{Alphabet, Sign};
use crate::puzzle::standard_fleet;
use crate::{Error, Part, Puzzle};

const SIDE: usize = 10;
const LONGEST_SHIP: usize = 4;

/// A single is a "circle". Solutions in this format show water as a dot.
pub(crate) const SIGNS: Alphabet = Alphabet(&[
    Sign::of(Part::Water, "W."),
    Sign::of(Part::Single, "CS"),
    Sign::of(Part::Middle, "M"),
    Sign::of(Part::Top, "T"),
    Sign::of(Part::Bottom, "B"),
    Sign::of(Part::Left, "L"),
    Sign::of(Part::Right, "R"),
]);

fn has_keyword(line: &str, keyword: &str) -> bool {
    words(line).next().is_some_and(|word| word.eq_ignore_ascii_case(keyword))
}

pub(super) fn begins(line: &str) -> bool {
    ["ROW", "COLUMN", "HINT"].iter().any(|keyword| has_keyword(line, keyword))
}

pub(super) fn read(first: TextLine, lines: &mut TextLines<'_>) -> Result<Puzzle, Error> {
    let second = lines.expect("its ROW and COLUMN lines")?;
    let (row_line, column_line) =
        if has_keyword(&first.text, "COLUMN") { (second, first) } else { (first, second) };
    let rows = counts(&row_line, "ROW", "row")?;
    let columns = counts(&column_line, "COLUMN", "column")?;

    let total_line = lines.expect("the number of hints")?;
    let stated = fields::number(&total_line.words().join(" "), "the number of hints");
    let stated = stated.map_err(|error| error.at_line(total_line.number))?;
    let mut hints = Hints::new();
    lines.skip_remarks();
    while let Some(line) = lines.next_if(|line| has_keyword(line, "HINT")) {
        if hints.len() == SIDE * SIDE {
            return Err(line.error("there are more hints than cells"));
        }
        hints.push(hint(&line).map_err(|error| error.at_line(line.number))?);
        lines.skip_remarks();
    }
    if hints.len() != stated {
        let found = hints.len();
        let message = format!("this says {stated} hints, and {found} HINT lines follow");
        return Err(total_line.error(message));
    }
    Puzzle::new(fields::size(SIDE, SIDE)?, &standard_fleet(LONGEST_SHIP), rows, columns, &hints)
}

fn counts(
    line: &TextLine,
    keyword: &str,
    lines: &'static str,
) -> Result<Vec<Option<usize>>, Error> {
    let words = line.words();
    let Some((_, counts)) = words.split_first().filter(|_| has_keyword(&line.text, keyword)) else {
        return Err(line.error(format!("this line should be {keyword} and {SIDE} counts")));
    };
    fields::exact_counts(counts, &["?"], lines, SIDE).map_err(|error| error.at_line(line.number))
}

fn hint(line: &TextLine) -> Result<(usize, usize, Part), Error> {
    let [_, row, column, sign] = line.words()[..] else {
        return Err(Error::syntax("a hint is HINT, a row, a column and a letter"));
    };
    let row = fields::number(row, "a row")?;
    let column = fields::number(column, "a column")?;
    if row.max(column) >= SIDE {
        return Err(Error::HintOffBoard { row, column, size: fields::size(SIDE, SIDE)? });
    }
    Ok((row, column, SIGNS.read_word(sign)?.expect("every sign here reveals something")))
}
