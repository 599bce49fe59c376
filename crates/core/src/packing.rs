//! A search for any one board, for rules too crowded to find one by chance.
//!
//! It packs ships from the top left with backtracking. Short searches in random orders come
//! first, because one bad early choice can hold up a long search for ever. Sequential placement
//! stirs the board that is found, so the order of the search is part of the seeded streams.

use std::cmp::Reverse;

use crate::bitboard::{Bitboard, Wide};
use crate::random::Rng;
use crate::space::{Placed, Space};
use crate::{Direction, Error, Placement, Progress, Spacing, frozen};

/// Finds a board of a game without shots, or fails with `NoBoard` (proved) or `NoneFound`.
pub(crate) fn pack(space: &Space, progress: &Progress) -> Result<Vec<Placement>, Error> {
    for number in 0..=frozen::SHORT_SEARCHES {
        progress.check()?;
        let is_short = number < frozen::SHORT_SEARCHES;
        let steps = if is_short { frozen::SHORT_STEPS } else { frozen::LONG_STEPS };
        let mut search = PackingSearch::new(space, frozen::packing_rng(number), steps);
        if search.extend(0, &Wide::EMPTY) {
            return Ok(search.board());
        }
        if search.steps_left > 0 {
            return Err(Error::NoBoard);
        }
    }
    Err(Error::NoneFound)
}

/// The board of one short search, if it finds one.
pub(crate) fn pack_briefly(space: &Space, rng: Rng) -> Option<Vec<Placement>> {
    let mut search = PackingSearch::new(space, rng, frozen::SHORT_STEPS);
    search.extend(0, &Wide::EMPTY).then(|| search.board())
}

struct PackingSearch<'a> {
    space: &'a Space,
    rng: Rng,
    steps_left: u64,
    /// For each kind, its ships that are not placed.
    ships_left: Vec<usize>,
    placed: Vec<Placed>,
}

/// A ship to try at a cell.
struct Candidate {
    kind: usize,
    direction: Direction,
    priority: usize,
}

impl<'a> PackingSearch<'a> {
    fn new(space: &'a Space, rng: Rng, steps_left: u64) -> Self {
        let ships_left = space.kinds().iter().map(|kind| kind.members.len()).collect();
        Self { space, rng, steps_left, ships_left, placed: Vec::new() }
    }

    /// Places the ships that are left, with their first cells at `from` or later.
    fn extend(&mut self, from: usize, taken: &Wide) -> bool {
        let space = self.space;
        let size = space.rules.size();
        let candidates = self.candidates();
        if candidates.is_empty() {
            return true;
        }
        let needed = self.room_needed();
        for index in (from..size.area()).filter(|&index| !taken.contains(size.cell(index))) {
            if self.steps_left == 0 || needed > self.room_from(index) {
                return false;
            }
            self.steps_left -= 1;
            for &Candidate { kind, direction, .. } in &candidates {
                let placement = Placement::new(size.cell(index), direction);
                let ship = Placed { kind, placement };
                if !size.holds(placement, space.length(kind)) || taken.meets(&space.body(ship)) {
                    continue;
                }
                let mut next = *taken;
                next.add(&space.zone(ship));
                self.ships_left[kind] -= 1;
                self.placed.push(ship);
                if self.extend(index + 1, &next) {
                    return true;
                }
                self.placed.pop();
                self.ships_left[kind] += 1;
            }
        }
        false
    }

    /// The ships to try next, by descending priority. One kind of each length will do.
    fn candidates(&mut self) -> Vec<Candidate> {
        let mut candidates: Vec<Candidate> = Vec::new();
        for (kind, &left) in self.ships_left.iter().enumerate() {
            let length = self.space.length(kind);
            if left == 0 || candidates.iter().any(|c| self.space.length(c.kind) == length) {
                continue;
            }
            // A ship of one cell is always horizontal.
            for &direction in &Direction::BOTH[..length.min(2)] {
                let priority = self.rng.index(frozen::priority_range(length));
                candidates.push(Candidate { kind, direction, priority });
            }
        }
        candidates.sort_by_key(|candidate| Reverse(candidate.priority));
        candidates
    }

    /// The placed ships, in fleet order.
    fn board(&self) -> Vec<Placement> {
        let ships: Vec<_> = self.placed.iter().map(|ship| (ship.kind, ship.placement)).collect();
        let mut board = vec![Placement::default(); ships.len()];
        self.space.rules.fleet().arrange(&ships, &mut board);
        board
    }

    /// 1 where each ship owns a margin below and to the right, as in `Rules::overcrowding`.
    fn margin(&self) -> usize {
        usize::from(self.space.rules.spacing() == Spacing::Apart)
    }

    /// The cells that the ships still to place would own.
    fn room_needed(&self) -> usize {
        let each = |kind| (self.space.length(kind) + self.margin()) * (1 + self.margin());
        self.ships_left.iter().enumerate().map(|(kind, left)| left * each(kind)).sum()
    }

    /// The cells from `index` on that no placed ship owns.
    fn room_from(&self, index: usize) -> usize {
        let size = self.space.rules.size();
        let margin = self.margin();
        let x = index % size.width();
        let y = index / size.width();
        let mut room = (size.height() + margin - y) * (size.width() + margin) - x;
        for &Placed { kind, placement } in &self.placed {
            let (across, down) = placement.extent(self.space.length(kind));
            let right = placement.x() + across + margin;
            let bottom = placement.y() + down + margin;
            if bottom > y {
                let in_this_row = right.saturating_sub(x.max(placement.x()));
                let in_later_rows = (bottom - y - 1) * (across + margin);
                room -= in_this_row + in_later_rows;
            }
        }
        room
    }
}
