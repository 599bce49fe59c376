//! Games in progress, as people write them down: shot logs, tables of shots and grids.

mod columns;
mod error;
mod grid;
mod legend;
mod log;
mod parse;
mod table;

pub use error::ShotLogError;
use fleetgen_core::{Game, Outcome, Shot, Target};
pub use grid::{grid_lines, grid_rows, read_grid, read_grid_rows};
pub use legend::Legend;
pub use log::ShotLog;
