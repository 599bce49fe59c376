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
//! A line `solution:` or `answer:` and the rows of a grid may follow a puzzle.

use fleetgen_core::Size;
use fleetgen_core::text::is_hidden;
use fleetgen_import::table::title_key;
use serde_json::json;

use super::lines::{TextLine, TextLines, is_separator, without_comment, words};
use super::signs::{Alphabet, Sign, quoted};
use super::{begins_other_format, fields};
use crate::puzzle::count_label;
use crate::{Error, Grid, Part, Puzzle, usual_fleet};

const SIGNS: Alphabet = Alphabet(&[
    Sign::unknown("._-·"),
    Sign::of(Part::Water, "~w≈"),
    Sign::of(Part::Single, "o●"),
    Sign::of(Part::Middle, "+m■"),
    Sign::of(Part::Ship, "x◆"),
    Sign::of(Part::Left, "<◀"),
    Sign::of(Part::Right, ">▶"),
    Sign::of(Part::Top, "^▲"),
    Sign::of(Part::Bottom, "v▼"),
]);

/// The settings that hold a grid, and become keys of the puzzle's JSON.
const GRID_KEYS: [&str; 2] = ["solution", "answer"];

/// Whether a character can be part of a count.
fn is_count(c: char) -> bool {
    c.is_ascii_digit() || c == '?'
}

fn read_count(word: &str) -> Result<Option<usize>, Error> {
    let expected = "a count; write a number, or ? if it is hidden";
    if word == "?" { Ok(None) } else { fields::number(word, expected).map(Some) }
}

/// Whether a line is the setting that names a puzzle, whose value may be any text.
pub(super) fn is_name(line: &str) -> bool {
    line.split_once(':').is_some_and(|(key, _)| ["id", "name"].contains(&&*title_key(key)))
}

/// Whether a line between two puzzles is a comment or is empty.
pub(super) fn is_remark(line: &str) -> bool {
    TypedPuzzle::default().is_remark(line)
}

/// Whether a line is a comment in MiniZinc or JSON, a Markdown fence, or Excel's `sep=`.
fn is_foreign_remark(line: &str) -> bool {
    let is_fence =
        line.strip_prefix("```").is_some_and(|tag| tag.chars().all(char::is_alphanumeric));
    is_fence || ["%", "//", "sep="].iter().any(|start| line.starts_with(start))
}

/// Whether a line is prose, such as a title, and not a mistyped row.
fn is_prose(line: &str) -> bool {
    let strange =
        |word: &str| word.chars().filter(|&c| c.is_alphabetic() && !SIGNS.contains(c)).count();
    words(line).any(|word| strange(word) >= 2)
}

pub(super) fn read(first: TextLine, lines: &mut TextLines<'_>) -> Result<Puzzle, Error> {
    let mut typed = TypedPuzzle::default();
    let mut next = Some(first);
    while let Some(line) = next {
        let had_columns = typed.columns.is_some();
        typed.line(&line.text).map_err(|error| error.at_line(line.number))?;
        // With its column counts on top, a puzzle ends only where the next begins.
        if typed.is_complete() && !had_columns {
            break;
        }
        next = lines.next_if(|line| typed.continues_with(line));
    }
    typed.into_puzzle()
}

/// Reads any solution or answer that follows a puzzle, as rows on their own lines or on one.
pub(super) fn read_grids(puzzle: &mut Puzzle, lines: &mut TextLines<'_>) {
    let key_of = |line: &str| {
        let (key, _) = line.split_once(':')?;
        GRID_KEYS.into_iter().find(|&known| title_key(key) == known)
    };
    let is_row = |line: &str| !line.contains(':') && !begins_other_format(line);
    while let Some(heading) = lines.next_if(|line| key_of(line).is_some()) {
        let key = key_of(&heading.text).expect("the line was chosen for its key");
        let (_, value) = heading.text.split_once(':').expect("a key ends in a colon");
        let mut rows: Vec<String> = Vec::new();
        if words(value).next().is_some() {
            rows.extend(value.split('/').map(|row| row.trim().into()));
        } else {
            let following = std::iter::from_fn(|| lines.next_if(is_row));
            let is_filled = |line: &str| words(line).next().is_some() && !is_foreign_remark(line);
            let filled = following.filter(|line| is_filled(&line.text));
            rows.extend(filled.take(puzzle.size().height()).map(|line| line.text));
        }
        puzzle.other_keys.insert(key.into(), json!(rows));
    }
}

