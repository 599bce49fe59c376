//! `fleetgen play`.

use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::Duration;

use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Command, FromArgMatches};
use fleetgen::text::{grouped, inert};
use fleetgen::{
    Amount, Announce, Entrant, Error, OnError, Player, Scores, Seed, SplitChoice, parse_announce,
    parse_count, parse_on_error, parse_player, parse_seconds, picture,
};

use crate::failure::Failure;
use crate::flags::{HintFlags, PriorFlag, ReportFlags, RulesFlags, noted, seed_or_drawn};
use crate::patterns;
use crate::terminal::{print, print_json};
use crate::watch::watch;

/// Score built-in players and your own bots on the same boards
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  fleetgen play -n 10k --player hunt --player odds -o scores.svg
  fleetgen play -n 1000 --split test --player density --bot 'python3 bot.py' --name mine
  fleetgen play --seed 7 --start 41 --bot 'python3 bot.py' --record game.jsonl")]
pub struct Args {
    /// How many games each player plays [default: one on each board of --from, or the one of --start]
    #[arg(short = 'n', long, value_name = "COUNT", allow_negative_numbers = true)]
    #[arg(required_unless_present_any = ["from", "start"])]
    games: Option<Amount>,
    /// Start at this game, counting from 0; with the same seed, it is played as before
    #[arg(long, value_name = "INDEX", value_parser = parse_count)]
    start: Option<u64>,
    #[command(flatten)]
    entrants: Entrants,
    /// The time that a bot has for each answer, the first one too [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,
    /// A game fails if it is not won in this many shots [default: 50 for each cell]
    #[arg(long, value_name = "SHOTS")]
    max_shots: Option<NonZeroU32>,
    /// When a player fails in a game: stop, or forfeit, which scores a shot at every cell [default: stop]
    #[arg(long, value_name = "WHAT", value_parser = parse_on_error)]
    on_error: Option<OnError>,
    /// What the defender says: hits (never a sinking), sinkings, lengths, names or all [default: names]
    #[arg(long, value_name = "WHAT", value_parser = parse_announce)]
    announce: Option<Announce>,
    /// Only boards of train, validation or test; all mixes files of different splits
    #[arg(long, value_name = "NAME")]
    split: Option<SplitChoice>,
    /// The seed of the boards, as in generate, and of the players' choices [default: drawn, and reported]
    #[arg(long, allow_negative_numbers = true)]
    seed: Option<Seed>,
    /// Play on the boards of these datasets or folders, in order
    #[arg(long, value_name = "FILE", num_args = 1..)]
    from: Vec<PathBuf>,
    /// Keep every game in this file, even if the run fails or is stopped
    #[arg(long, value_name = "FILE.jsonl")]
    record: Option<PathBuf>,
    #[command(flatten)]
    report: ReportFlags,
    /// Threads for the built-in players; they never change the scores [default: one for each core]
    #[arg(long)]
    threads: Option<usize>,
    /// Show no progress and no notes
    #[arg(long, short)]
    quiet: bool,
    #[command(flatten)]
    rules: RulesFlags,
    #[command(flatten)]
    prior: PriorFlag,
    #[command(flatten)]
    hints: HintFlags,
    /// Where ships touch so that several layouts fit a board's cells, take the first
    #[arg(long)]
    guess: bool,
}

/// Every `--player` and `--bot` in the order given, each with the `--name` that follows it.
struct Entrants(Vec<Entrant>);

