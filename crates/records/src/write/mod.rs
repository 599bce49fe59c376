//! Boards as text, with one type for each format.

mod cells;
mod coords;
mod grid;
mod pieces;
mod ships;

pub use cells::CellsLine;
pub use coords::Coords;
use fleetgen_core::Placement;
pub use grid::Grid;
pub use ships::{ShipsLine, Slot, Widths};

/// What is known of the text of any record before it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextShape {
    /// The length of a record with its last line feed, or the greatest length.
    pub record_bytes: usize,
    /// Whether every record has that length.
    pub is_fixed: bool,
    /// What stands between two records: nothing between lines, and otherwise an empty line.
    pub between: &'static [u8],
}

impl TextShape {
    /// The shape of lines that all have one length.
    pub fn line(record_bytes: usize) -> Self {
        Self { record_bytes, is_fixed: true, between: b"" }
    }

    /// The greatest length of the text of some records, if that is below 2^64.
    pub fn most_bytes(self, records: u64) -> Option<u64> {
        let between = self.between.len() as u64;
        let bytes = records.checked_mul(self.record_bytes as u64 + between)?;
        Some(bytes.saturating_sub(between))
    }
}

/// One format, prepared for one set of rules.
pub trait Render: Send + Sync + std::panic::RefUnwindSafe {
    /// The size of its records.
    fn shape(&self) -> TextShape;

    /// Appends legal boards, whose placements are given one board after another. Each ends with a
    /// line feed, and [`TextShape::between`] stands between them.
    fn render(&self, boards: &[Placement], out: &mut Vec<u8>);
}

/// A text as it stands between the quotes of Python's `json.dump`, which writes only ASCII.
pub fn escaped(text: &str) -> Vec<u8> {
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

/// Turns the last separator into a line feed.
fn end_line(out: &mut Vec<u8>) {
    out.pop();
    out.push(b'\n');
}
