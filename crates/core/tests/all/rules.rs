use fleetgen_core::{Board, Cell, Direction, Fleet, Illegal, Placement, Rules, RulesError, Size};

use crate::brute::rules;

#[test]
fn malformed_rules_are_refused() {
    for size in ["", "0", "65", "10x", "x", "3x4x5", "-1", "ten", "99999999999999999999999"] {
        assert!(size.parse::<Size>().is_err(), "{size:?}");
    }
    for fleet in
        ["", "0", "65", "5,,4", "Carrier", ":5", "A:1,A:1,A 1:2", &vec!["1"; 129].join(",")]
    {
        assert!(fleet.parse::<Fleet>().is_err(), "{fleet:?}");
    }
    let long = Rules::new("4".parse().unwrap(), "5".parse().unwrap(), Rules::classic().spacing());
    assert!(matches!(long, Err(RulesError::ShipTooLong { length: 5, .. })));
}

#[test]
fn namesakes_are_numbered_and_fleets_print_as_they_parse() {
    let fleet: Fleet = "3, 3,Patrol Boat:2,Raft:1,Raft:2".parse().unwrap();
    assert_eq!(fleet.labels(), ["Cruiser 1", "Cruiser 2", "Patrol Boat", "Raft 1", "Raft 2"]);
    assert_eq!(fleet.kinds().len(), 4);
    assert_eq!(fleet.to_string().parse(), Ok(fleet));
}

#[test]
fn illegal_boards_name_the_ships() {
    let across = |x, y| Placement::new(Cell { x, y }, Direction::Horizontal);
    let rules = rules("4x3", "A:3,B:2", "corners");
    let fault = |b| Board::new(&rules, &[across(0, 0), b]).err();
    assert_eq!(fault(across(2, 0)), Some(Illegal::Overlap("A".into(), "B".into())));
    assert!(matches!(fault(across(2, 1)), Some(Illegal::TooClose(..))));
    assert_eq!(fault(across(3, 2)), Some(Illegal::OffBoard("B".into())));
    let board = Board::new(&rules, &[across(0, 0), across(1, 2)]).unwrap();
    assert_eq!(board.to_string(), "3 3 3 ·\n· · · ·\n· 2 2 ·");
}

#[test]
fn numbers_as_keys_of_a_fleet_are_lengths_unless_they_may_number_the_ships() {
    let read = |json: &str| serde_json::from_str::<Fleet>(json).map_err(|error| error.to_string());
    for (json, fleet) in [
        (r#"{"5": 1, "4": 1, "3": 2, "2": 1}"#, "5,4,3,3,2"),
        (r#"{"2": 2, "4": 1}"#, "2,2,4"),
        (r#"{"1": 0, "2": 3}"#, "2,2,2"),
        (r#"{"0": 3, "1": 2}"#, "0:3,1:2"),
        (r#"{"101": 3, "Tug": 2}"#, "101:3,Tug:2"),
        (r#"[{"name": "3", "length": 1}]"#, "3:1"),
    ] {
        assert_eq!(read(json), Ok(fleet.parse().unwrap()), "{json}");
    }
    let refusal = read(r#"{"1": 2, "2": 1}"#).unwrap_err();
    assert!(refusal.contains("ambiguous") && refusal.contains("[1, 1, 2]"), "{refusal}");
    assert!(read(r#"{"3": 18446744073709551615}"#).unwrap_err().contains("from 1 to 128"));
}

#[test]
fn rules_read_back_from_their_json() {
    for rules in Rules::presets().chain([rules("7x3", "1:2,2:1", "corners")]) {
        let json = serde_json::to_string(&rules).unwrap();
        assert_eq!(serde_json::from_str::<Rules>(&json).unwrap(), rules);
    }
}
