//! Rows of an answer that follow each other, and so may be a grid.

use fleetgen_core::Size;

use super::rows::{Row, rows};
use crate::Part;
use crate::formats::signs::Alphabet;
use crate::wording::counted;

/// The signs for water that also draw a rule across a page.
const RULE_SIGNS: [char; 3] = ['-', '_', '~'];

pub(super) struct Block {
    rows: Vec<Row>,
}

/// The blocks of a text, in order.
pub(super) fn blocks(text: &str, alphabet: &Alphabet, size: Size) -> Vec<Block> {
    let mut blocks = Vec::new();
    let mut run = Vec::new();
    for (number, line) in text.lines().enumerate() {
        let found = rows(number, line, alphabet, size.width());
        if found.is_empty() && !line.trim().is_empty() {
            add_blocks(&mut blocks, std::mem::take(&mut run));
        }
        run.extend(found);
    }
    add_blocks(&mut blocks, run);
    blocks.iter_mut().for_each(|block| block.trim(size));
    blocks
}

/// Cuts rows with no words between them at each blank line, unless one follows every row.
fn add_blocks(blocks: &mut Vec<Block>, run: Vec<Row>) {
    let is_double_spaced = run.windows(2).all(|pair| pair[1].line > pair[0].line + 1);
    let first = blocks.len();
    for row in run {
        match blocks[first..].last_mut() {
            Some(block) if is_double_spaced || row.line <= block.end() + 1 => block.rows.push(row),
            _ => blocks.push(Block { rows: vec![row] }),
        }
    }
}

impl Block {
    /// The number of its last line.
    pub fn end(&self) -> usize {
        self.rows.last().map_or(0, |row| row.line)
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    /// The parts of its cells, in reading order.
    pub fn into_parts(self) -> Vec<Part> {
        self.rows.into_iter().flat_map(|row| row.parts).collect()
    }

    /// How it differs from a grid of a size, if it does.
    pub fn misfit(&self, size: Size) -> Option<String> {
        if self.height() != size.height() {
            return Some(format!("its last grid has {}", counted(self.height(), "row")));
        }
        let at = self.rows.iter().position(|row| row.parts.len() != size.width())?;
        let cells = counted(self.rows[at].parts.len(), "cell");
        Some(format!("row {} of its last grid has {cells}", at + 1))
    }

    /// Drops what is likely not a row of the last grid from a block that is too tall.
    fn trim(&mut self, size: Size) {
        let is_all = |row: &Row, sign| row.signs.chars().all(|other| other == sign);
        let is_water =
            |sign| self.rows.iter().any(|row| row.signs.contains(sign) && !is_all(row, sign));
        let rules: Vec<char> = RULE_SIGNS.into_iter().filter(|&sign| !is_water(sign)).collect();
        let is_rule = |row: &Row| rules.iter().any(|&sign| is_all(row, sign));
        self.drop_ends(size.height(), |row| row.parts.len() != size.width() || is_rule(row));
        if !self.rows.iter().all(|row| row.is_labelled) {
            self.drop_ends(size.height(), |row| row.is_labelled);
        }
        // Several whole grids may follow each other with nothing between them.
        if size.height() > 1 && self.height().is_multiple_of(size.height()) {
            self.rows.drain(..self.height() - size.height());
        }
    }

    /// Drops doubtful rows from the top and then from the bottom, down to a height.
    fn drop_ends(&mut self, height: usize, is_doubtful: impl Fn(&Row) -> bool) {
        let spare = self.height().saturating_sub(height);
        let leading = self.rows.iter().take(spare).take_while(|row| is_doubtful(row)).count();
        self.rows.drain(..leading);
        while self.height() > height && self.rows.last().is_some_and(&is_doubtful) {
            self.rows.pop();
        }
    }
}
