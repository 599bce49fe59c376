//! A damaged file gives its own boards or an error, and never other boards.

use std::fs;
use std::path::Path;

use fleetgen::{Board, Dataset, Draw, Format, Placement, Rules, Spacing};
use fleetgen_archive::{
    Block, Compressor, FileLayout, Framing, IndexedFile, Probe, SharedFile, Writer,
};

use crate::Folder;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");

fn small_dataset(format: Format, draw: Draw) -> Dataset {
    let rules = Rules::new("5".parse().unwrap(), "Tug:2,3".parse().unwrap(), Spacing::Touch);
    Dataset::builder(rules.unwrap())
        .boards(40)
        .seed(9)
        .draw(draw)
        .format(format)
        .threads(1)
        .build()
        .unwrap()
}

/// Calls `check` with the file damaged in each of its bytes in turn, by one bit.
fn for_each_flip(path: &Path, mut check: impl FnMut(usize)) {
    let sound = fs::read(path).unwrap();
    for at in 0..sound.len() {
        let mut damaged = sound.clone();
        damaged[at] ^= 1 << (at % 8);
        fs::write(path, damaged).unwrap();
        check(at);
    }
}

fn is_sound(path: &Path) -> bool {
    fleetgen::open([path]).and_then(|files| files.verify()).is_ok_and(|it| it.faults.is_empty())
}

fn sample(path: &Path) -> Option<Vec<Board>> {
    fleetgen::open([path]).and_then(|files| files.sample(100, 1)).ok()
}

fn read(path: &Path) -> Option<Vec<Board>> {
    fleetgen::open([path]).and_then(|files| files.boards().collect()).ok()
}

fn positions(boards: &[Board]) -> Vec<Vec<Placement>> {
    boards.iter().map(|board| board.placements().to_vec()).collect()
}

#[test]
fn any_flipped_bit_in_parquet_is_an_error() {
    for (format, draw) in [
        (Format::Cells, Draw::Uniform),
        (Format::Ships, Draw::Uniform),
        (Format::Ships, Draw::Ordered),
    ] {
        let folder = Folder::new();
        let path = folder.path("b.parquet");
        let dataset = small_dataset(format, draw);
        dataset.write(&path).unwrap();
        assert!(is_sound(&path));
        assert!(dataset.iter().eq(read(&path).unwrap()));
        for_each_flip(&path, |at| {
            assert!(!is_sound(&path), "{format}, byte {at}");
            assert_eq!(sample(&path), None, "{format}, byte {at}");
            assert_eq!(read(&path), None, "{format}, byte {at}");
        });
    }
}

/// These files have a CRC of their data, and none of their footer.
#[test]
fn no_flipped_bit_in_parquet_of_the_first_release_moves_a_ship() {
    for name in ["cells.parquet", "ships.parquet"] {
        let folder = Folder::new();
        let path = folder.path(name);
        fs::copy(format!("{FIXTURES}/version-1/{name}"), &path).unwrap();
        let expected = positions(&sample(&path).unwrap());
        for_each_flip(&path, |at| {
            let is_harmless = sample(&path).is_none_or(|boards| positions(&boards) == expected);
            assert!(is_harmless, "{name}, byte {at}");
        });
    }
}

#[test]
fn a_damaged_manifest_is_neither_verified_nor_skipped_as_finished() {
    let folder = Folder::new();
    let run = "fleetgen generate -n 20 --format ships --resume -o b.parquet";
    let new_file = format!("rm -f b.parquet; {run} --seed 2026");
    let released_file = format!("cp {FIXTURES}/version-1/ships.parquet b.parquet");
    for (maker, edit, words) in [
        (&new_file, "s/:2026/:2027/", "its footer fails its CRC"),
        (&new_file, "s/Carrier/Barrier/", "its footer fails its CRC"),
        (&released_file, "s/:2026/:2027/", "its boards are not those of its manifest"),
    ] {
        folder.run(&format!("{maker}; {run}; LC_ALL=C sed -i '{edit}' b.parquet"));
        folder.fails(1, "fleetgen verify b.parquet", words);
        folder.fails(1, run, words);
    }
}

#[test]
fn legal_boards_that_are_not_those_of_the_manifest_are_a_fault() {
    for flags in
        ["--seed 2026", "--seed 2026 --format ships", "--ordered --start 2026 --format ships"]
    {
        let folder = Folder::new();
        folder.run(&format!("fleetgen generate -n 20 {flags} -o b.parquet"));
        folder.run("LC_ALL=C sed -i 's/:2026/:2027/' b.parquet");
        let mut bytes = fs::read(folder.path("b.parquet")).unwrap();
        let length = u32::from_le_bytes(*bytes[bytes.len() - 8..].first_chunk().unwrap());
        let footer = bytes.len() - 8 - length as usize;
        let seal = crc32fast::hash(&bytes[footer..]);
        bytes[footer - 4..footer].copy_from_slice(&seal.to_le_bytes());
        fs::write(folder.path("b.parquet"), bytes).unwrap();
        folder.fails(1, "fleetgen verify b.parquet", "row 0 is a legal board, but not the one");
    }
}

