use std::fs;
use std::io::Read;

use fleetgen_core::{Fleet, Rules, Ship, Size, Spacing};
use fleetgen_dataset::{Container, Format};

use crate::{awkward_rules, generate, rng};

/// flate2 checks the CRC too, which the encoder computes without the text.
fn assert_inflates_to_the_text(rules: &Rules, boards: u64) {
    let folder = tempfile::tempdir().unwrap();
    for format in [Format::Cells, Format::Ships] {
        let file = |container| {
            fs::read(generate(folder.path(), rules, boards, format, container)).unwrap()
        };
        let mut inflated = Vec::new();
        let read =
            flate2::read::GzDecoder::new(&file(Container::Gzip)[..]).read_to_end(&mut inflated);
        assert!(
            read.is_ok() && inflated == file(Container::Plain),
            "{format} {boards} {rules}: {read:?}"
        );
    }
}

#[test]
fn random_rules_and_names_inflate_to_the_rendered_text() {
    let mut rng = rng(1);
    for round in 0..150 {
        assert_inflates_to_the_text(&awkward_rules(&mut rng), [1, 2, 70, 600][round % 4]);
    }
}

#[test]
fn the_limits_of_the_encoder_hold() {
    let rules = |width, height, ships: Vec<Ship>| {
        Rules::new(Size::new(width, height).unwrap(), Fleet::new(ships).unwrap(), Spacing::Touch)
            .unwrap()
    };
    let many = |ships: usize| (0..ships).map(|n| Ship::named(format!("{n}"), 1)).collect();
    assert_inflates_to_the_text(&Rules::classic(), 9000);
    // A full board, lines of one cell or one column, and names too short for a match.
    assert_inflates_to_the_text(&rules(4, 4, many(15)), 9000);
    assert_inflates_to_the_text(&rules(1, 1, many(1)), 9000);
    assert_inflates_to_the_text(&rules(1, 40, vec![Ship::named("x", 3); 4]), 300);
    assert_inflates_to_the_text(&rules(8, 15, vec![Ship::named("x", 15); 7]), 300);
    // Each side of the limits of byte lanes: cells, the length of the names, and marks.
    for over in [0, 1] {
        let named = |bytes: usize, length| Ship::named("n".repeat(bytes), length);
        let (width, height) = [(15, 17), (16, 16)][over];
        assert_inflates_to_the_text(&rules(width, height, vec![named(1, 9), named(2, 1)]), 3000);
        assert_inflates_to_the_text(&rules(6, 6, vec![named(50, 5), named(5 + over, 1)]), 300);
        let long = vec![Ship::named("a", 63), Ship::named("b", 63 + over)];
        assert_inflates_to_the_text(&rules(64, 3, long), 300);
        // And of the marks that it takes at all.
        let mut crowd = vec![Ship::named("a", 50); 20];
        crowd.extend(many(over));
        assert_inflates_to_the_text(&rules(50, 40, crowd), 40);
    }
    assert_inflates_to_the_text(&rules(64, 64, vec![Ship::unnamed(64), Ship::unnamed(1)]), 300);
    // Lines so long that the one above can be out of the window, and too long altogether.
    assert_inflates_to_the_text(&rules(64, 64, vec![Ship::named("n".repeat(2700), 3)]), 300);
    assert_inflates_to_the_text(&rules(5, 5, vec![Ship::named("n".repeat(30_000), 3)]), 100);
}

#[test]
fn blocks_of_any_number_of_lines_inflate() {
    for boards in [31, 32, 33, 64, 4095, 4097] {
        assert_inflates_to_the_text(&Rules::classic(), boards);
    }
}

#[test]
fn classic_boards_take_under_21_bytes() {
    let folder = tempfile::tempdir().unwrap();
    let path = generate(folder.path(), &Rules::classic(), 50_000, Format::Cells, Container::TarGz);
    assert!(fs::metadata(path).unwrap().len() < 21 * 50_000);
}
