//! The values of a column as pages.

use fleetgen_archive::Block;
use parquet::basic::Encoding;
use parquet::column::page::{CompressedPage, Page};

use crate::form::Column;

/// About the most values in the pages of one piece together.
const PIECE_VALUES: usize = 1 << 20;

const MOST_PAGE_ROWS: u64 = 1 << 16;

/// The rows in a page, which are a power of two.
pub(super) fn page_rows(columns: &[Column]) -> u64 {
    let row_values: usize = columns.iter().map(Column::width).sum();
    MOST_PAGE_ROWS.min(1 << (PIECE_VALUES / row_values).max(1).ilog2())
}

/// Lists are mostly water. Bare values are too random to compress further than their bits.
pub(super) fn is_compressed(column: &Column) -> bool {
    column.list.is_some()
}

/// Makes the body of a data page, with its length before compression as the length of its text.
pub(super) fn encode(column: &Column, values: &mut Vec<u8>, level: u32, page: &mut Block) {
    let body = match column.list {
        None => pack(values, bits_for(column.range)),
        Some(length) => list_body(values, length, column.range),
    };
    page.text_bytes = body.len() as u32;
    page.stored = if is_compressed(column) { compress(&body, level) } else { body };
}

fn list_body(values: &mut Vec<u8>, length: usize, range: usize) -> Vec<u8> {
    // Each list starts at repetition level 0 and goes on at 1, and every value is defined.
    let repetition_levels = [run(1, 0), run(length - 1, 1)].concat().repeat(values.len() / length);
    let definition_levels = run(values.len(), 1);
    let mut body = Vec::new();
    for levels in [repetition_levels, definition_levels] {
        body.extend((levels.len() as u32).to_le_bytes());
        body.extend(levels);
    }
    // Values that do not straddle bytes compress better.
    body.extend(pack(values, bits_for(range).next_power_of_two()));
    body
}

/// The page of a body that [`encode`] made.
pub(super) fn data_page(column: &Column, rows: u64, body: Block) -> CompressedPage {
    let page = Page::DataPage {
        buf: body.stored.into(),
        num_values: (rows as usize * column.width()) as u32,
        encoding: Encoding::RLE_DICTIONARY,
        def_level_encoding: Encoding::RLE,
        rep_level_encoding: Encoding::RLE,
        statistics: None,
    };
    CompressedPage::new(page, body.text_bytes as usize)
}

/// The dictionary 0, 1, 2, ... of a column.
pub(super) fn dictionary(column: &Column) -> CompressedPage {
    let values: Vec<u8> = (0..column.range as i32).flat_map(i32::to_le_bytes).collect();
    let stored = if is_compressed(column) { compress(&values, 1) } else { values.clone() };
    let page = Page::DictionaryPage {
        buf: stored.into(),
        num_values: column.range as u32,
        encoding: Encoding::PLAIN,
        is_sorted: false,
    };
    CompressedPage::new(page, values.len())
}

fn compress(bytes: &[u8], level: u32) -> Vec<u8> {
    zstd::bulk::compress(bytes, level as i32).expect("zstd takes any bytes at these levels")
}

fn bits_for(range: usize) -> usize {
    range.next_power_of_two().ilog2().max(1) as usize
}

fn varint(mut number: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
    bytes
}

/// A repeated value, in Parquet's hybrid of runs and packed bits.
fn run(count: usize, value: u8) -> Vec<u8> {
    if count == 0 { Vec::new() } else { [varint(count << 1), vec![value]].concat() }
}

/// The width, and then the values as one packed run, which is padded to a multiple of 8.
fn pack(values: &mut Vec<u8>, bits: usize) -> Vec<u8> {
    values.resize(values.len().next_multiple_of(8), 0);
    let groups = values.as_chunks::<8>().0;
    let mut packed = [vec![bits as u8], varint(groups.len() << 1 | 1)].concat();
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
