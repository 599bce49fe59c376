//! Tokens for the rare stretch that has no match: the first line of a block, mainly.

use std::ops::Range;

use fleetgen_core::Batch;

use super::SEPARATOR;
use crate::deflate::{MIN_MATCH, Tokens};
use fleetgen_records::{CellsLine, Render};

pub(super) struct Speller<'a> {
    renderer: &'a CellsLine,
    boards: &'a Batch,
    /// The text of the lines that were last needed.
    text: Vec<u8>,
    held: Range<usize>,
}

impl<'a> Speller<'a> {
    pub fn new(renderer: &'a CellsLine, boards: &'a Batch) -> Self {
        Self { renderer, boards, text: Vec::new(), held: 0..0 }
    }

    pub fn lines(&self) -> usize {
        self.boards.len()
    }

    pub fn line_bytes(&self) -> usize {
        self.renderer.shape().record_bytes
    }

    /// Describes some bytes of the block as literals, and as repeats of a separator.
    #[cold]
    pub fn spell(&mut self, bytes: Range<usize>, tokens: &mut Tokens) {
        let lines = bytes.start / self.line_bytes()..bytes.end.div_ceil(self.line_bytes());
        if lines != self.held {
            self.text.clear();
            for board in self.boards.iter().skip(lines.start).take(lines.len()) {
                self.renderer.render(board, &mut self.text);
            }
            self.held = lines;
        }
        let skipped = self.held.start * self.line_bytes();
        let (text, mut at) = (&self.text[..bytes.end - skipped], bytes.start - skipped);
        while at < text.len() {
            let repeated = at.checked_sub(SEPARATOR.len()).map_or(0, |from| {
                text[at..].iter().zip(&text[from..]).take_while(|(a, b)| a == b).count()
            });
            if repeated >= MIN_MATCH {
                tokens.copy(repeated, SEPARATOR.len());
                at += repeated;
            } else {
                tokens.literals(&text[at..=at]);
                at += 1;
            }
        }
    }
}
