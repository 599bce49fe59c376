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
//! | Draw boards as people place them | [`Prior`], [`Fit`], [`Game::with_prior`] |
//! | Fire at a hidden board, as Python's `Game` does | [`play::Referee`] |
//! | Score players, your own among them | [`Dataset::play`], [`Dataset::play_with`] |
//! | Make positions to train a player on | [`Dataset::write_positions`], [`play::PositionSampler`] |
//! | Judge a model's moves, or replay a recorded game | [`Settings::judge`], [`Settings::replay`] |
//! | Solve, explain or make solitaire puzzles | [`puzzle`], [`puzzle_source`] |
//! | Do anything that a command does, with its settings | [`Settings`] |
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
//! The default feature `parquet` adds that container. Without it, the crate builds much faster.

mod advice;
mod arrays;
mod card;
mod commands;
mod contest;
mod dataset;
mod error;
mod files;
mod fit;
mod odds;
pub mod picture;
pub mod puzzle;
mod review;
mod settings;
mod stats;

pub use advice::{Syntax, Usage};
pub use arrays::{boards_of_cells, fill_cells, sample_positions};
pub use commands::Sampled;
pub use contest::{Contest, Entrant, OnError, Scores};
pub use dataset::{Dataset, DatasetBuilder};
pub use error::{Error, SettingsError};
pub use files::{FileBatches, Files, open};
pub use fit::{FitReport, prior_json};
pub use fleetgen_archive::{Destination, Error as FileError, Existing, Output, write_whole};
pub use fleetgen_core::{
    Announce, Basis, Batch, Board, Cell, Direction, Draw, EdgeLabels, Error as BoardsError,
    Estimate, Fit, FitQuality, Fleet, Game, Heatmap, Interrupted, Outcome, Placement, Prior,
    PriorError, Progress, Rules, RulesError, Sampler, Seed, Ship, Shot, Size, Spacing, Split,
    Target, count, estimate_count, is_slow_to_count, text,
};
pub use fleetgen_dataset::{
    Amount, Checked, Chunk, Container, Encoding, Error as DatasetError, Fault, Forecast, Format,
    Generator, Info, PlacementMethod, Reader, Records, Report, Shard, Spec, SpecError, SplitChoice,
    Verdict, parse_count, shell_word,
};
pub use fleetgen_draw as draw;
pub use fleetgen_import::{
    Columns, Filter, LabelledGame, Legend, Origin, Pairs, ShotLogError, grid_rows,
};
pub use fleetgen_play as play;
pub use fleetgen_play::Player;
pub use fleetgen_queue::Workers;
pub use odds::heatmaps;
pub use puzzle::files::puzzle_source;
pub use review::{Judgement, Replay, ReplayedShot, ReviewError};
/// The values that [`Settings::set`] takes come from this crate.
pub use serde_json;
pub use settings::{
    Grid, NumberGrid, PriorSource, RulesSource, Setting, Settings, Shots, draw_seed,
    parse_announce, parse_on_error, parse_pairs, parse_player, parse_seconds,
};
pub use stats::{Extremes, Orientation, PlacementShare, Repeats, Stats, Touching};
