//! The bits that stand for each token.

use super::tokens::LITERAL;
use super::{Code, MAX_MATCH, MIN_MATCH, Token, code, huffman, joined};

const END_OF_BLOCK: usize = 256;

const DISTANCE_SYMBOLS: usize = 30;

/// The entries in [`Codes::short`] for each distance symbol. Literals run on into the next row.
pub(super) const ROW: usize = 272;

/// The low bits of an entry in [`Codes::short`], which hold the number of the others.
pub(super) const COUNT_BITS: u32 = 6;

/// The symbol of a value in an alphabet with `1 << spread` symbols for each power of two, and
/// the extra bits after it.
fn symbol(value: usize, spread: usize) -> (usize, Code) {
    let extra = (value.max(1).ilog2() as usize).saturating_sub(spread);
    ((extra << spread) + (value >> extra), code(value & ((1 << extra) - 1), extra))
}

/// The symbol of the low half of a token, and its extra bits.
fn first_symbol(token: Token) -> (usize, Code) {
    let (symbol, extra) = match token as usize & 0xffff {
        first @ LITERAL.. => return (first - LITERAL, 0),
        MAX_MATCH => (28, 0),
        length => symbol(length - MIN_MATCH, 2),
    };
    (END_OF_BLOCK + 1 + symbol, extra)
}

fn distance_symbol(token: Token) -> Option<(usize, Code)> {
    Some(symbol((token as usize >> 16).checked_sub(1)?, 1))
}

/// Huffman codes, and the block header that announces them.
#[derive(Clone, Debug)]
pub struct Codes {
    pub(super) header: Vec<Code>,
    symbols: Vec<Code>,
    distances: Vec<Code>,
    /// By distance symbol and the low half of a token: all its bits but the extra ones of the
    /// distance. Literals take the rows of the two shortest distances. An entry with too many bits
    /// is all ones.
    pub(super) short: Box<[u32; 1 << 16]>,
}

impl Codes {
    /// Codes for every match, and for every byte in `alphabet`, that suit a sample of tokens.
    pub fn new(sample: &[Token], alphabet: &[u8]) -> Self {
        let usable = |symbol: usize| symbol >= END_OF_BLOCK || alphabet.contains(&(symbol as u8));
        let mut symbols: Vec<u64> = (0..286).map(|symbol| usable(symbol).into()).collect();
        let mut distances = [1; DISTANCE_SYMBOLS];
        for &token in sample {
            symbols[first_symbol(token).0] += 2;
            if let Some((symbol, _)) = distance_symbol(token) {
                distances[symbol] += 2;
            }
        }
        let (symbols, distances) =
            (huffman::lengths(&symbols, 15), huffman::lengths(&distances, 15));
        let mut codes = Self {
            header: huffman::header(&symbols, &distances),
            symbols: huffman::codes(&symbols),
            distances: huffman::codes(&distances),
            short: vec![0; 1 << 16].try_into().expect("the length is right"),
        };
        let entry = |code: Code| match (code >> 8, code & 0xff) {
            (bits, count) if count <= u64::from(32 - COUNT_BITS) => {
                (bits << COUNT_BITS | count) as u32
            }
            _ => u32::MAX,
        };
        for first in MIN_MATCH..LITERAL + 256 {
            let code = codes.of(first as Token);
            codes.short[first] = entry(code);
            for symbol in (2..DISTANCE_SYMBOLS).filter(|_| first < LITERAL) {
                codes.short[symbol * ROW + first] = entry(joined(code, codes.distances[symbol]));
            }
        }
        codes
    }

    /// All the bits of a token, of which there are at most 48.
    pub(super) fn of(&self, token: Token) -> Code {
        let (symbol, extra) = first_symbol(token);
        let first = joined(self.symbols[symbol], extra);
        distance_symbol(token)
            .map_or(first, |(symbol, extra)| joined(first, joined(self.distances[symbol], extra)))
    }

    pub(super) fn end_of_block(&self) -> Code {
        self.symbols[END_OF_BLOCK]
    }
}
