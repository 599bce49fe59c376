use std::fs;

use fleetgen::{Dataset, Existing, Rules, open};
use fleetgen_archive::{
    Block, Compressor, FileLayout, Framing, Index, IndexedFile, Probe, SharedFile, Writer,
};

/// Another version may have chosen another size of block.
#[test]
fn a_run_with_blocks_of_another_size_resumes() {
    let folder = tempfile::tempdir().unwrap();
    let plain = folder.path().join("b.jsonl");
    let path = folder.path().join("b.jsonl.gz");
    let dataset =
        Dataset::builder(Rules::classic()).boards(100).seed(1).resume(true).build().unwrap();
    dataset.write(&plain).unwrap();
    let text = fs::read(plain).unwrap();

    dataset.write(&path).unwrap();
    let probe = IndexedFile::probe(SharedFile::open(&path).unwrap());
    let Ok(Probe::Indexed(whole)) = probe else { panic!("the file has an index") };
    let index = Some(Index { block_lines: 7, ..whole.index().clone() });
    drop(whole);
    fs::remove_file(&path).unwrap();
    let framing = Framing::Gzip;
    let layout = FileLayout { framing, member: String::new(), text_bytes: 0, index };
    let mut writer = Writer::to_file(&path, layout, Existing::default()).unwrap();
    for lines in text.chunks(7 * 542).take(3) {
        let mut block = Block::default();
        Compressor::new(framing, 1).compress(&mut lines.to_vec(), &mut block);
        writer.push(&block).unwrap();
    }
    drop(writer);

    assert_eq!(dataset.write(&path).unwrap().resumed, 21);
    let file = fs::File::open(&path).unwrap();
    let inflated = std::io::read_to_string(flate2::read::MultiGzDecoder::new(file)).unwrap();
    assert!(inflated.as_bytes() == text);
    assert_eq!(open([path]).unwrap().verify().unwrap().sound[0].boards, 100);
}
