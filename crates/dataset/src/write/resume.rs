//! Recognising the files that an earlier run has left.

use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use fleetgen_archive::scan::{Member, Visitor, scan};
use fleetgen_archive::{Destination, Error as FileError, SharedFile, Unfinished};
use fleetgen_core::{Draw, Progress, Seed};
use fleetgen_import::Clues;
use fleetgen_puzzle::Series;

use super::generator::{Generator, Journal, Maker};
use super::run::{OutputFile, output_files};
use crate::container::{self, Opened};
use crate::error::{Error, SpecError};
use crate::spec::{Manifest, Spec};

impl Generator {
    /// The same generator with the seed of the run that it resumes, if there is such a run.
    pub fn with_earlier_seed(
        self,
        destination: &Destination,
        shards: Option<u32>,
    ) -> Result<Self, Error> {
        let mut files = output_files(destination, shards)?;
        files.retain(|file| file.existing.resume && self.spec.stream().draw != Draw::Ordered);
        let unfinished = |file: &OutputFile| Some(unfinished_spec(&file.path).ok()??.stream().seed);
        let finished = |file: &OutputFile| self.seed_of_finished(file);
        let seed = files.iter().find_map(unfinished).or_else(|| files.iter().find_map(finished));
        Ok(Self { spec: self.spec.with_seed(seed.unwrap_or(self.spec.stream().seed)), ..self })
    }

    fn seed_of_finished(&self, file: &OutputFile) -> Option<Seed> {
        let earlier = open(&file.path).ok()?.manifest?.spec?;
        let seed = earlier.stream().seed;
        // When forcing, a finished file may be an unrelated one that this run replaces.
        let is_ours = earlier == file.spec(&self.spec).with_seed(seed);
        (is_ours || !file.existing.force).then_some(seed)
    }

    /// Whether a resumed run can skip a file. It fails if the file belongs to another run.
    pub(super) fn is_finished(
        &self,
        file: &OutputFile,
        maker: &Maker,
        progress: &Progress,
    ) -> Result<bool, Error> {
        let OutputFile { path, existing, .. } = file;
        if !existing.resume {
            return Ok(false);
        }
        let spec = file.spec(&self.spec);
        if path.is_file() {
            match check_finished(path, &spec, maker, progress) {
                Ok(()) => return Ok(true),
                Err(refusal) if !existing.force => return Err(refusal),
                Err(_) => progress.check()?,
            }
        }
        if let Some(earlier) = unfinished_spec(path)? {
            check_same(path, &spec, &earlier)?;
        }
        Ok(false)
    }
}

fn open(path: &Path) -> Result<Opened, Error> {
    container::open(SharedFile::open(path)?, &Clues::default())
}

/// Fails unless the finished file at a path is the one that a spec describes.
fn check_finished(
    path: &Path,
    spec: &Spec,
    maker: &Maker,
    progress: &Progress,
) -> Result<(), Error> {
    let opened = open(path)?;
    opened.check_index()?;
    if let Some(earlier) = opened.spec() {
        check_same(path, spec, earlier)?;
        return opened.check_manifest(path, progress);
    }
    let is_same = match maker {
        Maker::Puzzles { series, .. } => has_puzzles(path, series, spec, progress)?,
        _ if spec.encoding().container().has_manifest() => false,
        _ => maker.writer(spec, Journal::New, progress)?.looks_like(path, progress)?,
    };
    if is_same { Ok(()) } else { Err(SpecError::OtherBoards(path.into()).into()) }
}

/// The spec in the journal of an unfinished run, if there is one.
fn unfinished_spec(path: &Path) -> Result<Option<Spec>, Error> {
    match Unfinished::find(path) {
        Some(run) => Ok(Manifest::parse(&run.manifest, path)?.spec),
        None => Ok(None),
    }
}

fn check_same(path: &Path, spec: &Spec, earlier: &Spec) -> Result<(), SpecError> {
    if earlier == spec {
        return Ok(());
    }
    let path = path.into();
    let differences = spec.differences(earlier).join("; ");
    if differences.is_empty() && earlier.stream_version() != spec.stream_version() {
        return Err(SpecError::OtherStream { path, version: earlier.stream_version() });
    }
    Err(SpecError::OtherSettings { path, differences })
}

/// Whether a file of lines has the puzzles of a spec, going by their number and by both its ends.
fn has_puzzles(
    path: &Path,
    series: &Series,
    spec: &Spec,
    progress: &Progress,
) -> Result<bool, Error> {
    let mut lines = LineCount::default();
    scan(&mut fleetgen_archive::open(path)?, path, &mut lines)?;
    if lines.count != spec.count() {
        return Ok(false);
    }
    let indices = [spec.range().start, spec.range().end.saturating_sub(1)];
    for (line, index) in lines.ends.iter().zip(indices) {
        if *line != series.record(index, progress)?.to_line().as_bytes() {
            return Ok(false);
        }
    }
    Ok(true)
}

#[derive(Default)]
struct LineCount {
    count: u64,
    /// The first line, and the last one if there are several.
    ends: Vec<Vec<u8>>,
}

impl Visitor for LineCount {
    type Error = FileError;

    fn text(&mut self, member: Member<'_>, text: &mut dyn Read) -> Result<(), FileError> {
        for line in BufReader::new(text).split(b'\n') {
            self.ends.truncate(1);
            self.ends.push(line.map_err(FileError::reading(member.path))?);
            self.count += 1;
        }
        Ok(())
    }

    fn seekable(&mut self, _: Member<'_>, _: SharedFile) -> Result<(), FileError> {
        Ok(())
    }
}
