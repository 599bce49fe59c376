//! The drawings that puzzles share, measured in cells. Each is made once, and a file holds it once.

use std::collections::HashMap;
use std::sync::Arc;

use fleetgen_core::{Direction, Size};
use fleetgen_draw::canvas::{Canvas, Paint, Stroke, point};

use super::parts::{drawing, polygon};
use crate::Part;

/// The size of the ships in a fleet below a board.
const SMALL: f32 = 0.5;

const BLACK: f32 = 0.0;
const GRID_GREY: f32 = 0.5;

/// The grey of the ship cells that the puzzle does not reveal.
const SOLUTION_GREY: f32 = 0.45;

/// Whether a cell is shown by the puzzle, or only by its solution.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Shown {
    Revealed,
    Solved,
}

#[derive(Default)]
pub(super) struct Stamps {
    parts: HashMap<(Part, Shown), Arc<Canvas>>,
    boards: HashMap<Size, Arc<Canvas>>,
    /// The key is the lengths of the ships, and the width in cells that they may fill.
    fleets: HashMap<(Vec<usize>, usize), Arc<Canvas>>,
}

impl Stamps {
    pub fn part(&mut self, part: Part, shown: Shown) -> &Arc<Canvas> {
        let grey = match shown {
            Shown::Revealed => BLACK,
            Shown::Solved => SOLUTION_GREY,
        };
        self.parts.entry((part, shown)).or_insert_with(|| drawing(part, grey).into())
    }

    /// The lines and the frame of an empty board.
    pub fn board(&mut self, size: Size) -> &Arc<Canvas> {
        self.boards.entry(size).or_insert_with(|| board(size).into())
    }

    /// Some ships, in as many rows of a width as they need.
    pub fn fleet(&mut self, lengths: Vec<usize>, width: usize) -> Arc<Canvas> {
        let key = (lengths, width);
        if let Some(fleet) = self.fleets.get(&key) {
            return Arc::clone(fleet);
        }
        let fleet = Arc::new(self.draw_fleet(&key.0, width as f32));
        self.fleets.insert(key, Arc::clone(&fleet));
        fleet
    }

    fn draw_fleet(&mut self, lengths: &[usize], width: f32) -> Canvas {
        let mut canvas = Canvas::new(width, 0.0);
        let mut next = point(0.0, 0.0);
        for &length in lengths {
            if next.x > 0.0 && next.x + length as f32 * SMALL > width {
                next = point(0.0, next.y + 1.3 * SMALL);
            }
            for part in Part::of_ship(length, Direction::Horizontal) {
                canvas.stamp(self.part(part, Shown::Revealed), next, SMALL);
                next.x += 0.86 * SMALL;
            }
            // A ship that is longer than the board is wide may run past it.
            canvas.width = canvas.width.max(next.x);
            next.x += 0.7 * SMALL;
        }
        canvas.height = next.y + SMALL;
        canvas
    }
}

fn board(size: Size) -> Canvas {
    let right = size.width() as f32;
    let bottom = size.height() as f32;
    let mut lines = vec![Stroke::Move(point(0.0, 0.0))];
    for x in (1..size.width()).map(|column| column as f32) {
        lines.extend([Stroke::Move(point(x, 0.0)), Stroke::Line(point(x, bottom))]);
    }
    for y in (1..size.height()).map(|row| row as f32) {
        lines.extend([Stroke::Move(point(0.0, y)), Stroke::Line(point(right, y))]);
    }
    let mut canvas = Canvas::new(right, bottom);
    canvas.shape(lines, Paint::Pen(0.025), GRID_GREY);
    let frame = [point(0.0, 0.0), point(right, 0.0), point(right, bottom), point(0.0, bottom)];
    canvas.shape(polygon(frame), Paint::Pen(0.08), BLACK);
    canvas
}
