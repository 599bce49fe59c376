//! Reading datasets, ours and other people's.

mod array_rules;
mod boards;
mod coverage;
mod files;
mod guess;
mod info;
mod input;
mod sample;
mod stream;
mod verify;

use std::path::PathBuf;

pub use files::{FileBoards, Files, open};
use fleetgen_archive::is_standard;
use fleetgen_core::Progress;
pub use info::{Info, info};
pub(crate) use input::Input;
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
    /// The files. `-` is standard input.
    pub paths: Vec<PathBuf>,
    /// Rules for files that state none, or to use in place of those stated.
    pub rules: RulesChoice,
    /// Whether to read lines from the start even where there is an index.
    pub scan: bool,
    /// The threads for files with an index.
    pub threads: Threads,
}

impl Inputs {
    /// These files, with the rules that they state.
    pub fn new(paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        Self { paths: paths.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    /// Opens each file in turn, and checks its seed. Thousands of shards must not all be open at
    /// once.
    fn each(&self, progress: &Progress) -> impl Iterator<Item = Result<Input, Error>> {
        let is_stdin_twice = self.paths.iter().filter(|path| is_standard(path)).count() > 1;
        let mut sampler = None;
        self.paths.iter().map(move |path| {
            if is_stdin_twice {
                return Err(SettingsError::StdinTwice.into());
            }
            let mut input = Input::open(path)?;
            input.check_seed(&mut sampler, progress)?;
            if self.scan {
                input.ignore_index();
            }
            Ok(input)
        })
    }

    /// Announces the number of boards, if every file can be opened and knows its own.
    fn announce(&self, progress: &Progress) {
        let add = |all: u64, path: &PathBuf| all.checked_add(Input::open(path).ok()?.boards()?);
        progress.expect(self.paths.iter().try_fold(0, add).unwrap_or(0));
    }

    fn names(&self) -> String {
        let names = self.paths.iter().map(|path| input::name(path).display().to_string());
        names.collect::<Vec<_>>().join(" + ")
    }
}
