//! The complete dataset, in rank order.

use crate::Folder;

#[test]
fn slices_from_the_start_the_middle_and_the_end_are_read_by_tar() {
    let folder = Folder::new();
    for slice in ["-n 9000", "-n 9000 --start 15000000123", "-n all --start 30093966000"] {
        for format in ["cells", "ships"] {
            let run = format!("fleetgen generate --ordered {slice} --format {format}");
            folder.run(&format!("{run} --force -o b.tar.gz; tar -xzOf b.tar.gz | cmp - <({run})"));
            let checked = folder.run("fleetgen verify b.tar.gz");
            assert!(checked.contains("legal boards"), "{checked}");
            assert!(folder.path("b.tar.gz").metadata().unwrap().len() < 10 * 9000, "{run}");
        }
    }
}

#[test]
fn shards_resume_and_join_to_every_board() {
    let folder = Folder::new();
    let run = "fleetgen generate -n all --ordered --size 6 --fleet 4,3,2";
    folder.fails(1, &format!("ulimit -f 60; {run} --shards 3 -o b.tar.gz"), "--resume");
    folder.run(&format!("{run} --shards 3 -o b.tar.gz --resume; fleetgen verify b-*"));
    folder.run(&format!("for shard in b-*; do tar -xzOf $shard; done | cmp - <({run})"));
    let distinct = folder.run(&format!("{run} | sort -u | wc -l"));
    assert_eq!(distinct.trim(), folder.run("fleetgen count --size 6 --fleet 4,3,2").trim());
}

#[test]
fn every_container_is_estimated_side_by_side() {
    let folder = Folder::new();
    let flags = "-n all --ordered --size 6 --fleet 4,3,2";
    let forecasts = folder.json(&format!("fleetgen estimate {flags} --compare --json -o b.tar.gz"));
    assert!(folder.files().is_empty());
    let forecasts = forecasts.as_array().unwrap();
    assert_eq!(forecasts.len(), 11);
    assert!(forecasts.is_sorted_by_key(|forecast| forecast["output_bytes"].as_u64()));
    for forecast in forecasts {
        let chosen =
            format!("--container {} --format {}", forecast["container"], forecast["format"]);
        let bytes = folder.run(&format!("fleetgen generate {flags} {chosen} | wc -c"));
        let ratio =
            forecast["output_bytes"].as_f64().unwrap() / bytes.trim().parse::<f64>().unwrap();
        assert!((0.9..1.1).contains(&ratio), "{chosen}: {ratio}");
    }
}

#[test]
fn ships_in_parquet_are_small_and_read_back_across_pages() {
    let folder = Folder::new();
    let slice = "--ordered -n 1100003 --start 15000000123";
    let run = format!("fleetgen generate {slice} --format ships");
    folder.run(&format!("{run} -o b.parquet --threads 1; {run} -o again.parquet --threads 3"));
    folder.run(&format!("FLEETGEN_CPU=portable {run} --container parquet | cmp - b.parquet"));
    folder.run("cmp again.parquet b.parquet; fleetgen verify b.parquet");
    assert!(folder.path("b.parquet").metadata().unwrap().len() < 1_100_003 / 6);
    let copy = "fleetgen convert b.parquet --container npy --format cells";
    folder.run(&format!("cmp <({copy}) <(fleetgen generate {slice} --container npy)"));
}
