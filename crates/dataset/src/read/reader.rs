//! The files of a catalog as one dataset.

use std::ops::{ControlFlow, Range};

use fleetgen_core::{Game, Prior, PriorError, Progress, Rules, ShotFilter, Split};

use super::boards::{Chunk, Pass, Take};
use super::catalog::Catalog;
use super::entry::Entry;
use super::guess::Certainty;
use super::splits::{Grounds, SplitChoice, SplitTest};
use crate::contents::Contents;
use crate::error::{Error, SpecError, Stop};
use crate::spec::Manifest;

/// Files that agree: they have the same rules, no records twice, and one split unless the user
/// has asked for the mixture.
pub struct Reader {
    pub(super) catalog: Catalog,
    pub(super) game: Game,
    choice: Option<SplitChoice>,
    /// The shots that a board must fit to be kept.
    shots: Option<ShotFilter>,
    /// The kind of the positions, if they are read whole.
    pub(super) whole_positions: Option<Contents>,
    /// True to check the shots and answers of those positions.
    pub(super) replays: bool,
}

impl Reader {
    /// Takes the files of the chosen splits, and checks that they agree.
    pub fn new(
        mut catalog: Catalog,
        choice: Option<SplitChoice>,
        progress: &Progress,
    ) -> Result<Self, Error> {
        let files = catalog.entries.len();
        catalog.entries.retain(|entry| SplitTest::new(entry.claim, choice) != SplitTest::Skip);
        if catalog.entries.is_empty() && files > 0 && catalog.faults.is_empty() {
            return Err(Error::NoneKept(catalog.names()));
        }
        let game = catalog.game()?;
        if choice.is_none() {
            check_one_split(&catalog.entries)?;
        }
        catalog.check_overlaps(|_, _| true, progress)?;
        Ok(Self { catalog, game, choice, shots: None, whole_positions: None, replays: false })
    }

    /// Reads every board of some files, even if they overlap or are of different splits.
    pub fn of_everything(mut catalog: Catalog) -> Result<Self, Error> {
        let game = catalog.game()?;
        Ok(Self {
            catalog,
            game,
            choice: Some(SplitChoice::All),
            shots: None,
            whole_positions: None,
            replays: false,
        })
    }

    /// Keeps only the boards that fit the shots of a game, which must have the rules of the files.
    pub fn fitting(mut self, game: Game) -> Self {
        if !game.shots().is_empty() {
            self.shots = Some(ShotFilter::new(&game));
            if self.game.shots().is_empty() && self.whole_positions.is_none() {
                let prior = self.game.prior().cloned();
                self.game = game.clone().with_prior(prior).unwrap_or(game);
            }
        }
        self
    }

    /// Takes the boards to have been drawn under a prior, in place of any that the files state.
    pub fn with_prior(self, prior: Prior) -> Result<Self, PriorError> {
        Ok(Self { game: self.game.with_prior(prior)?, ..self })
    }

    /// The rules, with any shots that all the boards fit.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The rules that the boards are read by.
    pub fn rules(&self) -> &Rules {
        self.game.rules()
    }

    /// The files.
    pub fn entries(&self) -> &[Entry] {
        &self.catalog.entries
    }

    /// Whether the files state their rules, or the user has chosen their fleet.
    pub fn are_rules_certain(&self) -> bool {
        self.certainty() == Certainty::Certain
    }

    /// Whether the boards are lists of ships, which show no size.
    pub fn has_lists(&self) -> bool {
        self.entries().iter().any(|entry| entry.has_lists)
    }

    pub(super) fn certainty(&self) -> Certainty {
        self.entries().iter().map(|entry| entry.certainty).max().unwrap_or(Certainty::Certain)
    }

    /// Fails if the boards are lists of ships that suit any size, and the user has chosen none.
    pub fn check_size_is_known(&self) -> Result<(), Error> {
        match self.certainty() {
            Certainty::SizeUnknown => Err(SpecError::UnknownRules(self.catalog.names()).into()),
            _ => Ok(()),
        }
    }

    /// The split that every board is sure to be in.
    pub fn split(&self) -> Option<Split> {
        let assured = |entry: &Entry| match self.pass(entry).split {
            SplitTest::Require(split) => Some(split),
            SplitTest::Keep(split) => Some(split).filter(|_| !entry.has_split_members),
            _ => entry.claim.filter(|claim| claim.grounds == Grounds::Sealed).map(|it| it.split),
        };
        let mut splits = self.entries().iter().filter(|entry| entry.count != Some(0)).map(assured);
        let first = splits.next()?;
        first.filter(|_| splits.all(|split| split == first))
    }

    /// The manifest for some of these boards, where no spec remakes them.
    pub(super) fn manifest(&self) -> Manifest {
        let is_guessed = !self.are_rules_certain();
        Manifest { game: self.game.clone(), split: self.split(), is_guessed, spec: None }
    }

