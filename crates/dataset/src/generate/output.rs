//! Where pieces go: a file or a stream, in any container.

use std::io::Write;
use std::path::{Path, PathBuf};

use fleetgen_archive::{Error, Existing, Layout, Target, Writer, is_stream};
use fleetgen_core::Rules;

use super::encoder::Piece;
use crate::{Format, parquet};

/// Where a dataset or a sample is written.
#[non_exhaustive]
pub enum Destination {
    /// Any writer, with a name for messages.
    Stream(Box<dyn Write + Send>, PathBuf),
    /// A file, which bears its name only when complete. A pipe or a device is written in place.
    File(PathBuf, Existing),
}

impl Destination {
    /// Fails if a finished file is in the way, for callers that have long work to do first.
    pub fn check(&self) -> Result<(), crate::Error> {
        match self.regular_file() {
            Some((path, existing)) if !existing.resume => Ok(existing.check(path)?),
            _ => Ok(()),
        }
    }

    /// The file, unless this is a stream, a pipe or a device.
    pub(super) fn regular_file(&self) -> Option<(&Path, Existing)> {
        match self {
            Self::File(path, existing) if !is_stream(path) => Some((path, *existing)),
            _ => None,
        }
    }

    fn target(self) -> Result<Target, Error> {
        match self {
            Self::Stream(out, name) => Ok(Target::Stream(out, name)),
            Self::File(path, existing) => Target::at(&path, existing),
        }
    }
}

/// An open file that takes pieces in order.
pub(crate) enum Output {
    Blocks(Box<Writer>),
    Parquet(Box<parquet::Writer<fleetgen_archive::Output>>, PathBuf),
}

impl Output {
    pub fn blocks(destination: Destination, layout: Layout) -> Result<Self, Error> {
        Ok(Self::Blocks(Box::new(Writer::new(destination.target()?, layout)?)))
    }

    pub fn parquet(
        destination: Destination,
        rules: &Rules,
        format: Format,
        manifest: &[u8],
    ) -> Result<Self, Error> {
        let out = fleetgen_archive::Output::create(destination.target()?)?;
        let name = out.name().to_owned();
        let writer =
            parquet::Writer::new(out, rules, format, manifest).map_err(Error::writing(&name))?;
        Ok(Self::Parquet(Box::new(writer), name))
    }

    /// The pieces that an earlier run left.
    pub fn resumed(&self) -> u64 {
        if let Self::Blocks(writer) = self { writer.blocks() } else { 0 }
    }

    pub fn bytes(&self) -> u64 {
        match self {
            Self::Blocks(writer) => writer.bytes(),
            Self::Parquet(writer, _) => writer.bytes(),
        }
    }

    pub fn push(&mut self, piece: &mut Piece) -> Result<(), Error> {
        match self {
            Self::Blocks(writer) => writer.push(&piece.block),
            Self::Parquet(writer, name) => {
                writer.push(&mut piece.pages).map_err(Error::writing(name))
            }
        }
    }

    /// Completes the file, and returns its size.
    pub fn finish(self) -> Result<u64, Error> {
        match self {
            Self::Blocks(writer) => writer.finish(),
            Self::Parquet(writer, name) => writer.finish().map_err(Error::writing(&name))?.finish(),
        }
    }
}
