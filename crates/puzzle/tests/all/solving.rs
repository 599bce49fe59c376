//! Solving and counting, against a list of every board.

use fleetgen_core::random::{Purpose, Rng};
use fleetgen_core::{Board, Cell, Draw, Fleet, Progress, Rules, Sampler, Seed, Size, Spacing};
use fleetgen_puzzle::{Grid, Limit, Part, Play, Puzzle, read_puzzles};

use crate::followed;

/// The shape of a cell, from the ships themselves.
fn shape(board: &Board, cell: Cell) -> Part {
    let Some((ship, at)) = board.ships().find(|(ship, at)| at.covers(ship.length, cell)) else {
        return Part::Water;
    };
    let is_first = at.cell() == cell;
    let is_last = at.cells(ship.length).last() == Some(cell);
    match (is_first, is_last) {
        (true, true) => Part::Single,
        (true, false) if at.is_vertical() => Part::Top,
        (true, false) => Part::Left,
        (false, true) if at.is_vertical() => Part::Bottom,
        (false, true) => Part::Right,
        (false, false) => Part::Middle,
    }
}

/// A board, with the counts of its rows and then of its columns.
struct Counted {
    board: Board,
    counts: Vec<usize>,
}

impl Counted {
    fn new(board: Board) -> Self {
        Self { counts: Grid::from(&board).counts().concat(), board }
    }

    fn solves(&self, puzzle: &Puzzle) -> bool {
        let mut counts = puzzle.rows().iter().chain(puzzle.columns()).zip(&self.counts);
        let shows = |&(cell, part): &(Cell, Part)| match shape(&self.board, cell) {
            Part::Water => part == Part::Water,
            found => part == found || part == Part::Ship,
        };
        counts.all(|(wanted, &found)| wanted.is_none_or(|count| count == found))
            && puzzle.hints().iter().all(shows)
    }
}

/// A puzzle from one of some boards. Some of its hints come from another board.
fn random_puzzle(size: Size, fleet: &[usize], boards: &[Counted], rng: &mut Rng) -> Puzzle {
    let source = &boards[rng.index(boards.len())];
    let eighths_hidden = [0, 0, 2, 7][rng.index(4)];
    let shown = |&count| (rng.index(8) >= eighths_hidden).then_some(count);
    let mut rows: Vec<_> = source.counts.iter().map(shown).collect();
    let columns = rows.split_off(size.height());

    let mut cells: Vec<Cell> = size.cells().collect();
    rng.shuffle(&mut cells);
    cells.truncate(rng.index(5));
    let mut hints = Vec::new();
    for cell in cells {
        let revealed = if rng.index(9) == 0 { &boards[0] } else { source };
        let part = match shape(&revealed.board, cell) {
            part if part != Part::Water && rng.index(4) == 0 => Part::Ship,
            part => part,
        };
        hints.push((cell.y.into(), cell.x.into(), part));
    }
    Puzzle::new(size, fleet, rows, columns, &hints).unwrap()
}

/// Random puzzles, each with all its solutions.
fn small_puzzles() -> Vec<(Puzzle, Vec<Grid>)> {
    let mut rng = Rng::new(Seed(1), Purpose::Trials, 5);
    let mut puzzles = Vec::new();
    while puzzles.len() < 2500 {
        let size = Size::new(1 + rng.index(7), 4 + rng.index(3)).unwrap();
        let fleet: Vec<usize> = (0..1 + rng.index(6)).map(|_| 1 + rng.index(4)).collect();
        let rules = Rules::new(size, Fleet::from_lengths(&fleet).unwrap(), Spacing::Apart).unwrap();
        let sampler = Sampler::new(&rules.into(), Draw::Ordered, &Progress::new());
        let Some(sampler) = sampler.ok().filter(|sampler| sampler.limit() < Some(40_000)) else {
            continue;
        };
        let boards: Vec<Counted> = sampler.boards(Seed(0)).map(Counted::new).collect();
        for _ in 0..25 {
            let puzzle = random_puzzle(size, &fleet, &boards, &mut rng);
            let solving = boards.iter().filter(|counted| counted.solves(&puzzle));
            let solutions = solving.map(|counted| Grid::from(&counted.board)).collect();
            puzzles.push((puzzle, solutions));
        }
    }
    puzzles
}

#[test]
fn the_solver_agrees_with_a_brute_force_and_the_formats_round_trip() {
    let mut puzzles_by_solutions = [0; 3];
    for (mut puzzle, solutions) in small_puzzles() {
        let counted = puzzle.count(Limit::default()).unwrap();
        assert_eq!(counted.solutions, Some(solutions.len() as u64), "{}", puzzle.to_url());
        let solved = puzzle.solve(Limit::default()).unwrap();
        assert_eq!(solved.solutions, Some(solutions.len().min(2) as u64));
        assert!(solved.solution.map_or(solutions.is_empty(), |grid| solutions.contains(&grid)));
        if let [solution] = &solutions[..] {
            followed(&puzzle, solution);
            assert!(Play::new(&puzzle, solution).is_solved());
        }
        puzzles_by_solutions[solutions.len().min(2)] += 1;
        puzzle.id = "1".into();
        for text in [puzzle.to_json().to_string(), puzzle.to_url(), puzzle.to_text()] {
            assert_eq!(read_puzzles(&text).unwrap(), [puzzle.clone()], "{text}");
        }
    }
    assert!(puzzles_by_solutions.iter().all(|&puzzles| puzzles > 80), "{puzzles_by_solutions:?}");
}
