//! Files written here, read back by the index, by a scan and by other decoders.

use std::fs;
use std::io::Read;
use std::path::Path;

use fleetgen_archive::SharedFile;
use fleetgen_archive::scan::{Member, Visitor, scan};
use fleetgen_archive::{
    Block, Compressor, Decoder, Error, Existing, FileLayout, Framing, Index, IndexedFile, Probe,
    Reservoir, Writer,
};
use rand::{Rng, RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Xoshiro;

const INDEXED: [Framing; 3] = [Framing::TarGz, Framing::Gzip, Framing::Zstd];
const RESUME: Existing = Existing { force: false, resume: true };
const BLOCK_LINES: u64 = 3;

fn text(lines: std::ops::Range<u64>) -> Vec<u8> {
    lines.flat_map(|line| format!("{line:09}\n").into_bytes()).collect()
}

fn layout(framing: Framing, lines: u64) -> FileLayout {
    let header = Index {
        manifest: b"about".repeat(900),
        lines,
        line_bytes: 10,
        block_lines: BLOCK_LINES as u32,
    };
    FileLayout { framing, member: "lines".into(), text_bytes: 10 * lines, index: Some(header) }
}

/// Writes up to a block, and finishes the file if that is the last.
fn write(path: &Path, framing: Framing, lines: u64, until: u64) {
    let mut writer = Writer::to_file(path, layout(framing, lines), RESUME).unwrap();
    let mut compressor = Compressor::new(framing, 1);
    let mut block = Block::default();
    let blocks = lines.div_ceil(BLOCK_LINES);
    for at in writer.blocks()..until.min(blocks) {
        compressor
            .compress(&mut text(at * BLOCK_LINES..lines.min((at + 1) * BLOCK_LINES)), &mut block);
        writer.push(&block).unwrap();
    }
    if until >= blocks {
        assert_eq!(writer.finish().unwrap(), fs::metadata(path).unwrap().len());
    }
}

fn written(framing: Framing, lines: u64) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    write(&folder.path().join("file"), framing, lines, u64::MAX);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    fs::read(folder.path().join("file")).unwrap()
}

struct Collect(Vec<u8>);

impl Visitor for Collect {
    type Error = Error;

    fn text(&mut self, member: Member<'_>, text: &mut dyn Read) -> Result<(), Error> {
        text.read_to_end(&mut self.0).map(drop).map_err(Error::reading(member.path))
    }

    fn seekable(&mut self, _: Member<'_>, _: SharedFile) -> Result<(), Error> {
        unreachable!("these files hold only text")
    }
}

fn scanned(mut bytes: &[u8]) -> Result<Vec<u8>, Error> {
    let mut lines = Collect(Vec::new());
    scan(&mut bytes, Path::new("file"), &mut lines).map(|_| lines.0)
}

/// The text, if the index and everything around it is sound.
fn indexed(bytes: &[u8]) -> Option<Vec<u8>> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    let file = SharedFile::open(file.path()).unwrap();
    let Ok(Probe::Indexed(reader)) = IndexedFile::probe(file) else { return None };
    let mut decoder = Decoder::default();
    let mut text = Vec::new();
    for block in 0..reader.index().blocks() {
        text.extend(reader.block(block, &mut decoder).ok()?);
    }
    reader.check_framing().ok().map(|()| text)
}

#[test]
fn every_reader_gives_the_text() {
    for (framing, lines) in
        INDEXED.into_iter().flat_map(|c| [0, 1, 3, 256, 2500].map(|lines| (c, lines)))
    {
        let bytes = written(framing, lines);
        let expected = text(0..lines);
        assert_eq!(indexed(&bytes).as_ref(), Some(&expected), "{framing:?} {lines}");
        assert_eq!(scanned(&bytes).unwrap(), expected);
        // A decoder of one member must get everything.
        let mut gzip = flate2::read::GzDecoder::new(&bytes[..]);
        let mut plain = Vec::new();
        match framing {
            Framing::TarGz => tar::Archive::new(gzip)
                .entries()
                .unwrap()
                .next()
                .unwrap()
                .unwrap()
                .read_to_end(&mut plain),
            Framing::Gzip => gzip.read_to_end(&mut plain),
            _ => zstd::Decoder::new(&bytes[..]).unwrap().read_to_end(&mut plain),
        }
        .unwrap();
        assert_eq!(plain, expected);
    }
}

#[test]
fn a_member_past_8_gib_states_its_size() {
    let folder = tempfile::tempdir().unwrap();
    let lines = 1 << 31;
    write(&folder.path().join("big"), Framing::TarGz, lines, 1);
    let partial = fs::File::open(folder.path().join("big.partial")).unwrap();
    let mut archive = tar::Archive::new(flate2::read::GzDecoder::new(partial));
    assert_eq!(archive.entries().unwrap().next().unwrap().unwrap().size(), 10 * lines);
}

