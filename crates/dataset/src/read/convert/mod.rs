//! Copying the boards of any files, in order, into any container and format.
//!
//! Most containers need the number of boards before their first byte. Where the files state theirs,
//! a thread reads ahead of the writer. Otherwise the boards go first into a temporary file, unless
//! the output is plain text, which is written as it is read.

mod feed;
mod output;
mod spool;
mod survey;

use std::io::Write;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::mpsc;
use std::thread;

use feed::Feed;
use fleetgen_archive::{Error as FileError, Output, is_stream, make_parents};
use fleetgen_core::{Game, Interrupted, Progress};
use fleetgen_import::Detail;
use output::Outputs;
use spool::Spool;
use survey::Survey;

use super::boards::Totals;
use super::{Boards, Extent, Inputs};
use crate::{
    Amount, Container, Destination, Error, Fault, Format, Renderer, Report, SettingsError, Shard,
};

/// The settings of a conversion, not yet checked. [`Files::convert`](crate::Files::convert) is the
/// shorter way.
///
/// ```
/// use fleetgen_core::{Progress, Rules};
/// use fleetgen_dataset::{Amount, Container, Conversion, Dataset, Destination, Existing, Inputs};
///
/// let folder = tempfile::tempdir()?;
/// let all = folder.path().join("all.tar.gz");
/// Dataset::builder(Rules::classic()).boards(1000).seed(7).build()?.write(&all)?;
///
/// let mut conversion = Conversion::new(Inputs::new([all]), Container::Zstd);
/// conversion.start = 900;
/// conversion.amount = Amount::Boards(50);
/// let part = folder.path().join("part.jsonl.zst");
/// conversion.run(Destination::File(part.clone(), Existing::default()), &Progress::new())?;
///
/// let manifest = fleetgen_dataset::info(&part, &Progress::new())?.manifest.unwrap();
/// assert_eq!((manifest.seed.0, manifest.range()), (7, 900..950));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Conversion {
    /// The files to read.
    pub inputs: Inputs,
    /// The place of the first board among those of all the files.
    pub start: u64,
    /// How many boards.
    pub amount: Amount,
    /// How many files to write, with numbered names after that of the destination.
    pub shards: Option<u32>,
    /// The record format. Without one, it is the one that the files state, or else `cells`.
    pub format: Option<Format>,
    /// The container.
    pub container: Container,
    /// A level for the container's library.
    pub level: Option<u32>,
}

/// What a conversion did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Converted {
    /// What was written.
    pub report: Report,
    /// Things worth knowing about the files that were read.
    pub notes: Vec<String>,
}

impl Conversion {
    /// All the boards of some files, into one file.
    pub fn new(inputs: Inputs, container: Container) -> Self {
        Self {
            inputs,
            start: 0,
            amount: Amount::All,
            shards: None,
            format: None,
            container,
            level: None,
        }
    }

    /// Reads and writes, and makes any folders that are missing. Memory does not grow with the files.
    pub fn run(&self, destination: Destination, progress: &Progress) -> Result<Converted, Error> {
        let mut notes = Vec::new();
        let inputs = self.inputs.expanded(&mut notes, progress)?;
        self.check(&inputs, &destination)?;
        let survey = Survey::of(&inputs, &mut notes, progress)?;
        let stored = survey.format.filter(|&format| self.container.check(format).is_ok());
        let format = self.format.or(stored).unwrap_or_default();
        self.container.check(format)?;
        self.container.check_level(format, self.level)?;
        destination.regular_file().map_or(Ok(()), |(path, _)| make_parents(path))?;

        let mut run = Run {
            conversion: self,
            inputs: &inputs,
            survey: &survey,
            format,
            notes,
            detail: Detail::Names,
        };
        let report = match survey.known() {
            Some((game, boards)) => {
                run.pipe(game, self.range_of(boards)?, destination, progress)?
            }
            None if self.container.is_text() && self.shards.is_none() => {
                run.stream(destination, progress)?
            }
            None => run.spool(destination, progress)?,
        };
        Ok(Converted { report, notes: run.notes })
    }

    /// The checks that need no file to be opened.
    fn check(&self, inputs: &Inputs, destination: &Destination) -> Result<(), Error> {
        let Some((path, existing)) = destination.regular_file() else {
            return self
                .shards
                .map_or(Ok(()), |_| Err(SettingsError::NeedsFile("sharding").into()));
        };
        self.shards.map(|of| Shard::new(1, of)).transpose()?;
        let mut taken = Vec::new();
        for shard in output::shards(self.shards) {
            let path = shard.map_or(path.into(), |shard| shard.path(path));
            existing.check(&path)?;
            taken.extend(path.canonicalize());
        }
        taken.sort_unstable();
        let is_taken = |path: &&PathBuf| {
            !is_stream(path)
                && path.canonicalize().is_ok_and(|path| taken.binary_search(&path).is_ok())
        };
        match inputs.paths.iter().find(is_taken) {
            Some(path) => Err(SettingsError::InputAsOutput(path.clone()).into()),
            None => Ok(()),
        }
    }

