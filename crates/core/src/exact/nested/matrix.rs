//! Tables with a number for each placement of one ship and each of another.

use std::ops::Range;

use crate::bits::Bits;

/// The columns that go together, as one vector.
pub(super) const LANES: usize = 16;

/// Conflicts are near each other, so each row is zero outside a *span* of its vectors.
#[derive(Default)]
pub(super) struct Matrix {
    /// The vectors in a row.
    width: usize,
    vectors: Vec<[u16; LANES]>,
    spans: Vec<Range<usize>>,
}

/// The smallest span that contains two others.
#[inline(always)]
pub(super) fn joined(one: Range<usize>, other: Range<usize>) -> Range<usize> {
    if one.is_empty() {
        return other;
    }
    if other.is_empty() { one } else { one.start.min(other.start)..one.end.max(other.end) }
}

impl Matrix {
    /// A row for each set, with 1 for its members.
    pub fn of_sets<const W: usize>(sets: &[Bits<W>], width: usize) -> Self {
        let mut matrix = Self::default();
        matrix.resize(sets.len(), width);
        for (row, set) in sets.iter().enumerate() {
            set.each(|column| {
                let vector = column / LANES;
                matrix.vectors[row * width + vector][column % LANES] = 1;
                matrix.spans[row] = joined(matrix.span(row), vector..vector + 1);
            });
        }
        matrix
    }

    /// Resizes the matrix, and keeps the memory. Only rows that are then cleared may be read.
    pub fn resize(&mut self, rows: usize, width: usize) {
        self.width = width;
        self.vectors.resize(self.vectors.len().max(rows * width), [0; LANES]);
        self.spans.resize(rows, 0..0);
    }

    #[inline(always)]
    pub fn span(&self, row: usize) -> Range<usize> {
        self.spans[row].clone()
    }

    /// The vectors of a row's span.
    #[inline(always)]
    pub fn row(&self, row: usize) -> &[[u16; LANES]] {
        &self.vectors[row * self.width..][self.span(row)]
    }

    /// Gives a row a span of zeros, and returns all its vectors.
    #[inline(always)]
    pub fn clear(&mut self, row: usize, span: Range<usize>) -> &mut [[u16; LANES]] {
        let vectors = &mut self.vectors[row * self.width..][..self.width];
        vectors[span.clone()].fill([0; LANES]);
        self.spans[row] = span;
        vectors
    }

    /// Combines a row's entries into those of another row, over its own span.
    #[inline(always)]
    pub fn fold_into<T: Copy>(
        &self,
        row: usize,
        sums: &mut [[T; LANES]],
        combine: impl Fn(T, u16) -> T,
    ) {
        for (sums, entries) in sums[self.span(row)].iter_mut().zip(self.row(row)) {
            let mut combined = *sums;
            for lane in 0..LANES {
                combined[lane] = combine(combined[lane], entries[lane]);
            }
            *sums = combined;
        }
    }
}
