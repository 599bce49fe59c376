//! The one check that no command writes over what it reads, or writes one file twice.

use std::collections::{HashMap, HashSet};
use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use fleetgen_archive::{companions, folder, is_standard, is_stream};
use fleetgen_core::Rules;
use fleetgen_dataset::Shard;
use same_file::Handle;

use super::{Grid, NumberGrid, PriorSource, RulesSource, Settings, Shots};
use crate::error::{Error, SettingsError};

/// A file that a command reads or writes.
enum UsedFile {
    Path(PathBuf),
    StandardInput,
    StandardOutput,
}

/// The size and the time of a file. Only files with equal stamps need be opened and compared.
type Stamp = (u64, Option<SystemTime>);

impl UsedFile {
    fn handle(&self) -> Option<Handle> {
        match self {
            Self::Path(path) => Handle::from_path(path).ok(),
            Self::StandardInput => Handle::stdin().ok(),
            Self::StandardOutput => Handle::stdout().ok(),
        }
    }

    /// Its stamp, if it is a regular file that exists. A pipe is never opened, which could block.
    fn stamp(&self) -> Option<Stamp> {
        let metadata = match self {
            Self::Path(path) => fs::metadata(path),
            Self::StandardInput | Self::StandardOutput => self.handle()?.as_file().metadata(),
        };
        let metadata = metadata.ok().filter(Metadata::is_file)?;
        Some((metadata.len(), metadata.modified().ok()))
    }

    fn is_same_as(&self, other: &Self) -> bool {
        self.handle().is_some_and(|handle| other.handle() == Some(handle))
    }

    fn name(&self) -> String {
        match self {
            Self::Path(path) => path.display().to_string(),
            Self::StandardInput => "the file on standard input".into(),
            Self::StandardOutput => "the file on standard output".into(),
        }
    }
}

impl Settings {
    /// Fails if an output is also an input or another output, under any name or link. It also fails
    /// if a file is in the way of an output that cannot be resumed.
    ///
    /// Every function for a command calls this before it starts any work.
    pub fn check_files(&self) -> Result<(), Error> {
        let outputs = self.output_paths()?;
        let mut names = HashSet::new();
        for path in outputs.iter().filter(|path| !is_stream(path)) {
            if !names.insert(resolved(path)) {
                return Err(SettingsError::OutputTwice(path.display().to_string()).into());
            }
        }
        let all_paths =
            outputs.iter().flat_map(|path| companions(path).into_iter().chain([path.clone()]));
        let written =
            all_paths.map(UsedFile::Path).chain(self.prints.then_some(UsedFile::StandardOutput));
        let mut existing: HashMap<Stamp, Vec<UsedFile>> = HashMap::new();
        for file in written {
            let Some(stamp) = file.stamp() else { continue };
            existing.entry(stamp).or_default().push(file);
        }
        if !existing.is_empty() {
            for input in self.input_files()? {
                let alike = input.stamp().and_then(|stamp| existing.get(&stamp));
                if let Some(output) = alike.into_iter().flatten().find(|it| it.is_same_as(&input)) {
                    let named = if matches!(input, UsedFile::Path(_)) { &input } else { output };
                    return Err(SettingsError::InputAsOutput(named.name()).into());
                }
            }
        }
        let single = self.output_file().filter(|_| self.shards.is_none() && !self.resume);
        let others = [&self.indices, &self.record, &self.picture].into_iter().flatten();
        for path in others.map(PathBuf::as_path).chain(single) {
            self.existing().check(path)?;
        }
        Ok(())
    }

    fn output_paths(&self) -> Result<Vec<PathBuf>, Error> {
        let mut paths: Vec<PathBuf> = match (self.output_file(), self.shards) {
            (Some(path), Some(of)) => Shard::all(of)?.map(|shard| shard.path(path)).collect(),
            (path, _) => path.into_iter().map(Into::into).collect(),
        };
        paths.extend([&self.indices, &self.record, &self.picture].into_iter().flatten().cloned());
        Ok(paths)
    }

    fn input_files(&self) -> Result<Vec<UsedFile>, Error> {
        let mut paths = Vec::new();
        for path in &self.files {
            if path.is_dir() {
                paths.extend(folder::list(path)?.data);
            } else {
                paths.push(path.clone());
            }
        }
        if let Some(RulesSource::Named(path)) = &self.rules {
            paths.extend(Rules::preset(&path.to_string_lossy()).is_none().then(|| path.clone()));
        }
        if let Some(Shots::File(path)) = &self.shots {
            paths.push(path.clone());
        }
        if let Some(Grid::File(path)) = &self.grid {
            paths.push(path.clone());
        }
        if let Some(PriorSource::Weights(NumberGrid::File(path))) = &self.prior {
            paths.push(path.clone());
        }
        if let Some(NumberGrid::File(path)) = &self.occupancy {
            paths.push(path.clone());
        }
        let used = |path: PathBuf| match is_standard(&path) {
            true => UsedFile::StandardInput,
            false => UsedFile::Path(path),
        };
        Ok(paths.into_iter().map(used).collect())
    }
}

/// One name for a file that may not exist yet, whatever links lead to it or to its folder.
fn resolved(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let within =
        |outer: &Path| Some(outer.canonicalize().ok()?.join(absolute.strip_prefix(outer).ok()?));
    absolute.ancestors().find_map(within).unwrap_or_else(|| absolute.clone())
}
