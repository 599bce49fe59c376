//! Reading datasets, ours and other people's.

mod boards;
mod coverage;
mod fetch;
mod guess;
mod info;
mod input;
mod plain;
mod rows;
mod sample;
mod sampled;
mod stream;
mod verify;

use std::path::PathBuf;

pub use info::{Info, info};
use input::Input;
pub(crate) use input::manifest_of;
pub use sampled::Sample;
pub use verify::{Checked, Verdict};

use crate::{Error, RulesChoice, SettingsError, Threads};

/// Files that are read as one dataset.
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

    /// Opens each file in turn. Thousands of shards must not all be open at once.
    fn each(&self) -> impl Iterator<Item = Result<Input, Error>> {
        let stdin_twice = self.paths.iter().filter(|path| path.as_os_str() == "-").count() > 1;
        let open = move |path: &PathBuf| match stdin_twice {
            true => Err(SettingsError::StdinTwice.into()),
            false => Input::open(path, self.scan),
        };
        self.paths.iter().map(open)
    }

    fn names(&self) -> String {
        self.paths
            .iter()
            .map(|path| input::name(path).display().to_string())
            .collect::<Vec<_>>()
            .join(" + ")
    }
}
