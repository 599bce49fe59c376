//! `fleetgen-dataset`.

use std::fmt::{Debug, Display};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use fleetgen_core::random::{Seed, SeedError};
use fleetgen_core::{
    Announce, Batch, Board, Cell, Draw, Fleet, Game, Heatmap, Legend, Progress, Rules, Sampler,
    Size, Spacing, Split,
};
use fleetgen_dataset::{
    Amount, Card, Checked, Container, Contest, Conversion, Converted, Dataset, DatasetBuilder,
    Destination, Entrant, Error, Existing, Extremes, FileBatch, FileBatches, FileBoards, Files,
    Forecast, Format, Grid, Hints, Info, Inputs, Job, Manifest, Pairs, Placement, Placing,
    PuzzleKind, RecordError, Records, Repeats, Report, Request, Round, RulesChoice, RulesSource,
    Sample, Scores, Setting, Settings, SettingsError, Shard, Shots, Stats, Syntax, Threads,
    Touching, Usage, Verdict, fill_cells, heatmaps, open, parse_announce, parse_pairs,
    parse_player, parse_seconds, parse_split, puzzle_source, sample_positions,
};
use fleetgen_play::{
    Difference, Foul, PlayError, Player, PositionBatch, PositionKind, PositionSampler, Score,
    Strategy,
};
use fleetgen_puzzle::{Difficulty, Plan, ReadError, Source, Workers};
use serde::Serialize;
use serde_json::Value;

fn amount_type() {
    let _: fn(Amount) -> u64 = Amount::at_most;
}

fn card_type(item: Card) {
    let Card { text, notes, .. } = item;
    exactly!(text: String);
    exactly!(notes: Vec<String>);

    implements!(Card: Clone + Debug + Send + Sync);
}

fn checked_type(item: Checked) {
    let Checked { has_positions, .. } = item;
    exactly!(has_positions: bool);
}

fn container_type() {
    let _: fn(Container) -> bool = Container::has_manifest;
    let _: fn(Container) -> bool = Container::is_text;
}

fn contest_type() {
    let _: fn(&Contest) -> Seed = Contest::seed;
    let _: fn(Contest, &mut [&mut dyn Strategy], &Progress) -> Result<Scores, Error> = Contest::run;
    let _: fn(&mut Contest, &Progress) -> Result<Option<Round>, Error> = Contest::begin_round;
    let _: fn(&mut Contest, Round, &mut [&mut dyn Strategy], &Progress) -> Result<(), Error> =
        Contest::end_round;
    let _: fn(Contest) -> Result<Scores, Error> = Contest::finish;

    implements!(Contest: Send);
}

fn conversion_type(item: Conversion) {
    let Conversion { inputs, start, amount, shards, format, container, level, .. } = item;
    exactly!(inputs: Inputs);
    exactly!(start: u64);
    exactly!(amount: Amount);
    exactly!(shards: Option<u32>);
    exactly!(format: Option<Format>);
    exactly!(container: Container);
    exactly!(level: Option<u32>);

    let _: fn(Inputs, Container) -> Conversion = Conversion::new;
    let _: fn(&Conversion, Destination, &Progress) -> Result<Converted, Error> = Conversion::run;

    implements!(Conversion: Clone + Debug + Send + Sync);
}

fn converted_type(item: Converted) {
    let Converted { report, notes, .. } = item;
    exactly!(report: Report);
    exactly!(notes: Vec<String>);

    implements!(Converted: Clone + Debug + Send + Sync);
}

fn dataset_type() {
    let _: fn(&Dataset) -> &Rules = Dataset::rules;
    let _: fn(&Dataset) -> Seed = Dataset::seed;
    let _: fn(&Dataset) -> u64 = Dataset::len;
    let _: fn(&Dataset) -> bool = Dataset::is_empty;
    let _: fn(&Dataset, u64) -> Option<Board> = Dataset::get;
    let _: fn(&Dataset, &[Player]) -> Result<Scores, Error> = Dataset::play;
    let _: fn(&Dataset, &[Player], &str, &mut dyn Strategy) -> Result<Scores, Error> =
        Dataset::play_with;

    implements!(Dataset: Clone + Debug + Send + Sync);
}

