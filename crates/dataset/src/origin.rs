//! What a file says about where its boards come from.

use std::path::Path;

use fleetgen_core::{Game, ShotLog};
use serde::{Deserialize, Serialize};

use crate::manifest::MANIFEST_VERSION;
use crate::rules_file::JsonRules;
use crate::{Error, Manifest};

/// A file's game, and its full manifest unless it is a sample, which no command remakes.
#[derive(Clone, Debug)]
pub(crate) struct Origin {
    pub game: Game,
    pub manifest: Option<Manifest>,
}

/// The manifest of a sample.
#[derive(Serialize, Deserialize)]
struct Sampled {
    manifest_version: u32,
    sample: bool,
    rules: JsonRules,
    shots: Vec<String>,
}

impl Origin {
    /// The manifest for a sample of the boards of a game.
    pub fn of_sample(game: &Game) -> Vec<u8> {
        let (rules, shots) = (
            JsonRules(game.rules().clone()),
            game.shots().iter().map(ToString::to_string).collect(),
        );
        serde_json::to_vec(&Sampled {
            manifest_version: MANIFEST_VERSION,
            sample: true,
            rules,
            shots,
        })
        .expect("a manifest is plain data")
    }

    pub fn parse(bytes: &[u8], path: &Path) -> Result<Self, Error> {
        let sampled = serde_json::from_slice(bytes)
            .ok()
            .filter(|s: &Sampled| s.sample && s.manifest_version == MANIFEST_VERSION);
        match sampled.and_then(|sampled| ShotLog::from_lines(&sampled.rules.0, &sampled.shots).ok())
        {
            Some(log) => Ok(Self { game: log.game().clone(), manifest: None }),
            None => Manifest::parse(bytes, path)
                .map(|manifest| Self { game: manifest.game.clone(), manifest: Some(manifest) }),
        }
    }
}
