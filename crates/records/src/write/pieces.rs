//! A piece of text for each value of a cell, and the joining of those pieces.

use fleetgen_core::Rules;

/// Pieces up to this size are copied as one move of fixed size.
const SHORT: usize = 16;

/// The short pieces that are joined on the stack at a time. A byte can count their length.
const AT_ONCE: usize = 15;

#[derive(Clone, Copy, Debug)]
struct Padded {
    bytes: [u8; SHORT],
    length: u8,
}

/// The text for water, and then for each ship in fleet order.
#[derive(Clone, Debug)]
pub(super) struct Pieces {
    texts: Vec<Vec<u8>>,
    /// The same, if every piece is short. Any byte indexes it.
    short: Option<Box<[Padded; 256]>>,
}

impl Pieces {
    pub fn new(texts: Vec<Vec<u8>>) -> Self {
        let short = texts.iter().all(|text| text.len() <= SHORT).then(|| {
            let mut short = Box::new([Padded { bytes: [0; SHORT], length: 0 }; 256]);
            for (padded, text) in short.iter_mut().zip(&texts) {
                padded.bytes[..text.len()].copy_from_slice(text);
                padded.length = text.len() as u8;
            }
            short
        });
        Self { texts, short }
    }

    /// The length of the pieces of all the cells of any board.
    pub fn board_bytes(&self, rules: &Rules) -> usize {
        let mut water = rules.size().area();
        let mut bytes = 0;
        for (ship, text) in rules.ships().iter().zip(&self.texts[1..]) {
            water = water.saturating_sub(ship.length);
            bytes += ship.length * text.len();
        }
        bytes + water * self.texts[0].len()
    }

    /// Appends the piece of each cell.
    #[inline]
    pub fn join(&self, cells: &[u8], out: &mut Vec<u8>) {
        let Some(short) = &self.short else {
            for &cell in cells {
                out.extend(&self.texts[usize::from(cell)]);
            }
            return;
        };
        // Each move overwrites the padding of the one before.
        for cells in cells.chunks(AT_ONCE) {
            let mut text = [0; 256 + SHORT];
            let mut end = 0u8;
            for &cell in cells {
                let piece = &short[usize::from(cell)];
                text[usize::from(end)..][..SHORT].copy_from_slice(&piece.bytes);
                end += piece.length;
            }
            out.extend_from_slice(&text[..end.into()]);
        }
    }
}
