//! `fleetgen puzzle print`, and the outputs that `generate` shares with it.

use std::io::{IsTerminal, Write, stdout};
use std::path::PathBuf;

use clap::ValueEnum;
use fleetgen_dataset::{Destination, Existing, write_whole};
use fleetgen_puzzle::draw::{self, Paper};
use fleetgen_puzzle::{Difficulty, Error, Grid, Limit, Puzzle};
use serde_json::json;

use super::{SourceFlags, name};
use crate::failure::Failure;
use crate::terminal::{note, output_file, print};

/// The most puzzles in a file, which is made in memory: in a picture or a booklet, and as text.
const MOST: [usize; 2] = [10_000, 5_000_000];

/// Draw puzzles in the terminal, as SVG or as a PDF booklet, or convert them
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  fleetgen puzzle print puzzles.jsonl -o booklet.pdf --paper letter
  fleetgen puzzle print typed.txt --format url")]
pub struct Args {
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    source: SourceFlags,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// A drawing for the terminal
    Grid,
    /// JSON Lines
    #[value(alias = "json")]
    Jsonl,
    /// The format for typing by hand
    #[value(alias = "txt")]
    Text,
    /// puzz.link addresses
    Url,
    /// One picture
    Svg,
    /// A booklet, with the solutions at the back
    Pdf,
}

#[derive(clap::Args)]
pub struct OutputFlags {
    /// The file: .pdf, .svg, .jsonl or .txt [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// [default: from the name of the file, or grid]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// The same as --format jsonl
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// Add the solutions to a grid, an SVG or JSON
    #[arg(long, alias = "solution")]
    solutions: bool,
    /// The paper of a booklet
    #[arg(long, default_value = "a4", ignore_case = true, value_parser = ["a4", "letter"])]
    paper: String,
    /// Replace an existing file
    #[arg(long)]
    force: bool,
}

/// Takes puzzles one at a time. Text for standard output goes out at once.
pub struct Printer<'a> {
    flags: &'a OutputFlags,
    format: Format,
    drawn: Vec<(Puzzle, Option<Grid>)>,
    lines: Vec<String>,
}

impl<'a> Printer<'a> {
    pub fn new(flags: &'a OutputFlags) -> Result<Self, Failure> {
        let file = output_file(&flags.output);
        let by_name = file.map_or(Ok(Format::Grid), |path| {
            let format =
                Format::from_str(&path.extension().unwrap_or_default().to_string_lossy(), true);
            format.map_err(|_| {
                Failure::usage(
                    "end the name of the file in .pdf, .svg, .jsonl or .txt, or give --format",
                )
            })
        });
        let format = match (flags.format.or(flags.json.then_some(Format::Jsonl)), by_name) {
            (Some(chosen), Ok(named @ (Format::Pdf | Format::Svg | Format::Jsonl)))
                if chosen != named =>
            {
                return Err(Failure::usage(
                    "the name of the file says another format than the flag does; change one of them",
                ));
            }
            (chosen, by_name) => chosen.map_or(by_name, Ok)?,
        };
        match file {
            Some(path) => Destination::File(path.into(), Existing::forced(flags.force)).check()?,
            None if format == Format::Pdf && stdout().is_terminal() => {
                return Err(Failure::usage("a PDF needs -o FILE.pdf"));
            }
            None => {}
        }
        Ok(Self { flags, format, drawn: Vec::new(), lines: Vec::new() })
    }

    fn wants_solutions(&self) -> bool {
        self.flags.solutions || self.format == Format::Pdf
    }

    pub fn add(
        &mut self,
        puzzle: Puzzle,
        solution: Option<Grid>,
        difficulty: Option<Difficulty>,
    ) -> Result<(), Failure> {
        if self.drawn.len() == MOST[0] || self.lines.len() == MOST[1] {
            let most = self.drawn.len() + self.lines.len();
            return Err(Failure::usage(format!(
                "such a file holds at most {most} puzzles; for more, redirect --json"
            )));
        }
        let shown = solution.as_ref().filter(|_| self.wants_solutions());
        let text = match self.format {
            Format::Grid => format!("{}\n{}\n", name(&puzzle), draw::terminal(&puzzle, shown)),
            Format::Text => puzzle.to_text(),
            Format::Url => puzzle.to_url(),
            Format::Jsonl => {
                let mut line = puzzle.to_json();
                solution.inspect(|solution| {
                    (line["solution"], line["solutions"]) = (json!(solution.rows()), json!(1))
                });
                difficulty.inspect(|difficulty| line["difficulty"] = json!(difficulty));
                line.to_string()
            }
            Format::Svg | Format::Pdf => {
                self.drawn.push((puzzle, shown.cloned()));
                return Ok(());
            }
        };
        match output_file(&self.flags.output) {
            Some(_) => self.lines.push(text + "\n"),
            None => print(text)?,
        }
        Ok(())
    }

    pub fn finish(self) -> Result<(), Failure> {
        let paper =
            if self.flags.paper.eq_ignore_ascii_case("letter") { Paper::Letter } else { Paper::A4 };
        let bytes = match self.format {
            Format::Svg | Format::Pdf if self.drawn.is_empty() => {
                return Err(Failure::usage("there are no puzzles to draw"));
            }
            Format::Svg => draw::svg(&self.drawn).into_bytes(),
            Format::Pdf => draw::booklet(&self.drawn, paper),
            _ => self.lines.concat().into_bytes(),
        };
        match output_file(&self.flags.output) {
            Some(path) => Ok(write_whole(path, self.flags.force, &bytes)?),
            None => {
                stdout().write_all(&bytes).and_then(|()| stdout().flush()).map_err(Failure::stdout)
            }
        }
    }
}

pub fn run(args: Args) -> Result<(), Failure> {
    let mut printer = Printer::new(&args.output)?;
    let wanted = printer.wants_solutions();
    let solve = |puzzle: &Puzzle, limit: Limit<'_>| match wanted
        .then(|| puzzle.solution(limit))
        .transpose()
    {
        Err(Error::Boards(interrupted)) => Err(interrupted.into()),
        solution => Ok((puzzle.clone(), solution)),
    };
    args.source.each("Solving", solve, |(puzzle, solution)| {
        let solution = solution.inspect_err(|cause| {
            note(format!("note: {} is printed without a solution: {cause}", name(&puzzle)))
        });
        printer.add(puzzle, solution.ok().flatten(), None)
    })?;
    printer.finish()
}