    /// The boards that are wanted, however many there are.
    fn wanted(&self) -> Range<u64> {
        self.start..self.start.saturating_add(self.amount.at_most())
    }

    /// The boards that are wanted of some number. It fails if they are not all there.
    fn range_of(&self, boards: u64) -> Result<Range<u64>, SettingsError> {
        let start = self.start;
        let too_many = |wanted| SettingsError::TooMany { wanted, start, count: boards.into() };
        match self.amount {
            Amount::All if start < boards || start == 0 => Ok(start..boards),
            Amount::All => Err(too_many(1)),
            Amount::Boards(_) if self.wanted().end <= boards => Ok(self.wanted()),
            Amount::Boards(wanted) => Err(too_many(wanted)),
        }
    }
}

/// A conversion under way.
struct Run<'a> {
    conversion: &'a Conversion,
    inputs: &'a Inputs,
    survey: &'a Survey,
    format: Format,
    notes: Vec<String>,
    /// The least that any board has said about its ships.
    detail: Detail,
}

impl<'a> Run<'a> {
    /// Gives the wanted boards to `take`, and returns their game and their places.
    fn read(
        &mut self,
        progress: &Progress,
        take: &mut (dyn FnMut(Boards<'_>) -> Result<(), Error> + Send),
    ) -> Result<(Game, Range<u64>), Error> {
        let extent = Extent { range: self.conversion.wanted(), ..Extent::COPIED };
        let Totals { boards, game } =
            self.inputs.read_boards(extent, &mut self.notes, progress, &mut |boards| {
                self.detail = self.detail.min(boards.detail);
                take(boards)
            })?;
        let game = game.ok_or_else(|| self.inputs.no_boards())?;
        if self.detail < Detail::Names && game.rules().fleet().has_kinds_of_one_length() {
            let note = "the files do not tell apart ships of one length, so which has which name means nothing";
            self.notes.push(note.into());
        }
        if self.detail == Detail::Ambiguous {
            self.notes
                .push("several layouts fit some of the boards, and the first was taken".into());
        }
        Ok((game, self.conversion.range_of(boards)?))
    }

    fn outputs(&self, game: &Game, range: Range<u64>) -> Outputs<'a> {
        let Self { conversion, survey, format, .. } = *self;
        Outputs { conversion, survey, format, game: game.clone(), range }
    }

    /// Writes while another thread reads.
    fn pipe(
        &mut self,
        game: &Game,
        range: Range<u64>,
        destination: Destination,
        progress: &Progress,
    ) -> Result<Report, Error> {
        let outputs = self.outputs(game, range);
        let (sender, batches) = mpsc::sync_channel(2);
        thread::scope(|scope| {
            // The reader ends when the feed is dropped, so it needs no share in the progress.
            let reader = scope.spawn(move || {
                self.read(&Progress::new(), &mut |boards| {
                    Ok(sender.send(boards.batch.clone()).map_err(|_| Interrupted)?)
                })
            });
            let written = outputs.write(Feed::new(batches), destination, progress);
            match reader.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)) {
                Err(error) if error.fault() != Fault::Interrupted => Err(error),
                _ => written,
            }
        })
    }

    /// Reads everything, and then writes.
    fn spool(&mut self, destination: Destination, progress: &Progress) -> Result<Report, Error> {
        let mut spool = Spool::beside(&destination)?;
        let (game, range) = self.read(progress, &mut |boards| spool.push(boards.batch))?;
        progress.restart();
        self.outputs(&game, range).write(spool.finish(game.rules())?, destination, progress)
    }

    /// Writes plain text as it is read.
    fn stream(&mut self, destination: Destination, progress: &Progress) -> Result<Report, Error> {
        let files = destination.regular_file().map(|(path, _)| path.into()).into_iter().collect();
        let mut output = Output::create(destination.open()?)?;
        let format = self.format;
        let mut renderer = None;
        let mut text = Vec::new();
        let (_, range) = self.read(progress, &mut |Boards { game, batch, .. }| {
            text.clear();
            let renderer = match &renderer {
                Some(renderer) => {
                    text.extend(Renderer::shape(renderer).between);
                    renderer
                }
                None => renderer.insert(Renderer::new(game.rules(), format)?),
            };
            renderer.render(batch, &mut text);
            Ok(output.write_all(&text).map_err(FileError::writing(output.name()))?)
        })?;
        Ok(Report { files, boards: range.end - range.start, resumed: 0, bytes: output.finish()? })
    }
}
