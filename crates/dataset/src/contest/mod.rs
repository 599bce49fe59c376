//! Several players, scored on the same boards.
//!
//! The games are played in rounds of a bounded number of boards. Built-in players share a round
//! among the threads. A bot or a guest plays its games one after another, in order, since it may
//! remember them.

mod record;
mod supply;
mod terms;

use fleetgen_core::text::grouped;
use fleetgen_core::{Announce, Batch, Progress, Rules, Seed, Split};
use fleetgen_play::{Bot, Difference, Lists, Playbook, Player, Score, Scoreboard, Strategy};
use rustc_hash::FxHashSet;
use serde::Serialize;

use crate::{Amount, Error, Settings, SettingsError};
use record::GameLog;
pub(crate) use supply::Supply;
use terms::Terms;

/// The games of the first round. It is short, so that a bad bot soon shows.
const FIRST_ROUND: u64 = 64;

/// The most cells in the boards of a round.
const ROUND_CELLS: usize = 1 << 20;

/// One of the players of a contest.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Entrant {
    /// A built-in player.
    Player(Player),
    /// A program, by the command that starts it.
    Bot(String),
    /// A [`Strategy`] of the caller's own, by a name for it.
    Guest(String),
}

impl Entrant {
    /// Its name in the scores.
    pub fn name(&self) -> &str {
        match self {
            Self::Player(player) => player.name(),
            Self::Bot(name) | Self::Guest(name) => name,
        }
    }
}

impl From<Player> for Entrant {
    fn from(player: Player) -> Self {
        Self::Player(player)
    }
}

/// How some players did on the same boards.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Scores {
    /// The games that each played.
    pub games: u64,
    /// The seed of the players' choices, and of the boards unless they came from files.
    pub seed: Seed,
    /// The rules.
    pub rules: Rules,
    /// What the defender said.
    pub announce: Announce,
    /// The split of the boards.
    pub split: Option<Split>,
    /// The score of each player, in the order given.
    pub players: Vec<Score>,
    /// The difference of each player from each earlier one.
    pub differences: Vec<Difference>,
    /// Things worth knowing about the boards and the players.
    #[serde(skip)]
    pub notes: Vec<String>,
}

/// What plays for an entrant.
enum Engine {
    Player(Playbook),
    Bot(Bot),
    Guest,
}

struct Seat {
    name: String,
    engine: Engine,
    /// Its shots at cells that it had already shot.
    repeats: u64,
}

/// Some boards that have been played by all but the guests.
pub struct Round {
    /// The number of its first game.
    first: u64,
    boards: Batch,
    /// For each seat, the shots of each game.
    shots: Vec<Lists<u16>>,
}

/// Players and boards, ready to be played. [`Dataset::play`](crate::Dataset::play) is the shorter
/// way.
///
/// ```
/// use fleetgen_core::{Progress, Seed};
/// use fleetgen_dataset::{Amount, Settings};
/// use fleetgen_play::Player;
///
/// let mut settings = Settings::default();
/// settings.boards = Some(Amount::Boards(200));
/// settings.player = vec![Player::Random.into(), Player::Hunt.into()];
///
/// let progress = Progress::new();
/// let scores = settings.contest(&progress)?.run(&mut [], &progress)?;
/// assert!(scores.differences[0].mean < -25.0);
/// # Ok::<(), fleetgen_dataset::Error>(())
/// ```
pub struct Contest {
    terms: Terms,
    seats: Vec<Seat>,
    supply: Supply,
    wanted: Amount,
    played: u64,
    scoreboard: Scoreboard,
    record: Option<GameLog>,
}

impl Settings {
    /// The contest that these settings ask for. It starts any bots. Without a player, `odds` plays.
    pub fn contest(&self, progress: &Progress) -> Result<Contest, Error> {
        let supply = match (self.from.is_empty(), self.boards) {
            (_, Some(Amount::Boards(0))) | (true, None) => {
                return Err(SettingsError::NoGames.into());
            }
            (true, Some(Amount::All)) => return Err(SettingsError::Endless("games").into()),
            (true, _) => Supply::seeded(self.sampler(progress)?.into(), self.start),
            (false, _) if self.split.is_some() => return Err(SettingsError::SplitOfFiles.into()),
            (false, _) => Supply::of_files(self.inputs(&self.from)?)?,
        };
        Contest::new(self, supply)
    }
}

