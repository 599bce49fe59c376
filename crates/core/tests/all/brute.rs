//! The slow, obvious model: ships are lists of (x, y), and boards are found by trying everything.

use std::collections::{BTreeMap, BTreeSet};

use fleetgen_core::random::{Purpose, Rng};
use fleetgen_core::{Board, Fleet, Rules, Seed, Size, Spacing};

pub type Cells = Vec<(i32, i32)>;

/// A board as a set of named ships, so that swapping twins changes nothing.
pub type Layout = BTreeSet<(String, Cells)>;

pub fn rules(size: &str, fleet: &str, spacing: &str) -> Rules {
    Rules::new(size.parse().unwrap(), fleet.parse().unwrap(), spacing.parse().unwrap()).unwrap()
}

pub fn rng(seed: u64) -> Rng {
    Rng::new(Seed(seed), Purpose::Trials, 99)
}

/// Rules with few enough boards to list, and sometimes none.
pub fn small_rules(rng: &mut Rng) -> Rules {
    let size = Size::new(3 + rng.index(2), 1 + rng.index(4)).unwrap();
    let size =
        if rng.index(2) == 0 { size } else { Size::new(size.height(), size.width()).unwrap() };
    let ships =
        (0..1 + rng.index(4)).map(|_| format!("{}:{}", ["A", "B"][rng.index(2)], 1 + rng.index(3)));
    let fleet: Fleet = ships.collect::<Vec<_>>().join(",").parse().unwrap();
    Rules::new(size, fleet, Spacing::ALL[rng.index(3)]).unwrap()
}

pub fn layout(board: &Board) -> Layout {
    let mut layout = Layout::new();
    for (ship, placement) in board.ships() {
        let cells = placement.cells(ship.length).map(|c| (c.x.into(), c.y.into()));
        layout.insert((ship.name.clone(), cells.collect()));
    }
    layout
}

/// The cells of a ship in each placement on an empty board.
fn placements(size: Size, length: usize) -> BTreeSet<Cells> {
    let width = size.width() as i32;
    let height = size.height() as i32;
    let mut found = BTreeSet::new();
    for y in 0..height {
        for x in 0..width {
            found.insert((0..length as i32).map(|k| (x + k, y)).collect());
            found.insert((0..length as i32).map(|k| (x, y + k)).collect());
        }
    }
    found.retain(|cells: &Cells| cells.iter().all(|&(x, y)| x < width && y < height));
    found
}

fn too_close((ax, ay): (i32, i32), (bx, by): (i32, i32), spacing: Spacing) -> bool {
    let across = (ax - bx).abs();
    let down = (ay - by).abs();
    match spacing {
        Spacing::Touch => across + down == 0,
        Spacing::Corners => across + down <= 1,
        Spacing::Apart => across.max(down) <= 1,
        other => panic!("the brute force does not know {other}"),
    }
}

pub fn layouts(rules: &Rules) -> BTreeSet<Layout> {
    let mut found = BTreeSet::from([Layout::new()]);
    for ship in rules.ships() {
        let mut longer = BTreeSet::new();
        for cells in placements(rules.size(), ship.length) {
            let conflicts = |&a| cells.iter().any(|&b| too_close(a, b, rules.spacing()));
            for layout in &found {
                if !layout.iter().flat_map(|(_, cells)| cells).any(conflicts) {
                    let mut layout = layout.clone();
                    layout.insert((ship.name.clone(), cells.clone()));
                    longer.insert(layout);
                }
            }
        }
        found = longer;
    }
    found
}

/// How many standard deviations the chi-square statistic lies above its mean, by the cube-root
/// transform of Wilson and Hilferty, if all of `expected` are equally likely.
pub fn surprise(expected: &BTreeSet<Layout>, boards: impl Iterator<Item = Board>) -> f64 {
    weighted_surprise(&expected.iter().map(|layout| (layout.clone(), 1.0)).collect(), boards)
}

/// The same, if each layout has a chance in proportion to its weight.
pub fn weighted_surprise(
    weights: &BTreeMap<Layout, f64>,
    boards: impl Iterator<Item = Board>,
) -> f64 {
    let mut seen: BTreeMap<&Layout, f64> = weights.keys().map(|layout| (layout, 0.0)).collect();
    for board in boards {
        *seen.get_mut(&layout(&board)).expect("the board is legal") += 1.0;
    }
    if seen.len() == 1 {
        return 0.0;
    }
    let scale = seen.values().sum::<f64>() / weights.values().sum::<f64>();
    let means = weights.values().map(|weight| scale * weight);
    let freedom = seen.len() as f64 - 1.0;
    let statistic: f64 = seen.values().zip(means).map(|(n, mean)| (n - mean).powi(2) / mean).sum();
    let variance = 2.0 / (9.0 * freedom);
    ((statistic / freedom).cbrt() - 1.0 + variance) / variance.sqrt()
}
