//! The data files of `solbat`, among the MiniZinc benchmarks.
//!
//! ```text
//! height = 3;  width = 3;  maxship = 2;
//! ship = [1, 1];                              % The number of ships of length 1, 2 and so on
//! hint = [| 0, 0, 0 | 0, 1, 0 | 2, 0, 0 |];
//! rowsum = [2, 0, 1];
//! colsum = [1, 1, 1];
//! ```
//!
//! The assignments may come in any order, and the next puzzle starts where a name comes again.

use fleetgen_core::Size;
use fleetgen_import::json::MAX_VALUE_BYTES;

use super::fields::{self, Hints};
use super::lines::{TextLine, TextLines, words};
use super::signs::{Alphabet, Sign, quoted};
use crate::{Error, Part, Puzzle};

const SIGNS: Alphabet = Alphabet(&[
    Sign::unknown("0"),
    Sign::of(Part::Water, "1"),
    Sign::of(Part::Single, "2"),
    Sign::of(Part::Left, "3"),
    Sign::of(Part::Right, "4"),
    Sign::of(Part::Top, "5"),
    Sign::of(Part::Bottom, "6"),
    Sign::of(Part::Middle, "7"),
]);

const NAMES: [&str; 7] = ["height", "width", "maxship", "ship", "hint", "rowsum", "colsum"];

/// The name that a text assigns to, and the rest of it.
fn split_assignment(text: &str) -> Option<(String, &str)> {
    let (name, value) = text.split_once('=')?;
    let name = name.trim();
    let is_name = name.starts_with(char::is_alphabetic)
        && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    is_name.then(|| (name.to_lowercase(), value))
}

pub(super) fn begins(line: &str) -> bool {
    split_assignment(line).is_some()
}

struct Assignment {
    name: String,
    /// The value, at the line on which it starts.
    value: TextLine,
}

/// The assignments of one puzzle.
#[derive(Default)]
struct Assignments {
    assignments: Vec<Assignment>,
    /// Whether the last of them still lacks its semicolon.
    is_open: bool,
}

pub(super) fn read(first: TextLine, lines: &mut TextLines<'_>) -> Result<Puzzle, Error> {
    let mut data = Assignments::default();
    data.add_line(&first)?;
    while let Some(line) = lines.next_if(|line| data.continues_with(line)) {
        data.add_line(&line)?;
    }
    data.into_puzzle()
}

impl Assignments {
    fn find(&self, name: &str) -> Option<&TextLine> {
        self.assignments.iter().find(|known| known.name == name).map(|known| &known.value)
    }

    fn continues_with(&self, line: &str) -> bool {
        match split_assignment(line) {
            Some((name, _)) => self.find(&name).is_none(),
            None => self.is_open || line.starts_with('%') || self.assignments.len() < NAMES.len(),
        }
    }

    fn add_line(&mut self, line: &TextLine) -> Result<(), Error> {
        let code = line.text.split('%').next().unwrap_or_default();
        for statement in code.split_inclusive(';') {
            let text = statement.trim_end_matches(';');
            match (split_assignment(text), self.assignments.last_mut()) {
                (Some((name, value)), _) => self.assign(name, value, line)?,
                (None, Some(Assignment { value, .. })) if self.is_open => {
                    value.text.extend([" ", text]);
                    if value.text.len() > MAX_VALUE_BYTES {
                        return Err(value.error("this value has no semicolon to end it"));
                    }
                }
                (None, _) if words(text).next().is_none() => continue,
                (None, _) => {
                    let message = format!("{} is not an assignment", quoted(text.trim()));
                    return Err(line.error(message));
                }
            }
            self.is_open = !statement.ends_with(';');
        }
        Ok(())
    }

    fn assign(&mut self, name: String, value: &str, line: &TextLine) -> Result<(), Error> {
        if !NAMES.contains(&name.as_str()) {
            let names = NAMES.join(", ");
            return Err(line.error(format!("{} is not one of the names {names}", quoted(&name))));
        }
        if self.find(&name).is_some() {
            return Err(line.error(format!("{name} is given twice")));
        }
        let value = TextLine { number: line.number, text: value.into() };
        self.assignments.push(Assignment { name, value });
        Ok(())
    }

    /// Reads the value of a name, and adds its line number to any error.
    fn read<T>(&self, name: &str, read: impl Fn(&str) -> Result<T, Error>) -> Result<T, Error> {
        let value = self.find(name).ok_or_else(|| Error::Syntax(format!("{name} is missing")))?;
        read(value.text.trim()).map_err(|error| error.at_line(value.number))
    }

    fn into_puzzle(self) -> Result<Puzzle, Error> {
        let mut height = self.read("height", |value| fields::number(value, "a height"))?;
        let mut width = self.read("width", |value| fields::number(value, "a width"))?;
        let longest = self.read("maxship", |value| fields::number(value, "a length"))?;
        // The model uses `width` for the number of rows, although its comments say the opposite.
        // Files follow either, so the row counts decide.
        if self.read("rowsum", |value| Ok(items(value)?.len()))? == width {
            std::mem::swap(&mut height, &mut width);
        }
        let size = fields::size(width, height)?;
        let fleet = self.read("ship", |value| {
            let ships = items(value)?;
            if ships.len() != longest {
                let found = ships.len();
                let message = format!("ship has {found} numbers, and maxship is {longest}");
                return Err(Error::Syntax(message));
            }
            fields::fleet_by_length(&ships)
        })?;
        let counts = |value: &str, lines, expected| {
            fields::exact_counts(&items(value)?, &[], lines, expected)
        };
        let rows = self.read("rowsum", |value| counts(value, "row", height))?;
        let columns = self.read("colsum", |value| counts(value, "column", width))?;
        let hints = self.read("hint", |value| read_hints(value, size))?;
        Puzzle::new(size, &fleet, rows, columns, &hints)
    }
}

/// What is between the brackets of an array, which may be inside a call such as `array2d`.
fn inside_brackets(value: &str) -> Result<&str, Error> {
    let inside = value.split_once('[').and_then(|(_, rest)| rest.rsplit_once(']'));
    match inside {
        Some((inside, after)) if after.trim_matches([')', ' ']).is_empty() => Ok(inside),
        _ => Err(Error::Syntax(format!("{} is not an array in square brackets", quoted(value)))),
    }
}

fn items(value: &str) -> Result<Vec<&str>, Error> {
    Ok(words(inside_brackets(value)?).collect())
}

/// Reads rows between bars, or one flat list of all the cells.
fn read_hints(value: &str, size: Size) -> Result<Hints, Error> {
    let inside = inside_brackets(value)?;
    let rows: Vec<Vec<&str>> = if inside.contains('|') {
        let rows = inside.split('|').map(|row| words(row).collect::<Vec<_>>());
        rows.filter(|row| !row.is_empty()).collect()
    } else {
        items(value)?.chunks(size.width()).map(Vec::from).collect()
    };
    if rows.len() != size.height() {
        let found = rows.len();
        let message = format!("hint has {found} rows, and the board has {}", size.height());
        return Err(Error::Syntax(message));
    }
    let mut hints = Hints::new();
    for (row, signs) in rows.iter().enumerate() {
        fields::add_row(&mut hints, row, signs.iter().map(|sign| SIGNS.read_word(sign)), size)?;
    }
    Ok(hints)
}
