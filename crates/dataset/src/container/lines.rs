//! Text in blocks: tar.gz, gzip, zstd and plain files. The archive crate frames them.

use fleetgen_archive::{
    Compressor, Decoder, Destination, FileLayout, Framing, Index, IndexedFile, Output, Probe,
    SharedFile, Writer,
};
use fleetgen_core::Progress;
use fleetgen_import::RecordError;

use super::{
    Codec, DEFAULT_LEVEL, Encoder, FileHeader, IndexFlaw, Opened, Piece, Seekable, Sink, Sizes,
    Stored, Visit,
};
use crate::error::{Error, SpecError, Stop};
use crate::form::{Deflate, Text};
use crate::spec::{Container, Manifest};

/// The most text in a block of more than one record. Larger blocks compress a little better, and
/// make sampling one board slower.
const BLOCK_BYTES: usize = 4 << 20;

/// The same where no index or journal records the blocks. Such a block stays in the cache until it
/// is written.
const CACHED_BLOCK_BYTES: usize = 384 << 10;

/// The most text in a short block, which makes the file under 1% larger and a sample of it three
/// times as quick. A short block still has [`TRAINING_RECORDS`], if an ordinary one would.
const SHORT_BLOCK_BYTES: usize = 1 << 20;

const MOST_BLOCK_RECORDS: u64 = 1 << 13;

/// The records from which a direct encoder makes its codes.
const TRAINING_RECORDS: u64 = 1024;

/// The greatest power of two of records that fit some bytes, and at least one.
fn fitting_records(bytes: usize, record_bytes: usize) -> u64 {
    1 << (bytes / record_bytes).max(1).ilog2()
}

/// A file of blocks, as the archive crate writes it.
pub(super) struct Blocks {
    layout: FileLayout,
    is_resumable: bool,
    pub block_records: u64,
}

impl Blocks {
    /// `text_bytes` is the length of all the records, which only a tar needs.
    pub fn new(framing: Framing, file: FileHeader, record_bytes: usize, text_bytes: u64) -> Self {
        let is_passing = framing == Framing::Plain && !file.is_resumable;
        let block_bytes = if is_passing { CACHED_BLOCK_BYTES } else { BLOCK_BYTES };
        let fitting = fitting_records(block_bytes, record_bytes);
        let block_records = file.block_records(MOST_BLOCK_RECORDS.min(fitting));
        let index = file.manifest.map(|manifest| Index {
            manifest,
            lines: file.records,
            line_bytes: record_bytes as u32,
            block_lines: block_records as u32,
        });
        let layout = FileLayout { framing, member: file.member, text_bytes, index };
        Self { layout, is_resumable: file.is_resumable, block_records }
    }

    /// What makes its blocks from text.
    pub fn compressor(&self, level: u32) -> Compressor {
        if self.layout.framing == Framing::Plain && !self.is_resumable {
            return Compressor::unchecked();
        }
        Compressor::new(self.layout.framing, level)
    }

    pub fn sink(&self, destination: Destination) -> Result<Box<dyn Sink>, Error> {
        let layout = self.layout.clone();
        Ok(Box::new(match destination {
            Destination::File(path, existing) if self.is_resumable => {
                Writer::to_file(&path, layout, existing)?
            }
            destination => Writer::to_output(Output::create(destination)?, layout)?,
        }))
    }
}

impl Sink for Writer {
    fn resumed(&self) -> u64 {
        self.blocks()
    }

    fn bytes(&self) -> u64 {
        Writer::bytes(self)
    }

    fn push(&mut self, piece: &mut Piece) -> Result<(), Error> {
        Ok(Writer::push(self, piece.block())?)
    }

    fn finish(self: Box<Self>) -> Result<u64, Error> {
        Ok(Writer::finish(*self)?)
    }
}

struct LinesCodec<B> {
    blocks: Blocks,
    text: Box<dyn Text<B>>,
    direct: Option<Box<dyn Deflate<B>>>,
    level: u32,
    text_bytes: Option<u64>,
}

pub(super) fn codec<'a, B: 'a>(
    framing: Framing,
    text: Box<dyn Text<B>>,
    mut file: FileHeader,
    sample: &dyn Fn(u64) -> Result<B, Error>,
) -> Result<Box<dyn Codec<B> + 'a>, Error> {
    let FileHeader { records, level, .. } = file;
    let shape = text.shape();
    shape.most_bytes(records).ok_or(SpecError::TooLarge)?;
    let text_bytes = text.total_bytes(records);
    let is_direct = framing.is_deflate() && level.is_none();
    if is_direct && text.suits_short_blocks() {
        let short = fitting_records(SHORT_BLOCK_BYTES, shape.record_bytes).max(TRAINING_RECORDS);
        file.most_block_records = file.most_block_records.min(short);
    }
    let blocks = Blocks::new(framing, file, shape.record_bytes, text_bytes.unwrap_or(0));
    let mut direct = None;
    if is_direct && records > 0 {
        direct = text.direct(&sample(blocks.block_records.min(TRAINING_RECORDS))?);
    }
    let level = level.unwrap_or(DEFAULT_LEVEL);
    Ok(Box::new(LinesCodec { blocks, text, direct, level, text_bytes }))
}

