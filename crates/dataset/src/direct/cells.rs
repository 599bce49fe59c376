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
use std::ops::Range;

use crate::deflate::{MAX_MATCH, MIN_MATCH, Token, Tokens, WINDOW};
use fleetgen_core::{Batch, Position, Rules, cpu};

use super::marks::{Found, Marker, Marks, SLOTS, boxed};
use crate::records::{CLOSE, OPEN, SEPARATOR};

/// For each class of gap, the least number of separators. No gap reaches the last.
const CLASSES: [u16; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 13, 18, 25, 33, 44, 256];

/// A mark's number for each class.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Row([u16; CLASSES.len()]);

/// The class that no gap reaches.
const BY_PAIR: usize = CLASSES.len() - 1;

const HASH_BITS: u32 = 12;

/// For each gap, the classes that it is long enough for.
static REACHES: [Row; 256] = {
    let (mut table, mut at) = ([Row([0; CLASSES.len()]); 256], 0);
    while at < 256 * CLASSES.len() {
        let (gap, class) = (at / CLASSES.len(), at % CLASSES.len());
        table[gap].0[class] = if gap >= CLASSES[class] as usize { u16::MAX } else { 0 };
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

/// Chunks matched side by side. Each match waits for the one before it in its chunk, so one chunk
/// alone would leave the processor idle for half the time.
const LANES: usize = 2;

/// The kinds of the marks that end the chunks. No other mark has either, so no match takes one in.
pub(super) const STOP_KINDS: [u8; LANES] = [254, 255];

#[derive(Clone)]
pub(super) struct Matcher {
    marker: Marker,
    found: Found,
    marks: Marks,
    /// By a hash of a kind, a gap and a kind: the latest such mark.
    latest_pairs: Box<[u16; 1 << HASH_BITS]>,
    /// By kind: the latest marks.
    latest_rows: Box<[Row; 256]>,
    /// For each mark from `first` on, what those two held just before it.
    candidates: Vec<Candidates>,
    first: usize,
    tokens: [Tokens; LANES],
}

/// A row whose last class, which is always empty, gives its place to the candidate by pair.
type Candidates = Row;

/// How far the text of a chunk has been described.
#[derive(Clone, Copy, Default)]
struct Cursor {
    mark: usize,
    offset: u32,
    /// The separators between the offset and the mark. It is exact below 64.
    owed: u8,
}

/// What the choice of a match looks at.
#[derive(Clone, Copy)]
struct Tables<'a> {
    pairs: &'a [u8; 2 * SLOTS],
    ends: &'a [u32; SLOTS],
    candidates: &'a [Candidates],
    first: usize,
}

impl Tables<'_> {
    /// The gaps and kinds of four marks.
    #[inline(always)]
    fn word(self, mark: usize) -> u64 {
        u64::from_le_bytes(
            *self.pairs[2 * mark..].first_chunk().expect("there is slack after the marks"),
        )
    }

    /// The match that covers a mark and all that is owed, if there is one. The mark that ends a
    /// chunk has none.
    #[inline(always)]
    fn single_match(self, Cursor { mark, offset, owed }: Cursor) -> Option<(Token, Cursor)> {
        let (Self { pairs, ends, .. }, mark) = (self, usize::from(mark as u16));
        let candidates = &self.candidates.get(mark.wrapping_sub(self.first))?.0;
        let (end, pair) = (ends[mark], usize::from(candidates[BY_PAIR]));
        let agreeing = ((self.word(mark) ^ self.word(pair)) & !0xff).trailing_zeros() as usize / 16;
        let agreeing = select(end.wrapping_sub(ends[pair]) <= WINDOW as u32, agreeing, 0);
        let agreeing = select(pairs[2 * pair] >= owed, agreeing, 0);
        let single = *candidates[..BY_PAIR].get(usize::from(CLASS_FOR[usize::from(owed)]))?;
        let (source, copied) = (select(agreeing > 0, pair, single.into()), agreeing.max(1));

        let gap = pairs[2 * (mark + copied)];
        let shared = gap.min(pairs[2 * (source + copied)]);
        let reached = ends[mark + copied - 1] + 4 * u32::from(shared);
        let (length, distance) =
            ((reached - offset) as usize, end.wrapping_sub(ends[source]) as usize);
        if distance > WINDOW || !(MIN_MATCH..=MAX_MATCH).contains(&length) {
            return None;
        }
        Some((
            Token::copy(length, distance),
            Cursor { mark: mark + copied, offset: reached, owed: gap - shared },
        ))
    }
}

