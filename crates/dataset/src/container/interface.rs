//! What a container gives to the one writer, and to the one reader.

use std::ops::Range;
use std::sync::Arc;

use fleetgen_archive::{Block, Decoder, Destination};
use fleetgen_core::{Placement, Progress, Size};
use fleetgen_import::{Clues, LabelGrid, Parser, RecordError, Sketch};

use crate::contents::Contents;
use crate::error::{Error, Stop};
use crate::format::{Format, StoredPosition};
use crate::spec::Manifest;
use crate::spec::{Container, Encoding};

/// What a container must know before it writes a file, whatever the records are.
pub(crate) struct FileHeader {
    pub container: Container,
    pub records: u64,
    /// The level for the container's library, if one was chosen.
    pub level: Option<u32>,
    /// The bytes of the manifest. Without one, an archive gets no index either.
    pub manifest: Option<Vec<u8>>,
    /// The name of the file inside a tar.
    pub member: String,
    /// Whether to keep a journal, by which a later run can resume this one.
    pub is_resumable: bool,
    /// The records in each block of the run being resumed, which another version may have chosen.
    pub earlier_block_records: Option<u64>,
    /// The most records in a block otherwise.
    pub most_block_records: u64,
}

impl FileHeader {
    /// The header of a file that has no manifest and cannot be resumed.
    pub fn new(encoding: Encoding, records: u64, member: String) -> Self {
        Self {
            container: encoding.container(),
            records,
            level: encoding.level(),
            manifest: None,
            member,
            is_resumable: false,
            earlier_block_records: None,
            most_block_records: u64::MAX,
        }
    }

    /// The records in each block, given the number that suits the container.
    pub(super) fn block_records(&self, suited: u64) -> u64 {
        self.earlier_block_records.unwrap_or(suited.min(self.most_block_records))
    }
}

/// The sizes of a file that are known before it is written.
#[derive(Clone, Copy)]
pub(crate) struct Sizes {
    /// The records in each block but the last.
    pub block_records: u64,
    /// The length of the records before compression, unless it depends on them.
    pub raw_bytes: Option<u64>,
    /// The length of the file, unless it depends on the records.
    pub file_bytes: Option<u64>,
}

/// A batch of records, encoded.
#[derive(Default)]
pub(crate) struct Piece {
    /// The indices of the records in their file.
    pub records: Range<u64>,
    /// The bytes: one block, or for a table one for each column. They are buffers to reuse.
    pub blocks: Vec<Block>,
    /// For a table, a summary of each block.
    #[cfg_attr(not(feature = "parquet"), allow(dead_code, reason = "only Parquet holds tables"))]
    pub summaries: Vec<PageSummary>,
}

/// What a table's footer says about some values of a column.
#[derive(Default)]
#[cfg_attr(not(feature = "parquet"), allow(dead_code, reason = "only Parquet holds tables"))]
pub(crate) struct PageSummary {
    /// The number of values, in which a null or an empty list counts as one.
    pub levels: u64,
    pub nulls: u64,
    /// The least and the greatest value, as bytes that sort as the values do. So numbers are
    /// big-endian.
    pub bounds: Option<[Vec<u8>; 2]>,
}

impl Piece {
    pub fn len(&self) -> u64 {
        self.records.end - self.records.start
    }

    /// Its one block.
    pub fn block(&mut self) -> &mut Block {
        self.blocks.resize_with(1, Block::default);
        &mut self.blocks[0]
    }
}

/// How a container will write one file of records whose batches are `B`.
pub(crate) trait Codec<B>: Sync {
    fn sizes(&self) -> Sizes;

    /// An encoder for one thread.
    fn encoder(&self) -> Box<dyn Encoder<B> + '_>;

    /// Opens the file.
    fn sink(&self, destination: Destination) -> Result<Box<dyn Sink>, Error>;
}

/// Turns batches into pieces, in any order.
pub(crate) trait Encoder<B> {
    /// The most records in a batch. A longer piece comes in several batches.
    fn batch_records(&self) -> u64 {
        u64::MAX
    }

    /// Takes a full batch that is not the last of its piece.
    fn add(&mut self, _batch: &B) {
        unreachable!("an encoder with no limit on its batches gets each piece in one");
    }

    /// Takes the last batch of a piece, and replaces the piece's blocks.
    fn encode(&mut self, batch: &B, piece: &mut Piece);
}

/// An open file that takes pieces in order.
pub(crate) trait Sink: Send {
    /// The pieces that an earlier run left.
    fn resumed(&self) -> u64;

    /// The bytes written or held so far.
    fn bytes(&self) -> u64;

    fn push(&mut self, piece: &mut Piece) -> Result<(), Error>;

    /// Completes the file, and returns its size.
    fn finish(self: Box<Self>) -> Result<u64, Error>;
}

