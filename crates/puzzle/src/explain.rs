//! Explanations: grades, techniques, and steps with a sentence for each.

use std::fmt;
use std::str::FromStr;

use fleetgen_core::Cell;
use serde::Serialize;

use crate::logic::{Level, Reasoner};
use crate::tutor::Tutor;
use crate::{Error, Grid, Limit, Mark, Puzzle};

/// The grade of a puzzle: that of the hardest step that it needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Difficulty {
    /// Counts and neighbours.
    Easy,
    /// Where the remaining ships can go.
    Medium,
    /// Assume one thing, and simpler steps reach a contradiction.
    Hard,
    /// Anything deeper.
    Expert,
}

impl Difficulty {
    /// From the easiest to the hardest.
    pub const ALL: &[Self] = &[Self::Easy, Self::Medium, Self::Hard, Self::Expert];

    /// The word used in flags and files.
    pub fn name(self) -> &'static str {
        ["easy", "medium", "hard", "expert"][self as usize]
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Difficulty {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let named = |grade: &Self| grade.name().eq_ignore_ascii_case(text.trim());
        Self::ALL.iter().copied().find(named).ok_or_else(|| Error::Difficulty(text.into()))
    }
}

/// A way to settle cells, from the simplest on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Technique {
    /// A revealed end or single shows its neighbours.
    HintShape,
    /// Cells diagonal to a ship are water.
    Diagonals,
    /// A line has all its ship cells.
    LineFull,
    /// A line needs all its unknown cells.
    LineForced,
    /// A middle part can run only one way.
    MiddlePart,
    /// A ship is as long as the longest one left.
    WholeShip,
    /// The lines with hidden counts hold the rest of the fleet.
    HiddenCounts,
    /// The places for the ships of one length agree.
    FewPlaces,
    /// The ways to finish a ship agree.
    Completions,
    /// No ship that is left fits on a cell.
    Unreachable,
    /// A ship would take two cells from a line that can spare one.
    SharedDiagonals,
    /// One assumption leads to a contradiction by the techniques above.
    Assumption,
    /// The places for one ship are tried in turn, and those that survive agree.
    Cases,
    /// One assumption leads to a contradiction, but only through further ones.
    Search,
}

impl Technique {
    /// The grade of a puzzle that needs it.
    pub fn difficulty(self) -> Difficulty {
        match self {
            _ if self < Self::FewPlaces => Difficulty::Easy,
            _ if self < Self::Assumption => Difficulty::Medium,
            Self::Assumption => Difficulty::Hard,
            _ => Difficulty::Expert,
        }
    }
}

/// One deduction.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// How it works.
    pub technique: Technique,
    /// The cells that it settles, in reading order.
    pub cells: Vec<(Cell, Mark)>,
    /// The reasoning, for a player.
    pub text: String,
    /// For an assumption, the steps or the cases that lead from it to a contradiction. Their cells
    /// are not true. A search of over 400 cases does not list them.
    pub trial: Vec<Step>,
}

impl Step {
    /// The step as JSON, with each cell as `[row, column, "ship" or "water"]`.
    pub fn to_json(&self) -> serde_json::Value {
        let cells: Vec<_> =
            self.cells.iter().map(|&(cell, mark)| (cell.y, cell.x, word(mark))).collect();
        let trial: Vec<_> = self.trial.iter().map(Self::to_json).collect();
        let (technique, difficulty) = (self.technique, self.technique.difficulty());
        serde_json::json!({"technique": technique, "difficulty": difficulty, "cells": cells, "text": self.text, "trial": trial})
    }
}

/// Every step from the start of a puzzle to its solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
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
    /// Every cell is marked, and rightly.
    Done,
}

pub(crate) fn word(mark: Mark) -> &'static str {
    if mark == Mark::Ship { "ship" } else { "water" }
}

impl Puzzle {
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

    /// The steps that solve a puzzle with one solution.
    pub fn explain(&self, limit: Limit<'_>) -> Result<Explanation, Error> {
        let solution = self.solution(limit)?;
        let mut tutor = Tutor { reasoner: Reasoner::new(self), solution: &solution, limit };
        let steps =
            std::iter::from_fn(|| tutor.next().transpose()).collect::<Result<Vec<_>, _>>()?;
        let difficulty =
            steps.iter().map(|step| step.technique.difficulty()).max().unwrap_or(Difficulty::Easy);
        Ok(Explanation { difficulty, steps })
    }

    /// The grade that [`Puzzle::explain`] would give, without the cost of the steps.
    pub fn grade(&self, limit: Limit<'_>) -> Result<Difficulty, Error> {
        let (solution, mut reasoner) = (self.solution(limit)?, Reasoner::new(self));
        let solves = |&grade: &Difficulty| {
            let flow = match grade {
                Difficulty::Easy => reasoner.begin(Level::Easy),
                Difficulty::Medium => reasoner.run(Level::Medium),
                _ => reasoner.probe(Some(&solution)),
            };
            flow.is_ok() && reasoner.state.is_full()
        };
        Ok(Difficulty::ALL[..3].iter().copied().find(solves).unwrap_or(Difficulty::Expert))
    }

    /// The next step from any partly filled grid of a puzzle with one solution.
    pub fn advise(&self, grid: &Grid, limit: Limit<'_>) -> Result<Advice, Error> {
        let solution = self.solution(limit)?;
        let mistakes = grid.mistakes(&solution);
        if !mistakes.is_empty() {
            return Ok(Advice::Mistakes(mistakes));
        }
        let mut tutor = Tutor { reasoner: Reasoner::new(self), solution: &solution, limit };
        tutor.reasoner.adopt(grid);
        Ok(tutor.next()?.map_or(Advice::Done, Advice::Step))
    }
}
