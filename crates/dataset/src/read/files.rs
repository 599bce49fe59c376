//! Files as a sequence of boards, for programs that need no progress.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::thread::{self, JoinHandle};

use fleetgen_core::{Batch, Board, Interrupted, Progress, Rules, Seed};

use super::input::note_once;
use super::{Conversion, Converted, Extent, Input, Inputs, Verdict};
use crate::{Container, Destination, Error, Existing, Hints, RulesChoice, Stats};

/// Opens some files or folders, in any containers, as one dataset. It fails if one is missing, or is damaged
/// in its header or its footer.
///
/// ```
/// use fleetgen_core::Rules;
/// use fleetgen_dataset::{Dataset, open};
///
/// let folder = tempfile::tempdir()?;
/// let dataset = Dataset::builder(Rules::classic()).boards(100).shards(3).build()?;
/// let files = open(dataset.write(folder.path().join("boards.tar.gz"))?.files)?;
///
/// let read = files.boards().collect::<Result<Vec<_>, _>>()?;
/// assert!(dataset.iter().eq(read));
/// assert_eq!(files.sample(5, 1)?.len(), 5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn open(paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Result<Files, Error> {
    let inputs = Inputs::new(paths);
    for path in inputs.paths.iter().filter(|path| !path.is_dir()) {
        // What another tool has written may need the size or the hints that come later.
        match Input::open(path, &inputs.clues()) {
            Ok(_) | Err(Error::NotBoards { .. }) => {}
            Err(error) => return Err(error),
        }
    }
    Ok(Files(inputs))
}

/// Files that are read as one dataset. [`open`] gives them.
#[derive(Clone, Debug)]
pub struct Files(Inputs);

impl Files {
    /// The same files, read by these rules in place of any that they state. Plain text and arrays
    /// state none, and their rules are otherwise guessed from their first boards.
    pub fn with_rules(mut self, rules: impl Into<RulesChoice>) -> Self {
        self.0.rules = rules.into();
        self
    }

    /// The same files, read with some hints.
    pub fn with_hints(mut self, hints: Hints) -> Self {
        self.0.hints = hints;
        self
    }

    /// Every board, in order, each checked against the rules. It ends after the first error.
    /// Memory does not grow with the files.
    pub fn boards(&self) -> FileBoards {
        FileBoards { held: Vec::new().into_iter(), batches: self.batches() }
    }

    /// The same boards, some thousands at a time, which is much faster.
    pub fn batches(&self) -> FileBatches {
        FileBatches::start(self.0.clone())
    }

    /// Writes all the boards to a file, in the container that its name asks for. A [`Conversion`]
    /// has more choices, and takes these files with `.into()`.
    pub fn convert(&self, path: impl Into<PathBuf>) -> Result<Converted, Error> {
        let path = path.into();
        let conversion = Conversion::new(self.0.clone(), Container::for_path(&path)?);
        conversion.run(Destination::File(path, Existing::default()), &Progress::new())
    }

    /// Up to `size` boards, without replacement and in random order.
    pub fn sample(&self, size: u64, seed: impl Into<Seed>) -> Result<Vec<Board>, Error> {
        let (rules, batch) = self.0.sample(size, seed.into(), &Progress::new())?.boards()?;
        Ok(checked_boards(&rules, &batch))
    }

    /// Checks each file from end to end. A fault of a file is in the verdict, and is no error.
    pub fn verify(&self) -> Result<Verdict, Error> {
        self.0.verify(&Progress::new())
    }

    /// Reads every board, and compares the dataset with uniform boards.
    pub fn stats(&self) -> Result<Stats, Error> {
        self.0.stats(&Progress::new())
    }
}

