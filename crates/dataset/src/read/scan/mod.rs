//! The boards of a file from its start, in any wrapping and any shape.

mod members;

use std::fmt;
use std::io::{self, Read};

use fleetgen_archive::scan::{Member, Summary, Visitor, scan};
use fleetgen_archive::{Decoder, SharedFile};
use fleetgen_core::Progress;
use fleetgen_import::{Clues, LabelGrid, Parser, Sketch};
use members::{Members, choose_array};
pub(super) use members::{family, has_extension, is_sure, looks_like_board};

use super::guess::Guess;
use super::input::note_once;
use super::keys::ONLY_BOARDS;
use super::{Input, Inputs, Keys};
use crate::container::{Seekable, Stored};
use crate::{Container, Error, Format, RecordError, Shard};

/// Where a board is.
#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    member: Member<'a>,
    /// What is counted: lines and boards from 1, or rows from 0.
    unit: &'static str,
    number: u64,
}

impl fmt::Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {} {}", self.member, self.unit, self.number)
    }
}

impl Place<'_> {
    pub fn error(self, cause: RecordError) -> Error {
        Error::Record { place: self.to_string(), cause }
    }
}

/// Takes each board of a scan, as a line of JSON, as cells or as a sketch.
pub(super) type Take<'a> = dyn FnMut(Place<'_>, Stored<'_>) -> Result<(), Error> + 'a;

/// A reader that reports its bytes, and ends when the work is stopped.
struct Watched<'a> {
    input: Box<dyn Read>,
    progress: &'a Progress,
}

impl Read for Watched<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.progress.check().map_err(io::Error::other)?;
        self.input.read(buffer).inspect(|&read| self.progress.advance(0, read as u64))
    }
}

/// The state of a scan.
struct Scanner<'a> {
    inputs: &'a Inputs,
    clues: Clues,
    take: &'a mut Take<'a>,
    progress: &'a Progress,
    members: Members,
    /// What was passed over in the first text that had such a thing.
    note: Option<String>,
}

impl Visitor for Scanner<'_> {
    type Error = Error;

    fn text(&mut self, member: Member<'_>, text: &mut dyn Read) -> Result<(), Error> {
        let Self { clues, take, members, .. } = self;
        let doubtful = member.name.filter(|name| !members.is_sure(name));
        let mut is_accepted = doubtful.is_none();
        let read = fleetgen_import::read_boards(text, clues, &mut |at, board| {
            use fleetgen_import::TextBoard as T;
            let place = Place { member, unit: at.unit, number: at.number };
            let board = match board {
                T::Line(l) => Stored::Line(l),
                T::Cells(s, c) => Stored::Cells(s, c),
                T::Sketch(s) => Stored::Sketch(s),
            };
            if !is_accepted {
                looks_like_board(board, clues).map_err(|cause| place.error(cause))?;
                is_accepted = true;
            }
            take(place, board)
        });
        let read = read.map(|notes| notes.first().map(|note| format!("{member}: {note}"))).map_err(
            |error| match error {
                fleetgen_import::StreamError::Io(cause) => {
                    fleetgen_archive::Error::reading(member.path)(cause).into()
                }
                fleetgen_import::StreamError::Record(Some(at), cause) => {
                    Error::Record { place: format!("{member}, {at}"), cause }
                }
                fleetgen_import::StreamError::Record(None, cause) => {
                    Error::Record { place: member.to_string(), cause }
                }
                fleetgen_import::StreamError::Caller(error) => error,
            },
        );
        match (doubtful, read) {
            (Some(name), read) if !is_accepted => members.pass_over(name, read.err()),
            (_, read) => {
                self.note = self.note.take().or(read?);
                doubtful.map_or(Ok(()), |name| members.accept(name))
            }
        }
    }

    fn seekable(&mut self, file: SharedFile) -> Result<(), Error> {
        self.array_or_table(&Input::of_file(file, &self.clues)?)
    }

    fn choose(&mut self, zip: Member<'_>, names: &mut Vec<String>) -> Result<(), Error> {
        choose_array(zip, names, &self.clues.hints)
    }
}

