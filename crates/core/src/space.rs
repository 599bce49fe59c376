//! A game restated for the samplers and counters: where each ship may lie, and what must be hit.
//!
//! Every answer restricts single ships, except that each hit needs *some* ship on it. So the
//! boards of a game are the conflict-free choices of allowed placements that cover all the hits.

use std::cmp::Reverse;

use num_bigint::BigUint;

use crate::bitboard::{Bitboard, Patch, Wide};
use crate::budget::CoverLimits;
use crate::{Cell, Game, Kind, Outcome, Placement, Prior, Rules};

/// A ship on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Placed {
    /// An index into [`Fleet::kinds`](crate::Fleet::kinds).
    pub kind: usize,
    pub placement: Placement,
}

/// A cell that holds a ship, with every way for a ship to lie on it.
pub(crate) struct Hit {
    pub cell: Cell,
    pub options: Vec<Placed>,
}

/// The allowed placements and the hits of a game.
pub(crate) struct Space {
    pub rules: Rules,
    /// For each kind, its allowed placements that lie on no hit, ascending.
    pub free: Vec<Vec<Placement>>,
    /// The hits, those with the fewest options first.
    pub hits: Vec<Hit>,
    /// The cells that no shot has struck, without the islands.
    pub unshot: Vec<Cell>,
    /// The prior, unless all the boards are equally likely.
    pub prior: Option<Prior>,
}

impl Space {
    pub fn new(game: &Game) -> Self {
        let rules = game.rules().clone();
        let mut hits = Vec::new();
        let mut hit_cells = Wide::EMPTY;
        for shot in game.shots().iter().filter(|shot| shot.outcome != Outcome::Miss) {
            hits.push(Hit { cell: shot.cell, options: Vec::new() });
            hit_cells.insert(shot.cell);
        }

        let mut free = Vec::new();
        for (kind, Kind { ship, .. }) in rules.fleet().kinds().iter().enumerate() {
            let mut off_hits = Vec::new();
            for placement in rules.size().placements(ship.length) {
                if !game.allows(ship, placement) {
                    continue;
                }
                let zone = rules.zone(placement, ship.length);
                if !hit_cells.meets(&zone) {
                    off_hits.push(placement);
                    continue;
                }
                // No other ship could explain a hit in this one's margin.
                let lies_on = |cell| placement.covers(ship.length, cell);
                if zone.cells().any(|cell| !lies_on(cell) && hit_cells.contains(cell)) {
                    continue;
                }
                for hit in hits.iter_mut().filter(|hit| lies_on(hit.cell)) {
                    hit.options.push(Placed { kind, placement });
                }
            }
            free.push(off_hits);
        }
        hits.sort_by_key(|hit| (hit.options.len(), hit.cell));
        let is_unshot = |&cell: &Cell| game.shot_at(cell).is_none() && !game.is_island(cell);
        let unshot = rules.size().cells().filter(is_unshot).collect();
        Self { rules, free, hits, unshot, prior: game.uneven_prior().cloned() }
    }

    /// The exact weight of a ship under the prior.
    pub fn weight(&self, ship: Placed) -> BigUint {
        let cells = ship.placement.cells(self.length(ship.kind));
        cells.map(|cell| self.prior.as_ref().map_or(1, |prior| prior.weight(cell))).product()
    }

    /// The same on a scale where it is at most 1.
    pub fn relative_weight(&self, placement: Placement, length: usize) -> f64 {
        self.prior.as_ref().map_or(1.0, |prior| prior.relative_weight(placement, length))
    }

    pub fn kinds(&self) -> &[Kind] {
        self.rules.fleet().kinds()
    }

    pub fn length(&self, kind: usize) -> usize {
        self.kinds()[kind].ship.length
    }

    /// The cells that a ship lies on.
    pub fn body(&self, ship: Placed) -> Patch {
        Patch::body(ship.placement, self.length(ship.kind))
    }

    /// The cells that a ship denies to the others.
    pub fn zone(&self, ship: Placed) -> Patch {
        self.rules.zone(ship.placement, self.length(ship.kind))
    }

    /// The kinds, longest first: the order in which conflicts show soonest.
    pub fn longest_first(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.free.len()).collect();
        order.sort_by_key(|&kind| Reverse(self.length(kind)));
        order
    }

    /// Every allowed placement of a kind, on a hit or not, ascending.
    pub fn allowed(&self, kind: usize) -> Vec<Placement> {
        let mut all = self.free[kind].clone();
        for ship in self.hits.iter().flat_map(|hit| &hit.options) {
            if ship.kind == kind {
                all.push(ship.placement);
            }
        }
        all.sort_unstable();
        all.dedup();
        all
    }

    /// How many ships of a kind are not among `placed`.
    pub fn left(&self, kind: usize, placed: &[Placed]) -> usize {
        self.kinds()[kind].members.len() - placed.iter().filter(|ship| ship.kind == kind).count()
    }

    /// The cells that `placed` deny to other ships.
    pub fn zones(&self, placed: &[Placed]) -> Wide {
        let mut taken = Wide::EMPTY;
        for &ship in placed {
            taken.add(&self.zone(ship));
        }
        taken
    }

    /// The first hit that no ship lies on, given the ships' zones.
    pub fn open_hit(&self, taken: &Wide) -> Option<&Hit> {
        // No allowed ship has a hit in its margin, so a taken hit is a covered one.
        self.hits.iter().find(|hit| !taken.contains(hit.cell))
    }

    /// The ships that can join `placed`, whose zones are `taken`, to explain a hit.
    pub fn explanations(&self, hit: &Hit, placed: &[Placed], taken: &Wide) -> Vec<Placed> {
        let fits =
            |&ship: &Placed| !taken.meets(&self.body(ship)) && self.left(ship.kind, placed) > 0;
        hit.options.iter().copied().filter(fits).collect()
    }

    /// Every *cover*: a set of ships that each lie on a hit, and together lie on all of them.
    /// Each board has exactly one. The list is sorted, and `None` past the limits.
    pub fn covers(&self, limits: CoverLimits) -> Option<Vec<Vec<Placed>>> {
        let mut covers = Vec::new();
        let mut stack = vec![Vec::new()];
        for _ in 0..limits.steps {
            let Some(placed) = stack.pop() else { return Some(covers) };
            let taken = self.zones(&placed);
            match self.open_hit(&taken) {
                None if covers.len() == limits.listed => return None,
                None => covers.push(placed),
                Some(hit) => {
                    // In reverse, so that they leave the stack in order.
                    for ship in self.explanations(hit, &placed, &taken).into_iter().rev() {
                        stack.push([&placed[..], &[ship]].concat());
                    }
                }
            }
        }
        None
    }
}
