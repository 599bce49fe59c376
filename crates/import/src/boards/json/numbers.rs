//! A fast path for a grid of small whole numbers in JSON, which reads each byte once.
//!
//! Each function takes the text from the start of a value, and returns the text after that value.

use fleetgen_core::Size;
use serde::de::IgnoredAny;
use serde_json::Deserializer;

use super::Scope;
use crate::boards::keys::Meaning;

/// Fills `cells` from a flat or nested list of numbers below 100, or from a record that has such a
/// list in its one field for boards. It returns the size of the board and the rest of the text. It
/// returns `None` for any other value, and for a list that might not be a grid.
pub(in crate::boards) fn read_number_grid<'a>(
    text: &'a [u8],
    scope: Scope,
    cells: &mut Vec<u8>,
) -> Option<(Size, &'a [u8])> {
    let Some(mut rest) = text.strip_prefix(b"{") else { return read_list(text, scope, cells) };
    let mut size = None;
    loop {
        let (key, value) = read_key(rest.trim_ascii_start())?;
        rest = match scope.enter(key) {
            _ if Meaning::of(key).is_some_and(Meaning::states_size) => return None,
            Some(_) if size.is_some() => return None,
            Some(inner) => {
                let (found, after) = read_list(value, inner, cells)?;
                size = Some(found);
                after
            }
            None => skip_value(value)?,
        };
        match rest.trim_ascii_start() {
            [b',', after @ ..] => rest = after,
            after => return size.zip(after.strip_prefix(b"}")),
        }
    }
}

/// Reads a key that has no escapes, and its colon.
fn read_key(text: &[u8]) -> Option<(&str, &[u8])> {
    let inside = text.strip_prefix(b"\"")?;
    let length = inside.iter().position(|byte| matches!(byte, b'"' | b'\\' | ..b' '))?;
    let value = inside[length..].strip_prefix(b"\"")?.trim_ascii_start().strip_prefix(b":")?;
    Some((str::from_utf8(&inside[..length]).ok()?, value.trim_ascii_start()))
}

fn skip_value(text: &[u8]) -> Option<&[u8]> {
    let mut values = Deserializer::from_slice(text).into_iter::<IgnoredAny>();
    values.next()?.ok()?;
    let (value, rest) = text.split_at(values.byte_offset());
    str::from_utf8(value).is_ok().then_some(rest)
}

fn read_list<'a>(text: &'a [u8], scope: Scope, cells: &mut Vec<u8>) -> Option<(Size, &'a [u8])> {
    let Scope { clues, sought_field: None } = scope else { return None };
    cells.clear();
    let mut rest = text.strip_prefix(b"[")?.trim_ascii_start();
    let size = if rest.starts_with(b"[") {
        let mut width = None;
        loop {
            let before = cells.len();
            rest = read_row(rest.strip_prefix(b"[")?, cells)?.trim_ascii_start();
            if *width.get_or_insert(cells.len()) != cells.len() - before {
                return None;
            }
            let Some(after) = rest.strip_prefix(b",") else { break };
            rest = after.trim_ascii_start();
        }
        rest = rest.strip_prefix(b"]")?;
        Size::new(width?, cells.len() / width?).ok()?
    } else {
        rest = read_row(rest, cells)?;
        clues.flat_size(cells.len())?
    };
    // A list of cells or of ships has at most four numbers in a row, and no index twice.
    let has_water = cells.iter().filter(|&&cell| cell == 0).nth(1).is_some();
    let is_expected = clues.expects_size(size.width(), size.height());
    (is_expected && has_water && size.width() > 4).then_some((size, rest))
}

/// Appends the numbers that follow an opening bracket, and returns what follows the closing one.
#[inline]
fn read_row<'a>(mut rest: &'a [u8], cells: &mut Vec<u8>) -> Option<&'a [u8]> {
    loop {
        rest = match rest {
            [digit @ b'0'..=b'9', b',', b' ', after @ ..]
            | [digit @ b'0'..=b'9', b',', after @ ..] => {
                cells.push(digit - b'0');
                after
            }
            [b' ' | b'\n' | b'\r' | b'\t', after @ ..] => after,
            _ => {
                let (number, after) = match rest {
                    [tens @ b'1'..=b'9', ones @ b'0'..=b'9', after @ ..] => {
                        (10 * (tens - b'0') + (ones - b'0'), after)
                    }
                    [digit @ b'0'..=b'9', after @ ..] => (digit - b'0', after),
                    _ => return None,
                };
                cells.push(number);
                match after.strip_prefix(b".0").unwrap_or(after).trim_ascii_start() {
                    [b',', after @ ..] => after,
                    after => return after.strip_prefix(b"]"),
                }
            }
        };
    }
}
