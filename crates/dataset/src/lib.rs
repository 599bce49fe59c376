//! Datasets of Battleship boards: generate, estimate, sample, convert, verify and test for bias.
//!
//! [`Dataset`] makes boards and writes them, and [`open`] reads them. Front ends fill in
//! [`Settings`], which give a [`Request`] or [`Inputs`] for work that can be watched and stopped.
//! The crate `fleetgen` re-exports all of this. The default feature `parquet` adds that container.

mod advice;
mod container;
mod contest;
mod dataset;
mod error;
mod form;
mod format;
mod manifest;
pub mod picture;
mod read;
mod records;
mod settings;
mod stats;
mod write;

pub use advice::{Syntax, Usage};
pub use container::Container;
pub use contest::{Contest, Entrant, Round, Scores};
pub use dataset::{Dataset, DatasetBuilder};
pub use error::{Error, Fault, SettingsError};
pub use fleetgen_archive::Existing;
pub use fleetgen_import::{Hints, Pairs, RecordError, ShotLogError};
pub use format::{Format, Renderer};
pub use manifest::Manifest;
pub use read::puzzle_source::{ReadError as PuzzleReadError, Source as PuzzleSource, map_puzzles};
pub use read::{
    Card, Checked, Conversion, Converted, FileBatch, FileBatches, FileBoards, Files, Info, Inputs,
    Sample, Verdict, info, open, puzzle_source,
};
pub use records::{PuzzleKind, Records};
pub use settings::{
    Amount, Grid, PlacementMethod, RulesChoice, RulesSource, Setting, Settings, Shard, Shots,
    Threads, draw_seed, heatmaps, parse_announce, parse_count, parse_pairs, parse_player,
    parse_rules, parse_seconds, parse_shots, parse_split, read_shots, rules_json,
};
pub use stats::{Extremes, Orientation, Placing, Repeats, Stats, Touching};
pub use write::{Destination, Forecast, Job, Report, Request, fill_cells, sample_positions};
