//! Tokens for `ships` lines.
//!
//! All such lines are one template, and differ only in each ship's x, y and direction. A ship's
//! *stretch* is the text from its x up to the next ship's x. The last ship's stretch continues
//! to the next line's first x.
//!
//! Each stretch is written in the first of these ways that the window allows:
//!
//! 1. If an earlier line had the ship in the same placement, the whole stretch is one match.
//! 2. If an earlier line had it with the same y and direction, x is a literal and the rest is one
//!    match.
//! 3. Otherwise it is *spelled*: the three values are literals, and the fixed text after each is
//!    copied from the line above.
//!
//! # Example
//!
//! Here are five boards with one ship. A line has 66 bytes, and `$` is its line feed. Under it, `.`
//! is a literal and `<--->` is a match, with its distance below.
//!
//! ```text
//! {"ships":[{"name":"Tug","length":2,"x":0,"y":2,"direction":"h"}]}$
//! ..................................................................
//!
//! {"ships":[{"name":"Tug","length":2,"x":3,"y":1,"direction":"v"}]}$
//! ........................................<--->.<------------>.<----
//!                                         66    66             66
//!
//! {"ships":[{"name":"Tug","length":2,"x":1,"y":2,"direction":"h"}]}$
//! -------------------------------------->.<-------------------------
//!                                         132
//!
//! {"ships":[{"name":"Tug","length":2,"x":3,"y":1,"direction":"v"}]}$
//! --------------------------------------><--------------------------
//!                                        132
//!
//! {"ships":[{"name":"Tug","length":2,"x":0,"y":2,"direction":"h"}]}$
//! -------------------------------------->.<--->.<------------>.<--->
//!                                         66    66             66
//! ```
//!
//! The first line has nothing to copy from. The second has a new y and direction, so it is spelled.
//! The third has the y and direction of the first, two lines up, so only its x is a literal. The
//! fourth has the same placement as the second, and takes one match. The last stretch of a batch is
//! always spelled, since it stops at the end of its line.
//!
//! The CRC of a line is that of the template, XOR one tabulated term for each ship's placement.

pub(super) mod ordered;
#[cfg(test)]
mod tests;

use std::hint::select_unpredictable;

use fleetgen_core::{Batch, Placement, Rules, Size};
use fleetgen_records::{ShipsLine, Slot};

use crate::deflate::{CrcShift, Token, Tokens, WINDOW, crc_terms, literal};

/// The tokens are handed on after this many lines, while they are still in the cache.
const LINES_AT_ONCE: u32 = 64;

/// The pairs of a y and a direction on the largest board.
const Y_AND_DIRECTIONS: usize = 2 * Size::MAX_SIDE;

/// The number of the latest line of the batch in which something was seen.
#[derive(Clone, Copy)]
struct LastSeen(u32);

impl LastSeen {
    /// A line so far back that it is never in the window.
    const NEVER: Self = Self(1 << 31);

    /// Records an occurrence in `line`, and returns how many lines up the previous one was.
    #[inline(always)]
    fn see(&mut self, line: u32) -> u32 {
        let Self(previous) = std::mem::replace(self, Self(line));
        line.wrapping_sub(previous)
    }
}

/// What is known of one placement of one ship.
#[derive(Clone, Copy)]
struct PlacementEntry {
    /// What the placement does to the CRC of the template.
    crc_term: u32,
    last_seen: LastSeen,
}

/// The stretch of one ship, and the lines in which its values were last seen.
#[derive(Clone)]
struct Stretch {
    slot: Slot,
    bytes: usize,
    /// Indexed by [`Placement::code`].
    by_placement: Vec<PlacementEntry>,
    /// Indexed by [`y_and_direction`].
    by_y_and_direction: [LastSeen; Y_AND_DIRECTIONS],
}

impl Stretch {
    fn new(rules: &Rules, line: &ShipsLine, ship: usize, bit_terms: &BitTerms) -> Self {
        let slot = line.slots[ship];
        let end = match line.slots.get(ship + 1) {
            Some(next) => next.x,
            None => line.template.len() + line.slots[0].x,
        };

        // The codes of placements go row by row, with room for both directions on the widest board.
        let codes = 2 * Size::MAX_SIDE * rules.size().height();
        let unused = PlacementEntry { crc_term: 0, last_seen: LastSeen::NEVER };
        let mut by_placement = vec![unused; codes];
        let mut text = line.template.clone();
        for placement in rules.size().placements(rules.ships()[ship].length) {
            line.fill(&mut text, slot, placement);
            // A coordinate may have one character. The byte after it is then fixed, and adds
            // nothing.
            for offset in [slot.x, slot.x + 1, slot.y, slot.y + 1, slot.direction] {
                let flipped = text[offset] ^ line.template[offset];
                by_placement[placement.code()].crc_term ^= bit_terms.of_byte(flipped, offset);
            }
        }
        Self { slot, bytes: end - slot.x, by_placement, by_y_and_direction: [LastSeen::NEVER; _] }
    }

    /// Forgets the lines of the previous batch, which no match may refer to.
    fn forget(&mut self) {
        for entry in &mut self.by_placement {
            entry.last_seen = LastSeen::NEVER;
        }
        self.by_y_and_direction.fill(LastSeen::NEVER);
    }
}

/// A number for a placement's y and direction. The `%` never changes the value. It lets the compiler drop a bounds check.
#[inline(always)]
fn y_and_direction(placement: Placement) -> usize {
    (2 * placement.y() + usize::from(placement.is_vertical())) % Y_AND_DIRECTIONS
}

