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
    /// Its index in the fleet.
    pub ship_index: usize,
}

/// The ships drawn from one random word.
pub(super) struct RandomWord {
    pub digits: Vec<Digit>,
    /// A word with a smaller remainder is rejected, since it would bias the digits.
    pub least_remainder: u64,
}

/// Assigns the ships that are not in a cover to random words, longest first.
pub(super) fn words(space: &Space, cover: &[Placed]) -> Vec<RandomWord> {
    let mut words: Vec<RandomWord> = Vec::new();
    // The combinations of placements in the last word.
    let mut range = 1;
    for kind in space.longest_first() {
        let choices = space.free[kind].len() as u128;
        for &ship_index in &space.kinds()[kind].members[..space.left(kind, cover)] {
            if words.is_empty() || range * choices > WORD_RANGE {
                words.push(RandomWord { digits: Vec::new(), least_remainder: 0 });
                range = 1;
            }
            range *= choices;
            let word = words.last_mut().expect("the first ship starts a word");
            word.digits.push(Digit { kind, ship_index });
            word.least_remainder = ((1 << 64) % range) as u64;
        }
    }
    words
}
