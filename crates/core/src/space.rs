//! A game restated for the samplers and counters: where each ship may lie, and what must be hit.
//!
//! Every answer restricts single ships, except that each hit needs *some* ship on it. So the
//! boards of a game are the conflict-free choices of allowed positions that cover all the hits.

use crate::bitboard::{Bitboard, Patch, Wide};
use crate::{Cell, Game, Kind, Outcome, Position, Rules};

/// A ship on the board: the index of its kind, and its position.
pub(crate) type Placed = (usize, Position);

/// The most steps spent on listing the covers of a game.
const COVER_STEPS: usize = 2_000_000;

/// The most covers listed.
const MAX_COVERS: usize = 60_000;

/// A cell that holds a ship, with every way for a ship to lie on it.
pub(crate) struct Hit {
    pub cell: Cell,
    pub options: Vec<Placed>,
}

pub(crate) struct Space {
    pub rules: Rules,
    /// For each kind, its allowed positions that lie on no hit, ascending.
    pub free: Vec<Vec<Position>>,
    /// The hits, those with the fewest options first.
    pub hits: Vec<Hit>,
}

impl Space {
    pub fn new(game: &Game) -> Self {
        let rules = game.rules().clone();
        let struck = game.shots().iter().filter(|shot| shot.outcome != Outcome::Miss);
        let mut hits: Vec<Hit> =
            struck.map(|shot| Hit { cell: shot.cell, options: vec![] }).collect();
        let mut hit_cells = Wide::EMPTY;
        hits.iter().for_each(|hit| hit_cells.insert(hit.cell));

        let mut free = Vec::new();
        for (kind, Kind { ship, .. }) in rules.fleet().kinds().iter().enumerate() {
            let mut open = Vec::new();
            for position in rules.size().positions(ship.length) {
                if !game.allows(ship, position) {
                    continue;
                }
                let zone = rules.zone(position, ship.length);
                let covers = |cell| position.covers(ship.length, cell);
                if !hit_cells.meets(&zone) {
                    open.push(position);
                } else if zone.cells().all(|cell| covers(cell) || !hit_cells.contains(cell)) {
                    // Otherwise a hit would lie in the margin, where no ship can explain it.
                    let own = hits.iter_mut().filter(|hit| covers(hit.cell));
                    own.for_each(|hit| hit.options.push((kind, position)));
                }
            }
            free.push(open);
        }
        hits.sort_by_key(|hit| (hit.options.len(), hit.cell));
        Self { rules, free, hits }
    }

    pub fn kinds(&self) -> &[Kind] {
        self.rules.fleet().kinds()
    }

    pub fn length(&self, kind: usize) -> usize {
        self.kinds()[kind].ship.length
    }

    /// The kinds, longest first: the order in which conflicts show soonest.
    pub fn longest_first(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.free.len()).collect();
        order.sort_by_key(|&kind| std::cmp::Reverse(self.length(kind)));
        order
    }

    /// Every allowed position of a kind, on a hit or not, ascending.
    pub fn allowed(&self, kind: usize) -> Vec<Position> {
        let on_hits = self.hits.iter().flat_map(|hit| &hit.options).filter(|o| o.0 == kind);
        let mut all: Vec<_> = on_hits.map(|o| o.1).chain(self.free[kind].iter().copied()).collect();
        all.sort_unstable();
        all.dedup();
        all
    }

    /// How many ships of a kind are not among `placed`.
    pub fn left(&self, kind: usize, placed: &[Placed]) -> usize {
        self.kinds()[kind].members.len() - placed.iter().filter(|ship| ship.0 == kind).count()
    }

    /// The cells that `placed` deny to other ships.
    pub fn zones(&self, placed: &[Placed]) -> Wide {
        let mut taken = Wide::EMPTY;
        for &(kind, position) in placed {
            taken.add(&self.rules.zone(position, self.length(kind)));
        }
        taken
    }

    /// The first hit that none of `placed` lies on.
    pub fn open_hit(&self, taken: &Wide) -> Option<&Hit> {
        // No allowed ship has a hit in its margin, so a taken hit is a covered one.
        self.hits.iter().find(|hit| !taken.contains(hit.cell))
    }

    /// The ships that can join `placed`, whose zones are `taken`, to explain a hit.
    pub fn explanations(&self, hit: &Hit, placed: &[Placed], taken: &Wide) -> Vec<Placed> {
        let fits = |&(kind, position): &Placed| {
            !taken.meets(&Patch::body(position, self.length(kind))) && self.left(kind, placed) > 0
        };
        hit.options.iter().copied().filter(fits).collect()
    }

    /// Every *cover*: a set of ships that each lie on a hit, and together lie on all of them.
    /// Each board has exactly one. The list is sorted, and `None` if it is too long.
    pub fn covers(&self) -> Option<Vec<Vec<Placed>>> {
        let mut covers = Vec::new();
        let mut pending = vec![Vec::new()];
        for _ in 0..COVER_STEPS {
            let Some(placed) = pending.pop() else { return Some(covers) };
            let taken = self.zones(&placed);
            match self.open_hit(&taken) {
                None if covers.len() == MAX_COVERS => return None,
                None => covers.push(placed),
                Some(hit) => {
                    let ships = self.explanations(hit, &placed, &taken).into_iter().rev();
                    pending.extend(ships.map(|ship| [&placed[..], &[ship]].concat()));
                }
            }
        }
        None
    }
}
