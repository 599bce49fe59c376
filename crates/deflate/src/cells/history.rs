//! The search of the lines just above for the source of a ship's head, or of a break.
//!
//! The best source is the nearest line that has the same head after a gap that is long enough, for
//! then the match covers that gap too. The next best is the nearest line that has the same head at
//! all. Failing both, the line above gives the head's first mark alone.
//!
//! A break is searched for as if it were the head of a horizontal ship, with the trail of its line
//! before it and the lead of the next line after it.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::lanes::{Bytes, HALF, Joined, LANES, Lanes, Words, is_avx512};

/// The most lines searched. A match from further up costs about as many bits as it saves.
const MAX_LINES: usize = 16;
const _: () = assert!(MAX_LINES <= HALF);

/// The most separators taken from another line. More are cheaper as a fill.
const MAX_GAP: usize = 63;

/// The shape of a horizontal head. The shape of a vertical head is its number of marks.
pub(super) const HORIZONTAL: usize = 0;

/// A shape that no search accepts. It is greater than the length of any ship.
const UNUSABLE: usize = 100;

/// A ship's head, or a break, in each line of a group.
#[derive(Clone, Copy)]
pub(super) struct Head<S: Simd, V> {
    /// [`HORIZONTAL`], or the number of marks in a vertical head.
    pub shape: Bytes<S>,
    /// Where it starts, in bytes from the first cell of its line.
    pub offset: Words<S>,
    pub gap_before: V,
    pub gap_after_first_mark: V,
    pub gap_after_last_mark: V,
}

/// Where a head is copied from, for each line of a group.
pub(super) struct MatchSource<S: Simd, V> {
    /// 1 for the line just above, and so on.
    pub lines_up: Bytes<S>,
    /// All ones where the source has the whole head, and zeros where it has only the first mark.
    pub is_whole: V,
    /// Where it starts, in bytes from the first cell of its own line.
    pub offset: Words<S>,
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
    fn push<S: Simd>(&mut self, values: Bytes<S>, lag: usize) {
        self.0.copy_within(LANES.., 0);
        values.0[0].store_slice(&mut self.0[LANES - lag..][..LANES]);
    }

    /// The bytes from the same number of lines above every lane.
    #[inline(always)]
    fn above<S: Simd>(&self, simd: S, lines_up: usize) -> Bytes<S> {
        Joined([u8x64::from_slice(simd, &self.0[LANES - lines_up..][..LANES])])
    }

    /// The bytes from a different number of lines above each lane.
    #[inline(always)]
    fn gather<S: Simd>(&self, lines_up: Bytes<S>) -> Bytes<S> {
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
        let indices = u8x64::load_array(simd, OWN_INDICES) - lines_up.0[0];
        let [previous_group] = self.above(simd, LANES).0;
        let [current_group] = self.above(simd, 0).0;
        if is_avx512::<S>() {
            return Joined([previous_group.concat_swizzle_dyn(current_group, indices)]);
        }
        // Elsewhere a look-up among fewer bytes is cheaper. No lane looks further up than a half.
        let (first, second) = current_group.split();
        let (low, high) = indices.split();
        let low = previous_group.split().1.concat_swizzle_dyn(first, low - HALF as u8);
        let high = first.concat_swizzle_dyn(second, high - LANES as u8);
        Joined([low.combine(high)])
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
            shape: RecentBytes([UNUSABLE as u8; _]),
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
        let ends_bare = gap_after_last_mark.equals(Bytes::zero(simd));
        let shape = ends_bare.select(Bytes::broadcast(simd, UNUSABLE), heads.shape);
        self.shape.push(shape, lag);
        self.offset_low.push(heads.offset.to_bytes(), 0);
        self.offset_high.push((heads.offset >> 8).to_bytes(), 0);
        self.gap_before.push(capped(heads.gap_before), 0);
        self.gap_after_first_mark.push(gap_after_first_mark, lag);
        self.gap_after_last_mark.push(gap_after_last_mark, lag);
    }

