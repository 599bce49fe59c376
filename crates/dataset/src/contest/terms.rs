//! The playing of a round by one entrant.

use std::ops::Range;
use std::time::Duration;

use fleetgen_core::{Announce, Progress, Rules, Seed};
use fleetgen_play::{Bot, Lists, PlayError, Playbook, Referee, Strategy};

use super::{Engine, Entrant, Round, Seat};
use crate::{Error, Threads};

/// The pieces into which a round is cut for each thread.
const PIECES_PER_THREAD: usize = 32;

/// What all the games have in common.
pub(super) struct Terms {
    pub rules: Rules,
    pub announce: Announce,
    pub seed: Seed,
    pub threads: Threads,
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
        Ok(Seat { name, engine, repeats: 0 })
    }

    pub fn referee(&self) -> Referee {
        Referee::idle(&self.rules, self.announce)
    }

    pub fn play_all(
        &self,
        name: &str,
        strategy: &mut dyn Strategy,
        round: &Round,
        progress: &Progress,
    ) -> Result<Lists<u16>, Error> {
        self.play(name, strategy, round, 0..round.boards.len(), progress)
    }

    /// Plays some games of a round, counting from its first, and returns their shots.
    fn play(
        &self,
        name: &str,
        strategy: &mut dyn Strategy,
        round: &Round,
        games: Range<usize>,
        progress: &Progress,
    ) -> Result<Lists<u16>, Error> {
        let mut referee = self.referee();
        let mut shots = Lists::default();
        let boards = round.boards.iter().skip(games.start).take(games.len());
        for (game, board) in (round.first + games.start as u64..).zip(boards) {
            referee.restart(board);
            let played = referee.play_out(strategy, self.seed, game, progress);
            played.map_err(|foul| PlayError::new(name, game, &referee, foul))?;
            shots.push(referee.view().shots());
            progress.advance(1, 0);
        }
        Ok(shots)
    }

    /// Plays a round on all the threads.
    pub fn play_shared(
        &self,
        playbook: &Playbook,
        round: &Round,
        progress: &Progress,
    ) -> Result<Lists<u16>, Error> {
        let name = playbook.player().name();
        let piece_games = round.boards.len().div_ceil(PIECES_PER_THREAD * self.threads.get());
        let worker = || {
            let mut strategy = playbook.strategy();
            move |piece: u64, shots: &mut Lists<u16>| {
                let first = piece as usize * piece_games;
                *shots =
                    self.play(name, &mut *strategy, round, first..first + piece_games, progress)?;
                Ok::<_, Error>(())
            }
        };
        let mut all = Lists::default();
        let pieces = round.boards.len().div_ceil(piece_games) as u64;
        self.threads.workers().ordered(0..pieces, worker, |shots| {
            shots.iter().for_each(|game| all.push(game));
            Ok(())
        })?;
        Ok(all)
    }
}
