//! The matches of a group in the order of the text, and then as tokens.

use fearless_simd::prelude::*;
use fearless_simd::{u16x32, u32x16};
use fleetgen_core::bitboard::ones;

use super::Line;
use super::lanes::{LANES, Lanes, add_earlier};
use super::marks::Marks;
use super::plan::Plan;
use super::spell::Speller;
use super::{OPEN, SEPARATOR};
use crate::deflate::{MAX_MATCH, MIN_MATCH, Tokens};

/// Each match has its distance in the high half. In the low half is its start, counted from the
/// first cell of the group, and wrapping. Any 16-bit place is in range.
pub(super) type Matches = [u32; 1 << 16];

/// The most marks on a board for which the matches of a group, with their fill, are sure to fit.
pub(super) const MAX_MARKS: usize = 1000;

/// One mark's match in each line.
#[derive(Clone, Default)]
#[repr(C, align(32))]
struct Row {
    matches: [u32; LANES],
    places: [u16; LANES],
    /// The separators of fill before the match.
    fills: [u16; LANES],
    /// A bit for each line: whether it has the match; whether it has fill; and whether that comes
    /// straight after a name, with no separator to repeat.
    own: u32,
    filled: u32,
    bare: u32,
}

impl Row {
    #[inline(always)]
    fn scatter(&self, list: &mut Matches) {
        let put = |lane: usize| list[usize::from(self.places[lane])] = self.matches[lane];
        match self.own {
            u32::MAX => (0..LANES).for_each(put),
            some => ones(some.into()).for_each(put),
        }
        for lane in ones(self.filled.into()) {
            let start = (self.matches[lane] as u16).wrapping_sub(self.fills[lane] << 2);
            let distance = (!self.bare >> lane & 1) * SEPARATOR.len() as u32;
            list[usize::from(self.places[lane].wrapping_sub(1))] =
                distance << 16 | u32::from(start);
        }
    }
}

pub(super) struct Order<'a, V> {
    /// Place 0 has the last match of the group before, whose end only this group tells.
    matches: &'a mut Matches,
    /// The place of the first match of each line, and then the number of matches.
    line_places: [u16; LANES + 1],
    /// For each mark: its matches, fill included, and the number that come before them.
    counts: Vec<V>,
    ranks: Vec<V>,
    rows: Vec<Row>,
}

impl<'a, V> Order<'a, V> {
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, marks: usize, matches: &'a mut Matches) -> Self
    where
        V: Lanes<S>,
    {
        matches[0] = (OPEN.len() as u16).wrapping_neg().into();
        let list = vec![V::all(simd, 0); marks + 1];
        Self {
            matches,
            line_places: [1; LANES + 1],
            counts: list.clone(),
            ranks: list,
            rows: vec![Row::default(); marks + 1],
        }
    }

    /// Lists the matches of a group.
    #[inline(always)]
    pub fn arrange<S: Simd>(&mut self, simd: S, line: &Line, marks: &Marks<S, V>, plan: &Plan<S, V>)
    where
        V: Lanes<S>,
    {
        let (count, one) = (marks.cells.len(), V::all(simd, 1));
        self.rank(simd, marks, plan);
        let line_places = u16x32::from_slice(simd, &self.line_places[..LANES]) - 1;
        let line_starts = u16x32::from_fn(simd, |lane| lane as u16) * line.bytes as u16;
        for (mark, row) in self.rows.iter_mut().enumerate() {
            let start = match mark < count {
                true => marks.starts[mark],
                false => u16x32::splat(simd, line.break_start()),
            };
            let (left, counts) = (plan.left[mark], self.counts[mark]);
            let taken = left.min(plan.offered[mark]);
            let (low, high) =
                (line_starts + start - (taken.to_u16() << 2)).interleave(plan.distances[mark]);
            low.bitcast::<u32x16<S>>().store_slice(&mut row.matches[..LANES / 2]);
            high.bitcast::<u32x16<S>>().store_slice(&mut row.matches[LANES / 2..]);
            (line_places + (self.ranks[mark] + counts).to_u16()).store_array(&mut row.places);
            (left - taken).to_u16().store_array(&mut row.fills);
            let gap = if mark < count { marks.before[mark] } else { marks.trail };
            row.own = plan.own[mark].simd_eq(one).to_bitmask() as u32;
            row.filled = counts.simd_eq(one + one).to_bitmask() as u32;
            row.bare = gap.simd_eq(left).to_bitmask() as u32;
        }
        for row in &self.rows {
            row.scatter(self.matches);
        }
    }

