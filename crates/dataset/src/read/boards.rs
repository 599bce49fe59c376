//! The boards of some files, in order, checked against their rules.

use std::ops::Range;
use std::path::PathBuf;

use fleetgen_archive::Decoder;
use fleetgen_core::{Batch, Game, Interrupted, Progress, Rules, Split};
use fleetgen_import::{Detail, Parser};

use super::guess::{Guess, guess_note, rules_of_first};
use super::input::note_once;
use super::keys::{Keys, ONLY_BOARDS};
use super::replay::Replay;
use super::{Input, Inputs};
use crate::container::{Seekable, Stored};
use crate::{Error, RecordError};

/// The boards of a scan that are handed on together.
const SCAN_BATCH: usize = 1024;

/// Some boards in a row.
#[derive(Clone, Copy)]
pub(crate) struct Boards<'a> {
    /// The game that they were read by.
    pub game: &'a Game,
    pub batch: &'a Batch,
    /// The least that their file has said about the ships of these boards, or of earlier ones.
    pub detail: Detail,
    pub provenance: Provenance,
}

/// What a file says of all its boards.
#[derive(Clone, Copy)]
pub(crate) struct Provenance {
    pub split: Option<Split>,
    /// Whether the rules that they are read by are a guess.
    is_guessed: bool,
    /// Whether they are the boards of positions.
    has_positions: bool,
}

impl Boards<'_> {
    /// The notes that hold for these boards, for a reader that may not wait for the end of the files.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if self.provenance.is_guessed {
            notes.push(guess_note(self.game.rules()));
        }
        if self.provenance.has_positions {
            notes.push(ONLY_BOARDS.into());
        }
        notes
    }
}

/// Takes boards in order, a batch at a time.
pub(crate) type Take<'a> = dyn FnMut(Boards<'_>) -> Result<(), Error> + Send + 'a;

/// What is asked of a reading.
#[derive(Clone)]
pub(crate) struct Extent {
    /// The places of the boards that are wanted. It may reach past the last.
    pub range: Range<u64>,
    pub guess: Guess,
    /// Whether positions are checked whole, and not only read for their boards.
    pub replays: bool,
}

impl Extent {
    /// Every board, held to rules that are stated, chosen, or those of a preset.
    pub const CHECKED: Self = Self { range: 0..u64::MAX, guess: Guess::Preset, replays: false };

    /// The same, with the rest of each position.
    pub const VERIFIED: Self = Self { replays: true, ..Self::CHECKED };

    /// Every board, under whatever rules they show.
    pub const COPIED: Self = Self { range: 0..u64::MAX, guess: Guess::AnyFleet, replays: false };
}

/// What reading a file found.
pub(super) struct Reading {
    /// The rules that it was read by, with the shots of its manifest.
    pub game: Game,
    /// Its boards, or those up to the end of the range.
    pub boards: u64,
    /// Whether a scan passed over an index.
    pub saw_index: bool,
    /// Whether the file states that it has positions, or a scan has replayed some.
    pub has_positions: bool,
}

/// A parser with the boards that it has yet to hand on.
struct Collector {
    game: Game,
    provenance: Provenance,
    parser: Parser,
    batch: Batch,
}

impl Collector {
    fn flush(&mut self, take: &mut Take<'_>) -> Result<(), Error> {
        if !self.batch.is_empty() {
            let detail = self.parser.detail();
            take(Boards {
                game: &self.game,
                batch: &self.batch,
                detail,
                provenance: self.provenance,
            })?;
        }
        self.batch.clear();
        Ok(())
    }
}

/// The boards of one block.
struct Block {
    batch: Batch,
    detail: Detail,
}

/// One reading of one file.
pub(super) struct Reader<'a> {
    pub input: &'a Input,
    pub inputs: &'a Inputs,
    pub extent: Extent,
    pub progress: &'a Progress,
}

impl Input {
    /// The error for a board of a seekable file.
    pub(super) fn bad_record(&self, file: &dyn Seekable, index: u64, cause: RecordError) -> Error {
        Error::Record { place: self.place(file, index), cause }
    }

