//! Whole-fleet rejection: draw a placement for every ship, and start again on any conflict.
//!
//! Every attempt is equally likely, so every board is.
//!
//! With shots, an attempt first draws a cover of the hits, weighted by the number of attempts that
//! extend it, and then the other ships.
//!
//! Under a prior, each placement and each cover is drawn by its weight instead. The chance of an
//! attempt is then in proportion to the product of its weights, and so is that of a board.

use num_bigint::BigUint;

use super::choice::WeightedChoice;
use super::rounds::Rounds;
use super::words::{Digit, RandomWord, words};
use crate::bitboard::{Bitboard, Narrow, Wide};
use crate::frozen::{self, Trial};
use crate::random::{Rng, take_digit};
use crate::space::{Placed, Space};
use crate::{Fleet, Interrupted, Placement, Progress};

/// Attempts on the narrowest bitboard that holds the board. Both give the same boards.
pub(super) enum Rejection {
    Narrow(Attempts<Narrow>),
    Wide(Attempts<Wide>),
}

/// One allowed placement of a kind, with its masks.
struct MaskedPlacement<B: Bitboard> {
    body: B::Mask,
    zone: B::Mask,
    placement: Placement,
}

impl<B: Bitboard> MaskedPlacement<B> {
    fn new(space: &Space, ship: Placed) -> Self {
        let size = space.rules.size();
        Self {
            body: B::mask(size, space.body(ship)),
            zone: B::mask(size, space.zone(ship)),
            placement: ship.placement,
        }
    }
}

/// A ship of a cover.
struct CoverShip<B: Bitboard> {
    /// Its index in the fleet.
    ship_index: usize,
    masked: MaskedPlacement<B>,
}

/// How to attempt the boards of one cover.
struct CoverPlan<B: Bitboard> {
    fixed: Vec<CoverShip<B>>,
    words: Vec<RandomWord>,
}

impl<B: Bitboard> CoverPlan<B> {
    fn new(space: &Space, cover: &[Placed]) -> Self {
        let mut fixed = Vec::with_capacity(cover.len());
        for (at, &ship) in cover.iter().enumerate() {
            // The cover takes the last ships of each kind, and the words take the first.
            let ship_index = space.kinds()[ship.kind].members[space.left(ship.kind, &cover[..=at])];
            fixed.push(CoverShip { ship_index, masked: MaskedPlacement::new(space, ship) });
        }
        Self { fixed, words: words(space, cover) }
    }
}

/// The chances of the covers and the placements.
enum Chances {
    /// The running total of the covers' weights. The placements of a kind are equally likely.
    Uniform(Vec<u128>),
    Weighted {
        covers: WeightedChoice,
        /// For each kind, the choice among its free placements.
        placements: Vec<WeightedChoice>,
    },
}

pub(super) struct Attempts<B: Bitboard> {
    ships: usize,
    /// For each kind, its free placements.
    free: Vec<Vec<MaskedPlacement<B>>>,
    plans: Vec<CoverPlan<B>>,
    chances: Chances,
    /// A faster way to boards with the same chances, where it applies.
    rounds: Option<Rounds>,
}

impl Rejection {
    /// `None` if the hits have no cover, or too many to list and weigh.
    pub fn new(space: &Space) -> Option<Self> {
        if space.rules.size().area() <= Narrow::MAX_AREA {
            Attempts::new(space).map(Self::Narrow)
        } else {
            Attempts::new(space).map(Self::Wide)
        }
    }

