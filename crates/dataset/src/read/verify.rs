//! Checking files from end to end.

use std::path::PathBuf;

use fleetgen_core::{Progress, Rules, Split};

use super::boards::{Pass, Reading};
use super::catalog::Catalog;
use super::coverage::{self, Flaw};
use super::entry::Entry;
use super::remake::SamplerCache;
use super::splits::SplitTest;
use crate::error::{Error, Fault};

/// One sound file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Checked {
    /// Its name.
    pub path: PathBuf,
    /// The number of its boards, which are all legal.
    pub boards: u64,
    /// Whether each board is that of a position, whose shots and answers fit it.
    pub has_positions: bool,
    /// The rules that the boards obey. An empty file may have none.
    pub rules: Option<Rules>,
}

/// The result of checking some files.
#[derive(Debug)]
#[must_use = "a faulty file is no error of the call, so look at `faults`"]
pub struct Verdict<E = Error> {
    /// The sound files.
    pub sound: Vec<Checked>,
    /// The first fault of each other file, and then any fault of the set as a whole.
    pub faults: Vec<E>,
}

impl Catalog {
    /// Checks the container, CRCs, index and count of each file, that every board is legal, and
    /// that every position is what its shots find on its board. Where a manifest names a seed whose
    /// boards are quick to make, the file must have exactly those.
    ///
    /// A faulty file does not stop the others from being checked.
    pub fn verify(self, progress: &Progress) -> Result<Verdict, Error> {
        let total = self.entries.iter().try_fold(0u64, |sum, entry| sum.checked_add(entry.count?));
        progress.expect(total.unwrap_or(0));
        let mut verdict = Verdict { sound: Vec::new(), faults: Vec::new() };
        let mut samplers = SamplerCache::default();
        let checked = self.entries.iter().map(|entry| {
            let split = SplitTest::new(entry.claim, None);
            let pass = Pass { split, replays: true, ..Pass::checking(&self.inputs) };
            entry.verify(&pass, &mut samplers, progress)
        });
        for result in self.faults.into_iter().map(Err).chain(checked) {
            match result {
                Ok(checked) => verdict.sound.push(checked),
                Err(error) if matches!(error.fault(), Fault::Settings | Fault::Interrupted) => {
                    return Err(error);
                }
                Err(error) => verdict.faults.push(error),
            }
        }
        let (faults, notes): (Vec<_>, Vec<_>) =
            coverage::flaws(&self.entries).into_iter().partition(is_fault);
        notes.into_iter().for_each(|flaw| progress.note(flaw.message));
        if !faults.is_empty() {
            verdict.faults.push(Error::Shards(faults.into_iter().map(|it| it.message).collect()));
        }
        Ok(verdict)
    }
}

/// Copies and slices of a dataset may overlap. Its shards may not, and neither may its splits.
fn is_fault(flaw: &Flaw<'_>) -> bool {
    let splits = flaw.overlap.map(|files| files.map(|file| file.split().unwrap_or(Split::Train)));
    flaw.is_among_shards || splits.is_some_and(|[one, other]| one != other)
}

impl Entry {
    fn verify(
        &self,
        pass: &Pass<'_>,
        samplers: &mut SamplerCache,
        progress: &Progress,
    ) -> Result<Checked, Error> {
        self.check_holds_boards()?;
        let opened = self.opened()?;
        opened.check_index()?;
        let reading = match opened.seekable.as_deref().zip(samplers.sampler_of(self, progress)) {
            Some((file, sampler)) => {
                self.compare_with_remade(file, &sampler, pass, progress)?;
                Reading { boards: file.count(), ..Reading::default() }
            }
            None => self.read_all(pass, progress, &mut |_| {})?,
        };
        self.note_guess(progress);
        if let Some(file) = &opened.seekable {
            file.check_rest(progress)?;
        }
        let summary = reading.scanned.summary;
        if summary.saw_index && self.bytes.is_some() && opened.index_flaw.is_none() {
            let name = self.name().display();
            progress
                .note(format!("{name}: its boards are whole, but it does not end with its index"));
        }
        Ok(Checked {
            path: self.name().into(),
            boards: reading.boards,
            has_positions: self.contents.is_positions(),
            rules: self.rules().cloned(),
        })
    }
}
