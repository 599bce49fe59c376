//! Datasets of Battleship boards: generate, estimate, sample, verify and test for bias.
//!
//! [`Dataset`] makes boards and writes them, and [`open`] reads them. Front ends fill in
//! [`Settings`], which give a [`Request`] or [`Inputs`] for work that can be watched and stopped.
//! The crate `fleetgen` re-exports all of this. The default feature `parquet` adds that container.

mod advice;
mod container;
mod dataset;
mod error;
mod form;
mod format;
mod manifest;
pub mod picture;
mod read;
mod settings;
mod stats;
mod write;

pub use advice::{Syntax, Usage};
pub use container::Container;
pub use dataset::{Dataset, DatasetBuilder};
pub use error::{Error, Fault, SettingsError};
pub use fleetgen_archive::Existing;
pub use fleetgen_records::RecordError;
pub use format::{Format, Renderer};
pub use manifest::Manifest;
pub use read::{Checked, FileBoards, Files, Info, Inputs, Sample, Verdict, info, open};
pub use settings::{
    Amount, Placement, RulesChoice, RulesSource, Setting, Settings, Shard, Shots, Threads,
    draw_seed, parse_count, parse_rules, parse_shots, read_shots, rules_json,
};
pub use stats::{Orientation, Stats};
pub use write::{Destination, Forecast, Job, Report, Request, fill_cells};
