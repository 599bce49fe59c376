//! Games in progress, as people write them down: lines of shots, tables of shots and grids.

mod address;
mod columns;
pub(crate) mod edges;
mod error;
mod game;
mod grid;
mod legend;
mod log;
mod notation;
mod parse;
mod spare_columns;
mod stored;
mod table;

pub use error::ShotLogError;
pub use game::{GameHints, GameText, LabelledGame, read_game};
pub use legend::Legend;
pub use stored::{grid_lines, grid_rows, read_stored_game};
