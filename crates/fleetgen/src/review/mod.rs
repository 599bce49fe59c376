//! Stored positions and games, measured against the exact odds: `judge` and `replay`.

mod judge;
mod records;
mod replay;
mod terms;

use fleetgen_core::{Announce, Rules};
pub use judge::Judgement;
pub use replay::{Replay, ReplayedShot};

/// Why stored positions or games cannot be reviewed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum ReviewError {
    #[error("{0}; positions and games are read from JSON Lines or Parquet")]
    Unreadable(String),
    #[error("it holds no positions or games")]
    Empty,
    #[error("it needs the key {0:?}, with a list of numbers; keep every key that fleetgen wrote")]
    MissingList(&'static str),
    #[error("its {key:?} is not valid: {cause}")]
    Invalid { key: &'static str, cause: String },
    #[error("its board is not legal under {rules}: {cause}")]
    Board { rules: Rules, cause: String },
    #[error(
        "the rules are not stated, and no two ships lie side by side, so the spacing may be \
         corners or apart"
    )]
    UnknownSpacing,
    #[error(
        "its \"seen\" or \"sunk\" is not what its shots find on its board when the defender \
         announces {}",
        .0.name()
    )]
    OtherAnswers(Announce),
    #[error("no position has an answer under {field:?}; the keys are {keys}")]
    NoAnswers { field: String, keys: String },
    #[error(
        "it has no such game or player; its games are {first} to {last}, and its players are {players}"
    )]
    NoSuchGame { first: u64, last: u64, players: String },
}
