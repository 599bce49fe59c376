//! A game with hits as a signed sum of games with none.
//!
//! A hit is usually eliminated by trying each ship that can lie on it. While many ships are left
//! that is expensive, and inclusion and exclusion is cheaper: the boards with a ship on a cell are
//! those with the cell free, less those with it missed.

use super::water::Water;
use crate::bitboard::Wide;
use crate::budget::CoverLimits;
use crate::space::{Placed, Space};
use crate::{Cell, Direction, Placement};

/// Up to this many cells, the nested counter is quick for a term of three ships.
const SMALL_AREA: usize = 128;

/// The boards that have some ships in place, and the rest on free water.
pub(super) struct Term {
    pub placed: Vec<Placed>,
    /// Hits that count as free water too, and that need no ship.
    pub freed: Vec<Cell>,
    pub is_negative: bool,
}

impl Term {
    pub fn water(&self, space: &Space, unshot: &Water) -> Water {
        let mut water = unshot.clone();
        let covered = self.placed.iter().flat_map(|&ship| space.body(ship).cells());
        for cell in covered.filter(|&cell| unshot.contains(cell)).chain(self.freed.iter().copied())
        {
            water.toggle(cell.x.into(), cell.y.into());
        }
        water
    }
}

/// The terms of a game, or `None` past the limits.
pub(super) fn terms(space: &Space, unshot: &Water, limits: CoverLimits) -> Option<Vec<Term>> {
    // Each hit doubles the terms, which pays while the ships outnumber the hits by `spare_ships`.
    // Trying each ship leaves many terms of few ships, which are cheap to count on a small board.
    let are_few_ships_cheap = unshot.area() <= SMALL_AREA && unshot.weights.is_empty();
    let spare_ships = if are_few_ships_cheap { 4 } else { 3 };
    let mut terms = Vec::new();
    let mut stack = vec![Term { placed: Vec::new(), freed: Vec::new(), is_negative: false }];
    for _ in 0..limits.steps {
        let Some(term) = stack.pop() else { return Some(terms) };
        if terms.len() >= limits.listed {
            return None;
        }
        let taken = space.zones(&term.placed);
        let Some(hit) = space.open_hit(&taken) else {
            terms.push(term);
            continue;
        };
        let with = |ship: Placed, is_negative| Term {
            placed: [&term.placed[..], &[ship]].concat(),
            freed: Vec::new(),
            is_negative,
        };
        let open: Vec<Cell> =
            space.hits.iter().map(|hit| hit.cell).filter(|&cell| !taken.contains(cell)).collect();
        let is_worth_it = open.len() + spare_ships + term.placed.len() <= space.rules.ships().len();
        let barred =
            is_worth_it.then(|| barred(space, unshot, &term.placed, &taken, &open)).flatten();
        let Some(barred) = barred else {
            let explanations = space.explanations(hit, &term.placed, &taken);
            stack.extend(explanations.into_iter().map(|ship| with(ship, term.is_negative)));
            continue;
        };
        stack.extend(barred.into_iter().map(|ship| with(ship, !term.is_negative)));
        for missed in 0..1usize << open.len() {
            let freed =
                (0..open.len()).filter(|hit| missed >> hit & 1 == 0).map(|hit| open[hit]).collect();
            let is_negative = term.is_negative ^ (missed.count_ones() % 2 == 1);
            terms.push(Term { placed: term.placed.clone(), freed, is_negative });
        }
    }
    None
}

/// The ships that would fit on the open hits if those were free water, and that the answers rule
/// out, such as one that would have sunk. It is `None` unless they are few and each lies on all
/// those hits, so that no board has two of them.
fn barred(
    space: &Space,
    unshot: &Water,
    placed: &[Placed],
    taken: &Wide,
    open: &[Cell],
) -> Option<Vec<Placed>> {
    const MOST_BARRED: usize = 4;
    let size = space.rules.size();
    let is_free =
        |cell: Cell| !taken.contains(cell) && (unshot.contains(cell) || open.contains(&cell));
    let mut barred = Vec::new();
    for hit in space.hits.iter().filter(|hit| open.contains(&hit.cell)) {
        for kind in (0..space.free.len()).filter(|&kind| space.left(kind, placed) > 0) {
            let length = space.length(kind);
            for placement in placements_on(hit.cell, length) {
                let ship = Placed { kind, placement };
                let fits = size.holds(placement, length) && placement.cells(length).all(is_free);
                if !fits || hit.options.contains(&ship) || barred.contains(&ship) {
                    continue;
                }
                if barred.len() == MOST_BARRED
                    || !open.iter().all(|&cell| placement.covers(length, cell))
                {
                    return None;
                }
                barred.push(ship);
            }
        }
    }
    Some(barred)
}

/// The placements of a ship that lie on a cell, some of which may run off the far edges.
fn placements_on(cell: Cell, length: usize) -> impl Iterator<Item = Placement> {
    let back = move |from: u8| (0..length as u8).filter_map(move |steps| from.checked_sub(steps));
    let across =
        back(cell.x).map(move |x| Placement::new(Cell { x, ..cell }, Direction::Horizontal));
    let down = back(cell.y).map(move |y| Placement::new(Cell { y, ..cell }, Direction::Vertical));
    across.chain(down.filter(move |_| length > 1))
}
