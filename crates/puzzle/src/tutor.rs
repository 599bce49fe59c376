//! Solving as a person does, one step at a time and simplest technique first.

use fleetgen_core::Cell;

use crate::logic::{Candidate, Contradiction, Level, NewMarks, Reasoner, State};
use crate::search::{Branch, FIRST_ROUND_NODES, Halt, Search};
use crate::wording::listed;
use crate::{Error, Grid, Limit, Mark, Step, Technique};

/// The nodes to spend on each pass over the cells. Later passes search deeper, on fewer cells.
const PASS_NODES: u64 = 4096;

/// The fewest cells that a pass tries.
const FEWEST_CELLS: u64 = 3;

/// The most candidates that a sentence lists as those that survive a trial.
const MOST_NAMED: usize = 8;

/// A mark on a cell that the solution does not have there.
#[derive(Clone, Copy)]
struct Assumption {
    cell: Cell,
    mark: Mark,
}

/// Takes steps on a grid that agrees with the solution. It uses the solution only to avoid trying
/// assumptions that are true.
pub(crate) struct Tutor<'a> {
    reasoner: Reasoner<'a>,
    solution: &'a Grid,
    limit: Limit<'a>,
}

impl<'a> Tutor<'a> {
    pub fn new(reasoner: Reasoner<'a>, solution: &'a Grid, limit: Limit<'a>) -> Self {
        Self { reasoner, solution, limit }
    }

    /// The simplest step there is, or `None` once the grid is full.
    pub fn next_step(&mut self) -> Result<Option<Step>, Error> {
        if self.reasoner.state.is_full() {
            return Ok(None);
        }
        if let Some(step) = self.plain_step().expect("sound rules agree with the solution") {
            return Ok(Some(step));
        }
        if let Some(assumption) = self.quickest_to_fail()? {
            return Ok(Some(self.assumption_step(assumption)));
        }
        if let Some(step) = self.cases_step() {
            return Ok(Some(step));
        }
        self.search_step().map(Some)
    }

    /// A step by the easy or medium rules.
    fn plain_step(&mut self) -> Result<Option<Step>, Contradiction> {
        let before = self.reasoner.state;
        let Some(reason) = self.reasoner.step()? else { return Ok(None) };
        let marked = self.marked_since(&before);
        let text = self.reasoner.explanation(reason, &before, &marked);
        Ok(Some(Step { technique: reason.technique(), text, cells: marked.0, trial: Vec::new() }))
    }

    fn marked_since(&self, before: &State) -> NewMarks {
        let marks = self.solution.size().cells().map(|cell| (cell, self.reasoner.state.mark(cell)));
        NewMarks(marks.filter(|&(cell, mark)| mark != before.mark(cell)).collect())
    }

    /// The step that led from an earlier grid to this one, with a sentence that opens as given.
    fn describe(&self, before: &State, technique: Technique, opening: &str) -> Step {
        let marked = self.marked_since(before);
        let text = format!("{opening} {}.", marked.conclusion());
        Step { technique, text, cells: marked.0, trial: Vec::new() }
    }

    /// The false assumption about each unknown cell.
    fn assumptions(&self) -> Vec<Assumption> {
        let cells = self.solution.size().cells();
        let unknown = cells.filter(|&cell| self.reasoner.state.mark(cell) == Mark::Unknown);
        unknown.map(|cell| Assumption { cell, mark: self.solution.get(cell).opposite() }).collect()
    }

    /// Settles a cell whose other mark has been refuted.
    fn settle(&mut self, cell: Cell, technique: Technique, opening: &str) -> Step {
        let before = self.reasoner.state;
        self.reasoner.state.assume(cell, self.solution.get(cell));
        self.describe(&before, technique, opening)
    }

    /// The assumption that fails in the fewest plain steps, if any fails by plain steps.
    fn quickest_to_fail(&mut self) -> Result<Option<Assumption>, Error> {
        let before = self.reasoner.state;
        let mut quickest = None;
        let mut fewest_steps = usize::MAX;
        for assumption in self.assumptions() {
            self.limit.check()?;
            if !self.reasoner.refutes(assumption.cell, assumption.mark) {
                continue;
            }
            self.reasoner.state.assume(assumption.cell, assumption.mark);
            let mut steps = 0;
            while steps < fewest_steps && matches!(self.reasoner.step(), Ok(Some(_))) {
                steps += 1;
            }
            if steps < fewest_steps {
                fewest_steps = steps;
                quickest = Some(assumption);
            }
            self.reasoner.state = before;
        }
        Ok(quickest)
    }

    /// Follows an assumption that fails by plain steps, and settles its cell.
    fn assumption_step(&mut self, Assumption { cell, mark }: Assumption) -> Step {
        let before = self.reasoner.state;
        self.reasoner.state.assume(cell, mark);
        let mut trial = Vec::new();
        let objection = loop {
            match self.plain_step() {
                Ok(Some(step)) => trial.push(step),
                Ok(None) => unreachable!("the rules break in any order if they break in one"),
                Err(contradiction) => break self.reasoner.objection(contradiction),
            }
        };
        self.reasoner.state = before;
        let after = match trial.len() {
            0 => String::new(),
            1 => "after one simpler step ".into(),
            steps => format!("after {steps} simpler steps "),
        };
        let word = mark.word();
        let opening = format!("Suppose that {cell} is {word}. Then {after}{objection}. So");
        Step { trial, ..self.settle(cell, Technique::Assumption, &opening) }
    }

