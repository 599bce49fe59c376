//! The rules of lines that come without a manifest.

use fleetgen_core::{Fleet, Rules, Ship, Size, Spacing};

use crate::RulesChoice;
use fleetgen_records::{Parser, Record};

/// Whether the use of some boards depends on the size of the board.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum SizeMatters {
    Yes,
    No,
}

/// The preset that has the ships of a record.
pub(super) fn fitting_preset(record: &Record) -> Option<Rules> {
    let found = record.ships();
    Rules::presets().find(|rules| {
        let fleet = rules.ships().iter().zip(rules.fleet().labels());
        let has = |(ship, label): (&Ship, &String)| {
            found.contains(ship) || found.contains(&Ship::named(label, ship.length))
        };
        found.len() == rules.ships().len() && fleet.into_iter().all(has)
    })
}

/// Rules under which some records can be converted: the fleet of the first, and the one size that
/// suits them all, with a square before any other. `ships` records say nothing of the size, so
/// where it matters they need a preset's fleet or a chosen size. A preset's fleet brings its
/// spacing, if the records keep that.
pub(super) fn infer_rules(
    records: &[Record],
    choice: &RulesChoice,
    size_matters: SizeMatters,
) -> Option<Rules> {
    let first = records.first()?;
    let preset = fitting_preset(first);
    let fleet = match &preset {
        Some(preset) => preset.fleet().clone(),
        None => {
            let mut ships = first.ships();
            if matches!(first, Record::Cells(_)) {
                ships.sort_by(|a, b| (b.length, &a.name).cmp(&(a.length, &b.name)));
            }
            Fleet::new(ships).ok()?
        }
    };
    let suits = |rules: &&Rules| {
        let mut parser = Parser::new(rules);
        records.iter().all(|record| parser.read(record).is_ok())
    };
    let sized = |size| {
        let spaced = |spacing| choice.over(&Rules::new(size, fleet.clone(), spacing).ok()?).ok();
        let as_preset = preset.as_ref().and_then(|preset| spaced(preset.spacing()));
        as_preset.filter(|rules| suits(&rules)).or_else(|| spaced(Spacing::Touch))
    };
    if let Some(size) = choice.size {
        return sized(size);
    }
    let Record::Cells(cells) = first else {
        let side = match size_matters {
            SizeMatters::Yes => preset.as_ref()?.size().width(),
            SizeMatters::No => Size::MAX_SIDE,
        };
        return sized(Size::new(side, side).ok()?);
    };
    let sizes = (1..=Size::MAX_SIDE).filter_map(|width| Size::new(width, cells.len() / width).ok());
    let candidates: Vec<Rules> =
        sizes.filter(|size| size.area() == cells.len()).filter_map(sized).collect();
    let square = candidates.iter().find(|rules| rules.size().width() == rules.size().height());
    match candidates.iter().filter(suits).collect::<Vec<_>>()[..] {
        [only] => Some(only.clone()),
        // With no size that suits, the square lets the caller name the record that is wrong.
        [] => square.cloned(),
        _ => square.filter(suits).cloned(),
    }
}

/// The note for rules that are a guess.
pub(super) fn guess_note(rules: &Rules) -> String {
    format!(
        "a file that states no rules was taken to be {rules}; if that is wrong, give its rules, or \
         its size, fleet and spacing"
    )
}
