//! Whole-fleet rejection: draw a position for every ship, and start again on any conflict.
//!
//! Every attempt is equally likely, so every board is. One random word serves several ships: its
//! leading digits in a mixed radix are their positions, and the attempt fails if the remainder
//! is among the few that would make some digits likelier than others.
//!
//! With shots, an attempt first draws a cover of the hits, weighted by the number of attempts that
//! extend it, and then the other ships.

use super::rounds::Rounds;
use crate::bitboard::{Bitboard, Narrow, Patch, Wide};
use crate::random::{Purpose, Rng, split};
use crate::space::{Placed, Space};
use crate::{Fleet, Interrupted, Position, Progress, Seed};

/// The most combinations taken from one word. Under 1 word in 256 is then wasted.
const WORD_RANGE: u128 = 1 << 56;

pub(super) enum Rejection {
    Narrow(Attempts<Narrow>),
    Wide(Attempts<Wide>),
}

/// One allowed position of a kind, with its masks.
struct Spot<B: Bitboard> {
    body: B::Mask,
    zone: B::Mask,
    position: Position,
}

/// The ships drawn from one random word, each as (kind, place in the fleet).
pub(super) struct Word {
    pub ships: Vec<(usize, usize)>,
    pub least_remainder: u64,
}

/// How to attempt the boards of one cover.
struct Plan<B: Bitboard> {
    fixed: Vec<(usize, Spot<B>)>,
    words: Vec<Word>,
}

pub(super) struct Attempts<B: Bitboard> {
    ships: usize,
    spots: Vec<Vec<Spot<B>>>,
    plans: Vec<Plan<B>>,
    /// The running total of the plans' weights.
    weights: Vec<u128>,
    rounds: Option<Rounds>,
}

impl Rejection {
    /// `None` if the hits have no cover, or too many to list and weigh.
    pub fn new(space: &Space) -> Option<Self> {
        match space.rules.size().area() <= Narrow::MAX_AREA {
            true => Attempts::new(space).map(Self::Narrow),
            false => Attempts::new(space).map(Self::Wide),
        }
    }

