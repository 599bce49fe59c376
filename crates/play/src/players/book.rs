//! The choices that a player has already made, as a tree of answers.
//!
//! A player that uses no chance opens every game alike, and those turns are the slowest to count.
//! The book changes no choice, so it does not matter which thread fills it.

use std::sync::{PoisonError, RwLock};

use rustc_hash::FxHashMap;

use crate::Answer;

/// The most choices in a book, which then takes about 35 MB.
const MOST_ENTRIES: usize = 1 << 20;

/// A moment of a game: the entry of the shot before it, and the answer to that shot.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Moment {
    /// It is 0 at the start of a game.
    pub after: u32,
    pub answer: Answer,
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    /// Its number, from 1.
    pub number: u32,
    pub cell: u16,
}

#[derive(Default)]
pub(super) struct Book(RwLock<FxHashMap<Moment, Entry>>);

impl Book {
    pub fn find(&self, moment: Moment) -> Option<Entry> {
        self.0.read().unwrap_or_else(PoisonError::into_inner).get(&moment).copied()
    }

    /// Adds a choice, unless the book is full.
    pub fn add(&self, moment: Moment, cell: usize) -> Option<Entry> {
        let mut entries = self.0.write().unwrap_or_else(PoisonError::into_inner);
        let entry = Entry { number: entries.len() as u32 + 1, cell: cell as u16 };
        (entries.len() < MOST_ENTRIES).then(|| *entries.entry(moment).or_insert(entry))
    }
}
