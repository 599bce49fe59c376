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
use fleetgen_core::text::is_hidden;

use crate::puzzle::count_label;
use crate::{Error, Part, Puzzle, usual_fleet};

/// The ways to write one kind of cell.
struct Spelling {
    /// What the cell reveals.
    hint: Option<Part>,
    written: char,
    also_read: &'static str,
}

const SPELLINGS: [Spelling; 9] = [
    Spelling { hint: None, written: '.', also_read: "_-·" },
    Spelling { hint: Some(Part::Water), written: '~', also_read: "w≈" },
    Spelling { hint: Some(Part::Single), written: 'o', also_read: "●" },
    Spelling { hint: Some(Part::Middle), written: '+', also_read: "m■" },
    Spelling { hint: Some(Part::Ship), written: 'x', also_read: "◆" },
    Spelling { hint: Some(Part::Left), written: '<', also_read: "◀" },
    Spelling { hint: Some(Part::Right), written: '>', also_read: "▶" },
    Spelling { hint: Some(Part::Top), written: '^', also_read: "▲" },
    Spelling { hint: Some(Part::Bottom), written: 'v', also_read: "▼" },
];

const HELP: &str =
    "cells are . unknown, ~ water, o single, + middle, x any ship part, and < > ^ v ends";

fn spelling(sign: char) -> Option<&'static Spelling> {
    let sign = sign.to_ascii_lowercase();
    SPELLINGS.iter().find(|known| known.written == sign || known.also_read.contains(sign))
}

fn written_sign(hint: Option<Part>) -> char {
    SPELLINGS.iter().find(|known| known.hint == hint).expect("every cell has a sign").written
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;|".contains(c)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty())
}

fn without_comment(text: &str) -> &str {
    text.split('#').next().unwrap_or_default().trim()
}

/// Whether a character can be part of a count.
fn is_count(c: char) -> bool {
    c.is_ascii_digit() || c == '?'
}

fn read_count(word: &str) -> Result<Option<usize>, Error> {
    match word.parse() {
        Ok(count) => Ok(Some(count)),
        Err(_) if word == "?" => Ok(None),
        Err(_) => Err(Error::Syntax(format!(
            "{word:?} is not a count; write a number, or ? if it is hidden"
        ))),
    }
}

fn read_length(word: &str) -> Result<usize, Error> {
    word.parse().map_err(|_| Error::Syntax(format!("{word:?} is not a ship's length")))
}

fn read_cell(sign: char) -> Result<Option<Part>, Error> {
    match spelling(sign) {
        Some(known) => Ok(known.hint),
        None => Err(Error::Syntax(format!("{sign:?} is not a cell; {HELP}"))),
    }
}

/// The lines of one puzzle so far.
#[derive(Default)]
pub(super) struct Reader {
    /// The number of its first line, once it has one.
    first_line: Option<usize>,
    id: String,
    fleet: Option<Vec<usize>>,
    width: usize,
    rows: Vec<Option<usize>>,
    columns: Option<Vec<Option<usize>>>,
    hints: Vec<(usize, usize, Part)>,
}

impl Reader {
    /// Takes a line, and gives the puzzle that it ends, if any.
    pub fn line(&mut self, number: usize, line: &str) -> Result<Option<Puzzle>, Error> {
        let content = if self.is_row_with_hashes(line) {
            &line.replace('#', "x")
        } else {
            without_comment(line)
        };
        if words(content).next().is_none() {
            return Ok(None);
        }
        // The value comes from the whole line, since an id may hold a `#`.
        let setting = line.split_once(':').filter(|_| content.contains(':'));
        let is_column_counts = words(content).all(|word| word.chars().all(is_count));

        // With its column counts on top, a puzzle ends only where the next begins.
        let begins_next = self.is_complete() && (is_column_counts || setting.is_some());
        let ended = if begins_next { self.finish()? } else { None };
        self.first_line.get_or_insert(number);
        if let Some((key, value)) = setting {
            self.setting(key, value)?;
        } else if is_column_counts {
            self.column_counts(content)?;
            if self.is_complete() {
                return self.finish();
            }
        } else {
            self.row(content)?;
        }
        Ok(ended)
    }

    fn is_complete(&self) -> bool {
        self.columns.is_some() && !self.rows.is_empty()
    }

