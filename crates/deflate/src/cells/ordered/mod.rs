//! Tokens for `cells` lines in rank order, where a line is a small edit of one just above.
//!
//! A *run* is a sequence of consecutive boards that differ only in one ship, the *mover*. A
//! `classic` run has about 130 boards. The text and the CRC of the other ships are worked out once
//! for a run, so a line costs only as much as the mover's few marks.
//!
//! The mover lies across and down by turns as it moves along a row. So a line of a run is an edit
//! of the line two above, in which the mover most often lay the same way, one cell to the left. The
//! first line of a run is an edit of the line above, with the marks of every ship compared.
//!
//! # Example
//!
//! Here are the first boards of a run in which `Tug` moves. A line has 39 bytes, and `$` is its
//! line feed. Under it, `.` is a literal and `<--->` is a match, with its distance below.
//!
//! ```text
//! ["", "Tug", "Tug", "", "", "", "", ""]$
//! ....................<--------------->..
//!                     4
//!
//! ["", "Tug", "", "", "", "Tug", "", ""]$
//! ..<---------><----------><-><----------
//!   39         36          51 39
//!
//! ["", "", "Tug", "Tug", "", "", "", ""]$
//! -><--><------------><------------------
//!   78  82            78
//!
//! ["", "", "Tug", "", "", "", "Tug", ""]$
//! -----><------------------------><----->
//!       82                        78
//! ```
//!
//! The first line has nothing to copy from. The second is an edit of the first: it leaves out the
//! name in the third cell, and puts one in the sixth. The others are *slides* of the lines two
//! above. One match copies the whole ship with the separator before it, from two lines and one
//! separator back.

mod edit;
mod run;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::Arc;

use fleetgen_core::{Batch, Placement, Rules};
use fleetgen_records::CellsLine;

use super::checksum::Checksum;
use super::layout::{LineLayout, OPEN, SEPARATOR};
use super::spell::Speller;
use crate::deflate::{Token, WINDOW};
use edit::Editor;
use run::RankRun;

/// A source is at most two lines up, and anywhere in its line.
const MAX_LINE_BYTES: usize = WINDOW / 3;

/// The fewest boards that repay the tables of a run.
const MIN_RUN_BOARDS: usize = 4;

/// A longer run is cut, which bounds the search for the end of a short one.
const MAX_RUN_BOARDS: usize = 512;

/// The name in one cell of a ship.
#[derive(Clone, Copy, Debug, Default)]
struct Mark {
    cell: u16,
    ship: u16,
    /// Where the name starts, counted from the line's first cell.
    offset: u16,
}

/// Replaces `marks` with those of a board, in reading order. A ship may be left out, as if its
/// cells were water.
fn find_marks(
    layout: &LineLayout,
    board: &[Placement],
    left_out: Option<usize>,
    marks: &mut Vec<Mark>,
) {
    let size = layout.rules.size();
    marks.clear();
    for (ship, (placement, kind)) in board.iter().zip(layout.rules.ships()).enumerate() {
        if Some(ship) != left_out {
            let cells = placement.cells(kind.length).map(|cell| size.index(cell) as u16);
            marks.extend(cells.map(|cell| Mark { cell, ship: ship as u16, offset: 0 }));
        }
    }
    marks.sort_unstable_by_key(|mark| mark.cell);
    let mut name_bytes = 0;
    for mark in marks {
        mark.offset = (usize::from(mark.cell) * SEPARATOR.len() + name_bytes) as u16;
        name_bytes += layout.names[usize::from(mark.ship)].len();
    }
}

/// Turns batches of boards into the tokens of their `cells` lines. It is right for any boards, and
/// quick and compact for those in rank order.
#[derive(Clone)]
pub(crate) struct Matcher {
    layout: LineLayout,
    renderer: CellsLine,
    checksum: Arc<Checksum>,
    editor: Editor,
    run: RankRun,
    /// All the marks of the latest line that was described.
    marks: Vec<Mark>,
    /// The same for the line before it.
    earlier_marks: Vec<Mark>,
}

