//! The boards of one file, in order, each checked against the rules.

use std::ops::Range;

use fleetgen_archive::Decoder;
use fleetgen_core::{Announce, Batch, Placement, Prior, Progress, Rules, ShotFilter, Splitter};
use fleetgen_import::{Detail, Parser, RecordError};
use fleetgen_play::Lists;

use super::Inputs;
use super::catalog::note_skipped;
use super::entry::Entry;
use super::guess::Certainty;
use super::positions::is_position_key;
use super::replay::{Mismatch, Replay};
use super::scan::{Found, Scanned, Scanner};
use super::splits::{SplitChoice, SplitTest};
use crate::container::{IndexFlaw, Seekable, Stored};
use crate::error::{Error, Stop};
use crate::format::StoredPosition;

/// The boards of a scan that are handed on together.
const SCAN_CHUNK_BOARDS: usize = 1024;

/// Some legal boards of a file, in order.
#[derive(Clone, Debug)]
pub struct Chunk {
    /// The boards.
    pub boards: Batch,
    /// How much the file tells about ships: names, lengths or only occupancy. This is the lowest
    /// level seen so far.
    pub detail: Detail,
    /// The index of each board in its file.
    pub(super) indices: Vec<u64>,
    /// If lines are kept, the line of each board. A position in a table gets a line too. It is
    /// empty for any other board that was not a line.
    pub(super) lines: Lists<u8>,
}

impl Chunk {
    pub(super) fn new(rules: &Rules) -> Self {
        let boards = Batch::new(rules);
        Self { boards, detail: Detail::Names, indices: Vec::new(), lines: Lists::default() }
    }

    pub(super) fn clear(&mut self) {
        self.boards.clear();
        self.indices.clear();
        self.lines.clear();
    }
}

/// Takes the chunks of a file in order.
pub(super) type Take<'a> = dyn FnMut(&Chunk) -> Result<(), Stop> + Send + 'a;

/// What is asked of one reading of a file.
#[derive(Clone)]
pub(super) struct Pass<'a> {
    pub inputs: &'a Inputs,
    /// The indices of the boards that are wanted. The range may reach past the last board.
    pub range: Range<u64>,
    /// The splits that the user asked for, which apply to the members of an archive.
    pub choice: Option<SplitChoice>,
    pub split: SplitTest,
    /// Only boards that pass this are kept.
    pub shots: Option<&'a ShotFilter>,
    /// True to accept a board that has several legal readings, since nothing depends on which.
    pub only_legality: bool,
    /// True to check the shots and answers of positions too.
    pub replays: bool,
    /// What the defender of those positions announced, if a file does not state it.
    pub announce: Option<Announce>,
    /// True to keep each line as it is stored.
    pub keeps_lines: bool,
}

impl<'a> Pass<'a> {
    /// A reading of every board, which only checks that each is legal.
    pub fn checking(inputs: &'a Inputs) -> Self {
        Self {
            inputs,
            range: 0..u64::MAX,
            choice: Some(SplitChoice::All),
            split: SplitTest::Whole,
            shots: None,
            only_legality: true,
            replays: false,
            announce: None,
            keeps_lines: false,
        }
    }
}

/// Turns the stored boards of a file into legal ones. Each thread has its own.
pub(super) struct Checker<'a> {
    entry: &'a Entry,
    pass: &'a Pass<'a>,
    parser: Parser,
    /// The shots and the islands of the file's own manifest, which every board must fit.
    own_shots: Option<ShotFilter>,
    splitter: Option<Splitter>,
    replay: Option<Replay<'a>>,
}

/// One stored board, with what is known about it.
pub(super) struct StoredRow<'a> {
    pub index: u64,
    pub board: Stored<'a>,
    /// The rest of its row, in a table of positions.
    pub position: Option<&'a StoredPosition>,
    /// True if its member of an archive has been chosen whole, by that member's split.
    pub is_chosen: bool,
}

impl<'a> StoredRow<'a> {
    pub fn new(index: u64, board: Stored<'a>) -> Self {
        Self { index, board, position: None, is_chosen: false }
    }

    fn check_position(&self, replay: &mut Replay<'_>, board: &[Placement]) -> Result<(), Mismatch> {
        match (self.position, self.board) {
            (Some(position), _) => replay.check(self.index, position, board),
            (None, Stored::Line(line)) => {
                replay.check(self.index, &serde_json::from_slice(line)?, board)
            }
            (None, _) => Err(Mismatch::Shape),
        }
    }
}