    /// Whether the `#` signs of a line are ship cells, as in a solution, and not a comment.
    fn is_row_with_hashes(&self, line: &str) -> bool {
        let signs = || words(line).flat_map(str::chars).filter(|&sign| !is_count(sign));
        let shaped = if self.rows.is_empty() {
            signs().any(|sign| sign == '.')
        } else {
            signs().count() == self.width
        };
        let has_one_count = line.starts_with(is_count) != line.ends_with(is_count);
        shaped && has_one_count && signs().all(|sign| sign == '#' || spelling(sign).is_some())
    }

    fn setting(&mut self, key: &str, value: &str) -> Result<(), Error> {
        match key.trim().to_lowercase().as_str() {
            "id" | "name" => self.id = value.trim().into(),
            "fleet" | "ships" => {
                let lengths = words(without_comment(value)).map(read_length);
                self.fleet = Some(lengths.collect::<Result<_, _>>()?);
            }
            key => {
                let message = format!("unknown setting {key:?}; the settings are id and fleet");
                return Err(Error::Syntax(message));
            }
        }
        Ok(())
    }

    fn column_counts(&mut self, line: &str) -> Result<(), Error> {
        if self.columns.is_some() {
            return Err(Error::syntax("there are two lines of column counts"));
        }
        self.columns = Some(words(line).map(read_count).collect::<Result<_, _>>()?);
        Ok(())
    }

    fn row(&mut self, line: &str) -> Result<(), Error> {
        let line = line.trim_matches(is_separator);
        let signs = words(line.trim_matches(is_count)).flat_map(str::chars);
        let cells = signs.map(read_cell).collect::<Result<Vec<_>, _>>()?;
        let count_before = &line[..line.len() - line.trim_start_matches(is_count).len()];
        let count_after = &line[line.trim_end_matches(is_count).len()..];
        let count = match (count_before, count_after) {
            ("", word) | (word, "") if !word.is_empty() => read_count(word)?,
            _ => {
                return Err(Error::syntax(
                    "a row needs one count, at its start or its end; write ? if it is hidden",
                ));
            }
        };
        let width = cells.len();
        if !self.rows.is_empty() && width != self.width {
            let message = format!("this row has {width} cells, and the first has {}", self.width);
            return Err(Error::Syntax(message));
        }
        self.width = width;
        for (column, hint) in cells.into_iter().enumerate() {
            if let Some(part) = hint {
                self.hints.push((self.rows.len(), column, part));
            }
        }
        self.rows.push(count);
        Ok(())
    }

    /// Ends the puzzle that has been started, if one has.
    pub fn finish(&mut self) -> Result<Option<Puzzle>, Error> {
        let Some(first_line) = self.first_line else { return Ok(None) };
        std::mem::take(self).into_puzzle().map(Some).map_err(|error| error.at_line(first_line))
    }

    fn into_puzzle(self) -> Result<Puzzle, Error> {
        let Some(columns) = self.columns.filter(|_| !self.rows.is_empty()) else {
            return Err(Error::syntax(
                "the puzzle that starts here needs its rows, and a line of column counts",
            ));
        };
        let size = Size::new(self.width, self.rows.len())?;
        let fleet = match self.fleet {
            Some(fleet) => fleet,
            None => usual_fleet(size)?,
        };
        let mut puzzle = Puzzle::new(size, &fleet, self.rows, columns, &self.hints)?;
        puzzle.id = self.id;
        Ok(puzzle)
    }
}

impl Puzzle {
    /// The puzzle in the text format, with its last line feed.
    ///
    /// In the id, a control character becomes a space. Other characters that would act on a display
    /// instead of showing are left out.
    pub fn to_text(&self) -> String {
        let id = self.id.replace(char::is_control, " ").replace(is_hidden, "");
        let fleet: Vec<String> = self.lengths().map(|length| length.to_string()).collect();
        let mut text = format!("id: {id}\nfleet: {}\n", fleet.join(" "));

        let labels: Vec<String> = self.columns().iter().copied().map(count_label).collect();
        let cell_width = labels.iter().map(String::len).max().unwrap_or(1);
        let aligned = |words: &[String]| {
            let padded: Vec<_> = words.iter().map(|word| format!("{word:>cell_width$}")).collect();
            padded.join(" ")
        };
        let signs: Vec<String> =
            self.size().cells().map(|cell| written_sign(self.hint(cell)).into()).collect();
        for (row, &count) in signs.chunks(self.size().width()).zip(self.rows()) {
            text += &format!("{}  {}\n", aligned(row), count_label(count));
        }
        text + &aligned(&labels) + "\n"
    }
}
