//! Parts for encoders that know their text in advance, and so never search it (RFC 1951).
//!
//! Such an encoder describes its text as [`Tokens`]. Those of a sample give the [`Codes`], with
//! which [`Bits`] then writes those of every block.

mod crc;
mod huffman;
#[cfg(test)]
mod tests;
mod tokens;
#[cfg(target_arch = "x86_64")]
mod vector;

pub use crc::{CrcShift, crc_terms};
pub use tokens::{Token, Tokens};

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

/// The place of a distance in [`Codes::distances`]. Past 256, each symbol covers whole multiples of
/// 128 distances.
#[inline(always)]
fn distance_place(distance: u16) -> usize {
    usize::from(distance).min(256 + usize::from(distance).div_ceil(128))
}

/// The bits of a distance are `(distance << shift) + offset`.
#[derive(Clone, Copy, Debug, Default)]
struct DistanceCode {
    offset: i32,
    shift: u8,
    count: u8,
}

/// Huffman codes, and the block header that announces them.
#[derive(Clone, Debug)]
pub struct Codes {
    header: Vec<Code>,
    end_of_block: Code,
    /// By the first half of a token: its code, with the extra bits.
    firsts: Box<[u32; 1024]>,
    /// By symbol, the codes of distances.
    distance_symbols: [u32; 32],
    distances: Box<[DistanceCode; 1024]>,
}

impl Codes {
    /// Codes for every match, and for every byte in `alphabet`, that suit a sample of tokens.
    pub fn new(sample: &[Token], alphabet: &[u8]) -> Self {
        let usable = |symbol: usize| symbol >= END_OF_BLOCK || alphabet.contains(&(symbol as u8));
        let (mut symbols, mut distances): (Vec<u64>, _) =
            ((0..286).map(|s| usable(s).into()).collect(), [1; 30]);
        for token in sample {
            match usize::from(token.first).checked_sub(Token::LITERAL) {
                Some(byte) => symbols[byte] += 2,
                None => {
                    symbols[length_symbol(token.first.into()).0] += 2;
                    distances[symbol(usize::from(token.distance) - 1, 1).0] += 2;
                }
            }
        }
        let (symbols, distances) =
            (huffman::lengths(&symbols, 15), huffman::lengths(&distances, 15));
        let header = huffman::header(&symbols, &distances);
        let (symbols, distances) = (huffman::codes(&symbols), huffman::codes(&distances));
        let firsts = std::array::from_fn(|first| {
            let code = match first.checked_sub(Token::LITERAL) {
                Some(byte) => symbols.get(byte).copied().unwrap_or(0),
                None if first < MIN_MATCH => 0,
                None => joined(symbols[length_symbol(first).0], length_symbol(first).1),
            };
            code as u32
        });
        let mut table = Box::new([DistanceCode::default(); 1024]);
        for distance in (1..=260).chain((384..=WINDOW).step_by(128)) {
            let (symbol, extra) = symbol(distance - 1, 1);
            let (code, shift) = (joined(distances[symbol], extra), distances[symbol] as u8);
            let offset = (code >> 8) as i32 - ((distance as i32) << shift);
            table[distance_place(distance as u16)] =
                DistanceCode { offset, shift, count: code as u8 };
        }
        Self {
            header,
            end_of_block: symbols[END_OF_BLOCK],
            firsts: Box::new(firsts),
            distance_symbols: std::array::from_fn(|symbol| {
                distances.get(symbol).map_or(0, |&code| code as u32)
            }),
            distances: table,
        }
    }
}

/// The end of a string of bits.
#[derive(Clone, Copy, Default)]
struct Tail {
    /// The bytes that are final.
    done: usize,
    /// The bits of the unfinished byte, and their number.
    pending: u64,
    count: u32,
}

impl Tail {
    /// Writes up to 56 bits into `out`, whose last word starts at `last`.
    #[inline(always)]
    fn put(&mut self, bits: u64, count: u32, out: &mut [u8], last: usize) {
        self.pending |= bits << self.count;
        self.count += count;
        // The caller has made room, so the cap only shows the compiler that no check is needed.
        out[self.done.min(last)..][..8].copy_from_slice(&self.pending.to_le_bytes());
        self.done += self.count as usize / 8;
        self.pending >>= self.count & !7;
        self.count %= 8;
    }
}

/// Writes one dynamic block into a buffer.
pub struct Bits<'a> {
    codes: &'a Codes,
    out: &'a mut Vec<u8>,
    tail: Tail,
}

impl<'a> Bits<'a> {
    /// Starts a block that replaces the contents of `out`.
    pub fn new(codes: &'a Codes, out: &'a mut Vec<u8>) -> Self {
        let mut bits = Self { codes, out, tail: Tail::default() };
        codes.header.iter().for_each(|&code| bits.code(code));
        bits
    }

    /// Makes room for some tokens, of at most 6 bytes each.
    fn reserve(&mut self, tokens: usize) {
        self.out.resize(self.out.len().max(self.tail.done + 6 * tokens + 8), 0);
    }

    fn code(&mut self, code: Code) {
        self.reserve(1);
        self.tail.put(code >> 8, code as u32 & 0xff, self.out, usize::MAX);
    }

    /// Writes some tokens.
    pub fn write(&mut self, mut tokens: &[Token]) {
        self.reserve(tokens.len());
        while !tokens.is_empty() {
            #[cfg(target_arch = "x86_64")]
            let taken = vector::write(self.codes, &mut tokens, self.out, &mut self.tail);
            #[cfg(not(target_arch = "x86_64"))]
            let taken = tokens.len();
            let (these, rest) = tokens.split_at(taken);
            fleetgen_core::cpu::tuned(
                #[inline(always)]
                || self.write_each(these),
            );
            tokens = rest;
        }
    }

    #[inline(always)]
    fn write_each(&mut self, tokens: &[Token]) {
        let (firsts, distances) = (&*self.codes.firsts, &*self.codes.distances);
        let (out, mut tail) = (&mut self.out[..], self.tail);
        let last = out.len().checked_sub(8).expect("there is room for a word");
        for token in tokens {
            let (first, code) = (
                firsts[usize::from(token.first) % 1024],
                &distances[distance_place(token.distance)],
            );
            let distance =
                (u32::from(token.distance) << code.shift).wrapping_add_signed(code.offset);
            let count = first & 63;
            tail.put(
                u64::from(first >> 8) | u64::from(distance) << count,
                count + u32::from(code.count),
                out,
                last,
            );
        }
        self.tail = tail;
    }

    /// Ends the block, and then an empty stored one, which ends on a byte.
    pub fn finish(mut self) {
        self.code(self.codes.end_of_block);
        self.code(code(0, 3));
        self.code(code(0, self.tail.count.wrapping_neg() as usize % 8));
        self.code(code(0xffff_0000, 32));
        self.out.truncate(self.tail.done);
    }
}
