//! Solitaire Battleships (Bimaru): solve, explain, check, generate and print puzzles.
//!
//! The player gets the fleet, the number of ship cells in each row and column, and a few revealed
//! cells. Ships never touch, even at corners.
//!
//! ```
//! use fleetgen_core::{Seed, Size};
//! use fleetgen_puzzle::{Difficulty, Generator, Limit};
//!
//! let generator = Generator::usual(Size::new(8, 8)?)?;
//! let (puzzle, _) = generator.puzzle(Difficulty::Medium.into(), Seed(7), 0, Limit::default())?;
//! for step in puzzle.explain(Limit::default())?.steps {
//!     println!("{}", step.text);
//! }
//! # Ok::<(), fleetgen_puzzle::Error>(())
//! ```

mod answer;
mod axis;
mod check;
pub mod draw;
mod error;
mod explain;
mod formats;
mod generate;
mod grade;
mod grid;
mod keys;
mod limit;
mod logic;
mod parallel;
mod play;
mod prompt;
mod puzzle;
pub mod report;
mod search;
mod solve;
mod tutor;
mod wording;

pub use check::AnswerError;
pub use error::Error;
pub use explain::{Advice, Explanation, Step};
pub use fleetgen_queue::Workers;
pub use formats::{StreamError, each_puzzle, is_inline, read_puzzles};
pub use generate::{Generator, HiddenCounts, Plan, Recipe, Series, usual_fleet};
pub use grade::{Difficulty, Technique};
pub use grid::{Grid, Mark, Part};
pub use limit::Limit;
pub use parallel::in_order;
pub use play::{Play, ShipsPlaced};
pub use puzzle::Puzzle;
