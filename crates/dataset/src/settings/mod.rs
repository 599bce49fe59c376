//! The settings that every front end fills in, and the one place where they are resolved.

mod amount;
mod odds;
mod placement;
mod playing;
mod rules_choice;
mod setting;
mod shard;
mod shots;
mod threads;
mod word;

use std::path::{Path, PathBuf};
use std::time::Duration;

pub use amount::{Amount, parse_count};
use fleetgen_archive::{Existing, is_standard};
use fleetgen_core::{
    Announce, Draw, Fleet, Game, Progress, Rules, Sampler, Seed, Size, Spacing, Split,
};
use fleetgen_import::Legend;
use fleetgen_import::{Hints, Pairs};
use fleetgen_puzzle::Plan;
pub use odds::heatmaps;
pub use placement::PlacementMethod;
pub use playing::{parse_player, parse_seconds};
pub use rules_choice::{RulesChoice, RulesSource, parse_rules, rules_json};
pub use setting::{Setting, parse_announce, parse_pairs, parse_split};
pub use shard::Shard;
pub use shots::{Grid, Shots, parse_shots, read_shots};
pub use threads::Threads;
pub(crate) use word::choose;

use crate::{
    Container, Conversion, Entrant, Error, Format, Inputs, PuzzleKind, Records, Request,
    SettingsError,
};

/// A fresh seed. It is below 2^53, so that every reader of JSON keeps it exact.
///
/// It comes straight from the system. A generator in memory would be copied by a fork, and every
/// child would then draw the same seed.
pub fn draw_seed() -> Seed {
    Seed(getrandom::u64().expect("the system has a source of randomness") >> 11)
}

/// What a user has asked for, not yet checked. A [`Setting`] stands for the field of its name.
///
/// A front end fills in the fields that it offers, directly or with [`Settings::set`], and then
/// asks for what it needs: a [game](Settings::game), a [request](Settings::request) or
/// [inputs](Settings::inputs).
///
/// ```
/// use fleetgen_core::Progress;
/// use fleetgen_dataset::{Container, Setting, Settings};
/// use serde_json::json;
///
/// let mut settings = Settings::default();
/// settings.set(Setting::Fleet, &json!({"Tug, small": 2}))?;
/// settings.set(Setting::Boards, &json!("2.5k"))?;
/// settings.output = Some("boards.npy".into());
///
/// let request = settings.request(&Progress::new())?;
/// assert_eq!(request.container, Container::Npy);
/// assert_eq!(request.game.rules().ships()[0].name, "Tug, small");
/// # Ok::<(), fleetgen_dataset::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Settings {
    /// The rules that the next three fields override.
    pub rules: Option<RulesSource>,
    /// The size of the board.
    pub size: Option<Size>,
    /// The fleet.
    pub fleet: Option<Fleet>,
    /// How close two ships may lie.
    pub spacing: Option<Spacing>,
    /// The shots that the boards must fit.
    pub shots: Option<Shots>,
    /// The same as a grid, where their order is not known.
    pub grid: Option<Grid>,
    /// The signs of that grid.
    pub legend: Legend,
    /// How much the defender tells.
    pub announce: Announce,
    /// How many uniform boards to take odds from, in place of counting.
    pub samples: Option<u64>,
    /// Whether to refuse odds that are not exact.
    pub exact: bool,
    /// Whether to give the odds of each ship too.
    pub ships: bool,
    /// How many boards.
    pub boards: Option<Amount>,
    /// The seed.
    pub seed: Option<Seed>,
    /// The place of the first board in the seed's stream, or in the files of a conversion.
    pub start: u64,
    /// How ships are placed.
    pub placement: PlacementMethod,
    /// Whether no board may come twice.
    pub unique: bool,
    /// Whether the boards come in rank order.
    pub ordered: bool,
    /// The split that the boards keep to.
    pub split: Option<Split>,
    /// The one part to write, if not the whole.
    pub shard: Option<Shard>,
    /// How many numbered files to write.
    pub shards: Option<u32>,
    /// The record format.
    pub format: Option<Format>,
    /// The container, if not the one that the name of the output asks for.
    pub container: Option<Container>,
    /// A level for the container's library.
    pub level: Option<u32>,
    /// The number of threads.
    pub threads: Option<usize>,
    /// The file to write. Without one, or with `-`, the front end supplies a stream.
    pub output: Option<PathBuf>,
    /// Whether to continue an unfinished run, and skip finished files.
    pub resume: bool,
    /// Whether to replace what is in the way.
    pub force: bool,
    /// Whether to read every byte of an archive, even where its index would spare that.
    pub scan: bool,
    /// A label for water in other people's grids, besides the usual ones.
    pub water: Option<String>,
    /// The order of the two numbers of a cell in other people's files.
    pub pairs: Pairs,
    /// The key or column of other people's files that holds the boards.
    pub field: Option<String>,
    /// Whether to take the first layout where several fit the cells of a board.
    pub guess: bool,
    /// Whether the records are positions. A player or odds say so too.
    pub positions: bool,
    /// The players of games, or the one player of positions.
    pub player: Vec<Entrant>,
    /// Whether each position has its exact odds.
    pub odds: bool,
    /// What puzzles the records are, if they are puzzles. It takes the place of the rules.
    pub puzzles: Option<Plan>,
    /// Files whose boards are played on, in place of a seed's.
    pub from: Vec<PathBuf>,
    /// The file that keeps the games.
    pub record: Option<PathBuf>,
    /// The time that a bot has for each answer.
    pub timeout: Option<Duration>,
}

