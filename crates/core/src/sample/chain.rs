//! FROZEN: a Markov chain whose boards tend to a prior, by Gibbs sampling.
//!
//! Each step lifts one ship and puts it down by the weights of its open placements. That is quick
//! under rules where rejection is slow. Its boards are neither independent nor exact, so they serve
//! only to steer a fit.

use super::choice::WeightedChoice;
use crate::bitboard::{Bitboard, Wide};
use crate::random::{Purpose, Rng};
use crate::space::{Placed, Space};
use crate::{Draw, Error, Game, Placement, Progress, Sampler, Seed, Tally};

/// A ship stays where it is if none of this many placements is open.
const TRIES: usize = 32;

pub(crate) struct Chain {
    ships: Vec<Placed>,
    rng: Rng,
}

impl Chain {
    /// Starts from a board of a game without shots.
    pub fn new(game: &Game, progress: &Progress) -> Result<Self, Error> {
        let sampler = Sampler::new(game, Draw::Uniform, progress)?;
        let board = sampler.boards(Seed(0)).next().expect("the stream has no end");
        let mut ships = Vec::new();
        for (kind, twins) in game.rules().fleet().kinds().iter().enumerate() {
            let placed = |&ship: &usize| Placed { kind, placement: board.placements()[ship] };
            ships.extend(twins.members.iter().map(placed));
        }
        Ok(Self { ships, rng: Rng::new(Seed(0), Purpose::Trials, 4) })
    }

    /// Runs for about `work` tests and additions of ships, and tallies the board after each sweep
    /// of the fleet. The space must have the rules and islands of the first game.
    pub fn tally(&mut self, space: &Space, mut work: usize) -> Tally {
        let kinds = 0..space.kinds().len();
        let choices = Vec::from_iter(kinds.map(|kind| WeightedChoice::of_placements(space, kind)));
        let mut tally = Tally::new(&space.rules);
        let mut board = vec![Placement::default(); self.ships.len()];
        while work > 0 {
            let fleet_order = space.kinds().iter().flat_map(|twins| &twins.members);
            for (lifted, &ship_index) in fleet_order.enumerate() {
                let mut taken = Wide::EMPTY;
                for other in (0..self.ships.len()).filter(|&other| other != lifted) {
                    taken.add(&space.zone(self.ships[other]));
                }
                work = work.saturating_sub(self.ships.len());
                let kind = self.ships[lifted].kind;
                for _ in 0..TRIES {
                    work = work.saturating_sub(1);
                    let placement = space.free[kind][choices[kind].draw(&mut self.rng)];
                    if !taken.meets(&space.body(Placed { kind, placement })) {
                        self.ships[lifted].placement = placement;
                        break;
                    }
                }
                board[ship_index] = self.ships[lifted].placement;
            }
            tally.record(&board);
        }
        tally
    }
}
