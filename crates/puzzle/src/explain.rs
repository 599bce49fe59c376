//! Explaining and grading a puzzle, and advising a player.

use fleetgen_core::Cell;
use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::logic::{Level, Reasoner};
use crate::tutor::Tutor;
use crate::{Difficulty, Error, Grid, Limit, Mark, Puzzle, Technique};

/// One deduction. In JSON, each of its cells is `[row, column, "ship" or "water"]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// The kind of reasoning.
    pub technique: Technique,
    /// The cells that it settles, in reading order.
    pub cells: Vec<(Cell, Mark)>,
    /// The reasoning, for a player.
    pub text: String,
    /// For an assumption, the steps or the cases that lead from it to a contradiction. Their marks
    /// are hypothetical. A search of over 400 cases does not list them.
    pub trial: Vec<Step>,
}

impl Serialize for Step {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let cells: Vec<_> =
            self.cells.iter().map(|&(cell, mark)| (cell.y, cell.x, mark.word())).collect();
        let mut object = serializer.serialize_struct("Step", 5)?;
        object.serialize_field("technique", &self.technique)?;
        object.serialize_field("difficulty", &self.technique.difficulty())?;
        object.serialize_field("cells", &cells)?;
        object.serialize_field("text", &self.text)?;
        object.serialize_field("trial", &self.trial)?;
        object.end()
    }
}

/// Every step from the start of a puzzle to its solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    /// The grade.
    pub difficulty: Difficulty,
    /// The steps, in order.
    pub steps: Vec<Step>,
}

/// What to tell a player about a partly filled grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Advice {
    /// These cells are marked wrongly.
    Mistakes(Vec<Cell>),
    /// This is the simplest next step.
    Step(Step),
    /// Every cell is marked correctly.
    Done,
}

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
