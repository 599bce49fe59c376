//! One row of a table, and what separates its fields.

use std::ops::Range;

/// What separates the fields of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separator {
    /// An ASCII character, as in CSV. A field in quotes may hold it, and may span lines.
    Delimiter(u8),
    /// Any run of white space. A field in quotes may hold spaces.
    Spaces,
    /// Nothing: each character is a field. White space at the ends of the line is dropped.
    Signs,
    /// Nothing: each character is a field, and each space is an empty field.
    SignsAndSpaces,
}

impl Separator {
    /// The separators of fields that may be longer than a character. The earlier is preferred,
    /// because values hold commas and spaces more often than tabs.
    pub const BETWEEN_WORDS: [Self; 5] = [
        Self::Delimiter(b'\t'),
        Self::Delimiter(b';'),
        Self::Delimiter(b'|'),
        Self::Delimiter(b','),
        Self::Spaces,
    ];

    /// True if each character is a field.
    pub fn is_signs(self) -> bool {
        matches!(self, Self::Signs | Self::SignsAndSpaces)
    }
}

/// A whole number without the `.0` that data frames add in a column with gaps. Any other text is
/// returned as it is.
pub fn plain_number(text: &str) -> &str {
    let is_digits = |digits: &str| !digits.is_empty() && digits.bytes().all(|b| b.is_ascii_digit());
    match text.split_once('.') {
        Some((whole, zeros))
            if is_digits(whole) && is_digits(zeros) && zeros.bytes().all(|b| b == b'0') =>
        {
            whole
        }
        _ => text,
    }
}

/// The fields of one row. Reuse it from row to row, so that reading allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct Row {
    /// The row as it is written, followed by its unquoted fields if it has any quote.
    pub(super) buffer: String,
    /// The length of the row as it is written.
    pub(super) written: usize,
    /// Where each field is in the buffer.
    pub(super) spans: Vec<Range<usize>>,
    pub(super) line: u64,
    pub(super) last_line: u64,
}

impl Row {
    /// The number of the line on which the row starts, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The number of the line on which the row ends. It differs if a quoted field spans lines.
    pub fn last_line(&self) -> u64 {
        self.last_line
    }

    /// The row as it is written, without its line end.
    pub fn text(&self) -> &str {
        &self.buffer[..self.written]
    }

    /// The number of fields, with the empty ones. An empty line has none.
    #[allow(clippy::len_without_is_empty, reason = "`is_blank` is the useful question")]
    pub fn len(&self) -> usize {
        self.spans.len()
    }

    /// The number of fields up to the last that is not empty, so without trailing separators.
    pub fn filled_len(&self) -> usize {
        (0..self.len()).rfind(|&column| !self.field(column).is_empty()).map_or(0, |last| last + 1)
    }

    /// A field without its quotes and the white space around it. A field past the end is empty.
    #[inline]
    pub fn field(&self, column: usize) -> &str {
        let Some(span) = self.spans.get(column) else { return "" };
        let field = &self.buffer[span.clone()];
        match field.as_bytes() {
            // Most fields of a board are one character, and need no trimming.
            [byte] if *byte > b' ' => field,
            _ => field.trim(),
        }
    }

    /// All the fields.
    pub fn fields(&self) -> impl Iterator<Item = &str> + Clone {
        (0..self.len()).map(|column| self.field(column))
    }

    /// The fields that are not empty.
    pub fn filled(&self) -> impl Iterator<Item = &str> + Clone {
        self.fields().filter(|field| !field.is_empty())
    }

    /// True if every field is empty.
    pub fn is_blank(&self) -> bool {
        self.filled().next().is_none()
    }

    /// Finds the fields of a row in which quotes have no meaning.
    pub(super) fn split_unquoted(&mut self, separator: Separator) {
        let text = self.buffer.as_str();
        let span = |part: &str| {
            let start = part.as_ptr().addr() - text.as_ptr().addr();
            start..start + part.len()
        };
        let each_character = |_: char| true;
        match separator {
            Separator::Signs => self.spans.extend(text.trim().matches(each_character).map(span)),
            Separator::SignsAndSpaces => self.spans.extend(text.matches(each_character).map(span)),
            Separator::Spaces => self.spans.extend(text.split_whitespace().map(span)),
            Separator::Delimiter(_) if text.is_empty() => {}
            Separator::Delimiter(delimiter) => {
                let mut start = 0;
                for (end, _) in text.bytes().enumerate().filter(|&(_, byte)| byte == delimiter) {
                    self.spans.push(start..end);
                    start = end + 1;
                }
                self.spans.push(start..text.len());
            }
        }
    }
}
