//! An estimate of the number of boards, for rules too large to count.
//!
//! A trial places the ships one by one, each at random among its open placements, and multiplies
//! the numbers of choices. The mean of that product over many trials, with 0 for a dead end, is
//! the number of boards (Knuth, "Estimating the efficiency of backtrack programs", 1975).

use std::fmt;

use crate::bitboard::{Bitboard, Wide};
use crate::openings::Openings;
use crate::random::{Purpose, Rng};
use crate::space::{Placed, Space};
use crate::{Error, Game, Progress, Seed};

/// How many ships are placed over all the trials of an estimate.
const PLACEMENTS: usize = 600_000;

/// The trials spent on looking for any one board.
const SEARCH_TRIALS: usize = 200;

/// Below this effective number of trials, the interval cannot be trusted.
const LEAST_EFFECTIVE: f64 = 50.0;

/// An estimated count. It displays as `3.01e10`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The decimal logarithm of the estimate. The count itself can be past the range of `f64`.
    pub log10: f64,
    /// Half the width of the 95% confidence interval, as a share of the estimate. It is `None`
    /// where a few trials outweigh all the others, so that only the magnitude means anything.
    pub margin: Option<f64>,
}

impl Estimate {
    /// The ends of the 95% confidence interval.
    pub fn interval(&self) -> Option<(Self, Self)> {
        let scaled = |by: f64| Self { log10: self.log10 + by.log10(), margin: None };
        self.margin.map(|margin| (scaled(1.0 - margin), scaled(1.0 + margin)))
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = f.precision().unwrap_or(2);
        let power = self.log10.floor();
        // Rounding can carry into the exponent.
        let rounded = format!("{:.digits$e}", 10f64.powf(self.log10 - power));
        let (mantissa, carry) = rounded.split_once('e').expect("the format has an exponent");
        write!(f, "{mantissa}e{}", power + f64::from(carry == "1"))
    }
}

/// Estimates the number of boards that fit a game, in about a second.
pub fn estimate_count(game: &Game, progress: &Progress) -> Result<Estimate, Error> {
    let space = Space::new(game);
    let mut trials = Trials::new(&space);
    let rounds = PLACEMENTS / game.rules().ships().len();
    let mut logs = Vec::new();
    for _ in 0..rounds {
        progress.check()?;
        logs.extend(trials.next());
    }
    // The products can be past the range of `f64`, so they are summed as shares of the largest.
    let peak = logs.iter().copied().reduce(f64::max).ok_or(Error::NoneFound)?;
    let moment = |power: f64| logs.iter().map(|log| 10f64.powf(power * (log - peak))).sum::<f64>();
    let effective = moment(1.0).powi(2) / moment(2.0);
    let margin = 1.96 * (1.0 / effective - 1.0 / rounds as f64).max(0.0).sqrt();
    Ok(Estimate {
        log10: peak + (moment(1.0) / rounds as f64).log10(),
        margin: (effective >= LEAST_EFFECTIVE).then_some(margin),
    })
}

/// Whether a few trials find a board.
pub(super) fn finds_board(space: &Space) -> bool {
    let mut trials = Trials::new(space);
    (0..SEARCH_TRIALS).any(|_| trials.next().is_some())
}

struct Trials<'a> {
    space: &'a Space,
    /// The kinds, in the order of placing.
    order: Vec<usize>,
    /// For each kind, its free placements.
    free: Vec<Openings>,
    rng: Rng,
}

impl<'a> Trials<'a> {
    fn new(space: &'a Space) -> Self {
        let size = space.rules.size();
        Self {
            space,
            order: space.longest_first(),
            free: space.free.iter().map(|free| Openings::of(size, free)).collect(),
            rng: Rng::new(Seed(0), Purpose::Trials, 3),
        }
    }

    /// The decimal logarithm of one trial's product, or `None` at a dead end.
    fn next(&mut self) -> Option<f64> {
        let space = self.space;
        let mut cover = Vec::new();
        let mut taken = Wide::EMPTY;
        let mut log = 0.0;
        while let Some(hit) = space.open_hit(&taken) {
            let ships = space.explanations(hit, &cover, &taken);
            let ship = *ships.get(self.rng.index(ships.len().max(1)))?;
            log += (ships.len() as f64).log10();
            taken.add(&space.zone(ship));
            cover.push(ship);
        }
        for &kind in &self.order {
            // Interchangeable ships reach the same board in every order.
            for twins in 1..=space.left(kind, &cover) {
                let clear = Openings::avoiding(space.rules.size(), space.length(kind), &taken);
                let open = clear.within(&self.free[kind]);
                let placement = open.choose(&mut self.rng)?;
                taken.add(&space.zone(Placed { kind, placement }));
                log += (open.len() as f64 / twins as f64).log10();
            }
        }
        Some(log)
    }
}
