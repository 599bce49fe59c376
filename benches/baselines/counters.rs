//! The plain ways to count 10x10 boards. They are compiled for the same instructions as fleetgen.
//!
//! Usage: `baseline count | heatmap | russian | german`

use fleetgen_core::bitboard::ones;
use fleetgen_core::cpu::tuned;
use rustc_hash::FxHashMap;

const SIDE: usize = 10;

/// A set of the placements of one ship.
type Set = [u64; 3];

fn placements(length: usize) -> Vec<u128> {
    let mask =
        |first: usize, step: usize| (0..length).fold(0, |mask, k| mask | 1 << (first + k * step));
    let across =
        (0..SIDE * SIDE).filter(|cell| cell % SIDE + length <= SIDE).map(|cell| mask(cell, 1));
    across.chain((0..SIDE * (SIDE + 1 - length)).map(|cell| mask(cell, SIDE))).collect()
}

/// Runs a block for each member of a set.
macro_rules! each {
    ($member:ident in $set:expr, $body:block) => {
        for (word, bits) in $set.into_iter().enumerate() {
            for $member in ones(bits).map(|bit| 64 * word + bit) $body
        }
    };
}

/// Nested loops over bitsets of compatible placements, with a bit count for the last ship.
/// Returns the number of `classic` boards, and if wanted the number that cover each cell.
#[inline(always)]
fn nested<const OCCUPANCY: bool>() -> (u64, Vec<u64>) {
    let ships = [5, 4, 3, 3, 2].map(placements);
    let fitting = |mask: u128, others: &[u128]| {
        let mut set: Set = [0; 3];
        (0..others.len())
            .filter(|&at| others[at] & mask == 0)
            .for_each(|at| set[at / 64] |= 1 << (at % 64));
        set
    };
    let fits = ships.each_ref().map(|own| {
        own.iter()
            .map(|&mask| ships.each_ref().map(|others| fitting(mask, others)))
            .collect::<Vec<_>>()
    });
    let and = |a: Set, b: Set| [a[0] & b[0], a[1] & b[1], a[2] & b[2]];
    let size = |set: Set| set.iter().map(|word| u64::from(word.count_ones())).sum::<u64>();
    let mut total = 0;
    let mut through = [[0u64; 192]; 5];
    for a in 0..ships[0].len() {
        each!(b in fits[0][a][1], {
            let [third, fourth, fifth] = [2, 3, 4].map(|ship| and(fits[0][a][ship], fits[1][b][ship]));
            each!(c in third, {
                let fourth = and(fourth, fits[2][c][3]);
                let fifth = and(fifth, fits[2][c][4]);
                let mut boards = 0;
                each!(d in fourth, {
                    let ways = size(and(fifth, fits[3][d][4]));
                    boards += ways;
                    through[3][d] += if OCCUPANCY { ways } else { 0 };
                });
                total += boards;
                if OCCUPANCY {
                    each!(e in fifth, { through[4][e] += size(and(fourth, fits[4][e][3])) });
                    [a, b, c].into_iter().enumerate().for_each(|(ship, at)| through[ship][at] += boards);
                }
            });
        });
    }
    let pairs = || ships.iter().zip(&through).flat_map(|(masks, counts)| masks.iter().zip(counts));
    (
        total,
        (0..SIDE * SIDE)
            .map(|cell| pairs().map(|(mask, boards)| (mask >> cell & 1) as u64 * boards).sum())
            .collect(),
    )
}

/// In a profile, each column has 4 bits: 0, the length so far of a run down, or this.
const ACROSS: u64 = 15;

