//! The `cells` format.
//!
//! A line is mostly water. So the cells with a ship are visited in reading order, and each writes
//! its name and then all the water up to the next.

use fleetgen_core::bitboard::ones;
use fleetgen_core::{Placement, Rules, cpu};

use super::{Render, TextShape, escaped};

/// The bytes that are copied for any name, as one move of fixed size.
const NAME_MOVE: usize = 16;

/// The same for any stretch of water.
const WATER_MOVE: usize = 128;

/// A ship's label as it stands in a line.
#[derive(Clone, Debug)]
struct Name {
    /// It has at least [`NAME_MOVE`] bytes.
    padded: Vec<u8>,
    length: usize,
}

/// A JSON array of names in reading order, with `""` for water, as Python's `json.dump` writes it.
#[derive(Clone, Debug)]
pub struct CellsLine {
    rules: Rules,
    names: Vec<Name>,
    /// A separator for every cell, and at least [`WATER_MOVE`] bytes.
    water: Vec<u8>,
    line_bytes: usize,
}

impl CellsLine {
    /// The text before the first name.
    pub const OPEN: &[u8] = b"[\"";

    /// The text between two names.
    pub const SEPARATOR: &[u8] = b"\", \"";

    /// The text after the last name.
    pub const CLOSE: &[u8] = b"\"]\n";

    /// The format for some rules.
    pub fn new(rules: &Rules) -> Self {
        let area = rules.size().area();
        let mut line_bytes = Self::OPEN.len() + (area - 1) * Self::SEPARATOR.len();
        line_bytes += Self::CLOSE.len();
        let mut names = Vec::new();
        for (ship, label) in rules.ships().iter().zip(rules.fleet().labels()) {
            let mut padded = escaped(label);
            let length = padded.len();
            padded.resize(length.max(NAME_MOVE), 0);
            names.push(Name { padded, length });
            line_bytes += ship.length * length;
        }
        let water = Self::SEPARATOR.repeat(area.max(WATER_MOVE));
        Self { rules: rules.clone(), names, water, line_bytes }
    }

    /// Sets a bit of `covered` for each cell with a ship, and notes that ship's place in the fleet.
    #[inline(always)]
    fn mark(&self, board: &[Placement], covered: &mut [u64], owners: &mut [u8]) {
        let size = self.rules.size();
        covered.fill(0);
        for (place, (ship, placement)) in self.rules.ships().iter().zip(board).enumerate() {
            let step = 1 + usize::from(placement.is_vertical()) * (size.width() - 1);
            let first = size.index(placement.cell());
            for cell in (0..ship.length).map(|along| first + along * step) {
                covered[cell / 64] |= 1 << (cell % 64);
                owners[cell] = place as u8;
            }
        }
    }

    /// Fills a line that has room to spare. Each move overwrites the excess of the one before.
    #[inline(always)]
    fn spell(&self, covered: &[u64], owners: &[u8], line: &mut [u8]) {
        let mut end = Self::OPEN.len();
        let mut previous = 0;
        for (word, &bits) in covered.iter().enumerate() {
            for cell in ones(bits).map(|bit| 64 * word + bit) {
                let water_bytes = (cell - previous) * Self::SEPARATOR.len();
                end += copy_at_least::<WATER_MOVE>(&self.water, water_bytes, &mut line[end..]);
                let name = &self.names[usize::from(owners[cell])];
                end += copy_at_least::<NAME_MOVE>(&name.padded, name.length, &mut line[end..]);
                previous = cell;
            }
        }
        let close = self.line_bytes - Self::CLOSE.len();
        copy_at_least::<WATER_MOVE>(&self.water, close - end, &mut line[end..]);
        line[close..self.line_bytes].copy_from_slice(Self::CLOSE);
    }
}

/// Copies `bytes` bytes, or `MOVE` if that is more, and returns `bytes`.
#[inline(always)]
fn copy_at_least<const MOVE: usize>(from: &[u8], bytes: usize, to: &mut [u8]) -> usize {
    to[..MOVE].copy_from_slice(&from[..MOVE]);
    if bytes > MOVE {
        to[MOVE..bytes].copy_from_slice(&from[MOVE..bytes]);
    }
    bytes
}

impl Render for CellsLine {
    fn shape(&self) -> TextShape {
        TextShape::line(self.line_bytes)
    }

    fn render(&self, boards: &[Placement], out: &mut Vec<u8>) {
        let area = self.rules.size().area();
        let mut covered = vec![0; area.div_ceil(64)];
        let mut owners = vec![0; area];
        let mut line = Self::OPEN.to_vec();
        line.resize(self.line_bytes + WATER_MOVE, 0);
        cpu::tuned(
            #[inline(always)]
            || {
                for board in boards.chunks_exact(self.names.len()) {
                    self.mark(board, &mut covered, &mut owners);
                    self.spell(&covered, &owners, &mut line);
                    out.extend_from_slice(&line[..self.line_bytes]);
                }
            },
        );
    }
}
