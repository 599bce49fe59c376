//! Everything about a file that is known before its first line.

use crate::Error;

/// The longest line that is read or written.
pub const MAX_LINE_BYTES: usize = 16 << 20;

/// The largest manifest.
pub const MAX_MANIFEST_BYTES: usize = 4 << 20;

/// The most text in an indexed block.
pub(crate) const MAX_BLOCK_BYTES: u64 = 2 * MAX_LINE_BYTES as u64;

/// The most data frames in a file of the zstd seekable format.
const MAX_ZSTD_BLOCKS: u64 = (1 << 27) - 1;

/// What the lines are wrapped in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Framing {
    /// A gzip-compressed tar of one file.
    TarGz,
    /// gzip.
    Gzip,
    /// The zstd seekable format.
    Zstd,
    /// Nothing. Such a file has no room for a manifest or an index.
    Plain,
}

impl Framing {
    /// Whether its blocks are deflate blocks.
    pub fn is_deflate(self) -> bool {
        matches!(self, Self::TarGz | Self::Gzip)
    }
}

/// The manifest and the shape of an indexed file, whose lines all have one length.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Index {
    /// Bytes that the file carries for its owner.
    pub manifest: Vec<u8>,
    /// The number of lines.
    pub lines: u64,
    /// The length of a line, with its line feed.
    pub line_bytes: u32,
    /// The lines in each block but the last.
    pub block_lines: u32,
}

impl Index {
    /// The number of blocks.
    pub fn blocks(&self) -> u64 {
        self.lines.div_ceil(self.block_lines.into())
    }

    /// The length of the text of a block.
    pub(crate) fn text_bytes(&self, block: u64) -> u64 {
        let lines = (self.lines - block * u64::from(self.block_lines)).min(self.block_lines.into());
        lines * u64::from(self.line_bytes)
    }
}

/// The plan of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileLayout {
    /// The framing.
    pub framing: Framing,
    /// The name of the file inside a tar.
    pub member: String,
    /// The length of all the text. Only a tar depends on it.
    pub text_bytes: u64,
    /// What to put after the data, if the file is to have an index. A plain file keeps it only in
    /// its journal.
    pub index: Option<Index>,
}

impl FileLayout {
    /// The index, if the finished file carries it.
    pub(crate) fn stored_index(&self) -> Option<&Index> {
        self.index.as_ref().filter(|_| self.framing != Framing::Plain)
    }

    /// Fails if the framing cannot hold the index.
    pub(crate) fn check(&self) -> Result<(), Error> {
        match self.stored_index() {
            Some(index) if index.manifest.len() > MAX_MANIFEST_BYTES => {
                Err(Error::TooLarge("the manifest is over 4 MiB"))
            }
            Some(index) if self.framing == Framing::Zstd && index.blocks() > MAX_ZSTD_BLOCKS => {
                Err(Error::TooLarge("seekable zstd has at most 2^27 frames"))
            }
            _ => Ok(()),
        }
    }
}
