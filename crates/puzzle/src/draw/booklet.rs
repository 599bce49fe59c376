//! A PDF of puzzles, several to a page, with the solutions at the back. Lengths are in points.

use fleetgen_draw::canvas::{Canvas, Paint, Stroke, Weight, point};
use fleetgen_draw::pdf;

use super::figure::Figure;
use crate::{Grid, Puzzle};

const MARGIN: f32 = 48.0;

/// The room for the heading of a page.
const HEAD: f32 = 62.0;

/// The space between two figures.
const GAP: f32 = 22.0;

/// The pages of one part of the booklet.
struct Section {
    heading: &'static str,
    /// The lines under the heading.
    lines: &'static [&'static str],
    /// The least side of a cell, unless a figure would not fit a page with it.
    smallest_cell: f32,
    largest_cell: f32,
}

const PUZZLES: Section = Section {
    heading: "Battleships",
    lines: &[
        "Find the fleet. Ships lie across or down and never touch, not even at a corner. \
         Each number is the count of ship",
        "cells in its row or column. Waves are water, a square is the middle of a ship, \
         and a diamond is any part of one.",
    ],
    // A pencil needs 6 mm.
    smallest_cell: 17.0,
    largest_cell: 30.0,
};

const SOLUTIONS: Section =
    Section { heading: "Solutions", lines: &[], smallest_cell: 10.0, largest_cell: 14.0 };

/// A size of paper.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm.
    #[default]
    A4,
    /// 8.5 by 11 inches.
    Letter,
}

impl Paper {
    fn blank_page(self) -> Canvas {
        match self {
            Self::A4 => Canvas::new(595.3, 841.9),
            Self::Letter => Canvas::new(612.0, 792.0),
        }
    }
}

impl Section {
    /// A page with the heading and no figures.
    fn headed_page(&self, paper: Paper) -> Canvas {
        let mut page = paper.blank_page();
        page.text(point(MARGIN, MARGIN + 6.0), self.heading, 20.0, Weight::Bold);
        let rule = vec![
            Stroke::Move(point(MARGIN, MARGIN + 14.0)),
            Stroke::Line(point(page.width - MARGIN, MARGIN + 14.0)),
        ];
        page.shape(rule, Paint::Pen(0.8), 0.0);
        for (at, line) in self.lines.iter().enumerate() {
            page.text(point(MARGIN, MARGIN + 28.0 + 12.0 * at as f32), line, 9.5, Weight::Regular);
        }
        page
    }

    /// Lays out figures in order. Each page takes as many as fit while they are of one size.
    fn pages(&self, figures: &[Canvas], paper: Paper) -> Vec<Canvas> {
        let headed = self.headed_page(paper);
        // Each figure has a slot that includes a gap, and the last gap falls in the margin.
        let room_across = headed.width - 2.0 * MARGIN + GAP;
        let room_down = headed.height - 2.0 * MARGIN - HEAD + GAP;
        let slots =
            |room: f32, cells: f32| (room / (cells * self.smallest_cell + GAP)).floor().max(1.0);

        let mut pages = Vec::new();
        for alike in figures.chunk_by(|a, b| a.width == b.width && a.height == b.height) {
            let Canvas { width, height, .. } = alike[0];
            let columns = slots(room_across, width);
            let rows = slots(room_down, height);
            let slot_width = room_across / columns;
            let slot_height = room_down / rows;
            let fitting_cell = ((slot_width - GAP) / width).min((slot_height - GAP) / height);
            let cell = fitting_cell.min(self.largest_cell);
            let indent = (slot_width - GAP - cell * width) / 2.0;
            for on_page in alike.chunks((columns * rows) as usize) {
                let mut page = headed.clone();
                for (at, figure) in on_page.iter().enumerate() {
                    let left = MARGIN + (at as f32 % columns) * slot_width + indent;
                    let top = MARGIN + HEAD + (at as f32 / columns).floor() * slot_height;
                    page.put(figure, point(left, top), cell);
                }
                pages.push(page);
            }
        }
        pages
    }
}

/// The booklet. A puzzle without a solution has none at the back.
pub fn booklet(puzzles: &[(Puzzle, Option<Grid>)], paper: Paper) -> Vec<u8> {
    let mut front = Vec::new();
    let mut back = Vec::new();
    for (number, (puzzle, solution)) in (1usize..).zip(puzzles) {
        let title = number.to_string();
        let remark = if puzzle.id == title { "" } else { &puzzle.id };
        front.push(Figure::new(puzzle, None, &title, remark).with_fleet());
        if let Some(solution) = solution {
            back.push(Figure::new(puzzle, Some(solution), &title, "").without_fleet());
        }
    }
    let mut pages = PUZZLES.pages(&front, paper);
    pages.extend(SOLUTIONS.pages(&back, paper));
    for (number, page) in (1..).zip(&mut pages) {
        let foot = point(page.width / 2.0, page.height - MARGIN / 2.0);
        page.number(foot, number, 9.0, Weight::Regular);
    }
    pdf::document("Battleships", pages)
}