    /// Whether a fixed series of attempts gives at least `wanted` boards.
    pub fn passes_trial(
        &self,
        attempts: u64,
        wanted: u64,
        progress: &Progress,
    ) -> Result<bool, Interrupted> {
        let mut rng = Rng::new(Seed(0), Purpose::Trials, 0);
        let mut board = [Position::default(); Fleet::MAX_SHIPS];
        let mut found = 0;
        for _ in 0..attempts {
            progress.check()?;
            found += u64::from(match self {
                Self::Narrow(attempts) => attempts.attempt(&mut rng, &mut board),
                Self::Wide(attempts) => attempts.attempt(&mut rng, &mut board),
            });
            if found == wanted {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Passes over the first `skip` boards of a generator, and fills `out` with the next ones.
    pub fn fill(&self, rng: &mut Rng, skip: usize, out: &mut [Position]) {
        match self {
            Self::Narrow(attempts) => attempts.fill(rng, skip, out),
            Self::Wide(attempts) => attempts.fill(rng, skip, out),
        }
    }
}

impl<B: Bitboard> Attempts<B> {
    fn new(space: &Space) -> Option<Self> {
        let size = space.rules.size();
        let spot = |(kind, position): Placed| Spot::<B> {
            body: B::mask(size, Patch::body(position, space.length(kind))),
            zone: B::mask(size, space.rules.zone(position, space.length(kind))),
            position,
        };
        let kinds = 0..space.free.len();
        let mut covers = space.covers()?;
        covers.retain(|cover| {
            kinds.clone().all(|k| space.left(k, cover) == 0 || !space.free[k].is_empty())
        });
        let weights = running_weights(space, &covers)?;
        let plans = covers.iter().map(|cover| {
            let places = (0..cover.len()).map(|at| {
                let kind = cover[at].0;
                space.kinds()[kind].members[space.left(kind, &cover[..=at])]
            });
            let fixed = places.zip(cover.iter().copied().map(spot)).collect();
            Plan { fixed, words: words(space, cover) }
        });
        let spots =
            kinds.map(|k| space.free[k].iter().map(|&at| spot((k, at))).collect()).collect();
        let plans: Vec<_> = plans.collect();
        Some(Self {
            rounds: only_word(&plans).and_then(|word| Rounds::new(space, word)),
            ships: space.rules.ships().len(),
            spots,
            plans,
            weights,
        })
    }

    #[inline]
    fn attempt(&self, rng: &mut Rng, board: &mut [Position]) -> bool {
        let plan = match self.weights[..] {
            [_, .., total] => {
                let ticket = rng.below_wide(total);
                &self.plans[self.weights.partition_point(|&end| end <= ticket)]
            }
            _ => &self.plans[0],
        };
        let mut taken = B::EMPTY;
        for (place, spot) in &plan.fixed {
            taken.add(&spot.zone);
            board[*place] = spot.position;
        }
        for word in &plan.words {
            let mut rest = rng.word();
            for &(kind, place) in &word.ships {
                let digit;
                (digit, rest) = split(rest, self.spots[kind].len() as u64);
                let spot = &self.spots[kind][digit as usize];
                if taken.meets(&spot.body) {
                    return false;
                }
                taken.add(&spot.zone);
                board[place] = spot.position;
            }
            if rest < word.least_remainder {
                return false;
            }
        }
        true
    }

    fn fill(&self, rng: &mut Rng, skip: usize, out: &mut [Position]) {
        if let Some(rounds) = &self.rounds {
            return rounds.fill(rng, skip, out);
        }
        for index in 0..skip + out.len() / self.ships {
            let board = &mut out[index.saturating_sub(skip) * self.ships..];
            while !self.attempt(rng, board) {}
        }
    }
}

/// The one word of every attempt, if there are no hits to explain and one word is enough.
fn only_word<B: Bitboard>(plans: &[Plan<B>]) -> Option<&Word> {
    match plans {
        [Plan { fixed, words }] if fixed.is_empty() && words.len() == 1 => words.first(),
        _ => None,
    }
}

/// Shares out the ships that a cover leaves, longest first, among random words.
fn words(space: &Space, cover: &[Placed]) -> Vec<Word> {
    let mut words: Vec<Word> = Vec::new();
    let mut range = WORD_RANGE + 1;
    for kind in space.longest_first() {
        let choices = space.free[kind].len() as u128;
        for &place in &space.kinds()[kind].members[..space.left(kind, cover)] {
            if range * choices > WORD_RANGE {
                words.push(Word { ships: Vec::new(), least_remainder: 0 });
                range = 1;
            }
            range *= choices;
            let word = words.last_mut().expect("the first ship starts a word");
            word.ships.push((kind, place));
            word.least_remainder = ((1 << 64) % range) as u64;
        }
    }
    words
}

/// Weighs each cover by the product of `choices^left / left!` over the kinds, which makes all
/// boards equally likely. Common factors are taken out so that the weights are small integers.
fn running_weights(space: &Space, covers: &[Vec<Placed>]) -> Option<Vec<u128>> {
    let mut weights = vec![1u128; covers.len()];
    for (kind, free) in space.free.iter().enumerate() {
        let left: Vec<usize> = covers.iter().map(|cover| space.left(kind, cover)).collect();
        let (least, most) = (*left.iter().min()?, *left.iter().max()?);
        for (weight, left) in weights.iter_mut().zip(left) {
            for ship in least + 1..=most {
                *weight =
                    weight.checked_mul(if ship <= left { free.len() } else { ship } as u128)?;
            }
        }
    }
    let mut total = 0u128;
    for weight in &mut weights {
        total = total.checked_add(*weight)?;
        *weight = total;
    }
    Some(weights)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Game, Rules, Spacing};

    #[test]
    fn rounds_give_the_boards_of_single_attempts() {
        let cases =
            [("10", "5,4,3,3,2"), ("64", "2,64,9"), ("3x20", "1,7,2,1,3,2,1"), ("9x1", "1,2,1")];
        for ((size, fleet), spacing) in
            cases.iter().flat_map(|case| Spacing::ALL.iter().map(move |&s| (case, s)))
        {
            let rules = Rules::new(size.parse().unwrap(), fleet.parse().unwrap(), spacing).unwrap();
            let mut attempts = Attempts::<Wide>::new(&Space::new(&Game::new(&rules))).unwrap();
            let boards = |attempts: &Attempts<Wide>| {
                let mut out = vec![Position::default(); 300 * attempts.ships];
                attempts.fill(&mut Rng::new(Seed(1), Purpose::Boards, 0), 37, &mut out);
                out
            };
            let by_rounds = boards(&attempts);
            assert!(attempts.rounds.take().is_some());
            assert_eq!(by_rounds, boards(&attempts), "{rules}");
        }
    }
}
