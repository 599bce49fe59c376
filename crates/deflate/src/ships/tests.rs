use fleetgen_core::{Cell, Direction, Fleet, Ship, Spacing};
use fleetgen_records::Render;

use super::*;
use crate::deflate::DISTANCE_SHIFT;
use crate::deflate::drawing::{assert_shows, draw};

#[test]
fn the_example_shows_the_real_tokens() {
    let fleet = Fleet::new(vec![Ship::named("Tug", 2)]).unwrap();
    let rules = Rules::new(Size::new(4, 3).unwrap(), fleet, Spacing::Touch).unwrap();
    let across = |x, y| Placement::new(Cell { x, y }, Direction::Horizontal);
    let down = |x, y| Placement::new(Cell { x, y }, Direction::Vertical);
    let mut boards = Batch::new(&rules);
    for placement in [across(0, 2), down(3, 1), across(1, 2), down(3, 1), across(0, 2)] {
        boards.push(&[placement]);
    }

    let mut tokens = Vec::new();
    Matcher::new(&rules).tokenize(&boards, &mut |some| tokens.extend(some));
    let mut text = Vec::new();
    ShipsLine::new(&rules).render(boards.placements(), &mut text);
    assert_shows(include_str!("mod.rs"), &draw(&text, &tokens));
}

#[test]
fn a_stretch_is_copied_from_the_edge_of_the_window_and_no_further() {
    let rules_with_name = |bytes: usize| {
        let fleet = Fleet::new(vec![Ship::named("n".repeat(bytes), 1)]).unwrap();
        Rules::new(Size::new(1, 2).unwrap(), fleet, Spacing::Touch).unwrap()
    };
    let other_bytes = ShipsLine::new(&rules_with_name(1)).template.len() - 1;
    let greatest_distance = |line_bytes: usize| {
        let rules = rules_with_name(line_bytes - other_bytes);
        let mut boards = Batch::new(&rules);
        for y in [0, 1, 0, 1] {
            boards.push(&[Placement::new(Cell { x: 0, y }, Direction::Horizontal)]);
        }
        let mut tokens = Vec::<Token>::new();
        Matcher::new(&rules).tokenize(&boards, &mut |some| tokens.extend(some));
        tokens.iter().map(|token| (token >> DISTANCE_SHIFT) as usize).max()
    };
    // The third line is copied from the first if that is in reach, and is otherwise spelled.
    assert_eq!(greatest_distance(WINDOW / 2), Some(WINDOW));
    assert_eq!(greatest_distance(WINDOW / 2 + 1), Some(WINDOW / 2 + 1));
}
