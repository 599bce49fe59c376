//! A game in progress: rules, and the shots fired so far.

mod announce;
mod answer;
mod defender;
mod filter;
mod shot;
mod sunk;

pub use announce::Announce;
pub use answer::{Answer, Seen};
pub use defender::Defender;
pub use filter::ShotFilter;
pub use shot::{Outcome, Shot, ShotError, Target};

use crate::exact::exists;
use crate::{Board, Cell, Error, Placement, Prior, PriorError, Progress, Rules, Ship};

/// Rules and shots, which say which boards are still possible, and any [`Prior`] on those boards.
///
/// The order of the shots matters: a ship sinks at the shot that completes it, and a hit says that
/// the ship is still afloat, unless only [hits are announced](Announce::Hits). A game
/// [from a grid](Game::without_order) has no order, and every cell of a sunk ship is `sunk` in it.
///
/// ```
/// use fleetgen_core::{Game, Rules, Sampler, Seed};
///
/// let rules = Rules::classic();
/// let board = Sampler::uniform(&rules)?.boards(Seed(7)).next().unwrap();
/// let mut game = Game::new(&rules);
/// for cell in rules.size().cells() {
///     game.fire(game.answer(&board, cell))?;
///     if game.is_over() {
///         break;
///     }
/// }
/// let last_ship_cell = board.cells().iter().rposition(|&ship| ship > 0).unwrap();
/// assert_eq!(game.shots().len(), last_ship_cell + 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    rules: Rules,
    shots: Vec<Shot>,
    /// For each cell, the index of its shot in `shots`.
    turns: Vec<Option<u16>>,
    announce: Announce,
    is_in_order: bool,
    prior: Option<Prior>,
}

impl Game {
    /// A game before the first shot.
    pub fn new(rules: &Rules) -> Self {
        let turns = vec![None; rules.size().area()];
        Self {
            rules: rules.clone(),
            shots: Vec::new(),
            turns,
            announce: Announce::default(),
            is_in_order: true,
            prior: None,
        }
    }

    /// A game whose shots will be recorded in no particular order, as a grid shows them.
    pub fn without_order(rules: &Rules) -> Self {
        Self { is_in_order: false, ..Self::new(rules) }
    }

    /// The same game with another choice of what the defender announces.
    pub fn announcing(self, announce: Announce) -> Self {
        Self { announce, ..self }
    }

    /// The same game under a prior, or under none. Samplers then draw boards by their weights, and
    /// odds and tallies weigh them. Counts leave out the boards with a ship on an island.
    pub fn with_prior(self, prior: impl Into<Option<Prior>>) -> Result<Self, PriorError> {
        let game = Self { prior: prior.into(), ..self };
        let board = game.rules.size();
        if let Some(grid) = game.prior().map(Prior::size).filter(|&grid| grid != board) {
            return Err(PriorError::WrongSize { grid, board });
        }
        let mut hits = game.shots.iter().filter(|shot| shot.outcome != Outcome::Miss);
        match hits.find(|hit| game.is_island(hit.cell)) {
            Some(hit) => Err(PriorError::HitOnIsland(hit.cell)),
            None => Ok(game),
        }
    }

    /// The prior, if the game has one.
    pub fn prior(&self) -> Option<&Prior> {
        self.prior.as_ref()
    }

    /// The prior, if it makes some of the boards that fit likelier than others.
    pub(crate) fn uneven_prior(&self) -> Option<&Prior> {
        self.prior().filter(|prior| !prior.is_uniform())
    }

    pub(crate) fn is_island(&self, cell: Cell) -> bool {
        self.prior().is_some_and(|prior| prior.weight(cell) == 0)
    }

    /// The error that names the cause, if no board fits.
    pub(crate) fn no_board_error(&self) -> Error {
        if self.prior().is_some_and(Prior::has_islands) {
            Error::NoBoardFitsPrior
        } else if self.shots.is_empty() {
            Error::NoBoard
        } else {
            Error::NoBoardFitsShots
        }
    }

    /// How much the defender tells.
    pub fn announce(&self) -> Announce {
        self.announce
    }

