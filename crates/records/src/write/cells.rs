//! The `cells` format.
//!
//! A line is mostly water. So the cells with a ship are visited in reading order, and each writes
//! its name and then all the water up to the next.

use fleetgen_core::{Placement, Rules, cpu};

use super::{Render, TextShape, escaped};

/// The bytes that are copied for any name and the water after it, as one move of fixed size.
const MOVE_BYTES: usize = 160;

/// Some text, followed by more separators than a line has.
#[derive(Clone, Debug)]
struct Padded {
    bytes: Vec<u8>,
    text_bytes: usize,
}

impl Padded {
    fn new(text: &[u8], area: usize) -> Self {
        let bytes = [text, &CellsLine::SEPARATOR.repeat(area.max(MOVE_BYTES))].concat();
        Self { bytes, text_bytes: text.len() }
    }

    /// Writes the text and some separators, and returns their length. It may write past that.
    #[inline(always)]
    fn write(&self, separators: usize, to: &mut [u8]) -> usize {
        let length = self.text_bytes + separators * CellsLine::SEPARATOR.len();
        to[..MOVE_BYTES].copy_from_slice(&self.bytes[..MOVE_BYTES]);
        if length > MOVE_BYTES {
            to[MOVE_BYTES..length].copy_from_slice(&self.bytes[MOVE_BYTES..length]);
        }
        length
    }
}

/// A cell with a ship on it.
#[derive(Clone, Copy, Default)]
struct Mark {
    cell: u16,
    ship_index: u16,
}

/// A JSON array of names in reading order, with `""` for water, as Python's `json.dump` writes it.
#[derive(Clone, Debug)]
pub struct CellsLine {
    rules: Rules,
    open: Padded,
    names: Vec<Padded>,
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
            let name = escaped(label);
            line_bytes += ship.length * name.len();
            names.push(Padded::new(&name, area));
        }
        Self { rules: rules.clone(), open: Padded::new(Self::OPEN, area), names, line_bytes }
    }

    /// Lists the marks of a board ship by ship.
    #[inline(always)]
    fn list_marks(&self, board: &[Placement], mut marks: &mut [Mark]) {
        let size = self.rules.size();
        for (ship_index, (ship, placement)) in (0..).zip(self.rules.ships().iter().zip(board)) {
            let step = 1 + usize::from(placement.is_vertical()) * (size.width() - 1);
            let mut cell = size.index(placement.cell());
            for mark in marks.split_off_mut(..ship.length).expect("each cell has a mark") {
                *mark = Mark { cell: cell as u16, ship_index };
                cell += step;
            }
        }
    }

    /// Fills the start of `line` from marks in reading order. Each move overwrites the excess of
    /// the one before.
    #[inline(always)]
    fn spell(&self, marks: &[Mark], line: &mut [u8]) {
        let mut text = &self.open;
        let mut text_cell = 0;
        let mut end = 0;
        for mark in marks {
            end += text.write(usize::from(mark.cell) - text_cell, &mut line[end..]);
            text = &self.names[usize::from(mark.ship_index)];
            text_cell = usize::from(mark.cell);
        }
        end += text.write(self.rules.size().area() - 1 - text_cell, &mut line[end..]);
        line[end..][..Self::CLOSE.len()].copy_from_slice(Self::CLOSE);
    }
}

/// Some cells in succession, with a bit for each that has a mark.
#[derive(Clone, Copy, Default)]
struct Stretch {
    marked: u64,
    /// The number of marks in all the earlier stretches.
    earlier: u32,
}

/// Puts marks in reading order. The index of each is the number of marked cells before it, so no
/// branch depends on the board.
#[inline(always)]
fn sort(marks: &[Mark], stretches: &mut [Stretch], sorted: &mut [Mark]) {
    for mark in marks {
        stretches[usize::from(mark.cell / 64)].marked |= 1 << (mark.cell % 64);
    }
    let mut earlier = 0;
    for stretch in stretches.iter_mut() {
        stretch.earlier = earlier;
        earlier += stretch.marked.count_ones();
    }
    for &mark in marks {
        let stretch = stretches[usize::from(mark.cell / 64)];
        let in_stretch = (stretch.marked & ((1 << (mark.cell % 64)) - 1)).count_ones();
        sorted[(stretch.earlier + in_stretch) as usize] = mark;
    }
    stretches.iter_mut().for_each(|stretch| stretch.marked = 0);
}

impl Render for CellsLine {
    fn shape(&self) -> TextShape {
        TextShape::line(self.line_bytes)
    }

    fn render(&self, boards: &[Placement], out: &mut Vec<u8>) {
        let boards = boards.chunks_exact(self.names.len());
        let mut stretches = vec![Stretch::default(); self.rules.size().area().div_ceil(64)];
        let mut marks = vec![Mark::default(); self.rules.ships().iter().map(|it| it.length).sum()];
        let mut sorted = marks.clone();
        let mut end = out.len();
        out.resize(end + boards.len() * self.line_bytes + MOVE_BYTES, 0);
        cpu::tuned(
            #[inline(always)]
            || {
                for board in boards {
                    self.list_marks(board, &mut marks);
                    sort(&marks, &mut stretches, &mut sorted);
                    self.spell(&sorted, &mut out[end..]);
                    end += self.line_bytes;
                }
            },
        );
        out.truncate(end);
    }
}
