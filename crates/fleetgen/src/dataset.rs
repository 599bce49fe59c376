//! A seeded dataset, for programs that want no more than its boards or its file.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use fleetgen_archive::Destination;
use fleetgen_core::{Batch, Board, Draw, Game, Progress, Rules, Sampler, Seed, Split};
use fleetgen_dataset::{
    Amount, Container, Encoding, Format, Generator, Records, Report, Spec, SplitChoice, Stream,
};
use fleetgen_play::{Player, PositionKind, Strategy};

use crate::contest::{Contest, Entrant, Scores, Supply};
use crate::error::{Error, SettingsError};
use crate::files::checked_boards;
use crate::settings::Settings;

/// The boards of one seed. They are computed on demand, so a dataset of any size takes no room.
///
/// ```
/// use fleetgen::Rules;
/// use fleetgen::{Dataset, Format};
///
/// let boards = Dataset::builder(Rules::classic()).boards(1000).seed(7).format(Format::Ships).build()?;
/// assert_eq!(boards.get(999), boards.iter().last());
///
/// let folder = tempfile::tempdir()?;
/// let report = boards.write(folder.path().join("boards.jsonl.zst"))?;
/// assert_eq!(report.boards, 1000);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Dataset {
    generator: Generator,
    /// How its files are written.
    settings: Settings,
}

/// The settings of a [`Dataset`]. Only the number of boards must be given.
#[derive(Clone, Debug)]
#[must_use = "a builder does nothing until it is built"]
pub struct DatasetBuilder {
    game: Game,
    draw: Draw,
    settings: Settings,
}

impl Dataset {
    /// Starts with some rules, or with a game whose shots the boards must fit.
    pub fn builder(game: impl Into<Game>) -> DatasetBuilder {
        DatasetBuilder { game: game.into(), draw: Draw::Uniform, settings: Settings::default() }
    }

    fn spec(&self) -> &Spec {
        self.generator.spec()
    }

    fn sampler(&self) -> &Arc<Sampler> {
        self.generator.sampler().expect("boards have a sampler")
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        self.spec().rules()
    }

    /// The seed, given or drawn.
    pub fn seed(&self) -> Seed {
        self.spec().stream().seed
    }

    /// The number of boards.
    pub fn len(&self) -> u64 {
        self.spec().count()
    }

    /// Whether there are no boards.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// One board, counting from 0. Any board is as quick to get as the first.
    pub fn get(&self, index: u64) -> Option<Board> {
        let first = self.spec().range().start.checked_add(index).filter(|_| index < self.len())?;
        self.boards(first..first + 1).pop()
    }

    /// The boards, in order.
    pub fn iter(&self) -> impl Iterator<Item = Board> {
        let at_once: u64 = if self.sampler().is_slow() { 1 } else { 1024 };
        let range = self.spec().range();
        let batch =
            move |first: u64| self.boards(first..first.saturating_add(at_once).min(range.end));
        range.step_by(at_once as usize).flat_map(batch)
    }

    fn boards(&self, indices: Range<u64>) -> Vec<Board> {
        let mut batch = Batch::new(self.rules());
        let filled = self.sampler().fill(self.seed(), indices, &mut batch, &Progress::new());
        filled.expect("the range was checked, and nothing cancels the work");
        checked_boards(self.rules(), &batch)
    }

    /// Scores some built-in players, each of which plays once on every board.
    ///
    /// ```
    /// use fleetgen::{Rules, Split};
    /// use fleetgen::Dataset;
    /// use fleetgen::play::Player;
    ///
    /// let boards = Dataset::builder(Rules::classic()).boards(500).split(Split::Test).build()?;
    /// let scores = boards.play(&[Player::Hunt, Player::Density])?;
    /// assert!(scores.players[1].mean < scores.players[0].mean);
    /// # Ok::<(), fleetgen::Error>(())
    /// ```
    pub fn play(&self, players: &[Player]) -> Result<Scores, Error> {
        self.contest(players.iter().map(|&player| player.into()).collect())?
            .run(&mut [], &Progress::new())
    }

    /// As [`Dataset::play`], with a strategy of your own as the last player.
    ///
    /// ```
    /// use fleetgen::{Progress, Rules};
    /// use fleetgen::Dataset;
    /// use fleetgen::play::{Foul, Player, Strategy, View};
    ///
    /// struct InReadingOrder;
    ///
    /// impl Strategy for InReadingOrder {
    ///     fn choose(&mut self, view: &View, _: &Progress) -> Result<usize, Foul> {
    ///         Ok(view.shots().len())
    ///     }
    /// }
    ///
    /// let boards = Dataset::builder(Rules::classic()).boards(500).build()?;
    /// let scores = boards.play_with(&[Player::Hunt], "mine", &mut InReadingOrder)?;
    /// assert_eq!(scores.differences[0].player, "mine");
    /// assert!(scores.differences[0].mean > 15.0);
    /// # Ok::<(), fleetgen::Error>(())
    /// ```
    pub fn play_with(
        &self,
        players: &[Player],
        name: &str,
        strategy: &mut dyn Strategy,
    ) -> Result<Scores, Error> {
        let mut entrants: Vec<Entrant> = players.iter().map(|&player| player.into()).collect();
        entrants.push(Entrant::Guest(name.into()));
        self.contest(entrants)?.run(&mut [strategy], &Progress::new())
    }

