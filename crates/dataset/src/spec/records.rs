//! What a seeded dataset is made of.

use fleetgen_core::{Fleet, Rules, Spacing};
use fleetgen_play::PositionKind;
use fleetgen_puzzle::{Difficulty, HiddenCounts, Plan, Recipe};
use serde::{Deserialize, Serialize};

use crate::contents::Contents;
use crate::error::Error;

/// The kind of the records of a dataset.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Records {
    /// Boards.
    #[default]
    Boards,
    /// Moments in games, each with its board.
    Positions(PositionKind),
    /// Solitaire puzzles.
    Puzzles(PuzzleKind),
}

impl Records {
    /// The word for several of them.
    pub fn name(self) -> &'static str {
        match self {
            Self::Boards => "boards",
            Self::Positions(_) => "positions",
            Self::Puzzles(_) => "puzzles",
        }
    }

    /// The word for some number of them.
    pub fn noun(self, count: u64) -> &'static str {
        if count == 1 { self.name().trim_end_matches('s') } else { self.name() }
    }

    /// What a file of them holds.
    pub(crate) fn contents(self) -> Contents {
        match self {
            Self::Boards => Contents::Boards,
            Self::Positions(kind) => Contents::Positions { odds: kind.odds, prompt: kind.prompt },
            Self::Puzzles(_) => Contents::Puzzles,
        }
    }

    /// Whose positions they are, if they are positions.
    pub fn positions(self) -> Option<PositionKind> {
        match self {
            Self::Positions(kind) => Some(kind),
            Self::Boards | Self::Puzzles(_) => None,
        }
    }

    /// What puzzles they are, if they are puzzles.
    pub fn puzzles(self) -> Option<PuzzleKind> {
        match self {
            Self::Puzzles(kind) => Some(kind),
            Self::Boards | Self::Positions(_) => None,
        }
    }
}

/// The [`Plan`] of some puzzles, but for its size and its fleet, which are the dataset's rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PuzzleKind {
    /// The exact grade.
    pub difficulty: Difficulty,
    /// How many of the row and column counts are hidden.
    pub hidden_counts: usize,
    /// Whether no two are alike.
    pub unique: bool,
    /// Whether each has a prompt.
    pub prompt: bool,
}

impl PuzzleKind {
    /// Splits a plan into its rules and the rest.
    pub fn of(plan: &Plan) -> Result<(Self, Rules), Error> {
        let rules = Rules::new(plan.size, Fleet::from_lengths(&plan.lengths()?)?, Spacing::Apart)?;
        let Recipe { difficulty, hidden_counts, .. } = plan.recipe();
        let Plan { unique, prompt, .. } = *plan;
        Ok((Self { difficulty, hidden_counts, unique, prompt }, rules))
    }

    pub(crate) fn plan(self, rules: &Rules) -> Plan {
        let mut plan = Plan::new(rules.size(), self.difficulty);
        plan.fleet = Some(rules.ships().iter().map(|ship| ship.length).collect());
        plan.hidden_counts = HiddenCounts::Exactly(self.hidden_counts);
        plan.unique = self.unique;
        plan.prompt = self.prompt;
        plan
    }
}
