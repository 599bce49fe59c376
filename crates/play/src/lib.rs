//! A Battleship referee, players to measure against, and positions to train on.
//!
//! ```
//! use fleetgen_core::{Announce, Progress, Rules, Sampler, Seed};
//! use fleetgen_play::{Playbook, Player, Referee};
//!
//! let rules = Rules::classic();
//! let board = Sampler::uniform(&rules)?.boards(Seed(7)).next().unwrap();
//! let mut referee = Referee::new(&board, Announce::Names);
//! let playbook = Playbook::new(Player::Odds, &rules, Announce::Names);
//! referee.play_out(&mut *playbook.strategy(), Seed(7), 0, &Progress::new())?;
//! assert!(referee.view().shots().len() < 70);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Referee`] holds the board, and a [`Strategy`] is shown only its [`View`].

mod arena;
mod bot;
mod error;
mod lockstep;
mod odds;
mod players;
mod position_batch;
mod positions;
mod prompt;
mod referee;
mod reply;
mod review;
mod scores;
mod strategy;
mod view;

pub use arena::Arena;
pub use bot::Bot;
pub use error::{Foul, PlayError};
pub use fleetgen_core::random::{Purpose, Rng};
pub use fleetgen_core::{Answer, Seen};
pub use lockstep::Views;
pub use odds::Oracle;
pub use players::{Playbook, Player};
pub use position_batch::{Lists, PositionBatch};
pub use positions::{PositionKind, PositionSampler};
pub use prompt::game_of_prompt;
pub use referee::Referee;
pub use reply::read_move;
pub use review::Grade;
pub use scores::{Difference, GameScore, Score, Scoreboard};
pub use strategy::Strategy;
pub use view::View;
