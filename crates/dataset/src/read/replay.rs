//! Checking stored positions by firing their shots again.

use fleetgen_core::{Announce, Placement, Rules};
use fleetgen_play::{Referee, Seen};

use super::{Input, Keys};
use crate::container::StoredPosition;
use crate::{Error, Manifest, Records};

/// How far the odds of a position may add up from the cells of the fleet, as a share of those.
const ROUNDING: f64 = 1e-5;

/// What is wrong with a stored position.
#[derive(Debug, thiserror::Error)]
pub(super) enum Mismatch {
    #[error("it is no position: {0}")]
    Json(#[from] serde_json::Error),
    #[error("its index is {found}, and should be {expected}")]
    Index { found: u64, expected: u64 },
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

impl Mismatch {
    pub fn at(self, place: String) -> Error {
        Error::Position { place, cause: self.to_string() }
    }
}

/// Checks the positions of one file.
pub(super) struct Replay<'a> {
    manifest: Option<&'a Manifest>,
    /// A referee for each way of announcing that the file may have used.
    referees: Vec<Referee>,
    /// Whether it has met a position.
    pub has_positions: bool,
}

impl<'a> Replay<'a> {
    pub fn new(input: &'a Input, rules: &Rules) -> Self {
        let manifest = input.manifest();
        let announces = Announce::ALL.iter().copied();
        let stated = announces.filter(|&way| manifest.is_none_or(|it| it.game.announce() == way));
        let referees = stated.map(|announce| Referee::idle(rules, announce)).collect();
        Self { manifest, referees, has_positions: false }
    }

    /// As [`Replay::check`] for a line, if it is a position.
    pub fn check_line(
        &mut self,
        place: u64,
        line: &[u8],
        board: &[Placement],
    ) -> Result<(), Mismatch> {
        let is_position = match self.manifest {
            Some(manifest) => manifest.records != Records::Boards,
            None if place == 0 => Keys::of_line(line).is_some_and(Keys::is_position),
            None => self.has_positions,
        };
        if !is_position {
            return Ok(());
        }
        let position = serde_json::from_slice(line);
        self.check(place, &position?, board)
    }

    /// Says what is wrong with the position at some place in the file.
    pub fn check(
        &mut self,
        place: u64,
        stored: &StoredPosition,
        board: &[Placement],
    ) -> Result<(), Mismatch> {
        self.has_positions = true;
        if let Some(manifest) = self.manifest {
            let expected = manifest.range().start + place;
            if stored.index != expected {
                return Err(Mismatch::Index { found: stored.index, expected });
            }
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
        let fired = usize::try_from(cell).ok().and_then(|cell| referee.fire(cell).ok());
        fired.ok_or(Mismatch::OffBoard)?;
    }
    let view = referee.view();
    if referee.is_over() {
        return Err(Mismatch::Over);
    }
    if !view.seen().map(i32::from).eq(stored.seen.iter().copied()) {
        return Err(Mismatch::Seen);
    }
    if !view.sunk().iter().map(|&ship| i32::from(ship)).eq(stored.sunk.iter().copied()) {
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
    let is_whole = odds.len() == cells.len() && (total / fleet_cells - 1.0).abs() < ROUNDING;
    if is_whole && odds.iter().zip(cells).enumerate().all(fits) {
        return Ok(());
    }
    Err(Mismatch::Odds)
}
