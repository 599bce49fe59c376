//! Puzzles side by side in one SVG picture.

use fleetgen_draw::canvas::{Canvas, point};

use super::figure::Figure;
use crate::{Grid, Puzzle};

/// The side of a cell in pixels, which is also the margin and the gap between puzzles.
const CELL: f32 = 32.0;

/// Puzzles, each with its solution or without, two abreast in one picture.
pub fn svg(puzzles: &[(Puzzle, Option<Grid>)]) -> String {
    let figures: Vec<Canvas> = puzzles
        .iter()
        .map(|(puzzle, solution)| Figure::new(puzzle, solution.as_ref(), &puzzle.id, ""))
        .map(Figure::with_fleet)
        .collect();
    let widest = figures.iter().map(|figure| figure.width).fold(0.0, f32::max);
    let tallest = figures.iter().map(|figure| figure.height).fold(0.0, f32::max);
    let slot_width = (widest + 1.0) * CELL;
    let slot_height = (tallest + 1.0) * CELL;
    let columns = figures.len().clamp(1, 2);
    let rows = figures.len().div_ceil(columns);

    let mut sheet =
        Canvas::new(columns as f32 * slot_width + CELL, rows as f32 * slot_height + CELL);
    for (at, figure) in figures.iter().enumerate() {
        let left = CELL + (at % columns) as f32 * slot_width;
        let top = CELL + (at / columns) as f32 * slot_height;
        sheet.put(figure, point(left, top), CELL);
    }
    sheet.to_svg()
}
