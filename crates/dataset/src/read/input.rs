//! One file, and the best way to read it.

use std::ops::Range;
use std::path::{Path, PathBuf};

use fleetgen_archive::{Probe, Reader, SharedFile, Unfinished, is_stream};
use fleetgen_core::{Fleet, Game, Rules, RulesError, Ship, Spacing};

use crate::origin::Origin;
use crate::{Error, Manifest, Renderer, RulesChoice, SettingsError, npy, parquet};

/// How the boards of a file are reached.
pub(super) enum Access {
    /// Blocks of lines, through the index.
    Indexed(Reader),
    Array(npy::Array),
    Table(Box<parquet::Table>),
    /// Lines, from the start.
    Scan,
}

pub(super) struct Input {
    pub path: PathBuf,
    pub access: Access,
    /// What it says about its boards.
    origin: Option<Origin>,
    /// Why an index that is there cannot be used.
    pub bad_index: Option<Error>,
    /// Whether it ends with the index of a shorter file.
    pub joined: bool,
    /// Its size, unless it is a stream.
    pub bytes: Option<u64>,
}

/// A path as messages give it.
pub(super) fn name(path: &Path) -> &Path {
    if path == Path::new("-") { Path::new("standard input") } else { path }
}

/// The manifest of a finished file.
pub(crate) fn manifest_of(path: &Path) -> Option<Manifest> {
    Input::open(path, false).ok()?.origin?.manifest
}

impl Input {
    pub fn open(path: &Path, scan: bool) -> Result<Self, Error> {
        let mut input = Self {
            path: path.into(),
            access: Access::Scan,
            origin: None,
            bad_index: None,
            joined: false,
            bytes: None,
        };
        if path == Path::new("-") || is_stream(path) {
            return Ok(input);
        }
        let output = if path.extension().is_some_and(|end| end == "partial") {
            path.with_extension("")
        } else {
            path.into()
        };
        if !(output == path && path.exists()) && Unfinished::find(&output).is_some() {
            return Err(Error::Unfinished(output));
        }
        let file = SharedFile::open(path)?;
        let mut head = vec![0; file.bytes().min(8) as usize];
        file.read(0, &mut head)?;
        input.bytes = Some(file.bytes());
        if head.starts_with(npy::MAGIC) {
            input.access = Access::Array(npy::Array::open(file)?);
        } else if head.starts_with(parquet::MAGIC) {
            let table = parquet::Table::open(file)?;
            input.origin = Some(table.origin.clone());
            input.access = Access::Table(Box::new(table));
        } else {
            match Reader::probe(path)? {
                Probe::Indexed(reader) => match Origin::parse(&reader.catalog().manifest, path) {
                    Ok(origin) => {
                        (input.origin, input.access) = (Some(origin), Access::Indexed(reader))
                    }
                    Err(error) => input.bad_index = Some(error),
                },
                Probe::Unusable(error) => input.bad_index = Some(error.into()),
                Probe::Joined => input.joined = true,
                Probe::Absent => {}
            }
        }
        input.check_manifest()?;
        if scan && matches!(input.access, Access::Indexed(_)) {
            input.access = Access::Scan;
        }
        Ok(input)
    }

    fn check_manifest(&self) -> Result<(), Error> {
        let Some(manifest) = self.manifest() else { return Ok(()) };
        let line_bytes = || {
            Renderer::new(manifest.rules(), manifest.format).ok().map(|r| r.0.shape().record_bytes)
        };
        let lines_agree = match &self.access {
            Access::Indexed(reader) => line_bytes() == Some(reader.catalog().line_bytes as usize),
            _ => true,
        };
        match lines_agree && self.boards() == Some(manifest.boards()) {
            true => Ok(()),
            false => Err(fleetgen_archive::Error::damaged(
                &self.path,
                "its manifest and its index disagree",
            )
            .into()),
        }
    }

    pub fn manifest(&self) -> Option<&Manifest> {
        self.origin.as_ref()?.manifest.as_ref()
    }

    /// The game that it states, which a sample does without a full manifest.
    pub fn stated(&self) -> Option<&Game> {
        self.origin.as_ref().map(|origin| &origin.game)
    }

    /// Whether its rules are more than a guess, given the flags.
    pub fn is_certain(&self, choice: &RulesChoice) -> bool {
        choice.names_fleet() || self.origin.as_ref().is_some_and(|origin| !origin.guessed)
    }

    pub fn name(&self) -> &Path {
        name(&self.path)
    }

    /// The number of boards, where it is known without reading them.
    pub fn boards(&self) -> Option<u64> {
        match &self.access {
            Access::Indexed(reader) => Some(reader.catalog().lines),
            Access::Array(array) => Some(array.boards),
            Access::Table(table) => Some(table.boards()),
            Access::Scan => None,
        }
    }

    /// The boards that are read together.
    pub fn block_boards(&self) -> u64 {
        match &self.access {
            Access::Indexed(reader) => reader.catalog().block_lines.into(),
            Access::Array(array) => (1 << 16) / array.size.area() as u64,
            Access::Table(table) => table.block_boards(),
            Access::Scan => 1,
        }
    }

    /// The boards of a block.
    pub fn block(&self, block: u64) -> Range<u64> {
        block * self.block_boards()
            ..((block + 1) * self.block_boards()).min(self.boards().unwrap_or(0))
    }

    /// The game under some rules, with the shots that the file states for those rules.
    pub fn game(&self, rules: &Rules) -> Game {
        self.stated()
            .filter(|game| game.rules() == rules)
            .cloned()
            .unwrap_or_else(|| Game::new(rules))
    }

    /// The rules to read it by, unless they must come from its lines. An array states only its
    /// size: its fleet is that of the preset with the same lengths, or if `lenient` any at all.
    pub fn rules(&self, choice: &RulesChoice, lenient: bool) -> Result<Option<Rules>, Error> {
        let Access::Array(array) = &self.access else {
            let stated = self.stated().map(|game| choice.over(game.rules()));
            return Ok(stated
                .or_else(|| choice.names_fleet().then(|| choice.rules()))
                .transpose()?);
        };
        let cells = array.read(0..array.boards.min(1))?;
        let length = |number| cells.iter().filter(|&&cell| cell == number).count();
        let lengths: Vec<usize> =
            (1..=cells.iter().copied().max().unwrap_or(0)).map(length).collect();
        let preset = Rules::presets()
            .find(|rules| rules.ships().iter().map(|ship| ship.length).eq(lengths.iter().copied()));
        let default = match preset {
            Some(preset) => Rules::new(array.size, preset.fleet().clone(), preset.spacing()),
            None if choice.names_fleet() || array.boards == 0 => {
                Rules::new(array.size, Fleet::from_lengths(&[1])?, Spacing::Touch)
            }
            None if lenient => distinct_ships(&lengths)
                .and_then(|fleet| Rules::new(array.size, fleet, Spacing::Touch)),
            None => {
                return Err(SettingsError::UnknownRules(self.name().display().to_string()).into());
            }
        };
        let default =
            default.map_err(|_| SettingsError::UnknownRules(self.name().display().to_string()))?;
        Ok(Some(choice.over(&default)?))
    }
}

/// A fleet with no interchangeable ships, so that reading an array changes none of its numbers.
fn distinct_ships(lengths: &[usize]) -> Result<Fleet, RulesError> {
    let fleet = Fleet::from_lengths(lengths)?;
    if fleet.kinds().len() == lengths.len() {
        return Ok(fleet);
    }
    Fleet::new(
        (1..).zip(lengths).map(|(n, &length)| Ship::named(format!("Ship {n}"), length)).collect(),
    )
}
