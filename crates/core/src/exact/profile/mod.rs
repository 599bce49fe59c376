//! Counting by a scan over the cells: dynamic programming on a broken profile, also known as the
//! transfer-matrix method.
//!
//! The scan runs along the short side of the board. At each open cell it leaves water or starts a
//! ship. All that the rest of the scan needs to know is the *profile*, which is the set of cells
//! ahead that earlier ships deny, and the *subfleet* of ships still to place. So partial boards
//! that agree on those two are counted together.
//!
//! Each profile at each cell is a *node* of a graph, and each choice is an *edge*. A node holds a
//! count for each subfleet that is *live* there, which means that it lies on the way to a board.
//! The count is the number of ways to finish the scan.
//!
//! # An example
//!
//! Take a 2x2 board, and ships of lengths 2 and 1 that may touch. In each node `?` is the current
//! cell, `#` is denied, `.` is open and `-` is past. Denied cells are skipped, never current.
//!
//! ```text
//!  node     0            1            2          3          4          5          6
//!          ? .          - ?          - ?        - -        - -        - -        - -
//!          . .          . .          # .        ? .        ? #        - ?        - -
//!
//!  edges   water > 1    water > 3    water > 5  water > 5  water > 6  water > 6
//!          2 across > 3                         2 across > 6
//!          2 down > 2   2 down > 4
//!          1 > 1        1 > 3        1 > 5      1 > 5      1 > 6      1 > 6
//!
//!  counts
//!  {2,1}    8            2
//!  {2}                   2                       1
//!  {1}                                2          2          1          1
//!  {}                                                       1          1          1
//! ```
//!
//! Counts are filled in from the right. Each is a sum over the node's edges, of the count at the
//! far end for the subfleet without that edge's ship. For node 0 with {2,1}:
//!
//! ```text
//!  water       node 1 with {2,1}    2 boards    ranks 0 and 1
//!  2 across    node 3 with {1}      2 boards    ranks 2 and 3
//!  2 down      node 2 with {1}      2 boards    ranks 4 and 5
//!  1           node 1 with {2}      2 boards    ranks 6 and 7
//! ```
//!
//! A board is a path from node 0, and ranks follow the order of the edges. Rank 5 takes "2 down",
//! and is the second board from node 2. Water has only one board there, so it takes "1".
//!
//! # The parts
//!
//! [`classes`] numbers the subfleets, and [`moves`] lists the choices at each cell. [`graph`] finds
//! the nodes and their live subfleets, and [`counts`] fills them in. [`tally`](mod@tally) and
//! [`walk`] read odds and ranks off the result.

mod classes;
mod counts;
mod graph;
mod moves;
mod tally;
mod walk;
mod weighted;

use classes::Classes;
use counts::{Goal, GraphCounts, fill};
use graph::Graph;

use super::{RankTable, Tally};
use crate::budget::Budget;
use crate::space::Space;
use crate::{Error, Progress, frozen};

/// One run of the counter.
struct ScanJob<'a> {
    space: &'a Space,
    goal: Goal,
    budget: &'a Budget,
    progress: &'a Progress,
    /// See [`Graph::new`].
    has_stopover: &'a mut bool,
}

/// Evaluates `$body` with the counts of a [`ScanJob`], in the narrowest types that hold them.
macro_rules! with_counts {
    ($job:expr, |$counts:ident| $body:expr) => {
        with_counts!($job, |$counts| $body, 2 6 32)
    };
    ($job:expr, |$counts:ident| $body:expr, $($words:literal)+) => {{
        let ScanJob { space, goal, budget, progress, has_stopover } = $job;
        let classes = Classes::new(space, budget).ok_or(Error::OverBudget)?;
        match frozen::subfleet_words(classes.subfleets()).ok_or(Error::OverBudget)? {
            $($words => {
                let graph = Graph::<$words>::new(space, classes, budget, progress, has_stopover)?;
                match fill::<$words, u64>(&graph, goal, budget, progress) {
                    Err(Error::Overflow) => {
                        let values = fill::<$words, u128>(&graph, goal, budget, progress)?;
                        let $counts = GraphCounts::new(graph, values)?;
                        $body
                    }
                    values => {
                        let $counts = GraphCounts::new(graph, values?)?;
                        $body
                    }
                }
            })+
            _ => unreachable!("`subfleet_words` gives one of these widths"),
        }
    }};
}

