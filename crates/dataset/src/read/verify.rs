//! Checking files from end to end.

use std::path::PathBuf;

use fleetgen_core::{Progress, Rules};

use super::Inputs;
use super::coverage::Coverage;
use super::input::Access;
use crate::{Error, Manifest};

/// One sound file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Checked {
    /// Its name.
    pub path: PathBuf,
    /// Its boards, all legal.
    pub boards: u64,
    /// The rules that they obey.
    pub rules: Rules,
    /// Its manifest, if it has one.
    pub manifest: Option<Manifest>,
}

/// The result of checking some files.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Verdict {
    /// The sound files.
    pub sound: Vec<Checked>,
    /// The first fault of each other file, and then any of the set as a whole.
    pub faults: Vec<Error>,
    /// Things worth knowing that are not faults.
    pub notes: Vec<String>,
}

impl Inputs {
    /// Checks the container, CRCs, index and count of each file, and that every board is legal.
    /// A faulty file does not stop the others from being checked.
    pub fn verify(&self, progress: &Progress) -> Result<Verdict, Error> {
        // A file that cannot be opened is reported below, with the rest.
        let _ = self.announce(progress);
        let (mut verdict, mut coverage) = (Verdict::default(), Coverage::default());
        for input in self.each() {
            let checked = input.and_then(|mut input| {
                coverage.add(&input);
                input.bad_index.take().map_or(Ok(()), Err)?;
                let reading = input.read_boards(self, &mut verdict.notes, progress, |_, _| ())?;
                match &input.access {
                    Access::Indexed(reader) => reader.check_framing()?,
                    Access::Table(table) => table.check_crc(progress)?,
                    Access::Scan
                        if reading.saw_index
                            && input.bytes.is_some()
                            && input.stated().is_none()
                            && !input.joined =>
                    {
                        verdict.notes.push(format!(
                            "{}: its boards are whole, but it does not end with its index",
                            input.name().display()
                        ));
                    }
                    _ => {}
                }
                let rules = reading.game.rules().clone();
                Ok(Checked {
                    path: input.name().into(),
                    boards: reading.boards,
                    rules,
                    manifest: input.manifest().cloned(),
                })
            });
            match checked {
                Ok(checked) => verdict.sound.push(checked),
                Err(error)
                    if matches!(
                        error.fault(),
                        crate::Fault::Settings | crate::Fault::Interrupted
                    ) =>
                {
                    return Err(error);
                }
                Err(error) => verdict.faults.push(error),
            }
        }
        let mut problems = Vec::new();
        for flaw in coverage.flaws() {
            if flaw.in_shards { &mut problems } else { &mut verdict.notes }.push(flaw.message);
        }
        verdict.faults.extend((!problems.is_empty()).then_some(Error::Shards(problems)));
        Ok(verdict)
    }
}
