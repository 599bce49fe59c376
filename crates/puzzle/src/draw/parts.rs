//! Which part a cell shows, and the outline of each part.

use fleetgen_core::Cell;
use fleetgen_draw::canvas::{Canvas, Paint, Point, Stroke, point};

use crate::{Grid, Part, Puzzle};

/// The shape of a cell: from the solution if there is one, and otherwise from the hints.
pub(super) fn shown(puzzle: &Puzzle, solution: Option<&Grid>, cell: Cell) -> Option<Part> {
    let solved = solution.and_then(|grid| grid.part(cell));
    solved.filter(|&part| part != Part::Water).or(puzzle.hint(cell))
}

/// Draws a part in a cell whose side is 1.
pub(super) fn drawing(part: Part, grey: f32) -> Canvas {
    use Corner::{Round, Square};
    let outline = match part {
        Part::Water => [0.32, 0.5, 0.68].map(wave).concat(),
        Part::Ship => {
            polygon([point(0.5, 0.16), point(0.84, 0.5), point(0.5, 0.84), point(0.16, 0.5)])
        }
        Part::Single => hull([Round; 4]),
        Part::Middle => hull([Square; 4]),
        Part::Left => hull([Round, Square, Square, Round]),
        Part::Right => hull([Square, Round, Round, Square]),
        Part::Top => hull([Round, Round, Square, Square]),
        Part::Bottom => hull([Square, Square, Round, Round]),
    };
    let paint = if part == Part::Water { Paint::Pen(0.045) } else { Paint::Fill };
    let mut cell = Canvas::new(1.0, 1.0);
    cell.shape(outline, paint, grey);
    cell
}

pub(super) fn polygon([first, others @ ..]: [Point; 4]) -> Vec<Stroke> {
    let mut outline = vec![Stroke::Move(first)];
    outline.extend(others.map(Stroke::Line));
    outline.push(Stroke::Close);
    outline
}

fn wave(y: f32) -> [Stroke; 3] {
    let swell = |x: f32| {
        Stroke::Curve([point(x + 0.12, y - 0.16), point(x + 0.2, y + 0.16), point(x + 0.32, y)])
    };
    [Stroke::Move(point(0.18, y)), swell(0.18), swell(0.5)]
}

#[derive(Clone, Copy)]
enum Corner {
    Round,
    Square,
}

/// A square in a cell, with its corners given clockwise from the top left.
fn hull(corners: [Corner; 4]) -> Vec<Stroke> {
    /// How far along the tangents the control points of a quarter circle lie.
    const ROUNDING: f32 = 0.552;
    const TIPS: [Point; 4] =
        [point(0.12, 0.12), point(0.88, 0.12), point(0.88, 0.88), point(0.12, 0.88)];
    let middle_after = |tip: usize| TIPS[tip % 4].towards(TIPS[(tip + 1) % 4], 0.5);

    // The outline turns each corner between the middles of the two sides that meet there.
    let mut outline = vec![Stroke::Move(middle_after(3))];
    for (at, corner) in corners.into_iter().enumerate() {
        let tip = TIPS[at];
        let from = middle_after(at + 3);
        let to = middle_after(at);
        match corner {
            Corner::Round => {
                let points = [from.towards(tip, ROUNDING), to.towards(tip, ROUNDING), to];
                outline.push(Stroke::Curve(points));
            }
            Corner::Square => outline.extend([Stroke::Line(tip), Stroke::Line(to)]),
        }
    }
    outline.push(Stroke::Close);
    outline
}
