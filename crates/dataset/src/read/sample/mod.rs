//! A uniform sample of the boards of some files.
//!
//! All the files feed one reservoir. Where a file knows its number of boards, the reservoir keeps
//! only their indices, and the boards that survive are fetched at the end.

mod draw;
mod write;

use fleetgen_core::{Batch, Placement, Progress, Rules};

pub use write::Sampling;

use super::guess::Certainty;
use super::reader::Reader;

/// One board of a sample.
#[derive(Default)]
struct Item {
    /// Its index among the boards of all the files.
    index: u64,
    /// Its ships. This is empty until the board has been fetched.
    board: Box<[Placement]>,
    /// Its line as it is stored, or nothing.
    line: Box<[u8]>,
}

/// Boards taken from files, without replacement and in random order.
pub struct Sample<'a> {
    reader: &'a Reader,
    items: Vec<Item>,
}

impl Sample<'_> {
    /// The rules of the boards.
    pub fn rules(&self) -> &Rules {
        self.reader.rules()
    }

    /// The index of each board among those of all the files, in the order of the sample.
    pub fn indices(&self) -> Vec<u64> {
        self.items.iter().map(|item| item.index).collect()
    }

    /// The boards.
    pub fn boards(&self) -> Batch {
        let mut batch = Batch::new(self.rules());
        self.items.iter().for_each(|item| batch.push(&item.board));
        batch
    }
}

impl Reader {
    /// Leaves the notes for a sample whose boards are not copied as they are stored.
    fn note_sample_doubts(&self, progress: &Progress) {
        let doubtful = self.entries().iter().filter(|entry| entry.certainty > Certainty::Evident);
        doubtful.for_each(|entry| entry.note_guess(progress));
        self.note_positions(progress);
    }
}
