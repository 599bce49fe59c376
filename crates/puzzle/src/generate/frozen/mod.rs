//! The puzzles of stream version 1. **This module is frozen: nothing in it may be tuned.**
//!
//! A seed must give the same puzzles in every release. Each number here, and the order of each draw
//! from the random generator, decides some of them. That includes the budgets: an expert attempt is
//! dropped when its proof takes too many nodes. A better generator is a new stream version.
//!
//! The puzzles also depend on the core's samplers, on what the rules in `logic` can deduce, and on
//! the order of `search`. The tests in `pins` guard all of these.
//!
//! An attempt takes a random board, reveals cells until the simple rules solve it, and then removes
//! each hint that the grade does not need. Fewer hints never make a puzzle easier, so one
//! pass leaves none that could go. The attempt fails if the result is easier than was asked.

#[cfg(test)]
mod pins;

use fleetgen_core::random::{Purpose, Rng};
use fleetgen_core::{Batch, Board, Cell, Draw, Game, Progress, Rules, Sampler, Seed, Size};

use super::recipe::Recipe;
use crate::logic::{Level, Reasoner};
use crate::puzzle::standard_fleet;
use crate::search::{Halt, Search};
use crate::{Difficulty, Error, Grid, Limit, Mark, Puzzle};

/// Boards up to this area are uniform where the core can sample them so. Larger ones, whose
/// counting tables would take seconds, are placed ship by ship.
const UNIFORM_AREA: usize = 100;

/// A puzzle gets this many attempts, divided by the area of its board.
const EFFORT: usize = 2_000_000;

/// A smaller board gets only as many attempts as one of this area.
const LEAST_EFFORT_AREA: usize = 100;

/// How much the proofs of an expert puzzle may cost.
#[derive(Clone, Copy)]
pub(super) struct Budget {
    /// The most nodes for deciding whether it can lose a hint. Past that the attempt is dropped, so
    /// that no claim rests on a search that did not finish.
    most_nodes: u64,
    /// The request fails when this many attempts are dropped. At 20x20, about three in four are.
    most_too_costly: usize,
}

pub(super) const BUDGET: Budget = Budget { most_nodes: 100_000, most_too_costly: 40 };

/// A hard puzzle is first searched for a second solution for this many nodes, since that is cheaper
/// than trying assumptions.
const QUICK_NODES: u64 = 30;

/// Cells are revealed in the order of a random key below one of these bounds. Parts of ships say
/// more than water does, and players prefer them, so most come first.
const SHIP_KEYS: usize = 10;
const WATER_KEYS: usize = 60;

/// The longest ship of any usual fleet.
const LONGEST_USUAL_SHIP: usize = 8;

/// The fleet that puzzle books use for a size: the largest standard one that leaves the board no
/// fuller than 6x6 is with 3,2,2,1,1,1. For 10x10 it is the `russian` fleet.
pub fn usual_fleet(size: Size) -> Result<Vec<usize>, Error> {
    let fits = |fleet: &Vec<usize>| {
        let cells: usize = fleet.iter().sum();
        let longest = fleet[0];
        36 * cells <= 10 * size.area() && 2 * longest <= size.width().max(size.height())
    };
    (1..=LONGEST_USUAL_SHIP).map(standard_fleet).rfind(fits).ok_or(Error::NoUsualFleet(size))
}

/// How many counts to hide for someone who names no number: a quarter of them, rounded up.
pub(super) fn usual_hidden_counts(size: Size) -> usize {
    (size.width() + size.height()).div_ceil(4)
}

/// The source of the solutions.
pub(super) fn sampler(rules: &Rules, progress: &Progress) -> Result<Sampler, fleetgen_core::Error> {
    let game = Game::new(rules);
    if rules.size().area() <= UNIFORM_AREA {
        match Sampler::new(&game, Draw::Uniform, progress) {
            Err(fleetgen_core::Error::TooHard) => {}
            uniform => return uniform,
        }
    }
    Sampler::new(&game, Draw::Sequential, progress)
}

/// The number of a grade in the seed.
fn grade_number(difficulty: Difficulty) -> u64 {
    match difficulty {
        Difficulty::Easy => 0,
        Difficulty::Medium => 1,
        Difficulty::Hard => 2,
        Difficulty::Expert => 3,
    }
}

/// One puzzle of a stream.
pub(super) struct SeededPuzzle<'a> {
    pub sampler: &'a Sampler,
    pub recipe: Recipe,
    pub seed: Seed,
    pub index: u64,
    pub limit: Limit<'a>,
}

