//! The search of the lines just above for a match of a ship, or of the break between lines.
//!
//! A ship's *run* is its first marks, as far as no other mark comes between them. That is the
//! whole of a horizontal ship. The search finds the nearest line that has the same run after a gap
//! that is long enough, or failing that after any gap.

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u16x32};

use super::lanes::{LANES, Lanes};

/// The most lines searched. A match from further up costs about as many bits as it saves.
const MAX_LINES: usize = 16;

/// The most separators taken from another line. More are cheaper as a repeat.
const MAX_GAP: usize = 63;

/// The shape of a run that is horizontal. That of a vertical run is its number of marks.
pub(super) const ACROSS: u8 = 0;

/// The shape of a run that no search takes.
const UNUSABLE: u8 = 100;

/// One byte for each line of the group before, and then for each line of this group.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Column([u8; 2 * LANES]);

impl Column {
    /// Moves on to the next group. Each value goes to the line that is `up` above its lane.
    #[inline(always)]
    fn push<S: Simd>(&mut self, values: u8x32<S>, up: usize) {
        self.0.copy_within(LANES.., 0);
        values.store_slice(&mut self.0[LANES - up..][..LANES]);
    }

    #[inline(always)]
    fn above<S: Simd>(&self, simd: S, up: usize) -> u8x32<S> {
        u8x32::from_slice(simd, &self.0[LANES - up..][..LANES])
    }

    /// The values of the lines that are a number of lines above each lane.
    #[inline(always)]
    fn pick<S: Simd>(&self, simd: S, up: u8x32<S>) -> u8x32<S> {
        const PLACES: [u8; LANES] = {
            let (mut places, mut lane) = ([0; LANES], 0);
            while lane < LANES {
                (places[lane], lane) = ((LANES + lane) as u8, lane + 1);
            }
            places
        };
        let places = u8x32::load_array(simd, PLACES) - up;
        self.above(simd, LANES).concat_swizzle_dyn(self.above(simd, 0), places)
    }
}

/// A run in each line of a group.
#[derive(Clone, Copy)]
pub(super) struct Run<S: Simd, V> {
    pub shape: u8x32<S>,
    pub start: u16x32<S>,
    pub before: V,
    /// The gap after its first mark, and the gap after its last.
    pub after: [V; 2],
}

/// Where a run is copied from.
pub(super) struct Source<S: Simd, V> {
    pub up: u8x32<S>,
    /// All ones if it has the whole run. Otherwise it has the first mark.
    pub whole: V,
    pub start: u16x32<S>,
    /// The separators that it has before the marks, and after them.
    pub before: V,
    pub after: V,
}

/// The latest runs of one ship, or the latest breaks.
#[derive(Clone)]
pub(super) struct History {
    shape: Column,
    start: [Column; 2],
    before: Column,
    after: [Column; 2],
}

#[inline(always)]
fn capped<S: Simd, V: Lanes<S>>(gaps: V) -> u8x32<S> {
    gaps.min(V::all(gaps.token(), MAX_GAP)).to_u8()
}

impl History {
    pub fn new() -> Self {
        let zeros = Column([0; 2 * LANES]);
        let shape = Column([UNUSABLE; 2 * LANES]);
        Self { shape, start: [zeros; 2], before: zeros, after: [zeros; 2] }
    }

    /// Moves on to a group. For breaks, `late` is 1: the gap after one is known a line later.
    #[inline(always)]
    pub fn push<S: Simd, V: Lanes<S>>(&mut self, simd: S, run: &Run<S, V>, late: usize) {
        let after = [capped(run.after[0]), capped(run.after[1])];
        // A match that ends with no separator leaves none for the rest of its gap to repeat.
        let shape = after[1].simd_eq(0).select(u8x32::splat(simd, UNUSABLE), run.shape);
        self.shape.push(shape, late);
        self.start[0].push(run.start.to_u8(), 0);
        self.start[1].push((run.start >> 8).to_u8(), 0);
        self.before.push(capped(run.before), 0);
        self.after[0].push(after[0], late);
        self.after[1].push(after[1], late);
    }

    /// Forgets the line above the group.
    pub fn forget_above(&mut self) {
        self.shape.0[LANES - 1] = UNUSABLE;
    }

    /// Searches some lines for runs of a shape, best with `wanted` separators before them. The gap
    /// inside a vertical run is `width`. Where there is none, the source is the line just above.
    #[inline(always)]
    pub fn search<S: Simd, V: Lanes<S>>(
        &self,
        shape: u8x32<S>,
        wanted: V,
        width: usize,
        lines: usize,
    ) -> Source<S, V> {
        let simd = shape.token();
        let (zero, longest) = (u8x32::splat(simd, 0), u8x32::splat(simd, UNUSABLE - 1));
        // A single mark is in any run, and a longer vertical run in any that is as long. The bias
        // moves that range of shapes to the top of the signed values.
        let single = shape.simd_eq(1);
        let (least, most) =
            (single.select(zero, shape), shape.simd_eq(ACROSS).select(zero, longest));
        let bias = u8x32::splat(simd, i8::MAX as u8) - most;
        let (below, too_few) =
            ((least + bias - 1).cast_signed(), (capped(wanted) - 1).cast_signed());

        // A nearer line has a higher score, and none has 0.
        let (mut best, mut usable, mut score) = (zero, zero, !zero);
        for up in 1..lines.min(MAX_LINES) + 1 {
            let fits = (self.shape.above(simd, up) + bias).cast_signed().simd_gt(below);
            let roomy = self.before.above(simd, up).cast_signed().simd_gt(too_few);
            let found = score & u8x32::ones(fits);
            usable = usable.max(found);
            best = best.max(found & u8x32::ones(roomy));
            score -= 1;
        }
        let up = (zero - best.simd_eq(0).select(usable, best)).max(1);
        let whole = !usable.simd_eq(0) & !single;
        let same = self.shape.pick(simd, up).simd_eq(shape);
        let after_run = same.select(self.after[1].pick(simd, up), u8x32::splat(simd, width as u8));
        Source {
            up,
            whole: V::all(simd, 0) - V::from_u8(u8x32::ones(whole) & 1),
            start: self.start[0].pick(simd, up).to_u16()
                | self.start[1].pick(simd, up).to_u16() << 8,
            before: V::from_u8(self.before.pick(simd, up)),
            after: V::from_u8(whole.select(after_run, self.after[0].pick(simd, up))),
        }
    }
}
