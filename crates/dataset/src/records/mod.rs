//! Boards as text, and back.

mod guess;
mod parse;
mod render;
mod ships;

pub(crate) use guess::{fitting_preset, guess_note, infer_rules};
pub use parse::RecordError;
pub(crate) use parse::{Parser, Record, positions_from_cells};
pub use render::Renderer;
pub(crate) use ships::{ShipsLine, Slot};

/// The pieces of a `cells` line around the names.
pub(crate) const OPEN: &[u8] = b"[\"";
pub(crate) const SEPARATOR: &[u8] = b"\", \"";
pub(crate) const CLOSE: &[u8] = b"\"]\n";

/// A text as it stands between the quotes of Python's `json.dump`, which writes only ASCII.
pub(crate) fn escaped(text: &str) -> Vec<u8> {
    let json = serde_json::to_string(text).expect("any text is a JSON string");
    let mut ascii = Vec::new();
    for unit in json[1..json.len() - 1].encode_utf16() {
        match u8::try_from(unit) {
            Ok(byte @ ..0x7f) => ascii.push(byte),
            _ => ascii.extend(format!("\\u{unit:04x}").bytes()),
        }
    }
    ascii
}
