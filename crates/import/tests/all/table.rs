//! The table reader, against the `csv` crate's writer and known answers.

use std::io::{self, Read};

use fleetgen_core::Seed;
use fleetgen_core::random::{Purpose, Rng};
use fleetgen_import::table::{Header, Preview, ReadError, Row, Selection, Separator, TableReader};
use fleetgen_import::{Columns, Filter, Origin, Role};

/// A stream that gives one byte at a time, so that every line end falls between two reads.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

fn rows(input: impl Read, separator: Separator) -> Result<Vec<(u64, Vec<String>)>, ReadError> {
    let mut reader = TableReader::new(input, separator);
    let mut row = Row::default();
    let mut rows = Vec::new();
    while reader.read_row(&mut row)? {
        rows.push((row.line(), row.fields().map(String::from).collect()));
    }
    Ok(rows)
}

#[test]
fn it_reads_what_a_csv_writer_wrote() {
    let values = ["a", "", "b c", "1,5", "x;y", "say \"hi\"", "two\n\nlines", "é", "|", "\""];
    let mut rng = Rng::new(Seed(1), Purpose::Trials, 0);
    for round in 0..200 {
        let delimiter = b",;\t|"[rng.index(4)];
        let end = [csv::Terminator::CRLF, csv::Terminator::Any(b'\n')][rng.index(2)];
        let mut writer =
            csv::WriterBuilder::new().delimiter(delimiter).terminator(end).from_writer(vec![]);
        let mut expected = Vec::new();
        let mut line = 1;
        for _ in 0..if round == 0 { 5_000 } else { rng.index(8) } {
            let fields: Vec<String> =
                (0..3).map(|_| values[rng.index(values.len())].into()).collect();
            writer.write_record(&fields).unwrap();
            let text = fields.concat();
            if !text.is_empty() {
                expected.push((line, fields));
            }
            line += 1 + text.matches('\n').count() as u64;
        }
        let bytes = writer.into_inner().unwrap();
        let separator = Separator::Delimiter(delimiter);
        assert_eq!(rows(&bytes[..], separator).unwrap(), expected);
        assert_eq!(rows(Trickle(&bytes), separator).unwrap(), expected);
    }
}

#[test]
fn the_separator_and_the_header_are_found_below_titles() {
    for text in [
        "cell,note\nB2,a b\nC3,c;d",
        "Friday, at sea\r\rCell;Note;\rB2;a b;\r;;\rC3;\"c;d\";",
        "sep=|\n\ncell|note\nB2 | a b\nC3 | c;d",
        "cell\tnote\r\nB2\ta b\r\n\r\nC3\tc;d\r\n",
        "My shots\ncell   note\nB2   \"a b\"  \n  C3 c;d",
    ] {
        let (separator, header) =
            Preview::find_header(text, |header| header.keys() == ["cell", "note"]).unwrap();
        let mut rows = rows(text.as_bytes(), separator).unwrap();
        rows.retain(|(line, _)| *line > header.line());
        let fields: Vec<_> = rows.iter().map(|(_, fields)| &fields[..2]).collect();
        assert_eq!(fields, [["B2", "a b"], ["C3", "c;d"]], "{text:?}");
    }
    assert_eq!(Preview::all("0,5;1,5\n2,5;3,5")[0].separator, Separator::Delimiter(b';'));
    assert_eq!(Preview::all("a, b\nc, d")[0].separator, Separator::Delimiter(b','));
}

#[test]
fn bad_text_is_an_error_that_names_its_line() {
    let message = |bytes: &[u8]| rows(bytes, Separator::Delimiter(b',')).unwrap_err().to_string();
    assert!(message(b"a,b\n\nc,\xe9\n").starts_with("line 3 is not UTF-8"));
    assert!(message(b"a,b\nc,\"d\ne,f\n").contains("opens on line 2"));
}

#[test]
fn a_title_is_matched_as_a_whole() {
    let header = Header::new(["game_state", "Game ID", "shot-X", "x"]);
    assert_eq!(header.titled(&["game", "gameid"]), [1]);
    let column = |named: &str| header.column(Role::X, &["x", "shotx"], &named.parse().unwrap());
    assert!(column("").unwrap_err().to_string().contains("\"shot-X\", \"x\""));
    assert_eq!(column("x=Shot X"), Ok(Some(2)));
    assert_eq!(column("y=x"), Ok(Some(2)));
    assert!(column("x=z").unwrap_err().to_string().contains("\"game_state\", \"Game ID\""));
}

#[test]
fn filters_keep_rows_or_list_the_choices() {
    let select = |filters: &[&str]| {
        let filters: Vec<Filter> = filters.iter().map(|text| text.parse().unwrap()).collect();
        let mut selection = Selection::new(&Header::new(["Game", "Seat"]), &filters)?;
        let rows = [["a", "1.0"], ["a", "2.0"], ["b", "3.0"]];
        let kept = rows.map(|row| selection.keeps(|column| row[column]));
        selection.finish().map(|()| kept)
    };
    assert_eq!(select(&["game=A", "seat=2"]), Ok([false, true, false]));
    assert_eq!(select(&["seat=1", "seat=3"]), Ok([true, false, true]));
    let message = |filters| select(filters).unwrap_err().to_string();
    assert!(message(&["game=a", "seat=3"]).ends_with("the choices are \"1\", \"2\""));
    assert!(message(&["player=a"]).ends_with("the titles are \"Game\", \"Seat\""));
}

#[test]
fn mistyped_hints_say_how_to_write_them() {
    assert!("red".parse::<Filter>().unwrap_err().to_string().contains("TITLE=VALUE"));
    assert!("cell".parse::<Columns>().unwrap_err().to_string().contains("ROLE=TITLE"));
    assert!("spot=a".parse::<Columns>().unwrap_err().to_string().contains("\"cell\", \"x\""));
    assert!("x=a,x=b".parse::<Columns>().unwrap_err().to_string().contains("twice"));
    assert!("2".parse::<Origin>().unwrap_err().to_string().contains("0 or 1"));
}
