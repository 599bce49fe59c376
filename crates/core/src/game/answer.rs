//! The answer to a shot in two bytes, for code that plays millions of games.

use super::{Announce, Outcome, Target};
use crate::{Rules, Ship};

/// What is known of one cell. The numbers are the values of a `seen` grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Seen {
    /// The cell has not been shot.
    #[default]
    Unknown = 0,
    /// The cell is water.
    Miss = 1,
    /// The cell holds a ship.
    Hit = 2,
    /// The hit on the cell was announced as sinking a ship.
    Sunk = 3,
}

impl Seen {
    /// Whether a ship was struck on the cell.
    #[inline]
    pub fn is_struck(self) -> bool {
        matches!(self, Self::Hit | Self::Sunk)
    }

    /// The word that the defender says.
    pub fn name(self) -> &'static str {
        match self {
            Self::Unknown => "unknown",
            Self::Miss => "miss",
            Self::Hit => "hit",
            Self::Sunk => "sunk",
        }
    }
}

/// The defender's answer to a shot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Answer {
    /// A miss, a hit or a sinking.
    pub seen: Seen,
    /// What was said of the ship: its length under [`Announce::Lengths`], or else its number from
    /// 1, or 0 for nothing. Ships that share a name all have the number of the first of them.
    pub ship: u8,
}

impl Answer {
    /// The answer to a shot at water.
    pub const MISS: Self = Self { seen: Seen::Miss, ship: 0 };

    /// The answer to a shot that strikes a ship.
    ///
    /// # Panics
    /// If the ship is not in the fleet of the rules.
    pub fn to_strike(rules: &Rules, announce: Announce, ship: &Ship, sinks: bool) -> Self {
        let first_of_name = rules.ships().iter().position(|other| other.name == ship.name);
        let number = first_of_name.expect("the ship is in the fleet") as u8 + 1;
        match (announce, sinks) {
            (Announce::All, false) => Self { seen: Seen::Hit, ship: number },
            (Announce::Hits, _) | (_, false) => Self { seen: Seen::Hit, ship: 0 },
            (Announce::Sinkings, true) => Self { seen: Seen::Sunk, ship: 0 },
            (Announce::Lengths, true) => Self { seen: Seen::Sunk, ship: ship.length as u8 },
            (Announce::Names | Announce::All, true) => Self { seen: Seen::Sunk, ship: number },
        }
    }

    /// What the answer says about the ship.
    ///
    /// # Panics
    /// If it has the number of a ship that these rules lack.
    pub fn target(self, rules: &Rules, announce: Announce) -> Target {
        match usize::from(self.ship) {
            0 => Target::Any,
            length if announce == Announce::Lengths => Target::Length(length),
            number => Target::Name(rules.ships()[number - 1].name.clone()),
        }
    }

    /// The answer as a [`Game`](super::Game) records it, or `None` if the cell has not been shot.
    ///
    /// # Panics
    /// As [`Answer::target`].
    pub fn outcome(self, rules: &Rules, announce: Announce) -> Option<Outcome> {
        match self.seen {
            Seen::Unknown => None,
            Seen::Miss => Some(Outcome::Miss),
            Seen::Hit => Some(Outcome::Hit(self.target(rules, announce))),
            Seen::Sunk => Some(Outcome::Sunk(self.target(rules, announce))),
        }
    }
}
