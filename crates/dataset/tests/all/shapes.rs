//! Boards written here in other people's shapes, and read back.

use std::fs;

use fleetgen_core::random::Rng;
use fleetgen_core::{Board, Cell, Rules, Sampler, Seed, Spacing};
use fleetgen_dataset::{Error, Hints, open};
use serde_json::{Value, json};

/// What must survive a shape.
#[derive(Clone, Copy, Debug)]
enum Keeps {
    Ships,
    Occupancy,
}

type Writer = fn(&[Board]) -> String;

fn rows<T>(board: &Board, label: impl Fn(u8) -> T) -> Vec<Vec<T>> {
    let width = board.rules().size().width();
    board
        .cells()
        .chunks(width)
        .map(|row| row.iter().map(|&number| label(number)).collect())
        .collect()
}

fn letter(water: &'static str) -> impl Fn(u8) -> String {
    move |number| if number == 0 { water.into() } else { char::from(b'N' + number).into() }
}

fn digits(number: u8) -> String {
    number.to_string()
}

fn each_ship(board: &Board, ship: impl Fn(&str, Vec<Cell>, bool) -> Value) -> Value {
    board
        .ships()
        .map(|(own, at)| ship(&own.name, at.cells(own.length).collect(), at.is_vertical()))
        .collect()
}

fn lines(boards: &[Board], line: impl Fn(usize, &Board) -> String) -> String {
    boards.iter().enumerate().map(|(number, board)| line(number, board) + "\n").collect()
}

fn block(rows: Vec<Vec<String>>, between: &str) -> String {
    rows.iter().map(|row| row.join(between)).collect::<Vec<_>>().join("\n")
}

fn headings(board: &Board, name: impl Fn(usize, Cell) -> String) -> String {
    board
        .rules()
        .size()
        .cells()
        .enumerate()
        .map(|(at, cell)| name(at, cell))
        .collect::<Vec<_>>()
        .join(",")
}

const JSON: &[(Keeps, Writer)] = &[
    (Keeps::Ships, |all| lines(all, |_, board| json!(rows(board, |n| n)).to_string())),
    (Keeps::Ships, |all| {
        lines(all, |_, board| format!("{:#}", json!({"Board": rows(board, f64::from)})))
    }),
    (Keeps::Ships, |all| {
        all.iter().map(|board| json!(board.cells())).collect::<Value>().to_string()
    }),
    (Keeps::Ships, |all| {
        let boards: Value = all
            .iter()
            .map(|board| json!(rows(board, |n| (n > 0).then(|| letter("")(n)))))
            .collect();
        format!(
            "{:#}",
            json!({"grid": 10, "ships": [5, 4], "notes": {"a": [1]}, "boards": boards, "z": [[1]]})
        )
    }),
    (Keeps::Ships, |all| {
        let entry = |(id, board)| {
            (
                format!("id{id}"),
                json!(rows(board, letter(".")).iter().map(|row| row.concat()).collect::<Vec<_>>()),
            )
        };
        all.iter().enumerate().map(entry).collect::<Value>().to_string()
    }),
    (Keeps::Ships, |all| {
        let pairs =
            |_: &str, cells: Vec<Cell>, _| cells.iter().rev().map(|c| json!([c.x, c.y])).collect();
        lines(all, |_, board| each_ship(board, pairs).to_string())
    }),
    (Keeps::Ships, |all| {
        let size = all[0].rules().size();
        let indices = |_: &str, cells: Vec<Cell>, _| cells.iter().map(|&c| size.index(c)).collect();
        all.iter()
            .map(|board| json!({"ships": each_ship(board, indices), "shots": [3, 1]}))
            .collect::<Value>()
            .to_string()
    }),
    (Keeps::Ships, |all| {
        let tuple = |_: &str, cells: Vec<Cell>, down| {
            json!([cells[0].x, cells[0].y, cells.len(), u8::from(down)])
        };
        lines(all, |_, board| each_ship(board, tuple).to_string())
    }),
    (Keeps::Ships, |all| {
        let object = |name: &str, cells: Vec<Cell>, down: bool| json!({"type": name, "Row": cells[0].y, "Col": cells[0].x, "size": cells.len(), "horizontal": !down});
        lines(all, |_, board| {
            json!({"ships": each_ship(board, object), "grid": rows(board, |n| n > 0)}).to_string()
        })
    }),
    (Keeps::Ships, |all| {
        let ends = |_: &str, cells: Vec<Cell>, _| json!({"start": cells[cells.len() - 1].to_string(), "end": cells[0].to_string()});
        lines(all, |_, board| each_ship(board, ends).to_string())
    }),
    (Keeps::Occupancy, |all| lines(all, |_, board| json!(rows(board, |n| n > 0)).to_string())),
    (Keeps::Occupancy, |all| {
        let covered = |board: &Board| {
            (0..).zip(board.cells()).filter(|&(_, n)| n > 0).map(|(at, _)| at).collect::<Vec<u32>>()
        };
        lines(all, |_, board| json!({"cells": covered(board)}).to_string())
    }),
];

