//! The `fleetgen` command: flags, progress and exit codes.

mod commands;
mod failure;
mod flags;
mod interrupt;
mod patterns;
mod run_flags;
mod syntax;
mod terminal;
mod watch;
mod words;

use std::ffi::OsString;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use commands::{
    card, convert, count, estimate, fit, generate, heatmap, info, judge, play, positions, puzzle,
    replay, sample, serve, show, stats, verify,
};
use failure::Failure;
use syntax::Flags;

/// Battleship boards by the billion: exactly uniform datasets, exact odds and puzzles.
#[derive(Parser)]
#[command(
    name = "fleetgen",
    version,
    max_term_width = 100,
    after_help = "\
Example:
  fleetgen generate -n 10M -o boards.tar.gz
  fleetgen sample boards.tar.gz --format grid"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Generate(generate::Args),
    Show(show::Args),
    Sample(sample::Args),
    Convert(convert::Args),
    Card(card::Args),
    Estimate(estimate::Args),
    Info(info::Args),
    Verify(verify::Args),
    Count(count::Args),
    Heatmap(heatmap::Args),
    Stats(stats::Args),
    Fit(fit::Args),
    Positions(positions::Args),
    Judge(judge::Args),
    Play(play::Args),
    Replay(replay::Args),
    #[command(subcommand)]
    Puzzle(puzzle::Command),
    Serve(serve::Args),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(fleetgen completions bash)")]
    Completions {
        /// The shell
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

fn run(command: Command) -> Result<(), Failure> {
    match command {
        Command::Generate(args) => generate::run(args),
        Command::Show(args) => show::run(args),
        Command::Sample(args) => sample::run(args),
        Command::Convert(args) => convert::run(args),
        Command::Card(args) => card::run(args),
        Command::Estimate(args) => estimate::run(args),
        Command::Info(args) => info::run(args),
        Command::Verify(args) => verify::run(args),
        Command::Count(args) => count::run(args),
        Command::Heatmap(args) => heatmap::run(args),
        Command::Stats(args) => stats::run(args),
        Command::Fit(args) => fit::run(args),
        Command::Positions(args) => positions::run(args),
        Command::Judge(args) => judge::run(args),
        Command::Play(args) => play::run(args),
        Command::Replay(args) => replay::run(args),
        Command::Puzzle(command) => puzzle::run(command),
        Command::Serve(args) => serve::run(args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "fleetgen", &mut script);
            terminal::print(String::from_utf8_lossy(&script).trim_end())
        }
    }
}

/// Reports bad flags, or gives help. clap quotes the values as they are, so any hidden characters
/// in them are escaped here.
fn refuse(error: &clap::Error) -> ! {
    let message = error.to_string();
    if terminal::inert(&message) != message {
        terminal::note(message.trim_end());
        std::process::exit(error.exit_code());
    }
    error.exit()
}

/// Runs the command on some arguments, the first of which is its own name, and returns its exit code.
///
/// This is all that a process should do: it takes over the signals, and may end the process itself.
pub fn main(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    interrupt::catch_signals();
    let mut syntax = Cli::command();
    let matches = syntax.try_get_matches_from_mut(arguments);
    let matches = matches.unwrap_or_else(|error| refuse(&error));
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| refuse(&error));
    let mut code = 0;
    if let Err(failure) = run(cli.command) {
        failure.lines(&Flags::of(&syntax, &matches)).iter().for_each(terminal::note);
        code = failure.exit_code();
    }
    if interrupt::is_requested() {
        interrupt::die();
    }
    code
}