/// What a regular file turned out to be.
#[derive(Default)]
pub(crate) struct Opened {
    /// `None` if it can be read only from its start.
    pub seekable: Option<Box<dyn Seekable>>,
    /// Its rows, if it is a table that can be read only from its start.
    pub rows: Option<Box<dyn Rows>>,
    pub manifest: Option<Manifest>,
    /// Whether another tool wrote the file, and copied our manifest into it.
    pub is_rewritten: bool,
    pub index_flaw: Option<IndexFlaw>,
    /// What the columns of a table show it to hold.
    pub contents: Contents,
    /// The columns of a table that lie beside the boards.
    pub other_columns: Vec<String>,
}

/// Why an index that is there is not used.
pub(crate) enum IndexFlaw {
    /// It is that of a shorter file, as when files are joined.
    Joined,
    /// It is corrupt, or of a newer version.
    Unusable(Arc<Error>),
}

/// One board as a file stores it.
#[derive(Clone, Copy)]
pub(crate) enum Stored<'a> {
    /// A line without its line end.
    Line(&'a [u8]),
    /// A number for each cell of a board of some size.
    Cells(Size, &'a [u8]),
    /// The x, the y and the direction of each ship.
    #[cfg_attr(not(feature = "parquet"), allow(dead_code, reason = "only Parquet has these"))]
    Ships(&'a [[u8; 3]]),
    /// Any other board.
    Sketch(&'a Sketch),
}

impl<'a> Stored<'a> {
    /// Its shape, under no rules yet. Columns of placements have none, since they give no lengths.
    pub fn sketch(self, clues: &Clues) -> Result<Option<Sketch>, RecordError> {
        Ok(match self {
            Self::Line(line) => Some(Sketch::parse(line, clues)?),
            Self::Cells(size, cells) => {
                let numbers = cells.iter().map(|&number| number.into());
                Some(Sketch::Grid(LabelGrid::of_numbers(numbers, Some(size.width()))))
            }
            Self::Ships(_) => None,
            Self::Sketch(sketch) => Some(sketch.clone()),
        })
    }

    /// The legal board that it stands for under the parser's rules.
    #[inline]
    pub fn board(self, parser: &mut Parser) -> Result<&[Placement], RecordError> {
        let expected = parser.rules().size();
        match self {
            Self::Line(line) => parser.parse(line),
            Self::Cells(size, cells) if size == expected => parser.read_any_cells(cells),
            Self::Cells(found, _) => Err(RecordError::Size { found, expected }),
            Self::Ships(ships) => parser.read_numbers(ships.iter().copied()),
            Self::Sketch(sketch) => parser.read(sketch),
        }
    }
}

/// Takes a board with its index in its file.
pub(crate) type Visit<'a> = dyn FnMut(u64, Stored<'_>) -> Result<(), Stop> + 'a;

/// A table whose rows can be read only in turn.
pub(crate) trait Rows: Send + Sync {
    /// Visits every board, and returns the titles of the columns that lie beside the boards.
    fn read(&self, clues: &Clues, visit: &mut Visit<'_>) -> Result<Vec<String>, Stop>;
}

/// A file whose boards are in blocks, any of which can be read by itself on any thread.
pub(crate) trait Seekable: Send + Sync {
    fn container(&self) -> Container;

    fn count(&self) -> u64;

    /// The boards in each block but the last.
    fn block_records(&self) -> u64;

    /// Visits some boards of one block, in ascending order. Whatever checks the file has for the
    /// bytes that this reads, it makes them first.
    fn read(
        &self,
        block: u64,
        wanted: &mut dyn Iterator<Item = u64>,
        decoder: &mut Decoder,
        progress: &Progress,
        visit: &mut Visit<'_>,
    ) -> Result<(), Stop>;

    /// Each whole row of a block, in a table of positions.
    fn positions(&self, _block: u64, _progress: &Progress) -> Result<Vec<StoredPosition>, Error> {
        Ok(Vec::new())
    }

    /// The length of a line, if the boards are lines.
    fn line_bytes(&self) -> Option<u64> {
        None
    }

    /// The format of its boards, if they are not lines, which show their own.
    fn format(&self) -> Option<Format> {
        None
    }

    fn blocks(&self) -> u64 {
        self.count().div_ceil(self.block_records())
    }

    /// Where a board is, for messages.
    fn place(&self, index: u64) -> String {
        format!("row {index}")
    }

    /// Checks the bytes that reading every block does not.
    fn check_rest(&self, _progress: &Progress) -> Result<(), Error> {
        Ok(())
    }

    /// Whether a checksum covers the manifest.
    fn is_sealed(&self) -> bool {
        true
    }

    /// The indices of the records of a block.
    fn block(&self, block: u64) -> Range<u64> {
        let start = block * self.block_records();
        start..self.count().min(start + self.block_records())
    }
}
