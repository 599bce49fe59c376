//! The files of a folder, with the shards of each dataset taken together.

use std::cell::LazyCell;
use std::path::{Path, PathBuf};

use fleetgen_core::{Game, Interrupted, Progress, Split};

use crate::container::Stored;
use crate::read::boards::Reader;
use crate::read::coverage::Coverage;
use crate::read::guess::Guess;
use crate::read::{Extent, Input, Inputs, Keys};
use crate::{Container, Error, Format, Manifest, Shard};

/// The words in a file's name that put it in a split. Any other file is for training.
const SPLITS: [(&str, &[&str]); 3] = [
    ("train", &["train", "training"]),
    ("validation", &["validation", "valid", "val", "dev"]),
    ("test", &["test", "testing", "eval", "evaluation"]),
];

/// One file.
pub(super) struct File {
    /// Its path inside the folder, with `/` between the parts.
    pub name: String,
    pub manifest: Option<Manifest>,
}

/// One file, or the shards of one dataset.
pub(super) struct Series {
    /// The name that the whole would have as one file.
    pub name: String,
    /// The number of shards that the names promise.
    pub shards: Option<u32>,
    pub files: Vec<File>,
    pub boards: u64,
    pub bytes: u64,
    pub container: Option<Container>,
    /// The format of its boards, unless it has positions or is in none of our formats.
    pub format: Option<Format>,
    pub positions: Option<Keys>,
    /// The split that its first file states.
    stated_split: Option<Split>,
}

impl Series {
    /// The split that the card lists it under.
    pub fn split(&self) -> &'static str {
        self.known_split().unwrap_or("train")
    }

    /// The split that its manifest states, or else the one that its name suggests.
    fn known_split(&self) -> Option<&'static str> {
        let words = || self.name.split(|c: char| !c.is_alphabetic());
        let is_named = |names: &[&str]| words().any(|word| names.contains(&&*word.to_lowercase()));
        let named = SPLITS.iter().find(|(_, names)| is_named(names)).map(|&(split, _)| split);
        self.stated_split.map(Split::name).or(named)
    }

    /// One name or pattern for all its files.
    pub fn pattern(&self, literal: impl Fn(&str) -> String) -> String {
        let name = &self.files[0].name;
        let Some(of_at) = name.rfind("-of-").filter(|_| self.shards.is_some()) else {
            return literal(name);
        };
        let (numbered, rest) = name.split_at(of_at);
        format!(
            "{}*{}",
            literal(numbered.trim_end_matches(|c: char| c.is_ascii_digit())),
            literal(rest)
        )
    }

    /// The commands that remake its files. There are none if any file has no manifest.
    pub fn commands(&self) -> Vec<String> {
        let manifests: Option<Vec<&Manifest>> =
            self.files.iter().map(|file| file.manifest.as_ref()).collect();
        let Some(manifests) = manifests else { return Vec::new() };
        let whole = Manifest { shard: None, ..manifests[0].clone() };
        if let Some(of) = self.shards.filter(|&of| of as usize == manifests.len()) {
            let is_shard = |(number, manifest): (u32, &&Manifest)| {
                **manifest == Manifest { shard: Some(Shard { number, of }), ..whole.clone() }
            };
            if (1..).zip(&manifests).all(is_shard) {
                return vec![format!("{} --shards {of}", whole.command(Some(self.name.as_ref())))];
            }
        }
        let each = self.files.iter().zip(manifests);
        each.map(|(file, manifest)| manifest.command(Some(file.name.as_ref()))).collect()
    }
}

/// What a folder holds.
pub(super) struct Contents {
    /// The name of the folder.
    pub name: String,
    pub game: Game,
    pub series: Vec<Series>,
}

