//! The making of one file.

use std::ops::Range;
use std::path::Path;

use fleetgen_archive::{Layout, SharedFile};
use fleetgen_core::{Batch, Progress, Sampler};

use super::encoder::{Encoding, Piece};
use super::output::{Destination, Output};
use crate::{Container, Error, Manifest, Threads};

/// The name of the file in a tar.
pub(crate) const MEMBER: &str = "boards.jsonl";

/// The boards from which the direct encoder makes its codes.
const TRAINING_BOARDS: u64 = 1024;

/// The boards in a piece where each can take milliseconds.
const SLOW_PIECE_BOARDS: u64 = 64;

pub(super) struct Part<'a> {
    pub manifest: Manifest,
    pub encoding: Encoding,
    sampler: &'a Sampler,
}

impl<'a> Part<'a> {
    /// `block_lines` is that of an unfinished run, which another version may have chosen.
    pub fn new(
        manifest: Manifest,
        sampler: &'a Sampler,
        block_lines: Option<u32>,
        progress: &Progress,
    ) -> Result<Self, Error> {
        let Manifest { format, container, level, .. } = manifest;
        let mut encoding =
            Encoding::new(manifest.rules(), format, container, level, manifest.boards())?;
        if let Some(lines) = block_lines {
            encoding.piece_boards = lines.into();
        } else if sampler.is_slow() {
            encoding.piece_boards = encoding.piece_boards.min(SLOW_PIECE_BOARDS);
        }
        if matches!(container, Container::TarGz | Container::Gzip)
            && level.is_none()
            && manifest.boards() > 0
        {
            let (mut sample, start) = (Batch::new(manifest.rules()), manifest.range().start);
            let boards = manifest.boards().min(encoding.piece_boards).min(TRAINING_BOARDS);
            sampler.fill(manifest.seed, start..start + boards, &mut sample, progress)?;
            encoding.go_direct(format, &sample);
        }
        Ok(Self { manifest, encoding, sampler })
    }

    pub fn pieces(&self) -> u64 {
        self.encoding.pieces(self.manifest.boards())
    }

    /// The boards of a piece, as places in the seed's stream.
    pub fn boards(&self, piece: u64) -> Range<u64> {
        let Range { start, end } = self.manifest.range();
        let edge = |piece: u64| {
            start.saturating_add(piece.saturating_mul(self.encoding.piece_boards)).min(end)
        };
        edge(piece)..edge(piece + 1)
    }

    pub fn open(&self, destination: Destination) -> Result<Output, Error> {
        let (manifest, encoding) = (&self.manifest, &self.encoding);
        if manifest.container == Container::Parquet {
            return Ok(Output::parquet(
                destination,
                manifest.rules(),
                manifest.format,
                &manifest.to_bytes(),
            )?);
        }
        // Each shard has its own name inside, so that all can be unpacked into one folder.
        let member = manifest.shard.map_or(MEMBER.into(), |shard| shard.path(Path::new(MEMBER)));
        let catalog = encoding.catalog(manifest.to_bytes(), manifest.boards());
        let (container, text_bytes) =
            (manifest.container.framing(), encoding.raw_bytes.unwrap_or(0));
        let layout = Layout {
            container,
            member: member.display().to_string(),
            text_bytes,
            catalog: Some(catalog),
        };
        Ok(Output::blocks(destination, layout)?)
    }

    /// A function for one thread that makes any piece.
    pub fn maker(&self, progress: &Progress) -> impl FnMut(u64, &mut Piece) -> Result<(), Error> {
        let (mut encode, mut batch) = (self.encoding.encoder(), Batch::new(self.manifest.rules()));
        move |at, piece| {
            self.sampler.fill(self.manifest.seed, self.boards(at), &mut batch, progress)?;
            encode(&batch, at == 0, piece);
            Ok(())
        }
    }

    /// Writes the file, and returns its size and the boards that an earlier run had left.
    pub fn write(
        &self,
        destination: Destination,
        threads: Threads,
        progress: &Progress,
    ) -> Result<(u64, u64), Error> {
        let mut output = self.open(destination)?;
        let first = output.resumed();
        let resumed = self.boards(first).start - self.manifest.range().start;
        progress.advance(resumed, output.bytes());
        let take = |piece: &mut Piece| {
            let before = output.bytes();
            output.push(piece)?;
            progress.advance(piece.boards, output.bytes() - before);
            Ok::<_, Error>(())
        };
        threads.workers().ordered(first..self.pieces(), || self.maker(progress), take)?;
        progress.check()?;
        Ok((output.finish()?, resumed))
    }

    /// Whether a file with no room for a manifest is this one, going by its length and its ends.
    pub fn looks_like(&self, path: &Path, progress: &Progress) -> Result<bool, Error> {
        let (file, mut make, mut piece) =
            (SharedFile::open(path)?, self.maker(progress), Piece::default());
        let header = match self.manifest.container {
            Container::Npy => {
                crate::npy::header(self.manifest.boards(), self.manifest.rules().size()).len()
            }
            _ => 0,
        };
        if self.encoding.raw_bytes.is_some_and(|bytes| bytes + header as u64 != file.bytes()) {
            return Ok(false);
        }
        for at in [0, self.pieces().saturating_sub(1)] {
            make(at, &mut piece)?;
            let mut found = vec![0; piece.block.stored.len()];
            let Some(last) = file.bytes().checked_sub(found.len() as u64) else { return Ok(false) };
            file.read(if at == 0 { 0 } else { last }, &mut found)?;
            if found != piece.block.stored || (self.pieces() <= 1 && last > 0) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
