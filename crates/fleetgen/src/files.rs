//! Files as a sequence of boards, for programs that need no settings and no progress.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::thread::{self, JoinHandle};

use fleetgen_core::{Batch, Board, Progress, Rules, Seed};
use fleetgen_dataset::{Amount, Chunk, Reader, Report, SplitChoice, Verdict};

use crate::error::Error;
use crate::settings::{RulesSource, Settings};
use crate::stats::Stats;

/// Opens some files or folders, in any containers, as one dataset. It fails if one is missing.
///
/// ```
/// use fleetgen::{Dataset, Rules, open};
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
    let files: Vec<PathBuf> = paths.into_iter().map(Into::into).collect();
    for path in files.iter().filter(|path| !fleetgen_archive::is_standard(path)) {
        path.metadata().map_err(fleetgen_archive::Error::reading(path))?;
    }
    Ok(Files(Settings { files, ..Settings::default() }))
}

/// Files that are read as one dataset. [`open`] gives them, and [`Settings`] has more choices.
#[derive(Clone, Debug)]
pub struct Files(Settings);

impl Files {
    /// The same files, read by these rules in place of any that they state. Plain text and arrays
    /// state none, and their rules are otherwise guessed from their first boards.
    pub fn with_rules(self, rules: Rules) -> Self {
        Self(Settings { rules: Some(RulesSource::Given(rules)), ..self.0 })
    }

    /// The boards of one split, or of all. Without this, files of different splits are refused.
    pub fn with_split(self, split: impl Into<SplitChoice>) -> Self {
        Self(Settings { split: Some(split.into()), ..self.0 })
    }

    /// Every board, in order, each checked against the rules. It ends after the first error.
    /// Memory does not grow with the files.
    pub fn boards(&self) -> impl Iterator<Item = Result<Board, Error>> + use<> {
        let (batches, error) = match self.batches() {
            Ok(batches) => (Some(batches), None),
            Err(error) => (None, Some(Err(error))),
        };
        let boards = batches.into_iter().flat_map(|batches| {
            let rules = batches.rules().clone();
            batches.flat_map(move |batch| match batch {
                Ok(batch) => checked_boards(&rules, &batch).into_iter().map(Ok).collect(),
                Err(error) => vec![Err(error)],
            })
        });
        boards.chain(error)
    }

    /// The same boards, some thousands at a time, which is much faster.
    pub fn batches(&self) -> Result<FileBatches, Error> {
        FileBatches::new(self.0.reader(&Progress::new())?.into())
    }

    /// Writes all the boards to a file, in the container that its name asks for.
    pub fn convert(&self, path: impl Into<PathBuf>) -> Result<Report, Error> {
        let settings = Settings { output: Some(path.into()), ..self.0.clone() };
        settings.convert(settings.file_destination()?, &Progress::new())
    }

    /// Up to `size` boards, without replacement and in random order.
    pub fn sample(&self, size: u64, seed: impl Into<Seed>) -> Result<Vec<Board>, Error> {
        let boards = Some(Amount::Boards(size));
        let settings = Settings { boards, seed: Some(seed.into()), ..self.0.clone() };
        let sampled = settings.sample(&Progress::new())?;
        Ok(checked_boards(&sampled.rules, &sampled.boards))
    }

    /// Checks each file from end to end. A fault of a file is in the verdict, and is no error.
    pub fn verify(&self) -> Result<Verdict<Error>, Error> {
        self.0.verify(&Progress::new())
    }

    /// Reads every board, and compares the dataset with uniform boards.
    pub fn stats(&self) -> Result<Stats, Error> {
        self.0.stats(&Progress::new())
    }
}

pub(crate) fn checked_boards(rules: &Rules, batch: &Batch) -> Vec<Board> {
    let board = |placements| Board::new(rules, placements).expect("the boards are legal");
    batch.iter().map(board).collect()
}

/// The boards of some files, in batches. A thread reads a little ahead, and stops when this is
/// dropped.
pub struct FileBatches {
    reader: Arc<Reader>,
    batches: Receiver<Chunk>,
    thread: Option<JoinHandle<Result<(), fleetgen_dataset::Error>>>,
    progress: Arc<Progress>,
}

impl FileBatches {
    /// Starts one pass over the boards of a reader.
    pub fn new(reader: Arc<Reader>) -> Result<Self, Error> {
        reader.check_size_is_known()?;
        let (sender, batches) = mpsc::sync_channel(1);
        let progress = Arc::new(Progress::new());
        let thread = thread::spawn({
            let reader = Arc::clone(&reader);
            let progress = Arc::clone(&progress);
            move || {
                reader.read(0..u64::MAX, &progress, |chunk| match sender.send(chunk.clone()) {
                    Ok(()) => ControlFlow::Continue(()),
                    Err(_) => ControlFlow::Break(()),
                })
            }
        });
        Ok(Self { reader, batches, thread: Some(thread), progress })
    }

    /// The rules that the boards are read by.
    pub fn rules(&self) -> &Rules {
        self.reader.rules()
    }

    /// The notes on the files since the last call, such as one on rules that were a guess.
    pub fn take_notes(&self) -> Vec<String> {
        self.progress.take_notes()
    }

    /// The files that are being read.
    pub fn reader(&self) -> &Reader {
        &self.reader
    }

    /// The next boards, with their positions if the reader keeps those. It is `None` at the end.
    pub fn next_chunk(&mut self) -> Option<Result<Chunk, Error>> {
        if let Ok(chunk) = self.batches.recv() {
            return Some(Ok(chunk));
        }
        let ended = self.thread.take()?.join();
        let result = ended.unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        result.err().map(|error| Err(error.into()))
    }
}

impl Iterator for FileBatches {
    type Item = Result<Batch, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.next_chunk()?.map(|chunk| chunk.boards))
    }
}

impl Drop for FileBatches {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
