//! `fleetgen positions`.

use std::path::PathBuf;

use fleetgen::{Amount, Announce, parse_announce};

use super::generate;
use crate::failure::Failure;
use crate::flags::{PriorFlag, RulesFlags, noted};
use crate::run_flags::{PositionFlags, RunFlags};

/// Write moments of games to train on: what the player has seen, the board, and the exact odds
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  fleetgen positions -n 10M --split train -o train.parquet
  fleetgen positions -n 100k --split test --odds --player density -o test.jsonl")]
pub struct Args {
    /// How many positions: 1000000, 1e6, 1M or 2.5k
    #[arg(short = 'n', long = "positions", value_name = "COUNT", allow_negative_numbers = true)]
    amount: Amount,
    /// The file: .parquet, .jsonl, .jsonl.gz, .jsonl.zst or .tar.gz [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    kind: PositionFlags,
    /// What the defender says: hits (never a sinking), sinkings, lengths, names or all [default: names]
    #[arg(long, value_name = "WHAT", value_parser = parse_announce)]
    announce: Option<Announce>,
    #[command(flatten)]
    run: RunFlags,
    #[command(flatten)]
    rules: RulesFlags,
    #[command(flatten)]
    prior: PriorFlag,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let mut settings = args.rules.settings()?;
    args.prior.add_to(&mut settings);
    settings.positions = true;
    settings.boards = Some(args.amount);
    settings.output = args.output;
    settings.announce = args.announce;
    args.kind.add_to(&mut settings);
    args.run.add_to(&mut settings);
    generate::write(&noted(settings), args.run.quiet)
}
