//! Files that could mean two things, or that hold no boards, and the flags that settle them.

use crate::Folder;

const RULES: &str = "--size 4x3 --fleet 3,2";

/// The one board of these tests, as `coords`.
const BOARD: &str = "1,0;2,0;3,0\n0,1;0,2\n";

fn with_file(text: &str) -> Folder {
    let folder = Folder::new();
    std::fs::write(folder.path("file"), text).unwrap();
    folder
}

#[test]
fn a_refusal_names_the_flag_that_then_reads_the_file() {
    let grid = "[[0,1,1,1],[2,0,0,0],[2,0,0,0]]";
    let other = "[[1,1,1,0],[0,0,0,2],[0,0,0,2]]";
    for (text, words, flag) in [
        ("~,A,A,A\nB,~,~,~\nB,~,~,~\n".into(), "\"~\" is on too many", "--water '~'"),
        ("[[-1,0,0,0],[1,-1,-1,-1],[1,-1,-1,-1]]".into(), "\"-1\" is on too many", "--water -1"),
        (
            format!("{{\"id\":1,\"layout\":{grid}}}\n").repeat(2),
            "\"id\", \"layout\"",
            "--field layout",
        ),
        (
            format!("{{\"grid\":{grid},\"board\":{other}}}"),
            "\"grid\" and \"board\"",
            "--field grid",
        ),
        (
            format!("{{\"train\":[{grid}],\"test\":[{other}]}}"),
            "\"train\", \"test\"",
            "--field train",
        ),
        (format!("{{\"games\":[{{\"mine\":{grid}}}]}}"), "\"games\"", "--field games.mine"),
        (format!("mine;yours\n{grid};{other}\n"), "\"mine\" and \"yours\"", "--field mine"),
    ] {
        let folder = with_file(&text);
        let convert = format!("fleetgen convert file {RULES} --format coords -n 1");
        folder.fails(1, &convert, words);
        folder.fails(1, &convert, flag.split(' ').next().unwrap());
        assert_eq!(folder.run(&format!("{convert} {flag}")), BOARD, "{text}");
    }
}

#[test]
fn headings_settle_which_columns_are_cells_and_their_order() {
    for text in [
        ",A,B,C,D\n1,,x,x,x\n2,y,,,\n3,y,,,\n",
        "note,D,C,B,A,row\nok,x,x,x,,1\nok,,,,y,2\nok,,,,y,3\n",
        "c0,c1,c10,c11,c2,c3,c4,c5,c6,c7,c8,c9,score\n0,1,0,0,1,1,2,0,0,0,2,0,9\n",
    ] {
        assert_eq!(
            with_file(text).run(&format!("fleetgen convert file {RULES} --format coords")),
            BOARD
        );
    }
    // The last column is water, so the numbers of the rows and the other columns make four too.
    let folder = with_file("1,x,x,x,\n2,y,,,\n3,y,,,\n");
    let converted = folder.run(&format!("fleetgen convert file {RULES} --format coords"));
    assert_eq!(converted, "0,0;1,0;2,0\n0,1;0,2\n");
    with_file("A,A,.,ok\n.,.,.,ok\nB,.,.,ok\n").fails(1, "fleetgen convert file", "rules assumed");
    with_file("Boards:\n[[1,1],[0,0]]\n").fails(1, "fleetgen verify file", "JSON starts on line 2");
}

#[test]
fn pairs_that_fit_in_either_order_are_refused_until_the_order_is_given() {
    for text in [
        "[[[0,1],[0,2],[0,3]],[[1,0],[2,0]]]",
        "[[0,1,3,\"H\"],[1,0,2,\"V\"]]",
        "0,1;0,2;0,3\n1,0;2,0",
    ] {
        let folder = with_file(text);
        let convert = format!("fleetgen convert file {RULES} --format coords");
        assert_eq!(folder.run(&format!("{convert} --pairs row,col")), BOARD);
        // Only one order fits this board, but our own `coords` are always x and then y.
        if text.starts_with('[') {
            assert_eq!(folder.run(&convert), BOARD);
        }
    }
    let folder = with_file("[[[0,1],[0,2],[0,3]],[[1,0],[2,0]]]");
    folder.fails(1, "fleetgen convert file --size 4 --fleet 3,2", "--pairs row,col");
}

