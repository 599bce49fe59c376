//! One player of a contest, and its playing of a round.

use std::ops::{ControlFlow, Range};
use std::time::Duration;

use fleetgen_core::{Announce, Batch, Prior, Progress, Rules, Seed};
use fleetgen_play::{Bot, Foul, GameScore, Lists, PlayError, Playbook, Player, Referee, Strategy};
use fleetgen_queue::Workers;

use crate::error::Error;

/// The pieces into which a round is cut for each thread.
const PIECES_PER_THREAD: usize = 32;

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
    /// Another entrant, under a name of the caller's choice.
    Named(String, Box<Entrant>),
}

/// What a contest does when a player fails in a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OnError {
    /// It ends, with the scores of the games before.
    #[default]
    Stop,
    /// It scores the game as a shot at every cell, and goes on.
    Forfeit,
}

impl Entrant {
    /// Its name in the scores.
    pub fn name(&self) -> &str {
        match self {
            Self::Player(player) => player.name(),
            Self::Bot(name) | Self::Guest(name) | Self::Named(name, _) => name,
        }
    }
}

impl From<Player> for Entrant {
    fn from(player: Player) -> Self {
        Self::Player(player)
    }
}

/// What plays for an entrant.
pub(super) enum Engine {
    Player(Playbook),
    Bot(Bot),
    Guest,
}

pub(super) struct Seat {
    pub name: String,
    pub engine: Engine,
    /// Its games in the current round.
    pub played: Played,
    /// The number of its shots at cells that it had already shot.
    pub repeats: u64,
    /// The message of its first forfeit.
    pub first_forfeit: Option<String>,
}

/// The games that one player has played in a round, in order from the round's first.
#[derive(Default)]
pub(super) struct Played {
    /// The shots of each game.
    pub shots: Lists<u16>,
    /// How each game ended.
    pub endings: Vec<GameEnd>,
    /// The error of the game that failed.
    pub error: Option<Error>,
}

/// How a game ended, with the message of any foul.
#[derive(Clone, Default)]
pub(super) enum GameEnd {
    Won,
    Forfeited(String),
    /// It ended the contest.
    Failed(String),
    /// It was still open when another game failed.
    #[default]
    Abandoned,
}

impl Played {
    /// The number of games that can be scored: those before the first that was left unfinished.
    pub fn games(&self) -> usize {
        let is_finished = |end: &&GameEnd| matches!(end, GameEnd::Won | GameEnd::Forfeited(_));
        self.endings.iter().take_while(is_finished).count()
    }

    /// The score of one of those games.
    pub fn score(&self, game: usize) -> GameScore {
        match self.endings[game] {
            GameEnd::Won => GameScore::Won(self.shots.lengths()[game] as usize),
            _ => GameScore::Forfeited,
        }
    }

    fn push(&mut self, shots: &[u16], end: GameEnd) {
        self.shots.push(shots);
        self.endings.push(end);
    }
}

/// Some boards that every player plays.
pub(super) struct Round {
    /// The number of its first game.
    pub first: u64,
    pub boards: Batch,
}

/// What all the games have in common.
pub(super) struct Terms {
    pub rules: Rules,
    pub announce: Announce,
    pub prior: Option<Prior>,
    pub seed: Seed,
    pub workers: Workers,
    pub most_shots: Option<usize>,
    pub on_error: OnError,
}

impl Terms {
    pub fn seat(&self, entrant: &Entrant, timeout: Duration) -> Result<Seat, Error> {
        let name = entrant.name().to_owned();
        let engine = match entrant {
            Entrant::Player(player) => {
                Engine::Player(Playbook::new(*player, &self.rules, self.announce))
            }
            Entrant::Bot(command) => match Bot::start(command, timeout) {
                Ok(bot) => Engine::Bot(bot),
                Err(foul) => return Err(PlayError::new(&name, 0, &self.referee(), foul).into()),
            },
            Entrant::Guest(_) => Engine::Guest,
            Entrant::Named(_, entrant) => self.seat(entrant, timeout)?.engine,
        };
        Ok(Seat { name, engine, played: Played::default(), repeats: 0, first_forfeit: None })
    }

    pub fn referee(&self) -> Referee {
        Referee::idle(&self.rules, self.announce)
            .with_prior(self.prior.as_ref())
            .with_most_shots(self.most_shots)
    }

    /// Plays some games of a round, counting from its first, until one of them fails.
    pub fn play(
        &self,
        name: &str,
        strategy: &mut dyn Strategy,
        round: &Round,
        games: Range<usize>,
        progress: &Progress,
    ) -> Played {
        let mut referee = self.referee();
        let mut played = Played::default();
        let first = round.first + games.start as u64;
        let boards = (first..).zip(round.boards.iter().skip(games.start).take(games.len()));
        let end_of = |game, referee: &Referee, result: Result<(), Foul>, error: &mut Option<_>| {
            progress.advance(1, 0);
            let Err(foul) = result else { return GameEnd::Won };
            let is_forfeit = self.on_error == OnError::Forfeit && foul.can_be_forfeited();
            let cause = Error::from(PlayError::new(name, game, referee, foul));
            match is_forfeit {
                true => GameEnd::Forfeited(cause.to_string()),
                false => GameEnd::Failed(error.insert(cause).to_string()),
            }
        };
        if strategy.games_at_once().is_some() {
            let mut in_order = vec![(Vec::new(), GameEnd::Abandoned); games.len()];
            let _ = referee.play_together(strategy, boards, progress, |game, referee, result| {
                let end = end_of(game, referee, result, &mut played.error);
                in_order[(game - first) as usize] = (referee.view().shots().to_vec(), end);
                if played.error.is_some() {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            });
            in_order.into_iter().for_each(|(shots, end)| played.push(&shots, end));
            return played;
        }
        for (game, board) in boards {
            referee.restart(board);
            let result = referee.play_out(strategy, self.seed, game, progress);
            let end = end_of(game, &referee, result, &mut played.error);
            played.push(referee.view().shots(), end);
            if played.error.is_some() {
                break;
            }
        }
        played
    }

    /// Plays the first games of a round on all the threads, until one of them fails.
    pub fn play_in_parallel(
        &self,
        name: &str,
        playbook: &Playbook,
        round: &Round,
        games: usize,
        progress: &Progress,
    ) -> Played {
        let piece_games = games.div_ceil(PIECES_PER_THREAD * self.workers.get()).max(1);
        let worker = || {
            let mut strategy = playbook.strategy();
            move |piece: u64, played: &mut Played| {
                let first = piece as usize * piece_games;
                let own = first..games.min(first + piece_games);
                *played = self.play(name, &mut *strategy, round, own, progress);
                Ok(())
            }
        };
        let mut all = Played::default();
        let ended = self.workers.ordered(0..games.div_ceil(piece_games) as u64, worker, |piece| {
            piece.shots.iter().for_each(|shots| all.shots.push(shots));
            all.endings.append(&mut piece.endings);
            piece.error.take().map_or(Ok(()), Err)
        });
        Played { error: ended.err(), ..all }
    }
}
