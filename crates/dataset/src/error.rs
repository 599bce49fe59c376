//! What can go wrong with a dataset, and whose fault it is.

use std::path::PathBuf;

use crate::PuzzleReadError as ReadError;
use fleetgen_core::{Interrupted, RulesError, SeedError};
use fleetgen_import::ShotLogError as ShotError;
use fleetgen_play::{Foul, PlayError};
use fleetgen_queue::{CountError, SpawnError};

use crate::{Container, Format, RecordError, Setting};

/// The most memory for a sample. A 32-bit process could not address the larger amount.
pub(crate) const SAMPLE_GIBIBYTES: u64 = if usize::BITS < 64 { 1 } else { 4 };

/// A failure of any command.
///
/// Its message is complete by itself, and [`source`](std::error::Error::source) gives any cause as
/// a value. No message names a flag or an argument; [`Error::advice`] adds those for a front end.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Error {
    #[error(transparent)]
    Boards(#[from] fleetgen_core::Error),
    #[error(transparent)]
    File(fleetgen_archive::Error),
    #[error(transparent)]
    Settings(#[from] SettingsError),
    #[error("{origin}: {cause}")]
    Shots {
        origin: String,
        #[source]
        cause: ShotError,
    },
    #[error("{} is not a text file of at most 64 MiB in UTF-8 or UTF-16; save it as UTF-8", path.display())]
    NotText { path: PathBuf },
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
        cause: RecordError,
        assumed: String,
    },
    #[error("{} is an unfinished run; resume the run that started it first", .0.display())]
    Unfinished(PathBuf),
    #[error("{} holds {found}; {expected}", path.display())]
    NotBoards { path: PathBuf, found: String, expected: &'static str },
    #[error("{0} holds no boards")]
    NoBoards(String),
    #[error("{} has a manifest that this version cannot use: {cause}", path.display())]
    Manifest { path: PathBuf, cause: String },
    #[error("{} and {} have different rules, so they are not one dataset", .0.display(), .1.display())]
    MixedRules(PathBuf, PathBuf),
    #[error("the shards do not join up: {}", .0.join("; "))]
    Shards(Vec<String>),
    #[error("cannot start {threads} threads: {cause}")]
    Threads { threads: usize, cause: String },
    #[error("the lines of {} are not all boards of one length", .0.display())]
    UnevenLines(PathBuf),
    #[error("{place}: {cause}")]
    Position { place: String, cause: String },
    #[error(transparent)]
    Play(Box<PlayError>),
    #[error(transparent)]
    Foul(Foul),
    #[error(transparent)]
    Puzzles(Box<fleetgen_puzzle::Error>),
    #[error(transparent)]
    PuzzleFile(Box<ReadError>),
}

/// Settings that cannot be carried out.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum SettingsError {
    #[error("{0:?} is not a whole number below 2^64; write 1000000, 1_000_000, 1e6, 1M or 2.5k")]
    Count(String),
    #[error("{0:?} is not a shard; write K/N with K from 1 to N, and N at most {max}", max = crate::Shard::MAX)]
    Shard(String),
    #[error("{given:?} is not a {what}; use {choices}")]
    Choice { what: &'static str, given: String, choices: String },
    #[error(
        "{0:?} is neither a preset (classic, russian, german) nor a rules file that can be read: {1}"
    )]
    NoRules(String, String),
    #[error("{origin} does not hold valid rules: {cause}")]
    RulesFile { origin: String, cause: String },
    #[error(
        "cannot tell the container from the name {}; end it in .tar.gz, .jsonl.gz, .jsonl.zst, \
         .jsonl, .txt, .parquet or .npy",
        .0.display()
    )]
    Extension(PathBuf),
    #[error(
        "cannot tell a container for {records} from the name {}; end it in .jsonl, .jsonl.gz, \
         .jsonl.zst or .parquet",
        path.display()
    )]
    RecordsExtension { path: PathBuf, records: &'static str },
    #[error("{container} holds {}, not {format}", container.formats())]
    Unfit { format: Format, container: Container },
    #[error("a level is from 1 to 9, and applies to gzip and zstd output only")]
    Level,
    #[error("{CountError}")]
    Threads,
    #[error("boards are either unique and shuffled, or ordered")]
    UniqueAndOrdered,
    #[error("independent draws never give all the boards, since they repeat some and miss others")]
    AllNeedsOrder,
    #[error("a single shard needs a seed, so that all the shards belong to one dataset")]
    ShardNeedsSeed,
    #[error("a run writes either one shard or all of them")]
    ShardAndShards,
    #[error("{0} needs a regular file to write to")]
    NeedsFile(&'static str),
    #[error("{wanted} boards were asked for from board {start}, but only {count} exist")]
    TooMany { wanted: u64, start: u64, count: u128 },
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
    #[error("cannot resume {}: it has no manifest, and is not what these settings make", .0.display())]
    OtherBoards(PathBuf),
    #[error("{0} does not state its rules")]
    UnknownRules(String),
    #[error("{} is both read and written; write to another name", .0.display())]
    InputAsOutput(PathBuf),
    #[error("{} is not a folder; a card describes the dataset files of one folder", .0.display())]
    NotFolder(PathBuf),
    #[error("a game is given by either a log of shots or a grid, not both")]
    ShotsAndGrid,
    #[error("odds are either exact or from samples")]
    ExactAndSamples,
    #[error("standard input can be read only once; give - once")]
    StdinTwice,
    #[error(transparent)]
    Seed(#[from] SeedError),
    #[error("{setting} takes {expected}, not {given}")]
    Value { setting: Setting, expected: &'static str, given: String },
    #[error("{setting}: {cause}")]
    Invalid { setting: Setting, cause: String },
    #[error("the number of boards is missing")]
    NoAmount,
    #[error("this build has no Parquet; turn on the crate's feature `parquet`")]
    NoParquet,
    #[error("positions come from uniform boards and have one layout, so they take no {0}")]
    NotForPositions(Setting),
    #[error("an array cannot hold positions; write them as .parquet or .jsonl")]
    PositionsInArray,
    #[error("{0} cannot hold puzzles; write them as .jsonl, .jsonl.gz, .jsonl.zst or .parquet")]
    UnfitForPuzzles(Container),
    #[error("positions are those of one built-in player")]
    OnePlayer,
    #[error("there is no end to the {0} of a seed; give a number of them")]
    Endless(&'static str),
    #[error("a score needs at least one game; give a number of them")]
    NoGames,
    #[error("a split is for drawn boards, and files are played as they are")]
    SplitOfFiles,
    #[error("a record of games is plain JSON Lines; end {} in .jsonl", .0.display())]
    RecordName(PathBuf),
    #[error("{0:?} is not a time; write a number of seconds above 0, such as 10 or 0.5")]
    Seconds(String),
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
            Self::Boards(_) | Self::Settings(_) | Self::File(File::TooLarge(_)) => Fault::Settings,
            Self::File(error) if error.is_broken_pipe() => Fault::ClosedPipe,
            Self::File(File::Damaged { .. } | File::Unsupported { .. }) => Fault::Data,
            Self::Puzzles(error) if matches!(**error, fleetgen_puzzle::Error::Threads(_)) => {
                Fault::Io
            }
            Self::Puzzles(_) | Self::Foul(Foul::OverBudget | Foul::UnfairBoards) => Fault::Settings,
            Self::Play(error) if matches!(error.foul, Foul::OverBudget) => Fault::Settings,
            Self::File(_) | Self::Threads { .. } => Fault::Io,
            _ => Fault::Data,
        }
    }
}

impl From<Interrupted> for Error {
    fn from(cause: Interrupted) -> Self {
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

impl From<ReadError> for Error {
    fn from(error: ReadError) -> Self {
        match error {
            ReadError::File(cause) => cause.into(),
            error => Self::PuzzleFile(Box::new(error)),
        }
    }
}

impl From<ShotError> for Error {
    fn from(cause: ShotError) -> Self {
        Self::Shots { origin: "shots".into(), cause }
    }
}

impl From<PlayError> for Error {
    fn from(error: PlayError) -> Self {
        match error.foul {
            Foul::Interrupted(cause) => cause.into(),
            _ => Self::Play(Box::new(error)),
        }
    }
}

impl From<RulesError> for Error {
    fn from(cause: RulesError) -> Self {
        Self::Boards(cause.into())
    }
}

impl From<fleetgen_archive::Error> for Error {
    fn from(cause: fleetgen_archive::Error) -> Self {
        match cause {
            cause => Self::File(cause),
        }
    }
}

impl From<SpawnError> for Error {
    fn from(SpawnError { threads, cause }: SpawnError) -> Self {
        Self::Threads { threads, cause: cause.to_string() }
    }
}

impl From<CountError> for SettingsError {
    fn from(_: CountError) -> Self {
        Self::Threads
    }
}

impl From<CountError> for Error {
    fn from(cause: CountError) -> Self {
        Self::Settings(cause.into())
    }
}
