//! Each side of every limit of [`Encoder`].

use std::io::Read;

use fleetgen_core::{
    Batch, Direction, Draw, Fleet, Placement, Progress, Rules, Sampler, Seed, Ship, Size, Spacing,
};
use fleetgen_deflate::Encoder;

use crate::text;

const MAX_LINE_BYTES: usize = 24 * 1024;

pub const WINDOW: usize = 32_768;

const EMPTY_FINAL_BLOCK: [u8; 2] = [0x03, 0x00];

#[derive(Clone, Copy, Debug)]
pub enum Format {
    Cells,
    Ships,
}

impl Format {
    pub const BOTH: [Self; 2] = [Self::Cells, Self::Ships];

    fn encoder(self, rules: &Rules, sample: &Batch) -> Option<Encoder> {
        match self {
            Self::Cells => Encoder::cells(rules, sample),
            Self::Ships => Encoder::ships(rules, sample),
        }
    }

    pub fn text(self, rules: &Rules, boards: &Batch) -> String {
        let line = match self {
            Self::Cells => text::cells_line,
            Self::Ships => text::ships_line,
        };
        boards.iter().map(|board| line(rules, board)).collect()
    }

    fn line_bytes(self, rules: &Rules) -> usize {
        self.text(rules, &random_boards(rules, 1)).len()
    }

    /// Rules with one ship of one cell, whose name is as long as it takes to fill a line.
    pub fn rules_with_line(self, side: usize, line_bytes: usize) -> Rules {
        let with_name = |bytes| rules(side, side, vec![Ship::named(name(bytes), 1)]);
        let other_bytes = self.line_bytes(&with_name(1)) - 1;
        let rules = with_name(line_bytes - other_bytes);
        assert_eq!(self.line_bytes(&rules), line_bytes);
        rules
    }
}

fn rules(width: usize, height: usize, ships: Vec<Ship>) -> Rules {
    let size = Size::new(width, height).unwrap();
    Rules::new(size, Fleet::new(ships).unwrap(), Spacing::Touch).unwrap()
}

/// A name that goes round the alphabet, so that it takes many bits wherever it is not copied.
pub fn name(bytes: usize) -> String {
    ('a'..='z').cycle().take(bytes).collect()
}

/// Sequential boards, which are quick to draw under any rules.
pub fn random_boards(rules: &Rules, count: usize) -> Batch {
    let sampler = Sampler::new(&rules.clone().into(), Draw::Sequential, &Progress::new()).unwrap();
    let mut boards = Batch::new(rules);
    for board in sampler.boards(Seed(count as u64)).take(count) {
        boards.push(board.placements());
    }
    boards
}

/// A board for each of some cells, with the only ship on that cell.
fn boards_at(rules: &Rules, cells: &[usize]) -> Batch {
    let mut boards = Batch::new(rules);
    for &cell in cells {
        boards.push(&[Placement::new(rules.size().cell(cell), Direction::Horizontal)]);
    }
    boards
}

/// Checks the text and the CRC that an encoder gives for some boards, and returns the stored size.
#[track_caller]
pub fn assert_encodes(encoder: &mut Encoder, boards: &Batch, text: &str) -> usize {
    let mut stored = b"to be replaced".to_vec();
    let crc = encoder.encode(boards, &mut stored);

    let mut inflated = Vec::new();
    let stream = stored.chain(&EMPTY_FINAL_BLOCK[..]);
    flate2::read::DeflateDecoder::new(stream).read_to_end(&mut inflated).unwrap();
    assert!(inflated == text.as_bytes(), "{} boards inflate to another text", boards.len());
    assert_eq!(crc, crc32fast::hash(text.as_bytes()));
    stored.len()
}

/// Checks that an encoder takes the rules, and is right about boards that were not its sample.
#[track_caller]
fn assert_accepts(format: Format, rules: &Rules, count: usize) {
    let mut encoder = format.encoder(rules, &random_boards(rules, 2)).expect("it was declined");
    let boards = random_boards(rules, count);
    assert_encodes(&mut encoder, &boards, &format.text(rules, &boards));
}

#[track_caller]
fn assert_declines(format: Format, rules: &Rules) {
    assert!(format.encoder(rules, &random_boards(rules, 2)).is_none(), "{format:?} was accepted");
}

#[test]
fn a_line_may_have_24_kib_and_no_more() {
    for format in Format::BOTH {
        // On the small board a line is nearly all name, and on the large one it is mostly water.
        for side in [5, 64] {
            assert_accepts(format, &format.rules_with_line(side, MAX_LINE_BYTES), 100);
            assert_declines(format, &format.rules_with_line(side, MAX_LINE_BYTES + 1));
        }
    }
}