impl clap::Args for Entrants {
    fn augment_args(command: Command) -> Command {
        let repeated = |name| Arg::new(name).long(name).action(ArgAction::Append);
        let player = repeated("player").value_name("PLAYER").value_parser(parse_player);
        let bot = repeated("bot").value_name("COMMAND");
        command
            .arg(player.help(
                "random, hunt, parity, density, odds, best or informed; repeat it to compare [default: odds]",
            ))
            .arg(
                bot.help(
                    "A shell command that reads a line of JSON for each shot, and writes a cell",
                ),
            )
            .arg(
                repeated("name")
                    .value_name("NAME")
                    .help("A name for the --bot or --player before it"),
            )
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Entrants {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let places = |name| matches.indices_of(name).into_iter().flatten();
        let players = matches.get_many::<Player>("player").into_iter().flatten().copied();
        let bots = matches.get_many::<String>("bot").into_iter().flatten().cloned();
        let mut all: Vec<_> = places("player").zip(players.map(Entrant::Player)).collect();
        all.extend(places("bot").zip(bots.map(Entrant::Bot)));
        all.sort_by_key(|&(place, _)| place);
        let names = matches.get_many::<String>("name").into_iter().flatten();
        for (place, name) in places("name").zip(names) {
            let before = all.iter_mut().rfind(|(earlier, _)| *earlier < place);
            let Some((_, entrant)) = before.filter(|(_, it)| !matches!(it, Entrant::Named(..)))
            else {
                let message = "each --name comes after the --bot or --player that it names\n";
                return Err(clap::Error::raw(ErrorKind::ArgumentConflict, message));
            };
            *entrant = Entrant::Named(name.clone(), entrant.clone().into());
        }
        Ok(Self(all.into_iter().map(|(_, entrant)| entrant).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

pub fn run(args: Args) -> Result<(), Failure> {
    let mut settings = args.rules.settings()?;
    args.prior.add_to(&mut settings);
    args.hints.add_to(&mut settings);
    settings.boards = args.games.or(args.from.is_empty().then_some(Amount::Boards(1)));
    settings.start = args.start.unwrap_or(0);
    settings.max_shots = args.max_shots;
    settings.on_error = args.on_error.unwrap_or_default();
    settings.player = args.entrants.0;
    settings.timeout = args.timeout;
    settings.announce = args.announce;
    settings.split = args.split;
    settings.files = patterns::expand(&args.from);
    settings.record = args.record;
    settings.threads = args.threads;
    settings.guess = args.guess;
    args.report.add_to(&mut settings);
    settings.seed = Some(seed_or_drawn(args.seed));
    let settings = noted(settings);
    let played = watch("Playing", "games", args.quiet, |progress| {
        settings.contest(progress)?.run(&mut [], progress)
    });
    let show = |scores: &Scores| {
        args.report.draw(|| picture::scores(scores))?;
        if args.report.json { print_json(scores) } else { print(table(scores)) }
    };
    match played {
        Ok(scores) => show(&scores),
        Err(Error::Partial { cause, scores }) => {
            // The contest's own failure decides the exit code, even if its scores cannot be shown.
            let _ = show(&scores);
            Err((*cause).into())
        }
        Err(error) => Err(error.into()),
    }
}

fn table(scores: &Scores) -> String {
    let with_error = |mean: String, error: Option<f64>| match error {
        Some(error) => format!("{mean} ± {error:.3}"),
        None => mean,
    };
    let games = grouped(scores.games);
    let noun = if scores.games == 1 { "game" } else { "games" };
    let split = scores.split.map_or(String::new(), |split| format!(", on the {split} split"));
    let partial = if scores.partial { "Partial scores of the first " } else { "" };
    let mut lines = vec![
        format!("{partial}{games} {noun}{split}: {}", scores.rules),
        format!("\n{:>18}  player", "shots to win"),
    ];
    for score in &scores.players {
        let mean = with_error(format!("{:.3}", score.mean), score.error);
        let forfeits = match score.forfeits {
            0 => String::new(),
            1 => " (1 forfeit)".into(),
            forfeits => format!(" ({} forfeits)", grouped(forfeits)),
        };
        lines.push(format!("{mean:>18}  {}{forfeits}", inert(&score.name)));
    }
    if !scores.differences.is_empty() {
        lines.push(format!("\n{:>18}  {:>6}", "difference", "wins"));
    }
    for difference in &scores.differences {
        let mean = with_error(format!("{:+.3}", difference.mean), difference.error);
        let player = inert(&difference.player);
        let against = inert(&difference.against);
        let wins = 100.0 * difference.wins;
        lines.push(format!("{mean:>18}  {wins:>5.1}%  {player} against {against}"));
    }
    lines.join("\n")
}
