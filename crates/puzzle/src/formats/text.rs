//! Puzzles typed from a book.
//!
//! ```text
//! id: page 12
//! fleet: 2 1
//! . . .  2
//! . ~ .  ?
//! o . .  1
//! 1 1 1
//! ```
//!
//! Spaces between cells are optional. Row counts may stand on the left, and column counts on top.

use fleetgen_core::Size;

use super::syntax;
use crate::{Error, Part, Puzzle, usual_fleet};

/// The signs for each part. The first is the one that is written.
const SIGNS: [(Option<Part>, &str); 9] = [
    (None, "._-·"),
    (Some(Part::Water), "~w≈"),
    (Some(Part::Single), "o●"),
    (Some(Part::Middle), "+m■"),
    (Some(Part::Ship), "x◆"),
    (Some(Part::Left), "<◀"),
    (Some(Part::Right), ">▶"),
    (Some(Part::Top), "^▲"),
    (Some(Part::Bottom), "v▼"),
];

const HELP: &str =
    "cells are . unknown, ~ water, o single, + middle, x any ship part, and < > ^ v ends";

/// The lines of one puzzle so far.
#[derive(Default)]
pub(super) struct Reader {
    /// The number of its first line, or 0.
    first: usize,
    id: String,
    fleet: Option<Vec<usize>>,
    width: usize,
    rows: Vec<Option<usize>>,
    columns: Option<Vec<Option<usize>>>,
    hints: Vec<(usize, usize, Part)>,
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ",;|".contains(c)).filter(|word| !word.is_empty())
}

fn is_count(c: char) -> bool {
    c.is_ascii_digit() || c == '?'
}

fn count(word: &str) -> Result<Option<usize>, Error> {
    match word {
        "?" => Ok(None),
        _ => word.parse().map(Some).map_err(|_| {
            syntax(format!("{word:?} is not a count; write a number, or ? if it is hidden"))
        }),
    }
}

impl Reader {
    /// Takes a line, and gives the puzzle that it ends, if any.
    pub fn line(&mut self, number: usize, line: &str) -> Result<Option<Puzzle>, Error> {
        let setting =
            line.split_once(':').map(|(key, value)| (key.trim().to_lowercase(), value.trim()));
        let marked = line.replace('#', "x");
        let content = if self.is_row_with_hashes(line) {
            &marked
        } else {
            line.split('#').next().unwrap_or_default().trim()
        };
        if words(content).next().is_none() {
            return Ok(None);
        }
        let setting = setting.filter(|_| content.contains(':'));
        let counts = words(content).all(|word| word.chars().all(is_count));
        // With its column counts on top, a puzzle ends only where the next begins.
        let ended =
            if self.columns.is_some() && !self.rows.is_empty() && (counts || setting.is_some()) {
                self.finish()?
            } else {
                None
            };
        self.first = if self.first == 0 { number } else { self.first };
        match setting {
            Some((key, id)) if key == "id" || key == "name" => self.id = id.into(),
            Some((key, lengths)) if key == "fleet" || key == "ships" => {
                let lengths = words(lengths.split('#').next().unwrap_or_default());
                let lengths = lengths.map(|word| {
                    word.parse().map_err(|_| syntax(format!("{word:?} is not a ship's length")))
                });
                self.fleet = Some(lengths.collect::<Result<_, _>>()?);
            }
            Some((key, _)) => {
                return Err(syntax(format!(
                    "unknown setting {key:?}; the settings are id and fleet"
                )));
            }
            None if counts && self.columns.is_some() => {
                return Err(syntax("there are two lines of column counts"));
            }
            None if counts => {
                self.columns = Some(words(content).map(count).collect::<Result<_, _>>()?);
                if !self.rows.is_empty() {
                    return self.finish();
                }
            }
            None => self.row(content)?,
        }
        Ok(ended)
    }

