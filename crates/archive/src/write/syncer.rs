//! A thread that syncs a file and its journal at intervals, so that the writer never waits for the
//! disk.

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::journal::Journal;
use super::staged::Staged;

const INTERVAL: Duration = Duration::from_millis(200);

struct Blocks {
    written: AtomicU64,
    durable: AtomicU64,
}

/// The thread, which ends when a sync fails or `alive` is dropped.
struct Running {
    alive: mpsc::Sender<()>,
    thread: JoinHandle<io::Result<()>>,
}

pub(super) struct Syncer {
    blocks: Arc<Blocks>,
    running: Option<Running>,
}

impl Syncer {
    pub fn start(staged: &Staged, journal: &Journal) -> io::Result<Self> {
        let blocks = Arc::new(Blocks { written: journal.blocks().into(), durable: 0.into() });
        let shared = Arc::clone(&blocks);
        let data = staged.file().try_clone()?;
        let journal = journal.file();
        let mut unsynced_folder = Some(staged.folder());
        let (alive, ended) = mpsc::channel();
        let thread = thread::Builder::new().spawn(move || {
            while ended.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
                let written = shared.written.load(SeqCst);
                data.sync_data()?;
                shared.durable.store(written, SeqCst);
                if let Some(journal) = &journal {
                    journal.sync_data()?;
                }
                if let Some(folder) = unsynced_folder.take() {
                    folder.sync()?;
                }
            }
            Ok(())
        })?;
        Ok(Self { blocks, running: Some(Running { alive, thread }) })
    }

    /// Notes the number of blocks written, and returns the number known to be on the disk.
    pub fn written(&mut self, blocks: u64) -> io::Result<u64> {
        if self.running.as_ref().is_some_and(|running| running.thread.is_finished()) {
            self.join()?;
        }
        self.blocks.written.store(blocks, SeqCst);
        Ok(self.blocks.durable.load(SeqCst))
    }

    /// Ends the thread. The system reports a failed sync only once, so it must not be lost here.
    pub fn stop(mut self) -> io::Result<()> {
        self.join()
    }

    fn join(&mut self) -> io::Result<()> {
        let Some(Running { alive, thread }) = self.running.take() else { return Ok(()) };
        drop(alive);
        thread.join().expect("syncing does not panic")
    }
}

impl Drop for Syncer {
    /// The thread's handle on the file would otherwise hold the lock for a moment longer.
    fn drop(&mut self) {
        let _ = self.join();
    }
}
