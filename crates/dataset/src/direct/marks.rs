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

use std::sync::Arc;

use crate::deflate::{CrcShift, crc_terms};
use fleetgen_core::{Position, Rules, cpu};

use crate::records::{CLOSE, OPEN, SEPARATOR, escaped};

/// The kind of the mark that ends a line. Ship `s` is `2s + 2` across and `2s + 3` down.
pub(super) const LINE_END: u8 = 1;

/// The most entries in the table of CRC terms.
const MAX_TERMS: usize = 1 << 22;

/// About the most marks made at a time, so that they stay in the fastest cache.
const CHUNK: usize = 640;

/// Room after the last mark, for wide loads and stores.
const SLACK: usize = 128;

pub(super) const SLOTS: usize = (1 << 16) + SLACK;

/// The latest marks of a block, by number. Mark 0 stands for no mark, and is never in the window.
/// Mark 1 matches nothing, and ends where mark 2 starts its gap.
#[derive(Clone)]
pub(super) struct Marks {
    /// For each mark, the gap before it, capped at 255, and its kind.
    pub pairs: Box<[u8; 2 * SLOTS]>,
    /// For each mark, the offset in the text after it.
    pub ends: Box<[u32; SLOTS]>,
    /// The number of the next mark.
    pub next: usize,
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

    /// Forgets every mark, to go on from an offset in the text.
    pub fn restart(&mut self, offset: u32) {
        (self.ends[0], self.ends[1], self.next) = (1 << 31, offset, 2);
    }
}

/// What a mark of one kind does to the running totals of a line.
#[derive(Clone, Copy, Default)]
pub(super) struct Kind {
    pub bytes: u32,
    /// The separators inside it, negated at the line end to return to the first cell.
    pub span: u32,
    /// The bytes of its names, likewise.
    pub names: u32,
    /// Where its CRC terms start.
    pub terms: u32,
}

/// The marks of a chunk, from place 1 on. Place 0 holds the line end before them.
#[derive(Clone)]
pub(super) struct Found {
    pub cells: Vec<u16>,
    pub kinds: Vec<u8>,
    /// The place of each line end.
    pub line_ends: Vec<usize>,
    /// At each place, the XOR of the CRC terms so far.
    pub running: Vec<u32>,
}

/// Turns boards into marks.
#[derive(Clone)]
pub(super) struct Marker {
    /// The text of each kind.
    pub texts: Vec<Vec<u8>>,
    pub kinds: Box<[Kind; 256]>,
    /// For each kind and offset in the line, what such a mark adds to the CRC.
    pub terms: Arc<[u32]>,
    /// On a board of under 128 cells, for each ship and position code, the cells of its marks.
    pub masks: Vec<Vec<[u64; 2]>>,
    lengths: Vec<usize>,
    width: usize,
    pub area: usize,
    /// The boards in a chunk.
    pub boards: usize,
    base_crc: u32,
    /// For one line, and for two.
    shifts: [CrcShift; 2],
}

