//! Ships, their names, and which of them are interchangeable.

use std::fmt;
use std::str::FromStr;

use crate::text::inert;
use crate::{Placement, RulesError, Size};

/// One ship of a fleet.
#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[non_exhaustive]
pub struct Ship {
    /// Any text but the empty string, which stands for water.
    pub name: String,
    /// The number of cells.
    pub length: usize,
}

impl Ship {
    /// A ship with a name of its own.
    pub fn named(name: impl Into<String>, length: usize) -> Self {
        Self { name: name.into(), length }
    }

    /// A ship that takes its name from its length.
    pub fn unnamed(length: usize) -> Self {
        match length {
            1 => Self::named("Submarine", length),
            2 => Self::named("Destroyer", length),
            3 => Self::named("Cruiser", length),
            4 => Self::named("Battleship", length),
            5 => Self::named("Carrier", length),
            _ => Self::named(format!("Length-{length}"), length),
        }
    }

    /// The number that a name spells, if that number is a valid ship's length.
    pub(crate) fn name_as_length(name: &str) -> Option<usize> {
        name.trim().parse().ok().filter(|length| (1..=Size::MAX_SIDE).contains(length))
    }
}

impl FromStr for Ship {
    type Err = RulesError;

    /// Reads `3` or `Cruiser:3`.
    fn from_str(text: &str) -> Result<Self, RulesError> {
        let length = |digits: &str| {
            digits.trim().parse().map_err(|_| RulesError::ShipSyntax(text.trim().to_owned()))
        };
        Ok(match text.rsplit_once(':') {
            Some((name, digits)) => Self::named(name.trim(), length(digits)?),
            None => Self::unnamed(length(text)?),
        })
    }
}

/// The ships that share a name and a length. They are called *twins*, and swapping two of them
/// gives the same board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Kind {
    /// The shared name and length.
    pub ship: Ship,
    /// Their indices in the fleet, ascending.
    pub members: Vec<usize>,
}

/// A checked list of ships.
///
/// ```
/// let fleet: fleetgen_core::Fleet = "3,3,Patrol Boat:2".parse()?;
/// assert_eq!(fleet.labels(), ["Cruiser 1", "Cruiser 2", "Patrol Boat"]);
/// # Ok::<(), fleetgen_core::RulesError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fleet {
    ships: Vec<Ship>,
    kinds: Vec<Kind>,
    labels: Vec<String>,
}

impl Fleet {
    /// The most ships in a fleet.
    pub const MAX_SHIPS: usize = 128;

    /// The most bytes in all the names together.
    pub(crate) const MAX_NAME_BYTES: usize = 128 * 1024;

    /// Checks a list of ships.
    pub fn new(ships: Vec<Ship>) -> Result<Self, RulesError> {
        if !(1..=Self::MAX_SHIPS).contains(&ships.len()) {
            return Err(RulesError::ShipCount(ships.len()));
        }
        let name_bytes = ships.iter().map(|ship| ship.name.len()).sum();
        if name_bytes > Self::MAX_NAME_BYTES {
            return Err(RulesError::NamesTooLong(name_bytes));
        }
        let mut kinds: Vec<Kind> = Vec::new();
        let mut labels = Vec::new();
        for (index, ship) in ships.iter().enumerate() {
            if !(1..=Size::MAX_SIDE).contains(&ship.length) {
                return Err(RulesError::ShipLength(ship.length));
            }
            if ship.name.is_empty() {
                return Err(RulesError::EmptyName);
            }
            match kinds.iter_mut().find(|kind| kind.ship == *ship) {
                Some(kind) => kind.members.push(index),
                None => kinds.push(Kind { ship: ship.clone(), members: vec![index] }),
            }
            let namesakes = |ships: &[Ship]| ships.iter().filter(|s| s.name == ship.name).count();
            let label = match namesakes(&ships) {
                1 => ship.name.clone(),
                _ => format!("{} {}", ship.name, namesakes(&ships[..=index])),
            };
            if labels.contains(&label) {
                return Err(RulesError::LabelClash(label));
            }
            labels.push(label);
        }
        Ok(Self { ships, kinds, labels })
    }