    /// Whether the `#` signs of a line are ship cells, as in a solution, and not a comment.
    fn is_row_with_hashes(&self, line: &str) -> bool {
        let signs = || words(line).flat_map(str::chars).filter(|&sign| !is_count(sign));
        let is_cell =
            |sign: char| SIGNS.iter().any(|known| known.1.contains(sign.to_ascii_lowercase()));
        let shaped = if self.rows.is_empty() {
            signs().any(|sign| sign == '.')
        } else {
            signs().count() == self.width
        };
        shaped
            && (line.starts_with(is_count) != line.ends_with(is_count))
            && signs().all(|sign| sign == '#' || is_cell(sign))
    }

    fn row(&mut self, line: &str) -> Result<(), Error> {
        let line = line.trim_matches(|c: char| c.is_whitespace() || ",;|".contains(c));
        let cells = line.trim_matches(is_count);
        let (before, after) = (
            line.len() - line.trim_start_matches(is_count).len(),
            line.trim_end_matches(is_count).len(),
        );
        let signs = words(cells).flat_map(str::chars).map(|sign| {
            let known = SIGNS.iter().find(|known| known.1.contains(sign.to_ascii_lowercase()));
            known
                .map(|known| known.0)
                .ok_or_else(|| syntax(format!("{sign:?} is not a cell; {HELP}")))
        });
        let parts = signs.collect::<Result<Vec<_>, _>>()?;
        let row_count = match (&line[..before], &line[after..]) {
            ("", word) | (word, "") if !word.is_empty() => count(word)?,
            _ => {
                return Err(syntax(
                    "a row needs one count, at its start or its end; write ? if it is hidden",
                ));
            }
        };
        if !self.rows.is_empty() && parts.len() != self.width {
            return Err(syntax(format!(
                "this row has {} cells, and the first has {}",
                parts.len(),
                self.width
            )));
        }
        self.width = parts.len();
        self.hints.extend(
            parts
                .into_iter()
                .enumerate()
                .filter_map(|(column, part)| Some((self.rows.len(), column, part?))),
        );
        self.rows.push(row_count);
        Ok(())
    }

    /// Ends the puzzle that has been started, if one has.
    pub fn finish(&mut self) -> Result<Option<Puzzle>, Error> {
        let Self { first, id, fleet, width, rows, columns, hints } = std::mem::take(self);
        let puzzle = || {
            let columns = columns.filter(|_| !rows.is_empty());
            let columns = columns.ok_or_else(|| {
                syntax("the puzzle that starts here needs its rows, and a line of column counts")
            })?;
            let size = Size::new(width, rows.len())?;
            let mut puzzle = Puzzle::new(
                size,
                &fleet.map_or_else(|| usual_fleet(size), Ok)?,
                rows,
                columns,
                &hints,
            )?;
            puzzle.id = id;
            Ok(puzzle)
        };
        (first > 0)
            .then(puzzle)
            .transpose()
            .map_err(|cause| Error::Line { line: first, cause: Box::new(cause) })
    }
}

impl Puzzle {
    /// The puzzle in the text format, with its last line feed.
    pub fn to_text(&self) -> String {
        let count = |count: &Option<usize>| count.map_or("?".into(), |count| count.to_string());
        let width = self.columns().iter().map(|n| count(n).len()).max().unwrap_or(1);
        let spaced = |words: Vec<String>| {
            words.iter().map(|word| format!("{word:>width$}")).collect::<Vec<_>>().join(" ")
        };
        let id: String = self.id.chars().map(|c| if c.is_control() { ' ' } else { c }).collect();
        let fleet: Vec<String> = self.fleet().iter().map(usize::to_string).collect();
        let sign = |cell| {
            SIGNS
                .iter()
                .find(|known| known.0 == self.hint(cell))
                .map_or(".", |known| &known.1[..1])
                .to_owned()
        };
        let cells: Vec<String> = self.size().cells().map(sign).collect();
        let rows = cells
            .chunks(self.size().width())
            .zip(self.rows())
            .map(|(row, n)| format!("{}  {}\n", spaced(row.to_vec()), count(n)));
        format!(
            "id: {id}\nfleet: {}\n{}{}\n",
            fleet.join(" "),
            rows.collect::<String>(),
            spaced(self.columns().iter().map(count).collect())
        )
    }
}
