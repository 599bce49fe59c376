//! Exact odds, turn after turn.
//!
//! The core's counters build their tables anew for each game that they are given. That dominates
//! once at most three ships are unhit, which is so for most turns. The *quick counter* here exists
//! for those turns, on boards of up to 128 cells. Its tables are built once for the rules, and each
//! shot only removes placements from them. Other turns go to the core, and the numbers are the same
//! either way.
//!
//! With the core alone, the player `odds` takes 1.4 times as long for 1,000 `classic` games, and 7
//! times as long for 2,000 games of the fleet 4,3,3,2 on 7x7.

mod covers;
mod free;
mod tables;

use std::sync::Arc;

use fleetgen_core::{Announce, Error, Progress, Rules, tally};

use crate::{Foul, View};
use covers::QuickCounter;
pub(crate) use tables::PlacementTables;

/// The boards that fit a view.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct BoardCounts {
    pub boards: u128,
    /// For each cell, the boards with a ship on it.
    pub cells: Vec<u128>,
    /// The same for each kind of ship in turn.
    pub cells_by_kind: Vec<u128>,
    /// Whether the quick counter gave these numbers.
    pub was_quick: bool,
}

/// Counts the boards at any turns of one game after another.
pub struct Oracle {
    counter: Option<QuickCounter>,
    counts: BoardCounts,
    /// Whether it weighs the boards by a view's prior. Otherwise it takes them to be uniform.
    is_informed: bool,
}

impl Oracle {
    /// An oracle for the games of some rules, with its own tables. It uses any prior of a view.
    pub fn for_rules(rules: &Rules, announce: Announce) -> Self {
        Self::new(PlacementTables::new(rules, announce).map(Arc::new)).informed(true)
    }

    pub(crate) fn informed(self, is_informed: bool) -> Self {
        Self { is_informed, ..self }
    }

    /// Whether the latest count took the quick counter.
    pub(crate) fn was_quick(&self) -> bool {
        self.counts.was_quick
    }

    pub(crate) fn new(tables: Option<Arc<PlacementTables>>) -> Self {
        Self {
            counter: tables.map(QuickCounter::new),
            counts: BoardCounts::default(),
            is_informed: false,
        }
    }

    /// Forgets the last game.
    pub(crate) fn begin(&mut self) {
        self.counter.iter_mut().for_each(QuickCounter::begin);
    }

    /// The view must extend the view of any earlier call in this game.
    pub(crate) fn count(&mut self, view: &View, progress: &Progress) -> Result<&BoardCounts, Foul> {
        let counts = &mut self.counts;
        let is_weighted = self.is_informed && view.prior().is_some();
        counts.was_quick =
            !is_weighted && self.counter.as_mut().is_some_and(|quick| quick.count(view, counts));
        if !counts.was_quick {
            let game = if is_weighted { view.informed_game()? } else { view.game() };
            let tally = tally(&game, progress).map_err(|error| match error {
                Error::Interrupted(cause) => Foul::Interrupted(cause),
                _ => Foul::OverBudget,
            })?;
            let kinds = 0..view.rules().fleet().kinds().len();
            counts.boards = tally.boards();
            counts.cells_by_kind = kinds.flat_map(|kind| tally.occupancy_of(kind)).collect();
            // Under a prior each count is rounded, so the sum of the kinds could miss a certainty.
            counts.cells = tally.occupancy();
            return Ok(counts);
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
    use fleetgen_core::{Sampler, Seed, Spacing};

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
                let mut quick = Oracle::new(PlacementTables::new(&rules, announce).map(Arc::new));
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