impl SeededPuzzle<'_> {
    /// The puzzle and its solution. Only tests pass any budget but [`BUDGET`].
    pub fn puzzle(&self, budget: Budget) -> Result<(Puzzle, Grid), Error> {
        let difficulty = self.recipe.difficulty;
        let size = self.sampler.rules().size();
        let attempts = EFFORT / size.area().max(LEAST_EFFORT_AREA);
        let mut rng = self.rng();
        let mut batch = Batch::new(self.sampler.rules());
        let mut too_costly = 0;
        for _ in 0..attempts {
            let solution = self.draw_solution(&mut rng, &mut batch)?;
            let puzzle = self.without_hints(&solution, &mut rng)?;
            let mut attempt = Attempt { puzzle, solution, budget, limit: self.limit };
            attempt.reveal(difficulty, &mut rng)?;
            match attempt.remove_redundant_hints(difficulty)? {
                AttemptResult::Reached => {
                    attempt.puzzle.hints.sort();
                    attempt.puzzle.id = self.name(&attempt.puzzle);
                    return Ok((attempt.puzzle, attempt.solution));
                }
                AttemptResult::TooEasy => {}
                AttemptResult::TooCostly => too_costly += 1,
            }
            if too_costly == budget.most_too_costly {
                return Err(Error::TooCostly(size));
            }
        }
        Err(Error::NotFound { difficulty, attempts })
    }

    /// Each recipe has boards of its own, so that one booklet never reveals the solutions of
    /// another.
    fn rng(&self) -> Rng {
        let Recipe { difficulty, hidden_counts } = self.recipe;
        let recipe_number = (hidden_counts as u64) << 8 | grade_number(difficulty);
        let recipe_seed = Seed(Rng::new(self.seed, Purpose::Puzzles, recipe_number).word());
        Rng::new(recipe_seed, Purpose::Puzzles, self.index)
    }

    fn draw_solution(&self, rng: &mut Rng, batch: &mut Batch) -> Result<Grid, Error> {
        self.sampler.fill(Seed(rng.word()), 0..1, batch, self.limit.progress)?;
        let board = Board::new(self.sampler.rules(), batch.placements());
        Ok(Grid::from(&board.expect("a sampler gives legal boards")))
    }

    /// The puzzle with the counts of a solution, of which some are hidden at random.
    fn without_hints(&self, solution: &Grid, rng: &mut Rng) -> Result<Puzzle, Error> {
        let mut counts: Vec<_> = solution.counts().concat().into_iter().map(Some).collect();
        let mut lines: Vec<usize> = (0..counts.len()).collect();
        rng.shuffle(&mut lines);
        for &line in &lines[..self.recipe.hidden_counts] {
            counts[line] = None;
        }
        let columns = counts.split_off(solution.size().height());
        let fleet: Vec<_> = self.sampler.rules().ships().iter().map(|ship| ship.length).collect();
        Puzzle::new(solution.size(), &fleet, counts, columns, &[])
    }

    /// Such as `10x10-hard-7-1`, with the hidden counts and the fleet where they are not the usual.
    fn name(&self, puzzle: &Puzzle) -> String {
        let Recipe { difficulty, hidden_counts } = self.recipe;
        let size = puzzle.size();
        let mut name = format!("{size}-{difficulty}-{}-{}", self.seed, self.index + 1);
        if hidden_counts > 0 {
            name += &format!("-hidden{hidden_counts}");
        }
        if usual_fleet(size) != Ok(puzzle.fleet()) {
            let lengths: Vec<String> = puzzle.lengths().map(|length| length.to_string()).collect();
            name += &format!("-fleet{}", lengths.join("."));
        }
        name
    }
}

/// How an attempt ends.
enum AttemptResult {
    /// The puzzle has the grade that was asked for.
    Reached,
    TooEasy,
    TooCostly,
}

/// Whether the techniques of a grade solve a puzzle.
#[derive(Clone, Copy, PartialEq)]
enum Solvability {
    /// They solve it with no assumption.
    Direct,
    /// They solve it, but only by assumptions.
    ByAssumptions,
    Unsolved,
    /// The budget ran out before that was known.
    TooCostly,
}

/// One attempt to make a puzzle from a board.
struct Attempt<'a> {
    puzzle: Puzzle,
    solution: Grid,
    budget: Budget,
    limit: Limit<'a>,
}

