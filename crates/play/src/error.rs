//! Why a game could not go on.

use std::process::ExitStatus;
use std::time::Duration;

use fleetgen_core::text::inert;
use fleetgen_core::{Interrupted, PriorError, Size};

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
    #[error(transparent)]
    Prior(#[from] PriorError),
    #[error("{shot} is off the {size} board")]
    OffBoard { shot: String, size: Size },
    #[error(
        "it has not won in {0} shots, so it must be repeating them; note that x,y gives the \
         column first"
    )]
    Endless(usize),
    #[error("it has not won in {0} shots, which is the limit")]
    OutOfShots(usize),
    #[error("{reply:?} does not choose one cell of the {size} board, such as A1")]
    NoMove { reply: String, size: Size },
    #[error("it cannot be started: {0}")]
    Unstarted(#[source] std::io::Error),
    #[error("it ended{} without answering{}", in_brackets(*status), quoted(stderr))]
    Exited { status: Option<ExitStatus>, stderr: String },
    #[error(
        "it gave no answer in {} s; a bot must read each line, and flush each answer{}",
        limit.as_secs_f64(),
        quoted(stderr)
    )]
    Stalled { limit: Duration, stderr: String },
    #[error(
        "it answered {answer:?}, which is not a cell of the {size} board; write B7 (column, row \
         from 1) or 1,6 (x,y from 0), and anything else on standard error{}",
        quoted(stderr)
    )]
    Nonsense { answer: String, size: Size, stderr: String },
    /// Every score of the bot is then in doubt, since the line may have been written at any turn.
    #[error(
        "it wrote an extra line, {line:?}, so its answers are out of step with the game; write one \
         line for each line read, and anything else on standard error{}",
        quoted(stderr)
    )]
    ExtraLine { line: String, stderr: String },
    /// The error of a caller's own [`Strategy`](crate::Strategy).
    #[error(transparent)]
    Own(Box<dyn std::error::Error + Send + Sync>),
}

impl Foul {
    /// The foul of a shot outside the board. `shot` names the shot for the message.
    pub fn off_board(shot: String, size: Size) -> Self {
        Self::OffBoard { shot, size }
    }

    /// The foul of a reply in which [`read_move`](crate::read_move) finds no move.
    pub fn no_move(reply: &str, size: Size) -> Self {
        /// The message repeats this many characters from the end of the reply.
        const MOST_QUOTED: usize = 80;
        let skipped = reply.chars().count().saturating_sub(MOST_QUOTED);
        Self::NoMove { reply: reply.chars().skip(skipped).collect(), size }
    }

    /// Whether this is a player's failure in one game, after which it can play the next.
    pub fn can_be_forfeited(&self) -> bool {
        !matches!(
            self,
            Self::Interrupted(_)
                | Self::OverBudget
                | Self::UnfairBoards
                | Self::Prior(_)
                | Self::Unstarted(_)
                | Self::ExtraLine { .. }
        )
    }
}

fn in_brackets(status: Option<ExitStatus>) -> String {
    status.map_or(String::new(), |status| format!(" ({status})"))
}

/// The end of a bot's standard error as indented lines, with control characters escaped.
fn quoted(stderr: &str) -> String {
    if stderr.is_empty() {
        return String::new();
    }
    let lines: Vec<String> = stderr.lines().map(inert).collect();
    format!("; its standard error ended with:\n    {}", lines.join("\n    "))
}

/// A [`Foul`], with the player, the game and the turn.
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
