//! A PDF of puzzles, several to a page, with the solutions at the back.

use pdf_writer::{Name, Pdf, Rect, Ref, TextStr};

use super::canvas::{Canvas, FONTS, Stroke};
use super::figure::Figure;
use crate::{Grid, Puzzle};

const MARGIN: f32 = 48.0;

/// The room for the heading of a page.
const HEAD: f32 = 62.0;

const GAP: f32 = 22.0;

/// The least and the greatest side of a cell in points, for puzzles and for solutions. A pencil
/// needs 6 mm.
const CELLS: [(f32, f32); 2] = [(17.0, 30.0), (10.0, 14.0)];

const RULES: [&str; 2] = [
    "Find the fleet. Ships lie across or down and never touch, not even at a corner. Each number is the count of ship",
    "cells in its row or column. Waves are water, a square is the middle of a ship, and a diamond is any part of one.",
];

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
    fn points(self) -> (f32, f32) {
        if self == Self::A4 { (595.3, 841.9) } else { (612.0, 792.0) }
    }
}

/// Lays out figures in order. Each page takes as many as fit while they are of one size.
fn pages(
    figures: &[Figure],
    paper: Paper,
    heading: &str,
    lines: &[&str],
    (least, most): (f32, f32),
) -> Vec<Canvas> {
    let (width, height) = paper.points();
    let room = (width - 2.0 * MARGIN + GAP, height - 2.0 * MARGIN - HEAD + GAP);
    let mut pages = Vec::new();
    for alike in figures.chunk_by(|a, b| (a.width, a.height) == (b.width, b.height)) {
        let fitting = |room: f32, side: f32| (room / (side * least + GAP)).floor().max(1.0);
        let (columns, rows) = (fitting(room.0, alike[0].width), fitting(room.1, alike[0].height));
        let slot = (room.0 / columns, room.1 / rows);
        let cell =
            ((slot.0 - GAP) / alike[0].width).min((slot.1 - GAP) / alike[0].height).min(most);
        for figures in alike.chunks((columns * rows) as usize) {
            let mut page = Canvas::new(width, height);
            page.text((MARGIN, MARGIN + 6.0), heading, 20.0, true);
            page.shape(
                vec![
                    Stroke::Move((MARGIN, MARGIN + 14.0)),
                    Stroke::Line((width - MARGIN, MARGIN + 14.0)),
                ],
                Some(0.8),
                0.0,
            );
            (0u8..).zip(lines).for_each(|(at, line)| {
                page.text((MARGIN, MARGIN + 28.0 + 12.0 * f32::from(at)), line, 9.5, false)
            });
            for (at, figure) in figures.iter().enumerate() {
                let (column, row) = (at as f32 % columns, (at as f32 / columns).floor());
                let left = MARGIN + column * slot.0 + (slot.0 - GAP - cell * figure.width) / 2.0;
                page.put(&figure.canvas, left, MARGIN + HEAD + row * slot.1, cell);
            }
            pages.push(page);
        }
    }
    pages
}

/// The booklet. A puzzle without a solution has none at the back.
pub fn booklet(puzzles: &[(Puzzle, Option<Grid>)], paper: Paper) -> Vec<u8> {
    let numbered = || (1..).map(|number: usize| number.to_string()).zip(puzzles);
    let remark = |number: &str, puzzle: &Puzzle| {
        if puzzle.id == number { String::new() } else { puzzle.id.clone() }
    };
    let front: Vec<_> = numbered()
        .map(|(n, (puzzle, _))| Figure::new(puzzle, None, &n, &remark(&n, puzzle), true))
        .collect();
    let back = numbered().filter_map(|(n, (puzzle, solution))| {
        Some(Figure::new(puzzle, Some(solution.as_ref()?), &n, "", false))
    });
    let mut sheets = pages(&front, paper, "Battleships", &RULES, CELLS[0]);
    sheets.extend(pages(&back.collect::<Vec<_>>(), paper, "Solutions", &[], CELLS[1]));

    let mut next = Ref::new(1);
    let [catalog, tree, info, regular, bold] = [(); 5].map(|()| next.bump());
    let (mut pdf, mut kids) = (Pdf::new(), Vec::new());
    for (number, mut sheet) in (1..).zip(sheets) {
        sheet.number((sheet.width / 2.0, sheet.height - MARGIN / 2.0), number, 9.0, false);
        let (page, contents) = (next.bump(), next.bump());
        pdf.stream(contents, &sheet.to_pdf());
        let mut writer = pdf.page(page);
        writer
            .parent(tree)
            .media_box(Rect::new(0.0, 0.0, sheet.width, sheet.height))
            .contents(contents);
        writer.resources().fonts().pairs(FONTS.into_iter().zip([regular, bold]));
        kids.push(page);
    }
    for (font, name) in [(regular, Name(b"Helvetica")), (bold, Name(b"Helvetica-Bold"))] {
        pdf.type1_font(font).base_font(name).encoding_predefined(Name(b"WinAnsiEncoding"));
    }
    pdf.pages(tree).count(kids.len() as i32).kids(kids);
    pdf.catalog(catalog).pages(tree);
    pdf.document_info(info).title(TextStr("Battleships"));
    pdf.finish()
}
