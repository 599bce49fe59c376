//! The easy rules: counts and neighbours.

use fleetgen_core::Cell;

use super::state::span;
use super::{Fault, Flow, Reason, Reasoner, Stop, bits, cell_at};
use crate::Part;

impl Reasoner<'_> {
    /// What the shape of each revealed end or single says about its neighbours.
    pub(super) fn hint_shapes(&mut self) -> Flow {
        for &(cell, part) in &self.puzzle.hints {
            let (axis, forward) = match part {
                Part::Left | Part::Single => (0, true),
                Part::Right => (0, false),
                Part::Top => (1, true),
                Part::Bottom => (1, false),
                Part::Water | Part::Middle | Part::Ship => continue,
            };
            let (line, own) = on_axis(axis, cell);
            let (ahead, behind) = if forward { (own << 1, own >> 1) } else { (own >> 1, own << 1) };
            if part == Part::Single {
                self.state.surround(axis, line, own)?;
            } else if ahead & (self.state.open[axis][line] | self.state.ship[axis][line]) == 0 {
                return Err(Stop::Broken(Fault::NoShipFits(cell)));
            } else {
                self.state.mark_ship(axis, line, ahead)?;
                self.state.mark_water(axis, line, behind)?;
                for side in [line.wrapping_sub(1), line + 1] {
                    self.state.mark_water(axis, side, behind | own | ahead)?;
                }
            }
            self.because(Reason::Shape(cell, part))?;
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn easy(&mut self) -> Flow {
        loop {
            while self.state.is_dirty() {
                self.diagonals()?;
                self.counts(0)?;
                self.counts(1)?;
            }
            self.middles()?;
            if !self.state.is_dirty() {
                self.whole_ships()?;
            }
            if !self.state.is_dirty() {
                self.hidden_counts()?;
            }
            if !self.state.is_dirty() {
                return Ok(());
            }
        }
    }

    #[inline(always)]
    fn diagonals(&mut self) -> Flow {
        for row in bits(std::mem::take(&mut self.state.fresh)) {
            let cells = self.state.loose[0][row];
            for side in [row.wrapping_sub(1), row + 1] {
                self.state.mark_water(0, side, cells << 1 | cells >> 1)?;
            }
            self.because(Reason::Diagonals(row as u8))?;
        }
        Ok(())
    }

    #[inline(always)]
    fn counts(&mut self, axis: usize) -> Flow {
        for line in bits(std::mem::take(&mut self.state.dirty[axis]) & !self.hidden[axis]) {
            let (open, need) =
                (self.state.open[axis][line], i32::from(self.state.need[axis][line]));
            let (axis_8, line_8) = (axis as u8, line as u8);
            if need as u32 > open.count_ones() {
                return Err(Stop::Broken(Fault::Count {
                    axis: axis_8,
                    line: line_8,
                    over: need < 0,
                }));
            } else if need == 0 {
                self.state.mark_water(axis, line, open)?;
            } else if need as u32 == open.count_ones() {
                self.state.mark_ship(axis, line, open)?;
            }
            self.state.dirty[axis] &= !(1 << line);
            self.because(Reason::Count { axis: axis_8, line: line_8, full: need == 0 })?;
        }
        Ok(())
    }

    /// The lines with hidden counts hold, between them, what the others do not.
    #[inline(always)]
    fn hidden_counts(&mut self) -> Flow {
        for axis in 0..2 {
            let total = |lines: &[u32]| {
                bits(self.hidden[axis]).map(|line| lines[line].count_ones() as i32).sum::<i32>()
            };
            let (need, open) = (
                self.hidden_cells[axis] - total(&self.state.ship[axis]),
                total(&self.state.open[axis]),
            );
            if !(0..=open).contains(&need) {
                return Err(Stop::Broken(Fault::HiddenCounts(axis as u8)));
            }
            for line in bits(self.hidden[axis]).filter(|_| need == 0 || need == open) {
                let cells = self.state.open[axis][line];
                if need == 0 {
                    self.state.mark_water(axis, line, cells)?
                } else {
                    self.state.mark_ship(axis, line, cells)?
                }
            }
            self.because(Reason::HiddenCounts {
                axis: axis as u8,
                cells: self.hidden_cells[axis] as u16,
                full: need == 0,
            })?;
        }
        Ok(())
    }

    /// A middle part that cannot go on both ways along one line does so along the other.
    #[inline(always)]
    fn middles(&mut self) -> Flow {
        for at in 0..self.middle_cells.len() {
            let cell = self.middle_cells[at];
            let sides = |axis: usize| {
                let (line, own) = on_axis(axis, cell);
                let (sides, open) = (own << 1 | own >> 1, self.state.open[axis][line]);
                let room = (sides & (open | self.state.ship[axis][line])).count_ones() == 2;
                Some((line, sides)).filter(|_| {
                    room && (sides & open).count_ones() as i32 <= self.state.need[axis][line].into()
                })
            };
            let (axis, (line, sides)) = match (sides(0), sides(1)) {
                (None, None) => return Err(Stop::Broken(Fault::NoShipFits(cell))),
                (Some(across), None) => (0, across),
                (None, Some(down)) => (1, down),
                (Some(_), Some(_)) => continue,
            };
            self.state.mark_ship(axis, line, sides)?;
            self.because(Reason::Middle(cell, axis as u8))?;
        }
        Ok(())
    }

    /// Counts the ships that have water all round, and puts water round those that cannot grow.
    #[inline(always)]
    fn whole_ships(&mut self) -> Flow {
        loop {
            let longest = self.state.longest();
            for row in 0..self.lines[0] {
                for column in bits(self.heads(row)) {
                    let (axis, line, body) = self.run_from(row, column);
                    let (state, length) = (&mut self.state, body.count_ones() as usize);
                    let mut growth = state.open[axis][line] & (body << 1 | body >> 1);
                    if length == 1 {
                        growth |= state.open[1][column] & (1 << row << 1 | 1 << row >> 1);
                    }
                    if length > state.longest() {
                        return Err(Stop::Broken(Fault::ExtraShip(length as u8)));
                    } else if growth == 0 || length == state.longest() {
                        state.surround(axis, line, body)?;
                        self.because(Reason::Whole(cell_at(0, row, column), length as u8))?;
                        self.state.finish(axis, line, body)?;
                    }
                }
            }
            if self.state.longest() == longest {
                return Ok(());
            }
        }
    }

    /// The cells of a row at which a run of loose cells starts.
    #[inline(always)]
    pub(crate) fn heads(&self, row: usize) -> u32 {
        let loose = &self.state.loose[0];
        loose[row] & !(loose[row] << 1) & !loose.get(row.wrapping_sub(1)).unwrap_or(&0)
    }

    /// The axis, the line and the cells of the run that starts at a cell. One cell lies across.
    #[inline(always)]
    pub(crate) fn run_from(&self, row: usize, column: usize) -> (usize, usize, u32) {
        let across = (self.state.loose[0][row] >> column).trailing_ones() as usize;
        let down = (self.state.loose[1][column] >> row).trailing_ones() as usize;
        if down > 1 {
            (1, column, span(row, row + down))
        } else {
            (0, row, span(column, column + across))
        }
    }
}

/// The line of a cell on an axis, and its bit there.
#[inline(always)]
fn on_axis(axis: usize, cell: Cell) -> (usize, u32) {
    if axis == 0 { (cell.y.into(), 1 << cell.x) } else { (cell.x.into(), 1 << cell.y) }
}
