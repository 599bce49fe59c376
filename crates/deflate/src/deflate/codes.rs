//! The bits that stand for each token.
//!
//! Deflate has two Huffman codes: one for literals, lengths and the end of a block, and one for
//! distances. A length or a distance is written as the code of a *symbol*, which stands for a range
//! of values, and then *extra bits*, which pick one value from the range (RFC 1951, 3.2.5).

use super::bits::Bits;
use super::huffman::{self, MAX_CODE_BITS};
use super::tokens::{FIRST_LITERAL, Unpacked};
use super::{MAX_MATCH, MIN_MATCH, Token, literal};

/// The symbol that ends a block. Those below it are literals, and those above it are lengths.
const END_OF_BLOCK: usize = 256;

const LITERAL_LENGTH_SYMBOLS: usize = 286;

const DISTANCE_SYMBOLS: usize = 30;

/// The symbol of a distance of 3, the least that a token can have.
const FIRST_DISTANCE_SYMBOL: usize = 2;

/// The entries in a row of [`Codes::table`]. A row holds every length, and two hold every literal.
pub(super) const TABLE_ROW: usize = 272;

/// The entries in [`Codes::table`]. Most are unused, but a `u16` indexes it with no bounds check.
const TABLE_ENTRIES: usize = 1 << 16;

/// An entry of [`Codes::table`] has its count of bits in this many low bits, and the bits above.
pub(super) const ENTRY_COUNT_BITS: u32 = 6;

/// The mask of the count in an entry of [`Codes::table`].
pub(super) const ENTRY_COUNT_MASK: u32 = (1 << ENTRY_COUNT_BITS) - 1;

/// The entry for bits that do not fit one. Its count sends the writer to its slow path.
const ENTRY_TOO_LONG: u32 = u32::MAX;

/// A length or a distance as deflate writes it.
struct Symbol {
    number: usize,
    extra: Bits,
}

impl Symbol {
    fn of_length(length: usize) -> Self {
        if length == MAX_MATCH {
            return Self { number: LITERAL_LENGTH_SYMBOLS - 1, extra: Bits::EMPTY };
        }
        let symbol = Self::logarithmic(length - MIN_MATCH, 2);
        Self { number: END_OF_BLOCK + 1 + symbol.number, ..symbol }
    }

    fn of_distance(distance: usize) -> Self {
        Self::logarithmic(distance - 1, 1)
    }

    /// The symbol tells where the value's highest set bit is, and the `precision` bits below that
    /// one. The remaining bits of the value are the extra bits.
    fn logarithmic(value: usize, precision: usize) -> Self {
        let highest_bit = value.max(1).ilog2() as usize;
        let extra_count = highest_bit.saturating_sub(precision);
        let extra_value = value & ((1 << extra_count) - 1);
        Self {
            number: (extra_count << precision) + (value >> extra_count),
            extra: Bits::new(extra_value, extra_count),
        }
    }

    /// The symbol's Huffman code, followed by its extra bits.
    fn coded(self, codes: &[Bits]) -> Bits {
        codes[self.number].then(self.extra)
    }
}

/// The two Huffman codes, and the block header that announces them.
#[derive(Clone, Debug)]
pub struct Codes {
    pub(super) header: Vec<Bits>,
    literals_and_lengths: Vec<Bits>,
    distances: Vec<Bits>,
    /// All the bits of a token, except for the extra bits of its distance, in one look-up.
    ///
    /// The row is the distance symbol, and the column is the low half of the token. Literals start
    /// in row 0 and run on into row 1, which are free since no match has a distance of 1 or 2.
    pub(super) table: Box<[u32; TABLE_ENTRIES]>,
}

impl Codes {
    /// Codes that suit a sample of tokens, and cover every match and every byte in `alphabet`.
    pub fn new(sample: &[Token], alphabet: &[u8]) -> Self {
        let counts = SymbolCounts::new(sample, alphabet);
        let literal_lengths = huffman::code_lengths(&counts.literals_and_lengths, MAX_CODE_BITS);
        let distance_lengths = huffman::code_lengths(&counts.distances, MAX_CODE_BITS);
        let mut codes = Self {
            header: huffman::block_header(&literal_lengths, &distance_lengths),
            literals_and_lengths: huffman::canonical_codes(&literal_lengths),
            distances: huffman::canonical_codes(&distance_lengths),
            table: vec![0; TABLE_ENTRIES].try_into().expect("the length is that of the array"),
        };
        codes.fill_table();
        codes
    }

    fn fill_table(&mut self) {
        const { assert!(FIRST_LITERAL + 256 <= FIRST_DISTANCE_SYMBOL * TABLE_ROW) };
        for token in (0..=u8::MAX).map(literal) {
            self.table[token as usize] = table_entry(self.of(token));
        }
        for length in MIN_MATCH..=MAX_MATCH {
            let length_bits = Symbol::of_length(length).coded(&self.literals_and_lengths);
            for row in FIRST_DISTANCE_SYMBOL..DISTANCE_SYMBOLS {
                let bits = length_bits.then(self.distances[row]);
                self.table[row * TABLE_ROW + length] = table_entry(bits);
            }
        }
    }

    /// All the bits of a token, of which there are at most 48.
    pub(super) fn of(&self, token: Token) -> Bits {
        match Unpacked::from(token) {
            Unpacked::Literal(byte) => self.literals_and_lengths[usize::from(byte)],
            Unpacked::Match { length, distance } => {
                let length_bits = Symbol::of_length(length).coded(&self.literals_and_lengths);
                let distance_bits = Symbol::of_distance(distance).coded(&self.distances);
                length_bits.then(distance_bits)
            }
        }
    }

    pub(super) fn end_of_block(&self) -> Bits {
        self.literals_and_lengths[END_OF_BLOCK]
    }
}

fn table_entry(bits: Bits) -> u32 {
    if bits.count > u64::from(u32::BITS - ENTRY_COUNT_BITS) {
        return ENTRY_TOO_LONG;
    }
    ((bits.value << ENTRY_COUNT_BITS) | bits.count) as u32
}

/// How often each symbol is expected, in halves of an occurrence in the sample.
struct SymbolCounts {
    literals_and_lengths: [u64; LITERAL_LENGTH_SYMBOLS],
    distances: [u64; DISTANCE_SYMBOLS],
}

impl SymbolCounts {
    fn new(sample: &[Token], alphabet: &[u8]) -> Self {
        // Any symbol that could occur starts at a half, so it gets a code even if the sample lacks
        // it.
        let mut literals_and_lengths = [0; LITERAL_LENGTH_SYMBOLS];
        literals_and_lengths[END_OF_BLOCK..].fill(1);
        for &byte in alphabet {
            literals_and_lengths[usize::from(byte)] = 1;
        }
        let mut distances = [1; DISTANCE_SYMBOLS];

        for &token in sample {
            match Unpacked::from(token) {
                Unpacked::Literal(byte) => literals_and_lengths[usize::from(byte)] += 2,
                Unpacked::Match { length, distance } => {
                    literals_and_lengths[Symbol::of_length(length).number] += 2;
                    distances[Symbol::of_distance(distance).number] += 2;
                }
            }
        }
        Self { literals_and_lengths, distances }
    }
}
