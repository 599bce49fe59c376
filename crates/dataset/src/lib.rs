//! Files of Battleship records: what they hold, and how they are written and read.
//!
//! Each module uses only the modules above it in this table.
//!
//! | Module | Job |
//! |---|---|
//! | `error`, `word`, `contents`, `form` | Errors, and small types that the rest share |
//! | `format` | Boards, positions and puzzles as text, arrays and tables |
//! | `spec` | [`Spec`], the checked description of a run, and the manifest that stores it |
//! | `container` | The bytes of each kind of file |
//! | `write` | [`Generator`], and the one writer of files |
//! | `read` | [`Catalog`], which knows what each input file is, and [`Reader`], which reads them |
//!
//! The default feature `parquet` adds that container.

mod container;
mod contents;
mod error;
mod form;
mod format;
mod read;
mod spec;
mod word;
mod write;

pub use container::each_object;
pub use contents::Contents;
pub use error::{Error, Fault, SpecError};
pub use format::Format;
pub use format::positions::push_list;
pub use read::{
    Catalog, Checked, Chunk, Conversion, Entry, FleetGuess, Info, Inputs, Reader, RulesChoice,
    Sample, Sampling, SplitChoice, SplitCounts, Verdict, named_split,
};
pub use spec::{
    Amount, Container, Encoding, PlacementMethod, PuzzleKind, Records, Shard, Spec, Stream,
    parse_count, shell_word,
};
pub use write::{Forecast, Generator, Report, expected_repeats};
