//! Flags that several commands share.

use std::path::PathBuf;

use clap::Args;
use fleetgen_core::{Game, Progress, Seed, Spacing};
use fleetgen_dataset::{
    Amount, Container, Destination, Error, Existing, Format, Inputs, Placement, RecordError,
    Request, RulesChoice, Shard, Threads, draw_seed, parse_count, read_shots, write_whole,
};

use crate::failure::Failure;
use crate::terminal::{self, note};
use crate::words::words;

#[derive(Args)]
#[command(next_help_heading = "Rules")]
pub struct RulesFlags {
    /// classic (the default), russian, german, or the path of a JSON rules file
    #[arg(long, value_name = "PRESET|FILE")]
    rules: Option<String>,
    /// 10, or 12x8 as width by height; up to 64x64
    #[arg(long)]
    size: Option<String>,
    /// 5,4,3,3,2 or "Carrier:5,Patrol Boat:2"; up to 128 ships
    #[arg(long)]
    fleet: Option<String>,
    /// touch (any contact), corners (diagonal contact only) or apart (none)
    #[arg(long, value_parser = words(Spacing::ALL, Spacing::name), hide_possible_values = true)]
    spacing: Option<Spacing>,
}

impl RulesFlags {
    pub fn choice(&self) -> Result<RulesChoice, Failure> {
        let mut choice = RulesChoice::parse(self.size.as_deref(), self.fleet.as_deref(), None)?;
        choice.spacing = self.spacing;
        Ok(match &self.rules {
            Some(name) => choice.over_named(name)?,
            None => choice,
        })
    }
}

#[derive(Args)]
pub struct GameFlags {
    #[command(flatten)]
    rules: RulesFlags,
    /// Only boards that fit this shot log, with lines such as "B7 miss" or "C5 sunk Cruiser"
    #[arg(long, value_name = "FILE")]
    shots: Option<PathBuf>,
}

impl GameFlags {
    pub fn game(&self, progress: &Progress) -> Result<Game, Failure> {
        let rules = self.rules.choice()?.rules()?;
        Ok(match &self.shots {
            Some(path) => read_shots(&rules, path, progress)?,
            None => rules.into(),
        })
    }
}

/// The files that a command reads.
#[derive(Args)]
pub struct InputFlags {
    /// Datasets in any container, ours or other people's; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Threads [default: one for each core]
    #[arg(long)]
    threads: Option<usize>,
    /// Show no progress and no notes
    #[arg(long, short)]
    pub quiet: bool,
    #[command(flatten)]
    rules: RulesFlags,
}

impl InputFlags {
    pub fn inputs(&self) -> Result<Inputs, Failure> {
        let mut inputs = Inputs::new(&self.files);
        (inputs.rules, inputs.threads) = (self.rules.choice()?, Threads::new(self.threads)?);
        Ok(inputs)
    }

    /// A failure of reading. A board may be illegal only because of the rules flags.
    pub fn failure(&self, error: Error) -> Failure {
        let RulesFlags { rules, size, fleet, spacing } = &self.rules;
        let flagged = rules.is_some() || size.is_some() || fleet.is_some() || spacing.is_some();
        match &error {
            Error::Record { cause, .. } if flagged && !matches!(cause, RecordError::Syntax(_)) => {
                Failure::from(error).advise("the rules flags replace any that the file states")
            }
            _ => error.into(),
        }
    }

    pub fn show_notes(&self, notes: &[String]) {
        notes.iter().filter(|_| !self.quiet).for_each(|text| note(format!("note: {text}")));
    }
}

