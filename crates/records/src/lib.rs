//! Boards as our own text. Each format is one type that can [`Render`] boards.

mod write;

pub use write::{CellsLine, Coords, Grid, Render, ShipsLine, Slot, TextShape, Widths, escaped};

/// The longest line that is read or written.
pub const MAX_LINE_BYTES: usize = 16 << 20;
