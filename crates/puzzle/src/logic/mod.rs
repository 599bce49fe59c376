//! The deductions that the solver, the explainer and the generator share.
//!
//! Each rule is sound, and stays applicable as more cells become known. So running a set of rules
//! to the end gives the same grid in any order, and a grade does not depend on the path taken.
//! The same code runs flat out, or stops after one deduction to say what it did.

mod easy;
mod medium;
mod reason;
mod state;

pub(crate) use medium::{Place, Places};
pub(crate) use reason::{Fault, Reason};
pub(crate) use state::{Lines, State, bits, cell_at};

use crate::{Grid, Mark, Part, Puzzle};
use fleetgen_core::Cell;

/// Why reasoning stopped early.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Stop {
    /// The grid cannot lead to a solution.
    Broken(Fault),
    /// One deduction was wanted, and this is it.
    Step(Reason),
}

pub(crate) type Flow = Result<(), Stop>;

/// The rules that need no assumption.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Level {
    Easy,
    Medium,
}

/// A puzzle, and a grid being reasoned about.
#[derive(Clone)]
pub(crate) struct Reasoner<'a> {
    pub puzzle: &'a Puzzle,
    /// The number of rows, and of columns.
    pub lines: [usize; 2],
    /// The lines whose counts are hidden, as bits.
    hidden: [u32; 2],
    /// The ship cells in those lines together.
    hidden_cells: [i32; 2],
    middles: [Lines; 2],
    middle_cells: Vec<Cell>,
    pub state: State,
    /// Where each length can lie, as the medium rules last found it.
    pub places: Vec<Places>,
    stepping: bool,
}

impl<'a> Reasoner<'a> {
    /// A reasoner with only the revealed cells marked. The counts must add up.
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let lines = [puzzle.size().height(), puzzle.size().width()];
        let hidden = [0, 1].map(|axis| {
            (0..lines[axis])
                .fold(0, |all, line| all | u32::from(puzzle.counts[axis][line].is_none()) << line)
        });
        let cells: usize = puzzle.fleet().iter().sum();
        let hidden_cells = [0, 1]
            .map(|axis| cells as i32 - puzzle.counts[axis].iter().flatten().sum::<usize>() as i32);
        let middle_cells: Vec<Cell> =
            puzzle.hints.iter().filter(|hint| hint.1 == Part::Middle).map(|hint| hint.0).collect();
        let mut middles = [Lines::default(); 2];
        for cell in &middle_cells {
            middles[0][usize::from(cell.y)] |= 1 << cell.x;
            middles[1][usize::from(cell.x)] |= 1 << cell.y;
        }
        let state = State::new(puzzle);
        Self {
            puzzle,
            lines,
            hidden,
            hidden_cells,
            middles,
            middle_cells,
            state,
            places: Vec::new(),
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
    pub fn step(&mut self) -> Result<Option<Reason>, Fault> {
        (self.stepping, self.state.changed) = (true, false);
        self.state.soil();
        let flow = self.begin(Level::Medium);
        self.stepping = false;
        match flow {
            Ok(()) => Ok(None),
            Err(Stop::Step(reason)) => Ok(Some(reason)),
            Err(Stop::Broken(fault)) => Err(fault),
        }
    }

    /// Ends a deduction, which may have marked nothing new.
    #[inline(always)]
    fn because(&self, reason: Reason) -> Flow {
        if self.stepping && self.state.changed { Err(Stop::Step(reason)) } else { Ok(()) }
    }

    /// The grid that follows from an assumption by the easy and medium rules, unless they break.
    pub fn suppose(&mut self, assume: impl FnOnce(&mut State) -> Flow) -> Option<State> {
        let before = self.state;
        let sound = assume(&mut self.state).and_then(|()| self.run(Level::Medium)).is_ok();
        Some(std::mem::replace(&mut self.state, before)).filter(|_| sound)
    }

    /// Whether a mark on an unknown cell breaks the easy and medium rules.
    pub fn refutes(&mut self, cell: Cell, mark: Mark) -> bool {
        let before = self.state;
        self.state.assume(cell, mark);
        let broken = self.run(Level::Medium).is_err();
        self.state = before;
        broken
    }

    /// Marks every cell that one assumption settles, until there are no more. With a solution to go
    /// by, only the marks that differ from it need trying.
    pub fn probe(&mut self, solution: Option<&Grid>) -> Flow {
        let size = self.puzzle.size();
        let mut fruitless = 0;
        for cell in (0..size.area()).cycle().map(|index| size.cell(index)) {
            if fruitless == size.area() || self.state.is_full() {
                break;
            }
            fruitless += 1;
            for (mark, other) in [(Mark::Ship, Mark::Water), (Mark::Water, Mark::Ship)] {
                let worth_trying = solution.is_none_or(|solution| solution.get(cell) != mark);
                if self.state.mark(cell) == Mark::Unknown
                    && worth_trying
                    && self.refutes(cell, mark)
                {
                    self.state.assume(cell, other);
                    self.run(Level::Medium)?;
                    fruitless = 0;
                }
            }
        }
        Ok(())
    }
}
