//! Everything that determines the bytes of a file.

use std::ops::Range;
use std::path::{Path, PathBuf};

use fleetgen_core::{Draw, Game, Rules, STREAM_VERSION, Seed, ShotLog};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::rules_file::{JsonRules, rules_json};
use crate::{Container, Error, Format, Placement, SettingsError};

pub(crate) const MANIFEST_VERSION: u32 = 1;

/// One of the nearly equal parts of a dataset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: u32,
    of: u32,
}

impl Shard {
    /// The most shards.
    pub const MAX: u32 = 1_000_000;

    /// Shard `number` of `of`, counting from 1.
    pub fn new(number: u32, of: u32) -> Result<Self, SettingsError> {
        match (1..=of).contains(&number) && of <= Self::MAX {
            true => Ok(Self { number, of }),
            false => Err(SettingsError::Shard(format!("{number}/{of}"))),
        }
    }

    /// Its boards, among those of the whole dataset.
    pub(crate) fn of_range(self, whole: &Range<u64>) -> Range<u64> {
        let boards = u128::from(whole.end - whole.start);
        let end =
            |number: u32| whole.start + (boards * u128::from(number) / u128::from(self.of)) as u64;
        end(self.number - 1)..end(self.number)
    }

    /// Its name, such as `boards-00002-of-00010.tar.gz` for `boards.tar.gz`.
    pub fn path(self, whole: &Path) -> PathBuf {
        let name = whole.file_name().unwrap_or_default().to_string_lossy();
        let extension = Container::from_name(&name).map_or(0, |(_, bytes)| bytes);
        let (stem, extension) = name.split_at(name.len() - extension);
        let width = self.of.to_string().len().max(5);
        whole.with_file_name(format!(
            "{stem}-{:0width$}-of-{:0width$}{extension}",
            self.number, self.of
        ))
    }
}

impl std::fmt::Display for Shard {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}

impl std::str::FromStr for Shard {
    type Err = SettingsError;

    fn from_str(text: &str) -> Result<Self, SettingsError> {
        let numbers = text
            .split_once('/')
            .and_then(|(k, n)| k.trim().parse().ok().zip(n.trim().parse().ok()));
        let (number, of) = numbers.ok_or_else(|| SettingsError::Shard(text.into()))?;
        Self::new(number, of)
    }
}

/// The settings of one file. Equal manifests give equal bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Manifest {
    /// The rules, and any shots.
    pub game: Game,
    /// How boards are chosen.
    pub draw: Draw,
    /// The seed. It is 0 for [`Draw::Ordered`], which needs none.
    pub seed: Seed,
    /// The boards of the whole dataset, as places in the seed's stream.
    pub whole: Range<u64>,
    /// The part of the dataset that is in this file, if not all.
    pub shard: Option<Shard>,
    /// The record format.
    pub format: Format,
    /// The container.
    pub container: Container,
    /// The compression level, if one was chosen.
    pub level: Option<u32>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    manifest_version: u32,
    stream_version: u32,
    rules: JsonRules,
    shots: Vec<String>,
    placement: Placement,
    unique: bool,
    ordered: bool,
    seed: Seed,
    start: u64,
    boards: u64,
    shard: Option<StoredShard>,
    format: Format,
    container: Container,
    level: Option<u32>,
}

#[derive(Serialize, Deserialize)]
struct StoredShard {
    number: u32,
    of: u32,
    whole_start: u64,
    whole_boards: u64,
}

impl Manifest {
    /// The rules.
    pub fn rules(&self) -> &Rules {
        self.game.rules()
    }

    /// The boards in this file, as places in the seed's stream.
    pub fn range(&self) -> Range<u64> {
        self.shard.map_or(self.whole.clone(), |shard| shard.of_range(&self.whole))
    }

    /// The number of boards in this file.
    pub fn boards(&self) -> u64 {
        self.range().end - self.range().start
    }

    /// How ships are placed.
    pub fn placement(&self) -> Placement {
        if self.draw == Draw::Sequential { Placement::Sequential } else { Placement::Uniform }
    }

    fn stored(&self) -> Stored {
        let (whole_start, whole_boards) = (self.whole.start, self.whole.end - self.whole.start);
        Stored {
            manifest_version: MANIFEST_VERSION,
            stream_version: STREAM_VERSION,
            rules: JsonRules(self.rules().clone()),
            shots: self.game.shots().iter().map(ToString::to_string).collect(),
            placement: self.placement(),
            unique: self.draw == Draw::Unique,
            ordered: self.draw == Draw::Ordered,
            seed: self.seed,
            start: self.range().start,
            boards: self.boards(),
            shard: self.shard.map(|Shard { number, of }| StoredShard {
                number,
                of,
                whole_start,
                whole_boards,
            }),
            format: self.format,
            container: self.container,
            level: self.level,
        }
    }

    /// The manifest as JSON.
    pub fn to_json(&self) -> Value {
        serde_json::to_value(self.stored()).expect("a manifest is plain data")
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        serde_json::to_vec(&self.stored()).expect("a manifest is plain data")
    }