#[test]
fn a_cut_file_never_reads_as_a_shorter_one() {
    for framing in INDEXED {
        let bytes = written(framing, 20);
        for end in
            (4..bytes.len()).filter(|end| *end < 2200 || end % 97 == 0 || end + 200 > bytes.len())
        {
            assert!(
                scanned(&bytes[..end]).map_or(true, |read| read == text(0..20)),
                "{framing:?} at {end}"
            );
            assert_eq!(indexed(&bytes[..end]), None);
        }
    }
}

#[test]
fn no_damage_gives_other_text() {
    let mut rng = Xoshiro::seed_from_u64(1);
    for framing in INDEXED {
        let bytes = written(framing, 20);
        for round in 0..600 {
            let mut damaged = bytes.clone();
            let from_end = rng.random_range(1..if round % 2 == 0 { 220 } else { bytes.len() });
            damaged[bytes.len() - from_end] ^= 1 << rng.random_range(0..8);
            assert!(indexed(&damaged).is_none_or(|read| read == text(0..20) && from_end > 220));
        }
    }
}

#[test]
fn a_forged_footer_is_never_trusted() {
    let mut rng = Xoshiro::seed_from_u64(2);
    let bytes = written(Framing::Gzip, 20);
    let footer = bytes.len() - 66;
    for _ in 0..1500 {
        let mut forged = bytes.clone();
        let field = footer + 4 * rng.random_range(0..10);
        forged[field..field + 4]
            .copy_from_slice(&(rng.next_u32() >> rng.random_range(0..32)).to_le_bytes());
        let crc = crc32fast::hash(&forged[footer..footer + 44]);
        forged[footer + 44..footer + 48].copy_from_slice(&crc.to_le_bytes());
        assert!(forged == bytes || indexed(&forged).is_none());
    }
}

#[test]
fn joined_files_are_scanned_whole() {
    for framing in INDEXED {
        let joined = [written(framing, 7), written(framing, 5), vec![0; 700]].concat();
        assert_eq!(indexed(&joined[..joined.len() - 700]), None);
        assert_eq!(scanned(&joined).unwrap(), [text(0..7), text(0..5)].concat());
    }
}

#[test]
fn resuming_after_any_damage_gives_the_same_bytes() {
    let mut rng = Xoshiro::seed_from_u64(3);
    for framing in INDEXED.into_iter().chain([Framing::Plain]) {
        let whole = written(framing, 100);
        for _ in 0..60 {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join("file");
            write(&path, framing, 100, rng.random_range(1..33));
            assert!(!path.exists());
            let victim =
                folder.path().join(["file.partial", "file.journal"][rng.random_range(0..2)]);
            let mut bytes = fs::read(&victim).unwrap();
            let at = bytes.len() - 1 - rng.random_range(0..bytes.len().min(1200));
            match rng.random_range(0..4) {
                0 => bytes.truncate(at),
                1 => bytes[at..].fill(0),
                2 => bytes[at] ^= 0x10,
                _ => bytes.extend([7; 90]),
            }
            fs::write(victim, bytes).unwrap();
            write(&path, framing, 100, u64::MAX);
            assert!(fs::read(path).unwrap() == whole, "{framing:?}");
        }
    }
}

#[test]
fn files_in_the_way_are_kept() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    let open = |lines, force, resume| {
        Writer::to_file(&path, layout(Framing::Gzip, lines), Existing { force, resume })
    };
    write(&path, Framing::Gzip, 30, 4);
    assert!(matches!(open(30, false, false), Err(Error::Unfinished { .. })));
    let running = open(30, false, true).unwrap();
    assert_eq!(running.blocks(), 4);
    assert!(matches!(open(30, true, false), Err(Error::Locked { .. })));
    drop(running);
    write(&path, Framing::Gzip, 30, u64::MAX);
    assert!(matches!(open(30, false, false), Err(Error::Exists { .. })));
    drop(open(9, true, false).unwrap());
    assert_eq!(indexed(&fs::read(&path).unwrap()), Some(text(0..30)));
}

#[test]
fn the_reservoir_takes_each_pair_equally_often() {
    const ROUNDS: usize = 45_000;
    let mut rng = Xoshiro::seed_from_u64(4);
    let mut pairs = [[0.0; 10]; 10];
    for _ in 0..ROUNDS {
        let mut reservoir = Reservoir::new(2, || rng.next_u64());
        while reservoir.wanted() < 10 {
            reservoir.keep(reservoir.wanted() as usize);
        }
        let kept = reservoir.into_items();
        pairs[kept[0].max(kept[1])][kept[0].min(kept[1])] += 1.0;
    }
    let counts = (0..10).flat_map(|high| pairs[high][..high].to_vec());
    let chi_square: f64 = counts.map(|count: f64| (count - 1000.0).powi(2) / 1000.0).sum();
    assert!(chi_square < 80.0, "{chi_square} with 44 degrees of freedom");
}
