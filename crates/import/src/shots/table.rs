//! Shot logs that are tables, as spreadsheets and programs save them.

use csv::{ReaderBuilder, StringRecord, Trim};

use super::columns::{CellColumns, Columns, has_only_titles};
use super::parse::{is_blank, parse_cell, parse_outcome, parse_shot, without_comment};
use super::{Outcome, Shot, ShotLogError, Target};
use fleetgen_core::Cell;

/// The titles are looked for among this many lines, blank ones aside.
const TITLES_WITHIN: usize = 50;

/// What stands between the fields of a row.
#[derive(Clone, Copy, PartialEq)]
enum Delimiter {
    Byte(u8),
    Spaces,
}

impl Delimiter {
    const ALL: [Self; 5] =
        [Self::Byte(b'\t'), Self::Byte(b';'), Self::Byte(b','), Self::Byte(b'|'), Self::Spaces];

    /// A line with a single byte between its fields.
    fn normalize(self, line: &str) -> String {
        match self {
            Self::Byte(_) => line.into(),
            Self::Spaces => line.split_whitespace().collect::<Vec<_>>().join(" "),
        }
    }

    fn reader(self, text: &str) -> csv::Reader<&[u8]> {
        let byte = match self {
            Self::Byte(byte) => byte,
            Self::Spaces => b' ',
        };
        let mut builder = ReaderBuilder::new();
        builder.delimiter(byte).has_headers(false).flexible(true).trim(Trim::All);
        builder.from_reader(text.as_bytes())
    }
}

/// A shot, with the number of its line from 1.
pub(super) struct Entry {
    pub line: usize,
    pub shot: Shot,
}

/// The row of titles of a table.
pub(super) struct Header {
    /// The number of its line, from 1.
    line: usize,
    delimiter: Delimiter,
    columns: Columns,
    /// Whether lines such as `B7 miss` may follow, which they may if no title is for notes or such.
    allows_lines: bool,
}

impl Header {
    /// Looks for a row of titles before the first shot. What stands above it, such as the name of
    /// the table or Excel's `sep=;`, is passed over.
    pub fn find(lines: &[&str]) -> Result<Option<Self>, ShotLogError> {
        let mut in_comment = None;
        let filled = (1..).zip(lines).filter(|(_, text)| !text.trim().is_empty());
        for (line, text) in filled.take(TITLES_WITHIN) {
            if parse_shot(text).is_ok() {
                break;
            }
            let comment = text.trim_start().strip_prefix('#');
            match comment {
                // A `#` that is a whole field is the title of a column of numbers.
                Some(rest) if !rest.starts_with([',', ';', '\t']) => {
                    // NumPy writes its titles as a comment.
                    if has_only_titles(rest) {
                        in_comment = Self::read(line, rest).ok().flatten().or(in_comment);
                    }
                }
                _ if text.trim_start().starts_with("//") => {}
                _ => {
                    let header = Self::read(line, text).map_err(|cause| cause.at_line(line))?;
                    if header.is_some() {
                        return Ok(header);
                    }
                }
            }
        }
        Ok(in_comment)
    }

    fn read(line: usize, text: &str) -> Result<Option<Self>, ShotLogError> {
        let content = if text.trim_start().starts_with('#') { text } else { without_comment(text) };
        let allows_lines = has_only_titles(content);
        for delimiter in Delimiter::ALL {
            // Any sentence has spaces.
            if delimiter == Delimiter::Spaces && !allows_lines {
                continue;
            }
            let content = delimiter.normalize(content);
            let Some(Ok(titles)) = delimiter.reader(&content).into_records().next() else {
                continue;
            };
            if let Some(columns) = Columns::new(&titles.iter().collect::<Vec<_>>())? {
                return Ok(Some(Self { line, delimiter, columns, allows_lines }));
            }
        }
        Ok(None)
    }

    /// The shots below the titles, in the order of their turns if the table numbers them.
    pub fn entries(&self, lines: &[&str]) -> Result<Vec<Entry>, ShotLogError> {
        let mut text = String::new();
        for line in &lines[self.line..] {
            if !is_blank(line) || starts_with_spreadsheet_error(line) {
                text += &self.delimiter.normalize(line);
            }
            text.push('\n');
        }
        let mut reader = self.delimiter.reader(&text);
        let mut record = StringRecord::new();
        let mut first_record = None;
        let mut entries = Vec::new();
        let mut next_line = self.line + 1;
        let mut start = 0;
        while reader.read_record(&mut record).expect("rows of any length are read from a string") {
            let end = reader.position().byte() as usize;
            let passed = &text[start..end];
            let line = next_line + passed.bytes().take_while(|&byte| byte == b'\n').count();
            next_line += passed.matches('\n').count();
            start = end;

            let row = Row { columns: &self.columns, record: &record };
            let shot = row
                .check_owner(first_record.get_or_insert_with(|| record.clone()))
                .and_then(|()| self.shot(&row, passed.trim()))
                .map_err(|cause| cause.at_line(line))?;
            entries.push((row.turn(), Entry { line, shot }));
        }
        if entries.iter().all(|(turn, _)| turn.is_some()) {
            entries.sort_by_key(|&(turn, _)| turn);
        }
        Ok(entries.into_iter().map(|(_, entry)| entry).collect())
    }

