//! Tables with titles. Each shape is written as CSV, as JSON Lines and as one list of JSON.

use fleetgen_core::{Board, Cell, Rules};
use fleetgen_import::Clues;
use serde_json::{Map, Value, json};

use super::{Keeps, clues, hints, read, some_boards, some_rules};

/// The rows of the board with some number.
type Rows = fn(usize, &Board) -> Vec<Value>;

/// One row for each ship, from its label and its cells.
fn ship_rows(board: &Board, row: impl Fn(&str, &[Cell], bool) -> Value) -> Vec<Value> {
    let ships = board.ships().zip(board.rules().fleet().labels());
    ships
        .map(|((ship, at), label)| {
            row(label, &Vec::from_iter(at.cells(ship.length)), at.is_vertical())
        })
        .collect()
}

/// One row for each cell, from the number of its ship or 0.
fn cell_rows(board: &Board, row: impl Fn(Cell, u8) -> Option<Value>) -> Vec<Value> {
    board
        .rules()
        .size()
        .cells()
        .zip(board.cells())
        .filter_map(|(cell, ship)| row(cell, ship))
        .collect()
}

/// One row with a column for each cell. The columns run down the board, not in reading order.
fn cell_columns(id: usize, board: &Board, title: impl Fn(Cell) -> String) -> Vec<Value> {
    let mut cells: Vec<_> = board.rules().size().cells().zip(board.cells()).collect();
    cells.sort_by_key(|(cell, _)| (cell.x, cell.y));
    let cells = cells.into_iter().map(|(cell, ship)| (title(cell), json!(ship)));
    vec![[("id".to_owned(), json!(id))].into_iter().chain(cells).collect()]
}

/// Each shape, with the hints that it needs.
pub const TABLES: &[(Keeps, &str, Rows)] = &[
    (Keeps::Ships, "", |id, board| {
        ship_rows(
            board,
            |_, cells, _| json!({"Game ID": id, "From": cells[cells.len() - 1].to_string(), "To": cells[0].to_string(), "Size": cells.len()}),
        )
    }),
    (Keeps::Ships, "origin:0", |id, board| {
        ship_rows(
            board,
            |name, cells, down| json!({"trial": format!("t{id}"), "ship": name, "row": cells[0].y.to_string(), "col": format!("{}.0", cells[0].x), "is_vertical": down, "length": cells.len()}),
        )
    }),
    (Keeps::Ships, "origin:1", |id, board| {
        ship_rows(board, |name, cells, down| {
            let last = cells[cells.len() - 1];
            json!({"board": id, "name": name, "x": last.x + 1, "y": last.y + 1, "dir": if down { "UP" } else { "left" }})
        })
    }),
    (Keeps::Ships, "origin:0", |id, board| {
        ship_rows(board, |_, cells, _| {
            let last = cells[cells.len() - 1];
            json!({"game": id / 2, "player": id % 2, "x0": cells[0].x, "y0": cells[0].y, "x1": last.x, "y1": last.y})
        })
    }),
    (Keeps::Ships, "", |id, board| {
        let names = |cells: &[Cell]| Vec::from_iter(cells.iter().map(Cell::to_string)).join(" ");
        ship_rows(board, |name, cells, _| json!({"board": id, "type": name, "cells": names(cells)}))
    }),
    (Keeps::Ships, "origin:0", |id, board| {
        cell_rows(board, |cell, ship| {
            (ship > 0).then(|| json!({"board": id, "ship": ship - 1, "x": cell.x, "y": cell.y}))
        })
    }),
    (Keeps::Ships, "", |id, board| {
        cell_rows(board, |cell, ship| {
            Some(json!({"run": id, "row": cell.y + 1, "column": cell.x + 1, "value": ship}))
        })
    }),
    (Keeps::Occupancy, "guess", |id, board| {
        cell_rows(board, |cell, ship| {
            (ship > 0)
                .then(|| json!({"layout": id, "col": Cell::column_name(cell.x), "row": cell.y + 1}))
        })
    }),
    (Keeps::Ships, "columns:board=n,cell=where,ship=what", |id, board| {
        cell_rows(board, |cell, ship| {
            (ship > 0).then(|| json!({"n": id, "where": cell.to_string(), "what": ship, "x": 7}))
        })
    }),
    (Keeps::Ships, "", |id, board| {
        cell_columns(id, board, |cell| format!("x{}_y{}", cell.x, cell.y))
    }),
    (Keeps::Ships, "", |id, board| {
        cell_columns(id, board, |cell| format!("Col{}_Row{}", cell.x + 1, cell.y + 1))
    }),
    (Keeps::Ships, "", |id, board| {
        cell_columns(id, board, |cell| format!("r{}c{}", cell.y, cell.x))
    }),
    (Keeps::Ships, "", |id, board| cell_columns(id, board, |cell| format!("cell_{cell}"))),
    (Keeps::Ships, "pairs:x,y", |id, board| {
        cell_columns(id, board, |cell| format!("cell_{}_{}", cell.x, cell.y))
    }),
    (Keeps::Ships, "origin:0", |_, board| {
        let mut row = Map::new();
        for (number, (ship, at)) in (1..).zip(board.ships()) {
            row.insert(format!("ship{number}_x"), at.x().into());
            row.insert(format!("ship{number}_y"), at.y().into());
            row.insert(format!("ship{number}_direction"), u8::from(at.is_vertical()).into());
            row.insert(format!("ship{number}_length"), ship.length.into());
        }
        vec![row.into()]
    }),
    (Keeps::Ships, "", |id, board| {
        let size = board.rules().size();
        vec![
            json!({"id": id, "width": size.width(), "height": size.height(), "cells": board.cells()}),
        ]
    }),
];

