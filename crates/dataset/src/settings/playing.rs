//! The settings of games and positions.

use std::sync::Arc;
use std::time::Duration;

use fleetgen_core::{Board, Progress};
use fleetgen_import::Parser;
use fleetgen_play::{Player, PositionKind, PositionSampler};

use super::Settings;
use crate::{Amount, Entrant, Error, Records, SettingsError};

impl Settings {
    /// Whether the records of a dataset are boards or positions.
    pub(super) fn records(&self) -> Result<Records, SettingsError> {
        let is_positions = self.positions || self.odds || !self.player.is_empty();
        Ok(if is_positions { Records::Positions(self.position_kind()?) } else { Records::Boards })
    }

    fn position_kind(&self) -> Result<PositionKind, SettingsError> {
        let player = match self.player[..] {
            [] => PositionKind::default().player,
            [Entrant::Player(player)] => player,
            _ => return Err(SettingsError::OnePlayer),
        };
        Ok(PositionKind::new(player).with_odds(self.odds))
    }

    /// The board of these rules that has these cells, laid out as in `.npy`.
    pub fn board(&self, cells: &[u8]) -> Result<Board, Error> {
        let rules = self.rules()?;
        let mut parser = Parser::new(&rules);
        let wrong = |cause| Error::Record { place: "the board".into(), cause };
        let positions = parser.read_any_cells(cells).map_err(wrong)?;
        Ok(Board::new(&rules, positions).expect("the parser has checked it"))
    }

    /// The sampler of the positions that these settings ask for.
    pub fn position_sampler(&self, progress: &Progress) -> Result<PositionSampler, Error> {
        let amount = self.boards.or(Some(Amount::Boards(0)));
        let request = Self { boards: amount, ..self.clone() }.request(progress)?;
        request.check_positions()?;
        let boards = Arc::new(request.sampler(progress)?);
        Ok(PositionSampler::new(boards, self.position_kind()?, progress)?)
    }
}

/// Reads the name of a built-in player.
pub fn parse_player(text: &str) -> Result<Player, SettingsError> {
    let choices = Player::ALL.iter().map(|player| player.name()).collect::<Vec<_>>().join(", ");
    Player::named(text).ok_or(SettingsError::Choice { what: "player", given: text.into(), choices })
}

/// Reads a number of seconds above 0.
pub fn parse_seconds(text: &str) -> Result<Duration, SettingsError> {
    let seconds = text.trim().parse().ok().filter(|&seconds: &f64| seconds > 0.0);
    let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or_else(|| SettingsError::Seconds(text.into()))
}
