//! A fast path for a grid of small whole numbers in JSON. It allocates nothing for a bare grid.

use std::collections::BTreeMap;

use fleetgen_core::Size;
use serde_json::value::RawValue;

use super::Scope;
use crate::Clues;
use crate::boards::keys::Meaning;

/// Fills `cells` from a flat or nested list of numbers below 100, or from a record that has such a
/// list in its one field for boards, and returns the size of the board. It returns `None` for any
/// other text, and for a list that might not be a grid.
pub(in crate::boards) fn read_number_grid(
    text: &[u8],
    scope: Scope,
    cells: &mut Vec<u8>,
) -> Option<Size> {
    let Some(inside) = text.strip_prefix(b"{") else {
        return scope.sought_field.is_none().then(|| read_list(text, scope.clues, cells))?;
    };
    // A record with objects inside it most likely lists ships, and would be parsed twice.
    if memchr::memchr(b'{', inside).is_some() || !inside.contains(&b'[') {
        return None;
    }
    let members: BTreeMap<&str, &RawValue> = serde_json::from_slice(text).ok()?;
    let has_size = members.keys().filter_map(|key| Meaning::of(key)).any(Meaning::states_size);
    let mut fields = members.iter().filter_map(|(key, value)| Some((scope.enter(key)?, value)));
    let (inner, value) = fields.next().filter(|_| !has_size && fields.next().is_none())?;
    read_number_grid(value.get().as_bytes(), inner, cells)
}

fn read_list(text: &[u8], clues: &Clues, cells: &mut Vec<u8>) -> Option<Size> {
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
    (rest.is_empty() && is_expected && has_water && size.width() > 4).then_some(size)
}

/// Appends the numbers that follow an opening bracket, and returns what follows the closing one.
#[inline]
fn read_row<'a>(mut rest: &'a [u8], cells: &mut Vec<u8>) -> Option<&'a [u8]> {
    loop {
        rest = match rest {
            [digit @ b'0'..=b'9', b',', after @ ..] => {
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