/// The profile after a row, and the ships that it ends, at 4 bits for each length.
fn after(profile: u64, row: u32, longest: u64) -> Option<(u64, u32)> {
    let mut next = 0;
    let mut ended = 0;
    for x in 0..SIDE {
        let above = |x: usize| profile >> (4 * x) & 15;
        let beside = (row << 1 | row >> 1) >> x & 1 == 1;
        if row >> x & 1 == 0 {
            ended += if (1..ACROSS).contains(&above(x)) { 1 << (4 * above(x)) } else { 0 };
        } else if above(x + 1) > 0 || (x > 0 && above(x - 1) > 0) || above(x) >= longest {
            return None;
        } else if beside {
            let length = if row << 1 >> x & 1 == 0 { (row >> x).trailing_ones() } else { 0 };
            if u64::from(length) > longest {
                return None;
            }
            (next, ended) =
                (next | ACROSS << (4 * x), ended + if length > 0 { 1 << (4 * length) } else { 0 });
        } else {
            next |= (above(x) + 1) << (4 * x);
        }
    }
    Some((next, ended))
}

/// A row-by-row program over (column profile, ships used), for ships that lie apart.
fn by_rows(lengths: &[u32]) -> u64 {
    const GUARD: u32 = 0x8888_8888;
    let fleet = lengths.iter().map(|length| 1 << (4 * length)).sum::<u32>();
    let longest = lengths[0].into();
    let within = |used: u32| ((fleet | GUARD) - used) & GUARD == GUARD;
    // Each profile has a count for every set of ships used, and each move a list of those it joins.
    let used: Vec<u32> = (0..=fleet).filter(|&used| used & GUARD == 0 && within(used)).collect();
    let pairs = |ended: &u32| {
        (0..used.len())
            .filter_map(|from| Some((from, used.binary_search(&(used[from] + ended)).ok()?)))
            .collect()
    };
    let joins: Vec<Vec<(usize, usize)>> = used.iter().map(pairs).collect();
    let mut moves: FxHashMap<u64, Vec<(u64, usize)>> = FxHashMap::default();
    let mut ways = FxHashMap::from_iter([(
        0,
        used.iter().map(|&used| u64::from(used == 0)).collect::<Vec<_>>(),
    )]);
    for _ in 0..SIDE {
        let mut next: FxHashMap<u64, Vec<u64>> = FxHashMap::default();
        for (profile, counts) in ways {
            let rows = || {
                let above = (0..SIDE)
                    .fold(0, |above, x| above | u32::from(profile >> (4 * x) & 15 > 0) << x);
                let clear = (0..1 << SIDE).filter(|row| row & (above << 1 | above >> 1) == 0);
                let steps = clear.filter_map(|row| after(profile, row, longest));
                steps
                    .filter_map(|(profile, ended)| {
                        Some((profile, used.binary_search(&ended).ok()?))
                    })
                    .collect()
            };
            for &(profile, ended) in moves.entry(profile).or_insert_with(rows).iter() {
                let later = next.entry(profile).or_insert_with(|| vec![0; used.len()]);
                joins[ended].iter().for_each(|&(from, to)| later[to] += counts[from]);
            }
        }
        next.retain(|_, counts| counts.iter().any(|&count| count > 0));
        ways = next;
    }
    let whole = |(&profile, counts): (_, &Vec<u64>)| {
        Some(counts[used.binary_search(&fleet.checked_sub(after(profile, 0, longest)?.1)?).ok()?])
    };
    ways.iter().filter_map(whole).sum()
}

#[allow(clippy::redundant_closure, reason = "only an inlined closure gets the instructions")]
fn main() {
    match std::env::args().nth(1).as_deref() {
        Some("count") => println!(
            "{}",
            tuned(
                #[inline(always)]
                || nested::<false>()
            )
            .0
        ),
        Some("heatmap") => println!(
            "{:?}",
            tuned(
                #[inline(always)]
                || nested::<true>()
            )
            .1
        ),
        Some("russian") => println!("{}", by_rows(&[4, 3, 3, 2, 2, 2, 1, 1, 1, 1])),
        Some("german") => println!("{}", by_rows(&[5, 4, 4, 3, 3, 3, 2, 2, 2, 2])),
        _ => eprintln!("usage: baseline count | heatmap | russian | german"),
    }
}
