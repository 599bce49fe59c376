//! The settings that every front end fills in, and the one place where they are resolved.

mod overwrite;
mod prior;
mod rules;
mod setting;
mod shots;

use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::time::Duration;

use fleetgen_archive::{Destination, Error as FileError, Existing, is_standard};
use fleetgen_core::{Announce, Fleet, Seed, Size, Spacing};
use fleetgen_dataset::{Amount, Container, Format, PlacementMethod, Shard, SpecError, SplitChoice};
use fleetgen_import::{Columns, Filter, Legend, Origin, Pairs, TableHints, TextError};
use fleetgen_puzzle::Plan;
use fleetgen_queue::Workers;
pub use prior::{NumberGrid, PriorSource};
use rand::TryRng;
use rand::rngs::SysRng;
pub use rules::RulesSource;
pub use setting::{
    Setting, parse_announce, parse_on_error, parse_pairs, parse_player, parse_seconds,
};
pub use shots::{Grid, Shots};

use crate::contest::{Entrant, OnError};
use crate::error::{Error, SettingsError};

/// A fresh seed. It is below 2^53, so that every reader of JSON keeps it exact.
///
/// It comes straight from the system. A generator in memory would be copied by a fork, and every
/// child would then draw the same seed.
pub fn draw_seed() -> Seed {
    Seed(SysRng.try_next_u64().expect("the system has a source of randomness") >> 11)
}

/// What a user has asked for, not yet checked. A [`Setting`] stands for the field of its name.
///
/// A front end fills in the fields that it offers, directly or with [`Settings::set`], and then
/// calls the function for its command, such as [`request`](Settings::request),
/// [`convert`](Settings::convert) or [`contest`](Settings::contest).
///
/// ```
/// use fleetgen::serde_json::json;
/// use fleetgen::{Container, Progress, Setting, Settings};
///
/// let mut settings = Settings::default();
/// settings.set(Setting::Fleet, &json!({"Tug, small": 2}))?;
/// settings.set(Setting::Boards, &json!("2.5k"))?;
/// settings.output = Some("boards.npy".into());
///
/// let generator = settings.request(&Progress::new())?;
/// assert_eq!(generator.spec().encoding().container(), Container::Npy);
/// assert_eq!(generator.spec().rules().ships()[0].name, "Tug, small");
/// # Ok::<(), fleetgen::Error>(())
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
    /// How much the defender tells. The default is the name of each ship that sinks.
    pub announce: Option<Announce>,
    /// The weights by which boards are drawn and counted.
    pub prior: Option<PriorSource>,
    /// The counts or shares by cell that a prior is fitted to, in place of files.
    pub occupancy: Option<NumberGrid>,
    /// How many boards to take odds from, in place of counting.
    pub samples: Option<u64>,
    /// Whether to refuse odds that are not exact.
    pub exact: bool,
    /// Whether to give the odds of each ship too.
    pub ships: bool,
    /// How many boards.
    pub boards: Option<Amount>,
    /// The seed.
    pub seed: Option<Seed>,
    /// The index of the first board in the seed's stream, or in the input files.
    pub start: u64,
    /// How ships are placed.
    pub placement: PlacementMethod,
    /// Whether no board may come twice.
    pub unique: bool,
    /// Whether the boards come in rank order.
    pub ordered: bool,
    /// The split that boards are drawn from, or are kept from files.
    pub split: Option<SplitChoice>,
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
    pub pairs: Option<Pairs>,
    /// Which rows of a table to take. This is the setting `where`.
    pub filters: Vec<Filter>,
    /// Which column of a table holds what.
    pub columns: Columns,
    /// Where the numbers of a table start.
    pub origin: Option<Origin>,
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
    /// Whether each position has a prompt for a language model.
    pub prompt: bool,
    /// What puzzles the records are, if they are puzzles. It takes the place of the rules.
    pub puzzles: Option<Plan>,
    /// The files and folders to read. `-` is standard input.
    pub files: Vec<PathBuf>,
    /// The file for the indices of a sample's boards.
    pub indices: Option<PathBuf>,
    /// The file that the front end will draw a picture into.
    pub picture: Option<PathBuf>,
    /// Whether the front end will write to standard output, which then must not be an input.
    pub prints: bool,
    /// The file that keeps the games.
    pub record: Option<PathBuf>,
    /// The time that a bot has for each answer.
    pub timeout: Option<Duration>,
    /// The shots after which a game that is not won has failed.
    pub max_shots: Option<NonZeroU32>,
    /// What a contest does when a player fails in a game.
    pub on_error: OnError,
}

impl Settings {
    /// The seed given, or else a fresh one.
    pub fn seed_or_drawn(&self) -> Seed {
        self.seed.unwrap_or_else(draw_seed)
    }

    /// The threads given, or else one for each core.
    pub fn workers(&self) -> Result<Workers, SettingsError> {
        Ok(Workers::new(self.threads)?)
    }

    /// The file to write, unless the output is a stream.
    pub fn output_file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| !is_standard(path))
    }

    /// The container chosen, or else the one that the output's name asks for, or else plain text.
    pub fn container(&self) -> Result<Container, Error> {
        Ok(match (self.container, self.output_file()) {
            (Some(container), _) => container,
            (None, Some(path)) => Container::for_records_at(self.records()?, path)?,
            (None, None) => Container::Plain,
        })
    }

    /// The file to write, with what to do if it exists. It fails if the output is a stream.
    pub fn file_destination(&self) -> Result<Destination, Error> {
        let path = self.output_file().ok_or(SpecError::NeedsFile("writing"))?;
        Ok(Destination::File(path.into(), self.existing()))
    }

    pub(crate) fn existing(&self) -> Existing {
        Existing { force: self.force, resume: self.resume }
    }

    pub(crate) fn table_hints(&self) -> TableHints {
        TableHints {
            filters: self.filters.clone(),
            columns: self.columns.clone(),
            origin: self.origin,
        }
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
            && let Some(named) = Container::named_by(path)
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
        TextError::Io(cause) => FileError::reading(path)(cause).into(),
        cause => Error::Text { path: path.into(), cause },
    })
}