impl Inputs {
    /// The boards at some places, counting through all the files, in memory. There are fewer if
    /// the files end sooner. A file with blocks is read only where those boards are.
    pub fn slice(
        &self,
        range: Range<u64>,
        notes: &mut Vec<String>,
        progress: &Progress,
    ) -> Result<FileBatch, Error> {
        let inputs = self.expanded(notes, progress)?;
        let mut held: Option<FileBatch> = None;
        let totals = inputs.read_boards(
            Extent { range, ..Extent::COPIED },
            notes,
            progress,
            &mut |boards| {
                let all = held.get_or_insert_with(|| FileBatch::empty(boards.game.rules()));
                all.boards.extend_from(boards.batch, 0..boards.batch.len());
                Ok(())
            },
        )?;
        let empty = || totals.game.map(|game| FileBatch::empty(game.rules()));
        held.or_else(empty).ok_or_else(|| inputs.no_boards())
    }
}

impl From<Inputs> for Files {
    fn from(inputs: Inputs) -> Self {
        Self(inputs)
    }
}

impl From<Files> for Inputs {
    fn from(files: Files) -> Self {
        files.0
    }
}

fn checked_boards(rules: &Rules, batch: &Batch) -> Vec<Board> {
    let board = |positions| Board::new(rules, positions).expect("reading has checked it");
    batch.iter().map(board).collect()
}

/// What the reading thread hands over.
#[derive(Debug)]
struct Delivery {
    batch: FileBatch,
    notes: Vec<String>,
}

/// How the reading thread ended.
struct Ending {
    result: Result<(), Error>,
    notes: Vec<String>,
}

/// Some boards of a file, in order.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FileBatch {
    /// The rules that they were read by.
    pub rules: Rules,
    /// The boards, all legal.
    pub boards: Batch,
}

impl FileBatch {
    fn empty(rules: &Rules) -> Self {
        Self { rules: rules.clone(), boards: Batch::new(rules) }
    }
}

/// The boards of some files, in batches. A thread reads a little ahead, and stops when this is
/// dropped.
#[derive(Debug)]
pub struct FileBatches {
    batches: Receiver<Delivery>,
    reader: Option<JoinHandle<Ending>>,
    progress: Arc<Progress>,
    notes: Vec<String>,
}

impl FileBatches {
    fn start(inputs: Inputs) -> Self {
        let (sender, batches) = mpsc::sync_channel(1);
        let progress = Arc::new(Progress::new());
        let shared = Arc::clone(&progress);
        let reader = thread::spawn(move || {
            let mut notes = Vec::new();
            let read = inputs.expanded(&mut notes, &shared).and_then(|inputs| {
                inputs.read_boards(Extent::COPIED, &mut notes, &shared, &mut |boards| {
                    let rules = boards.game.rules().clone();
                    let batch = FileBatch { rules, boards: boards.batch.clone() };
                    let sent = sender.send(Delivery { batch, notes: boards.notes() });
                    Ok(sent.map_err(|_| Interrupted)?)
                })
            });
            Ending { result: read.map(drop), notes }
        });
        Self { batches, reader: Some(reader), progress, notes: Vec::new() }
    }

    /// Things worth knowing about the files, such as rules that were a guess. Some are known
    /// only once the boards have ended.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}

impl Iterator for FileBatches {
    type Item = Result<FileBatch, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Ok(Delivery { batch, notes }) = self.batches.recv() {
            for note in &notes {
                note_once(&mut self.notes, note);
            }
            return Some(Ok(batch));
        }
        let ended = self.reader.take()?.join();
        let ending = ended.unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        self.notes = ending.notes;
        ending.result.err().map(Err)
    }
}

impl Drop for FileBatches {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

/// The boards of some files, one at a time.
#[derive(Debug)]
pub struct FileBoards {
    held: std::vec::IntoIter<Board>,
    batches: FileBatches,
}

impl FileBoards {
    /// As [`FileBatches::notes`].
    pub fn notes(&self) -> &[String] {
        self.batches.notes()
    }
}

impl Iterator for FileBoards {
    type Item = Result<Board, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(board) = self.held.next() {
                return Some(Ok(board));
            }
            match self.batches.next()? {
                Ok(batch) => self.held = checked_boards(&batch.rules, &batch.boards).into_iter(),
                Err(error) => return Some(Err(error)),
            }
        }
    }
}
