//! Depth-first search over the candidates of ships, with the easy and medium rules at every node.
//!
//! A search that makes a bad early choice can take very long. So it restarts in rounds, each longer
//! than the last and in another order.
//!
//! **The order of the search is frozen.** The generator drops an attempt whose proof takes too many
//! nodes, so a change to any number here, or to the branching, would change seeded puzzles.

use fleetgen_core::Seed;
use fleetgen_core::random::{Purpose, Rng};

use crate::axis::Axis::Rows;
use crate::logic::{Candidate, Flow, Level, Reasoner, Stop, bits};
use crate::{Error, Grid, Limit};

/// The number of nodes between two checks of the time limit.
const NODES_PER_CHECK: u64 = 64;

/// The nodes of the first round.
pub(crate) const FIRST_ROUND_NODES: u64 = 400;

/// How far a candidate moves up the order for each ship cell that a line across it still needs.
const NEED_WEIGHT: i32 = 64;

/// From the second round on, a random number under this mask moves each candidate down the order.
const NOISE_MASK: u32 = 255;

/// Why a search ended before it had tried every branch.
pub(crate) enum Halt {
    SecondSolution,
    OutOfNodes,
    Failed(Error),
}

/// A candidate that a search tried.
pub(crate) struct Branch {
    /// The number of candidates that were assumed before it.
    pub depth: usize,
    pub candidate: Candidate,
    /// The contradiction that it led to, unless deeper branches were needed.
    pub objection: Option<String>,
}

/// A candidate to try. Those of lower rank go first.
#[derive(Clone, Copy)]
struct Choice {
    rank: i32,
    candidate: Candidate,
}

/// What the choices at a node are.
#[derive(Clone, Copy, PartialEq)]
enum Branching {
    /// The candidates for one of the longest ships left.
    LongestShip,
    /// The ways to finish one segment.
    Completions,
}

pub(crate) struct Search<'a> {
    pub reasoner: Reasoner<'a>,
    limit: Limit<'a>,
    /// The distinct solutions found, up to two.
    pub found: Vec<Grid>,
    /// The number of solutions reached, if they are being counted.
    count: Option<u64>,
    pub nodes: u64,
    /// The number of the last node of this round.
    last_node: u64,
    /// The choices of every node on the path.
    choices: Vec<Choice>,
    rng: Rng,
    restarted: bool,
    /// If wanted, each candidate tried so far, in order.
    pub trace: Option<Vec<Branch>>,
    depth: usize,
}

impl<'a> Search<'a> {
    /// A search from a grid on which the shapes of the hints have been applied.
    pub fn new(reasoner: Reasoner<'a>, limit: Limit<'a>) -> Self {
        Self {
            reasoner,
            limit,
            found: Vec::new(),
            count: None,
            nodes: 0,
            last_node: u64::MAX,
            choices: Vec::new(),
            rng: Rng::new(Seed(0), Purpose::Puzzles, u64::MAX),
            restarted: false,
            trace: None,
            depth: 0,
        }
    }

    /// Counts every solution, in one round.
    pub fn count(&mut self) -> Result<u64, Halt> {
        self.count = Some(0);
        self.descend()?;
        Ok(self.count.unwrap_or(0))
    }

    /// Returns the number of solutions if it is 0 or 1. It halts at a second, or after
    /// `most_nodes`.
    pub fn decide(&mut self, most_nodes: u64) -> Result<u64, Halt> {
        let mut root = self.reasoner.state;
        let mut round_nodes = FIRST_ROUND_NODES;
        loop {
            self.last_node = most_nodes.min(self.nodes + round_nodes);
            match self.descend() {
                Ok(()) => break,
                Err(Halt::OutOfNodes) if self.last_node < most_nodes => {}
                Err(halt) => return Err(halt),
            }
            self.reasoner.state = root;
            self.depth = 0;
            self.choices.clear();
            // The trace of a search that started again would not be a proof.
            self.trace = None;
            if !self.restarted {
                // The puzzle is not a quick one, so it pays to settle what single assumptions can.
                if self.reasoner.run(Level::Medium).is_err() || self.reasoner.probe(None).is_err() {
                    break;
                }
                root = self.reasoner.state;
                self.restarted = true;
            }
            round_nodes += round_nodes / 2;
        }
        Ok(self.found.len() as u64)
    }