fn dataset_builder(game: impl Into<Game>) -> DatasetBuilder {
    Dataset::builder(game)
}

fn dataset_iter(this: &Dataset) -> impl Iterator<Item = Board> {
    Dataset::iter(this)
}

fn dataset_write(this: &Dataset, path: impl AsRef<Path>) -> Result<Report, Error> {
    Dataset::write(this, path)
}

fn dataset_write_watched(
    this: &Dataset,
    path: impl AsRef<Path>,
    progress: &Progress,
) -> Result<Report, Error> {
    Dataset::write_watched(this, path, progress)
}

fn dataset_write_positions(
    this: &Dataset,
    path: impl AsRef<Path>,
    kind: PositionKind,
) -> Result<Report, Error> {
    Dataset::write_positions(this, path, kind)
}

fn dataset_builder_type() {
    let _: fn(DatasetBuilder, u64) -> DatasetBuilder = DatasetBuilder::boards;
    let _: fn(DatasetBuilder) -> DatasetBuilder = DatasetBuilder::all_boards;
    let _: fn(DatasetBuilder, u64) -> DatasetBuilder = DatasetBuilder::start;
    let _: fn(DatasetBuilder, Draw) -> DatasetBuilder = DatasetBuilder::draw;
    let _: fn(DatasetBuilder, Split) -> DatasetBuilder = DatasetBuilder::split;
    let _: fn(DatasetBuilder, Format) -> DatasetBuilder = DatasetBuilder::format;
    let _: fn(DatasetBuilder, u32) -> DatasetBuilder = DatasetBuilder::level;
    let _: fn(DatasetBuilder, u32) -> DatasetBuilder = DatasetBuilder::shards;
    let _: fn(DatasetBuilder, usize) -> DatasetBuilder = DatasetBuilder::threads;
    let _: fn(DatasetBuilder, bool) -> DatasetBuilder = DatasetBuilder::force;
    let _: fn(DatasetBuilder, bool) -> DatasetBuilder = DatasetBuilder::resume;
    let _: fn(DatasetBuilder) -> Result<Dataset, Error> = DatasetBuilder::build;

    implements!(DatasetBuilder: Clone + Debug + Send + Sync);
}

fn dataset_builder_seed(this: DatasetBuilder, seed: impl Into<Seed>) -> DatasetBuilder {
    DatasetBuilder::seed(this, seed)
}

fn entrant_type(item: Entrant) {
    match item {
        Entrant::Player(value) => {
            exactly!(value: Player);
        }
        Entrant::Bot(value) => {
            exactly!(value: String);
        }
        Entrant::Guest(value) => {
            exactly!(value: String);
        }
        _ => {}
    }

    let _: fn(&Entrant) -> &str = Entrant::name;

    implements!(Entrant: Clone + Debug + Eq + PartialEq + Send + Sync);
}

