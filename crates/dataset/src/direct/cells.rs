//! Matches for `cells` lines.
//!
//! Each match copies one to four marks from an earlier occurrence, with as many separators before
//! them as are still *owed*, and as many after them as both places have. So one match usually ends
//! inside a gap, and leaves the rest owed to the next. There are two candidates:
//!
//! - the latest occurrence of this mark, its gap and the next mark, which covers the repeating
//!   rows of vertical ships;
//! - failing that, the latest occurrence of this mark after a gap that is long enough.

use std::hint::select_unpredictable as select;

use fleetgen_archive::deflate::{MAX_MATCH, MIN_MATCH, Token, Tokens, WINDOW};
use fleetgen_core::{Batch, Rules, cpu};

use super::marks::{Found, Marker, Marks, boxed};
use crate::records::{CLOSE, OPEN, SEPARATOR};

/// For each class of gap, the least number of separators. No gap reaches the last.
const CLASSES: [u16; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 13, 18, 25, 33, 44, 256];

/// A mark's number for each class.
type Row = [u16; CLASSES.len()];

/// The class that no gap reaches.
const BY_PAIR: usize = CLASSES.len() - 1;

/// The most separators that the other classes promise.
const MOST_OWED: u8 = CLASSES[BY_PAIR - 1] as u8;

const HASH_BITS: u32 = 12;

/// For each gap, the classes that it is long enough for.
static REACHES: [Row; 256] = {
    let (mut table, mut at) = ([[0; CLASSES.len()]; 256], 0);
    while at < 256 * CLASSES.len() {
        let (gap, class) = (at / CLASSES.len(), at % CLASSES.len());
        table[gap][class] = if gap >= CLASSES[class] as usize { u16::MAX } else { 0 };
        at += 1;
    }
    table
};

/// For each number of separators owed, the first class that is sure to have them.
static CLASS_FOR: [u8; 256] = {
    let (mut table, mut owed) = ([0; 256], 1);
    while owed < 256 {
        let class = table[owed - 1] as usize;
        table[owed] = (class + (owed > CLASSES[class] as usize) as usize) as u8;
        owed += 1;
    }
    table
};

#[derive(Clone)]
pub(super) struct Matcher {
    marker: Marker,
    found: Found,
    marks: Marks,
    /// By a hash of a kind, a gap and a kind: the latest such mark.
    latest_pairs: Box<[u16; 1 << HASH_BITS]>,
    /// By kind: the latest marks.
    latest_rows: Box<[Row; 256]>,
    /// For each mark of a chunk, what those two held just before it.
    candidates: Vec<Candidates>,
    tokens: Tokens,
}

/// A row whose last class, which is always empty, gives its place to the candidate by pair.
type Candidates = Row;

/// How far the text has been described.
#[derive(Clone, Copy)]
struct Cursor {
    mark: usize,
    offset: u32,
    /// The separators between the offset and the mark. It is exact below 64.
    owed: u8,
}

/// The gaps and kinds of four marks.
#[inline(always)]
fn word(pairs: &[u8], mark: usize) -> u64 {
    u64::from_le_bytes(*pairs[2 * mark..].first_chunk().expect("there is slack after the marks"))
}

impl Matcher {
    pub fn new(rules: &Rules, line_bytes: usize) -> Option<Self> {
        let marker = Marker::new(rules, line_bytes)?;
        Some(Self {
            found: marker.found(),
            marks: Marks::new(),
            latest_pairs: boxed(),
            latest_rows: boxed(),
            candidates: vec![Row::default(); marker.most()],
            tokens: Tokens::default(),
            marker,
        })
    }

    pub fn alphabet(&self) -> Vec<u8> {
        [&self.marker.texts.concat()[..], SEPARATOR].concat()
    }

    pub fn describe(&mut self, boards: &Batch, write: &mut dyn FnMut(&[Token])) -> u32 {
        self.tokens.literals(OPEN);
        let mut cursor = Cursor { mark: 0, offset: OPEN.len() as u32, owed: 0 };
        let mut chunks =
            boards.positions().chunks(boards.positions().len() / boards.len() * self.marker.boards);
        self.marks.crc = 0;
        while let Some(chunk) = chunks.next() {
            // Marks are numbered in 16 bits. The rare block that has more forgets its past.
            if cursor.mark == 0 || cursor.mark + self.marker.most() > usize::from(u16::MAX) {
                self.marks.restart(cursor.offset);
                self.latest_pairs.fill(0);
                self.latest_rows.fill(Row::default());
            }
            let first = self.marks.next;
            self.marker.extend(chunk, &mut self.found, &mut self.marks);
            if chunks.len() == 0 {
                // The last line end has no next line to start, so it must match nothing.
                self.marks.next -= 1;
                self.marks.pairs[2 * self.marks.next + 1] = 0;
            }
            cpu::tuned(
                #[inline(always)]
                || self.remember(first),
            );
            cursor = Cursor { mark: first, owed: self.marks.pairs[2 * first], ..cursor };
            loop {
                cursor = cpu::tuned(
                    #[inline(always)]
                    || self.single_matches(first, cursor),
                );
                if cursor.mark == self.marks.next {
                    break;
                }
                cursor = self.one_mark(cursor, self.candidates[cursor.mark - first][0].into());
            }
            write(self.tokens.take());
        }
        self.separators(cursor, self.marks.ends[cursor.mark] - (CLOSE.len() + OPEN.len()) as u32);
        self.tokens.literals(CLOSE);
        write(self.tokens.take());
        self.marks.crc
    }

