//! NumPy's `.npy` format, for arrays of `uint8`.

use fleetgen_archive::{
    Compressor, Container as Framing, Decoder, Error as FileError, SharedFile, Target,
};
use fleetgen_core::{Progress, Size};
use npyz::{DType, NpyHeader, Order, TypeChar};

use super::lines::Blocks;
use super::{
    Container, Encoder, FileSpec, Opened, Piece, Plan, Seekable, Sink, Sizes, Stored, Visit,
};
use crate::form::Array;
use crate::{Error, Format, SettingsError};

pub(super) const MAGIC: &[u8] = b"\x93NUMPY";

/// The length of our header, which leaves the data aligned for memory mapping.
const HEADER_BYTES: usize = 128;

/// The longest header that is read.
const MOST_HEADER_BYTES: u64 = 4096;

/// The bytes of boards that are read together.
const READ_BYTES: u64 = 1 << 16;

/// The header of version 1.0. Its exact bytes are pinned, so no library writes it.
fn header(records: u64, shape: &[usize]) -> Vec<u8> {
    let sides: Vec<String> = shape.iter().map(usize::to_string).collect();
    let shape = format!("({records}, {})", sides.join(", "));
    let fields = format!("{{'descr': '|u1', 'fortran_order': False, 'shape': {shape}, }}");
    let text = format!("{fields:<width$}\n", width = HEADER_BYTES - MAGIC.len() - 5);
    [MAGIC, &[1, 0], &(text.len() as u16).to_le_bytes(), text.as_bytes()].concat()
}

struct ArrayPlan<B> {
    blocks: Blocks,
    array: Box<dyn Array<B>>,
    header: Vec<u8>,
    record_bytes: usize,
    file_bytes: u64,
}

pub(super) fn plan<'a, B: 'a>(
    array: Box<dyn Array<B>>,
    file: FileSpec,
) -> Result<Box<dyn Plan<B> + 'a>, Error> {
    let header = header(file.records, &array.shape());
    let record_bytes: usize = array.shape().iter().product();
    let raw_bytes = file.records.checked_mul(record_bytes as u64);
    let file_bytes = raw_bytes.and_then(|bytes| bytes.checked_add(header.len() as u64));
    let file_bytes = file_bytes.ok_or(SettingsError::TooLarge)?;
    let blocks = Blocks::new(Framing::Plain, file, record_bytes, file_bytes);
    Ok(Box::new(ArrayPlan { blocks, array, header, record_bytes, file_bytes }))
}

impl<B> Plan<B> for ArrayPlan<B> {
    fn sizes(&self) -> Sizes {
        Sizes {
            block_records: self.blocks.block_records,
            raw_bytes: Some(self.file_bytes - self.header.len() as u64),
            file_bytes: Some(self.file_bytes),
        }
    }

    fn encoder(&self) -> Box<dyn Encoder<B> + '_> {
        let compressor = self.blocks.compressor(0);
        Box::new(ArrayEncoder { plan: self, buffer: Vec::new(), compressor })
    }

    fn sink(&self, target: Target) -> Result<Box<dyn Sink>, Error> {
        self.blocks.sink(target)
    }
}

struct ArrayEncoder<'a, B> {
    plan: &'a ArrayPlan<B>,
    buffer: Vec<u8>,
    /// It compresses nothing, and adds the CRC that the journal needs.
    compressor: Compressor,
}

impl<B> Encoder<B> for ArrayEncoder<'_, B> {
    fn encode(&mut self, batch: &B, piece: &mut Piece) {
        let header = if piece.records.start == 0 { &self.plan.header[..] } else { &[] };
        self.buffer.resize(header.len() + piece.len() as usize * self.plan.record_bytes, 0);
        let (start, records) = self.buffer.split_at_mut(header.len());
        start.copy_from_slice(header);
        self.plan.array.fill(batch, records);
        self.compressor.compress(&mut self.buffer, piece.block());
    }
}

/// An array of shape (boards, height, width) in a file.
struct ArrayFile {
    file: SharedFile,
    data_start: u64,
    boards: u64,
    size: Size,
}

