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

use fleetgen_archive::deflate::{MAX_MATCH, MIN_MATCH, Tokens, WINDOW};
use fleetgen_core::{Batch, Rules};

use super::marks::{Marker, Marks, boxed};
use crate::records::{CLOSE, OPEN, SEPARATOR};

/// For each class of gap, the least number of separators.
const CLASSES: [u8; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 12, 16, 20, 26, 33, 42];

/// A mark's number for each class.
type Row = [u16; CLASSES.len()];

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

/// For each number of separators owed, the first class that is sure to have them, or the last.
static CLASS_FOR: [u8; 256] = {
    let (mut table, mut owed) = ([0; 256], 1);
    while owed < 256 {
        let class = table[owed - 1] as usize;
        table[owed] =
            (class + (owed > CLASSES[class] as usize && class + 1 < CLASSES.len()) as usize) as u8;
        owed += 1;
    }
    table
};

#[derive(Clone)]
pub(super) struct Matcher {
    marker: Marker,
    marks: Marks,
    /// By a hash of a kind, a gap and a kind: the latest such mark.
    latest_pairs: Box<[u16; 1 << HASH_BITS]>,
    /// By kind: the latest marks.
    latest_rows: Box<[Row; 256]>,
    /// For each mark of a chunk, what those two held just before it.
    pairs: Vec<u16>,
    rows: Vec<Row>,
}

/// How far the text has been described.
struct Cursor {
    mark: u16,
    offset: u32,
    /// The separators between the offset and the mark. It is exact below 64.
    owed: u32,
}

impl Matcher {
    pub fn new(rules: &Rules, line_bytes: usize) -> Option<Self> {
        let marker = Marker::new(rules, line_bytes)?;
        let (pairs, rows) = (vec![0; marker.chunk()], vec![Row::default(); marker.chunk()]);
        Some(Self {
            marker,
            marks: Marks::new(),
            latest_pairs: boxed(),
            latest_rows: boxed(),
            pairs,
            rows,
        })
    }

    pub fn alphabet(&self) -> Vec<u8> {
        [&self.marker.texts.concat()[..], SEPARATOR].concat()
    }

    #[inline(always)]
    pub fn describe(&mut self, boards: &Batch, tokens: &mut impl Tokens) -> u32 {
        self.marks.restart();
        self.latest_pairs.fill(0);
        self.latest_rows.fill(Row::default());
        tokens.literals(OPEN);
        let mut boards = boards.iter();
        let mut cursor = Cursor { mark: 1, offset: OPEN.len() as u32, owed: 0 };
        while boards.len() > 0 {
            self.marker.extend(&mut boards, &mut self.marks);
            if boards.len() == 0 {
                // The last line end has no next line to start, so it must match nothing.
                self.marks.next = self.marks.next.wrapping_sub(1);
                self.marks.pairs[2 * usize::from(self.marks.next) + 1] = 0;
                self.marks.pairs.copy_within(..16, 2 * super::marks::RING);
            }
            let count = usize::from(self.marks.next.wrapping_sub(cursor.mark));
            self.remember(cursor.mark, count);
            cursor.owed = self.marks.gap(cursor.mark);
            self.match_chunk(&mut cursor, count, tokens);
        }
        let close = self.marks.end(cursor.mark) - (CLOSE.len() + OPEN.len()) as u32;
        self.separators(&cursor, close, tokens);
        tokens.literals(CLOSE);
        self.marks.crc
    }

    /// Notes the candidates of each mark of a chunk.
    #[inline(always)]
    fn remember(&mut self, mut mark: u16, count: usize) {
        for (pair, row) in self.pairs[..count].iter_mut().zip(&mut self.rows[..count]) {
            let word = self.marks.word(mark) as u32;
            let hash = (word & !0xff).wrapping_mul(0x9e37_79b1) >> (32 - HASH_BITS);
            *pair = std::mem::replace(&mut self.latest_pairs[hash as usize], mark);
            let (latest, reaches) =
                (&mut self.latest_rows[word as usize >> 8 & 0xff], &REACHES[word as usize & 0xff]);
            *row = *latest;
            *latest =
                std::array::from_fn(|class| row[class] & !reaches[class] | mark & reaches[class]);
            mark = mark.wrapping_add(1);
        }
    }

