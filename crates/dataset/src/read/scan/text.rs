//! The boards of one text, whether it is JSON or not.

use std::borrow::Cow;
use std::io::Read;

use fleetgen_archive::Error as FileError;
use fleetgen_archive::scan::{Lines, Member};
use fleetgen_core::text::grouped;
use fleetgen_records::{Clues, DocumentError, JsonLayout, RecordError, TextReader, read_document};

use super::{Place, Take};
use crate::Error;
use crate::container::Stored;

/// The start of a text from which its layout is told.
const HEAD_BYTES: u64 = 1 << 20;

/// Gives each board to `take`. It returns a note on whatever it passed over.
pub(super) fn read(
    member: Member<'_>,
    text: &mut dyn Read,
    clues: &Clues,
    lines: &mut Lines,
    take: &mut Take<'_>,
) -> Result<Option<String>, Error> {
    let mut head = Vec::new();
    text.take(HEAD_BYTES).read_to_end(&mut head).map_err(FileError::reading(member.path))?;
    let head = head.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&head);
    let text = Text { member, input: &mut head.chain(text), clues, take };
    match JsonLayout::of(head, clues) {
        Some(JsonLayout::Lines) => text.json_lines(lines).map(|()| None),
        Some(layout) => text.document(layout),
        None if head.iter().all(|&byte| byte == 0 || byte.is_ascii_whitespace()) => {
            text.json_lines(lines).map(|()| None)
        }
        None => text.rows(head, lines),
    }
}

struct Text<'a, 'b> {
    member: Member<'a>,
    input: &'a mut dyn Read,
    clues: &'a Clues,
    take: &'a mut Take<'b>,
}

impl Text<'_, '_> {
    fn json_lines(self, lines: &mut Lines) -> Result<(), Error> {
        let Self { member, input, take, .. } = self;
        lines.each(member, input, |number, line| match line.trim_ascii() {
            [] => Ok(()),
            line => take(Place { member, unit: "line", number }, Stored::Line(line)),
        })
    }

    fn document(self, layout: JsonLayout) -> Result<Option<String>, Error> {
        let Self { member, input, clues, take } = self;
        let place = |number| Place { member, unit: "board", number };
        let mut boards = 0;
        let passed = read_document(input, layout, clues, &mut |sketch| {
            boards += 1;
            take(place(boards), Stored::Sketch(sketch))
        });
        let passed = passed.map_err(|error| match error {
            DocumentError::Taker(error) => error,
            DocumentError::Io(cause) => FileError::reading(member.path)(cause).into(),
            DocumentError::Board(cause) => place(boards + 1).error(cause),
            DocumentError::Whole(cause) => Error::Record { place: member.to_string(), cause },
        })?;
        let note = || format!("{member}: passed over keys that hold no boards, such as {passed:?}");
        Ok((!passed.is_empty()).then(note))
    }

    /// A board of several lines is placed at the first of them.
    fn rows(self, head: &[u8], lines: &mut Lines) -> Result<Option<String>, Error> {
        let Self { member, input, clues, take } = self;
        let place = |number| Place { member, unit: "line", number };
        let mut reader = text_reader(head, clues).map_err(|cause| place(1).error(cause))?;
        let mut first_line = 1;
        lines.each(member, input, |number, line| {
            if let Some(digits) = reader.push_digits(line) {
                return take(place(number), Stored::Cells(digits.size(), digits.cells()));
            }
            if !reader.is_within_board() {
                first_line = number;
            }
            // The strict decoder is much the faster.
            let line =
                str::from_utf8(line).map_or_else(|_| String::from_utf8_lossy(line), Cow::from);
            let board = reader.push(&line);
            match board.map_err(|cause| place(number).error(cause))? {
                Some(sketch) => take(place(first_line), Stored::Sketch(&sketch)),
                None => Ok(()),
            }
        })?;
        if let Some(sketch) = reader.finish().map_err(|cause| place(first_line).error(cause))? {
            take(place(first_line), Stored::Sketch(&sketch))?;
        }
        Ok(match reader.titles() {
            0 => None,
            1 => Some(format!("{member}: passed over a line that reads as a title")),
            titles => {
                Some(format!("{member}: passed over {} lines that read as titles", grouped(titles)))
            }
        })
    }
}

fn text_reader<'a>(head: &[u8], clues: &'a Clues) -> Result<TextReader<'a>, RecordError> {
    let is_whole = (head.len() as u64) < HEAD_BYTES - 3;
    let last_end = head.iter().rposition(|byte| matches!(byte, b'\n' | b'\r'));
    let whole_lines = &head[..last_end.filter(|_| !is_whole).unwrap_or(head.len())];
    let text = String::from_utf8_lossy(whole_lines);
    let text = text.trim_end_matches(['\0', '\u{1a}']);
    if text.contains('\0') {
        let found = "it is binary data of an unknown kind; save the boards as JSON, CSV, .npy, \
                     .npz or Parquet";
        return Err(RecordError::Syntax(found.into()));
    }
    TextReader::new(text, clues)
}
