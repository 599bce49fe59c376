//! The grades of puzzles, and the techniques that each grade needs.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::Error;

/// The grade of a puzzle: that of the hardest step that it needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Difficulty {
    /// Counts and neighbours.
    Easy,
    /// Where the remaining ships can go.
    Medium,
    /// Assume one thing, and simpler steps reach a contradiction.
    Hard,
    /// Anything deeper.
    Expert,
}

impl Difficulty {
    /// From the easiest to the hardest.
    pub const ALL: &[Self] = &[Self::Easy, Self::Medium, Self::Hard, Self::Expert];

    /// The word used in flags and files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Expert => "expert",
        }
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Difficulty {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let named = |grade: &Self| grade.name().eq_ignore_ascii_case(text.trim());
        Self::ALL.iter().copied().find(named).ok_or_else(|| Error::Difficulty(text.into()))
    }
}

/// A way to settle cells, from the simplest on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Technique {
    /// A revealed end or single shows its neighbours.
    HintShape,
    /// Cells diagonal to a ship are water.
    Diagonals,
    /// A line has all its ship cells.
    LineFull,
    /// A line needs all its unknown cells.
    LineForced,
    /// A middle part can run only one way.
    MiddlePart,
    /// A ship is as long as the longest one left.
    WholeShip,
    /// The lines with hidden counts hold the rest of the fleet.
    HiddenCounts,
    /// The places for the ships of one length agree.
    FewPlaces,
    /// The ways to finish a ship agree.
    Completions,
    /// No ship that is left fits on a cell.
    Unreachable,
    /// A ship would take two cells from a line that can spare one.
    SharedDiagonals,
    /// One assumption leads to a contradiction by the techniques above.
    Assumption,
    /// The places for one ship are tried in turn, and those that survive agree.
    Cases,
    /// One assumption leads to a contradiction, but only through further ones.
    Search,
}

impl Technique {
    /// The grade of a puzzle that needs it.
    pub fn difficulty(self) -> Difficulty {
        match self {
            Self::HintShape
            | Self::Diagonals
            | Self::LineFull
            | Self::LineForced
            | Self::MiddlePart
            | Self::WholeShip
            | Self::HiddenCounts => Difficulty::Easy,
            Self::FewPlaces | Self::Completions | Self::Unreachable | Self::SharedDiagonals => {
                Difficulty::Medium
            }
            Self::Assumption => Difficulty::Hard,
            Self::Cases | Self::Search => Difficulty::Expert,
        }
    }
}
