//! Literals and matches, before they are coded.

use super::{MAX_MATCH, MIN_MATCH};

/// A literal or a match. The high half is the distance of a match, or 0. The low half is its
/// length, or a byte plus [`LITERAL`]. It is a bare integer so that vectors can hold it.
pub type Token = u32;

pub(super) const LITERAL: usize = MAX_MATCH + 1;

/// One byte of text.
#[inline(always)]
pub fn literal(byte: u8) -> Token {
    LITERAL as u32 + u32::from(byte)
}

/// From 3 to 258 bytes, repeated from 3 to [`WINDOW`](super::WINDOW) bytes back.
#[inline(always)]
fn copy(length: usize, distance: usize) -> Token {
    (distance << 16 | length) as u32
}

/// A list of tokens that can be filled without a branch.
#[derive(Clone, Debug, Default)]
pub struct Tokens {
    slots: Vec<Token>,
    used: usize,
}

impl Tokens {
    /// The number of tokens.
    pub fn len(&self) -> usize {
        self.used
    }

    /// Room for some more tokens, which [`Tokens::advance`] then counts.
    #[inline(always)]
    pub fn room(&mut self, tokens: usize) -> &mut [Token] {
        if self.slots.len() < self.used + tokens {
            self.grow(tokens);
        }
        &mut self.slots[self.used..][..tokens]
    }

    #[cold]
    fn grow(&mut self, tokens: usize) {
        self.slots.resize(2 * (self.used + tokens), 0);
    }

    /// Counts the first tokens of the latest room.
    #[inline(always)]
    pub fn advance(&mut self, tokens: usize) {
        self.used += tokens;
    }

    /// Adds a token, or nothing.
    #[inline(always)]
    pub fn push_if(&mut self, wanted: bool, token: Token) {
        self.room(1)[0] = token;
        self.advance(wanted.into());
    }

    /// Adds some bytes of text.
    pub fn literals(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.push_if(true, literal(byte)));
    }

    /// Adds matches for 3 bytes or any greater number.
    #[inline(always)]
    pub fn copy(&mut self, mut length: usize, distance: usize) {
        while length > MAX_MATCH {
            let part = MAX_MATCH.min(length - MIN_MATCH);
            self.push_if(true, copy(part, distance));
            length -= part;
        }
        self.push_if(true, copy(length, distance));
    }

    /// The tokens so far, which leave the list.
    #[inline]
    pub fn take(&mut self) -> &[Token] {
        &self.slots[..std::mem::take(&mut self.used)]
    }
}
