//! Reading datasets, ours and other people's.

mod array_rules;
mod boards;
mod card;
mod convert;
mod coverage;
mod files;
mod folders;
mod guess;
mod info;
mod input;
mod keys;
pub(crate) mod puzzle_source;
mod puzzles;
mod replay;
mod sample;
mod scan;
mod verify;

use std::path::PathBuf;

pub(crate) use boards::{Boards, Extent};
pub use card::Card;
pub use convert::{Conversion, Converted};
pub use files::{FileBatch, FileBatches, FileBoards, Files, open};
use fleetgen_archive::is_standard;
use fleetgen_core::Progress;
use fleetgen_import::{Clues, Hints};
pub use info::{Info, info};
pub(crate) use input::Input;
pub(crate) use keys::Keys;
pub use puzzles::puzzle_source;
pub use sample::Sample;
pub use verify::{Checked, Verdict};

use crate::{Error, RulesChoice, SettingsError, Threads};

/// Files that are read as one dataset, by work that can be watched and stopped.
/// [`open`] is the shorter way.
///
/// ```
/// use fleetgen_core::{Progress, Rules, Seed};
/// use fleetgen_dataset::{Dataset, Inputs};
///
/// let folder = tempfile::tempdir()?;
/// let path = folder.path().join("boards.tar.gz");
/// Dataset::builder(Rules::classic()).boards(10_000).build()?.write(&path)?;
///
/// let sample = Inputs::new([path]).sample(3, Seed(1), &Progress::new())?;
/// assert_eq!(sample.len(), 3);
/// assert_eq!(sample.population(), 10_000);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Inputs {
    /// The files. `-` is standard input, and a folder stands for the dataset files in it.
    pub paths: Vec<PathBuf>,
    /// Rules for files that state none, or to use in place of those stated.
    pub rules: RulesChoice,
    /// What settles the meaning of other people's files.
    pub hints: Hints,
    /// Whether to read every byte of an archive, even where its index would spare that.
    pub scan: bool,
    /// The threads for files with an index.
    pub threads: Threads,
}

impl Inputs {
    /// These files, with the rules that they state.
    pub fn new(paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        Self { paths: paths.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    /// What is known of the boards before any file is opened.
    fn clues(&self) -> Clues {
        let RulesChoice { size, fleet, .. } = self.rules.clone();
        Clues { hints: self.hints.clone(), size, fleet }
    }

    /// The same inputs, for work that does not depend on which of several layouts a board has.
    pub(crate) fn in_any_layout(mut self) -> Self {
        self.hints.guess = true;
        self
    }

    /// Opens each file in turn, and checks its seed. Thousands of shards must not all be open at
    /// once.
    fn each(&self, progress: &Progress) -> impl Iterator<Item = Result<Input, Error>> {
        let is_stdin_twice = self.paths.iter().filter(|path| is_standard(path)).count() > 1;
        let mut sampler = None;
        let clues = self.clues();
        self.paths.iter().map(move |path| {
            if is_stdin_twice {
                return Err(SettingsError::StdinTwice.into());
            }
            let mut input = Input::open(path, &clues)?;
            input.check_seed(&mut sampler, progress)?;
            if self.scan {
                input.ignore_index();
            }
            Ok(input)
        })
    }

    /// Announces the number of boards, if every file can be opened and knows its own.
    fn announce(&self, progress: &Progress) {
        let clues = self.clues();
        let add =
            |all: u64, path: &PathBuf| all.checked_add(Input::open(path, &clues).ok()?.boards()?);
        progress.expect(self.paths.iter().try_fold(0, add).unwrap_or(0));
    }

    /// The files, as messages name them.
    fn names(&self) -> String {
        const NAMED: usize = 3;
        let names =
            self.paths.iter().take(NAMED).map(|path| input::name(path).display().to_string());
        let more = if self.paths.len() > NAMED { " + ..." } else { "" };
        names.collect::<Vec<_>>().join(" + ") + more
    }
}