fn error_type(item: Error) {
    match item {
        Error::NotBoards { path, found, expected } => {
            exactly!(path: PathBuf);
            exactly!(found: String);
            exactly!(expected: &'static str);
        }
        Error::UnevenLines(value) => {
            exactly!(value: PathBuf);
        }
        Error::Position { place, cause } => {
            exactly!(place: String);
            exactly!(cause: String);
        }
        Error::Play(value) => {
            exactly!(value: Box<PlayError>);
        }
        Error::Foul(value) => {
            exactly!(value: Foul);
        }
        Error::Puzzles(value) => {
            exactly!(value: Box<fleetgen_puzzle::Error>);
        }
        Error::PuzzleFile(value) => {
            exactly!(value: Box<ReadError>);
        }
        _ => {}
    }

    let _: fn(&Error, &dyn Syntax) -> Option<String> = Error::advice;
    let _: fn(&Error, &dyn Syntax) -> String = Error::explain;
}

fn existing_type(item: Existing) {
    let Existing { force, resume } = item;
    exactly!(force: bool);
    exactly!(resume: bool);

    let _: fn(bool) -> Existing = Existing::forced;
    let _: fn(Existing, &Path) -> Result<(), fleetgen::FileError> = Existing::check;

    implements!(Existing: Clone + Copy + Debug + Default + Eq + PartialEq + Send + Sync);
}

fn extremes_type(item: Extremes) {
    let Extremes { name, length, commonest, rarest, .. } = item;
    exactly!(name: String);
    exactly!(length: usize);
    exactly!(commonest: Placing);
    exactly!(rarest: Placing);

    implements!(Extremes: Clone + Debug + PartialEq + Send + Serialize + Sync);
}

fn file_batch_type(item: FileBatch) {
    let FileBatch { rules, boards, .. } = item;
    exactly!(rules: Rules);
    exactly!(boards: Batch);

    implements!(FileBatch: Clone + Debug + Send + Sync);
}

fn file_batches_type() {
    let _: fn(&FileBatches) -> &[String] = FileBatches::notes;

    implements!(FileBatches: Debug + Send);
}

fn file_boards_type() {
    let _: fn(&FileBoards) -> &[String] = FileBoards::notes;

    implements!(FileBoards: Debug + Send);
}

fn files_type() {
    let _: fn(Files, Hints) -> Files = Files::with_hints;
    let _: fn(&Files) -> FileBoards = Files::boards;
    let _: fn(&Files) -> FileBatches = Files::batches;
    let _: fn(&Files) -> Result<Verdict, Error> = Files::verify;
    let _: fn(&Files) -> Result<Stats, Error> = Files::stats;

    implements!(Files: Clone + Debug + Send + Sync);
}

fn files_with_rules(this: Files, rules: impl Into<RulesChoice>) -> Files {
    Files::with_rules(this, rules)
}

fn files_convert(this: &Files, path: impl Into<PathBuf>) -> Result<Converted, Error> {
    Files::convert(this, path)
}

fn files_sample(this: &Files, size: u64, seed: impl Into<Seed>) -> Result<Vec<Board>, Error> {
    Files::sample(this, size, seed)
}

fn forecast_type(item: Forecast) {
    let Forecast { container, format, includes_disk, .. } = item;
    exactly!(container: Container);
    exactly!(format: Format);
    exactly!(includes_disk: bool);

    const _: Duration = Forecast::TRIAL;
    let _: fn(&Forecast) -> Option<String> = Forecast::note;
}

fn format_type() {
    let _: fn(Format, &Board) -> Result<String, SettingsError> = Format::render;

    implements!(Format: Default);
}

fn grid_type(item: Grid) {
    match item {
        Grid::File(value) => {
            exactly!(value: PathBuf);
        }
        Grid::Text(value) => {
            exactly!(value: String);
        }
        Grid::Signs(value) => {
            exactly!(value: Vec<Vec<String>>);
        }
        _ => {}
    }

    implements!(Grid: Clone + Debug + Eq + PartialEq + Send + Sync);
}

fn hints_type(item: Hints) {
    let Hints { water, pairs, field, guess, .. } = item;
    exactly!(water: Option<String>);
    exactly!(pairs: Pairs);
    exactly!(field: Option<String>);
    exactly!(guess: bool);

    let _: fn(&Hints, &str) -> bool = Hints::picks;
    let _: fn(&Hints, &str) -> bool = Hints::leads_to_field;

    implements!(Hints: Clone + Debug + Default + Eq + PartialEq + Send + Sync);
}

fn info_type() {
    let _: fn(&Info, &Path) -> Option<String> = Info::command;
    let _: fn(&Info, &Path) -> Value = Info::to_json;
}

fn inputs_type(item: Inputs) {
    let Inputs { hints, .. } = item;
    exactly!(hints: Hints);

    let _: fn(&Inputs, &Progress) -> Result<Card, Error> = Inputs::card;
    let _: fn(&Inputs, Range<u64>, &mut Vec<String>, &Progress) -> Result<FileBatch, Error> =
        Inputs::slice;
    let _: fn(&Inputs, &mut Vec<String>, &Progress) -> Result<Inputs, Error> = Inputs::expanded;
}

fn inputs_infos(this: &Inputs, progress: &Progress) -> impl Iterator<Item = Result<Info, Error>> {
    Inputs::infos(this, progress)
}

fn job_type() {
    let _: fn(&Job) -> bool = Job::is_resumable;
}

fn manifest_type(item: Manifest) {
    let Manifest { records, split, stream_version, .. } = item;
    exactly!(records: Records);
    exactly!(split: Option<Split>);
    exactly!(stream_version: u32);
}

fn pairs_type(item: Pairs) {
    match item {
        Pairs::XY => {}
        Pairs::RowColumn => {}
        _ => {}
    }

    const _: &[Pairs] = Pairs::ALL;
    let _: fn(Pairs) -> &'static str = Pairs::name;
    let _: fn(&str) -> Option<Pairs> = Pairs::named;

    implements!(Pairs: Clone + Copy + Debug + Default + Eq + PartialEq + Send + Sync);
}

fn placement_type() {
    implements!(Placement: Default);
}

fn placing_type(item: Placing) {
    let Placing { cell, direction, observed, expected, .. } = item;
    exactly!(cell: String);
    exactly!(direction: &'static str);
    exactly!(observed: f64);
    exactly!(expected: Option<f64>);

    implements!(Placing: Clone + Debug + PartialEq + Send + Serialize + Sync);
}

fn puzzle_kind_type(item: PuzzleKind) {
    let PuzzleKind { difficulty, hidden_counts, unique, prompt, .. } = item;
    exactly!(difficulty: Difficulty);
    exactly!(hidden_counts: usize);
    exactly!(unique: bool);
    exactly!(prompt: bool);

    implements!(PuzzleKind: Clone + Copy + Debug + Eq + PartialEq + Send + Serialize + Sync);
}

fn record_error_type(item: RecordError) {
    match item {
        RecordError::NoWater(value) => {
            exactly!(value: String);
        }
        RecordError::ShipCells { found, expected } => {
            exactly!(found: usize);
            exactly!(expected: usize);
        }
        RecordError::NoLayout => {}
        RecordError::SeveralLayouts => {}
        RecordError::TooTangled => {}
        RecordError::Outside(first, second) => {
            exactly!(first: String);
            exactly!(second: Size);
        }
        RecordError::CellTwice(value) => {
            exactly!(value: Cell);
        }
        RecordError::TwoFields(first, second) => {
            exactly!(first: String);
            exactly!(second: String);
        }
        RecordError::NoField(value) => {
            exactly!(value: String);
        }
        _ => {}
    }

    let _: fn(&RecordError) -> bool = RecordError::depends_on_rules;
}

fn record_error_no_field<'a>(
    field: Option<&str>,
    keys: impl IntoIterator<Item = &'a str>,
) -> RecordError {
    RecordError::no_field(field, keys)
}

fn records_type(item: Records) {
    match item {
        Records::Boards => {}
        Records::Positions(value) => {
            exactly!(value: PositionKind);
        }
        Records::Puzzles(value) => {
            exactly!(value: PuzzleKind);
        }
        _ => {}
    }

    let _: fn(Records) -> &'static str = Records::name;
    let _: fn(Records, u64) -> &'static str = Records::noun;
    let _: fn(Records) -> Option<PositionKind> = Records::positions;
    let _: fn(Records) -> Option<PuzzleKind> = Records::puzzles;

    implements!(Records: Clone + Copy + Debug + Default + Eq + PartialEq + Send + Sync);
}

fn repeats_type(item: Repeats) {
    let Repeats { observed, expected, exact, .. } = item;
    exactly!(observed: u64);
    exactly!(expected: Option<f64>);
    exactly!(exact: bool);

    implements!(Repeats: Clone + Debug + PartialEq + Send + Serialize + Sync);
}

fn request_type(item: Request) {
    let Request { records, split, .. } = item;
    exactly!(records: Records);
    exactly!(split: Option<Split>);

    let _: fn(Request, Option<&Path>, Duration, &Progress) -> Result<Vec<Forecast>, Error> =
        Request::estimate_each;
    let _: fn(&Request, &Progress) -> Result<Sampler, fleetgen_core::Error> = Request::sampler;
    let _: fn(&Request, &Sampler) -> Result<Manifest, Error> = Request::manifest;
}

fn round_type() {
    implements!(Round: Send + Sync);
}

fn rules_source_type(item: RulesSource) {
    match item {
        RulesSource::Named(value) => {
            exactly!(value: PathBuf);
        }
        RulesSource::Json(value) => {
            exactly!(value: String);
        }
        RulesSource::Given(value) => {
            exactly!(value: Rules);
        }
        _ => {}
    }

    implements!(RulesSource: Clone + Debug + Eq + PartialEq + Send + Sync);
}

fn sample_type() {
    let _: fn(&Sample, Amount) -> Option<String> = Sample::shortfall;
    let _: fn(&Sample, Option<Format>, Container) -> Vec<String> = Sample::notes_for;
}

fn sample_indices(this: &Sample) -> impl Iterator<Item = u64> {
    Sample::indices(this)
}

fn scores_type(item: Scores) {
    let Scores { games, seed, rules, announce, split, players, differences, notes, .. } = item;
    exactly!(games: u64);
    exactly!(seed: Seed);
    exactly!(rules: Rules);
    exactly!(announce: Announce);
    exactly!(split: Option<Split>);
    exactly!(players: Vec<Score>);
    exactly!(differences: Vec<Difference>);
    exactly!(notes: Vec<String>);

    implements!(Scores: Clone + Debug + PartialEq + Send + Serialize + Sync);
}

fn setting_type(item: Setting) {
    match item {
        Setting::Rules => {}
        Setting::Size => {}
        Setting::Fleet => {}
        Setting::Spacing => {}
        Setting::Shots => {}
        Setting::Boards => {}
        Setting::Seed => {}
        Setting::Start => {}
        Setting::Placement => {}
        Setting::Unique => {}
        Setting::Ordered => {}
        Setting::Shard => {}
        Setting::Shards => {}
        Setting::Format => {}
        Setting::Container => {}
        Setting::Level => {}
        Setting::Threads => {}
        Setting::Output => {}
        Setting::Resume => {}
        Setting::Force => {}
        Setting::Scan => {}
        Setting::Water => {}
        Setting::Pairs => {}
        Setting::Field => {}
        Setting::Guess => {}
        Setting::Grid => {}
        Setting::Legend => {}
        Setting::Announce => {}
        Setting::Samples => {}
        Setting::Exact => {}
        Setting::Ships => {}
        Setting::Split => {}
        Setting::Positions => {}
        Setting::Player => {}
        Setting::Odds => {}
        Setting::Record => {}
        Setting::Timeout => {}
        _ => {}
    }

    implements!(Setting: Clone + Copy + Debug + Display + Eq + FromStr + PartialEq + Send + Sync);
}

fn settings_type(item: Settings) {
    let Settings {
        rules,
        size,
        fleet,
        spacing,
        shots,
        grid,
        legend,
        announce,
        samples,
        exact,
        ships,
        boards,
        seed,
        start,
        placement,
        unique,
        ordered,
        split,
        shard,
        shards,
        format,
        container,
        level,
        threads,
        output,
        resume,
        force,
        scan,
        water,
        pairs,
        field,
        guess,
        positions,
        player,
        odds,
        puzzles,
        from,
        record,
        timeout,
        ..
    } = item;
    exactly!(rules: Option<RulesSource>);
    exactly!(size: Option<Size>);
    exactly!(fleet: Option<Fleet>);
    exactly!(spacing: Option<Spacing>);
    exactly!(shots: Option<Shots>);
    exactly!(grid: Option<Grid>);
    exactly!(legend: Legend);
    exactly!(announce: Announce);
    exactly!(samples: Option<u64>);
    exactly!(exact: bool);
    exactly!(ships: bool);
    exactly!(boards: Option<Amount>);
    exactly!(seed: Option<Seed>);
    exactly!(start: u64);
    exactly!(placement: Placement);
    exactly!(unique: bool);
    exactly!(ordered: bool);
    exactly!(split: Option<Split>);
    exactly!(shard: Option<Shard>);
    exactly!(shards: Option<u32>);
    exactly!(format: Option<Format>);
    exactly!(container: Option<Container>);
    exactly!(level: Option<u32>);
    exactly!(threads: Option<usize>);
    exactly!(output: Option<PathBuf>);
    exactly!(resume: bool);
    exactly!(force: bool);
    exactly!(scan: bool);
    exactly!(water: Option<String>);
    exactly!(pairs: Pairs);
    exactly!(field: Option<String>);
    exactly!(guess: bool);
    exactly!(positions: bool);
    exactly!(player: Vec<Entrant>);
    exactly!(odds: bool);
    exactly!(puzzles: Option<Plan>);
    exactly!(from: Vec<PathBuf>);
    exactly!(record: Option<PathBuf>);
    exactly!(timeout: Option<Duration>);

    let _: fn(&Settings, &Progress) -> Result<Contest, Error> = Settings::contest;
    let _: fn(&Settings, &Game, &Progress) -> Result<Heatmap, Error> = Settings::heatmap;
    let _: fn(&Settings, &[u8]) -> Result<Board, Error> = Settings::board;
    let _: fn(&Settings, &Progress) -> Result<PositionSampler, Error> = Settings::position_sampler;
    let _: fn(&mut Settings, Setting, &Value) -> Result<(), Error> = Settings::set;
    let _: fn(&Settings) -> Result<RulesChoice, SettingsError> = Settings::rules_choice;
    let _: fn(&Settings) -> Result<Rules, Error> = Settings::rules;
    let _: fn(&Settings, &Progress) -> Result<Game, Error> = Settings::game;
    let _: fn(&Settings) -> Result<Draw, Error> = Settings::draw;
    let _: fn(&Settings, &Progress) -> Result<Sampler, Error> = Settings::sampler;
    let _: fn(&Settings) -> Seed = Settings::seed_or_drawn;
    let _: fn(&Settings) -> Result<Threads, SettingsError> = Settings::threads;
    let _: fn(&Settings) -> Option<&Path> = Settings::output_file;
    let _: fn(&Settings) -> Result<Container, SettingsError> = Settings::container;
    let _: fn(&Settings) -> Existing = Settings::existing;
    let _: fn(&Settings, &Progress) -> Result<Request, Error> = Settings::request;
    let _: fn(&Settings) -> Vec<String> = Settings::notes;

    implements!(Settings: Clone + Debug + Default + Send + Sync);
}

fn settings_inputs(
    this: &Settings,
    paths: impl IntoIterator<Item = impl Into<PathBuf>>,
) -> Result<Inputs, SettingsError> {
    Settings::inputs(this, paths)
}

fn settings_conversion(
    this: &Settings,
    paths: impl IntoIterator<Item = impl Into<PathBuf>>,
) -> Result<Conversion, SettingsError> {
    Settings::conversion(this, paths)
}

fn settings_error_type(item: SettingsError) {
    match item {
        SettingsError::InputAsOutput(value) => {
            exactly!(value: PathBuf);
        }
        SettingsError::NotFolder(value) => {
            exactly!(value: PathBuf);
        }
        SettingsError::RecordsExtension { path, records } => {
            exactly!(path: PathBuf);
            exactly!(records: &'static str);
        }
        SettingsError::ShotsAndGrid => {}
        SettingsError::ExactAndSamples => {}
        SettingsError::Seed(value) => {
            exactly!(value: SeedError);
        }
        SettingsError::Value { setting, expected, given } => {
            exactly!(setting: Setting);
            exactly!(expected: &'static str);
            exactly!(given: String);
        }
        SettingsError::Invalid { setting, cause } => {
            exactly!(setting: Setting);
            exactly!(cause: String);
        }
        SettingsError::NoAmount => {}
        SettingsError::NoParquet => {}
        SettingsError::NotForPositions(value) => {
            exactly!(value: Setting);
        }
        SettingsError::PositionsInArray => {}
        SettingsError::UnfitForPuzzles(value) => {
            exactly!(value: Container);
        }
        SettingsError::OnePlayer => {}
        SettingsError::Endless(value) => {
            exactly!(value: &'static str);
        }
        SettingsError::NoGames => {}
        SettingsError::SplitOfFiles => {}
        SettingsError::RecordName(value) => {
            exactly!(value: PathBuf);
        }
        SettingsError::Seconds(value) => {
            exactly!(value: String);
        }
        _ => {}
    }
}

fn shots_type(item: Shots) {
    match item {
        Shots::File(value) => {
            exactly!(value: PathBuf);
        }
        Shots::Text(value) => {
            exactly!(value: String);
        }
        Shots::Lines(value) => {
            exactly!(value: Vec<String>);
        }
        _ => {}
    }

    implements!(Shots: Clone + Debug + Eq + PartialEq + Send + Sync);
}

fn stats_type(item: Stats) {
    let Stats { positions, repeats, touching, .. } = item;
    exactly!(positions: Vec<Extremes>);
    exactly!(repeats: Option<Repeats>);
    exactly!(touching: Option<Touching>);
}

fn threads_type() {
    const _: Threads = Threads::ONE;
    let _: fn(Threads) -> Workers = Threads::workers;
}

fn touching_type(item: Touching) {
    let Touching { observed, expected, .. } = item;
    exactly!(observed: f64);
    exactly!(expected: Option<f64>);

    implements!(Touching: Clone + Debug + PartialEq + Send + Serialize + Sync);
}

fn usage_type(item: Usage) {
    match item {
        Usage::Name => {}
        Usage::On => {}
        Usage::Word(value) => {
            exactly!(value: &'static str);
        }
    }

    implements!(Usage: Clone + Copy + Debug + Eq + PartialEq + Send + Sync);
}

fn call_open(paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Result<Files, Error> {
    open(paths)
}

fn call_puzzle_source(name: impl AsRef<Path>) -> Source {
    puzzle_source(name)
}

fn call_sample_positions(
    sampler: &PositionSampler,
    seed: Seed,
    range: Range<u64>,
    threads: Threads,
    progress: &Progress,
    take: impl FnMut(&PositionBatch) + Send,
) -> Result<(), Error> {
    sample_positions(sampler, seed, range, threads, progress, take)
}

fn free_items() {
    let _: fn(&Sampler, Seed, u64, &mut [u8], Threads, &Progress) -> Result<(), Error> = fill_cells;
    let _: fn(&[Settings], Threads, &Progress) -> Result<Vec<Result<Heatmap, Error>>, Error> =
        heatmaps;
    let _: fn(&str) -> Result<Announce, SettingsError> = parse_announce;
    let _: fn(&str) -> Result<Pairs, SettingsError> = parse_pairs;
    let _: fn(&str) -> Result<Player, SettingsError> = parse_player;
    let _: fn(&str) -> Result<Duration, SettingsError> = parse_seconds;
    let _: fn(&str) -> Result<Split, SettingsError> = parse_split;
    let _: fn(&Scores) -> String = fleetgen_dataset::picture::scores;
}

struct Flags;

impl Syntax for Flags {
    fn spell(&self, _: Setting, _: Usage) -> Option<String> {
        None
    }
}
