//! What a file says about where its boards come from, in a manifest of any version.

use std::path::Path;

use fleetgen_core::{Game, STREAM_VERSION, Split};
use fleetgen_import::ShotLogError as ShotError;
use serde_json::Value;

use super::{Manifest, version_1, version_2};
use crate::{Error, SettingsError};

/// A file's game, and its full manifest unless it is a sample, which no command remakes.
#[derive(Clone, Debug)]
pub(crate) struct Origin {
    pub game: Game,
    pub manifest: Option<Manifest>,
    /// The split that all its boards are in.
    pub split: Option<Split>,
    /// Whether the rules are a guess, made when files that state none were sampled.
    pub guessed: bool,
}

/// Why a manifest cannot be used.
#[derive(Debug, thiserror::Error)]
pub(super) enum Unusable {
    #[error("it is of another version; a newer fleetgen may read it")]
    OtherVersion,
    #[error("its range of boards is impossible, or is not that of its shard")]
    WrongRange,
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    #[error(transparent)]
    Shots(#[from] ShotError),
    #[error(transparent)]
    Settings(#[from] SettingsError),
    #[error(transparent)]
    Draw(#[from] Error),
}

impl Origin {
    /// The manifest for a sample of the boards of a game.
    pub fn of_sample(game: &Game, split: Option<Split>, guessed: bool) -> Vec<u8> {
        let sample = version_1::Sample::new(game, split, guessed);
        serde_json::to_vec(&sample).expect("a manifest is plain data")
    }

    /// Reads the manifest of a file.
    pub fn parse(bytes: &[u8], path: &Path) -> Result<Self, Error> {
        read(bytes, STREAM_VERSION)
            .map_err(|cause| Error::Manifest { path: path.into(), cause: cause.to_string() })
    }
}

/// Each version that was ever written has an arm here, whichever is written now.
fn read(bytes: &[u8], newest_stream: u32) -> Result<Origin, Unusable> {
    let json: Value = serde_json::from_slice(bytes)?;
    match json["manifest_version"].as_u64().and_then(|version| version.try_into().ok()) {
        Some(version_1::VERSION | version_2::VERSION) => version_1::read(&json, newest_stream),
        _ => Err(Unusable::OtherVersion),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const VERSION_1: &str = concat!(
        r#"{"manifest_version":1,"stream_version":1,"rules":{"width":3,"height":2,"fleet":"#,
        r#"[{"name":"Tug","length":2}],"spacing":"touch"},"shots":["A1 miss"],"placement":"#,
        r#""uniform","unique":false,"ordered":false,"seed":7,"start":5,"boards":5,"shard":"#,
        r#"{"number":2,"of":2,"whole_start":0,"whole_boards":10},"format":"cells","#,
        r#""container":"tar.gz","level":null}"#
    );

    #[test]
    fn version_1_is_read_and_keeps_its_stream_when_a_later_stream_exists() {
        for newest_stream in [1, 2] {
            let manifest = read(VERSION_1.as_bytes(), newest_stream).unwrap().manifest.unwrap();
            assert_eq!(manifest.stream_version, 1);
            assert_eq!(manifest.to_bytes(), VERSION_1.as_bytes());
        }
    }

    #[test]
    fn versions_that_do_not_exist_yet_are_refused_as_such() {
        for key in ["manifest_version", "stream_version"] {
            let newer = VERSION_1.replace(&format!("{key}\":1"), &format!("{key}\":3"));
            assert!(matches!(read(newer.as_bytes(), 1), Err(Unusable::OtherVersion)));
        }
    }
}
