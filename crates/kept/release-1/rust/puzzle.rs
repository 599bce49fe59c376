//! `fleetgen-puzzle`.

use fleetgen_core::{Cell, Progress, Seed, Size};
use fleetgen_puzzle::{
    Advice, Difficulty, Error, Generator, Mark, Play, Puzzle, draw, read_puzzles, usual_fleet,
};

use crate::TestResult;

const EASY: &str = "https://puzz.link/p?battleship/6/6/213031112312q6l2s6i//c";
const SOLUTION: [&str; 6] = [".#....", ".....#", "#.#...", "#.#.#.", "....#.", "..#.#."];

fn easy() -> Result<Puzzle, Error> {
    Ok(read_puzzles(EASY)?.remove(0))
}

#[test]
fn a_seed_keeps_its_puzzles() -> TestResult {
    let progress = Progress::new();
    let limit = (&progress).into();
    let size = Size::new(8, 8)?;
    let generator = Generator::new(size, &usual_fleet(size)?, &progress)?;
    for (difficulty, code) in [
        (Difficulty::Medium, "1120500112021121p6u4zn6n"),
        (Difficulty::Hard, "2120310103021211zzh6g2y"),
        (Difficulty::Expert, "2030111201210213zzl6w"),
    ] {
        let (puzzle, solution) = generator.puzzle(difficulty.into(), Seed(7), 0, limit)?;
        assert_eq!(puzzle.to_url(), format!("https://puzz.link/p?battleship/8/8/{code}//c"));
        assert_eq!(puzzle.solution(limit)?, solution);
        assert_eq!(puzzle.grade(limit)?, difficulty);
    }
    Ok(())
}

#[test]
fn the_steps_of_an_explanation_solve_the_puzzle() -> TestResult {
    let progress = Progress::new();
    let limit = (&progress).into();
    let puzzle = easy()?;
    assert_eq!(puzzle.count(limit)?.solutions, Some(1));
    let mut grid = puzzle.start();
    for (cell, mark) in puzzle.explain(limit)?.steps.into_iter().flat_map(|step| step.cells) {
        grid.set(cell, mark);
    }
    assert_eq!(grid.rows(), SOLUTION);
    assert!(Play::new(&puzzle, &grid).is_solved());
    assert_eq!(puzzle.advise(&grid, limit)?, Advice::Done);

    let water = Cell { x: 0, y: 0 };
    grid.set(water, Mark::Ship);
    assert_eq!(puzzle.advise(&grid, limit)?, Advice::Mistakes(vec![water]));
    Ok(())
}

#[test]
fn a_puzzle_is_written_in_every_format() -> TestResult {
    let puzzle = easy()?;
    assert_eq!(Puzzle::from_json(&puzzle.to_json())?, puzzle);
    assert_eq!(read_puzzles(&puzzle.to_text())?[0].to_url(), EASY);
    let pages = [(puzzle, None)];
    assert!(draw::svg(&pages).contains("<svg"));
    assert!(draw::booklet(&pages, draw::Paper::Letter).starts_with(b"%PDF"));
    Ok(())
}

#[test]
fn a_puzzle_with_two_solutions_has_no_grade() -> TestResult {
    let progress = Progress::new();
    let limit = (&progress).into();
    let counts = vec![Some(1), Some(0), Some(1)];
    let puzzle = Puzzle::new(Size::new(3, 3)?, &[1, 1], counts.clone(), counts, &[])?;
    assert_eq!(puzzle.count(limit)?.solutions, Some(2));
    assert_eq!(puzzle.grade(limit), Err(Error::SeveralSolutions));
    Ok(())
}

#[allow(dead_code, reason = "these functions only have to compile")]
mod signatures {
    use std::fmt::{Debug, Display};
    use std::hash::Hash;
    use std::str::FromStr;
    use std::time::{Duration, Instant};