    fn place(&self, file: &dyn Seekable, index: u64) -> String {
        format!("{}, {}", self.name().display(), file.place(index))
    }
}

impl Reader<'_> {
    /// Gives the boards to `take`, and notes rules that are a guess.
    pub fn read(&self, notes: &mut Vec<String>, take: &mut Take<'_>) -> Result<Reading, Error> {
        let Self { input, inputs, .. } = self;
        let reading = match (&input.seekable, input.rules(inputs, self.extent.guess)?) {
            (Some(file), Some(rules)) => self.read_blocks(&**file, &rules, take)?,
            (_, rules) => self.scan(rules, notes, take)?,
        };
        if !input.is_certain(&inputs.rules) && reading.boards > 0 {
            note_once(notes, &guess_note(reading.game.rules()));
        }
        input.note_positions(notes);
        Ok(reading)
    }

    fn provenance(&self) -> Provenance {
        Provenance {
            split: self.input.split(&self.inputs.rules),
            is_guessed: !self.input.is_certain(&self.inputs.rules),
            has_positions: self.input.shows_positions(),
        }
    }

    fn read_blocks(
        &self,
        file: &dyn Seekable,
        rules: &Rules,
        take: &mut Take<'_>,
    ) -> Result<Reading, Error> {
        let Self { input, inputs, progress, .. } = *self;
        let game = &input.game(rules);
        let provenance = self.provenance();
        let end = self.extent.range.end.min(file.boards());
        let start = self.extent.range.start.min(end);
        let worker = || {
            let mut decoder = Decoder::default();
            let mut parser = Parser::with_hints(rules, &inputs.hints);
            let mut replay = self.extent.replays.then(|| Replay::new(input, rules));
            move |number, block: &mut Option<Block>| {
                progress.check()?;
                let Block { batch, detail } = block.get_or_insert_with(|| Block {
                    batch: Batch::new(rules),
                    detail: Detail::Names,
                });
                batch.clear();
                let all = file.block(number);
                let wanted = &mut (all.start.max(start)..all.end.min(end));
                let is_replayed = replay.is_some() && input.has_positions();
                let rows = if is_replayed { file.positions(number, progress)? } else { Vec::new() };
                file.read(number, wanted, &mut decoder, progress, &mut |index, stored| {
                    let wrong = |cause| input.bad_record(file, index, cause);
                    let board = stored.board(&mut parser).map_err(wrong)?;
                    if !game.shots().is_empty() && !game.fits(board) {
                        return Err(wrong(RecordError::Shots));
                    }
                    let replayed =
                        match (&mut replay, stored, rows.get((index - all.start) as usize)) {
                            (Some(replay), _, Some(row)) => replay.check(index, row, board),
                            (Some(replay), Stored::Line(line), _) => {
                                replay.check_line(index, line, board)
                            }
                            _ => Ok(()),
                        };
                    replayed.map_err(|cause| cause.at(input.place(file, index)))?;
                    batch.push(board);
                    Ok(())
                })?;
                *detail = parser.detail();
                Ok::<_, Error>(())
            }
        };
        let blocks = if start < end {
            start / file.block_boards()..end.div_ceil(file.block_boards())
        } else {
            0..0
        };
        inputs.threads.workers().ordered(blocks, worker, |block| {
            let Block { batch, detail } = block.as_ref().expect("the worker has filled it");
            progress.advance(batch.len() as u64, input.bytes.unwrap_or(0) / file.blocks());
            take(Boards { game, batch, detail: *detail, provenance })
        })?;
        let has_positions = input.has_positions();
        Ok(Reading { game: game.clone(), boards: file.boards(), saw_index: false, has_positions })
    }

    fn collector(&self, rules: &Rules) -> Collector {
        let parser = Parser::with_hints(rules, &self.inputs.hints);
        let provenance = self.provenance();
        Collector { game: self.input.game(rules), provenance, parser, batch: Batch::new(rules) }
    }

    /// Without rules, it guesses them from the first board.
    fn scan(
        &self,
        rules: Option<Rules>,
        notes: &mut Vec<String>,
        take: &mut Take<'_>,
    ) -> Result<Reading, Error> {
        let Self { input, inputs, ref extent, progress } = *self;
        let is_assumed = rules.is_none() && !inputs.rules.names_fleet();
        let mut collector = rules.map(|rules| self.collector(&rules));
        let mut boards = 0;
        let mut is_past_range = false;
        let mut replay = None;
        let scanned = input.scan(inputs, notes, progress, |place, stored| {
            let collector = match &mut collector {
                Some(collector) => collector,
                None => {
                    let first = stored.sketch(&inputs.clues()).ok().flatten();
                    let default = rules_of_first(first.as_deref(), inputs, extent.guess);
                    collector.insert(self.collector(&inputs.rules.over(&default)?))
                }
            };
            if let (0, Stored::Line(line)) = (boards, stored) {
                collector.provenance.has_positions |= Keys::is_line_of_position(line);
            }
            is_past_range = boards == extent.range.end;
            if is_past_range {
                return Err(Interrupted.into());
            }
            boards += 1;
            if boards <= extent.range.start {
                return Ok(());
            }
            let Collector { game, parser, batch, .. } = collector;
            let board = stored.board(parser).map_err(|cause| {
                if is_assumed && cause.depends_on_rules() {
                    let assumed = game.rules().to_string();
                    Error::Assumed { place: place.to_string(), cause, assumed }
                } else {
                    place.error(cause)
                }
            })?;
            if let (true, Stored::Line(line)) = (extent.replays, stored) {
                let replay = replay.get_or_insert_with(|| Replay::new(input, game.rules()));
                let replayed = replay.check_line(boards - 1, line, board);
                replayed.map_err(|cause| cause.at(place.to_string()))?;
            }
            batch.push(board);
            if batch.len() == SCAN_BATCH { collector.flush(take) } else { Ok(()) }
        });
        let saw_index = !is_past_range && scanned?.saw_index;
        let mut collector = match collector {
            Some(collector) => collector,
            None => self.collector(&inputs.rules.rules()?),
        };
        collector.flush(take)?;
        let has_positions = replay.is_some_and(|replay| replay.has_positions);
        Ok(Reading { game: collector.game, boards, saw_index, has_positions })
    }
}

