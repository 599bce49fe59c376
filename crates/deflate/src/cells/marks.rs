//! The first stage: where the marks lie in the lines of a group, and the gaps around them.

use std::ops::Range;

use fearless_simd::Simd;
use fleetgen_core::Placement;

use super::lanes::{LANES, Lanes, Words};
use super::layout::{LineLayout, SEPARATOR_SHIFT};
use super::pairs::{add_earlier, lower_to_nearest};

/// One ship in each line of a group.
pub(super) struct ShipLanes<V> {
    /// The indices of its marks in the lists of [`Marks`].
    pub marks: Range<usize>,
    /// All ones where it is vertical, and zeros where it is horizontal.
    pub vertical: V,
    /// The cells from one of its marks to the next: 1, or the width of the board.
    pub step: V,
}

impl<V> ShipLanes<V> {
    /// The indices of all its marks but the first.
    #[inline(always)]
    pub fn later_marks(&self) -> Range<usize> {
        self.marks.start + 1..self.marks.end
    }
}

/// The marks of a group. Their lists go ship by ship, not in reading order, so an index means the
/// same part of the same ship in every lane.
pub(super) struct Marks<S: Simd, V> {
    pub ships: Vec<ShipLanes<V>>,
    /// The cell of each mark, counted from [`Lanes::first_cell`].
    pub cells: Vec<V>,
    /// The number of separators just before each mark.
    pub gaps_before: Vec<V>,
    /// The number of separators just after each mark.
    pub gaps_after: Vec<V>,
    /// Where each mark starts, in bytes from the first cell of its line.
    pub offsets: Vec<Words<S>>,
    /// The gap before the line's first mark.
    pub lead: V,
    /// The gap after the line's last mark.
    pub trail: V,
    /// The last cell of the board.
    pub last_cell: V,
    /// The length of each mark.
    mark_bytes: Vec<V>,
    /// The total length of the marks that come before each mark in its line.
    earlier_bytes: Vec<V>,
    /// Working space: the cells in reverse order, and the cells from which gaps are measured.
    mirrored: Vec<V>,
    neighbours: Vec<V>,
}

impl<S: Simd, V: Lanes<S>> Marks<S, V> {
    #[inline(always)]
    pub fn new(simd: S, layout: &LineLayout) -> Self {
        let zero = V::zero(simd);
        let mut ships = Vec::new();
        let mut mark_bytes = Vec::new();
        for (name, ship) in layout.names.iter().zip(layout.rules.ships()) {
            let marks = mark_bytes.len()..mark_bytes.len() + ship.length;
            mark_bytes.resize(marks.end, V::broadcast(simd, name.len()));
            ships.push(ShipLanes { marks, vertical: zero, step: zero });
        }
        let count = mark_bytes.len();
        Self {
            ships,
            cells: vec![zero; count],
            gaps_before: vec![zero; count],
            gaps_after: vec![zero; count],
            offsets: vec![zero.to_words(); count],
            lead: zero,
            trail: zero,
            last_cell: V::first_cell(simd) + V::broadcast(simd, layout.rules.size().area() - 1),
            mark_bytes,
            earlier_bytes: vec![zero; count],
            mirrored: vec![zero; count],
            neighbours: vec![zero; count],
        }
    }

    /// The number of marks in a line.
    #[inline(always)]
    pub fn count(&self) -> usize {
        self.cells.len()
    }

    /// Finds the marks of the next group, from the placements of exactly [`LANES`] boards.
    #[inline(always)]
    pub fn find(&mut self, simd: S, layout: &LineLayout, boards: &[Placement]) {
        self.find_cells(simd, layout, boards);

        // Cutting all the lists to one length lets the compiler drop the bounds checks.
        let count = self.count();
        let cells = &self.cells[..];
        let gaps_before = &mut self.gaps_before[..count];
        let gaps_after = &mut self.gaps_after[..count];
        let offsets = &mut self.offsets[..count];
        let earlier_bytes = &mut self.earlier_bytes[..count];
        let mirrored = &mut self.mirrored[..count];
        let neighbours = &mut self.neighbours[..count];
        let one = V::one(simd);

        // Count the water before each mark. The count starts from the neighbouring cell, or else
        // each mark would find itself to be the nearest.
        for mark in 0..count {
            gaps_before[mark] = V::greatest(simd);
            neighbours[mark] = cells[mark] - one;
        }
        lower_to_nearest(gaps_before, neighbours, cells);

        // Inverting the bits reverses the order of the cells, so the same search looks forwards.
        for mark in 0..count {
            gaps_after[mark] = V::greatest(simd);
            mirrored[mark] = !cells[mark];
            neighbours[mark] = mirrored[mark] - one;
        }
        lower_to_nearest(gaps_after, neighbours, mirrored);

        earlier_bytes.fill(V::zero(simd));
        add_earlier(earlier_bytes, cells, &self.mark_bytes);

        // A gap has one separator more than it has water, unless it runs to an end of the line.
        let last_cell = self.last_cell;
        let mut lead = V::greatest(simd);
        let mut trail = V::greatest(simd);
        for mark in 0..count {
            let from_first = cells[mark] - V::first_cell(simd);
            let to_last = last_cell - cells[mark];
            gaps_before[mark] = gaps_before[mark].saturating_add(one).min(from_first);
            gaps_after[mark] = gaps_after[mark].saturating_add(one).min(to_last);
            offsets[mark] =
                (from_first.to_words() << SEPARATOR_SHIFT) + earlier_bytes[mark].to_words();
            lead = lead.min(from_first);
            trail = trail.min(to_last);
        }
        self.lead = lead;
        self.trail = trail;
    }

    /// Fills `cells`, and the direction and step of each ship.
    #[inline(always)]
    fn find_cells(&mut self, simd: S, layout: &LineLayout, boards: &[Placement]) {
        let ships = self.ships.len();
        let width = layout.rules.size().width();
        for (index, ship) in self.ships.iter_mut().enumerate() {
            let mut codes = [0; LANES];
            for (code, board) in codes.iter_mut().zip(boards.chunks_exact(ships)) {
                *code = board[index].code() as u16;
            }
            let placements = Placements::unpack(Words::load(simd, &codes));

            // Negating turns 1 into all ones.
            ship.vertical = V::zero(simd) - V::from_words(placements.is_vertical);
            ship.step = V::one(simd) + (ship.vertical & V::broadcast(simd, width - 1));
            let index = placements.y * Words::broadcast(simd, width) + placements.x;
            let mut cell = V::first_cell(simd) + V::from_words(index);
            for slot in &mut self.cells[ship.marks.clone()] {
                *slot = cell;
                cell = cell + ship.step;
            }
        }
    }
}

/// The fields of a [`Placement`] in each lane.
struct Placements<S: Simd> {
    x: Words<S>,
    y: Words<S>,
    /// 1 or 0.
    is_vertical: Words<S>,
}

impl<S: Simd> Placements<S> {
    /// From its lowest bit up, a [`Placement::code`] has the direction, x and y.
    #[inline(always)]
    fn unpack(codes: Words<S>) -> Self {
        const X_SHIFT: u32 = 1;
        const X_BITS: u32 = 6;
        let simd = codes.token();
        Self {
            x: (codes >> X_SHIFT) & Words::broadcast(simd, (1 << X_BITS) - 1),
            y: codes >> (X_SHIFT + X_BITS),
            is_vertical: codes & Words::one(simd),
        }
    }
}