impl Settings {
    /// The parts of the rules that have been chosen. This reads any rules file.
    pub fn rules_choice(&self) -> Result<RulesChoice, SettingsError> {
        let Self { size, spacing, .. } = *self;
        let choice = RulesChoice { size, fleet: self.fleet.clone(), spacing };
        match &self.rules {
            Some(source) => choice.over_source(source),
            None => Ok(choice),
        }
    }

    /// The rules, with `classic` for whatever has not been chosen.
    pub fn rules(&self) -> Result<Rules, Error> {
        Ok(self.rules_choice()?.rules()?)
    }

    /// The rules with the shots. It fails at the first shot that leaves no board.
    pub fn game(&self, progress: &Progress) -> Result<Game, Error> {
        let rules = self.rules()?;
        match (&self.shots, &self.grid) {
            (Some(_), Some(_)) => Err(SettingsError::ShotsAndGrid.into()),
            (Some(shots), None) => shots.game(&rules, self.announce, progress),
            (None, Some(grid)) => grid.game(&rules, self.announce, &self.legend, progress),
            (None, None) => Ok(Game::from(rules).announcing(self.announce)),
        }
    }

    /// How boards are chosen.
    pub fn draw(&self) -> Result<Draw, Error> {
        let draw = self.placement.draw(self.unique, self.ordered)?;
        if draw.is_exhaustive() && self.split.is_some() {
            return Err(fleetgen_core::Error::SplitNeedsDraws.into());
        }
        Ok(draw)
    }

    /// The sampler of the game, the draw and the split. Crowded rules can take seconds.
    pub fn sampler(&self, progress: &Progress) -> Result<Sampler, Error> {
        let sampler = Sampler::new(&self.game(progress)?, self.draw()?, progress)?;
        Ok(sampler.within(self.split, progress)?)
    }

    /// The seed given, or else a fresh one.
    pub fn seed_or_drawn(&self) -> Seed {
        self.seed.unwrap_or_else(draw_seed)
    }

    /// The threads given, or else one for each core.
    pub fn threads(&self) -> Result<Threads, SettingsError> {
        Threads::new(self.threads)
    }

    /// The file to write, unless the output is a stream.
    pub fn output_file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| !is_standard(path))
    }

    /// The container chosen, or else the one that the output's name asks for, or else plain text.
    pub fn container(&self) -> Result<Container, SettingsError> {
        match (self.container, self.output_file()) {
            (Some(container), _) => Ok(container),
            (None, Some(path)) => Container::for_path(path).map_err(|error| {
                // Only boards go in every container, so others are offered fewer names.
                let records = match (self.positions, &self.puzzles) {
                    (_, Some(_)) => "puzzles",
                    (true, None) => "positions",
                    (false, None) => return error,
                };
                SettingsError::RecordsExtension { path: path.into(), records }
            }),
            (None, None) => Ok(Container::Plain),
        }
    }

    /// What to do about files that are already there.
    pub fn existing(&self) -> Existing {
        Existing { force: self.force, resume: self.resume }
    }

    /// The request for a dataset.
    pub fn request(&self, progress: &Progress) -> Result<Request, Error> {
        let container = self.container()?;
        if self.resume && self.output_file().is_none() {
            return Err(SettingsError::NeedsFile("resuming").into());
        }
        let (records, game) = match self.puzzles.as_ref().map(PuzzleKind::of).transpose()? {
            Some((kind, rules)) => (Records::Puzzles(kind), rules.into()),
            None => (self.records()?, self.game(progress)?),
        };
        Ok(Request {
            records,
            game,
            amount: self.boards.ok_or(SettingsError::NoAmount)?,
            draw: self.draw()?,
            split: self.split,
            seed: self.seed,
            start: self.start,
            shard: self.shard,
            shards: self.shards,
            format: self.format.unwrap_or_default(),
            container,
            is_container_settled: true,
            level: self.level,
            threads: self.threads()?,
        })
    }

    /// Some files, to be read by these settings.
    pub fn inputs(
        &self,
        paths: impl IntoIterator<Item = impl Into<PathBuf>>,
    ) -> Result<Inputs, SettingsError> {
        let rules = self.rules_choice()?;
        let mut hints = Hints::default();
        hints.water.clone_from(&self.water);
        hints.pairs = self.pairs;
        hints.field.clone_from(&self.field);
        hints.guess = self.guess;
        Ok(Inputs { rules, hints, scan: self.scan, threads: self.threads()?, ..Inputs::new(paths) })
    }

    /// The conversion of some files by these settings.
    pub fn conversion(
        &self,
        paths: impl IntoIterator<Item = impl Into<PathBuf>>,
    ) -> Result<Conversion, SettingsError> {
        Ok(Conversion {
            inputs: self.inputs(paths)?,
            start: self.start,
            amount: self.boards.unwrap_or(Amount::All),
            shards: self.shards,
            format: self.format,
            container: self.container()?,
            level: self.level,
        })
    }

    /// Settings that are valid, and may well not be what was meant.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if self.fleet.as_ref().is_some_and(Fleet::is_named_by_lengths) {
            notes.push(
                "the fleet is read as ships whose names are numbers, since NAME:LENGTH is one \
                 ship; for several ships of a length, repeat it, as in 5,4,3,3,2"
                    .into(),
            );
        }
        if let Some((container, path)) = self.container.zip(self.output_file())
            && let Ok(Some(named)) = Container::named_by(path)
            && named != container
        {
            let path = path.display();
            notes.push(format!("{path} will hold {container}, though its name says {named}"));
        }
        notes
    }
}

fn read_text(path: &Path) -> Result<String, Error> {
    fleetgen_import::read_text(fleetgen_archive::open(path)?).map_err(|error| match error {
        fleetgen_import::TextError::Io(cause) => {
            fleetgen_archive::Error::reading(path)(cause).into()
        }
        _ => Error::NotText { path: path.into() },
    })
}