    fn contest(&self, entrants: Vec<Entrant>) -> Result<Contest, Error> {
        if self.is_empty() {
            return Err(SettingsError::NoGames.into());
        }
        let settings = Settings {
            boards: Some(Amount::Boards(self.len())),
            seed: Some(self.seed()),
            announce: Some(self.spec().stream().game.announce()),
            player: entrants,
            start: self.spec().range().start,
            ..self.settings.clone()
        };
        let supply =
            Supply::Seeded { sampler: self.sampler().clone(), next: self.spec().range().start };
        Contest::new(&settings, supply)
    }

    /// Writes the dataset, in the container that the file's name asks for.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<Report, Error> {
        self.write_records(path.as_ref(), Records::Boards)
    }

    /// Writes positions in place of its boards: as many, of the same seed and split.
    ///
    /// ```
    /// use fleetgen::{Rules, Split};
    /// use fleetgen::Dataset;
    /// use fleetgen::play::{Player, PositionKind};
    ///
    /// let folder = tempfile::tempdir()?;
    /// let train = Dataset::builder(Rules::classic()).boards(100).split(Split::Train).build()?;
    /// let kind = PositionKind::new(Player::Hunt).with_odds(true);
    /// train.write_positions(folder.path().join("train.jsonl"), kind)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn write_positions(
        &self,
        path: impl AsRef<Path>,
        kind: PositionKind,
    ) -> Result<Report, Error> {
        self.write_records(path.as_ref(), Records::Positions(kind))
    }

    fn write_records(&self, path: &Path, records: Records) -> Result<Report, Error> {
        let Settings { format, level, shards, .. } = self.settings;
        let container = Container::for_records_at(records, path)?;
        let encoding = Encoding::new(container, format.unwrap_or_default(), level)?;
        let stream = Stream { records, ..self.spec().stream().clone() };
        let generator = self.generator.for_spec(Spec::new(stream, self.spec().whole(), encoding)?);
        let destination = Destination::File(path.into(), self.settings.existing());
        Ok(generator.write(destination, shards, &Progress::new())?)
    }
}

impl std::fmt::Debug for Dataset {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Dataset").field(self.spec()).finish()
    }
}

impl DatasetBuilder {
    /// The number of boards.
    pub fn boards(mut self, boards: u64) -> Self {
        self.settings.boards = Some(Amount::Boards(boards));
        self
    }

    /// Every board once, which needs [`Draw::Unique`] or [`Draw::Ordered`].
    pub fn all_boards(mut self) -> Self {
        self.settings.boards = Some(Amount::All);
        self
    }

    /// The seed. Without one, a seed is drawn, and [`Dataset::seed`] gives it.
    pub fn seed(mut self, seed: impl Into<Seed>) -> Self {
        self.settings.seed = Some(seed.into());
        self
    }

    /// The index of the first board in the seed's stream.
    pub fn start(mut self, start: u64) -> Self {
        self.settings.start = start;
        self
    }

    /// How boards are chosen, if not independently and uniformly.
    pub fn draw(mut self, draw: Draw) -> Self {
        self.draw = draw;
        self
    }

    /// Draws only boards of one split.
    pub fn split(mut self, split: Split) -> Self {
        self.settings.split = Some(split.into());
        self
    }

    /// The record format of its files, if not `cells`.
    pub fn format(mut self, format: Format) -> Self {
        self.settings.format = Some(format);
        self
    }

    /// Compresses with the container's library, at a level from 1 to 9.
    pub fn level(mut self, level: u32) -> Self {
        self.settings.level = Some(level);
        self
    }

    /// Writes this many files with numbered names.
    pub fn shards(mut self, shards: u32) -> Self {
        self.settings.shards = Some(shards);
        self
    }

    /// The threads that write, if not one for each core. They never change the bytes.
    pub fn threads(mut self, threads: usize) -> Self {
        self.settings.threads = Some(threads);
        self
    }

    /// Whether writing replaces a file that is in the way.
    pub fn force(mut self, force: bool) -> Self {
        self.settings.force = force;
        self
    }

    /// Whether writing continues an unfinished run of the same seed, and skips finished files.
    pub fn resume(mut self, resume: bool) -> Self {
        self.settings.resume = resume;
        self
    }

    /// Checks the settings and builds the sampler, which for crowded rules can take seconds.
    pub fn build(self) -> Result<Dataset, Error> {
        let Self { game, draw, settings } = self;
        let amount = settings.boards.ok_or(SettingsError::NoAmount)?;
        let split = settings.split.and_then(SplitChoice::one);
        let seed = settings.seed_or_drawn();
        let stream = Stream { records: Records::Boards, game, draw, split, seed };
        // The name of each file that is written gives the real container.
        let encoding = Encoding::new(Container::Plain, Format::Cells, None)?;
        let workers = settings.workers()?;
        let generator =
            Generator::new(stream, settings.start, amount, encoding, workers, &Progress::new())?;
        Ok(Dataset { generator, settings })
    }
}
