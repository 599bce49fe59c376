//! A seeded dataset, for programs that want no more than its boards or its file.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use fleetgen_archive::Existing;
use fleetgen_core::{Batch, Board, Draw, Game, Progress, Rules, Sampler, Seed, Split};
use fleetgen_play::{Player, PositionKind, Strategy};

use crate::contest::Supply;
use crate::{
    Amount, Container, Contest, Destination, Entrant, Error, Format, Records, Report, Request,
    Scores, Settings, SettingsError, Threads, draw_seed,
};

/// The boards of one seed. They are computed on demand, so a dataset of any size takes no room.
///
/// ```
/// use fleetgen_core::Rules;
/// use fleetgen_dataset::{Dataset, Format};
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
    request: Request,
    existing: Existing,
    sampler: Arc<Sampler>,
    seed: Seed,
    /// The places of its boards in the seed's stream.
    range: Range<u64>,
}

/// The settings of a [`Dataset`]. Only the number of boards must be given.
#[derive(Clone, Debug)]
#[must_use = "a builder does nothing until it is built"]
pub struct DatasetBuilder {
    request: Request,
    amount: Option<Amount>,
    threads: Option<usize>,
    existing: Existing,
}

impl Dataset {
    /// Starts with some rules, or with a game whose shots the boards must fit.
    pub fn builder(game: impl Into<Game>) -> DatasetBuilder {
        let request = Request::new(game.into(), Amount::Boards(0));
        DatasetBuilder { request, amount: None, threads: None, existing: Existing::default() }
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        self.sampler.rules()
    }

    /// The seed, given or drawn.
    pub fn seed(&self) -> Seed {
        self.seed
    }

    /// The number of boards.
    pub fn len(&self) -> u64 {
        self.range.end - self.range.start
    }

    /// Whether there are no boards.
    pub fn is_empty(&self) -> bool {
        self.range.is_empty()
    }

    /// One board, counting from 0. Any board is as quick to get as the first.
    pub fn get(&self, index: u64) -> Option<Board> {
        let first = self.range.start.checked_add(index).filter(|_| index < self.len())?;
        self.boards(first..first + 1).pop()
    }

    /// The boards, in order.
    pub fn iter(&self) -> impl Iterator<Item = Board> {
        let at_once: u64 = if self.sampler.is_slow() { 1 } else { 1024 };
        self.range.clone().step_by(at_once as usize).flat_map(move |first| {
            self.boards(first..first.saturating_add(at_once).min(self.range.end))
        })
    }

    fn boards(&self, places: Range<u64>) -> Vec<Board> {
        let mut batch = Batch::new(self.rules());
        let filled = self.sampler.fill(self.seed, places, &mut batch, &Progress::new());
        filled.expect("the range was checked, and nothing cancels the work");
        let board = |positions| Board::new(self.rules(), positions).expect("the boards are legal");
        batch.iter().map(board).collect()
    }

    /// Scores some built-in players, each of which plays once on every board.
    ///
    /// ```
    /// use fleetgen_core::{Rules, Split};
    /// use fleetgen_dataset::Dataset;
    /// use fleetgen_play::Player;
    ///
    /// let boards = Dataset::builder(Rules::classic()).boards(500).split(Split::Test).build()?;
    /// let scores = boards.play(&[Player::Hunt, Player::Density])?;
    /// assert!(scores.players[1].mean < scores.players[0].mean);
    /// # Ok::<(), fleetgen_dataset::Error>(())
    /// ```
    pub fn play(&self, players: &[Player]) -> Result<Scores, Error> {
        self.contest(players.iter().map(|&player| player.into()).collect())?
            .run(&mut [], &Progress::new())
    }

