//! What is asked of the generator.

use fleetgen_core::Size;

use super::frozen::{usual_fleet, usual_hidden_counts};
use crate::{Difficulty, Error};

/// What kind of puzzle to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recipe {
    /// The exact grade.
    pub difficulty: Difficulty,
    /// How many of the row and column counts are hidden.
    pub hidden_counts: usize,
}

impl Recipe {
    /// Sets the number of hidden counts.
    pub fn hiding(self, hidden_counts: usize) -> Self {
        Self { hidden_counts, ..self }
    }
}

impl From<Difficulty> for Recipe {
    fn from(difficulty: Difficulty) -> Self {
        Self { difficulty, hidden_counts: 0 }
    }
}

/// How many of the row and column counts to hide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum HiddenCounts {
    /// This many.
    Exactly(usize),
    /// A quarter of them, rounded up.
    Usual,
}

/// All the settings of a [`Series`](crate::Series) but its seed, not yet checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    /// The size of the board.
    pub size: Size,
    /// The lengths of the ships, or `None` for the [usual fleet](crate::usual_fleet).
    pub fleet: Option<Vec<usize>>,
    /// The exact grade.
    pub difficulty: Difficulty,
    /// The counts to hide.
    pub hidden_counts: HiddenCounts,
    /// Whether to skip each puzzle that equals an earlier one, even when rotated or mirrored.
    pub unique: bool,
    /// Whether each record has a [prompt](crate::Puzzle::prompt).
    pub prompt: bool,
}

impl Plan {
    /// Puzzles with the usual fleet and every count shown.
    pub fn new(size: Size, difficulty: Difficulty) -> Self {
        let hidden_counts = HiddenCounts::Exactly(0);
        Self { size, fleet: None, difficulty, hidden_counts, unique: false, prompt: false }
    }

    /// The lengths of the ships, given or usual.
    pub fn lengths(&self) -> Result<Vec<usize>, Error> {
        self.fleet.clone().map_or_else(|| usual_fleet(self.size), Ok)
    }

    /// The grade, with the number of hidden counts settled.
    pub fn recipe(&self) -> Recipe {
        Recipe::from(self.difficulty).hiding(match self.hidden_counts {
            HiddenCounts::Exactly(count) => count,
            HiddenCounts::Usual => usual_hidden_counts(self.size),
        })
    }
}