    use fleetgen_core::{
        Board, Cell, Direction, Interrupted, Position, Progress, RulesError, Seed, Size,
    };
    use fleetgen_puzzle::{
        Advice, Difficulty, Error, Explanation, Generator, Grid, Limit, Mark, Part, Play, Puzzle,
        Recipe, Solved, Step, Stock, Technique, draw, read_puzzles, usual_fleet,
    };
    use serde::Serialize;
    use serde::de::DeserializeOwned;
    use serde_json::Value;

    fn advice_type(item: Advice) {
        match item {
            Advice::Mistakes(value) => {
                exactly!(value: Vec<Cell>);
            }
            Advice::Step(value) => {
                exactly!(value: Step);
            }
            Advice::Done => {}
        }

        implements!(Advice: Clone + Debug + Eq + PartialEq + Send + Sync);
    }

    fn difficulty_type(item: Difficulty) {
        match item {
            Difficulty::Easy => {}
            Difficulty::Medium => {}
            Difficulty::Hard => {}
            Difficulty::Expert => {}
            _ => {}
        }

        const _: &[Difficulty] = Difficulty::ALL;
        let _: fn(Difficulty) -> &'static str = Difficulty::name;

        implements!(Difficulty: Clone + Copy + Debug + Display + Eq + Ord + PartialEq + PartialOrd);
        implements!(Difficulty: Send + Serialize + Sync);
        implements!(Difficulty: FromStr<Err = Error>);
    }