impl Matcher {
    pub fn new(rules: &Rules, line_bytes: usize) -> Option<Self> {
        let marker = Marker::new(rules, line_bytes)?;
        Some(Self {
            found: marker.found(),
            marks: Marks::new(),
            latest_pairs: boxed(),
            latest_rows: boxed(),
            candidates: vec![Row::default(); LANES * (marker.most() + 1)],
            first: 0,
            tokens: Default::default(),
            marker,
        })
    }

    pub fn alphabet(&self) -> Vec<u8> {
        [&self.marker.texts.concat()[..], SEPARATOR].concat()
    }

    pub fn describe(&mut self, boards: &Batch, write: &mut dyn FnMut(&[Token])) -> u32 {
        write(&[Token::literal(OPEN[0]), Token::literal(OPEN[1])]);
        let mut chunks =
            boards.positions().chunks(boards.positions().len() / boards.len() * self.marker.boards);
        self.restart(OPEN.len() as u32);
        self.marks.crc = 0;
        while chunks.len() > 0 {
            // Marks are numbered in 16 bits. The rare block that has more forgets its past.
            if self.marks.next + self.candidates.len() > usize::from(u16::MAX) {
                self.restart(self.marks.ends[self.marks.next - 1]);
            }
            self.first = self.marks.next;
            let (mut cursors, mut stops) = ([Cursor::default(); LANES], [0; LANES]);
            for lane in 0..LANES {
                let Some(chunk) = chunks.next() else { break };
                (cursors[lane], stops[lane]) = self.add_chunk(lane, chunk, chunks.len() == 0);
            }
            self.match_chunks(&mut cursors, stops);
            if chunks.len() == 0 {
                let lane = stops.iter().rposition(|&stop| stop > 0).expect("there was a chunk");
                self.separators(
                    lane,
                    cursors[lane],
                    self.marks.ends[stops[lane]] - (CLOSE.len() + OPEN.len()) as u32,
                );
                self.tokens[lane].literals(CLOSE);
            }
            stops.iter().for_each(|stop| self.marks.pairs[2 * stop + 1] = 0);
            self.tokens.iter_mut().for_each(|tokens| write(tokens.take()));
        }
        self.marks.crc
    }

    fn restart(&mut self, offset: u32) {
        self.marks.restart(offset);
        self.latest_pairs.fill(0);
        self.latest_rows.fill(Row::default());
    }

    /// Adds the marks of a chunk, and returns its start and the mark with no text that ends it.
    fn add_chunk(&mut self, lane: usize, boards: &[Position], last: bool) -> (Cursor, usize) {
        let start = self.marks.next;
        self.marker.extend(boards, &mut self.found, &mut self.marks);
        // The last line end of a block has no next line to start, so it must match nothing.
        let stop = self.marks.next - usize::from(last);
        self.marks.ends[self.marks.next] = self.marks.ends[self.marks.next - 1];
        (self.marks.pairs[2 * stop + 1], self.marks.next) = (STOP_KINDS[lane], stop + 1);
        cpu::tuned(
            #[inline(always)]
            || self.remember(start..stop),
        );
        self.candidates[stop - self.first] = Row::default();
        (
            Cursor {
                mark: start,
                offset: self.marks.ends[start - 1],
                owed: self.marks.pairs[2 * start],
            },
            stop,
        )
    }

    /// Notes the candidates of each mark of a chunk.
    #[inline(always)]
    fn remember(&mut self, marks: Range<usize>) {
        let (latest, rows, pairs) =
            (&mut *self.latest_pairs, &mut *self.latest_rows, &*self.marks.pairs);
        let candidates = &mut self.candidates[marks.start - self.first..marks.end - self.first];
        let (mut number, mut numbers) = (marks.start as u16, [marks.start as u16; CLASSES.len()]);
        for Row(candidates) in candidates {
            let key = u32::from_le_bytes(
                *pairs[2 * usize::from(number)..]
                    .first_chunk()
                    .expect("there is slack after the marks"),
            );
            let (Row(row), Row(reaches)) =
                (&mut rows[key as usize >> 8 & 0xff], &REACHES[key as usize & 0xff]);
            let before = *row;
            // Numbers only rise, so the greater is the later.
            *row = std::array::from_fn(|class| before[class].max(numbers[class] & reaches[class]));
            let hash = (key >> 8).wrapping_mul(0x9e37_79b1) >> (32 - HASH_BITS);
            *candidates = before;
            candidates[BY_PAIR] = std::mem::replace(&mut latest[hash as usize], number);
            (number, numbers) =
                (number.wrapping_add(1), numbers.map(|number| number.wrapping_add(1)));
        }
    }

