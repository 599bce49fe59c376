//! A game from its first move to its end.

use fleetgen_core::{Cell, Direction, Position};
use fleetgen_puzzle::{Advice, Limit, Play};

use crate::read;

#[test]
fn a_player_gets_options_advice_and_corrections() {
    let puzzle = read("fleet: 3 1\n<... 3\n.... 0\n.... 1\n1 1 1 1");
    let corner = Cell { x: 0, y: 0 };
    let wrong_cell = Cell { x: 1, y: 2 };
    let across = |cell| Position::new(cell, Direction::Horizontal);
    let advice = |play: &Play<'_>| puzzle.advise(play.grid(), Limit::default()).unwrap();

    let mut play = Play::new(&puzzle, &puzzle.start());
    assert_eq!(play.evident().rows(), ["#???", "....", ".???"]);
    assert_eq!(play.options(corner), [(across(corner), 3)]);
    assert_eq!(play.options(wrong_cell), [(across(wrong_cell), 1)]);

    play.place(across(corner), 3);
    play.place(across(wrong_cell), 1);
    assert!(play.fleet().iter().all(|stock| stock.placed == 1));
    assert!(!play.is_solved());
    assert_eq!(advice(&play), Advice::Mistakes(vec![wrong_cell]));

    play.remove(wrong_cell);
    assert_eq!(play.grid().rows(), ["###.", "....", "????"]);
    while let Advice::Step(step) = advice(&play) {
        for (cell, mark) in step.cells {
            play.mark(cell, mark);
        }
    }
    assert!(play.is_solved());
    play.remove(corner);
    assert_eq!(play.grid().rows(), ["#???", "??..", "...#"]);
}
