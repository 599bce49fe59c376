//! The values of a column as pages.

use std::ops::Range;

use fleetgen_archive::Block;
use parquet::basic::Encoding;
use parquet::column::page::{CompressedPage, Page, PageReader};
use parquet::errors::ParquetError;
use zstd::bulk::Compressor;

use super::cursor::wrong;
use super::hybrid::{self, push_packed, push_repeated};
use crate::container::PageSummary;
use crate::form::{Column, RowShape, Values};

/// About the most bytes of values in the pages of one piece together.
const PIECE_BYTES: usize = 1 << 20;

const MOST_PAGE_ROWS: u64 = 1 << 16;

/// The rows in a page, which are a power of two.
pub(super) fn page_rows(columns: &[Column]) -> u64 {
    let row_bytes: usize = columns.iter().map(Column::row_bytes).sum();
    MOST_PAGE_ROWS.min(1 << (PIECE_BYTES / row_bytes.max(1)).max(1).ilog2())
}

/// Lists are mostly water. Bare bytes without runs are too random to compress beyond their bits.
pub(super) fn is_compressed(column: &Column) -> bool {
    column.shape != RowShape::Bare || column.range.is_none() || column.has_runs
}

/// Makes the body of a data page, with its length before compression as the length of its text.
pub(super) fn encode(
    column: &Column,
    rows: usize,
    values: &Values,
    zstd: &mut Compressor<'_>,
    page: &mut Block,
) -> PageSummary {
    let mut body = Vec::new();
    let levels = match column.shape {
        RowShape::Bare => rows,
        RowShape::List(length) => push_even_levels(rows, length, &mut body),
        RowShape::AnyList(_) => push_uneven_levels(&values.lengths, &mut body),
        RowShape::WithGaps(length) => push_gapped_levels(length, &values.is_present, &mut body),
    };
    if let Some(mut bits) = column.range.map(bits_for) {
        if is_compressed(column) {
            // Values that do not straddle bytes compress better.
            bits = bits.next_power_of_two();
        }
        body.push(bits as u8);
        push_packed(&values.bytes, bits, &mut body);
    } else {
        body.extend(&values.bytes);
    }
    page.text_bytes = body.len() as u32;
    page.stored = if is_compressed(column) { compress(zstd, &body) } else { body };
    PageSummary::of_values(column, &values.bytes, levels)
}

/// Each list starts at repetition level 0 and goes on at 1, and every value is defined.
fn push_even_levels(rows: usize, length: usize, body: &mut Vec<u8>) -> usize {
    let mut definitions = Vec::new();
    push_repeated(rows * length, 1, &mut definitions);
    push_levels([even_repetitions(rows, length), definitions], body);
    rows * length
}

fn even_repetitions(rows: usize, length: usize) -> Vec<u8> {
    let mut row = Vec::new();
    push_repeated(1, 0, &mut row);
    push_repeated(length - 1, 1, &mut row);
    row.repeat(rows)
}

/// The same, but an item is at definition level 1 if it is null, and otherwise at 2.
fn push_gapped_levels(length: usize, is_present: &[bool], body: &mut Vec<u8>) -> usize {
    let mut definitions = Vec::new();
    for alike in is_present.chunk_by(PartialEq::eq) {
        push_repeated(alike.len(), 1 + u8::from(alike[0]), &mut definitions);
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
        push_repeated(1, 0, &mut repetitions);
        push_repeated(values - 1, 1, &mut repetitions);
        push_repeated(values, u8::from(length > 0), &mut definitions);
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
    let stored =
        if is_compressed(column) { compress(&mut compressor(1), &values) } else { values.clone() };
    let page = Page::DictionaryPage {
        buf: stored.into(),
        num_values: range as u32,
        encoding: Encoding::PLAIN,
        is_sorted: false,
    };
    Some(CompressedPage::new(page, values.len()))
}

pub(super) fn compressor(level: u32) -> Compressor<'static> {
    Compressor::new(level as i32).expect("zstd has these levels")
}

pub(super) fn compress(zstd: &mut Compressor<'_>, bytes: &[u8]) -> Vec<u8> {
    // The sink holds the pages of a whole row group, so they must not keep their spare room.
    zstd.compress(bytes).expect("zstd takes any bytes").as_slice().into()
}

pub(super) fn bits_for(range: usize) -> usize {
    range.next_power_of_two().ilog2().max(1) as usize
}

/// Appends the values of some rows of one of our own column chunks, which has a range and `width`
/// values in each row. Only the pages with those rows are decompressed.
pub(super) fn read(
    mut pages: Box<dyn PageReader>,
    column: &Column,
    rows: Range<usize>,
    out: &mut Vec<u8>,
) -> Result<(), ParquetError> {
    let wanted = rows.start * column.width()..rows.end * column.width();
    let mut start = 0;
    while start < wanted.end {
        let next = pages.peek_next_page()?.ok_or_else(|| wrong("a column has too few values"))?;
        // The dictionary has no levels. It maps each number to itself, so it is not needed.
        let count = next.num_levels.unwrap_or(0);
        let own = wanted.start.saturating_sub(start)..count.min(wanted.end - start);
        if own.is_empty() {
            pages.skip_next_page()?;
        } else {
            let page = pages.get_next_page()?;
            let read = page.and_then(|page| read_body(page.buffer(), column, own, out));
            read.ok_or_else(|| wrong("a page does not decode"))?;
        }
        start += count;
    }
    Ok(())
}

fn read_body(
    mut body: &[u8],
    column: &Column,
    wanted: Range<usize>,
    out: &mut Vec<u8>,
) -> Option<()> {
    let kinds_of_level = if column.shape == RowShape::Bare { 0 } else { 2 };
    for _ in 0..kinds_of_level {
        let (length, rest) = body.split_first_chunk()?;
        body = rest.get(u32::from_le_bytes(*length) as usize..)?;
    }
    let (&bits, runs) = body.split_first().filter(|(bits, _)| (1..=8).contains(*bits))?;
    hybrid::decode(runs, bits.into(), wanted, out)
}
