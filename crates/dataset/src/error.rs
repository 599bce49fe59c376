//! What can go wrong with a file of records, and whose fault it is.

use std::path::PathBuf;
use std::sync::Arc;

use fleetgen_core::{Interrupted, RulesError, Split};
use fleetgen_import::RecordError;
use fleetgen_play::Foul;
use fleetgen_queue::SpawnError;

/// The most memory for a sample. A 32-bit process could not address the larger amount.
pub(crate) const SAMPLE_GIBIBYTES: u64 = if usize::BITS < 64 { 1 } else { 4 };

/// The most shards of one dataset.
pub(crate) const MOST_SHARDS: u32 = 1_000_000;

/// A failure to write or read records. No message names a flag; the front ends add that advice.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Error {
    #[error(transparent)]
    Boards(#[from] fleetgen_core::Error),
    #[error(transparent)]
    File(#[from] fleetgen_archive::Error),
    #[error(transparent)]
    Spec(#[from] SpecError),
    #[error(transparent)]
    Threads(#[from] SpawnError),
    #[error(transparent)]
    Foul(Foul),
    #[error(transparent)]
    Puzzles(Box<fleetgen_puzzle::Error>),
    #[error("{place}: {cause}")]
    Record {
        place: String,
        #[source]
        cause: RecordError,
    },
    #[error("{place}: {cause}; the rules assumed are {assumed}")]
    Assumed {
        place: String,
        #[source]
        cause: Box<RecordError>,
        assumed: String,
    },
    #[error("{place}: {cause}")]
    Position { place: String, cause: String },
    #[error(
        "{0}; if it is no part of the dataset, start its name with a dot or name the other files"
    )]
    InFolder(#[source] Box<Error>),
    #[error("{} is an unfinished run; resume the run that started it first", .0.display())]
    Unfinished(PathBuf),
    #[error("{} exists and {} does not, as after an interrupted run", .finished.display(), .missing.display())]
    UnfinishedShards { finished: PathBuf, missing: PathBuf },
    #[error("{} holds {found}; {expected}", path.display())]
    NotBoards { path: PathBuf, found: String, expected: &'static str },
    #[error("{0} holds no boards")]
    NoBoards(String),
    #[error("no board of {0} fits the shots or the split that were asked for")]
    NoneKept(String),
    #[error("{} has a manifest that this version cannot use: {cause}", path.display())]
    Manifest { path: PathBuf, cause: String },
    #[error("{} and {} have different rules, so they are not one dataset", .0.display(), .1.display())]
    MixedRules(PathBuf, PathBuf),
    #[error(
        "{} and {} do not hold positions with the same columns, announcements and prior",
        .0.display(),
        .1.display()
    )]
    MixedPositions(PathBuf, PathBuf),
    #[error("{first} is of the {first_split} split, and {second} is of the {second_split} split")]
    MixedSplits { first: String, first_split: Split, second: String, second_split: Split },
    #[error(
        "{place}: the board is of the {found} split, though the file states {stated}; another \
         tool may have joined several files and kept the first manifest"
    )]
    WrongSplit { place: String, found: Split, stated: Split },
    #[error("{0}; leave one of them out")]
    Overlap(String),
    #[error("the files do not join up: {}", .0.join("; "))]
    Shards(Vec<String>),
    #[error(transparent)]
    Index(Arc<Error>),
    #[error("the lines of {} are not all boards of one length", .0.display())]
    UnevenLines(PathBuf),
}

