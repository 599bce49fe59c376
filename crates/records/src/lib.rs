//! Boards as our own text. Each format is one type that can [`Render`] boards, and a
//! [`LineParser`] reads the two formats of JSON back.

mod read;
mod write;

pub use read::LineParser;
pub use write::{CellsLine, Coords, Grid, Render, ShipsLine, Slot, TextShape, Widths, escaped};

/// The longest line that is read or written.
pub const MAX_LINE_BYTES: usize = 16 << 20;