    /// Makes the line above the current group unusable.
    pub fn forget_line_above(&mut self) {
        self.shape.0[LANES - 1] = UNUSABLE as u8;
    }

    /// Finds sources for heads of some shapes, best with `wanted_gap` separators before them, in at
    /// most `lines` lines above each. `width` is that of the board.
    #[inline(always)]
    pub fn search<S: Simd, V: Lanes<S>>(
        &self,
        shape: Bytes<S>,
        wanted_gap: V,
        width: usize,
        lines: usize,
    ) -> MatchSource<S, V> {
        let simd = shape.token();
        let zero = Bytes::zero(simd);
        let one = Bytes::one(simd);
        let suitable = SuitableShapes::new(shape);
        let too_short = capped(wanted_gap) - one;

        // A line's score is minus the number of lines up to it, which wraps round to 255, 254 and
        // so on. The nearest line that qualifies thus has the highest score, and 0 means that none
        // does.
        let mut score = Bytes::greatest(simd);
        let mut nearest = zero;
        let mut nearest_with_gap = zero;
        for lines_up in 1..lines.min(MAX_LINES) + 1 {
            let has_head = suitable.contains(self.shape.above(simd, lines_up));
            let has_gap = self.gap_before.above(simd, lines_up).signed_gt(too_short);
            let head_score = score & has_head;
            nearest = nearest.max(head_score);
            nearest_with_gap = nearest_with_gap.max(head_score & has_gap);
            score = score - one;
        }
        let best = nearest_with_gap.equals(zero).select(nearest, nearest_with_gap);
        let lines_up = (zero - best).max(one);
        let is_whole = !nearest.equals(zero) & !shape.equals(one);

        // In a longer vertical head, the part that is copied is followed by a row of separators.
        let same_shape = self.shape.gather(lines_up).equals(shape);
        let row = Bytes::broadcast(simd, width);
        let gap_after_head = same_shape.select(self.gap_after_last_mark.gather(lines_up), row);
        let gap_after = is_whole.select(gap_after_head, self.gap_after_first_mark.gather(lines_up));

        let offset_low = self.offset_low.gather(lines_up).to_words();
        let offset_high = self.offset_high.gather(lines_up).to_words();
        MatchSource {
            lines_up,
            // Negating a 1 gives all ones, however wide the lanes are.
            is_whole: V::zero(simd) - V::from_bytes(is_whole & one),
            offset: offset_low | (offset_high << 8),
            gap_before: V::from_bytes(self.gap_before.gather(lines_up)),
            gap_after: V::from_bytes(gap_after),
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
    bias: Bytes<S>,
    /// The greatest shape below the range, with the bias added.
    below: Bytes<S>,
}

impl<S: Simd> SuitableShapes<S> {
    #[inline(always)]
    fn new(shape: Bytes<S>) -> Self {
        let simd = shape.token();
        let one = Bytes::one(simd);
        let horizontal = Bytes::broadcast(simd, HORIZONTAL);
        let longest = Bytes::broadcast(simd, UNUSABLE - 1);
        let least = shape.equals(one).select(horizontal, shape);
        let most = shape.equals(horizontal).select(horizontal, longest);
        let bias = Bytes::broadcast(simd, i8::MAX as usize) - most;
        Self { bias, below: least + bias - one }
    }

    /// The mask of the lanes whose shape is in the range.
    #[inline(always)]
    fn contains(&self, shape: Bytes<S>) -> Bytes<S> {
        (shape + self.bias).signed_gt(self.below)
    }
}

/// Gaps as bytes, of at most [`MAX_GAP`].
#[inline(always)]
fn capped<S: Simd, V: Lanes<S>>(gaps: V) -> Bytes<S> {
    gaps.min(V::broadcast(gaps.token(), MAX_GAP)).to_bytes()
}