/// A run that cannot be carried out as it was described.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum SpecError {
    #[error("{0:?} is not a whole number below 2^64; write 1000000, 1_000_000, 1e6, 1M or 2.5k")]
    Count(String),
    #[error("{0:?} is not a shard; write K/N with K from 1 to N, and N at most {MOST_SHARDS}")]
    Shard(String),
    #[error("{given:?} is not a {what}; use {choices}")]
    Choice { what: &'static str, given: String, choices: String },
    #[error("cannot tell the container from the name {}; end it in {extensions}", path.display())]
    Extension { path: PathBuf, extensions: &'static str },
    #[error("{container} holds {holds}, not {format}")]
    Unfit { container: &'static str, holds: String, format: &'static str },
    #[error("{container} cannot hold {records}; write them as {extensions}")]
    UnfitRecords { container: &'static str, records: &'static str, extensions: &'static str },
    #[error("a level is from 1 to 9, and applies to gzip and zstd output only")]
    Level,
    #[error("boards are either unique and shuffled, or ordered")]
    UniqueAndOrdered,
    #[error("independent draws never give all the boards, since they repeat some and miss others")]
    AllNeedsOrder,
    #[error("there is no end to the {0} of a seed; give a number of them")]
    Endless(&'static str),
    #[error("positions come from uniform boards and have one layout, so they take no {0}")]
    NotForPositions(&'static str),
    #[error("{0} needs a regular file to write to")]
    NeedsFile(&'static str),
    #[error("{wanted} boards were asked for from board {start}, but only {count} exist")]
    TooMany { wanted: u64, start: u64, count: u128 },
    #[error("the start is {start}, but there are only {count} records, counted from 0")]
    StartPastEnd { start: u64, count: u64 },
    #[error("a dataset is limited to 2^64 boards and 2^64 bytes of records; ask for fewer boards")]
    TooLarge,
    #[error("a record would take {0} bytes, and the limit is 16 MiB; shorten the ships' names")]
    LongRecord(usize),
    #[error(
        "a sample is held in memory, and this one is past the limit of {SAMPLE_GIBIBYTES} GiB; \
         ask for fewer boards, or convert the files to have them all in order"
    )]
    LargeSample,
    #[error("cannot resume {}: {differences}", path.display())]
    OtherSettings { path: PathBuf, differences: String },
    #[error(
        "cannot resume {}: it has stream version {version}, and this fleetgen draws other boards \
         from the same seed",
        path.display()
    )]
    OtherStream { path: PathBuf, version: u32 },
    #[error("cannot resume {}: it has no manifest, and is not what these settings make", .0.display())]
    OtherBoards(PathBuf),
    #[error("{0} does not state its rules")]
    UnknownRules(String),
    #[error("standard input can be read only once; give - once")]
    StdinTwice,
    #[error("this build has no Parquet; turn on the crate's feature `parquet`")]
    NoParquet,
}

/// The kinds of failure that callers treat differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// Bad settings or rules.
    Settings,
    /// Bad data.
    Data,
    /// Failed I/O, or a file in the way.
    Io,
    /// The reader of a pipe went away.
    ClosedPipe,
    /// The work was stopped.
    Interrupted,
}

impl Error {
    /// The kind of this failure.
    pub fn fault(&self) -> Fault {
        use fleetgen_archive::Error as File;
        use fleetgen_core::Error as Boards;
        match self {
            Self::Boards(Boards::Interrupted(_)) => Fault::Interrupted,
            Self::Boards(Boards::NoBoardFitsShots) => Fault::Data,
            Self::Boards(_) | Self::Spec(_) | Self::File(File::TooLarge(_)) => Fault::Settings,
            Self::File(error) if error.is_broken_pipe() => Fault::ClosedPipe,
            Self::File(File::Damaged { .. } | File::Unsupported { .. } | File::Link { .. }) => {
                Fault::Data
            }
            Self::Puzzles(error) if matches!(**error, fleetgen_puzzle::Error::Threads(_)) => {
                Fault::Io
            }
            Self::Puzzles(_) | Self::Foul(Foul::OverBudget | Foul::UnfairBoards) => Fault::Settings,
            Self::Index(error) => error.fault(),
            Self::MixedSplits { .. } => Fault::Settings,
            Self::File(_) | Self::Threads(_) | Self::UnfinishedShards { .. } => Fault::Io,
            _ => Fault::Data,
        }
    }
}

impl From<Interrupted> for Error {
    fn from(cause: Interrupted) -> Self {
        Self::Boards(cause.into())
    }
}

impl From<RulesError> for Error {
    fn from(cause: RulesError) -> Self {
        Self::Boards(cause.into())
    }
}

impl From<Foul> for Error {
    fn from(foul: Foul) -> Self {
        match foul {
            Foul::Interrupted(cause) => cause.into(),
            foul => Self::Foul(foul),
        }
    }
}

impl From<fleetgen_puzzle::Error> for Error {
    fn from(error: fleetgen_puzzle::Error) -> Self {
        match error {
            fleetgen_puzzle::Error::Boards(cause) => cause.into(),
            error => Self::Puzzles(Box::new(error)),
        }
    }
}

/// Why a loop over records ended before the last one.
pub(crate) enum Stop {
    /// The caller has all that it needs.
    Enough,
    Failed(Box<Error>),
}

impl<E: Into<Error>> From<E> for Stop {
    fn from(error: E) -> Self {
        Self::Failed(Box::new(error.into()))
    }
}

impl Stop {
    /// The result of a loop, which is `None` if the caller ended it early.
    pub fn settle<T>(result: Result<T, Self>) -> Result<Option<T>, Error> {
        match result {
            Ok(value) => Ok(Some(value)),
            Err(Self::Enough) => Ok(None),
            Err(Self::Failed(error)) => Err(*error),
        }
    }
}
