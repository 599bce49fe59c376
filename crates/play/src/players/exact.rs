//! The players that choose by exact odds.

use std::sync::Arc;

use fleetgen_core::Progress;
use fleetgen_core::random::Rng;

use super::book::{Book, Moment};
use super::heaviest;
use crate::odds::{Counts, Oracle, Tables};
use crate::{Foul, Strategy, View};

/// Once a game has left the book, it adds this many quick choices to it. Most are never met again.
const QUICK_ENTRIES_PER_GAME: usize = 4;

/// Chooses a cell from the counts of a view.
pub(super) type Pick = fn(&View, &Counts) -> usize;

pub(super) fn likeliest(view: &View, counts: &Counts) -> usize {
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
    pub fn new(tables: Option<Arc<Tables>>, book: Arc<Book>, pick: Pick) -> Self {
        Self { oracle: Oracle::new(tables), book, pick, entry: None, quick_entries: 0 }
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
        let moment = self.entry.map(|after| Moment { after, answer });
        if let Some(entry) = moment.and_then(|moment| self.book.find(moment)) {
            self.entry = Some(entry.number);
            return Ok(entry.cell.into());
        }
        let counts = self.oracle.count(view, progress)?;
        let cell = (self.pick)(view, counts);
        self.quick_entries += usize::from(counts.was_quick);
        let worth_keeping = moment.filter(|_| self.quick_entries <= QUICK_ENTRIES_PER_GAME);
        self.entry = worth_keeping.and_then(|moment| Some(self.book.add(moment, cell)?.number));
        Ok(cell)
    }
}
