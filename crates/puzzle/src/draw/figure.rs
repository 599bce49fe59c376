//! One puzzle as a book sets it, measured in cells.

use fleetgen_draw::canvas::{Canvas, Paint, Stroke, Weight, point};

use super::parts::{drawing, polygon, ship_parts, shown};
use crate::{Grid, Puzzle};

/// The room for the title.
const HEAD: f32 = 1.0;

/// The size of the ships in the fleet below the board.
const SMALL: f32 = 0.5;

/// The least width, which a title needs.
const NARROWEST: f32 = 7.0;

/// About the width of a character in the title, and in the remark.
const TITLE_CHARACTER: f32 = 0.36;
const REMARK_CHARACTER: f32 = 0.22;

const BLACK: f32 = 0.0;
const GRID_GREY: f32 = 0.5;

/// The grey of the ship cells that the puzzle does not reveal.
const SOLUTION_GREY: f32 = 0.45;

/// A puzzle being drawn.
pub(super) struct Figure<'a> {
    puzzle: &'a Puzzle,
    canvas: Canvas,
    /// The width of the board.
    across: f32,
    /// The height of the board.
    down: f32,
}

impl<'a> Figure<'a> {
    /// The board with its counts, under a bold title and a lighter remark.
    pub fn new(puzzle: &'a Puzzle, solution: Option<&Grid>, title: &str, remark: &str) -> Self {
        let across = puzzle.size().width() as f32;
        let down = puzzle.size().height() as f32;
        let canvas = Canvas::new((across + 1.0).max(NARROWEST), HEAD + down + 1.0);
        let mut figure = Self { puzzle, canvas, across, down };
        figure.draw_heading(title, remark);
        figure.draw_grid();
        figure.draw_cells(solution);
        figure.draw_counts();
        figure
    }

    /// The drawing as it is.
    pub fn without_fleet(self) -> Canvas {
        self.canvas
    }

    /// The drawing, with the ships in rows below the board.
    pub fn with_fleet(mut self) -> Canvas {
        let mut next = point(0.0, HEAD + self.down + 1.3);
        for length in self.puzzle.fleet() {
            if next.x > 0.0 && next.x + length as f32 * SMALL > self.canvas.width - 1.0 {
                next = point(0.0, next.y + 1.3 * SMALL);
            }
            for part in ship_parts(length) {
                self.canvas.put(&drawing(part, BLACK), next, SMALL);
                next.x += 0.86 * SMALL;
            }
            next.x += 0.7 * SMALL;
        }
        self.canvas.height = next.y + SMALL;
        self.canvas
    }

    fn draw_heading(&mut self, title: &str, remark: &str) {
        const BASELINE: f32 = 0.62;
        let indent = TITLE_CHARACTER * title.chars().count() as f32 + 0.3;
        let title = shortened(title, self.canvas.width / TITLE_CHARACTER);
        let remark = shortened(remark, (self.canvas.width - indent) / REMARK_CHARACTER);
        self.canvas.text(point(0.0, BASELINE), &title, 0.6, Weight::Bold);
        self.canvas.text(point(indent, BASELINE), &remark, 0.4, Weight::Regular);
    }

    fn draw_grid(&mut self) {
        let right = self.across;
        let bottom = HEAD + self.down;
        let mut lines = vec![Stroke::Move(point(0.0, HEAD))];
        for x in (1..self.puzzle.size().width()).map(|column| column as f32) {
            lines.extend([Stroke::Move(point(x, HEAD)), Stroke::Line(point(x, bottom))]);
        }
        for y in (1..self.puzzle.size().height()).map(|row| HEAD + row as f32) {
            lines.extend([Stroke::Move(point(0.0, y)), Stroke::Line(point(right, y))]);
        }
        self.canvas.shape(lines, Paint::Pen(0.025), GRID_GREY);
        let frame =
            [point(0.0, HEAD), point(right, HEAD), point(right, bottom), point(0.0, bottom)];
        self.canvas.shape(polygon(frame), Paint::Pen(0.08), BLACK);
    }

    fn draw_cells(&mut self, solution: Option<&Grid>) {
        for cell in self.puzzle.size().cells() {
            if let Some(part) = shown(self.puzzle, solution, cell) {
                let grey = if self.puzzle.hint(cell).is_some() { BLACK } else { SOLUTION_GREY };
                let corner = point(cell.x.into(), HEAD + f32::from(cell.y));
                self.canvas.put(&drawing(part, grey), corner, 1.0);
            }
        }
    }

    fn draw_counts(&mut self) {
        let mut draw = |at, count: Option<usize>| {
            if let Some(count) = count {
                self.canvas.number(at, count, 0.58, Weight::Bold);
            }
        };
        for (y, &count) in self.puzzle.rows().iter().enumerate() {
            draw(point(self.across + 0.55, HEAD + y as f32 + 0.7), count);
        }
        for (x, &count) in self.puzzle.columns().iter().enumerate() {
            draw(point(x as f32 + 0.5, HEAD + self.down + 0.75), count);
        }
    }
}

/// The start of a text, with as many characters as there is room for.
fn shortened(words: &str, room: f32) -> String {
    words.chars().take(room.max(0.0) as usize).collect()
}
