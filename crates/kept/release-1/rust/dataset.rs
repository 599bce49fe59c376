//! `fleetgen-dataset`.

use std::path::Path;
use std::time::Duration;

use fleetgen_core::{Board, Progress, Rules, Sampler, Seed};
use fleetgen_dataset::{
    Amount, Container, Destination, Error, Existing, Fault, Format, Inputs, Renderer, Report,
    Request, RulesChoice, SettingsError, Shard, Threads, fill_cells, info, parse_count,
    parse_rules, parse_shots, rules_json,
};

use crate::TestResult;

const BOARDS: u64 = 500;

fn request(container: Container) -> Request {
    let mut request = Request::new(Rules::classic().into(), Amount::Boards(BOARDS));
    request.seed = Some(Seed(7));
    request.container = container;
    request
}

fn write(request: Request, path: &Path) -> Result<Report, Error> {
    let progress = Progress::new();
    let destination = Destination::File(path.into(), Existing::default());
    request.prepare(destination, &progress)?.run(&progress)
}

fn seeded_boards() -> Result<Vec<Board>, fleetgen_core::Error> {
    Ok(Sampler::uniform(&Rules::classic())?.boards(Seed(7)).take(BOARDS as usize).collect())
}

#[test]
fn every_container_gives_back_what_was_written() -> TestResult {
    let folder = tempfile::tempdir()?;
    let progress = Progress::new();
    let mut expected: Vec<_> = seeded_boards()?.iter().map(|b| b.positions().to_vec()).collect();
    expected.sort();
    for name in ["b.tar.gz", "b.jsonl.gz", "b.jsonl.zst", "b.jsonl", "b.parquet", "b.npy"] {
        let path = folder.path().join(name);
        let report = write(request(Container::for_path(&path)?), &path)?;
        assert_eq!(report.boards, BOARDS, "{name}");
        assert_eq!(report.bytes, path.metadata()?.len(), "{name}");
        assert_eq!(info(&path, &progress)?.boards, BOARDS, "{name}");

        let inputs = Inputs::new([&path]);
        let verdict = inputs.verify(&progress)?;
        assert!(verdict.faults.is_empty(), "{name}: {:?}", verdict.faults);
        assert_eq!(verdict.sound[0].boards, BOARDS, "{name}");

        let (_, batch) = inputs.sample(BOARDS, Seed(1), &progress)?.boards()?;
        let mut found: Vec<_> = batch.iter().map(<[_]>::to_vec).collect();
        found.sort();
        assert_eq!(found, expected, "{name}");
    }
    Ok(())
}

#[test]
fn an_archive_describes_itself() -> TestResult {
    let folder = tempfile::tempdir()?;
    let progress = Progress::new();
    let path = folder.path().join("b.tar.gz");
    write(request(Container::TarGz), &path)?;
    let manifest = info(&path, &progress)?.manifest.ok_or("no manifest")?;
    assert_eq!(manifest.seed, Seed(7));
    assert_eq!(manifest.range(), 0..BOARDS);
    assert_eq!(manifest.rules(), &Rules::classic());
    assert_eq!(manifest.format, Format::Cells);

    let stats = Inputs::new([&path]).stats(&progress)?;
    assert_eq!(stats.boards, BOARDS);
    assert!((stats.occupancy.iter().flatten().sum::<f64>() - 17.0).abs() < 1e-9);
    Ok(())
}

#[test]
fn text_and_arrays_hold_the_boards_of_the_seed() -> TestResult {
    let folder = tempfile::tempdir()?;
    let progress = Progress::new();
    let boards = seeded_boards()?;
    let path = folder.path().join("b.jsonl");
    write(request(Container::Plain), &path)?;
    let lines = boards.iter().map(|board| Renderer::text(board, Format::Cells));
    assert_eq!(std::fs::read_to_string(&path)?, lines.collect::<Result<String, _>>()?);
    assert_eq!(
        Renderer::text(&boards[0], Format::Coords)?,
        "9,0;9,1;9,2;9,3;9,4\n1,9;2,9;3,9;4,9\n5,4;5,5;5,6\n1,6;1,7;1,8\n2,8;3,8\n"
    );

    let forecast =
        request(Container::Plain).estimate(None, Duration::from_millis(10), &progress)?;
    assert_eq!(forecast.raw_bytes, 542 * BOARDS);

    let mut cells = [0; 100];
    let sampler = Sampler::uniform(&Rules::classic())?;
    fill_cells(&sampler, Seed(7), 3, &mut cells, Threads::new(Some(1))?, &progress)?;
    assert_eq!(cells[..], boards[3].cells());
    Ok(())
}

