use fleetgen_core::{Cell, Direction, Fleet, Ship, Size, Spacing};
use fleetgen_records::Render;

use super::*;
use crate::deflate::drawing::{assert_shows, draw};

#[test]
fn the_example_shows_the_real_tokens() {
    let fleet = Fleet::new(vec![Ship::named("Tug", 2)]).unwrap();
    let rules = Rules::new(Size::new(4, 2).unwrap(), fleet, Spacing::Touch).unwrap();
    let mut boards = Batch::new(&rules);
    for x in [1, 2] {
        for direction in Direction::BOTH {
            boards.push(&[Placement::new(Cell { x, y: 0 }, direction)]);
        }
    }

    let mut tokens = Vec::new();
    Matcher::new(&rules).unwrap().tokenize(&boards, &mut |some| tokens.extend(some));
    let mut text = Vec::new();
    CellsLine::new(&rules).render(boards.placements(), &mut text);
    assert_shows(include_str!("mod.rs"), &draw(&text, &tokens));
}
