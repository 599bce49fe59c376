//! The `ships` format.

use fleetgen_core::{Placement, Rules, Size};

use super::{Render, TextShape, escaped};

/// The offsets of one ship's values in a line.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    /// That of its column.
    pub x: usize,
    /// That of its row.
    pub y: usize,
    /// That of the letter of its direction.
    pub direction: usize,
}

/// The characters that the coordinates of a board take: 1, or 2 along a side over 10.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Widths {
    /// Those of a column.
    pub x: usize,
    /// Those of a row.
    pub y: usize,
}

impl Widths {
    pub(crate) fn of(size: Size) -> Self {
        let along = |side| if side > 10 { 2 } else { 1 };
        Self { x: along(size.width()), y: along(size.height()) }
    }
}

/// A JSON object that lists the ships. It is fixed text, with slots for each ship's placement.
#[derive(Clone, Debug)]
pub struct ShipsLine {
    /// A whole line, with every ship across at the top left.
    pub template: Vec<u8>,
    /// The slots of each ship, in fleet order.
    pub slots: Vec<Slot>,
    /// The widths of the slots for coordinates.
    pub widths: Widths,
}

impl ShipsLine {
    /// The format for some rules.
    pub fn new(rules: &Rules) -> Self {
        let widths = Widths::of(rules.size());
        let zero = |width: usize| format!("{:>width$}", 0);
        let mut template = b"{\"ships\":[".to_vec();
        let mut slots = Vec::new();
        for ship in rules.ships() {
            template.extend([b"{\"name\":\"", &escaped(&ship.name)[..], b"\""].concat());
            template.extend(format!(",\"length\":{}", ship.length).bytes());
            let mut slot = |before: &str, value: &str| {
                template.extend(before.bytes().chain(value.bytes()));
                template.len() - value.len()
            };
            slots.push(Slot {
                x: slot(",\"x\":", &zero(widths.x)),
                y: slot(",\"y\":", &zero(widths.y)),
                direction: slot(",\"direction\":\"", "h"),
            });
            template.extend(b"\"},");
        }
        template.pop();
        template.extend(b"]}\n");
        Self { template, slots, widths }
    }

    /// A coordinate in two characters, padded with a space.
    #[inline(always)]
    pub fn digits(value: usize) -> [u8; 2] {
        let tens = if value < 10 { b' ' } else { b'0' + (value / 10) as u8 };
        [tens, b'0' + (value % 10) as u8]
    }

    /// Writes one ship into a line.
    #[inline(always)]
    pub fn fill(&self, line: &mut [u8], slot: Slot, placement: Placement) {
        // In a slot of one character, the ones overwrite the tens.
        let mut put = |at: usize, width: usize, value: usize| {
            let [tens, ones] = Self::digits(value);
            line[at] = tens;
            line[at + width - 1] = ones;
        };
        put(slot.x, self.widths.x, placement.x());
        put(slot.y, self.widths.y, placement.y());
        line[slot.direction] = if placement.is_vertical() { b'v' } else { b'h' };
    }
}

impl Render for ShipsLine {
    fn shape(&self) -> TextShape {
        TextShape::line(self.template.len())
    }

    #[inline]
    fn render(&self, boards: &[Placement], out: &mut Vec<u8>) {
        for board in boards.chunks_exact(self.slots.len()) {
            let start = out.len();
            out.extend_from_slice(&self.template);
            for (&slot, &placement) in self.slots.iter().zip(board) {
                self.fill(&mut out[start..], slot, placement);
            }
        }
    }
}
