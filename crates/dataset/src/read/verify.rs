//! Checking files from end to end.

use std::path::PathBuf;

use fleetgen_core::{Progress, Rules};

use super::boards::{Extent, Reader};
use super::coverage::Coverage;
use super::keys::ONLY_BOARDS;
use super::{Input, Inputs};
use crate::{Error, Fault, Manifest};

/// One sound file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Checked {
    /// Its name.
    pub path: PathBuf,
    /// Its boards, all legal.
    pub boards: u64,
    /// Whether each is the board of a position, whose shots and answers fit it.
    pub has_positions: bool,
    /// The rules that they obey.
    pub rules: Rules,
    /// Its manifest, if it has one.
    pub manifest: Option<Manifest>,
}

/// The result of checking some files.
#[derive(Debug, Default)]
#[non_exhaustive]
#[must_use = "a faulty file is no error of the call, so look at `faults`"]
pub struct Verdict {
    /// The sound files.
    pub sound: Vec<Checked>,
    /// The first fault of each other file, and then any of the set as a whole.
    pub faults: Vec<Error>,
    /// Things worth knowing that are not faults.
    pub notes: Vec<String>,
}

impl Inputs {
    /// Checks the container, CRCs, index and count of each file, that every board is legal, and
    /// that every position is what its shots find on its board.
    /// A faulty file does not stop the others from being checked.
    pub fn verify(&self, progress: &Progress) -> Result<Verdict, Error> {
        let mut verdict = Verdict::default();
        let inputs = self.expanded(&mut verdict.notes, progress)?.in_any_layout();
        inputs.announce(progress);
        let mut coverage = Coverage::default();
        for input in inputs.each(progress) {
            let checked = input.and_then(|input| {
                coverage.add(&input);
                inputs.verify_one(input, &mut verdict.notes, progress)
            });
            match checked {
                Ok(checked) => verdict.sound.push(checked),
                Err(error) if matches!(error.fault(), Fault::Settings | Fault::Interrupted) => {
                    return Err(error);
                }
                Err(error) => verdict.faults.push(error),
            }
        }
        let mut problems = Vec::new();
        for flaw in coverage.flaws() {
            if flaw.in_shards {
                problems.push(flaw.message);
            } else {
                verdict.notes.push(flaw.message);
            }
        }
        if !problems.is_empty() {
            verdict.faults.push(Error::Shards(problems));
        }
        Ok(verdict)
    }

    fn verify_one(
        &self,
        mut input: Input,
        notes: &mut Vec<String>,
        progress: &Progress,
    ) -> Result<Checked, Error> {
        input.check_index()?;
        let reader = Reader { input: &input, inputs: self, extent: Extent::VERIFIED, progress };
        let mut own_notes = Vec::new();
        let reading = reader.read(&mut own_notes, &mut |_| Ok(()))?;
        own_notes.retain(|note| !notes.contains(note));
        own_notes.retain(|note| !reading.has_positions || note != ONLY_BOARDS);
        notes.extend(own_notes);
        if let Some(file) = &input.seekable {
            file.check_rest(progress)?;
        }
        let has_lost_its_index =
            reading.saw_index && input.stated().is_none() && !input.is_joined();
        if has_lost_its_index && input.bytes.is_some() {
            let name = input.name().display();
            notes.push(format!("{name}: its boards are whole, but it does not end with its index"));
        }
        Ok(Checked {
            path: input.name().into(),
            boards: reading.boards,
            has_positions: reading.has_positions,
            rules: reading.game.rules().clone(),
            manifest: input.manifest().cloned(),
        })
    }
}
