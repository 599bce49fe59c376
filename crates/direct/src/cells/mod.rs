//! Matches for `cells` lines, worked out for 32 boards at once, one in each lane of a vector.
//!
//! A group of boards goes through [`Marks`], [`Plan`] and [`Order`], and its CRC is summed in
//! [`Checksum`]. The work grows with the square of the cells that the ships cover, and hardly with
//! the size of the board.

mod checksum;
mod history;
mod lanes;
mod marks;
mod order;
mod plan;
mod spell;

use std::sync::Arc;

use fearless_simd::{Simd, u8x32, u16x32};
use fleetgen_core::{Batch, Rules, vectorized};

use crate::deflate::{Token, Tokens};
use checksum::Checksum;
use fleetgen_records::{CellsLine, Render, escaped};
use lanes::{LANES, Lanes};
use marks::Marks;
use order::{MAX_MARKS, Matches, Order};
use plan::Plan;
use spell::Speller;

const OPEN: &[u8] = CellsLine::OPEN;
const SEPARATOR: &[u8] = CellsLine::SEPARATOR;
const CLOSE: &[u8] = CellsLine::CLOSE;

/// About the most tokens handed on at a time, so that the coding tables stay in cache for a while.
const TOKENS_AT_ONCE: usize = 4096;

/// What all the lines have in common.
#[derive(Clone)]
struct Line {
    rules: Rules,
    /// The text of each ship's name.
    names: Vec<Vec<u8>>,
    bytes: usize,
}

impl Line {
    /// Where the break starts, counted from the first cell.
    fn break_start(&self) -> u16 {
        (self.bytes - OPEN.len() - CLOSE.len()) as u16
    }

    fn marks(&self) -> usize {
        self.rules.ships().iter().map(|ship| ship.length).sum()
    }

    /// Whether a byte holds the cells, the length of all the names, and the matches of a line.
    fn is_small(&self) -> bool {
        let area = self.rules.size().area();
        let names = usize::from(self.break_start()) - SEPARATOR.len() * (area - 1);
        area.max(names).max(2 * self.marks() + 2) <= u8::MAX.into()
    }
}

#[derive(Clone)]
pub(super) struct Matcher {
    line: Line,
    renderer: CellsLine,
    checksum: Arc<Checksum>,
    matches: Box<Matches>,
    tokens: Tokens,
}

impl Matcher {
    /// `None` if the ships cover too many cells.
    pub fn new(rules: &Rules) -> Option<Self> {
        let renderer = CellsLine::new(rules);
        let names = rules.fleet().labels().iter().map(|label| escaped(label)).collect();
        let line = Line { rules: rules.clone(), names, bytes: renderer.shape().record_bytes };
        (line.marks() <= MAX_MARKS).then(|| Self {
            checksum: Checksum::new(&line).into(),
            matches: vec![0; 1 << 16].try_into().expect("the length is right"),
            tokens: Tokens::default(),
            renderer,
            line,
        })
    }

    pub fn alphabet(&self) -> Vec<u8> {
        [&self.line.names.concat()[..], OPEN, SEPARATOR, CLOSE].concat()
    }

    pub fn describe(&mut self, boards: &Batch, write: &mut dyn FnMut(&[Token])) -> u32 {
        vectorized!(simd => match self.line.is_small() {
            true => self.describe_in::<_, u8x32<_>>(simd, boards, write),
            false => self.describe_in::<_, u16x32<_>>(simd, boards, write),
        })
    }

    #[inline(always)]
    fn describe_in<S: Simd, V: Lanes<S>>(
        &mut self,
        simd: S,
        boards: &Batch,
        write: &mut dyn FnMut(&[Token]),
    ) -> u32 {
        macro_rules! stage {
            ($work:expr) => {
                apart(
                    simd,
                    #[inline(always)]
                    || $work,
                )
            };
        }
        let Self { line, renderer, checksum, matches, tokens } = self;
        let mut marks = Marks::<S, V>::new(simd, line);
        let (mut plan, mut order) =
            (Plan::new(simd, &marks), Order::new(simd, line.marks(), matches));
        let (mut speller, mut sums) = (Speller::new(renderer, boards), [0; LANES]);
        let (ships, mut padded) = (line.names.len(), Vec::new());
        for (group, mut positions) in boards.positions().chunks(LANES * ships).enumerate() {
            let lines = positions.len() / ships;
            if lines < LANES {
                padded.clear();
                padded.extend(positions.iter().cycle().take(LANES * ships));
                positions = &padded;
            }
            stage!(marks.find(simd, line, positions));
            stage!(checksum.add(&mut sums, &marks, lines));
            stage!(plan.choose(simd, line, &marks));
            stage!(order.arrange(simd, line, &marks, &plan));
            stage!(order.finish(simd, group * LANES, &mut speller, tokens));
            if tokens.len() >= TOKENS_AT_ONCE {
                write(tokens.take());
            }
        }
        write(tokens.take());
        checksum.finish(sums, boards.len())
    }
}

/// Keeps a stage in a function of its own, which compiles sooner and shows in a profile.
#[inline(never)]
fn apart<S: Simd>(simd: S, work: impl FnOnce()) {
    simd.vectorize(work)
}