#[test]
fn settings_are_read_from_text() -> TestResult {
    assert_eq!(parse_count("30B")?, 30_000_000_000);
    assert_eq!("all".parse::<Amount>()?, Amount::All);
    assert_eq!("2/4".parse::<Shard>()?, Shard::new(2, 4)?);
    let rules = parse_rules(r#"{"size": "4x3", "fleet": {"Tug": 2}, "spacing": "apart"}"#, "text")?;
    assert_eq!(RulesChoice::parse(Some("4x3"), Some("Tug:2"), Some("apart"))?.rules()?, rules);
    assert_eq!(parse_rules(&rules_json(&rules).to_string(), "text")?, rules);
    let game = parse_shots(&rules, "A1 miss\nB2 hit", "text", &Progress::new())?;
    assert_eq!(game.shots().len(), 2);
    Ok(())
}

#[test]
fn each_fault_keeps_its_kind() -> TestResult {
    let folder = tempfile::tempdir()?;
    let progress = Progress::new();
    let path = folder.path().join("b.tar.gz");
    assert!(matches!(parse_count("many"), Err(SettingsError::Count(_))));
    assert_eq!(info(&path, &progress).err().ok_or("no error")?.fault(), Fault::Io);

    write(request(Container::TarGz), &path)?;
    let again = write(request(Container::TarGz), &path);
    assert!(matches!(again, Err(Error::File(fleetgen_archive::Error::Exists { .. }))));

    let whole = std::fs::read(&path)?;
    std::fs::write(&path, &whole[..whole.len() / 2])?;
    assert_eq!(Inputs::new([&path]).verify(&progress)?.faults[0].fault(), Fault::Data);
    Ok(())
}

#[allow(dead_code, reason = "these functions only have to compile")]
mod signatures {
    use std::fmt::{Debug, Display};
    use std::io::Write;
    use std::ops::Range;
    use std::path::{Path, PathBuf};
    use std::str::FromStr;
    use std::time::Duration;

    use fleetgen_core::{
        Basis, Batch, Board, Draw, Fleet, Game, Heatmap, Illegal, Interrupted, Progress, Rules,
        RulesError, Sampler, Seed, ShotError, Size, Spacing, Tally,
    };
    use fleetgen_dataset::{
        Amount, Checked, Container, Destination, Error, Existing, Fault, Forecast, Format, Info,
        Inputs, Job, Manifest, Orientation, Placement, RecordError, Renderer, Report, Request,
        RulesChoice, Sample, SettingsError, Shard, Stats, Threads, Verdict, draw_seed, fill_cells,
        info, parse_count, parse_rules, parse_shots, picture, read_shots, rules_json,
    };
    use serde::Serialize;
    use serde::de::DeserializeOwned;
    use serde_json::Value;

    fn amount_type(item: Amount) {
        match item {
            Amount::Boards(value) => {
                exactly!(value: u64);
            }
            Amount::All => {}
            _ => {}
        }

        let _: fn(Amount, u64, &Sampler) -> Result<Range<u64>, SettingsError> = Amount::range;

        implements!(Amount: Clone + Copy + Debug + Eq + PartialEq + Send + Sync);
        implements!(Amount: FromStr<Err = SettingsError>);
    }

    fn checked_type(item: Checked) {
        let Checked { path, boards, rules, manifest, .. } = item;
        exactly!(path: PathBuf);
        exactly!(boards: u64);
        exactly!(rules: Rules);
        exactly!(manifest: Option<Manifest>);

        implements!(Checked: Clone + Debug + Send + Sync);
    }

    fn container_type(item: Container) {
        match item {
            Container::TarGz => {}
            Container::Gzip => {}
            Container::Zstd => {}
            Container::Plain => {}
            Container::Parquet => {}
            Container::Npy => {}
            _ => {}
        }

        const _: &[Container] = Container::ALL;
        let _: fn(Container) -> &'static str = Container::name;
        let _: fn(&Path) -> Result<Container, SettingsError> = Container::for_path;

        implements!(Container: Clone + Copy + Debug + DeserializeOwned + Display + Eq + PartialEq);
        implements!(Container: Send + Serialize + Sync);
        implements!(Container: FromStr<Err = SettingsError>);
    }

    fn destination_type(item: Destination) {
        match item {
            Destination::Stream(first, second) => {
                exactly!(first: Box<dyn Write + Send>);
                exactly!(second: PathBuf);
            }
            Destination::File(first, second) => {
                exactly!(first: PathBuf);
                exactly!(second: Existing);
            }
            _ => {}
        }

        let _: fn(&Destination) -> Result<(), Error> = Destination::check;

        implements!(Destination: Send);
    }

    fn error_type(item: Error) {
        match item {
            Error::Boards(value) => {
                exactly!(value: fleetgen_core::Error);
            }
            Error::File(value) => {
                exactly!(value: fleetgen_archive::Error);
            }
            Error::Settings(value) => {
                exactly!(value: SettingsError);
            }
            Error::Shots { origin, cause } => {
                exactly!(origin: String);
                exactly!(cause: ShotError);
            }
            Error::NotText { path } => {
                exactly!(path: PathBuf);
            }
            Error::Record { place, cause } => {
                exactly!(place: String);
                exactly!(cause: RecordError);
            }
            Error::Assumed { place, cause, assumed } => {
                exactly!(place: String);
                exactly!(cause: RecordError);
                exactly!(assumed: String);
            }
            Error::Unfinished(value) => {
                exactly!(value: PathBuf);
            }
            Error::NoBoards(value) => {
                exactly!(value: String);
            }
            Error::Manifest { path, cause } => {
                exactly!(path: PathBuf);
                exactly!(cause: String);
            }
            Error::MixedRules(first, second) => {
                exactly!(first: PathBuf);
                exactly!(second: PathBuf);
            }
            Error::Shards(value) => {
                exactly!(value: Vec<String>);
            }
            Error::Threads { threads, cause } => {
                exactly!(threads: usize);
                exactly!(cause: String);
            }
            _ => {}
        }

        let _: fn(&Error) -> Fault = Error::fault;

        implements!(Error: Debug + Display + Send + Sync + std::error::Error);
        implements!(Error: From<fleetgen_core::Error>);
        implements!(Error: From<fleetgen_archive::Error>);
        implements!(Error: From<SettingsError>);
        implements!(Error: From<Interrupted>);
        implements!(Error: From<RulesError>);
    }

    fn fault_type(item: Fault) {
        match item {
            Fault::Settings => {}
            Fault::Data => {}
            Fault::Io => {}
            Fault::ClosedPipe => {}
            Fault::Interrupted => {}
        }

        implements!(Fault: Clone + Copy + Debug + Eq + PartialEq + Send + Sync);
    }

    fn forecast_type(item: Forecast) {
        let Forecast {
            boards,
            raw_bytes,
            output_bytes,
            seconds,
            boards_per_second,
            threads,
            projected,
            free_bytes,
            fits,
            expected_repeats,
            manifest,
            ..
        } = item;
        exactly!(boards: u64);
        exactly!(raw_bytes: u64);
        exactly!(output_bytes: u64);
        exactly!(seconds: f64);
        exactly!(boards_per_second: f64);
        exactly!(threads: usize);
        exactly!(projected: bool);
        exactly!(free_bytes: Option<u64>);
        exactly!(fits: Option<bool>);
        exactly!(expected_repeats: Option<f64>);
        exactly!(manifest: Manifest);

        implements!(Forecast: Clone + Debug + PartialEq + Send + Serialize + Sync);
    }

    fn format_type(item: Format) {
        match item {
            Format::Cells => {}
            Format::Ships => {}
            Format::Coords => {}
            Format::Grid => {}
            _ => {}
        }

        const _: &[Format] = Format::ALL;
        let _: fn(Format) -> &'static str = Format::name;
        let _: fn(Format) -> bool = Format::is_line;

        implements!(Format: Clone + Copy + Debug + DeserializeOwned + Display + Eq + PartialEq);
        implements!(Format: Send + Serialize + Sync);
        implements!(Format: FromStr<Err = SettingsError>);
    }

    fn info_type(item: Info) {
        let Info { boards, bytes, container, seekable, manifest, notes, .. } = item;
        exactly!(boards: u64);
        exactly!(bytes: Option<u64>);
        exactly!(container: String);
        exactly!(seekable: bool);
        exactly!(manifest: Option<Manifest>);
        exactly!(notes: Vec<String>);

        implements!(Info: Clone + Debug + Send + Sync);
    }

    fn inputs_type(item: Inputs) {
        let Inputs { paths, rules, scan, threads, .. } = item;
        exactly!(paths: Vec<PathBuf>);
        exactly!(rules: RulesChoice);
        exactly!(scan: bool);
        exactly!(threads: Threads);

        let _: fn(&Inputs, u64, Seed, &Progress) -> Result<Sample, Error> = Inputs::sample;
        let _: fn(&Inputs, &Progress) -> Result<Verdict, Error> = Inputs::verify;
        let _: fn(&Inputs, &Progress) -> Result<Stats, Error> = Inputs::stats;

        implements!(Inputs: Clone + Debug + Default + Send + Sync);
    }

    fn inputs_new(paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Inputs {
        Inputs::new(paths)
    }

    fn job_type() {
        let _: fn(&Job) -> &Manifest = Job::manifest;
        let _: fn(Job, &Progress) -> Result<Report, Error> = Job::run;

        implements!(Job: Send);
    }

    fn manifest_type(item: Manifest) {
        let Manifest { game, draw, seed, whole, shard, format, container, level, .. } = item;
        exactly!(game: Game);
        exactly!(draw: Draw);
        exactly!(seed: Seed);
        exactly!(whole: Range<u64>);
        exactly!(shard: Option<Shard>);
        exactly!(format: Format);
        exactly!(container: Container);
        exactly!(level: Option<u32>);

        let _: fn(&Manifest) -> &Rules = Manifest::rules;
        let _: fn(&Manifest) -> Range<u64> = Manifest::range;
        let _: fn(&Manifest) -> u64 = Manifest::boards;
        let _: fn(&Manifest) -> Placement = Manifest::placement;
        let _: fn(&Manifest) -> Value = Manifest::to_json;
        let _: fn(&Manifest, Option<&Path>) -> String = Manifest::command;

        implements!(Manifest: Clone + Debug + Eq + PartialEq + Send + Sync);
    }

    fn orientation_type(item: Orientation) {
        let Orientation { name, length, horizontal, vertical, expected_horizontal, .. } = item;
        exactly!(name: String);
        exactly!(length: usize);
        exactly!(horizontal: f64);
        exactly!(vertical: f64);
        exactly!(expected_horizontal: Option<f64>);

        implements!(Orientation: Clone + Debug + PartialEq + Send + Serialize + Sync);
    }

    fn placement_type(item: Placement) {
        match item {
            Placement::Uniform => {}
            Placement::Sequential => {}
            _ => {}
        }

        const _: &[Placement] = Placement::ALL;
        let _: fn(Placement) -> &'static str = Placement::name;
        let _: fn(Placement, bool, bool) -> Result<Draw, Error> = Placement::draw;

        implements!(Placement: Clone + Copy + Debug + DeserializeOwned + Display + Eq + PartialEq);
        implements!(Placement: Send + Serialize + Sync);
        implements!(Placement: FromStr<Err = SettingsError>);
    }

    fn record_error_type(item: RecordError) {
        match item {
            RecordError::Syntax(value) => {
                exactly!(value: String);
            }
            RecordError::CellCount { found, size } => {
                exactly!(found: usize);
                exactly!(size: Size);
            }
            RecordError::Size { found, expected } => {
                exactly!(found: Size);
                exactly!(expected: Size);
            }
            RecordError::UnknownShip(value) => {
                exactly!(value: String);
            }
            RecordError::ExtraShip(first, second) => {
                exactly!(first: String);
                exactly!(second: usize);
            }
            RecordError::Length { name, found, length } => {
                exactly!(name: String);
                exactly!(found: usize);
                exactly!(length: usize);
            }
            RecordError::Crooked(value) => {
                exactly!(value: String);
            }
            RecordError::Illegal(value) => {
                exactly!(value: Illegal);
            }
            RecordError::Shots => {}
            _ => {}
        }

        implements!(RecordError: Clone + Debug + Display + Eq + PartialEq + Send + Sync);
        implements!(RecordError: std::error::Error);
        implements!(RecordError: From<Illegal>);
    }

    fn renderer_type() {
        let _: fn(&Rules, Format) -> Result<Renderer, SettingsError> = Renderer::new;
        let _: fn(&Board, Format) -> Result<String, SettingsError> = Renderer::text;

        implements!(Renderer: Clone + Debug + Send + Sync);
    }

    fn report_type(item: Report) {
        let Report { files, boards, resumed, bytes, .. } = item;
        exactly!(files: Vec<PathBuf>);
        exactly!(boards: u64);
        exactly!(resumed: u64);
        exactly!(bytes: u64);

        implements!(Report: Clone + Debug + Default + Eq + PartialEq + Send + Sync);
    }

    fn request_type(item: Request) {
        let Request {
            game,
            amount,
            draw,
            seed,
            start,
            shard,
            shards,
            format,
            container,
            level,
            threads,
            ..
        } = item;
        exactly!(game: Game);
        exactly!(amount: Amount);
        exactly!(draw: Draw);
        exactly!(seed: Option<Seed>);
        exactly!(start: u64);
        exactly!(shard: Option<Shard>);
        exactly!(shards: Option<u32>);
        exactly!(format: Format);
        exactly!(container: Container);
        exactly!(level: Option<u32>);
        exactly!(threads: Threads);

        let _: fn(Request, Option<&Path>, Duration, &Progress) -> Result<Forecast, Error> =
            Request::estimate;
        let _: fn(Game, Amount) -> Request = Request::new;
        let _: fn(Request, Destination, &Progress) -> Result<Job, Error> = Request::prepare;

        implements!(Request: Clone + Debug + Send + Sync);
    }

    fn rules_choice_type(item: RulesChoice) {
        let RulesChoice { size, fleet, spacing, .. } = item;
        exactly!(size: Option<Size>);
        exactly!(fleet: Option<Fleet>);
        exactly!(spacing: Option<Spacing>);

        let _: fn(Option<&str>, Option<&str>, Option<&str>) -> Result<RulesChoice, RulesError> =
            RulesChoice::parse;
        let _: fn(RulesChoice, &str) -> Result<RulesChoice, SettingsError> =
            RulesChoice::over_named;
        let _: fn(RulesChoice, &str, &str) -> Result<RulesChoice, SettingsError> =
            RulesChoice::over_json;
        let _: fn(&RulesChoice) -> Result<Rules, RulesError> = RulesChoice::rules;

        implements!(RulesChoice: Clone + Debug + Default + Eq + PartialEq + Send + Sync);
        implements!(RulesChoice: From<Rules>);
    }

    fn sample_type() {
        let _: fn(&Sample) -> usize = Sample::len;
        let _: fn(&Sample) -> bool = Sample::is_empty;
        let _: fn(&Sample) -> u64 = Sample::population;
        let _: fn(&Sample) -> &[String] = Sample::notes;
        let _: fn(&Sample) -> Result<(Rules, Batch), Error> = Sample::boards;
        let _: fn(&Sample, &Rules) -> Option<String> = Sample::doubt;
        let _: fn(
            &Sample,
            Option<Format>,
            Container,
            Destination,
            &Progress,
        ) -> Result<Option<String>, Error> = Sample::write;

        implements!(Sample: Debug + Send + Sync);
    }

    fn settings_error_type(item: SettingsError) {
        match item {
            SettingsError::Count(value) => {
                exactly!(value: String);
            }
            SettingsError::Shard(value) => {
                exactly!(value: String);
            }
            SettingsError::Choice { what, given, choices } => {
                exactly!(what: &'static str);
                exactly!(given: String);
                exactly!(choices: String);
            }
            SettingsError::NoRules(first, second) => {
                exactly!(first: String);
                exactly!(second: String);
            }
            SettingsError::RulesFile { origin, cause } => {
                exactly!(origin: String);
                exactly!(cause: String);
            }
            SettingsError::Extension(value) => {
                exactly!(value: PathBuf);
            }
            SettingsError::Unfit { format, container } => {
                exactly!(format: Format);
                exactly!(container: Container);
            }
            SettingsError::Level => {}
            SettingsError::Threads => {}
            SettingsError::UniqueAndOrdered => {}
            SettingsError::AllNeedsOrder => {}
            SettingsError::ShardNeedsSeed => {}
            SettingsError::ShardAndShards => {}
            SettingsError::NeedsFile(value) => {
                exactly!(value: &'static str);
            }
            SettingsError::TooMany { wanted, start, count } => {
                exactly!(wanted: u64);
                exactly!(start: u64);
                exactly!(count: u128);
            }
            SettingsError::TooLarge => {}
            SettingsError::LongRecord(value) => {
                exactly!(value: usize);
            }
            SettingsError::LargeSample => {}
            SettingsError::OtherSettings { path, differences } => {
                exactly!(path: PathBuf);
                exactly!(differences: String);
            }
            SettingsError::OtherBoards(value) => {
                exactly!(value: PathBuf);
            }
            SettingsError::UnknownRules(value) => {
                exactly!(value: String);
            }
            SettingsError::StdinTwice => {}
            _ => {}
        }

        implements!(SettingsError: Debug + Display + Send + Sync + std::error::Error);
    }

    fn shard_type() {
        const _: u32 = Shard::MAX;
        let _: fn(u32, u32) -> Result<Shard, SettingsError> = Shard::new;
        let _: fn(Shard, &Path) -> PathBuf = Shard::path;

        implements!(Shard: Clone + Copy + Debug + Display + Eq + PartialEq + Send + Sync);
        implements!(Shard: FromStr<Err = SettingsError>);
    }

    fn stats_type(item: Stats) {
        let Stats {
            boards,
            rules,
            occupancy,
            expected,
            expected_exact,
            orientation,
            uniform_p_value,
            uniform,
            furthest,
            notes,
            ..
        } = item;
        exactly!(boards: u64);
        exactly!(rules: Rules);
        exactly!(occupancy: Vec<Vec<f64>>);
        exactly!(expected: Option<Vec<Vec<f64>>>);
        exactly!(expected_exact: bool);
        exactly!(orientation: Vec<Orientation>);
        exactly!(uniform_p_value: Option<f64>);
        exactly!(uniform: Option<bool>);
        exactly!(furthest: Option<String>);
        exactly!(notes: Vec<String>);

        let _: fn(&Tally, Option<&(Tally, Basis)>) -> Stats = Stats::new;
        let _: fn(&Stats) -> String = Stats::verdict;

        implements!(Stats: Clone + Debug + PartialEq + Send + Serialize + Sync);
    }

    fn threads_type() {
        const _: usize = Threads::MAX;
        let _: fn(Option<usize>) -> Result<Threads, SettingsError> = Threads::new;
        let _: fn(Threads) -> usize = Threads::get;

        implements!(Threads: Clone + Copy + Debug + Default + Eq + Ord + PartialEq + PartialOrd);
        implements!(Threads: Send + Sync);
    }

    fn verdict_type(item: Verdict) {
        let Verdict { sound, faults, notes, .. } = item;
        exactly!(sound: Vec<Checked>);
        exactly!(faults: Vec<Error>);
        exactly!(notes: Vec<String>);

        implements!(Verdict: Debug + Default + Send + Sync);
    }

    fn functions_and_constants() {
        let _: fn() -> Seed = draw_seed;
        let _: fn(&Sampler, Seed, u64, &mut [u8], Threads, &Progress) -> Result<(), Error> =
            fill_cells;
        let _: fn(&Path, &Progress) -> Result<Info, Error> = info;
        let _: fn(&str) -> Result<u64, SettingsError> = parse_count;
        let _: fn(&str, &str) -> Result<Rules, SettingsError> = parse_rules;
        let _: fn(&Rules, &str, &str, &Progress) -> Result<Game, Error> = parse_shots;
        let _: fn(&Game, &Heatmap) -> String = picture::heatmap;
        let _: fn(&Stats) -> String = picture::stats;
        let _: fn(&Rules, &Path, &Progress) -> Result<Game, Error> = read_shots;
        let _: fn(&Rules) -> Value = rules_json;
    }
}
