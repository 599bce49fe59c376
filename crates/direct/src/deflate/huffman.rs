//! Huffman codes of limited length, and the header of a dynamic block.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Code, code, joined};

/// The order in which a header gives the lengths of the code for lengths (RFC 1951, 3.2.7).
const HEADER_ORDER: [usize; 19] =
    [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];

/// The length of each symbol's code, or 0 for an unused symbol. At least two must be used.
pub(super) fn lengths(counts: &[u64], limit: usize) -> Vec<usize> {
    // Raising the rarest counts flattens the tree, and costs the common symbols almost nothing.
    let with_floor = |floor: u64| {
        let used = counts.iter().enumerate().filter(|&(_, &count)| count > 0);
        let mut trees: BinaryHeap<_> =
            used.map(|(s, &count)| Reverse((count.max(floor), vec![s]))).collect();
        let mut lengths = vec![0; counts.len()];
        while let (Some(Reverse(a)), Some(Reverse(b))) = (trees.pop(), trees.pop()) {
            let symbols = [a.1, b.1].concat();
            symbols.iter().for_each(|&symbol| lengths[symbol] += 1);
            trees.push(Reverse((a.0 + b.0, symbols)));
        }
        lengths
    };
    let mut attempts = (0..).map(|power| with_floor(1 << power));
    attempts
        .find(|lengths| lengths.iter().all(|&bits| bits <= limit))
        .expect("equal counts fit the limit")
}

/// The canonical codes of some lengths.
pub(super) fn codes(lengths: &[usize]) -> Vec<Code> {
    let (mut codes, mut next) = (vec![0; lengths.len()], 0u16);
    for bits in 1..=15 {
        next <<= 1;
        for symbol in (0..lengths.len()).filter(|&symbol| lengths[symbol] == bits) {
            codes[symbol] = code(usize::from(next.reverse_bits() >> (16 - bits)), bits);
            next += 1;
        }
    }
    codes
}

/// The header of a dynamic block that is not the last.
pub(super) fn header(symbols: &[usize], distances: &[usize]) -> Vec<Code> {
    const REPEAT: usize = 16;
    const ZEROS: usize = 18;
    let mut items = Vec::new();
    for run in [symbols, distances].concat().chunk_by(|a, b| a == b) {
        let mut left = run.len();
        while left > 0 {
            let (item, covered) = match left {
                11.. if run[0] == 0 => ((ZEROS, code(left.min(138) - 11, 7)), left.min(138)),
                3.. if left < run.len() => ((REPEAT, code(left.min(6) - 3, 2)), left.min(6)),
                _ => ((run[0], 0), 1),
            };
            items.push(item);
            left -= covered;
        }
    }
    let mut counts = [0; HEADER_ORDER.len()];
    items.iter().for_each(|item| counts[item.0] += 1);
    let item_bits = lengths(&counts, 7);
    let item_codes = codes(&item_bits);
    let sizes = [
        code(symbols.len() - 257, 5),
        code(distances.len() - 1, 5),
        code(HEADER_ORDER.len() - 4, 4),
    ];
    let start = [code(0b100, 3)]
        .into_iter()
        .chain(sizes)
        .chain(HEADER_ORDER.map(|s| code(item_bits[s], 3)));
    start.chain(items.into_iter().map(|(item, extra)| joined(item_codes[item], extra))).collect()
}
