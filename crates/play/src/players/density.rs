//! The player that counts each ship's placements by itself.

use fleetgen_core::bitboard::{Patch, ones};
use fleetgen_core::random::Rng;
use fleetgen_core::{Cell, Direction, Placement, Progress, Rules, Size, Spacing};

use super::heaviest;
use super::tracker::Tracker;
use crate::{Foul, Seen, Strategy, View};

/// Each open hit that a placement covers multiplies its weight by two to this power.
const BITS_PER_HIT: usize = 6;

/// Further hits add no weight, so that the sums fit in 64 bits.
const MOST_WEIGHED_HITS: usize = 8;

pub(super) struct Density {
    tracker: Tracker,
    /// The rows from the top, and then the columns from the left.
    lines: Vec<BoardLine>,
    /// For each cell of a line, how much more weight it gets than the cell before it.
    steps: [i64; Size::MAX_SIDE + 1],
    weights: Vec<i64>,
}

/// A row or a column, with a bit for each of its cells.
#[derive(Clone, Copy, Default)]
struct BoardLine {
    unknown: u64,
    open_hits: u64,
}

impl Density {
    pub fn new(rules: &Rules) -> Self {
        let size = rules.size();
        Self {
            tracker: Tracker::new(rules),
            lines: vec![BoardLine::default(); size.height() + size.width()],
            steps: [0; Size::MAX_SIDE + 1],
            weights: vec![0; size.area()],
        }
    }

    fn read_lines(&mut self, view: &View) {
        let size = view.rules().size();
        self.lines.fill(BoardLine::default());
        let (rows, columns) = self.lines.split_at_mut(size.height());
        for (y, row) in rows.iter_mut().enumerate() {
            for (x, column) in columns.iter_mut().enumerate() {
                let is_unknown = u64::from(view.is_unknown(y * size.width() + x));
                let is_open_hit = u64::from(self.tracker.is_open(y * size.width() + x));
                row.unknown |= is_unknown << x;
                row.open_hits |= is_open_hit << x;
                column.unknown |= is_unknown << y;
                column.open_hits |= is_open_hit << y;
            }
        }
    }

    fn weigh_board(&mut self, view: &View) {
        self.read_lines(view);
        self.weights.fill(0);
        let size = view.rules().size();
        (0..size.height()).for_each(|y| self.weigh_line(view, Direction::Horizontal, y, 1));
        (0..size.width()).for_each(|x| self.weigh_line(view, Direction::Vertical, x, 1));
    }

    /// Updates the weights for a shot that changes nothing outside its own row and column.
    fn reweigh_lines_through(&mut self, view: &View, shot: usize) {
        let size = view.rules().size();
        let x = shot % size.width();
        let y = shot / size.width();
        let is_open_hit = u64::from(self.tracker.is_open(shot));
        for (direction, number, along, index) in
            [(Direction::Horizontal, y, x, y), (Direction::Vertical, x, y, size.height() + x)]
        {
            self.weigh_line(view, direction, number, -1);
            self.lines[index].unknown &= !(1 << along);
            self.lines[index].open_hits |= is_open_hit << along;
            self.weigh_line(view, direction, number, 1);
        }
    }

    /// Adds the weight of each placement of the ships afloat in one line to the cells that it covers.
    /// With a `sign` of -1, it takes those weights away.
    fn weigh_line(&mut self, view: &View, direction: Direction, number: usize, sign: i64) {
        let size = view.rules().size();
        let is_row = direction == Direction::Horizontal;
        let line = self.lines[if is_row { number } else { size.height() + number }];
        let cell_at = |along: usize| match is_row {
            true => Cell { x: along as u8, y: number as u8 },
            false => Cell { x: number as u8, y: along as u8 },
        };
        let free = line.unknown | line.open_hits;
        let may_touch = view.rules().spacing() == Spacing::Touch;
        // A ship of one cell has no direction, so only the rows count it.
        for &length in self.tracker.afloat.iter().filter(|&&length| length > 1 || is_row) {
            let body = u64::MAX >> (64 - length);
            for start in ones((0..length).fold(free, |starts, along| starts & free >> along)) {
                let covered = line.open_hits & body << start;
                let hits = if covered == 0 { 0 } else { covered.count_ones() as usize };
                let placement = || Placement::new(cell_at(start), direction);
                if may_touch || struck_in_zone(view, placement(), length) <= hits {
                    let weight = sign << (BITS_PER_HIT * hits.min(MOST_WEIGHED_HITS));
                    self.steps[start] += weight;
                    self.steps[start + length] -= weight;
                }
            }
        }
        let cells = if is_row { size.width() } else { size.height() };
        let mut weight = 0;
        for along in 0..cells {
            weight += std::mem::take(&mut self.steps[along]);
            self.weights[size.index(cell_at(along))] += weight;
        }
        self.steps[cells] = 0;
    }
}

/// The struck cells among those of a ship, and those that it keeps other ships from.
fn struck_in_zone(view: &View, placement: Placement, length: usize) -> usize {
    let size = view.rules().size();
    let zone = Patch::zone(size, placement, length, view.rules().spacing()).cells();
    zone.filter(|&cell| view.answer(size.index(cell)).seen.is_struck()).count()
}

impl Strategy for Density {
    fn begin(&mut self, _: u64, _: Rng) {
        self.tracker.begin();
    }

    fn choose(&mut self, view: &View, _: &Progress) -> Result<usize, Foul> {
        self.tracker.follow(view);
        // This runs once for each shot, so only the last shot is new. Where ships may not touch, a
        // hit also rules out placements in the neighbouring lines.
        let is_local = |&shot: &usize| match view.answer(shot).seen {
            Seen::Miss => true,
            Seen::Hit => view.rules().spacing() == Spacing::Touch,
            _ => false,
        };
        match view.shots().last().copied().map(usize::from).filter(is_local) {
            Some(shot) => self.reweigh_lines_through(view, shot),
            None => self.weigh_board(view),
        }
        Ok(heaviest(view, &self.weights))
    }
}
