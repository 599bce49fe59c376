//! Stored boards, ours and other people's, as legal boards.
//!
//! ```text
//! JSON ──┐
//! text ──┼──► Sketch (a grid, ships or occupancy) ──► Parser ──► placements
//! arrays ┘
//! ```

mod clues;
mod error;
mod json;
mod labels;
mod marks;
mod parser;
mod ships;
mod sketch;
mod stream;
mod text;
mod tiler;
mod trace;

pub use clues::{Clues, Fit, Hints, Pairs};
pub use error::RecordError;
pub use json::{DocumentError, JsonLayout, read_document};
pub use parser::{Detail, Parser};
pub use sketch::{LabelGrid, ShipSketch, Sketch, Spot};
pub use stream::{Location, Skipped, StreamError, TextBoard, read_boards};
pub use text::{Digits, TextReader};
pub use tiler::count_layouts;