    /// Counts the matches of each mark, those before them in the line, and those before the line.
    #[inline(always)]
    fn rank<S: Simd>(&mut self, simd: S, marks: &Marks<S, V>, plan: &Plan<S, V>)
    where
        V: Lanes<S>,
    {
        let (count, mut total) = (marks.cells.len(), V::all(simd, 0));
        for (mark, counts) in self.counts.iter_mut().enumerate() {
            let own = plan.own[mark];
            *counts = own + plan.left[mark].saturating_sub(plan.offered[mark]).min(own);
            total += *counts;
        }
        self.ranks.fill(V::all(simd, 0));
        add_earlier(&mut self.ranks[..count], &marks.cells, &self.counts);
        self.ranks[count] = total - self.counts[count];
        let (mut ends, zero) = (total.to_u16(), u16x32::splat(simd, 0));
        ends += zero.slide::<31>(ends);
        ends += zero.slide::<30>(ends);
        ends += zero.slide::<28>(ends);
        ends += zero.slide::<24>(ends);
        ends += zero.slide::<16>(ends);
        (ends + 1).store_slice(&mut self.line_places[1..]);
    }

    /// Adds the tokens of the first lines of the group, which starts with board `first`. It keeps
    /// back the last match, unless those lines end the block.
    #[inline(always)]
    pub fn finish<S: Simd>(
        &mut self,
        simd: S,
        first: usize,
        speller: &mut Speller,
        tokens: &mut Tokens,
    ) {
        let (line_bytes, rest) = (speller.line_bytes(), speller.lines() - first);
        let mut count = usize::from(self.line_places[rest.min(LANES)]);
        if rest <= LANES {
            self.matches[count] = (rest * line_bytes - OPEN.len()) as u32 & 0xffff;
        } else {
            count -= 1;
        }
        let mut place = 0;
        while place < count {
            place += self.plain_tokens(simd, place..count, tokens);
            if place == count {
                break;
            }
            let [this, next] = [self.matches[place], self.matches[place + 1]];
            let (length, distance) = (usize::from(next.wrapping_sub(this) as u16), this >> 16);
            if distance > 0 && length >= MIN_MATCH {
                tokens.copy(length, distance as usize);
            } else {
                // Both of these count from the line before the group.
                let line = self.line_places.partition_point(|&at| usize::from(at) <= place);
                let offset = (this as usize + line_bytes).wrapping_sub(line * line_bytes) as u16;
                let start =
                    (first + line) * line_bytes + OPEN.len() + usize::from(offset) - line_bytes;
                speller.spell(start..start + length, tokens);
            }
            place += 1;
        }
        let start = (self.matches[count] as u16).wrapping_sub((LANES * line_bytes) as u16);
        self.matches[0] = self.matches[count] & !0xffff | u32::from(start);
    }

    /// Takes matches for as long as each is one token, and returns their number.
    #[inline(always)]
    fn plain_tokens<S: Simd>(
        &self,
        simd: S,
        places: std::ops::Range<usize>,
        tokens: &mut Tokens,
    ) -> usize {
        let (room, mut taken) = (tokens.room(places.len() + 16), 0);
        while taken < places.len() {
            let matches = &self.matches[places.start + taken..][..17];
            let this = u32x16::from_slice(simd, &matches[..16]);
            let length = (u32x16::from_slice(simd, &matches[1..]) - this) & 0xffff;
            let distance = this & !0xffff;
            (length | distance).store_slice(&mut room[taken..][..16]);
            let long = ((length - MIN_MATCH as u32) & 0xffff).cast_signed();
            let odd = long.simd_gt((MAX_MATCH - MIN_MATCH) as i32) | distance.simd_eq(0);
            if odd.any_true() {
                taken += odd.to_bitmask().trailing_zeros() as usize;
                break;
            }
            taken += 16;
        }
        taken = taken.min(places.len());
        tokens.advance(taken);
        taken
    }
}
