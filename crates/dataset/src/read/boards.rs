//! Every board of some files, in order, checked against their rules.

use std::path::PathBuf;

use fleetgen_archive::Decoder;
use fleetgen_core::{Batch, Game, Progress, Rules};
use fleetgen_records::{Parser, Record};

use super::array_rules::Guess;
use super::guess::{fitting_preset, guess_note};
use super::{Input, Inputs};
use crate::container::Seekable;
use crate::{Error, RecordError};

/// The boards of a scan that are handed on together.
const SCAN_BATCH: usize = 1024;

/// Takes boards in order, a batch at a time, with the game that they were read by.
pub(crate) type Take<'a> = dyn FnMut(&Game, &Batch) -> Result<(), Error> + Send + 'a;

/// What reading a whole file found.
pub(super) struct Reading {
    /// The rules that it was read by, with the shots of its manifest.
    pub game: Game,
    pub boards: u64,
    /// Whether a scan passed over an index.
    pub saw_index: bool,
}

/// The state of a scan, once its rules are known.
struct Scanner {
    game: Game,
    parser: Parser,
    batch: Batch,
}

impl Input {
    /// Gives all the boards to `take`, and notes rules that are a guess.
    pub(super) fn read_boards(
        &self,
        inputs: &Inputs,
        notes: &mut Vec<String>,
        progress: &Progress,
        take: &mut Take<'_>,
    ) -> Result<Reading, Error> {
        let reading = match (&self.seekable, self.rules(&inputs.rules, Guess::Preset)?) {
            (Some(file), Some(rules)) => {
                self.read_blocks(&**file, &rules, inputs, progress, take)?
            }
            (_, rules) => self.scan_boards(rules, inputs, notes, progress, take)?,
        };
        let note = guess_note(reading.game.rules());
        if !self.is_certain(&inputs.rules) && reading.boards > 0 && !notes.contains(&note) {
            notes.push(note);
        }
        Ok(reading)
    }

    /// The error for a board of a seekable file.
    pub(super) fn bad_record(&self, file: &dyn Seekable, index: u64, cause: RecordError) -> Error {
        Error::Record { place: format!("{}, {}", self.name().display(), file.place(index)), cause }
    }

    fn read_blocks(
        &self,
        file: &dyn Seekable,
        rules: &Rules,
        inputs: &Inputs,
        progress: &Progress,
        take: &mut Take<'_>,
    ) -> Result<Reading, Error> {
        let game = &self.game(rules);
        let worker = || {
            let mut decoder = Decoder::default();
            let mut parser = Parser::new(rules);
            move |block, batch: &mut Option<Batch>| {
                progress.check()?;
                let batch = batch.get_or_insert_with(|| Batch::new(rules));
                batch.clear();
                let all = &mut file.block(block);
                file.read(block, all, &mut decoder, progress, &mut |index, stored| {
                    let wrong = |cause| self.bad_record(file, index, cause);
                    let board = stored.board(&mut parser).map_err(wrong)?;
                    if !game.shots().is_empty() && !game.fits(board) {
                        return Err(wrong(RecordError::Shots));
                    }
                    batch.push(board);
                    Ok(())
                })
            }
        };
        let blocks = file.boards().div_ceil(file.block_boards());
        inputs.threads.workers().ordered(0..blocks, worker, |batch| {
            let batch = batch.as_ref().expect("the worker has filled it");
            progress.advance(batch.len() as u64, self.bytes.unwrap_or(0) / blocks);
            take(game, batch)
        })?;
        Ok(Reading { game: game.clone(), boards: file.boards(), saw_index: false })
    }

    fn scanner(&self, rules: &Rules) -> Scanner {
        Scanner { game: self.game(rules), parser: Parser::new(rules), batch: Batch::new(rules) }
    }

    /// Without rules, it takes those of the preset that has the ships of the first line.
    fn scan_boards(
        &self,
        rules: Option<Rules>,
        inputs: &Inputs,
        notes: &mut Vec<String>,
        progress: &Progress,
        take: &mut Take<'_>,
    ) -> Result<Reading, Error> {
        let is_assumed = rules.is_none();
        let mut scanner = rules.map(|rules| self.scanner(&rules));
        let scanned = self.scan(notes, progress, |place, line| {
            let Scanner { game, parser, batch } = match &mut scanner {
                Some(scanner) => scanner,
                None => {
                    let preset = Record::parse(line).ok().as_ref().and_then(fitting_preset);
                    let rules = inputs.rules.over(&preset.unwrap_or_else(Rules::classic))?;
                    scanner.insert(self.scanner(&rules))
                }
            };
            batch.push(parser.parse(line).map_err(|cause| {
                let place = place.to_string();
                if is_assumed && !matches!(cause, RecordError::Syntax(_)) {
                    Error::Assumed { place, cause, assumed: game.rules().to_string() }
                } else {
                    Error::Record { place, cause }
                }
            })?);
            if batch.len() == SCAN_BATCH {
                take(game, batch)?;
                batch.clear();
            }
            Ok(())
        })?;
        let Scanner { game, batch, .. } = match scanner {
            Some(scanner) => scanner,
            None => self.scanner(&inputs.rules.rules()?),
        };
        if !batch.is_empty() {
            take(&game, &batch)?;
        }
        Ok(Reading { game, boards: scanned.lines, saw_index: scanned.summary.saw_index })
    }
}

impl Inputs {
    /// Gives the boards of all the files to `take`. They must all be of one game.
    pub(crate) fn read_boards(
        &self,
        notes: &mut Vec<String>,
        progress: &Progress,
        take: &mut Take<'_>,
    ) -> Result<(), Error> {
        self.announce(progress);
        let mut first: Option<(Game, PathBuf)> = None;
        for input in self.each(progress) {
            let input = input?;
            let path = &input.path;
            input.read_boards(self, notes, progress, &mut |game, batch| {
                let (first_game, first_path) =
                    first.get_or_insert_with(|| (game.clone(), path.clone()));
                if game != first_game {
                    return Err(Error::MixedRules(first_path.clone(), path.clone()));
                }
                take(game, batch)
            })?;
        }
        Ok(())
    }

    /// The error for files that hold no boards.
    pub(crate) fn no_boards(&self) -> Error {
        Error::NoBoards(self.names())
    }
}
