//! Positions in memory.

use std::ops::Range;

/// Lists of different lengths, one after another.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Lists<T> {
    values: Vec<T>,
    lengths: Vec<u32>,
}

impl<T: Copy> Lists<T> {
    /// Adds a list.
    pub fn push(&mut self, list: &[T]) {
        self.values.extend_from_slice(list);
        self.lengths.push(list.len() as u32);
    }

    /// Removes every list, and keeps the memory.
    pub fn clear(&mut self) {
        self.values.clear();
        self.lengths.clear();
    }

    /// The values of all the lists.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// The length of each list.
    pub fn lengths(&self) -> &[u32] {
        &self.lengths
    }

    /// Each list.
    pub fn iter(&self) -> impl Iterator<Item = &[T]> {
        let mut rest = &self.values[..];
        self.lengths.iter().map(move |&length| {
            rest.split_off(..length as usize).expect("the lengths add up to the values")
        })
    }
}

/// Some positions, stored column by column. Each grid is flat, in reading order.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct PositionBatch {
    /// Their numbers in the stream.
    pub index: Vec<u64>,
    /// The cells fired at, in order, each `y * width + x`.
    pub shots: Lists<u16>,
    /// A grid for each position: the number of each cell's [`Seen`](crate::Seen).
    pub seen: Vec<u8>,
    /// The [`Answer::ship`](crate::Answer::ship) of each sinking, in order.
    pub sunk: Lists<u8>,
    /// A grid for each position: 0 for water, and 1 upward for the ships in fleet order.
    pub board: Vec<u8>,
    /// A grid for each position, if odds were asked for: each cell's exact chance of a ship.
    pub odds: Vec<f32>,
    /// The [prompt](crate::View::prompt) of each position in UTF-8, if prompts were asked for.
    pub prompt: Lists<u8>,
}

impl PositionBatch {
    /// Empties the batch for a new range of positions, and keeps the memory.
    pub(crate) fn reset(&mut self, index: Range<u64>) {
        self.index.clear();
        self.index.extend(index);
        self.shots.clear();
        self.seen.clear();
        self.sunk.clear();
        self.board.clear();
        self.odds.clear();
        self.prompt.clear();
    }
}
