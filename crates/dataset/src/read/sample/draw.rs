//! Choosing the boards of a sample, and fetching them.

use fleetgen_archive::{Decoder, Reservoir};
use fleetgen_core::random::{Purpose, Rng};
use fleetgen_core::text::grouped;
use fleetgen_core::{Progress, Seed};

use super::{Item, Sample};
use crate::container::Seekable;
use crate::error::{Error, SAMPLE_GIBIBYTES, SpecError, Stop};
use crate::read::boards::{Checker, Chunk, Pass, Reading, StoredRow};
use crate::read::entry::Entry;
use crate::read::info::quick_check;
use crate::read::reader::Reader;
use crate::read::splits::{Grounds, SplitTest};
use crate::spec::Amount;

/// The memory that an item takes besides its board and its line.
const ITEM_BYTES: u64 = 72;

/// About how much of a position's line there is for each cell of the board.
const POSITION_CELL_BYTES: u64 = 12;

/// How a sample is taken.
#[derive(Clone, Copy)]
pub(super) struct Method {
    /// True to read and check every byte, even where an index would spare that.
    pub scan: bool,
    /// True to keep the lines as they are stored.
    pub keeps_lines: bool,
}

/// A reservoir, and the boards that have been offered to it.
struct Lottery<R> {
    reservoir: Reservoir<Item, R>,
    size: u64,
    /// The number of boards offered so far.
    offered: u64,
    /// The index of the current file's first board among the boards of all the files.
    first_index: u64,
}

/// A file whose boards in the sample are fetched at the end.
struct Postponed<'a> {
    entry: &'a Entry,
    first_index: u64,
}

impl Reader {
    /// Takes some boards, or all of them if there are fewer. The same seed takes the same boards,
    /// with an index or without. With `scan`, every byte of the files is read and checked.
    pub fn sample(
        &self,
        amount: Amount,
        seed: Seed,
        scan: bool,
        progress: &Progress,
    ) -> Result<Sample<'_>, Error> {
        self.check_size_is_known()?;
        self.note_sample_doubts(progress);
        self.draw(amount, seed, Method { scan, keeps_lines: false }, progress)
    }

    pub(super) fn draw(
        &self,
        amount: Amount,
        seed: Seed,
        method: Method,
        progress: &Progress,
    ) -> Result<Sample<'_>, Error> {
        let size = amount.at_most();
        let mut rng = Rng::new(seed, Purpose::Sample, 0);
        let reservoir = Reservoir::new(size, || rng.word());
        let mut lottery = Lottery { reservoir, size, offered: 0, first_index: 0 };
        let mut postponed = Vec::new();
        for entry in self.entries() {
            let first_index = lottery.first_index;
            let offered = self.offer(entry, method, &mut lottery, progress);
            let (reading, is_postponed) = Stop::settle(offered)?.unwrap_or_default();
            postponed.extend(is_postponed.then_some(Postponed { entry, first_index }));
            lottery.first_index =
                first_index.checked_add(reading.boards).ok_or(SpecError::TooLarge)?;
            if !method.keeps_lines || !entry.is_lines {
                entry.note_other_columns(&reading.scanned.other_columns, progress);
            }
        }
        if lottery.offered == 0 {
            return Err(self.no_boards());
        }
        if amount != Amount::All && size > lottery.offered {
            let boards = grouped(lottery.offered);
            progress.note(format!("there are only {boards} boards, so the sample is all of them"));
        }
        let mut items = lottery.reservoir.into_items();
        items.sort_unstable_by_key(|item| item.index);
        progress.restart();
        progress.expect(items.iter().filter(|item| item.board.is_empty()).count() as u64);
        for file in postponed {
            Stop::settle(self.fetch(file, &mut items, method, progress))?;
        }
        rng.shuffle(&mut items);
        Ok(Sample { reader: self, items })
    }

    fn sampling_pass(&self, entry: &Entry, method: Method) -> Pass<'_> {
        let Method { keeps_lines, .. } = method;
        Pass { keeps_lines, only_legality: keeps_lines, ..self.pass(entry) }
    }

    /// Offers the boards of one file. It also returns true if only their indices were offered.
    fn offer(
        &self,
        entry: &Entry,
        method: Method,
        lottery: &mut Lottery<impl FnMut() -> u64 + Send>,
        progress: &Progress,
    ) -> Result<(Reading, bool), Stop> {
        let pass = self.sampling_pass(entry, method);
        let opened = entry.opened()?;
        let is_sealed = opened.manifest.is_some() && !opened.is_rewritten;
        let doubts_split = matches!(pass.split, SplitTest::Require(_))
            && entry.claim.is_some_and(|claim| claim.grounds == Grounds::Copied);
        if let Some(file) = opened.seekable.as_deref().filter(|_| method.scan) {
            match file.check_rest(progress) {
                // Lines can be read without their index, and their own CRC then checks them.
                Err(Error::File(_)) if file.line_bytes().is_some() => {
                    let take = &mut |chunk: &Chunk| lottery.offer_chunk(chunk);
                    return Ok((entry.read_from_start(&pass, progress, take)?, false));
                }
                checked => checked?,
            }
        }
        if self.filters(entry) || doubts_split || (method.scan && !is_sealed) {
            let take = &mut |chunk: &Chunk| lottery.offer_chunk(chunk);
            return Ok((entry.read(&pass, progress, take)?, false));
        }
        let Some(boards) = entry.count.or_else(|| Some(entry.plain_lines()?.count())) else {
            return Ok((lottery.offer_scanned(entry, &pass, progress)?, false));
        };
        let line_bytes = opened.seekable.as_ref().and_then(|file| file.line_bytes());
        let position_bytes =
            self.whole_positions.map(|_| POSITION_CELL_BYTES * self.rules().size().area() as u64);
        let line_bytes =
            position_bytes.or(line_bytes).unwrap_or(entry.bytes.unwrap_or(0) / boards.max(1));
        let board_bytes = 2 * self.rules().ships().len() as u64;
        let item_bytes = board_bytes + if method.keeps_lines { line_bytes } else { 0 };
        lottery.offer_indices(boards, item_bytes, progress)?;
        let mut reading = Reading { boards, ..Reading::default() };
        reading.scanned.other_columns.clone_from(&opened.other_columns);
        Ok((reading, boards > 0))
    }

    /// Fills in the items of one file, a block at a time. The items are sorted by index.
    fn fetch(
        &self,
        Postponed { entry, first_index }: Postponed<'_>,
        items: &mut [Item],
        method: Method,
        progress: &Progress,
    ) -> Result<(), Stop> {
        let start = items.partition_point(|item| item.index < first_index);
        let opened = entry.opened()?;
        let plain = entry.plain_lines();
        let file =
            opened.seekable.as_deref().or(plain.as_ref().map(|plain| plain as &dyn Seekable));
        let file = file.ok_or_else(|| Error::UnevenLines(entry.path().into()))?;
        let own = items[start..].iter().map(|item| item.index - first_index);
        let indices: &[u64] = &own.take_while(|&index| index < file.count()).collect::<Vec<_>>();
        let mut blocks: Vec<u64> =
            indices.iter().map(|index| index / file.block_records()).collect();
        blocks.dedup();
        let blocks = &blocks;
        let pass = &self.sampling_pass(entry, method);
        let worker = || {
            let mut decoder = Decoder::default();
            let mut checker = Checker::new(entry, pass);
            move |task: u64, chunk: &mut Option<Chunk>| {
                let chunk = chunk.get_or_insert_with(|| checker.new_chunk());
                chunk.clear();
                let block = if method.scan { task } else { blocks[task as usize] };
                let before = |edge: u64| indices.partition_point(|&index| index < edge);
                let range = file.block(block);
                let wanted = &mut indices[before(range.start)..before(range.end)].iter().copied();
                checker.add_block(file, block, wanted, &mut decoder, progress, chunk)
            }
        };
        let mut items = items[start..].iter_mut();
        let tasks = if method.scan { file.blocks() } else { blocks.len() as u64 };
        pass.inputs.workers.ordered(0..tasks, worker, |chunk| {
            for (fetched, item) in
                chunk.iter().flat_map(|it| items_of(it, first_index)).zip(&mut items)
            {
                *item = fetched();
                progress.advance(1, 0);
            }
            Ok(())
        })
    }
}