    /// As [`Dataset::play`], with a strategy of your own as the last player.
    ///
    /// ```
    /// use fleetgen_core::{Progress, Rules};
    /// use fleetgen_dataset::Dataset;
    /// use fleetgen_play::{Foul, Player, Strategy, View};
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
    /// # Ok::<(), fleetgen_dataset::Error>(())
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
            seed: Some(self.seed),
            announce: self.request.game.announce(),
            threads: Some(self.request.threads.get()),
            player: entrants,
            ..Settings::default()
        };
        let supply = Supply::seeded(Arc::clone(&self.sampler), self.range.start);
        Contest::new(&settings, supply)
    }

    /// Writes the dataset, in the container that the file's name asks for.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<Report, Error> {
        self.write_watched(path, &Progress::new())
    }

    /// As [`Dataset::write`], for a run that another thread watches or stops.
    pub fn write_watched(
        &self,
        path: impl AsRef<Path>,
        progress: &Progress,
    ) -> Result<Report, Error> {
        self.write_records(path.as_ref(), Records::Boards, progress)
    }

    /// Writes positions in place of its boards: as many, of the same seed and split.
    ///
    /// ```
    /// use fleetgen_core::{Rules, Split};
    /// use fleetgen_dataset::Dataset;
    /// use fleetgen_play::{Player, PositionKind};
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
        self.write_records(path.as_ref(), Records::Positions(kind), &Progress::new())
    }

    fn write_records(
        &self,
        path: &Path,
        records: Records,
        progress: &Progress,
    ) -> Result<Report, Error> {
        let container = Container::for_path(path)?;
        let request = Request { records, container, ..self.request.clone() };
        let destination = Destination::File(path.into(), self.existing);
        request.prepare_with(destination, |_| Ok(Some(Arc::clone(&self.sampler))))?.run(progress)
    }
}

impl std::fmt::Debug for Dataset {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Dataset").field(&self.request).finish()
    }
}

impl DatasetBuilder {
    /// The number of boards.
    pub fn boards(mut self, boards: u64) -> Self {
        self.amount = Some(Amount::Boards(boards));
        self
    }

    /// Every board once, which needs [`Draw::Unique`] or [`Draw::Ordered`].
    pub fn all_boards(mut self) -> Self {
        self.amount = Some(Amount::All);
        self
    }

    /// The seed. Without one, a seed is drawn, and [`Dataset::seed`] gives it.
    pub fn seed(mut self, seed: impl Into<Seed>) -> Self {
        self.request.seed = Some(seed.into());
        self
    }

    /// The place of the first board in the seed's stream.
    pub fn start(mut self, start: u64) -> Self {
        self.request.start = start;
        self
    }

    /// How boards are chosen, if not independently and uniformly.
    pub fn draw(mut self, draw: Draw) -> Self {
        self.request.draw = draw;
        self
    }

    /// Keeps to the boards of one split.
    pub fn split(mut self, split: Split) -> Self {
        self.request.split = Some(split);
        self
    }

    /// The record format of its files, if not `cells`.
    pub fn format(mut self, format: Format) -> Self {
        self.request.format = format;
        self
    }

    /// Compresses with the container's library, at a level from 1 to 9.
    pub fn level(mut self, level: u32) -> Self {
        self.request.level = Some(level);
        self
    }

    /// Writes this many files with numbered names.
    pub fn shards(mut self, shards: u32) -> Self {
        self.request.shards = Some(shards);
        self
    }

    /// The threads that write, if not one for each core. They never change the bytes.
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = Some(threads);
        self
    }

    /// Whether writing replaces a file that is in the way.
    pub fn force(mut self, force: bool) -> Self {
        self.existing.force = force;
        self
    }

    /// Whether writing continues an unfinished run of the same seed, and skips finished files.
    pub fn resume(mut self, resume: bool) -> Self {
        self.existing.resume = resume;
        self
    }

    /// Checks the settings and builds the sampler, which for crowded rules can take seconds.
    pub fn build(self) -> Result<Dataset, Error> {
        let Self { mut request, amount, threads, existing } = self;
        request.amount = amount.ok_or(SettingsError::NoAmount)?;
        request.threads = Threads::new(threads)?;
        let seed = *request.seed.get_or_insert_with(draw_seed);
        let sampler = Arc::new(request.sampler(&Progress::new())?);
        let range = request.amount.range(request.start, &sampler)?;
        Ok(Dataset { request, existing, sampler, seed, range })
    }
}
