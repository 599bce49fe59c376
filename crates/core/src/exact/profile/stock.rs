//! The ships still to place, as one number.
//!
//! Kinds that may lie in exactly the same positions form a *class*, and the scan does not tell
//! them apart. A stock is a number in mixed radix, with a digit for each class. Each board of
//! classes then stands for one real board for each way to hand out the names.

use crate::space::{Placed, Space};
use crate::{Position, Rules};

/// The most stocks.
const MOST_STOCKS: usize = 2048;

pub(super) struct Class {
    pub length: usize,
    pub allowed: Vec<Position>,
    /// Each kind, with its number of ships.
    pub kinds: Vec<(usize, usize)>,
    pub ships: usize,
    /// The value of one ship in a stock.
    pub unit: usize,
    /// The ways to share out the ships among the kinds.
    namings: u128,
}

pub(super) struct Stock {
    pub rules: Rules,
    pub classes: Vec<Class>,
    /// The product of the classes' namings.
    pub namings: u128,
}

impl Stock {
    /// `None` if there are too many stocks, or too many namings for a `u128`.
    pub fn new(space: &Space) -> Option<Self> {
        let mut classes: Vec<Class> = Vec::new();
        for kind in space.longest_first() {
            let (length, allowed) = (space.length(kind), space.allowed(kind));
            let member = (kind, space.left(kind, &[]));
            match classes
                .iter_mut()
                .find(|class| class.length == length && class.allowed == allowed)
            {
                Some(class) => class.kinds.push(member),
                None => classes.push(Class {
                    length,
                    allowed,
                    kinds: vec![member],
                    ships: 0,
                    unit: 0,
                    namings: 1,
                }),
            }
        }
        let (mut unit, mut namings) = (1, 1u128);
        for class in &mut classes {
            for twins in class.kinds.iter().flat_map(|&(_, ships)| 1..=ships as u128) {
                class.ships += 1;
                class.namings = class.namings.checked_mul(class.ships as u128)? / twins;
            }
            // The methods below multiply a number of namings by a number of ships.
            class.namings.checked_mul(class.ships as u128)?;
            namings = namings.checked_mul(class.namings)?;
            class.unit = unit;
            unit = Some(unit * (class.ships + 1)).filter(|&size| size <= MOST_STOCKS)?;
        }
        Some(Self { rules: space.rules.clone(), classes, namings })
    }

    /// The number of stocks. The last is the whole fleet, and 0 is no ship.
    pub fn size(&self) -> usize {
        self.classes.iter().map(|class| class.ships + 1).product()
    }

    /// The class of a kind.
    pub fn class_of(&self, kind: usize) -> usize {
        let class = self.classes.iter().position(|class| class.kinds.iter().any(|k| k.0 == kind));
        class.expect("every kind has a class")
    }

    /// For each kind of a class, the namings that give it a chosen ship of the class.
    pub fn shares(&self, class: usize) -> impl Iterator<Item = (usize, u128)> {
        let class = &self.classes[class];
        let share = |ships: usize| class.namings * ships as u128 / class.ships as u128;
        class
            .kinds
            .iter()
            .map(move |&(kind, ships)| (kind, self.namings / class.namings * share(ships)))
    }

    /// Turns the class of each ship, in scan order, into its kind under a naming.
    #[inline]
    pub fn name(&self, mut naming: u128, ships: &mut [Placed]) {
        if self.namings == 1 {
            return ships.iter_mut().for_each(|ship| ship.0 = self.classes[ship.0].kinds[0].0);
        }
        let mut draws: Vec<(Draws, u128)> = Vec::with_capacity(self.classes.len());
        for class in &self.classes {
            draws.push((Draws::new(class), naming % class.namings));
            naming /= class.namings;
        }
        for ship in ships {
            let (draws, rest) = &mut draws[ship.0];
            let mut pick = 0;
            while let Some(later) = rest.checked_sub(draws.starting_with(pick)) {
                (*rest, pick) = (later, pick + 1);
            }
            ship.0 = draws.take(pick);
        }
    }

    /// The naming that gives these ships, in scan order, their kinds.
    pub fn naming(&self, ships: &[Placed]) -> u128 {
        self.classes.iter().rev().fold(0, |higher, class| {
            let (mut draws, mut naming) = (Draws::new(class), 0);
            for pick in
                ships.iter().filter_map(|ship| class.kinds.iter().position(|k| k.0 == ship.0))
            {
                naming += (0..pick).map(|earlier| draws.starting_with(earlier)).sum::<u128>();
                draws.take(pick);
            }
            higher * class.namings + naming
        })
    }
}

/// The kinds of one class that are still to be handed out.
struct Draws {
    kinds: Vec<(usize, usize)>,
    ships: usize,
    orders: u128,
}

impl Draws {
    fn new(class: &Class) -> Self {
        Self { kinds: class.kinds.clone(), ships: class.ships, orders: class.namings }
    }

    fn starting_with(&self, pick: usize) -> u128 {
        self.orders * self.kinds[pick].1 as u128 / self.ships as u128
    }

    fn take(&mut self, pick: usize) -> usize {
        self.orders = self.starting_with(pick);
        self.ships -= 1;
        self.kinds[pick].1 -= 1;
        self.kinds[pick].0
    }
}