pub(super) fn count(space: &Space, budget: &Budget, progress: &Progress) -> Result<u128, Error> {
    let job = ScanJob { space, goal: Goal::Count, budget, progress, has_stopover: &mut false };
    with_counts!(job, |counts| Ok(counts.boards))
}

pub(super) fn tally(space: &Space, budget: &Budget, progress: &Progress) -> Result<Tally, Error> {
    let job = ScanJob { space, goal: Goal::Tally, budget, progress, has_stopover: &mut false };
    with_counts!(job, |counts| counts.tally(progress))
}

pub(super) fn weighted_tally(
    space: &Space,
    budget: &Budget,
    progress: &Progress,
) -> Result<Tally, Error> {
    let classes = Classes::new(space, budget).ok_or(Error::OverBudget)?;
    let stopover = &mut false;
    match frozen::subfleet_words(classes.subfleets()).ok_or(Error::OverBudget)? {
        2 => Graph::<2>::new(space, classes, budget, progress, stopover)?
            .weighted_tally(space, budget, progress),
        6 => Graph::<6>::new(space, classes, budget, progress, stopover)?
            .weighted_tally(space, budget, progress),
        _ => Graph::<32>::new(space, classes, budget, progress, stopover)?
            .weighted_tally(space, budget, progress),
    }
}

/// The table of ranks. `lost_boards` is set if stream version 1 left out some of these boards,
/// which it did where only some of them have a stopover. If the table is over the budget, that
/// cannot be settled, so it is set for any stopover.
pub(super) fn table(
    space: &Space,
    budget: &Budget,
    progress: &Progress,
    lost_boards: &mut bool,
) -> Result<Box<dyn RankTable>, Error> {
    let job = ScanJob { space, goal: Goal::Ranks, budget, progress, has_stopover: lost_boards };
    with_counts!(job, |counts| {
        *lost_boards = counts.graph.only_some_boards_stop_over();
        Ok(Box::new(counts))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Game, Ranking, Rules, Size, Spacing};

    #[test]
    fn the_example_in_the_docs_is_right() {
        let rules = Rules::new(Size::new(2, 2).unwrap(), "2,1".parse().unwrap(), Spacing::Touch);
        let game = Game::from(rules.unwrap());
        let space = Space::new(&game);
        let budget = &Budget::COUNTING;
        let progress = &Progress::new();
        let classes = Classes::new(&space, budget).unwrap();
        let graph = Graph::<2>::new(&space, classes, budget, progress, &mut false).unwrap();

        let far_ends = |node| graph.edges_of(node).iter().map(|edge| edge.to).collect();
        let edges: Vec<Vec<u32>> = (0..7).map(far_ends).collect();
        let drawn: [&[u32]; 7] =
            [&[1, 3, 2, 1], &[3, 4, 3], &[5, 5], &[5, 6, 5], &[6, 6], &[6, 6], &[]];
        assert_eq!(edges, drawn);

        let values = fill::<2, u64>(&graph, Goal::Ranks, budget, progress).unwrap();
        let counts = GraphCounts::new(graph, values).unwrap();
        let row = |subfleet| std::array::from_fn(|node| counts.at(counts.slot(node, subfleet)));
        // The ship of 2 is worth 1 in a subfleet's number, and the ship of 1 is worth 2.
        assert_eq!(row(3), [8, 2, 0, 0, 0, 0, 0]);
        assert_eq!(row(1), [0, 2, 0, 1, 0, 0, 0]);
        assert_eq!(row(2), [0, 0, 2, 2, 1, 1, 0]);
        assert_eq!(row(0), [0, 0, 0, 0, 1, 1, 1]);

        let ranking = Ranking::of(&game, Box::new(counts));
        assert_eq!(ranking.unrank(5).unwrap().to_string(), "2 1\n2 ·");
    }
}
