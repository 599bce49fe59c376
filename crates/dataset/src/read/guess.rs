//! The rules of boards that come without a manifest.
//!
//! The first board suggests some fleets and sizes. The guess is the first of those that reads
//! nearly all the first boards, so that one damaged board is reported and does not change the rules.

use fleetgen_core::{Fleet, Rules, RulesError, Ship, Size, Spacing};
use fleetgen_import::{Clues, Hints, Likeness, Parser, Sketch};

use super::Inputs;
use super::peek::Peek;
use crate::container::Stored;

/// Which fleets may be guessed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FleetGuess {
    /// Whatever ships the first boards have, which is enough to copy the boards.
    #[default]
    Any,
    /// Only the fleet of a preset, so that the boards are checked against something independent.
    Preset,
}

/// How sure the rules of a file are, from the most sure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Certainty {
    /// The file states them, or the user chose the fleet.
    Certain,
    /// They are a preset, and the boards show both its fleet and its size.
    Evident,
    /// They are a guess.
    Guessed,
    /// The boards are lists of ships, which show no size. The largest size stands in for it.
    SizeUnknown,
}

/// Guessed rules.
pub(super) struct Guess {
    pub rules: Rules,
    pub certainty: Certainty,
}

/// A fleet that the boards may have.
struct Candidate {
    fleet: Fleet,
    /// The rules that give the size and the spacing, where the boards do not show them.
    usual: Option<Rules>,
}

impl Candidate {
    fn preset(rules: Rules) -> Self {
        Self { fleet: rules.fleet().clone(), usual: Some(rules) }
    }

    fn own(fleet: Fleet) -> Self {
        Self { fleet, usual: None }
    }
}

struct Guesser<'a> {
    peek: &'a Peek,
    inputs: &'a Inputs,
    /// The shape of the first board.
    first: Option<Sketch>,
    /// The user's hints, set to accept any legal reading of a board.
    hints: Hints,
}

/// Guesses the rules that the user has not chosen. `None` means that no guess reads the boards.
pub(super) fn guess_rules(peek: &Peek, inputs: &Inputs) -> Option<Guess> {
    let guesser = Guesser::new(peek, inputs);
    let candidates = guesser.candidates();
    let nearly_all = (peek.boards.len() * 9).div_ceil(10);
    let fitting = |least: usize| candidates.iter().find_map(|fleet| guesser.fit(fleet, least));
    fitting(nearly_all).or_else(|| fitting(1))
}

/// The rules by which to report the faults of boards that no guess reads.
pub(super) fn fallback_rules(peek: &Peek, inputs: &Inputs) -> Result<Rules, RulesError> {
    let Guesser { first, hints, .. } = Guesser::new(peek, inputs);
    let preset = first.as_ref().and_then(|first| named_preset(&first.ships(&hints)));
    let preset = preset.filter(|_| inputs.rules.fleet.is_none()).unwrap_or_else(Rules::classic);
    let mut resized = inputs.rules.clone();
    resized.size = resized.size.or(first.and_then(|first| first.likely_size()));
    resized.over(&preset).or_else(|_| inputs.rules.over(&preset))
}

impl<'a> Guesser<'a> {
    fn new(peek: &'a Peek, inputs: &'a Inputs) -> Self {
        let mut hints = inputs.hints.clone();
        hints.only_legality = true;
        let first =
            peek.boards.first().and_then(|board| board.get().sketch(&inputs.clues()).ok()?);
        Self { peek, inputs, first, hints }
    }

    /// The fleets to try, from the likeliest.
    fn candidates(&self) -> Vec<Candidate> {
        if let Some(fleet) = &self.inputs.rules.fleet {
            return vec![Candidate { fleet: fleet.clone(), usual: Some(Rules::classic()) }];
        }
        let ships = self.first.as_ref().map(|first| first.ships(&self.hints)).unwrap_or_default();
        let lengths = self.numbered_lengths();
        let has_lengths =
            |rules: &Rules| rules.ships().iter().map(|ship| &ship.length).eq(&lengths);
        let exact = named_preset(&ships).or_else(|| Rules::presets().find(has_lengths));
        let mut candidates: Vec<Candidate> = Rules::presets().map(Candidate::preset).collect();
        if self.inputs.fleets == FleetGuess::Any {
            let own = numbered_fleet(&lengths).or_else(|| self.shown_fleet(ships));
            // A fleet that has its own names or numbers keeps them, even with a preset's lengths.
            let has_names = self.first.as_ref().is_some_and(|first| first.has_names(&self.hints));
            let rank = if has_names || !lengths.is_empty() { 0 } else { candidates.len() };
            candidates.splice(rank..rank, own.map(Candidate::own));
        }
        candidates.splice(0..0, exact.map(Candidate::preset));
        candidates
    }

    /// For the first board of an array, the number of cells that each number has, from 1 upward.
    fn numbered_lengths(&self) -> Vec<usize> {
        let first = self.peek.boards.first().filter(|_| self.peek.is_array);
        let Some(Stored::Cells(_, cells)) = first.map(|first| first.get()) else {
            return Vec::new();
        };
        let ships = cells.iter().copied().max().unwrap_or(0);
        (1..=ships).map(|ship| cells.iter().filter(|&&cell| cell == ship).count()).collect()
    }

