//! What is asked of the generator.

use crate::Difficulty;

/// What kind of puzzle to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recipe {
    /// The exact grade.
    pub difficulty: Difficulty,
    /// How many of the row and column counts are hidden.
    pub hidden_counts: usize,
}

impl Recipe {
    /// The same, with this many counts hidden.
    pub fn hiding(self, hidden_counts: usize) -> Self {
        Self { hidden_counts, ..self }
    }
}

impl From<Difficulty> for Recipe {
    fn from(difficulty: Difficulty) -> Self {
        Self { difficulty, hidden_counts: 0 }
    }
}
