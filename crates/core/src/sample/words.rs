//! How one random word gives the placements of several ships.
//!
//! The word is read as a fraction, and its leading digits in a mixed radix are the placements. The
//! attempt fails if the remainder is among the few that would make some digits likelier than
//! others. This is Lemire's method, for several ranges at once.

use crate::frozen::WORD_RANGE;
use crate::space::{Placed, Space};

/// A ship whose placement is drawn.
#[derive(Clone, Copy)]
pub(super) struct Digit {
    pub kind: usize,
    /// Its place in the fleet.
    pub place: usize,
}

/// The ships drawn from one random word.
pub(super) struct Word {
    pub digits: Vec<Digit>,
    /// The least remainder of a fair word.
    pub least_remainder: u64,
}

/// Shares out the ships that a cover leaves, longest first, among random words.
pub(super) fn words(space: &Space, cover: &[Placed]) -> Vec<Word> {
    let mut words: Vec<Word> = Vec::new();
    // The combinations of placements in the last word.
    let mut range = 1;
    for kind in space.longest_first() {
        let choices = space.free[kind].len() as u128;
        for &place in &space.kinds()[kind].members[..space.left(kind, cover)] {
            if words.is_empty() || range * choices > WORD_RANGE {
                words.push(Word { digits: Vec::new(), least_remainder: 0 });
                range = 1;
            }
            range *= choices;
            let word = words.last_mut().expect("the first ship starts a word");
            word.digits.push(Digit { kind, place });
            word.least_remainder = ((1 << 64) % range) as u64;
        }
    }
    words
}