    /// Tries each candidate for a ship, from the longest down, until the survivors agree on a cell.
    fn cases_step(&mut self) -> Option<Step> {
        self.reasoner.run(Level::Medium).ok()?;
        let before = self.reasoner.state;
        for candidates in
            self.reasoner.candidates.clone().iter().filter(|candidates| candidates.length > 1)
        {
            let survivors: Vec<(Candidate, State)> = candidates
                .each()
                .filter_map(|candidate| {
                    Some((candidate, self.reasoner.suppose(|state| candidate.mark(state))?))
                })
                .collect();
            for Assumption { cell, .. } in self.assumptions() {
                let truth = self.solution.get(cell);
                if survivors.iter().all(|(_, state)| state.mark(cell) == truth) {
                    self.reasoner.state.assume(cell, truth);
                }
            }
            if self.reasoner.state.is_dirty() {
                let length = candidates.length;
                let tried = candidates.each().count();
                let named = listed(survivors.iter().map(|(candidate, _)| candidate), "and");
                let outcome = match survivors.len() {
                    1 => format!("All but {named} end in a contradiction, and with that one"),
                    left if left == tried => "With every one of them".into(),
                    ..=MOST_NAMED => {
                        format!("All but {named} end in a contradiction, and with each of those")
                    }
                    left => {
                        format!("All but {left} end in a contradiction, and with each of those")
                    }
                };
                let opening = format!(
                    "Try each of the {tried} places for a ship of length {length}, and follow it \
                     with simpler steps. {outcome}"
                );
                return Some(self.describe(&before, Technique::Cases, &opening));
            }
        }
        None
    }

    /// Refutes the assumption that takes the fewest branches, to within a factor of two.
    fn search_step(&mut self) -> Result<Step, Error> {
        let assumptions = self.assumptions();
        for pass in 2..u64::BITS as usize {
            let most_nodes = 1 << pass;
            let cells = (PASS_NODES / most_nodes).max(FEWEST_CELLS);
            let stride = assumptions.len().div_ceil(cells as usize);
            for &assumption in assumptions.iter().skip(pass % stride).step_by(stride) {
                if let Some(step) = self.refute(assumption, most_nodes)? {
                    return Ok(step);
                }
            }
        }
        Err(Error::Undecided)
    }

    /// Settles a cell if a search of some size refutes the assumption about it.
    fn refute(&mut self, assumption: Assumption, most_nodes: u64) -> Result<Option<Step>, Error> {
        let Assumption { cell, mark } = assumption;
        self.limit.check()?;
        let search = |trace| {
            let mut search = Search::new(self.reasoner.clone(), self.limit);
            search.trace = trace;
            search.reasoner.state.assume(cell, mark);
            match search.decide(most_nodes) {
                Ok(_) => Ok(Some(search)),
                Err(Halt::OutOfNodes | Halt::SecondSolution) => Ok(None),
                Err(Halt::Failed(error)) => Err(error),
            }
        };
        // Most searches fail, so only one that succeeds is run again to put its cases in words.
        let Some(mut refutation) = search(None)? else { return Ok(None) };
        if refutation.nodes <= FIRST_ROUND_NODES {
            refutation = search(Some(Vec::new()))?.expect("a search takes the same path each time");
        }
        let word = mark.word();
        let cases = match refutation.nodes - 1 {
            0 | 1 => "Every case ends".into(),
            2 => "Both cases end".into(),
            cases => format!("All {cases} cases end"),
        };
        let opening = format!(
            "Suppose that {cell} is {word}, and try the places for the ships that are left, \
             with simpler steps after each. {cases} in a contradiction. So"
        );
        let trial = nested_cases(&refutation.trace.unwrap_or_default());
        Ok(Some(Step { trial, ..self.settle(cell, Technique::Search, &opening) }))
    }
}

/// The branches of a search as nested steps.
fn nested_cases(branches: &[Branch]) -> Vec<Step> {
    let depth = branches.first().map_or(0, |branch| branch.depth);
    let cases = branches.chunk_by(|_, later| later.depth > depth).map(|case| {
        let (branch, deeper) = case.split_first().expect("a chunk is never empty");
        let candidate = branch.candidate;
        let outcome = branch.objection.as_deref().unwrap_or("each of these further cases fails");
        Step {
            technique: Technique::Cases,
            text: format!(
                "If a ship of length {} lies at {candidate}, {outcome}.",
                candidate.length
            ),
            cells: candidate.cells().map(|cell| (cell, Mark::Ship)).collect(),
            trial: nested_cases(deeper),
        }
    });
    cases.collect()
}
