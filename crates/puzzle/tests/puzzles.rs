//! The solver against a brute force, and the explainer and the generator against the solver.

use std::time::Duration;

use fleetgen_core::random::{Purpose, Rng};
use fleetgen_core::{
    Board, Cell, Direction, Draw, Fleet, Position, Progress, Rules, Sampler, Seed, Size, Spacing,
};
use fleetgen_puzzle::{
    Advice, Difficulty, Error, Generator, Grid, Limit, Mark, Part, Play, Puzzle, Recipe,
    read_puzzles, usual_fleet,
};

fn unlimited() -> Limit<'static> {
    static PROGRESS: std::sync::LazyLock<Progress> = std::sync::LazyLock::new(Progress::new);
    (&*PROGRESS).into()
}

/// The shape of a cell, from the ships themselves.
fn shape(board: &Board, cell: Cell) -> Part {
    let Some((ship, at)) = board.ships().find(|(ship, at)| at.covers(ship.length, cell)) else {
        return Part::Water;
    };
    let ends = if at.is_vertical() { [Part::Top, Part::Bottom] } else { [Part::Left, Part::Right] };
    match (at.cell() == cell, at.cells(ship.length).last() == Some(cell)) {
        (true, true) => Part::Single,
        (true, _) => ends[0],
        (_, true) => ends[1],
        _ => Part::Middle,
    }
}

fn fits(puzzle: &Puzzle, board: &Board, counts: &[usize]) -> bool {
    puzzle
        .rows()
        .iter()
        .chain(puzzle.columns())
        .zip(counts)
        .all(|(wanted, &found)| wanted.is_none_or(|n| n == found))
        && puzzle.hints().iter().all(|&(cell, part)| match shape(board, cell) {
            Part::Water => part == Part::Water,
            found => part == found || part == Part::Ship,
        })
}

/// Random puzzles, each with all its solutions. Some hints come from another board.
fn small_puzzles() -> Vec<(Puzzle, Vec<Grid>)> {
    let (mut rng, mut puzzles) = (Rng::new(Seed(1), Purpose::Trials, 5), Vec::new());
    while puzzles.len() < 2500 {
        let size = Size::new(1 + rng.index(7), 4 + rng.index(3)).unwrap();
        let fleet: Vec<usize> = (0..1 + rng.index(6)).map(|_| 1 + rng.index(4)).collect();
        let rules = Rules::new(size, Fleet::from_lengths(&fleet).unwrap(), Spacing::Apart).unwrap();
        let sampler = Sampler::new(&rules.into(), Draw::Ordered, &Progress::new());
        let Some(sampler) = sampler.ok().filter(|sampler| sampler.limit() < Some(40_000)) else {
            continue;
        };
        let boards: Vec<(Vec<usize>, Board)> =
            sampler.boards(Seed(0)).map(|b| (Grid::from(&b).counts().concat(), b)).collect();
        for _ in 0..25 {
            let ((counts, board), hiding) =
                (&boards[rng.index(boards.len())], [0, 0, 2, 7][rng.index(4)]);
            let mut counts: Vec<_> =
                counts.iter().map(|&n| (rng.index(8) >= hiding).then_some(n)).collect();
            let mut cells: Vec<Cell> = size.cells().collect();
            rng.shuffle(&mut cells);
            let hints: Vec<_> = (cells.iter().take(rng.index(5)))
                .map(|&cell| {
                    match shape(if rng.index(9) == 0 { &boards[0].1 } else { board }, cell) {
                        part if part != Part::Water && rng.index(4) == 0 => {
                            (cell.y.into(), cell.x.into(), Part::Ship)
                        }
                        part => (cell.y.into(), cell.x.into(), part),
                    }
                })
                .collect();
            let columns = counts.split_off(size.height());
            let puzzle = Puzzle::new(size, &fleet, counts, columns, &hints).unwrap();
            let solutions = boards
                .iter()
                .filter(|(counts, b)| fits(&puzzle, b, counts))
                .map(|(_, b)| Grid::from(b))
                .collect();
            puzzles.push((puzzle, solutions));
        }
    }
    puzzles
}

