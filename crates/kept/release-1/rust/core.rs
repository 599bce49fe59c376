//! `fleetgen-core`.

use fleetgen_core::{
    Basis, Batch, Board, Cell, Direction, Draw, Error, Game, Illegal, Outcome, Position, Progress,
    Ranking, Rules, RulesError, Sampler, Seed, ShotError, ShotLog, Size, Spacing, count,
    estimate_count, heatmap, tally,
};

use crate::TestResult;

/// Rules that have 30 boards.
fn harbour() -> Result<Rules, RulesError> {
    Rules::new("4x3".parse()?, "Tug:2,Ferry:3".parse()?, Spacing::Apart)
}

fn across(x: u8, y: u8) -> Position {
    Position::new(Cell { x, y }, Direction::Horizontal)
}

fn down(x: u8, y: u8) -> Position {
    Position::new(Cell { x, y }, Direction::Vertical)
}

#[test]
fn the_presets_have_their_known_counts() -> TestResult {
    let progress = Progress::new();
    assert_eq!(count(&Rules::classic().into(), &progress)?, 30_093_975_536);
    let russian = Rules::preset("russian").ok_or("no such preset")?;
    assert_eq!(russian.preset_name(), Some("russian"));
    assert_eq!(count(&russian.into(), &progress)?, 1_855_545_978_831_780);
    let estimate = estimate_count(&Rules::classic().into(), &progress)?;
    assert!((estimate.log10 - 10.478).abs() < 0.05);
    Ok(())
}

#[test]
fn a_seed_keeps_its_boards() -> TestResult {
    let rules = Rules::classic();
    let sampler = Sampler::uniform(&rules)?;
    let first = [down(9, 0), across(1, 9), down(5, 4), down(1, 6), across(2, 8)];
    let second = [down(5, 4), down(9, 4), across(1, 0), across(3, 9), across(6, 3)];
    let boards: Vec<Board> = sampler.boards(Seed(7)).take(2).collect();
    assert_eq!(boards[0].positions(), first);
    assert_eq!(boards[1].positions(), second);

    let mut batch = Batch::new(&rules);
    sampler.fill(Seed(7), 1..2, &mut batch, &Progress::new())?;
    assert_eq!(batch.positions(), second);
    Ok(())
}

#[test]
fn each_draw_keeps_its_boards() -> TestResult {
    let progress = Progress::new();
    let game = Game::new(&harbour()?);
    let sequential = Sampler::new(&game, Draw::Sequential, &progress)?;
    let board = sequential.boards(Seed(7)).next().ok_or("no board")?;
    assert_eq!(board.cells(), [0, 0, 0, 2, 1, 0, 0, 2, 1, 0, 0, 2]);

    let ranking = Ranking::new(&game, &progress)?;
    let ranks = |draw| -> Result<Vec<u128>, Error> {
        let sampler = Sampler::new(&game, draw, &progress)?;
        Ok(sampler.boards(Seed(7)).filter_map(|board| ranking.rank(&board)).collect())
    };
    assert_eq!(ranks(Draw::Ordered)?, Vec::from_iter(0..30));
    assert_eq!(ranks(Draw::Unique)?[..12], [20, 5, 4, 10, 22, 19, 13, 28, 11, 21, 15, 12]);
    assert_eq!(ranking.unrank(0).ok_or("no board")?.cells(), [2, 2, 2, 0, 0, 0, 0, 0, 1, 1, 0, 0]);
    assert_eq!(ranking.unrank(30), None);
    Ok(())
}

#[test]
fn shots_narrow_the_odds() -> TestResult {
    let progress = Progress::new();
    let rules = harbour()?;
    let log = ShotLog::parse(&rules, "A1 hit\n")?;
    log.check(&progress)?;
    let odds = heatmap(log.game(), &progress)?;
    assert_eq!(odds.basis(), Basis::Exact { boards: 15 });
    assert_eq!(odds.best_shot(), Some(Cell { x: 0, y: 1 }));
    assert!((odds.at(Cell { x: 1, y: 0 }) - 0.4).abs() < 1e-12);
    let occupancy = tally(log.game(), &progress)?.occupancy();
    assert_eq!(occupancy, [15, 6, 6, 4, 9, 0, 4, 5, 9, 4, 7, 6]);

    let board = Board::new(&rules, &[down(1, 0), down(3, 0)])?;
    assert!(!log.game().fits(board.positions()));
    assert_eq!(Game::new(&rules).answer(&board, Cell { x: 0, y: 0 }).outcome, Outcome::Miss);
    Ok(())
}

