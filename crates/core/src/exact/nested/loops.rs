//! The loops, and the formula for the last three ships.

use rustc_hash::FxHashMap;

use super::turns;
use crate::exact::Tally;
use crate::exact::bits::Bits;
use crate::space::{Placed, Space};
use crate::{Error, Position, Progress, Rules, cpu};

/// A ship still to place: its kind, and its open positions as indices into the kind's list.
#[derive(Clone, Copy)]
pub(super) struct Turn<const W: usize> {
    pub kind: usize,
    pub open: Bits<W>,
}

/// A cover, and the ships that it leaves.
pub(super) struct Start<const W: usize> {
    pub cover: Vec<Placed>,
    pub turns: Vec<Turn<W>>,
}

pub(super) struct Loops<const W: usize> {
    pub rules: Rules,
    pub free: Vec<Vec<Position>>,
    /// At `a * kinds + b`, for each position of kind `a`, the positions of `b` that it rules out.
    conflicts: Vec<Vec<Bits<W>>>,
    pub starts: Vec<Start<W>>,
}

impl<const W: usize> Loops<W> {
    pub fn new(space: &Space, covers: Vec<Vec<Placed>>) -> Self {
        let (size, kinds) = (space.rules.size(), space.free.len());
        let on_cell = |kind: usize| {
            let mut lists = vec![Vec::new(); size.area()];
            for (index, position) in space.free[kind].iter().enumerate() {
                position
                    .cells(space.length(kind))
                    .for_each(|cell| lists[size.index(cell)].push(index));
            }
            lists.into_iter().map(Bits::of).collect()
        };
        let on_cell: Vec<Vec<Bits<W>>> = (0..kinds).map(on_cell).collect();
        let ruled_out = |(kind, position): Placed, other: usize| {
            let zone = space.rules.zone(position, space.length(kind)).cells();
            zone.fold(Bits::EMPTY, |all, cell| all | on_cell[other][size.index(cell)])
        };
        let conflicts = (0..kinds * kinds).map(|pair| {
            let (a, b) = (pair / kinds, pair % kinds);
            space.free[a].iter().map(|&position| ruled_out((a, position), b)).collect()
        });
        let mut known = FxHashMap::default();
        let starts = covers.into_iter().map(|cover| {
            let turns = turns(space, &cover).into_iter().map(|kind| {
                let open = cover.iter().fold(Bits::below(space.free[kind].len()), |open, &ship| {
                    open - *known.entry((ship, kind)).or_insert_with(|| ruled_out(ship, kind))
                });
                Turn { kind, open }
            });
            Start { turns: turns.collect(), cover }
        });
        let (rules, free) = (space.rules.clone(), space.free.clone());
        Self { rules, free, conflicts: conflicts.collect(), starts: starts.collect() }
    }

    #[inline(always)]
    fn conflicts(&self, placed: usize, other: usize) -> &[Bits<W>] {
        &self.conflicts[placed * self.free.len() + other]
    }

    /// What is left of a turn once a ship of `kind` lies at `index`. A twin must come after it.
    #[inline(always)]
    pub fn after(&self, turn: Turn<W>, kind: usize, index: usize) -> Turn<W> {
        let open = turn.open - self.conflicts(kind, turn.kind)[index];
        Turn { open: if turn.kind == kind { open - Bits::below(index) } else { open }, ..turn }
    }

    /// Visits each way to place all but the last three ships, in rank order, with the start's
    /// index, the indices placed and the turns left.
    pub fn each_tail(
        &self,
        progress: &Progress,
        mut visit: impl FnMut(usize, &[usize], &[Turn<W>]),
    ) -> Result<(), Error> {
        for (number, start) in self.starts.iter().enumerate() {
            let mut visit = |placed: &[usize], tail: &[Turn<W>]| visit(number, placed, tail);
            self.descend(&start.turns, &mut Vec::new(), progress, &mut visit)?;
        }
        Ok(())
    }

    fn descend(
        &self,
        turns: &[Turn<W>],
        placed: &mut Vec<usize>,
        progress: &Progress,
        visit: &mut impl FnMut(&[usize], &[Turn<W>]),
    ) -> Result<(), Error> {
        progress.check()?;
        if turns.iter().any(|turn| turn.open.is_empty()) {
            return Ok(());
        }
        let Some((first, rest)) = turns.split_first().filter(|(_, rest)| rest.len() >= 3) else {
            visit(placed, turns);
            return Ok(());
        };
        let (mut next, mut result) = (rest.to_vec(), Ok(()));
        first.open.find(|index| {
            next.iter_mut()
                .zip(rest)
                .for_each(|(n, &turn)| *n = self.after(turn, first.kind, index));
            placed.push(index);
            result = self.descend(&next, placed, progress, visit);
            placed.pop();
            result.is_err()
        });
        result
    }

