//! The input files, each opened once.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use fleetgen_archive::folder::{self, name_within};
use fleetgen_archive::is_standard;
use fleetgen_core::{Game, Progress, Splitter};

use super::Inputs;
use super::boards::Pass;
use super::coverage::{self, Flaw};
use super::entry::Entry;
use super::splits::{Grounds, SplitClaim, SplitCounts, SplitTest, named_split};
use crate::error::{Error, Fault, SpecError};
use crate::spec::Shard;

/// The most files that are kept open.
const MOST_OPEN: usize = 16;

/// The most files that a message names.
const MOST_NAMED: usize = 3;

/// What each input file is: its kind of record, its rules, its count and its split.
pub struct Catalog {
    pub(super) inputs: Inputs,
    pub(super) entries: Vec<Entry>,
    /// The errors of the files that could not be opened.
    pub(super) faults: Vec<Error>,
}

impl Catalog {
    /// Lists any folders, and opens every file.
    ///
    /// A file that cannot be opened is no error yet, so that `verify` and `info` can go on to the
    /// others. Everything else that uses the catalog fails with that file's error.
    pub fn open(inputs: Inputs, progress: &Progress) -> Result<Self, Error> {
        if inputs.paths.iter().filter(|path| is_standard(path)).count() > 1 {
            return Err(SpecError::StdinTwice.into());
        }
        let mut catalog = Self { inputs, entries: Vec::new(), faults: Vec::new() };
        for given in catalog.inputs.paths.clone() {
            if !given.is_dir() {
                catalog.add(&given, false, progress)?;
                continue;
            }
            let listing = folder::list(&given)?;
            note_skipped(&given, &listing.skipped, progress);
            if listing.data.is_empty() {
                return Err(Error::NoBoards(format!("the folder {}", given.display())));
            }
            for path in &listing.data {
                catalog.add(path, true, progress)?;
            }
        }
        catalog.refuse_nothing_but_empty_files();
        catalog.settle_named_splits();
        catalog.take_fingerprints(progress)?;
        Ok(catalog)
    }

    fn add(&mut self, path: &Path, is_in_folder: bool, progress: &Progress) -> Result<(), Error> {
        progress.check()?;
        match Entry::open(path, &self.inputs, progress) {
            Ok(mut entry) => {
                if self.entries.len() >= MOST_OPEN {
                    entry.close();
                }
                self.entries.push(entry);
            }
            Err(error) if error.fault() == Fault::Interrupted => return Err(error),
            Err(error @ (Error::Record { .. } | Error::NoBoards(_))) if is_in_folder => {
                self.faults.push(Error::InFolder(error.into()));
            }
            Err(error) => self.faults.push(error),
        }
        Ok(())
    }

    /// An empty file is a fault unless it is one part among others, or is plainly meant to be empty.
    fn refuse_nothing_but_empty_files(&mut self) {
        let is_blank = |entry: &Entry| {
            let is_plain = entry.manifest.is_none() && entry.stated_format.is_none();
            entry.count == Some(0) && is_plain && Shard::from_path(entry.path()).is_none()
        };
        if self.faults.is_empty() && self.entries.iter().all(is_blank) {
            self.faults.push(Error::NoBoards(self.names()));
            self.entries.clear();
        }
    }

    /// Reads the splits from the names of the files. A name alone makes a claim only beside a file
    /// of another split, since a lone `test.jsonl` need not be a test set.
    fn settle_named_splits(&mut self) {
        let root = common_folder(&self.inputs.paths);
        for entry in &mut self.entries {
            entry.named_split = named_split(&name_within(&root, entry.path()));
        }
        let splits: HashSet<_> = self.entries.iter().filter_map(Entry::split).collect();
        for entry in &mut self.entries {
            let Some(split) = entry.named_split else { continue };
            let grounds = match entry.claim {
                None if splits.len() > 1 => Grounds::Name,
                Some(claim) if claim == (SplitClaim { split, grounds: Grounds::Boards }) => {
                    Grounds::BoardsAndName
                }
                _ => continue,
            };
            entry.claim = Some(SplitClaim { split, grounds });
        }
    }

