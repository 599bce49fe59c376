//! What can go wrong with a puzzle.

use fleetgen_core::text::grouped;
use fleetgen_core::{Cell, Interrupted, RulesError, Size};

use crate::{Difficulty, Puzzle};

/// A malformed puzzle, or a request that cannot be met.
///
/// Each message is complete by itself. Where there is a cause, `source` gives it too.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Error {
    #[error("line {line}: {cause}")]
    Line {
        line: u64,
        #[source]
        cause: Box<Error>,
    },
    #[error("in this {format} puzzle, {cause}")]
    Format {
        format: &'static str,
        #[source]
        cause: Box<Error>,
    },
    #[error("{0}")]
    Syntax(String),
    #[error("{0}")]
    Rules(#[from] RulesError),
    #[error("{0}")]
    Boards(#[from] fleetgen_core::Error),
    #[error("a {0} puzzle is too large; each side is at most {max}", max = Puzzle::MAX_SIDE)]
    TooLarge(Size),
    #[error("there are {found} {lines} counts, and the board has {expected} {lines}s")]
    Counts { lines: &'static str, found: usize, expected: usize },
    #[error("the hint at row {row}, column {column} (from 0) is off the {size} board")]
    HintOffBoard { row: usize, column: usize, size: Size },
    #[error("there are two different hints at {0}")]
    HintTwice(Cell),
    #[error(
        "the key {0} looks like clues, but cannot be read as clues; give them under \"hints\" as \
         [row, column, part], or remove the key if it holds no clues"
    )]
    UnreadClues(String),
    #[error("{0:?} is not a difficulty; use easy, medium, hard or expert")]
    Difficulty(String),
    #[error("there is no usual fleet for a {0} puzzle; give one")]
    NoUsualFleet(Size),
    #[error(
        "{hidden} counts cannot be hidden, since the {size} puzzle has {}",
        size.width() + size.height()
    )]
    TooManyHidden { hidden: usize, size: Size },
    #[error(
        "no {difficulty} puzzle was found in {attempts} attempts; \
         try another difficulty, size or fleet"
    )]
    NotFound { difficulty: Difficulty, attempts: usize },
    #[error("expert puzzles of {0} take too long to prove unique; try a smaller size, or hard")]
    TooCostly(Size),
    #[error(
        "the supply ran out after {} distinct puzzles, as the next {} were all repeats; \
         ask for no more than that, or try another size, fleet or difficulty",
        grouped(*found),
        grouped(*repeats)
    )]
    Exhausted { found: u64, repeats: u64 },
    #[error(
        "only the first {} puzzles of this series can be made; ask for fewer, or start earlier",
        grouped(*most)
    )]
    PastTheEnd { most: u64 },
    #[error("cannot start the threads: {0}")]
    Threads(String),
    #[error("it has no solution: {0}")]
    NoSolution(String),
    #[error("it has several solutions, so no reasoning leads to one; add a hint")]
    SeveralSolutions,
    #[error("it was not decided within the time limit")]
    Undecided,
}

impl Error {
    pub(crate) fn syntax(message: impl ToString) -> Self {
        Self::Syntax(message.to_string())
    }

    /// Adds a line number to the error, unless it has one already.
    pub(crate) fn at_line(self, line: u64) -> Self {
        match self {
            Self::Line { .. } => self,
            cause => Self::Line { line, cause: Box::new(cause) },
        }
    }
}

impl From<Interrupted> for Error {
    fn from(cause: Interrupted) -> Self {
        Self::Boards(cause.into())
    }
}
