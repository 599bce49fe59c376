//! A PDF of puzzles, several to a page, with the solutions at the back. Lengths are in points.

use std::iter::Peekable;

use fleetgen_draw::canvas::{Canvas, Paint, Stroke, Weight, point};
use fleetgen_draw::pdf;

use super::figure::Figure;
use super::parts::drawing;
use super::stamps::Stamps;
use crate::{Grid, Part, Puzzle};

const MARGIN: f32 = 48.0;

const HEADING_HEIGHT: f32 = 62.0;

/// The size of the text under a heading.
const TEXT_SIZE: f32 = 9.5;

/// The space between two figures.
const GAP: f32 = 22.0;

/// The pages of one part of the booklet.
struct Section {
    heading: &'static str,
    /// The lines under the heading.
    lines: &'static [&'static str],
    /// The key to the shapes, under those lines: some parts, and what they stand for.
    key: &'static [(&'static [Part], &'static str)],
    /// The least side of a cell, unless a figure would not fit a page with it.
    smallest_cell: f32,
    largest_cell: f32,
}

const PUZZLES: Section = Section {
    heading: "Battleships",
    lines: &[
        "Find the fleet. Ships lie across or down and never touch, not even at a corner.",
        "Each number is the count of ship cells in its row or column.",
    ],
    key: &[
        (&[Part::Water], "water"),
        (&[Part::Single], "ship of one cell"),
        (&[Part::Left, Part::Right, Part::Top, Part::Bottom], "ends of a ship"),
        (&[Part::Middle], "middle of a ship"),
        (&[Part::Ship], "any part of a ship"),
    ],
    // A pencil needs 6 mm.
    smallest_cell: 17.0,
    largest_cell: 30.0,
};

const SOLUTIONS: Section =
    Section { heading: "Solutions", lines: &[], key: &[], smallest_cell: 10.0, largest_cell: 14.0 };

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
            page.text(
                point(MARGIN, MARGIN + 28.0 + 12.0 * at as f32),
                line,
                TEXT_SIZE,
                Weight::Regular,
            );
        }
        self.draw_key(&mut page, MARGIN + 47.0);
        page
    }

    /// Draws the key to the shapes in one row.
    fn draw_key(&self, page: &mut Canvas, top: f32) {
        const PART_SIDE: f32 = 12.0;
        const CHARACTER_WIDTH: f32 = 0.44 * TEXT_SIZE;
        let mut left = MARGIN;
        for &(parts, meaning) in self.key {
            for &part in parts {
                page.put(&drawing(part, 0.0), point(left, top), PART_SIDE);
                left += PART_SIDE + 2.0;
            }
            page.text(point(left, top + 9.0), meaning, TEXT_SIZE, Weight::Regular);
            left += CHARACTER_WIDTH * meaning.len() as f32 + PART_SIDE;
        }
    }

    /// Lays out figures in order, one page at a time so that only one is in memory.
    fn pages(
        &self,
        figures: impl Iterator<Item = Canvas>,
        paper: Paper,
    ) -> impl Iterator<Item = Canvas> {
        let mut figures = figures.peekable();
        std::iter::from_fn(move || self.next_page(&mut figures, paper))
    }

    /// A page with as many figures as fit, while they are of one size.
    fn next_page(
        &self,
        figures: &mut Peekable<impl Iterator<Item = Canvas>>,
        paper: Paper,
    ) -> Option<Canvas> {
        let Canvas { width, height, .. } = *figures.peek()?;
        let mut page = self.headed_page(paper);
        // Each figure has a slot that includes a gap, and the last gap falls in the margin.
        let room_across = page.width - 2.0 * MARGIN + GAP;
        let room_down = page.height - 2.0 * MARGIN - HEADING_HEIGHT + GAP;
        let slots =
            |room: f32, cells: f32| (room / (cells * self.smallest_cell + GAP)).floor().max(1.0);
        let columns = slots(room_across, width);
        let rows = slots(room_down, height);
        let slot_width = room_across / columns;
        let slot_height = room_down / rows;
        let fitting_cell = ((slot_width - GAP) / width).min((slot_height - GAP) / height);
        let cell = fitting_cell.min(self.largest_cell);
        let indent = (slot_width - GAP - cell * width) / 2.0;

        let is_alike = |figure: &Canvas| figure.width == width && figure.height == height;
        let alike = std::iter::from_fn(|| figures.next_if(is_alike));
        for (at, figure) in alike.take((columns * rows) as usize).enumerate() {
            let left = MARGIN + (at as f32 % columns) * slot_width + indent;
            let top = MARGIN + HEADING_HEIGHT + (at as f32 / columns).floor() * slot_height;
            page.put(&figure, point(left, top), cell);
        }
        Some(page)
    }
}

/// The booklet. A puzzle without a solution has none at the back.
pub fn booklet(puzzles: &[(Puzzle, Option<Grid>)], paper: Paper) -> Vec<u8> {
    let titled = || (1usize..).map(|number| number.to_string()).zip(puzzles);
    let mut stamps = Stamps::default();
    let front = titled().map(|(title, (puzzle, _))| {
        let remark = if puzzle.id == title { "" } else { &puzzle.id };
        Figure::new(puzzle, None, &title, remark, &mut stamps).with_fleet()
    });
    let mut stamps = Stamps::default();
    let back = titled().filter_map(|(title, (puzzle, solution))| {
        let solution = solution.as_ref()?;
        Some(Figure::new(puzzle, Some(solution), &title, "", &mut stamps).without_fleet())
    });
    let pages = PUZZLES.pages(front, paper).chain(SOLUTIONS.pages(back, paper));
    let numbered = (1..).zip(pages).map(|(number, mut page)| {
        let foot = point(page.width / 2.0, page.height - MARGIN / 2.0);
        page.number(foot, number, 9.0, Weight::Regular);
        page
    });
    pdf::document("Battleships", numbered)
}
