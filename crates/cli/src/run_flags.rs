//! The flags of the commands that write seeded datasets, which `estimate` shares.

use std::path::PathBuf;

use clap::Args;
use fleetgen::{
    Amount, Container, Format, PlacementMethod, Player, Seed, Settings, Shard, SplitChoice,
    parse_count, parse_player,
};

use crate::failure::Failure;
use crate::flags::{GameFlags, noted};
use crate::words::words;

/// Which records of a seed's stream are written, and how.
#[derive(Args)]
pub struct RunFlags {
    /// tar.gz, jsonl.gz, jsonl.zst, jsonl, parquet, or for boards npy [default: from the name of the file]
    #[arg(long, hide_possible_values = true)]
    #[arg(value_parser = words(Container::ALL, Container::name))]
    container: Option<Container>,
    /// Compress with the container's library at a level from 1 to 9 [default for boards in gzip: the faster direct encoder]
    #[arg(long)]
    level: Option<u32>,
    /// The same seed gives the same records [default: drawn, and reported]
    #[arg(long, allow_negative_numbers = true)]
    seed: Option<Seed>,
    /// Start at this record of the seed's stream, counting from 0
    #[arg(long, value_name = "INDEX", default_value = "0", value_parser = parse_count)]
    start: u64,
    /// Only boards of train (90%), validation or test (5% each), which share no board, even turned
    #[arg(long, value_name = "NAME")]
    split: Option<SplitChoice>,
    /// Write only part K of N, counting from 1; needs --seed
    #[arg(long, value_name = "K/N", conflicts_with = "shards")]
    shard: Option<Shard>,
    /// Write N files with numbered names
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(Shard::MAX)))]
    shards: Option<u32>,
    /// Continue an unfinished run, and skip finished files; Parquet resumes by whole shards
    #[arg(long)]
    resume: bool,
    /// Replace an existing file, or discard an unfinished run
    #[arg(long)]
    force: bool,
    /// Threads; they never change the output [default: one for each core]
    #[arg(long)]
    threads: Option<usize>,
    /// Show no progress and no summary
    #[arg(long, short)]
    pub quiet: bool,
}

impl RunFlags {
    pub fn add_to(&self, settings: &mut Settings) {
        settings.container = self.container;
        settings.level = self.level;
        settings.seed = self.seed;
        settings.start = self.start;
        settings.split = self.split;
        settings.shard = self.shard;
        settings.shards = self.shards;
        settings.resume = self.resume;
        settings.force = self.force;
        settings.threads = self.threads;
    }
}

/// The flags of `generate`.
#[derive(Args)]
pub struct DatasetFlags {
    /// How many boards: 1000000, 1e6, 1M, 2.5k, 30B, or all
    #[arg(short = 'n', long = "boards", value_name = "COUNT", allow_negative_numbers = true)]
    amount: Amount,
    /// The file: .tar.gz, .jsonl.gz, .jsonl.zst, .jsonl, .parquet or .npy [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// cells, ships, coords or grid
    #[arg(long, default_value = "cells", hide_possible_values = true)]
    #[arg(value_parser = words(Format::ALL, Format::name))]
    format: Format,
    /// uniform, or sequential: ship by ship, which is biased but copes with any rules
    #[arg(long, default_value = "uniform", hide_possible_values = true)]
    #[arg(value_parser = words(PlacementMethod::ALL, PlacementMethod::name))]
    placement: PlacementMethod,
    /// Never repeat a board
    #[arg(long)]
    unique: bool,
    /// Give the boards in rank order
    #[arg(long)]
    ordered: bool,
    #[command(flatten)]
    pub run: RunFlags,
    #[command(flatten)]
    game: GameFlags,
}

impl DatasetFlags {
    pub fn settings(&self) -> Result<Settings, Failure> {
        let mut settings = self.game.settings()?;
        settings.boards = Some(self.amount);
        settings.output = self.output.clone();
        settings.format = Some(self.format);
        settings.placement = self.placement;
        settings.unique = self.unique;
        settings.ordered = self.ordered;
        self.run.add_to(&mut settings);
        Ok(noted(settings))
    }
}

/// Whose positions are made, and what they hold.
#[derive(Args)]
pub struct PositionFlags {
    /// Who fires the shots: random, hunt, parity, density, odds, best or informed [default: hunt]
    #[arg(long, value_parser = parse_player)]
    player: Option<Player>,
    /// Add each cell's exact chance of a ship to each position
    #[arg(long)]
    odds: bool,
    /// Add the rules and the game so far as a question for a language model; see judge
    #[arg(long)]
    prompt: bool,
}

impl PositionFlags {
    pub fn add_to(&self, settings: &mut Settings) {
        settings.player = self.player.into_iter().map(Into::into).collect();
        settings.odds = self.odds;
        settings.prompt = self.prompt;
    }
}