    fn descend(&mut self) -> Result<(), Halt> {
        self.nodes += 1;
        if self.nodes > self.last_node {
            return Err(Halt::OutOfNodes);
        }
        if self.nodes.is_multiple_of(NODES_PER_CHECK) {
            self.limit.check().map_err(Halt::Failed)?;
        }
        let flow = self.reasoner.run(Level::Medium);
        if self.has_failed(flow) {
            return Ok(());
        }
        if self.reasoner.state.is_full() {
            return self.record_solution();
        }
        let first = self.choices.len();
        let branching = self.list_choices();
        self.sort_choices(first);
        let mut before = self.reasoner.state;
        for at in first..self.choices.len() {
            let candidate = self.choices[at].candidate;
            if let Some(trace) = &mut self.trace {
                trace.push(Branch { depth: self.depth, candidate, objection: None });
            }
            let flow = candidate.mark(&mut self.reasoner.state);
            if !self.has_failed(flow) {
                self.depth += 1;
                self.descend()?;
                self.depth -= 1;
            }
            if branching == Branching::LongestShip {
                // Later branches must not reach the same boards with the ships in another order.
                candidate.bar(&mut before);
            }
            self.reasoner.state = before;
        }
        self.choices.truncate(first);
        Ok(())
    }

    /// Whether the latest branch has failed. If so, the reason is added to the trace.
    fn has_failed(&mut self, flow: Flow) -> bool {
        if let Err(Stop::Broken(contradiction)) = flow
            && let Some([.., latest]) = self.trace.as_deref_mut()
        {
            latest.objection = Some(self.reasoner.objection(contradiction));
        }
        flow.is_err()
    }

    fn record_solution(&mut self) -> Result<(), Halt> {
        if self.found.len() < 2 {
            let grid = self.reasoner.grid();
            if !self.found.contains(&grid) {
                self.found.push(grid);
            }
        }
        match &mut self.count {
            Some(count) => *count += 1,
            None if self.found.len() == 2 => return Err(Halt::SecondSolution),
            None => {}
        }
        Ok(())
    }

    /// Adds the choices of this node to the list, by the branching that has the fewest.
    fn list_choices(&mut self) -> Branching {
        let reasoner = &self.reasoner;
        let unranked = |candidate| Choice { rank: 0, candidate };
        let first = self.choices.len();
        let longest = &reasoner.candidates[0];
        self.choices.extend(longest.each().map(unranked));

        // With several such ships left, the first cannot take the last few candidates: the others
        // need them.
        let ships = usize::from(reasoner.state.left[longest.length]);
        let mut fewest = (self.choices.len() - first + 1).saturating_sub(ships);
        let mut best_head = None;
        for row in 0..reasoner.lines[Rows] {
            for column in bits(reasoner.state.heads(row)) {
                let mut ways = 0;
                reasoner.each_completion(row, column, |_| ways += 1);
                if ways < fewest {
                    fewest = ways;
                    best_head = Some((row, column));
                }
            }
        }
        let Some((row, column)) = best_head else { return Branching::LongestShip };
        self.choices.truncate(first);
        reasoner.each_completion(row, column, |candidate| self.choices.push(unranked(candidate)));
        Branching::Completions
    }

    /// Orders the choices from `first` on. A candidate is likelier if the lines that it crosses
    /// still need many cells.
    fn sort_choices(&mut self, first: usize) {
        let state = &self.reasoner.state;
        let noise_mask = if self.restarted { NOISE_MASK } else { 0 };
        let choices = &mut self.choices[first..];
        for Choice { rank, candidate } in choices.iter_mut() {
            let crossed = bits(state.open[candidate.axis][candidate.line] & candidate.body());
            let needs = crossed.map(|line| state.need(candidate.axis.other(), line).unwrap_or(1));
            // The first round masks its noise out, but must draw it to keep the frozen order.
            let noise = self.rng.word() as u32 & noise_mask;
            *rank = noise as i32 - NEED_WEIGHT * needs.sum::<i32>();
        }
        choices.sort_by_key(|choice| choice.rank);
    }
}
