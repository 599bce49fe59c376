//! One function for each command that writes or reads a dataset.
//!
//! The functions for `count`, `heatmap`, `stats`, `card` and `play` are beside their own logic.
//! Each function leaves its notes for the user in its [`Progress`].

use std::time::Duration;

use fleetgen_archive::{Destination, write_whole};
use fleetgen_core::{Batch, Board, Draw, Progress, Rules, Sampler, count};
use fleetgen_dataset::{
    Amount, Catalog, Container, Conversion, Encoding, FleetGuess, Forecast, Generator, Info,
    Inputs, PuzzleKind, Reader, Records, Report, Sampling, Spec, SpecError, SplitChoice, Stream,
    Verdict,
};
use fleetgen_import::{Hints, Parser};
use fleetgen_play::{PositionKind, PositionSampler};

use crate::contest::Entrant;
use crate::error::{Error, SettingsError};
use crate::settings::Settings;

impl Settings {
    /// Resolves the settings of `generate`, `positions` or `puzzle generate` into a checked spec,
    /// and builds its sampler. That can take seconds for crowded rules.
    ///
    /// ```
    /// use fleetgen::{Amount, Progress, Settings};
    ///
    /// let folder = tempfile::tempdir()?;
    /// let mut settings = Settings::default();
    /// settings.boards = Some(Amount::Boards(10_000));
    /// settings.output = Some(folder.path().join("boards.tar.gz"));
    ///
    /// let progress = Progress::new();
    /// let generator = settings.request(&progress)?;
    /// let report = generator.write(settings.file_destination()?, settings.shards, &progress)?;
    /// assert_eq!(report.boards, generator.spec().count());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn request(&self, progress: &Progress) -> Result<Generator, Error> {
        if self.shard.is_some() && self.seed.is_none() && !self.ordered {
            return Err(SettingsError::ShardNeedsSeed.into());
        }
        let destination = self.file_destination().unwrap_or_else(|_| Destination::nowhere());
        if self.resume && destination.regular_file().is_none() {
            return Err(SpecError::NeedsFile("resuming").into());
        }
        let encoding = self.encoding()?;
        self.check_files()?;
        let amount = self.boards.ok_or(SettingsError::NoAmount)?;
        let generator = self.generator(self.stream(progress)?, amount, encoding, progress)?;
        if self.seed.is_some() {
            return Ok(generator);
        }
        Ok(generator.with_earlier_seed(&destination, self.shards)?)
    }

    fn generator(
        &self,
        stream: Stream,
        amount: Amount,
        encoding: Encoding,
        progress: &Progress,
    ) -> Result<Generator, Error> {
        if self.shard.is_some() && self.shards.is_some() {
            return Err(SettingsError::ShardAndShards.into());
        }
        let whole =
            Generator::new(stream, self.start, amount, encoding, self.workers()?, progress)?;
        Ok(whole.for_spec(whole.spec().with_shard(self.shard)))
    }

    fn encoding(&self) -> Result<Encoding, Error> {
        Ok(Encoding::new(self.container()?, self.format.unwrap_or_default(), self.level)?)
    }

    /// The stream of records, with a drawn seed if none was given.
    fn stream(&self, progress: &Progress) -> Result<Stream, Error> {
        let game = match &self.puzzles {
            Some(plan) => PuzzleKind::of(plan)?.1.into(),
            None => self.game(progress)?,
        };
        Ok(Stream {
            records: self.records()?,
            game,
            draw: self.placement.draw(self.unique, self.ordered)?,
            split: self.split.and_then(SplitChoice::one),
            seed: self.seed_or_drawn(),
        })
    }

    /// Whether the records of a dataset are boards, positions or puzzles.
    pub(crate) fn records(&self) -> Result<Records, Error> {
        if let Some(plan) = &self.puzzles {
            return Ok(Records::Puzzles(PuzzleKind::of(plan)?.0));
        }
        let player = match self.player[..] {
            [] if !self.positions && !self.odds && !self.prompt => return Ok(Records::Boards),
            [] => PositionKind::default().player,
            [Entrant::Player(player)] => player,
            _ => return Err(SettingsError::OnePlayer.into()),
        };
        Ok(Records::Positions(
            PositionKind::new(player).with_odds(self.odds).with_prompt(self.prompt),
        ))
    }

    /// The sampler of the game, the draw and the split. Crowded rules can take seconds.
    pub fn sampler(&self, progress: &Progress) -> Result<Sampler, Error> {
        Ok(Self { player: Vec::new(), ..self.clone() }.stream(progress)?.sampler(progress)?)
    }

    /// The sampler of the positions that these settings ask for.
    pub fn position_sampler(&self, progress: &Progress) -> Result<PositionSampler, Error> {
        let stream = Self { positions: true, ..self.clone() }.stream(progress)?;
        let kind = stream.records.positions().unwrap_or_default();
        let spec = Spec::new(stream, 0..0, self.encoding()?)?;
        Ok(PositionSampler::new(spec.stream().sampler(progress)?.into(), kind, progress)?)
    }

    /// Predicts the size and the time of the run, from a trial of about this length.
    pub fn estimate(&self, trial: Duration, progress: &Progress) -> Result<Forecast, Error> {
        let generator = self.trial_generator(self.encoding()?, progress)?;
        Ok(generator.estimate(self.output_file(), trial, progress)?)
    }

    /// The same for each container and format, from the smallest.
    pub fn estimate_each(
        &self,
        trial: Duration,
        progress: &Progress,
    ) -> Result<Vec<Forecast>, Error> {
        // This container takes any level, so only the other settings are checked.
        let usual = Encoding::new(Container::Gzip, crate::Format::Cells, self.level)?;
        Ok(self.trial_generator(usual, progress)?.estimate_each(
            self.output_file(),
            trial,
            progress,
        )?)
    }

    /// For an estimate, `all` independent draws are as many as there are boards.
    fn trial_generator(&self, encoding: Encoding, progress: &Progress) -> Result<Generator, Error> {
        let stream = self.stream(progress)?;
        let mut amount = self.boards.ok_or(SettingsError::NoAmount)?;
        let is_independent = matches!(stream.draw, Draw::Uniform | Draw::Sequential);
        if amount == Amount::All
            && is_independent
            && stream.split.is_none()
            && stream.records == Records::Boards
        {
            let boards = count(&stream.game, progress)?.saturating_sub(self.start.into());
            amount = Amount::Boards(boards.try_into().map_err(|_| SpecError::TooLarge)?);
        }
        self.generator(stream, amount, encoding, progress)
    }

    /// The board of these rules that has these cells, laid out as in `.npy`.
    pub fn board(&self, cells: &[u8]) -> Result<Board, Error> {
        let rules = self.rules()?;
        let mut parser = Parser::new(&rules);
        let wrong = |cause| fleetgen_dataset::Error::Record { place: "the board".into(), cause };
        let placements = parser.read_any_cells(cells).map_err(wrong)?;
        Ok(Board::new(&rules, placements).expect("the parser has checked it"))
    }

    /// Opens the input files for a command that copies or plays their boards.
    fn catalog_to_copy(&self, progress: &Progress) -> Result<Catalog, Error> {
        self.catalog(FleetGuess::Any, false, progress)
    }

    /// Opens the input files for a command that only checks or counts their boards.
    pub(crate) fn catalog_to_check(
        &self,
        fleets: FleetGuess,
        progress: &Progress,
    ) -> Result<Catalog, Error> {
        self.catalog(fleets, true, progress)
    }

    /// Opens the files to measure where their ships lie. Any layout that fits some cells will do,
    /// but a doubt about which cells they are must be settled.
    pub(crate) fn catalog_to_measure(
        &self,
        fleets: FleetGuess,
        progress: &Progress,
    ) -> Result<Catalog, Error> {
        Self { guess: true, ..self.clone() }.catalog(fleets, false, progress)
    }

    fn catalog(
        &self,
        fleets: FleetGuess,
        only_legality: bool,
        progress: &Progress,
    ) -> Result<Catalog, Error> {
        self.check_files()?;
        let mut hints = Hints::default();
        hints.water.clone_from(&self.water);
        hints.pair_order = self.pairs;
        hints.field.clone_from(&self.field);
        hints.guess = self.guess;
        hints.only_legality = only_legality;
        // With a file of shots, the hints for a table are about that file.
        if self.shots.is_none() {
            hints.table = self.table_hints();
        }
        let rules = self.rules_choice()?;
        let inputs =
            Inputs { paths: self.files.clone(), rules, fleets, hints, workers: self.workers()? };
        Ok(Catalog::open(inputs, progress)?)
    }

    /// Opens the input files as one dataset. It keeps only the boards that fit any shots and split.
    pub fn reader(&self, progress: &Progress) -> Result<Reader, Error> {
        let reader = Reader::new(self.catalog_to_copy(progress)?, self.split, progress)?;
        let reader = self.filtered(reader, progress)?;
        Ok(match self.prior(reader.rules(), progress)? {
            Some(prior) => reader.with_prior(prior)?,
            None => reader,
        })
    }

    /// Opens files of positions as one dataset, whose chunks have whole positions.
    pub fn position_reader(&self, progress: &Progress) -> Result<Reader, Error> {
        let reader = Reader::new(self.catalog_to_copy(progress)?, self.split, progress)?;
        self.filtered(reader.keeping_positions(self.announce, None)?, progress)
    }

    /// Opens the files for a copy. Positions stay whole, unless the settings ask for boards.
    fn reader_to_copy(&self, progress: &Progress) -> Result<Reader, Error> {
        let mut reader = Reader::new(self.catalog_to_copy(progress)?, self.split, progress)?;
        let container = self.container()?;
        let wants_boards =
            self.field.is_some() || self.format.is_some() || container == Container::Npy;
        if reader.has_positions() && !wants_boards {
            reader = reader.keeping_positions(self.announce, Some(container))?;
        }
        self.filtered(reader, progress)
    }

    /// Makes a reader keep only the boards that fit the shots or the grid.
    fn filtered(&self, reader: Reader, progress: &Progress) -> Result<Reader, Error> {
        if self.shots.is_none() && self.grid.is_none() {
            return Ok(reader);
        }
        reader.check_size_is_known()?;
        let game = self.game_under(reader.rules(), progress)?.game;
        Ok(reader.fitting(game))
    }

    /// Takes random boards from the input files, and returns them with their indices and rules.
    pub fn sample(&self, progress: &Progress) -> Result<Sampled, Error> {
        let amount = self.boards.ok_or(SettingsError::NoAmount)?;
        let reader = self.reader(progress)?;
        let sample = reader.sample(amount, self.seed_or_drawn(), self.scan, progress)?;
        Ok(Sampled {
            rules: sample.rules().clone(),
            boards: sample.boards(),
            indices: sample.indices(),
        })
    }

    /// Takes random boards from the input files, and writes them and any file of their indices.
    pub fn write_sample(&self, destination: Destination, progress: &Progress) -> Result<(), Error> {
        let sampling = Sampling {
            amount: self.boards.ok_or(SettingsError::NoAmount)?,
            seed: self.seed_or_drawn(),
            scan: self.scan,
            format: self.format,
            container: self.container()?,
        };
        let indices =
            self.reader_to_copy(progress)?.write_sample(sampling, destination, progress)?;
        if let Some(path) = &self.indices {
            let lines: String = indices.iter().map(|index| format!("{index}\n")).collect();
            write_whole(path, self.force, lines.as_bytes())?;
        }
        Ok(())
    }

    /// Copies the boards of the input files, in order.
    pub fn convert(&self, destination: Destination, progress: &Progress) -> Result<Report, Error> {
        let conversion = Conversion {
            start: self.start,
            amount: self.boards.unwrap_or(Amount::All),
            shards: self.shards,
            format: self.format,
            container: self.container()?,
            level: self.level,
        };
        Ok(self.reader_to_copy(progress)?.convert(conversion, destination, progress)?)
    }

    /// Checks each input file from end to end. A fault of a file is in the verdict, and is no error.
    pub fn verify(&self, progress: &Progress) -> Result<Verdict<Error>, Error> {
        let verdict = self.catalog_to_check(FleetGuess::Preset, progress)?.verify(progress)?;
        let faults = verdict.faults.into_iter().map(Error::from).collect();
        Ok(Verdict { sound: verdict.sound, faults })
    }

    /// Describes each input file. A fault of one file does not stop the others.
    pub fn info(&self, progress: &Progress) -> Result<Vec<Result<Info, Error>>, Error> {
        let infos = self.catalog_to_check(FleetGuess::Any, progress)?.describe(progress)?;
        Ok(infos.into_iter().map(|info| Ok(info?)).collect())
    }
}

/// Boards taken from files, without replacement and in random order.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sampled {
    /// The rules that they were read by.
    pub rules: Rules,
    /// The boards.
    pub boards: Batch,
    /// The index of each among the boards of all the files.
    pub indices: Vec<u64>,
}
