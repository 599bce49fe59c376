//! One file, and what it says about itself.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use fleetgen_archive::{Error as FileError, SharedFile, Unfinished, is_standard, is_stream};
use fleetgen_core::{Batch, Game, Progress, Rules, Sampler, Split};
use fleetgen_import::{Clues, Parser};

use super::Inputs;
use super::array_rules::array_rules;
use super::guess::Guess;
use super::keys::{Keys, ONLY_BOARDS};
use crate::container::{self, IndexFlaw, Opened, PlainLines, Rows, Seekable};
use crate::form::Form;
use crate::format::positions;
use crate::manifest::Origin;
use crate::{Error, Manifest, Records, Renderer, RulesChoice};

/// The boards against which a manifest is held, where no checksum covers it.
const WITNESSES: u64 = 16;

pub(crate) struct Input {
    pub(super) path: PathBuf,
    /// Its blocks, unless it must be read from the start.
    pub(super) seekable: Option<Box<dyn Seekable>>,
    /// Its rows, if it is a table without blocks.
    pub(super) rows: Option<Box<dyn Rows>>,
    origin: Option<Origin>,
    pub(super) index_flaw: Option<IndexFlaw>,
    /// What its columns show it to hold, if it is a table of another tool.
    pub(super) keys: Option<Keys>,
    /// Its size, unless it is a stream.
    pub(super) bytes: Option<u64>,
}

/// A path as messages give it.
pub(super) fn name(path: &Path) -> &Path {
    if is_standard(path) { Path::new("standard input") } else { path }
}

/// Adds a note, unless it is there already.
pub(super) fn note_once(notes: &mut Vec<String>, note: &str) {
    if !notes.iter().any(|earlier| earlier == note) {
        notes.push(note.into());
    }
}

/// Fails if a path stands for a run that has not finished, by either of its names.
fn check_finished(path: &Path) -> Result<(), Error> {
    let is_partial = path.extension().is_some_and(|extension| extension == "partial");
    let output = if is_partial { path.with_extension("") } else { path.into() };
    if (is_partial || !path.exists()) && Unfinished::find(&output).is_some() {
        return Err(Error::Unfinished(output));
    }
    Ok(())
}

impl Input {
    /// Opens a file. A stream is not touched until it is scanned.
    pub fn open(path: &Path, clues: &Clues) -> Result<Self, Error> {
        if is_standard(path) || is_stream(path) {
            return Self::new(path, Opened::default(), None);
        }
        check_finished(path)?;
        Self::of_file(SharedFile::open(path)?, clues)
    }

    pub(super) fn of_file(file: SharedFile, clues: &Clues) -> Result<Self, Error> {
        let path = file.path().to_owned();
        let bytes = file.bytes();
        Self::new(&path, container::open(file, clues)?, Some(bytes))
    }

    fn new(path: &Path, opened: Opened, bytes: Option<u64>) -> Result<Self, Error> {
        let Opened { seekable, rows, origin, index_flaw, keys } = opened;
        let input = Self { path: path.into(), seekable, rows, origin, index_flaw, keys, bytes };
        input.check_counts()?;
        Ok(input)
    }

    fn damaged(&self, fault: &str) -> Error {
        FileError::damaged(&self.path, fault).into()
    }

    fn check_counts(&self) -> Result<(), Error> {
        let Some((manifest, file)) = self.manifest().zip(self.seekable.as_ref()) else {
            return Ok(());
        };
        let shape = match manifest.records {
            Records::Boards => {
                Renderer::new(manifest.rules(), manifest.format).ok().map(|it| it.shape())
            }
            Records::Puzzles(_) => None,
            Records::Positions(kind) => {
                positions::forms(manifest.rules(), kind, Form::Lines).text.map(|text| text.shape())
            }
        };
        let is_length_of_a_line = |bytes| shape.is_some_and(|it| it.record_bytes as u64 == bytes);
        if file.boards() != manifest.boards() || !file.line_bytes().is_none_or(is_length_of_a_line)
        {
            return Err(self.damaged("its manifest and its index disagree"));
        }
        Ok(())
    }

    /// Fails if it has an index that is corrupt or too new.
    pub fn check_index(&mut self) -> Result<(), Error> {
        match self.index_flaw.take_if(|flaw| matches!(flaw, IndexFlaw::Unusable(_))) {
            Some(IndexFlaw::Unusable(error)) => Err(error),
            Some(IndexFlaw::Joined) | None => Ok(()),
        }
    }

