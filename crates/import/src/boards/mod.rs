//! Stored boards, ours and other people's, as legal boards.
//!
//! ```text
//! JSON ─────┬─► titled rows ─┐
//! CSV ──────┤                ├─► Sketch (a grid, ships or cells) ─► Parser ─► placements
//! Parquet ──┘                │
//! drawn grids and arrays ────┘
//! ```

mod clues;
mod error;
mod grid;
mod json;
mod keys;
mod labels;
mod numbering;
mod parser;
mod rows;
mod ships;
mod sketch;
mod spot;
mod stream;
mod text;
mod tiler;

pub use clues::{Clues, Hints, Likeness};
pub use error::RecordError;
pub use grid::LabelGrid;
pub use json::JsonLayout;
pub use keys::has_position_keys;
pub use parser::{Detail, Parser};
pub use rows::RowReader;
pub use sketch::Sketch;
pub use spot::Pairs;
pub use stream::{Location, Skipped, StreamError, TextBoard, read_boards};
pub use tiler::count_layouts;