/// For each board of a chunk, a function that copies it into an item.
fn items_of(chunk: &Chunk, first_index: u64) -> impl Iterator<Item = impl FnOnce() -> Item> {
    let lines = chunk.lines.iter().chain(std::iter::repeat(&[][..]));
    chunk.indices.iter().zip(chunk.boards.iter()).zip(lines).map(move |((index, board), line)| {
        move || Item { index: first_index + index, board: board.into(), line: line.into() }
    })
}

impl<R: FnMut() -> u64> Lottery<R> {
    /// Fails if a sample from this many boards, each of this size, would be past the limit.
    fn check_memory(&self, boards: u64, item_bytes: u64) -> Result<(), SpecError> {
        let bytes = self.size.min(boards).saturating_mul(item_bytes + ITEM_BYTES);
        if bytes <= SAMPLE_GIBIBYTES << 30 { Ok(()) } else { Err(SpecError::LargeSample) }
    }

    /// Offers the boards of a chunk.
    fn offer_chunk(&mut self, chunk: &Chunk) -> Result<(), Stop> {
        for copy in items_of(chunk, self.first_index) {
            if self.offered == self.reservoir.wanted() {
                let item = copy();
                let item_bytes = size_of_val(&*item.board) + item.line.len();
                self.check_memory(self.offered + 1, item_bytes as u64)?;
                self.reservoir.keep(item);
            }
            self.offered += 1;
        }
        Ok(())
    }

    /// Offers only the indices of a known number of boards.
    fn offer_indices(
        &mut self,
        boards: u64,
        item_bytes: u64,
        progress: &Progress,
    ) -> Result<(), Error> {
        let end = self.offered.checked_add(boards).ok_or(SpecError::TooLarge)?;
        self.check_memory(end, item_bytes)?;
        while self.reservoir.wanted() < end {
            progress.check()?;
            let index = self.first_index + (self.reservoir.wanted() - self.offered);
            self.reservoir.keep(Item { index, ..Item::default() });
        }
        self.offered = end;
        Ok(())
    }

    /// Offers the boards of a file from its start, and parses only those that the reservoir wants.
    fn offer_scanned(
        &mut self,
        entry: &Entry,
        pass: &Pass<'_>,
        progress: &Progress,
    ) -> Result<Reading, Stop> {
        let mut checker = Checker::new(entry, pass);
        let mut chunk = checker.new_chunk();
        let mut check = quick_check(&entry.clues);
        entry.each_stored(pass, progress, &mut |index, found, board| {
            check(board).map_err(|cause| Error::Record { place: found.to_string(), cause })?;
            if self.offered != self.reservoir.wanted() {
                self.offered += 1;
                return Ok(());
            }
            chunk.clear();
            checker.add(
                StoredRow { position: found.position, ..StoredRow::new(index, board) },
                || found.to_string(),
                &mut chunk,
            )?;
            self.offer_chunk(&chunk)
        })
    }
}
