//! Literals and matches, before they are coded.

use super::{MAX_MATCH, MIN_MATCH};

/// A literal or a match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(4))]
pub struct Token {
    /// The length of a match, or a byte plus [`Token::LITERAL`].
    pub(super) first: u16,
    /// The distance of a match, or 0.
    pub(super) distance: u16,
}

impl Token {
    pub(super) const LITERAL: usize = MAX_MATCH + 1;

    /// One byte of text.
    #[inline(always)]
    pub fn literal(byte: u8) -> Self {
        Self { first: Self::LITERAL as u16 + u16::from(byte), distance: 0 }
    }

    /// From 3 to 258 bytes, repeated from at most [`WINDOW`](super::WINDOW) bytes back.
    #[inline(always)]
    pub fn copy(length: usize, distance: usize) -> Self {
        Self { first: length as u16, distance: distance as u16 }
    }
}

/// A list of tokens that can be filled without a branch.
#[derive(Clone, Debug, Default)]
pub struct Tokens {
    slots: Vec<Token>,
    used: usize,
}

impl Tokens {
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
        self.slots.resize(2 * (self.used + tokens), Token::default());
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
        bytes.iter().for_each(|&byte| self.push_if(true, Token::literal(byte)));
    }

    /// Adds matches for 3 bytes or any greater number.
    #[inline(always)]
    pub fn copy(&mut self, mut length: usize, distance: usize) {
        while length > MAX_MATCH {
            let part = MAX_MATCH.min(length - MIN_MATCH);
            self.push_if(true, Token::copy(part, distance));
            length -= part;
        }
        self.push_if(true, Token::copy(length, distance));
    }

    /// The tokens so far, which leave the list.
    #[inline]
    pub fn take(&mut self) -> &[Token] {
        &self.slots[..std::mem::take(&mut self.used)]
    }
}
