//! Why a game could not go on.

use std::process::ExitStatus;
use std::time::Duration;

use fleetgen_core::{Interrupted, Size};

/// What stopped a player.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Foul {
    #[error(transparent)]
    Interrupted(#[from] Interrupted),
    #[error("exact odds are past the budget here; use a smaller board or fleet")]
    OverBudget,
    #[error(
        "positions need independent uniform boards with no shots, or their odds would be wrong"
    )]
    UnfairBoards,
    #[error("{shot} is off the {size} board")]
    OffBoard { shot: String, size: Size },
    #[error(
        "it has not won in {0} shots, so it must be repeating them; a pair is the column and then the row"
    )]
    Endless(usize),
    #[error("it cannot be started: {0}")]
    Unstarted(#[source] std::io::Error),
    #[error("it ended{} without answering{}", how(*status), said(last_words))]
    Exited { status: Option<ExitStatus>, last_words: String },
    #[error(
        "it gave no answer in {} s; a bot must read each line, and flush each answer{}",
        limit.as_secs_f64(),
        said(last_words)
    )]
    Stalled { limit: Duration, last_words: String },
    #[error(
        "it answered {answer:?}, which is not a cell of the {size} board; write B7 (column, row \
         from 1) or 1,6 (x,y from 0), and anything else on standard error{}",
        said(last_words)
    )]
    Nonsense { answer: String, size: Size, last_words: String },
    /// The error of a caller's own [`Strategy`](crate::Strategy).
    #[error(transparent)]
    Own(Box<dyn std::error::Error + Send + Sync>),
}

impl Foul {
    /// A shot, in words, that misses a board of some size altogether.
    pub fn off_board(shot: String, size: Size) -> Self {
        Self::OffBoard { shot, size }
    }
}

fn how(status: Option<ExitStatus>) -> String {
    status.map_or(String::new(), |status| format!(" ({status})"))
}

fn said(last_words: &str) -> String {
    if last_words.is_empty() {
        return String::new();
    }
    format!("; its last words were {last_words:?}")
}

/// A [`Foul`], with who made it and when.
#[derive(Debug, thiserror::Error)]
#[error("{player}, game {game}, turn {turn}: {foul}")]
#[non_exhaustive]
pub struct PlayError {
    /// The player's name, or the bot's command.
    pub player: String,
    /// The game, from 0.
    pub game: u64,
    /// The turn, from 0.
    pub turn: usize,
    /// What happened.
    #[source]
    pub foul: Foul,
}

impl PlayError {
    /// A foul at the turn that a referee has reached.
    pub fn new(player: &str, game: u64, referee: &crate::Referee, foul: Foul) -> Self {
        Self { player: player.into(), game, turn: referee.view().shots().len(), foul }
    }
}
