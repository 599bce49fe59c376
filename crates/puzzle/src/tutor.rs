//! Solving as a person does, one step at a time and simplest technique first.

use fleetgen_core::{Cell, Seed};

use crate::logic::{Contradiction, Level, Reasoner, State};
use crate::search::{Branch, Halt, Search, Strategy};
use crate::{Error, Grid, Limit, Mark, Step, Technique};

/// How a refutation searches. It may be tuned, since it decides the steps of an expert puzzle and
/// never a grade or a seeded puzzle. Only the first round lists its cases, and [`Step::trial`] says
/// how many that is.
const STRATEGY: Strategy = Strategy {
    first_round_nodes: 400,
    round_growth_percent: 50,
    need_weight: 64,
    noise_mask: 255,
    noise_seed: Seed(0),
};

/// The nodes to spend on each pass over the cells, which tries fewer of them as the searches grow.
const PASS_NODES: u64 = 4096;

/// The fewest cells that a pass tries.
const FEWEST_CELLS: u64 = 3;

/// A mark on a cell that the solution does not have there.
#[derive(Clone, Copy)]
struct Assumption {
    cell: Cell,
    mark: Mark,
}

/// Takes steps on a grid that agrees with the solution. Knowing that only saves it from trying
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
        Ok(Some(self.describe(&before, reason.technique(), &format!("{reason}, so"))))
    }

    /// The step that led from an earlier grid to this one, with a sentence that opens as given.
    fn describe(&self, before: &State, technique: Technique, opening: &str) -> Step {
        let marks = self.solution.size().cells().map(|cell| (cell, self.reasoner.state.mark(cell)));
        let cells: Vec<_> = marks.filter(|&(cell, mark)| mark != before.mark(cell)).collect();
        let clauses: Vec<String> =
            [Mark::Ship, Mark::Water].into_iter().filter_map(|mark| clause(&cells, mark)).collect();
        let text = format!("{opening} {}.", clauses.join(", and "));
        Step { technique, text, cells, trial: Vec::new() }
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

    /// The assumption that fails in the fewest plain steps, if any fails so.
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
        let contradiction = loop {
            match self.plain_step() {
                Ok(Some(step)) => trial.push(step),
                Ok(None) => unreachable!("the rules break in any order if they break in one"),
                Err(contradiction) => break contradiction,
            }
        };
        self.reasoner.state = before;
        let after = match trial.len() {
            0 => String::new(),
            1 => "after one simpler step ".into(),
            steps => format!("after {steps} simpler steps "),
        };
        let word = mark.word();
        let opening = format!("Suppose that {cell} is {word}. Then {after}{contradiction}. So");
        Step { trial, ..self.settle(cell, Technique::Assumption, &opening) }
    }

    /// Tries each place for a ship, from the longest down, until the survivors agree on a cell.
    fn cases_step(&mut self) -> Option<Step> {
        self.reasoner.run(Level::Medium).ok()?;
        let before = self.reasoner.state;
        for places in self.reasoner.places.clone().iter().filter(|places| places.length > 1) {
            let survivors: Vec<State> = places
                .each()
                .filter_map(|place| self.reasoner.suppose(|state| place.mark(state)))
                .collect();
            for Assumption { cell, .. } in self.assumptions() {
                let truth = self.solution.get(cell);
                if survivors.iter().all(|state| state.mark(cell) == truth) {
                    self.reasoner.state.assume(cell, truth);
                }
            }
            if self.reasoner.state.is_dirty() {
                let length = places.length;
                let tried = places.each().count();
                let failed = tried - survivors.len();
                let opening = format!(
                    "Try each of the {tried} places for a ship of {length}, and follow it with \
                     simpler steps. {failed} of them end in a contradiction, and in all the others"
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
        let mut search = Search::new(self.reasoner.clone(), STRATEGY, self.limit);
        search.trace = Some(Vec::new());
        search.reasoner.state.assume(cell, mark);
        match search.decide(most_nodes) {
            Ok(_) => {}
            Err(Halt::OutOfNodes | Halt::SecondSolution) => return Ok(None),
            Err(Halt::Limit(error)) => return Err(error),
        }
        let word = mark.word();
        let cases = search.nodes - 1;
        let opening = format!(
            "Suppose that {cell} is {word}, and try the places for the ships that are left, \
             with simpler steps after each. All {cases} cases end in a contradiction. So"
        );
        let trial = nested_cases(&search.trace.unwrap_or_default());
        Ok(Some(Step { trial, ..self.settle(cell, Technique::Search, &opening) }))
    }
}

/// The cells that have one mark, as in "A1, B1 and C1 are water".
fn clause(cells: &[(Cell, Mark)], wanted: Mark) -> Option<String> {
    let marked = cells.iter().filter(|&&(_, mark)| mark == wanted);
    let names: Vec<String> = marked.map(|(cell, _)| cell.to_string()).collect();
    let word = wanted.word();
    match &names[..] {
        [] => None,
        [only] => Some(format!("{only} is {word}")),
        [others @ .., last] => Some(format!("{} and {last} are {word}", others.join(", "))),
    }
}

/// The branches of a search as nested steps.
fn nested_cases(branches: &[Branch]) -> Vec<Step> {
    let depth = branches.first().map_or(0, |branch| branch.depth);
    let cases = branches.chunk_by(|_, later| later.depth > depth).map(|case| {
        let (branch, deeper) = case.split_first().expect("a chunk is never empty");
        let cells: Vec<Cell> = branch.place.cells().collect();
        let place = match cells[..] {
            [first, .., last] => format!("from {first} to {last}"),
            _ => format!("at {}", cells[0]),
        };
        let outcome = match branch.contradiction {
            Some(contradiction) => contradiction.to_string(),
            None => "each of these further cases fails".into(),
        };
        Step {
            technique: Technique::Cases,
            text: format!("If a ship of {} lies {place}, {outcome}.", cells.len()),
            cells: cells.into_iter().map(|cell| (cell, Mark::Ship)).collect(),
            trial: nested_cases(deeper),
        }
    });
    cases.collect()
}
