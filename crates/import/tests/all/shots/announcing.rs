//! Each way of announcing, in logs and in grids, against a replay on every board.

use fleetgen_core::random::{Purpose, Rng};
use fleetgen_core::{
    Announce, Board, Cell, Draw, Fleet, Game, Progress, Rules, Sampler, Seed, Ship, Size, Spacing,
    Tally, tally,
};
use fleetgen_import::GameText;

use super::read;

/// The ship on a cell, and whether some shots have struck all of it.
fn struck<'a>(board: &'a Board, cell: Cell, shots: &[Cell]) -> Option<(&'a Ship, bool)> {
    let (ship, at) =
        board.ships().find(|(ship, at)| at.cells(ship.length).any(|own| own == cell))?;
    Some((ship, at.cells(ship.length).all(|own| shots.contains(&own))))
}

fn log(board: &Board, shots: &[Cell], announce: Announce) -> String {
    let line = |turn: usize| {
        let answer = match (struck(board, shots[turn], &shots[..=turn]), announce) {
            (None, _) => "miss".into(),
            (Some((ship, false)), Announce::All) => format!("hit {}", ship.name),
            (Some((_, false)), _) | (_, Announce::Hits) => "hit".into(),
            (_, Announce::Sinkings) => "sunk".into(),
            (Some((ship, _)), Announce::Lengths) => format!("sunk {}", ship.length),
            (Some((ship, _)), _) => format!("sunk {}", ship.name),
        };
        format!("{} {answer}\n", shots[turn])
    };
    (0..shots.len()).map(line).collect()
}

fn grid(board: &Board, shots: &[Cell], announce: Announce) -> String {
    let size = board.rules().size();
    let sign = |cell: Cell| {
        let sign = match (struck(board, cell, shots), announce) {
            _ if !shots.contains(&cell) => ".",
            (None, _) => "o",
            (_, Announce::Hits) => "x",
            (Some((_, true)), _) => "s",
            (Some((ship, _)), Announce::All) => &ship.name,
            _ => "x",
        };
        format!("{sign}{}", if usize::from(cell.x) + 1 == size.width() { "\n" } else { " " })
    };
    size.cells().map(sign).collect()
}

#[test]
fn the_boards_of_a_game_are_those_that_would_have_given_the_same_answers() {
    let mut rng = Rng::new(Seed(4), Purpose::Trials, 1);
    let progress = &Progress::new();
    let mut compared = 0;
    for round in 0..150 {
        let size = Size::new(3 + rng.index(2), 3 + rng.index(2)).unwrap();
        let ships = (0..1 + rng.index(4))
            .map(|_| Ship::named(["Ark", "Tug"][rng.index(2)], 1 + rng.index(3)));
        let rules = Rules::new(size, Fleet::new(ships.collect()).unwrap(), Spacing::ALL[round % 3])
            .unwrap();
        let Ok(all) = Sampler::new(&Game::new(&rules), Draw::Ordered, progress) else { continue };
        let all: Vec<Board> = all.boards(Seed(0)).collect();
        let truth = &all[rng.index(all.len())];
        let mut shots: Vec<Cell> = size.cells().collect();
        rng.shuffle(&mut shots);
        shots.truncate(rng.index(size.area() + 1));

        let announce = Announce::ALL[round % 5];
        let hints = format!("announce {}", announce.name());
        let as_log =
            read(&rules, GameText::Log(&log(truth, &shots, announce)), &hints).unwrap().game;
        let as_grid =
            read(&rules, GameText::Grid(&grid(truth, &shots, announce)), &hints).unwrap().game;
        for (game, write) in
            [(as_log, log as fn(&Board, &[Cell], Announce) -> String), (as_grid, grid)]
        {
            let seen = write(truth, &shots, announce);
            let mut expected = Tally::new(&rules);
            for board in all.iter().filter(|board| write(board, &shots, announce) == seen) {
                expected.record(board.placements());
            }
            assert_eq!(tally(&game, progress).unwrap(), expected, "{rules} {announce:?}\n{seen}");
            for draw in [Draw::Uniform, Draw::Unique] {
                let sampler = Sampler::new(&game, draw, progress).unwrap();
                assert!(
                    sampler
                        .boards(Seed(1))
                        .take(20)
                        .all(|board| write(&board, &shots, announce) == seen)
                );
            }
            compared += 1;
        }
    }
    assert!(compared > 150);
}

/// The grid of `seen`, which marks only the shot that sank a ship.
fn seen(board: &Board, shots: &[Cell]) -> Vec<Vec<String>> {
    let size = board.rules().size();
    let mut rows = vec![vec!["0".to_owned(); size.width()]; size.height()];
    for (turn, &cell) in shots.iter().enumerate() {
        let number = match struck(board, cell, &shots[..=turn]) {
            None => "1",
            Some((_, false)) => "2",
            Some((_, true)) => "3",
        };
        rows[usize::from(cell.y)][usize::from(cell.x)] = number.into();
    }
    rows
}

/// Whether some order of the shots would show a grid of `seen` on a board.
fn could_show(board: &Board, rows: &[Vec<String>]) -> bool {
    let sign = |cell: Cell| &*rows[usize::from(cell.y)][usize::from(cell.x)];
    let has_right_sinkings = board.ships().all(|(ship, at)| {
        let count = |number| at.cells(ship.length).filter(|&cell| sign(cell) == number).count();
        count("1") == 0 && count("3") == usize::from(count("0") == 0)
    });
    let mut hits = board.rules().size().cells().filter(|&cell| sign(cell) >= "2");
    has_right_sinkings && hits.all(|cell| struck(board, cell, &[]).is_some())
}

#[test]
fn a_grid_of_sinking_shots_fits_the_boards_that_could_show_it() {
    let mut rng = Rng::new(Seed(5), Purpose::Trials, 1);
    let progress = &Progress::new();
    let legend = "legend 0=unknown,1=miss,2=hit,3=sinking";
    let rules = Rules::new("4x3".parse().unwrap(), "3,2,1".parse().unwrap(), Spacing::Touch);
    let rules = rules.unwrap();
    let all = Sampler::new(&Game::new(&rules), Draw::Ordered, progress).unwrap();
    let all: Vec<Board> = all.boards(Seed(0)).collect();
    for _ in 0..100 {
        let mut shots: Vec<Cell> = rules.size().cells().collect();
        rng.shuffle(&mut shots);
        shots.truncate(rng.index(shots.len() + 1));
        let rows = seen(&all[rng.index(all.len())], &shots);
        let mut expected = Tally::new(&rules);
        for board in all.iter().filter(|board| could_show(board, &rows)) {
            expected.record(board.placements());
        }
        let game = read(&rules, GameText::GridRows(&rows), legend).unwrap().game;
        assert_eq!(tally(&game, progress).unwrap(), expected, "{rows:?}");

        // The Gymnasium environment renders the same grid with these signs.
        let sign = |number: &String| [".", "o", "x", "#"][number.parse::<usize>().unwrap()];
        let line = |row: &Vec<String>| row.iter().map(sign).collect::<Vec<_>>().join(" ") + "\n";
        let rendering: String = rows.iter().map(line).collect();
        assert_eq!(read(&rules, GameText::Grid(&rendering), "").unwrap().game, game);
    }
    let mixed = read(&rules, GameText::Grid("ss.3\n....\n...."), legend).unwrap_err();
    assert!(mixed.to_string().contains("one of the two ways"));
}
