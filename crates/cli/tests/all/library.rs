//! The crate `fleetgen`, as a program that depends on it alone sees it.

use fleetgen::play::PositionKind;
use fleetgen::puzzle::{Workers, map_puzzles};
use fleetgen::{Cell, Container, Dataset, Error, Fault, Format, Player, Progress, Rules, Seed};

use crate::Folder;

fn dataset(format: Format) -> Dataset {
    Dataset::builder(Rules::classic()).boards(5000).seed(7).format(format).build().unwrap()
}

#[test]
fn a_dataset_writes_the_files_of_the_command_and_reads_them_back() {
    let folder = Folder::new();
    let dataset = dataset(Format::Cells);
    for container in Container::ALL {
        let path = folder.path(&format!("library.{container}"));
        dataset.write(&path).unwrap();
        let command = format!("fleetgen generate -n 5000 --seed 7 --container {container}");
        folder.run(&format!("{command} | cmp - library.{container}"));
        let boards = fleetgen::open([path]).unwrap().boards().map(Result::unwrap);
        assert!(dataset.iter().eq(boards), "{container}");
    }
}

#[test]
fn a_board_renders_as_the_command_shows_it() {
    let folder = Folder::new();
    let board = dataset(Format::Cells).get(0).unwrap();
    for format in Format::ALL {
        let shown = folder.run(&format!("fleetgen generate -n 1 --seed 7 --format {format}"));
        assert_eq!(format.render(&board).unwrap(), shown);
    }
}

#[test]
fn cells_and_seeds_parse() {
    assert_eq!("b7".parse::<Cell>().unwrap().to_string(), "B7");
    assert_eq!("7".parse::<Seed>().unwrap(), Seed(7));
    assert!("7b7".parse::<Cell>().is_err());
    assert!("-7".parse::<Seed>().is_err());
}

#[test]
fn reading_ends_with_the_first_error() {
    let folder = Folder::new();
    folder.run("fleetgen generate -n 3 --seed 1 > b.jsonl; echo '[' >> b.jsonl");
    let read: Vec<_> = fleetgen::open([folder.path("b.jsonl")]).unwrap().boards().collect();
    let (last, earlier) = read.split_last().unwrap();
    assert!(earlier.iter().all(Result::is_ok));
    assert!(last.as_ref().unwrap_err().to_string().contains("line 4"));
    assert!(fleetgen::open([folder.path("absent.jsonl")]).is_err());
}

#[test]
fn errors_have_their_causes_and_name_no_flag() {
    let folder = Folder::new();
    let dataset = dataset(Format::Cells);
    folder.run("touch file");
    let error = dataset.write(folder.path("file/inner/b.npy")).unwrap_err();
    let mut causes = std::iter::successors(Some(&error as &dyn std::error::Error), |e| e.source());
    let cause = causes.find_map(|cause| cause.downcast_ref::<std::io::Error>());
    assert_eq!(cause.unwrap().kind(), std::io::ErrorKind::NotADirectory);

    dataset.write(folder.path("b.npy")).unwrap();
    for name in ["b.npy", "b.unknown"] {
        let message = dataset.write(folder.path(name)).unwrap_err().to_string();
        assert!(!message.contains("--"), "{message}");
    }
}

#[test]
fn a_dataset_writes_the_positions_of_the_command() {
    let folder = Folder::new();
    let kind = PositionKind::new(Player::Parity);
    dataset(Format::Cells).write_positions(folder.path("library.parquet"), kind).unwrap();
    folder.run("fleetgen positions -n 5000 --seed 7 --player parity -o command.parquet");
    folder.run("cmp library.parquet command.parquet");
}

#[test]
fn the_library_s_error_takes_the_errors_of_shots_and_of_puzzle_files() {
    let folder = Folder::new();
    folder.run("fleetgen puzzle generate -n 3 --seed 1 -o p.parquet; : > best-of-2026.txt");
    let count = |name: &str| {
        let mut puzzles = 0;
        let source = fleetgen::puzzle_source(folder.path(name));
        let take = |()| {
            puzzles += 1;
            Ok::<(), Error>(())
        };
        map_puzzles(&[source], Workers::ONE, &Progress::new(), |_| Ok(()), take).map(|()| puzzles)
    };
    assert_eq!(count("p.parquet").unwrap(), 3);
    assert_eq!(count("best-of-2026.txt").unwrap_err().fault(), Fault::Data);
    assert_eq!(count("absent.txt").unwrap_err().fault(), Fault::Io);
}
