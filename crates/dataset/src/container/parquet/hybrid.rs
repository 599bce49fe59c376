//! Parquet's hybrid of repeated values (RLE) and bit-packed values, for values of up to 8 bits.
//!
//! The encoded data is a series of runs. Each starts with a varint, whose lowest bit gives its kind:
//!
//! ```text
//! count << 1        the value, in one byte
//! groups << 1 | 1   that many groups of 8 values, packed from the lowest bit up
//! ```

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u8x64;
use fleetgen_core::bitboard::ones;
use fleetgen_core::vectorized;

/// The values in a packed group.
const GROUP: usize = 8;

/// The steps that pack a word of 8 values. The first closes the gap within each pair of values, the
/// second within each four, and the third between the halves. Each step has the mask of the values
/// that stay, and their number.
const PACKING_STEPS: [(u64, usize); 3] =
    [(0x00ff_00ff_00ff_00ff, 1), (0x0000_ffff_0000_ffff, 2), (0xffff_ffff, 4)];

#[inline(always)]
fn push_varint(mut number: usize, out: &mut Vec<u8>) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

/// Appends a run of one repeated value.
#[inline(always)]
pub(super) fn push_repeated(count: usize, value: u8, out: &mut Vec<u8>) {
    if count > 0 {
        push_varint(count << 1, out);
        out.push(value);
    }
}

/// Appends a packed run. It pads the last group, so only a page's last run may end in mid-group.
#[inline(always)]
pub(super) fn push_packed(values: &[u8], bits: usize, out: &mut Vec<u8>) {
    let group_count = values.len().div_ceil(GROUP);
    push_varint(group_count << 1 | 1, out);
    let start = out.len();
    // Each group is stored as a whole word, whose spare bytes the next group overwrites.
    out.resize(start + group_count * bits + GROUP, 0);
    let packed = &mut out[start..];
    let (groups, rest) = values.as_chunks::<GROUP>();
    for (number, &group) in groups.iter().enumerate() {
        packed[number * bits..][..GROUP].copy_from_slice(&pack_group(group, bits));
    }
    let mut last = [0; GROUP];
    last[..rest.len()].copy_from_slice(rest);
    packed[groups.len() * bits..][..GROUP].copy_from_slice(&pack_group(last, bits));
    out.truncate(start + group_count * bits);
}

#[inline(always)]
fn pack_group(group: [u8; GROUP], bits: usize) -> [u8; GROUP] {
    let mut word = u64::from_le_bytes(group);
    for (low, staying) in PACKING_STEPS {
        word = word & low | (word & !low) >> (staying * (8 - bits));
    }
    word.to_le_bytes()
}

/// The inverse of [`pack_group`]. It ignores whatever follows the group in the word.
#[inline(always)]
fn unpack_group(packed: [u8; GROUP], bits: usize) -> [u8; GROUP] {
    let mut word = u64::from_le_bytes(packed);
    for (low, staying) in PACKING_STEPS.into_iter().rev() {
        word = word & low | word << (staying * (8 - bits)) & !low;
    }
    let value_mask = u64::from_le_bytes([u8::MAX >> (8 - bits); GROUP]);
    (word & value_mask).to_le_bytes()
}

/// Appends one or more values as repeated runs or as one packed run, whichever is shorter.
pub(super) fn push_shorter(values: &[u8], bits: usize, out: &mut Vec<u8>) {
    const REPEATED_RUN_BITS: usize = 16;
    vectorized!(simd => {
        let run_ends = run_ends(simd, values);
        let runs: u32 = run_ends.iter().map(|word| word.count_ones()).sum();
        if runs as usize * REPEATED_RUN_BITS >= values.len() * bits {
            push_packed(values, bits, out);
        } else {
            let mut start = 0;
            for (number, &word) in run_ends.iter().enumerate() {
                for bit in ones(word) {
                    let last = 64 * number + bit;
                    push_repeated(last + 1 - start, values[last], out);
                    start = last + 1;
                }
            }
        }
    });
}

