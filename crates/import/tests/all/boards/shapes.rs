//! Grids and lists of ships, in JSON and in text.

use fleetgen_core::{Board, Cell, Rules, Sampler, Seed, Spacing};
use fleetgen_import::{Clues, Parser, RecordError};
use serde_json::{Value, json};

use super::{Keeps, clues, hints, read, some_boards, some_rules};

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

pub const JSON: &[(Keeps, Writer)] = &[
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

pub const TEXT: &[(Keeps, Writer)] = &[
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

#[test]
fn every_shape_gives_back_its_boards() {
    let mut faults = Vec::new();
    for (seed, rules) in (0..).zip(some_rules()) {
        let given = clues(&rules, hints("guess pairs:x,y"));
        // Nothing need be said about the rules of a preset.
        let guessed = Clues { hints: given.hints.clone(), ..Clues::default() };
        for count in [1, 2, 10, 130] {
            let boards = some_boards(&rules, seed + count as u64, count);
            for (shape, &(keeps, write)) in JSON.iter().chain(TEXT).enumerate() {
                let text = write(&boards);
                let saved = format!("\u{feff}{}", text.replace('\n', "\r\n"));
                let guessed = rules.preset_name().map(|_| (&text, &guessed));
                for (text, clues) in [(&text, &given), (&saved, &given)].into_iter().chain(guessed)
                {
                    let found = read(text, &rules, clues);
                    if !found.as_ref().is_ok_and(|found| keeps.are_same(&found.0, &boards)) {
                        let error = found.err();
                        faults.push(format!(
                            "shape {shape}, {count} of {rules}, size {:?}: {error:?}",
                            clues.size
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
    let boards = some_boards(&rules, 1, 12_000);
    for (keeps, write) in [JSON[2], JSON[3], JSON[4], TEXT[7]] {
        let text = write(&boards);
        assert!(text.len() > 1 << 20);
        let (found, _) = read(text, &rules, &Clues::default()).unwrap();
        assert!(keeps.are_same(&found, &boards));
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
        let mut parser = Parser::new(&rules);
        for (bits, &count) in layouts.iter().enumerate() {
            let cells: Vec<u8> = (0..12).map(|cell| (bits >> cell & 1) as u8).collect();
            match parser.read_any_cells(&cells) {
                Ok(_) => assert_eq!(count, 1),
                Err(RecordError::SeveralLayouts) => assert!(count > 1),
                Err(_) => assert_eq!(count, 0),
            }
        }
    }
}