impl Marker {
    /// `None` if the kinds do not fit a byte, or their CRC terms would take too much memory.
    pub fn new(rules: &Rules, line_bytes: usize) -> Option<Self> {
        let (ships, area) = (rules.ships(), rules.size().area());
        if 2 * ships.len() + 2 > super::cells::STOP_KINDS[0].into()
            || 2 * ships.len() * line_bytes > MAX_TERMS
        {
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
        let size = rules.size();
        let masks = lengths.iter().filter(|_| area < 128).map(|&length| {
            let mut masks = vec![[0; 2]; 128 * size.height()];
            for at in size.positions(length) {
                let cells = at
                    .cells(if at.is_vertical() { length } else { 1 })
                    .map(|cell| size.index(cell));
                cells.for_each(|cell| masks[at.code()][cell / 64] |= 1 << (cell % 64));
            }
            masks
        });
        Some(Self {
            texts,
            kinds,
            terms: terms.into(),
            masks: masks.collect(),
            boards: CHUNK.div_ceil(lengths.iter().sum::<usize>() + 1),
            lengths,
            width: size.width(),
            area,
            base_crc,
            shifts: [1, 2].map(|lines| CrcShift::new(lines * line_bytes as u64)),
        })
    }

    /// The most marks in a chunk.
    pub fn most(&self) -> usize {
        self.boards * (self.lengths.iter().sum::<usize>() + 1)
    }

    /// The buffers for a chunk.
    pub fn found(&self) -> Found {
        let places = self.most() + SLACK;
        let (cells, kinds) = (vec![self.area as u16 - 1; places], vec![LINE_END; places]);
        Found { cells, kinds, line_ends: Vec::new(), running: vec![0; places] }
    }

    /// Adds the marks of a chunk of boards, and after them some that match nothing.
    pub fn extend(&self, boards: &[Position], found: &mut Found, marks: &mut Marks) {
        found.line_ends.clear();
        #[cfg(target_arch = "x86_64")]
        super::vector::extend(self, boards, found, marks);
        if found.line_ends.is_empty() {
            cpu::tuned(
                #[inline(always)]
                || self.find(boards, found),
            );
            cpu::tuned(
                #[inline(always)]
                || self.measure(found, marks),
            );
        }
        // Each join waits for the one before, so the lines are first joined in pairs.
        let (mut crc, mut before) = (marks.crc, 0);
        let mut line = |at: usize| {
            self.base_crc ^ found.running[at] ^ std::mem::replace(&mut before, found.running[at])
        };
        let (pairs, odd) = found.line_ends.as_chunks::<2>();
        for &[first, second] in pairs {
            crc = self.shifts[1].append(crc, self.shifts[0].append(line(first), line(second)));
        }
        crc = odd.iter().fold(crc, |crc, &at| self.shifts[0].append(crc, line(at)));
        (marks.crc, marks.next) = (crc, marks.next + found.count());
        marks.pairs[2 * marks.next..][..8].fill(0);
    }

    /// Lists the cell and the kind of each mark.
    #[inline(always)]
    fn find(&self, boards: &[Position], found: &mut Found) {
        let (mut map, mut words, mut place) = ([0; 4096 + 64], [0u64; 64], 1);
        let (cells, kinds) = (&mut found.cells[..], &mut found.kinds[..]);
        for board in boards.chunks_exact(self.lengths.len()) {
            let mut narrow = [0; 2];
            for (ship, (&length, position)) in self.lengths.iter().zip(board).enumerate() {
                // A horizontal ship marks its first cell again and again, which saves a branch.
                let down = usize::from(position.is_vertical());
                let (first, step) = (position.y() * self.width + position.x(), down * self.width);
                let own = (0..length).map(|k| (first + k * step) % 4096);
                own.clone().for_each(|cell| map[cell] = (2 * ship + 2 + down) as u8);
                match self.masks.get(ship) {
                    Some(masks) => {
                        narrow = [0, 1].map(|half| narrow[half] | masks[position.code()][half])
                    }
                    None => own.for_each(|cell| words[cell / 64] |= 1 << (cell % 64)),
                }
            }
            let words = if self.masks.is_empty() {
                &mut words[..self.area.div_ceil(64)]
            } else {
                &mut narrow
            };
            for (word, bits) in words.iter_mut().enumerate() {
                let end = place + bits.count_ones() as usize;
                // Whole rounds run past the last mark, but their number is predictable.
                while *bits != 0 {
                    for (cell, kind) in
                        cells[place..place + 10].iter_mut().zip(&mut kinds[place..place + 10])
                    {
                        let index = 64 * (word % 64) + bits.trailing_zeros() as usize;
                        (*cell, *kind) = (index as u16, map[index]);
                        *bits &= bits.wrapping_sub(1);
                    }
                    place += 10;
                }
                place = end;
            }
            (cells[place], kinds[place]) = (self.area as u16 - 1, LINE_END);
            found.line_ends.push(place);
            place += 1;
        }
    }

    /// Works out the gaps, the offsets and the CRC terms.
    #[inline(always)]
    fn measure(&self, found: &mut Found, marks: &mut Marks) {
        let (count, table, terms) = (found.count(), &*self.kinds, &self.terms[..]);
        let (mut end, mut last, mut names, mut crc) = (marks.ends[marks.next - 1], 0u32, 0u32, 0);
        let (cells, kinds, running) = (
            &found.cells[1..][..count],
            &found.kinds[1..][..count],
            &mut found.running[1..][..count],
        );
        let (ends, pairs) = (
            &mut marks.ends[marks.next..][..count],
            &mut marks.pairs.as_chunks_mut().0[marks.next..][..count],
        );
        for at in 0..count {
            let (cell, kind) = (u32::from(cells[at]), &table[usize::from(kinds[at])]);
            let gap = cell - last;
            crc ^= terms[kind.terms.wrapping_add(4 * cell + names) as usize];
            (last, names) = (cell.wrapping_add(kind.span), names.wrapping_add(kind.names));
            end += 4 * gap + kind.bytes;
            (ends[at], pairs[at], running[at]) = (end, [gap.min(255) as u8, kinds[at]], crc);
        }
    }
}

impl Found {
    pub fn count(&self) -> usize {
        self.line_ends.last().copied().unwrap_or(0)
    }
}
