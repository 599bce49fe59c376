//! The choices that a player has already made, as a tree of answers.
//!
//! A deterministic player opens every game alike, and those turns are the slowest to count.
//! The book changes no choice, so it does not matter which thread fills it.

use std::sync::{PoisonError, RwLock};

use rustc_hash::FxHashMap;

use crate::Answer;

/// The most choices in a book, which then takes about 35 MB.
const MOST_ENTRIES: usize = 1 << 20;

/// Identifies a position by the entry of the previous shot, and the answer to that shot.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct BookKey {
    /// The number of that entry, or 0 at the start of a game.
    pub after: u32,
    pub answer: Answer,
}

#[derive(Clone, Copy)]
pub(super) struct BookEntry {
    /// Its number, from 1.
    pub number: u32,
    pub cell: u16,
}

#[derive(Default)]
pub(super) struct Book(RwLock<FxHashMap<BookKey, BookEntry>>);

impl Book {
    pub fn find(&self, key: BookKey) -> Option<BookEntry> {
        self.0.read().unwrap_or_else(PoisonError::into_inner).get(&key).copied()
    }

    /// Adds a choice, unless the book is full.
    pub fn add(&self, key: BookKey, cell: usize) -> Option<BookEntry> {
        let mut entries = self.0.write().unwrap_or_else(PoisonError::into_inner);
        let entry = BookEntry { number: entries.len() as u32 + 1, cell: cell as u16 };
        (entries.len() < MOST_ENTRIES).then(|| *entries.entry(key).or_insert(entry))
    }
}
