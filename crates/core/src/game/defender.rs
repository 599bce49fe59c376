//! The referee's rules: when a ship sinks, what is announced, and when a game is over.

use super::{Announce, Answer};
use crate::Rules;

#[derive(Clone, Debug)]
struct DefendedShip {
    length: u8,
    /// How many of its cells have not been struck.
    intact: u8,
    on_hit: Answer,
    on_sinking: Answer,
}

/// A fleet under fire. Every answer to a hit, in any game that fleetgen plays, comes from here.
///
/// The caller looks up which ship lies on a cell, so it can store the board in the form that is
/// fastest for it.
///
/// ```
/// use fleetgen_core::{Announce, Answer, Defender, Rules, Seen};
///
/// let mut defender = Defender::new(&Rules::classic(), Announce::Lengths);
/// let destroyer = 4;
/// assert_eq!(defender.strike(destroyer).seen, Seen::Hit);
/// assert_eq!(defender.strike(destroyer), Answer { seen: Seen::Sunk, ship: 2 });
/// assert!(!defender.is_defeated());
/// ```
#[derive(Clone, Debug)]
pub struct Defender {
    ships: Vec<DefendedShip>,
    afloat: usize,
}

impl Defender {
    /// A fleet before the first shot.
    pub fn new(rules: &Rules, announce: Announce) -> Self {
        let ships = rules.ships().iter().map(|ship| DefendedShip {
            length: ship.length as u8,
            intact: ship.length as u8,
            on_hit: Answer::to_strike(rules, announce, ship, false),
            on_sinking: Answer::to_strike(rules, announce, ship, true),
        });
        Self { ships: ships.collect(), afloat: rules.ships().len() }
    }

    /// Makes every ship whole again, for a new game.
    #[inline]
    pub fn restart(&mut self) {
        for ship in &mut self.ships {
            ship.intact = ship.length;
        }
        self.afloat = self.ships.len();
    }

    /// Answers the first shot at a cell of a ship, given the ship's index in the fleet.
    ///
    /// # Panics
    /// If the fleet has no such ship. It may also panic if the ship has already sunk.
    #[inline(always)]
    pub fn strike(&mut self, ship_index: usize) -> Answer {
        let ship = &mut self.ships[ship_index];
        ship.intact -= 1;
        if ship.intact > 0 {
            return ship.on_hit;
        }
        self.afloat -= 1;
        ship.on_sinking
    }

    /// Whether every ship has sunk.
    #[inline]
    pub fn is_defeated(&self) -> bool {
        self.afloat == 0
    }
}
