//! The writing of tokens as one block.
//!
//! Tokens are coded in vectors and joined in pairs, so that one store writes two of them.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u32x16, u64x8};
use fleetgen_core::vectorized;

use super::codes::{COUNT_BITS, ROW};
use super::{Code, Codes, Token, code};

/// The tokens in a vector.
const GROUP: usize = 16;

/// The most groups in a pass. Each step is a loop over them, so that loads never wait for stores.
const PASS: usize = 16;

/// The bytes for a pass, at up to 6 a token, rounded up so that a mask keeps any place in range.
const ROOM: usize = (6 * GROUP * PASS + 8).next_power_of_two();

/// Bits on their way to the block.
type Buffer = [u8; ROOM + 8];

/// The end of the bits in a [`Buffer`].
#[derive(Clone, Copy, Default)]
struct Tail {
    /// The bytes that are final.
    done: usize,
    /// The bits of the unfinished byte, and their number.
    pending: u64,
    count: u64,
}

impl Tail {
    /// Adds up to 56 bits.
    #[inline(always)]
    fn put(&mut self, bits: u64, count: u64, buffer: &mut Buffer) {
        self.pending |= bits << self.count;
        self.count += count;
        buffer[self.done..][..8].copy_from_slice(&self.pending.to_le_bytes());
        self.done = (self.done + self.count as usize / 8) % ROOM;
        self.pending >>= self.count & 56;
        self.count %= 8;
    }

    fn put_code(&mut self, code: Code, buffer: &mut Buffer) {
        self.put(code >> 8, code & 0xff, buffer);
    }
}

/// Writes one dynamic block into a vector.
pub struct Bits<'a> {
    codes: &'a Codes,
    out: &'a mut Vec<u8>,
    buffer: Buffer,
    tail: Tail,
    /// For each token of a pass: its place in [`Codes::short`], and then its entry there.
    entries: [[u32; GROUP]; PASS],
    /// For each pair: its bits, and their number.
    words: [[u64; GROUP / 2]; PASS],
    counts: [[u64; GROUP / 2]; PASS],
}

impl<'a> Bits<'a> {
    /// Starts a block that replaces the contents of `out`.
    pub fn new(codes: &'a Codes, out: &'a mut Vec<u8>) -> Self {
        out.clear();
        let (tail, entries, words, counts) = Default::default();
        let mut bits = Self { codes, out, buffer: [0; _], tail, entries, words, counts };
        bits.put_all(codes.header.iter().copied());
        bits
    }

    /// Writes no more than a pass would.
    fn put_all(&mut self, codes: impl IntoIterator<Item = Code>) {
        codes.into_iter().for_each(|code| self.tail.put_code(code, &mut self.buffer));
        self.flush();
    }

    fn flush(&mut self) {
        self.out.extend_from_slice(&self.buffer[..std::mem::take(&mut self.tail.done)]);
    }

    /// Writes some tokens.
    pub fn write(&mut self, tokens: &[Token]) {
        let (codes, (groups, rest)) = (self.codes, tokens.as_chunks());
        vectorized!(simd => for groups in groups.chunks(PASS) {
            self.look_up(simd, groups);
            let odd = self.join_pairs(simd, groups);
            self.put_pairs(groups, odd);
            self.flush();
        });
        self.put_all(rest.iter().map(|&token| codes.of(token)));
    }

    /// Ends the block, and then an empty stored one, which ends on a byte.
    pub fn finish(mut self) {
        self.put_all([self.codes.end_of_block(), code(0, 3)]);
        self.put_all([code(0, self.tail.count.wrapping_neg() as usize % 8), code(0xffff_0000, 32)]);
    }

    #[inline(always)]
    fn look_up<S: Simd>(&mut self, simd: S, groups: &[[Token; GROUP]]) {
        for (group, entries) in groups.iter().zip(&mut self.entries) {
            let tokens = u32x16::load_array_ref(simd, group);
            (distance_symbols(tokens) * ROW as u32 + (tokens & 0xffff)).store_array(entries);
        }
        let short = &*self.codes.short;
        for entries in self.entries.iter_mut().take(groups.len()) {
            entries.iter_mut().for_each(|entry| *entry = short[usize::from(*entry as u16)]);
        }
    }

    /// It returns a bit for each group that has a token too long for half a word, or a pair too
    /// long for a store.
    #[inline(always)]
    fn join_pairs<S: Simd>(&mut self, simd: S, groups: &[[Token; GROUP]]) -> u32 {
        let mut odd = 0;
        for (at, group) in groups.iter().enumerate().take(PASS) {
            let (tokens, entry) = (
                u32x16::load_array_ref(simd, group),
                u32x16::load_array_ref(simd, &self.entries[at]),
            );
            let (extra, count) =
                ((distance_symbols(tokens) >> 1).max(1) - 1, entry & ((1 << COUNT_BITS) - 1));
            let rest = ((tokens >> 16) - 1) & !(u32x16::splat(simd, u32::MAX) << (extra & 31));
            let (bits, count) = (entry >> COUNT_BITS | rest << (count & 31), count + extra);

            let (bits, counts): (u64x8<S>, u64x8<S>) = (bits.bitcast(), count.bitcast());
            let both = (counts & 63) + (counts >> 32);
            (bits & 0xffff_ffff | bits >> 32 << (counts & 63)).store_array(&mut self.words[at]);
            both.store_array(&mut self.counts[at]);
            let fits = (count + (56 - 32)).max(both.bitcast::<u32x16<S>>()).simd_le(56);
            odd |= u32::from(!fits.all_true()) << at;
        }
        odd
    }

    #[inline(always)]
    fn put_pairs(&mut self, groups: &[[Token; GROUP]], odd: u32) {
        let mut tail = self.tail;
        for (at, group) in groups.iter().enumerate().take(PASS) {
            if odd >> at & 1 == 1 {
                tail = put_singly(self.codes, group, tail, &mut self.buffer);
                continue;
            }
            for (&bits, &count) in self.words[at].iter().zip(&self.counts[at]) {
                tail.put(bits, count, &mut self.buffer);
            }
        }
        self.tail = tail;
    }
}

#[cold]
fn put_singly(codes: &Codes, tokens: &[Token], mut tail: Tail, buffer: &mut Buffer) -> Tail {
    tokens.iter().for_each(|&token| tail.put_code(codes.of(token), buffer));
    tail
}

/// The distance symbols of some tokens, with 0 for a literal.
#[inline(always)]
fn distance_symbols<S: Simd>(tokens: u32x16<S>) -> u32x16<S> {
    // A float's exponent and the first bit of its fraction are the symbol, from a distance of 3 up.
    let value: f32x16<S> = ((tokens >> 16).cast_signed() - 1).max(1).to_float();
    (value.to_bits() >> 22) - 254
}
