//! What the simple players infer from the answers: which hits are open, and which ships are afloat.
//!
//! A hit is open until it is known to belong to a sunk ship. Where ships touch, that can be
//! unclear. The hits then stay open, which costs a few shots and never the game.

use fleetgen_core::{Announce, Rules, Size};

use crate::{Answer, Seen, View};

/// The cells that share a side with each cell: left, right, above and below. At an edge, a cell
/// stands in for its missing neighbour.
pub(super) struct Neighbours(Vec<[u16; 4]>);

/// The two opposite sides of a cell, as indices into its neighbours.
pub(super) const AXES: [[usize; 2]; 2] = [[0, 1], [2, 3]];

impl Neighbours {
    pub fn new(size: Size) -> Self {
        let width = size.width();
        let of_cell = |cell: usize| {
            let left = (!cell.is_multiple_of(width)).then(|| cell - 1);
            let right = (cell % width + 1 < width).then_some(cell + 1);
            let below = (cell + width < size.area()).then_some(cell + width);
            [left, right, cell.checked_sub(width), below].map(|next| next.unwrap_or(cell) as u16)
        };
        Self((0..size.area()).map(of_cell).collect())
    }

    #[inline]
    pub fn on_side(&self, cell: usize, side: usize) -> Option<usize> {
        Some(usize::from(self.0[cell][side])).filter(|&next| next != cell)
    }

    /// All four neighbours, with the cell itself in place of any that is missing.
    #[inline]
    pub fn or_itself(&self, cell: usize) -> [usize; 4] {
        self.0[cell].map(usize::from)
    }

    #[inline]
    pub fn all(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.or_itself(cell).into_iter().filter(move |&next| next != cell)
    }
}

/// The unbroken line of open hits through a cell, along one axis.
#[derive(Clone, Copy)]
struct HitLine {
    /// The difference between the numbers of neighbouring cells.
    step: usize,
    before: usize,
    after: usize,
}

impl HitLine {
    fn length(self) -> usize {
        self.before + 1 + self.after
    }
}

pub(super) struct Tracker {
    rules: Rules,
    pub neighbours: Neighbours,
    /// The open hits, from the oldest.
    pub open: Vec<usize>,
    is_open: Vec<bool>,
    /// The lengths of the ships afloat.
    pub afloat: Vec<usize>,
    /// The number of hits on ships afloat. It is `None` once a ship of unknown length has sunk.
    hits_afloat: Option<usize>,
}

impl Tracker {
    pub fn new(rules: &Rules) -> Self {
        Self {
            rules: rules.clone(),
            neighbours: Neighbours::new(rules.size()),
            open: Vec::new(),
            is_open: vec![false; rules.size().area()],
            afloat: Vec::new(),
            hits_afloat: None,
        }
    }

    pub fn begin(&mut self) {
        self.close_all();
        self.afloat.clear();
        self.afloat.extend(self.rules.ships().iter().map(|ship| ship.length));
        self.hits_afloat = Some(0);
    }

    #[inline]
    pub fn is_open(&self, cell: usize) -> bool {
        self.is_open[cell]
    }

    /// Records the latest answer. It must be called once before each shot.
    #[inline(always)]
    pub fn follow(&mut self, view: &View) {
        let Some(cell) = view.shots().last().copied().map(usize::from) else { return };
        let answer = view.answer(cell);
        if !answer.seen.is_struck() {
            return;
        }
        self.hit(cell);
        if answer.seen == Seen::Sunk {
            self.sinking(cell, view.announce(), answer);
        }
    }

    /// Records a shot that struck a ship.
    #[inline(always)]
    pub fn hit(&mut self, cell: usize) {
        self.open.push(cell);
        self.is_open[cell] = true;
        self.hits_afloat = self.hits_afloat.map(|hits| hits + 1);
    }

    /// Records that the latest hit was announced as sinking its ship.
    pub fn sinking(&mut self, cell: usize, announce: Announce, answer: Answer) {
        self.sink(cell, self.told_length(announce, answer));
    }

    /// The length of a sunk ship, if the answer reveals it.
    fn told_length(&self, announce: Announce, answer: Answer) -> Option<usize> {
        let index = usize::from(answer.ship).checked_sub(1)?;
        if announce == Announce::Lengths {
            return Some(answer.ship.into());
        }
        let named = &self.rules.ships()[index];
        let mut later = self.rules.ships()[index + 1..].iter();
        let is_ambiguous = later.any(|ship| ship.length != named.length && ship.name == named.name);
        (!is_ambiguous).then_some(named.length)
    }

    fn sink(&mut self, cell: usize, told: Option<usize>) {
        self.hits_afloat = self.hits_afloat.zip(told).map(|(hits, length)| hits - length);
        let length = told.unwrap_or_else(|| {
            let [across, down] = self.lines_through(cell);
            across.length().max(down.length())
        });
        if let Some(index) = self.afloat.iter().position(|&afloat| afloat == length) {
            self.afloat.remove(index);
        }
        if self.hits_afloat == Some(0) {
            self.close_all();
        } else {
            self.close_certain(cell, length);
        }
    }

    /// Closes the hits that a ship covers wherever it lay, given its length and one of its cells.
    fn close_certain(&mut self, cell: usize, length: usize) {
        let lines = self.lines_through(cell);
        let mut long_enough = lines.into_iter().filter(|line| line.length() >= length);
        self.is_open[cell] = false;
        // Placements along both axes would have only this cell in common.
        if let (Some(line), None) = (long_enough.next(), long_enough.next()) {
            // What cannot fit on one side of the cell must be on the other.
            let first = cell - line.step * (length - 1).saturating_sub(line.after);
            let last = cell + line.step * (length - 1).saturating_sub(line.before);
            for hit in (first..=last).step_by(line.step) {
                self.is_open[hit] = false;
            }
        }
        self.open.retain(|&hit| self.is_open[hit]);
    }

    /// The lines through a cell, across and then down.
    fn lines_through(&self, cell: usize) -> [HitLine; 2] {
        let reach = |side| {
            let next = |&at: &usize| self.neighbours.on_side(at, side).filter(|&n| self.is_open[n]);
            std::iter::successors(next(&cell), next).count()
        };
        let line = |step, [back, forth]: [usize; 2]| HitLine {
            step,
            before: reach(back),
            after: reach(forth),
        };
        let [across, down] = AXES;
        [line(1, across), line(self.rules.size().width(), down)]
    }

    fn close_all(&mut self) {
        for hit in self.open.drain(..) {
            self.is_open[hit] = false;
        }
    }
}
