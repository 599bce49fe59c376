//! The formula for the last three ships.
//!
//! A *completion* is a way to place the ships of a tail, with twins told apart.

use super::loops::{Loops, Pending};
use crate::cpu;

/// How many completions of a tail are the same board: the orders of its twins.
pub(super) fn orders<const W: usize>(tail: &[Pending<W>]) -> u64 {
    // Twins are neighbours in a tail.
    tail.chunk_by(|one, next| one.kind == next.kind)
        .flat_map(|twins| 1..=twins.len() as u64)
        .product()
}

impl<const W: usize> Loops<W> {
    /// Visits each open placement of `a`, with the ways to place `b` and `c` beside it. The
    /// [example](super) draws this.
    #[inline(always)]
    pub fn three_ships(&self, [a, b, c]: [Pending<W>; 3], mut visit: impl FnMut(usize, u64)) {
        let a_rules_out_b = self.conflicts(a.kind, b.kind);
        let a_rules_out_c = self.conflicts(a.kind, c.kind);
        let b_rules_out_c = self.conflicts(b.kind, c.kind);
        let c_rules_out_b = self.conflicts(c.kind, b.kind);

        let mut degrees = [[0u16; 64]; W];
        let degrees = degrees.as_flattened_mut();
        let mut all_clashes = 0;
        c.open.each(
            #[inline(always)]
            |at| {
                degrees[at] = (c_rules_out_b[at] & b.open).len() as u16;
                all_clashes += u64::from(degrees[at]);
            },
        );

        a.open.each(
            #[inline(always)]
            |at| {
                let b_kept = b.open - a_rules_out_b[at];
                let c_kept = c.open - a_rules_out_c[at];
                let mut clashes = all_clashes;
                let c_lost = c.open & a_rules_out_c[at];
                c_lost.each(|lost| clashes -= u64::from(degrees[lost]));
                // A clash that lost both its placements has just been taken off.
                let b_lost = b.open & a_rules_out_b[at];
                b_lost.each(
                    #[inline(always)]
                    |lost| clashes -= (b_rules_out_c[lost] & c_kept).len(),
                );
                visit(at, b_kept.len() * c_kept.len() - clashes);
            },
        );
    }

    /// Visits each open placement of `tail[which]`, with the completions that have it there.
    #[inline]
    pub fn each_completion_count(
        &self,
        tail: &[Pending<W>],
        which: usize,
        mut visit: impl FnMut(usize, u64),
    ) {
        cpu::tuned(
            #[inline(always)]
            || match tail {
                [first, second, third] => {
                    // Of the other two, the earlier is usually the longer. It has fewer placements
                    // to lose, so it takes the role of `b`, which costs more.
                    let ships = match which {
                        0 => [*first, *second, *third],
                        1 => [*second, *first, *third],
                        _ => [*third, *first, *second],
                    };
                    self.three_ships(ships, &mut visit);
                }
                [_, _] => {
                    let ship = &tail[which];
                    let other = &tail[1 - which];
                    let conflicts = self.conflicts(ship.kind, other.kind);
                    ship.open.each(|at| visit(at, (other.open - conflicts[at]).len()));
                }
                _ => tail[which].open.each(|at| visit(at, 1)),
            },
        );
    }

    /// The boards that complete a tail.
    pub fn boards(&self, tail: &[Pending<W>]) -> u64 {
        if tail.is_empty() {
            return 1;
        }
        let mut completions = 0;
        self.each_completion_count(tail, 0, |_, ways| completions += ways);
        completions / orders(tail)
    }
}
