//! The rules of boards that come without a manifest.

use fleetgen_core::{Fleet, Rules, Ship, Size, Spacing};
use fleetgen_import::{Fit, Hints, Parser, Sketch};

use super::Inputs;
use crate::container::Stored;

/// How far to go in guessing a fleet.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Guess {
    /// Only as far as a preset with the same lengths, so that the boards are held to something.
    Preset,
    /// To whatever ships the first board has, which is enough to copy the boards.
    AnyFleet,
}

/// Whether the use of some boards depends on the size of the board.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum SizeMatters {
    Yes,
    No,
}

/// Whether a board is legal under some rules, in any layout.
pub(super) fn reads(rules: &Rules, board: Stored, hints: &Hints) -> bool {
    let mut hints = hints.clone();
    hints.guess = true;
    board.board(&mut Parser::with_hints(rules, &hints)).is_ok()
}

/// The preset that has these ships, by name and by length.
fn named_preset(found: &[Ship]) -> Option<Rules> {
    Rules::presets().find(|rules| {
        let fleet = rules.ships().iter().zip(rules.fleet().labels());
        let has = |(ship, label): (&Ship, &String)| {
            found.contains(ship) || found.contains(&Ship::named(label, ship.length))
        };
        found.len() == rules.ships().len() && fleet.into_iter().all(has)
    })
}

/// The preset whose fleet a board has, on a board of the size that is chosen or shown.
pub(super) fn preset_that_reads(
    board: Stored,
    shown: Option<Size>,
    inputs: &Inputs,
) -> Option<Rules> {
    let resized = |preset: &Rules, spacing| {
        let size = inputs.rules.size.or(shown).unwrap_or(preset.size());
        Rules::new(size, preset.fleet().clone(), spacing).ok()
    };
    let is_read = |rules: &Rules| reads(rules, board, &inputs.hints);
    // The spacing comes second, so that ships which are too close are reported as that.
    let as_it_is =
        Rules::presets().filter_map(|preset| resized(&preset, preset.spacing())).find(is_read);
    as_it_is.or_else(|| {
        let is_read_touching =
            |preset: &Rules| resized(preset, Spacing::Touch).is_some_and(|rules| is_read(&rules));
        let preset = Rules::presets().find(is_read_touching)?;
        resized(&preset, preset.spacing())
    })
}

/// The rules for a file whose first board is this: those chosen, and for the rest what the board
/// shows, or else `classic`.
pub(super) fn rules_of_first(first: Option<&Sketch>, inputs: &Inputs, guess: Guess) -> Rules {
    let Some(first) = first else { return Rules::classic() };
    let shown = inputs.rules.size.or(first.likely_size());
    let resized = |rules: Rules| {
        let fleet = inputs.rules.fleet.as_ref().unwrap_or(rules.fleet()).clone();
        shown.and_then(|size| Rules::new(size, fleet, rules.spacing()).ok()).unwrap_or(rules)
    };
    if inputs.rules.names_fleet() {
        return resized(Rules::classic());
    }
    let own = || {
        let rules = infer_rules(std::slice::from_ref(first), inputs, SizeMatters::Yes)?;
        reads(&rules, Stored::Sketch(first), &inputs.hints).then(|| with_shared_names(rules))
    };
    let own = if guess == Guess::AnyFleet { own() } else { None };
    own.or_else(|| named_preset(&first.ships(&inputs.hints)).map(resized))
        .or_else(|| preset_that_reads(Stored::Sketch(first), shown, inputs))
        .unwrap_or_else(|| resized(Rules::classic()))
}

/// Rules in which labels such as `Cruiser 1` and `Cruiser 2` are ships of one kind again.
fn with_shared_names(rules: Rules) -> Rules {
    let shared = |ship: &Ship| {
        let (name, number) = ship.name.rsplit_once(' ')?;
        let is_second = |other: &Ship| *other == Ship::named(format!("{name} 2"), ship.length);
        let is_numbered = number.parse::<u8>().is_ok() && rules.ships().iter().any(is_second);
        is_numbered.then(|| Ship::named(name, ship.length))
    };
    let ships = rules.ships().iter().map(|ship| shared(ship).unwrap_or_else(|| ship.clone()));
    let fleet = Fleet::new(ships.collect()).ok();
    let fleet = fleet.filter(|fleet| fleet.labels() == rules.fleet().labels());
    fleet.and_then(|fleet| Rules::new(rules.size(), fleet, rules.spacing()).ok()).unwrap_or(rules)
}

