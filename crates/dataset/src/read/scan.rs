//! The boards of a file from its start, in any wrapping and any shape.

use std::fmt;
use std::io::{self, Read};
use std::path::Path;

use fleetgen_archive::scan::{Member, Summary, Visitor, scan};
use fleetgen_archive::{Decoder, Error as FileError, SharedFile};
use fleetgen_core::{Progress, Split};
use fleetgen_import::{Clues, Location, RecordError, StreamError, TextBoard, read_boards};

use super::splits::{SplitChoice, named_split};
use crate::container::{self, Opened, Stored};
use crate::error::{Error, Stop};
use crate::format::StoredPosition;
use crate::spec::Manifest;

const ROW: &str = "row";

/// Where a scan found a board.
#[derive(Clone, Copy)]
pub(super) struct Found<'a> {
    pub member: Member<'a>,
    location: Location,
    /// The manifest of the table that has the board, if that has one.
    pub manifest: Option<&'a Manifest>,
    /// The split that the member's manifest or its name gives.
    pub split: Option<Split>,
    /// The whole row, in a table of positions.
    pub position: Option<&'a StoredPosition>,
}

impl Found<'_> {
    /// Whether the board is a row of an array or of a table, and not a piece of text.
    pub fn is_row(self) -> bool {
        self.location.unit == ROW
    }

    /// Whether it is the first row of its array or its table.
    pub fn is_first_row(self) -> bool {
        self.location.number == 0
    }
}

impl fmt::Display for Found<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {}", self.member, self.location)
    }
}

/// Takes each board of a scan.
pub(super) type Take<'a> = dyn FnMut(Found<'_>, Stored<'_>) -> Result<(), Stop> + 'a;

/// What a whole scan saw besides the boards.
#[derive(Default)]
pub(super) struct Scanned {
    pub summary: Summary,
    /// The columns or keys beside the boards, which were not read.
    pub other_columns: Vec<String>,
    /// A note on the first lines that were skipped as titles.
    pub titles: Option<String>,
}

/// One scan of one file.
pub(super) struct Scanner<'a> {
    clues: &'a Clues,
    choice: Option<SplitChoice>,
    take: &'a mut Take<'a>,
    progress: &'a Progress,
    /// The first member that is of a split, with that split.
    first_split: Option<(String, Split)>,
    scanned: Scanned,
}

impl<'a> Scanner<'a> {
    pub fn new(
        clues: &'a Clues,
        choice: Option<SplitChoice>,
        progress: &'a Progress,
        take: &'a mut Take<'a>,
    ) -> Self {
        Self { clues, choice, take, progress, first_split: None, scanned: Scanned::default() }
    }

    /// Scans a stream of bytes, which messages call by some path.
    pub fn stream(mut self, input: &mut dyn Read, path: &Path) -> Result<Scanned, Stop> {
        let progress = self.progress;
        let summary = scan(&mut Watched { input, progress }, path, &mut self);
        progress.check()?;
        Ok(Scanned { summary: summary?, ..self.scanned })
    }

    /// Scans an open array or table.
    pub fn opened(mut self, opened: &Opened, path: &Path) -> Result<Scanned, Stop> {
        self.rows(Member { path, name: None }, opened, None)?;
        Ok(self.scanned)
    }

    /// Whether a member of some split is read. It fails if that would mix splits unasked.
    fn admits(&mut self, member: Member<'_>, split: Option<Split>) -> Result<bool, Error> {
        let Some(second_split) = split else { return Ok(true) };
        if let Some(choice) = self.choice {
            return Ok(choice.one().is_none_or(|wanted| wanted == second_split));
        }
        let second = member.to_string();
        let (first, first_split) =
            self.first_split.get_or_insert((second.clone(), second_split)).clone();
        if first_split == second_split {
            return Ok(true);
        }
        Err(Error::MixedSplits { first, first_split, second, second_split })
    }

    fn rows(
        &mut self,
        member: Member<'_>,
        opened: &Opened,
        split: Option<Split>,
    ) -> Result<(), Stop> {
        let manifest = opened.manifest.as_ref();
        let mut take = |number, board: Stored<'_>, position: Option<&StoredPosition>| {
            let location = Location { unit: ROW, number };
            (self.take)(Found { member, location, manifest, split, position }, board)
        };
        self.scanned.other_columns.clone_from(&opened.other_columns);
        if let Some(rows) = &opened.rows {
            self.scanned.other_columns =
                rows.read(self.clues, &mut |at, board| take(at, board, None))?;
        } else if let Some(file) = &opened.seekable {
            let mut decoder = Decoder::default();
            for block in 0..file.blocks() {
                self.progress.check()?;
                let has_positions = opened.contents.is_positions();
                let positions =
                    if has_positions { file.positions(block, self.progress)? } else { Vec::new() };
                let mut positions = positions.iter();
                let visit = &mut |number, board: Stored<'_>| take(number, board, positions.next());
                file.read(block, &mut file.block(block), &mut decoder, self.progress, visit)?;
            }
        }
        Ok(())
    }
}

