//! The outputs that `puzzle generate` and `puzzle print` share.

use std::io::{BufWriter, IsTerminal, Write, stdout};
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use fleetgen::puzzle::draw::{self, Paper};
use fleetgen::puzzle::report::Record;
use fleetgen::puzzle::{Grid, Puzzle};
use fleetgen::text::grouped;
use fleetgen::{Container, Destination, Existing, FileError, Output, write_whole};

use super::name;
use crate::failure::Failure;
use crate::terminal::{note, print};

/// The most puzzles in a picture or a booklet, which is made in memory.
const MOST_DRAWN: u64 = 10_000;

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
    /// The file: .pdf, .svg, .jsonl or .txt; for generate also .jsonl.gz, .jsonl.zst or .parquet
    /// [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// [default: from the name of the file, or grid]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// The same as --format jsonl
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// Add the solutions to a grid, text, an SVG or JSON
    #[arg(long, alias = "solution")]
    solutions: bool,
    /// State the rules, the puzzle and the form of the answer in words: as the key `prompt` of
    /// JSON, or in place of a grid or of text
    #[arg(long)]
    pub prompt: bool,
    /// The paper of a booklet
    #[arg(long, default_value = "a4", ignore_case = true)]
    paper: PaperName,
    /// Replace an existing file
    #[arg(long)]
    pub force: bool,
}

impl OutputFlags {
    /// The path of `-o`, unless it stands for standard output.
    pub fn file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| *path != Path::new("-"))
    }

    /// Whether the output is records of JSON in some container, and not text or a picture.
    pub fn is_dataset(&self) -> bool {
        match self.file().and_then(|path| Container::for_path(path).ok()) {
            Some(Container::Plain) | None => matches!(self.format(), Ok(Format::Jsonl)),
            Some(_) => matches!(self.format, None | Some(Format::Jsonl)),
        }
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
                "end the name of the file in .pdf, .svg, .jsonl or .txt (for generate also .jsonl.gz, \
                 .jsonl.zst or .parquet), or give --format",
            )),
        }
    }
}

fn format_by_name(path: &Path) -> Option<Format> {
    let ignore_case = true;
    Format::from_str(path.extension()?.to_str()?, ignore_case).ok()
}

/// Takes puzzles one at a time. Text goes out at once, and a picture or a booklet at the end.
pub struct Printer<'a> {
    flags: &'a OutputFlags,
    format: Format,
    /// The puzzles of a picture or a booklet.
    drawn: Vec<(Puzzle, Option<Grid>)>,
    /// The file that takes text, once there is some.
    file: Option<BufWriter<Output>>,
}

impl<'a> Printer<'a> {
    pub fn new(flags: &'a OutputFlags) -> Result<Self, Failure> {
        let format = flags.format()?;
        if flags.prompt && matches!(format, Format::Url | Format::Svg | Format::Pdf) {
            return Err(Failure::usage(
                "this format has no room for a prompt; leave out --prompt, or write .jsonl or .txt",
            ));
        }
        if flags.solutions && format == Format::Url {
            note("note: an address cannot hold a solution; --format text or --json can");
        }
        let named = flags.file().and_then(|path| Container::for_path(path).ok());
        if let Some(container) = named.filter(|&named| named != Container::Plain) {
            note(format!("note: the file will not hold {container}, though its name says so"));
        }
        match flags.file() {
            Some(path) => Existing::forced(flags.force).check(path)?,
            None if format == Format::Pdf && stdout().is_terminal() => {
                return Err(Failure::usage("a PDF needs -o FILE.pdf"));
            }
            None => {}
        }
        Ok(Self { flags, format, drawn: Vec::new(), file: None })
    }

    pub fn wants_solutions(&self) -> bool {
        self.format == Format::Pdf || (self.flags.solutions && self.format != Format::Url)
    }

    /// Fails if the output cannot take this many more puzzles.
    pub fn check_room(&self, puzzles: u64) -> Result<(), Failure> {
        let is_drawn = matches!(self.format, Format::Svg | Format::Pdf);
        if is_drawn && puzzles > MOST_DRAWN - self.drawn.len() as u64 {
            return Err(Failure::usage(format!(
                "a picture or a booklet holds at most {} puzzles; make several, or write .jsonl",
                grouped(MOST_DRAWN)
            )));
        }
        Ok(())
    }

    pub fn add(&mut self, mut record: Record) -> Result<(), Failure> {
        self.check_room(1)?;
        record.has_prompt = self.flags.prompt;
        let puzzle = &record.puzzle;
        let shown = record.solution.as_ref().filter(|_| self.wants_solutions());
        let solution_text = || shown.map(Grid::to_solution_text).unwrap_or_default();
        let text = match self.format {
            Format::Grid | Format::Text if self.flags.prompt => {
                format!("{}\n{}", puzzle.prompt(), solution_text())
            }
            Format::Grid => format!("{}\n{}\n", name(puzzle), draw::terminal(puzzle, shown)),
            Format::Text => puzzle.to_text() + &solution_text(),
            Format::Url => puzzle.to_url(),
            Format::Jsonl => record.to_line(),
            Format::Svg | Format::Pdf => {
                self.drawn.push((record.puzzle.without_other_keys(), shown.cloned()));
                return Ok(());
            }
        };
        let Some(path) = self.flags.file() else { return print(text) };
        let mut file = self.take_file(path)?;
        writeln!(file, "{text}").map_err(FileError::writing(path))?;
        self.file = Some(file);
        Ok(())
    }

    /// The file for text, which is started if it has not been.
    fn take_file(&mut self, path: &Path) -> Result<BufWriter<Output>, Failure> {
        if let Some(file) = self.file.take() {
            return Ok(file);
        }
        Ok(BufWriter::new(Output::create(Destination::File(
            path.into(),
            Existing::forced(self.flags.force),
        ))?))
    }

    pub fn finish(self) -> Result<(), Failure> {
        let bytes = match self.format {
            Format::Svg | Format::Pdf if self.drawn.is_empty() => {
                return Err(Failure::usage("there are no puzzles to draw"));
            }
            Format::Svg => draw::svg(&self.drawn).into_bytes(),
            Format::Pdf => draw::booklet(&self.drawn, self.flags.paper.into()),
            Format::Grid | Format::Jsonl | Format::Text | Format::Url => return self.finish_text(),
        };
        match self.flags.file() {
            Some(path) => Ok(write_whole(path, self.flags.force, &bytes)?),
            None => {
                stdout().write_all(&bytes).and_then(|()| stdout().flush()).map_err(Failure::stdout)
            }
        }
    }

    fn finish_text(mut self) -> Result<(), Failure> {
        let Some(path) = self.flags.file() else { return Ok(()) };
        let flushed = self.take_file(path)?.into_inner().map_err(|error| error.into_error());
        flushed.map_err(FileError::writing(path))?.finish()?;
        Ok(())
    }
}
