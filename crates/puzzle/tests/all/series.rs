//! A series is a function of its plan, its seed and an index.

use std::collections::HashSet;
use std::ops::Range;

use fleetgen_core::{Cell, Progress, Seed};
use fleetgen_puzzle::{Difficulty, Error, Generator, Grid, Limit, Plan, Puzzle, Series, Workers};

fn series(size: &str, fleet: &[usize], unique: bool) -> Series {
    let mut plan = Plan::new(size.parse().unwrap(), Difficulty::Easy);
    plan.fleet = Some(fleet.into());
    plan.unique = unique;
    Series::new(&plan, Seed(6), &Progress::new()).unwrap()
}

/// The lines of some records, and how the run ended.
fn lines(series: &Series, indices: Range<u64>, threads: usize) -> (Vec<String>, Result<(), Error>) {
    let mut lines = Vec::new();
    let workers = Workers::new(Some(threads)).unwrap();
    let ended = series.each(indices, workers, &Progress::new(), |record| {
        lines.push(record.to_line());
        Ok(())
    });
    (lines, ended)
}

/// The least picture of a solution and its revealed cells, over all turns and reflections. With no
/// hidden count, those settle the clues.
fn least_picture(puzzle: &Puzzle, solution: &Grid) -> Vec<Vec<(bool, bool)>> {
    let cell = |x, y| {
        let cell = Cell { x, y };
        (solution.get(cell) == fleetgen_puzzle::Mark::Ship, puzzle.hint(cell).is_some())
    };
    let size = puzzle.size();
    let row = |y| (0..size.width() as u8).map(|x| cell(x, y)).collect();
    let mut picture: Vec<Vec<_>> = (0..size.height() as u8).map(row).collect();
    let mut pictures = Vec::new();
    for _ in 0..4 {
        let turned_row = |x| picture.iter().rev().map(|row: &Vec<_>| row[x]).collect();
        picture = (0..picture[0].len()).map(turned_row).collect();
        pictures.push(picture.iter().rev().cloned().collect());
        pictures.push(picture.clone());
    }
    pictures.into_iter().min().unwrap()
}

#[test]
fn a_record_is_the_same_however_it_is_reached() {
    let progress = Progress::new();
    for unique in [false, true] {
        let (all, ended) = lines(&series("5", &[3, 2, 1], unique), 0..120, 1);
        assert_eq!((all.len(), ended), (120, Ok(())));
        let fresh = series("5", &[3, 2, 1], unique);
        assert_eq!(lines(&fresh, 70..110, 3).0, all[70..110]);
        for index in [90, 3, 119] {
            assert_eq!(fresh.line(index as u64, &progress).unwrap(), all[index]);
        }
        let prepared = series("5", &[3, 2, 1], unique);
        prepared.prepare(100, Workers::new(Some(3)).unwrap(), &progress).unwrap();
        assert_eq!(prepared.line(101, &progress).unwrap(), all[101]);
    }
}

#[test]
fn a_unique_series_is_the_first_of_each_kind_until_the_supply_runs_out() {
    for (size, fleet) in [("4", &[2, 1, 1][..]), ("5x3", &[3, 1])] {
        let generator = Generator::new(size.parse().unwrap(), fleet, &Progress::new()).unwrap();
        let mut seen = HashSet::new();
        let mut first_ids = Vec::new();
        for index in 0..10_000 {
            let (puzzle, solution) = generator
                .puzzle(Difficulty::Easy.into(), Seed(6), index, Limit::default())
                .unwrap();
            if seen.insert(least_picture(&puzzle, &solution)) {
                first_ids.push(puzzle.id);
            }
        }
        let unique = series(size, fleet, true);
        let (lines, ended) = lines(&unique, 0..5000, 2);
        let ids: Vec<String> = lines.iter().map(|line| crate::read(line).id).collect();
        assert_eq!(ids, first_ids);
        let exhausted = Error::Exhausted { found: ids.len() as u64, repeats: 1000 };
        assert_eq!(ended, Err(exhausted.clone()));
        assert_eq!(unique.line(4999, &Progress::new()), Err(exhausted));
        assert_eq!(unique.line(ids.len() as u64 - 1, &Progress::new()).ok().as_ref(), lines.last());
    }
}

#[test]
fn a_series_has_an_end() {
    let progress = Progress::new();
    let plain = series("5", &[2, 1], false);
    assert!(plain.line(u64::MAX - 1, &progress).unwrap().contains(&u64::MAX.to_string()));
    assert_eq!(plain.line(u64::MAX, &progress), Err(Error::PastTheEnd { most: u64::MAX }));
    let most = Series::MOST_UNIQUE;
    assert_eq!(series("5", &[2, 1], true).range(most, 1), Err(Error::PastTheEnd { most }));
}
