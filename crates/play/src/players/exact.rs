//! The players that choose by exact odds.

use std::sync::Arc;

use fleetgen_core::Progress;
use fleetgen_core::random::Rng;

use super::book::{Book, BookKey};
use super::heaviest;
use crate::odds::{BoardCounts, Oracle};
use crate::{Foul, Strategy, View};

/// The most choices by the quick counter that one game adds to the book. Most never recur.
const QUICK_ENTRIES_PER_GAME: usize = 4;

/// Chooses a cell from the counts of a view.
pub(super) type Pick = fn(&View, &BoardCounts) -> usize;

pub(super) fn likeliest(view: &View, counts: &BoardCounts) -> usize {
    heaviest(view, &counts.cells)
}

pub(super) struct Exact {
    oracle: Oracle,
    book: Arc<Book>,
    pick: Pick,
    /// The book's entry for the latest shot, until the game leaves the book.
    entry: Option<u32>,
    quick_entries: usize,
}

impl Exact {
    pub fn new(oracle: Oracle, book: Arc<Book>, pick: Pick) -> Self {
        Self { oracle, book, pick, entry: None, quick_entries: 0 }
    }
}

impl Strategy for Exact {
    fn begin(&mut self, _: u64, _: Rng) {
        self.oracle.begin();
        self.entry = Some(0);
        self.quick_entries = 0;
    }

    fn choose(&mut self, view: &View, progress: &Progress) -> Result<usize, Foul> {
        let answer = view.shots().last().map(|&cell| view.answer(cell.into())).unwrap_or_default();
        let key = self.entry.map(|after| BookKey { after, answer });
        if let Some(entry) = key.and_then(|key| self.book.find(key)) {
            self.entry = Some(entry.number);
            return Ok(entry.cell.into());
        }
        let counts = self.oracle.count(view, progress)?;
        let cell = (self.pick)(view, counts);
        self.quick_entries += usize::from(counts.was_quick);
        let worth_keeping = key.filter(|_| self.quick_entries <= QUICK_ENTRIES_PER_GAME);
        self.entry = worth_keeping.and_then(|key| Some(self.book.add(key, cell)?.number));
        Ok(cell)
    }
}
