//! The bytes of each kind of file: one module for each way of storing records.

mod interface;
mod lines;
mod npy;
#[cfg(feature = "parquet")]
mod parquet;
#[cfg(not(feature = "parquet"))]
#[path = "no_parquet.rs"]
mod parquet;
mod plain;

use std::path::Path;

use fleetgen_archive::{Decoder, Error as FileError, Framing, SharedFile};
use fleetgen_core::{Batch, Progress};
use fleetgen_import::{Clues, Parser};

pub use self::parquet::each_object;
pub(crate) use interface::{
    Codec, Encoder, FileHeader, IndexFlaw, Opened, Piece, Seekable, Sink, Sizes, Stored, Visit,
};
#[cfg(feature = "parquet")]
use interface::{PageSummary, Rows};
pub(crate) use plain::PlainLines;

use crate::error::{Error, Stop};
use crate::form::{Form, Forms};
use crate::format::{Renderer, positions};
use crate::spec::{Container, Records, Spec};

/// The level of compression where none is chosen and no direct encoder applies.
pub(crate) const DEFAULT_LEVEL: u32 = 3;

/// The codec for one file. `sample` gives up to some number of the file's first records.
///
/// # Panics
/// If the records lack the form that the container needs. An `Encoding` rules that out.
pub(crate) fn codec<'a, B: 'a>(
    forms: Forms<B>,
    file: FileHeader,
    sample: &dyn Fn(u64) -> Result<B, Error>,
) -> Result<Box<dyn Codec<B> + 'a>, Error> {
    const CHECKED: &str = "the records have the form that the container needs";
    let framing = match file.container {
        Container::Npy => return npy::codec(forms.array.expect(CHECKED), file),
        Container::Parquet => return parquet::codec(forms.table.expect(CHECKED), file),
        Container::TarGz => Framing::TarGz,
        Container::Gzip => Framing::Gzip,
        Container::Zstd => Framing::Zstd,
        Container::Plain => Framing::Plain,
    };
    lines::codec(framing, forms.text.expect(CHECKED), file, sample)
}

/// Opens a regular file in whatever container its first bytes show.
pub(crate) fn open(file: SharedFile, clues: &Clues) -> Result<Opened, Error> {
    let mut head = vec![0; file.bytes().min(8) as usize];
    file.read(0, &mut head)?;
    let path = file.path().to_owned();
    let opened = if head.starts_with(npy::MAGIC) {
        npy::open(file, clues)?
    } else if head.starts_with(b"PAR1") {
        parquet::open(file, clues)?
    } else {
        lines::open(file)?
    };
    if opened.seekable.is_some() && !clues.hints.table.filters.is_empty() {
        let expected = "choose its rows by shots, a grid or a split, and not by a column";
        return Err(Error::NotBoards { path, found: "fleetgen's own records".into(), expected });
    }
    Ok(opened)
}

impl Opened {
    /// The spec that remakes the file, if it states one.
    pub fn spec(&self) -> Option<&Spec> {
        self.manifest.as_ref()?.spec.as_ref()
    }

    /// Fails if the file has an index that is corrupt or too new.
    pub fn check_index(&self) -> Result<(), Error> {
        match &self.index_flaw {
            Some(IndexFlaw::Unusable(error)) => Err(Error::Index(error.clone())),
            Some(IndexFlaw::Joined) | None => Ok(()),
        }
    }

    /// Fails if the file's records are not those that its spec describes.
    ///
    /// This compares their number and their length. If no checksum covers the manifest, it also
    /// compares the first boards.
    pub fn check_manifest(&self, path: &Path, progress: &Progress) -> Result<(), Error> {
        let Some((spec, file)) = self.spec().zip(self.seekable.as_deref()) else { return Ok(()) };
        let line_bytes = file.line_bytes();
        if file.count() != spec.count()
            || (line_bytes.is_some() && line_bytes != line_bytes_of(spec))
        {
            return Err(FileError::damaged(path, "its manifest and its index disagree").into());
        }
        if !file.is_sealed() && !starts_as_stated(file, spec, progress)? {
            return Err(FileError::damaged(path, "its boards are not those of its manifest").into());
        }
        Ok(())
    }
}

/// The length of a line in an indexed file with this spec.
fn line_bytes_of(spec: &Spec) -> Option<u64> {
    let shape = match spec.stream().records {
        Records::Boards => Renderer::new(spec.rules(), spec.encoding().format()).ok()?.shape(),
        Records::Positions(kind) => positions::forms(spec.rules(), kind, Form::Lines).text?.shape(),
        Records::Puzzles(_) => return None,
    };
    Some(shape.record_bytes as u64)
}

/// Whether the first boards of a file are those that a spec makes.
fn starts_as_stated(file: &dyn Seekable, spec: &Spec, progress: &Progress) -> Result<bool, Error> {
    const COMPARED: u64 = 16;
    let count = COMPARED.min(file.count());
    let sampler = spec.stream().sampler(progress);
    progress.check()?;
    let Ok(sampler) = sampler else { return Ok(false) };
    if count == 0 || sampler.stream_version() != spec.stream_version() {
        return Ok(true);
    }
    let mut parser = Parser::new(spec.rules());
    let mut found = Batch::new(spec.rules());
    let read =
        file.read(0, &mut (0..count), &mut Decoder::default(), progress, &mut |_, stored| {
            found.push(stored.board(&mut parser).map_err(|_| Stop::Enough)?);
            Ok(())
        });
    Stop::settle(read)?;
    let start = spec.range().start;
    let mut made = Batch::new(spec.rules());
    let is_made = sampler.fill(spec.stream().seed, start..start + count, &mut made, progress);
    progress.check()?;
    Ok(is_made.is_ok() && made == found)
}