    /// Whether the order of the shots is known, as it is in a log and is not in a grid.
    pub fn is_in_order(&self) -> bool {
        self.is_in_order
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The shots, in the order fired.
    pub fn shots(&self) -> &[Shot] {
        &self.shots
    }

    /// Whether every cell of the fleet has been struck.
    pub fn is_over(&self) -> bool {
        let struck = self.shots.iter().filter(|shot| shot.outcome != Outcome::Miss).count();
        struck >= self.rules.ships().iter().map(|ship| ship.length).sum()
    }

    /// The shot at a cell, if there was one.
    pub fn shot_at(&self, cell: Cell) -> Option<&Shot> {
        self.turn(cell).map(|turn| &self.shots[turn])
    }

    fn turn(&self, cell: Cell) -> Option<usize> {
        let size = self.rules.size();
        size.contains(cell).then(|| self.turns[size.index(cell)])?.map(usize::from)
    }

    /// Records a shot. Repeating an earlier one changes nothing.
    ///
    /// This checks the shot by itself. If the shots together fit no board, [`count`](crate::count)
    /// gives 0.
    pub fn fire(&mut self, mut shot: Shot) -> Result<(), ShotError> {
        let size = self.rules.size();
        if !size.contains(shot.cell) {
            return Err(ShotError::OffBoard { cell: shot.cell, size });
        }
        if let Outcome::Hit(target) | Outcome::Sunk(target) = &mut shot.outcome {
            *target = target.resolve(self.rules.fleet())?;
        }
        match self.shot_at(shot.cell) {
            Some(earlier) if *earlier == shot => {}
            Some(earlier) => return Err(ShotError::Repeated(earlier.to_string())),
            None => {
                self.turns[size.index(shot.cell)] = Some(self.shots.len() as u16);
                self.shots.push(shot);
            }
        }
        Ok(())
    }

    /// What the owner of `board` would announce for a shot at `cell` now.
    pub fn answer(&self, board: &Board, cell: Cell) -> Shot {
        let rules = board.rules();
        let struck = board.ships().enumerate().find(|(_, (ship, at))| at.covers(ship.length, cell));
        let answer = struck.map_or(Answer::MISS, |(ship_index, (ship, placement))| {
            let mut defender = Defender::new(rules, self.announce);
            let other_cells = placement.cells(ship.length).filter(|&other| other != cell);
            for _ in other_cells.filter_map(|other| self.shot_at(other)) {
                defender.strike(ship_index);
            }
            defender.strike(ship_index)
        });
        Shot { cell, outcome: answer.outcome(rules, self.announce).expect("the cell was shot") }
    }

    /// Whether a legal board would have given every answer of this game, and avoids any islands. To
    /// test many boards, use a [`ShotFilter`].
    pub fn fits(&self, board: &[Placement]) -> bool {
        let ships = || self.rules.ships().iter().zip(board);
        let explained = |shot: &Shot| {
            shot.outcome == Outcome::Miss
                || ships().any(|(ship, at)| at.covers(ship.length, shot.cell))
        };
        ships().all(|(ship, &placement)| self.allows(ship, placement))
            && self.shots.iter().all(explained)
    }

    /// Whether a ship in this placement avoids any islands, and would have given the answers
    /// recorded for its own cells.
    pub(crate) fn allows(&self, ship: &Ship, placement: Placement) -> bool {
        if self.prior.is_some() && placement.cells(ship.length).any(|cell| self.is_island(cell)) {
            return false;
        }
        let turns = || placement.cells(ship.length).filter_map(|cell| self.turn(cell));
        let shot = turns().count();
        if shot == 0 {
            return true;
        }
        let is_sunk = shot == ship.length;
        let last = turns().max();
        // A grid shows a sinking on every cell of the ship, and a log at the last of them.
        let shows_sinking = |turn| is_sunk && (!self.is_in_order || Some(turn) == last);
        let is_sunk_in_grid = || {
            !self.is_in_order
                && turns().any(|turn| matches!(self.shots[turn].outcome, Outcome::Sunk(_)))
        };
        let may_hide_sinking = || self.announce == Announce::Hits && !is_sunk_in_grid();
        turns().all(|turn| match &self.shots[turn].outcome {
            Outcome::Miss => false,
            Outcome::Hit(target) => {
                (!shows_sinking(turn) || may_hide_sinking()) && target.matches(ship)
            }
            Outcome::Sunk(target) => shows_sinking(turn) && target.matches(ship),
        })
    }

    /// Whether no board fits the game. It is also false if settling that is over the budget.
    pub fn is_impossible(&self, progress: &Progress) -> bool {
        exists(self, progress) == Some(false)
    }

    /// The game as it stood after the first `shots` shots.
    pub fn after(&self, shots: usize) -> Self {
        let turns =
            self.turns.iter().map(|turn| turn.filter(|&t| usize::from(t) < shots)).collect();
        let shots = self.shots[..shots].to_vec();
        Self { rules: self.rules.clone(), shots, turns, prior: self.prior.clone(), ..*self }
    }
}

impl From<Rules> for Game {
    fn from(rules: Rules) -> Self {
        Self::new(&rules)
    }
}