    /// For each open position of `a`, the ways to place `b` and `c`, with twins told apart.
    #[inline(always)]
    fn completions(&self, [a, b, c]: [Turn<W>; 3], mut visit: impl FnMut(usize, u64)) {
        let (a_b, a_c) = (self.conflicts(a.kind, b.kind), self.conflicts(a.kind, c.kind));
        let (b_c, c_b) = (self.conflicts(b.kind, c.kind), self.conflicts(c.kind, b.kind));
        let (mut degrees, mut clashes) = ([[0u16; 64]; W], 0);
        let degrees = degrees.as_flattened_mut();
        c.open.each(
            #[inline(always)]
            |at| {
                degrees[at] = (c_b[at] & b.open).len() as u16;
                clashes += u64::from(degrees[at]);
            },
        );
        a.open.each(
            #[inline(always)]
            |at| {
                let (b_left, c_left) = (b.open - a_b[at], c.open - a_c[at]);
                // The clashing pairs that remain: all, less those that lost either member.
                let mut left = clashes;
                (c.open & a_c[at]).each(|lost| left -= u64::from(degrees[lost]));
                (b.open & a_b[at]).each(
                    #[inline(always)]
                    |lost| left -= (b_c[lost] & c_left).len(),
                );
                visit(at, b_left.len() * c_left.len() - left);
            },
        );
    }

    /// For each open position of ship `role` of a tail, the ways to place the others, with twins
    /// told apart.
    #[inline]
    pub fn ways(&self, tail: &[Turn<W>], role: usize, mut visit: impl FnMut(usize, u64)) {
        let turn = |later: usize| tail[(role + later) % tail.len()];
        cpu::tuned(
            #[inline(always)]
            || match tail.len() {
                // The longer ship has fewer positions to lose, so it takes the dearer loop.
                3 if role == 1 => self.completions([turn(0), turn(2), turn(1)], &mut visit),
                3 => self.completions([turn(0), turn(1), turn(2)], &mut visit),
                2 => {
                    let conflicts = self.conflicts(turn(0).kind, turn(1).kind);
                    turn(0).open.each(|at| visit(at, (turn(1).open - conflicts[at]).len()));
                }
                _ => turn(0).open.each(|at| visit(at, 1)),
            },
        );
    }

    /// The boards that complete a tail.
    pub fn boards(&self, tail: &[Turn<W>]) -> u64 {
        let mut ways = u64::from(tail.is_empty());
        if !tail.is_empty() {
            self.ways(tail, 0, |_, more| ways += more);
        }
        ways / orders(tail)
    }

    pub fn count(&self, progress: &Progress) -> Result<u128, Error> {
        let mut count = 0;
        self.each_tail(progress, |_, _, tail| count += u128::from(self.boards(tail)))?;
        Ok(count)
    }

    pub fn tally(&self, progress: &Progress) -> Result<Tally, Error> {
        /// A multiple of every result of `orders`.
        const SCALE: u64 = 6;
        let mut tally = Tally::new(&self.rules);
        let mut scaled: Vec<Vec<u128>> = self.free.iter().map(|free| vec![0; free.len()]).collect();
        let mut by_start = vec![0u128; self.starts.len()];
        self.each_tail(progress, |start, placed, tail| {
            let (weight, mut ways) = (SCALE / orders(tail), 1);
            for (role, turn) in tail.iter().enumerate() {
                let counts = &mut scaled[turn.kind];
                ways = 0;
                self.ways(tail, role, |at, more| {
                    counts[at] += u128::from(more * weight);
                    ways += more;
                });
            }
            for (turn, &at) in self.starts[start].turns.iter().zip(placed) {
                scaled[turn.kind][at] += u128::from(ways * weight);
            }
            by_start[start] += u128::from(ways / orders(tail));
        })?;
        for (start, boards) in self.starts.iter().zip(by_start) {
            start.cover.iter().for_each(|&(kind, position)| tally.add(kind, position, boards));
            tally.boards += boards;
        }
        for (kind, (free, counts)) in self.free.iter().zip(scaled).enumerate() {
            free.iter().zip(counts).for_each(|(&at, n)| tally.add(kind, at, n / u128::from(SCALE)));
        }
        Ok(tally)
    }
}

/// The orders in which the ships of a tail reach the same board.
fn orders<const W: usize>(tail: &[Turn<W>]) -> u64 {
    [1, 2, 6][tail.windows(2).filter(|pair| pair[0].kind == pair[1].kind).count()]
}
