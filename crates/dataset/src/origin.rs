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
    /// Whether the rules are a guess, made when files that state none were sampled.
    pub guessed: bool,
}

/// The manifest of a sample.
#[derive(Serialize, Deserialize)]
struct Sampled {
    manifest_version: u32,
    sample: bool,
    guessed: bool,
    rules: JsonRules,
    shots: Vec<String>,
}

impl Origin {
    /// The manifest for a sample of the boards of a game.
    pub fn of_sample(game: &Game, guessed: bool) -> Vec<u8> {
        let (rules, shots) = (
            JsonRules(game.rules().clone()),
            game.shots().iter().map(ToString::to_string).collect(),
        );
        serde_json::to_vec(&Sampled {
            manifest_version: MANIFEST_VERSION,
            sample: true,
            guessed,
            rules,
            shots,
        })
        .expect("a manifest is plain data")
    }

    pub fn parse(bytes: &[u8], path: &Path) -> Result<Self, Error> {
        let sampled = serde_json::from_slice(bytes)
            .ok()
            .filter(|s: &Sampled| s.sample && s.manifest_version == MANIFEST_VERSION);
        let sampled = sampled.and_then(|Sampled { guessed, rules, shots, .. }| {
            let game = ShotLog::from_lines(&rules.0, &shots).ok()?.game().clone();
            Some(Self { game, manifest: None, guessed })
        });
        if let Some(origin) = sampled {
            return Ok(origin);
        }
        let manifest = Manifest::parse(bytes, path)?;
        Ok(Self { game: manifest.game.clone(), manifest: Some(manifest), guessed: false })
    }
}