#[test]
fn each_fault_keeps_its_variant() -> TestResult {
    let rules = harbour()?;
    assert_eq!(Size::new(65, 1), Err(RulesError::SizeRange { width: 65, height: 1 }));
    let touching = Board::new(&rules, &[down(2, 0), down(3, 0)]);
    assert!(matches!(touching, Err(Illegal::TooClose(_, _, Spacing::Apart))));
    let off_board = ShotLog::parse(&rules, "A1 miss\nJ9 miss");
    assert!(matches!(off_board, Err(ShotError::Line { line: 2, .. })));

    let progress = Progress::new();
    progress.cancel();
    assert!(matches!(count(&Rules::classic().into(), &progress), Err(Error::Interrupted(_))));
    Ok(())
}

#[allow(dead_code, reason = "these functions only have to compile")]
mod signatures {
    use std::fmt::{Debug, Display};
    use std::hash::Hash;
    use std::ops::Range;
    use std::slice::ChunksExact;
    use std::str::FromStr;

    use fleetgen_core::{
        Basis, Batch, Board, Boards, Cell, Direction, Draw, Error, Estimate, Fleet, Game, Heatmap,
        Illegal, Interrupted, Kind, Outcome, Position, Progress, Ranking, Rules, RulesError,
        STREAM_VERSION, Sampler, Seed, Ship, Shot, ShotError, ShotLog, Size, Spacing, Tally,
        Target, count, estimate_count, expected, heatmap, tally,
    };
    use serde::Serialize;
    use serde::de::DeserializeOwned;

    fn basis_type(item: Basis) {
        match item {
            Basis::Exact { boards } => {
                exactly!(boards: u128);
            }
            Basis::Sampled { samples, margin } => {
                exactly!(samples: u64);
                exactly!(margin: f64);
            }
        }

        implements!(Basis: Clone + Copy + Debug + PartialEq + Send + Sync);
    }

    fn batch_type() {
        let _: fn(&Rules) -> Batch = Batch::new;
        let _: fn(&Batch) -> usize = Batch::len;
        let _: fn(&Batch) -> bool = Batch::is_empty;
        let _: fn(&Batch) -> ChunksExact<'_, Position> = Batch::iter;
        let _: fn(&Batch) -> &[Position] = Batch::positions;
        let _: fn(&Batch, &Rules, &mut [u8]) = Batch::paint;
        let _: fn(&mut Batch, &[Position]) = Batch::push;
        let _: fn(&mut Batch) = Batch::clear;

        implements!(Batch: Clone + Debug + Eq + PartialEq + Send + Sync);
    }

    fn board_type() {
        let _: fn(&Rules, &[Position]) -> Result<Board, Illegal> = Board::new;
        let _: fn(&Board) -> &Rules = Board::rules;
        let _: fn(&Board) -> &[Position] = Board::positions;
        let _: fn(&Board) -> Vec<u8> = Board::cells;

        implements!(Board: Clone + Debug + Display + Eq + PartialEq + Send + Sync);
    }

    fn board_ships(this: &Board) -> impl Iterator<Item = (&Ship, Position)> {
        Board::ships(this)
    }

