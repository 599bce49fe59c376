//! No command writes over what it reads, or loses finished work.

use crate::Folder;

#[test]
fn an_input_is_never_an_output_under_any_name() {
    let folder = Folder::new();
    folder.run(
        "fleetgen generate -n 9 --seed 1 -o in.jsonl; fleetgen puzzle generate --size 6 -o p.jsonl
         echo 'A1 miss' > shots.svg; echo '{\"fleet\": [2]}' > rules.jsonl
         ln -s in.jsonl soft.jsonl; ln in.jsonl hard.jsonl; mkdir d; cp in.jsonl d",
    );
    let contents = "find . -type f | sort | xargs cksum";
    let before = folder.run(contents);
    for line in [
        "sample in.jsonl -o in.jsonl --force",
        "sample in.jsonl --indices ./in.jsonl --force",
        "sample in.jsonl >> in.jsonl",
        "convert - -o in.jsonl --force < in.jsonl",
        "convert in.jsonl -o soft.jsonl --force",
        "convert in.jsonl -o hard.jsonl --force",
        "convert d -o d/in.jsonl --force",
        "play --from in.jsonl --record in.jsonl --force",
        "heatmap --shots shots.svg -o shots.svg --force",
        "generate -n 1 --rules rules.jsonl -o rules.jsonl --force",
        "puzzle print p.jsonl -o p.jsonl --force",
        "puzzle solve p.jsonl >> p.jsonl",
    ] {
        folder.fails(2, &format!("fleetgen {line}"), "is both read and written");
    }
    folder.fails(2, "fleetgen sample in.jsonl -o x.jsonl --indices x.jsonl", "written twice");
    assert_eq!(folder.run(contents), before);
}

#[test]
fn an_interrupted_run_of_shards_is_advised_to_resume() {
    let folder = Folder::new();
    let run = "fleetgen generate -n 40 --seed 1 --shards 4 -o b.tar.gz";
    folder.run(&format!("{run}; mv b-00004-of-00004.tar.gz last; rm b-00003-*"));
    folder.fails(1, run, "--resume");
    folder.run(&format!("{run} --resume; cmp last b-00004-of-00004.tar.gz"));
}
