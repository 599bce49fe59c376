//! Solving as a person does, one step at a time and simplest technique first.

use fleetgen_core::Cell;

use crate::explain::word;
use crate::logic::{Fault, Level, Place, Reasoner, State, cell_at};
use crate::solve::{Branch, Halt, Search};
use crate::{Error, Grid, Limit, Mark, Step, Technique};

/// Takes steps on a grid that agrees with the solution. Knowing that only saves it from trying
/// assumptions that are true.
pub(crate) struct Tutor<'a> {
    pub reasoner: Reasoner<'a>,
    pub solution: &'a Grid,
    pub limit: Limit<'a>,
}

impl Tutor<'_> {
    pub fn next(&mut self) -> Result<Option<Step>, Error> {
        if self.reasoner.state.is_full() {
            return Ok(None);
        } else if let Some(step) = self.plain_step().expect("sound rules agree with the solution") {
            return Ok(Some(step));
        } else if let Some(step) = self.assumption()? {
            return Ok(Some(step));
        }
        self.cases().map_or_else(|| self.search(), Ok).map(Some)
    }

    fn plain_step(&mut self) -> Result<Option<Step>, Fault> {
        let before = self.reasoner.state;
        Ok(self
            .reasoner
            .step()?
            .map(|reason| self.describe(&before, reason.technique(), &format!("{reason}, so"))))
    }

    /// The step that led from an earlier grid to this one, with a sentence that opens as given.
    fn describe(&self, before: &State, technique: Technique, opening: &str) -> Step {
        let marks = self.solution.size().cells().map(|cell| (cell, self.reasoner.state.mark(cell)));
        let cells: Vec<_> = marks.filter(|&(cell, mark)| mark != before.mark(cell)).collect();
        let clause = |mark: Mark| {
            let names: Vec<String> =
                cells.iter().filter(|cell| cell.1 == mark).map(|cell| cell.0.to_string()).collect();
            let (last, others) = names.split_last()?;
            Some(match others {
                [] => format!("{last} is {}", word(mark)),
                _ => format!("{} and {last} are {}", others.join(", "), word(mark)),
            })
        };
        let clauses: Vec<String> =
            [Mark::Ship, Mark::Water].into_iter().filter_map(clause).collect();
        Step {
            technique,
            text: format!("{opening} {}.", clauses.join(", and ")),
            cells,
            trial: Vec::new(),
        }
    }

    /// Each unknown cell with the mark that it does not have in the solution.
    fn false_marks(&self) -> Vec<(Cell, Mark)> {
        let unknown = self
            .solution
            .size()
            .cells()
            .filter(|&cell| self.reasoner.state.mark(cell) == Mark::Unknown);
        unknown
            .map(|cell| {
                (cell, if self.solution.get(cell) == Mark::Ship { Mark::Water } else { Mark::Ship })
            })
            .collect()
    }

    /// Settles a cell whose other mark has been refuted.
    fn refuted(&mut self, cell: Cell, technique: Technique, opening: &str) -> Step {
        let before = self.reasoner.state;
        self.reasoner.state.assume(cell, self.solution.get(cell));
        self.describe(&before, technique, opening)
    }

    /// The assumption that fails in the fewest steps.
    fn assumption(&mut self) -> Result<Option<Step>, Error> {
        let (before, mut best) = (self.reasoner.state, None::<(usize, Cell, Mark)>);
        for (cell, mark) in self.false_marks() {
            self.limit.check()?;
            if self.reasoner.refutes(cell, mark) {
                self.reasoner.state.assume(cell, mark);
                let most = best.map_or(usize::MAX, |best| best.0);
                let steps =
                    (0..most).take_while(|_| matches!(self.reasoner.step(), Ok(Some(_)))).count();
                best = if steps < most { Some((steps, cell, mark)) } else { best };
                self.reasoner.state = before;
            }
        }
        let Some((_, cell, mark)) = best else { return Ok(None) };
        self.reasoner.state.assume(cell, mark);
        let mut trial = Vec::new();
        let fault = loop {
            match self.plain_step() {
                Ok(step) => {
                    trial.push(step.expect("the rules break in any order if they break in one"))
                }
                Err(fault) => break fault,
            }
        };
        self.reasoner.state = before;
        let after = match trial.len() {
            0 => String::new(),
            1 => "after one simpler step ".into(),
            steps => format!("after {steps} simpler steps "),
        };
        let opening = format!("Suppose that {cell} is {}. Then {after}{fault}. So", word(mark));
        Ok(Some(Step { trial, ..self.refuted(cell, Technique::Assumption, &opening) }))
    }

    /// Tries each place for a ship, from the longest down, until the survivors agree on a cell.
    fn cases(&mut self) -> Option<Step> {
        self.reasoner.run(Level::Medium).ok()?;
        let before = self.reasoner.state;
        for places in self.reasoner.places.clone().iter().filter(|places| places.length > 1) {
            let survivors: Vec<State> = places
                .each()
                .filter_map(|place| self.reasoner.suppose(|state| place.mark(state)))
                .collect();
            for (cell, _) in self.false_marks() {
                if survivors.iter().all(|state| state.mark(cell) == self.solution.get(cell)) {
                    self.reasoner.state.assume(cell, self.solution.get(cell));
                }
            }
            if self.reasoner.state.is_dirty() {
                let (length, tried) = (places.length, places.each().count());
                let opening = format!(
                    "Try each of the {tried} places for a ship of {length}, and follow it with simpler steps. \
                     {} of them end in a contradiction, and in all the others",
                    tried - survivors.len()
                );
                return Some(self.describe(&before, Technique::Cases, &opening));
            }
        }
        None
    }

    /// The assumption whose refutation has the fewest branches, to within a factor of two.
    fn search(&mut self) -> Result<Step, Error> {
        /// The nodes to spend on each round, which then tries fewer cells as the searches grow.
        const ROUND_NODES: u64 = 4096;
        let marks = self.false_marks();
        for most in (2..64).map(|power| 1 << power) {
            let step = marks.len().div_ceil((ROUND_NODES / most).max(3) as usize);
            for &(cell, mark) in marks.iter().skip(most.ilog2() as usize % step).step_by(step) {
                self.limit.check()?;
                let mut search = Search::new(self.reasoner.clone(), self.limit);
                search.trace = Some(Vec::new());
                search.reasoner.state.assume(cell, mark);
                match search.decide(most) {
                    Ok(()) => {
                        let (word, cases) = (word(mark), search.nodes - 1);
                        let opening = format!(
                            "Suppose that {cell} is {word}, and try the places for the ships that are left, with simpler \
                             steps after each. All {cases} cases end in a contradiction. So"
                        );
                        let trial = cases_of(&search.trace.unwrap_or_default());
                        return Ok(Step {
                            trial,
                            ..self.refuted(cell, Technique::Search, &opening)
                        });
                    }
                    Err(Halt::Limit(error)) => return Err(error),
                    Err(_) => {}
                }
            }
        }
        Err(Error::Undecided)
    }
}

/// The branches of a search as nested steps.
fn cases_of(branches: &[Branch]) -> Vec<Step> {
    let depth = branches.first().map_or(0, |branch| branch.0);
    let cases = branches.chunk_by(|_, later| later.0 > depth).map(|case| {
        let (_, Place { axis, line, start, length }, fault) = case[0];
        let cells: Vec<_> =
            (start..start + length).map(|along| (cell_at(axis, line, along), Mark::Ship)).collect();
        let place = match cells[..] {
            [(first, _), .., (last, _)] => format!("from {first} to {last}"),
            _ => format!("at {}", cells[0].0),
        };
        let outcome =
            fault.map_or("each of these further cases fails".into(), |fault| fault.to_string());
        let text = format!("If a ship of {length} lies {place}, {outcome}.");
        Step { technique: Technique::Cases, cells, text, trial: cases_of(&case[1..]) }
    });
    cases.collect()
}
