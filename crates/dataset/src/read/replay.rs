//! Checking stored positions by firing their shots again.

use fleetgen_core::{Announce, Placement, Rules};
use fleetgen_play::{Referee, Seen};

use crate::contents::Contents;
use crate::format::StoredPosition;
use crate::spec::Spec;

/// How far the odds of a position may add up from the cells of the fleet, as a share of those.
const ROUNDING: f64 = 1e-5;

/// What is wrong with a stored position.
#[derive(Debug, thiserror::Error)]
pub(super) enum Mismatch {
    #[error("it is not a position: {0}")]
    Json(#[from] serde_json::Error),
    #[error("its index is {found}, and should be {expected}")]
    Index { found: u64, expected: u64 },
    #[error("it lacks a key that the first position has, or a list has the wrong length")]
    Shape,
    #[error("a shot is off the board")]
    OffBoard,
    #[error("its game is over")]
    Over,
    #[error("its `seen` is not what its shots find on its board")]
    Seen,
    #[error("its `sunk` is not what its shots find on its board")]
    Sunk,
    #[error("its `odds` do not fit its shots and its board")]
    Odds,
}

/// Checks the positions of one file.
pub(super) struct Replay<'a> {
    spec: Option<&'a Spec>,
    rules: &'a Rules,
    contents: Contents,
    /// A referee for each way of announcing that the file may have used. With none, only the shape
    /// of each position is checked.
    referees: Vec<Referee>,
}

impl<'a> Replay<'a> {
    pub fn new(
        spec: Option<&'a Spec>,
        rules: &'a Rules,
        contents: Contents,
        ways: &[Announce],
    ) -> Self {
        let referees = ways.iter().map(|&way| Referee::idle(rules, way)).collect();
        Self { spec, rules, contents, referees }
    }

    /// Says what is wrong with the position in some row of the file, given its legal board.
    pub fn check(
        &mut self,
        row: u64,
        stored: &StoredPosition,
        board: &[Placement],
    ) -> Result<(), Mismatch> {
        if stored.contents() != self.contents || !stored.has_shape_of(self.rules) {
            return Err(Mismatch::Shape);
        }
        if let Some(expected) = self.spec.map(|spec| spec.range().start + row)
            && stored.index != expected
        {
            return Err(Mismatch::Index { found: stored.index, expected });
        }
        if self.referees.is_empty() {
            return Ok(());
        }
        // A way of announcing that fails is dropped, unless it is the last.
        loop {
            match replay(&mut self.referees[0], stored, board) {
                Err(_) if self.referees.len() > 1 => self.referees.remove(0),
                result => return result,
            };
        }
    }
}

fn replay(
    referee: &mut Referee,
    stored: &StoredPosition,
    board: &[Placement],
) -> Result<(), Mismatch> {
    referee.restart(board);
    for &cell in &stored.shots {
        referee.fire(cell.into()).map_err(|_| Mismatch::OffBoard)?;
    }
    let view = referee.view();
    if referee.is_over() {
        return Err(Mismatch::Over);
    }
    if !view.seen().eq(stored.seen.iter().copied()) {
        return Err(Mismatch::Seen);
    }
    if view.sunk() != stored.sunk {
        return Err(Mismatch::Sunk);
    }
    let Some(odds) = &stored.odds else { return Ok(()) };
    let fits = |(cell, (&chance, &ship)): (usize, (&f32, &u8))| match view.answer(cell).seen {
        Seen::Unknown => (0.0..=1.0).contains(&chance) && (chance > 0.0 || ship == 0),
        Seen::Miss | Seen::Hit | Seen::Sunk => chance == f32::from(ship > 0),
    };
    let cells = referee.board();
    let fleet_cells = cells.iter().filter(|&&ship| ship > 0).count() as f64;
    let total: f64 = odds.iter().copied().map(f64::from).sum();
    let is_whole = (total / fleet_cells - 1.0).abs() < ROUNDING;
    if is_whole && odds.iter().zip(cells).enumerate().all(fits) {
        return Ok(());
    }
    Err(Mismatch::Odds)
}
