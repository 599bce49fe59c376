//! Heatmaps and scores as SVG.

use fleetgen_core::text::grouped;
use fleetgen_core::{Game, Heatmap};
use fleetgen_draw::Scale;
use fleetgen_draw::curves::{self, Captions, Curve};
use fleetgen_draw::panel::{self, Panel};

use crate::contest::Scores;
use crate::stats::Stats;

/// The odds of a game, with its shots and the best next one.
pub fn heatmap(game: &Game, odds: &Heatmap) -> String {
    fleetgen_draw::odds::svg(game, odds)
}

/// Each player's chance of having won by each shot.
pub fn scores(scores: &Scores) -> String {
    let curve = |score: &fleetgen_play::Score| Curve {
        label: format!("{:.2} shots: {}", score.mean, score.name),
        chances: score.won_by(),
    };
    let subtitle = format!("{} games: {}", grouped(scores.games), scores.rules);
    let captions =
        Captions { title: "The chance of having won", subtitle: &subtitle, counted: "Shots" };
    curves::svg(&captions, &scores.players.iter().map(curve).collect::<Vec<_>>())
}

/// A dataset's occupancy, that of uniform boards, and their difference.
pub fn stats(stats: &Stats) -> String {
    let observed = &stats.occupancy;
    let shares = observed.iter().chain(stats.expected.iter().flatten()).flatten();
    let greatest = shares.copied().fold(1e-9, f64::max);
    let share_panel = |title, rows| Panel::new(title, rows, Scale::Amount, 0.0..=greatest);

    let mut panels = vec![share_panel("Observed, % of boards", observed)];
    let gaps;
    if let Some(expected) = &stats.expected {
        panels.push(share_panel("Expected if uniform, %", expected));
        gaps = differences(observed, expected);
        // The scale reaches six standard errors at the least, so that noise stays pale.
        let noise = 6.0 * (greatest * (1.0 - greatest).max(0.5) / stats.boards as f64).sqrt();
        let reach = gaps.iter().flatten().map(|gap| gap.abs()).fold(noise.min(1.0), f64::max);
        let title = "Observed less expected, points";
        panels.push(Panel::new(title, &gaps, Scale::Difference, -reach..=reach));
    }
    let title = format!("{} boards: {}", grouped(stats.boards), stats.rules);
    panel::page(&title, &[stats.verdict() + "."], &panels)
}

fn differences(observed: &[Vec<f64>], expected: &[Vec<f64>]) -> Vec<Vec<f64>> {
    let rows = observed.iter().zip(expected);
    rows.map(|(ours, theirs)| ours.iter().zip(theirs).map(|(a, b)| a - b).collect()).collect()
}
