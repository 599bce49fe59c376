//! Battleship boards by the billion: exactly uniform datasets, exact odds and puzzles.
//!
//! ```
//! use fleetgen::Rules;
//!
//! # let folder = tempfile::tempdir()?;
//! # std::env::set_current_dir(&folder)?;
//! let boards = fleetgen::Dataset::builder(Rules::classic()).boards(10_000).seed(7).build()?;
//! boards.write("boards.tar.gz")?;
//! for board in fleetgen::open(["boards.tar.gz"])?.boards() {
//!     println!("{}", board?);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Start with |
//! |---|---|
//! | Make boards, or write them to a file | [`Dataset`] |
//! | Read, sample, verify or test files | [`open`] |
//! | Show a board in any format | [`Format::render`] |
//! | Count the boards that fit some shots, or get their odds | [`Game`] |
//! | Fire at a hidden board, as Python's `Game` does | [`play::Referee`] |
//! | Score players, your own among them | [`Dataset::play`], [`Dataset::play_with`] |
//! | Make positions to train a player on | [`Dataset::write_positions`], [`play::PositionSampler`] |
//! | Solve, explain or make solitaire puzzles | [`puzzle`], [`puzzle_source`] |
//! | Give a program of your own the settings of the command line | [`Settings`] |
//!
//! ```
//! use fleetgen::{Dataset, Game, Rules, Spacing};
//!
//! let rules = Rules::new("6".parse()?, "3,2".parse()?, Spacing::Apart)?;
//! let board = Dataset::builder(rules.clone()).boards(1).seed(7).build()?.get(0).unwrap();
//! let mut game = Game::new(&rules);
//! while !game.is_over() {
//!     let cell = game.heatmap()?.best_shot().expect("a ship is still afloat");
//!     game.fire(game.answer(&board, cell))?;
//! }
//! assert_eq!(game.count()?, 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | `cli` (default) | The `fleetgen` command, and both of the others |
//! | `parquet` | Reading and writing Parquet |
//! | `web` | The module `web`, with the server and its pages |
//!
//! With `default-features = false`, this crate pulls in no clap, axum, tokio or parquet.

pub use fleetgen_archive::Error as FileError;
pub use fleetgen_core::Error as BoardsError;
pub use fleetgen_core::{
    Announce, Basis, Batch, Board, Boards, Cell, Direction, Draw, Estimate, Fleet, Game, Heatmap,
    Illegal, Interrupted, Kind, Method, Outcome, Placement, Precision, Progress, Ranking, Rules,
    RulesError, STREAM_VERSION, Sampler, Seed, SeedError, Ship, ShipOdds, Shot, Size, Spacing,
    Split, Tally, Target, count, estimate_count, expected, heatmap, heatmap_with, is_slow_to_count,
    tally, text,
};
pub use fleetgen_dataset::*;
pub use fleetgen_import::{Legend, ShotLogError, grid_rows};
pub use fleetgen_play as play;
pub use fleetgen_play::Player;
pub mod puzzle {
    //! Solitaire puzzles.
    pub use fleetgen_dataset::{PuzzleReadError as ReadError, PuzzleSource as Source, map_puzzles};
    pub use fleetgen_puzzle::*;
}
/// The values that [`Settings::set`] takes are this crate's.
pub use serde_json;
