//! The quick test of whether a board fits a game, against a replay of the shots on each board.

use fleetgen_core::{
    Announce, Board, Cell, Draw, Game, Outcome, Progress, Sampler, Seed, Shot, ShotFilter,
};

use crate::brute::{rng, small_rules};

/// The answers of a board to some shots. In a grid each cell is answered as if it were shot last.
fn replay(empty: &Game, board: &Board, cells: &[Cell]) -> Vec<Shot> {
    let answer = |turn: usize| {
        let mut game = Game::new(empty.rules()).announcing(empty.announce());
        let earlier = if empty.is_in_order() { &cells[..turn] } else { cells };
        for &cell in earlier {
            // Only the cells of earlier shots bear on an answer.
            game.fire(Shot { cell, outcome: Outcome::Miss }).unwrap();
        }
        game.answer(board, cells[turn])
    };
    (0..cells.len()).map(answer).collect()
}

#[test]
fn a_filter_passes_the_boards_that_would_give_the_same_answers() {
    let mut rng = rng(7);
    let mut verdicts = [0; 2];
    for round in 0..150 {
        let rules = small_rules(&mut rng);
        let ordered = Sampler::new(&Game::new(&rules), Draw::Ordered, &Progress::new());
        let Ok(ordered) = ordered else { continue };
        let boards: Vec<Board> = ordered.boards(Seed(0)).take(1000).collect();
        let mut cells: Vec<Cell> = rules.size().cells().collect();
        rng.shuffle(&mut cells);
        cells.truncate(rng.index(cells.len()));

        let empty = if round % 2 == 0 { Game::new(&rules) } else { Game::without_order(&rules) };
        let empty = empty.announcing(Announce::ALL[round % Announce::ALL.len()]);
        let answers = replay(&empty, &boards[rng.index(boards.len())], &cells);
        let mut game = empty.clone();
        answers.iter().for_each(|shot| game.fire(shot.clone()).unwrap());
        let filter = ShotFilter::new(&game);
        for board in &boards {
            let expected = replay(&empty, board, &cells) == answers;
            assert_eq!(filter.fits(board.placements()), expected, "{game:?}\n{board}");
            assert_eq!(game.fits(board.placements()), expected, "{game:?}\n{board}");
            verdicts[usize::from(expected)] += 1;
        }
    }
    assert!(verdicts.iter().all(|&boards| boards > 1000), "{verdicts:?}");
}