/// The lines of one puzzle so far.
#[derive(Default)]
struct TypedPuzzle {
    id: String,
    fleet: Option<Vec<usize>>,
    width: usize,
    rows: Vec<Option<usize>>,
    columns: Option<Vec<Option<usize>>>,
    hints: Vec<(usize, usize, Part)>,
}

fn is_column_counts(content: &str) -> bool {
    words(content).all(|word| word.chars().all(is_count))
}

impl TypedPuzzle {
    fn is_remark(&self, line: &str) -> bool {
        let is_empty = words(without_comment(line)).next().is_none();
        (is_empty && !self.is_row_with_hashes(line)) || is_foreign_remark(line)
    }

    fn continues_with(&self, line: &str) -> bool {
        if self.is_remark(line) || self.is_row_with_hashes(line) {
            return true;
        }
        let content = without_comment(line);
        let begins_next = content.contains(':') || is_column_counts(content);
        let has_ended = self.is_complete() && begins_next;
        !has_ended && !begins_other_format(line)
    }

    fn line(&mut self, line: &str) -> Result<(), Error> {
        if self.is_row_with_hashes(line) {
            return self.row(&line.replace('#', "x"));
        }
        let content = without_comment(line);
        // The value comes from the whole line, since an id may hold a `#`.
        match line.split_once(':').filter(|_| content.contains(':')) {
            _ if self.is_remark(line) => Ok(()),
            Some((key, value)) => self.setting(key, value),
            None if is_column_counts(content) => self.column_counts(content),
            None if is_prose(content) => Err(Error::Syntax(format!(
                "{} is not part of a puzzle in any format; if it is a title, start it with #. A \
                 drawing for the terminal cannot be read back, so save puzzles as JSON or text",
                quoted(content)
            ))),
            None => self.row(content),
        }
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
        shaped && has_one_count && signs().all(|sign| sign == '#' || SIGNS.contains(sign))
    }

    fn setting(&mut self, key: &str, value: &str) -> Result<(), Error> {
        match title_key(key).as_str() {
            "id" | "name" => self.id = value.trim().into(),
            "fleet" | "ships" if self.fleet.is_some() => {
                return Err(Error::syntax("the fleet is given twice"));
            }
            "fleet" | "ships" => {
                let lengths = words(without_comment(value));
                let lengths = lengths.map(|word| fields::number(word, "a ship's length"));
                self.fleet = Some(lengths.collect::<Result<_, _>>()?);
            }
            _ => {
                let message = format!(
                    "unknown setting {}; the settings are id and fleet, \
                     and a comment starts with #",
                    quoted(key.trim())
                );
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
        let cells = signs.map(|sign| SIGNS.read(sign)).collect::<Result<Vec<_>, _>>()?;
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
        if self.rows.len().max(width) > Size::MAX_SIDE {
            let most = Puzzle::MAX_SIDE;
            return Err(Error::Syntax(format!(
                "this puzzle is too large; each side is at most {most}"
            )));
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
            self.size().cells().map(|cell| SIGNS.write(self.hint(cell)).into()).collect();
        for (row, &count) in signs.chunks(self.size().width()).zip(self.rows()) {
            text += &format!("{}  {}\n", aligned(row), count_label(count));
        }
        text + &aligned(&labels) + "\n"
    }
}

impl Grid {
    /// The lines that follow a puzzle in the text format to give its solution.
    pub fn to_solution_text(&self) -> String {
        format!("solution:\n{}\n", self.rows().join("\n"))
    }
}
