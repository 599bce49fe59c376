//! One recorded game, shot by shot.

use std::collections::BTreeSet;
use std::path::Path;

use fleetgen_core::{Announce, Progress, Rules};
use fleetgen_play::{Grade, Oracle, Referee};
use serde::Serialize;

use super::ReviewError;
use super::records::{Record, each_batch};
use super::terms::RecordTerms;
use crate::error::Error;
use crate::settings::Settings;

/// The most players that a message names.
const MOST_NAMED: usize = 10;

/// A recorded game, with each shot measured against the exact odds at its turn.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Replay {
    /// The number of the game.
    pub game: u64,
    /// The player's name.
    pub player: String,
    /// The rules.
    pub rules: Rules,
    /// What the defender said.
    pub announce: Announce,
    /// The shots, in order.
    pub shots: Vec<ReplayedShot>,
    /// The turn of the shot that fell furthest below the best on offer, if any fell below.
    pub costliest: Option<usize>,
    /// Each cell's odds before that shot.
    #[serde(skip)]
    pub(crate) costliest_odds: Vec<f64>,
    /// Why the game failed or was forfeited.
    pub error: Option<String>,
}

/// One shot of a [`Replay`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ReplayedShot {
    /// The number of earlier shots.
    pub turn: usize,
    /// The defender's answer: `miss`, `hit` or `sunk`.
    pub result: &'static str,
    /// How good the shot was. A repeated shot is not legal.
    #[serde(flatten)]
    pub grade: Grade,
}

impl Settings {
    /// Replays the longest game in a file that [`Contest`](crate::Contest) recorded, among those
    /// that have any given number and player. The first of equals is taken.
    pub fn replay(
        &self,
        file: &Path,
        game: Option<u64>,
        player: Option<&str>,
        progress: &Progress,
    ) -> Result<Replay, Error> {
        Self { files: vec![file.into()], ..self.clone() }.check_files()?;
        let mut first_games = Vec::new();
        let record = longest_game(file, game, player, &mut first_games, progress)?;
        let terms = RecordTerms::new(self, Some(file), &first_games, progress)?;
        terms.check_spacing(&first_games)?;
        let played = terms.referee(&record)?;
        let (board, start) = terms.board(&record)?;
        let mut replay = Replay {
            game: game_number(&record),
            player: player_name(&record).into(),
            rules: start.rules().clone(),
            announce: start.announce(),
            shots: Vec::new(),
            costliest: None,
            costliest_odds: Vec::new(),
            error: record.json["error"].as_str().map(String::from),
        };
        let mut referee = Referee::new(&board, start.announce()).with_prior(start.prior());
        let mut oracle = Oracle::for_rules(start.rules(), start.announce());
        let mut odds = oracle.odds(referee.view(), progress)?;
        let mut greatest_cost = 0.0;
        for (turn, &cell) in played.view().shots().iter().enumerate() {
            let grade = referee.grade(Some(cell.into()), &odds);
            if grade.cost() > greatest_cost {
                greatest_cost = grade.cost();
                replay.costliest = Some(turn);
                replay.costliest_odds.clone_from(&odds);
            }
            let result = referee.fire(cell.into())?.seen.name();
            if grade.legal {
                odds = oracle.odds(referee.view(), progress)?;
            }
            replay.shots.push(ReplayedShot { turn, result, grade });
        }
        Ok(replay)
    }
}

fn game_number(record: &Record) -> u64 {
    record.json["game"].as_u64().or(record.json["index"].as_u64()).unwrap_or(0)
}

fn player_name(record: &Record) -> &str {
    record.json["player"].as_str().unwrap_or("an unnamed player")
}

/// Finds the game to replay. It also keeps the first games of the file, which show its terms.
fn longest_game(
    file: &Path,
    game: Option<u64>,
    player: Option<&str>,
    first_games: &mut Vec<Record>,
    progress: &Progress,
) -> Result<Record, Error> {
    let length = |record: &Record| record.json["shots"].as_array().map(Vec::len);
    let mut longest: Option<Record> = None;
    let mut first = u64::MAX;
    let mut last = 0;
    let mut players = BTreeSet::new();
    each_batch(file, &mut |records| {
        if first_games.is_empty() {
            first_games.clone_from(&records);
        }
        for record in records {
            let number = game_number(&record);
            first = first.min(number);
            last = last.max(number);
            if players.len() < MOST_NAMED {
                players.insert(format!("{:?}", player_name(&record)));
            }
            let is_wanted = game.is_none_or(|game| game == number)
                && player.is_none_or(|player| player == player_name(&record));
            if is_wanted && longest.as_ref().is_none_or(|it| length(it) < length(&record)) {
                longest = Some(record);
            }
        }
        Ok::<_, Error>(progress.check()?)
    })?;
    let players = players.into_iter().collect::<Vec<_>>().join(", ");
    let cause = match players.is_empty() {
        true => ReviewError::Empty,
        false => ReviewError::NoSuchGame { first, last, players },
    };
    longest.ok_or(Error::Review { place: file.display().to_string(), cause })
}

impl Replay {
    /// A line that says which game this is.
    pub fn title(&self) -> String {
        format!("Game {} of {}: {} shots", self.game, self.player, self.shots.len())
    }

    /// A sentence about the costliest shot.
    pub fn summary(&self) -> String {
        let Some(turn) = self.costliest else {
            return "Every shot had the best chance on offer.".into();
        };
        let grade = &self.shots[turn].grade;
        let [cell, best] =
            [grade.cell, grade.best_shot].map(|it| it.map_or("-".into(), |it| it.to_string()));
        format!(
            "The costliest shot was {cell} at turn {turn}: {:.1}%, when {best} had {:.1}%.",
            100.0 * grade.chance,
            100.0 * grade.best_chance
        )
    }
}
