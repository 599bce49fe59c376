//! What a file says about itself.

use std::path::Path;
use std::sync::Arc;

use fleetgen_core::{Progress, Sampler};
use serde_json::{Value, json};

use super::scan::line_checker;
use super::{Input, Inputs};
use crate::{Container, Error, Manifest, RulesChoice};

/// A description of a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Info {
    /// The number of boards.
    pub boards: u64,
    /// The size of the file, unless it is a stream.
    pub bytes: Option<u64>,
    /// What wraps the boards, such as `tar.gz`, or `gzip, tar` for other people's files.
    pub container: String,
    /// Whether any board can be read without those before it.
    pub seekable: bool,
    /// Its manifest, if it has one.
    pub manifest: Option<Manifest>,
    /// Things worth knowing about it.
    pub notes: Vec<String>,
}

impl Info {
    /// The command that remakes the file in the current folder, if it has a manifest.
    pub fn command(&self, path: &Path) -> Option<String> {
        Some(self.manifest.as_ref()?.command(path.file_name().map(Path::new)))
    }

    /// The keys of the manifest, with the other fields and the [command](Info::command).
    pub fn to_json(&self, path: &Path) -> Value {
        let without_manifest = json!({"manifest_version": null});
        let mut report = self.manifest.as_ref().map_or(without_manifest, Manifest::to_json);
        report["boards"] = json!(self.boards);
        if let Some(manifest) = &self.manifest {
            report[manifest.records.name()] = json!(self.boards);
        }
        report["bytes"] = json!(self.bytes);
        report["container"] = json!(self.container);
        report["seekable"] = json!(self.seekable);
        report["command"] = json!(self.command(path));
        report
    }
}

/// Describes a file. One that does not state its number of boards is read through to count them.
pub fn info(path: &Path, progress: &Progress) -> Result<Info, Error> {
    Inputs::default().describe(path, &mut None, progress)
}

impl Inputs {
    /// Describes each file as [`info`] does, in turn. The folders must have been
    /// [expanded](Inputs::expanded).
    pub fn infos(&self, progress: &Progress) -> impl Iterator<Item = Result<Info, Error>> {
        let mut sampler = None;
        self.paths.iter().map(move |path| self.describe(path, &mut sampler, progress))
    }

    fn describe(
        &self,
        path: &Path,
        sampler: &mut Option<Arc<Sampler>>,
        progress: &Progress,
    ) -> Result<Info, Error> {
        let clues = self.clues();
        let mut input = Input::open(path, &clues)?;
        input.check_index()?;
        input.check_seed(sampler, progress)?;
        input.probe_plain_lines(&clues);
        let mut info = Info {
            boards: 0,
            bytes: input.bytes,
            container: Container::Plain.to_string(),
            seekable: input.seekable.is_some(),
            manifest: input.manifest().cloned(),
            notes: Vec::new(),
        };
        if let (Some(game), None) = (input.stated(), input.manifest()) {
            let guessed = if input.is_certain(&RulesChoice::default()) { "" } else { "guessed " };
            let rules = game.rules();
            info.notes.push(format!(
                "it is a sample or a copy of boards under the {guessed}rules {rules}"
            ));
        }
        if let Some(file) = &input.seekable {
            info.boards = file.boards();
            info.container = file.container().to_string();
            return Ok(info);
        }
        let scanned =
            input.scan(self, &mut info.notes, progress, line_checker(&input.clues(self)))?;
        info.boards = scanned.boards;
        if !scanned.containers.is_empty() {
            info.container = scanned.containers.join(", ");
        }
        Ok(info)
    }
}