const TEXT: &[(Keeps, Writer)] = &[
    (Keeps::Ships, |all| lines(all, |_, board| rows(board, digits).concat().join(","))),
    (Keeps::Ships, |all| {
        lines(all, |_, board| rows(board, |n| format!("{:.3e}", f64::from(n))).concat().join(" "))
    }),
    (Keeps::Ships, |all| {
        let row = |id, board: &Board| format!("{id},{}", rows(board, digits).concat().join(","));
        format!(",{}\n{}", headings(&all[0], |at, _| at.to_string()), lines(all, row))
    }),
    (Keeps::Ships, |all| {
        let row = |id, board: &Board| {
            format!("b{id},7,{},yes", rows(board, letter("")).concat().join(","))
        };
        format!(
            "My boards\n\nid,seed,{},fair\n{}",
            headings(&all[0], |_, cell| cell.to_string()),
            lines(all, row)
        )
    }),
    (Keeps::Ships, |all| {
        format!(
            "id,board\n{}",
            lines(all, |id, board| format!("{id},\"{}\"", json!(rows(board, |n| n))))
        )
    }),
    (Keeps::Ships, |all| lines(all, |_, board| block(rows(board, letter("")), ";"))),
    (Keeps::Ships, |all| lines(all, |_, board| block(rows(board, digits), "\t") + "\n\t\t")),
    (Keeps::Ships, |all| {
        lines(all, |id, board| format!("Board {id}\n{}\n", block(rows(board, letter(".")), "")))
    }),
    (Keeps::Ships, |all| lines(all, |_, board| block(rows(board, letter(" ")), "") + "\n")),
    (Keeps::Ships, |all| {
        lines(all, |_, board| rows(board, letter(" ")).concat().concat().trim_end().into())
    }),
    (Keeps::Occupancy, |all| lines(all, |_, board| block(rows(board, |n| digits(n.min(1))), ", "))),
    (Keeps::Occupancy, |all| {
        lines(all, |_, board| {
            let mut rows = rows(board, |n| if n > 0 { "#".to_owned() } else { "·".into() });
            (1..).zip(&mut rows).for_each(|(number, row)| row.insert(0, format!("{number:>2}")));
            let letters = (0..rows[0].len() as u8 - 1).map(Cell::column_name);
            rows.insert(0, ["  ".into()].into_iter().chain(letters).collect());
            block(rows, " ") + "\n"
        })
    }),
];

fn some_rules() -> Vec<Rules> {
    let own = |size: &str, fleet: &str, spacing| {
        Rules::new(size.parse().unwrap(), fleet.parse().unwrap(), spacing).unwrap()
    };
    let mut all: Vec<Rules> = Rules::presets().take(2).collect();
    all.push(own("5", "3,2", Spacing::Touch));
    all.push(own("12x7", "4,4,3,1", Spacing::Corners));
    all.push(own("6x9", "Tug:2,Ark:5,Raft:2", Spacing::Touch));
    all
}

fn read(text: &[u8], rules: Option<&Rules>) -> Result<Vec<Board>, Error> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, text).unwrap();
    let mut hints = Hints::default();
    hints.guess = true;
    let files = open([file.path()])?.with_hints(hints);
    rules.into_iter().fold(files, |files, rules| files.with_rules(rules.clone())).boards().collect()
}

/// What a shape keeps of a board: its ships by length, or its cells.
fn kept(board: &Board, keeps: Keeps) -> Vec<(usize, usize)> {
    let mut kept: Vec<_> = match keeps {
        Keeps::Ships => board.ships().map(|(ship, at)| (ship.length, at.code())).collect(),
        Keeps::Occupancy => board.cells().iter().map(|&n| usize::from(n > 0)).enumerate().collect(),
    };
    kept.sort_unstable();
    kept
}

