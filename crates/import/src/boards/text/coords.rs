//! The `coords` format: a line such as `8,4;8,5;8,6` for each ship.

use fleetgen_core::{Fleet, Size};

use super::row::has_word;
use crate::boards::sketch::Body;
use crate::{Clues, Pairs, RecordError, ShipSketch, Sketch, Spot};

/// The cells of a line, if it has only pairs of numbers and none twice.
fn spots(line: &str, pairs: Pairs) -> Option<Vec<Spot>> {
    let mut spots = Vec::new();
    for pair in line.trim().split_terminator(';').take(Size::MAX_SIDE + 1) {
        let (first, second) = pair.split_once(',')?;
        let spot = Spot::of_pair([first.trim().parse().ok()?, second.trim().parse().ok()?], pairs);
        if spots.contains(&spot) {
            return None;
        }
        spots.push(spot);
    }
    (!spots.is_empty()).then_some(spots)
}

/// Whether most of some lines are ships. Lines of one pair each could also be a narrow grid.
pub(super) fn is_coords(lines: &[&str], clues: &Clues) -> bool {
    let data = lines.iter().filter(|line| !line.trim().is_empty() && !has_word(line));
    let lengths: Vec<Option<usize>> =
        data.map(|line| spots(line, Pairs::XY).map(|spots| spots.len())).collect();
    let could_be_grid = clues.size.is_some_and(|size| size.width() == 2 || size.area() == 2);
    2 * lengths.iter().flatten().count() > lengths.len()
        && (!could_be_grid || lengths.iter().any(|&length| length > Some(1)))
}

/// The ships of a board that is being read.
#[derive(Default)]
pub(super) struct Ships(Vec<ShipSketch>);

impl Ships {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Takes a line. A board ends with the last ship of the fleet if that is known, and otherwise
    /// at a blank line.
    pub fn push(&mut self, line: &str, clues: &Clues) -> Result<Option<Sketch>, RecordError> {
        if line.trim().is_empty() {
            return Ok(if clues.fleet.is_none() { self.finish() } else { None });
        }
        let spots = spots(line, clues.hints.pairs).ok_or_else(|| {
            RecordError::Syntax("the line is not the cells of a ship, such as 8,4;8,5;8,6".into())
        })?;
        self.0.push(ShipSketch { name: None, body: Body::Cells(spots) });
        let most = clues.fleet.as_ref().map_or(Fleet::MAX_SHIPS + 1, |fleet| fleet.ships().len());
        Ok(if self.0.len() == most { self.finish() } else { None })
    }

    pub fn finish(&mut self) -> Option<Sketch> {
        (!self.is_empty()).then(|| Sketch::Ships(std::mem::take(&mut self.0)))
    }
}
