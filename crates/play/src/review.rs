//! Shots, measured against the exact odds.

use fleetgen_core::{Cell, Progress};
use serde::{Serialize, Serializer};

use crate::{Foul, Oracle, Referee, View};

/// How good one move is.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Grade {
    /// The cell, unless the move named none of the board.
    #[serde(serialize_with = "by_name")]
    pub cell: Option<Cell>,
    /// Whether the cell had not been shot before.
    pub legal: bool,
    /// Whether the move was legal, and struck a ship.
    pub hit: bool,
    /// The exact chance that it would. It is 0 for an illegal move.
    pub chance: f64,
    /// The greatest chance of any legal move.
    pub best_chance: f64,
    /// The first cell in reading order that has that chance. A game that is over may have none.
    #[serde(serialize_with = "by_name")]
    pub best_shot: Option<Cell>,
}

fn by_name<S: Serializer>(cell: &Option<Cell>, serializer: S) -> Result<S::Ok, S::Error> {
    cell.map(|cell| cell.to_string()).serialize(serializer)
}

impl Grade {
    /// How much less likely the move was to hit than the best one.
    pub fn cost(&self) -> f64 {
        self.best_chance - self.chance
    }
}

impl Referee {
    /// Grades a move at this turn, given each cell's odds, without making the move.
    ///
    /// # Panics
    /// If the cell is off the board, or there are fewer odds than cells.
    pub fn grade(&self, cell: Option<usize>, odds: &[f64]) -> Grade {
        let view = self.view();
        let size = view.rules().size();
        let open = (0..size.area()).filter(|&cell| view.is_unknown(cell));
        let best = open.reduce(|best, cell| if odds[cell] > odds[best] { cell } else { best });
        let legal = cell.filter(|&cell| view.is_unknown(cell));
        Grade {
            cell: cell.map(|cell| size.cell(cell)),
            legal: legal.is_some(),
            hit: legal.is_some_and(|cell| self.board()[cell] > 0),
            chance: legal.map_or(0.0, |cell| odds[cell]),
            best_chance: best.map_or(0.0, |cell| odds[cell]),
            best_shot: best.map(|cell| size.cell(cell)),
        }
    }
}

impl Oracle {
    /// Each cell's exact chance of a ship, in any game under the terms of this oracle.
    pub fn odds(&mut self, view: &View, progress: &Progress) -> Result<Vec<f64>, Foul> {
        self.begin();
        let counts = self.count(view, progress)?;
        Ok(counts.cells.iter().map(|&with| with as f64 / counts.boards as f64).collect())
    }
}
