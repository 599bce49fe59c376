//! The ships as the scan sees them: without names, and any subfleet as one number.
//!
//! Kinds that may lie in exactly the same placements form a *class*, and the scan does not tell
//! them apart. A subfleet is a number in mixed radix, with a digit for each class. For `classic`:
//!
//! ```text
//!  class    Carrier   Battleship   Cruiser, Submarine   Destroyer
//!  digit    0 to 1    0 to 1       0 to 2               0 to 1
//!  unit     1         2            4                    12
//! ```
//!
//! So there are 24 subfleets, from 0 for no ship to 23 for them all, and placing a ship subtracts
//! its class's unit.
//!
//! A board of classes stands for one real board for each *naming*: a way to hand out the kinds of
//! each class to its ships, in scan order. `classic` has 2. The namings of a class are the
//! permutations of a multiset, numbered in lexicographic order.

use crate::budget::Budget;
use crate::space::{Placed, Space};
use crate::{Placement, Rules};

/// A ship that the scan has placed, and that has no kind yet.
#[derive(Clone, Copy, Default)]
pub(super) struct Unnamed {
    pub class: usize,
    pub placement: Placement,
}

/// The ships of one kind within a class.
#[derive(Clone, Copy)]
struct Twins {
    kind: usize,
    ships: usize,
}

pub(super) struct Class {
    pub length: usize,
    pub allowed: Vec<Placement>,
    /// The value of one of its ships in a subfleet's number.
    pub unit: usize,
    names: Names,
}

impl Class {
    /// Whether a subfleet has a ship of this class.
    pub fn is_in(&self, subfleet: usize) -> bool {
        let digit = subfleet / self.unit % (self.names.ships + 1);
        digit > 0
    }

    /// The index of a kind among those of this class.
    fn index_of(&self, kind: usize) -> Option<usize> {
        self.names.kinds.iter().position(|twins| twins.kind == kind)
    }
}

pub(super) struct Classes {
    pub rules: Rules,
    /// The classes, longest first.
    pub list: Vec<Class>,
    /// The product of the classes' namings.
    pub namings: u128,
}

impl Classes {
    /// `None` if there are too many subfleets, or too many namings for a `u128`.
    pub fn new(space: &Space, budget: &Budget) -> Option<Self> {
        let mut list: Vec<Class> = Vec::new();
        for kind in space.longest_first() {
            let length = space.length(kind);
            let allowed = space.allowed(kind);
            let alike = |class: &Class| class.length == length && class.allowed == allowed;
            let class = list.iter().position(alike).unwrap_or(list.len());
            if class == list.len() {
                list.push(Class { length, allowed, unit: 0, names: Names::NONE });
            }
            list[class].names.add(Twins { kind, ships: space.kinds()[kind].members.len() })?;
        }

        let mut subfleets = 1;
        let mut namings = 1u128;
        for class in &mut list {
            namings = namings.checked_mul(class.names.orders)?;
            class.unit = subfleets;
            subfleets *= class.names.ships + 1;
            if subfleets > budget.most_subfleets {
                return None;
            }
        }
        Some(Self { rules: space.rules.clone(), list, namings })
    }

    /// The number of subfleets.
    pub fn subfleets(&self) -> usize {
        self.list.iter().map(|class| class.names.ships + 1).product()
    }

    /// The subfleet of all the ships.
    pub fn whole_fleet(&self) -> usize {
        self.subfleets() - 1
    }

    /// The class that stands for water: the one after the last.
    pub fn water(&self) -> usize {
        self.list.len()
    }

    /// The class of a kind.
    pub fn class_of(&self, kind: usize) -> usize {
        let class = self.list.iter().position(|class| class.index_of(kind).is_some());
        class.expect("every kind has a class")
    }

    /// Each kind of a class, with the number of namings that give it to one chosen ship.
    pub fn shares(&self, class: usize) -> impl Iterator<Item = (usize, u128)> {
        let names = &self.list[class].names;
        let of_other_classes = self.namings / names.orders;
        let kinds = names.kinds.iter().enumerate();
        kinds.map(move |(pick, twins)| (twins.kind, of_other_classes * names.starting_with(pick)))
    }

    /// Replaces `named` with the kind and placement of each ship, in scan order, under a naming.
    #[inline]
    pub fn name(&self, mut naming: u128, ships: &[Unnamed], named: &mut Vec<(usize, Placement)>) {
        named.clear();
        if self.namings == 1 {
            let only_kind = |class: usize| self.list[class].names.kinds[0].kind;
            named.extend(ships.iter().map(|ship| (only_kind(ship.class), ship.placement)));
            return;
        }
        // A naming is in mixed radix too, with a digit for each class.
        let mut by_class = Vec::with_capacity(self.list.len());
        for class in &self.list {
            by_class.push((class.names.clone(), naming % class.names.orders));
            naming /= class.names.orders;
        }
        for ship in ships {
            let (names, digit) = &mut by_class[ship.class];
            let mut pick = 0;
            while let Some(rest) = digit.checked_sub(names.starting_with(pick)) {
                *digit = rest;
                pick += 1;
            }
            named.push((names.take(pick), ship.placement));
        }
    }

    /// The naming that gives these ships, in scan order, their kinds.
    pub fn naming(&self, ships: &[Placed]) -> u128 {
        let mut naming = 0;
        for class in self.list.iter().rev() {
            let mut names = class.names.clone();
            let mut digit = 0;
            for pick in ships.iter().filter_map(|ship| class.index_of(ship.kind)) {
                digit += (0..pick).map(|earlier| names.starting_with(earlier)).sum::<u128>();
                names.take(pick);
            }
            naming = naming * class.names.orders + digit;
        }
        naming
    }
}

/// The multiset of kinds that a class has to hand out. A *pick* is an index into `kinds`.
#[derive(Clone)]
struct Names {
    kinds: Vec<Twins>,
    ships: usize,
    /// The distinct orders in which they can be handed out: a multinomial coefficient.
    orders: u128,
}

impl Names {
    const NONE: Self = Self { kinds: Vec::new(), ships: 0, orders: 1 };

    /// Adds a kind, unless the orders would overflow.
    fn add(&mut self, twins: Twins) -> Option<()> {
        self.kinds.push(twins);
        for twins_so_far in 1..=twins.ships as u128 {
            self.ships += 1;
            self.orders = self.orders.checked_mul(self.ships as u128)? / twins_so_far;
        }
        // `starting_with` multiplies the orders by a number of ships.
        self.orders.checked_mul(self.ships as u128)?;
        Some(())
    }

    /// The orders that begin with a pick.
    fn starting_with(&self, pick: usize) -> u128 {
        self.orders * self.kinds[pick].ships as u128 / self.ships as u128
    }

    /// Hands out a pick, and returns its kind.
    fn take(&mut self, pick: usize) -> usize {
        self.orders = self.starting_with(pick);
        self.ships -= 1;
        self.kinds[pick].ships -= 1;
        self.kinds[pick].kind
    }
}
