//! A board as text, and back.
//!
//! Each format is one type that can [`Render`] boards. A [`Sketch`] is a stored board of any shape,
//! before any rules are known, and a [`Parser`] makes it a legal board of known rules.
//!
//! ```
//! use fleetgen_core::{Rules, Sampler, Seed};
//! use fleetgen_records::{Parser, Render, ShipsLine};
//!
//! let rules = Rules::classic();
//! let board = Sampler::uniform(&rules)?.boards(Seed(7)).next().unwrap();
//! let mut line = Vec::new();
//! ShipsLine::new(&rules).render(board.positions(), &mut line);
//! assert_eq!(Parser::new(&rules).parse(line.trim_ascii_end())?, board.positions());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod read;
mod write;

pub use read::{
    Clues, Detail, Digits, DocumentError, Fit, Hints, JsonLayout, LabelGrid, Pairs, Parser,
    RecordError, ShipSketch, Sketch, Spot, TextReader, count_layouts, read_document,
};
pub use write::{CellsLine, Coords, Grid, Render, ShipsLine, Slot, TextShape, Widths, escaped};