    /// How one of the files is read.
    pub(super) fn pass(&self, entry: &Entry) -> Pass<'_> {
        Pass {
            choice: self.choice,
            split: SplitTest::new(entry.claim, self.choice),
            shots: self.shots.as_ref(),
            only_legality: self.catalog.inputs.hints.only_legality,
            keeps_lines: self.whole_positions.is_some(),
            replays: self.replays,
            announce: Some(self.game.announce()),
            ..Pass::checking(&self.catalog.inputs)
        }
    }

    /// Whether some of a file's boards may be dropped.
    pub(super) fn filters(&self, entry: &Entry) -> bool {
        self.shots.is_some() || matches!(self.pass(entry).split, SplitTest::Keep(_))
    }

    /// The error for finding no board.
    pub fn no_boards(&self) -> Error {
        let names = self.catalog.names();
        let is_filtered = self.entries().iter().any(|entry| self.filters(entry));
        if is_filtered { Error::NoneKept(names) } else { Error::NoBoards(names) }
    }

    /// The number of boards, if that is known without reading them.
    pub fn known_count(&self) -> Option<u64> {
        let count = |entry: &Entry| entry.count.filter(|_| !self.filters(entry));
        self.entries().iter().try_fold(0u64, |sum, entry| sum.checked_add(count(entry)?))
    }

    /// The number of boards. Files that do not state theirs are read through.
    pub fn count(&self, progress: &Progress) -> Result<u64, Error> {
        let mut total = 0;
        for entry in self.entries() {
            let pass = self.pass(entry);
            if self.filters(entry) {
                entry.read_all(&pass, progress, &mut |chunk| total += chunk.boards.len() as u64)?;
            } else {
                total += entry.count_records(&pass, progress)?.boards;
            }
        }
        Ok(total)
    }

    /// Leaves the notes that hold for any reading of the boards.
    pub fn note_doubts(&self, progress: &Progress) {
        self.entries().iter().for_each(|entry| entry.note_guess(progress));
        self.note_positions(progress);
    }

    pub(super) fn note_positions(&self, progress: &Progress) {
        if self.has_positions() && self.whole_positions.is_none() {
            let note = "only the boards of these positions are read; they favour long games";
            progress.note(note.into());
        }
    }

    /// Gives a range of the boards to `take`, in order, until it breaks off.
    ///
    /// The range counts the boards that are kept, through all the files, and may reach past the
    /// last. A file with blocks is read only where those boards are.
    pub fn read(
        &self,
        range: Range<u64>,
        progress: &Progress,
        mut take: impl FnMut(&Chunk) -> ControlFlow<()> + Send,
    ) -> Result<(), Error> {
        let take = &mut |chunk: &Chunk| take(chunk).continue_value().ok_or(Stop::Enough);
        Stop::settle(self.read_range(range, &mut Vec::new(), progress, take)).map(drop)
    }

    /// The same. It returns the number of boards up to the end of the range, and adds the titles of
    /// any columns that it has not read to `other_columns`.
    pub(super) fn read_range(
        &self,
        range: Range<u64>,
        other_columns: &mut Vec<String>,
        progress: &Progress,
        take: &mut Take<'_>,
    ) -> Result<u64, Stop> {
        self.note_doubts(progress);
        let known = self.known_count().unwrap_or(0);
        progress.expect(known.min(range.end).saturating_sub(range.start));
        let mut passed = 0;
        for entry in self.entries() {
            if passed >= range.end {
                break;
            }
            let mut pass = self.pass(entry);
            let is_filtered = self.filters(entry);
            if !is_filtered {
                pass.range = range.start.saturating_sub(passed)..range.end - passed;
            }
            let mut part = Chunk::new(self.rules());
            let mut is_past_range = false;
            let read = entry.read(&pass, progress, &mut |chunk| {
                if !is_filtered {
                    return if chunk.boards.is_empty() { Ok(()) } else { take(chunk) };
                }
                let length = chunk.boards.len() as u64;
                let within = |edge: u64| edge.saturating_sub(passed).min(length) as usize;
                part.clear();
                part.detail = chunk.detail;
                let rows = within(range.start)..within(range.end);
                part.boards.extend_from(&chunk.boards, rows.clone());
                chunk
                    .lines
                    .iter()
                    .take(rows.end)
                    .skip(rows.start)
                    .for_each(|it| part.lines.push(it));
                passed += length;
                if !part.boards.is_empty() {
                    take(&part)?;
                }
                is_past_range = passed >= range.end;
                if is_past_range { Err(Stop::Enough) } else { Ok(()) }
            });
            if is_past_range {
                break;
            }
            let reading = read?;
            passed += if is_filtered { 0 } else { reading.boards };
            if other_columns.is_empty() {
                *other_columns = reading.scanned.other_columns;
            }
        }
        Ok(passed.min(range.end))
    }
}

/// Fails if two files are of different splits.
fn check_one_split(entries: &[Entry]) -> Result<(), Error> {
    let mut claims = entries.iter().filter_map(|entry| Some((entry, entry.claim?.split)));
    let Some((first, first_split)) = claims.next() else { return Ok(()) };
    let Some((second, second_split)) = claims.find(|&(_, split)| split != first_split) else {
        return Ok(());
    };
    let [first, second] = [first, second].map(|entry| entry.name().display().to_string());
    Err(Error::MixedSplits { first, first_split, second, second_split })
}