/// What reading some files found.
pub(crate) struct Totals {
    /// Their boards, or at least those up to the end of the range.
    pub boards: u64,
    /// The game of the last file that was read.
    pub game: Option<Game>,
}

impl Inputs {
    /// Gives some boards of the files to `take`. They must all be of one game, and the folders must
    /// have been expanded.
    pub(crate) fn read_boards(
        &self,
        extent: Extent,
        notes: &mut Vec<String>,
        progress: &Progress,
        take: &mut Take<'_>,
    ) -> Result<Totals, Error> {
        self.announce(progress);
        let mut first: Option<(Game, PathBuf)> = None;
        let mut totals = Totals { boards: 0, game: None };
        for input in self.each(progress) {
            let input = &input?;
            let Range { start, end } = extent.range;
            let range = start.saturating_sub(totals.boards)..end - totals.boards;
            let reader =
                Reader { input, inputs: self, extent: Extent { range, ..extent }, progress };
            let reading = reader.read(notes, &mut |boards| {
                let (first_game, first_path) =
                    first.get_or_insert_with(|| (boards.game.clone(), input.path.clone()));
                if boards.game != first_game {
                    return Err(Error::MixedRules(first_path.clone(), input.path.clone()));
                }
                take(boards)
            })?;
            totals = Totals {
                boards: totals.boards.saturating_add(reading.boards),
                game: Some(reading.game),
            };
            if totals.boards >= end {
                break;
            }
        }
        Ok(totals)
    }

    /// The error for files that hold no boards.
    pub(crate) fn no_boards(&self) -> Error {
        Error::NoBoards(self.names())
    }
}