    fn boards_type<'a>() {
        implements!(Boards<'a>: Send + Sync);
        implements!(Boards<'a>: Iterator<Item = Board>);
    }

    fn cell_type(item: Cell) {
        let Cell { y, x } = item;
        exactly!(y: u8);
        exactly!(x: u8);

        let _: fn(u8) -> String = Cell::column_name;

        implements!(Cell: Clone + Copy + Debug + Display + Eq + Hash + Ord + PartialEq + PartialOrd);
        implements!(Cell: Send + Sync);
    }

    fn direction_type(item: Direction) {
        match item {
            Direction::Horizontal => {}
            Direction::Vertical => {}
        }

        const _: [Direction; 2] = Direction::BOTH;

        implements!(Direction: Clone + Copy + Debug + Eq + Hash + PartialEq + Send + Sync);
    }

    fn draw_type(item: Draw) {
        match item {
            Draw::Uniform => {}
            Draw::Sequential => {}
            Draw::Unique => {}
            Draw::Ordered => {}
            _ => {}
        }

        let _: fn(Draw) -> bool = Draw::is_exhaustive;

        implements!(Draw: Clone + Copy + Debug + Default + Eq + PartialEq + Send + Sync);
    }

    fn error_type(item: Error) {
        match item {
            Error::Rules(value) => {
                exactly!(value: RulesError);
            }
            Error::Overcrowded { needed, room } => {
                exactly!(needed: usize);
                exactly!(room: usize);
            }
            Error::NoBoard => {}
            Error::NoBoardFitsShots => {}
            Error::OverBudget => {}
            Error::Overflow => {}
            Error::TooHard => {}
            Error::ShotsTooHard => {}
            Error::NoneFound => {}
            Error::Unrankable => {}
            Error::NeedsUniform(value) => {
                exactly!(value: &'static str);
            }
            Error::PastTheEnd { index, count } => {
                exactly!(index: u128);
                exactly!(count: u128);
            }
            Error::Interrupted(value) => {
                exactly!(value: Interrupted);
            }
            _ => {}
        }

        implements!(Error: Clone + Debug + Display + Eq + PartialEq + Send + Sync);
        implements!(Error: std::error::Error);
        implements!(Error: From<RulesError>);
        implements!(Error: From<Interrupted>);
    }

    fn estimate_type(item: Estimate) {
        let Estimate { log10, margin, .. } = item;
        exactly!(log10: f64);
        exactly!(margin: Option<f64>);

        let _: fn(&Estimate) -> Option<(Estimate, Estimate)> = Estimate::interval;

        implements!(Estimate: Clone + Copy + Debug + Display + PartialEq + Send + Sync);
    }

    fn fleet_type() {
        const _: usize = Fleet::MAX_SHIPS;
        const _: usize = Fleet::MAX_NAME_BYTES;
        let _: fn(Vec<Ship>) -> Result<Fleet, RulesError> = Fleet::new;
        let _: fn(&[usize]) -> Result<Fleet, RulesError> = Fleet::from_lengths;
        let _: fn(&Fleet) -> &[Ship] = Fleet::ships;
        let _: fn(&Fleet) -> &[Kind] = Fleet::kinds;
        let _: fn(&Fleet) -> &[String] = Fleet::labels;
        let _: fn(&Fleet, &mut [Position]) = Fleet::normalize;

        implements!(Fleet: Clone + Debug + Display + Eq + PartialEq + Send + Sync);
        implements!(Fleet: FromStr<Err = RulesError>);
    }

    fn game_type() {
        let _: fn(&Rules) -> Game = Game::new;
        let _: fn(&Game) -> &Rules = Game::rules;
        let _: fn(&Game) -> &[Shot] = Game::shots;
        let _: fn(&Game, Cell) -> Option<&Shot> = Game::shot_at;
        let _: fn(&mut Game, Shot) -> Result<(), ShotError> = Game::fire;
        let _: fn(&Game, &Board, Cell) -> Shot = Game::answer;
        let _: fn(&Game, &[Position]) -> bool = Game::fits;

        implements!(Game: Clone + Debug + Eq + PartialEq + Send + Sync);
        implements!(Game: From<Rules>);
    }

    fn heatmap_type() {
        let _: fn(&Heatmap, Cell) -> f64 = Heatmap::at;
        let _: fn(&Heatmap) -> Option<Cell> = Heatmap::best_shot;
        let _: fn(&Heatmap) -> Basis = Heatmap::basis;

        implements!(Heatmap: Clone + Debug + PartialEq + Send + Serialize + Sync);
    }

    fn heatmap_rows(this: &Heatmap) -> impl Iterator<Item = &[f64]> {
        Heatmap::rows(this)
    }

    fn illegal_type(item: Illegal) {
        match item {
            Illegal::ShipCount { found, expected } => {
                exactly!(found: usize);
                exactly!(expected: usize);
            }
            Illegal::OffBoard(value) => {
                exactly!(value: String);
            }
            Illegal::UprightSingle(value) => {
                exactly!(value: String);
            }
            Illegal::Overlap(first, second) => {
                exactly!(first: String);
                exactly!(second: String);
            }
            Illegal::TooClose(first, second, third) => {
                exactly!(first: String);
                exactly!(second: String);
                exactly!(third: Spacing);
            }
            _ => {}
        }

        implements!(Illegal: Clone + Debug + Display + Eq + PartialEq + Send + Sync);
        implements!(Illegal: std::error::Error);
    }

    fn interrupted_type(item: Interrupted) {
        let Interrupted = item;

        implements!(Interrupted: Clone + Copy + Debug + Display + Eq + PartialEq + Send + Sync);
        implements!(Interrupted: std::error::Error);
    }

    fn kind_type(item: Kind) {
        let Kind { ship, members, .. } = item;
        exactly!(ship: Ship);
        exactly!(members: Vec<usize>);

        implements!(Kind: Clone + Debug + Eq + PartialEq + Send + Sync);
    }

    fn outcome_type(item: Outcome) {
        match item {
            Outcome::Miss => {}
            Outcome::Hit(value) => {
                exactly!(value: Target);
            }
            Outcome::Sunk(value) => {
                exactly!(value: Target);
            }
        }

        implements!(Outcome: Clone + Debug + Eq + PartialEq + Send + Sync);
    }

    fn position_type() {
        let _: fn(Cell, Direction) -> Position = Position::new;
        let _: fn(Position) -> usize = Position::x;
        let _: fn(Position) -> usize = Position::y;
        let _: fn(Position) -> Cell = Position::cell;
        let _: fn(Position) -> bool = Position::is_vertical;
        let _: fn(Position) -> Direction = Position::direction;
        let _: fn(Position, usize, Cell) -> bool = Position::covers;
        let _: fn(Position, usize) -> (usize, usize) = Position::extent;

        implements!(Position: Clone + Copy + Debug + Default + Eq + Hash + Ord + PartialEq);
        implements!(Position: PartialOrd + Send + Sync);
    }

    fn position_cells(this: Position, length: usize) -> impl Iterator<Item = Cell> {
        Position::cells(this, length)
    }

    fn progress_type() {
        let _: fn() -> Progress = Progress::new;
        let _: fn(&Progress) = Progress::cancel;
        let _: fn(&Progress) -> Result<(), Interrupted> = Progress::check;
        let _: fn(&Progress, u64) = Progress::expect;
        let _: fn(&Progress, u64, u64) = Progress::advance;
        let _: fn(&Progress) -> u64 = Progress::total;
        let _: fn(&Progress) -> u64 = Progress::done;
        let _: fn(&Progress) -> u64 = Progress::bytes;

        implements!(Progress: Debug + Default + Send + Sync);
    }

    fn ranking_type() {
        let _: fn(&Game, &Progress) -> Result<Ranking, Error> = Ranking::new;
        let _: fn(&Ranking) -> u128 = Ranking::count;
        let _: fn(&Ranking, u128) -> Option<Board> = Ranking::unrank;
        let _: fn(&Ranking, &Board) -> Option<u128> = Ranking::rank;

        implements!(Ranking: Send + Sync);
    }

    fn rules_type() {
        let _: fn(&Rules, &[Position]) -> Result<(), Illegal> = Rules::check;
        let _: fn(&Rules, &[Position], &mut [u8]) = Rules::paint;
        const _: &[&str] = Rules::PRESETS;
        let _: fn(Size, Fleet, Spacing) -> Result<Rules, RulesError> = Rules::new;
        let _: fn() -> Rules = Rules::classic;
        let _: fn(&str) -> Option<Rules> = Rules::preset;
        let _: fn(&Rules) -> Option<&'static str> = Rules::preset_name;
        let _: fn(&Rules) -> Size = Rules::size;
        let _: fn(&Rules) -> &Fleet = Rules::fleet;
        let _: fn(&Rules) -> &[Ship] = Rules::ships;
        let _: fn(&Rules) -> Spacing = Rules::spacing;

        implements!(Rules: Clone + Debug + Display + Eq + PartialEq + Send + Sync);
    }

    fn rules_presets() -> impl Iterator<Item = Rules> {
        Rules::presets()
    }

    fn rules_error_type(item: RulesError) {
        match item {
            RulesError::SizeSyntax(value) => {
                exactly!(value: String);
            }
            RulesError::SizeRange { width, height } => {
                exactly!(width: usize);
                exactly!(height: usize);
            }
            RulesError::ShipSyntax(value) => {
                exactly!(value: String);
            }
            RulesError::ShipCount(value) => {
                exactly!(value: usize);
            }
            RulesError::ShipLength(value) => {
                exactly!(value: usize);
            }
            RulesError::EmptyName => {}
            RulesError::NamesTooLong(value) => {
                exactly!(value: usize);
            }
            RulesError::LabelClash(value) => {
                exactly!(value: String);
            }
            RulesError::ShipTooLong { length, size } => {
                exactly!(length: usize);
                exactly!(size: Size);
            }
            RulesError::Spacing(value) => {
                exactly!(value: String);
            }
            _ => {}
        }

        implements!(RulesError: Clone + Debug + Display + Eq + PartialEq + Send + Sync);
        implements!(RulesError: std::error::Error);
    }

    fn sampler_type() {
        let _: fn(&Rules) -> Result<Sampler, Error> = Sampler::uniform;
        let _: fn(&Game, Draw, &Progress) -> Result<Sampler, Error> = Sampler::new;
        let _: fn(&Sampler) -> &Game = Sampler::game;
        let _: fn(&Sampler) -> &Rules = Sampler::rules;
        let _: fn(&Sampler) -> Draw = Sampler::draw;
        let _: fn(&Sampler) -> Option<u128> = Sampler::limit;
        let _: fn(&Sampler, Seed) -> Boards<'_> = Sampler::boards;
        let _: fn(&Sampler, Seed, Range<u64>, &mut Batch, &Progress) -> Result<(), Error> =
            Sampler::fill;

        implements!(Sampler: Send + Sync);
    }

    fn ship_type(item: Ship) {
        let Ship { name, length, .. } = item;
        exactly!(name: String);
        exactly!(length: usize);

        let _: fn(usize) -> Ship = Ship::unnamed;

        implements!(Ship: Clone + Debug + Eq + Hash + PartialEq + Send + Sync);
        implements!(Ship: FromStr<Err = RulesError>);
    }

    fn ship_named(name: impl Into<String>, length: usize) -> Ship {
        Ship::named(name, length)
    }

    fn shot_type(item: Shot) {
        let Shot { cell, outcome } = item;
        exactly!(cell: Cell);
        exactly!(outcome: Outcome);

        implements!(Shot: Clone + Debug + Display + Eq + PartialEq + Send + Sync);
        implements!(Shot: FromStr<Err = ShotError>);
    }

    fn shot_error_type(item: ShotError) {
        match item {
            ShotError::Cell(value) => {
                exactly!(value: String);
            }
            ShotError::Outcome(value) => {
                exactly!(value: String);
            }
            ShotError::AfterMiss(value) => {
                exactly!(value: String);
            }
            ShotError::OffBoard { cell, size } => {
                exactly!(cell: Cell);
                exactly!(size: Size);
            }
            ShotError::UnknownShip { typed, known } => {
                exactly!(typed: String);
                exactly!(known: String);
            }
            ShotError::Repeated(value) => {
                exactly!(value: String);
            }
            ShotError::Impossible(value) => {
                exactly!(value: String);
            }
            ShotError::RowFirst => {}
            ShotError::Line { line, cause } => {
                exactly!(line: usize);
                exactly!(cause: Box<ShotError>);
            }
            _ => {}
        }

        implements!(ShotError: Clone + Debug + Display + Eq + PartialEq + Send + Sync);
        implements!(ShotError: std::error::Error);
    }

    fn shot_log_type() {
        let _: fn(&Rules, &str) -> Result<ShotLog, ShotError> = ShotLog::parse;
        let _: fn(&ShotLog) -> &Game = ShotLog::game;
        let _: fn(&ShotLog, &Progress) -> Result<(), ShotError> = ShotLog::check;

        implements!(ShotLog: Clone + Debug + Send + Sync);
    }

    fn shot_log_from_lines<S: AsRef<str>>(
        rules: &Rules,
        lines: impl IntoIterator<Item = S>,
    ) -> Result<ShotLog, ShotError> {
        ShotLog::from_lines(rules, lines)
    }

    fn size_type() {
        const _: usize = Size::MAX_SIDE;
        let _: fn(usize, usize) -> Result<Size, RulesError> = Size::new;
        let _: fn(Size) -> usize = Size::width;
        let _: fn(Size) -> usize = Size::height;
        let _: fn(Size) -> usize = Size::area;
        let _: fn(Size, Cell) -> bool = Size::contains;
        let _: fn(Size, Cell) -> usize = Size::index;
        let _: fn(Size, usize) -> Cell = Size::cell;
        let _: fn(Size, Position, usize) -> bool = Size::holds;

        implements!(Size: Clone + Copy + Debug + Display + Eq + Hash + PartialEq + Send + Sync);
        implements!(Size: FromStr<Err = RulesError>);
    }

    fn size_cells(this: Size) -> impl Iterator<Item = Cell> {
        Size::cells(this)
    }

    fn size_positions(this: Size, length: usize) -> impl Iterator<Item = Position> {
        Size::positions(this, length)
    }

    fn spacing_type(item: Spacing) {
        match item {
            Spacing::Touch => {}
            Spacing::Corners => {}
            Spacing::Apart => {}
            _ => {}
        }

        const _: &[Spacing] = Spacing::ALL;
        let _: fn(Spacing) -> &'static str = Spacing::name;

        implements!(Spacing: Clone + Copy + Debug + DeserializeOwned + Display + Eq + Hash);
        implements!(Spacing: PartialEq + Send + Serialize + Sync);
        implements!(Spacing: FromStr<Err = RulesError>);
    }

    fn tally_type() {
        let _: fn(&Rules) -> Tally = Tally::new;
        let _: fn(&mut Tally, &[Position]) = Tally::record;
        let _: fn(&mut Tally, &Tally) = Tally::merge;
        let _: fn(&Tally) -> &Rules = Tally::rules;
        let _: fn(&Tally) -> u128 = Tally::boards;
        let _: fn(&Tally) -> Vec<u128> = Tally::occupancy;
        let _: fn(&Tally) -> Vec<f64> = Tally::shares;

        implements!(Tally: Clone + Debug + Eq + PartialEq + Send + Sync);
    }

    fn tally_positions(this: &Tally, kind: usize) -> impl Iterator<Item = (Position, u128)> {
        Tally::positions(this, kind)
    }

    fn target_type(item: Target) {
        match item {
            Target::Any => {}
            Target::Length(value) => {
                exactly!(value: usize);
            }
            Target::Name(value) => {
                exactly!(value: String);
            }
            _ => {}
        }

        implements!(Target: Clone + Debug + Eq + PartialEq + Send + Sync);
    }

    fn functions_and_constants() {
        const _: u32 = STREAM_VERSION;
        let _: fn(&Game, &Progress) -> Result<u128, Error> = count;
        let _: fn(&Game, &Progress) -> Result<Estimate, Error> = estimate_count;
        let _: fn(&Game, &Progress) -> Result<(Tally, Basis), Error> = expected;
        let _: fn(&Game, &Progress) -> Result<Heatmap, Error> = heatmap;
        let _: fn(&Game, &Progress) -> Result<Tally, Error> = tally;
    }

    fn seed_type(item: Seed) {
        let Seed(value) = item;
        exactly!(value: u64);

        implements!(Seed: Clone + Copy + Debug + Display + Eq + Hash + PartialEq + Send + Sync);
        implements!(Seed: DeserializeOwned + Serialize);
    }
}
