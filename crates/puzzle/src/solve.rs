//! Finding and counting solutions, by search over the places of ships with the easy and medium
//! rules at every node.
//!
//! The order of the search is part of the seeded streams, since the generator drops an expert puzzle
//! that takes it too many nodes.

use std::time::{Duration, Instant};

use fleetgen_core::random::{Purpose, Rng};
use fleetgen_core::{Progress, Seed};

use crate::logic::{Fault, Flow, Level, Place, Reasoner, Stop, bits};
use crate::{Error, Grid, Puzzle};

/// The nodes of the first attempt. Each later one has half as many again, and another order.
const FIRST_NODES: u64 = 400;

/// What one needed cell is worth in the order of choices, and the most noise in later attempts.
const NEED_WEIGHT: u32 = 64;
const NOISE: u32 = 255;

/// When to give up.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Limit<'a> {
    /// After this, the answer is "undecided".
    pub deadline: Option<Instant>,
    /// Cancelling this ends the work with an error.
    pub progress: &'a Progress,
}

impl<'a> From<&'a Progress> for Limit<'a> {
    fn from(progress: &'a Progress) -> Self {
        Self { deadline: None, progress }
    }
}

impl Limit<'_> {
    /// The same, with a deadline this long from now.
    pub fn within(self, time: Duration) -> Self {
        Self { deadline: Instant::now().checked_add(time), ..self }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        self.progress.check()?;
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Error::Undecided)
        } else {
            Ok(())
        }
    }
}

/// What a search found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solved {
    /// The number of solutions, or `None` if time ran out. [`Puzzle::solve`] stops at 2.
    pub solutions: Option<u64>,
    /// One solution.
    pub solution: Option<Grid>,
    /// Why there is none, if so.
    pub reason: Option<String>,
}

/// Why a search ended before it had been everywhere.
pub(crate) enum Halt {
    Enough,
    OutOfNodes,
    Limit(Error),
}

pub(crate) struct Search<'a> {
    pub reasoner: Reasoner<'a>,
    limit: Limit<'a>,
    /// The distinct solutions found, up to two.
    pub found: Vec<Grid>,
    count: u64,
    counting: bool,
    pub nodes: u64,
    last_node: u64,
    /// The choices of every node on the path, each with its rank.
    choices: Vec<(u32, Place)>,
    rng: Rng,
    noise: u32,
    /// If wanted, each place tried so far, in order, at its depth and with its contradiction.
    pub trace: Option<Vec<Branch>>,
    depth: usize,
}

pub(crate) type Branch = (usize, Place, Option<Fault>);

impl Puzzle {
    /// Whether there is no solution, one or several.
    ///
    /// ```
    /// use fleetgen_core::Progress;
    /// use fleetgen_puzzle::read_puzzles;
    ///
    /// let puzzle = &read_puzzles("fleet: 2 1\n... 2\n... 0\no.. 1\n1 1 1")?[0];
    /// let solved = puzzle.solve((&Progress::new()).into())?;
    /// assert_eq!(solved.solutions, Some(1));
    /// assert_eq!(solved.solution.unwrap().rows(), [".##", "...", "#.."]);
    /// # Ok::<(), fleetgen_puzzle::Error>(())
    /// ```
    pub fn solve(&self, limit: Limit<'_>) -> Result<Solved, Error> {
        self.search(limit, false)
    }

    /// As [`Puzzle::solve`], with the full number of solutions.
    pub fn count(&self, limit: Limit<'_>) -> Result<Solved, Error> {
        self.search(limit, true)
    }

    fn search(&self, limit: Limit<'_>, counting: bool) -> Result<Solved, Error> {
        let none = |reason| Ok(Solved { solutions: Some(0), solution: None, reason: Some(reason) });
        if let Some(reason) = self.miscount() {
            return none(reason);
        }
        let mut search = Search::new(Reasoner::new(self), limit);
        if let Err(Stop::Broken(fault)) = search.reasoner.begin(Level::Medium) {
            return none(fault.to_string());
        }
        search.counting = counting;
        let solutions = match if counting { search.descend() } else { search.decide(u64::MAX) } {
            Ok(()) | Err(Halt::Enough) => {
                Some(if counting { search.count } else { search.found.len() as u64 })
            }
            Err(Halt::OutOfNodes | Halt::Limit(Error::Undecided)) => None,
            Err(Halt::Limit(error)) => return Err(error),
        };
        match solutions {
            Some(0) => none("no arrangement of the fleet fits the counts and the hints".into()),
            _ => Ok(Solved { solutions, solution: search.found.into_iter().next(), reason: None }),
        }
    }
}

