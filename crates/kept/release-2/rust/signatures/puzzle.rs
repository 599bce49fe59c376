//! `fleetgen-puzzle`.

use std::fmt::{Debug, Display};
use std::ops::Range;
use std::path::{Path, PathBuf};

use fleetgen_core::random::Seed;
use fleetgen_core::{Cell, Direction, Position, Progress, Size};
use fleetgen_puzzle::report::{
    AdviceReport, CheckReport, ExplainReport, MistakesReport, OptionsReport, PlayReport, Record,
    ShipOption, SolutionReport, SolveReport, StartReport,
};
use fleetgen_puzzle::{
    CountError, Difficulty, Error, Fault, Generator, Grid, HiddenCounts, Limit, Part, Plan, Play,
    Puzzle, ReadError, Recipe, Series, Source, SpawnError, Step, Stock, TableReader, Workers,
    map_puzzles, map_slice, usual_hidden_counts,
};
use serde::Serialize;

fn advice_report_type(item: AdviceReport) {
    let AdviceReport { step, mistakes, .. } = item;
    exactly!(step: Option<Step>);
    exactly!(mistakes: Vec<Cell>);

    implements!(AdviceReport: Clone + Debug + Eq + PartialEq + Send + Serialize + Sync);
}

fn check_report_type(item: CheckReport) {
    let CheckReport { id, correct, faults, .. } = item;
    exactly!(id: String);
    exactly!(correct: bool);
    exactly!(faults: Vec<Fault>);

    let _: fn(&Puzzle) -> CheckReport = CheckReport::new;

    implements!(CheckReport: Clone + Debug + Eq + PartialEq + Send + Serialize + Sync);
}

fn count_error_type() {
    implements!(CountError: Clone + Copy + Debug + Display + Eq + std::error::Error + PartialEq);
    implements!(CountError: Send + Sync);
}

