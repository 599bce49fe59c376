//! What a file says about itself, and how many records it has.

use std::path::{Path, PathBuf};

use fleetgen_core::Progress;
use fleetgen_import::{Clues, RecordError, Sketch};
use serde_json::{Value, json};

use super::boards::{Pass, Reading};
use super::catalog::Catalog;
use super::entry::Entry;
use crate::container::{PlainLines, Seekable, Stored};
use crate::error::{Error, Stop};
use crate::spec::{Container, Spec};

/// A description of a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Info {
    /// Its path.
    pub path: PathBuf,
    /// The number of records.
    pub boards: u64,
    /// The size of the file, unless it is a pipe.
    pub bytes: Option<u64>,
    /// What wraps the records, such as `tar.gz`, or `gzip, tar` for other people's files.
    pub container: String,
    /// Whether any record can be read without those before it.
    pub seekable: bool,
    /// The spec that its manifest states.
    pub spec: Option<Spec>,
    /// The command that remakes the file in the current folder, if this version of fleetgen can.
    pub command: Option<String>,
}

impl Info {
    /// The keys of the manifest, with the other fields.
    pub fn to_json(&self) -> Value {
        let mut report =
            self.spec.as_ref().map_or(json!({"manifest_version": null}), Spec::to_json);
        report["boards"] = json!(self.boards);
        if let Some(spec) = &self.spec {
            report[spec.stream().records.name()] = json!(self.boards);
        }
        report["bytes"] = json!(self.bytes);
        report["container"] = json!(self.container);
        report["seekable"] = json!(self.seekable);
        report["command"] = json!(self.command);
        report
    }
}

impl Catalog {
    /// Describes each file, and then gives the errors of those that could not be opened. A file
    /// that does not state its number of records is read through to count them.
    pub fn describe(self, progress: &Progress) -> Result<Vec<Result<Info, Error>>, Error> {
        let pass = Pass::checking(&self.inputs);
        let mut infos: Vec<_> =
            self.entries.iter().map(|it| it.describe(&pass, progress)).collect();
        progress.check()?;
        infos.extend(self.faults.into_iter().map(Err));
        Ok(infos)
    }
}

impl Entry {
    fn describe(&self, pass: &Pass<'_>, progress: &Progress) -> Result<Info, Error> {
        let opened = self.opened()?;
        opened.check_index()?;
        if self.spec().is_none() {
            self.check_holds_boards()?;
        }
        if let Some(manifest) = self.manifest.as_ref().filter(|it| it.spec.is_none()) {
            let guessed = if manifest.is_guessed { "guessed " } else { "" };
            let rules = manifest.game.rules();
            let name = self.name().display();
            progress
                .note(format!("{name} is a sample or a copy, under the {guessed}rules {rules}"));
        }
        let Reading { boards, scanned } = self.count_records(pass, progress)?;
        let wrapping: Vec<_> = scanned.summary.wrapping.iter().map(ToString::to_string).collect();
        let container = match &opened.seekable {
            Some(file) => file.container().to_string(),
            None if opened.rows.is_some() => Container::Parquet.to_string(),
            None if wrapping.is_empty() => Container::Plain.to_string(),
            None => wrapping.join(", "),
        };
        let mut command = None;
        if let Some(spec) = self.spec()
            && spec.can_be_remade(progress)?
        {
            command = Some(spec.command(self.path().file_name().map(Path::new)));
        }
        Ok(Info {
            path: self.path().into(),
            boards,
            bytes: self.bytes,
            container,
            seekable: opened.seekable.is_some() || self.plain_lines().is_some(),
            spec: self.spec().cloned(),
            command,
        })
    }

    /// The lines of a large plain file, if they seem to have one length and so can be sought.
    pub(super) fn plain_lines(&self) -> Option<PlainLines> {
        let may_seek = self.is_lines && self.count.is_none() && self.bytes.is_some();
        let takes_every_line = self.clues.hints.table.filters.is_empty();
        (may_seek && takes_every_line).then(|| PlainLines::probe(self.path(), &self.clues))?
    }

    /// Counts the records, with no more than a quick check that each is a board.
    pub(super) fn count_records(
        &self,
        pass: &Pass<'_>,
        progress: &Progress,
    ) -> Result<Reading, Error> {
        if let Some(boards) = self.count.or_else(|| Some(self.plain_lines()?.count())) {
            return Ok(Reading { boards, ..Reading::default() });
        }
        let mut check = quick_check(&self.clues);
        let reading = self.each_stored(pass, progress, &mut |_, found, board| {
            Ok(check(board).map_err(|cause| Error::Record { place: found.to_string(), cause })?)
        });
        Ok(Stop::settle(reading)?.unwrap_or_default())
    }
}

/// A quick test that the lines of a scan have the shape of boards. It parses a line only if its
/// length or its ends differ from those of the line before.
pub(super) fn quick_check(clues: &Clues) -> impl FnMut(Stored<'_>) -> Result<(), RecordError> {
    let mut last = None;
    move |board| {
        let Stored::Line(line) = board else { return Ok(()) };
        let shape = Some((line.len(), line.first().copied(), line.last().copied()));
        if std::mem::replace(&mut last, shape) == shape {
            return Ok(());
        }
        match Sketch::parse(line, clues)? {
            grid @ Sketch::Grid(_) if grid.ships(&clues.hints).is_empty() => {
                Err(RecordError::Syntax("it has no ship".into()))
            }
            _ => Ok(()),
        }
    }
}
