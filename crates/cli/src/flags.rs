//! Flags that several commands share.

use std::path::PathBuf;

use clap::Args;
use fleetgen::{
    Announce, Columns, Container, DatasetError, Error, Filter, Format, Grid, Legend, Origin, Pairs,
    RulesSource, Seed, Settings, Shots, Spacing, SplitChoice, draw_seed, parse_announce,
    parse_pairs, write_whole,
};

use crate::failure::Failure;
use crate::patterns;
use crate::terminal::{note, show_notes};
use crate::words::words;

#[derive(Args)]
#[command(next_help_heading = "Rules")]
pub struct RulesFlags {
    /// classic (the default), russian, german, or the path of a JSON rules file
    #[arg(long, value_name = "PRESET|FILE")]
    rules: Option<PathBuf>,
    /// 10, or 12x8 as width by height; up to 64x64
    #[arg(long)]
    size: Option<String>,
    /// 5,4,3,3,2 or "Carrier:5,Patrol Boat:2"; up to 128 ships
    #[arg(long)]
    fleet: Option<String>,
    /// touch (any contact), corners (diagonal contact only) or apart (none)
    #[arg(long, hide_possible_values = true)]
    #[arg(value_parser = words(Spacing::ALL, Spacing::name))]
    spacing: Option<Spacing>,
}

impl RulesFlags {
    pub fn settings(&self) -> Result<Settings, Failure> {
        let mut settings = Settings::default();
        settings.rules = self.rules.clone().map(RulesSource::Named);
        settings.size = self.size.as_deref().map(str::parse).transpose()?;
        settings.fleet = self.fleet.as_deref().map(str::parse).transpose()?;
        settings.spacing = self.spacing;
        settings.prints = true;
        Ok(settings)
    }

    fn are_given(&self) -> bool {
        self.rules.is_some()
            || self.size.is_some()
            || self.fleet.is_some()
            || self.spacing.is_some()
    }
}

/// Shows what is doubtful about some settings, once all the flags are in them.
pub fn noted(settings: Settings) -> Settings {
    show_notes(&settings.notes());
    settings
}

/// The shots that boards must fit.
#[derive(Args)]
pub struct ShotFlags {
    /// Only boards that fit this shot log, with lines such as "B7 miss" or "C5 sunk Cruiser"
    #[arg(long, value_name = "FILE")]
    shots: Option<PathBuf>,
    /// The same as a grid: . not shot, o miss, x hit, s each cell of a sunk ship, or a ship's name
    #[arg(long, value_name = "FILE", conflicts_with = "shots")]
    grid: Option<PathBuf>,
    /// Other signs for the grid, such as H=unknown,W=miss,Z=sunk
    #[arg(long, value_name = "SIGNS", requires = "grid", allow_hyphen_values = true)]
    legend: Option<Legend>,
    /// What the defender says: hits (never a sinking), sinkings, lengths, names or all [default: names]
    #[arg(long, value_name = "WHAT", value_parser = parse_announce)]
    announce: Option<Announce>,
}

impl ShotFlags {
    fn add_to(&self, settings: &mut Settings) {
        settings.shots = self.shots.clone().map(Shots::File);
        settings.grid = self.grid.clone().map(Grid::File);
        settings.legend = self.legend.clone().unwrap_or_default();
        settings.announce = self.announce;
    }
}

#[derive(Args)]
pub struct PriorFlag {
    /// Weigh boards by cell: a grid of weights in CSV, JSON or .npy, as from fit; or flat, which
    /// makes every cell equally likely
    #[arg(long, value_name = "FILE|flat")]
    prior: Option<PathBuf>,
}

impl PriorFlag {
    pub fn add_to(&self, settings: &mut Settings) {
        settings.prior = self.prior.clone().map(Into::into);
    }
}

#[derive(Args)]
pub struct GameFlags {
    #[command(flatten)]
    rules: RulesFlags,
    #[command(flatten)]
    shots: ShotFlags,
    #[command(flatten)]
    prior: PriorFlag,
    #[command(flatten)]
    table: TableFlags,
}

impl GameFlags {
    pub fn settings(&self) -> Result<Settings, Failure> {
        let mut settings = self.rules.settings()?;
        self.shots.add_to(&mut settings);
        self.prior.add_to(&mut settings);
        self.table.add_to(&mut settings);
        Ok(settings)
    }
}

/// What a table of shots or of boards may leave open.
#[derive(Args)]
#[command(next_help_heading = "Other people's files")]
struct TableFlags {
    /// Take only the rows of a table that have this value in this column; may be repeated
    #[arg(long = "where", value_name = "TITLE=VALUE")]
    filters: Vec<Filter>,
    /// Which column of a table is cell, x, y, result, hit, sunk, ship, length, turn or board; the
    /// others are then ignored
    #[arg(long, value_name = "ROLE=TITLE,...")]
    columns: Option<Columns>,
    /// Whether the coordinates of a table start at 0 or at 1
    #[arg(long, value_name = "0|1")]
    origin: Option<Origin>,
}