    /// Whether a fixed series of attempts gives enough boards.
    pub fn passes(&self, trial: Trial, progress: &Progress) -> Result<bool, Interrupted> {
        let mut rng = frozen::rejection_trial_rng();
        let mut board = [Placement::default(); Fleet::MAX_SHIPS];
        let mut found = 0;
        for _ in 0..trial.attempts {
            progress.check()?;
            found += u64::from(match self {
                Self::Narrow(attempts) => attempts.attempt(&mut rng, &mut board),
                Self::Wide(attempts) => attempts.attempt(&mut rng, &mut board),
            });
            if found == trial.boards {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Skips the first `skip` boards of a generator, and fills `out` with the next ones.
    pub fn fill(&self, rng: &mut Rng, skip: usize, out: &mut [Placement]) {
        match self {
            Self::Narrow(attempts) => attempts.fill(rng, skip, out),
            Self::Wide(attempts) => attempts.fill(rng, skip, out),
        }
    }
}

impl<B: Bitboard> Attempts<B> {
    fn new(space: &Space) -> Option<Self> {
        let mut covers = space.covers(frozen::BUDGET.covers)?;
        // A cover is of no use if it leaves a ship that has nowhere to lie.
        for (kind, free) in space.free.iter().enumerate() {
            if free.is_empty() {
                covers.retain(|cover| space.left(kind, cover) == 0);
            }
        }
        let chances = match &space.prior {
            None => Chances::Uniform(running_weights(space, &covers)?),
            Some(_) => weighted_chances(space, &covers)?,
        };
        let plans: Vec<_> = covers.iter().map(|cover| CoverPlan::new(space, cover)).collect();
        let mut free = Vec::new();
        for (kind, placements) in space.free.iter().enumerate() {
            let masked = |&placement| MaskedPlacement::new(space, Placed { kind, placement });
            free.push(placements.iter().map(masked).collect());
        }
        let choices = match &chances {
            Chances::Uniform(_) => None,
            Chances::Weighted { placements, .. } => Some(&placements[..]),
        };
        Some(Self {
            rounds: only_word(&plans).and_then(|word| Rounds::new(space, word, choices)),
            ships: space.rules.ships().len(),
            free,
            plans,
            chances,
        })
    }

    /// Draws one fleet into `board`, and says whether it is legal.
    #[inline]
    fn attempt(&self, rng: &mut Rng, board: &mut [Placement]) -> bool {
        let plan = &self.plans[match &self.chances {
            _ if self.plans.len() == 1 => 0,
            Chances::Uniform(ends) => {
                let ticket = rng.below_wide(ends[ends.len() - 1]);
                ends.partition_point(|&end| end <= ticket)
            }
            Chances::Weighted { covers, .. } => covers.draw(rng),
        }];
        let mut taken = B::EMPTY;
        for CoverShip { ship_index, masked } in &plan.fixed {
            taken.add(&masked.zone);
            board[*ship_index] = masked.placement;
        }
        let mut place = |Digit { kind, ship_index }, index: usize| {
            let masked = &self.free[kind][index];
            if taken.meets(&masked.body) {
                return false;
            }
            taken.add(&masked.zone);
            board[ship_index] = masked.placement;
            true
        };
        if let Chances::Weighted { placements, .. } = &self.chances {
            let mut ships = plan.words.iter().flat_map(|word| &word.digits);
            return ships.all(|&ship| place(ship, placements[ship.kind].draw(rng)));
        }
        for word in &plan.words {
            let mut rest = rng.word();
            for &ship in &word.digits {
                let digit = take_digit(&mut rest, self.free[ship.kind].len() as u64);
                if !place(ship, digit as usize) {
                    return false;
                }
            }
            if rest < word.least_remainder {
                return false;
            }
        }
        true
    }

    fn fill(&self, rng: &mut Rng, skip: usize, out: &mut [Placement]) {
        if let Some(rounds) = &self.rounds {
            rounds.fill(rng, skip, out);
            return;
        }
        // The skipped boards are written over the first.
        for index in 0..skip + out.len() / self.ships {
            let board = &mut out[index.saturating_sub(skip) * self.ships..];
            while !self.attempt(rng, board) {}
        }
    }
}

/// The one word of every attempt, if there are no hits to explain and one word is enough.
fn only_word<B: Bitboard>(plans: &[CoverPlan<B>]) -> Option<&RandomWord> {
    match plans {
        [CoverPlan { fixed, words }] if fixed.is_empty() && words.len() == 1 => words.first(),
        _ => None,
    }
}

/// Weighs each cover by the product of `choices^left / left!` over the kinds, which makes all
/// boards equally likely. Common factors are taken out so that the weights are small integers.
fn running_weights(space: &Space, covers: &[Vec<Placed>]) -> Option<Vec<u128>> {
    let mut weights = vec![1u128; covers.len()];
    for (kind, free) in space.free.iter().enumerate() {
        let left: Vec<usize> = covers.iter().map(|cover| space.left(kind, cover)).collect();
        let least = *left.iter().min()?;
        let most = *left.iter().max()?;
        for (weight, left) in weights.iter_mut().zip(left) {
            for ship in least + 1..=most {
                // This is choices^(left - least) * most! / left!.
                let factor = if ship <= left { free.len() } else { ship };
                *weight = weight.checked_mul(factor as u128)?;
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

/// As [`running_weights`], with the total weight of a kind's placements as its `choices`, and times
/// the weights of the cover's own ships.
fn weighted_chances(space: &Space, covers: &[Vec<Placed>]) -> Option<Chances> {
    let weight_of = |cover: &Vec<Placed>| cover.iter().map(|&ship| space.weight(ship)).product();
    let mut weights: Vec<BigUint> = covers.iter().map(weight_of).collect();
    let mut placements = Vec::new();
    for kind in 0..space.free.len() {
        let choice = WeightedChoice::of_placements(space, kind);
        let total = choice.total();
        let left: Vec<usize> = covers.iter().map(|cover| space.left(kind, cover)).collect();
        let least = *left.iter().min()?;
        let most = *left.iter().max()?;
        for (weight, left) in weights.iter_mut().zip(left) {
            *weight *= total.pow((left - least) as u32) * (left + 1..=most).product::<BigUint>();
        }
        placements.push(choice);
    }
    Some(Chances::Weighted { covers: WeightedChoice::new(weights), placements })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Purpose;
    use crate::{Game, Rules, Seed, Spacing};

    fn boards(attempts: &Attempts<Wide>) -> Vec<Placement> {
        let mut out = vec![Placement::default(); 300 * attempts.ships];
        attempts.fill(&mut Rng::new(Seed(1), Purpose::Boards, 0), 37, &mut out);
        out
    }

    #[test]
    fn rounds_give_the_boards_of_single_attempts() {
        for (size, fleet) in
            [("10", "5,4,3,3,2"), ("64", "2,64,9"), ("3x20", "1,7,2,1,3,2,1"), ("9x1", "1,2,1")]
        {
            for &spacing in Spacing::ALL {
                let rules = Rules::new(size.parse().unwrap(), fleet.parse().unwrap(), spacing);
                let game = Game::from(rules.unwrap());
                let mut attempts = Attempts::<Wide>::new(&Space::new(&game)).unwrap();
                let by_rounds = boards(&attempts);
                assert!(attempts.rounds.take().is_some());
                assert_eq!(by_rounds, boards(&attempts), "{}", game.rules());
            }
        }
    }
}
