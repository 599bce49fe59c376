//! Puzzles from files, which may be compressed and of any length, and work on them in parallel.

use std::io::{self, Read};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::slice;

use fleetgen_archive::scan::{Member, Visitor, scan};
use fleetgen_archive::{SharedFile, folder};
use fleetgen_core::Progress;
use fleetgen_dataset::{Error as DatasetError, each_object};
use fleetgen_puzzle::report::CheckReport;
use fleetgen_puzzle::{AnswerError, Error, Puzzle, StreamError, each_puzzle, in_order, is_inline};
use fleetgen_queue::Workers;

/// A batch ends at this many puzzles, or at this many bytes of text, whichever comes first. The
/// threads wait for each other at the end of each, and a batch is all that is held in memory.
const BATCH_PUZZLES: usize = 2048;
const BATCH_BYTES: u64 = 2 << 20;

/// This many verdicts are held back at the start of a file, so that a refusal of the file is not
/// preceded by verdicts.
const HELD_VERDICTS: usize = 1000;

/// Unless a key was named, a file is refused once this many puzzles have come without any answer.
const MOST_UNANSWERED: usize = 100_000;

/// Why puzzles could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum ReadError {
    #[error(transparent)]
    File(#[from] fleetgen_archive::Error),
    #[error("{place}: {cause}")]
    Malformed {
        place: String,
        #[source]
        cause: Error,
    },
    #[error("{place}: {cause}")]
    Answers {
        place: String,
        #[source]
        cause: AnswerError,
    },
    #[error("{0} holds no puzzles")]
    Empty(String),
    #[error("{0} is an array or a table that cannot be read here; save the puzzles as JSON Lines")]
    Table(String),
}

/// Where some puzzles are.
///
/// ```
/// use fleetgen::puzzle::ReadError;
///
/// let mut sizes = Vec::new();
/// fleetgen::puzzle_source("https://puzz.link/p?battleship/6/6/g12h2g30g3gk0r3w//c").each(|puzzle| {
///     sizes.push(puzzle.size().to_string());
///     Ok::<(), ReadError>(())
/// })?;
/// assert_eq!(sizes, ["6x6"]);
/// # Ok::<(), ReadError>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Source {
    /// A file, a folder of files, or standard input for `-`. It may be Parquet, or be in
    /// gzip, zstd, tar or zip.
    File(PathBuf),
    /// The puzzles themselves, in any format.
    Text(String),
    /// Puzzles that have been read already.
    Puzzles(Vec<Puzzle>),
}

/// Interprets an argument as a puzz.link address or a game ID, or else as a path.
pub fn puzzle_source(name: impl AsRef<Path>) -> Source {
    let path = name.as_ref();
    match path.to_str() {
        Some(text) if is_inline(text) && !path.exists() => Source::Text(text.into()),
        _ => Source::File(path.into()),
    }
}

impl Source {
    /// Visits each puzzle as soon as it is read. One without a name gets its number.
    pub fn each<E: From<ReadError>>(
        &self,
        mut visit: impl FnMut(Puzzle) -> Result<(), E>,
    ) -> Result<(), E> {
        self.each_with_bytes(|puzzle, _| visit(puzzle))
    }

    /// Judges each puzzle's answer in parallel, as [`CheckReport::new`] does, and takes the reports
    /// in order. If no puzzle has the key to judge, this fails before it gives any report.
    pub fn check<E: From<ReadError> + From<Error> + Send>(
        &self,
        field: Option<&str>,
        workers: Workers,
        progress: &Progress,
        mut take: impl FnMut(CheckReport) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let refusal =
            |cause| ReadError::Answers { place: self.name().display().to_string(), cause };
        let judge = |puzzle: &Puzzle| {
            let report = CheckReport::new(puzzle, field);
            Ok(Judged { report, missing: puzzle.stored_answer(field).err() })
        };
        let mut held = Vec::new();
        let mut has_answers = false;
        let mut is_streaming = false;
        let mut first_missing = None;
        let hold_or_take = |Judged { report, missing }| {
            let report = report.map_err(refusal).inspect_err(|_| held.clear())?;
            held.push(report);
            match missing {
                None => has_answers = true,
                Some(cause) if !has_answers && field.is_none() && held.len() == MOST_UNANSWERED => {
                    return Err(refusal(cause).into());
                }
                Some(cause) => _ = first_missing.get_or_insert(cause),
            }
            is_streaming |= has_answers && held.len() >= HELD_VERDICTS;
            if is_streaming { held.drain(..).try_for_each(&mut take) } else { Ok(()) }
        };
        let read = map_puzzles(slice::from_ref(self), workers, progress, judge, hold_or_take);
        if !has_answers {
            read?;
            return first_missing.map_or(Ok(()), |cause| Err(refusal(cause).into()));
        }
        held.into_iter().try_for_each(take)?;
        read
    }

    /// What messages call the source.
    fn name(&self) -> &Path {
        match self {
            Self::File(path) => path,
            Self::Text(text) if !text.contains(['\n', '{']) => Path::new(text),
            Self::Text(_) => Path::new("the text"),
            Self::Puzzles(_) => Path::new("the puzzles given"),
        }
    }

    /// Visits each puzzle, with about how many bytes were read since the previous one.
    fn each_with_bytes<E: From<ReadError>>(
        &self,
        mut visit: impl FnMut(Puzzle, u64) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut scanner = Scanner { visit: &mut visit, puzzles: 0 };
        let name = self.name();
        let scanned = match self {
            Self::File(path) => scanner.file_or_folder(path),
            Self::Text(text) => {
                scanner.text(Member { path: name, name: None }, &mut text.as_bytes())
            }
            Self::Puzzles(puzzles) => {
                let mut numbered = puzzles.iter().cloned().zip(1u64..);
                return numbered.try_for_each(|(puzzle, number)| visit(puzzle.or_named(number), 0));
            }
        };
        // A dataset with fewer puzzles than shards has some empty ones.
        match scanned {
            Ok(()) if scanner.puzzles > 0 || is_shard(name) => Ok(()),
            Ok(()) => Err(ReadError::Empty(name.display().to_string()).into()),
            Err(ScanError::Read(error)) => Err(error.into()),
            Err(ScanError::Visit(error)) => Err(error),
        }
    }
}

