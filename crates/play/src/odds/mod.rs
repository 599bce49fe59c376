//! Exact odds, turn after turn.
//!
//! Most turns of a game have few ships that are still unhit, and the general counters of the core
//! then spend their time in setting up. So on a small board the places that each ship may have are
//! kept from one turn to the next, and counted here. Other turns go to the core. The numbers are
//! the same either way.

mod covers;
mod free;
mod places;
mod tables;

use std::sync::Arc;

use fleetgen_core::{Error, Progress, tally};

use crate::{Foul, View};
use covers::Counter;
pub(crate) use tables::Tables;

/// The boards that fit a view.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Counts {
    pub boards: u128,
    /// For each cell, the boards with a ship on it.
    pub cells: Vec<u128>,
    /// The same for each kind of ship in turn.
    pub cells_by_kind: Vec<u128>,
    /// Whether they were counted without the core.
    pub was_quick: bool,
}

/// Counts the boards at any turns of one game after another.
pub(crate) struct Oracle {
    counter: Option<Counter>,
    counts: Counts,
}

impl Oracle {
    pub fn new(tables: Option<Arc<Tables>>) -> Self {
        Self { counter: tables.map(Counter::new), counts: Counts::default() }
    }

    /// Forgets the last game.
    pub fn begin(&mut self) {
        self.counter.iter_mut().for_each(Counter::begin);
    }

    /// The view must go on from that of any earlier call in this game, and repeat no shot.
    pub fn count(&mut self, view: &View, progress: &Progress) -> Result<&Counts, Foul> {
        let counts = &mut self.counts;
        counts.was_quick = self.counter.as_mut().is_some_and(|quick| quick.count(view, counts));
        if !counts.was_quick {
            let tally = tally(&view.game(), progress).map_err(|error| match error {
                Error::Interrupted(cause) => Foul::Interrupted(cause),
                _ => Foul::OverBudget,
            })?;
            let kinds = 0..view.rules().fleet().kinds().len();
            counts.boards = tally.boards();
            counts.cells_by_kind = kinds.flat_map(|kind| tally.occupancy_of(kind)).collect();
        }
        let area = view.rules().size().area();
        counts.cells.clear();
        counts.cells.resize(area, 0);
        for of_kind in counts.cells_by_kind.chunks_exact(area) {
            counts.cells.iter_mut().zip(of_kind).for_each(|(all, own)| *all += own);
        }
        Ok(counts)
    }
}

#[cfg(test)]
mod tests {
    use fleetgen_core::{Announce, Rules, Sampler, Seed, Spacing};

    use super::*;
    use crate::{Playbook, Player, Referee};
    use fleetgen_core::random::{Purpose, Rng};

    #[test]
    fn the_quick_counter_agrees_with_the_core_at_every_turn() {
        let progress = &Progress::new();
        let mut quick_turns = 0;
        let cases = [
            ("10", "5,4,3,Submarine:3,2", Spacing::Touch),
            ("16x8", "4,2,2,2", Spacing::Touch),
            ("6", "A:3,A:2,2,2,1,1", Spacing::Touch),
            ("7x6", "3,3,2,1", Spacing::Corners),
            ("7", "3,2,2,1,1", Spacing::Apart),
            ("1x9", "2,2,1", Spacing::Touch),
        ];
        for (size, fleet, spacing) in cases {
            let rules = Rules::new(size.parse().unwrap(), fleet.parse().unwrap(), spacing).unwrap();
            let sampler = Sampler::uniform(&rules).unwrap();
            for (number, board) in sampler.boards(Seed(1)).take(15).enumerate() {
                let announce = Announce::ALL[number % Announce::ALL.len()];
                let mut quick = Oracle::new(Tables::new(&rules, announce).map(Arc::new));
                let mut general = Oracle::new(None);
                let mut referee = Referee::new(&board, announce);
                let mut player = Playbook::new(Player::Hunt, &rules, announce).strategy();
                player.begin(0, Rng::new(Seed(2), Purpose::Players, number as u64));
                quick.begin();
                while !referee.is_over() {
                    let view = referee.view();
                    let found = quick.count(view, progress).unwrap();
                    if found.was_quick {
                        let expected = general.count(view, progress).unwrap();
                        assert_eq!(found.boards, expected.boards, "{view:?}");
                        assert_eq!(found.cells_by_kind, expected.cells_by_kind, "{view:?}");
                        quick_turns += 1;
                    }
                    referee.fire(player.choose(view, progress).unwrap()).unwrap();
                }
            }
        }
        assert!(quick_turns > 1500, "{quick_turns}");
    }
}
