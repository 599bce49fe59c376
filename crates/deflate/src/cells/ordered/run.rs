//! The mover's marks and the CRC of each line of a run.
//!
//! The *backdrop* is the line with water in the mover's cells. Each of the mover's marks goes in at
//! its cell, and pushes all the later marks along by the length of its name. What such a push does
//! to the CRC depends only on how many marks lie before it, and on how many pushes came before it.
//! So it is tabulated once for the run.

use fleetgen_core::Placement;

use super::{Checksum, LineLayout, Mark, SEPARATOR, find_marks};

/// Where a cell is in the backdrop.
#[derive(Clone, Copy, Default)]
struct BackdropCell {
    offset: u16,
    marks_before: u16,
}

#[derive(Clone, Default)]
pub(super) struct RankRun {
    /// The CRC of each line by itself.
    pub line_crcs: Vec<u32>,
    /// The mover's marks, one line after another.
    mover_marks: Vec<Mark>,
    mover_length: usize,
    backdrop: Vec<Mark>,
    /// One for each cell.
    backdrop_cells: Vec<BackdropCell>,
    /// A row for each of the mover's marks, with the term of its push for each `marks_before`.
    push_terms: Vec<u32>,
}

impl RankRun {
    /// The mover's marks in one line of the run.
    #[inline(always)]
    pub fn marks(&self, line: usize) -> &[Mark] {
        &self.mover_marks[line * self.mover_length..][..self.mover_length]
    }

    /// Works out the run of some boards, which differ only in the mover.
    pub fn fill(
        &mut self,
        layout: &LineLayout,
        checksum: &Checksum,
        boards: &[Placement],
        mover: usize,
    ) {
        let ships = layout.names.len();
        let name_bytes = layout.names[mover].len();
        let width = layout.rules.size().width();
        self.mover_length = layout.rules.ships()[mover].length;
        find_marks(layout, &boards[..ships], Some(mover), &mut self.backdrop);
        self.find_backdrop_cells(layout);
        self.tabulate_pushes(checksum, name_bytes);
        let term = |mark: &Mark| checksum.term(mark.ship.into(), mark.offset.into());
        let backdrop_crc = self.backdrop.iter().fold(checksum.base, |crc, mark| crc ^ term(mark));

        let lines = boards.len() / ships;
        self.line_crcs.clear();
        self.line_crcs.resize(lines, backdrop_crc);
        self.mover_marks.resize(lines * self.mover_length, Mark::default());
        // The loop over the lines is the inner one, since it is the long one.
        let rows = self.push_terms.chunks_exact(self.backdrop.len() + 1);
        for (pushes, push_terms) in rows.enumerate() {
            let placements = boards.chunks_exact(ships).map(|board| board[mover]);
            let marks = self.mover_marks.chunks_exact_mut(self.mover_length);
            for ((placement, marks), crc) in placements.zip(marks).zip(&mut self.line_crcs) {
                let step = if placement.is_vertical() { width } else { 1 };
                let cell = placement.y() * width + placement.x() + pushes * step;
                let in_backdrop = self.backdrop_cells[cell];
                let offset = usize::from(in_backdrop.offset) + pushes * name_bytes;
                *crc ^= checksum.term(mover, offset)
                    ^ push_terms[usize::from(in_backdrop.marks_before)];
                marks[pushes] =
                    Mark { cell: cell as u16, ship: mover as u16, offset: offset as u16 };
            }
        }
    }

    fn find_backdrop_cells(&mut self, layout: &LineLayout) {
        self.backdrop_cells.clear();
        let mut extend = |end_cell: usize, marks_before: usize, name_bytes: usize| {
            let cells = self.backdrop_cells.len()..end_cell;
            self.backdrop_cells.extend(cells.map(|cell| BackdropCell {
                offset: (cell * SEPARATOR.len() + name_bytes) as u16,
                marks_before: marks_before as u16,
            }));
        };
        let mut name_bytes = 0;
        for (marks_before, mark) in self.backdrop.iter().enumerate() {
            extend(usize::from(mark.cell) + 1, marks_before, name_bytes);
            name_bytes += layout.names[usize::from(mark.ship)].len();
        }
        extend(layout.rules.size().area(), self.backdrop.len(), name_bytes);
    }

    fn tabulate_pushes(&mut self, checksum: &Checksum, name_bytes: usize) {
        let row_terms = self.backdrop.len() + 1;
        self.push_terms.clear();
        self.push_terms.resize(self.mover_length * row_terms, 0);
        for (pushes, terms) in self.push_terms.chunks_exact_mut(row_terms).enumerate() {
            for (marks_before, mark) in self.backdrop.iter().enumerate().rev() {
                let term = |offset| checksum.term(mark.ship.into(), offset);
                let offset = usize::from(mark.offset) + pushes * name_bytes;
                let pushed = term(offset) ^ term(offset + name_bytes);
                terms[marks_before] = terms[marks_before + 1] ^ pushed;
            }
        }
    }
}
