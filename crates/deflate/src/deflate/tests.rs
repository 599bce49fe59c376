use std::io::Read;

use crc32fast::hash;
use fleetgen_core::Seed;
use fleetgen_core::random::{Purpose, Rng};

use super::*;

const EMPTY_FINAL_BLOCK: [u8; 2] = [0x03, 0x00];

#[test]
fn tokens_of_every_length_and_distance_inflate() {
    let mut rng = Rng::new(Seed(5), Purpose::Trials, 0);
    let mut expected: Vec<u8> = (0..WINDOW).map(|_| rng.word() as u8).collect();
    let mut tokens = Tokens::default();
    tokens.push_literals(&expected);
    for distance in 3..=WINDOW {
        let length = MIN_MATCH + distance % 300;
        tokens.push_match(length, distance);
        for _ in 0..length {
            expected.push(expected[expected.len() - distance]);
        }
    }
    let tokens = tokens.take();

    // Codes made for a lopsided sample must still cover everything.
    let sample = tokens[WINDOW..][..4].repeat(50_000);
    let codes = Codes::new(&sample, &expected[..WINDOW]);
    let mut stored = Vec::new();
    let mut writer = BlockWriter::new(&codes, &mut stored);
    writer.write(tokens);
    writer.finish();

    stored.extend(EMPTY_FINAL_BLOCK);
    let mut inflated = Vec::new();
    flate2::read::DeflateDecoder::new(&stored[..]).read_to_end(&mut inflated).unwrap();
    assert!(inflated == expected);
}

#[test]
fn the_crc_example_shows_the_real_terms() {
    let base = hash(b"[0,0]");
    let first = crc_terms(&[0x03], 5)[1];
    let second = crc_terms(&[0x07], 5)[3];
    let sum = base ^ first ^ second;
    assert_eq!(sum, hash(b"[3,7]"));

    let figure = [
        format!("5b 30 2c 30 5d   [0,0]   CRC  {base:08x}"),
        format!("00 03 00 00 00           term {first:08x}"),
        format!("00 00 00 07 00           term {second:08x}"),
        "-------------- XOR            -------- XOR".to_owned(),
        format!("5b 33 2c 37 5d   [3,7]   CRC  {sum:08x}"),
    ];
    drawing::assert_shows(include_str!("crc.rs"), &figure.join("\n"));
}

#[test]
fn terms_of_several_bytes_add_up() {
    let terms = crc_terms(b"hello", 11)[0] ^ crc_terms(b" world", 11)[5];
    assert_eq!(hash(&[0; 11]) ^ terms, hash(b"hello world"));
}

#[test]
fn the_crc_of_a_line_is_appended() {
    assert_eq!(CrcShift::new(2).append(hash(b"abc"), hash(b"de")), hash(b"abcde"));
}
