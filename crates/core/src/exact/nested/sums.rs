//! Counts boards, in total and by placement. Loops place the first ships, and a formula counts the
//! others, which are called the tail.

use super::loops::{Loops, Pending, TAIL};
use super::quartet::Quartet;
use super::tail::orders;
use crate::exact::Tally;
use crate::{Error, Progress};

/// The last four ships can be listed in up to 4! orders. Scaling by 24 keeps each order's share an
/// integer.
const SCALE: u64 = 24;

/// For each kind and each free placement, the number of boards with a ship of that kind there,
/// multiplied by [`SCALE`].
struct ScaledCounts(Vec<Vec<u128>>);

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

    /// Tallies every board. A ship that is placed before a tail is in all of that tail's boards.
    pub fn tally(&self, progress: &Progress) -> Result<Tally, Error> {
        let mut quartet = Quartet::new(self);
        let longest_tail = TAIL + usize::from(quartet.is_some());
        let mut scaled = ScaledCounts(self.free.iter().map(|free| vec![0; free.len()]).collect());
        let mut boards_by_start = vec![0u128; self.starts.len()];
        // Progress counts the iterations of the outermost loops.
        let with_loops = self.starts.iter().filter(|start| start.pending.len() > longest_tail);
        progress.expect(with_loops.map(|start| start.pending[0].open.len()).sum());
        let mut last_iteration = None;
        self.each_tail_of(longest_tail, progress, |start, chosen, tail| {
            let completions = match (tail.try_into(), &mut quartet) {
                (Ok(four), Some(quartet)) => scaled.add_four(quartet, four),
                _ => scaled.add_few(self, tail),
            };
            for (ship, &at) in self.starts[start].pending.iter().zip(chosen) {
                scaled.0[ship.kind][at] += u128::from(completions * (SCALE / orders(tail)));
            }
            boards_by_start[start] += u128::from(completions / orders(tail));
            let turn = chosen.first().map(|&first| (start, first));
            progress.advance(
                (turn.is_some() && std::mem::replace(&mut last_iteration, turn) != turn).into(),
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
            for (&placement, scaled) in free.iter().zip(&scaled.0[kind]) {
                tally.add(kind, placement, scaled / u128::from(SCALE));
            }
        }
        Ok(tally)
    }
}

impl ScaledCounts {
    /// Runs the formula once for each ship of a tail, to learn where that ship lies. It returns the
    /// completions.
    fn add_few<const W: usize>(&mut self, loops: &Loops<W>, tail: &[Pending<W>]) -> u64 {
        let weight = SCALE / orders(tail);
        // An empty tail has one completion. Otherwise each of its ships finds the same total.
        let mut completions = 1;
        for (which, ship) in tail.iter().enumerate() {
            let scaled = &mut self.0[ship.kind];
            completions = 0;
            loops.each_completion_count(tail, which, |at, ways| {
                scaled[at] += u128::from(ways * weight);
                completions += ways;
            });
        }
        completions
    }

    /// The same for four ships. Each run of the formula tallies two of them. Ships of one kind
    /// have the same
    /// tally, so one run is enough if there are at most two kinds.
    fn add_four<const W: usize>(&mut self, quartet: &mut Quartet<W>, tail: [Pending<W>; 4]) -> u64 {
        let weight = SCALE / orders(&tail);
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
                for (scaled, ways) in self.0[ship.kind].iter_mut().zip(&ways) {
                    *scaled += u128::from(ways * twins * weight);
                }
                completions = ways.iter().sum();
            }
        }
        completions
    }
}