/// Follows an explanation, which must mark each unknown cell once and rightly.
fn followed(puzzle: &Puzzle, solution: &Grid) -> Difficulty {
    let (explanation, mut grid) = (puzzle.explain(unlimited()).unwrap(), puzzle.start());
    for step in &explanation.steps {
        assert!(!step.cells.is_empty() && step.text.contains(&step.cells[0].0.to_string()));
        for &(cell, mark) in &step.cells {
            assert_eq!(
                (grid.get(cell), solution.get(cell)),
                (Mark::Unknown, mark),
                "{} in {}",
                step.text,
                puzzle.to_url()
            );
            grid.set(cell, mark);
        }
    }
    assert_eq!(&grid, solution);
    assert_eq!(puzzle.grade(unlimited()), Ok(explanation.difficulty));
    explanation.difficulty
}

#[test]
fn the_solver_agrees_with_a_brute_force_and_the_formats_round_trip() {
    let mut kinds = [0; 3];
    for (mut puzzle, solutions) in small_puzzles() {
        let (solved, counted) =
            (puzzle.solve(unlimited()).unwrap(), puzzle.count(unlimited()).unwrap());
        assert_eq!(counted.solutions, Some(solutions.len() as u64), "{}", puzzle.to_url());
        assert_eq!(solved.solutions, Some(solutions.len().min(2) as u64));
        assert!(solved.solution.map_or(solutions.is_empty(), |grid| solutions.contains(&grid)));
        if let [solution] = &solutions[..] {
            followed(&puzzle, solution);
            assert!(Play::new(&puzzle, solution).is_solved());
        }
        kinds[solutions.len().min(2)] += 1;
        puzzle.id = "1".into();
        for text in [puzzle.to_json().to_string(), puzzle.to_url(), puzzle.to_text()] {
            assert_eq!(read_puzzles(&text).unwrap(), [puzzle.clone()], "{text}");
        }
    }
    assert!(kinds.iter().all(|&puzzles| puzzles > 80), "{kinds:?}");
}

#[test]
fn generated_puzzles_have_their_grade_and_no_spare_hint() {
    for (size, hidden_counts, each) in
        [("7", 0, 60), ("10", 0, 350), ("9x12", 6, 100), ("14", 2, 3)]
    {
        let size: Size = size.parse().unwrap();
        let generator =
            Generator::new(size, &usual_fleet(size).unwrap(), &Progress::new()).unwrap();
        for (difficulty, index) in Difficulty::ALL
            .iter()
            .copied()
            .flat_map(|grade| (0..each).map(move |index| (grade, index)))
        {
            let mut recipe = Recipe::from(difficulty);
            recipe.hidden_counts = hidden_counts;
            let (puzzle, solution) = generator.puzzle(recipe, Seed(2), index, unlimited()).unwrap();
            assert_eq!(followed(&puzzle, &solution), difficulty, "{}", puzzle.to_url());
            assert_eq!(
                puzzle
                    .rows()
                    .iter()
                    .chain(puzzle.columns())
                    .filter(|count| count.is_none())
                    .count(),
                hidden_counts
            );
            for dropped in (0..puzzle.hints().len()).filter(|_| index % 5 == 1) {
                let mut json = puzzle.to_json();
                json["hints"].as_array_mut().unwrap().remove(dropped);
                let grade = Puzzle::from_json(&json)
                    .unwrap()
                    .explain(unlimited())
                    .map(|explained| explained.difficulty);
                assert!(
                    grade == Err(Error::SeveralSolutions) || grade.unwrap() > difficulty,
                    "{}",
                    puzzle.to_url()
                );
            }
        }
    }
}

const TYPED: &str =
    "fleet: 3 2 2 1 1 1\n.....~ 3\n...... 0\n...... ?\n<..... 3\n...... ?\n...... ?\n? 1 2 ? ? 2\n";

#[test]
fn a_published_address_and_typed_puzzles_read_alike() {
    let address = "https://puzz.link/p?battleship/6/6/g12h2g30g3gk0r3w//c";
    let puzzle = &read_puzzles(address).unwrap()[0];
    assert_eq!(puzzle.to_url(), address);
    assert_eq!(
        puzzle.hints(),
        [(Cell { x: 5, y: 0 }, Part::Water), (Cell { x: 0, y: 3 }, Part::Left)]
    );
    assert_eq!(puzzle.solve(unlimited()).unwrap().solutions, Some(1));
    assert_eq!(read_puzzles(&TYPED.replace('<', "#")), read_puzzles(&TYPED.replace('<', "x")));
    let clean = read_puzzles(TYPED).unwrap();
    let on_top = "# from a book\r\n\r\nFleet: 1,1,1,2,2,3\r\n  ? 1 2 ? ? 2\r\n3 . . . . . W\r\n0 ......\r\n? ......\r\n3 <..... # hard\r\n? ......\r\n? ......";
    for text in [
        on_top,
        &TYPED.replace(' ', "\t").replace('\n', "\n\n"),
        &TYPED[19..],
        &format!("\u{feff}{:#}", clean[0].to_json()),
    ] {
        assert_eq!(read_puzzles(text).unwrap(), clean, "{text}");
    }
    assert_eq!(
        read_puzzles(&format!("{on_top}\n{on_top}\n{address}\n{TYPED}{}", clean[0].to_json()))
            .unwrap()
            .len(),
        5
    );
}

