//! The sampler, the encoder and the reader, each on one thread: `cargo bench -p fleetgen-benches`.
#![allow(missing_docs, reason = "criterion's macros make undocumented functions")]

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use fleetgen_core::{Batch, Draw, Progress, Rules, Sampler, Seed};
use fleetgen_dataset::{
    Amount, Container, Destination, Existing, Format, Inputs, Request, Threads,
};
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

fn write(format: Format, level: Option<u32>, destination: Destination) {
    let mut request = Request::new(Rules::classic().into(), Amount::Boards(BOARDS));
    request.format = format;
    request.level = level;
    request.container = Container::TarGz;
    request.threads = Threads::new(Some(1)).unwrap();
    request.prepare(destination, &Progress::new()).unwrap().run(&Progress::new()).unwrap();
}

/// These include the sampling.
fn encoder(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("encoder");
    group.throughput(Throughput::Elements(BOARDS)).sample_size(10);
    for (name, format, level) in [
        ("cells", Format::Cells, None),
        ("ships", Format::Ships, None),
        ("level 6", Format::Cells, Some(6)),
    ] {
        group.bench_function(name, |timer| {
            timer.iter(|| {
                write(format, level, Destination::Stream(Box::new(std::io::sink()), "".into()))
            })
        });
    }
}

/// The encoders for rank order, without the walk.
fn ordered(criterion: &mut Criterion) {
    const MIDDLE: u64 = 15_000_000_000;
    let rules = Rules::classic();
    let progress = Progress::new();
    let sampler = Sampler::new(&rules.clone().into(), Draw::Ordered, &progress).unwrap();
    let mut batch = Batch::new(&rules);
    sampler.fill(Seed(0), MIDDLE..MIDDLE + BOARDS, &mut batch, &progress).unwrap();
    let mut group = criterion.benchmark_group("ordered");
    group.throughput(Throughput::Elements(BOARDS)).sample_size(10);
    for (name, encoder) in [
        ("cells", Encoder::ordered_cells(&rules, &batch)),
        ("ships", Encoder::ordered_ships(&rules, &batch)),
    ] {
        let mut encoder = encoder.unwrap();
        let mut stored = Vec::new();
        group.bench_function(name, |timer| timer.iter(|| encoder.encode(&batch, &mut stored)));
    }
}

fn reader(criterion: &mut Criterion) {
    let folder = tempfile::tempdir().unwrap();
    let progress = Progress::new();
    let mut inputs = Inputs::new([folder.path().join("boards.tar.gz")]);
    inputs.threads = Threads::new(Some(1)).unwrap();
    write(Format::Cells, None, Destination::File(inputs.paths[0].clone(), Existing::default()));
    let mut group = criterion.benchmark_group("reader");
    group.sample_size(10).bench_function("one board", |timer| {
        timer.iter(|| inputs.sample(1, Seed(1), &progress).unwrap())
    });
    group.throughput(Throughput::Elements(BOARDS));
    group.bench_function("verify", |timer| timer.iter(|| inputs.verify(&progress).unwrap()));
    inputs.scan = true;
    group.bench_function("scan", |timer| {
        timer.iter(|| inputs.sample(1, Seed(1), &progress).unwrap())
    });
}

criterion_group!(benches, sampler, encoder, ordered, reader);
criterion_main!(benches);
