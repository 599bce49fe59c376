use std::collections::{BTreeMap, BTreeSet};

use fleetgen_core::{
    Batch, Board, Draw, Error, Game, Method, Progress, Rules, Sampler, Seed, Split,
};

use crate::brute::{Layout, layout, layouts, rules, surprise};

type Occupancy = BTreeSet<(i32, i32)>;

fn within(rules: &Rules, draw: Draw, split: Split) -> Result<Sampler, Error> {
    let progress = Progress::new();
    Sampler::new(&Game::new(rules), draw, &progress)?.within(Some(split), &progress)
}

fn every_board(rules: &Rules) -> Vec<Board> {
    let ordered = Sampler::new(&Game::new(rules), Draw::Ordered, &Progress::new()).unwrap();
    ordered.boards(Seed(0)).collect()
}

/// The cells of a layout under each rotation and reflection that keeps the board's shape.
fn orbit(layout: &Layout, rules: &Rules) -> BTreeSet<Occupancy> {
    let shape = (rules.size().width() as i32, rules.size().height() as i32);
    let mut cells: Occupancy = layout.iter().flat_map(|(_, cells)| cells.clone()).collect();
    let (mut width, mut height) = shape;
    let mut images = BTreeSet::new();
    for _ in 0..4 {
        cells = cells.iter().map(|&(x, y)| (height - 1 - y, x)).collect();
        std::mem::swap(&mut width, &mut height);
        if (width, height) == shape {
            images.insert(cells.iter().map(|&(x, y)| (width - 1 - x, y)).collect());
            images.insert(cells.clone());
        }
    }
    images
}

#[test]
fn no_two_splits_share_a_board_under_any_symmetry() {
    for (size, fleet, orbits) in [("5", "3,2,2", Some(1418)), ("6x4", "3,2,1", None)] {
        let rules = rules(size, fleet, "touch");
        let mut split_of_orbit = BTreeMap::new();
        for board in every_board(&rules) {
            let split = Split::of(&board);
            let first = split_of_orbit.entry(orbit(&layout(&board), &rules)).or_insert(split);
            assert_eq!(*first, split, "{board}");
        }
        assert!(orbits.is_none_or(|orbits| orbits == split_of_orbit.len()));
    }
}

#[test]
fn the_splits_cover_every_board_and_each_is_uniform() {
    let rules = rules("5", "3,2,2", "touch");
    let all = every_board(&rules);
    let mut covered = BTreeSet::new();
    for &split in Split::ALL {
        let own: BTreeSet<Layout> =
            all.iter().filter(|board| Split::of(board) == split).map(layout).collect();
        let sampler = within(&rules, Draw::Uniform, split).unwrap();
        let draws = || sampler.boards(Seed(1)).take(16 * own.len());
        assert!(surprise(&own, draws()) < 4.0, "{split}");
        covered.extend(draws().map(|board| layout(&board)));
    }
    assert_eq!(covered, layouts(&rules));
}

#[test]
fn the_shares_are_90_5_and_5_on_boards_of_any_size() {
    for size in ["8", "10", "11x9", "12", "40x7"] {
        let sampler = Sampler::uniform(&rules(size, "5,4,3,3,2", "touch")).unwrap();
        let splits: Vec<Split> =
            sampler.boards(Seed(3)).take(20_000).map(|board| Split::of(&board)).collect();
        for (split, share) in [(Split::Train, 0.9), (Split::Validation, 0.05), (Split::Test, 0.05)]
        {
            let found = splits.iter().filter(|&&own| own == split).count() as f64 / 20_000.0;
            assert!((found - share).abs() < 0.008, "{size} {split} {found}");
            assert_eq!(split.share(), share);
        }
    }
}

#[test]
fn any_range_of_a_split_is_a_slice_of_its_stream_and_stays_in_it() {
    for (rules, draw, method) in [
        (Rules::classic(), Draw::Uniform, Method::Rejection),
        (rules("13x12", "4,3,3", "apart"), Draw::Uniform, Method::Rejection),
        (rules("6", "3,3,2,2,1,1", "apart"), Draw::Uniform, Method::Tables),
        (Rules::classic(), Draw::Sequential, Method::Sequential),
    ] {
        for &split in Split::ALL {
            let sampler = within(&rules, draw, split).unwrap();
            assert_eq!(sampler.method(), method);
            let stream: Vec<Board> = sampler.boards(Seed(5)).take(600).collect();
            assert!(stream.iter().all(|board| Split::of(board) == split));
            let mut batch = Batch::new(&rules);
            for range in [0..1, 255..257, 17..600, 40..40] {
                sampler.fill(Seed(5), range.clone(), &mut batch, &Progress::new()).unwrap();
                let expected = stream[range.start as usize..range.end as usize].iter();
                assert!(batch.iter().eq(expected.map(Board::placements)), "{rules} {range:?}");
            }
        }
    }
}

#[test]
fn a_split_refuses_exhaustive_draws_and_rules_that_leave_it_empty() {
    for draw in [Draw::Unique, Draw::Ordered] {
        let refusal = within(&rules("5", "3,2", "touch"), draw, Split::Train).err();
        assert_eq!(refusal, Some(Error::SplitNeedsDraws));
    }
    let one_board = rules("5x1", "5", "touch");
    let own = Split::of(&every_board(&one_board)[0]);
    for &split in Split::ALL {
        let refusal = within(&one_board, Draw::Uniform, split).err();
        assert_eq!(refusal, (split != own).then_some(Error::EmptySplit(split)));
    }
}
