//! Checking a file against the boards that its manifest makes.
//!
//! This shows that the file has exactly the boards of its seed, and not only legal ones. It is also
//! quicker than parsing, which is left to name a fault.

use std::sync::Arc;

use fleetgen_archive::{Decoder, Error as FileError};
use fleetgen_core::{Batch, Draw, Method, Progress, Sampler, Seed};

use super::boards::{Checker, Pass};
use super::entry::Entry;
use crate::container::{Seekable, Stored};
use crate::error::{Error, Stop};
use crate::format::{Format, Renderer};
use crate::spec::{Container, Records, Spec, Stream};
use crate::write::has_remade_bytes;

/// The lines that are rendered at once, which stay in the processor's cache.
const RENDERED_LINES: usize = 32;

/// The sampler of the last file, which the other shards of its dataset can use too.
#[derive(Default)]
pub(super) struct SamplerCache {
    stream: Option<Stream>,
    sampler: Option<Arc<Sampler>>,
}

impl SamplerCache {
    /// The sampler of a file's boards, unless making them is impossible or slower than parsing.
    pub fn sampler_of(&mut self, entry: &Entry, progress: &Progress) -> Option<Arc<Sampler>> {
        let spec = entry.spec().filter(|spec| spec.count() > 0)?;
        let stream = spec.stream();
        if stream.records != Records::Boards || entry.game.as_ref() != Some(&stream.game) {
            return None;
        }
        // One sampler serves every seed.
        let key = Stream { seed: Seed(0), ..stream.clone() };
        if self.stream.as_ref() != Some(&key) {
            self.sampler = stream.sampler(progress).ok().map(Arc::new);
            self.stream = Some(key);
        }
        self.sampler.clone().filter(|sampler| {
            let is_crowded = sampler.method() == Method::Tables && !stream.draw.is_exhaustive();
            sampler.stream_version() == spec.stream_version() && !sampler.is_slow() && !is_crowded
        })
    }
}

impl Entry {
    /// Fails unless the file has exactly the boards of its spec.
    pub(super) fn compare_with_remade(
        &self,
        file: &dyn Seekable,
        sampler: &Arc<Sampler>,
        pass: &Pass<'_>,
        progress: &Progress,
    ) -> Result<(), Error> {
        let spec = self.spec().expect("only a file with a spec has a sampler");
        let workers = pass.inputs.workers;
        // The first block is always decoded, to show that the bytes mean those boards. Gzip's other
        // blocks are inflated too, which checks them against CRCs made from the boards alone.
        let is_parquet = spec.encoding().container() == Container::Parquet;
        let mut is_remade = false;
        if is_quicker_to_write(spec, file) {
            file.check_rest(progress)?;
            let remaking = if is_parquet { progress } else { &progress.uncounted() };
            is_remade = has_remade_bytes(self.path(), spec, sampler, workers, remaking)?;
        }
        let is_counted = is_remade && is_parquet;
        let blocks = 0..if is_counted { 1 } else { file.blocks() };
        let renderer = &Renderer::new(spec.rules(), spec.encoding().format())?;
        let worker = || {
            let mut decoder = Decoder::default();
            let mut checker = Checker::new(self, pass);
            let mut found = checker.new_chunk();
            let mut made = Batch::new(spec.rules());
            move |block, _: &mut ()| -> Result<(), Stop> {
                let mut rows = file.block(block);
                if !is_counted {
                    let bytes = self.bytes.unwrap_or(0) / file.blocks();
                    progress.advance(rows.end - rows.start, bytes);
                }
                if is_remade && block > 0 {
                    progress.check().map_err(Error::from)?;
                    // Reading checks the CRC, although no line is wanted.
                    let no_lines = &mut std::iter::empty();
                    return file.read(block, no_lines, &mut decoder, progress, &mut |_, _| Ok(()));
                }
                let start = spec.range().start;
                let indices = start + rows.start..start + rows.end;
                sampler
                    .fill(spec.stream().seed, indices, &mut made, progress)
                    .map_err(Error::from)?;
                if has_lines(file, block, &made, renderer, &mut decoder, progress)? {
                    return Ok(());
                }
                found.clear();
                checker.add_block(file, block, &mut rows, &mut decoder, progress, &mut found)?;
                if found.boards == made {
                    return Ok(());
                }
                let pairs = found.boards.iter().zip(made.iter());
                let equal = pairs.take_while(|(found, made)| found == made).count();
                let place = file.place(file.block(block).start + equal as u64);
                let fault = format!("{place} is a legal board, but not the one of its manifest");
                Err(Error::from(FileError::damaged(self.path(), fault)).into())
            }
        };
        Stop::settle(workers.ordered(blocks, worker, |_| Ok(()))).map(drop)
    }
}

/// Whether writing a file again is quicker than comparing its records with the boards.
fn is_quicker_to_write(spec: &Spec, file: &dyn Seekable) -> bool {
    /// The direct encoder takes any line of cells up to this length.
    const SHORT_LINE_BYTES: u64 = 4096;
    let encoding = spec.encoding();
    match (encoding.container(), encoding.format()) {
        (Container::Parquet, Format::Ships) => spec.stream().draw == Draw::Ordered,
        (Container::TarGz | Container::Gzip, Format::Cells) => {
            let has_short_lines = file.line_bytes().is_some_and(|bytes| bytes <= SHORT_LINE_BYTES);
            encoding.level().is_none() && has_short_lines
        }
        _ => false,
    }
}

/// Whether a block is made of lines, which are exactly those of some boards.
fn has_lines(
    file: &dyn Seekable,
    block: u64,
    boards: &Batch,
    renderer: &Renderer,
    decoder: &mut Decoder,
    progress: &Progress,
) -> Result<bool, Error> {
    let Some(line_bytes) = file.line_bytes().map(|bytes| bytes as usize) else { return Ok(false) };
    let ships = boards.placements().len() / boards.len();
    let mut unrendered = boards.placements().chunks(RENDERED_LINES * ships);
    let mut text = Vec::new();
    let mut offset = 0;
    let read = file.read(block, &mut file.block(block), decoder, progress, &mut |_, stored| {
        if offset == text.len() {
            text.clear();
            offset = 0;
            renderer.render_placements(unrendered.next().unwrap_or_default(), &mut text);
        }
        let expected = text.get(offset..offset + line_bytes - 1);
        offset += line_bytes;
        match stored {
            Stored::Line(line) if Some(line) == expected => Ok(()),
            _ => Err(Stop::Enough),
        }
    });
    Ok(Stop::settle(read)?.is_some())
}
