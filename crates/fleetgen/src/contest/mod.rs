//! Several players, scored on the same boards.
//!
//! The games are played in rounds of a bounded number of boards. Built-in players share a round
//! among the threads. A bot or a guest plays its games one after another, in order, since it may
//! remember them. Unless it is forfeited, the first game that fails ends the contest, and the games
//! before it still count.

mod record;
mod seat;
mod supply;

use fleetgen_core::text::grouped;
use fleetgen_core::{Announce, Progress, Rules, Seed, Split};
use fleetgen_dataset::{Amount, SpecError};
use fleetgen_play::{Bot, Difference, Foul, PlayError, Player, Score, Scoreboard, Strategy};
use record::GameLog;
use seat::{Engine, GameEnd, Played, Round, Seat, Terms};
pub use seat::{Entrant, OnError};
use serde::Serialize;
pub(crate) use supply::Supply;

use crate::error::{Error, SettingsError};
use crate::settings::Settings;

/// The games of the first round. It is short, so that a bad bot soon shows.
const FIRST_ROUND: u64 = 64;

/// The most cells in the boards of a round.
const ROUND_CELLS: usize = 1 << 20;

/// How some players did on the same boards.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Scores {
    /// The games that each played.
    pub games: u64,
    /// Whether the contest ended early, so that these are only the games before that.
    pub partial: bool,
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
}

/// Players and boards, ready to be played. [`Dataset::play`](crate::Dataset::play) is the shorter
/// way.
///
/// ```
/// use fleetgen::{Amount, Player, Progress, Settings};
///
/// let mut settings = Settings::default();
/// settings.boards = Some(Amount::Boards(200));
/// settings.player = vec![Player::Random.into(), Player::Hunt.into()];
///
/// let progress = Progress::new();
/// let scores = settings.contest(&progress)?.run(&mut [], &progress)?;
/// assert!(scores.differences[0].mean < -25.0);
/// # Ok::<(), fleetgen::Error>(())
/// ```
pub struct Contest {
    terms: Terms,
    seats: Vec<Seat>,
    supply: Supply,
    wanted: Amount,
    /// The number of the first game.
    start: u64,
    /// The fewest games in a round, unless it is the last.
    least_round: u64,
    /// The round that has been begun, and not yet scored.
    round: Option<Round>,
    /// The number of games that have been scored.
    scored: u64,
    scoreboard: Scoreboard,
    record: Option<GameLog>,
    /// Why the contest has ended early.
    failure: Option<Error>,
}

impl Settings {
    /// The contest that these settings ask for. It starts any bots. Without a player, `odds` plays.
    pub fn contest(&self, progress: &Progress) -> Result<Contest, Error> {
        self.check_files()?;
        let supply = match (self.files.is_empty(), self.boards) {
            (_, Some(Amount::Boards(0))) | (true, None) => {
                return Err(SettingsError::NoGames.into());
            }
            (true, Some(Amount::All)) => return Err(SpecError::Endless("games").into()),
            (true, _) => {
                Supply::Seeded { sampler: self.sampler(progress)?.into(), next: self.start }
            }
            (false, _) => Supply::of_files(self.reader(progress)?, self.start, progress)?,
        };
        Contest::new(self, supply)
    }
}

impl Contest {
    pub(crate) fn new(settings: &Settings, supply: Supply) -> Result<Self, Error> {
        let terms = Terms {
            rules: supply.rules().clone(),
            announce: settings.announce.unwrap_or_default(),
            prior: supply.prior().cloned(),
            seed: settings.seed_or_drawn(),
            workers: settings.workers()?,
            most_shots: settings.max_shots.map(|shots| shots.get() as usize),
            on_error: settings.on_error,
        };
        if let Some(Amount::Boards(games)) = settings.boards {
            settings.start.checked_add(games).ok_or(SpecError::TooLarge)?;
        }
        let record =
            settings.record.as_deref().map(|path| GameLog::create(path, settings.force, &terms));
        let record = record.transpose()?;
        let default = [Player::Odds.into()];
        let entrants = if settings.player.is_empty() { &default } else { &settings.player[..] };
        let timeout = settings.timeout.unwrap_or(Bot::TIMEOUT);
        let seats = entrants.iter().map(|entrant| terms.seat(entrant, timeout));
        let names = entrants.iter().map(|entrant| entrant.name().to_owned());
        Ok(Self {
            seats: seats.collect::<Result<_, _>>()?,
            scoreboard: Scoreboard::new(names, terms.rules.size().area()),
            wanted: settings.boards.unwrap_or(Amount::All),
            start: settings.start,
            least_round: FIRST_ROUND,
            round: None,
            scored: 0,
            failure: None,
            terms,
            supply,
            record,
        })
    }