    #[inline(always)]
    fn match_chunk(&self, cursor: &mut Cursor, count: usize, tokens: &mut impl Tokens) {
        let (marks, first) = (&self.marks, cursor.mark);
        let (pairs, rows) = (&self.pairs[..count], &self.rows[..count]);
        loop {
            let Cursor { mark, offset, owed } = *cursor;
            let at = usize::from(mark.wrapping_sub(first));
            if at >= count {
                return;
            }
            let (word, end) = (marks.word(mark), marks.end(mark));
            let in_window =
                |source: u16| end.wrapping_sub(marks.end(source)).wrapping_sub(1) < WINDOW as u32;

            let (pair, pair_word) = (pairs[at], marks.word(pairs[at]));
            let agreeing = (((word ^ pair_word) >> 8 | 1 << 56).trailing_zeros() + 8) / 16;
            let paired = (agreeing > 0) & (pair_word as u32 & 0xff >= owed) & in_window(pair);
            let single = rows[at][usize::from(CLASS_FOR[owed as usize % 256]) % CLASSES.len()];
            let (source, copied) =
                (select(paired, pair, single), select(paired, agreeing as u16, 1));

            let next = mark.wrapping_add(copied);
            let gap = marks.gap(next);
            let shared = gap.min(marks.gap(source.wrapping_add(copied)));
            let reached = marks.end(next.wrapping_sub(1)) + 4 * shared;
            let (length, found) = ((reached - offset) as usize, marks.word(source));
            let sound =
                ((found ^ word) & 0xff00 == 0) & (found as u32 & 0xff >= owed) & in_window(source);
            if sound & (MIN_MATCH..=MAX_MATCH).contains(&length) {
                tokens.copy(length, end.wrapping_sub(marks.end(source)) as usize);
                *cursor = Cursor { mark: next, offset: reached, owed: gap - shared };
            } else {
                *cursor = self.one_mark(cursor, rows[at][0], tokens);
            }
        }
    }

    /// Describes one mark where no single match will do: the separators that the latest such mark
    /// lacks, and then a copy of that one, or literals.
    #[inline(always)]
    fn one_mark(&self, cursor: &Cursor, source: u16, tokens: &mut impl Tokens) -> Cursor {
        let (marks, mark) = (&self.marks, cursor.mark);
        let kind = |mark| (marks.word(mark) >> 8) as u8;
        let (text, end) = (&self.marker.texts[usize::from(kind(mark))], marks.end(mark));
        let (start, distance) =
            (end - text.len() as u32, end.wrapping_sub(marks.end(source)) as usize);
        let (next, gap) = (mark.wrapping_add(1), marks.gap(mark.wrapping_add(1)));
        let from = cursor.offset.max(start.saturating_sub(4 * marks.gap(source)));
        let shared = gap.min(marks.gap(source.wrapping_add(1)));
        let length = (end + 4 * shared - from) as usize;
        if kind(source) == kind(mark) && (1..=WINDOW).contains(&distance) && length >= MIN_MATCH {
            self.separators(cursor, from, tokens);
            tokens.long_copy(length, distance);
            // A capped gap may hide more, and any figure past a match's reach sends it here again.
            let owed = if gap == 255 { 255 } else { gap - shared };
            return Cursor { mark: next, offset: end + 4 * shared, owed };
        }
        self.separators(cursor, start, tokens);
        let name = self.marker.texts.get(usize::from(kind(mark) | 1)).map_or(0, Vec::len);
        match text.len().checked_sub(name + SEPARATOR.len()) {
            Some(repeated @ MIN_MATCH..) => {
                tokens.literals(&text[..text.len() - repeated]);
                tokens.long_copy(repeated, text.len() - repeated);
            }
            _ => tokens.literals(text),
        }
        Cursor { mark: next, offset: end, owed: gap }
    }

    /// Describes the separators from the cursor up to an offset.
    #[inline(always)]
    fn separators(&self, cursor: &Cursor, to: u32, tokens: &mut impl Tokens) {
        let mut bytes = (to - cursor.offset) as usize;
        if bytes > 0 && cursor.offset == self.marks.end(cursor.mark.wrapping_sub(1)) {
            tokens.literals(SEPARATOR);
            bytes -= SEPARATOR.len();
        }
        if bytes > 0 {
            tokens.long_copy(bytes, SEPARATOR.len());
        }
    }
}