impl Scanner<'_> {
    fn array_or_table(&mut self, input: &Input) -> Result<(), Error> {
        let member = Member { path: &input.path, name: None };
        let place = |number| Place { member, unit: "row", number };
        if let Some(rows) = &input.rows {
            return rows.read(&self.clues, &mut |index, board| (self.take)(place(index), board));
        }
        let file: &dyn Seekable = input.seekable.as_deref().expect("it is an array or a table");
        // Numbers that depend on the file's own fleet go on as a grid of that fleet's names.
        let needs_fleet = input.stated().is_some() || file.format() == Some(Format::Ships);
        let rules = if needs_fleet { input.rules(self.inputs, Guess::Preset)? } else { None };
        let mut parser = rules.as_ref().map(Parser::new);
        let mut decoder = Decoder::default();
        for block in 0..file.blocks() {
            file.read(
                block,
                &mut file.block(block),
                &mut decoder,
                self.progress,
                &mut |index, board| {
                    let wrong = |cause| place(index).error(cause);
                    let sketch = match rules.as_ref().zip(parser.as_mut()) {
                        Some((rules, parser)) => Sketch::Grid(LabelGrid::of_board(
                            rules,
                            board.board(parser).map_err(wrong)?,
                        )),
                        None => board
                            .sketch(&self.clues)
                            .map_err(wrong)?
                            .expect("it has cells")
                            .into_owned(),
                    };
                    (self.take)(place(index), Stored::Sketch(&sketch))
                },
            )?;
        }
        Ok(())
    }
}

/// What a scan of a whole file found.
pub(super) struct Scanned {
    pub boards: u64,
    /// What the boards are stored in, outermost first.
    pub containers: Vec<String>,
    /// Whether it passed over an index.
    pub saw_index: bool,
}

impl Input {
    /// Visits every board. It fails if there are none, unless the file is an empty shard.
    pub(super) fn scan(
        &self,
        inputs: &Inputs,
        notes: &mut Vec<String>,
        progress: &Progress,
        mut take: impl FnMut(Place<'_>, Stored<'_>) -> Result<(), Error>,
    ) -> Result<Scanned, Error> {
        const STEP: u64 = 1024;
        let mut boards = 0u64;
        let mut keys = None;
        let take = &mut |place: Place<'_>, board: Stored<'_>| {
            if let (0, Stored::Line(line)) = (boards, board) {
                keys = Keys::of_line(line);
                if keys == Some(Keys::Puzzle) && inputs.hints.field.is_none() {
                    return Err(self.holds_puzzles());
                }
            }
            boards += 1;
            if boards.is_multiple_of(STEP) {
                progress.advance(STEP, 0);
                progress.check()?;
            }
            take(place, board)
        };
        let clues = self.clues(inputs);
        let mut scanner =
            Scanner { inputs, clues, take, progress, members: Members::default(), note: None };
        let summary = if self.rows.is_some() {
            scanner.array_or_table(self).map(|()| Summary::default())
        } else {
            let input = fleetgen_archive::open(&self.path)?;
            scan(&mut Watched { input, progress }, self.name(), &mut scanner)
        };
        let Scanner { members, note, .. } = scanner;
        // These hold for a scan that was stopped part way too.
        notes.extend(note);
        if keys.is_some_and(Keys::is_position) {
            note_once(notes, ONLY_BOARDS);
        }
        progress.check()?;
        let summary = summary?;

        let name = self.name().display().to_string();
        let is_named_as_shard = Shard::from_path(&self.path).is_some();
        let empty_shard = self.stated().is_some() || (self.bytes == Some(0) && is_named_as_shard);
        if boards == 0 && !empty_shard {
            return Err(members.into_fault().unwrap_or(Error::NoBoards(name)));
        }
        notes.extend(members.note().map(|note| format!("{name}: {note}")));
        if self.is_joined() {
            notes.push(format!(
                "{name}: its index describes only part of it, so it was read from the start"
            ));
        }
        let mut containers: Vec<String> =
            summary.wrapping.iter().map(ToString::to_string).collect();
        containers.extend(self.rows.as_ref().map(|_| Container::Parquet.to_string()));
        Ok(Scanned { boards, containers, saw_index: summary.saw_index })
    }

    /// What is known of its boards before they are read.
    pub(super) fn clues(&self, inputs: &Inputs) -> Clues {
        let mut clues = inputs.clues();
        if let Some(game) = self.stated() {
            clues.size.get_or_insert(game.rules().size());
            clues.fleet.get_or_insert_with(|| game.rules().fleet().clone());
        }
        clues
    }
}

/// Fails unless a line has the shape of a board, with a ship on it.
pub(super) fn check_line(line: &[u8], clues: &Clues) -> Result<(), RecordError> {
    match Sketch::parse(line, clues)? {
        sketch @ Sketch::Grid(_) if sketch.ships(&clues.hints).is_empty() => {
            Err(RecordError::Syntax("it has no ship".into()))
        }
        _ => Ok(()),
    }
}

/// A cheap test that the lines of a scan are boards. It parses a line only if its length or its
/// ends differ from those of the line before.
pub(super) fn line_checker(
    clues: &Clues,
) -> impl FnMut(Place<'_>, Stored<'_>) -> Result<(), Error> {
    let mut last = None;
    move |place, board| {
        let Stored::Line(line) = board else { return Ok(()) };
        let shape = Some((line.len(), line.first().copied(), line.last().copied()));
        if std::mem::replace(&mut last, shape) != shape {
            check_line(line, clues).map_err(|cause| place.error(cause))?;
        }
        Ok(())
    }
}
