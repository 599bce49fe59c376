//! The strongest player: exact odds, weighted towards the ships that are slowest to find.
//!
//! Most misses are spent in the search for the shortest ship, and the long ones turn up on the way.
//! So a short ship's chance counts for more, and so does a cell of a smallest
//! [hitting set](super::lattice) of the shortest ship. The numbers were tuned on `classic` games.

use super::{heaviest, lattice};
use crate::View;
use crate::odds::BoardCounts;

/// A ship's chance on a cell is divided by its length plus this.
const LENGTH_OFFSET: f64 = 1.25;

/// The factor for a cell of a smallest hitting set, when the shortest ship has length 2.
const PAIR_SET_FACTOR: f64 = 1.3;

/// The same factor when the shortest ship is longer.
const DIAGONAL_SET_FACTOR: f64 = 1.1;

/// A ship is still to be found if, on average, this share of its cells has not been shot.
const UNFOUND_SHARE: f64 = 0.9;

/// Chooses a cell. Only sums, products and quotients are taken, which every machine rounds alike.
pub(super) fn pick(view: &View, counts: &BoardCounts) -> usize {
    let size = view.rules().size();
    let boards = counts.boards as f64;
    let kinds = view.rules().fleet().kinds();
    let mut scores = vec![0.0; size.area()];
    let mut shortest: Option<(usize, &[u128])> = None;
    for (kind, cells) in kinds.iter().zip(counts.cells_by_kind.chunks_exact(size.area())) {
        let length = kind.ship.length;
        let weight = 1.0 / (length as f64 + LENGTH_OFFSET);
        let mut unshot = 0.0;
        for cell in (0..size.area()).filter(|&cell| cells[cell] > 0 && view.is_unknown(cell)) {
            let chance = cells[cell] as f64 / boards;
            scores[cell] += weight * chance;
            unshot += chance;
        }
        let is_unfound = unshot > UNFOUND_SHARE * length as f64;
        if is_unfound && shortest.is_none_or(|(least, _)| length < least) {
            shortest = Some((length, cells));
        }
    }
    if let Some((length, cells)) = shortest {
        let is_open = |cell| view.is_unknown(cell) && cells[cell] > 0;
        let open: Vec<bool> = (0..size.area()).map(is_open).collect();
        let (in_set, factor) = match length {
            2 => (lattice::of_pairs(size, &open), PAIR_SET_FACTOR),
            _ => (lattice::of_diagonals(size, &open, length), DIAGONAL_SET_FACTOR),
        };
        for cell in (0..size.area()).filter(|&cell| in_set[cell]) {
            scores[cell] *= factor;
        }
    }
    heaviest(view, &scores)
}
