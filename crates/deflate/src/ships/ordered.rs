//! Tokens for `ships` lines in rank order, where a line differs from those above in a byte or two.
//!
//! The last ship lies across and down by turns as it moves along a row. So each line is a copy of
//! the line two above, with a literal for each byte that differs. That is usually just one x.

use fleetgen_core::{Batch, Placement, Rules};
use fleetgen_records::{Render, ShipsLine, Slot, Widths};

use crate::deflate::{Script, Token, WINDOW};

const LINES_UP: usize = 2;

/// Turns batches of boards into the tokens of their `ships` lines. It is right for any boards, and
/// compact for those in rank order.
#[derive(Clone)]
pub(crate) struct Matcher {
    /// It has the template and the terms of the CRC.
    plain: super::Matcher,
    script: Script,
}

impl Matcher {
    /// Returns `None` if the line two above is out of the window.
    pub fn new(rules: &Rules) -> Option<Self> {
        let fits = LINES_UP * ShipsLine::new(rules).template.len() <= WINDOW;
        fits.then(|| Self { plain: super::Matcher::new(rules), script: Script::default() })
    }

    /// Every byte that a line can contain.
    pub fn alphabet(&self) -> Vec<u8> {
        self.plain.alphabet()
    }

    /// Passes the tokens of some boards to `write`, and returns the CRC-32 of their text.
    pub fn tokenize(&mut self, boards: &Batch, write: &mut dyn FnMut(&[Token])) -> u32 {
        let line = &self.plain.line;
        let line_bytes = line.template.len();
        let ships = line.slots.len();
        let placements = boards.placements();

        let mut first_line = Vec::new();
        line.render(&placements[..ships], &mut first_line);
        self.script.start(line_bytes, |tokens| tokens.push_literals(&first_line));

        for (number, board) in boards.iter().enumerate().skip(1) {
            let lines_up = number.min(LINES_UP);
            let source = &placements[(number - lines_up) * ships..];
            let mut edit = LineEdit {
                script: &mut self.script,
                start: number * line_bytes,
                distance: lines_up * line_bytes,
                widths: line.widths,
            };
            for ((&new, &old), &slot) in board.iter().zip(source).zip(&line.slots) {
                if new != old {
                    edit.move_ship(slot, old, new);
                }
            }
            edit.copy_to(line_bytes);
            self.script.drain(write);
        }
        self.script.finish(write);
        self.crc(boards)
    }

    fn crc(&self, boards: &Batch) -> u32 {
        let super::Matcher { stretches, template_crc, crc_shift, .. } = &self.plain;
        let mut crc = 0;
        for board in boards.iter() {
            let mut line_crc = *template_crc;
            for (stretch, placement) in stretches.iter().zip(board) {
                line_crc ^= stretch.by_placement[placement.code()].crc_term;
            }
            crc = crc_shift.append(crc, line_crc);
        }
        crc
    }
}

/// One line, as changes to the line that is `distance` bytes before it. Offsets count from `start`.
struct LineEdit<'a> {
    script: &'a mut Script,
    start: usize,
    distance: usize,
    widths: Widths,
}

impl LineEdit<'_> {
    #[inline(always)]
    fn copy_to(&mut self, offset: usize) {
        self.script.copy_to(self.start + offset, self.distance);
    }

    #[inline(always)]
    fn move_ship(&mut self, slot: Slot, old: Placement, new: Placement) {
        let letter = |placement: Placement| if placement.is_vertical() { b'v' } else { b'h' };
        self.change_number(slot.x, self.widths.x, old.x(), new.x());
        self.change_number(slot.y, self.widths.y, old.y(), new.y());
        self.change_byte(slot.direction, letter(old), letter(new));
    }

    #[inline(always)]
    fn change_number(&mut self, offset: usize, width: usize, old: usize, new: usize) {
        let [old_tens, old_ones] = ShipsLine::digits(old);
        let [new_tens, new_ones] = ShipsLine::digits(new);
        // In a slot of one character, both tens are spaces.
        self.change_byte(offset, old_tens, new_tens);
        self.change_byte(offset + width - 1, old_ones, new_ones);
    }

    #[inline(always)]
    fn change_byte(&mut self, offset: usize, old: u8, new: u8) {
        if new != old {
            self.copy_to(offset);
            self.script.push_literal(new);
        }
    }
}
