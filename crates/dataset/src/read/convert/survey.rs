//! What the files of a conversion say about themselves, before any board is read.

use std::path::PathBuf;

use fleetgen_core::{Game, Progress, Split};

use crate::read::coverage::Coverage;
use crate::read::guess::Guess;
use crate::read::{Input, Inputs};
use crate::{Error, Format, Manifest, SettingsError};

pub(super) struct Survey {
    /// The number of boards, if every file has blocks.
    boards: Option<u64>,
    /// The game of the first file that is known to have one, with that file.
    game: Option<(Game, PathBuf)>,
    /// The format of the first file, if it states one.
    pub format: Option<Format>,
    /// Whether the rules of any file are a guess.
    pub guessed: bool,
    /// The split, if every file states the same one.
    pub split: Option<Split>,
    /// The manifest of all the boards, if the files are one unbroken part of a seed's stream.
    pub manifest: Option<Manifest>,
}

impl Survey {
    pub fn of(
        inputs: &Inputs,
        notes: &mut Vec<String>,
        progress: &Progress,
    ) -> Result<Self, Error> {
        let mut survey = Self {
            boards: Some(0),
            game: None,
            format: None,
            guessed: false,
            split: None,
            manifest: None,
        };
        let mut coverage = Coverage::default();
        for (number, input) in inputs.each(progress).enumerate() {
            progress.check()?;
            let input = input?;
            coverage.add(&input);
            let game = input.rules(inputs, Guess::AnyFleet)?.map(|rules| input.game(&rules));
            input.note_positions(notes);
            let manifest = input.manifest().filter(|_| !input.has_positions());
            let manifest = manifest.filter(|manifest| Some(&manifest.game) == game.as_ref());
            let split = input.split(&inputs.rules);
            if number == 0 {
                survey.split = split;
                let stored = input.seekable.as_ref().and_then(|file| file.format());
                survey.format = input.manifest().map(|manifest| manifest.format).or(stored);
                survey.manifest = manifest.cloned();
            } else {
                survey.split = split.filter(|_| split == survey.split);
                survey.manifest =
                    survey.manifest.zip(manifest).and_then(|(first, next)| joined(first, next));
            }
            survey.guessed |= !input.is_certain(&inputs.rules);
            survey.add(&input, game)?;
        }
        notes.extend(coverage.flaws().into_iter().map(|flaw| flaw.message));
        Ok(survey)
    }

    fn add(&mut self, input: &Input, game: Option<Game>) -> Result<(), Error> {
        let boards = input.boards().filter(|_| game.is_some());
        let sum = self.boards.zip(boards).map(|(before, own)| before.checked_add(own));
        self.boards = sum.map(|sum| sum.ok_or(SettingsError::TooLarge)).transpose()?;
        // An empty array has no fleet to show.
        let is_telling = boards != Some(0) || input.stated().is_some();
        match (&self.game, game.filter(|_| is_telling)) {
            (Some((first, path)), Some(game)) if *first != game => {
                return Err(Error::MixedRules(path.clone(), input.path.clone()));
            }
            (None, Some(game)) => self.game = Some((game, input.path.clone())),
            _ => {}
        }
        Ok(())
    }

    /// The game and the number of boards, if both are known.
    pub fn known(&self) -> Option<(&Game, u64)> {
        Some((&self.game.as_ref()?.0, self.boards?))
    }
}

/// The manifest of two files together, if the second goes on where the first ends.
fn joined(first: Manifest, next: &Manifest) -> Option<Manifest> {
    let is_same_stream = first.shares_stream(next);
    let whole = first.range().start..next.range().end;
    let is_next = first.range().end == next.range().start;
    (is_same_stream && is_next).then_some(Manifest { whole, shard: None, ..first })
}