impl TableFlags {
    fn add_to(&self, settings: &mut Settings) {
        settings.filters = self.filters.clone();
        settings.columns = self.columns.clone().unwrap_or_default();
        settings.origin = self.origin;
    }
}

/// What other people's files of boards may leave open.
#[derive(Args)]
#[command(next_help_heading = "Other people's files")]
pub struct HintFlags {
    /// The label of water, if it is not "", 0, null, a space, . or ·
    #[arg(long, value_name = "LABEL", allow_hyphen_values = true)]
    water: Option<String>,
    /// The order of the two numbers of a cell: x,y or row,col
    #[arg(long, value_name = "ORDER", value_parser = parse_pairs)]
    pairs: Option<Pairs>,
    /// The key or column with the boards [default: cells, ships, board, boards or grid]
    #[arg(long, value_name = "NAME")]
    field: Option<String>,
    #[command(flatten)]
    table: TableFlags,
}

impl HintFlags {
    pub fn add_to(&self, settings: &mut Settings) {
        settings.water = self.water.clone();
        settings.pairs = self.pairs;
        settings.field = self.field.clone();
        self.table.add_to(settings);
    }
}

/// How a command reads its files.
#[derive(Args)]
pub struct ReadingFlags {
    /// Threads [default: one for each core]
    #[arg(long)]
    threads: Option<usize>,
    /// Show no progress and no notes
    #[arg(long, short)]
    pub quiet: bool,
    #[command(flatten)]
    rules: RulesFlags,
    #[command(flatten)]
    hints: HintFlags,
}

/// The files that a command reads.
#[derive(Args)]
pub struct FileArguments {
    /// Datasets or folders of them, ours or other people's; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

impl FileArguments {
    pub fn paths(&self) -> Vec<PathBuf> {
        patterns::expand(&self.files)
    }
}

impl ReadingFlags {
    /// The settings for reading some files.
    pub fn settings(&self, files: Vec<PathBuf>) -> Result<Settings, Failure> {
        let mut settings = self.rules.settings()?;
        settings.files = files;
        settings.threads = self.threads;
        self.hints.add_to(&mut settings);
        Ok(settings)
    }

    /// A failure of reading. A board may be illegal only because of the rules flags.
    pub fn failure(&self, error: Error) -> Failure {
        let Error::Dataset(DatasetError::Record { cause, .. }) = &error else {
            return error.into();
        };
        if self.rules.are_given() && cause.depends_on_rules() {
            return Failure::from(error).advise("the rules flags replace any that the file states");
        }
        error.into()
    }
}

/// How `sample` and `convert` write the boards that they have read.
#[derive(Args)]
pub struct CopyFlags {
    /// The file, in any container [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// cells, ships, coords or grid [default: as stored]
    #[arg(long, hide_possible_values = true)]
    #[arg(value_parser = words(Format::ALL, Format::name))]
    format: Option<Format>,
    /// tar.gz, jsonl.gz, jsonl.zst, jsonl, parquet or npy [default: from the name of the file]
    #[arg(long, hide_possible_values = true)]
    #[arg(value_parser = words(Container::ALL, Container::name))]
    container: Option<Container>,
    /// Where ships touch so that several layouts fit a board's cells, take the first
    #[arg(long)]
    guess: bool,
    /// Replace an existing file
    #[arg(long)]
    force: bool,
    /// Only the boards of train, validation or test; all mixes files of different splits
    #[arg(long, value_name = "NAME")]
    split: Option<SplitChoice>,
    #[command(flatten)]
    shots: ShotFlags,
}

impl CopyFlags {
    pub fn add_to(self, settings: &mut Settings) {
        self.shots.add_to(settings);
        settings.split = self.split;
        settings.output = self.output;
        settings.format = self.format;
        settings.container = self.container;
        settings.guess = self.guess;
        settings.force = self.force;
    }
}

/// The seed given, or else a fresh one, which is reported.
pub fn seed_or_drawn(seed: Option<Seed>) -> Seed {
    seed.unwrap_or_else(|| {
        let seed = draw_seed();
        note(format!("seed {seed}"));
        seed
    })
}

/// How `heatmap`, `stats` and `play` give their results.
#[derive(Args)]
pub struct ReportFlags {
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    /// Also draw the picture into this file
    #[arg(short, long, value_name = "FILE.svg", value_parser = svg_path)]
    output: Option<PathBuf>,
    /// Replace an existing file
    #[arg(long)]
    force: bool,
}

impl ReportFlags {
    pub fn add_to(&self, settings: &mut Settings) {
        settings.picture = self.output.clone();
        settings.force = self.force;
    }

    pub fn draw(&self, svg: impl FnOnce() -> String) -> Result<(), Failure> {
        if let Some(path) = &self.output {
            write_whole(path, self.force, svg().as_bytes())?;
        }
        Ok(())
    }
}

fn svg_path(text: &str) -> Result<PathBuf, &'static str> {
    let is_svg = text.to_ascii_lowercase().ends_with(".svg") || text.starts_with("/dev/");
    if is_svg { Ok(text.into()) } else { Err("the picture is SVG, so end its name in .svg") }
}
