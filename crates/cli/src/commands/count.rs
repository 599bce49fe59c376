//! `fleetgen count`.

use std::io::{IsTerminal, stdout};

use fleetgen::text::grouped;
use fleetgen::{BoardsError as Error, Estimate, count, estimate_count};

use crate::failure::Failure;
use crate::flags::{GameFlags, noted};
use crate::terminal::print;
use crate::watch::watch;

/// Count the boards exactly
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  fleetgen count --rules russian
  fleetgen count --size 30 --estimate")]
pub struct Args {
    /// Estimate the number by random trials, for rules past the budget for counting
    #[arg(long)]
    estimate: bool,
    #[command(flatten)]
    game: GameFlags,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let settings = noted(args.game.settings()?);
    settings.check_files()?;
    let answer = watch("Counting", "", false, |progress| {
        let game = settings.game(progress)?;
        if args.estimate {
            match estimate_count(&game, progress) {
                // There are few boards or none, which a count may settle.
                Err(Error::NoneFound) => {}
                estimate => return Ok(in_words(estimate?)),
            }
        }
        match count(&game, progress) {
            Ok(boards) if stdout().is_terminal() => Ok(grouped(boards)),
            Ok(boards) => Ok(boards.to_string()),
            Err(refusal @ (Error::OverBudget | Error::Overflow)) => {
                let offer = match estimate_count(&game, progress) {
                    Ok(estimate) => format!("--estimate gives {}", in_words(estimate)),
                    Err(_) => "random trials found no board, so there is no estimate either".into(),
                };
                progress.check()?;
                Err(Failure::from(refusal).advise(&offer))
            }
            Err(error) => Err(error.into()),
        }
    });
    print(answer?)
}

fn in_words(estimate: Estimate) -> String {
    match estimate.interval() {
        Some((low, high)) => {
            format!("about {estimate} (an estimate; 95% confidence interval {low:.3} to {high:.3})")
        }
        None => format!(
            "about {estimate} (a rough estimate; too few trials count for a confidence interval)"
        ),
    }
}
