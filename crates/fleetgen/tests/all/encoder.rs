use std::fs;
use std::io::Read;

use fleetgen::{Container, Dataset, DatasetBuilder, Format};
use fleetgen_core::{Fleet, Rules, Ship, Size, Spacing};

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

/// The tests of `fleetgen-deflate` hold each side of its limits.
#[test]
fn only_rules_that_the_direct_encoder_declines_go_through_the_library() {
    let is_library_output = |name_bytes: usize| {
        let fleet = Fleet::new(vec![Ship::named("n".repeat(name_bytes), 3)]).unwrap();
        let rules = Rules::new(Size::new(5, 5).unwrap(), fleet, Spacing::Touch).unwrap();
        assert_inflates_to_the_text(&rules, 100);
        let folder = tempfile::tempdir().unwrap();
        let start_of_file = |builder: DatasetBuilder, name| {
            let path = folder.path().join(name);
            builder.boards(100).seed(1).build().unwrap().write(&path).unwrap();
            fs::read(path).unwrap()[..200].to_vec()
        };
        let builder = Dataset::builder(rules);
        start_of_file(builder.clone(), "usual.gz") == start_of_file(builder.level(3), "level.gz")
    };
    assert!(!is_library_output(8000));
    assert!(is_library_output(9000));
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