impl<B> Codec<B> for LinesCodec<B> {
    fn sizes(&self) -> Sizes {
        let is_plain = self.blocks.layout.framing == Framing::Plain;
        Sizes {
            block_records: self.blocks.block_records,
            raw_bytes: self.text_bytes,
            file_bytes: self.text_bytes.filter(|_| is_plain),
        }
    }

    fn encoder(&self) -> Box<dyn Encoder<B> + '_> {
        match &self.direct {
            Some(direct) => Box::new(DirectEncoder {
                direct: direct.for_thread(),
                line_bytes: self.text.shape().record_bytes as u64,
            }),
            None => Box::new(LibraryEncoder {
                text: &*self.text,
                buffer: Vec::new(),
                compressor: self.blocks.compressor(self.level),
            }),
        }
    }

    fn sink(&self, destination: Destination) -> Result<Box<dyn Sink>, Error> {
        self.blocks.sink(destination)
    }
}

struct DirectEncoder<B> {
    direct: Box<dyn Deflate<B>>,
    line_bytes: u64,
}

impl<B> Encoder<B> for DirectEncoder<B> {
    fn encode(&mut self, batch: &B, piece: &mut Piece) {
        let text_bytes = piece.len() * self.line_bytes;
        let block = piece.block();
        block.text_bytes = text_bytes as u32;
        block.crc = self.direct.deflate(batch, &mut block.stored);
        block.stored_crc = crc32fast::hash(&block.stored);
    }
}

/// Renders the text, and gives it to the container's library.
struct LibraryEncoder<'a, B> {
    text: &'a dyn Text<B>,
    buffer: Vec<u8>,
    compressor: Compressor,
}

impl<B> Encoder<B> for LibraryEncoder<'_, B> {
    fn encode(&mut self, batch: &B, piece: &mut Piece) {
        self.buffer.clear();
        if piece.records.start > 0 {
            self.buffer.extend(self.text.shape().between);
        }
        self.text.render(batch, &mut self.buffer);
        self.compressor.compress(&mut self.buffer, piece.block());
    }
}

/// Looks for an index at the end of a file.
pub(super) fn open(file: SharedFile) -> Result<Opened, Error> {
    let flawed = |flaw| Opened { index_flaw: Some(flaw), ..Opened::default() };
    Ok(match IndexedFile::probe(file)? {
        Probe::Indexed(file) => match Manifest::parse(&file.index().manifest, file.file().path()) {
            Ok(manifest) => Opened {
                seekable: Some(Box::new(file)),
                manifest: Some(manifest),
                ..Opened::default()
            },
            Err(error) => flawed(IndexFlaw::Unusable(error.into())),
        },
        Probe::Unusable(error) => flawed(IndexFlaw::Unusable(Error::from(error).into())),
        Probe::Joined => flawed(IndexFlaw::Joined),
        Probe::Absent => Opened::default(),
    })
}

impl Seekable for IndexedFile {
    fn container(&self) -> Container {
        match self.framing() {
            Framing::TarGz => Container::TarGz,
            Framing::Gzip => Container::Gzip,
            Framing::Zstd => Container::Zstd,
            Framing::Plain => Container::Plain,
        }
    }

    fn count(&self) -> u64 {
        self.index().lines
    }

    fn block_records(&self) -> u64 {
        self.index().block_lines.into()
    }

    fn read(
        &self,
        block: u64,
        wanted: &mut dyn Iterator<Item = u64>,
        decoder: &mut Decoder,
        _: &Progress,
        visit: &mut Visit<'_>,
    ) -> Result<(), Stop> {
        let text = IndexedFile::block(self, block, decoder)?;
        let first = block * self.block_records();
        let line_bytes = self.index().line_bytes as usize;
        for index in wanted {
            let line = &text[(index - first) as usize * line_bytes..][..line_bytes];
            let Some(line) = line.strip_suffix(b"\n") else {
                let place = format!("{}, {}", self.file().path().display(), self.place(index));
                let cause = RecordError::Syntax("its length is wrong".into());
                return Err(Error::Record { place, cause }.into());
            };
            visit(index, Stored::Line(line))?;
        }
        Ok(())
    }

    fn line_bytes(&self) -> Option<u64> {
        Some(self.index().line_bytes.into())
    }

    fn place(&self, index: u64) -> String {
        format!("block {}, line {}", index / self.block_records(), index + 1)
    }

    fn check_rest(&self, _: &Progress) -> Result<(), Error> {
        Ok(self.check_framing()?)
    }
}