pub(super) fn open(file: SharedFile) -> Result<Opened, Error> {
    let path = file.path();
    let unsupported = || {
        let kind = "a NumPy (not C-ordered uint8 of shape (boards, height, width))";
        FileError::Unsupported { path: path.into(), kind }
    };
    let mut head = vec![0; file.bytes().min(MOST_HEADER_BYTES) as usize];
    file.read(0, &mut head)?;
    let text = header_text(&head);
    if !is_safe_to_parse(&text) {
        return Err(unsupported().into());
    }
    let mut rest = &head[..];
    let header = NpyHeader::from_reader(&mut rest).ok().filter(|_| !has_leading_zero(&text));
    let header =
        header.ok_or_else(|| FileError::damaged(path, "its header is incomplete or malformed"))?;
    let data_start = (head.len() - rest.len()) as u64;
    let (boards, size) = boards_and_size(&header).ok_or_else(unsupported)?;
    let promised = u128::from(boards) * size.area() as u128 + u128::from(data_start);
    if promised != file.bytes().into() {
        let fault = format!("its header promises {promised} bytes, and it has {}", file.bytes());
        return Err(FileError::damaged(path, fault).into());
    }
    let array = ArrayFile { file, data_start, boards, size };
    Ok(Opened { seekable: Some(Box::new(array)), ..Opened::default() })
}

/// The text of a header.
fn header_text(head: &[u8]) -> String {
    /// The text follows the magic, the version and its own length, and ends with a line feed.
    const LONGEST_PREFIX: usize = 12;
    let text = String::from_utf8_lossy(head.get(LONGEST_PREFIX..).unwrap_or_default());
    text.lines().next().unwrap_or_default().into()
}

fn numbers(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty())
}

/// The parser's time can double with each level of brackets, and it multiplies the sides of the
/// shape with no check for overflow. No array of boards comes near either.
fn is_safe_to_parse(text: &str) -> bool {
    const MOST_BRACKETS: usize = 8;
    let mut sides = numbers(text).filter_map(|digits| digits.parse().ok()).filter(|&side| side > 0);
    let product = sides.try_fold(1, u64::checked_mul);
    text.matches(['(', '[', '{']).count() <= MOST_BRACKETS && product.is_some()
}

/// The parser takes a number such as `010`, which NumPy refuses.
fn has_leading_zero(text: &str) -> bool {
    numbers(text).any(|digits| digits.len() > 1 && digits.starts_with('0'))
}

fn boards_and_size(header: &NpyHeader) -> Option<(u64, Size)> {
    let DType::Plain(kind) = header.dtype() else { return None };
    let is_bytes = kind.type_char() == TypeChar::Uint && kind.size_field() == 1;
    match *header.shape() {
        [boards, height, width] if is_bytes && header.order() == Order::C => {
            Some((boards, Size::new(width.try_into().ok()?, height.try_into().ok()?).ok()?))
        }
        _ => None,
    }
}

impl Seekable for ArrayFile {
    fn container(&self) -> Container {
        Container::Npy
    }

    fn boards(&self) -> u64 {
        self.boards
    }

    fn block_boards(&self) -> u64 {
        READ_BYTES / self.size.area() as u64
    }

    fn read(
        &self,
        block: u64,
        wanted: &mut dyn Iterator<Item = u64>,
        _: &mut Decoder,
        _: &Progress,
        visit: &mut Visit<'_>,
    ) -> Result<(), Error> {
        let boards = self.block(block);
        let area = self.size.area();
        let mut cells = vec![0; (boards.end - boards.start) as usize * area];
        self.file.read(self.data_start + boards.start * area as u64, &mut cells)?;
        for index in wanted {
            let own = &cells[(index - boards.start) as usize * area..][..area];
            visit(index, Stored::Cells(self.size, own))?;
        }
        Ok(())
    }

    fn format(&self) -> Option<Format> {
        Some(Format::Cells)
    }

    fn bare_size(&self) -> Option<Size> {
        Some(self.size)
    }
}
