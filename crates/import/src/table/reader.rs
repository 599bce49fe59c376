//! Streams the rows of a table.

use std::io::Read;

use csv_core::{ReadFieldResult, ReaderBuilder};
use fleetgen_records::MAX_LINE_BYTES;

use super::{ReadError, Row, Separator, TableError};
use crate::text::LineReader;

/// Reads rows from a stream of UTF-8, such as [`decoded`](crate::decoded) gives, in flat memory.
///
/// Most callers need only [`read_row`](Self::read_row). A caller that needs the empty rows too, or
/// that has a faster way with some lines, calls [`advance`](Self::advance), looks at
/// [`line`](Self::line), and calls [`split`](Self::split) if it wants the fields.
pub struct TableReader<R> {
    lines: LineReader<R>,
    separator: Separator,
    /// The parser of rows that have quotes. It is built for the first such row.
    csv: Option<Box<csv_core::Reader>>,
    /// The fields of such a row, one after another.
    unquoted: Vec<u8>,
}

impl<R: Read> TableReader<R> {
    /// A reader that stands before the first line.
    pub fn new(input: R, separator: Separator) -> Self {
        Self { lines: LineReader::new(input), separator, csv: None, unquoted: Vec::new() }
    }

    /// Reads the next row that is not blank. It returns false at the end of the stream.
    pub fn read_row(&mut self, row: &mut Row) -> Result<bool, ReadError> {
        while self.advance()? {
            self.split(row)?;
            if !row.is_blank() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Skips the lines up to and including the one with this number, such as titles and a header.
    pub fn skip_to(&mut self, line: u64) -> Result<(), ReadError> {
        while self.line_number() < line && self.advance()? {}
        Ok(())
    }

    /// Moves to the next line, blank or not. It returns false at the end of the stream.
    #[inline]
    pub fn advance(&mut self) -> Result<bool, ReadError> {
        Ok(self.lines.advance()?)
    }

    /// The bytes of the current line, without its line end. They may not be UTF-8.
    #[inline]
    pub fn line(&self) -> &[u8] {
        self.lines.line()
    }

    /// The number of the current line, from 1.
    pub fn line_number(&self) -> u64 {
        self.lines.number()
    }

    /// Splits the current line into fields. If a quoted field spans lines, it reads those too.
    pub fn split(&mut self, row: &mut Row) -> Result<(), ReadError> {
        row.buffer.clear();
        row.spans.clear();
        row.written = 0;
        row.line = self.line_number();
        self.append_line(row)?;
        match self.separator {
            Separator::Delimiter(byte) if row.buffer.contains('"') => {
                self.split_quoted(row, byte)?
            }
            // Prose has spaces too, so a lone quote among spaces is an ordinary character.
            Separator::Spaces if has_paired_quotes(&row.buffer) => self.split_quoted(row, b' ')?,
            separator => row.split_unquoted(separator),
        }
        Ok(())
    }

    fn append_line(&self, row: &mut Row) -> Result<(), TableError> {
        let number = self.line_number();
        row.buffer += str::from_utf8(self.line()).map_err(|_| TableError::NotUtf8(number))?;
        row.written = row.buffer.len();
        row.last_line = number;
        Ok(())
    }

    fn split_quoted(&mut self, row: &mut Row, delimiter: u8) -> Result<(), ReadError> {
        let build = || Box::new(ReaderBuilder::new().delimiter(delimiter).build());
        let mut csv = self.csv.take().unwrap_or_else(build);
        let mut consumed = 0;
        let mut field = 0..0;
        row.buffer.push('\n');
        loop {
            if self.unquoted.len() < row.buffer.len() {
                self.unquoted.resize(row.buffer.len(), 0);
            }
            let input = &row.buffer.as_bytes()[consumed..];
            let (result, read, wrote) = csv.read_field(input, &mut self.unquoted[field.end..]);
            consumed += read;
            field.end += wrote;
            if let ReadFieldResult::Field { record_end } = result {
                // A run of spaces is one separator, but `""` is a field.
                if self.separator != Separator::Spaces || read > 1 {
                    row.spans.push(field.clone());
                }
                field.start = field.end;
                if record_end {
                    break;
                }
            } else if row.buffer.len() <= MAX_LINE_BYTES && self.advance()? {
                self.append_line(row)?;
                row.buffer.push('\n');
            } else {
                row.spans.clear();
                return Err(TableError::OpenQuote(row.line).into());
            }
        }
        let offset = row.buffer.len();
        let unquoted = str::from_utf8(&self.unquoted[..field.end]);
        row.buffer += unquoted.expect("UTF-8 stays UTF-8 when ASCII characters are removed");
        for span in &mut row.spans {
            *span = span.start + offset..span.end + offset;
        }
        self.csv = Some(csv);
        Ok(())
    }
}

fn has_paired_quotes(line: &str) -> bool {
    let quotes = line.matches('"').count();
    quotes > 0 && quotes.is_multiple_of(2)
}
