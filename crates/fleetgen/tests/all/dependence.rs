//! Bias that no measure of one ship on one board can show.

use std::collections::HashSet;

use fleetgen::{Format, Stats, open};
use fleetgen_core::{Board, Cell, Draw, Progress, Rules, Sampler, Seed, Spacing};

fn boards(rules: &Rules, seed: u64) -> impl Iterator<Item = Board> {
    let sampler = Sampler::uniform(rules).unwrap();
    sampler.boards(Seed(seed)).take(40_000).collect::<Vec<_>>().into_iter()
}

fn stats_of(text: String, rules: &Rules) -> Stats {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    open([file.path()]).unwrap().with_rules(rules.clone()).stats().unwrap()
}

fn ships(board: &Board) -> String {
    Format::Ships.render(board).unwrap()
}

fn grid(board: &Board) -> String {
    Format::Grid.render(board).unwrap() + "\n"
}

fn occupancy(board: &Board) -> String {
    board.cells().iter().map(|&n| if n > 0 { '1' } else { '0' }).chain(['\n']).collect()
}

fn small() -> Rules {
    Rules::new("5".parse().unwrap(), "3,A:2,B:2".parse().unwrap(), Spacing::Touch).unwrap()
}

#[test]
fn a_dataset_written_out_twice_is_biased() {
    let rules = Rules::classic();
    for write in [ships, occupancy] {
        let once: String = boards(&rules, 1).take(1000).map(|board| write(&board)).collect();
        assert_eq!(stats_of(once.clone(), &rules).uniform, Some(true));
        let stats = stats_of(once.repeat(2), &rules);
        assert_eq!(stats.repeats.observed, 1000);
        assert_eq!(stats.uniform, Some(false));
        assert!(stats.furthest.unwrap().contains("repeat"));
    }
}

#[test]
fn ships_that_are_always_parallel_are_biased() {
    let rules = Rules::classic();
    let is_parallel =
        |board: &Board| board.placements()[2].direction() == board.placements()[4].direction();
    let stats = stats_of(
        boards(&rules, 2).filter(is_parallel).take(2000).map(|board| ships(&board)).collect(),
        &rules,
    );
    assert_eq!(stats.uniform, Some(false));
    assert!(stats.furthest.unwrap().starts_with("\"Cruiser\" is parallel to \"Destroyer\""));
    // 1 less the boards of the spacing `corners` over those of `touch`.
    assert!((stats.touching.unwrap().expected.unwrap() - 0.8074).abs() < 5e-5);
}

#[test]
fn uniform_boards_pass_in_any_shape_though_they_repeat_by_chance() {
    let rules = small();
    for (seed, count) in (0..12).zip([30, 2000, 40_000].into_iter().cycle()) {
        for write in [ships, grid, occupancy] {
            let stats = stats_of(
                boards(&rules, seed).take(count).map(|board| write(&board)).collect(),
                &rules,
            );
            assert!(stats.uniform_p_value.unwrap() > 0.01, "{:?}", stats.furthest);
            let repeats = stats.repeats;
            let expected = repeats.expected.unwrap();
            assert!(
                (repeats.observed as f64 - expected).abs()
                    < 0.1 * expected + 4.0 * expected.sqrt() + 1.0
            );
        }
    }
}

#[test]
fn what_is_reported_is_what_a_plain_count_gives() {
    let rules = small();
    let touches = |board: &&Board| {
        let cells: Vec<Vec<Cell>> =
            board.ships().map(|(ship, at)| at.cells(ship.length).collect()).collect();
        let meet = |a: &[Cell], b: &[Cell]| {
            a.iter().any(|p| b.iter().any(|q| p.x.abs_diff(q.x) + p.y.abs_diff(q.y) == 1))
        };
        meet(&cells[0], &cells[1]) || meet(&cells[0], &cells[2]) || meet(&cells[1], &cells[2])
    };
    let share = |all: &[Board]| all.iter().filter(touches).count() as f64 / all.len() as f64;
    let ordered = Sampler::new(&rules.clone().into(), Draw::Ordered, &Progress::new()).unwrap();
    let every: Vec<Board> = ordered.boards(Seed(0)).collect();
    let some: Vec<Board> = boards(&rules, 3).take(3000).collect();
    let stats = stats_of(some.iter().map(ships).collect(), &rules);

    let touching = stats.touching.unwrap();
    assert_eq!(touching.observed, share(&some));
    assert!((touching.expected.unwrap() - share(&every)).abs() < 1e-12);
    let distinct: HashSet<_> = some.iter().map(Board::placements).collect();
    assert_eq!(stats.repeats.observed as usize, some.len() - distinct.len());
    let times = |at| some.iter().filter(|board| board.placements()[0] == at).count();
    let most = rules.size().placements(3).map(times).max().unwrap();
    let least = rules.size().placements(3).map(times).min().unwrap();
    assert_eq!(stats.positions[0].commonest.observed, most as f64 / 3000.0);
    assert_eq!(stats.positions[0].rarest.observed, least as f64 / 3000.0);
}

#[test]
fn repeats_are_estimated_once_there_are_too_many_boards_to_hold() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, boards: u64| {
        let dataset = fleetgen::Dataset::builder(Rules::classic()).boards(boards).seed(1);
        dataset.format(Format::Ships).build().unwrap().write(folder.path().join(name)).unwrap();
    };
    write("a.parquet", 2_500_000);
    let fair = open([folder.path()]).unwrap().stats().unwrap();
    assert_eq!(fair.uniform, Some(true));
    write("b.parquet", 10_000);
    let stats = open([folder.path()]).unwrap().stats().unwrap();
    let repeats = stats.repeats;
    assert!(!repeats.exact && (9500..10_700).contains(&repeats.observed), "{repeats:?}");
    assert_eq!(stats.uniform, Some(false));
}