fn error_type(item: Error) {
    match item {
        Error::Format { format, cause } => {
            exactly!(format: &'static str);
            exactly!(cause: Box<Error>);
        }
        Error::Exhausted { found, repeats } => {
            exactly!(found: u64);
            exactly!(repeats: u64);
        }
        Error::PastTheEnd { most } => {
            exactly!(most: u64);
        }
        Error::Threads(value) => {
            exactly!(value: String);
        }
        _ => {}
    }
}

fn explain_report_type(item: ExplainReport) {
    let ExplainReport { id, difficulty, steps, error, .. } = item;
    exactly!(id: String);
    exactly!(difficulty: Option<Difficulty>);
    exactly!(steps: Vec<Step>);
    exactly!(error: Option<Error>);

    let _: fn(&Puzzle, Limit<'_>) -> Result<ExplainReport, Error> = ExplainReport::new;

    implements!(ExplainReport: Clone + Debug + Eq + PartialEq + Send + Serialize + Sync);
}

fn fault_type(item: Fault) {
    match item {
        Fault::NoAnswer => {}
        Fault::NoGrid { size, nearest } => {
            exactly!(size: Size);
            exactly!(nearest: Option<String>);
        }
        Fault::RowCount { row, found, count } => {
            exactly!(row: usize);
            exactly!(found: usize);
            exactly!(count: usize);
        }
        Fault::ColumnCount { column, found, count } => {
            exactly!(column: usize);
            exactly!(found: usize);
            exactly!(count: usize);
        }
        Fault::Touch { upper, lower } => {
            exactly!(upper: Cell);
            exactly!(lower: Cell);
        }
        Fault::Fleet { length, found, wanted } => {
            exactly!(length: usize);
            exactly!(found: Vec<Cell>);
            exactly!(wanted: usize);
        }
        Fault::Hint { cell, revealed, found } => {
            exactly!(cell: Cell);
            exactly!(revealed: Part);
            exactly!(found: Part);
        }
        Fault::Sign { cell, drawn, found } => {
            exactly!(cell: Cell);
            exactly!(drawn: Part);
            exactly!(found: Part);
        }
        _ => {}
    }

    implements!(Fault: Clone + Debug + Display + Eq + PartialEq + Send + Serialize + Sync);
}

fn generator_type() {
    let _: fn(Size) -> Result<Generator, Error> = Generator::usual;
}

fn grid_type() {
    let _: fn(&Grid) -> String = Grid::to_solution_text;

    implements!(Grid: Serialize);
}

fn hidden_counts_type(item: HiddenCounts) {
    match item {
        HiddenCounts::Exactly(value) => {
            exactly!(value: usize);
        }
        HiddenCounts::Usual => {}
        _ => {}
    }

    implements!(HiddenCounts: Clone + Copy + Debug + Eq + PartialEq + Send + Sync);
}

fn limit_type<'a>() {
    implements!(Limit<'a>: Default);
}

fn mistakes_report_type(item: MistakesReport) {
    let MistakesReport { mistake_count, last_correct, .. } = item;
    exactly!(mistake_count: usize);
    exactly!(last_correct: Option<usize>);

    let _: fn(&Grid, &Grid, &[Grid]) -> MistakesReport = MistakesReport::new;

    implements!(MistakesReport: Clone + Copy + Debug + Eq + PartialEq + Send + Serialize + Sync);
}

fn options_report_type(item: OptionsReport) {
    let OptionsReport { ships, .. } = item;
    exactly!(ships: Vec<ShipOption>);

    let _: fn(&Play<'_>, Cell) -> OptionsReport = OptionsReport::covering;
    let _: fn(&Play<'_>, Cell) -> OptionsReport = OptionsReport::new;

    implements!(OptionsReport: Clone + Debug + Eq + PartialEq + Send + Serialize + Sync);
}

fn plan_type(item: Plan) {
    let Plan { size, fleet, difficulty, hidden_counts, unique, prompt, .. } = item;
    exactly!(size: Size);
    exactly!(fleet: Option<Vec<usize>>);
    exactly!(difficulty: Difficulty);
    exactly!(hidden_counts: HiddenCounts);
    exactly!(unique: bool);
    exactly!(prompt: bool);

    let _: fn(Size, Difficulty) -> Plan = Plan::new;
    let _: fn(&Plan) -> Result<Vec<usize>, Error> = Plan::lengths;
    let _: fn(&Plan) -> Recipe = Plan::recipe;

    implements!(Plan: Clone + Debug + Eq + PartialEq + Send + Sync);
}

fn play_type<'a>() {
    let _: fn(&Play<'a>, Cell) -> Vec<(Position, usize)> = Play::options_covering;
}

fn play_puzzle<'a>(this: &Play<'a>) -> &'a Puzzle {
    Play::puzzle(this)
}

fn play_remove_keeping<'a>(this: &mut Play<'a>, cell: Cell, kept: &Grid) {
    Play::remove_keeping(this, cell, kept)
}

fn play_report_type(item: PlayReport) {
    let PlayReport { grid, parts, rows, columns, fleet, solved, .. } = item;
    exactly!(grid: Grid);
    exactly!(parts: Vec<Vec<Option<Part>>>);
    exactly!(rows: Vec<usize>);
    exactly!(columns: Vec<usize>);
    exactly!(fleet: Vec<Stock>);
    exactly!(solved: bool);

    let _: fn(&Play<'_>) -> PlayReport = PlayReport::new;

    implements!(PlayReport: Clone + Debug + Eq + PartialEq + Send + Serialize + Sync);
}

fn puzzle_type() {
    let _: fn(&Puzzle, &Grid) -> Vec<Fault> = Puzzle::check;
    let _: fn(&Puzzle, &str) -> Vec<Fault> = Puzzle::check_text;
    let _: fn(&Puzzle) -> bool = Puzzle::has_answer;
    let _: fn(&Puzzle) -> String = Puzzle::prompt;
    let _: fn(Puzzle, u64) -> Puzzle = Puzzle::or_numbered;
    let _: fn(Puzzle) -> Puzzle = Puzzle::without_other_keys;

    implements!(Puzzle: Serialize);
}

fn read_error_type(item: ReadError) {
    match item {
        ReadError::File(value) => {
            exactly!(value: fleetgen::FileError);
        }
        ReadError::Malformed { place, cause } => {
            exactly!(place: String);
            exactly!(cause: Error);
        }
        ReadError::Empty(value) => {
            exactly!(value: String);
        }
        ReadError::Table(value) => {
            exactly!(value: String);
        }
        _ => {}
    }

    implements!(ReadError: Debug + Display + std::error::Error + Send + Sync);
}

fn recipe_type() {
    let _: fn(Recipe, usize) -> Recipe = Recipe::hiding;
}

fn record_type(item: Record) {
    let Record { puzzle, solution, difficulty, has_prompt, .. } = item;
    exactly!(puzzle: Puzzle);
    exactly!(solution: Option<Grid>);
    exactly!(difficulty: Option<Difficulty>);
    exactly!(has_prompt: bool);

    let _: fn(Puzzle, Grid, Difficulty) -> Record = Record::generated;
    let _: fn(&Record) -> String = Record::to_line;

    implements!(Record: Clone + Debug + Eq + PartialEq + Send + Serialize + Sync);
}

fn series_type() {
    const _: u64 = Series::MOST_UNIQUE;
    let _: fn(&Plan, Seed, &Progress) -> Result<Series, Error> = Series::new;
    let _: fn(&Series, u64, u64) -> Result<Range<u64>, Error> = Series::range;
    let _: fn(&Series, u64, &Progress) -> Result<Record, Error> = Series::record;
    let _: fn(&Series, u64, &Progress) -> Result<String, Error> = Series::line;
    let _: fn(&Series, u64, Workers, &Progress) -> Result<(), Error> = Series::prepare;

    implements!(Series: Send + Sync);
}

fn series_each<E: From<Error> + Send>(
    this: &Series,
    indices: Range<u64>,
    workers: Workers,
    progress: &Progress,
    take: impl FnMut(Record) -> Result<(), E> + Send,
) -> Result<(), E> {
    Series::each(this, indices, workers, progress, take)
}

fn ship_option_type(item: ShipOption) {
    let ShipOption { length, x, y, direction, .. } = item;
    exactly!(length: usize);
    exactly!(x: u8);
    exactly!(y: u8);
    exactly!(direction: Direction);

    implements!(ShipOption: Clone + Copy + Debug + Eq + PartialEq + Send + Serialize + Sync);
}

fn solution_report_type(item: SolutionReport) {
    let SolutionReport { grid, parts, .. } = item;
    exactly!(grid: Grid);
    exactly!(parts: Vec<Vec<Option<Part>>>);

    let _: fn(&Puzzle, Limit<'_>) -> Result<SolutionReport, Error> = SolutionReport::new;

    implements!(SolutionReport: Clone + Debug + Eq + PartialEq + Send + Serialize + Sync);
}

fn solve_report_type(item: SolveReport) {
    let SolveReport { id, solutions, solution, verdict, .. } = item;
    exactly!(id: String);
    exactly!(solutions: Option<u64>);
    exactly!(solution: Option<Grid>);
    exactly!(verdict: String);

    let _: fn(&Puzzle, Limit<'_>) -> Result<SolveReport, Error> = SolveReport::solve;
    let _: fn(&Puzzle, Limit<'_>) -> Result<SolveReport, Error> = SolveReport::count;

    implements!(SolveReport: Clone + Debug + Eq + PartialEq + Send + Serialize + Sync);
}

fn source_type(item: Source) {
    match item {
        Source::File(value) => {
            exactly!(value: PathBuf);
        }
        Source::FileOrTable(first, second) => {
            exactly!(first: PathBuf);
            exactly!(second: TableReader);
        }
        Source::Text(value) => {
            exactly!(value: String);
        }
        _ => {}
    }

    let _: fn(Source, TableReader) -> Source = Source::with_tables;

    implements!(Source: Clone + Debug + Send + Sync);
}

fn source_named(name: impl AsRef<Path>) -> Source {
    Source::named(name)
}

fn source_each<E: From<ReadError>>(
    this: &Source,
    visit: impl FnMut(Puzzle) -> Result<(), E>,
) -> Result<(), E> {
    Source::each(this, visit)
}

fn spawn_error_type(item: SpawnError) {
    let SpawnError { threads, cause } = item;
    exactly!(threads: usize);
    exactly!(cause: Box<dyn std::error::Error + Send + Sync>);

    implements!(SpawnError: Debug + Display + std::error::Error + Send + Sync);
}

fn start_report_type(item: StartReport) {
    let StartReport { puzzle, url, difficulty, grid, seed, .. } = item;
    exactly!(puzzle: Puzzle);
    exactly!(url: String);
    exactly!(difficulty: Difficulty);
    exactly!(grid: Grid);
    exactly!(seed: Option<Seed>);

    let _: fn(Puzzle, Difficulty) -> StartReport = StartReport::new;

    implements!(StartReport: Clone + Debug + Eq + PartialEq + Send + Serialize + Sync);
}

fn step_type() {
    implements!(Step: Serialize);
}

fn workers_type() {
    const _: usize = Workers::MAX;
    const _: Workers = Workers::ONE;
    let _: fn(Option<usize>) -> Result<Workers, CountError> = Workers::new;
    let _: fn(Workers) -> usize = Workers::get;

    implements!(Workers: Clone + Copy + Debug + Default + Eq + Ord + PartialEq + PartialOrd + Send);
    implements!(Workers: Sync);
}

fn workers_ordered<T, E, W>(
    this: Workers,
    pieces: Range<u64>,
    worker: impl Fn() -> W + Sync,
    take: impl FnMut(&mut T) -> Result<(), E> + Send,
) -> Result<(), E>
where
    T: Default + Send,
    E: From<SpawnError> + Send,
    W: FnMut(u64, &mut T) -> Result<(), E>,
{
    Workers::ordered(this, pieces, worker, take)
}

fn call_map_puzzles<T: Send, E: From<ReadError> + From<Error> + Send>(
    sources: &[Source],
    workers: Workers,
    progress: &Progress,
    make: impl Fn(&Puzzle) -> Result<T, E> + Sync,
    take: impl FnMut(T) -> Result<(), E> + Send,
) -> Result<(), E> {
    map_puzzles(sources, workers, progress, make, take)
}

fn call_map_slice<I: Sync, T: Send, E: From<Error> + Send>(
    items: &[I],
    workers: Workers,
    progress: &Progress,
    make: impl Fn(usize, &I) -> Result<T, E> + Sync,
) -> Result<Vec<T>, E> {
    map_slice(items, workers, progress, make)
}

fn free_items() {
    let _: fn(Size) -> usize = usual_hidden_counts;
}
