//! Telling whether a puzzle is like an earlier one, even when rotated or mirrored.
//!
//! What counts as alike, and [`MOST_REPEATS`], decide which puzzles a unique series has.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use fleetgen_core::Cell;

use crate::{Error, Part, Puzzle};

/// The supply has run out after this many repeats in a row. By then about one draw in this many
/// would still be new.
const MOST_REPEATS: u64 = 1000;

/// The counts and hints of a puzzle. The fleet is left out, since a whole series shares it.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Clues {
    rows: Vec<Option<usize>>,
    columns: Vec<Option<usize>>,
    hints: Vec<(Cell, Part)>,
}

impl Clues {
    /// Swaps left and right.
    fn mirror(&mut self) {
        let last_column = self.columns.len() as u8 - 1;
        self.columns.reverse();
        for (cell, part) in &mut self.hints {
            cell.x = last_column - cell.x;
            *part = swapped(*part, Part::Left, Part::Right);
        }
        self.hints.sort();
    }

    /// Swaps rows and columns.
    fn transpose(&mut self) {
        std::mem::swap(&mut self.rows, &mut self.columns);
        for (cell, part) in &mut self.hints {
            *cell = Cell { x: cell.y, y: cell.x };
            *part = swapped(swapped(*part, Part::Left, Part::Top), Part::Right, Part::Bottom);
        }
        self.hints.sort();
    }
}

fn swapped(part: Part, one: Part, other: Part) -> Part {
    match part {
        _ if part == one => other,
        _ if part == other => one,
        _ => part,
    }
}

/// A hash that is the same for all eight rotations and reflections of a puzzle. With 128 bits,
/// collisions do not happen in practice, so the choice of hash function changes no series.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Fingerprint([u64; 2]);

impl Fingerprint {
    pub fn of(puzzle: &Puzzle) -> Self {
        let mut clues = Clues {
            rows: puzzle.rows().into(),
            columns: puzzle.columns().into(),
            hints: puzzle.hints().into(),
        };
        // The two reflections in turn make a quarter turn, so four rounds visit all eight forms.
        let mut least = clues.clone();
        for reflect in [Clues::mirror, Clues::transpose].repeat(4) {
            reflect(&mut clues);
            if clues < least {
                least.clone_from(&clues);
            }
        }
        Self([0u8, 1].map(|half| {
            let mut hasher = DefaultHasher::new();
            (half, &least).hash(&mut hasher);
            hasher.finish()
        }))
    }
}

/// The distinct puzzles at the start of a seed's stream.
#[derive(Default)]
pub(super) struct Distinct {
    seen: HashSet<Fingerprint>,
    /// The number of each in the stream.
    pub draws: Vec<u64>,
    /// The number of puzzles of the stream that have been looked at.
    pub drawn: u64,
}

impl Distinct {
    pub fn found(&self) -> u64 {
        self.draws.len() as u64
    }

    /// Looks at the next puzzle of the stream, and says whether it is new.
    pub fn admit(&mut self, fingerprint: Fingerprint) -> Result<bool, Error> {
        let repeats = self.drawn - self.draws.last().map_or(0, |draw| draw + 1);
        if repeats == MOST_REPEATS {
            return Err(Error::Exhausted { found: self.found(), repeats });
        }
        let is_new = self.seen.insert(fingerprint);
        if is_new {
            self.draws.push(self.drawn);
        }
        self.drawn += 1;
        Ok(is_new)
    }
}
