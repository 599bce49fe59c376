//! Counting by a scan over the cells.
//!
//! The scan runs along the short side of the board. At each open cell it leaves water or starts a
//! ship. All that the rest of the scan needs to know is the *profile*, which is the set of cells
//! ahead that earlier ships deny, and the *stock* of ships still to place. Each profile is a node
//! of a graph, and holds a count for each stock with which it lies on the way to a board.

mod counts;
mod graph;
mod stock;
mod walk;

use counts::Counts;
use graph::Graph;
use stock::Stock;

use super::{Table, Tally};
use crate::space::Space;
use crate::{Error, Progress};

/// The most bytes for the graph and its counts together.
const MOST_BYTES: usize = 800 << 20;

/// Evaluates `$body` with the counts in the narrowest types that hold them.
macro_rules! with_counts {
    ($space:expr, $copies:expr, $progress:expr, |$counts:ident| $body:expr) => {{
        let stock = Stock::new($space).ok_or(Error::OverBudget)?;
        match stock.size().div_ceil(64) {
            ..=2 => with_counts!(2, stock, $space, $copies, $progress, |$counts| $body),
            ..=6 => with_counts!(6, stock, $space, $copies, $progress, |$counts| $body),
            _ => with_counts!(32, stock, $space, $copies, $progress, |$counts| $body),
        }
    }};
    ($words:literal, $stock:expr, $space:expr, $copies:expr, $progress:expr, |$counts:ident| $body:expr) => {{
        let graph = Graph::<$words>::new($space, $stock, $progress)?;
        match counts::fill::<$words, u64>(&graph, $copies, $progress) {
            Err(Error::Overflow) => {
                let values = counts::fill::<$words, u128>(&graph, $copies, $progress)?;
                let $counts = Counts::new(graph, values)?;
                $body
            }
            values => {
                let $counts = Counts::new(graph, values?)?;
                $body
            }
        }
    }};
}

pub(super) fn count(space: &Space, progress: &Progress) -> Result<u128, Error> {
    with_counts!(space, 0, progress, |counts| Ok(counts.boards))
}

pub(super) fn tally(space: &Space, progress: &Progress) -> Result<Tally, Error> {
    with_counts!(space, 2, progress, |counts| counts.tally(progress))
}

pub(super) fn table(space: &Space, progress: &Progress) -> Result<Box<dyn Table>, Error> {
    with_counts!(space, 1, progress, |counts| Ok(Box::new(counts)))
}
