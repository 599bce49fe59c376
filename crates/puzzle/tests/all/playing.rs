//! A game from its first move to its end.

use fleetgen_core::random::{Purpose, Rng};
use fleetgen_core::{Cell, Direction, Placement, Seed, Size};
use fleetgen_puzzle::{Advice, Difficulty, Generator, Grid, Limit, Mark, Part, Play, Puzzle};

use crate::read;

#[test]
fn a_player_gets_options_advice_and_corrections() {
    let puzzle = read("fleet: 3 1\n<... 3\n.... 0\n.... 1\n1 1 1 1");
    let corner = Cell { x: 0, y: 0 };
    let wrong_cell = Cell { x: 1, y: 2 };
    let across = |cell| Placement::new(cell, Direction::Horizontal);
    let advice = |play: &Play<'_>| puzzle.advise(play.grid(), Limit::default()).unwrap();

    let mut play = Play::new(&puzzle, &puzzle.start());
    assert_eq!(play.with_obvious_water().rows(), ["#???", "....", ".???"]);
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

/// A left end at H4 must run into I4, which J5 touches.
const OPEN_END: &str = "https://puzz.link/p?battleship/10/10/50301122332013112325zr6j3zw5zj//d";

fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

fn across(name: &str) -> Placement {
    Placement::new(cell(name), Direction::Horizontal)
}

fn placed(play: &Play<'_>, length: usize) -> usize {
    play.fleet().iter().find(|stock| stock.length == length).unwrap().placed
}

#[test]
fn a_ship_that_would_cut_off_a_revealed_end_is_not_offered() {
    let puzzle = read(OPEN_END);
    let mut play = Play::new(&puzzle, &puzzle.start());
    assert_eq!(play.options(cell("J5")), []);
    assert_eq!(placed(&play, 1), 1);

    // Placed all the same, it counts as one submarine. The end at H4 does not become another.
    play.place(across("J5"), 1);
    assert_eq!(placed(&play, 1), 2);
}

#[test]
fn a_revealed_part_counts_only_as_what_it_can_be() {
    for sign in ["<", ">", "^", "v", "+"] {
        let puzzle = read(&format!("fleet: 3 1\n~~~ ?\n~{sign}~ ?\n~~~ ?\n? ? ?"));
        assert_eq!(placed(&Play::new(&puzzle, &puzzle.start()), 1), 0, "{sign}");
    }
    for (row, ships_of_two) in [("<x", 1), ("xx", 1), ("+x", 0), ("ox", 0), (">x", 0), ("^x", 0)] {
        let puzzle = read(&format!("fleet: 2 1\n~{row}~. ?\n? ? ? ? ?"));
        assert_eq!(placed(&Play::new(&puzzle, &puzzle.start()), 2), ships_of_two, "{row}");
    }
}

#[test]
fn ship_cells_alone_finish_the_fleet_where_counts_are_hidden() {
    let puzzle = read("https://puzz.link/p?battleship/6/6/g12h2g30g3gk0r3w//c");
    let solution = puzzle.solution(Limit::default()).unwrap();
    let rows: Vec<String> = solution.rows().iter().map(|row| row.replace('.', "?")).collect();
    let play = Play::new(&puzzle, &Grid::from_rows(puzzle.size(), &rows).unwrap());
    assert!(play.is_solved());
    assert_eq!([3, 2, 1].map(|length| placed(&play, length)), [1, 2, 3]);
}

#[test]
fn removing_a_ship_spares_the_water_that_is_kept() {
    let puzzle = read("fleet: 2 1\n..... ?\n....o ?\n? ? ? ? ?");
    let own = Grid::from_rows(puzzle.size(), &["??..?", ".???#"]).unwrap();
    let mut play = Play::new(&puzzle, &own);
    play.remove(cell("E2"));
    assert_eq!(play.grid(), &own);

    play.place(across("A1"), 2);
    assert_eq!(play.grid().rows(), ["##..?", "...?#"]);
    play.remove_keeping(cell("B1"), &own);
    assert_eq!(play.grid(), &own);
}

#[test]
fn a_removed_ship_leaves_water_only_beside_another_placed_ship() {
    let puzzle = read("fleet: 2 1 1\n....... ?\n...x... ?\n....... ?\n? ? ? ? ? ? ?");
    let start = puzzle.start();
    let mut play = Play::new(&puzzle, &start);
    play.place(across("A1"), 2);
    play.remove_keeping(cell("A1"), &start);
    assert_eq!(play.grid(), &start, "the revealed part at D2 holds no water");

    play.place(across("A1"), 2);
    play.place(across("A3"), 1);
    play.remove_keeping(cell("A1"), &start);
    assert_eq!(play.grid().rows(), ["???????", "..?#???", "#.?????"]);
}

#[test]
fn marks_that_meet_every_count_are_solved_or_have_a_fault() {
    let puzzle = read("fleet: 2 1\n... ?\n... ?\n... 1\n1 1 1");
    let play =
        |rows: [&str; 3]| Play::new(&puzzle, &Grid::from_rows(puzzle.size(), &rows).unwrap());
    assert_eq!(play(["##?", "???", "???"]).fault(), None);
    assert_eq!(play(["##?", "???", "??#"]).fault(), None);
    assert_eq!(play(["???", "##?", "??#"]).touching(), [cell("B2"), cell("C3")]);
    assert_eq!(play(["##?", "#??", "???"]).touching(), [cell("B1"), cell("A2")]);
    assert!(play(["##?", "#??", "???"]).fault().unwrap().contains("must not touch"));
    let three_singles = play(["#?#", "???", "?#?"]).fault().unwrap();
    assert_eq!(three_singles, "The fleet has 1 ship of length 2, and the answer has none.");
}

/// A ship as its cells.
type Body = Vec<Cell>;

/// Every place for every length of a puzzle's fleet.
fn bodies(puzzle: &Puzzle) -> Vec<Body> {
    let mut lengths = puzzle.fleet();
    lengths.dedup();
    let of_length =
        |length| puzzle.size().placements(length).map(move |at| at.cells(length).collect());
    lengths.into_iter().flat_map(of_length).collect()
}

fn is_near(body: &Body, cell: Cell) -> bool {
    body.iter().any(|own| own.x.abs_diff(cell.x) <= 1 && own.y.abs_diff(cell.y) <= 1)
}

/// Whether a grid has exactly this ship: its cells, and no ship cell next to them.
fn has_ship(grid: &Grid, body: &Body) -> bool {
    let mut zone = grid.size().cells().filter(|&cell| is_near(body, cell));
    zone.all(|cell| (grid.get(cell) == Mark::Ship) == body.contains(&cell))
}

/// Whether a ship, drawn alone on the board, looks like every hint that it lies on or next to.
fn looks_like_hints(puzzle: &Puzzle, body: &Body) -> bool {
    let mark = |cell| if body.contains(&cell) { Mark::Ship } else { Mark::Water };
    let alone = Grid::new(puzzle.size(), mark);
    let mut near = puzzle.hints().iter().filter(|&&(cell, _)| is_near(body, cell));
    near.all(|&(cell, hint)| match hint {
        Part::Ship => body.contains(&cell),
        shape => alone.part(cell) == Some(shape),
    })
}

/// Seeded puzzles with their solutions.
fn generated() -> Vec<(Puzzle, Grid)> {
    let mut all = Vec::new();
    for side in [6, 7, 8] {
        let generator = Generator::usual(Size::new(side, side).unwrap()).unwrap();
        for index in 0..10 {
            let recipe = [Difficulty::Easy, Difficulty::Medium][index as usize % 2].into();
            all.push(generator.puzzle(recipe, Seed(20), index, Limit::default()).unwrap());
        }
    }
    all
}

/// A solution with a share of its cells marked, in quarters.
fn partly_marked(solution: &Grid, quarters: usize, rng: &mut Rng) -> Grid {
    let mark = |cell| if rng.index(4) < quarters { solution.get(cell) } else { Mark::Unknown };
    Grid::new(solution.size(), mark)
}

#[test]
fn right_marks_count_only_true_ships_and_every_other_true_ship_is_offered() {
    let mut rng = Rng::new(Seed(1), Purpose::Trials, 0);
    for (puzzle, solution) in generated() {
        let mut true_ships = bodies(&puzzle);
        true_ships.retain(|body| has_ship(&solution, body));
        assert_eq!(true_ships.len(), puzzle.fleet().len());
        for quarters in 0..=4 {
            let play = Play::new(&puzzle, &partly_marked(&solution, quarters, &mut rng));
            let is_offered_at = |body: &Body, cell: Cell| {
                let options = play.options_covering(cell);
                options.iter().any(|&(at, length)| at.cells(length).eq(body.iter().copied()))
            };
            for stock in play.fleet() {
                let offered = true_ships
                    .iter()
                    .filter(|body| body.len() == stock.length)
                    .filter(|body| body.iter().all(|&cell| is_offered_at(body, cell)));
                let grid = play.grid().rows();
                assert_eq!(stock.placed + offered.count(), stock.total, "{grid:?}");
            }
        }
    }
}

#[test]
fn an_offered_ship_is_counted_and_leaves_a_ship_for_every_revealed_part() {
    let mut rng = Rng::new(Seed(2), Purpose::Trials, 0);
    let mut offers = 0;
    for (puzzle, solution) in generated() {
        let mut shapely = bodies(&puzzle);
        shapely.retain(|body| looks_like_hints(&puzzle, body));
        for quarters in 0..2 {
            let play = Play::new(&puzzle, &partly_marked(&solution, quarters, &mut rng));
            for (placement, length) in puzzle.size().cells().flat_map(|cell| play.options(cell)) {
                offers += 1;
                let mut after = play.clone();
                after.place(placement, length);
                check_after_placing(&after, &shapely);
                assert!(shapely.contains(&placement.cells(length).collect()));
                assert!(placed(&after, length) > placed(&play, length));
            }
        }
    }
    assert!(offers > 500, "{offers}");
}

/// Compares a game with the ships that have the shapes of its hints.
fn check_after_placing(play: &Play<'_>, shapely: &[Body]) {
    let grid = play.grid();
    let context = format!("{:?} in {}", grid.rows(), play.puzzle().to_url());
    let is_open = |body: &&Body| body.iter().all(|&cell| grid.get(cell) != Mark::Water);
    for (cell, _) in play.puzzle().hints().iter().filter(|&&(_, part)| part != Part::Water) {
        assert!(shapely.iter().filter(is_open).any(|body| body.contains(cell)), "{context}");
    }
    for stock in play.fleet() {
        let marked =
            shapely.iter().filter(|body| body.len() == stock.length && has_ship(grid, body));
        assert!(stock.placed <= marked.count(), "{context}");
    }
}