impl<'a> Search<'a> {
    /// A search from a grid on which the shapes of the hints have been applied.
    pub fn new(reasoner: Reasoner<'a>, limit: Limit<'a>) -> Self {
        let rng = Rng::new(Seed(0), Purpose::Puzzles, u64::MAX);
        Self {
            reasoner,
            limit,
            found: vec![],
            count: 0,
            counting: false,
            nodes: 0,
            last_node: u64::MAX,
            choices: vec![],
            rng,
            noise: 0,
            trace: None,
            depth: 0,
        }
    }

    /// Looks for two solutions within a number of nodes. A search that has gone wrong near its
    /// root can take very long, so it starts again, in another order, ever less often.
    pub fn decide(&mut self, most_nodes: u64) -> Result<(), Halt> {
        let (mut root, mut nodes) = (self.reasoner.state, FIRST_NODES);
        loop {
            self.last_node = most_nodes.min(self.nodes + nodes);
            match self.descend() {
                Err(Halt::OutOfNodes) if self.last_node < most_nodes => {}
                ended => return ended,
            }
            self.reasoner.state = root;
            // A trace of a search that started again would not be a proof.
            (self.trace, self.depth) = (None, 0);
            self.choices.clear();
            if self.noise == 0 {
                if self
                    .reasoner
                    .run(Level::Medium)
                    .and_then(|()| self.reasoner.probe(None))
                    .is_err()
                {
                    return Ok(());
                }
                root = self.reasoner.state;
            }
            (self.noise, nodes) = (NOISE, nodes + nodes / 2);
        }
    }

    fn descend(&mut self) -> Result<(), Halt> {
        self.nodes += 1;
        if self.nodes > self.last_node {
            return Err(Halt::OutOfNodes);
        } else if self.nodes.is_multiple_of(64) {
            self.limit.check().map_err(Halt::Limit)?;
        }
        let flow = self.reasoner.run(Level::Medium);
        if self.breaks(flow) {
            return Ok(());
        } else if self.reasoner.state.is_full() {
            return self.record();
        }
        let first = self.choices.len();
        let barring = self.choose();
        let mut before = self.reasoner.state;
        for at in first..self.choices.len() {
            let place = self.choices[at].1;
            self.trace.iter_mut().for_each(|trace| trace.push((self.depth, place, None)));
            let flow = place.mark(&mut self.reasoner.state);
            if !self.breaks(flow) {
                self.depth += 1;
                self.descend()?;
                self.depth -= 1;
            }
            if barring {
                // Later branches must not reach the same boards with the ships in another order.
                if before.barred.0 != place.length {
                    before.barred = (place.length, Default::default());
                }
                before.barred.1[place.axis][place.line] |= 1 << place.start;
            }
            self.reasoner.state = before;
        }
        self.choices.truncate(first);
        Ok(())
    }

    fn breaks(&mut self, flow: Flow) -> bool {
        if let (Err(Stop::Broken(fault)), Some([.., branch])) = (flow, self.trace.as_deref_mut()) {
            branch.2 = Some(fault);
        }
        flow.is_err()
    }

    fn record(&mut self) -> Result<(), Halt> {
        self.count += 1;
        if self.found.len() < 2 {
            let grid = self.reasoner.grid();
            if !self.found.contains(&grid) {
                self.found.push(grid);
            }
        }
        if self.found.len() == 2 && !self.counting { Err(Halt::Enough) } else { Ok(()) }
    }

    /// Lists the choices at a node: the ways to finish some loose cells, or, if it returns true,
    /// the places of the longest ship.
    fn choose(&mut self) -> bool {
        let (reasoner, first) = (&self.reasoner, self.choices.len());
        let longest = &reasoner.places[0];
        self.choices.extend(longest.each().map(|place| (0, place)));
        let ships = usize::from(reasoner.state.left[longest.length]);
        let (mut fewest, mut head) = ((self.choices.len() - first + 1).saturating_sub(ships), None);
        for (row, column) in (0..reasoner.lines[0])
            .flat_map(|row| bits(reasoner.heads(row)).map(move |column| (row, column)))
        {
            let mut ways = 0;
            reasoner.each_completion(row, column, |_| ways += 1);
            if ways < fewest {
                (fewest, head) = (ways, Some((row, column)));
            }
        }
        if let Some((row, column)) = head {
            self.choices.truncate(first);
            reasoner.each_completion(row, column, |place| self.choices.push((0, place)));
        }
        for (rank, place) in &mut self.choices[first..] {
            *rank = unlikelihood(reasoner, *place) + (self.rng.word() as u32 & self.noise);
        }
        self.choices[first..].sort_by_key(|choice| choice.0);
        head.is_none()
    }
}

/// Lower for a place that crosses lines which still need many cells.
fn unlikelihood(reasoner: &Reasoner<'_>, place: Place) -> u32 {
    let state = &reasoner.state;
    let crossed = bits(state.open[place.axis][place.line] & place.body());
    let needs: i32 = crossed.map(|along| state.need(1 - place.axis, along).unwrap_or(1)).sum();
    (1 << 20) - NEED_WEIGHT * needs as u32
}