#[test]
fn occupancy_is_legal_in_any_layout_and_converted_only_in_one() {
    let folder = with_file("1111\n1000\n0000\n");
    assert!(folder.run(&format!("fleetgen verify file {RULES}")).contains("1 legal board"));
    let folder = with_file("11111\n00000\n00000\n");
    let rules = "--size 5x3 --fleet 3,2";
    assert!(folder.run(&format!("fleetgen verify file {rules}")).contains("1 legal board"));
    assert_eq!(
        folder.json(&format!("fleetgen stats file {rules} --json"))["orientation"],
        serde_json::json!([])
    );
    folder.fails(1, &format!("fleetgen convert file {rules}"), "more than one layout");
    folder.fails(0, &format!("fleetgen convert file {rules} --guess"), "the first was taken");
    folder.fails(1, &format!("fleetgen verify file {rules} --spacing apart"), "too close");
}

#[test]
fn wrong_boards_say_what_is_wrong_and_where() {
    let good = "0,1,1,1,2,0,0,0,2,0,0,0\n";
    for (text, words) in [
        (
            format!("{good}{good}0,1,1,1,2,0,0,0,2,0,0\n{good}"),
            "line 3: this is not a board: the line has 11 fields",
        ),
        (format!("{good}{good}Total of the boards\n"), "line 3"),
        (
            format!("{good}0,1,1,1,1,0,0,0,1,0,0,1\n"),
            "line 2: 6 cells have a ship, and the fleet covers 5",
        ),
        ("1,0,1,0\n0,1,0,1\n1,0,0,0\n".into(), "cannot be laid exactly"),
        (
            ".AAA\nB...\nB...\n\n.AAA\nB...\n".into(),
            "line 5: this is not a board: the text ends after 2 of its 3 rows",
        ),
        (",A,A,A\nB,,,\nB,,,\n,,,\n".into(), "an empty row counts as water"),
        ("[[[0,0],[1,1],[2,2]],[[3,0],[3,1]]]".into(), "not one straight run"),
        ("{\"cells\": [1,2,3,4,12]}".into(), "the cell at 12 is not on a 4x3 board"),
        (
            "[\n[[0,1,1,1],[2,0,0,0],[2,0,0,0]],\nnull\n]".into(),
            "board 2: this is not a board: null",
        ),
        (
            "[\n[[0,1,1,1],[2,0,0,0],[2,0,0,0]],\n[[0,1".into(),
            "not valid JSON (EOF while parsing a list at line 3",
        ),
        (
            "[[0,1,1,1],[2,0,0,0],[2,0,0,0],[0,0,0,0]]".into(),
            "the board is 4x4, and the rules say 4x3",
        ),
    ] {
        with_file(&text).fails(1, &format!("fleetgen verify file {RULES}"), words);
    }
}

#[test]
fn our_own_text_is_read_without_any_flag() {
    let folder = Folder::new();
    for rules in ["classic", "russian", "german"] {
        for format in ["grid", "coords"] {
            let text = folder.run(&format!(
                "fleetgen generate -n 300 --seed 1 --rules {rules} --format {format} | tee t"
            ));
            assert!(
                folder.run("fleetgen verify t").contains(&format!("300 legal boards ({rules})"))
            );
            assert_eq!(folder.json("fleetgen info --json t")["boards"], 300);
            assert_eq!(folder.run(&format!("fleetgen convert t --guess --format {format}")), text);
        }
    }
}

#[test]
fn spaces_as_water_are_not_taken_for_separators() {
    let folder = with_file(&"AAA       B    B         \n".repeat(3));
    assert_eq!(folder.json("fleetgen info --json file")["boards"], 3);
}

#[test]
fn long_zstd_windows_zips_and_arrays_in_archives_are_read() {
    let folder = Folder::new();
    let expected = folder.run("fleetgen generate -n 40 --seed 1 | tee b.jsonl");
    folder.run("fleetgen generate -n 20 --seed 1 -o 1.npy");
    folder.run("fleetgen generate -n 20 --seed 1 --start 20 --format ships -o 2.parquet");
    for maker in [
        "zstd --long=31 < b.jsonl",
        "tar -czf - 1.npy 2.parquet",
        "python3 -m zipfile -c z.zip 1.npy 2.parquet; cat z.zip",
    ] {
        assert_eq!(folder.run(&format!("({maker}) > file; fleetgen convert file")), expected);
    }
}
