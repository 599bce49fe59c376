//! Checking files from end to end, and sets of shards for gaps and overlaps.

use std::ops::Range;
use std::path::PathBuf;

use fleetgen_core::{Progress, Rules};

use super::Inputs;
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
        let (mut verdict, mut manifests) = (Verdict::default(), Vec::new());
        for input in self.each() {
            let checked = input.and_then(|mut input| {
                manifests
                    .extend(input.manifest.clone().map(|manifest| (manifest, input.path.clone())));
                input.bad_index.take().map_or(Ok(()), Err)?;
                let reading = input.read_boards(self, &mut verdict.notes, progress, |_, _| ())?;
                match &input.access {
                    Access::Indexed(reader) => reader.check_framing()?,
                    Access::Table(table) => table.check_crc(progress)?,
                    Access::Scan
                        if reading.saw_index
                            && input.bytes.is_some()
                            && input.manifest.is_none()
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
                    manifest: input.manifest,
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
        let problems = coverage(manifests, &mut verdict.notes);
        verdict.faults.extend((!problems.is_empty()).then_some(Error::Shards(problems)));
        Ok(verdict)
    }
}

fn boards(range: Range<u64>) -> String {
    format!("boards {} to {}", range.start, range.end - 1)
}

/// The gaps and overlaps among the files of each seeded stream. They are faults among shards, and
/// notes among other files, which may well be copies or separate slices.
fn coverage(mut files: Vec<(Manifest, PathBuf)>, notes: &mut Vec<String>) -> Vec<String> {
    let several_shards = files.iter().filter(|file| file.0.shard.is_some()).count() > 1;
    files.sort_by_key(|file| (file.0.range().start, file.0.range().end));
    let mut problems = Vec::new();
    while let Some((first, _)) = files.first().cloned() {
        let sharded = first.shard.is_some();
        let same_stream = |m: &Manifest| {
            (&m.game, m.draw, m.seed, m.shard.is_some())
                == (&first.game, first.draw, first.seed, sharded)
        };
        let set: Vec<_> = files.extract_if(.., |file| same_stream(&file.0)).collect();
        let start = set.iter().map(|file| file.0.whole.start).min().unwrap_or(0);
        let end = set.iter().map(|file| file.0.whole.end).max().unwrap_or(0);
        let gap = |range| format!("gap: no file holds {} of seed {}", boards(range), first.seed);
        let (mut found, mut reached, mut furthest) = (Vec::new(), start, &set[0].1);
        for (manifest, path) in set.iter().filter(|file| file.0.boards() > 0) {
            let range = manifest.range();
            if range.start > reached {
                found.push(gap(reached..range.start));
            } else if range.start < reached {
                let shared = boards(range.start..reached.min(range.end));
                found.push(format!(
                    "overlap: {} and {} both hold {shared}",
                    furthest.display(),
                    path.display()
                ));
            }
            if range.end > reached {
                (reached, furthest) = (range.end, path);
            }
        }
        found.extend((reached < end).then(|| gap(reached..end)));
        match (sharded, several_shards) {
            (true, true) => problems.extend(found),
            (true, false) => {}
            (false, _) => notes.extend(found),
        }
    }
    problems
}