impl Visitor for Scanner<'_> {
    type Error = Stop;

    fn text(&mut self, member: Member<'_>, text: &mut dyn Read) -> Result<(), Stop> {
        let split = member.name.and_then(named_split);
        if !self.admits(member, split)? {
            return Ok(());
        }
        let mut is_empty = true;
        let read = read_boards(text, self.clues, &mut |location, board| {
            is_empty = false;
            let board = match board {
                TextBoard::Line(line) => Stored::Line(line),
                TextBoard::Cells(size, cells) => Stored::Cells(size, cells),
                TextBoard::Sketch(sketch) => Stored::Sketch(sketch),
            };
            (self.take)(Found { member, location, manifest: None, split, position: None }, board)
        });
        let skipped = read.map_err(|error| match error {
            StreamError::Io(cause) => FileError::reading(member.path)(cause).into(),
            StreamError::Record(location, cause) => {
                let place = location.map_or(member.to_string(), |at| format!("{member}, {at}"));
                Error::Record { place, cause }.into()
            }
            StreamError::Caller(stop) => stop,
        })?;
        // An empty part is harmless, but one with nothing besides titles may be damaged boards.
        if is_empty && skipped.note.is_some() {
            return Err(Error::NoBoards(member.to_string()).into());
        }
        let titles = skipped.note.map(|note| format!("{member}: {note}"));
        self.scanned.titles = self.scanned.titles.take().or(titles);
        if self.scanned.other_columns.is_empty() {
            self.scanned.other_columns = skipped.columns;
        }
        Ok(())
    }

    fn seekable(&mut self, member: Member<'_>, file: SharedFile) -> Result<(), Stop> {
        let path = file.path().to_owned();
        let opened = container::open(file, self.clues)?;
        opened.check_manifest(&path, self.progress)?;
        let sealed = opened.manifest.as_ref().filter(|_| !opened.is_rewritten);
        let split =
            sealed.and_then(|manifest| manifest.split).or(member.name.and_then(named_split));
        if self.admits(member, split)? { self.rows(member, &opened, split) } else { Ok(()) }
    }

    /// The arrays of an `.npz` are fields, and not parts of one dataset, so only one is read.
    fn choose(&mut self, zip: Member<'_>, names: &mut Vec<String>) -> Result<(), Stop> {
        let zip_name = zip.name.map_or_else(|| zip.path.to_string_lossy(), Into::into);
        let keys: Vec<&str> = names.iter().filter_map(|name| name.strip_suffix(".npy")).collect();
        let is_npz = keys.len() == names.len() && !zip_name.to_lowercase().ends_with(".zip");
        let hints = &self.clues.hints;
        if !is_npz || (keys.len() <= 1 && hints.field.is_none()) {
            return Ok(());
        }
        let picked = keys.iter().copied().find(|key| hints.picks(key));
        // Beside `boards`, a key such as `boards_test` or `test` may hold boards too.
        let is_rival = |key: &&str| {
            let is_alike = key.split(['_', '-', ' ', '.']).any(|word| hints.picks(word));
            Some(*key) != picked && (is_alike || named_split(key).is_some())
        };
        let rival = keys.iter().copied().find(is_rival).filter(|_| hints.field.is_none());
        let cause = match (picked, rival) {
            (Some(key), None) => {
                *names = vec![format!("{key}.npy")];
                return Ok(());
            }
            (Some(key), Some(rival)) => RecordError::TwoFields(key.into(), rival.into()),
            (None, _) => RecordError::no_field(hints.field.as_deref(), keys),
        };
        Err(Error::Record { place: zip.to_string(), cause }.into())
    }
}

/// A reader that reports its bytes, and ends early once the work is stopped.
struct Watched<'a> {
    input: &'a mut dyn Read,
    progress: &'a Progress,
}

impl Read for Watched<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.progress.check().is_err() {
            return Ok(0);
        }
        self.input.read(buffer).inspect(|&read| self.progress.advance(0, read as u64))
    }
}
