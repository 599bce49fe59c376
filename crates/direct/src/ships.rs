//! Matches for `ships` lines.
//!
//! A *stretch* runs from one ship's x to the next one's, round the end of the line. It is copied
//! whole from the latest line that had the ship in the same position. Failing that, x is a literal
//! and the rest comes from the latest line with the same y and direction.

use crate::deflate::{CrcShift, Token, Tokens, WINDOW, crc_terms, literal};
use fleetgen_core::{Batch, Position, Rules};
use std::hint::select_unpredictable as select;

use fleetgen_records::{ShipsLine, Slot};

/// A line number so far back that it is never in the window.
const NEVER: u32 = 1 << 31;

#[derive(Clone)]
struct Column {
    slot: Slot,
    /// The length of the stretch.
    bytes: usize,
    /// By position code: what the position does to the CRC of the line, and its latest line.
    positions: Vec<(u32, u32)>,
    /// By y and direction: the latest line.
    rows: [u32; 128],
}

#[derive(Clone)]
pub(super) struct Matcher {
    line: ShipsLine,
    columns: Vec<Column>,
    template_crc: u32,
    shift: CrcShift,
    tokens: Tokens,
}

impl Matcher {
    pub fn new(rules: &Rules) -> Self {
        let line = ShipsLine::new(rules);
        let (bytes, size) = (line.template.len(), rules.size());
        let bit_terms: [Vec<u32>; 8] = std::array::from_fn(|bit| crc_terms(&[1 << bit], bytes));
        let mut text = line.template.clone();
        let mut column = |(place, &slot): (usize, &Slot)| {
            let mut positions = vec![(0, NEVER); 128 * size.height()];
            for position in size.positions(rules.ships()[place].length) {
                line.fill(&mut text, slot, position);
                let changes = [slot.x, slot.x + 1, slot.y, slot.y + 1, slot.direction].into_iter();
                let bits = changes.flat_map(|at| (0..8).map(move |bit| (at, bit)));
                let changed =
                    bits.filter(|&(at, bit)| (text[at] ^ line.template[at]) >> bit & 1 == 1);
                positions[position.code()].0 =
                    changed.fold(0, |crc, (at, bit)| crc ^ bit_terms[bit][at]);
            }
            let end = line.slots.get(place + 1).map_or(bytes + line.slots[0].x, |next| next.x);
            Column { slot, bytes: end - slot.x, positions, rows: [NEVER; 128] }
        };
        let columns = line.slots.iter().enumerate().map(&mut column).collect();
        Self {
            columns,
            template_crc: crc32fast::hash(&line.template),
            shift: CrcShift::new(bytes as u64),
            tokens: Tokens::default(),
            line,
        }
    }

    pub fn alphabet(&self) -> Vec<u8> {
        [&self.line.template[..], b" 0123456789v"].concat()
    }

    pub fn describe(&mut self, boards: &Batch, write: &mut dyn FnMut(&[Token])) -> u32 {
        let tokens = &mut self.tokens;
        for column in &mut self.columns {
            column.positions.iter_mut().for_each(|position| position.1 = NEVER);
            column.rows.fill(NEVER);
        }
        let (line, ships) = (&self.line, self.columns.len());
        let (line_bytes, x_width) = (line.template.len(), line.widths.x);
        let reach = (WINDOW / line_bytes) as u32;
        tokens.literals(&line.template[..line.slots[0].x]);
        let mut crc = 0;
        for (number, board) in (0u32..).zip(boards.iter()) {
            let mut line_crc = self.template_crc;
            let whole = if number as usize + 1 == boards.len() { ships - 1 } else { ships };
            for (place, (column, &position)) in self.columns.iter_mut().zip(board).enumerate() {
                let (term, latest) = &mut column.positions[position.code()];
                let row = &mut column.rows
                    [(2 * position.y() + usize::from(position.is_vertical())) % 128];
                let since =
                    |latest: &mut u32| number.wrapping_sub(std::mem::replace(latest, number));
                let (same, similar) = (since(latest), since(row));
                line_crc ^= *term;
                if similar > reach || place == whole {
                    let end =
                        if place == whole { line_bytes } else { column.slot.x + column.bytes };
                    spell(line, column.slot, end, position, number > 0, tokens);
                    continue;
                }
                let [tens, ones] = ShipsLine::digits(position.x());
                let new_x = same > reach;
                if x_width == 2 {
                    tokens.push_if(new_x, literal(tens));
                }
                tokens.push_if(new_x, literal(ones));
                let lines = select(new_x, similar, same) as usize;
                tokens.copy(column.bytes - select(new_x, x_width, 0), lines * line_bytes);
            }
            crc = self.shift.append(crc, line_crc);
            if number % 64 == 0 {
                write(tokens.take());
            }
        }
        write(tokens.take());
        crc
    }
}

/// Describes a stretch that ends at `end` with literal values, and with its fixed text from the
/// line above if there is one.
#[cold]
fn spell(
    line: &ShipsLine,
    slot: Slot,
    end: usize,
    position: Position,
    above: bool,
    tokens: &mut Tokens,
) {
    let [x, y] = [position.x(), position.y()].map(ShipsLine::digits);
    let parts: [(&[u8], usize, usize); 3] = [
        (&x[2 - line.widths.x..], slot.x, slot.y),
        (&y[2 - line.widths.y..], slot.y, slot.direction),
        (if position.is_vertical() { b"v" } else { b"h" }, slot.direction, end),
    ];
    for (value, start, end) in parts {
        tokens.literals(value);
        let fixed = start + value.len()..end;
        if above {
            tokens.copy(fixed.len(), line.template.len());
        } else {
            fixed.for_each(|at| tokens.literals(&[line.template[at % line.template.len()]]));
        }
    }
}
