//! Heatmaps as SVG, and the colours that the terminal shares with them.

mod panel;

use fleetgen_core::{Basis, Game, Heatmap, Outcome};
use panel::{Panel, document};

use crate::{Stats, grouped};

/// A scale of colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Scale {
    /// From pale to dark blue.
    Amount,
    /// From blue through white to red.
    Difference,
}

impl Scale {
    /// The red, green and blue for a place on the scale from 0 to 1, and whether it is so dark
    /// that text on it should be white.
    pub fn colour(self, place: f64) -> ([u8; 3], bool) {
        let stops: &[[f64; 3]] = match self {
            Self::Amount => &[
                [250., 252., 235.],
                [178., 224., 196.],
                [72., 170., 196.],
                [36., 96., 168.],
                [14., 34., 92.],
            ],
            Self::Difference => &[
                [30., 92., 168.],
                [140., 190., 224.],
                [250., 250., 250.],
                [244., 160., 126.],
                [172., 28., 44.],
            ],
        };
        let along = place.clamp(0.0, 1.0) * (stops.len() - 1) as f64;
        let stop = (along as usize).min(stops.len() - 2);
        let mixed = [0, 1, 2].map(|c| {
            stops[stop][c] + (stops[stop + 1][c] - stops[stop][c]) * (along - stop as f64)
        });
        (
            mixed.map(|channel| channel.round() as u8),
            0.3 * mixed[0] + 0.59 * mixed[1] + 0.11 * mixed[2] < 135.0,
        )
    }
}

/// The greatest probability among the cells not yet shot at, where the scale of a heatmap ends.
#[doc(hidden)]
pub fn scale_end(game: &Game, odds: &Heatmap) -> f64 {
    let open = game.rules().size().cells().filter(|&cell| game.shot_at(cell).is_none());
    open.map(|cell| odds.at(cell)).fold(1e-9, f64::max)
}

/// The sign for the answer to a shot.
#[doc(hidden)]
pub fn shot_sign(outcome: &Outcome) -> &'static str {
    match outcome {
        Outcome::Miss => "·",
        Outcome::Hit(_) => "X",
        Outcome::Sunk(_) => "#",
    }
}

/// What the probabilities rest on, in words.
#[doc(hidden)]
pub fn caption(odds: &Heatmap) -> String {
    match odds.basis() {
        Basis::Exact { boards: 1 } => "Exact: 1 board fits".into(),
        Basis::Exact { boards } => format!("Exact, over {} boards", grouped(boards)),
        Basis::Sampled { samples, margin } => format!(
            "Estimated from {} uniform boards, each cell within {:.2} points at 95% confidence",
            grouped(samples),
            100.0 * margin
        ),
    }
}

/// The odds of a game, with its shots and the best next one.
pub fn heatmap(game: &Game, odds: &Heatmap) -> String {
    let rows: Vec<Vec<f64>> = odds.rows().map(Vec::from).collect();
    let panel = Panel {
        signs: game.shots().iter().map(|shot| (shot.cell, shot_sign(&shot.outcome))).collect(),
        ringed: odds.best_shot(),
        ..Panel::new("Chance of a ship, %", &rows, Scale::Amount, (0.0, scale_end(game, odds)))
    };
    let best = odds
        .best_shot()
        .map_or("Every ship is sunk.".into(), |cell| format!("Best shot: {cell}, in the frame."));
    let signs = if game.shots().is_empty() { "" } else { " Shots: · miss, X hit, # sunk." };
    document(&format!("Odds: {}", game.rules()), &[caption(odds) + ".", best + signs], &[panel])
}

/// A dataset's occupancy, that of uniform boards, and their difference.
pub fn stats(stats: &Stats) -> String {
    let values =
        || stats.occupancy.iter().chain(stats.expected.iter().flatten()).flatten().copied();
    let range = (0.0, values().fold(1e-9, f64::max));
    let mut panels =
        vec![Panel::new("Observed, % of boards", &stats.occupancy, Scale::Amount, range)];
    let rows = stats.occupancy.iter().zip(stats.expected.iter().flatten());
    let difference: Vec<Vec<f64>> =
        rows.map(|(a, b)| a.iter().zip(b).map(|(a, b)| a - b).collect()).collect();
    if let Some(expected) = &stats.expected {
        // Six standard errors at the least, so that noise stays pale.
        let noise = 6.0 * (range.1 * (1.0 - range.1).max(0.5) / stats.boards as f64).sqrt();
        let reach = difference.iter().flatten().map(|gap| gap.abs()).fold(noise.min(1.0), f64::max);
        panels.push(Panel::new("Expected if uniform, %", expected, Scale::Amount, range));
        panels.push(Panel::new(
            "Observed less expected, points",
            &difference,
            Scale::Difference,
            (-reach, reach),
        ));
    }
    document(
        &format!("{} boards: {}", grouped(stats.boards), stats.rules),
        &[stats.verdict() + "."],
        &panels,
    )
}
