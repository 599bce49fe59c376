//! Literals and matches, before they are given their Huffman codes.

use super::{MAX_MATCH, MIN_MATCH};

/// A literal or a match. It is a bare integer so that SIMD vectors can hold it.
///
/// | | High 16 bits | Low 16 bits |
/// |---|---|---|
/// | A match | its distance | its length |
/// | A literal | 0 | its byte plus [`FIRST_LITERAL`] |
pub type Token = u32;

/// Where the distance starts in a [`Token`].
pub const DISTANCE_SHIFT: u32 = 16;

/// The mask of the bits of a [`Token`] below its distance.
pub const LOW_HALF: u32 = (1 << DISTANCE_SHIFT) - 1;

/// The token of the byte 0. It comes just after the lengths, so that one table serves both.
pub(super) const FIRST_LITERAL: usize = MAX_MATCH + 1;

/// The token for one byte of text.
#[inline(always)]
pub fn literal(byte: u8) -> Token {
    FIRST_LITERAL as u32 + u32::from(byte)
}

/// The token for 3 to 258 bytes that are copied from 3 to [`WINDOW`](super::WINDOW) bytes back.
///
/// Deflate also allows distances of 1 and 2, but the tables here have no room for them.
#[inline(always)]
fn match_token(length: usize, distance: usize) -> Token {
    ((distance << DISTANCE_SHIFT) | length) as u32
}

/// A [`Token`] taken apart, for code outside the hot loops.
#[derive(Clone, Copy)]
pub(super) enum Unpacked {
    Literal(u8),
    Match { length: usize, distance: usize },
}

impl From<Token> for Unpacked {
    fn from(token: Token) -> Self {
        let low_half = (token & LOW_HALF) as usize;
        match low_half.checked_sub(FIRST_LITERAL) {
            Some(byte) => Self::Literal(byte as u8),
            None => Self::Match { length: low_half, distance: (token >> DISTANCE_SHIFT) as usize },
        }
    }
}

/// A list of tokens that can be filled without unpredictable branches.
///
/// A caller writes tokens past the end of the list, and decides afterwards how many of them count.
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

    /// Lends `count` slots past the end of the list. [`Tokens::advance`] then keeps some of them.
    #[inline(always)]
    pub fn spare(&mut self, count: usize) -> &mut [Token] {
        if self.slots.len() < self.used + count {
            self.grow(count);
        }
        &mut self.slots[self.used..][..count]
    }

    #[cold]
    fn grow(&mut self, count: usize) {
        self.slots.resize(2 * (self.used + count), 0);
    }

    /// Keeps the first `count` tokens that were written to the spare slots.
    #[inline(always)]
    pub fn advance(&mut self, count: usize) {
        self.used += count;
    }

    /// Adds a token if it is wanted, without branching on that.
    #[inline(always)]
    pub fn push_if(&mut self, wanted: bool, token: Token) {
        self.spare(1)[0] = token;
        self.advance(usize::from(wanted));
    }

    #[inline(always)]
    fn push(&mut self, token: Token) {
        self.push_if(true, token);
    }

    /// Adds a literal for each byte.
    pub fn push_literals(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.push(literal(byte));
        }
    }

    /// Adds a match of 3 bytes or more. One that is too long for a token is split into several.
    #[inline(always)]
    pub fn push_match(&mut self, mut length: usize, distance: usize) {
        while length > MAX_MATCH {
            // What remains must still be long enough to be a match.
            let part = MAX_MATCH.min(length - MIN_MATCH);
            self.push(match_token(part, distance));
            length -= part;
        }
        self.push(match_token(length, distance));
    }

    /// Empties the list, and returns the tokens that it had.
    #[inline]
    pub fn take(&mut self) -> &[Token] {
        let used = std::mem::take(&mut self.used);
        &self.slots[..used]
    }
}
