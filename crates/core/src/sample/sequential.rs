//! Ship-by-ship placement: each ship in fleet order takes any open placement, equally likely.
//!
//! A dead end starts the board again. Where the rules are so crowded that nearly every start ends
//! that way, boards come from *stirring* instead: moving the ships of one known board at random,
//! many times over. So sampling always ends.

use crate::bitboard::{Bitboard, Patch, Wide};
use crate::exact::count_within;
use crate::frozen::{self, BLIND_DRAWS, RESTART_TRIAL, STIRS};
use crate::openings::Openings;
use crate::packing::pack;
use crate::random::Rng;
use crate::space::Space;
use crate::{Cell, Error, Game, Placement, Progress, Ranking, Rules};

/// The sampler counts as slow if a board takes more starts than this. No board depends on it.
const SLOW_STARTS: u64 = 16;

pub(super) struct Sequential {
    rules: Rules,
    /// For each ship, its placements on an empty board.
    placements: Vec<Vec<Placement>>,
    /// The board to stir, where starting again does not work.
    known: Option<Vec<Placement>>,
    slow: bool,
}

impl Sequential {
    pub fn new(game: &Game, progress: &Progress) -> Result<Self, Error> {
        let rules = game.rules().clone();
        let placements = rules.ships().iter().map(|s| rules.size().placements(s.length).collect());
        let mut sampler = Self { placements: placements.collect(), rules, known: None, slow: true };

        let mut rng = frozen::restart_trial_rng();
        let mut board = vec![Placement::default(); sampler.placements.len()];
        let mut found = 0;
        for start in 1..=RESTART_TRIAL.attempts {
            progress.check()?;
            found += u64::from(sampler.attempt(&mut rng, &mut board));
            if found == RESTART_TRIAL.boards {
                sampler.slow = start > SLOW_STARTS * found;
                return Ok(sampler);
            }
        }
        sampler.known = Some(known_board(game, progress)?);
        Ok(sampler)
    }

    pub fn is_slow(&self) -> bool {
        self.slow
    }

    pub fn place(&self, rng: &mut Rng, board: &mut [Placement]) {
        match &self.known {
            Some(known) => self.stir(known, rng, board),
            None => while !self.attempt(rng, board) {},
        }
    }

    fn attempt(&self, rng: &mut Rng, board: &mut [Placement]) -> bool {
        let mut taken = Wide::EMPTY;
        for (ship_index, ship) in self.rules.ships().iter().enumerate() {
            let Some(placement) = self.open_placement(ship_index, &taken, rng) else {
                return false;
            };
            taken.add(&self.rules.zone(placement, ship.length));
            board[ship_index] = placement;
        }
        true
    }

    /// Any placement of one ship that avoids `taken`, each equally likely.
    fn open_placement(&self, ship_index: usize, taken: &Wide, rng: &mut Rng) -> Option<Placement> {
        let all = &self.placements[ship_index];
        let length = self.rules.ships()[ship_index].length;
        for _ in 0..BLIND_DRAWS {
            let placement = all[rng.index(all.len())];
            if !taken.meets(&Patch::body(placement, length)) {
                return Some(placement);
            }
        }
        Openings::avoiding(self.rules.size(), length, taken).choose(rng)
    }

    /// Mirrors the known board at random, then moves its ships one at a time.
    fn stir(&self, known: &[Placement], rng: &mut Rng, board: &mut [Placement]) {
        let size = self.rules.size();
        let ships = self.rules.ships();
        let flip_x = rng.below(2) == 1;
        let flip_y = rng.below(2) == 1;
        for ((out, at), ship) in board.iter_mut().zip(known).zip(ships) {
            let (across, down) = at.extent(ship.length);
            let x = if flip_x { size.width() - at.x() - across } else { at.x() };
            let y = if flip_y { size.height() - at.y() - down } else { at.y() };
            *out = Placement::new(Cell { x: x as u8, y: y as u8 }, at.direction());
        }
        for _ in 0..STIRS * ships.len() {
            let lifted = rng.index(ships.len());
            let mut taken = Wide::EMPTY;
            for other in (0..ships.len()).filter(|&other| other != lifted) {
                taken.add(&self.rules.zone(board[other], ships[other].length));
            }
            board[lifted] =
                self.open_placement(lifted, &taken, rng).expect("its old placement is open");
            // Ships of one length trade places too, since a tight board may let none move.
            let other = rng.index(ships.len());
            if ships[other].length == ships[lifted].length {
                board.swap(lifted, other);
            }
        }
    }
}

/// Any one board of a crowded game.
fn known_board(game: &Game, progress: &Progress) -> Result<Vec<Placement>, Error> {
    match pack(&Space::new(game), progress) {
        Err(Error::NoneFound) => {}
        settled => return settled,
    }
    let is_impossible = || count_within(game, &frozen::BUDGET, progress) == Ok(0);
    let first = match Ranking::new(game, progress) {
        Ok(ranking) => ranking.unrank(0).ok_or(Error::NoBoard),
        Err(Error::OverBudget) if is_impossible() => Err(Error::NoBoard),
        Err(_) => Err(Error::NoneFound),
    };
    progress.check()?;
    Ok(first?.placements().to_vec())
}
