//! `fleetgen puzzle generate`.

use fleetgen::puzzle::{Difficulty, HiddenCounts, Plan, Series};
use fleetgen::{Amount, Container, Fleet, Progress, Seed, Settings, Shard, Size, parse_count};

use super::WorkFlags;
use super::output::{OutputFlags, Printer};
use crate::failure::Failure;
use crate::flags::seed_or_drawn;
use crate::watch::watch;
use crate::words::words;

/// Make puzzles with one solution, of an exact grade, and with no hint to spare
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  fleetgen puzzle generate --difficulty hard
  fleetgen puzzle generate -n 12 --size 8 --seed 1 -o booklet.pdf
  fleetgen puzzle generate -n 10k --unique --prompt --seed 1 -o benchmark.parquet")]
pub struct Args {
    /// How many puzzles
    #[arg(short = 'n', long = "puzzles", value_name = "COUNT")]
    #[arg(default_value = "1", value_parser = parse_count)]
    puzzles: u64,
    /// easy, medium, hard or expert
    #[arg(long, default_value = "medium", hide_possible_values = true)]
    #[arg(value_parser = words(Difficulty::ALL, Difficulty::name))]
    difficulty: Difficulty,
    /// 10, or 12x8 as width by height; up to 32x32
    #[arg(long, default_value = "10")]
    size: Size,
    /// The lengths of the ships [default: the usual fleet for the size, 4,3,3,2,2,2,1,1,1,1 for
    /// 10]
    #[arg(long)]
    fleet: Option<Fleet>,
    /// Hide this many of the row and column counts [default: none, or a quarter with no number]
    #[arg(long, value_name = "COUNT")]
    hidden_counts: Option<Option<usize>>,
    /// The same seed gives the same puzzles [default: drawn, and reported]
    #[arg(long, allow_negative_numbers = true)]
    seed: Option<Seed>,
    /// Start at this puzzle of the seed's series, counting from 0
    #[arg(long, value_name = "INDEX", default_value = "0", value_parser = parse_count)]
    start: u64,
    /// Make no two puzzles alike, even turned or mirrored
    #[arg(long)]
    unique: bool,
    /// Write only part K of N, counting from 1; needs --seed
    #[arg(long, value_name = "K/N", conflicts_with = "shards")]
    shard: Option<Shard>,
    /// Write N files with numbered names
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(Shard::MAX)))]
    shards: Option<u32>,
    /// Skip finished files, and continue a .jsonl file that a run with this flag left unfinished
    #[arg(long)]
    resume: bool,
    /// jsonl, jsonl.gz, jsonl.zst or parquet [default: from the name of the file]
    #[arg(long, hide_possible_values = true, conflicts_with = "format")]
    #[arg(value_parser = words(Container::ALL, Container::name))]
    container: Option<Container>,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    work: WorkFlags,
}

impl Args {
    fn plan(&self) -> Plan {
        let lengths = |fleet: &Fleet| fleet.ships().iter().map(|ship| ship.length).collect();
        let mut plan = Plan::new(self.size, self.difficulty);
        plan.fleet = self.fleet.as_ref().map(lengths);
        if let Some(count) = self.hidden_counts {
            plan.hidden_counts = count.map_or(HiddenCounts::Usual, HiddenCounts::Exactly);
        }
        plan.unique = self.unique;
        plan.prompt = self.output.prompt;
        plan
    }

    /// The settings for the writer of datasets.
    fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        settings.puzzles = Some(self.plan());
        settings.boards = Some(Amount::Boards(self.puzzles));
        settings.seed = self.seed;
        settings.start = self.start;
        settings.shard = self.shard;
        settings.shards = self.shards;
        settings.resume = self.resume;
        settings.force = self.output.force;
        settings.threads = self.work.threads;
        settings.output = self.output.file().map(Into::into);
        // With --json, a file of any name takes plain lines.
        let is_unnamed = settings.container().is_err();
        settings.container = self.container.or(is_unnamed.then_some(Container::Plain));
        settings
    }
}

pub fn run(args: Args) -> Result<(), Failure> {
    let is_divided = args.shard.is_some() || args.shards.is_some() || args.resume;
    let is_dataset = args.output.is_dataset();
    if args.container.is_some() || (is_dataset && (is_divided || args.output.file().is_some())) {
        return crate::commands::generate::write(&args.settings(), args.work.quiet);
    }
    if is_divided {
        return Err(Failure::usage(
            "shards and resuming are for datasets; give -o a name that ends in .jsonl, .jsonl.gz, \
             .jsonl.zst or .parquet",
        ));
    }
    let mut printer = Printer::new(&args.output)?;
    printer.check_room(args.puzzles)?;
    let seed = seed_or_drawn(args.seed);
    let prepare = |progress: &Progress| Series::new(&args.plan(), seed, progress);
    let series = watch("Preparing", "", args.work.quiet, prepare)?;
    let indices = series.range(args.start, args.puzzles)?;
    args.work.run("Generating", |workers, progress| {
        series.each(indices, workers, progress, |record| printer.add(record))
    })?;
    printer.finish()
}