impl Contest {
    pub(crate) fn new(settings: &Settings, supply: Supply) -> Result<Self, Error> {
        let terms = Terms {
            rules: supply.rules().clone(),
            announce: settings.announce,
            seed: settings.seed_or_drawn(),
            threads: settings.threads()?,
        };
        let record = GameLog::create(settings)?;
        let default = [Player::Odds.into()];
        let entrants = if settings.player.is_empty() { &default } else { &settings.player[..] };
        let timeout = settings.timeout.unwrap_or(Bot::TIMEOUT);
        let seats = entrants.iter().map(|entrant| terms.seat(entrant, timeout));
        let names = entrants.iter().map(|entrant| entrant.name().to_owned());
        Ok(Self {
            seats: seats.collect::<Result<_, _>>()?,
            scoreboard: Scoreboard::new(names, terms.rules.size().area()),
            wanted: settings.boards.unwrap_or(Amount::All),
            played: 0,
            terms,
            supply,
            record,
        })
    }

    /// The seed, given or drawn.
    pub fn seed(&self) -> Seed {
        self.terms.seed
    }

    /// Plays every game. `guests` has a strategy for each [`Entrant::Guest`], in their order. They
    /// are called on this thread.
    ///
    /// # Panics
    /// If there are fewer strategies than guests.
    pub fn run(
        mut self,
        guests: &mut [&mut dyn Strategy],
        progress: &Progress,
    ) -> Result<Scores, Error> {
        if let Amount::Boards(games) = self.wanted {
            progress.expect(games.saturating_mul(self.seats.len() as u64));
        }
        while let Some(round) = self.begin_round(progress)? {
            self.end_round(round, guests, progress)?;
        }
        self.finish()
    }

    /// Has all but the guests play the next boards, if there are any. With the next two methods, it
    /// is [`Contest::run`] for a caller that needs its guests on another thread than the rest.
    pub fn begin_round(&mut self, progress: &Progress) -> Result<Option<Round>, Error> {
        let most = (ROUND_CELLS / self.terms.rules.size().area()) as u64;
        let games = self.played.max(FIRST_ROUND).min(most).min(self.wanted.at_most() - self.played);
        let boards = self.supply.take(games, self.terms.seed, progress)?;
        if boards.is_empty() {
            return Ok(None);
        }
        let mut round = Round { first: self.played, boards, shots: Vec::new() };
        for Seat { name, engine, .. } in &mut self.seats {
            round.shots.push(match engine {
                Engine::Player(playbook) => self.terms.play_shared(playbook, &round, progress)?,
                Engine::Bot(bot) => self.terms.play_all(name, bot, &round, progress)?,
                Engine::Guest => Lists::default(),
            });
        }
        self.played += round.boards.len() as u64;
        Ok(Some(round))
    }

    /// Has the guests play a round, and scores it.
    ///
    /// # Panics
    /// If there are fewer strategies than guests.
    pub fn end_round(
        &mut self,
        mut round: Round,
        guests: &mut [&mut dyn Strategy],
        progress: &Progress,
    ) -> Result<(), Error> {
        let mut guests = guests.iter_mut();
        for (place, seat) in self.seats.iter().enumerate() {
            if matches!(seat.engine, Engine::Guest) {
                let guest = guests.next().expect("each guest has a strategy");
                round.shots[place] = self.terms.play_all(&seat.name, *guest, &round, progress)?;
            }
        }
        for (seat, games) in self.seats.iter_mut().zip(&round.shots) {
            if !matches!(seat.engine, Engine::Player(_)) {
                seat.repeats += games.iter().map(repeats).sum::<u64>();
            }
        }
        let mut shots = Vec::new();
        for game in 0..round.boards.len() {
            shots.clear();
            shots.extend(round.shots.iter().map(|games| games.lengths()[game] as usize));
            self.scoreboard.record(&shots);
        }
        match &mut self.record {
            Some(record) => record.add(&round, &self.seats, &mut self.terms.referee()),
            None => Ok(()),
        }
    }

    /// Completes the record, ends the bots, and gives the scores.
    pub fn finish(self) -> Result<Scores, Error> {
        let Self { terms, seats, supply, wanted, played, scoreboard, record, .. } = self;
        record.map(GameLog::finish).transpose()?;
        let mut notes = supply.notes().to_vec();
        if wanted != Amount::All && played < wanted.at_most() {
            let boards = grouped(played);
            notes.push(format!("there are only {boards} boards, so each was played once"));
        }
        for Seat { name, repeats, .. } in seats.iter().filter(|seat| seat.repeats > 0) {
            notes.push(format!(
                "{name} repeated shots, {} in all, and each cost a turn",
                grouped(*repeats)
            ));
        }
        Ok(Scores {
            games: played,
            seed: terms.seed,
            rules: terms.rules,
            announce: terms.announce,
            split: supply.split(),
            players: scoreboard.scores(),
            differences: scoreboard.differences(),
            notes,
        })
    }
}

fn repeats(shots: &[u16]) -> u64 {
    (shots.len() - shots.iter().collect::<FxHashSet<_>>().len()) as u64
}
