//! How each download is going.
//!
//! A browser saves a download by itself, and tells the page nothing of it. So the page takes a
//! ticket, names it in the download's address, and then asks here what became of it.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use fleetgen::Progress;
use serde_json::{Value, json};

use crate::problem::Problem;

/// Older tickets are forgotten. Their downloads go on.
const MOST_KEPT: usize = 256;

static LATEST_FIRST: Mutex<VecDeque<Arc<Ticket>>> = Mutex::new(VecDeque::new());

/// How far a download has come.
#[derive(Default)]
pub(crate) enum Stage {
    /// Nobody has asked for the file yet.
    #[default]
    Issued,
    Preparing,
    Sending(Arc<Progress>),
    Sent,
    Failed(Problem),
}

/// The record of one download. A default one is on no list, and so nobody reads it.
#[derive(Default)]
pub(crate) struct Ticket {
    pub id: String,
    stage: Mutex<Stage>,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Ticket {
    /// A new ticket. Its id is random, so that one from an earlier server is not taken for it.
    pub fn issue() -> Arc<Self> {
        let id = fleetgen::draw_seed().to_string();
        let ticket = Arc::new(Self { id, ..Self::default() });
        let mut all = locked(&LATEST_FIRST);
        all.push_front(Arc::clone(&ticket));
        all.truncate(MOST_KEPT);
        ticket
    }

    pub fn find(id: &str) -> Option<Arc<Self>> {
        locked(&LATEST_FIRST).iter().find(|ticket| ticket.id == id).cloned()
    }

    /// The JSON of the route `download/status`.
    pub fn status(&self) -> Value {
        match &*locked(&self.stage) {
            Stage::Issued => json!({"stage": "issued"}),
            Stage::Preparing => json!({"stage": "preparing"}),
            Stage::Sending(progress) => {
                let share = progress.done() as f64 / progress.total().max(1) as f64;
                json!({"stage": "sending", "share": share})
            }
            Stage::Sent => json!({"stage": "sent"}),
            Stage::Failed(problem) => json!({"stage": "failed", "problem": problem}),
        }
    }
}

/// Keeps a ticket up to date. If it is dropped before the end, as it is when the client leaves,
/// the download has failed.
pub(crate) struct Tracker(Arc<Ticket>);

impl Tracker {
    pub fn start(ticket: Arc<Ticket>) -> Self {
        let tracker = Self(ticket);
        tracker.reach(Stage::Preparing);
        tracker
    }

    pub fn reach(&self, stage: Stage) {
        *locked(&self.0.stage) = stage;
    }
}

impl Drop for Tracker {
    fn drop(&mut self) {
        let mut stage = locked(&self.0.stage);
        if matches!(*stage, Stage::Preparing | Stage::Sending(_)) {
            let message = "the download was cancelled or cut off before its end; start it again";
            *stage = Stage::Failed(Problem::bad(message));
        }
    }
}
