//! One position as a file stores it.

use fleetgen_core::Rules;
use fleetgen_play::PositionBatch;
use serde::{Deserialize, Serialize};

use crate::contents::Contents;

/// The keys that a position may have.
pub(crate) const POSITION_KEYS: [&str; 7] =
    ["index", "shots", "seen", "sunk", "board", "odds", "prompt"];

/// A position that has been read, and not yet checked.
#[derive(Serialize, Deserialize)]
pub(crate) struct StoredPosition {
    pub index: u64,
    pub shots: Vec<u16>,
    pub seen: Vec<u8>,
    pub sunk: Vec<u8>,
    pub board: Vec<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub odds: Option<Vec<f32>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prompt: Option<String>,
}

impl StoredPosition {
    /// What a file of positions like this one holds.
    pub fn contents(&self) -> Contents {
        Contents::Positions { odds: self.odds.is_some(), prompt: self.prompt.is_some() }
    }

    /// Whether every list has a length that the rules allow.
    pub fn has_shape_of(&self, rules: &Rules) -> bool {
        let area = rules.size().area();
        self.shots.len() <= area
            && self.sunk.len() <= rules.ships().len()
            && self.seen.len() == area
            && self.board.len() == area
            && self.odds.as_ref().is_none_or(|odds| odds.len() == area)
    }

    /// Adds the positions of some checked lines of JSON to a batch.
    pub fn parse_into<'a>(lines: impl Iterator<Item = &'a [u8]>, batch: &mut PositionBatch) {
        for line in lines {
            let position: Self = serde_json::from_slice(line).expect("the line has been checked");
            batch.index.push(position.index);
            batch.shots.push(&position.shots);
            batch.seen.extend(position.seen);
            batch.sunk.push(&position.sunk);
            batch.board.extend(position.board);
            batch.odds.extend(position.odds.into_iter().flatten());
            if let Some(prompt) = position.prompt {
                batch.prompt.push(prompt.as_bytes());
            }
        }
    }
}
