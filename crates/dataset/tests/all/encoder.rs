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
    // More marks in a block than 16 bits number, a full board, and each side of each limit.
    assert_inflates_to_the_text(&rules(4, 4, many(15)), 20_000);
    assert_inflates_to_the_text(&rules(1, 1, many(1)), 9000);
    assert_inflates_to_the_text(&rules(8, 15, vec![Ship::named("x", 15); 7]), 300);
    assert_inflates_to_the_text(&rules(16, 8, many(16)), 300);
    assert_inflates_to_the_text(&rules(16, 16, many(126)), 50);
    assert_inflates_to_the_text(&rules(16, 16, many(127)), 50);
    assert_inflates_to_the_text(&rules(64, 64, vec![Ship::unnamed(64), Ship::unnamed(1)]), 300);
    assert_inflates_to_the_text(&rules(5, 5, vec![Ship::named("n".repeat(30_000), 3)]), 100);
}
