//! The files of a conversion, with the manifests that they inherit.

use std::ops::Range;

use fleetgen_core::{Batch, Game, Progress};

use super::{Conversion, Survey};
use crate::container::FileSpec;
use crate::format::Order;
use crate::manifest::Origin;
use crate::write::{FileWriter, Source, member_name};
use crate::{Destination, Error, Format, Manifest, Report, Shard};

/// The boards of a conversion, counted from its first.
pub(super) trait Supply: Sync {
    /// Appends some boards to a batch. Once a board has been taken, it is not asked for again.
    fn copy(
        &self,
        boards: Range<u64>,
        usage: Use,
        batch: &mut Batch,
        progress: &Progress,
    ) -> Result<(), Error>;
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Use {
    Peek,
    Take,
}

/// Each shard of some number, or else the one file that is no shard.
pub(super) fn shards(of: Option<u32>) -> impl Iterator<Item = Option<Shard>> {
    (1..=of.unwrap_or(1)).map(move |number| of.map(|of| Shard { number, of }))
}

/// The boards of one file.
struct Part<'a> {
    supply: &'a dyn Supply,
    game: &'a Game,
    /// The place of its first board in the supply.
    start: u64,
}

impl Part<'_> {
    fn copy(
        &self,
        boards: Range<u64>,
        usage: Use,
        batch: &mut Batch,
        progress: &Progress,
    ) -> Result<(), Error> {
        batch.clear();
        self.supply.copy(self.start + boards.start..self.start + boards.end, usage, batch, progress)
    }
}

impl Source for Part<'_> {
    type Batch = Batch;

    fn new_batch(&self) -> Batch {
        Batch::new(self.game.rules())
    }

    fn fill(
        &self,
        boards: Range<u64>,
        batch: &mut Batch,
        progress: &Progress,
    ) -> Result<(), Error> {
        self.copy(boards, Use::Take, batch, progress)
    }

    fn peek(
        &self,
        boards: Range<u64>,
        batch: &mut Batch,
        progress: &Progress,
    ) -> Result<(), Error> {
        self.copy(boards, Use::Peek, batch, progress)
    }
}

/// What is to be written.
pub(super) struct Outputs<'a> {
    pub conversion: &'a Conversion,
    pub survey: &'a Survey,
    pub format: Format,
    pub game: Game,
    /// The places of the boards among those of the files that are read.
    pub range: Range<u64>,
}

impl Outputs<'_> {
    pub fn write(
        &self,
        supply: impl Supply,
        destination: Destination,
        progress: &Progress,
    ) -> Result<Report, Error> {
        let mut report = Report { boards: self.range.end - self.range.start, ..Report::default() };
        progress.expect(report.boards);
        let Some((path, existing)) = destination.regular_file() else {
            report.bytes = self.write_file(&supply, None, destination, progress)?;
            return Ok(report);
        };
        for shard in shards(self.conversion.shards) {
            let path = shard.map_or(path.into(), |shard| shard.path(path));
            report.bytes += self.write_file(
                &supply,
                shard,
                Destination::File(path.clone(), existing),
                progress,
            )?;
            report.files.push(path);
        }
        Ok(report)
    }

    fn write_file(
        &self,
        supply: &dyn Supply,
        shard: Option<Shard>,
        destination: Destination,
        progress: &Progress,
    ) -> Result<u64, Error> {
        let Conversion { container, level, ref inputs, .. } = *self.conversion;
        let all = 0..self.range.end - self.range.start;
        let own = shard.map_or(all.clone(), |shard| shard.of_range(&all));
        let manifest = self.manifest(shard);
        let unseeded = || Origin::of_sample(&self.game, self.survey.split, self.survey.guessed);
        let file = FileSpec {
            records: own.end - own.start,
            level,
            manifest: Some(manifest.as_ref().map_or_else(unseeded, Manifest::to_bytes)),
            member: member_name(
                crate::Records::Boards,
                manifest.as_ref().map_or(shard, |manifest| manifest.shard),
            ),
            is_resumable: false,
            earlier_block_records: None,
            most_block_records: u64::MAX,
        };
        let order = manifest.map_or(Order::Any, |manifest| manifest.draw.into());
        let forms = self.format.forms(self.game.rules(), order)?;
        let part = Part { supply, game: &self.game, start: own.start };
        let writer = FileWriter::new(part, forms, container, file, progress)?;
        Ok(writer.write(destination, inputs.threads, progress)?.bytes)
    }

    /// The manifest that remakes a file, if its boards are part of a seed's stream. A shard that is
    /// converted whole stays that shard.
    fn manifest(&self, shard: Option<Shard>) -> Option<Manifest> {
        let Conversion { container, level, .. } = *self.conversion;
        let read = self.survey.manifest.clone()?;
        let start = read.range().start;
        let whole = start + self.range.start..start + self.range.end;
        let restyled = Manifest { format: self.format, container, level, ..read };
        if shard.is_none() && whole == restyled.range() {
            return Some(restyled);
        }
        Some(Manifest { whole, shard, ..restyled })
    }
}
