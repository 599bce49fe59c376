//! A line of text as fields, and the lines that are about the boards and not part of them.

use std::collections::{BTreeSet, VecDeque};

use csv::{Reader, ReaderBuilder, StringRecord};

/// What parts the fields of a line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Separator {
    /// A delimiter, as in CSV.
    Delimiter(u8),
    /// Any white space.
    Spaces,
    /// Nothing, so that each character is a field.
    Signs,
    /// The same, where a space is water and those at the end of a line may have been trimmed.
    SignsAndSpaces,
}

impl Separator {
    /// Every choice, in the order in which they are tried. Names have commas more often than tabs.
    pub const ALL: [Self; 7] = [
        Self::Delimiter(b'\t'),
        Self::Delimiter(b';'),
        Self::Delimiter(b'|'),
        Self::Delimiter(b','),
        Self::Spaces,
        Self::Signs,
        Self::SignsAndSpaces,
    ];

    pub fn is_signs(self) -> bool {
        matches!(self, Self::Signs | Self::SignsAndSpaces)
    }
}

/// The fields of one line.
#[derive(Clone, Debug, Default)]
pub(super) struct Row(StringRecord);

/// Splits lines into rows.
pub(super) struct Splitter {
    separator: Separator,
    csv: Option<Reader<VecDeque<u8>>>,
}

impl Splitter {
    pub fn new(separator: Separator) -> Self {
        Self { separator, csv: None }
    }

    pub fn split(&mut self, line: &str, Row(fields): &mut Row) {
        fields.clear();
        let mut push_sign = |sign: char| fields.push_field(sign.encode_utf8(&mut [0; 4]));
        match self.separator {
            Separator::Signs => line.trim().chars().for_each(push_sign),
            Separator::SignsAndSpaces => line.chars().for_each(&mut push_sign),
            Separator::Spaces => fields.extend(line.split_whitespace()),
            Separator::Delimiter(_) if line.is_empty() => {}
            Separator::Delimiter(delimiter) => {
                // A quote that is never closed takes a reader to its end.
                self.csv.take_if(|csv| csv.is_done());
                let csv = self.csv.get_or_insert_with(|| {
                    let mut format = ReaderBuilder::new();
                    format.delimiter(delimiter).has_headers(false).flexible(true);
                    format.from_reader(VecDeque::new())
                });
                csv.get_mut().extend(line.as_bytes());
                csv.get_mut().push_back(b'\n');
                csv.read_record(fields).expect("the line is text in memory");
            }
        }
    }
}

impl Row {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// A field without the white space around it. One past the end is empty.
    #[inline]
    pub fn field(&self, column: usize) -> &str {
        match self.0.get(column).unwrap_or_default() {
            " " => "",
            sign if sign.len() == 1 => sign,
            field => field.trim_ascii(),
        }
    }

    pub fn fields(&self) -> impl Iterator<Item = &str> + Clone {
        self.0.iter().map(str::trim_ascii)
    }

    /// The fields that are not empty.
    pub fn filled(&self) -> impl Iterator<Item = &str> + Clone {
        self.fields().filter(|field| !field.is_empty())
    }

    pub fn is_blank(&self) -> bool {
        self.filled().next().is_none()
    }

    /// Whether no field comes twice. The fields of a board soon do.
    fn is_distinct(&self) -> bool {
        let mut seen = BTreeSet::new();
        self.filled().all(|field| seen.insert(field))
    }

    /// Whether it names columns. A row of a board has no more distinct labels than the fleet has
    /// ships, with water and the number of the row.
    pub fn is_heading(&self, ships: usize) -> bool {
        /// So many ships side by side, in the order of their labels, are not met in practice.
        const SURE_RUN: usize = 7;
        if !self.is_distinct() {
            return false;
        }
        let names = self.filled().count();
        names > ships + 2 || (names >= SURE_RUN.min(ships + 2) && self.counts_up())
    }

    /// Whether its fields run A, B, C, or 0, 1, 2, or 1, 2, 3.
    fn counts_up(&self) -> bool {
        let numbers_from =
            |first: usize| self.filled().zip(first..).all(|(field, n)| field.parse() == Ok(n));
        let is_letter =
            |(field, letter): (&str, u8)| field.as_bytes().eq_ignore_ascii_case(&[letter]);
        numbers_from(0) || numbers_from(1) || self.filled().zip(b'a'..=b'z').all(is_letter)
    }

    /// Whether it could be a title, if it is not a row of a board.
    pub fn reads_as_title(&self, line: &str, separator: Separator) -> bool {
        if separator.is_signs() {
            return has_capitalised_word(line) || line.to_ascii_lowercase().contains("board");
        }
        has_word(line) && self.is_distinct()
    }
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| !c.is_alphabetic())
}

/// Whether a line has three different letters together, which one ship cannot give.
pub(super) fn has_word(line: &str) -> bool {
    words(line).any(|word| {
        let mut letters: Vec<char> = word.chars().take(20).collect();
        letters.sort_unstable();
        letters.dedup();
        letters.len() >= 3
    })
}

fn has_capitalised_word(line: &str) -> bool {
    words(line).any(|word| {
        let mut letters = word.chars();
        letters.next().is_some_and(char::is_uppercase)
            && letters.clone().count() >= 3
            && letters.all(char::is_lowercase)
            && has_word(word)
    })
}
