//! Deflate straight from the boards, without ever rendering or searching their text.
//!
//! The encoders derive their tables from the rules and the names. They assume that a line is well
//! inside the deflate window, so that earlier lines can be copied from. Each constructor of
//! [`Encoder`] declines rules that break an assumption, and the caller must then use a library.

mod cells;
mod deflate;
mod ships;

use std::sync::Arc;

use fleetgen_core::{Batch, Rules};
use fleetgen_records::{CellsLine, Render, ShipsLine};

use deflate::{Bits, Codes, Token};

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
pub struct Encoder {
    matcher: Matcher,
    codes: Arc<Codes>,
}

impl Encoder {
    /// An encoder of `cells` lines, whose Huffman codes suit a sample of one or more boards.
    pub fn cells(rules: &Rules, sample: &Batch) -> Option<Self> {
        if CellsLine::new(rules).shape().record_bytes > MAX_LINE_BYTES {
            return None;
        }
        let matcher = cells::Matcher::new(rules)?;
        Some(Self::trained(&matcher.alphabet(), Matcher::Cells(Box::new(matcher)), sample))
    }

    /// An encoder of `ships` lines, whose Huffman codes suit a sample of one or more boards.
    pub fn ships(rules: &Rules, sample: &Batch) -> Option<Self> {
        if ShipsLine::new(rules).shape().record_bytes > MAX_LINE_BYTES {
            return None;
        }
        let matcher = ships::Matcher::new(rules);
        Some(Self::trained(&matcher.alphabet(), Matcher::Ships(Box::new(matcher)), sample))
    }

    fn trained(alphabet: &[u8], mut matcher: Matcher, sample: &Batch) -> Self {
        let mut census = Vec::new();
        matcher.describe(sample, &mut |tokens| census.extend(tokens));
        Self { matcher, codes: Codes::new(&census, alphabet).into() }
    }

    /// Replaces `stored` with the deflate blocks of one or more boards, and returns the CRC-32 of
    /// their text. None of the blocks is final, and the last is an empty stored block.
    pub fn encode(&mut self, boards: &Batch, stored: &mut Vec<u8>) -> u32 {
        let mut bits = Bits::new(&self.codes, stored);
        let crc = self.matcher.describe(boards, &mut |tokens| bits.write(tokens));
        bits.finish();
        crc
    }
}
