//! One player of a contest, and its playing of a round.

use std::ops::Range;
use std::time::Duration;

use fleetgen_core::{Announce, Batch, Progress, Rules, Seed};
use fleetgen_play::{Bot, Lists, PlayError, Playbook, Player, Referee, Strategy};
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
}

/// The games that one player has played in a round, in order from the round's first.
#[derive(Default)]
pub(super) struct Played {
    /// The shots of each game that it finished.
    pub finished: Lists<u16>,
    /// The next game, if the player could not finish it.
    pub failed: Option<FailedGame>,
}

pub(super) struct FailedGame {
    pub shots: Vec<u16>,
    pub error: Error,
}

impl Played {
    /// The number of games that were finished.
    pub fn games(&self) -> usize {
        self.finished.lengths().len()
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
    pub seed: Seed,
    pub workers: Workers,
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
        };
        Ok(Seat { name, engine, played: Played::default(), repeats: 0 })
    }

    pub fn referee(&self) -> Referee {
        Referee::idle(&self.rules, self.announce)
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
        let boards = round.boards.iter().skip(games.start).take(games.len());
        for (game, board) in (round.first + games.start as u64..).zip(boards) {
            referee.restart(board);
            if let Err(foul) = referee.play_out(strategy, self.seed, game, progress) {
                let error = PlayError::new(name, game, &referee, foul).into();
                played.failed = Some(FailedGame { shots: referee.view().shots().into(), error });
                break;
            }
            played.finished.push(referee.view().shots());
            progress.advance(1, 0);
        }
        played
    }

    /// Plays the first games of a round on all the threads, until one of them fails.
    pub fn play_in_parallel(
        &self,
        playbook: &Playbook,
        round: &Round,
        games: usize,
        progress: &Progress,
    ) -> Played {
        let name = playbook.player().name();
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
        let mut finished = Lists::default();
        let mut shots = Vec::new();
        let ended = self.workers.ordered(0..games.div_ceil(piece_games) as u64, worker, |piece| {
            piece.finished.iter().for_each(|game| finished.push(game));
            let Some(failed) = piece.failed.take() else { return Ok(()) };
            shots = failed.shots;
            Err(failed.error)
        });
        Played { finished, failed: ended.err().map(|error| FailedGame { shots, error }) }
    }
}
