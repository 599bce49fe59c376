//! The files of a folder, with the shards of each dataset taken together.

use std::path::Path;

use fleetgen_archive::folder::name_within;
use fleetgen_core::{Game, Progress, Split};
use fleetgen_dataset::{Catalog, Container, Contents, Entry, Format, Shard, Spec};

use crate::error::Error;

/// One file.
pub(super) struct File {
    /// Its path inside the folder, with `/` between the parts.
    pub name: String,
    /// Its spec, if this version of fleetgen can remake it.
    pub spec: Option<Spec>,
    pub boards: u64,
    pub bytes: u64,
    /// True if all its boards are known to be in the split that it is listed under.
    pub is_in_split: bool,
}

/// What the files of one series share.
#[derive(PartialEq)]
pub(super) struct Kind {
    /// The name that the whole would have as one file.
    pub name: String,
    /// The number of shards that the names promise.
    pub shards: Option<u32>,
    /// The split that the card lists it under.
    pub split: Split,
    pub is_parquet: bool,
}

/// One file, or the shards of one dataset.
pub(super) struct Series {
    pub kind: Kind,
    /// The name of the config that its columns put it in.
    pub config: &'static str,
    pub files: Vec<File>,
}

impl Series {
    pub fn boards(&self) -> u64 {
        self.files.iter().map(|file| file.boards).sum()
    }

    /// The text of its names before and after the shard's number, and the digits of that number.
    /// It is `None` unless every shard is there and has boards.
    pub fn numbered_name(&self) -> Option<(&str, usize, &str)> {
        let first = &self.files[0].name;
        let (numbered, after) = first.split_at(first.rfind("-of-")?);
        let before = numbered.trim_end_matches(|c: char| c.is_ascii_digit());
        let is_alike = |file: &File| file.name.len() == first.len() && file.name.ends_with(after);
        let is_complete = self.kind.shards == Some(self.files.len() as u32)
            && self.files.iter().all(|file| file.boards > 0 && is_alike(file));
        is_complete.then_some((before, numbered.len() - before.len(), after))
    }

    /// The commands that remake its files. There are none if any file has no spec.
    pub fn commands(&self) -> Vec<String> {
        let specs: Option<Vec<&Spec>> = self.files.iter().map(|file| file.spec.as_ref()).collect();
        let Some(specs) = specs else { return Vec::new() };
        let whole = specs[0].with_shard(None);
        if let Some(of) = self.kind.shards {
            let shards = Shard::all(of).into_iter().flatten();
            if shards.map(|shard| whole.with_shard(Some(shard))).eq(specs.iter().copied().cloned())
            {
                let command = whole.command(Some(self.kind.name.as_ref()));
                return vec![format!("{command} --shards {of}")];
            }
        }
        let each = self.files.iter().zip(specs);
        each.map(|(file, spec)| spec.command(Some(file.name.as_ref()))).collect()
    }
}

/// What a folder holds.
pub(super) struct Folder {
    pub name: String,
    pub game: Game,
    pub series: Vec<Series>,
}

impl Folder {
    pub fn new(path: &Path, mut catalog: Catalog, progress: &Progress) -> Result<Self, Error> {
        let game = catalog.game()?;
        let split = |entry: &Entry| entry.split().unwrap_or(Split::Train);
        // The same boards may be offered in two formats, but not twice in one, or in two splits.
        let would_repeat = |one: &Entry, other: &Entry| {
            config_of(one) == config_of(other) || split(one) != split(other)
        };
        catalog.check_overlaps(would_repeat, progress)?;
        let has_parquet = catalog.entries().iter().any(Entry::is_parquet);
        let has_splits = catalog.entries().iter().any(|entry| entry.split().is_some());
        let mut all: Vec<Series> = Vec::new();
        for entry in catalog.entries() {
            let name = name_within(path, entry.path());
            if let Some(reason) = why_unloadable(entry, &name, has_parquet) {
                return Err(Error::Unloadable { name: entry.name().display().to_string(), reason });
            }
            let counts = catalog.count_splits(entry, progress)?;
            let shard = Shard::from_path(entry.path());
            let kind = Kind {
                name: name_within(path, shard.as_ref().map_or(entry.path(), |(whole, _)| whole)),
                shards: shard.map(|(_, shard)| shard.of()),
                split: split(entry),
                is_parquet: entry.is_parquet(),
            };
            if has_splits && entry.split().is_none() {
                progress.note(format!(
                    "{} states no split, so it is listed under train; if it is not for training, \
                     put \"validation\" or \"test\" in its name",
                    kind.name
                ));
            }
            let mut spec = entry.spec().cloned();
            if spec.as_ref().map(|spec| spec.can_be_remade(progress)).transpose()? == Some(false) {
                spec = None;
            }
            let file = File {
                name,
                spec,
                boards: counts.map(|counts| counts.total()).or(entry.count()).unwrap_or(0),
                bytes: entry.bytes().unwrap_or(0),
                is_in_split: counts
                    .map_or(entry.known_split().is_some(), |it| it.are_all(kind.split)),
            };
            let config = config_of(entry);
            let is_own = |series: &&mut Series| {
                series.kind == kind && (series.config == config || file.boards == 0)
            };
            match all.iter_mut().rfind(is_own) {
                Some(series) => series.files.push(file),
                None => all.push(Series { kind, config, files: vec![file] }),
            }
        }
        let absolute = path.canonicalize().unwrap_or_else(|_| path.into());
        let name = absolute.file_name().unwrap_or_default().to_string_lossy().into();
        Ok(Self { name, game, series: all })
    }
}

/// The configs, in the order in which a card lists them. Each has files with the same columns.
pub(super) const CONFIGS: [&str; 7] =
    ["ships", "cells", "positions", "positions_with_odds", "prompts", "prompts_with_odds", "other"];

fn config_of(entry: &Entry) -> &'static str {
    match (entry.contents(), entry.format()) {
        (Contents::Positions { odds: false, prompt: false }, _) => "positions",
        (Contents::Positions { odds: true, prompt: false }, _) => "positions_with_odds",
        (Contents::Positions { odds: false, prompt: true }, _) => "prompts",
        (Contents::Positions { odds: true, prompt: true }, _) => "prompts_with_odds",
        (_, Some(Format::Ships)) => "ships",
        (_, Some(Format::Cells)) => "cells",
        _ => "other",
    }
}

/// Why `datasets` would not load a file. It picks one loader for a folder, by the files' extensions.
fn why_unloadable(entry: &Entry, name: &str, has_parquet: bool) -> Option<&'static str> {
    let extensions: Vec<&str> = name.rsplit('/').next()?.split('.').skip(1).collect();
    let has_extension = |wanted: &[&str]| extensions.iter().any(|own| wanted.contains(own));
    let is_named_as_lines = has_extension(&["jsonl", "json", "ndjson"])
        && !has_extension(&["parquet", "arrow", "zip"])
        && Container::named_by(name.as_ref()) != Some(Container::TarGz);
    if entry.count() == Some(0) {
        None
    } else if name.contains("::") {
        Some("it takes :: in a name for a chain of addresses; rename the file")
    } else if entry.is_parquet() {
        let reason = "its name does not end in .parquet, in small letters; rename it";
        (extensions.last() != Some(&"parquet")).then_some(reason)
    } else if has_parquet {
        Some("it loads one kind of file from a folder; convert this one to Parquet too, or move it")
    } else {
        let reason = "it loads only Parquet, and JSON Lines of objects such as the ships format; \
                      convert the files to Parquet";
        (!is_named_as_lines || !entry.has_objects()).then_some(reason)
    }
}