    /// Describes the marks of each lane up to its stop: side by side until one ends, then singly.
    fn match_chunks(&mut self, cursors: &mut [Cursor; LANES], stops: [usize; LANES]) {
        loop {
            let lane = cpu::tuned(
                #[inline(always)]
                || self.single_matches(0, cursors),
            );
            if cursors[lane].mark == stops[lane] {
                break;
            }
            cursors[lane] = self.one_mark(lane, cursors[lane]);
        }
        for (lane, cursor) in cursors.iter_mut().enumerate() {
            while cursor.mark < stops[lane] {
                cpu::tuned(
                    #[inline(always)]
                    || self.single_matches(lane, std::array::from_mut(cursor)),
                );
                if cursor.mark < stops[lane] {
                    *cursor = self.one_mark(lane, *cursor);
                }
            }
        }
    }

    /// Takes a match in each of some lanes in turn, and returns the first lane that has none.
    #[inline(always)]
    fn single_matches<const N: usize>(
        &mut self,
        first_lane: usize,
        cursors: &mut [Cursor; N],
    ) -> usize {
        let tables = Tables {
            pairs: &self.marks.pairs,
            ends: &self.marks.ends,
            candidates: &self.candidates,
            first: self.first,
        };
        let lists: &mut [Tokens; N] =
            self.tokens[first_lane..].first_chunk_mut().expect("the lanes exist");
        let (most, mut now) = (self.candidates.len() / LANES, *cursors);
        let rooms = lists.each_mut().map(|tokens| tokens.room(most));
        let mut stopped = (most, 0);
        #[allow(clippy::needless_range_loop, reason = "the round indexes every lane's room")]
        'rounds: for round in 0..most {
            for lane in 0..N {
                let Some(found) = tables.single_match(now[lane]) else {
                    stopped = (round, lane);
                    break 'rounds;
                };
                (rooms[lane][round], now[lane]) = found;
            }
        }
        (0..N).for_each(|lane| lists[lane].advance(stopped.0 + usize::from(lane < stopped.1)));
        *cursors = now;
        stopped.1
    }

    /// Describes one mark where no single match will do: the separators that the latest such mark
    /// lacks, and then a copy of that one, or literals.
    fn one_mark(&mut self, lane: usize, cursor: Cursor) -> Cursor {
        let source = usize::from(self.candidates[cursor.mark - self.first].0[0]);
        let (pairs, mark) = (&self.marks.pairs, cursor.mark);
        let (kind, gap, end) =
            (usize::from(pairs[2 * mark + 1]), pairs[2 * mark + 2], self.marks.ends[mark]);
        let start = end - self.marker.texts[kind].len() as u32;
        let from = cursor.offset.max(start.saturating_sub(4 * u32::from(pairs[2 * source])));
        let shared = gap.min(pairs[2 * source + 2]);
        let (reached, distance) =
            (end + 4 * u32::from(shared), end.wrapping_sub(self.marks.ends[source]) as usize);
        if distance <= WINDOW && (reached - from) as usize >= MIN_MATCH {
            self.separators(lane, cursor, from);
            self.tokens[lane].copy((reached - from) as usize, distance);
            // A capped gap may hide more, and any figure past a match's reach comes here again.
            return Cursor {
                mark: mark + 1,
                offset: reached,
                owed: if gap == u8::MAX { gap } else { gap - shared },
            };
        }
        self.separators(lane, cursor, start);
        let (text, name) = (&self.marker.texts[kind], self.marker.texts[kind | 1].len());
        match text.len().checked_sub(name + SEPARATOR.len()) {
            Some(repeated @ MIN_MATCH..) => {
                self.tokens[lane].literals(&text[..text.len() - repeated]);
                self.tokens[lane].copy(repeated, text.len() - repeated);
            }
            _ => self.tokens[lane].literals(text),
        }
        Cursor { mark: mark + 1, offset: end, owed: gap }
    }

    /// Describes the separators from the cursor up to an offset.
    fn separators(&mut self, lane: usize, cursor: Cursor, to: u32) {
        let mut bytes = (to - cursor.offset) as usize;
        if bytes > 0 && cursor.offset == self.marks.ends[cursor.mark - 1] {
            self.tokens[lane].literals(SEPARATOR);
            bytes -= SEPARATOR.len();
        }
        if bytes > 0 {
            self.tokens[lane].copy(bytes, SEPARATOR.len());
        }
    }
}
