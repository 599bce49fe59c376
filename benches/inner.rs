//! The sampler, the encoder and the reader: `cargo bench -p fleetgen-benches`.
#![allow(missing_docs, reason = "criterion's macros make undocumented functions")]

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use fleetgen::Dataset;
use fleetgen_core::{Batch, Draw, Progress, Rules, Sampler, Seed};
use fleetgen_deflate::Encoder;

const BOARDS: u64 = 1 << 16;

fn sampler(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("sampler");
    let progress = Progress::new();
    group.throughput(Throughput::Elements(BOARDS)).sample_size(10);
    for (preset, draw) in [
        ("classic", Draw::Uniform),
        ("classic", Draw::Unique),
        ("classic", Draw::Ordered),
        ("german", Draw::Uniform),
    ] {
        let rules = Rules::preset(preset).unwrap();
        let mut batch = Batch::new(&rules);
        let sampler = Sampler::new(&rules.into(), draw, &progress).unwrap();
        group.bench_function(format!("{preset} {draw:?}"), |timer| {
            timer.iter(|| sampler.fill(Seed(1), 0..BOARDS, &mut batch, &progress))
        });
    }
}

/// The direct encoders, without the sampling.
fn encoder(criterion: &mut Criterion) {
    const MIDDLE: u64 = 15_000_000_000;
    let rules = Rules::classic();
    let progress = Progress::new();
    let [random, ordered] = [Draw::Uniform, Draw::Ordered].map(|draw| {
        let sampler = Sampler::new(&rules.clone().into(), draw, &progress).unwrap();
        let mut batch = Batch::new(&rules);
        sampler.fill(Seed(1), MIDDLE..MIDDLE + BOARDS, &mut batch, &progress).unwrap();
        batch
    });
    let mut group = criterion.benchmark_group("encoder");
    group.throughput(Throughput::Elements(BOARDS)).sample_size(10);
    for (name, encoder, batch) in [
        ("cells", Encoder::cells(&rules, &random), &random),
        ("ships", Encoder::ships(&rules, &random), &random),
        ("ordered cells", Encoder::ordered_cells(&rules, &ordered), &ordered),
        ("ordered ships", Encoder::ordered_ships(&rules, &ordered), &ordered),
    ] {
        let mut encoder = encoder.unwrap();
        let mut stored = Vec::new();
        group.bench_function(name, |timer| timer.iter(|| encoder.encode(batch, &mut stored)));
    }
}

fn reader(criterion: &mut Criterion) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("boards.tar.gz");
    Dataset::builder(Rules::classic()).boards(BOARDS).build().unwrap().write(&path).unwrap();
    let files = fleetgen::open([path]).unwrap();
    let mut group = criterion.benchmark_group("reader");
    group.sample_size(10);
    group.bench_function("one board", |timer| timer.iter(|| files.sample(1, 1).unwrap()));
    group.throughput(Throughput::Elements(BOARDS));
    group.bench_function("verify", |timer| timer.iter(|| files.verify().unwrap()));
}

criterion_group!(benches, sampler, encoder, reader);
criterion_main!(benches);
