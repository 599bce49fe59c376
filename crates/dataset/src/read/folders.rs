//! A folder as the dataset files in it.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use fleetgen_archive::Error as FileError;
use fleetgen_core::{Interrupted, Progress};

use super::scan::{family, has_extension, is_sure, looks_like_board};
use super::{Input, Inputs};
use crate::Error;

/// The extensions of archives, and that of a run which has not finished and must be reported.
const WRAPPED: &[&str] = &["gz", "tgz", "zst", "tar", "zip", "partial"];

/// The extensions that datasets share with notes, indexes and settings.
const DOUBTFUL: &[&str] = &["json", "csv", "tsv", "txt"];

/// The deepest level of folders that is searched. A link can make a folder hold itself.
const MOST_DEPTH: usize = 4;

/// The most files that a note names.
const NAMED: usize = 3;

fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

impl Inputs {
    /// The same inputs with each folder replaced by its dataset files, in order of name. A folder
    /// that has none of its own stands for those of the folders in it.
    pub fn expanded(&self, notes: &mut Vec<String>, progress: &Progress) -> Result<Self, Error> {
        let mut search = Search { inputs: self, progress, found: Vec::new(), passed: Vec::new() };
        for path in &self.paths {
            if !path.is_dir() {
                search.found.push(path.clone());
                continue;
            }
            let found_before = search.found.len();
            let passed_before = search.passed.len();
            search.folder(path, 0)?;
            if search.found.len() == found_before {
                // Reading the likeliest file says what is wrong with it.
                let likeliest = search.passed.drain(passed_before..).next();
                let none = || Error::NoBoards(format!("the folder {}", path.display()));
                search.found.push(likeliest.ok_or_else(none)?);
            }
        }
        let Search { found, passed, .. } = search;
        if !passed.is_empty() {
            let named: Vec<_> =
                passed.iter().take(NAMED).map(|path| path.to_string_lossy()).collect();
            let more = if passed.len() > NAMED { ", and more" } else { "" };
            notes
                .push(format!("passed over files that hold no boards: {}{more}", named.join(", ")));
        }
        Ok(Self { paths: found, ..self.clone() })
    }
}

struct Search<'a> {
    inputs: &'a Inputs,
    progress: &'a Progress,
    found: Vec<PathBuf>,
    /// Files that are named as data, and do not start with a board.
    passed: Vec<PathBuf>,
}

impl Search<'_> {
    fn folder(&mut self, folder: &Path, depth: usize) -> Result<(), Error> {
        let entries = fs::read_dir(folder)
            .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut paths: Vec<PathBuf> = entries.map_err(FileError::reading(folder))?;
        paths.retain(|path| !name(path).starts_with(['.', '_']));
        paths.sort_unstable();
        let (folders, files): (Vec<_>, Vec<_>) = paths.into_iter().partition(|path| path.is_dir());

        let mut with_boards = HashSet::new();
        for file in files.iter().filter(|file| has_extension(&name(file), DOUBTFUL)) {
            self.progress.check()?;
            let family = family(&name(file));
            if !with_boards.contains(&family) && self.starts_with_board(file) {
                with_boards.insert(family);
            }
        }
        let before = self.found.len();
        for file in files {
            let name = name(&file);
            if is_sure(&name)
                || has_extension(&name, WRAPPED)
                || with_boards.contains(&family(&name))
            {
                self.found.push(file);
            } else if has_extension(&name, DOUBTFUL) {
                self.passed.push(file);
            }
        }
        if self.found.len() == before && depth < MOST_DEPTH {
            folders.iter().try_for_each(|inner| self.folder(inner, depth + 1))?;
        }
        Ok(())
    }

    /// A file that cannot be read counts as having boards, so that its fault is reported.
    fn starts_with_board(&self, path: &Path) -> bool {
        let clues = self.inputs.clues();
        let scanned = Input::open(path, &clues).and_then(|input| {
            input.scan(self.inputs, &mut Vec::new(), &Progress::new(), |place, board| {
                looks_like_board(board, &clues).map_err(|cause| place.error(cause))?;
                Err(Interrupted.into())
            })
        });
        !matches!(scanned, Err(Error::Record { .. } | Error::NoBoards(_)))
    }
}
