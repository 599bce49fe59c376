//! Making puzzles with one solution, of an exact grade, and with no hint to spare.
//!
//! An attempt takes a random board, reveals cells until the simple rules solve it, and then takes
//! back each hint that the grade can do without. Fewer hints never make a puzzle easier, so one
//! pass leaves none that could go. The attempt fails if the result is easier than was asked.

use fleetgen_core::random::{Purpose, Rng};
use fleetgen_core::{Batch, Board, Cell, Draw, Game, Progress, Sampler, Seed, Size};

use crate::logic::{Level, Reasoner};
use crate::puzzle::puzzle_rules;
use crate::solve::{Halt, Search};
use crate::{Difficulty, Error, Grid, Limit, Mark, Puzzle, usual_fleet};

/// Boards up to this area are uniform where the core can sample them so. Larger ones, whose
/// counting tables would take seconds, are placed ship by ship.
const UNIFORM_AREA: usize = 100;

/// Attempts at one puzzle, times the area of its board.
const EFFORT: usize = 2_000_000;

/// The most nodes for deciding whether an expert puzzle can lose a hint. Past it the attempt is
/// dropped, so that no claim rests on a search that did not finish.
const MOST_NODES: u64 = 100_000;

/// The most attempts dropped for that reason. At 20x20, about three in four are.
const MOST_TOO_COSTLY: usize = 40;

/// The nodes for looking for a second solution before trying assumptions, which cost more.
const QUICK_NODES: u64 = 30;

/// What kind of puzzle to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recipe {
    /// The exact grade.
    pub difficulty: Difficulty,
    /// How many of the row and column counts are hidden.
    pub hidden_counts: usize,
}

impl From<Difficulty> for Recipe {
    fn from(difficulty: Difficulty) -> Self {
        Self { difficulty, hidden_counts: 0 }
    }
}

/// Makes puzzles of one size and fleet.
pub struct Generator(Sampler);

impl Generator {
    /// Prepares the sampler of boards.
    pub fn new(size: Size, fleet: &[usize], progress: &Progress) -> Result<Self, Error> {
        let game = Game::new(&puzzle_rules(size, fleet)?);
        let uniform =
            (size.area() <= UNIFORM_AREA).then(|| Sampler::new(&game, Draw::Uniform, progress));
        Ok(Self(match uniform {
            None | Some(Err(fleetgen_core::Error::TooHard)) => {
                Sampler::new(&game, Draw::Sequential, progress)?
            }
            Some(sampler) => sampler?,
        }))
    }

    /// Puzzle `index` of a seed, with its solution. It depends on no other puzzle.
    pub fn puzzle(
        &self,
        recipe: Recipe,
        seed: Seed,
        index: u64,
        limit: Limit<'_>,
    ) -> Result<(Puzzle, Grid), Error> {
        let (rules, Recipe { difficulty, hidden_counts }) = (self.0.rules(), recipe);
        let size = rules.size();
        if hidden_counts > size.width() + size.height() {
            return Err(Error::TooManyHidden { hidden: hidden_counts, size });
        }
        let fleet: Vec<usize> = rules.ships().iter().map(|ship| ship.length).collect();
        // Each recipe has boards of its own, so that one booklet gives no solution away.
        let kind = (hidden_counts as u64) << 8 | difficulty as u64;
        let own_seed = Seed(Rng::new(seed, Purpose::Puzzles, kind).word());
        let mut rng = Rng::new(own_seed, Purpose::Puzzles, index);
        let attempts = EFFORT / size.area().max(UNIFORM_AREA);
        let (mut batch, mut tried, mut too_costly) = (Batch::new(rules), 0, 0);
        while tried < attempts && too_costly < MOST_TOO_COSTLY {
            tried += 1;
            self.0.fill(Seed(rng.word()), 0..1, &mut batch, limit.progress)?;
            let solution = Grid::from(
                &Board::new(rules, batch.positions()).expect("a sampler gives legal boards"),
            );
            let mut counts: Vec<Option<usize>> =
                solution.counts().concat().into_iter().map(Some).collect();
            let mut lines: Vec<usize> = (0..counts.len()).collect();
            rng.shuffle(&mut lines);
            lines[..hidden_counts].iter().for_each(|&line| counts[line] = None);
            let columns = counts.split_off(size.height());
            let mut attempt = Attempt {
                puzzle: Puzzle::new(size, &fleet, counts, columns, &[])?,
                solution,
                limit,
            };
            let reached = attempt.reaches(difficulty, &mut rng)?;
            too_costly += usize::from(reached.is_none());
            if reached == Some(true) {
                attempt.puzzle.hints.sort();
                attempt.puzzle.id = name(size, &fleet, recipe, seed, index);
                return Ok((attempt.puzzle, attempt.solution));
            }
        }
        Err(match too_costly {
            MOST_TOO_COSTLY => Error::TooCostly(size),
            _ => Error::NotFound { difficulty, attempts: tried },
        })
    }
}

