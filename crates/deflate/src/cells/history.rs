//! The search of the lines just above for the source of a ship's head, or of a break.
//!
//! The best source is the nearest line that has the same head after a gap that is long enough, for
//! then the match covers that gap too. The next best is the nearest line that has the same head at
//! all. Failing both, the line above gives the head's first mark alone.
//!
//! A break is searched for as if it were the head of a horizontal ship, with the trail of its line
//! before it and the lead of the next line after it.

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u16x32};

use super::lanes::{LANES, Lanes};

/// The most lines searched. A match from further up costs about as many bits as it saves.
const MAX_LINES: usize = 16;

/// The most separators taken from another line. More are cheaper as a fill.
const MAX_GAP: usize = 63;

/// The shape of a horizontal head. The shape of a vertical head is its number of marks.
pub(super) const HORIZONTAL: u8 = 0;

/// A shape that no search accepts. It is greater than the length of any ship.
const UNUSABLE: u8 = 100;

/// A ship's head, or a break, in each line of a group.
#[derive(Clone, Copy)]
pub(super) struct Head<S: Simd, V> {
    /// [`HORIZONTAL`], or the number of marks in a vertical head.
    pub shape: u8x32<S>,
    /// Where it starts, in bytes from the first cell of its line.
    pub offset: u16x32<S>,
    pub gap_before: V,
    pub gap_after_first_mark: V,
    pub gap_after_last_mark: V,
}

/// Where a head is copied from, for each line of a group.
pub(super) struct MatchSource<S: Simd, V> {
    /// 1 for the line just above, and so on.
    pub lines_up: u8x32<S>,
    /// All ones where the source has the whole head, and zeros where it has only the first mark.
    pub is_whole: V,
    /// Where it starts, in bytes from the first cell of its own line.
    pub offset: u16x32<S>,
    /// The separators that a match may copy from before the marks.
    pub gap_before: V,
    /// The separators that a match may copy from after the marks.
    pub gap_after: V,
}

/// One byte for each line of the previous group, and then one for each line of the current group.
///
/// A load that starts `n` bytes before the current group gives every lane the byte of the line that
/// is `n` above its own.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct RecentBytes([u8; 2 * LANES]);

impl RecentBytes {
    /// Moves on to the next group. Each value belongs to the line that is `lag` above its lane.
    #[inline(always)]
    fn push<S: Simd>(&mut self, values: u8x32<S>, lag: usize) {
        self.0.copy_within(LANES.., 0);
        values.store_slice(&mut self.0[LANES - lag..][..LANES]);
    }

    /// The bytes from the same number of lines above every lane.
    #[inline(always)]
    fn above<S: Simd>(&self, simd: S, lines_up: usize) -> u8x32<S> {
        u8x32::from_slice(simd, &self.0[LANES - lines_up..][..LANES])
    }

    /// The bytes from a different number of lines above each lane.
    #[inline(always)]
    fn gather<S: Simd>(&self, lines_up: u8x32<S>) -> u8x32<S> {
        /// The index of each lane's own byte.
        const OWN_INDICES: [u8; LANES] = {
            let mut indices = [0; LANES];
            let mut lane = 0;
            while lane < LANES {
                indices[lane] = (LANES + lane) as u8;
                lane += 1;
            }
            indices
        };
        let simd = lines_up.token();
        let previous_group = self.above(simd, LANES);
        let current_group = self.above(simd, 0);
        let indices = u8x32::load_array(simd, OWN_INDICES) - lines_up;
        previous_group.concat_swizzle_dyn(current_group, indices)
    }
}

/// The recent heads of one ship, or the recent breaks. The fields are those of [`Head`], as bytes.
#[derive(Clone)]
pub(super) struct History {
    shape: RecentBytes,
    offset_low: RecentBytes,
    offset_high: RecentBytes,
    gap_before: RecentBytes,
    gap_after_first_mark: RecentBytes,
    gap_after_last_mark: RecentBytes,
}

impl History {
    /// A history in which no line is usable.
    pub fn new() -> Self {
        let zeros = RecentBytes([0; _]);
        Self {
            shape: RecentBytes([UNUSABLE; _]),
            offset_low: zeros,
            offset_high: zeros,
            gap_before: zeros,
            gap_after_first_mark: zeros,
            gap_after_last_mark: zeros,
        }
    }

    /// Records the heads of the next group.
    #[inline(always)]
    pub fn push_heads<S: Simd, V: Lanes<S>>(&mut self, simd: S, heads: &Head<S, V>) {
        self.push(simd, heads, 0);
    }

    /// Records the breaks of the next group. The gaps after them are given as the lead of each
    /// line, which follows the break of the line above.
    #[inline(always)]
    pub fn push_breaks<S: Simd, V: Lanes<S>>(&mut self, simd: S, breaks: &Head<S, V>) {
        self.push(simd, breaks, 1);
    }

