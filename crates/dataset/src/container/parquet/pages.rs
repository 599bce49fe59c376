//! The values of a column as pages.

use fleetgen_archive::Block;
use parquet::basic::Encoding;
use parquet::column::page::{CompressedPage, Page};

use crate::form::{Column, RowShape, Values};

/// About the most bytes of values in the pages of one piece together.
const PIECE_BYTES: usize = 1 << 20;

const MOST_PAGE_ROWS: u64 = 1 << 16;

/// The rows in a page, which are a power of two.
pub(super) fn page_rows(columns: &[Column]) -> u64 {
    let row_bytes: usize = columns.iter().map(Column::row_bytes).sum();
    MOST_PAGE_ROWS.min(1 << (PIECE_BYTES / row_bytes.max(1)).max(1).ilog2())
}

/// Lists are mostly water. Bare bytes are too random to compress further than their bits.
pub(super) fn is_compressed(column: &Column) -> bool {
    column.shape != RowShape::Bare || column.range.is_none()
}

/// Makes the body of a data page, with its length before compression as the length of its text.
/// It returns the page's number of values, in which an empty list counts as one.
pub(super) fn encode(
    column: &Column,
    rows: usize,
    values: &mut Values,
    level: u32,
    page: &mut Block,
) -> u32 {
    let mut body = Vec::new();
    let count = match column.shape {
        RowShape::Bare => rows,
        RowShape::List(length) => push_even_levels(rows, length, &mut body),
        RowShape::AnyList(_) => push_uneven_levels(&values.lengths, &mut body),
        RowShape::WithGaps(length) => push_gapped_levels(length, &values.is_present, &mut body),
    };
    match (column.range.map(bits_for), column.shape) {
        (None, _) => body.extend(&values.bytes),
        (Some(bits), RowShape::Bare) => body = pack(&mut values.bytes, bits),
        // Values that do not straddle bytes compress better.
        (Some(bits), _) => body.extend(pack(&mut values.bytes, bits.next_power_of_two())),
    }
    page.text_bytes = body.len() as u32;
    page.stored = if is_compressed(column) { compress(&body, level) } else { body };
    count as u32
}

/// Each list starts at repetition level 0 and goes on at 1, and every value is defined.
fn push_even_levels(rows: usize, length: usize, body: &mut Vec<u8>) -> usize {
    let mut definitions = Vec::new();
    push_run(rows * length, 1, &mut definitions);
    push_levels([even_repetitions(rows, length), definitions], body);
    rows * length
}

fn even_repetitions(rows: usize, length: usize) -> Vec<u8> {
    let mut row = Vec::new();
    push_run(1, 0, &mut row);
    push_run(length - 1, 1, &mut row);
    row.repeat(rows)
}

/// The same, but an item is at definition level 1 if it is null, and otherwise at 2.
fn push_gapped_levels(length: usize, is_present: &[bool], body: &mut Vec<u8>) -> usize {
    let mut definitions = Vec::new();
    for alike in is_present.chunk_by(PartialEq::eq) {
        push_run(alike.len(), 1 + u8::from(alike[0]), &mut definitions);
    }
    push_levels([even_repetitions(is_present.len() / length, length), definitions], body);
    is_present.len()
}

/// The same, but an empty list is one value at definition level 0.
fn push_uneven_levels(lengths: &[u32], body: &mut Vec<u8>) -> usize {
    let mut repetitions = Vec::new();
    let mut definitions = Vec::new();
    let mut count = 0;
    for &length in lengths {
        let values = length.max(1) as usize;
        push_run(1, 0, &mut repetitions);
        push_run(values - 1, 1, &mut repetitions);
        push_run(values, u8::from(length > 0), &mut definitions);
        count += values;
    }
    push_levels([repetitions, definitions], body);
    count
}

fn push_levels(both: [Vec<u8>; 2], body: &mut Vec<u8>) {
    for levels in both {
        body.extend((levels.len() as u32).to_le_bytes());
        body.extend(levels);
    }
}

/// The page of a body that [`encode`] made.
pub(super) fn data_page(column: &Column, num_values: u32, body: Block) -> CompressedPage {
    let page = Page::DataPage {
        buf: body.stored.into(),
        num_values,
        encoding: if column.range.is_some() { Encoding::RLE_DICTIONARY } else { Encoding::PLAIN },
        def_level_encoding: Encoding::RLE,
        rep_level_encoding: Encoding::RLE,
        statistics: None,
    };
    CompressedPage::new(page, body.text_bytes as usize)
}

/// The dictionary 0, 1, 2, ... of a column that has a range.
pub(super) fn dictionary(column: &Column) -> Option<CompressedPage> {
    let range = column.range?;
    let values: Vec<u8> = (0..range as i32).flat_map(i32::to_le_bytes).collect();
    let stored = if is_compressed(column) { compress(&values, 1) } else { values.clone() };
    let page = Page::DictionaryPage {
        buf: stored.into(),
        num_values: range as u32,
        encoding: Encoding::PLAIN,
        is_sorted: false,
    };
    Some(CompressedPage::new(page, values.len()))
}

fn compress(bytes: &[u8], level: u32) -> Vec<u8> {
    zstd::bulk::compress(bytes, level as i32).expect("zstd takes any bytes at these levels")
}

fn bits_for(range: usize) -> usize {
    range.next_power_of_two().ilog2().max(1) as usize
}

fn push_varint(mut number: usize, out: &mut Vec<u8>) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

/// A repeated value, in Parquet's hybrid of runs and packed bits.
fn push_run(count: usize, value: u8, out: &mut Vec<u8>) {
    if count > 0 {
        push_varint(count << 1, out);
        out.push(value);
    }
}

/// The width, and then the values as one packed run, which is padded to a multiple of 8.
fn pack(values: &mut Vec<u8>, bits: usize) -> Vec<u8> {
    values.resize(values.len().next_multiple_of(8), 0);
    let groups = values.as_chunks::<8>().0;
    let mut packed = vec![bits as u8];
    push_varint(groups.len() << 1 | 1, &mut packed);
    let mut end = packed.len();
    packed.resize(end + groups.len() * bits + 8, 0);
    for &group in groups {
        // Close up the neighbours in each pair, then the pairs, then the fours.
        let mut word = u64::from_le_bytes(group);
        for (low, half) in
            [(0x00ff_00ff_00ff_00ff, 1), (0x0000_ffff_0000_ffff, 2), (0xffff_ffff, 4)]
        {
            word = word & low | (word & !low) >> (half * (8 - bits));
        }
        packed[end..end + 8].copy_from_slice(&word.to_le_bytes());
        end += bits;
    }
    packed.truncate(end);
    packed
}
