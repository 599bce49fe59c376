//! Files as a sequence of boards, for programs that need no progress.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::thread::{self, JoinHandle};

use fleetgen_core::{Batch, Board, Interrupted, Progress, Rules, Seed};

use super::{Input, Inputs, Verdict};
use crate::{Error, RulesChoice, Stats};

/// Opens some files, in any containers, as one dataset. It fails if one is missing, or is damaged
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
    for path in &inputs.paths {
        Input::open(path)?;
    }
    Ok(Files(inputs))
}

/// Files that are read as one dataset. [`open`] gives them.
#[derive(Clone, Debug)]
pub struct Files(Inputs);

impl Files {
    /// The same files, read by these rules in place of any that they state. Plain text and arrays
    /// state none, and are otherwise taken to follow the preset that has their ships.
    pub fn with_rules(mut self, rules: impl Into<RulesChoice>) -> Self {
        self.0.rules = rules.into();
        self
    }

    /// Every board, in order, each checked against the rules. It ends after the first error.
    /// Memory does not grow with the files.
    pub fn boards(&self) -> FileBoards {
        FileBoards::start(self.0.clone())
    }

    /// Up to `size` boards, without replacement and in random order.
    pub fn sample(&self, size: u64, seed: impl Into<Seed>) -> Result<Vec<Board>, Error> {
        let (rules, batch) = self.0.sample(size, seed.into(), &Progress::new())?.boards()?;
        Ok(checked_boards(&rules, &batch))
    }

    /// Checks each file from end to end.
    pub fn verify(&self) -> Result<Verdict, Error> {
        self.0.verify(&Progress::new())
    }

    /// Reads every board, and compares the dataset with uniform boards.
    pub fn stats(&self) -> Result<Stats, Error> {
        self.0.stats(&Progress::new())
    }
}

impl From<Inputs> for Files {
    fn from(inputs: Inputs) -> Self {
        Self(inputs)
    }
}

fn checked_boards(rules: &Rules, batch: &Batch) -> Vec<Board> {
    let board = |positions| Board::new(rules, positions).expect("reading has checked it");
    batch.iter().map(board).collect()
}

/// How the reading thread ended.
struct Ending {
    result: Result<(), Error>,
    notes: Vec<String>,
}

/// The boards of some files. A thread reads a little ahead, and stops when this is dropped.
#[derive(Debug)]
pub struct FileBoards {
    held: std::vec::IntoIter<Board>,
    batches: Receiver<(Rules, Batch)>,
    reader: Option<JoinHandle<Ending>>,
    progress: Arc<Progress>,
    notes: Vec<String>,
}

impl FileBoards {
    fn start(inputs: Inputs) -> Self {
        let (sender, batches) = mpsc::sync_channel(1);
        let progress = Arc::new(Progress::new());
        let shared = Arc::clone(&progress);
        let reader = thread::spawn(move || {
            let mut notes = Vec::new();
            let result = inputs.read_boards(&mut notes, &shared, &mut |game, batch| {
                let sent = sender.send((game.rules().clone(), batch.clone()));
                Ok(sent.map_err(|_| Interrupted)?)
            });
            Ending { result, notes }
        });
        let held = Vec::new().into_iter();
        Self { held, batches, reader: Some(reader), progress, notes: Vec::new() }
    }

    /// Things worth knowing about the files, such as rules that were a guess. They are known once
    /// the boards have ended.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}

impl Iterator for FileBoards {
    type Item = Result<Board, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(board) = self.held.next() {
                return Some(Ok(board));
            }
            let Ok((rules, batch)) = self.batches.recv() else { break };
            self.held = checked_boards(&rules, &batch).into_iter();
        }
        let ended = self.reader.take()?.join();
        let ending = ended.unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        self.notes = ending.notes;
        ending.result.err().map(Err)
    }
}

impl Drop for FileBoards {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