    /// The gaps after the heads belong `lag` lines above their lanes, as does what depends on them.
    #[inline(always)]
    fn push<S: Simd, V: Lanes<S>>(&mut self, simd: S, heads: &Head<S, V>, lag: usize) {
        let gap_after_first_mark = capped(heads.gap_after_first_mark);
        let gap_after_last_mark = capped(heads.gap_after_last_mark);
        // A match that ends with no separator would leave a fill nothing to repeat.
        let ends_bare = gap_after_last_mark.simd_eq(0);
        let shape = ends_bare.select(u8x32::splat(simd, UNUSABLE), heads.shape);
        self.shape.push(shape, lag);
        self.offset_low.push(heads.offset.to_u8(), 0);
        self.offset_high.push((heads.offset >> 8).to_u8(), 0);
        self.gap_before.push(capped(heads.gap_before), 0);
        self.gap_after_first_mark.push(gap_after_first_mark, lag);
        self.gap_after_last_mark.push(gap_after_last_mark, lag);
    }

    /// Makes the line above the current group unusable.
    pub fn forget_line_above(&mut self) {
        self.shape.0[LANES - 1] = UNUSABLE;
    }

    /// Finds sources for heads of some shapes, best with `wanted_gap` separators before them, in at
    /// most `lines` lines above each. `width` is that of the board.
    #[inline(always)]
    pub fn search<S: Simd, V: Lanes<S>>(
        &self,
        shape: u8x32<S>,
        wanted_gap: V,
        width: usize,
        lines: usize,
    ) -> MatchSource<S, V> {
        let simd = shape.token();
        let zero = u8x32::splat(simd, 0);
        let suitable = SuitableShapes::new(shape);
        let too_short = (capped(wanted_gap) - 1).cast_signed();

        // A line's score is minus the number of lines up to it, which wraps round to 255, 254 and
        // so on. The nearest line that qualifies thus has the highest score, and 0 means that none
        // does.
        let mut score = u8x32::splat(simd, u8::MAX);
        let mut nearest = zero;
        let mut nearest_with_gap = zero;
        for lines_up in 1..lines.min(MAX_LINES) + 1 {
            let has_head = suitable.contains(self.shape.above(simd, lines_up));
            let has_gap = self.gap_before.above(simd, lines_up).cast_signed().simd_gt(too_short);
            let head_score = score & has_head;
            nearest = nearest.max(head_score);
            nearest_with_gap = nearest_with_gap.max(head_score & u8x32::from_mask(has_gap));
            score -= 1;
        }
        let best = nearest_with_gap.simd_eq(0).select(nearest, nearest_with_gap);
        let lines_up = (zero - best).max(1);
        let is_whole = !nearest.simd_eq(0) & !shape.simd_eq(1);

        // In a longer vertical head, the part that is copied is followed by a row of separators.
        let same_shape = self.shape.gather(lines_up).simd_eq(shape);
        let row = u8x32::splat(simd, width as u8);
        let gap_after_head = same_shape.select(self.gap_after_last_mark.gather(lines_up), row);
        let gap_after = is_whole.select(gap_after_head, self.gap_after_first_mark.gather(lines_up));

        let offset_low = self.offset_low.gather(lines_up).to_u16();
        let offset_high = self.offset_high.gather(lines_up).to_u16();
        MatchSource {
            lines_up,
            // Negating a 1 gives all ones, however wide the lanes are.
            is_whole: V::zero(simd) - V::from_u8(u8x32::from_mask(is_whole) & 1),
            offset: offset_low | (offset_high << 8),
            gap_before: V::from_u8(self.gap_before.gather(lines_up)),
            gap_after: V::from_u8(gap_after),
        }
    }
}

/// For each lane, the range of shapes that a head can be copied from.
///
/// | Head | Suitable sources |
/// |---|---|
/// | Horizontal | Horizontal heads |
/// | Vertical, with one mark | Any head |
/// | Vertical, with more | Vertical heads with at least as many |
struct SuitableShapes<S: Simd> {
    /// Adding this moves the top of the range to `i8::MAX`. Greater shapes overflow and become
    /// negative, so one signed comparison checks both ends of the range.
    bias: u8x32<S>,
    /// The greatest shape below the range, with the bias added.
    below: u8x32<S>,
}

impl<S: Simd> SuitableShapes<S> {
    #[inline(always)]
    fn new(shape: u8x32<S>) -> Self {
        let simd = shape.token();
        let horizontal = u8x32::splat(simd, HORIZONTAL);
        let longest = u8x32::splat(simd, UNUSABLE - 1);
        let least = shape.simd_eq(1).select(horizontal, shape);
        let most = shape.simd_eq(HORIZONTAL).select(horizontal, longest);
        let bias = u8x32::splat(simd, i8::MAX as u8) - most;
        Self { bias, below: least + bias - 1 }
    }

    /// All ones in the lanes whose shape is in the range, and zeros in the others.
    #[inline(always)]
    fn contains(&self, shape: u8x32<S>) -> u8x32<S> {
        u8x32::from_mask((shape + self.bias).cast_signed().simd_gt(self.below.cast_signed()))
    }
}

/// Gaps as bytes, of at most [`MAX_GAP`].
#[inline(always)]
fn capped<S: Simd, V: Lanes<S>>(gaps: V) -> u8x32<S> {
    gaps.min(V::broadcast(gaps.token(), MAX_GAP)).to_u8()
}
