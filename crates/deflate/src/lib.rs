//! Deflate (RFC 1951) straight from Battleship boards, without rendering or searching their text.
//!
//! Deflate stores a text as *literals*, which are single bytes, and *matches*, which say "copy this
//! many bytes from this far back". A general compressor spends most of its time searching for
//! matches. An [`Encoder`] works them out from the placements of the ships instead, and takes the
//! text's CRC-32 from tables.
//!
//! # Assumptions
//!
//! | Assumption | Why it is needed | If it fails |
//! |---|---|---|
//! | A line has at most 24 KiB, with its line feed. | Matches copy from the lines above, and a distance across two lines must fit 16 bits. | The constructor returns `None`. |
//! | For `cells`, the ships cover at most 1,000 cells. | The matches of 32 lines are numbered in 16 bits. | The constructor returns `None`. |
//! | All the lines of one set of rules are equally long. | Distances and CRC tables are computed from that length. | It holds for both formats. |
//! | Every board is legal under the encoder's rules. | The text is never looked at, so nothing checks it. | The output is wrong, or the call panics. |
//! | A batch has at least one board. | The first line is begun before any board is read. | The output is wrong. |
//!
//! Where a constructor returns `None`, render the text and compress it with a library.
//!
//! # Where to start reading
//!
//! The modules `ships` and `cells` each turn boards into tokens, and each has a worked example.
//! `ships` is much the simpler. Each also has a module `ordered`, for boards in rank order. The
//! module `deflate` turns tokens into bits, and knows nothing of boards.

mod cells;
mod deflate;
mod ships;

use std::sync::Arc;

use fleetgen_core::{Batch, Rules};
use fleetgen_records::{CellsLine, Render, ShipsLine};

use deflate::{BlockWriter, Codes, Token};

/// The longest line that an encoder takes. A distance across two lines must fit 16 bits.
const MAX_LINE_BYTES: usize = 24 * 1024;

/// The half of an encoder that knows the format of the lines.
#[derive(Clone)]
enum AnyMatcher {
    Cells(Box<cells::Matcher>),
    Ships(Box<ships::Matcher>),
    OrderedCells(Box<cells::ordered::Matcher>),
    OrderedShips(Box<ships::ordered::Matcher>),
}

impl AnyMatcher {
    /// Every byte that a line can contain, perhaps more than once.
    fn alphabet(&self) -> Vec<u8> {
        match self {
            Self::Cells(cells) => cells.alphabet(),
            Self::Ships(ships) => ships.alphabet(),
            Self::OrderedCells(cells) => cells.alphabet(),
            Self::OrderedShips(ships) => ships.alphabet(),
        }
    }

    /// Passes the tokens of some boards' text to `write`, a slice at a time, and returns the CRC-32
    /// of that text.
    fn tokenize(&mut self, boards: &Batch, write: &mut dyn FnMut(&[Token])) -> u32 {
        match self {
            Self::Cells(cells) => cells.tokenize(boards, write),
            Self::Ships(ships) => ships.tokenize(boards, write),
            Self::OrderedCells(cells) => cells.tokenize(boards, write),
            Self::OrderedShips(ships) => ships.tokenize(boards, write),
        }
    }
}

/// Turns batches of boards into deflate blocks. Each thread needs its own clone.
///
/// The output for a batch never refers to an earlier batch, and ends on a byte boundary. So batches
/// can be encoded in any order, and their outputs joined into one stream.
///
/// ```
/// use std::io::Read;
///
/// use fleetgen_core::{Batch, Rules, Sampler, Seed};
/// use fleetgen_deflate::Encoder;
///
/// let rules = Rules::classic();
/// let mut boards = Batch::new(&rules);
/// for board in Sampler::uniform(&rules)?.boards(Seed(7)).take(1000) {
///     boards.push(board.placements());
/// }
///
/// let mut encoder = Encoder::cells(&rules, &boards).expect("classic is within the limits");
/// let mut stored = Vec::new();
/// let crc = encoder.encode(&boards, &mut stored);
/// assert!(stored.len() < 22 * boards.len());
///
/// // It is for the caller to end the stream. These two bytes are an empty final block.
/// stored.extend([0x03, 0x00]);
/// let mut text = String::new();
/// flate2::read::DeflateDecoder::new(&stored[..]).read_to_string(&mut text)?;
/// assert_eq!(text.lines().count(), 1000);
/// assert_eq!(crc32fast::hash(text.as_bytes()), crc);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Encoder {
    matcher: AnyMatcher,
    codes: Arc<Codes>,
}

impl Encoder {
    /// An encoder of `cells` lines, whose Huffman codes suit a sample of one or more boards.
    ///
    /// The sample affects only the size of the output: any legal board can be encoded afterwards.
    /// Returns `None` if a line has over 24 KiB, or if the ships cover over 1,000 cells.
    pub fn cells(rules: &Rules, sample: &Batch) -> Option<Self> {
        if CellsLine::new(rules).shape().record_bytes > MAX_LINE_BYTES {
            return None;
        }
        let matcher = cells::Matcher::new(rules)?;
        Some(Self::trained(AnyMatcher::Cells(Box::new(matcher)), sample))
    }

    /// An encoder of `ships` lines, whose Huffman codes suit a sample of one or more boards.
    ///
    /// The sample affects only the size of the output: any legal board can be encoded afterwards.
    /// Returns `None` if a line has over 24 KiB.
    pub fn ships(rules: &Rules, sample: &Batch) -> Option<Self> {
        if ShipsLine::new(rules).shape().record_bytes > MAX_LINE_BYTES {
            return None;
        }
        let matcher = ships::Matcher::new(rules);
        Some(Self::trained(AnyMatcher::Ships(Box::new(matcher)), sample))
    }

    /// As [`Encoder::cells`], for boards in rank order. It is correct for other boards too, but
    /// slow.
    ///
    /// Returns `None` if a line has over 10,922 bytes, which is a third of deflate's window.
    pub fn ordered_cells(rules: &Rules, sample: &Batch) -> Option<Self> {
        let matcher = cells::ordered::Matcher::new(rules)?;
        Some(Self::trained(AnyMatcher::OrderedCells(Box::new(matcher)), sample))
    }

    /// As [`Encoder::ships`], for boards in rank order. It is correct for other boards too, but
    /// slow.
    ///
    /// Returns `None` if a line has over 16 KiB, which is half of deflate's window.
    pub fn ordered_ships(rules: &Rules, sample: &Batch) -> Option<Self> {
        let matcher = ships::ordered::Matcher::new(rules)?;
        Some(Self::trained(AnyMatcher::OrderedShips(Box::new(matcher)), sample))
    }

    /// Makes the Huffman codes once, from the tokens of the sample.
    fn trained(mut matcher: AnyMatcher, sample: &Batch) -> Self {
        let mut sample_tokens = Vec::new();
        matcher.tokenize(sample, &mut |tokens| sample_tokens.extend(tokens));
        let codes = Codes::new(&sample_tokens, &matcher.alphabet());
        Self { matcher, codes: Arc::new(codes) }
    }

    /// Replaces `stored` with the deflate blocks of one or more boards, and returns the CRC-32 of
    /// their text. None of the blocks is final, and the last is an empty stored block.
    pub fn encode(&mut self, boards: &Batch, stored: &mut Vec<u8>) -> u32 {
        let mut writer = BlockWriter::new(&self.codes, stored);
        let crc = self.matcher.tokenize(boards, &mut |tokens| writer.write(tokens));
        writer.finish();
        crc
    }
}
