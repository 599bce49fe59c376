//! The one error type of the library.

use std::path::PathBuf;

use fleetgen_archive::Error as FileError;
use fleetgen_core::{Error as BoardsError, Interrupted, PriorError, RulesError, SeedError, Size};
use fleetgen_dataset::{Error as DatasetError, Fault, SpecError};
use fleetgen_import::{NumberGridError, ShotLogError, TextError};
use fleetgen_play::{Foul, PlayError};
use fleetgen_queue::{CountError, SpawnError};

use crate::contest::Scores;
use crate::puzzle::ReadError;
use crate::review::ReviewError;
use crate::settings::Setting;

/// A failure of any command.
///
/// Its message is complete by itself, and [`source`](std::error::Error::source) gives any cause as
/// a value. No message names a flag or an argument; [`Error::explain`] adds those for a front end.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Error {
    #[error(transparent)]
    Dataset(#[from] DatasetError),
    #[error(transparent)]
    Settings(#[from] SettingsError),
    #[error("{origin}: {cause}")]
    Shots {
        origin: String,
        #[source]
        cause: ShotLogError,
    },
    #[error("{}: {cause}", path.display())]
    Text {
        path: PathBuf,
        #[source]
        cause: TextError,
    },
    #[error("{origin}: {cause}")]
    Numbers {
        origin: String,
        #[source]
        cause: NumberGridError,
    },
    #[error("{} is not an array of numbers with the shape of the board: {cause}", path.display())]
    Array {
        path: PathBuf,
        #[source]
        cause: std::io::Error,
    },
    #[error(transparent)]
    Play(Box<PlayError>),
    /// A contest ended early. The scores are those of the games that every player had finished.
    #[error("{cause}")]
    Partial { cause: Box<Error>, scores: Box<Scores> },
    #[error(transparent)]
    PuzzleFile(Box<ReadError>),
    #[error("{place}: {cause}")]
    Review {
        place: String,
        #[source]
        cause: ReviewError,
    },
    #[error(
        "{name} would be listed in the card, but Hugging Face datasets would not load it, since \
         {reason}"
    )]
    Unloadable { name: String, reason: &'static str },
}

/// Settings that cannot be carried out.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum SettingsError {
    #[error(
        "{0:?} is neither a preset (classic, russian, german) nor a rules file that can be read: {1}"
    )]
    NoRules(String, String),
    #[error("{origin} does not hold valid rules: {cause}")]
    RulesFile { origin: String, cause: String },
    #[error(transparent)]
    Threads(#[from] CountError),
    #[error("a single shard needs a seed, so that all the shards belong to one dataset")]
    ShardNeedsSeed,
    #[error("a run writes either one shard or all of them")]
    ShardAndShards,
    #[error("{0} is both read and written; write to another name")]
    InputAsOutput(String),
    #[error("{0} would be written twice; give each output a name of its own")]
    OutputTwice(String),
    #[error("{0} is not a folder; a card describes the dataset files of one folder")]
    NotFolder(String),
    #[error(
        "the files do not state their size, and no ship lies outside {used} of the {assumed} that \
         was assumed; the boards are either that small, or biased"
    )]
    UnknownSize { used: Size, assumed: Size },
    #[error("a game is given by either a log of shots or a grid, not both")]
    ShotsAndGrid,
    #[error("a prior is fitted either to files of boards or to an occupancy")]
    FilesOrOccupancy,
    #[error("end {} in .json, .csv or .npy for the prior, or in .svg for a picture", .0.display())]
    PriorName(PathBuf),
    #[error("odds are either exact or from samples")]
    ExactAndSamples,
    #[error(transparent)]
    Seed(#[from] SeedError),
    #[error("{setting} takes {expected}, not {given}")]
    Value { setting: Setting, expected: &'static str, given: String },
    #[error("{setting}: {cause}")]
    Invalid { setting: Setting, cause: String },
    #[error("the number of boards is missing")]
    NoAmount,
    #[error("positions are those of one built-in player")]
    OnePlayer,
    #[error("a score needs at least one game; give a number of them")]
    NoGames,
    #[error("the files have {boards} boards, numbered from 0, so there is no game {start}")]
    StartPastEnd { start: u64, boards: u64 },
    #[error("a record of games is plain JSON Lines; end {} in .jsonl", .0.display())]
    RecordName(PathBuf),
    #[error("{0:?} is not a time; write a number of seconds above 0, such as 10 or 0.5")]
    Seconds(String),
}

impl Error {
    /// The kind of this failure.
    pub fn fault(&self) -> Fault {
        match self {
            Self::Dataset(error) => error.fault(),
            Self::Partial { cause, .. } => cause.fault(),
            Self::Settings(_) => Fault::Settings,
            Self::Play(error) if matches!(error.foul, Foul::OverBudget) => Fault::Settings,
            _ => Fault::Data,
        }
    }

    /// The error of counting or sampling boards, if this is one.
    pub fn as_boards_error(&self) -> Option<&BoardsError> {
        match self {
            Self::Dataset(DatasetError::Boards(error)) => Some(error),
            _ => None,
        }
    }
}

/// Converts the errors of the inner crates, all of which an error of a dataset can hold.
macro_rules! from_inner_errors {
    ($($inner:ty),*) => {$(
        impl From<$inner> for Error {
            fn from(cause: $inner) -> Self {
                Self::Dataset(cause.into())
            }
        }
    )*};
}

from_inner_errors!(BoardsError, FileError, Foul, Interrupted, RulesError, SpawnError, SpecError);
from_inner_errors!(fleetgen_puzzle::Error);

impl From<PriorError> for Error {
    fn from(cause: PriorError) -> Self {
        BoardsError::from(cause).into()
    }
}

impl From<CountError> for Error {
    fn from(cause: CountError) -> Self {
        Self::Settings(cause.into())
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

impl From<PlayError> for Error {
    fn from(error: PlayError) -> Self {
        match error.foul {
            Foul::Interrupted(cause) => cause.into(),
            _ => Self::Play(Box::new(error)),
        }
    }
}