#[test]
fn malformed_puzzles_are_named_by_line_and_miscounts_are_explained() {
    let json = read_puzzles(TYPED).unwrap()[0].to_json().to_string();
    for (text, start) in [
        (TYPED.replace("<.", "<"), "line 5: this row has 5 cells"),
        (TYPED.replace('~', "q"), "line 2: 'q' is not a cell"),
        (TYPED.replace("? 1 2 ? ? 2", "1 2"), "line 1: there are 2 column counts"),
        (TYPED.replace("? 1 2 ? ? 2", ""), "line 1: the puzzle that starts here"),
        (format!("{json}\n\n{}", &json[..40]), "line 3: this JSON is malformed"),
        (json.replace("left", "bow"), "line 1: unknown variant `bow`"),
        (json.replace("[3,0,\"", "[6,0,\""), "line 1: the hint at row 6"),
        ("puzz.link/p?battleship/33/33///d".into(), "line 1: a 33x33 puzzle is too large"),
        (
            "puzz.link/p?battleship/6/6/g12h2g30g3gk0r3w//p".into(),
            "line 1: the fleet in this address has pieces",
        ),
    ] {
        let message = read_puzzles(&text).unwrap_err().to_string();
        assert!(message.starts_with(start), "{message}");
    }
    let solved =
        read_puzzles(&TYPED.replace("... 0", "... 5")).unwrap()[0].solve(unlimited()).unwrap();
    assert_eq!(
        solved.reason.unwrap(),
        "the row counts that are shown add up to 11, and the fleet has 10 cells"
    );
}

#[test]
fn running_out_of_time_is_undecided_and_an_impossible_request_ends() {
    let open =
        Puzzle::new(Size::new(12, 12).unwrap(), &[3, 2, 2, 1], vec![None; 12], vec![None; 12], &[])
            .unwrap();
    assert_eq!(open.count(unlimited().within(Duration::ZERO)).unwrap().solutions, None);
    let generator = Generator::new(Size::new(3, 3).unwrap(), &[2], &Progress::new()).unwrap();
    assert!(matches!(
        generator.puzzle(Difficulty::Hard.into(), Seed(1), 0, unlimited()),
        Err(Error::NotFound { .. })
    ));
}

#[test]
fn a_player_gets_options_advice_and_corrections() {
    let puzzle = &read_puzzles("fleet: 3 1\n<... 3\n.... 0\n.... 1\n1 1 1 1").unwrap()[0];
    let (corner, across) =
        (Cell { x: 0, y: 0 }, |x, y| Position::new(Cell { x, y }, Direction::Horizontal));
    let mut play = Play::new(puzzle, &puzzle.start());
    assert_eq!(play.evident().rows(), ["#???", "....", ".???"]);
    assert_eq!(
        (play.options(corner), play.options(Cell { x: 1, y: 2 })),
        (vec![(across(0, 0), 3)], vec![(across(1, 2), 1)])
    );
    play.place(across(0, 0), 3);
    play.place(across(1, 2), 1);
    assert!(play.fleet().iter().all(|stock| stock.placed == 1) && !play.is_solved());
    assert_eq!(
        puzzle.advise(play.grid(), unlimited()),
        Ok(Advice::Mistakes(vec![Cell { x: 1, y: 2 }]))
    );
    play.remove(Cell { x: 1, y: 2 });
    assert_eq!(play.grid().rows(), ["###.", "....", "????"]);
    while let Advice::Step(step) = puzzle.advise(play.grid(), unlimited()).unwrap() {
        step.cells.iter().for_each(|&(cell, mark)| play.mark(cell, mark));
    }
    assert!(play.is_solved());
    play.remove(corner);
    assert_eq!(play.grid().rows(), ["#???", "??..", "...#"]);
}