    fn error_type(item: Error) {
        match item {
            Error::Line { line, cause } => {
                exactly!(line: usize);
                exactly!(cause: Box<Error>);
            }
            Error::Syntax(value) => {
                exactly!(value: String);
            }
            Error::Rules(value) => {
                exactly!(value: RulesError);
            }
            Error::Boards(value) => {
                exactly!(value: fleetgen_core::Error);
            }
            Error::TooLarge(value) => {
                exactly!(value: Size);
            }
            Error::Counts { lines, found, expected } => {
                exactly!(lines: &'static str);
                exactly!(found: usize);
                exactly!(expected: usize);
            }
            Error::HintOffBoard { row, column, size } => {
                exactly!(row: usize);
                exactly!(column: usize);
                exactly!(size: Size);
            }
            Error::HintTwice(value) => {
                exactly!(value: Cell);
            }
            Error::Difficulty(value) => {
                exactly!(value: String);
            }
            Error::NoUsualFleet(value) => {
                exactly!(value: Size);
            }
            Error::TooManyHidden { hidden, size } => {
                exactly!(hidden: usize);
                exactly!(size: Size);
            }
            Error::NotFound { difficulty, attempts } => {
                exactly!(difficulty: Difficulty);
                exactly!(attempts: usize);
            }
            Error::TooCostly(value) => {
                exactly!(value: Size);
            }
            Error::NoSolution(value) => {
                exactly!(value: String);
            }
            Error::SeveralSolutions => {}
            Error::Undecided => {}
            _ => {}
        }

        implements!(Error: Clone + Debug + Display + Eq + PartialEq + Send + Sync);
        implements!(Error: std::error::Error);
        implements!(Error: From<RulesError>);
        implements!(Error: From<fleetgen_core::Error>);
        implements!(Error: From<Interrupted>);
    }

    fn explanation_type(item: Explanation) {
        let Explanation { difficulty, steps, .. } = item;
        exactly!(difficulty: Difficulty);
        exactly!(steps: Vec<Step>);

        implements!(Explanation: Clone + Debug + Eq + PartialEq + Send + Sync);
    }

    fn generator_type() {
        let _: fn(Size, &[usize], &Progress) -> Result<Generator, Error> = Generator::new;
        let _: fn(&Generator, Recipe, Seed, u64, Limit<'_>) -> Result<(Puzzle, Grid), Error> =
            Generator::puzzle;

        implements!(Generator: Send + Sync);
    }

    fn grid_type() {
        let _: fn(&Grid) -> Vec<String> = Grid::rows;
        let _: fn(&Grid) -> Size = Grid::size;
        let _: fn(&Grid, Cell) -> Mark = Grid::get;
        let _: fn(&mut Grid, Cell, Mark) = Grid::set;
        let _: fn(&Grid, Cell) -> Option<Part> = Grid::part;
        let _: fn(&Grid, &Grid) -> Vec<Cell> = Grid::mistakes;
        let _: fn(&Grid) -> [Vec<usize>; 2] = Grid::counts;

        implements!(Grid: Clone + Debug + Eq + Hash + PartialEq + Send + Sync);
        implements!(Grid: for<'a> From<&'a Board>);
    }

    fn grid_new(size: Size, mark: impl FnMut(Cell) -> Mark) -> Grid {
        Grid::new(size, mark)
    }

    fn grid_from_rows(size: Size, rows: &[impl AsRef<str>]) -> Result<Grid, Error> {
        Grid::from_rows(size, rows)
    }

    fn limit_type<'a>(item: Limit<'a>) {
        let Limit { deadline, progress, .. } = item;
        exactly!(deadline: Option<Instant>);
        exactly!(progress: &'a Progress);

        let _: fn(Limit<'a>, Duration) -> Limit<'a> = Limit::within;

        implements!(Limit<'a>: Clone + Copy + Debug + Send + Sync);
        let _: fn(&'a Progress) -> Limit<'a> = From::from;
    }

    fn mark_type(item: Mark) {
        match item {
            Mark::Unknown => {}
            Mark::Water => {}
            Mark::Ship => {}
        }

        implements!(Mark: Clone + Copy + Debug + Eq + Hash + PartialEq + Send + Sync);
    }

    fn part_type(item: Part) {
        match item {
            Part::Water => {}
            Part::Single => {}
            Part::Middle => {}
            Part::Ship => {}
            Part::Left => {}
            Part::Right => {}
            Part::Top => {}
            Part::Bottom => {}
        }

        implements!(Part: Clone + Copy + Debug + DeserializeOwned + Eq + Hash + Ord + PartialEq);
        implements!(Part: PartialOrd + Send + Serialize + Sync);
    }

    fn play_type<'a>() {
        let _: fn(&'a Puzzle, &Grid) -> Play<'a> = Play::new;
        let _: for<'s> fn(&'s Play<'a>) -> &'s Grid = Play::grid;
        let _: fn(&Play<'a>) -> Grid = Play::evident;
        let _: fn(&Play<'a>) -> Vec<Stock> = Play::fleet;
        let _: fn(&Play<'a>) -> bool = Play::is_solved;
        let _: fn(&Play<'a>, Cell) -> Vec<(Position, usize)> = Play::options;
        let _: fn(&mut Play<'a>, Cell, Mark) = Play::mark;
        let _: fn(&mut Play<'a>, Position, usize) = Play::place;
        let _: fn(&mut Play<'a>, Cell) = Play::remove;
        let _: fn(&mut Play<'a>, Direction, u8) = Play::flood;

        implements!(Play<'a>: Clone + Debug + Send + Sync);
    }

    fn puzzle_type(item: Puzzle) {
        let Puzzle { id, .. } = item;
        exactly!(id: String);

        let _: fn(&Puzzle, Limit<'_>) -> Result<Grid, Error> = Puzzle::solution;
        let _: fn(&Puzzle, Limit<'_>) -> Result<Explanation, Error> = Puzzle::explain;
        let _: fn(&Puzzle, Limit<'_>) -> Result<Difficulty, Error> = Puzzle::grade;
        let _: fn(&Puzzle, &Grid, Limit<'_>) -> Result<Advice, Error> = Puzzle::advise;
        let _: fn(&Value) -> Result<Puzzle, Error> = Puzzle::from_json;
        let _: fn(&Puzzle) -> Value = Puzzle::to_json;
        let _: fn(&Puzzle) -> String = Puzzle::to_text;
        let _: fn(&Puzzle) -> String = Puzzle::to_url;
        const _: usize = Puzzle::MAX_SIDE;
        let _: fn(
            Size,
            &[usize],
            Vec<Option<usize>>,
            Vec<Option<usize>>,
            &[(usize, usize, Part)],
        ) -> Result<Puzzle, Error> = Puzzle::new;
        let _: fn(&Puzzle) -> Size = Puzzle::size;
        let _: fn(&Puzzle) -> Vec<usize> = Puzzle::fleet;
        let _: fn(&Puzzle) -> &[Option<usize>] = Puzzle::rows;
        let _: fn(&Puzzle) -> &[Option<usize>] = Puzzle::columns;
        let _: fn(&Puzzle) -> &[(Cell, Part)] = Puzzle::hints;
        let _: fn(&Puzzle, Cell) -> Option<Part> = Puzzle::hint;
        let _: fn(&Puzzle) -> Grid = Puzzle::start;
        let _: fn(&Puzzle) -> Option<String> = Puzzle::miscount;
        let _: fn(&Puzzle, Limit<'_>) -> Result<Solved, Error> = Puzzle::solve;
        let _: fn(&Puzzle, Limit<'_>) -> Result<Solved, Error> = Puzzle::count;

        implements!(Puzzle: Clone + Debug + Eq + PartialEq + Send + Sync);
    }

    fn recipe_type(item: Recipe) {
        let Recipe { difficulty, hidden_counts, .. } = item;
        exactly!(difficulty: Difficulty);
        exactly!(hidden_counts: usize);

        implements!(Recipe: Clone + Copy + Debug + Eq + PartialEq + Send + Sync);
        implements!(Recipe: From<Difficulty>);
    }

    fn solved_type(item: Solved) {
        let Solved { solutions, solution, reason, .. } = item;
        exactly!(solutions: Option<u64>);
        exactly!(solution: Option<Grid>);
        exactly!(reason: Option<String>);

        implements!(Solved: Clone + Debug + Eq + PartialEq + Send + Sync);
    }

    fn step_type(item: Step) {
        let Step { technique, cells, text, trial, .. } = item;
        exactly!(technique: Technique);
        exactly!(cells: Vec<(Cell, Mark)>);
        exactly!(text: String);
        exactly!(trial: Vec<Step>);

        let _: fn(&Step) -> Value = Step::to_json;

        implements!(Step: Clone + Debug + Eq + PartialEq + Send + Sync);
    }

    fn stock_type(item: Stock) {
        let Stock { length, total, placed, .. } = item;
        exactly!(length: usize);
        exactly!(total: usize);
        exactly!(placed: usize);

        implements!(Stock: Clone + Copy + Debug + Eq + PartialEq + Send + Serialize + Sync);
    }

    fn technique_type(item: Technique) {
        match item {
            Technique::HintShape => {}
            Technique::Diagonals => {}
            Technique::LineFull => {}
            Technique::LineForced => {}
            Technique::MiddlePart => {}
            Technique::WholeShip => {}
            Technique::HiddenCounts => {}
            Technique::FewPlaces => {}
            Technique::Completions => {}
            Technique::Unreachable => {}
            Technique::SharedDiagonals => {}
            Technique::Assumption => {}
            Technique::Cases => {}
            Technique::Search => {}
            _ => {}
        }

        let _: fn(Technique) -> Difficulty = Technique::difficulty;

        implements!(Technique: Clone + Copy + Debug + Eq + Ord + PartialEq + PartialOrd + Send);
        implements!(Technique: Serialize + Sync);
    }

    fn paper_type(item: draw::Paper) {
        match item {
            draw::Paper::A4 => {}
            draw::Paper::Letter => {}
            _ => {}
        }

        implements!(draw::Paper: Clone + Copy + Debug + Default + Eq + PartialEq + Send + Sync);
    }

    fn functions_and_constants() {
        let _: fn(&[(Puzzle, Option<Grid>)], draw::Paper) -> Vec<u8> = draw::booklet;
        let _: fn(&[(Puzzle, Option<Grid>)]) -> String = draw::svg;
        let _: fn(&Puzzle, Option<&Grid>) -> String = draw::terminal;
        let _: fn(&str) -> Result<Vec<Puzzle>, Error> = read_puzzles;
        let _: fn(Size) -> Result<Vec<usize>, Error> = usual_fleet;
    }
}
