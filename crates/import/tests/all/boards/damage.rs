//! Files of every shape with random damage. The reader must not panic, and must give legal boards.

use fleetgen_core::random::{Purpose, Rng};
use fleetgen_core::{Board, Rules, Seed};
use fleetgen_import::{Clues, Hints};

use super::shapes::{JSON, TEXT};
use super::tables::{TABLES, as_texts};
use super::{Keeps, clues, hints, read, some_boards, some_rules};

/// Each shape of some boards, with the hints that it needs.
fn all_texts(boards: &[Board]) -> Vec<(String, Hints)> {
    let grids = JSON.iter().chain(TEXT).map(|(_, write)| (write(boards), hints("guess pairs:x,y")));
    let tables = TABLES
        .iter()
        .flat_map(|&(_, words, rows)| as_texts(boards, rows).map(|text| (text, hints(words))));
    grids.chain(tables).collect()
}

fn damage_one_byte(bytes: &mut Vec<u8>, rng: &mut Rng) {
    let at = rng.index(bytes.len());
    match rng.index(4) {
        0 => bytes.truncate(at),
        1 => bytes[at] = b"\"\n,[{9-\xff"[rng.index(8)],
        2 => bytes.insert(at, bytes[rng.index(bytes.len())]),
        _ => drop(bytes.remove(at)),
    }
}

#[test]
fn one_damaged_byte_is_refused_or_changes_at_most_one_board() {
    let mut rng = Rng::new(Seed(5), Purpose::Trials, 0);
    let rules = Rules::classic();
    let boards = some_boards(&rules, 1, 4);
    let originals: Vec<_> =
        boards.iter().map(|board| Keeps::Occupancy.of(&rules, board.placements())).collect();
    for (text, hints) in all_texts(&boards) {
        let clues = clues(&rules, hints);
        for _ in 0..30 {
            let mut bytes = text.clone().into_bytes();
            damage_one_byte(&mut bytes, &mut rng);
            let Ok((found, _)) = read(&bytes, &rules, &clues) else { continue };
            let new = found
                .iter()
                .filter(|board| !originals.contains(&Keeps::Occupancy.of(&rules, board)));
            assert!(new.count() <= 1, "{}", String::from_utf8_lossy(&bytes));
        }
    }
}

#[test]
fn whatever_is_read_from_a_mangled_file_is_legal() {
    const PIECES: [&str; 16] = [
        "null",
        "[]",
        "{}",
        "\"\"",
        "-1",
        "0",
        "1e99",
        "9223372036854775807",
        "-9223372036854775808",
        "é",
        "\n\n",
        ",,",
        "\"width\":0,",
        "x",
        "ZZZZ99",
        " ",
    ];
    let mut rng = Rng::new(Seed(6), Purpose::Trials, 0);
    let mut accepted = 0;
    for rules in &some_rules()[2..] {
        for (text, hints) in all_texts(&some_boards(rules, 2, 2)) {
            let all_clues =
                [Clues { hints: hints.clone(), ..Clues::default() }, clues(rules, hints)];
            for trial in 0..24 {
                // A word is a run of letters and digits with the sign that follows it.
                let mut words: Vec<&str> =
                    text.split_inclusive(|sign: char| !sign.is_alphanumeric()).collect();
                let at = rng.index(words.len());
                let other = rng.index(words.len());
                let replaced = PIECES[rng.index(PIECES.len())].to_owned()
                    + words[at].trim_start_matches(char::is_alphanumeric);
                match rng.index(4) {
                    0 => words.swap(at, other),
                    1 => drop(words.drain(at.min(other)..at.max(other))),
                    _ => words[at] = &replaced,
                }
                let Ok((found, _)) = read(words.concat(), rules, &all_clues[trial % 2]) else {
                    continue;
                };
                assert!(found.iter().all(|board| rules.check(board).is_ok()), "{}", words.concat());
                accepted += found.len();
            }
        }
    }
    assert!(accepted > 1000, "only {accepted} boards were read");
}
