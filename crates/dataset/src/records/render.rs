//! Boards as text, in each format.

use std::io::Write;

use fleetgen_archive::MAX_LINE_BYTES;
use fleetgen_core::{Board, Position, Rules};

use super::{CLOSE, OPEN, SEPARATOR, ShipsLine, escaped};
use crate::{Format, SettingsError};

/// Pieces up to this size are copied as one fixed-size move.
const SHORT: usize = 16;

/// A short piece, and its length.
type Padded = ([u8; SHORT], u8);

/// Writes the boards of one set of rules in one format.
#[derive(Clone, Debug)]
pub struct Renderer {
    rules: Rules,
    format: Format,
    ships: ShipsLine,
    /// The text for water and for each ship in a cell, with what follows it.
    pieces: Vec<Vec<u8>>,
    /// The same, if every piece is short.
    short: Option<Box<[Padded; 256]>>,
    cells: Vec<u8>,
    bytes: usize,
}

impl Renderer {
    /// Fails if a record would be past the limit for a line.
    pub fn new(rules: &Rules, format: Format) -> Result<Self, SettingsError> {
        let (ships, area) = (ShipsLine::new(rules), rules.size().area());
        let lengths = || rules.ships().iter().map(|ship| ship.length);
        let pieces: Vec<Vec<u8>> = if format == Format::Grid {
            let width = if lengths().any(|length| length > 9) { 2 } else { 1 };
            let marks =
                ["·".to_owned()].into_iter().chain(lengths().map(|length| length.to_string()));
            marks.map(|mark| format!("{mark:>width$} ").into_bytes()).collect()
        } else {
            let labels = [""].into_iter().chain(rules.fleet().labels().iter().map(String::as_str));
            labels.map(|label| [&escaped(label)[..], SEPARATOR].concat()).collect()
        };
        let ship_cells: usize = lengths().sum();
        let all_pieces = area.saturating_sub(ship_cells) * pieces[0].len()
            + lengths()
                .zip(&pieces[1..])
                .map(|(length, piece)| length * piece.len())
                .sum::<usize>();
        let bytes = match format {
            Format::Cells => OPEN.len() + all_pieces - SEPARATOR.len() + CLOSE.len(),
            Format::Ships => ships.template.len(),
            Format::Coords => ship_cells * (ships.widths[0] + ships.widths[1] + 2),
            Format::Grid => all_pieces,
        };
        if bytes > MAX_LINE_BYTES {
            return Err(SettingsError::LongRecord(bytes));
        }
        let short = pieces.iter().all(|piece| piece.len() <= SHORT).then(|| {
            let mut short = Box::new([([0; SHORT], 0); 256]);
            for ((padded, length), piece) in short.iter_mut().zip(&pieces) {
                padded[..piece.len()].copy_from_slice(piece);
                *length = piece.len() as u8;
            }
            short
        });
        Ok(Self { rules: rules.clone(), format, ships, pieces, short, cells: vec![0; area], bytes })
    }

    /// One board as text, with its last line feed.
    pub fn text(board: &Board, format: Format) -> Result<String, SettingsError> {
        let mut text = Vec::new();
        Self::new(board.rules(), format)?.render(board.positions(), true, &mut text);
        Ok(String::from_utf8(text).expect("records are UTF-8"))
    }

    /// The length of a record. For `coords` on a board with a side over 10, it is the greatest.
    pub(crate) fn record_bytes(&self) -> usize {
        self.bytes
    }

    /// The length of the text of some boards, where it does not depend on the boards.
    pub(crate) fn text_bytes(&self, boards: u64) -> Option<u64> {
        let between = if self.format.is_line() { 0 } else { boards.saturating_sub(1) };
        let fixed = self.format != Format::Coords || self.ships.widths == [1, 1];
        fixed.then(|| boards * self.bytes as u64 + between)
    }

    /// Appends a legal board. Formats of several lines put an empty one before all but the first.
    pub(crate) fn render(&mut self, board: &[Position], first: bool, out: &mut Vec<u8>) {
        if !first && !self.format.is_line() {
            out.push(b'\n');
        }
        match self.format {
            Format::Ships => self.ships.render(board, out),
            Format::Cells => {
                self.rules.paint(board, &mut self.cells);
                out.extend(OPEN);
                self.join(&self.cells, out);
                out.truncate(out.len() - SEPARATOR.len());
                out.extend(CLOSE);
            }
            Format::Grid => {
                self.rules.paint(board, &mut self.cells);
                for row in self.cells.chunks(self.rules.size().width()) {
                    self.join(row, out);
                    end_line(out);
                }
            }
            Format::Coords => {
                for (ship, position) in self.rules.ships().iter().zip(board) {
                    for cell in position.cells(ship.length) {
                        write!(out, "{},{};", cell.x, cell.y).expect("a vector takes any write");
                    }
                    end_line(out);
                }
            }
        }
    }

    #[inline]
    fn join(&self, cells: &[u8], out: &mut Vec<u8>) {
        let Some(short) = &self.short else {
            return cells.iter().for_each(|&cell| out.extend(&self.pieces[usize::from(cell)]));
        };
        const AT_ONCE: usize = 15;
        // Each move overwrites the padding of the one before.
        for cells in cells.chunks(AT_ONCE) {
            let (mut text, mut end) = ([0; 256 + SHORT], 0u8);
            for &cell in cells {
                let (piece, length) = &short[usize::from(cell)];
                text[usize::from(end)..][..SHORT].copy_from_slice(piece);
                end += length;
            }
            out.extend_from_slice(&text[..end.into()]);
        }
    }
}

/// Turns the last separator into a line feed.
fn end_line(out: &mut Vec<u8>) {
    out.pop();
    out.push(b'\n');
}
