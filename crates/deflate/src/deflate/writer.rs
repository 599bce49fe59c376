//! The writing of tokens as one dynamic block.
//!
//! Appending bits is serial work, since each token starts where the last one ended. So as much as
//! possible is done beforehand, on vectors of 16 tokens. A *pass* takes up to 16 such vectors
//! through three steps:
//!
//! 1. Look up the bits of each token in [`Codes::table`].
//! 2. Add the extra bits of each distance, and join neighbouring tokens into pairs.
//! 3. Append each pair to a buffer with one 64-bit store.
//!
//! Each step is a loop of its own over the whole pass, so that a load never has to wait for a store
//! that was made just before it.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u32x16, u64x8};
use fleetgen_core::vectorized;

use super::bits::Bits;
use super::codes::{ENTRY_COUNT_BITS, ENTRY_COUNT_MASK, TABLE_ROW};
use super::{Codes, DISTANCE_SHIFT, LOW_HALF, Token};

/// The tokens in a vector.
const VECTOR_TOKENS: usize = 16;

/// The most vectors in a pass.
const PASS_VECTORS: usize = 16;

/// The most bytes that the bits of one token take.
const MAX_TOKEN_BYTES: usize = 6;

/// The bytes that one store writes.
const STORE_BYTES: usize = size_of::<u64>();

/// The most bits that one store can append. Its other byte is for the bits that are pending.
const MAX_STORE_BITS: u32 = 56;

/// The bytes of a pass, rounded up to a power of two. Offsets are taken modulo this, which never
/// changes them but lets the compiler drop the bounds checks.
const PASS_BYTES: usize =
    (MAX_TOKEN_BYTES * VECTOR_TOKENS * PASS_VECTORS + STORE_BYTES).next_power_of_two();

/// Holds the bytes of a pass until they are moved to the output.
type Buffer = [u8; PASS_BYTES + STORE_BYTES];

type TokenVector = [Token; VECTOR_TOKENS];

/// The end of the bits in a [`Buffer`]. It is separate from the buffer so that it can stay in
/// registers.
#[derive(Clone, Copy, Default)]
struct Cursor {
    /// The number of bytes that are complete.
    bytes: usize,
    /// The bits of the byte that is not complete yet.
    pending: u64,
    pending_count: u64,
}

impl Cursor {
    /// Appends up to [`MAX_STORE_BITS`] bits. It always stores a whole word, and then moves past
    /// only the bytes that are complete.
    #[inline(always)]
    fn put(&mut self, bits: Bits, buffer: &mut Buffer) {
        self.pending |= bits.value << self.pending_count;
        self.pending_count += bits.count;
        buffer[self.bytes..][..STORE_BYTES].copy_from_slice(&self.pending.to_le_bytes());
        self.bytes = (self.bytes + self.pending_count as usize / 8) % PASS_BYTES;
        // The count is below 64, so this mask rounds it down to whole bytes.
        self.pending >>= self.pending_count & 0b11_1000;
        self.pending_count %= 8;
    }
}

/// Writes one dynamic block to a `Vec`.
pub struct BlockWriter<'a> {
    codes: &'a Codes,
    out: &'a mut Vec<u8>,
    buffer: Buffer,
    cursor: Cursor,
    /// For each token of a pass, first its index in [`Codes::table`] and then its entry there.
    entries: [[u32; VECTOR_TOKENS]; PASS_VECTORS],
    /// For each pair of tokens of a pass, its bits.
    pair_values: [[u64; VECTOR_TOKENS / 2]; PASS_VECTORS],
    /// For each pair of tokens of a pass, the number of its bits.
    pair_counts: [[u64; VECTOR_TOKENS / 2]; PASS_VECTORS],
}

impl<'a> BlockWriter<'a> {
    /// Starts a block that replaces the contents of `out`.
    pub fn new(codes: &'a Codes, out: &'a mut Vec<u8>) -> Self {
        out.clear();
        let mut writer = Self {
            codes,
            out,
            buffer: [0; _],
            cursor: Cursor::default(),
            entries: Default::default(),
            pair_values: Default::default(),
            pair_counts: Default::default(),
        };
        writer.put_all(codes.header.iter().copied());
        writer
    }

    /// Writes some tokens.
    pub fn write(&mut self, tokens: &[Token]) {
        let (vectors, remainder) = tokens.as_chunks();
        vectorized!(simd => for pass in vectors.chunks(PASS_VECTORS) {
            self.look_up(simd, pass);
            let too_long = self.join_pairs(simd, pass);
            self.put_pairs(pass, too_long);
            self.flush();
        });
        let codes = self.codes;
        self.put_all(remainder.iter().map(|&token| codes.of(token)));
    }

    /// Ends the block, and adds an empty stored block so that the output ends on a byte boundary.
    /// This is what zlib calls a sync flush.
    pub fn finish(mut self) {
        let stored_block_header = Bits::new(0, 3);
        self.put_all([self.codes.end_of_block(), stored_block_header]);

        let padding = Bits::new(0, (8 - self.cursor.pending_count as usize) % 8);
        let length = Bits::new(0, 16);
        let inverted_length = Bits::new(0xffff, 16);
        self.put_all([padding, length, inverted_length]);
    }

    /// Writes some fields one at a time. Together they must fit the buffer.
    fn put_all(&mut self, fields: impl IntoIterator<Item = Bits>) {
        for bits in fields {
            self.cursor.put(bits, &mut self.buffer);
        }
        self.flush();
    }

