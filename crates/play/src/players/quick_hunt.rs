//! `hunt` and its referee in one loop, for positions on small boards.
//!
//! It fires the shots of [`Hunt`](super::hunt::Hunt), and draws the same random numbers. It is
//! faster because a cell is a byte, which indexes a table with no check, and because the targets
//! are updated after each shot where `Hunt` lists them anew.

use std::hint::select_unpredictable;

use fleetgen_core::random::Rng;
use fleetgen_core::{Announce, Placement, Rules};

use super::tracker::Tracker;
use crate::{Answer, PositionBatch, Seen};

/// The most cells of a board.
const CELLS: usize = 256;

/// A value for each cell, or for each number of a ship.
type Table<T> = [T; CELLS];

/// A cell is a target at most once for each of its four sides.
const MOST_TARGETS: usize = 4 * CELLS;

/// The cells beside open hits that are not yet shot, once for each such hit, from the oldest hit.
///
/// No branch depends on a cell: each is written, and is kept by moving on.
struct Targets {
    cells: [u8; MOST_TARGETS],
    count: usize,
}

impl Targets {
    #[inline(always)]
    fn add_unknown(&mut self, cells: [u8; 4], seen: &Table<Seen>) {
        for cell in cells {
            self.cells[self.count % MOST_TARGETS] = cell;
            self.count += usize::from(seen[usize::from(cell)] == Seen::Unknown);
        }
    }

    /// Takes one at random, and removes its repeats.
    #[inline(always)]
    fn take(&mut self, rng: &mut Rng) -> u8 {
        /// Most lists are no longer than this, so that the end of the loop can be predicted.
        const GROUP: usize = 8;
        let taken = self.cells[rng.index(self.count) % MOST_TARGETS];
        let mut kept = 0;
        for number in 0..self.count.div_ceil(GROUP) {
            let group = self.cells.as_chunks::<GROUP>().0[number];
            for (place, cell) in (number * GROUP..).zip(group) {
                self.cells[kept % MOST_TARGETS] = cell;
                kept += usize::from((cell != taken) & (place < self.count));
            }
        }
        self.count = kept;
        taken
    }
}

/// The cells not yet drawn at random. Some may have been shot as targets.
struct Pool {
    cells: Table<u8>,
    count: usize,
}

impl Pool {
    fn new(area: usize) -> Self {
        Self { cells: std::array::from_fn(|cell| cell as u8), count: area }
    }

    #[inline(always)]
    fn take(&mut self, rng: &mut Rng) -> u8 {
        let place = rng.index(self.count) % CELLS;
        let taken = self.cells[place];
        self.count -= 1;
        self.cells[place] = self.cells[self.count % CELLS];
        taken
    }
}

/// A game of `hunt` on a known board.
pub(crate) struct QuickHunt {
    rules: Rules,
    announce: Announce,
    neighbours: Table<[u8; 4]>,
    /// By the number of a ship.
    lengths: Table<u8>,
    /// By the number of a ship.
    on_sinking: Table<Answer>,

    tracker: Tracker,
    targets: Targets,
    board: Table<u8>,
    seen: Table<Seen>,
    shots: Table<u16>,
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
        let mut lengths = [0; CELLS];
        let mut on_sinking = [Answer::MISS; CELLS];
        for (number, ship) in (1..).zip(rules.ships()) {
            lengths[number] = ship.length as u8;
            on_sinking[number] = Answer::to_strike(rules, announce, ship, true);
        }
        Some(Self {
            rules: rules.clone(),
            announce,
            neighbours,
            lengths,
            on_sinking,
            tracker,
            targets: Targets { cells: [0; MOST_TARGETS], count: 0 },
            board: [0; CELLS],
            seen: [Seen::Unknown; CELLS],
            shots: [0; CELLS],
            turn: 0,
            sunk: Vec::new(),
        })
    }

    /// Plays a new game up to a turn that is below the area, and says whether a ship is then afloat.
    pub fn reaches(&mut self, turn: usize, board: &[Placement], mut rng: Rng) -> bool {
        let area = self.rules.size().area();
        self.rules.paint(board, &mut self.board[..area]);
        self.seen = [Seen::Unknown; CELLS];
        self.turn = turn;
        self.sunk.clear();
        self.targets.count = 0;
        self.tracker.begin();
        let mut pool = Pool::new(area);
        let mut cells_left = self.lengths;
        let mut afloat = board.len();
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
            cells_left[ship] -= 1;
            let sinks = cells_left[ship] == 0;
            afloat -= usize::from(sinks);
            if afloat == 0 {
                return false;
            }
            self.tracker.hit(cell);
            if sinks && self.announce != Announce::Hits {
                self.sink(cell, self.on_sinking[ship]);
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

    /// Adds the position that it has reached to a batch.
    pub fn record(&self, batch: &mut PositionBatch) {
        let area = self.rules.size().area();
        batch.shots.push(&self.shots[..self.turn]);
        batch.seen.extend(self.seen[..area].iter().map(|&seen| seen as u8));
        batch.sunk.push(&self.sunk);
        batch.board.extend_from_slice(&self.board[..area]);
    }
}