    /// A fleet of unnamed ships.
    pub fn from_lengths(lengths: &[usize]) -> Result<Self, RulesError> {
        Self::new(lengths.iter().copied().map(Ship::unnamed).collect())
    }

    /// The ships, in the order given.
    pub fn ships(&self) -> &[Ship] {
        &self.ships
    }

    /// The groups of interchangeable ships, in order of first appearance.
    pub fn kinds(&self) -> &[Kind] {
        &self.kinds
    }

    /// A distinct label for each ship: its name, with a number where ships share a name.
    pub fn labels(&self) -> &[String] {
        &self.labels
    }

    /// Puts the interchangeable ships of a board in reading order, so that equal boards have
    /// equal placements.
    pub fn normalize(&self, placements: &mut [Placement]) {
        for Kind { members, .. } in &self.kinds {
            for sorted in 1..members.len() {
                for at in (0..sorted).rev() {
                    let left = placements[members[at]];
                    let right = placements[members[at + 1]];
                    placements[members[at]] = left.min(right);
                    placements[members[at + 1]] = left.max(right);
                }
            }
        }
    }

    /// Whether every name is a number that could be a length, as when `5:1,4:2` was meant to give
    /// the number of ships of each length.
    pub fn is_named_by_lengths(&self) -> bool {
        self.ships.iter().all(|ship| Ship::name_as_length(&ship.name).is_some())
    }

    /// Whether two ships have the same length and different names, so that a board which gives
    /// only lengths cannot tell them apart.
    pub fn has_kinds_of_one_length(&self) -> bool {
        let lengths = self.kinds.iter().map(|kind| kind.ship.length);
        lengths
            .clone()
            .enumerate()
            .any(|(at, length)| lengths.clone().take(at).any(|l| l == length))
    }

    /// Whether any two ships are interchangeable.
    pub(crate) fn has_twins(&self) -> bool {
        self.kinds.len() < self.ships.len()
    }

    /// The index in the fleet of each of some ships, which are given by their kinds.
    pub(crate) fn ship_indices(
        &self,
        kinds: impl Iterator<Item = usize>,
    ) -> impl Iterator<Item = usize> {
        let mut taken = [0u8; Self::MAX_SHIPS];
        kinds.map(move |kind| {
            taken[kind] += 1;
            self.kinds[kind].members[usize::from(taken[kind] - 1)]
        })
    }

    /// Writes ships, given as `(kind, placement)`, into a board in fleet order.
    pub(crate) fn arrange(&self, ships: &[(usize, Placement)], board: &mut [Placement]) {
        let indices = self.ship_indices(ships.iter().map(|&(kind, _)| kind));
        for (ship_index, &(_, placement)) in indices.zip(ships) {
            board[ship_index] = placement;
        }
        if self.has_twins() {
            self.normalize(board);
        }
    }
}

impl FromStr for Fleet {
    type Err = RulesError;

    /// Reads `5,4,3,3,2` or `Carrier:5,Patrol Boat:2`.
    fn from_str(text: &str) -> Result<Self, RulesError> {
        let items = text.trim().trim_end_matches(',').split_terminator(',');
        Self::new(items.map(str::parse).collect::<Result<_, _>>()?)
    }
}

impl fmt::Display for Fleet {
    /// Writes the fleet as it is parsed, with hidden characters escaped.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, ship) in self.ships.iter().enumerate() {
            f.write_str(if index == 0 { "" } else { "," })?;
            if *ship != Ship::unnamed(ship.length) {
                write!(f, "{}:", inert(&ship.name))?;
            }
            write!(f, "{}", ship.length)?;
        }
        Ok(())
    }
}