    /// Moves the complete bytes to the output.
    fn flush(&mut self) {
        let complete = std::mem::take(&mut self.cursor.bytes);
        self.out.extend_from_slice(&self.buffer[..complete]);
    }

    /// Step 1: fills `entries`.
    #[inline(always)]
    fn look_up<S: Simd>(&mut self, simd: S, pass: &[TokenVector]) {
        for (tokens, entries) in pass.iter().zip(&mut self.entries) {
            let tokens = u32x16::load_array_ref(simd, tokens);
            let indices = distance_symbols(tokens) * TABLE_ROW as u32 + (tokens & LOW_HALF);
            indices.store_array(entries);
        }
        let table = &*self.codes.table;
        for entries in self.entries.iter_mut().take(pass.len()) {
            for entry in entries {
                *entry = table[usize::from(*entry as u16)];
            }
        }
    }

    /// Step 2: fills `pair_values` and `pair_counts`.
    ///
    /// Returns a bit for each vector whose pairs cannot be used, because a token is too long for
    /// its lane or a pair is too long for a store.
    #[inline(always)]
    fn join_pairs<S: Simd>(&mut self, simd: S, pass: &[TokenVector]) -> u32 {
        let mut too_long = 0;
        for (index, tokens) in pass.iter().enumerate().take(PASS_VECTORS) {
            let tokens = u32x16::load_array_ref(simd, tokens);
            let entries = u32x16::load_array_ref(simd, &self.entries[index]);
            let VectorBits { values, counts } = token_bits(tokens, entries);

            // Read as 64 bits, a lane has one token in its low half and the next in its high half.
            let two_values: u64x8<S> = values.bitcast();
            let two_counts: u64x8<S> = counts.bitcast();
            let first_values = two_values & u64::from(u32::MAX);
            let first_counts = two_counts & u64::from(u64::BITS - 1);
            let pair_values = first_values | ((two_values >> 32) << first_counts);
            let pair_counts = first_counts + (two_counts >> 32);
            pair_values.store_array(&mut self.pair_values[index]);
            pair_counts.store_array(&mut self.pair_counts[index]);

            // Raising the tokens' counts lets one comparison check both limits.
            let raised_counts = counts + (MAX_STORE_BITS - u32::BITS);
            let longest = raised_counts.max(pair_counts.bitcast::<u32x16<S>>());
            let all_fit = longest.simd_le(MAX_STORE_BITS).all_true();
            too_long |= u32::from(!all_fit) << index;
        }
        too_long
    }

    /// Step 3: appends the pairs, or single tokens for the vectors that have a bit in `too_long`.
    #[inline(always)]
    fn put_pairs(&mut self, pass: &[TokenVector], too_long: u32) {
        let mut cursor = self.cursor;
        for (index, tokens) in pass.iter().enumerate().take(PASS_VECTORS) {
            if (too_long >> index) & 1 == 1 {
                cursor = put_singly(self.codes, tokens, cursor, &mut self.buffer);
                continue;
            }
            for (&value, &count) in self.pair_values[index].iter().zip(&self.pair_counts[index]) {
                cursor.put(Bits { value, count }, &mut self.buffer);
            }
        }
        self.cursor = cursor;
    }
}

#[cold]
fn put_singly(codes: &Codes, tokens: &[Token], mut cursor: Cursor, buffer: &mut Buffer) -> Cursor {
    for &token in tokens {
        cursor.put(codes.of(token), buffer);
    }
    cursor
}

/// As [`Bits`], for each lane of a vector. A value is wrong if its count is over 32.
struct VectorBits<S: Simd> {
    values: u32x16<S>,
    counts: u32x16<S>,
}

/// All the bits of some tokens: those of their table entries, and then the distances' extra bits.
#[inline(always)]
fn token_bits<S: Simd>(tokens: u32x16<S>, entries: u32x16<S>) -> VectorBits<S> {
    // Masking a shift tells the compiler that it is less than the width of a lane.
    const SHIFT_MASK: u32 = u32::BITS - 1;

    // Symbols 0 to 3 have no extra bits, and from there every second symbol has one more.
    let extra_counts = (distance_symbols(tokens) >> 1).max(1) - 1;
    let extra_masks = !(u32x16::splat(tokens.token(), u32::MAX) << (extra_counts & SHIFT_MASK));
    let extra_values = ((tokens >> DISTANCE_SHIFT) - 1) & extra_masks;

    let entry_values = entries >> ENTRY_COUNT_BITS;
    let entry_counts = entries & ENTRY_COUNT_MASK;
    VectorBits {
        values: entry_values | (extra_values << (entry_counts & SHIFT_MASK)),
        counts: entry_counts + extra_counts,
    }
}

/// The distance symbol of each token, or 0 for a literal.
///
/// The symbol is twice the index of the highest set bit of `distance - 1`, plus the bit below
/// that one. These vectors cannot count leading zeros, but conversion to `f32` finds just those
/// two things: they are its exponent and the first bit of its fraction.
#[inline(always)]
fn distance_symbols<S: Simd>(tokens: u32x16<S>) -> u32x16<S> {
    const FRACTION_BITS: u32 = 23;
    const EXPONENT_BIAS: u32 = 127;

    let distances = (tokens >> DISTANCE_SHIFT).cast_signed();
    let floats: f32x16<S> = (distances - 1).max(1).to_float();
    (floats.to_bits() >> (FRACTION_BITS - 1)) - 2 * EXPONENT_BIAS
}