/// Such as `10x10-hard-7-1`, with the hidden counts and the fleet where they are not the usual.
fn name(size: Size, fleet: &[usize], recipe: Recipe, seed: Seed, index: u64) -> String {
    let mut name = format!("{size}-{}-{seed}-{}", recipe.difficulty, index + 1);
    if recipe.hidden_counts > 0 {
        name += &format!("-hidden{}", recipe.hidden_counts);
    }
    if usual_fleet(size).as_deref() != Ok(fleet) {
        let lengths: Vec<String> = fleet.iter().map(usize::to_string).collect();
        name += &format!("-fleet{}", lengths.join("."));
    }
    name
}

struct Attempt<'a> {
    puzzle: Puzzle,
    solution: Grid,
    limit: Limit<'a>,
}

impl Attempt<'_> {
    /// Chooses the hints, and says whether the puzzle then has the grade, unless that costs too
    /// much to decide.
    fn reaches(&mut self, difficulty: Difficulty, rng: &mut Rng) -> Result<Option<bool>, Error> {
        let mut cells: Vec<Cell> = self.puzzle.size().cells().collect();
        rng.shuffle(&mut cells);
        // Revealed parts say more than water does, and players prefer them, so most come first.
        cells.sort_by_cached_key(|&cell| {
            rng.index(if self.solution.get(cell) == Mark::Ship { 10 } else { 60 })
        });
        loop {
            self.limit.check()?;
            let reasoner = self.reasoned(difficulty);
            let Some(&cell) =
                cells.iter().find(|&&cell| reasoner.state.mark(cell) == Mark::Unknown)
            else {
                break;
            };
            self.puzzle.hints.extend(self.solution.part(cell).map(|part| (cell, part)));
        }
        let mut simpler = true;
        for at in (0..self.puzzle.hints.len()).rev() {
            let hint = self.puzzle.hints.remove(at);
            match self.solved_within(difficulty)? {
                Verdict::Solved { simply } => simpler = simply,
                Verdict::Unsolved => self.puzzle.hints.insert(at, hint),
                Verdict::TooCostly => return Ok(None),
            }
        }
        Ok(Some(match difficulty {
            Difficulty::Easy => true,
            Difficulty::Medium => !self.reasoned(Difficulty::Easy).state.is_full(),
            Difficulty::Hard => !simpler,
            Difficulty::Expert => {
                !simpler && self.solved_within(Difficulty::Hard)? == Verdict::Unsolved
            }
        }))
    }

    /// The grid after the rules of a grade that need no assumption.
    fn reasoned(&self, difficulty: Difficulty) -> Reasoner<'_> {
        let mut reasoner = Reasoner::new(&self.puzzle);
        let level = if difficulty == Difficulty::Easy { Level::Easy } else { Level::Medium };
        reasoner.begin(level).expect("sound rules agree with the solution");
        reasoner
    }

    fn solved_within(&self, difficulty: Difficulty) -> Result<Verdict, Error> {
        self.limit.check()?;
        let mut reasoner = self.reasoned(difficulty);
        if reasoner.state.is_full() {
            return Ok(Verdict::Solved { simply: true });
        } else if difficulty < Difficulty::Hard {
            return Ok(Verdict::Unsolved);
        }
        let mut search = Search::new(reasoner.clone(), self.limit);
        search.found.push(self.solution.clone());
        match (
            search.decide(if difficulty == Difficulty::Hard { QUICK_NODES } else { MOST_NODES }),
            difficulty,
        ) {
            (Err(Halt::Limit(error)), _) => Err(error),
            (Err(Halt::Enough), _) => Ok(Verdict::Unsolved),
            (_, Difficulty::Hard) => {
                reasoner.probe(Some(&self.solution)).expect("sound rules agree with the solution");
                Ok(if reasoner.state.is_full() {
                    Verdict::Solved { simply: false }
                } else {
                    Verdict::Unsolved
                })
            }
            (Ok(()), _) => Ok(Verdict::Solved { simply: false }),
            (Err(Halt::OutOfNodes), _) => Ok(Verdict::TooCostly),
        }
    }
}

#[derive(PartialEq)]
enum Verdict {
    /// `simply` says that it needs no assumption.
    Solved {
        simply: bool,
    },
    Unsolved,
    TooCostly,
}