impl Contents {
    pub fn of(
        folder: &Path,
        inputs: &Inputs,
        notes: &mut Vec<String>,
        progress: &Progress,
    ) -> Result<Self, Error> {
        let mut first: Option<(Game, PathBuf)> = None;
        let mut all: Vec<Series> = Vec::new();
        let mut coverage = Coverage::default();
        for input in inputs.each(progress) {
            progress.check()?;
            let mut input = input?;
            input.check_index()?;
            coverage.add(&input);
            let is_stated = input.is_certain(&inputs.rules) && input.seekable.is_some();
            let (game, boards) = match input.rules(inputs, Guess::AnyFleet)?.zip(input.boards()) {
                Some((rules, boards)) if is_stated => (input.game(&rules), boards),
                _ => {
                    let reader = Reader { input: &input, inputs, extent: Extent::COPIED, progress };
                    let reading = reader.read(notes, &mut |_| Ok(()))?;
                    (reading.game, reading.boards)
                }
            };
            let (first_game, first_path) =
                first.get_or_insert_with(|| (game.clone(), input.path.clone()));
            // Positions and boards belong together whatever the defender announces in each.
            if game.rules() != first_game.rules() || game.shots() != first_game.shots() {
                return Err(Error::MixedRules(first_path.clone(), input.path.clone()));
            }
            let own = Series::of_file(folder, &input, boards, inputs);
            match all
                .iter_mut()
                .rfind(|series| series.name == own.name && series.shards == own.shards)
            {
                Some(series) => series.add(own),
                None => all.push(own),
            }
        }
        notes.extend(coverage.flaws().into_iter().map(|flaw| flaw.message));
        notes.extend(note_on_unknown_split(&all));
        let (game, _) = first.ok_or_else(|| inputs.no_boards())?;
        let absolute = folder.canonicalize().unwrap_or_else(|_| folder.into());
        let name = absolute.file_name().unwrap_or_default().to_string_lossy().into();
        Ok(Self { name, game, series: all })
    }
}

impl Series {
    fn of_file(folder: &Path, input: &Input, boards: u64, inputs: &Inputs) -> Self {
        let inside = input.path.strip_prefix(folder).unwrap_or(&input.path);
        let slashed = |path: &Path| {
            path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
        };
        let shard = Shard::from_path(inside);
        let whole = shard.as_ref().map_or(inside.into(), |(name, _)| {
            inside.with_file_name(Path::new(name).file_name().unwrap_or_default())
        });
        let line = LazyCell::new(|| first_line(input, inputs));
        let positions = keys_of(input, &line);
        Self {
            name: slashed(&whole),
            shards: shard.map(|(_, shard)| shard.of),
            files: vec![File { name: slashed(inside), manifest: input.manifest().cloned() }],
            boards,
            bytes: input.bytes.unwrap_or(0),
            container: Container::named_by(inside).ok().flatten(),
            format: format_of(input, &line).filter(|_| positions.is_none()),
            positions,
            stated_split: input.split(&inputs.rules),
        }
    }

    fn add(&mut self, other: Self) {
        self.files.extend(other.files);
        self.boards += other.boards;
        self.bytes += other.bytes;
        self.format = self.format.or(other.format);
        self.positions = self.positions.or(other.positions);
    }
}

/// A note if a file is taken for training only for want of any sign, beside files that have one.
fn note_on_unknown_split(all: &[Series]) -> Option<String> {
    let unknown = all.iter().find(|series| series.known_split().is_none())?;
    all.iter().any(|series| series.known_split().is_some()).then(|| {
        format!(
            "{} states no split, so it is listed under train; if it is not for training, put \
             \"validation\" or \"test\" in its name",
            unknown.name
        )
    })
}

/// The first line of a file that is read from its start, or else nothing.
fn first_line(input: &Input, inputs: &Inputs) -> String {
    let mut first = String::new();
    if input.seekable.as_ref().is_none_or(|file| file.line_bytes().is_some()) {
        // Any fault of the file has been reported by now.
        let _ = input.scan(inputs, &mut Vec::new(), &Progress::new(), |_, board| {
            if let Stored::Line(line) = board {
                first = String::from_utf8_lossy(line).into();
            }
            Err(Interrupted.into())
        });
    }
    first
}

/// The format that a file states, or else the one that its first line starts as.
fn format_of(
    input: &Input,
    first_line: &LazyCell<String, impl FnOnce() -> String>,
) -> Option<Format> {
    let stated = input.manifest().map(|manifest| manifest.format);
    stated.or_else(|| input.seekable.as_ref()?.format()).or_else(|| match first_line.as_str() {
        line if line.starts_with("{\"ships\"") => Some(Format::Ships),
        line if line.starts_with("[\"") => Some(Format::Cells),
        _ => None,
    })
}

/// The keys of a file's positions, by its manifest or else by its first line.
fn keys_of(input: &Input, first_line: &LazyCell<String, impl FnOnce() -> String>) -> Option<Keys> {
    let Some(manifest) = input.manifest() else {
        let keys = input.keys.or_else(|| Keys::of_line(first_line.as_bytes()));
        return keys.filter(|keys| keys.is_position());
    };
    Some(if manifest.records.positions()?.odds { Keys::PositionWithOdds } else { Keys::Position })
}
