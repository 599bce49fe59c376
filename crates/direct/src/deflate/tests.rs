use std::io::Read;

use fleetgen_core::Seed;
use fleetgen_core::random::{Purpose, Rng};

use super::*;

#[test]
fn tokens_of_every_length_and_distance_inflate() {
    let (mut rng, mut tokens) = (Rng::new(Seed(5), Purpose::Trials, 0), Tokens::default());
    let mut expected: Vec<u8> = (0..32_768).map(|_| rng.word() as u8).collect();
    tokens.literals(&expected);
    for distance in 3..=32_768 {
        let length = 3 + distance % 300;
        tokens.copy(length, distance);
        (0..length).for_each(|_| expected.push(expected[expected.len() - distance]));
    }
    let tokens = tokens.take();
    // Codes made for a lopsided sample must still cover everything.
    let (codes, mut stored) =
        (Codes::new(&tokens[32_768..32_772].repeat(50_000), &expected[..32_768]), Vec::new());
    let mut bits = Bits::new(&codes, &mut stored);
    bits.write(tokens);
    bits.finish();
    let mut inflated = Vec::new();
    flate2::read::DeflateDecoder::new(stored.chain(&[3, 0][..]))
        .read_to_end(&mut inflated)
        .unwrap();
    assert!(inflated == expected);
}

#[test]
fn crc_terms_add_up() {
    let base = crc32fast::hash(&[0; 11]);
    assert_eq!(
        base ^ crc_terms(b"hello", 11)[0] ^ crc_terms(b" world", 11)[5],
        crc32fast::hash(b"hello world")
    );
    assert_eq!(
        CrcShift::new(2).append(crc32fast::hash(b"abc"), crc32fast::hash(b"de")),
        crc32fast::hash(b"abcde")
    );
}