    /// Where no checksum covers the manifest, fails unless it makes the file's first boards.
    /// `sampler` is kept from one file to the next, since it can take seconds to build.
    pub fn check_seed(
        &self,
        sampler: &mut Option<Arc<Sampler>>,
        progress: &Progress,
    ) -> Result<(), Error> {
        let Some((manifest, file)) = self.manifest().zip(self.seekable.as_ref()) else {
            return Ok(());
        };
        let damaged = || self.damaged("its boards are not those of its manifest");
        let mut parser = None;
        let mut found = Batch::new(manifest.rules());
        file.witnesses(WITNESSES, &mut |_, stored| {
            let parser = parser.get_or_insert_with(|| Parser::new(manifest.rules()));
            found.push(stored.board(parser).map_err(|_| damaged())?);
            Ok(())
        })?;
        if found.is_empty() {
            return Ok(());
        }
        sampler.take_if(|kept| !manifest.is_made_by(kept));
        if sampler.is_none() {
            *sampler = manifest.sampler(progress).ok().map(Arc::new);
        }
        let start = manifest.range().start;
        let mut made = Batch::new(manifest.rules());
        let is_made = sampler.as_ref().is_some_and(|sampler| {
            let places = start..start + found.len() as u64;
            sampler.fill(manifest.seed, places, &mut made, progress).is_ok()
        });
        progress.check()?;
        if is_made && made == found { Ok(()) } else { Err(damaged()) }
    }

    /// Has its lines read from the start. Arrays and tables cannot be.
    pub(super) fn ignore_index(&mut self) {
        self.seekable.take_if(|file| file.line_bytes().is_some());
    }

    /// Makes a large plain file seekable, if its lines seem to have one length.
    pub(super) fn probe_plain_lines(&mut self, clues: &Clues) {
        if self.seekable.is_none() && self.bytes.is_some() {
            self.seekable = PlainLines::probe(&self.path, clues).map(|lines| Box::new(lines) as _);
        }
    }

    pub fn manifest(&self) -> Option<&Manifest> {
        self.origin.as_ref()?.manifest.as_ref()
    }

    /// Whether it states that it has positions.
    pub(super) fn has_positions(&self) -> bool {
        self.manifest().is_some_and(|manifest| manifest.records.positions().is_some())
    }

    /// Whether its manifest or its columns show that it has positions.
    pub(super) fn shows_positions(&self) -> bool {
        self.has_positions() || self.keys.is_some_and(Keys::is_position)
    }

    /// Adds a note, once, if it has positions of which only the boards are being read.
    pub(super) fn note_positions(&self, notes: &mut Vec<String>) {
        if self.shows_positions() {
            note_once(notes, ONLY_BOARDS);
        }
    }

    pub(super) fn holds_puzzles(&self) -> Error {
        let expected = "the puzzle commands read those, and `puzzle check` verifies them";
        Error::NotBoards { path: self.name().into(), found: "puzzles".into(), expected }
    }

    /// The split that it states. That says nothing of its ships on a board of another size.
    pub(super) fn split(&self, choice: &RulesChoice) -> Option<Split> {
        let Origin { game, split, .. } = self.origin.as_ref()?;
        let stated = game.rules();
        split.filter(|_| choice.over(stated).is_ok_and(|rules| rules.size() == stated.size()))
    }

    /// The game that it states, which a sample does without a full manifest.
    pub(super) fn stated(&self) -> Option<&Game> {
        self.origin.as_ref().map(|origin| &origin.game)
    }

    /// Whether its rules are more than a guess, given those chosen.
    pub(super) fn is_certain(&self, choice: &RulesChoice) -> bool {
        choice.names_fleet() || self.origin.as_ref().is_some_and(|origin| !origin.guessed)
    }

    pub(super) fn is_joined(&self) -> bool {
        matches!(self.index_flaw, Some(IndexFlaw::Joined))
    }

    pub(super) fn name(&self) -> &Path {
        name(&self.path)
    }

    /// The number of boards, where it is known without reading them.
    pub(super) fn boards(&self) -> Option<u64> {
        self.seekable.as_ref().map(|file| file.boards())
    }

    /// The game under some rules, with the shots that the file states for those rules.
    pub(super) fn game(&self, rules: &Rules) -> Game {
        let stated = self.stated().filter(|game| game.rules() == rules);
        stated.cloned().unwrap_or_else(|| Game::new(rules))
    }

    /// The rules to read it by, unless they must come from its lines.
    pub(super) fn rules(&self, inputs: &Inputs, guess: Guess) -> Result<Option<Rules>, Error> {
        let is_stated =
            self.manifest().is_some_and(|manifest| manifest.records.puzzles().is_some());
        if is_stated || (self.keys == Some(Keys::Puzzle) && inputs.hints.field.is_none()) {
            return Err(self.holds_puzzles());
        }
        let choice = &inputs.rules;
        if let Some(game) = self.stated() {
            return Ok(Some(choice.over(game.rules())?));
        }
        if let Some(file) = self.seekable.as_deref().filter(|file| file.format().is_some()) {
            return array_rules(file, inputs, guess, self.name()).map(Some);
        }
        let is_chosen = choice.names_fleet() && choice.size.is_some();
        Ok(is_chosen.then(|| choice.rules()).transpose()?)
    }
}