/// The flags of `generate`, which `estimate` shares.
#[derive(Args)]
pub struct DatasetFlags {
    /// How many boards: 1000000, 1e6, 1M, 2.5k, 30B, or all
    #[arg(short = 'n', long = "boards", value_name = "COUNT", allow_negative_numbers = true)]
    amount: Amount,
    /// The file: .tar.gz, .jsonl.gz, .jsonl.zst, .jsonl, .parquet or .npy [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// cells, ships, coords or grid
    #[arg(long, default_value = "cells", value_parser = words(Format::ALL, Format::name), hide_possible_values = true)]
    format: Format,
    /// tar.gz, jsonl.gz, jsonl.zst, jsonl, parquet or npy [default: from the name of the file]
    #[arg(long, value_parser = words(Container::ALL, Container::name), hide_possible_values = true)]
    container: Option<Container>,
    /// Compress with the container's library at a level from 1 to 9 [default for gzip: the faster direct encoder]
    #[arg(long)]
    level: Option<u32>,
    /// The same seed gives the same boards [default: drawn, and reported]
    #[arg(long, allow_negative_numbers = true, value_parser = parse_seed)]
    pub seed: Option<Seed>,
    /// Start at this board of the seed's stream, counting from 0
    #[arg(long, value_name = "INDEX", default_value = "0", value_parser = parse_count)]
    start: u64,
    /// uniform, or sequential: ship by ship, which is biased but copes with any rules
    #[arg(long, default_value = "uniform", value_parser = words(Placement::ALL, Placement::name), hide_possible_values = true)]
    placement: Placement,
    /// Never repeat a board
    #[arg(long)]
    unique: bool,
    /// Give the boards in rank order
    #[arg(long)]
    ordered: bool,
    /// Write only part K of N, counting from 1; needs --seed
    #[arg(long, value_name = "K/N", conflicts_with = "shards")]
    shard: Option<Shard>,
    /// Write N files with numbered names
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(Shard::MAX)))]
    shards: Option<u32>,
    /// Continue an unfinished run, and skip finished files; Parquet resumes by whole shards
    #[arg(long)]
    pub resume: bool,
    /// Replace an existing file, or discard an unfinished run
    #[arg(long)]
    pub force: bool,
    /// Threads; they never change the output [default: one for each core]
    #[arg(long)]
    threads: Option<usize>,
    /// Show no progress and no summary
    #[arg(long, short)]
    pub quiet: bool,
    #[command(flatten)]
    game: GameFlags,
}

impl DatasetFlags {
    pub fn request(&self, progress: &Progress) -> Result<Request, Failure> {
        let container = terminal::container(self.container, terminal::output_file(&self.output))?;
        let mut request = Request::new(self.game.game(progress)?, self.amount);
        request.draw = self.placement.draw(self.unique, self.ordered)?;
        (request.seed, request.start, request.shard) = (self.seed, self.start, self.shard);
        (request.format, request.container, request.level) = (self.format, container, self.level);
        request.shards = self.shards;
        request.threads = Threads::new(self.threads)?;
        Ok(request)
    }
}

pub fn parse_seed(text: &str) -> Result<Seed, String> {
    text.trim()
        .parse()
        .map(Seed)
        .map_err(|_| format!("a seed is a whole number from 0 to {}", u64::MAX))
}

/// The seed given, or else a fresh one, which is reported.
pub fn seed_or_drawn(seed: Option<Seed>) -> Seed {
    seed.unwrap_or_else(|| {
        let seed = draw_seed();
        note(format!("seed {seed}"));
        seed
    })
}

/// How `heatmap` and `stats` give their results.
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
    /// Fails early if the picture's file is in the way.
    pub fn check(&self) -> Result<(), Failure> {
        let existing = Existing::forced(self.force);
        Ok(self
            .output
            .iter()
            .try_for_each(|path| Destination::File(path.clone(), existing).check())?)
    }

    pub fn draw(&self, svg: impl FnOnce() -> String) -> Result<(), Failure> {
        Ok(self
            .output
            .as_ref()
            .map_or(Ok(()), |path| write_whole(path, self.force, svg().as_bytes()))?)
    }
}

fn svg_path(text: &str) -> Result<PathBuf, &'static str> {
    let is_svg = text.to_ascii_lowercase().ends_with(".svg") || text.starts_with("/dev/");
    if is_svg { Ok(text.into()) } else { Err("the picture is SVG, so end its name in .svg") }
}
