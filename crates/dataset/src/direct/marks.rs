//! A `cells` line as a row of marks.
//!
//! A *mark* is one cell of a vertical ship, a whole horizontal ship, or the end of a line with the
//! start of the next. Between marks there are only separators, `", "`, and their number is a *gap*.
//!
//! ```text
//! ["", "Raft", "Raft", "", "", "Tug", ""]⏎["
//!   ^^^^                                        a gap of 1
//!       ^^^^^^^^^^^^                            a horizontal ship
//!                   ^^^^^^^^^^^^                a gap of 3
//!                               ^^^             a cell of a vertical ship
//!                                  ^^^^         a gap of 1
//!                                      ^^^^^    the line end
//! ```

use fleetgen_archive::deflate::{CrcShift, crc_terms};
use fleetgen_core::{Position, Rules};

use crate::records::{CLOSE, OPEN, SEPARATOR, escaped};

/// The kind of the mark that ends a line. Ship `s` is `2s + 2` across and `2s + 3` down.
pub(super) const LINE_END: u8 = 1;

/// The most entries in the table of CRC terms.
const MAX_TERMS: usize = 1 << 22;

/// Marks are numbered modulo this.
pub(super) const RING: usize = 1 << 16;

/// Marks made at a time, unless one board has more.
const CHUNK: usize = 512;

/// The latest marks of a block.
#[derive(Clone)]
pub(super) struct Marks {
    /// For each mark, the gap before it, capped at 255, and its kind. The first few come again
    /// after the last.
    pub pairs: Box<[u8; 2 * RING + 16]>,
    /// For each mark, the offset in the text after it.
    pub ends: Box<[u32; RING]>,
    /// The number of the next mark.
    pub next: u16,
    /// The CRC of the lines so far.
    pub crc: u32,
}

/// A zeroed array on the heap.
pub(super) fn boxed<T: Copy + Default, const N: usize>() -> Box<[T; N]> {
    vec![T::default(); N].try_into().ok().expect("the vector has N items")
}

impl Marks {
    pub fn new() -> Self {
        Self { pairs: boxed(), ends: boxed(), next: 0, crc: 0 }
    }

    /// Starts a block with mark 0, which matches nothing and ends after the first `["`.
    pub fn restart(&mut self) {
        self.pairs[..2].fill(0);
        (self.ends[0], self.next, self.crc) = (OPEN.len() as u32, 1, 0);
    }

    /// The gaps and kinds of four marks.
    #[inline(always)]
    pub fn word(&self, mark: u16) -> u64 {
        u64::from_le_bytes(
            *self.pairs[2 * usize::from(mark)..].first_chunk().expect("the ring is padded"),
        )
    }

    #[inline(always)]
    pub fn gap(&self, mark: u16) -> u32 {
        self.pairs[2 * usize::from(mark)].into()
    }

    #[inline(always)]
    pub fn end(&self, mark: u16) -> u32 {
        self.ends[usize::from(mark)]
    }

    /// Follows the last mark with some that match nothing.
    #[inline(always)]
    fn seal(&mut self) {
        for after in 0..4 {
            self.pairs[2 * usize::from(self.next.wrapping_add(after))..][..2].fill(0);
        }
        self.pairs.copy_within(..16, 2 * RING);
    }
}

/// What a mark of one kind does to the running totals of a line.
#[derive(Clone, Copy, Default)]
struct Kind {
    bytes: u32,
    /// The separators inside it, negated at the line end to return to the first cell.
    span: u32,
    /// The bytes of its names, likewise.
    names: u32,
    /// Where its CRC terms start.
    terms: u32,
}

/// Turns boards into marks.
#[derive(Clone)]
pub(super) struct Marker {
    /// The text of each kind.
    pub texts: Vec<Vec<u8>>,
    kinds: Box<[Kind; 256]>,
    lengths: Vec<usize>,
    width: usize,
    area: usize,
    /// The most marks of one board.
    most: usize,
    /// For each kind and offset in the line, what such a mark adds to the CRC.
    terms: std::sync::Arc<[u32]>,
    base_crc: u32,
    shift: CrcShift,
    /// The kind of the mark at each cell of one board.
    map: Box<[u8; 4096]>,
    /// The cell and the kind of each mark of a chunk, and then the running CRC term.
    found: Vec<u32>,
    line_ends: Vec<usize>,
}

