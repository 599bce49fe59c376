//! Choosing a uniform sample from files.
//!
//! All the files feed one reservoir. Where a file knows its number of boards, the reservoir keeps
//! only their places, and those that survive are fetched at the end.

use std::path::Path;

use fleetgen_archive::Reservoir;
use fleetgen_core::random::{Purpose, Rng};
use fleetgen_core::{Game, Progress, Rules, Seed, Split};
use fleetgen_import::{Clues, Sketch};
use serde::de::IgnoredAny;

use super::fetch::Extent;
use super::{Content, Item, Sample};
use crate::container::{IndexFlaw, Stored};
use crate::error::SAMPLE_GIBIBYTES;
use crate::read::coverage::Coverage;
use crate::read::guess::Guess;
use crate::read::scan::{check_line, line_checker};
use crate::read::{Input, Inputs};
use crate::{Error, Format, RecordError, SettingsError};

const MAX_BYTES: u64 = SAMPLE_GIBIBYTES << 30;

/// What an item takes besides its line.
const ITEM_BYTES: u64 = 96;

/// What the files that hold boards have in common.
#[derive(Default)]
struct Agreement {
    /// The rules, with the number of the first file that has them.
    rules: Option<(Rules, usize)>,
    /// The game of each file, or `None` where that is a guess. Repeats are left out.
    games: Vec<Option<Game>>,
    /// The split that each file states. Repeats are left out.
    splits: Vec<Option<Split>>,
}

impl Agreement {
    fn add(&mut self, inputs: &Inputs, file: usize, input: &Input) -> Result<(), Error> {
        let rules = input.rules(inputs, Guess::AnyFleet)?;
        if input.boards() == Some(0) {
            return Ok(());
        }
        let chosen = inputs.rules.names_fleet().then(|| inputs.rules.rules()).transpose()?;
        let rules = rules.or(chosen);
        let certain = rules.as_ref().filter(|_| input.is_certain(&inputs.rules));
        self.games.push(certain.map(|rules| input.game(rules)));
        self.games.dedup();
        self.splits.push(input.split(&inputs.rules));
        self.splits.dedup();
        match (&self.rules, rules) {
            (Some((first, at)), Some(rules)) if *first != rules => {
                return Err(Error::MixedRules(inputs.paths[*at].clone(), input.path.clone()));
            }
            (None, Some(rules)) => self.rules = Some((rules, file)),
            _ => {}
        }
        Ok(())
    }

    /// The game, if every file is certain of the same one.
    fn game(&self) -> Option<Game> {
        if let [game] = &self.games[..] { game.clone() } else { None }
    }

    /// The split, if every file states the same one.
    fn split(&self) -> Option<Split> {
        if let [split] = self.splits[..] { split } else { None }
    }
}

/// A reservoir, and the boards that have been offered to it.
struct Lottery<'a, R> {
    reservoir: Reservoir<Item, R>,
    size: u64,
    population: u64,
    progress: &'a Progress,
}

impl<R: FnMut() -> u64> Lottery<'_, R> {
    /// Fails if a sample of this many boards, of this size, would be past the limit.
    fn check_memory(&self, boards: u64, bytes: u64) -> Result<(), SettingsError> {
        match self.size.min(boards).saturating_mul(bytes + ITEM_BYTES) {
            ..=MAX_BYTES => Ok(()),
            _ => Err(SettingsError::LargeSample),
        }
    }

    /// Offers the places of a known number of boards.
    fn offer_places(&mut self, file: usize, input: &Input, boards: u64) -> Result<(), Error> {
        let end = self.population.checked_add(boards).ok_or(SettingsError::TooLarge)?;
        self.check_memory(end, line_bytes(input, boards))?;
        while self.reservoir.wanted() < end {
            self.progress.check()?;
            let number = self.reservoir.wanted();
            let index = number - self.population;
            self.reservoir.keep(Item { file, index, number, content: Content::Pending });
        }
        self.population = end;
        Ok(())
    }

    /// Offers the boards of a file, read from its start.
    fn offer_scanned(
        &mut self,
        inputs: &Inputs,
        file: usize,
        input: &Input,
        notes: &mut Vec<String>,
    ) -> Result<(), Error> {
        let clues = input.clues(inputs);
        let mut check = line_checker(&clues);
        let start = self.population;
        input.scan(inputs, notes, self.progress, |place, board| {
            check(place, board)?;
            let number = self.population;
            if number == self.reservoir.wanted() {
                let content = content(board, &clues).map_err(|cause| place.error(cause))?;
                self.check_memory(number + 1, content.bytes())?;
                self.reservoir.keep(Item { file, index: number - start, number, content });
            }
            self.population += 1;
            Ok(())
        })?;
        Ok(())
    }
}

/// What is kept of a board of a scan. A line must be JSON, since it may be written as it is.
fn content(board: Stored, clues: &Clues) -> Result<Content, RecordError> {
    let Stored::Line(line) = board else {
        let sketch = board.sketch(clues)?.expect("a scan gives no bare numbers of ships");
        return Ok(Content::Sketch(Box::new(sketch.into_owned())));
    };
    if serde_json::from_slice::<IgnoredAny>(line).is_err() || str::from_utf8(line).is_err() {
        check_line(line, clues)?;
    }
    Ok(Content::Line(line.into()))
}

