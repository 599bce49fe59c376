use fleetgen_core::{Cell, Direction, Fleet, Ship, Spacing};
use fleetgen_records::Render;

use super::*;
use crate::deflate::drawing::{assert_shows, draw};

#[test]
fn the_example_shows_the_real_tokens() {
    let fleet = Fleet::new(vec![Ship::named("Tug", 2)]).unwrap();
    let rules = Rules::new(Size::new(4, 3).unwrap(), fleet, Spacing::Touch).unwrap();
    let across = |x, y| Position::new(Cell { x, y }, Direction::Horizontal);
    let down = |x, y| Position::new(Cell { x, y }, Direction::Vertical);
    let mut boards = Batch::new(&rules);
    for position in [across(0, 2), down(3, 1), across(1, 2), down(3, 1), across(0, 2)] {
        boards.push(&[position]);
    }

    let mut tokens = Vec::new();
    Matcher::new(&rules).tokenize(&boards, &mut |some| tokens.extend(some));
    let mut text = Vec::new();
    ShipsLine::new(&rules).render(boards.positions(), &mut text);
    assert_shows(include_str!("mod.rs"), &draw(&text, &tokens));
}