    /// Reads the manifest of a file.
    pub(crate) fn parse(bytes: &[u8], path: &Path) -> Result<Self, Error> {
        let parse = || -> Result<Self, Box<dyn std::error::Error>> {
            let versions: Value = serde_json::from_slice(bytes)?;
            if versions["manifest_version"] != MANIFEST_VERSION
                || versions["stream_version"] != STREAM_VERSION
            {
                return Err("it is of another version; a newer fleetgen may read it".into());
            }
            let stored: Stored = serde_json::from_slice(bytes)?;
            let range = |start: u64, boards| {
                start.checked_add(boards).map(|end| start..end).ok_or("too many boards")
            };
            let own = range(stored.start, stored.boards)?;
            let (whole, shard) = match &stored.shard {
                Some(s) => {
                    (range(s.whole_start, s.whole_boards)?, Some(Shard::new(s.number, s.of)?))
                }
                None => (own.clone(), None),
            };
            let Stored { seed, format, container, level, .. } = stored;
            container.check(format)?;
            let game = ShotLog::from_lines(&stored.rules.0, &stored.shots)?.game().clone();
            let draw = stored.placement.draw(stored.unique, stored.ordered)?;
            let manifest = Self { game, draw, seed, whole, shard, format, container, level };
            if manifest.range() == own {
                Ok(manifest)
            } else {
                Err("its shard and its range disagree".into())
            }
        };
        parse().map_err(|cause| Error::Manifest { path: path.into(), cause: cause.to_string() })
    }

    /// Each setting as its flag and value. The value is `None` where the flag is not needed.
    fn settings(&self) -> Vec<(&'static str, Option<String>)> {
        let (rules, preset) = (self.rules(), self.rules().preset_name());
        let custom = |value: String| preset.is_none().then_some(value);
        let fleet = rules.fleet().to_string();
        let typable = fleet.parse().as_ref() == Ok(rules.fleet());
        let rules_file = (!typable).then(|| file_of(&[rules_json(rules).to_string()]));
        let shots: Vec<String> = self.game.shots().iter().map(ToString::to_string).collect();
        let switch = |draw| (self.draw == draw).then(String::new);
        vec![
            ("-n", Some((self.whole.end - self.whole.start).to_string())),
            ("--rules", preset.map(String::from).or(rules_file)),
            ("--size", custom(rules.size().to_string())),
            ("--fleet", custom(quoted(&fleet)).filter(|_| typable)),
            ("--spacing", custom(rules.spacing().to_string())),
            ("--shots", (!shots.is_empty()).then(|| file_of(&shots))),
            ("--placement", (self.draw == Draw::Sequential).then(|| self.placement().to_string())),
            ("--unique", switch(Draw::Unique)),
            ("--ordered", switch(Draw::Ordered)),
            ("--seed", (self.draw != Draw::Ordered).then(|| self.seed.to_string())),
            ("--start", (self.whole.start > 0).then(|| self.whole.start.to_string())),
            ("--shard", self.shard.map(|shard| shard.to_string())),
            ("--format", Some(self.format.to_string())),
            ("--level", self.level.map(|level| level.to_string())),
            ("--container", Some(self.container.to_string())),
        ]
    }

    /// The shell command that makes this file, or without a name its bytes on standard output.
    /// Shots, and names that `--fleet` cannot spell, go in by bash's process substitution.
    pub fn command(&self, output: Option<&Path>) -> String {
        let implied = output.map_or(Some(Container::Plain), |path| Container::for_path(path).ok());
        let mut words = vec!["fleetgen generate".to_owned()];
        for (flag, value) in self.settings() {
            let needed = flag != "--container" || implied != Some(self.container);
            words.extend(value.filter(|_| needed).map(|value| with_value(flag, &value)));
        }
        words.extend(output.map(|path| with_value("-o", &quoted(&path.to_string_lossy()))));
        words.join(" ")
    }

    /// How the settings of an earlier run differ from these.
    pub(crate) fn differences(&self, earlier: &Self) -> String {
        let changed =
            earlier.settings().into_iter().zip(self.settings()).filter(|(was, now)| was != now);
        let show = |(flag, value): (&str, Option<String>)| {
            value.map_or(format!("no {flag}"), |v| with_value(flag, &v))
        };
        let changes: Vec<_> = changed
            .map(|(was, now)| format!("it had {}, and this run has {}", show(was), show(now)))
            .collect();
        changes.join("; ")
    }
}

fn with_value(flag: &str, value: &str) -> String {
    match value.trim_start_matches('\'').chars().next() {
        None => flag.into(),
        Some('-') => format!("{flag}={value}"),
        Some(_) => format!("{flag} {value}"),
    }
}

/// A word as a shell reads it back.
fn quoted(word: &str) -> String {
    match word.chars().all(|c| c.is_ascii_alphanumeric() || "_-+.,:/".contains(c)) {
        true => word.into(),
        false => format!("'{}'", word.replace('\'', r"'\''")),
    }
}

fn file_of(lines: &[String]) -> String {
    // The controls that JSON leaves bare would act on a terminal.
    let escape =
        |c: char| if c.is_control() { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
    let words: Vec<_> =
        lines.iter().map(|line| quoted(&line.chars().map(escape).collect::<String>())).collect();
    format!("<(printf '%s\\n' {})", words.join(" "))
}
