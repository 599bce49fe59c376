//! The numbered puzzles of some settings and a seed.

use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use fleetgen_core::{Progress, Seed};
use fleetgen_queue::Workers;

use super::distinct::{Distinct, Fingerprint};
use super::{Generator, Plan, Recipe};
use crate::Error;
use crate::parallel::in_order;
use crate::report::Record;

/// A dataset of puzzles. Record `i` depends only on the plan, the seed and `i`.
///
/// In a [unique](Plan::unique) series, it is the `i`-th puzzle of the plain series that is unlike
/// all before it, and it keeps its name from there. Finding it means making those before it once.
///
/// ```
/// use fleetgen_core::{Progress, Seed};
/// use fleetgen_puzzle::{Difficulty, Plan, Series};
///
/// let progress = Progress::new();
/// let series = Series::new(&Plan::new("6".parse()?, Difficulty::Hard), Seed(7), &progress)?;
/// assert!(series.line(41, &progress)?.starts_with(r#"{"id":"6x6-hard-7-42","#));
/// # Ok::<(), fleetgen_puzzle::Error>(())
/// ```
pub struct Series {
    generator: Generator,
    recipe: Recipe,
    seed: Seed,
    has_prompts: bool,
    /// For a unique series, the distinct puzzles that are known so far.
    distinct: Option<Mutex<Distinct>>,
}

/// Why a search for distinct puzzles ended.
enum SearchEnd<E> {
    Enough,
    Failed(E),
}

impl<E: From<Error>> From<Error> for SearchEnd<E> {
    fn from(error: Error) -> Self {
        Self::Failed(error.into())
    }
}

impl Series {
    /// The most puzzles in a unique series, which takes about 60 bytes of memory for each.
    pub const MOST_UNIQUE: u64 = 20_000_000;

    /// Checks a plan, and prepares the sampler of its boards.
    pub fn new(plan: &Plan, seed: Seed, progress: &Progress) -> Result<Self, Error> {
        let recipe = plan.recipe();
        let generator = Generator::new(plan.size, &plan.lengths()?, progress)?;
        generator.check(recipe)?;
        let distinct = plan.unique.then(Mutex::default);
        Ok(Self { generator, recipe, seed, has_prompts: plan.prompt, distinct })
    }

    /// The numbers of `count` records from `start` on, if the series can be that long.
    pub fn range(&self, start: u64, count: u64) -> Result<Range<u64>, Error> {
        let most = if self.distinct.is_some() { Self::MOST_UNIQUE } else { u64::MAX };
        let end = start.checked_add(count).filter(|&end| end <= most);
        Ok(start..end.ok_or(Error::PastTheEnd { most })?)
    }

    /// Record `index`, from 0. Any thread may ask for any record.
    pub fn record(&self, index: u64, progress: &Progress) -> Result<Record, Error> {
        let end = self.range(index, 1)?.end;
        self.prepare(end, Workers::ONE, progress)?;
        let draw = self.known().map_or(index, |known| known.draws[index as usize]);
        self.draw(draw, progress)
    }

    /// The line of JSON of record `index`, with no line feed.
    pub fn line(&self, index: u64, progress: &Progress) -> Result<String, Error> {
        Ok(self.record(index, progress)?.to_line())
    }

    /// For a unique series, finds the records before `end` in parallel, or that there are too few.
    /// Without this, [`Series::record`] finds them on one thread. A plain series needs nothing.
    pub fn prepare(&self, end: u64, workers: Workers, progress: &Progress) -> Result<(), Error> {
        self.range(0, end)?;
        let Some(mut known) = self.known() else { return Ok(()) };
        self.find_distinct(&mut known, end, workers, progress, |_, _| Ok(()))
    }

    /// Makes some records in parallel, and takes them in order. Those of a unique series are taken
    /// as they are found, so some may be taken before the error that there are no more.
    pub fn each<E: From<Error> + Send>(
        &self,
        indices: Range<u64>,
        workers: Workers,
        progress: &Progress,
        mut take: impl FnMut(Record) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        self.range(0, indices.end)?;
        if indices.is_empty() {
            return Ok(());
        }
        progress.expect(indices.end - indices.start);
        let mut take = |record| {
            progress.advance(1, 0);
            take(record)
        };
        if self.distinct.is_none() {
            let make = |index| Ok(self.draw(index, progress)?);
            return in_order(indices, workers, progress, make, take);
        }
        let take_wanted = |index, record| if index < indices.start { Ok(()) } else { take(record) };
        self.find_distinct(&mut Distinct::default(), indices.end, workers, progress, take_wanted)
    }

    fn known(&self) -> Option<MutexGuard<'_, Distinct>> {
        Some(self.distinct.as_ref()?.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// The record with a number in the seed's stream, in which repeats are counted too.
    fn draw(&self, draw: u64, progress: &Progress) -> Result<Record, Error> {
        let (puzzle, solution) =
            self.generator.puzzle(self.recipe, self.seed, draw, progress.into())?;
        let difficulty = Some(self.recipe.difficulty);
        Ok(Record { puzzle, solution: Some(solution), difficulty, has_prompt: self.has_prompts })
    }

    /// Draws from the stream until `end` distinct puzzles are known, and takes each new one with
    /// its index.
    fn find_distinct<E: From<Error> + Send>(
        &self,
        known: &mut Distinct,
        end: u64,
        workers: Workers,
        progress: &Progress,
        mut take: impl FnMut(u64, Record) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        if known.found() >= end {
            return Ok(());
        }
        let make = |draw| {
            let record = self.draw(draw, progress)?;
            Ok((Fingerprint::of(&record.puzzle), record))
        };
        let draws = known.drawn..u64::MAX;
        let ended = in_order(draws, workers, progress, make, |(fingerprint, record)| {
            let index = known.found();
            if known.admit(fingerprint)? {
                take(index, record).map_err(SearchEnd::Failed)?;
            }
            if known.found() == end { Err(SearchEnd::Enough) } else { Ok(()) }
        });
        match ended {
            Ok(()) | Err(SearchEnd::Enough) => Ok(()),
            Err(SearchEnd::Failed(error)) => Err(error),
        }
    }
}
