//! Explaining and grading a puzzle, and advising a player.

use crate::logic::{Level, Reasoner};
use crate::tutor::Tutor;
use crate::{Advice, Difficulty, Error, Explanation, Grid, Limit, Puzzle};

impl Puzzle {
    /// The steps that solve a puzzle with one solution.
    pub fn explain(&self, limit: Limit<'_>) -> Result<Explanation, Error> {
        let solution = self.solution(limit)?;
        let mut tutor = Tutor::new(Reasoner::new(self), &solution, limit);
        let mut steps = Vec::new();
        while let Some(step) = tutor.next_step()? {
            steps.push(step);
        }
        let hardest = steps.iter().map(|step| step.technique.difficulty()).max();
        Ok(Explanation { difficulty: hardest.unwrap_or(Difficulty::Easy), steps })
    }

    /// The grade that [`Puzzle::explain`] would give, without the cost of the steps.
    pub fn grade(&self, limit: Limit<'_>) -> Result<Difficulty, Error> {
        let solution = self.solution(limit)?;
        let mut reasoner = Reasoner::new(self);
        Ok(if reasoner.begin(Level::Easy).is_ok() && reasoner.state.is_full() {
            Difficulty::Easy
        } else if reasoner.run(Level::Medium).is_ok() && reasoner.state.is_full() {
            Difficulty::Medium
        } else if reasoner.probe(Some(&solution)).is_ok() && reasoner.state.is_full() {
            Difficulty::Hard
        } else {
            Difficulty::Expert
        })
    }

    /// The next step from any partly filled grid of a puzzle with one solution.
    pub fn advise(&self, grid: &Grid, limit: Limit<'_>) -> Result<Advice, Error> {
        let solution = self.solution(limit)?;
        let mistakes = grid.mistakes(&solution);
        if !mistakes.is_empty() {
            return Ok(Advice::Mistakes(mistakes));
        }
        let mut reasoner = Reasoner::new(self);
        reasoner.adopt(grid);
        let step = Tutor::new(reasoner, &solution, limit).next_step()?;
        Ok(step.map_or(Advice::Done, Advice::Step))
    }
}
