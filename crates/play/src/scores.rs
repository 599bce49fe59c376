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
    /// The games that it forfeited. Each counts above as a shot at every cell.
    pub forfeits: u64,
    /// The shots of each game in order, if the scoreboard [keeps them](Scoreboard::keep_shots).
    #[serde(skip)]
    pub shots: Vec<u32>,
}

/// What one game adds to a player's score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameScore {
    /// It was won in this many shots.
    Won(usize),
    /// It was forfeited, which counts as a shot at every cell.
    Forfeited,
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
    /// The chance that the later player sinks a fleet before the earlier one does, on boards of
    /// their own, with the first move drawn by lot.
    pub wins: f64,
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
    forfeits: u64,
    kept_shots: Vec<u32>,
    shots: Moments,
    /// The differences from each earlier player.
    differences: Vec<Moments>,
}

impl PlayerTotals {
    /// The share of all pairs of games in which this player took fewer shots than another. A tie
    /// goes to whoever moves first, so it counts for a half.
    fn wins(&self, other: &Self) -> f64 {
        let mut longer_games = other.shots.count;
        let mut half_wins = 0;
        for (&own, &ties) in self.histogram.iter().zip(&other.histogram) {
            longer_games -= i128::from(ties);
            half_wins += i128::from(own) * (2 * longer_games + i128::from(ties));
        }
        half_wins as f64 / (2 * self.shots.count * other.shots.count) as f64
    }
}

/// The results of some players on the same boards. Its size does not depend on the number of games,
/// unless it keeps their shots.
///
/// ```
/// use fleetgen_play::GameScore::Won;
///
/// let mut board = fleetgen_play::Scoreboard::new(["slow".into(), "quick".into()], 100);
/// board.record(&[Won(60), Won(50)]);
/// board.record(&[Won(70), Won(56)]);
/// assert_eq!(board.scores()[1].mean, 53.0);
/// assert_eq!(board.differences()[0].mean, -12.0);
/// assert_eq!(board.differences()[0].error, Some(2.0));
/// ```
#[derive(Clone, Debug)]
pub struct Scoreboard {
    players: Vec<PlayerTotals>,
    area: usize,
    keeps_shots: bool,
}

impl Scoreboard {
    /// An empty scoreboard. Each histogram has an item for at least 0 to `area` shots.
    pub fn new(names: impl IntoIterator<Item = String>, area: usize) -> Self {
        let row = |(earlier_players, name)| PlayerTotals {
            name,
            histogram: vec![0; area + 1],
            forfeits: 0,
            kept_shots: Vec::new(),
            shots: Moments::default(),
            differences: vec![Moments::default(); earlier_players],
        };
        let players = names.into_iter().enumerate().map(row).collect();
        Self { players, area, keeps_shots: false }
    }

    /// Keeps the shots of each game from now on, for [`Score::shots`].
    pub fn keep_shots(&mut self) {
        self.keeps_shots = true;
    }

    /// Adds each player's game on one board.
    pub fn record(&mut self, games: &[GameScore]) {
        let shots = |game: &GameScore| match *game {
            GameScore::Won(shots) => shots,
            GameScore::Forfeited => self.area,
        };
        for (row, game) in self.players.iter_mut().zip(games) {
            let own = shots(game);
            row.forfeits += u64::from(*game == GameScore::Forfeited);
            row.kept_shots.extend(self.keeps_shots.then_some(own as u32));
            if row.histogram.len() <= own {
                row.histogram.resize(own + 1, 0);
            }
            row.histogram[own] += 1;
            row.shots.add(own as i128);
            for (difference, theirs) in row.differences.iter_mut().zip(games.iter().map(shots)) {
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
            forfeits: row.forfeits,
            shots: row.kept_shots.clone(),
        };
        self.players.iter().map(score).collect()
    }

    /// The difference of each player from each earlier one.
    pub fn differences(&self) -> Vec<Difference> {
        let mut all = Vec::new();
        for row in &self.players {
            all.extend(self.players.iter().zip(&row.differences).map(|(earlier, moments)| {
                Difference {
                    player: row.name.clone(),
                    against: earlier.name.clone(),
                    mean: moments.mean(),
                    error: moments.error(),
                    wins: row.wins(earlier),
                }
            }));
        }
        all
    }
}