/// The result of judging one puzzle.
struct Judged {
    report: Result<CheckReport, AnswerError>,
    /// The error for the whole file if, like this puzzle, no other has the key to judge.
    missing: Option<AnswerError>,
}

/// Whether a file has a name such as `part-00002-of-00010.jsonl`.
fn is_shard(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_digit = |sign: char| sign.is_ascii_digit();
    name.rsplit_once("-of-")
        .is_some_and(|(before, after)| before.ends_with(is_digit) && after.starts_with(is_digit))
}

/// Makes a result for each puzzle of some sources in parallel, and takes the results in order.
///
/// Memory does not grow with the number of puzzles. If one is malformed, the results of all those
/// before it have been taken.
pub fn map_puzzles<T: Send, E: From<ReadError> + From<Error> + Send>(
    sources: &[Source],
    workers: Workers,
    progress: &Progress,
    make: impl Fn(&Puzzle) -> Result<T, E> + Sync,
    mut take: impl FnMut(T) -> Result<(), E> + Send,
) -> Result<(), E> {
    let mut work_on = |batch: Vec<Puzzle>| {
        let make = |index| make(&batch[index as usize]);
        in_order(0..batch.len() as u64, workers, progress, make, |result| {
            progress.advance(1, 0);
            take(result)
        })
    };
    let mut batch = Vec::new();
    let mut batch_bytes = 0;
    let read = sources.iter().try_for_each(|source| {
        source.each_with_bytes(|puzzle, bytes| {
            batch.push(puzzle);
            batch_bytes += bytes;
            if batch.len() < BATCH_PUZZLES && batch_bytes < BATCH_BYTES {
                return Ok(());
            }
            batch_bytes = 0;
            work_on(std::mem::take(&mut batch))
        })
    });
    // Only now is the total known.
    progress.expect(progress.done() + batch.len() as u64);
    work_on(batch)?;
    read
}

/// Why a scan ended early.
enum ScanError<E> {
    Read(ReadError),
    Visit(E),
}

impl<E> From<fleetgen_archive::Error> for ScanError<E> {
    fn from(error: fleetgen_archive::Error) -> Self {
        Self::Read(error.into())
    }
}

/// Reads the puzzles of each member of a file.
struct Scanner<'a, E> {
    visit: &'a mut dyn FnMut(Puzzle, u64) -> Result<(), E>,
    puzzles: u64,
}

impl<E> Scanner<'_, E> {
    /// Reads a file, or all the files of a folder and its subfolders in order of name.
    fn file_or_folder(&mut self, path: &Path) -> Result<(), ScanError<E>> {
        let files = if path.is_dir() { folder::list(path)?.data } else { vec![path.into()] };
        for file in files {
            scan(&mut fleetgen_archive::open(&file)?, &file, self)?;
        }
        Ok(())
    }
}

impl<E> Visitor for Scanner<'_, E> {
    type Error = ScanError<E>;

    fn text(&mut self, member: Member<'_>, text: &mut dyn Read) -> Result<(), ScanError<E>> {
        let bytes = std::cell::Cell::new(0);
        let mut visited = Ok(());
        let read = each_puzzle(&mut Counting { input: text, bytes: &bytes }, &mut |puzzle| {
            self.puzzles += 1;
            visited = (self.visit)(puzzle.or_named(self.puzzles), bytes.take());
            if visited.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        match read {
            Ok(()) | Err(StreamError::Stopped) => visited.map_err(ScanError::Visit),
            Err(StreamError::Io(cause)) => {
                Err(fleetgen_archive::Error::reading(member.path)(cause).into())
            }
            Err(StreamError::Malformed(cause)) => {
                Err(ScanError::Read(ReadError::Malformed { place: member.to_string(), cause }))
            }
        }
    }

    fn seekable(&mut self, member: Member<'_>, file: SharedFile) -> Result<(), ScanError<E>> {
        let name = member.to_string();
        let mut magic = [0; 4];
        if file.read(0, &mut magic).is_err() || magic != *b"PAR1" {
            return Err(ScanError::Read(ReadError::Table(name)));
        }
        let mut rows = 0;
        let mut visit = |row: serde_json::Value| {
            let malformed =
                |cause| ReadError::Malformed { place: format!("{name}, row {rows}"), cause };
            let puzzle = Puzzle::from_json(&row).map_err(malformed).map_err(ScanError::Read)?;
            rows += 1;
            self.puzzles += 1;
            let bytes = row.to_string().len() as u64;
            (self.visit)(puzzle.or_named(self.puzzles), bytes).map_err(ScanError::Visit)
        };
        let mut visited = Ok(());
        let read = each_object(file, &mut |row| {
            visited = visit(row);
            if visited.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        visited?;
        read.map_err(|error| match error {
            DatasetError::File(cause) => cause.into(),
            _ => ScanError::Read(ReadError::Table(name)),
        })
    }
}

/// A reader that counts the bytes that pass through it.
struct Counting<'a> {
    input: &'a mut dyn Read,
    bytes: &'a std::cell::Cell<u64>,
}

impl Read for Counting<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.input.read(buffer)?;
        self.bytes.update(|bytes| bytes + read as u64);
        Ok(read)
    }
}
