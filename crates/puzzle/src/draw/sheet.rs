//! Puzzles side by side in one SVG picture.

use fleetgen_draw::canvas::{Canvas, Picture, point};

use super::figure::Figure;
use super::stamps::Stamps;
use crate::{Grid, Puzzle};

/// The side of a cell in pixels, which is also the margin and the gap between puzzles.
const CELL: f32 = 32.0;

/// Draws puzzles in two columns in one picture, each with its solution if that is given.
pub fn svg(puzzles: &[(Puzzle, Option<Grid>)]) -> String {
    let mut stamps = Stamps::default();
    let mut draw = |(puzzle, solution): &(Puzzle, Option<Grid>)| {
        Figure::new(puzzle, solution.as_ref(), &puzzle.id, "", &mut stamps).with_fleet()
    };
    // Each figure is drawn once to be measured and once to be written, so that none is kept.
    let mut slot_width = CELL;
    let mut slot_height = CELL;
    for figure in puzzles.iter().map(&mut draw) {
        slot_width = slot_width.max((figure.width + 1.0) * CELL);
        slot_height = slot_height.max((figure.height + 1.0) * CELL);
    }
    let columns = puzzles.len().clamp(1, 2);
    let rows = puzzles.len().div_ceil(columns);
    let width = columns as f32 * slot_width + CELL;
    let height = rows as f32 * slot_height + CELL;

    let mut picture = Picture::new(width, height);
    for (at, figure) in puzzles.iter().map(draw).enumerate() {
        let left = CELL + (at % columns) as f32 * slot_width;
        let top = CELL + (at / columns) as f32 * slot_height;
        let mut layer = Canvas::new(width, height);
        layer.put(&figure, point(left, top), CELL);
        picture.add(&layer);
    }
    picture.finish()
}
