//! Tokens for `cells` lines, worked out for 64 boards at once.
//!
//! # The parts of a line
//!
//! A line is a JSON array with a ship's name or an empty string for each cell. It is easier to see
//! it as names with *separators*, `", "`, between them. Water is then no text at all.
//!
//! ```text
//! ["", "Tug", "Tug", "", "", "Raft", ""]$["
//!   ^^^^                                      the lead, a gap of 1
//!       ^^^    ^^^            ^^^^            three marks
//!          ^^^^   ^^^^^^^^^^^^                gaps of 1 and of 3
//!                                 ^^^^        the trail, a gap of 1
//!                                     ^^^^^   the break, in which $ is the line feed
//! ```
//!
//! - A *mark* is the name in one cell of a ship.
//! - A *gap* is the separators between two marks. Their number is the difference of the two cells.
//! - The *lead* is the gap before the first mark, and the *trail* is the gap after the last.
//! - The *break* is the text from the end of one line's cells to the start of the next line's.
//! - A ship's *head* is its first marks, for as long as no other ship's mark comes between them.
//!   The head of a horizontal ship is the whole ship.
//! - The *source* of a match is the earlier text that it copies.
//! - A *fill* is a match that repeats the separator before it, in a gap that is too long for the
//!   matches on either side to cover.
//!
//! # The method
//!
//! Boards go in *groups* of 64, one in each lane of a SIMD vector. So a variable such as "the gap
//! before the third mark" holds that gap for 64 lines, and where the lines need different things, a
//! mask selects between them and nothing branches. Each group goes through these stages:
//!
//! | Stage | What it finds |
//! |---|---|
//! | [`Marks`] | The cell, the offset and the two gaps of each mark |
//! | [`Checksum`] | The CRC of each line, from the offsets of its marks |
//! | [`MatchPlan`] | A source for each mark and each break, with the help of [`history`] |
//! | [`Order`] | The index of each match in the text, and the fills between them |
//! | [`MatchList`] | The tokens, with the help of a [`Speller`] where there is no source |
//!
//! **The module [`example`] takes three lines through all of them.** The work grows with the square
//! of the number of marks, and hardly at all with the size of the board.

mod checksum;
mod example;
mod history;
mod lanes;
mod layout;
mod list;
mod marks;
mod order;
pub(super) mod ordered;
mod pairs;
mod plan;
mod scatter;
mod spell;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use fearless_simd::Simd;
use fleetgen_core::{Batch, Rules, vectorized};
use fleetgen_records::CellsLine;

use crate::deflate::{Token, Tokens};
use checksum::Checksum;
use lanes::{Bytes, HALF, LANES, Lanes, Words};
use layout::LineLayout;
use list::{Entries, LIST_ENTRIES, MAX_MARKS, MatchList};
use marks::Marks;
use order::Order;
use plan::MatchPlan;
use spell::Speller;

/// Tokens are handed on once there are this many, so that the writer's table, once it is in the
/// cache, is used for a while.
const TOKENS_AT_ONCE: usize = 4096;

/// Runs a stage in a function of its own, which compiles sooner and shows in a profile.
macro_rules! stage {
    ($simd:expr, $work:expr) => {
        out_of_line(
            $simd,
            #[inline(always)]
            || $work,
        )
    };
}

#[inline(never)]
fn out_of_line<S: Simd>(simd: S, work: impl FnOnce()) {
    simd.vectorize(work)
}

/// Turns batches of boards into the tokens of their `cells` lines.
#[derive(Clone)]
pub(super) struct Matcher {
    layout: LineLayout,
    renderer: CellsLine,
    checksum: Arc<Checksum>,
    /// The memory of the [`MatchList`], which is kept from one batch to the next.
    entries: Box<Entries>,
    tokens: Tokens,
}

impl Matcher {
    /// Returns `None` if a line has more than [`MAX_MARKS`] marks.
    pub fn new(rules: &Rules) -> Option<Self> {
        let layout = LineLayout::new(rules);
        if layout.marks() > MAX_MARKS {
            return None;
        }
        Some(Self {
            renderer: CellsLine::new(rules),
            checksum: Arc::new(Checksum::new(&layout)),
            entries: vec![0; LIST_ENTRIES].try_into().expect("the length is that of the array"),
            tokens: Tokens::default(),
            layout,
        })
    }

    /// Every byte that a line can contain.
    pub fn alphabet(&self) -> Vec<u8> {
        self.layout.alphabet()
    }

    /// Passes the tokens of some boards to `write`, and returns the CRC-32 of their text.
    pub fn tokenize(&mut self, boards: &Batch, write: &mut dyn FnMut(&[Token])) -> u32 {
        #[cfg(target_arch = "x86_64")]
        if let Some(simd) = lanes::avx512().filter(|_| self.layout.fits_byte_lanes()) {
            return simd.vectorize(
                #[inline(always)]
                || self.tokenize_in_lanes::<_, Bytes<_>>(simd, boards, write),
            );
        }
        vectorized!(simd => if self.layout.fits_byte_lanes() {
            self.tokenize_in_lanes::<_, Bytes<_>>(simd, boards, write)
        } else {
            self.tokenize_in_lanes::<_, Words<_>>(simd, boards, write)
        })
    }

    #[inline(always)]
    fn tokenize_in_lanes<S: Simd, V: Lanes<S>>(
        &mut self,
        simd: S,
        boards: &Batch,
        write: &mut dyn FnMut(&[Token]),
    ) -> u32 {
        let Self { layout, renderer, checksum, entries, tokens } = self;
        let mut marks = Marks::<S, V>::new(simd, layout);
        let mut crcs = [0; LANES];
        let mut plan = MatchPlan::new(simd, &marks);
        let mut order = Order::new(simd, &marks);
        let mut list = MatchList::new(entries, layout.line_bytes, boards.len());
        let mut speller = Speller::new(renderer, boards);

        let ships = layout.names.len();
        let mut padded = Vec::new();
        for (group, mut placements) in boards.placements().chunks(LANES * ships).enumerate() {
            let lines = placements.len() / ships;
            if lines < LANES {
                // Every lane needs a legal board, so a short last group repeats its own.
                padded.extend(placements.iter().cycle().take(LANES * ships));
                placements = &padded;
            }
            stage!(simd, marks.find(simd, layout, placements));
            checksum.add_group(&mut crcs, &marks, lines);
            stage!(simd, plan.choose(simd, layout, &marks));
            stage!(simd, order.arrange(simd, layout, &marks, &plan));
            for half in 0..lines.div_ceil(HALF) {
                stage!(simd, order.fill_list::<S>(half, &mut list));
                stage!(simd, list.emit(simd, group * LANES + half * HALF, &mut speller, tokens));
            }
            if tokens.len() >= TOKENS_AT_ONCE {
                write(tokens.take());
            }
        }
        write(tokens.take());
        checksum.finish(crcs, boards.len())
    }
}
