//! The built-in players.
//!
//! FROZEN, except for [`best`]: every choice of the other players decides seeded games and
//! positions. They weigh cells with integers, and break ties by reading order.

mod best;
mod book;
mod density;
mod exact;
mod hunt;
mod lattice;
mod quick_hunt;
mod tracker;

use std::sync::Arc;

use fleetgen_core::{Announce, Rules};
use serde::{Deserialize, Serialize};
use strum::{Display, IntoStaticStr, VariantArray};

use crate::Strategy;
use crate::odds::{Oracle, PlacementTables};
use book::Book;
pub(crate) use quick_hunt::QuickHunt;

/// A built-in player.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, IntoStaticStr, VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Player {
    /// Fires at random, and never twice at a cell.
    Random,
    /// Fires at random, and then next to the hits of ships that are still afloat.
    Hunt,
    /// Searches on diagonals that the shortest ship afloat must cross, and follows lines of hits.
    Parity,
    /// Fires where the ships afloat have the most placements, each ship counted by itself.
    Density,
    /// Fires at the likeliest cell, by exact odds.
    Odds,
    /// The strongest built-in player, and the only one that may change between releases.
    Best,
    /// Fires at the likeliest cell under the prior of the boards. The others assume uniform boards.
    Informed,
}

impl Player {
    /// Every choice, from the weakest.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// The word for the choice.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The choice that a word names, in any case.
    pub fn named(word: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|player| player.name().eq_ignore_ascii_case(word.trim()))
    }

    /// Whether the player counts boards, so that a game takes a millisecond or far more.
    pub(crate) fn is_exact(self) -> bool {
        matches!(self, Self::Odds | Self::Best | Self::Informed)
    }
}

/// A player, prepared for some rules. Its strategies share their tables and their book of openings,
/// on any threads.
pub struct Playbook {
    player: Player,
    rules: Rules,
    tables: Option<Arc<PlacementTables>>,
    book: Arc<Book>,
}

impl Playbook {
    /// Prepares a player.
    pub fn new(player: Player, rules: &Rules, announce: Announce) -> Self {
        let tables = player.is_exact().then(|| PlacementTables::new(rules, announce)).flatten();
        Self { player, rules: rules.clone(), tables: tables.map(Arc::new), book: Arc::default() }
    }

    /// The player.
    pub fn player(&self) -> Player {
        self.player
    }

    /// A strategy for one thread. It can play only games with these rules and announcements.
    pub fn strategy(&self) -> Box<dyn Strategy + Send> {
        let oracle = || Oracle::new(self.tables.clone()).informed(self.player == Player::Informed);
        let exact = |pick| exact::Exact::new(oracle(), Arc::clone(&self.book), pick);
        match self.player {
            Player::Random => Box::new(hunt::Random::new(&self.rules)),
            Player::Hunt => Box::new(hunt::Hunt::new(&self.rules)),
            Player::Parity => Box::new(hunt::Parity::new(&self.rules)),
            Player::Density => Box::new(density::Density::new(&self.rules)),
            Player::Odds | Player::Informed => Box::new(exact(exact::likeliest)),
            Player::Best => Box::new(exact(best::pick)),
        }
    }
}

/// The first of the cells not yet shot that have the greatest weight.
fn heaviest<W: PartialOrd + Copy>(view: &crate::View, weights: &[W]) -> usize {
    let mut unknown = (0..weights.len()).filter(|&cell| view.is_unknown(cell));
    let first = unknown.next().expect("a game that is not over has a cell left");
    unknown.fold(first, |best, cell| if weights[cell] > weights[best] { cell } else { best })
}
