//! Deflate straight from the boards, without ever rendering or searching their text.
//!
//! The encoders derive their tables from the rules and the names. They assume that a line is well
//! inside the deflate window, so that earlier lines can be copied from. [`Direct::new`] declines
//! rules that break an assumption, and the text then goes through flate2.

mod cells;
mod ships;

use crate::deflate::{Bits, Codes, Token};
use fleetgen_archive::Block;
use fleetgen_core::{Batch, Rules};

use crate::Format;

/// The longest line that an encoder takes. Offsets across two lines must fit 16 bits.
const MAX_LINE_BYTES: usize = 24 << 10;

#[derive(Clone)]
enum Matcher {
    Cells(Box<cells::Matcher>),
    Ships(Box<ships::Matcher>),
}

impl Matcher {
    /// Describes the text of some boards, a few tokens at a time, and returns its CRC-32.
    fn describe(&mut self, boards: &Batch, tokens: &mut dyn FnMut(&[Token])) -> u32 {
        match self {
            Self::Cells(cells) => cells.describe(boards, tokens),
            Self::Ships(ships) => ships.describe(boards, tokens),
        }
    }
}

/// Makes deflate blocks of boards. Each thread needs its own clone.
#[derive(Clone)]
pub(crate) struct Direct {
    matcher: Matcher,
    codes: std::sync::Arc<Codes>,
    line_bytes: usize,
}

impl Direct {
    /// An encoder whose Huffman codes suit a sample of boards, which must not be empty.
    pub fn new(rules: &Rules, format: Format, line_bytes: usize, sample: &Batch) -> Option<Self> {
        let mut matcher = match format {
            _ if line_bytes > MAX_LINE_BYTES => return None,
            Format::Cells => Matcher::Cells(Box::new(cells::Matcher::new(rules)?)),
            Format::Ships => Matcher::Ships(Box::new(ships::Matcher::new(rules))),
            Format::Coords | Format::Grid => return None,
        };
        let mut census = Vec::new();
        matcher.describe(sample, &mut |tokens| census.extend(tokens));
        let alphabet = match &matcher {
            Matcher::Cells(cells) => cells.alphabet(),
            Matcher::Ships(ships) => ships.alphabet(),
        };
        Some(Self { matcher, codes: Codes::new(&census, &alphabet).into(), line_bytes })
    }

    /// Replaces `block` with the block of some boards, of which there is at least one.
    pub fn encode(&mut self, boards: &Batch, block: &mut Block) {
        block.text_bytes = (boards.len() * self.line_bytes) as u32;
        let mut bits = Bits::new(&self.codes, &mut block.stored);
        block.crc = self.matcher.describe(boards, &mut |tokens| bits.write(tokens));
        bits.finish();
        block.stored_crc = crc32fast::hash(&block.stored);
    }
}
