use std::fs;

use fleetgen::{Container, Format, RulesSource, Settings, open};
use fleetgen_core::{Board, Rules, Seed};
use serde_json::{Value, json};

use crate::{awkward_rules, generate, rng, sequential};

fn plainly(board: &Board, format: Format) -> Value {
    let labels = board.rules().fleet().labels();
    if format == Format::Cells {
        return board
            .cells()
            .iter()
            .map(|&cell| if cell == 0 { "" } else { &labels[usize::from(cell) - 1] })
            .collect();
    }
    let ships = board.ships().map(|(ship, at)| {
        let direction = if at.is_vertical() { "v" } else { "h" };
        json!({"name": ship.name, "length": ship.length, "x": at.x(), "y": at.y(), "direction": direction})
    });
    json!({"ships": ships.collect::<Value>()})
}

#[test]
fn lines_are_json_of_one_length() {
    let mut rng = rng(2);
    let folder = tempfile::tempdir().unwrap();
    for round in 0..40 {
        let rules = awkward_rules(&mut rng);
        let format = [Format::Cells, Format::Ships][round % 2];
        let text =
            fs::read_to_string(generate(folder.path(), &rules, 20, format, Container::Plain))
                .unwrap();
        assert!(text.is_ascii() && text.lines().count() == 20);
        for (line, board) in text.lines().zip(sequential(&rules).unwrap().boards(Seed(1))) {
            assert_eq!(serde_json::from_str::<Value>(line).unwrap(), plainly(&board, format));
            assert_eq!(line.len() + 1, text.len() / 20);
        }
    }
}

#[test]
fn every_container_gives_its_boards_back() {
    let mut rng = rng(3);
    let folder = tempfile::tempdir().unwrap();
    for round in 0..60 {
        let rules = awkward_rules(&mut rng);
        let container = Container::ALL[round % Container::ALL.len()];
        let format = if container == Container::Npy || round % 12 < 6 {
            Format::Cells
        } else {
            Format::Ships
        };
        let mut files = open([generate(folder.path(), &rules, 33, format, container)]).unwrap();
        if matches!(container, Container::Plain | Container::Npy) {
            files = files.with_rules(rules.clone());
        }
        assert_eq!(files.batches().unwrap().rules(), &rules);
        let verdict = files.verify().unwrap();
        assert!(
            verdict.faults.is_empty() && verdict.sound[0].boards == 33,
            "{container} {rules}: {verdict:?}"
        );
        let sample = files.sample(99, 5).unwrap();
        let mut read: Vec<_> = sample.iter().map(|board| board.placements().to_vec()).collect();
        let mut made: Vec<_> = sequential(&rules)
            .unwrap()
            .boards(Seed(1))
            .take(33)
            .map(|b| b.placements().to_vec())
            .collect();
        read.sort();
        made.sort();
        assert_eq!(read, made, "{container} {rules}");
    }
}

#[test]
fn damaged_records_are_errors_or_other_legal_boards() {
    let mut rng = rng(4);
    let folder = tempfile::tempdir().unwrap();
    let rounds =
        std::env::var("FLEETGEN_FUZZ_ROUNDS").map_or(150, |rounds| rounds.parse().unwrap());
    let rules = Rules::classic();
    for (format, container) in [
        (Format::Cells, Container::Plain),
        (Format::Ships, Container::Plain),
        (Format::Cells, Container::Npy),
    ] {
        let path = generate(folder.path(), &rules, 2, format, container);
        let clean = fs::read(&path).unwrap();
        let mut refused = 0;
        for _ in 0..rounds {
            let mut bytes = clean.clone();
            let at = rng.index(clean.len());
            let from = rng.index(clean.len());
            match rng.index(4) {
                0 => bytes[at] = clean[from],
                1 => bytes[at] = rng.word() as u8,
                2 => drop(bytes.drain(at..(at + rng.index(12)).min(clean.len()))),
                _ => drop(bytes.splice(at..at, clean[from..].iter().take(12).copied())),
            }
            fs::write(&path, &bytes).unwrap();
            match open([&path]).unwrap().with_rules(rules.clone()).sample(9, 1) {
                Ok(boards) => {
                    assert_eq!(boards.len(), 2);
                    assert!(boards.iter().all(|board| rules.check(board.placements()).is_ok()));
                }
                Err(_) => refused += 1,
            }
        }
        assert!(refused > rounds / 2);
    }
}

fn parse_rules(text: &str) -> Result<Rules, fleetgen::Error> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, text).unwrap();
    let mut settings = Settings::default();
    settings.rules = Some(RulesSource::Named(file.path().into()));
    settings.rules()
}

#[test]
fn rules_files_take_the_usual_spellings() {
    let expected = Rules::new(
        "12x8".parse().unwrap(),
        "Tug:2,3".parse().unwrap(),
        fleetgen_core::Spacing::Apart,
    )
    .unwrap();
    for text in [
        &json!(expected).to_string(),
        r#"{"size": "12x8", "fleet": "Tug:2,3", "spacing": "Apart"}"#,
        r#"{"Size": [12, 8.0], "ships": {"Tug": 2, "Cruiser": "3"}, "spacing": "apart"}"#,
        r#"{"width": 12, "height": 8, "fleet": [{"name": "Tug", "length": 2}, 3], "spacing": "apart"}"#,
    ] {
        assert_eq!(parse_rules(text).unwrap(), expected, "{text}");
    }
    for (text, cause) in [
        (r#"{"fleet": [2], "spaceing": "apart"}"#, "unknown key \"spaceing\""),
        (r#"{"fleet": [2], "fleet": [3]}"#, "comes twice"),
        (r#"{"fleet": [2.5]}"#, "\"2.5\" is not a ship"),
        (r#"{"fleet": [2], "width": 4}"#, "both width and height"),
        (r#"{"size": 4, "fleet": [5]}"#, "cannot fit"),
        ("{}", "no fleet"),
        ("{\"fleet\": [2],\n}", "line 2"),
    ] {
        let message = parse_rules(text).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