    /// Notes the candidates of each mark of a chunk.
    #[inline(always)]
    fn remember(&mut self, first: usize) {
        let (pairs, rows) = (&mut *self.latest_pairs, &mut *self.latest_rows);
        let marks =
            self.marks.pairs[2 * first..2 * self.marks.next + 2].array_windows::<4>().step_by(2);
        let (mut number, mut numbers): (u16, Row) = (first as u16, [first as u16; CLASSES.len()]);
        for (marks, candidates) in marks.zip(&mut self.candidates) {
            let (row, reaches) = (rows[usize::from(marks[1])], REACHES[usize::from(marks[0])]);
            // Numbers only rise, so the greater is the later.
            rows[usize::from(marks[1])] =
                std::array::from_fn(|class| row[class].max(numbers[class] & reaches[class]));
            let hash =
                (u32::from_le_bytes(*marks) >> 8).wrapping_mul(0x9e37_79b1) >> (32 - HASH_BITS);
            *candidates = row;
            candidates[BY_PAIR] = std::mem::replace(&mut pairs[hash as usize], number);
            (number, numbers) =
                (number.wrapping_add(1), numbers.map(|number| number.wrapping_add(1)));
        }
    }

    /// Describes marks for as long as each has a match that covers all that is owed.
    #[inline(always)]
    fn single_matches(&mut self, first: usize, cursor: Cursor) -> Cursor {
        let (pairs, ends) = (&*self.marks.pairs, &*self.marks.ends);
        let candidates = &self.candidates[..self.marks.next - first];
        let (Cursor { mut mark, mut offset, mut owed }, mut made) = (cursor, 0);
        for token in self.tokens.room(candidates.len()) {
            let Some(candidates) = candidates.get(mark - first) else { break };
            mark %= 1 << 16;
            let (end, pair) = (ends[mark], usize::from(candidates[BY_PAIR]));
            let different = (word(pairs, mark) ^ word(pairs, pair)) & !0xff;
            let agreeing = different.trailing_zeros() as usize / 16;
            let agreeing = select(end.wrapping_sub(ends[pair]) <= WINDOW as u32, agreeing, 0);
            let agreeing = select(pairs[2 * pair] >= owed, agreeing, 0);
            let single = candidates[usize::from(CLASS_FOR[usize::from(owed)]) % CLASSES.len()];
            let (source, copied) = (select(agreeing > 0, pair, single.into()), agreeing.max(1));

            let gap = pairs[2 * (mark + copied)];
            let shared = gap.min(pairs[2 * (source + copied)]);
            let reached = ends[mark + copied - 1] + 4 * u32::from(shared);
            let (length, distance) =
                ((reached - offset) as usize, end.wrapping_sub(ends[source]) as usize);
            if distance > WINDOW || !(MIN_MATCH..=MAX_MATCH).contains(&length) || owed > MOST_OWED {
                break;
            }
            *token = Token::copy(length, distance);
            (mark, offset, owed, made) = (mark + copied, reached, gap - shared, made + 1);
        }
        self.tokens.advance(made);
        Cursor { mark, offset, owed }
    }

    /// Describes one mark where no single match will do: the separators that the latest such mark
    /// lacks, and then a copy of that one, or literals.
    fn one_mark(&mut self, cursor: Cursor, source: usize) -> Cursor {
        let (pairs, mark) = (&self.marks.pairs, cursor.mark);
        let (kind, gap, end) =
            (usize::from(pairs[2 * mark + 1]), pairs[2 * mark + 2], self.marks.ends[mark]);
        let start = end - self.marker.texts[kind].len() as u32;
        let from = cursor.offset.max(start.saturating_sub(4 * u32::from(pairs[2 * source])));
        let shared = gap.min(pairs[2 * source + 2]);
        let (reached, distance) =
            (end + 4 * u32::from(shared), end.wrapping_sub(self.marks.ends[source]) as usize);
        if distance <= WINDOW && (reached - from) as usize >= MIN_MATCH {
            self.separators(cursor, from);
            self.tokens.copy((reached - from) as usize, distance);
            // A capped gap may hide more, and any figure past a match's reach comes here again.
            return Cursor {
                mark: mark + 1,
                offset: reached,
                owed: if gap == u8::MAX { gap } else { gap - shared },
            };
        }
        self.separators(cursor, start);
        let (text, name) = (&self.marker.texts[kind], self.marker.texts[kind | 1].len());
        match text.len().checked_sub(name + SEPARATOR.len()) {
            Some(repeated @ MIN_MATCH..) => {
                self.tokens.literals(&text[..text.len() - repeated]);
                self.tokens.copy(repeated, text.len() - repeated);
            }
            _ => self.tokens.literals(text),
        }
        Cursor { mark: mark + 1, offset: end, owed: gap }
    }

    /// Describes the separators from the cursor up to an offset.
    fn separators(&mut self, cursor: Cursor, to: u32) {
        let mut bytes = (to - cursor.offset) as usize;
        if bytes > 0 && cursor.offset == self.marks.ends[cursor.mark - 1] {
            self.tokens.literals(SEPARATOR);
            bytes -= SEPARATOR.len();
        }
        if bytes > 0 {
            self.tokens.copy(bytes, SEPARATOR.len());
        }
    }
}
