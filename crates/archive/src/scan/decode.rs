//! gzip and zstd streams of several parts, read so that a cut is never taken for the end.

use std::io::{self, BufRead, Read};

use flate2::bufread::GzDecoder;
use zstd::stream::raw::{DParameter, Decoder, Operation};

use crate::framing::{EXTRA_ID, ZSTD_EXTRA, ZSTD_MAGIC, ZSTD_PROMISE, zstd_header_bytes};

/// The largest window that `zstd --long` can ask for: 2 GiB, or 1 GiB on a 32-bit system.
const ZSTD_WINDOW_LOG: u32 = if usize::BITS > 32 { 31 } else { 30 };

/// Skips zero bytes, and says whether anything follows them.
pub(super) fn skip_zeros(input: &mut impl BufRead) -> io::Result<bool> {
    loop {
        let buffer = input.fill_buf()?;
        let held = buffer.len();
        let zeros = buffer.iter().take_while(|&&byte| byte == 0).count();
        input.consume(zeros);
        if zeros < held || held == 0 {
            return Ok(held > 0);
        }
    }
}

/// Every member of a gzip file. Unlike flate2's `MultiGzDecoder`, it allows zeros after each.
pub(super) struct Gzip<R> {
    member: Option<GzDecoder<R>>,
    pub saw_index: bool,
}

impl<R: BufRead> Gzip<R> {
    pub fn new(input: R) -> Self {
        Self { member: Some(GzDecoder::new(input)), saw_index: false }
    }
}

impl<R: BufRead> Read for Gzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.member {
            let read = member.read(buffer)?;
            if read > 0 || buffer.is_empty() {
                return Ok(read);
            }
            let extra = member.header().and_then(|header| header.extra());
            self.saw_index |= extra.is_some_and(|extra| extra.starts_with(&EXTRA_ID));
            let more = skip_zeros(member.get_mut())?;
            self.member =
                self.member.take().filter(|_| more).map(|done| GzDecoder::new(done.into_inner()));
        }
        Ok(0)
    }
}

/// Every frame of a zstd file.
pub(super) struct Zstd<R> {
    input: R,
    decoder: Decoder<'static>,
    /// The first bytes of the frame being read, or `None` between frames.
    head: Option<Vec<u8>>,
    /// Whether a frame has promised an index that has not come yet.
    promised: bool,
    pub saw_index: bool,
}

impl<R: BufRead> Zstd<R> {
    pub fn new(input: R) -> io::Result<Self> {
        let mut decoder = Decoder::new()?;
        decoder.set_parameter(DParameter::WindowLogMax(ZSTD_WINDOW_LOG))?;
        Ok(Self { input, decoder, head: None, promised: false, saw_index: false })
    }

    fn end_frame(&mut self) {
        let head = self.head.take().unwrap_or_default();
        if head.starts_with(&ZSTD_EXTRA) {
            self.promised = false;
            self.saw_index = true;
        } else if head.starts_with(&ZSTD_MAGIC) {
            self.promised |= head[zstd_header_bytes(head[4])..].starts_with(&ZSTD_PROMISE);
        }
    }
}

impl<R: BufRead> Read for Zstd<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        /// Enough for the longest frame header and one block header.
        const HEAD: usize = 21;
        while !buffer.is_empty() {
            if self.head.is_none() && !skip_zeros(&mut self.input)? {
                return if self.promised {
                    Err(io::ErrorKind::UnexpectedEof.into())
                } else {
                    Ok(0)
                };
            }
            let stored = self.input.fill_buf()?;
            let step = self.decoder.run_on_buffers(stored, buffer)?;
            let head = self.head.get_or_insert_default();
            head.extend(&stored[..step.bytes_read.min(HEAD - head.len())]);
            let starved = stored.is_empty();
            self.input.consume(step.bytes_read);
            if step.remaining == 0 {
                self.end_frame();
            } else if starved && step.bytes_written == 0 {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
            if step.bytes_written > 0 {
                return Ok(step.bytes_written);
            }
        }
        Ok(0)
    }
}
