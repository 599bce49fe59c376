//! The game IDs of Boats, a puzzle in the style of Simon Tatham's collection.
//!
//! ```text
//! 3x3f2,1,1:1,1,1,2,0,1,fS
//! ```
//!
//! Before the colon are the width, the height, the longest ship, and the number of ships of length
//! 1, 2 and so on. After it come the column counts and the row counts, with `-` for a hidden one,
//! and then the cells. There a small letter skips from 1 to 26 cells, and a capital is a hint.

use fleetgen_core::{RulesError, Size};

use super::fields::{self, Hints};
use super::lines::{TextLine, TextLines, words};
use super::signs::{Alphabet, Sign, quoted};
use crate::puzzle::standard_fleet;
use crate::{Error, Part, Puzzle};

/// A part of no known shape is "vague", and a middle is a "centre".
const SIGNS: Alphabet = Alphabet(&[
    Sign::of(Part::Water, "W"),
    Sign::of(Part::Single, "S"),
    Sign::of(Part::Middle, "C"),
    Sign::of(Part::Ship, "V"),
    Sign::of(Part::Top, "T"),
    Sign::of(Part::Bottom, "B"),
    Sign::of(Part::Left, "L"),
    Sign::of(Part::Right, "R"),
]);

/// The longest ship where an ID names none.
const USUAL_LONGEST: usize = 4;

/// Whether a line starts as an ID does, as in `6x6f3`, or as in `6x6:`.
pub(super) fn begins(line: &str) -> bool {
    let after_number = |text| Some(split_number(text)).filter(|(digits, _)| !digits.is_empty());
    let after_size = after_number(line)
        .and_then(|(_, rest)| rest.strip_prefix(['x', 'X']))
        .and_then(after_number);
    after_size.is_some_and(|(_, rest)| {
        rest.starts_with(':') || (rest.starts_with(['f', 'F']) && rest.contains([':', '#']))
    })
}

/// The digits at the start of a text, and the rest.
fn split_number(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()))
}

pub(super) fn read(line: TextLine, _: &mut TextLines<'_>) -> Result<Puzzle, Error> {
    let Some((settings, description)) = line.text.split_once(':') else {
        return Err(Error::syntax(
            "there is a random seed, which only Boats can expand; copy its game ID instead",
        ));
    };
    if settings.contains(['X', 'F']) {
        return Err(Error::syntax(
            "letter case has a meaning, and the size is in capitals; copy the ID as Boats gives it",
        ));
    }
    let (width, rest) = split_number(settings);
    let (height, rest) = split_number(&rest[1..]);
    let size =
        fields::size(fields::number(width, "a width")?, fields::number(height, "a height")?)?;
    let fleet = read_fleet(rest)?;

    let cells_start = description.find(char::is_alphabetic).unwrap_or(description.len());
    let (counts, cells) = description.split_at(cells_start);
    let mut columns = fields::counts(&words(counts).collect::<Vec<_>>(), &["-"])?;
    let expected = size.width() + size.height();
    if columns.len() != expected {
        let found = columns.len();
        let message = format!("there are {found} counts, and the {size} board has {expected}");
        return Err(Error::Syntax(message));
    }
    let rows = columns.split_off(size.width());
    Puzzle::new(size, &fleet, rows, columns, &read_hints(cells, size)?)
}

/// Reads what follows the size, such as `f3dn,3,2,1`. The letters after the number are the grade.
fn read_fleet(settings: &str) -> Result<Vec<usize>, Error> {
    let Some(settings) = settings.strip_prefix('f') else {
        return Ok(standard_fleet(USUAL_LONGEST));
    };
    let (longest, rest) = split_number(settings);
    let longest = fields::number(longest, "the length of the longest ship")?;
    if longest > Puzzle::MAX_SIDE {
        return Err(RulesError::ShipLength(longest).into());
    }
    let ships: Vec<&str> = words(rest.trim_start_matches(char::is_alphabetic)).collect();
    if ships.len() > longest {
        let lengths = ships.len();
        let message = format!("the fleet has {lengths} lengths, and f{longest} allows {longest}");
        return Err(Error::Syntax(message));
    }
    if ships.is_empty() { Ok(standard_fleet(longest)) } else { fields::fleet_by_length(&ships) }
}

fn read_hints(cells: &str, size: Size) -> Result<Hints, Error> {
    let mut hints = Hints::new();
    let mut index = 0;
    for sign in words(cells).flat_map(str::chars) {
        if sign.is_ascii_lowercase() {
            index += sign as usize - 'a' as usize + 1;
        } else {
            let part = SIGNS.read(sign)?.expect("every sign here reveals something");
            hints.push((index / size.width(), index % size.width(), part));
            index += 1;
        }
        if index > size.area() {
            let message =
                format!("the cells {} run past the end of the {size} board", quoted(cells));
            return Err(Error::Syntax(message));
        }
    }
    Ok(hints)
}
