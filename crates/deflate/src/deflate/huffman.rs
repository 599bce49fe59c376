//! Huffman codes of limited length, and the header of a dynamic block that announces them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::bits::Bits;

/// The longest code that deflate allows for a literal, a length or a distance.
pub(super) const MAX_CODE_BITS: usize = 15;

/// The longest code that deflate allows for a symbol of the header.
const MAX_HEADER_CODE_BITS: usize = 7;

/// The order in which a header gives the code lengths of its own symbols (RFC 1951, 3.2.7).
const HEADER_ORDER: [usize; 19] =
    [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];

/// The length of each symbol's code, up to `limit`. A symbol with a count of 0 gets no code, and a
/// length of 0. At least two symbols must have counts.
pub(super) fn code_lengths(counts: &[u64], limit: usize) -> Vec<usize> {
    // Raising the rarest counts flattens the tree, and costs the common symbols almost nothing.
    let mut least_count = 1;
    loop {
        let lengths = huffman_depths(counts, least_count);
        if lengths.iter().all(|&length| length <= limit) {
            return lengths;
        }
        least_count *= 2;
    }
}

/// Part of a Huffman tree. Subtrees are ordered by count, and their symbols settle ties.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Subtree {
    count: u64,
    symbols: Vec<usize>,
}

/// Each symbol's depth in the Huffman tree, once all counts but 0 are raised to `least_count`.
fn huffman_depths(counts: &[u64], least_count: u64) -> Vec<usize> {
    let mut subtrees = BinaryHeap::new();
    for (symbol, &count) in counts.iter().enumerate() {
        if count > 0 {
            let leaf = Subtree { count: count.max(least_count), symbols: vec![symbol] };
            subtrees.push(Reverse(leaf));
        }
    }
    let mut depths = vec![0; counts.len()];
    while let Some(Reverse(rarest)) = subtrees.pop()
        && let Some(Reverse(next)) = subtrees.pop()
    {
        let symbols = [rarest.symbols, next.symbols].concat();
        for &symbol in &symbols {
            depths[symbol] += 1;
        }
        subtrees.push(Reverse(Subtree { count: rarest.count + next.count, symbols }));
    }
    depths
}

/// The canonical Huffman code of each symbol, from the lengths of the codes (RFC 1951, 3.2.2).
pub(super) fn canonical_codes(lengths: &[usize]) -> Vec<Bits> {
    let mut codes = vec![Bits::EMPTY; lengths.len()];
    let mut next_code: usize = 0;
    for length in 1..=MAX_CODE_BITS {
        next_code <<= 1;
        for symbol in (0..lengths.len()).filter(|&symbol| lengths[symbol] == length) {
            // Unlike any other field, a Huffman code is written from its most significant bit.
            let reversed = next_code.reverse_bits() >> (usize::BITS as usize - length);
            codes[symbol] = Bits::new(reversed, length);
            next_code += 1;
        }
    }
    codes
}

/// The header of a dynamic block that is not final, from the code lengths of its two codes.
///
/// The header lists those lengths with run-length coding, in a third Huffman code of its own.
pub(super) fn block_header(literal_lengths: &[usize], distance_lengths: &[usize]) -> Vec<Bits> {
    let items = run_length_coded(&[literal_lengths, distance_lengths].concat());
    let mut counts = [0; HEADER_ORDER.len()];
    for item in &items {
        counts[item.symbol] += 1;
    }
    let item_lengths = code_lengths(&counts, MAX_HEADER_CODE_BITS);
    let item_codes = canonical_codes(&item_lengths);

    let mut header = vec![
        Bits::new(0, 1),                           // BFINAL: more blocks follow
        Bits::new(2, 2),                           // BTYPE: dynamic Huffman codes
        Bits::new(literal_lengths.len() - 257, 5), // HLIT
        Bits::new(distance_lengths.len() - 1, 5),  // HDIST
        Bits::new(HEADER_ORDER.len() - 4, 4),      // HCLEN
    ];
    header.extend(HEADER_ORDER.map(|symbol| Bits::new(item_lengths[symbol], 3)));
    header.extend(items.iter().map(|item| item_codes[item.symbol].then(item.extra)));
    header
}

/// One code length in a header, or several equal ones.
struct HeaderItem {
    symbol: usize,
    extra: Bits,
    /// How many code lengths it stands for.
    covers: usize,
}

impl HeaderItem {
    fn single(length: usize) -> Self {
        Self { symbol: length, extra: Bits::EMPTY, covers: 1 }
    }

    /// Repeats the previous length from 3 to 6 times.
    fn repeats(wanted: usize) -> Self {
        let covers = wanted.min(6);
        Self { symbol: 16, extra: Bits::new(covers - 3, 2), covers }
    }

    /// Stands for 11 to 138 zeros.
    fn zeros(wanted: usize) -> Self {
        let covers = wanted.min(138);
        Self { symbol: 18, extra: Bits::new(covers - 11, 7), covers }
    }
}

fn run_length_coded(lengths: &[usize]) -> Vec<HeaderItem> {
    let mut items = Vec::new();
    for equal in lengths.chunk_by(|a, b| a == b) {
        let length = equal[0];
        let mut remaining = equal.len();
        while remaining > 0 {
            let repeats_previous = remaining < equal.len();
            let item = match remaining {
                11.. if length == 0 => HeaderItem::zeros(remaining),
                3.. if repeats_previous => HeaderItem::repeats(remaining),
                _ => HeaderItem::single(length),
            };
            remaining -= item.covers;
            items.push(item);
        }
    }
    items
}
