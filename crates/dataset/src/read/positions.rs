//! Reading positions whole, and not only their boards.

use fleetgen_core::{Announce, Progress};
use fleetgen_play::{PositionBatch, PositionKind};
use serde_json::{Map, Value};

use super::boards::Chunk;
use super::entry::Entry;
use super::reader::Reader;
use crate::contents::Contents;
use crate::error::Error;
use crate::form::Form;
use crate::format::{POSITION_KEYS, StoredPosition};
use crate::spec::{Container, Records};

impl Reader {
    /// Whether any of the files holds positions.
    pub fn has_positions(&self) -> bool {
        self.entries().iter().any(|entry| entry.contents.is_positions())
    }

    /// Makes every later reading, sample and conversion keep whole positions.
    ///
    /// `announce` is for files without a manifest. If the positions are bound for a container that
    /// records their game, then each is checked against that game.
    pub fn keeping_positions(
        mut self,
        announce: Option<Announce>,
        output: Option<Container>,
    ) -> Result<Self, Error> {
        let mut filled = self.entries().iter().filter(|entry| entry.count != Some(0));
        let first = filled.next().unwrap_or(&self.entries()[0]);
        let game_of = |entry: &Entry| {
            let game = entry.game.clone()?;
            let given = announce.filter(|_| entry.manifest.is_none());
            Some(given.into_iter().fold(game, |game, given| game.announcing(given)))
        };
        let stated = self.entries().iter().find(|entry| entry.manifest.is_some()).unwrap_or(first);
        let differs = |entry: &&Entry| {
            entry.contents != first.contents
                || (entry.manifest.is_some() && entry.game != stated.game)
        };
        if let Some(other) = filled.find(differs) {
            return Err(Error::MixedPositions(first.name().into(), other.name().into()));
        }
        if !first.contents.is_positions() {
            let expected = "positions are what `fleetgen positions` writes";
            return Err(Error::NotBoards {
                path: first.name().into(),
                found: "boards".into(),
                expected,
            });
        }
        let game = game_of(stated).unwrap_or_else(|| self.game.clone());
        self.whole_positions = Some(first.contents);
        self.replays = output.is_some_and(|container| container.form() != Form::Text);
        self.game = game;
        Ok(self)
    }

    /// What the records are read as. The player of positions is not known, and is the default.
    pub fn records(&self) -> Records {
        match self.whole_positions {
            Some(Contents::Positions { odds, prompt }) => {
                Records::Positions(PositionKind::default().with_odds(odds).with_prompt(prompt))
            }
            _ => Records::Boards,
        }
    }

    /// Notes the keys of a position's line that a container cannot keep.
    pub(super) fn note_dropped_keys(&self, line: &[u8], container: Container, progress: &Progress) {
        let object: Map<String, Value> = serde_json::from_slice(line).unwrap_or_default();
        let mut dropped: Vec<String> = object.into_iter().map(|(key, _)| key).collect();
        dropped.retain(|_| container.form() == Form::Table);
        self.entries()[0].note_other_columns(&dropped, progress);
    }
}

/// Whether a key or a column is one that positions have.
pub(super) fn is_position_key(key: &str) -> bool {
    POSITION_KEYS.contains(&key)
}

impl Chunk {
    /// Adds its positions to a batch. There are none unless its reader is
    /// [keeping positions](Reader::keeping_positions).
    pub fn add_positions(&self, batch: &mut PositionBatch) {
        StoredPosition::parse_into(self.lines.iter(), batch);
    }
}
