//! Rows of an answer that follow each other, and so may be a grid.

use fleetgen_core::Size;

use super::rows::{AnswerRow, rows};
use crate::Part;
use crate::formats::signs::Alphabet;
use crate::wording::counted;

/// The signs for water that also draw a horizontal rule.
const RULE_SIGNS: [char; 3] = ['-', '_', '~'];

pub(super) struct Block {
    rows: Vec<AnswerRow>,
}

/// Visits the blocks of a text in order.
pub(super) fn each_block(
    text: &str,
    alphabet: &Alphabet,
    size: Size,
    mut visit: impl FnMut(Block),
) {
    // The rows that have been found since the last line of prose.
    let mut pending: Vec<AnswerRow> = Vec::new();
    let mut split_pending = |pending: &mut Vec<AnswerRow>| {
        // A blank line ends a block, unless one follows every row.
        let is_adjacent = |above: &AnswerRow, below: &AnswerRow| below.line <= above.line + 1;
        let is_double_spaced = !pending.windows(2).any(|pair| is_adjacent(&pair[0], &pair[1]));
        for rows in pending.chunk_by(|above, below| is_double_spaced || is_adjacent(above, below)) {
            let mut block = Block { rows: rows.into() };
            block.trim(size);
            visit(block);
        }
        pending.clear();
    };
    for (number, line) in text.lines().enumerate() {
        let found = rows(number, line, alphabet, size.width());
        if found.is_empty() && !line.trim().is_empty() {
            split_pending(&mut pending);
        }
        pending.extend(found);
    }
    split_pending(&mut pending);
}

impl Block {
    pub fn last_line(&self) -> usize {
        self.rows.last().map_or(0, |row| row.line)
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    /// The parts of its cells, in reading order.
    pub fn parts(&self, alphabet: &Alphabet) -> Vec<Part> {
        let signs = self.rows.iter().flat_map(|row| row.signs.chars());
        signs.map(|sign| alphabet.read(sign).ok().flatten().unwrap_or(Part::Water)).collect()
    }

    /// How it differs from a grid of a size, if it does.
    pub fn misfit(&self, size: Size) -> Option<String> {
        if self.height() != size.height() {
            return Some(format!("its last grid has {}", counted(self.height(), "row")));
        }
        let at = self.rows.iter().position(|row| row.width() != size.width())?;
        let cells = counted(self.rows[at].width(), "cell");
        Some(format!("row {} of its last grid has {cells}", at + 1))
    }

    /// If the block is too tall, drops the rows that are probably not part of its last grid.
    fn trim(&mut self, size: Size) {
        let is_all = |row: &AnswerRow, sign| row.signs.chars().all(|other| other == sign);
        let is_water =
            |sign| self.rows.iter().any(|row| row.signs.contains(sign) && !is_all(row, sign));
        let rules: Vec<char> = RULE_SIGNS.into_iter().filter(|&sign| !is_water(sign)).collect();
        let is_rule = |row: &AnswerRow| rules.iter().any(|&sign| is_all(row, sign));
        self.drop_ends(size.height(), |row| row.width() != size.width() || is_rule(row));
        if !self.rows.iter().all(|row| row.is_labelled) {
            self.drop_ends(size.height(), |row| row.is_labelled);
        }
        // Several whole grids may follow each other with nothing between them.
        if size.height() > 1 && self.height().is_multiple_of(size.height()) {
            self.rows.drain(..self.height() - size.height());
        }
    }

    /// Drops doubtful rows from the top and then from the bottom, down to a height.
    fn drop_ends(&mut self, height: usize, is_doubtful: impl Fn(&AnswerRow) -> bool) {
        let spare = self.height().saturating_sub(height);
        let leading = self.rows.iter().take(spare).take_while(|row| is_doubtful(row)).count();
        self.rows.drain(..leading);
        while self.height() > height && self.rows.last().is_some_and(&is_doubtful) {
            self.rows.pop();
        }
    }
}
