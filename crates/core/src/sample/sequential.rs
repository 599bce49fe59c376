//! Ship-by-ship placement: each ship in fleet order takes any open placement, equally likely.
//!
//! A dead end starts the board again. Where the rules are so crowded that nearly every start ends
//! that way, a [`Fallback`] gives the boards instead. So sampling always ends, and can reach every
//! board. To *stir* a board is to move its ships at random, many times over.

use std::collections::HashSet;

use crate::bitboard::{Bitboard, Patch, Wide};
use crate::exact::count_within;
use crate::frozen::{self, BLIND_DRAWS, RESTART_TRIAL, STIRS};
use crate::openings::Openings;
use crate::packing::{pack, pack_briefly};
use crate::random::{Purpose, Rng};
use crate::space::Space;
use crate::{Cell, Error, Game, Placement, Progress, Ranking, Rules, Seed};

/// The sampler counts as slow if a board takes more starts than this. No board depends on it.
const SLOW_STARTS: u64 = 16;

/// The source of boards where starting again does not work.
enum Fallback {
    /// Stir one known board. This is for rules with few boards, where it is seen to reach them all.
    Stir(Vec<Placement>),
    /// Take a uniform board from the counting tables.
    Tables(Ranking),
    /// Make one start, which can give any board. At a dead end, stir the board of a fresh packing
    /// search, or else the known board.
    Repack { space: Space, known: Vec<Placement> },
}

pub(super) struct Sequential {
    rules: Rules,
    /// For each ship, its placements on an empty board.
    placements: Vec<Vec<Placement>>,
    fallback: Option<Fallback>,
    slow: bool,
}

impl Sequential {
    pub fn new(game: &Game, progress: &Progress) -> Result<Self, Error> {
        let rules = game.rules().clone();
        let placements = rules.ships().iter().map(|s| rules.size().placements(s.length).collect());
        let mut sampler =
            Self { placements: placements.collect(), rules, fallback: None, slow: true };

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
        sampler.fallback = Some(sampler.choose_fallback(game, progress)?);
        Ok(sampler)
    }

    fn choose_fallback(&self, game: &Game, progress: &Progress) -> Result<Fallback, Error> {
        let space = Space::new(game);
        let packed = match pack(&space, progress) {
            Err(Error::NoneFound) => None,
            settled => Some(settled?),
        };
        let Ok(ranking) = Ranking::new(game, progress) else {
            let is_impossible =
                packed.is_none() && count_within(game, &frozen::BUDGET, progress) == Ok(0);
            progress.check()?;
            let known =
                packed.ok_or(if is_impossible { Error::NoBoard } else { Error::NoneFound })?;
            return Ok(Fallback::Repack { space, known });
        };
        let first = ranking.unrank(0).ok_or(Error::NoBoard)?;
        let known = packed.unwrap_or_else(|| first.placements().to_vec());
        let is_enough =
            ranking.count() <= frozen::MOST_STIRRED && self.stirs_reach(&known, ranking.count());
        Ok(if is_enough { Fallback::Stir(known) } else { Fallback::Tables(ranking) })
    }

    /// Whether a fixed trial of stirring finds this many different boards.
    fn stirs_reach(&self, known: &[Placement], boards: u128) -> bool {
        let mut rng = frozen::restart_trial_rng();
        let mut seen = HashSet::new();
        (0..frozen::STIR_TRIAL * boards).any(|_| {
            let mut board = known.to_vec();
            self.stir(known, &mut rng, &mut board);
            self.rules.fleet().normalize(&mut board);
            seen.insert(board);
            seen.len() as u128 == boards
        })
    }

    /// Whether the boards differ from those of stream version 1, whose only fallback is to stir.
    pub fn is_mended(&self) -> bool {
        matches!(self.fallback, Some(Fallback::Tables(_) | Fallback::Repack { .. }))
    }

    pub fn is_slow(&self) -> bool {
        self.slow
    }

    pub fn place(&self, rng: &mut Rng, board: &mut [Placement]) {
        match &self.fallback {
            Some(Fallback::Stir(known)) => self.stir(known, rng, board),
            Some(Fallback::Tables(ranking)) => {
                ranking.unrank_many(&[rng.below_wide(ranking.count())], board)
            }
            Some(Fallback::Repack { space, known }) => {
                if !self.attempt(rng, board) {
                    let packed =
                        pack_briefly(space, Rng::new(Seed(rng.word()), Purpose::Boards, 0));
                    self.stir(packed.as_ref().unwrap_or(known), rng, board);
                }
            }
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
