//! Blocks of whole lines, compressed with no reference to each other.

use flate2::{Compress, Compression, FlushCompress};

use crate::Framing;

/// Whole lines, ready to be written.
#[derive(Clone, Debug, Default)]
pub struct Block {
    /// The bytes for the file. For gzip they are deflate blocks, none of them final, that end
    /// with an empty stored block. For zstd they are one frame.
    pub stored: Vec<u8>,
    /// The length of the text.
    pub text_bytes: u32,
    /// The CRC-32 of the text.
    pub crc: u32,
    /// The CRC-32 of the stored bytes, by which a resumed run checks them.
    pub stored_crc: u32,
}

enum Library {
    Deflate(Compress),
    Zstd(zstd::bulk::Compressor<'static>),
    Plain,
    Unchecked,
}

/// Makes blocks from text, with the library for the framing.
pub struct Compressor(Library);

impl Compressor {
    /// A compressor at a level from 1 to 9.
    pub fn new(framing: Framing, level: u32) -> Self {
        const VALID: &str = "zstd takes these settings";
        Self(match framing {
            Framing::TarGz | Framing::Gzip => {
                Library::Deflate(Compress::new(Compression::new(level), false))
            }
            Framing::Zstd => {
                let mut zstd = zstd::bulk::Compressor::new(level as i32).expect(VALID);
                zstd.include_checksum(true).expect(VALID);
                // Given the size, one-shot decoders return the first frame as if it were the whole
                // file. Without it, they raise an error.
                zstd.include_contentsize(false).expect(VALID);
                Library::Zstd(zstd)
            }
            Framing::Plain => Library::Plain,
        })
    }

    /// One for plain text that no journal records, which needs no CRC.
    pub fn unchecked() -> Self {
        Self(Library::Unchecked)
    }

    /// Replaces `block` with the block of a text, and leaves `text` as a buffer to reuse.
    pub fn compress(&mut self, text: &mut Vec<u8>, block: &mut Block) {
        block.text_bytes = text.len().try_into().expect("a block is under 4 GiB");
        block.crc = if matches!(self.0, Library::Unchecked) { 0 } else { crc32fast::hash(text) };
        block.stored.clear();
        match &mut self.0 {
            Library::Deflate(deflate) => {
                deflate.reset();
                // With room for the worst case, at 9 bits a byte, one call does it all.
                block.stored.reserve(text.len() + text.len() / 7 + 1024);
                let done = deflate.compress_vec(text, &mut block.stored, FlushCompress::Sync);
                assert!(done.is_ok() && deflate.total_in() == text.len() as u64);
            }
            Library::Zstd(zstd) => {
                block.stored.reserve(zstd::zstd_safe::compress_bound(text.len()));
                zstd.compress_to_buffer(text, &mut block.stored).expect("the buffer has room");
            }
            Library::Plain | Library::Unchecked => std::mem::swap(text, &mut block.stored),
        }
        let plain = matches!(self.0, Library::Plain | Library::Unchecked);
        block.stored_crc = if plain { block.crc } else { crc32fast::hash(&block.stored) };
    }
}
