//! Whole games of `hunt` in one loop, for positions on small boards.
//!
//! It fires the shots of [`Hunt`](super::hunt::Hunt), and draws the same random numbers. It is
//! faster because a cell is a byte, which indexes a table with no check, and because the targets
//! are updated after each shot where `Hunt` lists them anew.

use std::hint::select_unpredictable;

use fleetgen_core::random::Rng;
use fleetgen_core::{Announce, Defender, Placement, Rules};

use super::tracker::Tracker;
use crate::{Answer, PositionBatch, Seen};

/// The most cells of a board.
const CELLS: usize = 256;

/// A value for each cell.
type ByCell<T> = [T; CELLS];

/// A cell is a target at most once for each of its four sides.
const MOST_TARGETS: usize = 4 * CELLS;

/// The cells beside open hits that are not yet shot, once for each such hit, from the oldest hit.
///
/// Pushes are branchless: a cell is always written, and the count advances only if it is wanted.
struct Targets {
    cells: [u8; MOST_TARGETS],
    count: usize,
}

impl Targets {
    #[inline(always)]
    fn add_unknown(&mut self, cells: [u8; 4], seen: &ByCell<Seen>) {
        for cell in cells {
            self.cells[self.count % MOST_TARGETS] = cell;
            self.count += usize::from(seen[usize::from(cell)] == Seen::Unknown);
        }
    }

    /// Takes a target at random, and removes every copy of it from the list.
    #[inline(always)]
    fn take(&mut self, rng: &mut Rng) -> u8 {
        /// Most lists are no longer than this, so that the end of the loop can be predicted.
        const GROUP: usize = 8;
        let taken = self.cells[rng.index(self.count) % MOST_TARGETS];
        let mut kept = 0;
        for number in 0..self.count.div_ceil(GROUP) {
            let group = self.cells.as_chunks::<GROUP>().0[number];
            for (index, cell) in (number * GROUP..).zip(group) {
                self.cells[kept % MOST_TARGETS] = cell;
                kept += usize::from((cell != taken) & (index < self.count));
            }
        }
        self.count = kept;
        taken
    }
}

/// The cells not yet drawn at random. Some may have been shot as targets.
struct Pool {
    cells: ByCell<u8>,
    count: usize,
}

impl Pool {
    fn new(area: usize) -> Self {
        Self { cells: std::array::from_fn(|cell| cell as u8), count: area }
    }

    #[inline(always)]
    fn take(&mut self, rng: &mut Rng) -> u8 {
        let index = rng.index(self.count) % CELLS;
        let taken = self.cells[index];
        self.count -= 1;
        self.cells[index] = self.cells[self.count % CELLS];
        taken
    }
}

/// A game of `hunt` on a known board.
pub(crate) struct QuickHunt {
    rules: Rules,
    announce: Announce,
    neighbours: ByCell<[u8; 4]>,

    defender: Defender,
    tracker: Tracker,
    targets: Targets,
    board: ByCell<u8>,
    seen: ByCell<Seen>,
    shots: ByCell<u16>,
    /// The number of shots.
    turn: usize,
    sunk: Vec<u8>,
}

impl QuickHunt {
    /// `None` if the board is too large.
    pub fn new(rules: &Rules, announce: Announce) -> Option<Self> {
        let area = rules.size().area();
        if area > CELLS {
            return None;
        }
        let tracker = Tracker::new(rules);
        let mut neighbours = [[0; 4]; CELLS];
        for (cell, own) in neighbours[..area].iter_mut().enumerate() {
            *own = tracker.neighbours.or_itself(cell).map(|next| next as u8);
        }
        Some(Self {
            rules: rules.clone(),
            announce,
            neighbours,
            defender: Defender::new(rules, announce),
            tracker,
            targets: Targets { cells: [0; MOST_TARGETS], count: 0 },
            board: [0; CELLS],
            seen: [Seen::Unknown; CELLS],
            shots: [0; CELLS],
            turn: 0,
            sunk: Vec::new(),
        })
    }

    /// Plays a new game for `turn` shots, which must be fewer than the cells of the board. Returns
    /// whether a ship is still afloat.
    pub fn reaches(&mut self, turn: usize, board: &[Placement], mut rng: Rng) -> bool {
        let area = self.rules.size().area();
        self.rules.paint(board, &mut self.board[..area]);
        self.seen = [Seen::Unknown; CELLS];
        self.turn = turn;
        self.sunk.clear();
        self.targets.count = 0;
        self.defender.restart();
        self.tracker.begin();
        let mut pool = Pool::new(area);
        let mut fired = 0;
        while fired < turn {
            let cell = usize::from(match self.targets.count {
                0 => pool.take(&mut rng),
                _ => self.targets.take(&mut rng),
            });
            // A cell that was shot before costs no turn. Treating it as water saves a branch.
            let is_new = self.seen[cell] == Seen::Unknown;
            self.shots[fired % CELLS] = cell as u16;
            fired += usize::from(is_new);
            self.seen[cell] = select_unpredictable(is_new, Seen::Miss, self.seen[cell]);
            let ship = usize::from(self.board[cell] * u8::from(is_new));
            if ship == 0 {
                continue;
            }
            let answer = self.defender.strike(ship - 1);
            if self.defender.is_defeated() {
                return false;
            }
            self.tracker.hit(cell);
            if answer.seen == Seen::Sunk {
                self.sink(cell, answer);
            } else {
                self.seen[cell] = Seen::Hit;
                self.targets.add_unknown(self.neighbours[cell], &self.seen);
            }
        }
        true
    }

    fn sink(&mut self, cell: usize, answer: Answer) {
        self.seen[cell] = Seen::Sunk;
        self.sunk.push(answer.ship);
        self.tracker.sinking(cell, self.announce, answer);
        self.targets.count = 0;
        for &hit in &self.tracker.open {
            self.targets.add_unknown(self.neighbours[hit], &self.seen);
        }
    }

    /// Adds the position that the game has reached to a batch.
    pub fn record(&self, batch: &mut PositionBatch) {
        let area = self.rules.size().area();
        batch.shots.push(&self.shots[..self.turn]);
        batch.seen.extend(self.seen[..area].iter().map(|&seen| seen as u8));
        batch.sunk.push(&self.sunk);
        batch.board.extend_from_slice(&self.board[..area]);
    }
}