    /// Looks at the first boards of the files that state a spec, if other files state none. Specs
    /// show overlaps only among themselves.
    fn take_fingerprints(&mut self, progress: &Progress) -> Result<(), Error> {
        if self.entries.iter().all(|entry| entry.fingerprint.is_none()) {
            return Ok(());
        }
        for entry in &mut self.entries {
            // Any fault of the file is reported when the file is read.
            if entry.spec().is_some()
                && !entry.holds_puzzles()
                && let Ok(peek) = entry.peek(progress)
            {
                entry.note_first_boards(&peek);
            }
        }
        Ok(progress.check()?)
    }

    /// The files that could be opened, in order.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The game that all the files share. Their shots count only if every file has the same ones.
    ///
    /// It fails if a file could not be opened or holds puzzles, or if two files have different rules.
    pub fn game(&mut self) -> Result<Game, Error> {
        if let Some(fault) = self.faults.drain(..).next() {
            return Err(fault);
        }
        self.entries.iter().try_for_each(Entry::check_holds_boards)?;
        let mut games = self.entries.iter().filter_map(|entry| Some((entry, entry.game.as_ref()?)));
        let (first, game) = games.next().ok_or_else(|| Error::NoBoards(self.names()))?;
        if let Some((other, _)) = games.clone().find(|(_, other)| other.rules() != game.rules()) {
            return Err(Error::MixedRules(first.name().into(), other.name().into()));
        }
        let is_shared = games.all(|(_, other)| other == game);
        Ok(if is_shared { game.clone() } else { Game::new(game.rules()) })
    }

    /// Notes any gaps among the files, and fails if two that `may_not_overlap` hold the same records.
    pub fn check_overlaps(
        &self,
        may_not_overlap: impl Fn(&Entry, &Entry) -> bool,
        progress: &Progress,
    ) -> Result<(), Error> {
        for Flaw { message, overlap, .. } in coverage::flaws(&self.entries) {
            match overlap {
                Some([first, second]) if may_not_overlap(first, second) => {
                    return Err(Error::Overlap(message));
                }
                Some(_) => {}
                None => progress.note(message),
            }
        }
        Ok(())
    }

    /// The number of a file's boards in each split, unless its manifest is one that we sealed.
    ///
    /// This reads the whole file. It fails if a board is not of the split that the file states.
    pub fn count_splits(
        &self,
        entry: &Entry,
        progress: &Progress,
    ) -> Result<Option<SplitCounts>, Error> {
        let opened = entry.opened()?;
        opened.check_index()?;
        let mut counts = SplitCounts::default();
        let Some(rules) = entry.rules() else { return Ok(Some(counts)) };
        if opened.manifest.is_some() && !opened.is_rewritten {
            return Ok(None);
        }
        let splitter = Splitter::new(rules);
        let pass =
            Pass { split: SplitTest::new(entry.claim, None), ..Pass::checking(&self.inputs) };
        entry.note_guess(progress);
        entry.read_all(&pass, progress, &mut |chunk| {
            chunk.boards.iter().for_each(|board| counts.add(splitter.split_of(board)));
        })?;
        Ok(Some(counts))
    }

    /// The inputs, as messages name them.
    pub(super) fn names(&self) -> String {
        let name = |path: &PathBuf| match is_standard(path) {
            true => "standard input".into(),
            false => path.display().to_string(),
        };
        listed(&self.inputs.paths.iter().map(name).collect::<Vec<_>>(), " + ")
    }
}

/// The first few of some names.
fn listed(names: &[String], separator: &str) -> String {
    let more = (names.len() > MOST_NAMED).then(|| "...".into());
    names.iter().take(MOST_NAMED).cloned().chain(more).collect::<Vec<_>>().join(separator)
}

/// Notes the companions that were skipped in a folder or an archive.
pub(super) fn note_skipped(path: &Path, skipped: &[String], progress: &Progress) {
    if !skipped.is_empty() {
        let names = listed(skipped, ", ");
        progress.note(format!("{}: skipped as companions of the data: {names}", path.display()));
    }
}

/// The innermost folder that has all of some files and folders.
fn common_folder(paths: &[PathBuf]) -> PathBuf {
    let first = paths.first().map_or(Path::new(""), PathBuf::as_path);
    let has_all =
        |folder: &&Path| folder.is_dir() && paths.iter().all(|path| path.starts_with(folder));
    first.ancestors().find(has_all).unwrap_or(Path::new("")).into()
}