#[test]
fn a_line_of_another_seed_is_found_although_every_crc_is_right() {
    let folder = Folder::new();
    let run = "fleetgen generate";
    let mut text = folder.run(&format!("{run} -n 70 --seed 1; {run} -n 30 --seed 2")).into_bytes();
    folder.run(&format!("{run} -n 100 --seed 1 -o sound.jsonl.gz"));
    let sound = IndexedFile::probe(SharedFile::open(&folder.path("sound.jsonl.gz")).unwrap());
    let Ok(Probe::Indexed(sound)) = sound else { panic!("our file has an index") };
    let layout = FileLayout {
        framing: Framing::Gzip,
        member: String::new(),
        text_bytes: text.len() as u64,
        index: Some(sound.index().clone()),
    };
    let mut block = Block::default();
    Compressor::new(Framing::Gzip, 1).compress(&mut text, &mut block);
    let mut writer =
        Writer::to_file(&folder.path("b.jsonl.gz"), layout, Default::default()).unwrap();
    writer.push(&block).unwrap();
    writer.finish().unwrap();
    folder.fails(1, "fleetgen verify b.jsonl.gz", "line 71 is a legal board, but not the one");
}

#[test]
fn a_flipped_bit_in_the_header_of_an_array_never_changes_its_boards() {
    const HEADER_BYTES: usize = 128;
    let folder = Folder::new();
    let path = folder.path("b.npy");
    Dataset::builder(Rules::classic()).boards(2).seed(1).build().unwrap().write(&path).unwrap();
    let expected = read(&path);
    let padding = fs::read(&path).unwrap().iter().position(|&byte| byte == b'}').unwrap() + 1;
    for_each_flip(&path, |at| {
        if (padding..HEADER_BYTES).contains(&at) {
            assert!(!is_sound(&path), "byte {at}");
        } else if at < padding {
            assert!(read(&path).is_none() || read(&path) == expected, "byte {at}");
        }
    });
}

#[test]
fn an_array_of_an_impossible_shape_is_refused() {
    let folder = Folder::new();
    for shape in ["(18446744073709551615, 10, 10)", "(4294967296, 4294967296, 2)", "(-1, 10, 10)"] {
        let fields = format!("{{'descr': '|u1', 'fortran_order': False, 'shape': {shape}, }}");
        let file = [b"\x93NUMPY\x01\x00\x76\x00", format!("{fields:117}\n").as_bytes()].concat();
        fs::write(folder.path("b.npy"), file).unwrap();
        folder.fails(1, "fleetgen verify b.npy", "b.npy");
    }
}

fn flip(path: &Path, at: impl Fn(usize) -> usize) {
    let mut bytes = fs::read(path).unwrap();
    let at = at(bytes.len());
    bytes[at] ^= 1;
    fs::write(path, bytes).unwrap();
}

#[test]
fn a_scan_checks_every_block_and_needs_no_index() {
    let folder = Folder::new();
    let make = "fleetgen generate -n 40k --seed 1 --force -o b.jsonl.gz";
    let scan = "fleetgen sample b.jsonl.gz --seed 1 --scan";
    let expected = folder.run(&format!("{make}; fleetgen sample b.jsonl.gz --seed 1"));
    assert_eq!(folder.run(scan), expected);
    // This byte is in the index.
    flip(&folder.path("b.jsonl.gz"), |bytes| bytes - 130);
    assert_eq!(folder.run(scan), expected);
    for tenths in [1, 5, 9] {
        folder.run(make);
        flip(&folder.path("b.jsonl.gz"), |bytes| bytes * tenths / 10);
        folder.fails(1, "fleetgen verify b.jsonl.gz", "b.jsonl.gz");
        folder.fails(1, scan, "b.jsonl.gz");
    }
}

/// Such a block has the right text, but gzip would stop after it.
#[test]
fn a_block_that_claims_to_be_the_last_is_damaged() {
    const GZIP_HEADER_BYTES: usize = 10;
    let folder = Folder::new();
    folder.run("fleetgen generate -n 5000 -o b.jsonl.gz");
    flip(&folder.path("b.jsonl.gz"), |_| GZIP_HEADER_BYTES);
    folder.fails(1, "fleetgen verify b.jsonl.gz", "block 0 does not decompress");
}
