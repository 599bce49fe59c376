//! Folders and archives as datasets.

use crate::Folder;

#[test]
fn a_folder_stands_for_its_dataset_files_in_order() {
    let folder = Folder::new();
    folder.run("fleetgen generate -n 12 --seed 1 --format grid -o d/board.txt --shards 12");
    folder.run("cd d; echo Notes on the boards > README.txt; echo '{\"seed\": 1}' > info.json; touch .hidden a.png");
    folder.run("fleetgen generate -n 3 -o d/.old/other.npy");
    let expected = folder.run("fleetgen generate -n 12 --seed 1 --format grid");
    assert_eq!(folder.run("fleetgen convert d --format grid --guess"), expected);
    folder.fails(0, "fleetgen stats d", "README.txt");

    // A damaged file is an error, and is not skipped as a README is.
    folder.run("echo 'lost in transit' > d/board-00001-of-00012.txt");
    folder.fails(1, "fleetgen verify d", "board-00001-of-00012.txt");
    folder.fails(
        1,
        "tar --sort=name -cf - d/board-* | fleetgen verify -",
        "board-00001-of-00012.txt",
    );
    folder.fails(1, "mkdir empty; fleetgen sample empty", "the folder empty holds no boards");
}

#[test]
fn an_unfinished_run_in_a_folder_is_reported() {
    let folder = Folder::new();
    folder.run("fleetgen generate -n 5 -o d/a.tar.gz");
    folder.run("(ulimit -f 2000; fleetgen generate -n 1M -o d/b.tar.gz) || true");
    folder.fails(1, "fleetgen convert d", "d/b.tar.gz is an unfinished run");
}

#[test]
fn info_describes_each_file_and_goes_on_after_a_fault() {
    let folder = Folder::new();
    folder.run("fleetgen generate -n 5 --shards 2 -o d/a.tar.gz");
    let lines = folder.run("fleetgen info --json d");
    let files: Vec<serde_json::Value> = lines.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(files[1]["file"], "d/a-00002-of-00002.tar.gz");
    assert_eq!(files[0]["boards"].as_u64().unwrap() + files[1]["boards"].as_u64().unwrap(), 5);
    folder.fails(1, "fleetgen info absent d > shown", "absent");
    assert_eq!(folder.run("grep -c remake shown"), "2\n");
}

#[test]
fn every_output_makes_its_folders() {
    let folder = Folder::new();
    for line in [
        "generate -n 5 -o a/b/c.npy",
        "sample a/b --indices i/j/k -o b/c/d.jsonl",
        "convert b -o c/d/e.parquet",
        "heatmap -o d/e/f.svg",
        "puzzle generate --size 6 -o e/f/g.jsonl",
        "puzzle print e/f/g.jsonl -o f/g/h.pdf",
    ] {
        let output = line.rsplit(' ').next().unwrap();
        folder.run(&format!("fleetgen {line}; test -s {output}"));
    }
    folder.fails(2, "fleetgen generate -n all -o x/y.npy", "--unique");
    assert!(!folder.path("x").exists());
}

#[test]
fn a_folder_and_its_archives_give_the_same_boards() {
    let folder = Folder::new();
    folder.run(
        "mkdir -p d/sub d/.git; fleetgen generate -n 5 --seed 1 > all
         for n in 1 2 3 4 5; do sed -n ${n}p all > $n; done
         mv 1 d/part.2; mv 2 d/part.10; : > d/part.11; mv 3 d/sub/x; mv 4 d/.git/y
         ln d/part.2 d/z-hard; ln -s part.10 d/z-soft; echo Words > d/README.md
         tar --sort=name -czf d.tar.gz d; zip -qry d.zip d",
    );
    let expected = folder.run("cat d/part.2 d/part.10 d/sub/x d/z-hard d/z-soft");
    assert_eq!(folder.run("fleetgen convert d"), expected);
    assert_eq!(folder.run("fleetgen convert d.zip"), expected);
    // A tar is read in the order in which it was written.
    let sorted = folder.run("fleetgen convert d | sort");
    assert_eq!(folder.run("fleetgen convert d.tar.gz | sort"), sorted);
    assert!(folder.run("fleetgen verify d").contains("6 sound files, 5 boards"));
}

#[test]
fn a_file_that_may_hold_boards_is_read_or_is_an_error() {
    let folder = Folder::new();
    folder.run("fleetgen generate -n 2 -o d/a.jsonl");
    for (make, cause) in [
        ("xz < d/a.jsonl > d/b.jsonl.xz", "xz"),
        ("bzip2 < d/a.jsonl > d/b.jsonl.bz2", "bzip2"),
        ("head -c 300 d/a.jsonl > d/b.jsonl", "b.jsonl"),
        ("zip -qj -Z bzip2 d/b.zip d/a.jsonl", "a zip compressed with bzip2"),
    ] {
        folder.fails(1, &format!("{make}; fleetgen verify d"), cause);
        folder.run("rm d/b.*");
    }
}
