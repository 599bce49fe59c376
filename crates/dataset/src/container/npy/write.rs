//! Records as an array of `uint8`.

use fleetgen_archive::{Compressor, Destination, Framing};

use super::MAGIC;
use crate::container::lines::Blocks;
use crate::container::{Codec, Encoder, FileHeader, Piece, Sink, Sizes};
use crate::error::{Error, SpecError};
use crate::form::Array;

/// The length of our header, which leaves the data aligned for memory mapping.
const HEADER_BYTES: usize = 128;

/// The header of version 1.0. Its exact bytes are pinned, so no library writes it.
fn header(records: u64, shape: &[usize]) -> Vec<u8> {
    let sides: Vec<String> = shape.iter().map(usize::to_string).collect();
    let shape = format!("({records}, {})", sides.join(", "));
    let fields = format!("{{'descr': '|u1', 'fortran_order': False, 'shape': {shape}, }}");
    let text = format!("{fields:<width$}\n", width = HEADER_BYTES - MAGIC.len() - 5);
    [MAGIC, &[1, 0], &(text.len() as u16).to_le_bytes(), text.as_bytes()].concat()
}

struct ArrayCodec<B> {
    blocks: Blocks,
    array: Box<dyn Array<B>>,
    header: Vec<u8>,
    record_bytes: usize,
    file_bytes: u64,
}

pub(in crate::container) fn codec<'a, B: 'a>(
    array: Box<dyn Array<B>>,
    file: FileHeader,
) -> Result<Box<dyn Codec<B> + 'a>, Error> {
    let header = header(file.records, &array.shape());
    let record_bytes: usize = array.shape().iter().product();
    let raw_bytes = file.records.checked_mul(record_bytes as u64);
    let file_bytes = raw_bytes.and_then(|bytes| bytes.checked_add(header.len() as u64));
    let file_bytes = file_bytes.ok_or(SpecError::TooLarge)?;
    let blocks = Blocks::new(Framing::Plain, file, record_bytes, file_bytes);
    Ok(Box::new(ArrayCodec { blocks, array, header, record_bytes, file_bytes }))
}

impl<B> Codec<B> for ArrayCodec<B> {
    fn sizes(&self) -> Sizes {
        Sizes {
            block_records: self.blocks.block_records,
            raw_bytes: Some(self.file_bytes - self.header.len() as u64),
            file_bytes: Some(self.file_bytes),
        }
    }

    fn encoder(&self) -> Box<dyn Encoder<B> + '_> {
        let compressor = self.blocks.compressor(0);
        Box::new(ArrayEncoder { codec: self, buffer: Vec::new(), compressor })
    }

    fn sink(&self, destination: Destination) -> Result<Box<dyn Sink>, Error> {
        self.blocks.sink(destination)
    }
}

struct ArrayEncoder<'a, B> {
    codec: &'a ArrayCodec<B>,
    buffer: Vec<u8>,
    /// It compresses nothing, and adds the CRC that the journal needs.
    compressor: Compressor,
}

impl<B> Encoder<B> for ArrayEncoder<'_, B> {
    fn encode(&mut self, batch: &B, piece: &mut Piece) {
        let header = if piece.records.start == 0 { &self.codec.header[..] } else { &[] };
        self.buffer.resize(header.len() + piece.len() as usize * self.codec.record_bytes, 0);
        let (start, records) = self.buffer.split_at_mut(header.len());
        start.copy_from_slice(header);
        self.codec.array.fill(batch, records);
        self.compressor.compress(&mut self.buffer, piece.block());
    }
}