/// Rules under which some boards can be converted: the fleet of the first, and the one size that
/// suits them all, with a square before any other. A list of ships says nothing of the size, so
/// where that matters it needs a preset's fleet or a chosen size. A preset's fleet brings its
/// spacing, if the boards keep that.
pub(super) fn infer_rules(
    sketches: &[Sketch],
    inputs: &Inputs,
    size_matters: SizeMatters,
) -> Option<Rules> {
    let Inputs { rules: choice, hints, .. } = inputs;
    let first = sketches.first()?;
    if choice.names_fleet() {
        return choice.over(&rules_of_first(Some(first), inputs, Guess::Preset)).ok();
    }
    let mut ships = first.ships(hints);
    let by_length = || preset_that_reads(Stored::Sketch(first), first.likely_size(), inputs);
    let preset = named_preset(&ships).or_else(|| by_length().filter(|_| !first.has_names(hints)));
    if first.area().is_some() {
        ships.sort_by(|a, b| (b.length, &a.name).cmp(&(a.length, &b.name)));
    }
    let fleet = match &preset {
        Some(preset) => preset.fleet().clone(),
        None if could_be_an_accident(first, &ships, inputs) => return None,
        None => Fleet::new(ships).ok()?,
    };
    let suits = |rules: &&Rules| {
        let mut hints = hints.clone();
        hints.guess = true;
        let mut parser = Parser::with_hints(rules, &hints);
        sketches.iter().all(|sketch| parser.read(sketch).is_ok())
    };
    let sized = |size| {
        let spaced = |spacing| choice.over(&Rules::new(size, fleet.clone(), spacing).ok()?).ok();
        let as_preset = preset.as_ref().and_then(|preset| spaced(preset.spacing()));
        as_preset.filter(|rules| suits(&rules)).or_else(|| spaced(Spacing::Touch))
    };
    if let Some(size) = choice.size.or(first.size()) {
        return sized(size);
    }
    let Some(area) = first.area() else {
        // Cells that are given by their places in reading order always depend on the size.
        let is_any_size_right = size_matters == SizeMatters::No && !first.has_indices();
        let side = if is_any_size_right { Size::MAX_SIDE } else { preset.as_ref()?.size().width() };
        return sized(Size::new(side, side).ok()?);
    };
    let sizes = (1..=Size::MAX_SIDE).filter_map(|width| Size::new(width, area / width).ok());
    let candidates: Vec<Rules> =
        sizes.filter(|size| size.area() == area).filter_map(sized).collect();
    let square = candidates.iter().find(|rules| rules.size().width() == rules.size().height());
    match candidates.iter().filter(suits).collect::<Vec<_>>()[..] {
        [only] => Some(only.clone()),
        // With no size that suits, the square lets the caller name the board that is wrong.
        [] => square.cloned(),
        _ => square.filter(suits).cloned(),
    }
}

/// Whether the ships of a grid could be a stray value among numbers, or a row or a column that is
/// no part of the board.
fn could_be_an_accident(sketch: &Sketch, ships: &[Ship], inputs: &Inputs) -> bool {
    let numbers = ships.iter().filter(|ship| ship.name.parse::<u32>().is_ok()).count();
    let has_stray = numbers < ships.len() && 2 * numbers > ships.len();
    let has_odd_size = sketch.size().is_some() && inputs.clues().fit(sketch) != Fit::Expected;
    sketch.area().is_some() && (has_stray || has_odd_size)
}

/// The note for rules that are a guess.
pub(super) fn guess_note(rules: &Rules) -> String {
    format!(
        "a file that states no rules was taken to be {rules}; if that is wrong, give its rules, or \
         its size, fleet and spacing"
    )
}
