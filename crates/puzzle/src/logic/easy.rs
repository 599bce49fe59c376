//! The easy rules: counts and neighbours.

use fleetgen_core::Cell;

use super::reason::{Contradiction, Flow, Reason};
use super::reasoner::Reasoner;
use super::state::{LineBits, Segment, bits, lines_beside, neighbours};
use crate::Part;
use crate::axis::Axis::{Columns, Rows};
use crate::axis::{Axis, Line};

impl Reasoner<'_> {
    /// What the shape of each revealed end or single says about its neighbours.
    pub(super) fn hint_shapes(&mut self) -> Flow {
        for &(cell, part) in &self.puzzle.hints {
            match part {
                Part::Single => {
                    let cells = Rows.bit_of(cell);
                    self.state.surround(Segment { axis: Rows, line: Rows.line_of(cell), cells })?;
                }
                Part::Left => self.ship_end(cell, Rows, Rows.bit_of(cell) << 1)?,
                Part::Right => self.ship_end(cell, Rows, Rows.bit_of(cell) >> 1)?,
                Part::Top => self.ship_end(cell, Columns, Columns.bit_of(cell) << 1)?,
                Part::Bottom => self.ship_end(cell, Columns, Columns.bit_of(cell) >> 1)?,
                Part::Water | Part::Middle | Part::Ship => continue,
            }
            self.because(Reason::Shape(cell, part))?;
        }
        Ok(())
    }

    /// Marks the cell `ahead` of a ship's end as ship, and the end's other neighbours as water.
    fn ship_end(&mut self, cell: Cell, axis: Axis, ahead: u32) -> Flow {
        let line = axis.line_of(cell);
        let own = axis.bit_of(cell);
        if ahead & (self.state.open[axis][line] | self.state.ship[axis][line]) == 0 {
            return Err(Contradiction::NoShipFits(cell).into());
        }
        self.state.mark_ship(axis, line, ahead)?;
        self.state.mark_water(axis, line, neighbours(own) ^ ahead)?;
        for side in lines_beside(line) {
            self.state.mark_water(axis, side, own | neighbours(own))?;
        }
        Ok(())
    }

    /// Applies the easy rules, simplest first, until none marks anything.
    #[inline(always)]
    pub(super) fn easy(&mut self) -> Flow {
        loop {
            while self.state.is_dirty() {
                self.diagonals()?;
                self.counts(Rows)?;
                self.counts(Columns)?;
            }
            self.middles()?;
            if !self.state.is_dirty() {
                self.whole_ships()?;
            }
            if !self.state.is_dirty() {
                self.hidden_counts(Rows)?;
                self.hidden_counts(Columns)?;
            }
            if !self.state.is_dirty() {
                return Ok(());
            }
        }
    }

    /// The cells diagonal to a ship cell are water.
    #[inline(always)]
    fn diagonals(&mut self) -> Flow {
        for row in bits(std::mem::take(&mut self.state.new_ship_rows)) {
            let diagonals = neighbours(self.state.loose[Rows][row]);
            for side in lines_beside(row) {
                self.state.mark_water(Rows, side, diagonals)?;
            }
            self.because(Reason::Diagonals(Line::new(Rows, row)))?;
        }
        Ok(())
    }

    /// A line that needs none of its open cells, or all of them, is settled.
    #[inline(always)]
    fn counts(&mut self, axis: Axis) -> Flow {
        for line in bits(std::mem::take(&mut self.state.dirty[axis]) & !self.hidden[axis]) {
            let open = self.state.open[axis][line];
            let need = i32::from(self.state.need[axis][line]);
            let name = Line::new(axis, line);
            // A negative need wraps around, so that one comparison finds both contradictions.
            if need as u32 > open.count_ones() {
                let broken = if need < 0 { Contradiction::TooMany } else { Contradiction::TooFew };
                return Err(broken(name).into());
            }
            if need == 0 {
                self.state.mark_water(axis, line, open)?;
            } else if need as u32 == open.count_ones() {
                self.state.mark_ship(axis, line, open)?;
            }
            self.state.dirty[axis] &= !(1 << line);
            self.because(if need == 0 {
                Reason::LineFull(name)
            } else {
                Reason::LineForced(name)
            })?;
        }
        Ok(())
    }

    /// The lines with hidden counts together hold the ship cells that the other lines do not.
    #[inline(always)]
    fn hidden_counts(&mut self, axis: Axis) -> Flow {
        let hidden = self.hidden[axis];
        let total = |lines: &LineBits| -> i32 {
            bits(hidden).map(|line| lines[line].count_ones() as i32).sum()
        };
        let need = self.hidden_cells[axis] - total(&self.state.ship[axis]);
        let open = total(&self.state.open[axis]);
        if !(0..=open).contains(&need) {
            return Err(Contradiction::HiddenCounts(axis).into());
        }
        for line in bits(hidden) {
            let cells = self.state.open[axis][line];
            if need == 0 {
                self.state.mark_water(axis, line, cells)?;
            } else if need == open {
                self.state.mark_ship(axis, line, cells)?;
            }
        }
        let cells = self.hidden_cells[axis] as u16;
        self.because(Reason::HiddenCounts { axis, cells, full: need == 0 })
    }

    /// If a ship cannot run through a middle part along one axis, it runs along the other.
    #[inline(always)]
    fn middles(&mut self) -> Flow {
        for at in 0..self.middle_cells.len() {
            let cell = self.middle_cells[at];
            let axis = match (self.can_run_through(cell, Rows), self.can_run_through(cell, Columns))
            {
                (false, false) => return Err(Contradiction::NoShipFits(cell).into()),
                (true, false) => Rows,
                (false, true) => Columns,
                (true, true) => continue,
            };
            self.state.mark_ship(axis, axis.line_of(cell), neighbours(axis.bit_of(cell)))?;
            self.because(Reason::Middle(cell, axis))?;
        }
        Ok(())
    }

    /// Whether both of a cell's neighbours in a line can be ship.
    #[inline(always)]
    fn can_run_through(&self, cell: Cell, axis: Axis) -> bool {
        let line = axis.line_of(cell);
        let sides = neighbours(axis.bit_of(cell));
        let open = self.state.open[axis][line];
        let possible = open | self.state.ship[axis][line];
        (sides & possible).count_ones() == 2
            && (sides & open).count_ones() as i32 <= self.state.need[axis][line].into()
    }

    /// Finishes each segment that cannot grow: surrounds it with water, and counts it as a ship.
    #[inline(always)]
    fn whole_ships(&mut self) -> Flow {
        loop {
            let longest = self.state.longest();
            for row in 0..self.lines[Rows] {
                for column in bits(self.state.heads(row)) {
                    self.whole_ship(row, column)?;
                }
            }
            // Once the longest ships are all found, shorter segments may be whole ships.
            if self.state.longest() == longest {
                return Ok(());
            }
        }
    }

    #[inline(always)]
    fn whole_ship(&mut self, row: usize, column: usize) -> Flow {
        let segment = self.state.segment_from(row, column);
        let length = segment.cells.count_ones() as usize;
        let mut growth = self.state.open[segment.axis][segment.line] & neighbours(segment.cells);
        if length == 1 {
            growth |= self.state.open[Columns][column] & neighbours(1 << row);
        }
        if length > self.state.longest() {
            return Err(Contradiction::TooLong(Rows.cell(row, column)).into());
        }
        if growth == 0 || length == self.state.longest() {
            self.state.surround(segment)?;
            self.because(Reason::Whole(Rows.cell(row, column)))?;
            self.state.finish(segment)?;
        }
        Ok(())
    }
}
