//! The outputs that `puzzle generate` and `puzzle print` share.

use std::io::{IsTerminal, Write, stdout};
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use fleetgen_archive::{Existing, write_whole};
use fleetgen_puzzle::draw::{self, Paper};
use fleetgen_puzzle::report::Record;
use fleetgen_puzzle::{Grid, Puzzle};

use super::{json_line, name};
use crate::failure::Failure;
use crate::terminal::print;

/// The most puzzles in a picture or a booklet, which is made in memory.
const MOST_DRAWN: usize = 10_000;

/// The most puzzles in a file of text, which is made in memory too.
const MOST_WRITTEN: usize = 5_000_000;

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

#[derive(Clone, Copy, ValueEnum)]
enum PaperName {
    A4,
    Letter,
}

impl From<PaperName> for Paper {
    fn from(name: PaperName) -> Self {
        match name {
            PaperName::A4 => Self::A4,
            PaperName::Letter => Self::Letter,
        }
    }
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
    #[arg(long, default_value = "a4", ignore_case = true)]
    paper: PaperName,
    /// Replace an existing file
    #[arg(long)]
    force: bool,
}

impl OutputFlags {
    /// The path of `-o`, unless it stands for standard output.
    fn file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| *path != Path::new("-"))
    }

    /// The format that the flags ask for, or else the name of the file.
    fn format(&self) -> Result<Format, Failure> {
        let chosen = if self.json { Some(Format::Jsonl) } else { self.format };
        let Some(path) = self.file() else {
            return Ok(chosen.unwrap_or(Format::Grid));
        };
        match (chosen, format_by_name(path)) {
            // A name such as `.txt` suits any format, but these three say what is inside.
            (Some(chosen), Some(named @ (Format::Pdf | Format::Svg | Format::Jsonl)))
                if chosen != named =>
            {
                Err(Failure::usage(
                    "the name of the file says another format than the flag does; \
                     change one of them",
                ))
            }
            (Some(format), _) | (None, Some(format)) => Ok(format),
            (None, None) => Err(Failure::usage(
                "end the name of the file in .pdf, .svg, .jsonl or .txt, or give --format",
            )),
        }
    }
}

fn format_by_name(path: &Path) -> Option<Format> {
    let ignore_case = true;
    Format::from_str(path.extension()?.to_str()?, ignore_case).ok()
}

/// Takes puzzles one at a time. Text for standard output goes out at once.
pub struct Printer<'a> {
    flags: &'a OutputFlags,
    format: Format,
    /// The puzzles of a picture or a booklet.
    drawn: Vec<(Puzzle, Option<Grid>)>,
    /// The text of each puzzle, if it goes to a file.
    written: Vec<String>,
}

impl<'a> Printer<'a> {
    pub fn new(flags: &'a OutputFlags) -> Result<Self, Failure> {
        let format = flags.format()?;
        match flags.file() {
            Some(path) => Existing::forced(flags.force).check(path)?,
            None if format == Format::Pdf && stdout().is_terminal() => {
                return Err(Failure::usage("a PDF needs -o FILE.pdf"));
            }
            None => {}
        }
        Ok(Self { flags, format, drawn: Vec::new(), written: Vec::new() })
    }

    pub fn wants_solutions(&self) -> bool {
        self.flags.solutions || self.format == Format::Pdf
    }

    pub fn add(&mut self, record: Record) -> Result<(), Failure> {
        if self.drawn.len() == MOST_DRAWN || self.written.len() == MOST_WRITTEN {
            let most = self.drawn.len() + self.written.len();
            return Err(Failure::usage(format!(
                "such a file holds at most {most} puzzles; for more, redirect --json"
            )));
        }
        let puzzle = &record.puzzle;
        let shown = record.solution.as_ref().filter(|_| self.wants_solutions());
        let text = match self.format {
            Format::Grid => format!("{}\n{}\n", name(puzzle), draw::terminal(puzzle, shown)),
            Format::Text => puzzle.to_text(),
            Format::Url => puzzle.to_url(),
            Format::Jsonl => json_line(&record),
            Format::Svg | Format::Pdf => {
                self.drawn.push((record.puzzle, shown.cloned()));
                return Ok(());
            }
        };
        match self.flags.file() {
            Some(_) => self.written.push(text + "\n"),
            None => print(text)?,
        }
        Ok(())
    }

    pub fn finish(self) -> Result<(), Failure> {
        let bytes = match self.format {
            Format::Svg | Format::Pdf if self.drawn.is_empty() => {
                return Err(Failure::usage("there are no puzzles to draw"));
            }
            Format::Svg => draw::svg(&self.drawn).into_bytes(),
            Format::Pdf => draw::booklet(&self.drawn, self.flags.paper.into()),
            Format::Grid | Format::Jsonl | Format::Text | Format::Url => {
                self.written.concat().into_bytes()
            }
        };
        match self.flags.file() {
            Some(path) => Ok(write_whole(path, self.flags.force, &bytes)?),
            None => {
                stdout().write_all(&bytes).and_then(|()| stdout().flush()).map_err(Failure::stdout)
            }
        }
    }
}
