//! Parts for encoders that know their text in advance, and so never search it (RFC 1951).
//!
//! Such an encoder runs once over a sample to fill a [`Census`], turns that into [`Codes`], and
//! then writes every block with those codes through [`Bits`].

mod crc;
mod huffman;

pub use crc::{CrcShift, crc_terms};

/// The furthest that a match can reach back.
pub const WINDOW: usize = 32_768;

/// The shortest match.
pub const MIN_MATCH: usize = 3;

/// The longest match.
pub const MAX_MATCH: usize = 258;

const END_OF_BLOCK: usize = 256;

/// Bits to write, lowest first, above a byte that holds their number.
type Code = u64;

fn code(bits: usize, count: usize) -> Code {
    (bits as u64) << 8 | count as u64
}

fn joined(first: Code, second: Code) -> Code {
    first + (second >> 8 << 8 << (first & 0xff)) + (second & 0xff)
}

/// The symbol of a value in an alphabet with `1 << spread` symbols for each power of two, and
/// the extra bits after it.
fn symbol(value: usize, spread: usize) -> (usize, Code) {
    let extra = (value.max(1).ilog2() as usize).saturating_sub(spread);
    ((extra << spread) + (value >> extra), code(value & ((1 << extra) - 1), extra))
}

fn length_symbol(length: usize) -> (usize, Code) {
    let (symbol, extra) = if length == MAX_MATCH { (28, 0) } else { symbol(length - MIN_MATCH, 2) };
    (END_OF_BLOCK + 1 + symbol, extra)
}

/// Where literals and matches go.
pub trait Tokens {
    /// One byte of text.
    fn literal(&mut self, byte: u8);

    /// From 3 to 258 bytes, repeated from at most [`WINDOW`] bytes back.
    fn copy(&mut self, length: usize, distance: usize);

    /// One byte of text, or nothing.
    fn literal_if(&mut self, wanted: bool, byte: u8) {
        if wanted {
            self.literal(byte);
        }
    }

    /// Some bytes of text.
    #[inline(always)]
    fn literals(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.literal(byte));
    }

    /// As [`Tokens::copy`], for 3 bytes or any greater number.
    #[inline(always)]
    fn long_copy(&mut self, mut length: usize, distance: usize) {
        while length > MAX_MATCH {
            let part = MAX_MATCH.min(length - MIN_MATCH);
            self.copy(part, distance);
            length -= part;
        }
        self.copy(length, distance);
    }
}

/// How often each symbol is used.
#[derive(Clone, Debug)]
pub struct Census {
    symbols: Vec<u64>,
    distances: Vec<u64>,
}

impl Default for Census {
    fn default() -> Self {
        Self { symbols: vec![0; 286], distances: vec![0; 30] }
    }
}

impl Tokens for Census {
    fn literal(&mut self, byte: u8) {
        self.symbols[usize::from(byte)] += 1;
    }

    fn copy(&mut self, length: usize, distance: usize) {
        self.symbols[length_symbol(length).0] += 1;
        self.distances[symbol(distance - 1, 1).0] += 1;
    }
}

/// Huffman codes, and the block header that announces them.
#[derive(Clone, Debug)]
pub struct Codes {
    header: Vec<Code>,
    symbols: Vec<Code>,
    /// By length, with the extra bits.
    lengths: Box<[u32; 512]>,
    /// By distance less one, with the extra bits, and their number in the lowest 5 bits.
    distances: Box<[u32; WINDOW]>,
}

impl Codes {
    /// Codes for every match, and for every byte in `alphabet`, that suit a census.
    pub fn new(census: &Census, alphabet: &[u8]) -> Self {
        let usable = |symbol: usize| symbol >= END_OF_BLOCK || alphabet.contains(&(symbol as u8));
        let counts = census.symbols.iter().enumerate().map(|(s, n)| 2 * n + u64::from(usable(s)));
        let symbol_bits = huffman::lengths(&counts.collect::<Vec<_>>(), 15);
        // 14 bits and 13 extra ones leave room for their number in a `u32`.
        let distance_bits =
            huffman::lengths(&census.distances.iter().map(|n| 2 * n + 1).collect::<Vec<_>>(), 14);
        let (symbols, distances) = (huffman::codes(&symbol_bits), huffman::codes(&distance_bits));
        let mut codes = Self {
            header: huffman::header(&symbol_bits, &distance_bits),
            lengths: Box::new([0; 512]),
            distances: Box::new([0; WINDOW]),
            symbols,
        };
        for length in MIN_MATCH..=MAX_MATCH {
            let (symbol, extra) = length_symbol(length);
            codes.lengths[length] = joined(codes.symbols[symbol], extra) as u32;
        }
        for (distance, packed) in codes.distances.iter_mut().enumerate() {
            let (symbol, extra) = symbol(distance, 1);
            let code = joined(distances[symbol], extra);
            *packed = (code >> 8 << 5 | code & 31) as u32;
        }
        codes
    }
}

/// Writes one dynamic block into a buffer.
pub struct Bits<'a> {
    codes: &'a Codes,
    out: &'a mut Vec<u8>,
    /// The bytes of `out` that are final.
    done: usize,
    /// The bits of the unfinished byte, and their number.
    pending: u64,
    count: u32,
}

impl<'a> Bits<'a> {
    /// Starts a block that replaces the contents of `out`.
    pub fn new(codes: &'a Codes, out: &'a mut Vec<u8>) -> Self {
        let mut bits = Self { codes, out, done: 0, pending: 0, count: 0 };
        codes.header.iter().for_each(|&code| bits.code(code));
        bits
    }

    /// Writes up to 56 bits.
    #[inline(always)]
    fn put(&mut self, bits: u64, count: u32) {
        self.pending |= bits << self.count;
        self.count += count;
        if self.out.len() < self.done + 8 {
            grow(self.out);
        }
        self.out[self.done..self.done + 8].copy_from_slice(&self.pending.to_le_bytes());
        self.done += self.count as usize / 8;
        self.pending >>= self.count & !7;
        self.count %= 8;
    }

    #[inline(always)]
    fn code(&mut self, code: Code) {
        self.put(code >> 8, code as u32 & 0xff);
    }

    /// Ends the block, and then an empty stored one, which ends on a byte.
    pub fn finish(mut self) {
        self.code(self.codes.symbols[END_OF_BLOCK]);
        self.put(0, 3);
        self.put(0, self.count.wrapping_neg() % 8);
        self.put(0xffff_0000, 32);
        self.out.truncate(self.done);
    }
}

#[cold]
fn grow(out: &mut Vec<u8>) {
    out.resize(out.len() + 4096, 0);
}

impl Tokens for Bits<'_> {
    #[inline(always)]
    fn literal(&mut self, byte: u8) {
        self.code(self.codes.symbols[usize::from(byte)]);
    }

    #[inline(always)]
    fn literal_if(&mut self, wanted: bool, byte: u8) {
        self.code(std::hint::select_unpredictable(
            wanted,
            self.codes.symbols[usize::from(byte)],
            0,
        ));
    }

    #[inline(always)]
    fn copy(&mut self, length: usize, distance: usize) {
        let first = u64::from(self.codes.lengths[length % 512]);
        let second = u64::from(self.codes.distances[distance.wrapping_sub(1) % WINDOW]);
        self.put(
            first >> 8 | (second >> 5) << (first & 63),
            (first & 63) as u32 + (second & 31) as u32,
        );
    }
}
