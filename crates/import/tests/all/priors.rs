//! Priors and occupancies as people save them.

use fleetgen_core::{Prior, Size};
use fleetgen_import::{read_occupancy, read_prior};

fn size() -> Size {
    Size::new(4, 3).unwrap()
}

#[test]
fn every_form_gives_the_same_prior() {
    let rows = [[1.5, 2.0, 0.0, 1.0], [3.0, 0.25, 1.0, 1.0], [1.0, 1.0, 4.0, 2.0]];
    let expected = Prior::new(&rows.map(Vec::from)).unwrap();
    for text in [
        "1.5,2,0,1\n3,0.25,1,1\n1,1,4,2\n",
        "Weights of 2024\r\n\r\n1.5, 2, 0, 1,\r\n3, .25, 1, 1,\r\n1, 1, 4, 2,\r\n,,,,\r\nBy Ann\r\n",
        "sep=;\n1,5;2;0;1\n3;0,25;1;1\n1;1;4;2",
        "1,5 2 0 1\n3 0,25 1 1\n1 1 4 2",
        "\"1,5\",2,0,1\n3,\"0,25\",1,1\n1,1,4,2",
        "# saved\n1.5e+00 2e0 0 1\n3 2.5E-1 1 1\n1 1 4 2",
        ",0,1,2,3\n0,1.5,2,0,1\n1,3,0.25,1,1\n2,1,1,4,2",
        "0,1,2,3\n1.5,2,0,1\n3,0.25,1,1\n1,1,4,2",
        "\"\",\"V1\",\"V2\",\"V3\",\"V4\"\n\"1\",1.5,2,0,1\n\"2\",3,0.25,1,1\n\"3\",1,1,4,2",
        "    A    B  C  D\n1 1.5    2  0  1\n2   3 0.25  1  1\n3   1    1  4  2",
        "\t\t1\t2\t3\t4\n\tA\t150%\t200%\t0%\t100%\n\tB\t300%\t25%\t100%\t100%\n\tC\t1\t1\t4\t2",
        "| |A|B|C|D|\n|-|-|-|-|-|\n|1|1.5|2|0|1|\n|2|3|0.25|1|1|\n|3|1|1|4|2|",
        "\"1,500\",\"2,000\",0,\"1,000\"\n\"3,000\",250.0,1000,1000\n1000,1000,4000,2000",
        "1.5\n2\n0\n1\n3\n0.25\n1\n1\n1\n1\n4\n2\n",
        "[[1.5,2,0,1],[3,0.25,1,1],[1,1,4,2]]",
        "```json\n[[1.5,2,0,1],[3,0.25,1,1],[1,1,4,2]]\n```",
        "[1.5,2,0,1,3,0.25,1,1,1,1,4,\"2\"]",
        "[1.5,2,0,1]\n[3,0.25,1,1]\n[1,1,4,2]\n",
        "[[1.5  2.   0.   1.  ]\n [3.   0.25 1.   1.  ]\n [1.   1.   4.   2.  ]]",
        r#"{"name":"mine","grid":[[1.5,2,0,1],[3,0.25,1,1],[1,1,4,2]]}"#,
        r#"{"wanted":[[1]],"Weights":[[1.5,2,0,1],[3,0.25,1,1],[1,1,4,2]]}"#,
    ] {
        assert_eq!(
            read_prior(text, size()).map_err(|e| e.to_string()).as_ref(),
            Ok(&expected),
            "{text}"
        );
    }
}

#[test]
fn weights_that_count_up_are_not_taken_for_labels() {
    let rows = read_occupancy("1,2,3,4\n2,3,4,5\n3,4,5,6", size()).unwrap();
    assert_eq!(rows, [[1.0, 2.0, 3.0, 4.0], [2.0, 3.0, 4.0, 5.0], [3.0, 4.0, 5.0, 6.0]]);
}

#[test]
fn a_refusal_names_the_cell_or_the_cause() {
    for (text, cause) in [
        ("1,1,1,1\n1,-2,1,1\n1,1,1,1", "B2 has a negative"),
        ("1,1,1,1\n1,1,,1\n1,1,1,1", "C2 has no number"),
        (",1,1,1\n1,1,1,1\n1,1,1,1", "A1 has no number"),
        ("1,1,1,1\n1,1,1,1\n1,1,1", "D3 has no number"),
        ("[[1,1,1,1],[1,1,1,null],[1,1,1,1]]", "D2 has no number"),
        ("[[1,1,1,1],[1,1,1,NaN],[1,1,1,1]]", "D2 has no number"),
        ("1,1,1,1\n1,1,1,inf\n1,1,1,1", "D2 has an infinite"),
        ("1,5;1;1;1\n1;1;high;1\n1;1;1;1", "C2 has \"high\""),
        ("1,250;1;1;1\n1;1;1;1\n1;1;1;1", "A1 has \"1,250\", whose mark"),
        ("1,1,1\n1,1,1\n1,1,1\n1,1,1", "the grid is 3x4 and the board is 4x3"),
        (",0,1,2,3\n0,1,1,1,1\n1,1,1,1,1", "the grid is 4x2"),
        ("1,1,1,1\n1,1,1,1\n1,1,1,1\n3,3,3,3", "the grid is 4x4"),
        ("row,A,B,C\n1,1,1,1\n2,1,1,1\n3,1,1,1", "the grid is 3x3"),
        ("A,C,B,D\n1,1,1,1\n1,1,1,1\n1,1,1,1", "out of order"),
        ("A,1,1,1,1\nC,1,1,1,1\nB,1,1,1,1", "out of order"),
        ("0,0,0,0\n0,0,0,0\n0,0,0,0", "leaves no board"),
        (r#"{"a":[[1]],"b":[[2]]}"#, "\"a\", \"b\""),
        ("{\"weights\":[[1", "not valid JSON"),
        ("", "no grid"),
        ("[]", "no grid"),
    ] {
        let message = read_prior(text, size()).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}, for {text}");
    }
}