    /// Keeps the shots of each game for [`Score::shots`], at four bytes for each game of a player.
    pub fn keep_shots(&mut self) {
        self.scoreboard.keep_shots();
    }

    /// Makes the rounds long enough for guests that move in many games at once. [`Contest::run`]
    /// calls this itself.
    pub fn make_room_for(&mut self, guests: &[&mut dyn Strategy]) {
        /// The last games of a round leave a batch part empty, so a round has several batches.
        const BATCHES_PER_ROUND: u64 = 8;
        let batches = guests.iter().filter_map(|guest| guest.games_at_once());
        let rounds = batches.map(|games| BATCHES_PER_ROUND.saturating_mul(games.get() as u64));
        self.least_round = rounds.fold(FIRST_ROUND, u64::max);
    }

    /// Plays every game. `guests` has a strategy for each [`Entrant::Guest`], in their order. They
    /// are called on this thread.
    ///
    /// If the contest ends early after some games, the error is [`Error::Partial`].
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
        self.make_room_for(guests);
        while self.begin_round(progress) {
            self.play_guests(guests, progress);
        }
        self.finish(progress)
    }

    /// Scores the last round, and has all but the guests play the next. It returns false if there
    /// is none.
    ///
    /// With the next two methods, this is [`Contest::run`] for a caller that needs its guests on
    /// another thread than the other players.
    pub fn begin_round(&mut self, progress: &Progress) -> bool {
        self.score_round();
        if self.failure.is_some() {
            return false;
        }
        let most = (ROUND_CELLS / self.terms.rules.size().area()) as u64;
        let games =
            self.scored.max(self.least_round).min(most).min(self.wanted.at_most() - self.scored);
        let boards = match self.supply.take(games, self.terms.seed, progress) {
            Ok(boards) if boards.is_empty() => return false,
            Ok(boards) => boards,
            Err(error) => {
                self.stop(error);
                return false;
            }
        };
        let round = self.round.insert(Round { first: self.start + self.scored, boards });
        let mut games = round.boards.len();
        for Seat { name, engine, played, .. } in &mut self.seats {
            *played = match engine {
                Engine::Player(playbook) => {
                    self.terms.play_in_parallel(name, playbook, round, games, progress)
                }
                Engine::Bot(bot) => self.terms.play(name, bot, round, 0..games, progress),
                Engine::Guest => continue,
            };
            games = played.games();
        }
        true
    }

    /// Has the guests play the games of the round that the other players have finished.
    ///
    /// # Panics
    /// If there are fewer strategies than guests.
    pub fn play_guests(&mut self, guests: &mut [&mut dyn Strategy], progress: &Progress) {
        let Some(round) = &self.round else { return };
        let is_guest = |seat: &Seat| matches!(seat.engine, Engine::Guest);
        let others = self.seats.iter().filter(|seat| !is_guest(seat));
        let mut games = others.map(|seat| seat.played.games()).min().unwrap_or(round.boards.len());
        let mut guests = guests.iter_mut();
        for Seat { name, played, .. } in self.seats.iter_mut().filter(|seat| is_guest(seat)) {
            let guest = guests.next().expect("each guest has a strategy");
            *played = self.terms.play(name, *guest, round, 0..games, progress);
            games = played.games();
        }
    }

    /// Ends the contest early, unless it has already failed for another reason.
    pub fn stop(&mut self, reason: Error) {
        self.failure.get_or_insert(reason);
    }

    /// Records the open round, and scores its games that every player has finished.
    fn score_round(&mut self) {
        let Some(round) = self.round.take() else { return };
        let shared = self.seats.iter().map(|seat| seat.played.games()).min().unwrap_or(0);
        let mut scores = Vec::new();
        for game in 0..shared {
            scores.clear();
            scores.extend(self.seats.iter().map(|seat| seat.played.score(game)));
            self.scoreboard.record(&scores);
        }
        self.scored += shared as u64;
        let recorded =
            self.record.as_mut().map(|log| log.add(&round, &self.seats, shared, &self.terms));
        let area = self.terms.rules.size().area();
        for seat in &mut self.seats {
            let Played { shots, endings, error } = std::mem::take(&mut seat.played);
            if !matches!(seat.engine, Engine::Player(_)) {
                seat.repeats += shots.iter().take(shared).map(|it| repeats(it, area)).sum::<u64>();
            }
            for end in endings.into_iter().take(shared) {
                if let GameEnd::Forfeited(message) = end {
                    seat.first_forfeit.get_or_insert(message);
                }
            }
            self.failure = self.failure.take().or(error);
        }
        if let Some(Err(error)) = recorded {
            self.record = None;
            self.stop(error);
        }
    }

    /// Completes the record, ends the bots, and gives the scores.
    pub fn finish(mut self, progress: &Progress) -> Result<Scores, Error> {
        self.score_round();
        self.end_bots();
        if let Some(Err(error)) = self.record.take().map(GameLog::finish) {
            self.stop(error);
        }
        self.leave_notes(progress);
        let scores = Scores {
            games: self.scored,
            partial: self.failure.is_some(),
            seed: self.terms.seed,
            rules: self.terms.rules,
            announce: self.terms.announce,
            split: self.supply.split(),
            players: self.scoreboard.scores(),
            differences: self.scoreboard.differences(),
        };
        match self.failure {
            None => Ok(scores),
            // A bot that is out of step may have been so in any game, so no score can be trusted.
            Some(Error::Play(error)) if matches!(error.foul, Foul::ExtraLine { .. }) => {
                Err(Error::Play(error))
            }
            Some(error) if scores.games == 0 => Err(error),
            Some(error) => Err(Error::Partial { cause: error.into(), scores: scores.into() }),
        }
    }

    /// Checks that no bot has written more answers than it was asked for.
    fn end_bots(&mut self) {
        for Seat { name, engine, .. } in &mut self.seats {
            if let (Engine::Bot(bot), None) = (engine, &self.failure)
                && let Err(foul) = bot.finish()
            {
                let last_game = self.start + self.scored.saturating_sub(1);
                self.failure =
                    Some(PlayError::new(name, last_game, &self.terms.referee(), foul).into());
            }
        }
    }

    fn leave_notes(&self, progress: &Progress) {
        if self.failure.is_none()
            && self.wanted != Amount::All
            && self.scored < self.wanted.at_most()
        {
            let boards = grouped(self.scored);
            progress.note(format!("there are only {boards} boards, so each was played once"));
        }
        for Seat { name, repeats, .. } in self.seats.iter().filter(|seat| seat.repeats > 0) {
            let repeats = grouped(*repeats);
            progress.note(format!("{name} repeated shots, {repeats} in all, and each cost a turn"));
        }
        for message in self.seats.iter().filter_map(|seat| seat.first_forfeit.as_ref()) {
            progress.note(format!("the first forfeit of {message}"));
        }
    }
}

/// The number of shots in a game at cells that had already been shot.
fn repeats(shots: &[u16], area: usize) -> u64 {
    let mut was_shot = vec![false; area];
    let mut is_repeat = |cell: u16| std::mem::replace(&mut was_shot[usize::from(cell)], true);
    shots.iter().filter(|&&cell| is_repeat(cell)).count() as u64
}