    /// The shot of a row, which was read from `text`.
    fn shot(&self, row: &Row<'_>, text: &str) -> Result<Shot, ShotLogError> {
        if text.contains('\n') && text.matches('"').count() % 2 == 1 {
            return Err(ShotLogError::OpenQuote);
        }
        let by_columns = row.shot();
        if by_columns.is_ok() && without_comment(text) == text {
            return by_columns;
        }
        let first_word = text.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
        let is_unambiguous = self.columns.starts_like_a_line() || parse_cell(first_word).is_ok();
        match parse_shot(text) {
            Ok(shot) if self.allows_lines && is_unambiguous => Ok(shot),
            _ => by_columns,
        }
    }
}

/// Whether a row begins with a value such as `#N/A`, which would otherwise make it a comment.
fn starts_with_spreadsheet_error(line: &str) -> bool {
    const ERRORS: [&str; 7] = ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!"];
    ERRORS.iter().any(|error| line.starts_with(error))
}

/// One row of a table.
struct Row<'a> {
    columns: &'a Columns,
    record: &'a StringRecord,
}

impl Row<'_> {
    /// The text of a field, unless it is empty or a word for nothing.
    fn field(&self, column: Option<usize>) -> Option<&str> {
        let text = self.record.get(column?)?;
        let is_nothing = ["", "-", "n/a", "nan", "none", "null"].contains(&&*text.to_lowercase());
        // Data frames write whole numbers as 3.0 in a column that has gaps.
        let whole = text.strip_suffix(".0").filter(|digits| digits.parse::<u64>().is_ok());
        (!is_nothing).then(|| whole.unwrap_or(text))
    }

    /// The same, with any fields after it if its column is the last that has a title.
    fn field_and_rest(&self, column: Option<usize>) -> Option<String> {
        let mut words = vec![self.field(column)?];
        if column == Some(self.columns.count - 1) {
            words.extend(self.record.iter().skip(self.columns.count));
        }
        Some(words.join(" ").trim_end().into())
    }

    fn turn(&self) -> Option<u64> {
        self.field(self.columns.turn)?.parse().ok()
    }

    fn check_owner(&self, first: &StringRecord) -> Result<(), ShotLogError> {
        for &column in &self.columns.owners {
            let Some(theirs) = self.field(Some(column)) else { continue };
            let ours = first.get(column).unwrap_or_default();
            if theirs != ours {
                return Err(ShotLogError::TwoOwners(ours.into(), theirs.into()));
            }
        }
        Ok(())
    }

    fn shot(&self) -> Result<Shot, ShotLogError> {
        Ok(Shot { cell: self.cell()?, outcome: self.outcome()? })
    }

    fn cell(&self) -> Result<Cell, ShotLogError> {
        let text = |column| self.field(Some(column)).unwrap_or_default();
        match self.columns.cell {
            CellColumns::One(cell) => parse_cell(text(cell)),
            // Some boards have letters for their rows, and numbers from 1 for their columns.
            CellColumns::Two { x, y } if text(y).starts_with(char::is_alphabetic) => {
                let turned: Cell = parse_cell(&format!("{},{}", text(y), text(x)))?;
                Ok(Cell { x: turned.y, y: turned.x })
            }
            CellColumns::Two { x, y } => parse_cell(&format!("{},{}", text(x), text(y))),
        }
    }

    fn outcome(&self) -> Result<Outcome, ShotLogError> {
        let Columns { count, result, hit, sunk, ship, length, .. } = *self.columns;
        let answer = match (result, self.field(hit)) {
            (Some(_), _) => self.field_and_rest(result).unwrap_or_default(),
            (None, Some(text)) => match flag(text) {
                Some(true) => "hit".into(),
                Some(false) => "miss".into(),
                None => text.into(),
            },
            // The answer has no title, so it follows the columns that have one.
            (None, None) => self.record.iter().skip(count).collect::<Vec<_>>().join(" "),
        };
        let row = || self.record.iter().collect::<Vec<_>>().join(",");
        let outcome = parse_outcome(&answer, &row())?;
        let sinking = self.field(sunk).filter(|text| flag(text) != Some(false));
        let sunk_ship = sinking.filter(|text| flag(text).is_none());
        let name = self.field_and_rest(ship);
        let named = name.as_deref().or(sunk_ship).or(self.field(length));
        let named = named.filter(|&text| text != "0").map(|text| match text.parse() {
            Ok(length) => Target::Length(length),
            Err(_) => Target::Name(text.into()),
        });
        match outcome {
            Outcome::Miss if named.is_none() && sinking.is_none() => Ok(Outcome::Miss),
            Outcome::Miss => Err(ShotLogError::AfterMiss(row())),
            Outcome::Hit(target) if sinking.is_none() => Ok(Outcome::Hit(named.unwrap_or(target))),
            Outcome::Hit(target) | Outcome::Sunk(target) => {
                Ok(Outcome::Sunk(named.unwrap_or(target)))
            }
        }
    }
}

/// Reads a yes or a no.
fn flag(text: &str) -> Option<bool> {
    match text.to_lowercase().as_str() {
        "1" | "true" | "yes" | "y" => Some(true),
        "0" | "false" | "no" | "n" => Some(false),
        _ => None,
    }
}
