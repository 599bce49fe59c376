//! Batches of boards as data pages.

use fleetgen_core::{Batch, Position, Rules};
use parquet::basic::Encoding;
use parquet::column::page::{CompressedPage, Page};

use super::schema::ranges;
use crate::Format;

/// One page for each column.
#[derive(Default)]
pub(crate) struct Pages {
    pub(super) columns: Vec<CompressedPage>,
    pub(super) boards: u64,
}

#[derive(Clone)]
pub(crate) struct PageEncoder {
    rules: Rules,
    format: Format,
    level: i32,
    values: Vec<u8>,
}

impl PageEncoder {
    pub fn new(rules: &Rules, format: Format, level: u32) -> Self {
        Self { rules: rules.clone(), format, level: level as i32, values: Vec::new() }
    }

    /// The boards in a page.
    pub fn page_boards(&self) -> u64 {
        let values = if self.format == Format::Ships {
            self.rules.ships().len() * 3
        } else {
            self.rules.size().area()
        };
        1 << ((1 << 20) / values).ilog2().min(16)
    }

    pub fn encode(&mut self, boards: &Batch, pages: &mut Pages) {
        pages.boards = boards.len() as u64;
        pages.columns.clear();
        let ranges = ranges(&self.rules, self.format);
        if self.format != Format::Ships {
            return pages.columns.push(self.cells(boards, ranges[0]));
        }
        let mut positions = Vec::new();
        for (ship, ranges) in ranges.chunks(3).enumerate() {
            positions.clear();
            positions.extend(boards.iter().map(|board| board[ship]));
            pages.columns.push(self.field(&positions, ranges[0], Position::x));
            pages.columns.push(self.field(&positions, ranges[1], Position::y));
            pages.columns.push(self.field(&positions, ranges[2], |at| at.is_vertical().into()));
        }
    }

    /// Positions are too random to compress further than their bits.
    fn field(
        &mut self,
        positions: &[Position],
        range: usize,
        value: impl Fn(Position) -> usize,
    ) -> CompressedPage {
        self.values.clear();
        self.values.extend(positions.iter().map(|&position| value(position) as u8));
        let packed = pack(&mut self.values, bits_for(range));
        data_page(packed.len(), packed, positions.len())
    }

    fn cells(&mut self, boards: &Batch, range: usize) -> CompressedPage {
        let area = self.rules.size().area();
        self.values.resize(boards.len() * area, 0);
        boards.paint(&self.rules, &mut self.values);
        // Each list starts at repetition level 0 and goes on at 1, and every value is defined.
        let repetition = [run(1, 0), run(area - 1, 1)].concat().repeat(boards.len());
        let mut page = Vec::new();
        for levels in [repetition, run(self.values.len(), 1)] {
            page.extend((levels.len() as u32).to_le_bytes());
            page.extend(levels);
        }
        // Values that do not straddle bytes compress better.
        page.extend(pack(&mut self.values, bits_for(range).next_power_of_two()));
        data_page(page.len(), compress(&page, self.level), boards.len() * area)
    }
}

fn data_page(uncompressed_bytes: usize, stored: Vec<u8>, values: usize) -> CompressedPage {
    let page = Page::DataPage {
        buf: stored.into(),
        num_values: values as u32,
        encoding: Encoding::RLE_DICTIONARY,
        def_level_encoding: Encoding::RLE,
        rep_level_encoding: Encoding::RLE,
        statistics: None,
    };
    CompressedPage::new(page, uncompressed_bytes)
}

/// The dictionary 0, 1, 2, ... of a column.
pub(super) fn dictionary(range: usize, compressed: bool) -> CompressedPage {
    let values: Vec<u8> = (0..range as i32).flat_map(i32::to_le_bytes).collect();
    let buf = if compressed { compress(&values, 1) } else { values.clone() }.into();
    let page = Page::DictionaryPage {
        buf,
        num_values: range as u32,
        encoding: Encoding::PLAIN,
        is_sorted: false,
    };
    CompressedPage::new(page, values.len())
}

fn compress(bytes: &[u8], level: i32) -> Vec<u8> {
    zstd::bulk::compress(bytes, level).expect("zstd takes any bytes at these levels")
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