pub fn as_csv(rows: &[Value], separator: &str) -> String {
    let field = |value: &Value| match value {
        Value::String(text) => text.clone(),
        Value::Array(_) => format!("\"{value}\""),
        _ => value.to_string(),
    };
    let titles = Vec::from_iter(rows[0].as_object().unwrap().keys().cloned());
    let fields = rows.iter().map(|row| row.as_object().unwrap().values().map(field).collect());
    [titles].into_iter().chain(fields).map(|fields| fields.join(separator) + "\n").collect()
}

pub fn as_texts(boards: &[Board], rows: Rows) -> [String; 5] {
    let rows: Vec<Value> =
        boards.iter().enumerate().flat_map(|(id, board)| rows(id, board)).collect();
    [
        as_csv(&rows, ","),
        format!("Our boards;;\r\n\r\n{};;\r\n", as_csv(&rows, ";").replace('\n', "\r\n")),
        rows.iter().map(|row| format!("{row}\n")).collect(),
        format!("{:#}", json!(rows)),
        json!({"made": "today", "boards": rows}).to_string(),
    ]
}

#[test]
fn one_shape_reads_the_same_in_csv_and_json() {
    let mut faults = Vec::new();
    for (seed, rules) in (0..).zip(some_rules()) {
        for count in [1, 2, 25] {
            let boards = some_boards(&rules, seed + count as u64, count);
            for (shape, &(keeps, words, rows)) in TABLES.iter().enumerate() {
                let given = clues(&rules, hints(words));
                let guessed =
                    rules.preset_name().map(|_| Clues { hints: hints(words), ..Clues::default() });
                for (form, text) in as_texts(&boards, rows).iter().enumerate() {
                    for clues in guessed.iter().chain([&given]) {
                        let found = read(text, &rules, clues);
                        if !found.as_ref().is_ok_and(|found| keeps.are_same(&found.0, &boards)) {
                            let error = found.err();
                            faults.push(format!(
                                "shape {shape} as {form}, {count} of {rules}, size {:?}: {error:?}",
                                clues.size
                            ));
                        }
                    }
                }
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn filters_keep_some_boards_and_the_other_columns_are_named() {
    let rules = Rules::classic();
    let boards = some_boards(&rules, 3, 6);
    let odd: Vec<Board> = boards.iter().skip(1).step_by(2).cloned().collect();
    let shapes: [Rows; 3] = [
        |id, board| vec![json!({"side": id % 2, "grid": board.cells(), "note": "x"})],
        |id, board| {
            ship_rows(
                board,
                |_, cells, down| json!({"side": id % 2, "start": cells[0].to_string(), "vertical": down, "len": cells.len(), "note": "x"}),
            )
        },
        |id, board| {
            let cells = (0..).zip(board.cells()).map(|(at, ship)| (format!("c{at}"), json!(ship)));
            vec![
                [("side".into(), json!(id % 2)), ("note".into(), json!("x"))]
                    .into_iter()
                    .chain(cells)
                    .collect(),
            ]
        },
    ];
    for text in shapes.into_iter().flat_map(|rows| as_texts(&boards, rows)) {
        let (all, skipped) = read(&text, &rules, &Clues::default()).unwrap();
        assert!(Keeps::Ships.are_same(&all, &boards));
        assert_eq!(skipped.columns[..2], ["side", "note"]);
        let (some, _) = read(&text, &rules, &clues(&rules, hints("where:side=1"))).unwrap();
        assert!(Keeps::Ships.are_same(&some, &odd));
        let error = read(&text, &rules, &clues(&rules, hints("where:side=2"))).unwrap_err();
        assert!(error.to_string().contains("\"0\", \"1\""), "{error}");
    }
}

/// Many single boards hold neither a 0 nor a 10, and many are legal in both orders of their pairs.
#[test]
fn later_boards_settle_the_origin_and_the_order_for_earlier_ones() {
    let rules = Rules::classic();
    let shapes: [Rows; 3] = [
        |id, board| {
            ship_rows(
                board,
                |name, cells, down| json!({"game": id, "ship": name, "x": cells[0].x, "y": cells[0].y, "vertical": down}),
            )
        },
        |id, board| {
            ship_rows(
                board,
                |name, cells, down| json!({"game": id, "ship": name, "x": cells[0].x + 1, "y": cells[0].y + 1, "vertical": down}),
            )
        },
        |_, board| {
            let ship = |_: &str, cells: &[Cell], down| {
                json!([cells[0].y, cells[0].x, cells.len(), u8::from(down)])
            };
            vec![json!({"ships": ship_rows(board, ship)})]
        },
    ];
    for seed in 0..40 {
        let boards = some_boards(&rules, seed, 30);
        for text in
            shapes.into_iter().flat_map(|rows| as_texts(&boards, rows).into_iter().step_by(2))
        {
            let (found, _) = read(&text, &rules, &Clues::default()).expect(&text);
            assert!(Keeps::Ships.are_same(&found, &boards), "{text}");
        }
    }
}
