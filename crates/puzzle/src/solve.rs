//! Finding and counting solutions.

use fleetgen_core::Seed;

use crate::logic::{Level, Reasoner, Stop};
use crate::search::{Halt, Search, Strategy};
use crate::{Error, Grid, Limit, Puzzle};

/// How solving and counting search. It may be tuned freely, since the generator has its own. It
/// decides only the speed, and which solution is shown where there are several.
const STRATEGY: Strategy = Strategy {
    first_round_nodes: 400,
    round_growth_percent: 50,
    need_weight: 64,
    noise_mask: 255,
    noise_seed: Seed(0),
};

/// What a search found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solved {
    /// The number of solutions, or `None` if time ran out. [`Puzzle::solve`] stops at 2.
    pub solutions: Option<u64>,
    /// One solution.
    pub solution: Option<Grid>,
    /// Why there is none, if so.
    pub reason: Option<String>,
}

impl Solved {
    fn none(reason: impl ToString) -> Self {
        Self { solutions: Some(0), solution: None, reason: Some(reason.to_string()) }
    }
}

impl Puzzle {
    /// Whether there is no solution, one or several.
    ///
    /// ```
    /// use fleetgen_puzzle::{Limit, read_puzzles};
    ///
    /// let puzzle = &read_puzzles("fleet: 2 1\n... 2\n... 0\no.. 1\n1 1 1")?[0];
    /// let solved = puzzle.solve(Limit::default())?;
    /// assert_eq!(solved.solutions, Some(1));
    /// assert_eq!(solved.solution.unwrap().rows(), [".##", "...", "#.."]);
    /// # Ok::<(), fleetgen_puzzle::Error>(())
    /// ```
    pub fn solve(&self, limit: Limit<'_>) -> Result<Solved, Error> {
        self.search(limit, |search| search.decide(u64::MAX))
    }

    /// As [`Puzzle::solve`], with the full number of solutions.
    pub fn count(&self, limit: Limit<'_>) -> Result<Solved, Error> {
        self.search(limit, |search| search.count())
    }

    /// The one solution.
    pub fn solution(&self, limit: Limit<'_>) -> Result<Grid, Error> {
        let solved = self.solve(limit)?;
        match (solved.solutions, solved.solution) {
            (Some(1), Some(solution)) => Ok(solution),
            (Some(0), _) => Err(Error::NoSolution(solved.reason.unwrap_or_default())),
            (Some(_), _) => Err(Error::SeveralSolutions),
            (None, _) => Err(Error::Undecided),
        }
    }

    fn search(
        &self,
        limit: Limit<'_>,
        run: fn(&mut Search<'_>) -> Result<u64, Halt>,
    ) -> Result<Solved, Error> {
        if let Some(reason) = self.miscount() {
            return Ok(Solved::none(reason));
        }
        let mut search = Search::new(Reasoner::new(self), STRATEGY, limit);
        if let Err(Stop::Broken(contradiction)) = search.reasoner.begin(Level::Medium) {
            return Ok(Solved::none(search.reasoner.objection(contradiction)));
        }
        let solutions = match run(&mut search) {
            Ok(0) => {
                let reason = "no arrangement of the fleet fits the counts and the hints";
                return Ok(Solved::none(reason));
            }
            Ok(solutions) => Some(solutions),
            Err(Halt::SecondSolution) => Some(2),
            Err(Halt::OutOfNodes | Halt::Limit(Error::Undecided)) => None,
            Err(Halt::Limit(error)) => return Err(error),
        };
        Ok(Solved { solutions, solution: search.found.into_iter().next(), reason: None })
    }
}
