//! A search for any one board, for rules too crowded to meet one by chance.
//!
//! It packs ships from the top left with backtracking. Short searches in random orders come
//! first, because one bad early choice can hold up a long search for ever.

use crate::bitboard::{Bitboard, Patch, Wide};
use crate::random::{Purpose, Rng};
use crate::space::{Placed, Space};
use crate::{Direction, Error, Position, Progress, Seed, Spacing};

/// The number of short searches, and the steps of each.
const SHORT: (u64, u64) = (400, 5_000);

/// The steps of the last search, which may prove that there is no board.
const LONG_STEPS: u64 = 4_000_000;

/// Finds a board of a game without shots, or fails with `NoBoard` (proved) or `NoneFound`.
pub(crate) fn pack(space: &Space, progress: &Progress) -> Result<Vec<Position>, Error> {
    for round in 0..=SHORT.0 {
        progress.check()?;
        let mut search = Search {
            space,
            rng: Rng::new(Seed(round), Purpose::Trials, 2),
            steps: if round < SHORT.0 { SHORT.1 } else { LONG_STEPS },
            left: space.kinds().iter().map(|kind| kind.members.len()).collect(),
            placed: Vec::new(),
        };
        if search.extend(0, &Wide::EMPTY) {
            let mut board = vec![Position::default(); search.placed.len()];
            space.rules.fleet().arrange(&search.placed, &mut board);
            return Ok(board);
        }
        if search.steps > 0 {
            return Err(Error::NoBoard);
        }
    }
    Err(Error::NoneFound)
}

struct Search<'a> {
    space: &'a Space,
    rng: Rng,
    steps: u64,
    left: Vec<usize>,
    placed: Vec<Placed>,
}

impl Search<'_> {
    /// Places the ships that are left, with their first cells at `from` or later.
    fn extend(&mut self, from: usize, taken: &Wide) -> bool {
        let (space, size) = (self.space, self.space.rules.size());
        // One kind of each length will do. Long ships tend to go first, while there is room.
        let mut moves: Vec<(usize, usize, Direction)> = Vec::new();
        for kind in (0..self.left.len()).filter(|&kind| self.left[kind] > 0) {
            let length = space.length(kind);
            if moves.iter().all(|&(_, other, _)| space.length(other) != length) {
                for &way in &Direction::BOTH[..length.min(2)] {
                    moves.push((self.rng.index(16 * length * length), kind, way));
                }
            }
        }
        if moves.is_empty() {
            return true;
        }
        moves.sort_by_key(|&(urgency, ..)| std::cmp::Reverse(urgency));
        let needed = self.room_needed();
        for index in (from..size.area()).filter(|&index| !taken.contains(size.cell(index))) {
            if self.steps == 0 || needed > self.room_from(index) {
                return false;
            }
            self.steps -= 1;
            for &(_, kind, way) in &moves {
                let (position, length) = (Position::new(size.cell(index), way), space.length(kind));
                if !size.holds(position, length) || taken.meets(&Patch::body(position, length)) {
                    continue;
                }
                let mut next = *taken;
                next.add(&space.rules.zone(position, length));
                self.left[kind] -= 1;
                self.placed.push((kind, position));
                if self.extend(index + 1, &next) {
                    return true;
                }
                self.placed.pop();
                self.left[kind] += 1;
            }
        }
        false
    }

    /// 1 where each ship owns a margin below and to the right, as in `Rules::overcrowding`.
    fn margin(&self) -> usize {
        usize::from(self.space.rules.spacing() == Spacing::Apart)
    }

    fn room_needed(&self) -> usize {
        let each = |kind| (self.space.length(kind) + self.margin()) * (1 + self.margin());
        self.left.iter().enumerate().map(|(kind, left)| left * each(kind)).sum()
    }

    /// The cells from `index` on that no placed ship owns.
    fn room_from(&self, index: usize) -> usize {
        let (size, margin) = (self.space.rules.size(), self.margin());
        let (x, y) = (index % size.width(), index / size.width());
        let owned = self.placed.iter().map(|&(kind, at)| {
            let (across, down) = at.extent(self.space.length(kind));
            let (right, bottom) = (at.x() + across + margin, at.y() + down + margin);
            let in_row = if bottom > y { right.saturating_sub(x.max(at.x())) } else { 0 };
            in_row + bottom.saturating_sub(y + 1) * (across + margin)
        });
        (size.height() + margin - y) * (size.width() + margin) - x - owned.sum::<usize>()
    }
}
