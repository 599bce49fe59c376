//! Every board of a file, checked against its rules.

use fleetgen_archive::Decoder;
use fleetgen_core::{Batch, Game, Position, Progress, Rules, Tally};

use super::Inputs;
use super::guess::{fitting_preset, guess_note};
use super::input::{Access, Input};
use crate::{Error, RecordError};
use fleetgen_records::{Parser, Record};

/// What reading a whole file found.
pub(super) struct Reading {
    /// The rules that it was read by, with the shots of its manifest.
    pub game: Game,
    pub boards: u64,
    /// Whether a scan passed over an index.
    pub saw_index: bool,
}

impl Input {
    /// Gives all the boards to `take` in order, a batch at a time, and notes rules that are a guess.
    pub fn read_boards(
        &self,
        inputs: &Inputs,
        notes: &mut Vec<String>,
        progress: &Progress,
        take: impl FnMut(&Rules, &Batch) + Send,
    ) -> Result<Reading, Error> {
        let reading = self.read_batches(inputs, notes, progress, take)?;
        let note = guess_note(reading.game.rules());
        if !self.is_certain(&inputs.rules) && reading.boards > 0 && !notes.contains(&note) {
            notes.push(note);
        }
        Ok(reading)
    }

    fn read_batches(
        &self,
        inputs: &Inputs,
        notes: &mut Vec<String>,
        progress: &Progress,
        mut take: impl FnMut(&Rules, &Batch) + Send,
    ) -> Result<Reading, Error> {
        let rules = self.rules(&inputs.rules, false)?;
        let (Some(boards), Some(rules)) = (self.boards(), &rules) else {
            return self.scan_boards(rules, inputs, notes, progress, take);
        };
        let game = self.game(rules);
        let worker = || {
            let (mut decoder, mut parser, game) = (Decoder::default(), Parser::new(rules), &game);
            move |block, batch: &mut Option<Batch>| {
                progress.check()?;
                let batch = batch.get_or_insert_with(|| Batch::new(rules));
                batch.clear();
                let name = self.name().display();
                let wrong = |index: u64, cause| match self.access {
                    Access::Indexed(_) => Error::Record {
                        place: format!("{name}, block {block}, line {}", index + 1),
                        cause,
                    },
                    _ => Error::Record { place: format!("{name}, row {index}"), cause },
                };
                if let Access::Indexed(reader) = &self.access {
                    let lines = reader
                        .block(block, &mut decoder)?
                        .chunks(reader.catalog().line_bytes as usize);
                    for (index, line) in self.block(block).zip(lines) {
                        let line = line
                            .strip_suffix(b"\n")
                            .ok_or_else(|| RecordError::Syntax("its length is wrong".into()));
                        batch.push(
                            line.and_then(|line| parser.parse(line))
                                .map_err(|cause| wrong(index, cause))?,
                        );
                    }
                } else {
                    self.read_rows(block, self.block(block), rules, batch)?;
                }
                let unfit =
                    self.block(block).zip(batch.iter()).find(|(_, board)| !fits(game, board));
                unfit.map_or(Ok(()), |(index, _)| Err(wrong(index, RecordError::Shots)))
            }
        };
        let (blocks, bytes) = (boards.div_ceil(self.block_boards()), self.bytes.unwrap_or(0));
        inputs.threads.workers().ordered(0..blocks, worker, |batch| {
            let batch = batch.as_ref().expect("the worker has filled it");
            take(rules, batch);
            progress.advance(batch.len() as u64, bytes / blocks);
            Ok::<_, Error>(())
        })?;
        Ok(Reading { game, boards, saw_index: false })
    }

    fn scan_boards(
        &self,
        stated: Option<Rules>,
        inputs: &Inputs,
        notes: &mut Vec<String>,
        progress: &Progress,
        mut take: impl FnMut(&Rules, &Batch),
    ) -> Result<Reading, Error> {
        const AT_ONCE: usize = 1024;
        let start = |rules: Rules| (Parser::new(&rules), Batch::new(&rules), rules);
        let (assumed, mut reading) = (stated.is_none(), stated.map(start));
        let (boards, summary) = self.scan(notes, progress, |place, line| {
            let (parser, batch, rules) = match &mut reading {
                Some(reading) => reading,
                None => {
                    let preset =
                        Record::parse(line).ok().and_then(|record| fitting_preset(&record));
                    reading
                        .insert(start(inputs.rules.over(&preset.unwrap_or_else(Rules::classic))?))
                }
            };
            batch.push(parser.parse(line).map_err(|cause| match cause {
                RecordError::Syntax(_) => Error::Record { place: place.to_string(), cause },
                _ if assumed => {
                    Error::Assumed { place: place.to_string(), cause, assumed: rules.to_string() }
                }
                _ => Error::Record { place: place.to_string(), cause },
            })?);
            if batch.len() == AT_ONCE {
                take(rules, batch);
                batch.clear();
            }
            Ok(())
        })?;
        let (_, batch, rules) = reading.map_or_else(|| inputs.rules.rules().map(start), Ok)?;
        take(&rules, &batch);
        Ok(Reading { game: self.game(&rules), boards, saw_index: summary.saw_index })
    }
}

fn fits(game: &Game, board: &[Position]) -> bool {
    game.shots().is_empty() || game.fits(board)
}

impl Inputs {
    /// Announces the number of boards, if every file knows its own.
    pub(super) fn announce(&self, progress: &Progress) -> Result<(), Error> {
        let counts: Vec<Option<u64>> =
            self.each().map(|input| Ok(input?.boards())).collect::<Result<_, Error>>()?;
        progress.expect(
            counts.into_iter().try_fold(0u64, |all, boards| all.checked_add(boards?)).unwrap_or(0),
        );
        Ok(())
    }

    /// The tally of all the boards, with their game.
    pub(crate) fn tally(
        &self,
        notes: &mut Vec<String>,
        progress: &Progress,
    ) -> Result<(Tally, Game), Error> {
        self.announce(progress)?;
        let mut all: Option<(Tally, Game, std::path::PathBuf)> = None;
        for input in self.each() {
            let (input, mut tally) = (input?, None);
            let reading = input.read_boards(self, notes, progress, |rules, batch| {
                let tally = tally.get_or_insert_with(|| Tally::new(rules));
                batch.iter().for_each(|board| tally.record(board));
            })?;
            let Some(tally) = tally.filter(|tally| tally.boards() > 0) else { continue };
            match &mut all {
                None => all = Some((tally, reading.game, input.path)),
                Some((all, game, _)) if *game == reading.game => all.merge(&tally),
                Some((.., first)) => return Err(Error::MixedRules(first.clone(), input.path)),
            }
        }
        all.map(|(tally, game, _)| (tally, game)).ok_or_else(|| Error::NoBoards(self.names()))
    }
}
