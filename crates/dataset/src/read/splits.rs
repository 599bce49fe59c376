//! Which split a file belongs to, and what is done with it when a split is asked for.

use std::str::FromStr;

use fleetgen_core::Split;

use crate::error::SpecError;

/// The words in a file's name that put it in a split.
const WORDS: [(Split, &[&str]); 3] = [
    (Split::Train, &["train", "training"]),
    (Split::Validation, &["validation", "valid", "val", "dev"]),
    (Split::Test, &["test", "testing", "eval", "evaluation"]),
];

/// Boards show a split if the chance that they would all fall in it by luck is below this.
const MOST_LUCK: f64 = 1e-9;

/// The split that a path names. The innermost part of the path that names one decides.
pub fn named_split(path: &str) -> Option<Split> {
    path.to_lowercase().rsplit('/').find_map(|part| {
        let has = |word: &&str| part.split(|c: char| !c.is_alphabetic()).any(|own| own == *word);
        WORDS.iter().find(|(_, words)| words.iter().any(has)).map(|&(split, _)| split)
    })
}

/// The splits that a user asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SplitChoice {
    /// Only the boards of one split.
    One(Split),
    /// Every board, even if the files are of different splits.
    All,
}

impl SplitChoice {
    /// The split, if it is one.
    pub fn one(self) -> Option<Split> {
        match self {
            Self::One(split) => Some(split),
            Self::All => None,
        }
    }
}

impl From<Split> for SplitChoice {
    fn from(split: Split) -> Self {
        Self::One(split)
    }
}

impl FromStr for SplitChoice {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        let all = text.trim().eq_ignore_ascii_case("all").then_some(Self::All);
        all.or(Split::named(text).map(Self::One)).ok_or_else(|| SpecError::Choice {
            what: "split",
            given: text.into(),
            choices: "train, validation, test, all".into(),
        })
    }
}

/// The number of boards that are in each split.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SplitCounts([u64; 3]);

impl SplitCounts {
    pub(super) fn add(&mut self, split: Split) {
        self.0[split as usize] += 1;
    }

    /// The number of boards in all the splits.
    pub fn total(self) -> u64 {
        self.0.iter().sum()
    }

    /// Whether every board is in this split.
    pub fn are_all(self, split: Split) -> bool {
        self.0[split as usize] == self.total()
    }

    /// The split that all the boards are in, if they are too many for that to be luck.
    pub fn shown(self) -> Option<Split> {
        let is_luck = |split: Split| split.share().powf(self.total() as f64) > MOST_LUCK;
        Split::ALL.iter().copied().find(|&split| self.are_all(split) && !is_luck(split))
    }
}

/// Why a file is taken to be of a split.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Grounds {
    /// We wrote the file, and its manifest says so.
    Sealed,
    /// Another tool copied our manifest into the file. It may have added other rows.
    Copied,
    /// Its first boards are all in that split.
    Boards,
    /// Both its first boards and its name say so.
    BoardsAndName,
    /// Its name says so, and another file is of another split.
    Name,
}

/// The split that a file is taken to be of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct SplitClaim {
    pub split: Split,
    pub grounds: Grounds,
}

/// What is done with the boards of one file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SplitTest {
    /// The file is not read.
    Skip,
    /// Every board is taken.
    Whole,
    /// Every board is taken, and one of another split is an error.
    Require(Split),
    /// Only the boards of one split are taken.
    Keep(Split),
}

impl SplitTest {
    pub fn new(claim: Option<SplitClaim>, choice: Option<SplitChoice>) -> Self {
        let grounds = claim.map(|claim| claim.grounds);
        let claimed = claim.map(|claim| claim.split);
        let Some(choice) = choice else {
            let copied = claimed.filter(|_| grounds == Some(Grounds::Copied));
            return copied.map_or(Self::Whole, Self::Require);
        };
        let SplitChoice::One(wanted) = choice else { return Self::Whole };
        match grounds {
            None | Some(Grounds::Copied | Grounds::Boards) => Self::Keep(wanted),
            Some(_) if claimed != Some(wanted) => Self::Skip,
            Some(Grounds::BoardsAndName) => Self::Require(wanted),
            Some(Grounds::Sealed | Grounds::Name) => Self::Whole,
        }
    }
}
