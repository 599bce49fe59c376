//! Battleship boards: rules, exactly uniform samplers, counting, ranking and odds.
//!
//! ```
//! use fleetgen_core::{Rules, Sampler, Seed};
//!
//! let sampler = Sampler::uniform(&Rules::classic())?;
//! for board in sampler.boards(Seed(7)).take(3) {
//!     println!("{board}\n");
//! }
//! # Ok::<(), fleetgen_core::Error>(())
//! ```
//!
//! This crate does no I/O and starts no threads. Long work reports to a [`Progress`], through
//! which another thread can watch it or stop it.

pub mod bitboard;
mod bits;
mod board;
mod budget;
mod cell_names;
pub mod cpu;
mod error;
mod exact;
mod fleet;
mod frozen;
mod game;
mod geometry;
mod heatmap;
mod openings;
mod packing;
mod prior;
mod progress;
pub mod random;
mod rules;
mod sample;
mod space;
mod split;
pub mod text;

pub use board::{Batch, Board, Illegal};
pub use cell_names::{CellError, EdgeLabels};
pub use error::{Error, RulesError};
pub use exact::{Estimate, Ranking, Tally, count, estimate_count, is_slow_to_count, tally};
pub use fleet::{Fleet, Kind, Ship};
pub use game::{
    Announce, Answer, Defender, Game, Outcome, Seen, Shot, ShotError, ShotFilter, Target,
};
pub use geometry::{Cell, Direction, Placement, Size};
pub use heatmap::{Basis, Heatmap, Precision, ShipOdds, expected, heatmap, heatmap_with};
pub use prior::{Fit, FitQuality, Prior, PriorError};
pub use progress::{Interrupted, Progress};
pub use random::{Seed, SeedError};
pub use rules::{Rules, RulesFile, Spacing};
pub use sample::{Boards, Draw, Method, NEWEST_STREAM_VERSION, Sampler};
pub use split::{Split, Splitter};
