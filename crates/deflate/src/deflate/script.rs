//! Tokens for a text that is described as edits of earlier text.

use super::{Token, Tokens, literal};

/// A description of a text from its start, in which neighbouring copies from one distance join into
/// one match. Offsets count from the start of the text.
#[derive(Clone, Debug, Default)]
pub struct Script {
    tokens: Tokens,
    /// Where the last copy starts. It has no token yet, since it may still grow.
    copy_start: usize,
    copy_distance: usize,
    /// The length of the text that has been described.
    end: usize,
}

impl Script {
    /// Begins a text with its first bytes, whose tokens `spell` adds.
    pub fn start(&mut self, bytes: usize, spell: impl FnOnce(&mut Tokens)) {
        spell(&mut self.tokens);
        self.copy_start = bytes;
        self.end = bytes;
    }

    /// The length of the text that has been described.
    #[inline(always)]
    pub fn end(&self) -> usize {
        self.end
    }

    /// Copies the text up to `end` from `distance` bytes back. That is no bytes, or at least three.
    #[inline(always)]
    pub fn copy_to(&mut self, end: usize, distance: usize) {
        if distance != self.copy_distance && end > self.end {
            self.end_copy();
            self.copy_distance = distance;
        }
        self.end = end;
    }

    /// Adds one byte that is copied from nowhere.
    #[inline(always)]
    pub fn push_literal(&mut self, byte: u8) {
        self.end_copy();
        self.tokens.push_if(true, literal(byte));
        self.end += 1;
        self.copy_start = self.end;
    }

    #[inline(always)]
    fn end_copy(&mut self) {
        if self.end > self.copy_start {
            self.tokens.push_match(self.end - self.copy_start, self.copy_distance);
            self.copy_start = self.end;
        }
    }

    /// Passes on the tokens so far if there are enough, while they are still in the cache.
    #[inline(always)]
    pub fn drain(&mut self, write: &mut dyn FnMut(&[Token])) {
        const TOKENS_AT_ONCE: usize = 2048;
        if self.tokens.len() >= TOKENS_AT_ONCE {
            write(self.tokens.take());
        }
    }

    /// Ends the text, and passes on the rest of its tokens.
    pub fn finish(&mut self, write: &mut dyn FnMut(&[Token])) {
        self.end_copy();
        write(self.tokens.take());
    }
}
