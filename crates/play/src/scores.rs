//! Means, errors and paired differences.
//!
//! The sums are whole numbers, so the results do not depend on the order of the games.

use serde::Serialize;

/// How one player did.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Score {
    /// The player's name, or the bot's command.
    pub name: String,
    /// The mean number of shots to win.
    pub mean: f64,
    /// The standard error of that mean. One game has none.
    pub error: Option<f64>,
    /// For each number of shots from 0, the games that were won in exactly that many.
    pub histogram: Vec<u64>,
}

impl Score {
    /// For each number of shots from 0, the share of the games that were won by then.
    pub fn won_by(&self) -> Vec<f64> {
        let games: u64 = self.histogram.iter().sum();
        let running_share = |won: &mut u64, &more: &u64| {
            *won += more;
            Some(*won as f64 / games as f64)
        };
        self.histogram.iter().scan(0, running_share).collect()
    }
}

/// How many more shots one player took than another, board by board.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// The name of the later player.
    pub player: String,
    /// The name of the earlier one.
    pub against: String,
    /// The mean difference. It is negative if the later player is the stronger.
    pub mean: f64,
    /// The standard error of that mean. One game has none.
    pub error: Option<f64>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Moments {
    count: i128,
    sum: i128,
    squares: i128,
}

impl Moments {
    fn add(&mut self, value: i128) {
        self.count += 1;
        self.sum += value;
        self.squares += value * value;
    }

    fn mean(self) -> f64 {
        self.sum as f64 / self.count as f64
    }

    fn error(self) -> Option<f64> {
        let count = self.count as f64;
        let spread = (self.squares as f64 - self.sum as f64 * self.mean()).max(0.0);
        (self.count > 1).then(|| (spread / (count - 1.0) / count).sqrt())
    }
}

#[derive(Clone, Debug)]
struct PlayerTotals {
    name: String,
    histogram: Vec<u64>,
    shots: Moments,
    /// The differences from each earlier player.
    differences: Vec<Moments>,
}

/// The results of some players on the same boards. Its size does not depend on the number of games.
///
/// ```
/// let mut board = fleetgen_play::Scoreboard::new(["slow".into(), "quick".into()], 100);
/// board.record(&[60, 50]);
/// board.record(&[70, 56]);
/// assert_eq!(board.scores()[1].mean, 53.0);
/// assert_eq!(board.differences()[0].mean, -12.0);
/// assert_eq!(board.differences()[0].error, Some(2.0));
/// ```
#[derive(Clone, Debug)]
pub struct Scoreboard(Vec<PlayerTotals>);

impl Scoreboard {
    /// An empty scoreboard. Each histogram has an item for at least 0 to `area` shots.
    pub fn new(names: impl IntoIterator<Item = String>, area: usize) -> Self {
        let row = |(earlier_players, name)| PlayerTotals {
            name,
            histogram: vec![0; area + 1],
            shots: Moments::default(),
            differences: vec![Moments::default(); earlier_players],
        };
        Self(names.into_iter().enumerate().map(row).collect())
    }

    /// Adds the shots that each player took on one board.
    pub fn record(&mut self, shots: &[usize]) {
        for (row, &own) in self.0.iter_mut().zip(shots) {
            if row.histogram.len() <= own {
                row.histogram.resize(own + 1, 0);
            }
            row.histogram[own] += 1;
            row.shots.add(own as i128);
            for (difference, &theirs) in row.differences.iter_mut().zip(shots) {
                difference.add(own as i128 - theirs as i128);
            }
        }
    }

    /// The score of each player. There must have been a game.
    pub fn scores(&self) -> Vec<Score> {
        let score = |row: &PlayerTotals| Score {
            name: row.name.clone(),
            mean: row.shots.mean(),
            error: row.shots.error(),
            histogram: row.histogram.clone(),
        };
        self.0.iter().map(score).collect()
    }

    /// The difference of each player from each earlier one.
    pub fn differences(&self) -> Vec<Difference> {
        let mut all = Vec::new();
        for row in &self.0 {
            all.extend(self.0.iter().zip(&row.differences).map(|(earlier, moments)| Difference {
                player: row.name.clone(),
                against: earlier.name.clone(),
                mean: moments.mean(),
                error: moments.error(),
            }));
        }
        all
    }
}