impl Matcher {
    /// Returns `None` if a line is longer than [`MAX_LINE_BYTES`].
    pub fn new(rules: &Rules) -> Option<Self> {
        let layout = LineLayout::new(rules);
        (layout.line_bytes <= MAX_LINE_BYTES).then(|| Self {
            renderer: CellsLine::new(rules),
            checksum: Arc::new(Checksum::new(&layout)),
            editor: Editor::new(&layout),
            run: RankRun::default(),
            marks: Vec::new(),
            earlier_marks: Vec::new(),
            layout,
        })
    }

    /// Every byte that a line can contain.
    pub fn alphabet(&self) -> Vec<u8> {
        self.layout.alphabet()
    }

    /// Passes the tokens of some boards to `write`, and returns the CRC-32 of their text.
    pub fn tokenize(&mut self, boards: &Batch, write: &mut dyn FnMut(&[Token])) -> u32 {
        let ships = self.layout.names.len();
        let lines =
            |lines: Range<usize>| &boards.placements()[lines.start * ships..lines.end * ships];

        // The text of a line is taken to start at its first cell, and to end with the break.
        let text_bytes = boards.len() * self.layout.line_bytes;
        let first_bytes = text_bytes.min(OPEN.len() + self.layout.line_bytes);
        let mut speller = Speller::new(&self.renderer, boards);
        self.editor.start(text_bytes);
        self.editor.script.start(first_bytes, |tokens| speller.spell(0..first_bytes, tokens));
        find_marks(&self.layout, lines(0..1), None, &mut self.marks);
        let mut crc = self.line_crc();

        let mut latest = 0;
        while latest + 1 < boards.len() {
            let (mover, run_boards) = leading_run(lines(latest..boards.len()), ships);
            if run_boards >= MIN_RUN_BOARDS {
                let run = latest..latest + run_boards;
                crc = self.add_run(run.start, lines(run.clone()), mover, crc);
                latest = run.end - 1;
                find_marks(&self.layout, lines(latest..run.end), None, &mut self.marks);
            } else {
                latest += 1;
                std::mem::swap(&mut self.marks, &mut self.earlier_marks);
                find_marks(&self.layout, lines(latest..latest + 1), None, &mut self.marks);
                self.editor.edit(latest, 1, &self.earlier_marks, &self.marks);
                crc = self.checksum.append_line(crc, self.line_crc());
            }
            self.editor.script.drain(write);
        }
        self.editor.script.finish(write);
        crc
    }

    /// The CRC of the latest line by itself.
    fn line_crc(&self) -> u32 {
        let term = |mark: &Mark| self.checksum.term(mark.ship.into(), mark.offset.into());
        self.marks.iter().fold(self.checksum.base, |crc, mark| crc ^ term(mark))
    }

    /// Describes the lines of a run after its first, which is `first_line`. It takes the CRC of the
    /// text up to the end of that line, and returns the CRC up to the end of the run.
    fn add_run(&mut self, first_line: usize, boards: &[Placement], mover: usize, crc: u32) -> u32 {
        self.run.fill(&self.layout, &self.checksum, boards, mover);
        let run = &self.run;
        self.editor.edit(first_line + 1, 1, run.marks(0), run.marks(1));
        let mut crc = self.checksum.append_line(crc, run.line_crcs[1]);
        for (number, &line_crc) in run.line_crcs.iter().enumerate().skip(2) {
            crc = self.checksum.append_line(crc, line_crc);
            self.editor.move_ship(first_line + number, 2, run.marks(number - 2), run.marks(number));
        }
        crc
    }
}

/// The mover and the number of boards of the run that two or more boards start with.
fn leading_run(boards: &[Placement], ships: usize) -> (usize, usize) {
    let (first, later) = boards.split_at(ships);
    let mover = first.iter().zip(later).position(|(old, new)| old != new).unwrap_or(0);
    // Each other ship is followed by itself, and the last is the likeliest to move first.
    let mut followers = &later[..later.len().min(MAX_RUN_BOARDS * ships)];
    for ship in (0..ships).rev().filter(|&ship| ship != mover) {
        let mut at = ship;
        while followers.get(at) == Some(&first[ship]) {
            at += ships;
        }
        followers = &followers[..at - ship];
    }
    (mover, 1 + followers.len() / ships)
}