/// The CRC term for flipping any single bit of a line.
struct BitTerms {
    /// Indexed by the bit, and then by the offset of its byte.
    terms: [Vec<u32>; 8],
}

impl BitTerms {
    fn new(line_bytes: usize) -> Self {
        Self { terms: std::array::from_fn(|bit| crc_terms(&[1 << bit], line_bytes)) }
    }

    /// The term for flipping some bits of the byte at an offset.
    fn of_byte(&self, flipped: u8, offset: usize) -> u32 {
        let bits = (0..8).filter(|bit| flipped & (1 << bit) != 0);
        bits.fold(0, |term, bit| term ^ self.terms[bit][offset])
    }
}

/// Turns batches of boards into the tokens of their `ships` lines.
#[derive(Clone)]
pub(super) struct Matcher {
    line: ShipsLine,
    /// One for each ship, in fleet order.
    stretches: Vec<Stretch>,
    template_crc: u32,
    crc_shift: CrcShift,
    tokens: Tokens,
}

impl Matcher {
    pub fn new(rules: &Rules) -> Self {
        let line = ShipsLine::new(rules);
        let line_bytes = line.template.len();
        let bit_terms = BitTerms::new(line_bytes);
        let ships = 0..rules.ships().len();
        Self {
            stretches: ships.map(|ship| Stretch::new(rules, &line, ship, &bit_terms)).collect(),
            template_crc: crc32fast::hash(&line.template),
            crc_shift: CrcShift::new(line_bytes as u64),
            tokens: Tokens::default(),
            line,
        }
    }

    /// Every byte that a line can contain.
    pub fn alphabet(&self) -> Vec<u8> {
        [&self.line.template[..], b" 0123456789v"].concat()
    }

    /// Passes the tokens of some boards to `write`, and returns the CRC-32 of their text.
    pub fn tokenize(&mut self, boards: &Batch, write: &mut dyn FnMut(&[Token])) -> u32 {
        self.stretches.iter_mut().for_each(Stretch::forget);
        let tokens = &mut self.tokens;
        let line = &self.line;
        let ships = self.stretches.len();
        let line_bytes = line.template.len();
        let x_width = line.widths.x;
        let lines_in_window = (WINDOW / line_bytes) as u32;

        // The text before the first x of the batch belongs to no stretch.
        tokens.push_literals(&line.template[..line.slots[0].x]);
        let mut crc = 0;
        for (number, board) in (0u32..).zip(boards.iter()) {
            // The last stretch of the batch is cut short. On other lines, this index is out of range and matches no ship.
            let is_last_line = number as usize + 1 == boards.len();
            let cut_ship = if is_last_line { ships - 1 } else { ships };

            let mut line_crc = self.template_crc;
            for (ship, (stretch, &placement)) in self.stretches.iter_mut().zip(board).enumerate() {
                let entry = &mut stretch.by_placement[placement.code()];
                let similar = &mut stretch.by_y_and_direction[y_and_direction(placement)];
                let lines_since_same = entry.last_seen.see(number);
                let lines_since_similar = similar.see(number);
                line_crc ^= entry.crc_term;

                if lines_since_similar > lines_in_window || ship == cut_ship {
                    let slot = stretch.slot;
                    let end = if ship == cut_ship { line_bytes } else { slot.x + stretch.bytes };
                    spell(line, slot, end, placement, number, tokens);
                    continue;
                }

                // Whether x is new is close to a coin toss, so nothing below branches on it.
                let x_is_new = lines_since_same > lines_in_window;
                let [tens, ones] = ShipsLine::digits(placement.x());
                if x_width == 2 {
                    tokens.push_if(x_is_new, literal(tens));
                }
                tokens.push_if(x_is_new, literal(ones));
                let lines_up =
                    select_unpredictable(x_is_new, lines_since_similar, lines_since_same) as usize;
                let literals = select_unpredictable(x_is_new, x_width, 0);
                tokens.push_match(stretch.bytes - literals, lines_up * line_bytes);
            }
            crc = self.crc_shift.append(crc, line_crc);
            if number % LINES_AT_ONCE == 0 {
                write(tokens.take());
            }
        }
        write(tokens.take());
        crc
    }
}

/// Spells a stretch up to the offset `end`, which may lie in the next line.
#[cold]
fn spell(
    line: &ShipsLine,
    slot: Slot,
    end: usize,
    placement: Placement,
    line_number: u32,
    tokens: &mut Tokens,
) {
    let line_bytes = line.template.len();
    // Spells a value and the fixed text after it, which together fill a range of offsets.
    let mut spell_field = |value: &[u8], offsets: std::ops::Range<usize>| {
        tokens.push_literals(value);
        let fixed = offsets.start + value.len()..offsets.end;
        if line_number > 0 {
            tokens.push_match(fixed.len(), line_bytes);
        } else {
            for offset in fixed {
                tokens.push_literals(&[line.template[offset % line_bytes]]);
            }
        }
    };
    let x = ShipsLine::digits(placement.x());
    let y = ShipsLine::digits(placement.y());
    let direction = if placement.is_vertical() { b"v" } else { b"h" };
    spell_field(&x[x.len() - line.widths.x..], slot.x..slot.y);
    spell_field(&y[y.len() - line.widths.y..], slot.y..slot.direction);
    spell_field(direction, slot.direction..end);
}
