//! The `coords` format: a line such as `8,4;8,5;8,6` for each ship.
//!
//! This is our own format, so its pairs are `x,y` from 0 unless the user says otherwise.

use std::io::Read;

use fleetgen_core::{Fleet, Size};

use super::words::has_word;
use crate::boards::sketch::ShipSketch;
use crate::boards::spot::Spot;
use crate::boards::stream::Take;
use crate::table::{ReadError, Row};
use crate::text::LineReader;
use crate::{
    Clues, Hints, Location, Pairs, RecordError, Sketch, StreamError, TableError, TextBoard,
};

/// The cells of a line, if it has only pairs of numbers and none twice.
fn spots(line: &str, hints: &Hints) -> Option<Vec<Spot>> {
    let order = hints.pair_order.unwrap_or(Pairs::XY);
    let origin = hints.table.origin.map_or(0, |origin| origin.first());
    let mut spots = Vec::new();
    for pair in line.trim().split_terminator(';').take(Size::MAX_SIDE + 1) {
        let (first, second) = pair.split_once(',')?;
        let spot = Spot::Bare([first.trim().parse().ok()?, second.trim().parse().ok()?]);
        let spot = spot.in_order(order).counted_from(origin);
        if spots.contains(&spot) {
            return None;
        }
        spots.push(spot);
    }
    (!spots.is_empty()).then_some(spots)
}

/// Whether most of some lines are ships. Lines of one pair each could also be a narrow grid.
pub(super) fn is_coords(lines: &[Row], clues: &Clues) -> bool {
    let data =
        lines.iter().map(Row::text).filter(|line| !line.trim().is_empty() && !has_word(line));
    let lengths: Vec<Option<usize>> =
        data.map(|line| spots(line, &clues.hints).map(|spots| spots.len())).collect();
    let may_be_grid = clues.size.is_some_and(|size| size.width() == 2 || size.area() == 2);
    2 * lengths.iter().flatten().count() > lengths.len()
        && (!may_be_grid || lengths.iter().any(|&length| length > Some(1)))
}

/// Gives each board of a text to `take`, and returns the number of lines of titles. A board ends
/// with the last ship of the fleet if that is known, and otherwise at a blank line.
pub(super) fn read<E>(
    input: &mut dyn Read,
    clues: &Clues,
    take: &mut Take<'_, E>,
) -> Result<u64, StreamError<E>> {
    let max_ships = clues.fleet.as_ref().map_or(Fleet::MAX_SHIPS + 1, |fleet| fleet.ships().len());
    let mut lines = LineReader::new(input);
    let mut ships = Vec::new();
    let mut first_line = 1;
    let mut titles = 0;
    loop {
        let has_line = lines.advance().map_err(ReadError::from)?;
        let at = Location::line(lines.number());
        let line = str::from_utf8(lines.line())
            .map_err(|_| ReadError::from(TableError::NotUtf8(at.number)))?;
        let is_blank = line.trim().is_empty();
        if ships.is_empty() {
            first_line = at.number;
        }
        if let Some(spots) = spots(line, &clues.hints) {
            ships.push(ShipSketch::of_cells(spots));
        } else if ships.is_empty() && has_word(line) {
            titles += 1;
        } else if !is_blank {
            let cause = "the line is not the cells of a ship, such as 8,4;8,5;8,6";
            return Err(at.error(RecordError::Syntax(cause.into())));
        }
        let has_ended =
            !has_line || ships.len() == max_ships || (is_blank && clues.fleet.is_none());
        if has_ended && !ships.is_empty() {
            let sketch = Sketch::Ships(std::mem::take(&mut ships));
            take(Location::line(first_line), TextBoard::Sketch(&sketch))
                .map_err(StreamError::Caller)?;
        }
        if !has_line {
            return Ok(titles);
        }
    }
}
