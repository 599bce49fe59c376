//! Solitaire Battleships (Bimaru): solve, explain, generate and print puzzles.
//!
//! The player gets the fleet, the number of ship cells in each row and column, and a few revealed
//! cells. Ships never touch, even at corners.
//!
//! ```
//! use fleetgen_core::{Progress, Seed, Size};
//! use fleetgen_puzzle::{Difficulty, Generator, usual_fleet};
//!
//! let (size, progress) = (Size::new(8, 8)?, Progress::new());
//! let generator = Generator::new(size, &usual_fleet(size)?, &progress)?;
//! let (puzzle, _) = generator.puzzle(Difficulty::Medium.into(), Seed(7), 0, (&progress).into())?;
//! for step in puzzle.explain((&progress).into())?.steps {
//!     println!("{}", step.text);
//! }
//! # Ok::<(), fleetgen_puzzle::Error>(())
//! ```

pub mod draw;
mod error;
mod explain;
mod formats;
mod generate;
mod grid;
mod logic;
mod play;
mod puzzle;
mod solve;
mod tutor;

pub use error::Error;
pub use explain::{Advice, Difficulty, Explanation, Step, Technique};
pub use formats::read_puzzles;
pub use generate::{Generator, Recipe};
pub use grid::{Grid, Mark, Part};
pub use play::{Play, Stock};
pub use puzzle::{Puzzle, usual_fleet};
pub use solve::{Limit, Solved};