impl Attempt<'_> {
    /// Reveals cells until the rules that need no assumption solve the puzzle.
    fn reveal(&mut self, difficulty: Difficulty, rng: &mut Rng) -> Result<(), Error> {
        let mut cells: Vec<Cell> = self.puzzle.size().cells().collect();
        rng.shuffle(&mut cells);
        let mut keyed: Vec<(usize, Cell)> = Vec::with_capacity(cells.len());
        for cell in cells {
            let keys = if self.solution.get(cell) == Mark::Ship { SHIP_KEYS } else { WATER_KEYS };
            keyed.push((rng.index(keys), cell));
        }
        keyed.sort_by_key(|&(key, _)| key);
        loop {
            self.limit.check()?;
            let state = self.reasoned(difficulty).state;
            let mut in_order = keyed.iter().map(|&(_, cell)| cell);
            let Some(cell) = in_order.find(|&cell| state.mark(cell) == Mark::Unknown) else {
                return Ok(());
            };
            let part = self.solution.part(cell).expect("a solution has no unknown cell");
            self.puzzle.hints.push((cell, part));
        }
    }

    /// Removes each hint that the grade does not need, from the last revealed to the first.
    fn remove_redundant_hints(&mut self, difficulty: Difficulty) -> Result<AttemptResult, Error> {
        let mut needs_assumptions = false;
        for at in (0..self.puzzle.hints.len()).rev() {
            let hint = self.puzzle.hints.remove(at);
            match self.solvability(difficulty)? {
                Solvability::Direct => needs_assumptions = false,
                Solvability::ByAssumptions => needs_assumptions = true,
                Solvability::Unsolved => self.puzzle.hints.insert(at, hint),
                Solvability::TooCostly => return Ok(AttemptResult::TooCostly),
            }
        }
        let hard_enough = match difficulty {
            Difficulty::Easy => true,
            Difficulty::Medium => !self.reasoned(Difficulty::Easy).state.is_full(),
            Difficulty::Hard => needs_assumptions,
            Difficulty::Expert => {
                needs_assumptions && self.solvability(Difficulty::Hard)? == Solvability::Unsolved
            }
        };
        Ok(if hard_enough { AttemptResult::Reached } else { AttemptResult::TooEasy })
    }

    /// The grid after the rules of a grade that need no assumption.
    fn reasoned(&self, difficulty: Difficulty) -> Reasoner<'_> {
        let mut reasoner = Reasoner::new(&self.puzzle);
        let level = if difficulty == Difficulty::Easy { Level::Easy } else { Level::Medium };
        reasoner.begin(level).expect("sound rules agree with the solution");
        reasoner
    }

    fn solvability(&self, difficulty: Difficulty) -> Result<Solvability, Error> {
        self.limit.check()?;
        let reasoner = self.reasoned(difficulty);
        if reasoner.state.is_full() {
            return Ok(Solvability::Direct);
        }
        match difficulty {
            Difficulty::Easy | Difficulty::Medium => Ok(Solvability::Unsolved),
            Difficulty::Hard => self.by_single_assumptions(reasoner),
            Difficulty::Expert => self.by_search(reasoner, self.budget.most_nodes),
        }
    }

    fn by_single_assumptions(&self, mut reasoner: Reasoner<'_>) -> Result<Solvability, Error> {
        if self.by_search(reasoner.clone(), QUICK_NODES)? == Solvability::Unsolved {
            return Ok(Solvability::Unsolved);
        }
        reasoner.probe(Some(&self.solution)).expect("sound rules agree with the solution");
        let solved = reasoner.state.is_full();
        Ok(if solved { Solvability::ByAssumptions } else { Solvability::Unsolved })
    }

    fn by_search(&self, reasoner: Reasoner<'_>, most_nodes: u64) -> Result<Solvability, Error> {
        match search_for_another(reasoner, &self.solution, self.limit).decide(most_nodes) {
            Ok(_) => Ok(Solvability::ByAssumptions),
            Err(Halt::SecondSolution) => Ok(Solvability::Unsolved),
            Err(Halt::OutOfNodes) => Ok(Solvability::TooCostly),
            Err(Halt::Failed(error)) => Err(error),
        }
    }
}

/// A search that ends at the first solution other than the known one.
fn search_for_another<'a>(reasoner: Reasoner<'a>, known: &Grid, limit: Limit<'a>) -> Search<'a> {
    let mut search = Search::new(reasoner, limit);
    search.found.push(known.clone());
    search
}
