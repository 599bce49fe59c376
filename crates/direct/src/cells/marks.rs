//! Where the names lie in the lines of a group of boards.
//!
//! A *mark* is the name in one cell of a ship. Between marks there are only separators, `", "`,
//! and their number is a *gap*. Marks are listed ship by ship, not in reading order.
//!
//! ```text
//! ["", "Raft", "Raft", "", "", "Tug", ""]⏎["
//!   ^^^^                                        a gap of 1, the lead of the line
//!       ^^^^    ^^^^                            two marks
//!                   ^^^^^^^^^^^^                a gap of 3
//!                                  ^^^^         a gap of 1, the trail of the line
//!                                      ^^^^^    the break between two lines
//! ```

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u16x32;
use fleetgen_core::Position;

use super::Line;
use super::lanes::{LANES, Lanes, add_earlier, lower_to_nearest};

pub(super) struct Marks<S: Simd, V> {
    /// By ship: the places of its marks in the other lists.
    pub ships: Vec<Range<usize>>,
    /// By ship: all ones if it is vertical.
    pub vertical: Vec<V>,
    /// By ship: the cells from one of its marks to the next.
    pub steps: Vec<V>,
    /// The cells, counted from [`Lanes::origin`].
    pub cells: Vec<V>,
    /// The gap before each mark, and the gap after it.
    pub before: Vec<V>,
    pub after: Vec<V>,
    /// Where each name starts, counted from the first cell of its line.
    pub starts: Vec<u16x32<S>>,
    pub lead: V,
    pub trail: V,
    /// The last cell of the board.
    pub last: V,
    /// The length of each name.
    names: Vec<V>,
    scratch: [Vec<V>; 2],
}

impl<S: Simd, V: Lanes<S>> Marks<S, V> {
    #[inline(always)]
    pub fn new(simd: S, line: &Line) -> Self {
        let (zero, mut ships, mut names) = (V::all(simd, 0), Vec::new(), Vec::new());
        for (name, ship) in line.names.iter().zip(line.rules.ships()) {
            ships.push(names.len()..names.len() + ship.length);
            names.resize(names.len() + ship.length, V::all(simd, name.len()));
        }
        let list = vec![zero; names.len()];
        Self {
            vertical: vec![zero; ships.len()],
            steps: vec![zero; ships.len()],
            ships,
            cells: list.clone(),
            before: list.clone(),
            after: list.clone(),
            starts: vec![zero.to_u16(); names.len()],
            lead: zero,
            trail: zero,
            last: V::origin(simd) + V::all(simd, line.rules.size().area() - 1),
            names,
            scratch: [list.clone(), list],
        }
    }

    /// Takes the positions of exactly [`LANES`] boards.
    #[inline(always)]
    pub fn find(&mut self, simd: S, line: &Line, boards: &[Position]) {
        self.find_cells(simd, line, boards);
        let (zero, one, origin) = (V::all(simd, 0), V::all(simd, 1), V::origin(simd));
        let (count, last) = (self.cells.len(), self.last);
        let [next, mirrored] = &mut self.scratch;
        let (next, mirrored, cells) = (&mut next[..count], &mut mirrored[..count], &self.cells[..]);
        let (before, after) = (&mut self.before[..count], &mut self.after[..count]);

        // Measured from the cell before its own, a mark finds itself only by wrapping round.
        for mark in 0..count {
            (before[mark], next[mark]) = (!zero, cells[mark] - one);
        }
        lower_to_nearest(before, next, cells);
        for mark in 0..count {
            (after[mark], mirrored[mark]) = (!zero, !cells[mark]);
            next[mark] = mirrored[mark] - one;
        }
        lower_to_nearest(after, next, mirrored);
        next.fill(zero);
        add_earlier(next, cells, &self.names);

        let (mut lead, mut trail, starts) = (!zero, !zero, &mut self.starts[..count]);
        for mark in 0..count {
            let (from_first, to_last) = (cells[mark] - origin, last - cells[mark]);
            before[mark] = before[mark].saturating_add(one).min(from_first);
            after[mark] = after[mark].saturating_add(one).min(to_last);
            starts[mark] = (from_first.to_u16() << 2) + next[mark].to_u16();
            (lead, trail) = (lead.min(from_first), trail.min(to_last));
        }
        (self.lead, self.trail) = (lead, trail);
    }

    #[inline(always)]
    fn find_cells(&mut self, simd: S, line: &Line, boards: &[Position]) {
        let (ships, width) = (self.ships.len(), line.rules.size().width());
        for (ship, marks) in self.ships.iter().enumerate() {
            let mut codes = [0; LANES];
            for (code, board) in codes.iter_mut().zip(boards.chunks_exact(ships)) {
                *code = board[ship].code() as u16;
            }
            let codes = u16x32::load_array(simd, codes);
            let first = (codes >> 7) * width as u16 + (codes >> 1 & 63);
            let vertical = V::all(simd, 0) - V::from_u16(codes & 1);
            let step = V::all(simd, 1) + (vertical & V::all(simd, width - 1));
            let mut cell = V::origin(simd) + V::from_u16(first);
            for own in &mut self.cells[marks.clone()] {
                (*own, cell) = (cell, cell + step);
            }
            (self.vertical[ship], self.steps[ship]) = (vertical, step);
        }
    }
}
