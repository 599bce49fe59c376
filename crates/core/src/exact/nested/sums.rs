//! Counts and tallies, as sums over the tails.

use super::loops::{Loops, Pending, TAIL};
use super::quartet::Quartet;
use super::tail::orders;
use crate::exact::Tally;
use crate::{Error, Progress};

/// Boards are summed in these parts, since a board is up to so many completions of a tail.
const PARTS: u64 = 24;

/// For each kind and each free placement, the parts of boards with such a ship there.
struct Parts(Vec<Vec<u128>>);

impl<const W: usize> Loops<W> {
    pub fn count(&self, progress: &Progress) -> Result<u128, Error> {
        let mut quartet = Quartet::new(self);
        let mut count = 0;
        self.each_tail_of(TAIL + usize::from(quartet.is_some()), progress, |_, _, tail| {
            count += u128::from(match (tail.try_into(), &mut quartet) {
                (Ok(four), Some(quartet)) => {
                    quartet.completions(four)[0].iter().sum::<u64>() / orders(tail)
                }
                _ => self.boards(tail),
            });
        })?;
        Ok(count)
    }

    /// The ships placed before a tail are in every one of its boards.
    pub fn tally(&self, progress: &Progress) -> Result<Tally, Error> {
        let mut quartet = Quartet::new(self);
        let longest_tail = TAIL + usize::from(quartet.is_some());
        let mut parts = Parts(self.free.iter().map(|free| vec![0; free.len()]).collect());
        let mut boards_by_start = vec![0u128; self.starts.len()];
        // Progress goes by the turns of the outermost loops.
        let with_loops = self.starts.iter().filter(|start| start.pending.len() > longest_tail);
        progress.expect(with_loops.map(|start| start.pending[0].open.len()).sum());
        let mut last_turn = None;
        self.each_tail_of(longest_tail, progress, |start, chosen, tail| {
            let completions = match (tail.try_into(), &mut quartet) {
                (Ok(four), Some(quartet)) => parts.add_four(quartet, four),
                _ => parts.add_few(self, tail),
            };
            for (ship, &at) in self.starts[start].pending.iter().zip(chosen) {
                parts.0[ship.kind][at] += u128::from(completions * (PARTS / orders(tail)));
            }
            boards_by_start[start] += u128::from(completions / orders(tail));
            let turn = chosen.first().map(|&first| (start, first));
            progress.advance(
                (turn.is_some() && std::mem::replace(&mut last_turn, turn) != turn).into(),
                0,
            );
        })?;

        let mut tally = Tally::new(&self.rules);
        for (start, boards) in self.starts.iter().zip(boards_by_start) {
            tally.boards += boards;
            for ship in &start.cover {
                tally.add(ship.kind, ship.placement, boards);
            }
        }
        for (kind, free) in self.free.iter().enumerate() {
            for (&placement, parts) in free.iter().zip(&parts.0[kind]) {
                tally.add(kind, placement, parts / u128::from(PARTS));
            }
        }
        Ok(tally)
    }
}

impl Parts {
    /// Runs the formula once for each ship of a tail, to learn where that ship lies. It returns the
    /// completions.
    fn add_few<const W: usize>(&mut self, loops: &Loops<W>, tail: &[Pending<W>]) -> u64 {
        let weight = PARTS / orders(tail);
        // An empty tail has one completion. Otherwise each of its ships finds the same total.
        let mut completions = 1;
        for (which, ship) in tail.iter().enumerate() {
            let parts = &mut self.0[ship.kind];
            completions = 0;
            loops.each_completion_count(tail, which, |at, ways| {
                parts[at] += u128::from(ways * weight);
                completions += ways;
            });
        }
        completions
    }

    /// The same for four ships, of which each run of the formula places two. Twins lie alike, so
    /// one run does for two kinds.
    fn add_four<const W: usize>(&mut self, quartet: &mut Quartet<W>, tail: [Pending<W>; 4]) -> u64 {
        let weight = PARTS / orders(&tail);
        let [first, second, third, fourth] = tail;
        let kinds = tail.chunk_by(|one, next| one.kind == next.kind).count();
        let runs: &[[Pending<W>; 4]] = match kinds {
            1 | 2 => &[[first, fourth, third, second]],
            _ => &[[first, second, fourth, third], [third, fourth, second, first]],
        };
        let mut done = Vec::new();
        let mut completions = 0;
        for &run in runs {
            for (ship, ways) in run.iter().zip(quartet.completions(run)) {
                if done.contains(&ship.kind) {
                    continue;
                }
                done.push(ship.kind);
                let twins = tail.iter().filter(|other| other.kind == ship.kind).count() as u64;
                for (parts, ways) in self.0[ship.kind].iter_mut().zip(&ways) {
                    *parts += u128::from(ways * twins * weight);
                }
                completions = ways.iter().sum();
            }
        }
        completions
    }
}
