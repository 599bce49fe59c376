use std::fs;

use fleetgen_archive::{Block, Catalog, Compressor, Layout, Writer};
use fleetgen_core::{Progress, Rules, Seed};
use fleetgen_dataset::{Amount, Container, Destination, Existing, Inputs, Request};

/// Another version may have chosen another size of block.
#[test]
fn a_run_with_blocks_of_another_size_resumes() {
    let folder = tempfile::tempdir().unwrap();
    let progress = Progress::new();
    let plain = folder.path().join("b.jsonl");
    let path = folder.path().join("b.jsonl.gz");
    let job = |path: &std::path::Path| {
        let mut request = Request::new(Rules::classic().into(), Amount::Boards(100));
        request.seed = Some(Seed(1));
        request.container = Container::for_path(path).unwrap();
        let existing = Existing { force: false, resume: true };
        request.prepare(Destination::File(path.into(), existing), &progress).unwrap()
    };
    job(&plain).run(&progress).unwrap();
    let text = fs::read(plain).unwrap();

    let manifest = job(&path).manifest().to_json().to_string().into_bytes();
    let catalog = Some(Catalog { manifest, lines: 100, line_bytes: 542, block_lines: 7 });
    let container = fleetgen_archive::Container::Gzip;
    let layout = Layout { container, member: String::new(), text_bytes: 0, catalog };
    let mut writer = Writer::to_file(&path, layout, Existing::default()).unwrap();
    for lines in text.chunks(7 * 542).take(3) {
        let mut block = Block::default();
        Compressor::new(container, 1).compress(&mut lines.to_vec(), &mut block);
        writer.push(&block).unwrap();
    }
    drop(writer);

    assert_eq!(job(&path).run(&progress).unwrap().resumed, 21);
    let file = fs::File::open(&path).unwrap();
    let inflated = std::io::read_to_string(flate2::read::MultiGzDecoder::new(file)).unwrap();
    assert!(inflated.as_bytes() == text);
    assert_eq!(Inputs::new([path]).verify(&progress).unwrap().sound[0].boards, 100);
}
