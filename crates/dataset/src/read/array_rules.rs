//! The rules of an array, which states only the size of its boards.

use std::path::Path;

use fleetgen_archive::Decoder;
use fleetgen_core::{Fleet, Progress, Rules, RulesError, Ship, Size, Spacing};

use crate::container::{Seekable, Stored};
use crate::{Error, RulesChoice, SettingsError};

/// How far to go in guessing a fleet.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Guess {
    /// Only as far as a preset with the same lengths.
    Preset,
    /// To any ships of those lengths, which is enough to copy the boards.
    AnyFleet,
}

/// The rules chosen, with a guess from the first board for whatever is not.
pub(super) fn array_rules(
    array: &dyn Seekable,
    size: Size,
    choice: &RulesChoice,
    guess: Guess,
    name: &Path,
) -> Result<Rules, Error> {
    let unknown = || SettingsError::UnknownRules(name.display().to_string());
    let lengths = first_lengths(array)?;
    let has_lengths = |rules: &Rules| rules.ships().iter().map(|ship| &ship.length).eq(&lengths);
    let touching = |fleet| Rules::new(size, fleet, Spacing::Touch);
    let default = match Rules::presets().find(has_lengths) {
        Some(preset) => Rules::new(size, preset.fleet().clone(), preset.spacing()),
        // Here the fleet will be replaced, or is never used.
        None if choice.names_fleet() || array.boards() == 0 => touching(Fleet::from_lengths(&[1])?),
        None if guess == Guess::AnyFleet => distinct_ships(&lengths).and_then(touching),
        None => return Err(unknown().into()),
    };
    Ok(choice.over(&default.map_err(|_| unknown())?)?)
}

/// The number of cells that each ship has on the first board.
fn first_lengths(array: &dyn Seekable) -> Result<Vec<usize>, Error> {
    let mut lengths = Vec::new();
    let mut first = 0..array.boards().min(1);
    array.read(0, &mut first, &mut Decoder::default(), &Progress::new(), &mut |_, stored| {
        if let Stored::Cells(_, cells) = stored {
            let ships = cells.iter().copied().max().unwrap_or(0);
            lengths.extend((1..=ships).map(|ship| cells.iter().filter(|&&c| c == ship).count()));
        }
        Ok(())
    })?;
    Ok(lengths)
}

/// A fleet with no interchangeable ships, so that reading an array changes none of its numbers.
fn distinct_ships(lengths: &[usize]) -> Result<Fleet, RulesError> {
    let fleet = Fleet::from_lengths(lengths)?;
    if fleet.kinds().len() == lengths.len() {
        return Ok(fleet);
    }
    let numbered = (1..).zip(lengths).map(|(n, &length)| Ship::named(format!("Ship {n}"), length));
    Fleet::new(numbered.collect())
}