impl<'a> Checker<'a> {
    pub fn new(entry: &'a Entry, pass: &'a Pass<'a>) -> Self {
        let game = entry.game.as_ref().expect("a file with boards has a game");
        let mut hints = entry.clues.hints.clone();
        hints.only_legality = pass.only_legality;
        let tests_split = matches!(pass.split, SplitTest::Keep(_) | SplitTest::Require(_));
        let stated = entry.manifest.as_ref().map(|manifest| manifest.game.announce());
        let announces = match stated.or(pass.announce) {
            _ if !pass.replays => Vec::new(),
            Some(announce) => vec![announce],
            None => Announce::ALL.to_vec(),
        };
        let reads_positions = (pass.replays || pass.keeps_lines) && entry.contents.is_positions();
        Self {
            entry,
            pass,
            parser: Parser::with_hints(game.rules(), &hints),
            own_shots: (!game.shots().is_empty() || game.prior().is_some_and(Prior::has_islands))
                .then(|| ShotFilter::new(game)),
            splitter: tests_split.then(|| Splitter::new(game.rules())),
            replay: reads_positions
                .then(|| Replay::new(entry.spec(), game.rules(), entry.contents, &announces)),
        }
    }

    pub fn new_chunk(&self) -> Chunk {
        Chunk::new(self.parser.rules())
    }

    /// Checks a board, and adds it to a chunk unless a filter drops it. `place` is for errors.
    #[inline]
    pub fn add(
        &mut self,
        row: StoredRow<'_>,
        place: impl Fn() -> String,
        chunk: &mut Chunk,
    ) -> Result<(), Error> {
        let wrong = |cause| self.entry.bad_record(place(), cause);
        let board = row.board.board(&mut self.parser).map_err(wrong)?;
        if self.own_shots.as_ref().is_some_and(|shots| !shots.fits(board)) {
            return Err(wrong(RecordError::Shots));
        }
        if let Some(replay) = &mut self.replay {
            let checked = row.check_position(replay, board);
            checked
                .map_err(|cause| Error::Position { place: place(), cause: cause.to_string() })?;
        }
        if let Some(found) = self.splitter.as_ref().map(|splitter| splitter.split_of(board)) {
            match self.pass.split {
                SplitTest::Require(stated) if found != stated => {
                    return Err(Error::WrongSplit { place: place(), found, stated });
                }
                SplitTest::Keep(wanted) if found != wanted && !row.is_chosen => return Ok(()),
                _ => {}
            }
        }
        if self.pass.shots.is_some_and(|shots| !shots.fits(board)) {
            return Ok(());
        }
        chunk.boards.push(board);
        chunk.indices.push(row.index);
        if self.pass.keeps_lines {
            match (row.position, row.board) {
                (Some(it), _) => {
                    chunk.lines.push(&serde_json::to_vec(it).expect("it is plain data"))
                }
                (None, Stored::Line(line)) if self.replay.is_some() => {
                    chunk.lines.push(line.trim_ascii())
                }
                (None, Stored::Line(line)) => chunk.lines.push(line),
                (None, _) => chunk.lines.push(&[]),
            }
        }
        chunk.detail = self.parser.detail();
        Ok(())
    }

    /// Checks and adds some boards of one block of a seekable file.
    pub fn add_block(
        &mut self,
        file: &dyn Seekable,
        block: u64,
        wanted: &mut dyn Iterator<Item = u64>,
        decoder: &mut Decoder,
        progress: &Progress,
        chunk: &mut Chunk,
    ) -> Result<(), Stop> {
        progress.check()?;
        let entry = self.entry;
        let first = file.block(block).start;
        let positions = match self.replay {
            Some(_) => file.positions(block, progress)?,
            None => Vec::new(),
        };
        file.read(block, wanted, decoder, progress, &mut |index, board| {
            let position = positions.get((index - first) as usize);
            let place = || format!("{}, {}", entry.name().display(), file.place(index));
            Ok(self.add(StoredRow { position, ..StoredRow::new(index, board) }, place, chunk)?)
        })
    }
}

/// What reading a file found.
#[derive(Default)]
pub(super) struct Reading {
    /// The boards of the file, or at least those up to the end of the range.
    pub boards: u64,
    pub scanned: Scanned,
}

impl Entry {
    /// The error for a board that is not legal.
    pub(super) fn bad_record(&self, place: String, cause: RecordError) -> Error {
        let is_assumed = self.certainty != Certainty::Certain && cause.depends_on_rules();
        match self.rules().filter(|_| is_assumed) {
            Some(rules) => {
                Error::Assumed { place, cause: cause.into(), assumed: rules.to_string() }
            }
            None => Error::Record { place, cause },
        }
    }

    /// Notes rules that are a guess.
    pub(super) fn note_guess(&self, progress: &Progress) {
        let is_guess = matches!(self.certainty, Certainty::Evident | Certainty::Guessed);
        if let Some(rules) = self.rules().filter(|_| is_guess) {
            progress.note(format!(
                "a file that states no rules was taken to be {rules}; if that is wrong, give its \
                 rules, or its size, fleet and spacing"
            ));
        }
    }

    /// Notes the columns of the file that an output cannot keep.
    pub(super) fn note_other_columns(&self, columns: &[String], progress: &Progress) {
        let is_dropped =
            |column: &&String| !(self.contents.is_positions() && is_position_key(column));
        let quoted: Vec<String> =
            columns.iter().filter(is_dropped).map(|it| format!("{it:?}")).collect();
        if !quoted.is_empty() {
            progress.note(format!("these other columns are not kept: {}", quoted.join(", ")));
        }
    }

