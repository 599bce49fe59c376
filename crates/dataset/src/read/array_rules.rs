//! The rules of an array or a table, which shows at most the size of its boards.

use std::path::Path;

use fleetgen_archive::Decoder;
use fleetgen_core::{Fleet, Progress, Rules, RulesError, Ship, Size, Spacing};

use super::Inputs;
use super::guess::{Guess, preset_that_reads, reads};
use crate::container::{Seekable, Stored};
use crate::{Error, SettingsError};

/// The rules chosen, with a guess from the first board for whatever is not.
pub(super) fn array_rules(
    array: &dyn Seekable,
    inputs: &Inputs,
    guess: Guess,
    name: &Path,
) -> Result<Rules, Error> {
    let size = array.bare_size();
    let mut default = None;
    let mut first = 0..array.boards().min(1);
    array.read(0, &mut first, &mut Decoder::default(), &Progress::new(), &mut |_, stored| {
        default = rules_of_first(stored, size, inputs, guess);
        Ok(())
    })?;
    let default = match default {
        Some(rules) => rules,
        // Here the fleet will be replaced, or is never used.
        None if inputs.rules.names_fleet() || array.boards() == 0 => {
            let size = size.unwrap_or(Rules::classic().size());
            Rules::new(size, Fleet::from_lengths(&[1])?, Spacing::Touch)?
        }
        None => return Err(SettingsError::UnknownRules(name.display().to_string()).into()),
    };
    Ok(inputs.rules.over(&default)?)
}

fn rules_of_first(
    first: Stored,
    size: Option<Size>,
    inputs: &Inputs,
    guess: Guess,
) -> Option<Rules> {
    let lengths = numbered_lengths(first);
    let has_lengths = |rules: &Rules| rules.ships().iter().map(|ship| &ship.length).eq(&lengths);
    if let Some(preset) = Rules::presets().find(has_lengths) {
        return Rules::new(size?, preset.fleet().clone(), preset.spacing()).ok();
    }
    let as_numbered = || {
        let rules = Rules::new(size?, distinct_ships(&lengths).ok()?, Spacing::Touch).ok()?;
        (guess == Guess::AnyFleet && reads(&rules, first, &inputs.hints)).then_some(rules)
    };
    as_numbered().or_else(|| preset_that_reads(first, size, inputs))
}

/// The number of cells that each number has, from 1 upward.
fn numbered_lengths(board: Stored) -> Vec<usize> {
    let Stored::Cells(_, cells) = board else { return Vec::new() };
    let ships = cells.iter().copied().max().unwrap_or(0);
    (1..=ships).map(|ship| cells.iter().filter(|&&cell| cell == ship).count()).collect()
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
