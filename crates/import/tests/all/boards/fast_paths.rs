//! The parser's fast paths, against its way through serde_json.

use fleetgen_core::random::{Purpose, Rng};
use fleetgen_core::{Rules, Sampler, Seed, Spacing};
use fleetgen_import::{Clues, Parser, Sketch};

fn line_of(rules: &Rules, cells: &[u8]) -> Vec<u8> {
    let label = |&cell: &u8| match cell {
        0 => "\"\"".to_owned(),
        number => serde_json::to_string(&rules.fleet().labels()[usize::from(number) - 1]).unwrap(),
    };
    format!("[{}]", cells.iter().map(label).collect::<Vec<_>>().join(", ")).into_bytes()
}

#[test]
fn both_ways_agree_on_boards_with_cells_moved_and_bytes_changed() {
    let mut rng = Rng::new(Seed(1), Purpose::Trials, 0);
    for (size, fleet, spacing) in [
        ("10", "Carrier:5,Battleship:4,Cruiser:3,Submarine:3,Destroyer:2", Spacing::Touch),
        ("3x4", "A:3,B:2,B:2", Spacing::Touch),
        ("1x6", "A:3,B:1", Spacing::Touch),
        ("2x3", "a\"b:2,a\\:2", Spacing::Touch),
        ("30x5", "3,1,1,Fifteen letters:2", Spacing::Apart),
        ("5", "Sixteen letters!:2,3", Spacing::Corners),
    ] {
        let rules = Rules::new(size.parse().unwrap(), fleet.parse().unwrap(), spacing).unwrap();
        let mut parser = Parser::new(&rules);
        let clues = Clues {
            size: Some(rules.size()),
            fleet: Some(rules.fleet().clone()),
            ..Clues::default()
        };
        let mut accepted = 0;
        for board in Sampler::uniform(&rules).unwrap().boards(Seed(2)).take(3000) {
            let mut cells = board.cells();
            let area = cells.len();
            match rng.index(3) {
                0 => cells.rotate_left(rng.index(area)),
                1 => cells.swap(rng.index(area), rng.index(area)),
                _ => {}
            }
            let mut line = match rng.index(6) {
                0 => format!("{cells:?}").into_bytes(),
                1 => {
                    format!("{:?}", Vec::from_iter(cells.chunks(rules.size().width()))).into_bytes()
                }
                2 => format!(r#"{{"id": 7, "grid": {cells:?}}}"#).into_bytes(),
                _ => line_of(&rules, &cells),
            };
            let at = rng.index(line.len());
            match rng.index(8) {
                0 => line[at] = line[rng.index(line.len())],
                1 => drop(line.drain(at..line.len().min(at + 4))),
                2 => drop(line.splice(at..at, *b"\", \"")),
                _ => {}
            }
            let quick = parser.parse(&line).map(<[_]>::to_vec).ok();
            let record = Sketch::parse(&line, &clues).ok();
            let slow = record.and_then(|record| parser.read(&record).map(<[_]>::to_vec).ok());
            assert_eq!(quick, slow, "{}", String::from_utf8_lossy(&line));
            accepted += usize::from(quick.is_some());
        }
        assert!((500..2800).contains(&accepted), "{rules}: {accepted}");
    }
}
