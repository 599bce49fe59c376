//! Times that a whole command is too coarse for, in seconds, as JSON for `scripts/bench`.
//!
//! Usage: `measure games | puzzles FILE | writer FOLDER | shards`

use std::hint::black_box;
use std::path::Path;
use std::time::{Duration, Instant};

use fleetgen_archive::{Block, Existing, FileLayout, Framing, Index, Writer};
use fleetgen_core::{Batch, Draw, Game, Progress, Rules, Sampler, Seed, Size, heatmap};
use fleetgen_deflate::Encoder;
use fleetgen_puzzle::{Difficulty, Generator, read_puzzles, usual_fleet};
use fleetgen_queue::{Sequence, SpawnError, Workers};
use serde_json::{Value, json};

fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let started = Instant::now();
    let result = black_box(work());
    (started.elapsed().as_secs_f64(), result)
}

/// The time to prepare a game's sampler and draw 100,000 boards from it.
fn sampling_seconds(game: &Game, progress: &Progress) -> f64 {
    let (seconds, _) = timed(|| {
        let sampler = Sampler::new(game, Draw::Uniform, progress).unwrap();
        let mut batch = Batch::new(game.rules());
        sampler.fill(Seed(1), 0..100_000, &mut batch, progress).unwrap();
        batch
    });
    seconds
}

/// Twenty games of the greedy bot: each heatmap, and 100,000 boards after 30 shots.
fn games(progress: &Progress) -> Value {
    let rules = Rules::classic();
    let mut turns = Vec::new();
    let mut sampling = Vec::new();
    for board in Sampler::uniform(&rules).unwrap().boards(Seed(1)).take(20) {
        let mut game = Game::new(&rules);
        let mut times = Vec::new();
        while let (seconds, Some(cell)) = timed(|| heatmap(&game, progress).unwrap().best_shot()) {
            times.push(seconds);
            game.fire(game.answer(&board, cell)).unwrap();
            if game.shots().len() == 30 {
                sampling.push(sampling_seconds(&game, progress));
            }
        }
        turns.push(times);
    }
    json!({"turns": turns, "sampling": sampling})
}

fn puzzles(file: &str, progress: &Progress) -> Value {
    let puzzles = read_puzzles(&std::fs::read_to_string(file).unwrap()).unwrap();
    let solved =
        puzzles.iter().map(|puzzle| timed(|| puzzle.solve(progress.into()).unwrap().solutions));
    let size = Size::new(10, 10).unwrap();
    let generator = Generator::new(size, &usual_fleet(size).unwrap(), progress).unwrap();
    let made = (0..500).map(|index| {
        timed(|| {
            generator.puzzle(Difficulty::Hard.into(), Seed(1), index, progress.into()).unwrap()
        })
        .0
    });
    json!({"solved": solved.collect::<Vec<_>>(), "generated": made.collect::<Vec<_>>()})
}

/// The serial writer alone, for each board, on blocks of the size that `classic` makes.
fn writer(folder: &Path) -> Value {
    const BLOCKS: u64 = 20_000;
    let line_bytes = 542;
    let block_lines = 1024;
    let block = Block {
        stored: vec![1; 21_200],
        text_bytes: line_bytes * block_lines,
        crc: 1,
        stored_crc: 1,
    };
    let lines = BLOCKS * u64::from(block_lines);
    let layout = || {
        let index = Some(Index { manifest: vec![0; 500], lines, line_bytes, block_lines });
        FileLayout {
            framing: Framing::TarGz,
            member: "boards.jsonl".into(),
            text_bytes: lines * u64::from(line_bytes),
            index,
        }
    };
    let run = |mut writer: Writer| {
        let (seconds, bytes) = timed(|| {
            (0..BLOCKS).for_each(|_| writer.push(&block).unwrap());
            writer.finish().unwrap()
        });
        let data_bytes = BLOCKS * block.stored.len() as u64;
        let framing = bytes as f64 / data_bytes as f64 - 1.0;
        json!({"seconds": seconds / lines as f64, "framing": framing})
    };
    let null = Box::new(std::fs::File::create("/dev/null").unwrap());
    let file = Writer::to_file(
        &folder.join("writer.tar.gz"),
        layout(),
        Existing { force: true, resume: false },
    );
    let (crc, _) =
        timed(|| (0..BLOCKS).fold(0, |all, _| all ^ crc32fast::hash(black_box(&block.stored))));
    let discarded = run(Writer::to_stream(null, Path::new("null"), layout()).unwrap());
    let stored = run(file.unwrap());
    json!({"crc": crc / lines as f64, "null": discarded, "file": stored})
}

/// The bytes a second that 32 threads write into some files at once, if each takes only 5 MB/s.
fn shards(files: usize) -> Value {
    const BLOCKS: u64 = 200;
    const BLOCK_BOARDS: u64 = 1024;
    const FILE_BYTES_A_SECOND: f64 = 5e6;
    let rules = &Rules::classic();
    let sampler = Sampler::uniform(rules).unwrap();
    let fill = &|block: u64, batch: &mut Batch| {
        let boards = block * BLOCK_BOARDS..(block + 1) * BLOCK_BOARDS;
        sampler.fill(Seed(1), boards, batch, &Progress::new()).unwrap();
    };
    let mut sample = Batch::new(rules);
    fill(0, &mut sample);
    let encoder = Encoder::cells(rules, &sample).unwrap();
    let worker = |_| {
        let mut encoder = encoder.clone();
        let mut batch = Batch::new(rules);
        move |block, stored: &mut Vec<u8>| {
            fill(block, &mut batch);
            encoder.encode(&batch, stored);
            Ok::<_, SpawnError>(())
        }
    };
    let mut bytes = vec![0; files];
    let sequences = bytes.iter_mut().map(|bytes| Sequence {
        pieces: 0..BLOCKS,
        take: move |stored: &mut Vec<u8>| {
            *bytes += stored.len();
            std::thread::sleep(Duration::from_secs_f64(stored.len() as f64 / FILE_BYTES_A_SECOND));
            Ok(())
        },
    });
    let workers = Workers::new(Some(32)).unwrap();
    let (seconds, ()) = timed(|| workers.each_ordered(sequences.collect(), worker).unwrap());
    json!({"files": files, "rate": bytes.iter().sum::<usize>() as f64 / seconds})
}

fn main() {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let progress = Progress::new();
    match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["games"] => println!("{}", games(&progress)),
        ["puzzles", file] => println!("{}", puzzles(file, &progress)),
        ["writer", folder] => println!("{}", writer(Path::new(folder))),
        ["shards"] => println!("{}", json!([1, 2, 4, 8, 16].map(shards))),
        _ => eprintln!("usage: measure games | puzzles FILE | writer FOLDER | shards"),
    }
}
