//! A program written against the second release, for what that adds. It is never edited.

mod signatures;

use std::error::Error;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use fleetgen::play::{
    Answer, Arena, Bot, Difference, Foul, Lists, PlayError, Playbook, PositionBatch, PositionKind,
    PositionSampler, Referee, Rng, Score, Scoreboard, Seen, Strategy, View,
};
use fleetgen::puzzle::report::{CheckReport, Record};
use fleetgen::puzzle::{
    Difficulty, HiddenCounts, Plan, Puzzle, ReadError, Series, Source, Workers,
};
use fleetgen::{
    Amount, Announce, Board, Cell, Container, Conversion, Dataset, Destination, Entrant, Existing,
    Format, Game, Inputs, Legend, Player, Progress, Records, Rules, Sampler, Scores, Seed, Setting,
    Settings, Spacing, Split, Threads,
};
use serde_json::json;

type Outcome = Result<(), Box<dyn Error>>;

/// These rules have 12,798 boards.
fn small() -> Rules {
    Rules::new("5".parse().unwrap(), "3,2,2".parse().unwrap(), Spacing::Touch).unwrap()
}

fn first_board() -> Board {
    Dataset::builder(small()).boards(1).seed(7).build().unwrap().get(0).unwrap()
}

struct InOrder;

impl Strategy for InOrder {
    fn begin(&mut self, _: u64, _: Rng) {}

    fn choose(&mut self, view: &View, _: &Progress) -> Result<usize, Foul> {
        Ok(view.shots().len())
    }
}

#[test]
fn datasets_are_written_opened_and_converted() -> Outcome {
    let folder = tempfile::tempdir()?;
    let builder = Dataset::builder(small()).boards(100).seed(7).start(5).split(Split::Test);
    let dataset = builder.format(Format::Ships).shards(2).threads(1).force(true).build()?;
    assert_eq!((dataset.len(), dataset.seed(), dataset.rules()), (100, Seed(7), &small()));
    assert!(dataset.iter().all(|board| Split::of(&board) == Split::Test));
    dataset.write(folder.path().join("b.tar.gz"))?;

    let files = fleetgen::open([folder.path()])?;
    assert!(dataset.iter().eq(files.boards().collect::<Result<Vec<_>, _>>()?));
    assert_eq!(files.batches().map(|batch| batch.unwrap().boards.len()).sum::<usize>(), 100);
    assert_eq!(files.sample(5, 1)?.len(), 5);
    assert!(files.verify()?.faults.is_empty());
    assert_eq!(files.stats()?.boards, 100);
    assert!(Inputs::new([folder.path()]).card(&Progress::new())?.text.contains("test"));

    let copy = folder.path().join("copy.parquet");
    let conversion = Conversion::new(files.into(), Container::Parquet);
    conversion.run(Destination::File(copy.clone(), Existing::default()), &Progress::new())?;
    let manifest = fleetgen::info(&copy, &Progress::new())?.manifest.unwrap();
    assert_eq!((manifest.split, manifest.records), (Some(Split::Test), Records::Boards));
    Ok(())
}

#[test]
fn games_have_counts_odds_and_grids() -> Outcome {
    assert_eq!(small().count()?, 12_798);
    let mut game = Game::new(&small()).announcing(Announce::Hits);
    game.fire(game.answer(&first_board(), "A1".parse::<Cell>()?))?;
    assert!(!game.is_over() && game.count()? < 12_798 && game.heatmap()?.best_shot().is_some());
    let rows = game.signs().unwrap_or(vec![vec![".".to_owned(); 5]; 5]);
    assert_eq!(Game::from_signs(&small(), &rows, &Legend::default())?.count()?, 12_798);
    let sunk =
        Game::from_grid(&small(), "x!...\n.....\n.....\n.....\n.....", &"!=sinking".parse()?)?;
    assert_eq!(sunk.sunk_cells(&Progress::new()), ["A1".parse()?, "B1".parse()?]);
    assert_eq!(Format::Coords.render(&first_board())?.lines().count(), 3);
    assert_eq!(
        Split::ALL.iter().map(|split| split.name()).collect::<Vec<_>>(),
        ["train", "validation", "test"]
    );
    Ok(())
}

#[test]
fn a_referee_answers_a_strategy() -> Outcome {
    let board = first_board();
    let mut referee = Referee::new(&board, Announce::Lengths);
    let ship = board.cells().iter().position(|&ship| ship > 0).unwrap();
    assert_eq!(referee.fire(ship)?, Answer { seen: Seen::Hit, ship: 0 });
    assert_eq!(referee.view().seen().nth(ship), Some(2));
    assert_eq!(referee.view().game().shots().len(), 1);
    let foul = referee.fire(25).unwrap_err();
    assert_eq!(PlayError::new("me", 3, &referee, foul).turn, 1);

    let playbook = Playbook::new(Player::Best, &small(), Announce::Lengths);
    for strategy in [&mut *playbook.strategy() as &mut dyn Strategy, &mut InOrder] {
        referee.restart(board.positions());
        referee.play_out(strategy, Seed(1), 0, &Progress::new())?;
        assert!(referee.is_over());
        assert_eq!(referee.view().sunk().iter().sum::<u8>(), 7);
        assert_eq!(referee.board(), board.cells());
    }
    let _: fn(&str, Duration) -> Result<Bot, Foul> = Bot::start;

    let mut arena = Arena::new(Arc::new(Sampler::uniform(&small())?), Seed(7), 2, None);
    arena.step(&[0, 1])?;
    assert_eq!(arena.games()[0].board(), board.cells());
    Ok(())
}

