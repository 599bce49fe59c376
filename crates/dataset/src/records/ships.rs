//! The `ships` line: fixed text, with slots for each ship's position.

use fleetgen_core::{Position, Rules};

use super::escaped;

/// Where one ship's values are in a line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot {
    pub x: usize,
    pub y: usize,
    pub direction: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct ShipsLine {
    /// A whole line, with every ship across at the top left.
    pub template: Vec<u8>,
    pub slots: Vec<Slot>,
    /// The characters of an x, and of a y.
    pub widths: [usize; 2],
}

impl ShipsLine {
    pub fn new(rules: &Rules) -> Self {
        let widths =
            [rules.size().width(), rules.size().height()].map(|side| if side > 10 { 2 } else { 1 });
        let (mut template, mut slots) = (b"{\"ships\":[".to_vec(), Vec::new());
        for ship in rules.ships() {
            template.extend([b"{\"name\":\"", &escaped(&ship.name)[..], b"\""].concat());
            let mut slot = |before: String, value: &[u8]| {
                template.extend([before.as_bytes(), value].concat());
                template.len() - value.len()
            };
            slots.push(Slot {
                x: slot(
                    format!(",\"length\":{},\"x\":", ship.length),
                    &Self::digits(0)[2 - widths[0]..],
                ),
                y: slot(",\"y\":".into(), &Self::digits(0)[2 - widths[1]..]),
                direction: slot(",\"direction\":\"".into(), b"h"),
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
        [if value < 10 { b' ' } else { b'0' + (value / 10) as u8 }, b'0' + (value % 10) as u8]
    }

    /// Writes one ship into a line.
    #[inline(always)]
    pub fn fill(&self, line: &mut [u8], slot: Slot, position: Position) {
        for (at, width, value) in
            [(slot.x, self.widths[0], position.x()), (slot.y, self.widths[1], position.y())]
        {
            let [tens, ones] = Self::digits(value);
            line[at] = tens;
            line[at + width - 1] = ones;
        }
        line[slot.direction] = if position.is_vertical() { b'v' } else { b'h' };
    }

    #[inline]
    pub fn render(&self, board: &[Position], out: &mut Vec<u8>) {
        let start = out.len();
        out.extend_from_slice(&self.template);
        self.slots
            .iter()
            .zip(board)
            .for_each(|(&slot, &at)| self.fill(&mut out[start..], slot, at));
    }
}
