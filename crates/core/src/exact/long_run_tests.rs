//! Both kinds of ranking against a brute force, on games with a long run of misses.
//!
//! Through the public API, a game that is small enough to list always gets the nested counter.

use std::collections::BTreeSet;

use super::*;
use crate::random::{Purpose, Rng};
use crate::{Cell, Fleet, Seed, Ship, Size, Spacing, Target};

/// The cells along the short side of the board, which is the order of the profile counter's scan.
fn scan_order(size: Size) -> Vec<Cell> {
    let mut cells: Vec<Cell> = size.cells().collect();
    if size.width() > size.height() {
        cells.sort_by_key(|cell| cell.x);
    }
    cells
}

/// A few small ships, a run of 120 to 130 misses, and sometimes a hit.
fn random_game(rng: &mut Rng) -> Game {
    let size: Size = ["12", "4x35", "35x4", "3x46"][rng.index(4)].parse().unwrap();
    let ships = (0..1 + rng.index(3)).map(|_| Ship::unnamed(1 + rng.index(3)));
    let fleet = Fleet::new(ships.collect()).unwrap();
    let mut game = Game::from(Rules::new(size, fleet, Spacing::ALL[rng.index(3)]).unwrap());
    let mut cells = scan_order(size);
    let run = 120 + rng.index(11);
    let start = rng.index(size.area() - run + 1);
    for cell in cells.drain(start..start + run) {
        game.fire(Shot { cell, outcome: Outcome::Miss }).unwrap();
    }
    if rng.index(3) == 0 {
        let cell = cells[rng.index(cells.len())];
        game.fire(Shot { cell, outcome: Outcome::Hit(Target::Any) }).unwrap();
    }
    game
}

fn brute_force(game: &Game) -> BTreeSet<Vec<Placement>> {
    let rules = game.rules();
    let mut boards = vec![Vec::new()];
    for ship in rules.ships() {
        let mut longer = Vec::new();
        for placement in rules.size().placements(ship.length).filter(|&at| game.allows(ship, at)) {
            longer.extend(boards.iter().map(|board| [&board[..], &[placement]].concat()));
        }
        boards = longer;
    }
    boards.retain(|board| rules.check(board).is_ok() && game.fits(board));
    boards.iter_mut().for_each(|board| rules.fleet().normalize(board));
    boards.into_iter().collect()
}

/// Whether the scan of a board ever skips more cells than one edge can.
fn has_stopover(space: &Space, board: &[Placement]) -> bool {
    let mut open: BTreeSet<Cell> = space.hits.iter().map(|hit| hit.cell).collect();
    for (kind, free) in space.free.iter().enumerate() {
        open.extend(free.iter().flat_map(|at| at.cells(space.length(kind))));
    }
    for &ship in space.hits.iter().flat_map(|hit| &hit.options) {
        open.extend(space.body(ship).cells());
    }
    let cells = scan_order(space.rules.size());
    let mut stops = vec![0];
    for (index, &cell) in cells.iter().enumerate() {
        if !open.contains(&cell) {
            continue;
        }
        stops.push(index);
        for (ship, &at) in space.rules.ships().iter().zip(board).filter(|(_, at)| at.cell() == cell)
        {
            space.rules.zone(at, ship.length).cells().for_each(|denied| _ = open.remove(&denied));
        }
    }
    stops.push(cells.len());
    stops.windows(2).any(|pair| pair[1] - pair[0] > frozen::WINDOW)
}

#[test]
fn every_ranking_has_every_board_and_knows_if_version_1_lost_some() {
    let mut rng = Rng::new(Seed(3), Purpose::Trials, 9);
    let progress = &Progress::new();
    let budget = &frozen::BUDGET;
    let mut games_that_lost_boards = 0;
    for _ in 0..200 {
        let game = random_game(&mut rng);
        let expected = brute_force(&game);
        assert_eq!(game.count(), Ok(expected.len() as u128), "{game:?}");

        let space = Space::new(&game);
        let mut lost_boards = false;
        let by_profile = profile::table(&space, budget, progress, &mut lost_boards).unwrap();
        let by_loops = NestedPlan::new(&space, budget).unwrap().table(progress).unwrap();
        for table in [by_profile, by_loops] {
            let ranking = Ranking::of(&game, table);
            assert_eq!(ranking.count(), expected.len() as u128, "{game:?}");
            for rank in 0..ranking.count() {
                let board = ranking.unrank(rank).unwrap();
                assert!(expected.contains(board.placements()), "{game:?}");
                assert_eq!(ranking.rank(&board), Some(rank), "{game:?}");
            }
        }

        let stopping = expected.iter().filter(|board| has_stopover(&space, board)).count();
        assert_eq!(lost_boards, 0 < stopping && stopping < expected.len(), "{game:?}");
        games_that_lost_boards += usize::from(lost_boards);
    }
    assert!(games_that_lost_boards > 20, "{games_that_lost_boards}");
}
