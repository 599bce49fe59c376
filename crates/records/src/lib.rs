//! A board as text, and back.
//!
//! Each format is one type that can [`Render`] boards. A [`Parser`] reads lines of JSON as boards of
//! known rules, and a [`Record`] is such a line before any rules are known.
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

pub use read::{Parser, Record, RecordError, ShipRecord};
pub use write::{CellsLine, Coords, Grid, Render, ShipsLine, Slot, TextShape, Widths, escaped};
