//! Making puzzles with one solution, of an exact grade, and with no redundant hint.
//!
//! This module is the interface. All that decides which puzzle a seed gives is in [`frozen`].

mod distinct;
mod frozen;
mod recipe;
mod series;

use fleetgen_core::{Progress, Sampler, Seed, Size};

pub use frozen::usual_fleet;
pub use recipe::{HiddenCounts, Plan, Recipe};
pub use series::Series;

use crate::puzzle::puzzle_rules;
use crate::{Error, Grid, Limit, Puzzle};

/// Makes puzzles of one size and fleet.
///
/// ```
/// use fleetgen_core::{Seed, Size};
/// use fleetgen_puzzle::{Difficulty, Generator, Limit};
///
/// let generator = Generator::usual(Size::new(6, 6)?)?;
/// let (puzzle, solution) =
///     generator.puzzle(Difficulty::Hard.into(), Seed(7), 0, Limit::default())?;
/// assert_eq!(puzzle.id, "6x6-hard-7-1");
/// assert_eq!(puzzle.solution(Limit::default())?, solution);
/// # Ok::<(), fleetgen_puzzle::Error>(())
/// ```
pub struct Generator(Sampler);

impl Generator {
    /// Prepares the sampler of boards.
    pub fn new(size: Size, fleet: &[usize], progress: &Progress) -> Result<Self, Error> {
        Ok(Self(frozen::sampler(&puzzle_rules(size, fleet)?, progress)?))
    }

    /// A generator for the [`usual_fleet`] of a size.
    pub fn usual(size: Size) -> Result<Self, Error> {
        Self::new(size, &usual_fleet(size)?, &Progress::new())
    }

    /// Puzzle `index` of a seed, with its solution. It depends on no other puzzle.
    pub fn puzzle(
        &self,
        recipe: Recipe,
        seed: Seed,
        index: u64,
        limit: Limit<'_>,
    ) -> Result<(Puzzle, Grid), Error> {
        self.check(recipe)?;
        let seeded = frozen::SeededPuzzle { sampler: &self.0, recipe, seed, index, limit };
        seeded.puzzle(frozen::BUDGET)
    }

    fn check(&self, recipe: Recipe) -> Result<(), Error> {
        let size = self.0.rules().size();
        if recipe.hidden_counts > size.width() + size.height() {
            return Err(Error::TooManyHidden { hidden: recipe.hidden_counts, size });
        }
        Ok(())
    }
}