impl Inputs {
    /// Takes `size` boards, or all if there are fewer, without replacement and in random order.
    /// The same seed takes the same boards, with an index or without.
    pub fn sample(&self, size: u64, seed: Seed, progress: &Progress) -> Result<Sample, Error> {
        let mut notes = Vec::new();
        let inputs = self.expanded(&mut notes, progress)?;
        // The index lets every thread share in a scan. If any check fails, the index may be what
        // is wrong, so the files are then read without it.
        let is_indexed = inputs.scan && inputs.paths.iter().all(|path| has_indexed_lines(path));
        let indexed = is_indexed.then(|| Self { scan: false, ..inputs.clone() });
        let mut sample =
            match indexed.map(|indexed| indexed.choose(size, seed, Extent::All, progress)) {
                Some(Ok(sample)) => sample,
                Some(Err(_)) | None => inputs.choose(size, seed, Extent::Needed, progress)?,
            };
        sample.notes.append(&mut notes);
        Ok(sample)
    }

    fn choose(
        &self,
        size: u64,
        seed: Seed,
        extent: Extent,
        progress: &Progress,
    ) -> Result<Sample, Error> {
        let mut rng = Rng::new(seed, Purpose::Sample, 0);
        let reservoir = Reservoir::new(size, || rng.word());
        let mut lottery = Lottery { reservoir, size, population: 0, progress };
        let mut agreement = Agreement::default();
        let mut coverage = Coverage::default();
        let mut row_format = Format::Cells;
        let mut notes = Vec::new();
        let clues = self.clues();
        for (file, input) in self.each(progress).enumerate() {
            let mut input = input?;
            coverage.add(&input);
            input.note_positions(&mut notes);
            agreement.add(self, file, &input)?;
            if let Some(IndexFlaw::Unusable(fault)) = &input.index_flaw {
                notes.push(format!("reading from the start, since {fault}"));
            }
            if !self.scan {
                input.probe_plain_lines(&clues);
            }
            match &input.seekable {
                Some(seekable) => {
                    row_format = seekable.format().unwrap_or(row_format);
                    lottery.offer_places(file, &input, seekable.boards())?;
                }
                None => lottery.offer_scanned(self, file, &input, &mut notes)?,
            }
        }
        let population = lottery.population;
        if population == 0 {
            return Err(self.no_boards());
        }
        let game = agreement.game();
        let split = agreement.split();
        let guessed = agreement.games.contains(&None);
        let rules = agreement.rules.map(|(rules, _)| rules);

        let mut items = lottery.reservoir.into_items();
        items.sort_unstable_by_key(|item| (item.file, item.index));
        let pending = items.iter().filter(|item| item.is_pending()).count() as u64;
        progress.expect(if extent == Extent::All { population } else { pending });
        self.fetch_pending(&mut items, rules.as_ref(), extent, progress)?;
        let overlap = coverage.flaws().into_iter().find(|flaw| flaw.is_overlap);
        notes.extend(overlap.map(|flaw| flaw.message));
        notes.extend(self.mixture(&items));
        rng.shuffle(&mut items);
        let inputs = self.clone();
        Ok(Sample { items, population, notes, rules, game, split, guessed, row_format, inputs })
    }

    /// Reads the boards of which only the places are known. The items are sorted by their places.
    fn fetch_pending(
        &self,
        mut items: &mut [Item],
        rules: Option<&Rules>,
        extent: Extent,
        progress: &Progress,
    ) -> Result<(), Error> {
        let clues = self.clues();
        for (file, path) in self.paths.iter().enumerate() {
            let (own, later) = items.split_at_mut(items.partition_point(|item| item.file == file));
            if extent == Extent::All || own.first().is_some_and(Item::is_pending) {
                let mut input = Input::open(path, &clues)?;
                input.probe_plain_lines(&clues);
                input.fetch(own, rules, extent, self, progress)?;
            }
            items = later;
        }
        Ok(())
    }

    /// A note if the lines of two files, sorted by file, differ in format or in their ships.
    fn mixture(&self, items: &[Item]) -> Option<String> {
        let clues = self.clues();
        let mut files = items.chunk_by(|a, b| a.file == b.file).filter_map(|items| {
            let Content::Line(line) = &items[0].content else { return None };
            let sketch = Sketch::parse(line, &clues).ok()?;
            let mut ships = sketch.ships(&clues.hints);
            ships.sort_unstable_by(|a, b| (&a.name, a.length).cmp(&(&b.name, b.length)));
            Some((self.paths[items[0].file].display(), (sketch.area(), ships)))
        });
        let (first, first_shape) = files.next()?;
        let (other, _) = files.find(|(_, shape)| *shape != first_shape)?;
        Some(format!("{first} and {other} differ in their format or their rules"))
    }
}

fn has_indexed_lines(path: &Path) -> bool {
    let seekable = Input::open(path, &Clues::default()).ok().and_then(|input| input.seekable);
    seekable.is_some_and(|file| file.line_bytes().is_some())
}

/// About how much memory a board of a file takes.
fn line_bytes(input: &Input, boards: u64) -> u64 {
    let exact = input.seekable.as_ref().and_then(|file| file.line_bytes());
    exact.unwrap_or(input.bytes.unwrap_or(0) / boards.max(1))
}