#[test]
fn cells_lines_may_have_1000_marks_and_no_more() {
    let mut ships = vec![Ship::named("a", 50); 20];
    assert_accepts(Format::Cells, &rules(50, 40, ships.clone()), 70);

    ships.push(Ship::named("b", 1));
    let crowded = rules(50, 40, ships);
    assert!(Format::Cells.line_bytes(&crowded) < MAX_LINE_BYTES);
    assert_declines(Format::Cells, &crowded);
    assert_accepts(Format::Ships, &crowded, 70);
}

#[test]
fn both_sides_of_the_limits_of_byte_lanes_are_accepted() {
    let ship = |name_bytes, length| Ship::named(name(name_bytes), length);
    let limits = [
        // The boards have 255 and 256 cells.
        rules(15, 17, vec![ship(1, 9), ship(2, 1)]),
        rules(16, 16, vec![ship(1, 9), ship(2, 1)]),
        // The marks have 255 and 256 bytes, and then more than 255 even before the last mark.
        rules(6, 6, vec![ship(50, 5), ship(5, 1)]),
        rules(6, 6, vec![ship(50, 5), ship(6, 1)]),
        rules(6, 6, vec![ship(51, 5), ship(1, 2)]),
        // There are 126 and 127 marks, which with the break and the fills make 254 and 256 matches.
        rules(64, 3, vec![Ship::named("a", 63), Ship::named("b", 63)]),
        rules(64, 3, vec![Ship::named("a", 63), Ship::named("b", 64)]),
    ];
    for rules in &limits {
        assert_accepts(Format::Cells, rules, 3000);
    }
}

#[test]
fn a_mark_is_copied_from_the_edge_of_the_window_and_no_further() {
    // Each cell that the ship moves on by adds a separator of 4 bytes to the distance.
    const MOVE: usize = 2100;
    let copies_the_name = |distance: usize| {
        let rules = Format::Cells.rules_with_line(64, distance - 4 * MOVE);
        let first = boards_at(&rules, &[1]);
        let both = boards_at(&rules, &[1, 1 + MOVE]);
        let mut encoder = Encoder::cells(&rules, &both).unwrap();
        let first_bytes = assert_encodes(&mut encoder, &first, &Format::Cells.text(&rules, &first));
        let both_bytes = assert_encodes(&mut encoder, &both, &Format::Cells.text(&rules, &both));
        // Nearly all of the first line's bytes are spent on spelling the name.
        both_bytes - first_bytes < first_bytes / 2
    };
    assert!(copies_the_name(WINDOW));
    assert!(!copies_the_name(WINDOW + 1));
}

#[test]
fn a_placement_may_recur_on_either_side_of_the_edge_of_the_window() {
    for line_bytes in [WINDOW / 2, WINDOW / 2 + 1] {
        // The ship alternates between two rows, so each placement was last seen two lines up.
        let rules = Format::Ships.rules_with_line(5, line_bytes);
        let boards = boards_at(&rules, &[0, 24].repeat(3));
        let mut encoder = Encoder::ships(&rules, &boards).unwrap();
        assert_encodes(&mut encoder, &boards, &Format::Ships.text(&rules, &boards));
    }
}

#[test]
fn lines_that_just_fill_the_window_are_accepted() {
    for format in Format::BOTH {
        for lines in [2, 4, 16] {
            for line_bytes in [WINDOW / lines, WINDOW / lines + 1] {
                assert_accepts(format, &format.rules_with_line(20, line_bytes), 200);
            }
        }
    }
}

#[test]
fn extreme_boards_are_accepted() {
    let numbered = |ships: usize| (0..ships).map(|n| Ship::named(n.to_string(), 1)).collect();
    let extremes = [
        rules(1, 1, numbered(1)),
        rules(4, 4, numbered(15)),
        rules(20, 20, numbered(Fleet::MAX_SHIPS)),
        rules(1, 40, vec![Ship::named("x", 3); 4]),
        rules(8, 15, vec![Ship::named("x", 15); 7]),
        rules(64, 64, vec![Ship::unnamed(64), Ship::unnamed(1)]),
    ];
    for rules in &extremes {
        for format in Format::BOTH {
            assert_accepts(format, rules, 300);
        }
    }
}

#[test]
fn batches_of_any_size_stand_alone() {
    for rules in Rules::presets() {
        for format in Format::BOTH {
            let mut encoder = format.encoder(&rules, &random_boards(&rules, 100)).unwrap();
            for count in [1, 31, 32, 33, 63, 64, 65, 96, 97, 128, 4097, 2] {
                let boards = random_boards(&rules, count);
                assert_encodes(&mut encoder, &boards, &format.text(&rules, &boards));
            }
        }
    }
}
