//! `fleetgen judge`.

use std::path::PathBuf;

use fleetgen::play::Grade;
use fleetgen::text::grouped;
use fleetgen::{Announce, Judgement, parse_announce};

use crate::failure::Failure;
use crate::flags::{RulesFlags, noted};
use crate::patterns;
use crate::terminal::{json_line, note, print};
use crate::watch::watch;

/// Judge a model's answer to each position by the exact odds
#[derive(clap::Args)]
#[command(after_help = "\
An answer is any text that ends by choosing one cell, such as \"I fire at B7.\" A missing or
unreadable answer is illegal. An illegal answer is no error, so the exit code is still 0.

Examples:
  fleetgen positions -n 100 --split test --prompt -o questions.jsonl
  fleetgen judge answered.jsonl --json")]
pub struct Args {
    /// Positions that each have an answer, as JSON Lines or Parquet; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The key to judge [default: answer]
    #[arg(long, value_name = "NAME")]
    field: Option<String>,
    /// Print a line of JSON for each position
    #[arg(long)]
    json: bool,
    /// What the defender said: hits, sinkings, lengths, names or all [default: as the file shows]
    #[arg(long, value_name = "WHAT", value_parser = parse_announce)]
    announce: Option<Announce>,
    /// Threads [default: one for each core]
    #[arg(long)]
    threads: Option<usize>,
    /// Show no progress, notes or totals
    #[arg(long, short)]
    quiet: bool,
    #[command(flatten)]
    rules: RulesFlags,
}

#[derive(Default)]
struct Totals {
    positions: u64,
    legal: u64,
    hits: u64,
    chance: f64,
    best_chance: f64,
}

impl Totals {
    fn add(&mut self, grade: &Grade) {
        self.positions += 1;
        self.legal += u64::from(grade.legal);
        self.hits += u64::from(grade.hit);
        self.chance += grade.chance;
        self.best_chance += grade.best_chance;
    }

    fn line(&self) -> String {
        let [positions, legal, hits] = [self.positions, self.legal, self.hits].map(grouped);
        let [chance, best] =
            [self.chance, self.best_chance].map(|it| 100.0 * it / self.positions as f64);
        format!(
            "{legal} of {positions} legal, {hits} hit; mean chance {chance:.1}%, best {best:.1}%"
        )
    }
}

pub fn run(args: Args) -> Result<(), Failure> {
    let mut settings = args.rules.settings()?;
    settings.files = patterns::expand(&args.files);
    settings.field = args.field;
    settings.announce = args.announce;
    settings.threads = args.threads;
    let settings = noted(settings);
    let mut totals = Totals::default();
    watch("Judging", "positions", args.quiet, |progress| {
        settings.judge(progress, |judgement| {
            totals.add(&judgement.grade);
            print(if args.json { json_line(&judgement) } else { describe(&judgement) })
        })
    })?;
    if !args.quiet {
        note(totals.line());
    }
    Ok(())
}

fn describe(Judgement { index, grade, .. }: &Judgement) -> String {
    let Some(cell) = grade.cell else { return format!("{index}: illegal, no move") };
    if !grade.legal {
        return format!("{index}: illegal, {cell} was already shot");
    }
    let result = if grade.hit { "hit" } else { "miss" };
    let [chance, best] = [grade.chance, grade.best_chance].map(|it| 100.0 * it);
    format!("{index}: {cell} {result}, chance {chance:.1}%, best {best:.1}%")
}
