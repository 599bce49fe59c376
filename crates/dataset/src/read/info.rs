//! What a file says about itself.

use std::path::Path;

use fleetgen_core::Progress;

use super::input::{Access, Input};
use super::plain::Plain;
use crate::{Container, Error, Manifest, RulesChoice};

/// A description of a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Info {
    /// The number of boards.
    pub boards: u64,
    /// The size of the file, unless it is a stream.
    pub bytes: Option<u64>,
    /// What wraps the boards, such as `tar.gz`, or `gzip, tar` for other people's files.
    pub container: String,
    /// Whether any board can be read without those before it.
    pub seekable: bool,
    /// Its manifest, if it has one.
    pub manifest: Option<Manifest>,
    /// Things worth knowing about it.
    pub notes: Vec<String>,
}

/// Describes a file. One that does not state its number of boards is read through to count them.
pub fn info(path: &Path, progress: &Progress) -> Result<Info, Error> {
    let (mut input, mut notes) = (Input::open(path, false)?, Vec::new());
    input.bad_index.take().map_or(Ok(()), Err)?;
    let container = match (input.manifest(), &input.access) {
        (Some(manifest), _) => manifest.container.name(),
        (_, Access::Array(_)) => "npy",
        (_, Access::Table(_)) => "parquet",
        (_, Access::Indexed(reader)) => {
            let same = |container: &&Container| container.framing() == reader.container();
            Container::ALL.iter().find(same).map_or("jsonl", |container| container.name())
        }
        _ => "jsonl",
    };
    if let (Some(game), None) = (input.stated(), input.manifest()) {
        let guessed = if input.is_certain(&RulesChoice::default()) { "" } else { "guessed " };
        notes.push(format!("it is a sample of boards under the {guessed}rules {}", game.rules()));
    }
    let known = input.boards().or_else(|| Some(Plain::probe(&input)?.lines));
    let (boards, container) = match known {
        Some(boards) => (boards, container.into()),
        None => {
            let mut check = super::stream::line_checker();
            let (lines, summary) =
                input.scan(&mut notes, progress, |place, line| check(place, line))?;
            (
                lines,
                if summary.wrapping.is_empty() {
                    container.into()
                } else {
                    summary.wrapping.join(", ")
                },
            )
        }
    };
    Ok(Info {
        boards,
        bytes: input.bytes,
        container,
        seekable: known.is_some(),
        manifest: input.manifest().cloned(),
        notes,
    })
}