impl Marker {
    /// `None` if the kinds do not fit a byte, or their CRC terms would take too much memory.
    pub fn new(rules: &Rules, line_bytes: usize) -> Option<Self> {
        let (ships, area) = (rules.ships(), rules.size().area());
        if 2 * ships.len() + 2 > 256 || 2 * ships.len() * line_bytes > MAX_TERMS {
            return None;
        }
        // `run[at]` is the term of separators that fill the line back from `at` as far as they fit.
        // A gap's term is then that of its end XOR that of its start, and both go to the marks.
        let (separators, mut run) = (crc_terms(SEPARATOR, line_bytes), vec![0; line_bytes + 1]);
        (SEPARATOR.len()..=line_bytes).for_each(|at| run[at] = run[at - 4] ^ separators[at - 4]);
        let close = line_bytes - CLOSE.len();
        let mut frame = vec![0; line_bytes];
        frame[..OPEN.len()].copy_from_slice(OPEN);
        frame[close..].copy_from_slice(CLOSE);
        let base_crc = crc32fast::hash(&frame) ^ run[OPEN.len()] ^ run[close];

        let mut texts = vec![Vec::new(), [CLOSE, OPEN].concat()];
        let (mut kinds, mut terms) = (boxed::<Kind, 256>(), vec![0]);
        let (span, before) = (area as u32 - 1, (close - OPEN.len()) as u32);
        kinds[usize::from(LINE_END)] = Kind {
            bytes: texts[1].len() as u32,
            span: span.wrapping_neg(),
            names: (before - 4 * span).wrapping_neg(),
            terms: before.wrapping_neg(),
        };
        for (ship, label) in ships.iter().zip(rules.fleet().labels()) {
            let name = escaped(label);
            for cells in [ship.length, 1] {
                let text = vec![&name[..]; cells].join(SEPARATOR);
                let [bytes, span, names] =
                    [text.len(), cells - 1, cells * name.len()].map(|n| n as u32);
                kinds[texts.len()] = Kind { bytes, span, names, terms: terms.len() as u32 };
                let own = crc_terms(&text, line_bytes).into_iter().enumerate().skip(OPEN.len());
                terms.extend(own.map(|(at, term)| term ^ run[at] ^ run[at + text.len()]));
                texts.push(text);
            }
        }
        let lengths: Vec<usize> = ships.iter().map(|ship| ship.length).collect();
        let most = lengths.iter().sum::<usize>() + 1;
        Some(Self {
            texts,
            kinds,
            lengths,
            width: rules.size().width(),
            area,
            most,
            terms: terms.into(),
            base_crc,
            shift: CrcShift::new(line_bytes as u64),
            map: boxed(),
            found: vec![0; CHUNK + most + 64],
            line_ends: Vec::new(),
        })
    }

    /// The most marks that [`Marker::extend`] adds.
    pub fn chunk(&self) -> usize {
        CHUNK + self.most
    }

    /// Adds the marks of the next few boards.
    #[inline(always)]
    pub fn extend<'a>(
        &mut self,
        boards: &mut impl Iterator<Item = &'a [Position]>,
        marks: &mut Marks,
    ) {
        self.line_ends.clear();
        let mut count = 0;
        while let Some(board) = (count < CHUNK).then(|| boards.next()).flatten() {
            count = if self.area <= 128 {
                self.find_narrow(board, count)
            } else {
                self.find(board, count)
            };
            self.found[count] = (self.area as u32 - 1) << 8 | u32::from(LINE_END);
            self.line_ends.push(count);
            count += 1;
        }
        self.measure(count, marks);
        marks.seal();
    }

    /// Visits the cell and kind of each mark of a board. A horizontal ship comes once for each of
    /// its cells, which saves a branch.
    #[inline(always)]
    fn each_mark(
        lengths: &[usize],
        width: usize,
        board: &[Position],
        mut visit: impl FnMut(usize, u8),
    ) {
        for (place, (&length, position)) in lengths.iter().zip(board).enumerate() {
            let down = usize::from(position.is_vertical());
            let (first, step) = (position.y() * width + position.x(), down * width);
            (0..length).for_each(|k| visit(first + k * step, (2 * place + 2 + down) as u8));
        }
    }

    #[inline(always)]
    fn find(&mut self, board: &[Position], mut count: usize) -> usize {
        let mut words = [0u64; 64];
        Self::each_mark(&self.lengths, self.width, board, |cell, kind| {
            self.map[cell % 4096] = kind;
            words[cell / 64 % 64] |= 1 << (cell % 64);
        });
        for (word, &bits) in words[..self.area.div_ceil(64)].iter().enumerate() {
            for cell in fleetgen_core::bitboard::ones(bits).map(|bit| 64 * word + bit) {
                self.found[count] = (cell as u32) << 8 | u32::from(self.map[cell % 4096]);
                count += 1;
            }
        }
        count
    }

    #[inline(always)]
    fn find_narrow(&mut self, board: &[Position], mut count: usize) -> usize {
        let mut cells = 0u128;
        Self::each_mark(&self.lengths, self.width, board, |cell, kind| {
            self.map[cell % 128] = kind;
            cells |= 1 << (cell % 128);
        });
        for (base, mut bits) in [(0, cells as u64), (64, (cells >> 64) as u64)] {
            // A fixed number of steps is nearly always enough, and its end is predictable.
            let (end, mut at) = (count + bits.count_ones() as usize, count);
            loop {
                for found in &mut self.found[at..at + 12] {
                    let cell = base + bits.trailing_zeros();
                    *found = cell << 8 | u32::from(self.map[cell as usize]);
                    bits &= bits.wrapping_sub(1);
                }
                at += 12;
                if bits == 0 {
                    break;
                }
            }
            count = end;
        }
        count
    }

    /// Works out the gaps, the offsets and the CRC.
    #[inline(always)]
    fn measure(&mut self, count: usize, marks: &mut Marks) {
        let (mut number, mut end) = (marks.next, marks.end(marks.next.wrapping_sub(1)));
        let (mut last, mut names, mut running) = (0u32, 0u32, 0);
        let terms = &self.terms[..];
        for found in &mut self.found[..count] {
            let (cell, id) = (*found >> 8, *found as u8);
            let kind = self.kinds[usize::from(id)];
            let gap = cell - last;
            running ^= terms[kind.terms.wrapping_add(4 * cell + names) as usize];
            (last, names) = (cell.wrapping_add(kind.span), names.wrapping_add(kind.names));
            end += 4 * gap + kind.bytes;
            marks.ends[usize::from(number)] = end;
            marks.pairs[2 * usize::from(number)..][..2].copy_from_slice(&[gap.min(255) as u8, id]);
            (*found, number) = (running, number.wrapping_add(1));
        }
        marks.next = number;
        let mut before = 0;
        for &at in &self.line_ends {
            marks.crc = self.shift.append(marks.crc, self.base_crc ^ self.found[at] ^ before);
            before = self.found[at];
        }
    }
}
