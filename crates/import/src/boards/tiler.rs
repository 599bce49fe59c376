//! Laying a fleet exactly on the cells that a grid marks.
//!
//! The first marked cell in reading order must be the first cell of a ship, so the search tries
//! each length there, across and down, and goes on from the next cell that is left.

use fleetgen_core::{Cell, Direction, Placement, Rules, Size, Spacing};

use super::RecordError;

/// The most ships that one search may try.
const MAX_STEPS: u32 = 2_000_000;

/// The mark of water, and of a cell that a ship has covered.
pub(super) const WATER: u16 = 0;

/// Ships that the search does not tell apart.
struct Class {
    length: usize,
    /// The mark that their cells must have, if any.
    mark: Option<u16>,
    /// Their indices in the fleet.
    members: Vec<usize>,
    placed: usize,
}

/// What a search found.
pub(super) struct Layouts {
    /// The number of layouts, up to the limit that was asked for.
    pub count: u64,
    /// The first layout. The ships of a class are in reading order.
    pub first: Vec<Placement>,
}

/// A search for layouts of the fleet on the marked cells. No ship covers two different marks.
pub(super) struct Tiler<'a> {
    size: Size,
    marks: &'a [u16],
    /// The marks that no ship covers yet.
    open: Vec<u16>,
    classes: Vec<Class>,
    /// Whether no ship may have a marked cell at its side.
    keeps_apart: bool,
    board: Vec<Placement>,
    found: Layouts,
    most: u64,
    steps_left: u32,
}

impl<'a> Tiler<'a> {
    /// `wanted` gives the mark, if any, that the ship at each index of the fleet must lie on.
    pub fn new(rules: &Rules, marks: &'a [u16], wanted: impl Fn(usize) -> Option<u16>) -> Self {
        let mut classes: Vec<Class> = Vec::new();
        for (index, ship) in rules.ships().iter().enumerate() {
            let mark = wanted(index);
            match classes.iter_mut().find(|class| class.length == ship.length && class.mark == mark)
            {
                Some(class) => class.members.push(index),
                None => {
                    classes.push(Class {
                        length: ship.length,
                        mark,
                        members: vec![index],
                        placed: 0,
                    });
                }
            }
        }
        Self {
            size: rules.size(),
            marks,
            open: marks.to_vec(),
            classes,
            keeps_apart: rules.spacing() != Spacing::Touch,
            board: vec![Placement::default(); rules.ships().len()],
            found: Layouts { count: 0, first: Vec::new() },
            most: 0,
            steps_left: MAX_STEPS,
        }
    }

    /// Finds up to `most` layouts. If the spacing allows none, it looks for those that break the
    /// spacing, so that the caller can name the ships that are too close.
    pub fn search(mut self, most: u64) -> Result<Layouts, RecordError> {
        self.most = most;
        self.place_from(0)?;
        if self.found.count == 0 && self.keeps_apart {
            self.keeps_apart = false;
            self.most = 1;
            self.place_from(0)?;
        }
        Ok(self.found)
    }

    fn place_from(&mut self, start: usize) -> Result<(), RecordError> {
        let Some(offset) = self.open[start..].iter().position(|&mark| mark != WATER) else {
            self.record();
            return Ok(());
        };
        let first = start + offset;
        let mark = self.open[first];
        for direction in Direction::BOTH {
            let room = self.room(first, direction);
            for class in 0..self.classes.len() {
                let Class { length, mark: wanted, ref members, placed } = self.classes[class];
                let is_upright_single = length == 1 && direction == Direction::Vertical;
                let suits = length <= room && wanted.is_none_or(|wanted| wanted == mark);
                if suits && placed < members.len() && !is_upright_single {
                    self.try_ship(class, Placement::new(self.size.cell(first), direction))?;
                }
                if self.found.count == self.most {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    fn record(&mut self) {
        if self.classes.iter().any(|class| class.placed < class.members.len()) {
            return;
        }
        if self.found.count == 0 {
            self.found.first.clone_from(&self.board);
        }
        self.found.count += 1;
    }

    fn stride(&self, direction: Direction) -> usize {
        if direction == Direction::Vertical { self.size.width() } else { 1 }
    }

    /// The number of uncovered cells with one mark in a straight line from `first`.
    fn room(&self, first: usize, direction: Direction) -> usize {
        let to_edge = match direction {
            Direction::Horizontal => self.size.width() - first % self.size.width(),
            Direction::Vertical => self.size.height(),
        };
        let line = self.open[first..].iter().step_by(self.stride(direction)).take(to_edge);
        line.take_while(|&&mark| mark == self.open[first]).count()
    }

    fn try_ship(&mut self, class: usize, placement: Placement) -> Result<(), RecordError> {
        self.steps_left = self.steps_left.checked_sub(1).ok_or(RecordError::TooTangled)?;
        let Class { length, ref members, placed, .. } = self.classes[class];
        if self.keeps_apart && self.has_neighbour(placement, length) {
            return Ok(());
        }
        self.board[members[placed]] = placement;
        let first = self.size.index(placement.cell());
        let cells = (first..).step_by(self.stride(placement.direction())).take(length);
        cells.clone().for_each(|cell| self.open[cell] = WATER);
        self.classes[class].placed += 1;
        self.place_from(first + 1)?;
        self.classes[class].placed -= 1;
        cells.for_each(|cell| self.open[cell] = self.marks[cell]);
        Ok(())
    }

    /// Whether a marked cell lies to the right of a ship or below it. One to the left or above
    /// belongs to an earlier ship, which has had this test.
    fn has_neighbour(&self, placement: Placement, length: usize) -> bool {
        let mut sides = placement
            .cells(length)
            .flat_map(|cell| [Cell { x: cell.x + 1, ..cell }, Cell { y: cell.y + 1, ..cell }]);
        sides.any(|side| {
            self.size.contains(side)
                && !placement.covers(length, side)
                && self.marks[self.size.index(side)] != WATER
        })
    }
}

/// The number of layouts of lengths that cover the same cells as a legal board, unless it is
/// `most` or more, or takes too long to find.
pub fn count_layouts(rules: &Rules, board: &[Placement], most: u64) -> Option<u64> {
    let mut numbers = vec![0; rules.size().area()];
    rules.paint(board, &mut numbers);
    let marks: Vec<u16> = numbers.iter().map(|&number| (number != 0).into()).collect();
    let layouts = Tiler::new(rules, &marks, |_| None).search(most).ok()?;
    (layouts.count < most).then_some(layouts.count)
}