/// A bit for each value, which is set if the value is the last of its run.
#[inline(always)]
fn run_ends<S: Simd>(simd: S, values: &[u8]) -> Vec<u64> {
    let next_chunks = values[1..].as_chunks::<64>().0;
    let mut words = vec![0; next_chunks.len() + 1];
    for ((word, these), next) in words.iter_mut().zip(values.as_chunks().0).zip(next_chunks) {
        let these = u8x64::load_array_ref(simd, these);
        *word = !these.simd_eq(u8x64::load_array_ref(simd, next)).to_bitmask();
    }
    let rest = &values[64 * next_chunks.len()..];
    let ends_run = |&index: &usize| rest.get(index + 1) != Some(&rest[index]);
    words[next_chunks.len()] = (0..rest.len()).filter(ends_run).map(|index| 1 << index).sum();
    words
}

fn take_varint(bytes: &mut &[u8]) -> Option<usize> {
    let length = bytes.iter().take(4).position(|&byte| byte < 0x80)? + 1;
    let digits = bytes.split_off(..length)?.iter().rev();
    Some(digits.fold(0, |number, &digit| number << 7 | usize::from(digit & 0x7f)))
}

/// Appends a range of the values of some runs. It returns `None` if the runs are too short.
pub(super) fn decode(
    mut runs: &[u8],
    bits: usize,
    wanted: Range<usize>,
    out: &mut Vec<u8>,
) -> Option<()> {
    let mut start = 0;
    while start < wanted.end {
        let header = take_varint(&mut runs)?;
        let is_packed = header & 1 == 1;
        let count = if is_packed { GROUP * (header >> 1) } else { header >> 1 };
        let within = |index: usize| index.saturating_sub(start).min(count);
        let own = within(wanted.start)..within(wanted.end);
        if is_packed {
            unpack(runs.split_off(..count / GROUP * bits)?, bits, own, out);
        } else {
            out.resize(out.len() + own.len(), *runs.split_off_first()?);
        }
        start += count;
    }
    Some(())
}

/// Appends a range of the values of a packed run.
fn unpack(packed: &[u8], bits: usize, wanted: Range<usize>, out: &mut Vec<u8>) {
    let groups = wanted.start / GROUP..wanted.end.div_ceil(GROUP);
    let start = out.len();
    out.resize(start + groups.len() * GROUP, 0);
    for (number, values) in groups.zip(out[start..].as_chunks_mut().0) {
        let rest = &packed[number * bits..];
        let padded = || std::array::from_fn(|index| rest.get(index).copied().unwrap_or(0));
        *values = unpack_group(rest.first_chunk().copied().unwrap_or_else(padded), bits);
    }
    out.drain(start..start + wanted.start % GROUP);
    out.truncate(start + wanted.len());
}

#[cfg(test)]
mod tests {
    use fleetgen_core::Seed;
    use fleetgen_core::random::{Purpose, Rng};

    use super::*;

    #[test]
    fn packing_matches_the_example_of_the_specification() {
        let mut packed = Vec::new();
        push_packed(&[0, 1, 2, 3, 4, 5, 6, 7], 3, &mut packed);
        assert_eq!(packed, [3, 0b1000_1000, 0b1100_0110, 0b1111_1010]);
    }

    #[test]
    fn any_range_of_any_runs_comes_back() {
        let mut rng = Rng::new(Seed(1), Purpose::Sample, 0);
        let mut below = |limit: usize| rng.word() as usize % limit;
        for _ in 0..2000 {
            let bits = 1 + below(8);
            let mut values = Vec::new();
            let mut runs = Vec::new();
            for length in [GROUP * (1 + below(40)), 1 + below(300)] {
                let longest = 1 << below(8);
                let mut part = Vec::new();
                while part.len() < length {
                    part.resize(
                        length.min(part.len() + 1 + below(longest)),
                        below(1 << bits) as u8,
                    );
                }
                push_shorter(&part, bits, &mut runs);
                values.extend(part);
            }
            let end = 1 + below(values.len());
            let wanted = below(end)..end;
            let mut found = vec![7];
            decode(&runs, bits, wanted.clone(), &mut found).unwrap();
            assert_eq!(found[1..], values[wanted]);
            assert_eq!(decode(&runs, bits, 0..values.len() + GROUP, &mut found), None);
        }
    }
}
