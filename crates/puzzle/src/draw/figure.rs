//! The drawing of one puzzle, as in a book. Lengths are in cells.

use fleetgen_draw::canvas::{Canvas, Weight, point};

use super::parts::shown;
use super::stamps::{Shown, Stamps};
use crate::{Grid, Puzzle};

const TITLE_HEIGHT: f32 = 1.0;

/// The least width, which a title needs.
const NARROWEST: f32 = 7.0;

/// About the width of a character in the title, and in the remark.
const TITLE_CHARACTER: f32 = 0.36;
const REMARK_CHARACTER: f32 = 0.22;

/// A puzzle being drawn.
pub(super) struct Figure<'a> {
    puzzle: &'a Puzzle,
    stamps: &'a mut Stamps,
    canvas: Canvas,
    board_width: f32,
    board_height: f32,
}

impl<'a> Figure<'a> {
    /// The board with its counts, under a bold title and a lighter remark.
    pub fn new(
        puzzle: &'a Puzzle,
        solution: Option<&Grid>,
        title: &str,
        remark: &str,
        stamps: &'a mut Stamps,
    ) -> Self {
        let board_width = puzzle.size().width() as f32;
        let board_height = puzzle.size().height() as f32;
        let canvas =
            Canvas::new((board_width + 1.0).max(NARROWEST), TITLE_HEIGHT + board_height + 1.0);
        let mut figure = Self { puzzle, stamps, canvas, board_width, board_height };
        figure.draw_heading(title, remark);
        figure.canvas.stamp(figure.stamps.board(puzzle.size()), point(0.0, TITLE_HEIGHT), 1.0);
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
        let top = TITLE_HEIGHT + self.board_height + 1.3;
        let fleet = self.stamps.fleet(self.puzzle.fleet(), self.canvas.width as usize - 1);
        self.canvas.stamp(&fleet, point(0.0, top), 1.0);
        self.canvas.height = top + fleet.height;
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

    fn draw_cells(&mut self, solution: Option<&Grid>) {
        for cell in self.puzzle.size().cells() {
            if let Some(part) = shown(self.puzzle, solution, cell) {
                let how =
                    if self.puzzle.hint(cell).is_some() { Shown::Revealed } else { Shown::Solved };
                let corner = point(cell.x.into(), TITLE_HEIGHT + f32::from(cell.y));
                self.canvas.stamp(self.stamps.part(part, how), corner, 1.0);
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
            draw(point(self.board_width + 0.55, TITLE_HEIGHT + y as f32 + 0.7), count);
        }
        for (x, &count) in self.puzzle.columns().iter().enumerate() {
            draw(point(x as f32 + 0.5, TITLE_HEIGHT + self.board_height + 0.75), count);
        }
    }
}

/// The start of a text, with as many characters as there is room for.
fn shortened(words: &str, room: f32) -> String {
    words.chars().take(room.max(0.0) as usize).collect()
}
