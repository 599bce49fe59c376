//! Other people's files: text, tables, shot logs, grids and the shapes of boards.
//!
//! This crate opens no files. It reads from any stream of bytes.

mod boards;
pub mod json;
mod prior;
mod shots;
pub mod table;
mod text;

pub use boards::{
    Clues, Detail, Hints, JsonLayout, LabelGrid, Likeness, Location, Pairs, Parser, RecordError,
    RowReader, Sketch, Skipped, StreamError, TextBoard, count_layouts, has_position_keys,
    read_boards,
};
pub use prior::{NumberGridError, read_occupancy, read_prior};
pub use shots::{
    GameHints, GameText, LabelledGame, Legend, ShotLogError, grid_lines, grid_rows, read_game,
    read_stored_game,
};
pub use table::{Columns, Filter, Origin, Role, TableError, TableHints};
pub use text::{MAX_TEXT_BYTES, TextError, decoded, read_text};