    /// Gives every board to a function that cannot fail.
    pub(super) fn read_all(
        &self,
        pass: &Pass<'_>,
        progress: &Progress,
        take: &mut (dyn FnMut(&Chunk) + Send),
    ) -> Result<Reading, Error> {
        let read = self.read(pass, progress, &mut |chunk| {
            take(chunk);
            Ok(())
        });
        Ok(Stop::settle(read)?.unwrap_or_default())
    }

    /// Gives the boards to `take`. A file with blocks is read on all the threads.
    pub(super) fn read(
        &self,
        pass: &Pass<'_>,
        progress: &Progress,
        take: &mut Take<'_>,
    ) -> Result<Reading, Stop> {
        if self.count == Some(0) {
            return Ok(Reading::default());
        }
        let opened = self.opened()?;
        let Some(file) = opened.seekable.as_deref() else {
            return self.read_from_start(pass, progress, take);
        };
        let end = pass.range.end.min(file.count());
        let start = pass.range.start.min(end);
        let worker = || {
            let mut decoder = Decoder::default();
            let mut checker = Checker::new(self, pass);
            move |block, chunk: &mut Option<Chunk>| {
                let chunk = chunk.get_or_insert_with(|| checker.new_chunk());
                chunk.clear();
                let all = file.block(block);
                let wanted = &mut (all.start.max(start)..all.end.min(end));
                progress
                    .advance(wanted.end - wanted.start, self.bytes.unwrap_or(0) / file.blocks());
                checker.add_block(file, block, wanted, &mut decoder, progress, chunk)
            }
        };
        if start < end {
            let blocks = start / file.block_records()..end.div_ceil(file.block_records());
            let take = |chunk: &mut Option<Chunk>| chunk.as_ref().map_or(Ok(()), &mut *take);
            pass.inputs.workers.ordered(blocks, worker, take)?;
        }
        let scanned = Scanned { other_columns: opened.other_columns.clone(), ..Scanned::default() };
        Ok(Reading { boards: file.count(), scanned })
    }

    /// Gives the boards to `take`, without using any index.
    pub(super) fn read_from_start(
        &self,
        pass: &Pass<'_>,
        progress: &Progress,
        take: &mut Take<'_>,
    ) -> Result<Reading, Stop> {
        let mut checker = Checker::new(self, pass);
        let mut chunk = checker.new_chunk();
        let mut is_past_range = false;
        let reading = self.each_stored(pass, progress, &mut |index, found, board| {
            is_past_range = index >= pass.range.end;
            if is_past_range {
                return Err(Stop::Enough);
            }
            if index >= pass.range.start {
                let is_chosen = self.has_split_members && found.split.is_some();
                let row = StoredRow {
                    is_chosen,
                    position: found.position,
                    ..StoredRow::new(index, board)
                };
                checker.add(row, || found.to_string(), &mut chunk)?;
            }
            if chunk.boards.len() == SCAN_CHUNK_BOARDS {
                take(&chunk)?;
                chunk.clear();
            }
            Ok(())
        });
        let reading = match reading {
            Err(Stop::Enough) if is_past_range => {
                Reading { boards: pass.range.end, ..Reading::default() }
            }
            other => other?,
        };
        take(&chunk)?;
        Ok(reading)
    }

    /// Scans the file, and gives each board to `take` as it is stored, with its index.
    pub(super) fn each_stored(
        &self,
        pass: &Pass<'_>,
        progress: &Progress,
        take: &mut dyn FnMut(u64, Found<'_>, Stored<'_>) -> Result<(), Stop>,
    ) -> Result<Reading, Stop> {
        const PROGRESS_STEP: u64 = 1024;
        let name = self.name().display();
        match &self.opened()?.index_flaw {
            Some(IndexFlaw::Joined) => progress.note(format!(
                "{name}: its index describes only part of it, so it was read from the start"
            )),
            Some(IndexFlaw::Unusable(fault)) => {
                progress.note(format!("reading from the start, since {fault}"));
            }
            None => {}
        }
        let mut boards = 0;
        let take = &mut |found: Found<'_>, board: Stored<'_>| {
            if found.is_first_row() {
                self.check_member_rules(found, pass.inputs)?;
            }
            boards += 1;
            if boards % PROGRESS_STEP == 0 {
                progress.advance(PROGRESS_STEP, 0);
                progress.check()?;
            }
            take(boards - 1, found, board)
        };
        let scanned = self.scan(Scanner::new(&self.clues, pass.choice, progress, take))?;
        note_skipped(self.name(), &scanned.summary.skipped, progress);
        scanned.titles.iter().for_each(|note| progress.note(note.clone()));
        Ok(Reading { boards, scanned })
    }

    /// Fails if a table inside an archive states other rules than the archive is read by.
    fn check_member_rules(&self, found: Found<'_>, inputs: &Inputs) -> Result<(), Error> {
        let Some(manifest) = found.manifest else { return Ok(()) };
        if Some(&inputs.rules.over(manifest.game.rules())?) == self.rules() {
            return Ok(());
        }
        Err(Error::MixedRules(self.name().into(), found.member.to_string().into()))
    }
}
