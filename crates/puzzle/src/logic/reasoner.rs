//! Running the rules: to the end, for one step, or after an assumption.

use fleetgen_core::Cell;

use super::candidate::Candidates;
use super::reason::{Contradiction, Flow, Reason, Stop};
use super::state::{LineBits, State};
use crate::axis::{Axis, PerAxis};
use crate::{Grid, Mark, Part, Puzzle};

/// The rules that need no assumption.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Level {
    Easy,
    Medium,
}

/// A puzzle, and a grid being reasoned about.
#[derive(Clone)]
pub(crate) struct Reasoner<'a> {
    pub puzzle: &'a Puzzle,
    /// The number of lines.
    pub lines: PerAxis<usize>,
    /// The lines whose counts are hidden, as bits.
    pub(super) hidden: PerAxis<u32>,
    /// The ship cells in those lines together.
    pub(super) hidden_cells: PerAxis<i32>,
    /// The revealed middle parts, as bits.
    pub(super) middles: PerAxis<LineBits>,
    pub(super) middle_cells: Vec<Cell>,
    pub state: State,
    /// Where each length that is left can lie, longest first, as the medium rules last found it.
    pub candidates: Vec<Candidates>,
    /// Whether to stop after the first deduction.
    stepping: bool,
}

impl<'a> Reasoner<'a> {
    /// A reasoner with only the revealed cells marked. The counts must add up.
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let fleet_cells = puzzle.fleet_cells();
        let hidden = |axis| {
            let counts = puzzle.counts[axis].iter().enumerate();
            counts.fold(0, |all, (line, count)| all | u32::from(count.is_none()) << line)
        };
        let hidden_cells = |axis| {
            let shown: usize = puzzle.counts[axis].iter().flatten().sum();
            fleet_cells as i32 - shown as i32
        };
        let mut middles = PerAxis::<LineBits>::default();
        let mut middle_cells = Vec::new();
        for &(cell, part) in &puzzle.hints {
            if part == Part::Middle {
                middle_cells.push(cell);
                for axis in Axis::BOTH {
                    middles[axis][axis.line_of(cell)] |= axis.bit_of(cell);
                }
            }
        }
        Self {
            puzzle,
            lines: PerAxis::new(puzzle.size().height(), puzzle.size().width()),
            hidden: PerAxis::from_fn(hidden),
            hidden_cells: PerAxis::from_fn(hidden_cells),
            middles,
            middle_cells,
            state: State::new(puzzle),
            candidates: Vec::new(),
            stepping: false,
        }
    }

    /// Marks the cells that are known in a grid and not yet here.
    pub fn adopt(&mut self, grid: &Grid) {
        for cell in self.puzzle.size().cells() {
            if self.state.mark(cell) == Mark::Unknown && grid.get(cell) != Mark::Unknown {
                self.state.assume(cell, grid.get(cell));
            }
        }
    }

    pub fn grid(&self) -> Grid {
        Grid::new(self.puzzle.size(), |cell| self.state.mark(cell))
    }

    /// Applies the rules of a level until none adds anything. The shapes of the hints must have
    /// been applied already, by [`Reasoner::begin`].
    #[inline]
    pub fn run(&mut self, level: Level) -> Flow {
        fleetgen_core::cpu::tuned(
            #[inline(always)]
            || loop {
                self.easy()?;
                if level == Level::Easy || self.state.is_full() {
                    return Ok(());
                }
                self.medium()?;
                if !self.state.is_dirty() {
                    return Ok(());
                }
            },
        )
    }

    /// Applies the shapes of the hints, and then the rules of a level.
    pub fn begin(&mut self, level: Level) -> Flow {
        self.hint_shapes()?;
        self.run(level)
    }

    /// Makes the simplest deduction there is, if any.
    pub fn step(&mut self) -> Result<Option<Reason>, Contradiction> {
        self.state.changed = false;
        self.state.make_all_dirty();
        self.stepping = true;
        let flow = self.begin(Level::Medium);
        self.stepping = false;
        match flow {
            Ok(()) => Ok(None),
            Err(Stop::Step(reason)) => Ok(Some(reason)),
            Err(Stop::Broken(contradiction)) => Err(contradiction),
        }
    }

    /// Ends a deduction. When stepping, this stops the rules if the deduction marked a cell.
    #[inline(always)]
    pub(super) fn because(&self, reason: Reason) -> Flow {
        if self.stepping && self.state.changed { Err(Stop::Step(reason)) } else { Ok(()) }
    }

    /// The grid that follows from an assumption by the easy and medium rules, unless they fail.
    pub fn suppose(&mut self, assume: impl FnOnce(&mut State) -> Flow) -> Option<State> {
        let before = self.state;
        let flow = assume(&mut self.state).and_then(|()| self.run(Level::Medium));
        let after = std::mem::replace(&mut self.state, before);
        flow.is_ok().then_some(after)
    }

    /// Whether a mark on an unknown cell leads to a contradiction by the easy and medium rules.
    pub fn refutes(&mut self, cell: Cell, mark: Mark) -> bool {
        let before = self.state;
        self.state.assume(cell, mark);
        let broken = self.run(Level::Medium).is_err();
        self.state = before;
        broken
    }

    /// Marks every cell that one assumption settles, until there are no more. If the solution is
    /// known, only the marks that differ from it need to be tried.
    pub fn probe(&mut self, solution: Option<&Grid>) -> Flow {
        let size = self.puzzle.size();
        let mut cells_since_progress = 0;
        for cell in (0..size.area()).cycle().map(|index| size.cell(index)) {
            if cells_since_progress == size.area() || self.state.is_full() {
                break;
            }
            cells_since_progress += 1;
            for mark in [Mark::Ship, Mark::Water] {
                let worth_trying = self.state.mark(cell) == Mark::Unknown
                    && solution.is_none_or(|solution| solution.get(cell) != mark);
                if worth_trying && self.refutes(cell, mark) {
                    self.state.assume(cell, mark.opposite());
                    self.run(Level::Medium)?;
                    cells_since_progress = 0;
                }
            }
        }
        Ok(())
    }
}
