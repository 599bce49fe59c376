//! The steps of an explanation, each with a sentence for a player.

use fleetgen_core::Cell;
use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::{Difficulty, Mark, Technique};

/// One deduction. It serializes as [`Step::to_json`] gives it.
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
        serde_json::to_value(self).expect("a step is plain data")
    }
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