    /// The fleet of the first board's ships, unless those may not be a board at all.
    fn shown_fleet(&self, mut ships: Vec<Ship>) -> Option<Fleet> {
        let first = self.first.as_ref()?;
        if first.area().is_some() {
            if may_not_be_a_board(first, &ships, &self.inputs.clues()) {
                return None;
            }
            ships.sort_by(|a, b| (b.length, &a.name).cmp(&(a.length, &b.name)));
        }
        let fleet = Fleet::new(ships).ok()?;
        Some(with_shared_names(&fleet).unwrap_or(fleet))
    }

    /// Rules with a candidate's fleet that read at least some number of the boards.
    fn fit(&self, candidate: &Candidate, least: usize) -> Option<Guess> {
        let choice = &self.inputs.rules;
        let reading = |size, spacing| {
            let rules = Rules::new(size, candidate.fleet.clone(), spacing).ok()?;
            let mut parser = Parser::with_hints(&rules, &self.hints);
            let boards = self.peek.boards.iter();
            let read = boards.filter(|board| board.get().board(&mut parser).is_ok()).take(least);
            (read.count() == least).then_some(rules)
        };
        // The spacing is settled last, so that ships which are too close are reported as that.
        let sizes = self.sizes(candidate).into_iter();
        let sizes: Vec<Size> =
            sizes.filter(|&size| reading(size, Spacing::Touch).is_some()).collect();
        let is_square = |size: &&Size| size.width() == size.height();
        let size = *sizes.iter().find(is_square).or(sizes.first().filter(|_| sizes.len() == 1))?;
        let usual = candidate.usual.as_ref().map(Rules::spacing);
        let is_kept = |&spacing: &Spacing| {
            self.inputs.fleets == FleetGuess::Preset || reading(size, spacing).is_some()
        };
        let spacing = choice.spacing.or(usual.filter(is_kept)).unwrap_or(Spacing::Touch);
        let rules = Rules::new(size, candidate.fleet.clone(), spacing).ok()?;
        let shows_size = self.first.as_ref().is_some_and(|first| first.area().is_some());
        let certainty = match choice.fleet {
            Some(_) => Certainty::Certain,
            None if shows_size && rules.preset_name().is_some() => Certainty::Evident,
            None if shows_size || choice.size.is_some() || size != largest() => Certainty::Guessed,
            None => Certainty::SizeUnknown,
        };
        Some(Guess { rules, certainty })
    }

    /// The sizes that the boards may have.
    fn sizes(&self, candidate: &Candidate) -> Vec<Size> {
        let first = self.first.as_ref();
        if let Some(size) = self.inputs.rules.size.or(first.and_then(Sketch::size)) {
            return vec![size];
        }
        if let Some(area) = first.and_then(Sketch::area) {
            let sizes =
                (1..=Size::MAX_SIDE).filter_map(|width| Size::new(width, area / width).ok());
            return sizes.filter(|size| size.area() == area).collect();
        }
        // Cells that are given by their indices in reading order always depend on the size.
        let suits_any_size = self.inputs.fleets == FleetGuess::Any
            && self.inputs.rules.fleet.is_none()
            && first.is_some_and(|first| !first.has_indices());
        let usual = candidate.usual.as_ref().map(Rules::size);
        usual.into_iter().chain(suits_any_size.then(largest)).collect()
    }
}

fn largest() -> Size {
    Size::new(Size::MAX_SIDE, Size::MAX_SIDE).expect("the largest size is valid")
}

/// The preset that has these ships, by name and by length.
fn named_preset(found: &[Ship]) -> Option<Rules> {
    Rules::presets().find(|rules| {
        let mut fleet = rules.ships().iter().zip(rules.fleet().labels());
        let has = |(ship, label): (&Ship, &String)| {
            found.contains(ship) || found.contains(&Ship::named(label, ship.length))
        };
        found.len() == rules.ships().len() && fleet.all(has)
    })
}

/// A fleet with no interchangeable ships, so that reading an array changes none of its numbers.
fn numbered_fleet(lengths: &[usize]) -> Option<Fleet> {
    let fleet = Fleet::from_lengths(lengths).ok()?;
    if fleet.kinds().len() == lengths.len() {
        return Some(fleet);
    }
    let numbered = (1..).zip(lengths).map(|(n, &length)| Ship::named(format!("Ship {n}"), length));
    Fleet::new(numbered.collect()).ok()
}

/// The same fleet, with labels such as `Cruiser 1` and `Cruiser 2` as ships of one kind again.
fn with_shared_names(fleet: &Fleet) -> Option<Fleet> {
    let shared = |ship: &Ship| {
        let (name, number) = ship.name.rsplit_once(' ')?;
        let has_second = fleet.ships().contains(&Ship::named(format!("{name} 2"), ship.length));
        (number.parse::<u8>().is_ok() && has_second).then(|| Ship::named(name, ship.length))
    };
    let ships = fleet.ships().iter().map(|ship| shared(ship).unwrap_or_else(|| ship.clone()));
    Fleet::new(ships.collect()).ok().filter(|merged| merged.labels() == fleet.labels())
}

/// Whether a "ship" of a grid could be a stray word among numbers, or the grid could include a row
/// or a column that is no part of the board.
fn may_not_be_a_board(grid: &Sketch, ships: &[Ship], clues: &Clues) -> bool {
    let numbers = ships.iter().filter(|ship| ship.name.parse::<u32>().is_ok()).count();
    let has_stray = numbers < ships.len() && 2 * numbers > ships.len();
    has_stray || (grid.size().is_some() && clues.fit(grid) != Likeness::Expected)
}