#[test]
fn players_are_scored() -> Outcome {
    let dataset = Dataset::builder(small()).boards(50).seed(7).build()?;
    let Scores { games, players, differences, .. } = dataset.play(&[Player::Hunt, Player::Odds])?;
    let Score { name, mean, error, histogram, .. } = &players[1];
    assert_eq!((games, &**name, histogram.iter().sum::<u64>()), (50, "odds", 50));
    assert!(error.is_some());
    let Difference { mean: gain, .. } = differences[0];
    assert!((gain - (mean - players[0].mean)).abs() < 1e-9);

    let mut settings = Settings::default();
    for (setting, value) in [(Setting::Size, "5"), (Setting::Fleet, "3,2,2"), (Setting::Seed, "7")]
    {
        settings.set(setting, &json!(value))?;
    }
    settings.boards = Some(Amount::Boards(50));
    settings.player = vec![Entrant::Guest("mine".into()), Entrant::Player(Player::Odds)];
    let progress = Progress::new();
    let scores = settings.contest(&progress)?.run(&mut [&mut InOrder], &progress)?;
    assert_eq!(scores.players[1], players[1]);
    let own = dataset.play_with(&[Player::Odds], "mine", &mut InOrder)?;
    assert_eq!((own.announce, &own.players[1]), (Announce::Names, &scores.players[0]));
    assert!(fleetgen::picture::scores(&scores).contains("mine"));

    let mut scoreboard = Scoreboard::new(["one".to_owned()], 25);
    scoreboard.record(&[10]);
    assert_eq!(scoreboard.scores()[0].won_by()[9..11], [0.0, 1.0]);
    Ok(())
}

#[test]
fn positions_are_sampled_and_written() -> Outcome {
    let progress = &Progress::new();
    let kind = PositionKind::new(Player::Hunt).with_odds(true);
    let boards = Sampler::uniform(&small())?.within(Some(Split::Train), progress)?;
    let sampler = PositionSampler::new(Arc::new(boards), kind, progress)?;
    let mut batch = PositionBatch::default();
    sampler.fill(Seed(7), 3..13, &mut batch, progress)?;
    let shots: &Lists<u16> = &batch.shots;
    assert_eq!(
        (batch.index.clone(), shots.iter().count(), batch.sunk.lengths().len()),
        (3..13, 10, 10)
    );
    assert_eq!([batch.seen.len(), batch.board.len(), batch.odds.len()], [250; 3]);
    let mut seen = Vec::new();
    let take = |batch: &PositionBatch| seen.extend_from_slice(&batch.seen);
    fleetgen::sample_positions(&sampler, Seed(7), 3..13, Threads::ONE, progress, take)?;
    assert_eq!(seen, batch.seen);

    let folder = tempfile::tempdir()?;
    let path = folder.path().join("p.parquet");
    let mut request = fleetgen::Request::new(small().into(), Amount::Boards(10));
    request.records = Records::Positions(kind);
    request
        .prepare(Destination::File(path.clone(), Existing::default()), progress)?
        .run(progress)?;
    assert!(fleetgen::open([path])?.verify()?.sound[0].has_positions);
    let dataset = Dataset::builder(small()).boards(10).build()?;
    assert_eq!(dataset.write_positions(folder.path().join("p.jsonl"), kind)?.boards, 10);
    Ok(())
}

#[test]
fn puzzles_are_numbered_written_read_and_judged() -> Outcome {
    let progress = &Progress::new();
    let mut plan = Plan::new("6".parse()?, Difficulty::Easy);
    plan.hidden_counts = HiddenCounts::Exactly(1);
    plan.unique = true;
    plan.prompt = true;
    let series = Series::new(&plan, Seed(1), progress)?;
    series.prepare(3, Workers::ONE, progress)?;
    let Record { puzzle, solution, .. } = series.record(2, progress)?;
    let solution = solution.unwrap();
    assert!(puzzle.check(&solution).is_empty() && !puzzle.prompt().is_empty());
    assert!(puzzle.check_text(&solution.rows().join("\n")).is_empty());
    assert!(!puzzle.check_text("I give up").is_empty());

    let folder = tempfile::tempdir()?;
    let path: PathBuf = folder.path().join("p.parquet");
    let mut settings = Settings::default();
    settings.puzzles = Some(plan);
    settings.boards = Some(Amount::Boards(3));
    settings.seed = Some(Seed(1));
    settings.output = Some(path.clone());
    let destination = Destination::File(path.clone(), settings.existing());
    settings.request(progress)?.prepare(destination, progress)?.run(progress)?;
    for source in [fleetgen::puzzle_source(path), Source::Text(series.line(2, progress)?)] {
        let mut last: Option<Puzzle> = None;
        source.each(|read| {
            last = Some(read);
            Ok::<(), ReadError>(())
        })?;
        let last = last.unwrap();
        assert_eq!(last.id, puzzle.id);
        assert!(CheckReport::new(&last).correct);
    }
    Ok(())
}
