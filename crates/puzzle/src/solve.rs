//! Finding and counting solutions.

use fleetgen_core::text::grouped;
use serde::Serialize;

use crate::logic::{Level, Reasoner, Stop};
use crate::search::{Halt, Search};
use crate::{Error, Grid, Limit, Puzzle};

const NOTHING_FITS: &str = "no arrangement of the fleet fits the counts and the hints";

/// How many solutions a puzzle has.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct SolveReport {
    /// The puzzle's name.
    pub id: String,
    /// The number of solutions, or `None` if time ran out. [`Puzzle::solve`] stops at 2.
    pub solutions: Option<u64>,
    /// One solution.
    pub solution: Option<Grid>,
    /// The result in words. If time ran out, a front end may add how to allow more.
    pub verdict: String,
}

impl Puzzle {
    /// Finds whether there is no solution, one or several.
    ///
    /// ```
    /// use fleetgen_puzzle::{Limit, read_puzzles};
    ///
    /// let puzzle = &read_puzzles("fleet: 1\n.. 1\n0 1")?[0];
    /// assert_eq!(
    ///     serde_json::to_string(&puzzle.solve(Limit::default())?)?,
    ///     r#"{"id":"1","solutions":1,"solution":[".#"],"verdict":"one solution"}"#
    /// );
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve(&self, limit: Limit<'_>) -> Result<SolveReport, Error> {
        self.report(limit, |search| search.decide(u64::MAX))
    }

    /// Counts all the solutions.
    pub fn count(&self, limit: Limit<'_>) -> Result<SolveReport, Error> {
        self.report(limit, |search| search.count())
    }

    /// The only solution. This fails if there is none, or if there are several.
    pub fn solution(&self, limit: Limit<'_>) -> Result<Grid, Error> {
        let mut search = self.start_search(limit)?;
        match search.decide(u64::MAX) {
            Ok(_) => search.found.pop().ok_or_else(|| Error::NoSolution(NOTHING_FITS.into())),
            Err(Halt::SecondSolution) => Err(Error::SeveralSolutions),
            Err(Halt::OutOfNodes) => Err(Error::Undecided),
            Err(Halt::Failed(error)) => Err(error),
        }
    }

    /// Prepares a search, unless the counts or the simple rules already show a contradiction.
    fn start_search<'a>(&'a self, limit: Limit<'a>) -> Result<Search<'a>, Error> {
        if let Some(reason) = self.miscount() {
            return Err(Error::NoSolution(reason));
        }
        let mut search = Search::new(Reasoner::new(self), limit);
        if let Err(Stop::Broken(contradiction)) = search.reasoner.begin(Level::Medium) {
            return Err(Error::NoSolution(search.reasoner.objection(contradiction)));
        }
        Ok(search)
    }

    fn report(
        &self,
        limit: Limit<'_>,
        run: fn(&mut Search<'_>) -> Result<u64, Halt>,
    ) -> Result<SolveReport, Error> {
        let mut solution = None;
        let result = self.start_search(limit).map_err(Halt::Failed).and_then(|mut search| {
            let result = run(&mut search);
            solution = search.found.into_iter().next();
            result
        });
        let (solutions, verdict) = match result {
            Ok(0) => (Some(0), format!("no solution: {NOTHING_FITS}")),
            Ok(1) => (Some(1), "one solution".into()),
            Ok(solutions) => (Some(solutions), format!("{} solutions", grouped(solutions))),
            Err(Halt::SecondSolution) => (Some(2), "several solutions".into()),
            Err(Halt::Failed(Error::NoSolution(reason))) => {
                (Some(0), format!("no solution: {reason}"))
            }
            Err(Halt::OutOfNodes | Halt::Failed(Error::Undecided)) => {
                (None, "undecided within the time limit".into())
            }
            Err(Halt::Failed(error)) => return Err(error),
        };
        Ok(SolveReport { id: self.id.clone(), solutions, solution, verdict })
    }
}