#[test]
fn every_shape_gives_back_its_boards() {
    let mut faults = Vec::new();
    for (seed, rules) in (0..).zip(some_rules()) {
        let sampler = Sampler::uniform(&rules).unwrap();
        for count in [1, 2, 10, 130] {
            let boards: Vec<Board> =
                sampler.boards(Seed(seed + count as u64)).take(count).collect();
            for (shape, &(keeps, write)) in JSON.iter().chain(TEXT).enumerate() {
                let expected: Vec<_> = boards.iter().map(|board| kept(board, keeps)).collect();
                let text = write(&boards);
                let saved = format!("\u{feff}{}", text.replace('\n', "\r\n"));
                // Nothing need be said about the boards of a preset.
                let guessed = rules.preset_name().map(|_| (&text, None));
                for (text, given) in
                    [(&text, Some(&rules)), (&saved, Some(&rules))].into_iter().chain(guessed)
                {
                    let found = read(text.as_bytes(), given);
                    let found = found
                        .map(|all| all.iter().map(|board| kept(board, keeps)).collect::<Vec<_>>());
                    if found.as_ref().ok() != Some(&expected) {
                        let error = found.err().map(|error| error.to_string());
                        faults.push(format!(
                            "shape {shape}, {count} of {rules}, given {}: {error:?}",
                            given.is_some()
                        ));
                    }
                }
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_document_that_is_longer_than_its_head_is_read_whole() {
    let rules = Rules::classic();
    let boards: Vec<Board> =
        Sampler::uniform(&rules).unwrap().boards(Seed(1)).take(12_000).collect();
    for (keeps, write) in [JSON[2], JSON[3], JSON[4], TEXT[7]] {
        let text = write(&boards);
        assert!(text.len() > 1 << 20);
        let found = read(text.as_bytes(), None).unwrap();
        assert!(
            found
                .iter()
                .map(|board| kept(board, keeps))
                .eq(boards.iter().map(|board| kept(board, keeps)))
        );
    }
}

/// Every layout of lengths that a fleet has is listed, and grouped by the cells that it covers.
#[test]
fn occupancy_is_legal_and_unique_exactly_where_a_listing_of_all_boards_says() {
    for spacing in [Spacing::Touch, Spacing::Corners] {
        let rules = Rules::new("4x3".parse().unwrap(), "3,2,1".parse().unwrap(), spacing).unwrap();
        let sampler =
            Sampler::new(&rules.clone().into(), fleetgen_core::Draw::Ordered, &Default::default())
                .unwrap();
        let mut layouts = [0; 1 << 12];
        for board in sampler.boards(Seed(0)) {
            layouts
                [board.cells().iter().rev().fold(0, |bits, &n| 2 * bits + usize::from(n > 0))] += 1;
        }
        let mut parser = fleetgen_import::Parser::new(&rules);
        for (bits, &count) in layouts.iter().enumerate() {
            let cells: Vec<u8> = (0..12).map(|cell| (bits >> cell & 1) as u8).collect();
            match parser.read_any_cells(&cells) {
                Ok(_) => assert_eq!(count, 1),
                Err(fleetgen_dataset::RecordError::SeveralLayouts) => assert!(count > 1),
                Err(_) => assert_eq!(count, 0),
            }
        }
    }
}

fn damaged(text: &str, rng: &mut Rng) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();
    let at = rng.index(bytes.len());
    match rng.index(4) {
        0 => bytes.truncate(at),
        1 => bytes[at] = b"\"\n,[{9-\xff"[rng.index(8)],
        2 => bytes.insert(at, bytes[rng.index(bytes.len())]),
        _ => drop(bytes.remove(at)),
    }
    bytes
}

#[test]
fn one_damaged_byte_is_refused_or_changes_at_most_one_board() {
    let mut rng = crate::rng(5);
    let rules = Rules::classic();
    let boards: Vec<Board> = Sampler::uniform(&rules).unwrap().boards(Seed(1)).take(6).collect();
    let cells = |board| kept(board, Keeps::Occupancy);
    let originals: Vec<_> = boards.iter().map(cells).collect();
    for (_, write) in JSON.iter().chain(TEXT) {
        let text = write(&boards);
        for _ in 0..60 {
            let bytes = damaged(&text, &mut rng);
            let Ok(found) = read(&bytes, Some(&rules)) else { continue };
            let new =
                found.iter().filter(|board| !originals.contains(&kept(board, Keeps::Occupancy)));
            assert!(new.count() <= 1, "{}", String::from_utf8_lossy(&bytes));
        }
    }
}
