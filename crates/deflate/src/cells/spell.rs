//! Tokens for the rare piece of text that has no source, which is mostly in a batch's first line.
//!
//! This is the only place where the `cells` encoder renders any text.

use std::ops::Range;

use fleetgen_core::Batch;
use fleetgen_records::{CellsLine, Render};

use super::layout::SEPARATOR;
use crate::deflate::{MIN_MATCH, Tokens};

/// Renders lines of a batch on demand, to spell parts of them.
pub(super) struct Speller<'a> {
    renderer: &'a CellsLine,
    boards: &'a Batch,
    /// The lines that were needed last.
    rendered_lines: Range<usize>,
    /// The text of those lines.
    text: Vec<u8>,
}

impl<'a> Speller<'a> {
    pub fn new(renderer: &'a CellsLine, boards: &'a Batch) -> Self {
        Self { renderer, boards, rendered_lines: 0..0, text: Vec::new() }
    }

    /// Adds tokens for a range of the batch's text. They are literals, except where the text
    /// repeats itself at the distance of one separator.
    #[cold]
    pub fn spell(&mut self, bytes: Range<usize>, tokens: &mut Tokens) {
        let line_bytes = self.renderer.shape().record_bytes;
        let lines = bytes.start / line_bytes..bytes.end.div_ceil(line_bytes);
        let text_start = lines.start * line_bytes;
        self.render(lines);

        let text = &self.text[..bytes.end - text_start];
        let mut offset = bytes.start - text_start;
        while offset < text.len() {
            let length = match_length(text, offset, SEPARATOR.len());
            if length >= MIN_MATCH {
                tokens.push_match(length, SEPARATOR.len());
                offset += length;
            } else {
                tokens.push_literals(&[text[offset]]);
                offset += 1;
            }
        }
    }

    fn render(&mut self, lines: Range<usize>) {
        if lines == self.rendered_lines {
            return;
        }
        self.text.clear();
        for board in self.boards.iter().skip(lines.start).take(lines.len()) {
            self.renderer.render(board, &mut self.text);
        }
        self.rendered_lines = lines;
    }
}

/// How many bytes from `offset` on are the same as those `distance` before them.
fn match_length(text: &[u8], offset: usize, distance: usize) -> usize {
    let Some(source) = offset.checked_sub(distance) else {
        return 0;
    };
    text[offset..].iter().zip(&text[source..]).take_while(|(a, b)| a == b).count()
}
