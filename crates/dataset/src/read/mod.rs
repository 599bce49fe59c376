//! Reading datasets, ours and other people's.
//!
//! ```text
//! Inputs ──► Catalog ──► Reader ──► chunks of legal boards ──► sample, convert, or the caller
//! as given   what each   the files
//!            file is     as one dataset
//! ```

mod boards;
mod catalog;
mod convert;
mod coverage;
mod entry;
mod guess;
mod info;
mod lines;
mod peek;
mod positions;
mod reader;
mod remake;
mod replay;
mod sample;
mod scan;
mod splits;
mod verify;

use std::path::PathBuf;

pub use boards::Chunk;
pub use catalog::Catalog;
pub use convert::Conversion;
pub use entry::Entry;
use fleetgen_core::{Fleet, Rules, RulesError, Size, Spacing};
use fleetgen_import::{Clues, Hints};
use fleetgen_queue::Workers;
pub use guess::FleetGuess;
pub use info::Info;
pub use reader::Reader;
pub use sample::{Sample, Sampling};
pub use splits::{SplitChoice, SplitCounts, named_split};
pub use verify::{Checked, Verdict};

/// Some files and folders, and what the user has said about them.
#[derive(Clone, Debug, Default)]
pub struct Inputs {
    /// The files. `-` is standard input, and a folder stands for the data files in it.
    pub paths: Vec<PathBuf>,
    /// Rules for files that state none, or to use in place of those stated.
    pub rules: RulesChoice,
    /// Which fleets may be guessed for files that state none.
    pub fleets: FleetGuess,
    /// What settles the meaning of other people's files.
    pub hints: Hints,
    /// The threads for files with an index.
    pub workers: Workers,
}

impl Inputs {
    /// What is known of the boards before any file is opened.
    fn clues(&self) -> Clues {
        let RulesChoice { size, fleet, .. } = self.rules.clone();
        Clues { hints: self.hints.clone(), size, fleet }
    }
}

/// The parts of the rules that the user has chosen.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RulesChoice {
    /// The size of the board.
    pub size: Option<Size>,
    /// The fleet.
    pub fleet: Option<Fleet>,
    /// How close two ships may lie.
    pub spacing: Option<Spacing>,
}

impl RulesChoice {
    /// The rules chosen, with `default` for whatever is not.
    pub fn over(&self, default: &Rules) -> Result<Rules, RulesError> {
        let fleet = self.fleet.as_ref().unwrap_or(default.fleet()).clone();
        let spacing = self.spacing.unwrap_or(default.spacing());
        Rules::new(self.size.unwrap_or(default.size()), fleet, spacing)
    }
}

impl From<Rules> for RulesChoice {
    fn from(rules: Rules) -> Self {
        let fleet = Some(rules.fleet().clone());
        Self { size: Some(rules.size()), fleet, spacing: Some(rules.spacing()) }
    }
}
