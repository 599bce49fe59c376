//! One puzzle as a book sets it, measured in cells.

use super::canvas::{Canvas, Point, Stroke};
use super::{ship_parts, shown};
use crate::{Grid, Part, Puzzle};

/// The room for the title.
const HEAD: f32 = 1.0;

/// The size of the ships in the fleet below the board.
const SMALL: f32 = 0.5;

/// The least width, which a title needs.
const NARROWEST: f32 = 7.0;

pub(super) struct Figure {
    pub canvas: Canvas,
    pub width: f32,
    pub height: f32,
}

/// A square in a cell, with some of its corners rounded, clockwise from the top left.
fn hull(rounded: [bool; 4]) -> Vec<Stroke> {
    /// How far along the tangents the control points of a quarter circle lie.
    const ROUND: f32 = 0.552;
    let corners = [(0.12, 0.12), (0.88, 0.12), (0.88, 0.88), (0.12, 0.88)];
    let towards = |from: Point, to: Point, part: f32| {
        (from.0 + part * (to.0 - from.0), from.1 + part * (to.1 - from.1))
    };
    let side = |after: usize| towards(corners[after % 4], corners[(after + 1) % 4], 0.5);
    let turns = corners.into_iter().enumerate().flat_map(|(at, corner)| match rounded[at] {
        true => vec![Stroke::Curve([
            towards(side(at + 3), corner, ROUND),
            towards(side(at), corner, ROUND),
            side(at),
        ])],
        false => vec![Stroke::Line(corner), Stroke::Line(side(at))],
    });
    [Stroke::Move(side(3))].into_iter().chain(turns).chain([Stroke::Close]).collect()
}

fn polygon(points: &[Point]) -> Vec<Stroke> {
    let lines = points[1..].iter().copied().map(Stroke::Line);
    [Stroke::Move(points[0])].into_iter().chain(lines).chain([Stroke::Close]).collect()
}

/// A part in a cell of its own.
fn part(part: Part, grey: f32) -> Canvas {
    let mut cell = Canvas::new(1.0, 1.0);
    let wave = |y: f32| {
        let swell =
            |x: f32| Stroke::Curve([(x + 0.12, y - 0.16), (x + 0.2, y + 0.16), (x + 0.32, y)]);
        [Stroke::Move((0.18, y)), swell(0.18), swell(0.5)]
    };
    let outline = match part {
        Part::Water => [0.32, 0.5, 0.68].map(wave).concat(),
        Part::Ship => polygon(&[(0.5, 0.16), (0.84, 0.5), (0.5, 0.84), (0.16, 0.5)]),
        Part::Single => hull([true; 4]),
        Part::Middle => hull([false; 4]),
        Part::Left => hull([true, false, false, true]),
        Part::Right => hull([false, true, true, false]),
        Part::Top => hull([true, true, false, false]),
        Part::Bottom => hull([false, false, true, true]),
    };
    cell.shape(outline, (part == Part::Water).then_some(0.045), grey);
    cell
}

impl Figure {
    /// The board with its counts, under a bold title and a lighter remark.
    pub fn new(
        puzzle: &Puzzle,
        solution: Option<&Grid>,
        title: &str,
        remark: &str,
        with_fleet: bool,
    ) -> Self {
        let (across, down) = (puzzle.size().width() as f32, puzzle.size().height() as f32);
        let width = (across + 1.0).max(NARROWEST);
        let mut canvas = Canvas::new(width, 0.0);
        let fitted = |words: &str, characters: f32| {
            words.chars().take(characters.max(0.0) as usize).collect::<String>()
        };
        let indent = 0.36 * title.chars().count() as f32 + 0.3;
        canvas.text((0.0, 0.62), &fitted(title, width / 0.36), 0.6, true);
        canvas.text((indent, 0.62), &fitted(remark, (width - indent) / 0.22), 0.4, false);

        let rule = |from: Point, to: Point| [Stroke::Move(from), Stroke::Line(to)];
        let columns =
            (1..across as usize).flat_map(|x| rule((x as f32, HEAD), (x as f32, HEAD + down)));
        let rows = (1..down as usize)
            .flat_map(|y| rule((0.0, HEAD + y as f32), (across, HEAD + y as f32)));
        canvas.shape(
            [Stroke::Move((0.0, HEAD))].into_iter().chain(columns).chain(rows).collect(),
            Some(0.025),
            0.5,
        );
        canvas.shape(
            polygon(&[(0.0, HEAD), (across, HEAD), (across, HEAD + down), (0.0, HEAD + down)]),
            Some(0.08),
            0.0,
        );
        for cell in puzzle.size().cells() {
            if let Some(shape) = shown(puzzle, solution, cell) {
                let grey = if puzzle.hint(cell).is_some() { 0.0 } else { 0.45 };
                canvas.put(&part(shape, grey), cell.x.into(), HEAD + f32::from(cell.y), 1.0);
            }
        }
        let beside = puzzle
            .rows()
            .iter()
            .enumerate()
            .map(|(y, count)| ((across + 0.55, HEAD + y as f32 + 0.7), count));
        let below = puzzle
            .columns()
            .iter()
            .enumerate()
            .map(|(x, count)| ((x as f32 + 0.5, HEAD + down + 0.75), count));
        for (at, count) in beside.chain(below) {
            count.inspect(|&count| canvas.number(at, count, 0.58, true));
        }

        let (mut left, mut top) = (0.0, HEAD + down + 1.3);
        for length in puzzle.fleet().into_iter().filter(|_| with_fleet) {
            if left > 0.0 && left + length as f32 * SMALL > width - 1.0 {
                (left, top) = (0.0, top + 1.3 * SMALL);
            }
            for shape in ship_parts(length) {
                canvas.put(&part(shape, 0.0), left, top, SMALL);
                left += 0.86 * SMALL;
            }
            left += 0.7 * SMALL;
        }
        Self { canvas, width, height: if with_fleet { top + SMALL } else { HEAD + down + 1.0 } }
    }
}
