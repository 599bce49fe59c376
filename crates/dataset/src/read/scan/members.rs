//! Which files of an archive or a folder hold boards.
//!
//! Some names promise boards. A file with any other name, such as a README, is passed over unless
//! it starts with a board, or differs only in its digits from a file that does.

use std::collections::HashMap;

use fleetgen_archive::scan::Member;
use fleetgen_import::{Clues, Fit, Hints, RecordError, Sketch};

use crate::Error;
use crate::container::Stored;

/// The most members that a note names.
const NAMED: usize = 3;

/// The most families of names that are remembered.
const MOST_FAMILIES: usize = 1000;

pub(in crate::read) fn has_extension(name: &str, extensions: &[&str]) -> bool {
    let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
    extensions.iter().any(|known| known.eq_ignore_ascii_case(extension))
}

/// Whether a name promises boards, so that a bad first board is an error.
pub(in crate::read) fn is_sure(name: &str) -> bool {
    has_extension(name, &["jsonl", "ndjson", "npy", "npz", "parquet"])
}

/// What the names of numbered files share.
pub(in crate::read) fn family(name: &str) -> String {
    name.replace(|c: char| c.is_ascii_digit(), "")
}

/// Fails unless the first thing in a file is meant as a board, even if it is a wrong one.
pub(in crate::read) fn looks_like_board(first: Stored, clues: &Clues) -> Result<(), RecordError> {
    let Some(sketch) = first.sketch(clues)? else { return Ok(()) };
    let is_json = matches!(first, Stored::Line(_));
    let has_labels = sketch.has_names(&clues.hints) || sketch.size().is_some();
    let is_ships = matches!(*sketch, Sketch::Ships(_));
    if clues.fit(&sketch) == Fit::Expected
        || (is_json && has_labels && (is_ships || sketch.has_repeats()))
    {
        return Ok(());
    }
    Err(RecordError::Syntax("it has neither the size nor the ships that are expected".into()))
}

/// What has become of the members of an archive whose names promise nothing.
#[derive(Default)]
pub(super) struct Members {
    /// For each family of names, `None` if it holds boards, and otherwise the fault of its first.
    families: HashMap<String, Option<Error>>,
    /// The first few that were passed over.
    passed: Vec<String>,
}

impl Members {
    pub fn is_sure(&self, name: &str) -> bool {
        is_sure(name) || matches!(self.families.get(&family(name)), Some(None))
    }

    /// Takes note of a member that holds boards. It fails if one of its family was passed over.
    pub fn accept(&mut self, name: &str) -> Result<(), Error> {
        if self.families.len() >= MOST_FAMILIES {
            return Ok(());
        }
        self.families.insert(family(name), None).flatten().map_or(Ok(()), Err)
    }

    /// Takes note of a member that starts with no board. It fails if the archive itself is at fault.
    pub fn pass_over(&mut self, name: &str, fault: Option<Error>) -> Result<(), Error> {
        let Some(fault) = fault else { return Ok(()) };
        if !matches!(fault, Error::Record { .. }) {
            return Err(fault);
        }
        if self.passed.len() <= NAMED {
            self.passed.push(name.into());
        }
        if self.families.len() < MOST_FAMILIES {
            self.families.entry(family(name)).or_insert(Some(fault));
        }
        Ok(())
    }

    /// The fault of the first member that was passed over, of those that are named as data.
    pub fn into_fault(mut self) -> Option<Error> {
        let name = self.passed.iter().find(|name| has_extension(name, &["csv", "tsv", "json"]))?;
        self.families.remove(&family(name))?
    }

    pub fn note(&self) -> Option<String> {
        let mut names: Vec<String> =
            self.passed.iter().take(NAMED).map(|name| format!("{name:?}")).collect();
        names.extend((self.passed.len() > NAMED).then(|| "and more".into()));
        (!names.is_empty())
            .then(|| format!("passed over members that hold no boards: {}", names.join(", ")))
    }
}

/// Leaves one name of those in an `.npz`, whose arrays are fields and not parts of one dataset.
/// Any other zip keeps them all.
pub(super) fn choose_array(
    zip: Member<'_>,
    names: &mut Vec<String>,
    hints: &Hints,
) -> Result<(), Error> {
    let zip_name = zip.name.map_or_else(|| zip.path.to_string_lossy(), Into::into);
    let is_npz =
        !has_extension(&zip_name, &["zip"]) && names.iter().all(|name| name.ends_with(".npy"));
    if !is_npz || (names.len() <= 1 && hints.field.is_none()) {
        return Ok(());
    }
    let keys: Vec<&str> = names.iter().map(|name| name.trim_end_matches(".npy")).collect();
    let picked: Vec<&str> = keys.iter().copied().filter(|key| hints.picks(key)).collect();
    let cause = match picked[..] {
        [key] => {
            *names = vec![format!("{key}.npy")];
            return Ok(());
        }
        [] => RecordError::no_field(hints.field.as_deref(), keys),
        [one, other, ..] => RecordError::TwoFields(one.into(), other.into()),
    };
    Err(Error::Record { place: zip.to_string(), cause })
}
