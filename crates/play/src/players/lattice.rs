//! Smallest *hitting sets*: sets of cells that include a cell of every placement of a ship.
//!
//! Throughout, a cell is open if the ship may lie on it and it has not been shot.

use fleetgen_core::Size;

use super::tracker::Neighbours;

/// For a ship of length 2, the cells that are in some smallest hitting set.
///
/// Such a set is a vertex cover of the graph of open cells that share a side, which is bipartite.
/// By König's theorem, a cell is in some minimum cover exactly if every maximum matching has it.
pub(super) fn of_pairs(size: Size, open: &[bool]) -> Vec<bool> {
    let mut matching =
        Matching { neighbours: Neighbours::new(size), open, partners: vec![None; open.len()] };
    let mut visited = vec![false; open.len()];
    let is_black = |cell: usize| (cell % size.width() + cell / size.width()).is_multiple_of(2);
    for cell in (0..open.len()).filter(|&cell| open[cell] && is_black(cell)) {
        visited.fill(false);
        matching.augment(cell, &mut visited);
    }
    let Matching { neighbours, partners, .. } = matching;
    // A cell can be left out of the matching if an alternating path leads to it from an unmatched
    // cell.
    let mut is_needed: Vec<bool> = partners.iter().map(Option::is_some).collect();
    let mut spare: Vec<usize> = (0..open.len()).filter(|&c| open[c] && !is_needed[c]).collect();
    while let Some(cell) = spare.pop() {
        for partner in neighbours.all(cell).filter_map(|next| partners[next]) {
            if std::mem::take(&mut is_needed[partner]) {
                spare.push(partner);
            }
        }
    }
    is_needed
}

struct Matching<'a> {
    neighbours: Neighbours,
    open: &'a [bool],
    partners: Vec<Option<usize>>,
}

impl Matching<'_> {
    /// Finds a partner for a cell, moving other pairs if need be.
    fn augment(&mut self, cell: usize, visited: &mut [bool]) -> bool {
        let is_unmatched = |next: &usize| self.open[*next] && self.partners[*next].is_none();
        let unmatched = self.neighbours.all(cell).find(is_unmatched);
        let partner = unmatched.or_else(|| {
            (0..4).find_map(|side| {
                let next = self.neighbours.on_side(cell, side)?;
                let rival = self.partners[next]?;
                let is_new = !std::mem::replace(&mut visited[next], true);
                (is_new && self.augment(rival, visited)).then_some(next)
            })
        });
        let Some(partner) = partner else { return false };
        self.partners[cell] = Some(partner);
        self.partners[partner] = Some(cell);
        true
    }
}

/// For a longer ship, the open cells of the smallest sets of every n-th diagonal, of either slope.
pub(super) fn of_diagonals(size: Size, open: &[bool], length: usize) -> Vec<bool> {
    let sets_of = |cell: usize| {
        let x = cell % size.width();
        let y = cell / size.width();
        [(x + y) % length, length + (size.width() - x + y) % length]
    };
    let mut sizes = vec![0; 2 * length];
    for set in (0..open.len()).filter(|&cell| open[cell]).flat_map(sets_of) {
        sizes[set] += 1;
    }
    let least = sizes.iter().min();
    let is_in_least = |cell| sets_of(cell).iter().any(|&set| Some(&sizes[set]) == least);
    (0..open.len()).map(|cell| open[cell] && is_in_least(cell)).collect()
}

#[cfg(test)]
mod tests {
    use fleetgen_core::Seed;
    use fleetgen_core::random::{Purpose, Rng};

    use super::*;

    #[test]
    fn the_cells_for_pairs_are_those_of_the_least_sets_among_all_sets() {
        let size = Size::new(4, 3).unwrap();
        let mut rng = Rng::new(Seed(1), Purpose::Trials, 0);
        for _ in 0..100 {
            let open: Vec<bool> = (0..12).map(|_| rng.index(4) > 0).collect();
            let cells_of = |at: fleetgen_core::Placement| at.cells(2).map(|cell| size.index(cell));
            let placements = size.placements(2).filter(|&at| cells_of(at).all(|cell| open[cell]));
            let pairs: Vec<u32> =
                placements.map(|at| cells_of(at).map(|cell| 1 << cell).sum()).collect();
            let covers = || (0..1u32 << 12).filter(|set| pairs.iter().all(|pair| pair & set != 0));
            let least = covers().map(u32::count_ones).min();
            let least_sets = covers().filter(|set| Some(set.count_ones()) == least);
            let union = least_sets.fold(0, |all, set| all | set);
            let expected: Vec<bool> = (0..12).map(|cell| union >> cell & 1 == 1).collect();
            assert_eq!(of_pairs(size, &open), expected, "{open:?}");
        }
    }
}
