//! The sentences of an explanation name the cells that they are about, and name them correctly.

use fleetgen_core::{Cell, Seed};
use fleetgen_puzzle::{Difficulty, Generator, Grid, Limit, Part, Recipe, Step, Technique};

use crate::read;

/// The sentence of the first step of a technique, from a grid with no more than the hints.
fn sentence(puzzle: &str, technique: Technique) -> String {
    let steps = read(puzzle).explain(Limit::default()).unwrap().steps;
    steps.into_iter().find(|step| step.technique == technique).unwrap().text
}

fn no_solution(puzzle: &str) -> String {
    read(puzzle).solve(Limit::default()).unwrap().verdict.replace("no solution: ", "")
}

/// The ships of a solution, named as a sentence names them.
fn ships(solution: &Grid) -> Vec<String> {
    let cells = || solution.size().cells();
    let end = |head: Cell, part, is_in_line: fn(Cell, Cell) -> bool| {
        let is_end = |&cell: &Cell| solution.part(cell) == Some(part) && is_in_line(head, cell);
        format!("{head}-{}", cells().filter(|&cell| cell > head).find(is_end).unwrap())
    };
    let name = |head| match solution.part(head)? {
        Part::Single => Some(head.to_string()),
        Part::Left => Some(end(head, Part::Right, |head, cell| head.y == cell.y)),
        Part::Top => Some(end(head, Part::Bottom, |head, cell| head.x == cell.x)),
        _ => None,
    };
    cells().filter_map(name).collect()
}

fn with_trials(steps: &[Step]) -> Vec<&Step> {
    steps.iter().flat_map(|step| [vec![step], with_trials(&step.trial)].concat()).collect()
}

#[test]
fn every_step_names_its_cells_and_the_places_listed_include_the_true_one() {
    let generator = Generator::usual("9".parse().unwrap()).unwrap();
    let mut lists_of_places = 0;
    for index in 0..150 {
        let recipe = Recipe::from(Difficulty::ALL[1 + index % 3]).hiding(index % 4);
        let (puzzle, solution) =
            generator.puzzle(recipe, Seed(9), index as u64, Limit::default()).unwrap();
        let steps = puzzle.explain(Limit::default()).unwrap().steps;
        for step in with_trials(&steps) {
            let words: Vec<&str> = step.text.split(|c: char| !c.is_alphanumeric()).collect();
            let is_named = |&(cell, _): &(Cell, _)| words.contains(&cell.to_string().as_str());
            // A case names its ship by its two ends.
            if step.text.starts_with("If a ship") {
                assert!(is_named(&step.cells[0]) && step.cells.last().is_some_and(is_named));
            } else {
                assert!(step.cells.iter().all(is_named), "{}", step.text);
            }
            // An empty list of cells would leave a gap.
            assert!(!["  ", " ,", " ."].iter().any(|gap| step.text.contains(gap)), "{}", step.text);
        }
        for step in &steps {
            let Some((_, rest)) = step.text.split_once("can lie only at ") else { continue };
            let (places, _) = rest.split_once('.').unwrap();
            let is_true = |place: &str| ships(&solution).iter().any(|ship| ship == place);
            assert!(places.split([' ', ',']).any(is_true), "{}", step.text);
            lists_of_places += 1;
        }
    }
    assert!(lists_of_places > 100, "{lists_of_places}");
}

#[test]
fn places_are_listed_with_what_they_have_in_common() {
    let puzzle = "fleet: 3 1\n.... 3\n.... 0\n.... 1\n? ? ? 2";
    assert_eq!(
        sentence(puzzle, Technique::LineForced),
        "Column D needs 2 more ship cells and has only 2 open cells, so D1 and D3 are ship."
    );
    assert_eq!(
        sentence(puzzle, Technique::FewPlaces),
        "The last ship of length 3 can lie only at B1-D1. So it covers B1 and C1, which are ship, \
         and touches A1, which is water."
    );
}

#[test]
fn a_contradiction_names_the_ships_that_are_in_the_way() {
    assert_eq!(
        no_solution("fleet: 2 1\no.o.. ?\n..... ?\n? ? ? ? ?"),
        "C1 would be a whole ship of length 1, but the only such ship is already at A1"
    );
    assert_eq!(
        no_solution("fleet: 2 1 1 1\n<>.<> ?\n..... ?\n..... ?\n? ? ? ? ?"),
        "D1-E1 would need a ship of length 2 or more, but the only such ship is already at A1-B1"
    );
    assert_eq!(
        no_solution("fleet: 2 2\nxxx.. ?\n..... ?\n..... ?\n? ? ? ? ?"),
        "A1-C1 would need a ship of length 3 or more, but the fleet has no such ship"
    );
    assert_eq!(
        no_solution("fleet: 1 1 1\nx.x.. 1\n..... ?\n..... ?\n? ? ? ? ?"),
        "row 1 would have ship at A1 and C1, which is more than its count of 1"
    );
}
