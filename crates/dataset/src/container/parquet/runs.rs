//! Pages for boards in rank order, whose columns have long runs of one value.
//!
//! Most ships stay in place for thousands of boards, and the last ship goes through nearly the same
//! placements again and again. Repeated runs take care of the first, and zstd of the second. zstd
//! needs long pages to find those repeats, so a page is built from many batches, each of which
//! stays in the processor's cache.

use fleetgen_archive::Block;
use zstd::bulk::Compressor;

use super::hybrid::{push_repeated, push_shorter};
use super::pages::{bits_for, compress, compressor};
use super::statistics::bounds_of;
use crate::container::{Encoder, PageSummary, Piece};
use crate::form::{Column, Table, Values};

/// The rows in a page.
pub(super) const PAGE_ROWS: u64 = 1 << 20;

/// The rows in a batch. This is a multiple of 8, so no packed run but a page's last is padded.
const BATCH_ROWS: usize = 1 << 14;

/// The page of one column so far.
struct OpenPage {
    bits: usize,
    body: Vec<u8>,
    /// The least and the greatest value.
    bounds: Option<[u8; 2]>,
}

impl OpenPage {
    fn new(column: &Column) -> Self {
        let bits = bits_for(column.range.expect("a column with runs has a range"));
        Self { bits, body: vec![bits as u8], bounds: None }
    }

    fn push(&mut self, values: &Values, rows: usize) {
        let bounds = if let Some(value) = values.constant {
            push_repeated(rows, value, &mut self.body);
            Some([value; 2])
        } else {
            push_shorter(&values.bytes, self.bits, &mut self.body);
            bounds_of(values.bytes.iter().copied())
        };
        self.bounds = bounds_of(self.bounds.into_iter().chain(bounds).flatten());
    }
}

/// Encodes a table whose columns all have bare values with a range.
pub(super) struct RunEncoder<'a, B> {
    table: &'a dyn Table<B>,
    values: Vec<Values>,
    pages: Vec<OpenPage>,
    /// The rows in the open pages.
    rows: usize,
    zstd: Compressor<'static>,
}

impl<'a, B> RunEncoder<'a, B> {
    pub fn new(table: &'a dyn Table<B>, columns: &[Column], level: u32) -> Self {
        let values = vec![Values::default(); columns.len()];
        let pages = columns.iter().map(OpenPage::new).collect();
        Self { table, values, pages, rows: 0, zstd: compressor(level) }
    }

    fn push(&mut self, batch: &B, rows: usize) {
        for values in &mut self.values {
            values.bytes.resize(rows, 0);
        }
        self.table.fill(batch, &mut self.values);
        for (page, values) in self.pages.iter_mut().zip(&self.values) {
            page.push(values, rows);
        }
        self.rows += rows;
    }
}

impl<B> Encoder<B> for RunEncoder<'_, B> {
    fn batch_records(&self) -> u64 {
        BATCH_ROWS as u64
    }

    fn add(&mut self, batch: &B) {
        self.push(batch, BATCH_ROWS);
    }

    fn encode(&mut self, batch: &B, piece: &mut Piece) {
        let rows = piece.len() as usize;
        self.push(batch, rows - self.rows);
        self.rows = 0;
        piece.blocks.resize_with(self.pages.len(), Block::default);
        piece.summaries.clear();
        for (page, block) in self.pages.iter_mut().zip(&mut piece.blocks) {
            block.text_bytes = page.body.len() as u32;
            block.stored = compress(&mut self.zstd, &page.body);
            piece.summaries.push(PageSummary::of_bounds(page.bounds.take(), rows));
            // The width of the values stays, to start the next page.
            page.body.truncate(1);
        }
    }
}
