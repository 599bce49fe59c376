//! The JSON streamer, against `serde_json` reading the whole text.

use fleetgen_core::Seed;
use fleetgen_core::random::{Purpose, Rng};
use fleetgen_import::json::{Error, Kind, Reader};
use serde_json::{Map, Value, json};

/// Rebuilds the current value, entering lists and objects at random.
fn rebuild(json: &mut Reader<&[u8]>, kind: Kind, rng: &mut Rng) -> Result<Value, Error> {
    if kind == Kind::Other || rng.index(4) == 0 {
        return Ok(serde_json::from_str(json.text()?).unwrap_or_default());
    }
    json.text_within(rng.index(50))?;
    json.enter()?;
    let mut items = Vec::new();
    let mut members = Map::new();
    while let Some(item) = json.next_item()? {
        let value = rebuild(json, item.kind, rng)?;
        match item.key {
            Some(key) => drop(members.insert(key, value)),
            None => items.push(value),
        }
    }
    Ok(if kind == Kind::List { items.into() } else { members.into() })
}

fn read_all(text: &[u8], rng: &mut Rng) -> Result<Vec<Value>, Error> {
    let mut json = Reader::new(text);
    let mut values = Vec::new();
    while let Some(item) = json.next_item()? {
        values.push(rebuild(&mut json, item.kind, rng)?);
    }
    Ok(values)
}

fn record(number: u32) -> Value {
    json!({"a\"é": [number, -1.5e-7, null, true], "b": {"c": [], "d": {}}, "e": "],"})
}

#[test]
fn values_that_straddle_reads_come_back_whole() {
    let mut rng = Rng::new(Seed(1), Purpose::Trials, 0);
    let numbers: Value = (0..40_000).map(|number| f64::from(number) / 8.0).collect();
    let values = [numbers, (0..4000).map(record).collect(), json!(12), record(0)];
    for padding in 0..8 {
        let text =
            format!("{:padding$}{}{:#}{}\n{}", "", values[0], values[1], values[2], values[3]);
        assert_eq!(read_all(text.as_bytes(), &mut rng).unwrap(), values);
    }
}

#[test]
fn a_skipped_value_may_be_of_any_length_and_lines_are_counted() {
    let long = "[1,2,3,4,5,6,7,8,9],\n".repeat(900_000);
    let text = format!("{{\"long\": [{long}0],\n\"short\": 7,\n\"bad\": [1,\n2 3]}}");
    let mut json = Reader::new(text.as_bytes());
    json.next_item().unwrap();
    json.enter().unwrap();
    json.next_item().unwrap();
    assert!(matches!(json.text(), Err(Error::TooLong { line: 1 })));
    assert_eq!(json.next_item().unwrap().unwrap().line, 900_002);
    assert_eq!(json.text().unwrap(), "7");
    json.next_item().unwrap();
    assert!(matches!(json.next_item(), Err(Error::Syntax { line: 900_004, .. })));
}

#[test]
fn damaged_text_that_serde_json_reads_gives_the_same_values_and_cut_text_is_refused() {
    let mut rng = Rng::new(Seed(2), Purpose::Trials, 0);
    let text = json!([record(1), record(2)]).to_string().into_bytes();
    for end in 1..text.len() {
        assert!(read_all(&text[..end], &mut rng).is_err());
    }
    for _ in 0..5000 {
        let mut bytes = text.clone();
        bytes[rng.index(text.len())] = b"[]{},:\" 1\xff"[rng.index(10)];
        let found = read_all(&bytes, &mut rng).ok();
        if let Ok(value) = serde_json::from_slice::<Value>(&bytes) {
            assert_eq!(found, Some(vec![value]));
        } else if str::from_utf8(&bytes).is_err() {
            assert_eq!(found, None);
        }
    }
}
