//! The players that choose by chance: `random`, `hunt` and `parity`.

use fleetgen_core::random::{Purpose, Rng};
use fleetgen_core::{Progress, Rules, Seed};

use super::tracker::{AXES, Tracker};
use crate::{Foul, Strategy, View};

/// A generator for a strategy that has not begun a game.
fn idle_rng() -> Rng {
    Rng::new(Seed(0), Purpose::Players, 0)
}

pub(super) struct Random {
    rng: Rng,
    area: u16,
    /// The cells not yet drawn. Some may have been shot as the neighbours of hits.
    pool: Vec<u16>,
}

impl Random {
    pub fn new(rules: &Rules) -> Self {
        Self { rng: idle_rng(), area: rules.size().area() as u16, pool: Vec::new() }
    }

    #[inline(always)]
    fn draw(&mut self, view: &View) -> usize {
        loop {
            let cell = self.pool.swap_remove(self.rng.index(self.pool.len())).into();
            if view.is_unknown(cell) {
                return cell;
            }
        }
    }
}

impl Strategy for Random {
    fn begin(&mut self, _: u64, rng: Rng) {
        self.rng = rng;
        self.pool.clear();
        self.pool.extend(0..self.area);
    }

    fn choose(&mut self, view: &View, _: &Progress) -> Result<usize, Foul> {
        Ok(self.draw(view))
    }
}

/// Adds the cells beside open hits that are not yet shot, once for each such hit.
#[inline(always)]
fn add_neighbours(tracker: &Tracker, view: &View, targets: &mut Vec<usize>) {
    // Branchless push: always write the cell, and advance the length only if it is wanted.
    let mut kept = targets.len();
    targets.resize(kept + 4 * tracker.open.len(), 0);
    for &hit in &tracker.open {
        for cell in tracker.neighbours.or_itself(hit) {
            targets[kept] = cell;
            kept += usize::from(view.is_unknown(cell));
        }
    }
    targets.truncate(kept);
}

pub(super) struct Hunt {
    random: Random,
    tracker: Tracker,
    targets: Vec<usize>,
}

impl Hunt {
    pub fn new(rules: &Rules) -> Self {
        Self { random: Random::new(rules), tracker: Tracker::new(rules), targets: Vec::new() }
    }
}

impl Strategy for Hunt {
    fn begin(&mut self, game: u64, rng: Rng) {
        self.random.begin(game, rng);
        self.tracker.begin();
    }

    fn choose(&mut self, view: &View, _: &Progress) -> Result<usize, Foul> {
        self.tracker.follow(view);
        if self.tracker.open.is_empty() {
            return Ok(self.random.draw(view));
        }
        self.targets.clear();
        add_neighbours(&self.tracker, view, &mut self.targets);
        if self.targets.is_empty() {
            return Ok(self.random.draw(view));
        }
        Ok(self.targets[self.random.rng.index(self.targets.len())])
    }
}

pub(super) struct Parity {
    rng: Rng,
    tracker: Tracker,
    targets: Vec<usize>,
}

impl Parity {
    pub fn new(rules: &Rules) -> Self {
        Self { rng: idle_rng(), tracker: Tracker::new(rules), targets: Vec::new() }
    }

    /// Adds the cells that would lengthen a line of open hits.
    fn add_line_ends(&mut self, view: &View) {
        let Self { tracker, targets, .. } = self;
        for &hit in &tracker.open {
            for sides in AXES {
                let [before, after] = sides.map(|side| tracker.neighbours.on_side(hit, side));
                for (behind, ahead) in [(before, after), (after, before)] {
                    if behind.is_some_and(|cell| tracker.is_open(cell)) {
                        targets.extend(ahead.filter(|&cell| view.is_unknown(cell)));
                    }
                }
            }
        }
    }

    /// Adds the cells of every n-th diagonal, for a shortest ship of length n. Of the n such sets,
    /// it takes the smallest that still has cells to shoot.
    fn add_diagonals(&mut self, view: &View) {
        let size = view.rules().size();
        let period = self.tracker.afloat.iter().copied().min().unwrap_or(1);
        let class = |cell: usize| (cell % size.width() + cell / size.width()) % period;
        let unknown = || (0..size.area()).filter(|&cell| view.is_unknown(cell));
        let mut left = vec![0; period];
        unknown().for_each(|cell| left[class(cell)] += 1);
        let fewest = (0..period).filter(|&set| left[set] > 0).min_by_key(|&set| left[set]);
        self.targets.extend(unknown().filter(|&cell| Some(class(cell)) == fewest));
    }
}

impl Strategy for Parity {
    fn begin(&mut self, _: u64, rng: Rng) {
        self.rng = rng;
        self.tracker.begin();
    }

    fn choose(&mut self, view: &View, _: &Progress) -> Result<usize, Foul> {
        self.tracker.follow(view);
        self.targets.clear();
        self.add_line_ends(view);
        if self.targets.is_empty() {
            add_neighbours(&self.tracker, view, &mut self.targets);
        }
        if self.targets.is_empty() {
            self.add_diagonals(view);
        }
        Ok(self.targets[self.rng.index(self.targets.len())])
    }
}
