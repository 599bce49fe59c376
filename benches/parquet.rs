//! Our Parquet pages against the `parquet` crate's own column writer, each on one thread and with
//! the sampling: `cargo bench -p fleetgen-benches --bench parquet`.
#![allow(missing_docs, reason = "criterion's macros make undocumented functions")]

use std::io::sink;
use std::sync::Arc;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use fleetgen_core::{Batch, Draw, Placement, Progress, Rules, Sampler, Seed};
use fleetgen_dataset::{Amount, Container, Destination, Format, Request, Threads};
use parquet::basic::{Compression, ZstdLevel};
use parquet::data_type::Int32Type;
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::parser::parse_message_type;

const BOARDS: u64 = 1 << 18;

/// The boards that the crate's writer is given at once, which stay in the cache.
const BATCH: usize = 1024;

fn ours(format: Format) -> u64 {
    let mut request = Request::new(Rules::classic().into(), Amount::Boards(BOARDS));
    request.seed = Some(Seed(1));
    request.format = format;
    request.container = Container::Parquet;
    request.threads = Threads::new(Some(1)).unwrap();
    let progress = Progress::new();
    let destination = Destination::Stream(Box::new(sink()), "".into());
    request.prepare(destination, &progress).unwrap().run(&progress).unwrap().bytes
}

fn boards(rules: &Rules) -> Batch {
    let progress = Progress::new();
    let sampler = Sampler::new(&rules.clone().into(), Draw::Uniform, &progress).unwrap();
    let mut batch = Batch::new(rules);
    sampler.fill(Seed(1), 0..BOARDS, &mut batch, &progress).unwrap();
    batch
}

/// The crate's writer with dictionaries and no statistics, as our pages are.
fn writer(fields: &str, compression: Compression) -> SerializedFileWriter<std::io::Sink> {
    let schema = parse_message_type(&format!("message boards {{ {fields} }}")).unwrap();
    let properties = WriterProperties::builder()
        .set_compression(compression)
        .set_statistics_enabled(EnabledStatistics::None);
    SerializedFileWriter::new(sink(), Arc::new(schema), Arc::new(properties.build())).unwrap()
}

fn ships_by_the_crate() -> u64 {
    const FIELDS: [fn(Placement) -> i32; 3] =
        [|ship| ship.x() as i32, |ship| ship.y() as i32, |ship| ship.is_vertical().into()];
    let rules = Rules::classic();
    let boards = boards(&rules);
    let columns = 0..rules.ships().len() * FIELDS.len();
    let fields: String = columns.clone().map(|n| format!("required int32 c{n};")).collect();
    let mut file = writer(&fields, Compression::UNCOMPRESSED);
    let mut group = file.next_row_group().unwrap();
    let mut values = Vec::new();
    for number in columns {
        let field = FIELDS[number % FIELDS.len()];
        values.clear();
        values.extend(boards.iter().map(|board| field(board[number / FIELDS.len()])));
        let mut column = group.next_column().unwrap().unwrap();
        column.typed::<Int32Type>().write_batch(&values, None, None).unwrap();
        column.close().unwrap();
    }
    group.close().unwrap();
    file.finish().unwrap();
    file.bytes_written() as u64
}

fn cells_by_the_crate() -> u64 {
    const LIST: &str =
        "required group cells (LIST) { repeated group list { required int32 element; } }";
    let rules = Rules::classic();
    let area = rules.size().area();
    let mut cells = vec![0; BOARDS as usize * area];
    boards(&rules).paint(&rules, &mut cells);
    let defined = vec![1; BATCH * area];
    let repeated: Vec<i16> = (0..BATCH * area).map(|at| (at % area > 0).into()).collect();

    let mut file = writer(LIST, Compression::ZSTD(ZstdLevel::try_new(1).unwrap()));
    let mut group = file.next_row_group().unwrap();
    let mut column = group.next_column().unwrap().unwrap();
    for batch in cells.chunks(BATCH * area) {
        let values: Vec<i32> = batch.iter().map(|&cell| cell.into()).collect();
        column.typed::<Int32Type>().write_batch(&values, Some(&defined), Some(&repeated)).unwrap();
    }
    column.close().unwrap();
    group.close().unwrap();
    file.finish().unwrap();
    file.bytes_written() as u64
}

fn pages(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("parquet");
    group.throughput(Throughput::Elements(BOARDS)).sample_size(10);
    let mut time = |name: &str, write: fn() -> u64| {
        println!("{name}: {:.2} bytes a board", write() as f64 / BOARDS as f64);
        group.bench_function(name, |timer| timer.iter(write));
    };
    time("ships, ours", || ours(Format::Ships));
    time("ships, the crate", ships_by_the_crate);
    time("cells, ours", || ours(Format::Cells));
    time("cells, the crate", cells_by_the_crate);
}

criterion_group!(benches, pages);
criterion_main!(benches);
