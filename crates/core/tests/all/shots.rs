use std::collections::BTreeSet;

use fleetgen_core::{
    Basis, Draw, Fleet, Game, Outcome, Progress, Rules, Sampler, Seed, Ship, Shot, Spacing, Target,
    count, heatmap,
};
use fleetgen_import::ShotLog;

use crate::brute::{Layout, layout, layouts, rng, rules, small_rules, surprise};

/// What a board answers to each shot, with as much detail as `detail` says for that turn.
fn replay(board: &Layout, shots: &[(i32, i32)], detail: &[usize]) -> Vec<String> {
    let answers = shots.iter().enumerate().map(|(turn, cell @ (x, y))| {
        let Some((name, cells)) = board.iter().find(|ship| ship.1.contains(cell)) else {
            return format!("{x},{y} miss");
        };
        let word = if cells.iter().all(|c| shots[..=turn].contains(c)) { "sunk" } else { "hit" };
        format!("{x},{y} {word} {}", ["", name, &cells.len().to_string()][detail[turn]])
    });
    answers.collect()
}

#[test]
fn random_games_match_a_replay_on_every_board() {
    let mut rng = rng(3);
    let progress = Progress::new();
    for _ in 0..150 {
        let rules = small_rules(&mut rng);
        let all = layouts(&rules);
        let Some(truth) = all.iter().nth(rng.index(all.len().max(1))) else { continue };
        let mut shots: Vec<(i32, i32)> =
            rules.size().cells().map(|c| (c.x.into(), c.y.into())).collect();
        rng.shuffle(&mut shots);
        shots.truncate(1 + rng.index(7));
        let detail: Vec<usize> = shots.iter().map(|_| rng.index(3)).collect();
        let lines = replay(truth, &shots, &detail);
        let fitting: BTreeSet<Layout> =
            all.iter().filter(|board| replay(board, &shots, &detail) == lines).cloned().collect();

        let log = ShotLog::from_lines(&rules, &lines).unwrap();
        let game = log.game();
        let boards = fitting.len();
        assert_eq!(log.check(&progress), Ok(()));
        assert_eq!(count(game, &progress), Ok(boards as u128), "{rules:?} {lines:?}");

        let odds = heatmap(game, &progress).unwrap();
        assert_eq!(odds.basis(), Basis::Exact { boards: boards as u128 });
        for cell in rules.size().cells() {
            let at = (cell.x.into(), cell.y.into());
            let covering =
                fitting.iter().filter(|b| b.iter().any(|ship| ship.1.contains(&at))).count();
            assert_eq!(odds.at(cell), covering as f64 / boards as f64);
        }

        let unique = Sampler::new(game, Draw::Unique, &progress).unwrap();
        assert_eq!(unique.boards(Seed(1)).map(|b| layout(&b)).collect::<BTreeSet<_>>(), fitting);
        if boards < 500 {
            let uniform = Sampler::new(game, Draw::Uniform, &progress).unwrap();
            assert!(surprise(&fitting, uniform.boards(Seed(2)).take(200 + 20 * boards)) < 4.5);
        }
    }
}

#[test]
fn the_order_of_the_shots_counts() {
    let text =
        "4,1 hit\n3,4 miss\n3,1 sunk 2\n4,3 miss\n2,1 hit\n4,4 miss\n4,2 miss\n0,0 miss\n1,3 hit";
    let log = ShotLog::parse(&rules("5", "3,2,2", "touch"), text).unwrap();
    assert_eq!(count(log.game(), &Progress::new()), Ok(22));
}

#[test]
fn logs_read_as_people_type_them() {
    let read = |text: &str| ShotLog::parse(&Rules::classic(), text).unwrap().game().clone();
    let clean = read("B7 miss\nC3 hit\nC4 hit Cruiser\nC5 sunk Cruiser\n");
    for text in [
        "\u{feff}b7 MISS\r\n\r\n  c3\thit  \r\nC4, hit, cruiser # named\r\n2,4 Sunk CRUISER",
        "# a game\ncell,result,ship\nB7,miss,\nC3,hit,\nC4,hit,\"Cruiser\"\nC5,sunk,Cruiser\n,,\n",
        "1,6,miss\r2 2 hit\rC4 hit Cruiser\rC5 sunk Cruiser\rC5 sunk Cruiser",
    ] {
        assert_eq!(read(text), clean, "{text:?}");
    }
}

#[test]
fn tables_are_read_by_the_names_of_their_columns() {
    let read = |text: &str| ShotLog::parse(&Rules::classic(), text).map(|log| log.game().clone());
    let clean = read("E2 miss\nA4 hit\nB4 sunk\n");
    for text in [
        "shot_y,shot_x,result\n1,4,miss\n3,0,hit\n3,1,sunk",
        "Shot Row,Shot Column\n1,4,miss\n3,0,hit\n3,1,sunk",
        "shotY\tshotX\tOutcome\n1.0\t4.0\tMiss\n3.0\t0.0\tHit\n3.0\t1.0\tSunk",
        "row col result\n1  4  miss\n3  0  hit\n3  1  sunk",
        "# y,x,result\n1,4,miss\n3,0,hit\n3,1,sunk",
        "# row, column, result\nE2 miss\nA4 hit\nB4 sunk",
        "result,row,column\nmiss,2,E\nhit,4,A\nsunk,4,B",
        "row,column,result\nB,5,miss\nD,1,hit\nD,2,sunk",
        "turn,x,y,result\n3,1,3,sunk\n1,4,1,miss\n2,0,3,hit",
        "turn,x,y,result\n#REF!,4,1,miss\n#2,9,9,miss\n#N/A,0,3,hit\n3,1,3,sunk",
        "shot,x,y,result\n1,4,1,miss\n2,0,3,hit\n3,1,3,sunk",
        "#,Target,Result\n1,E2,miss\n2,A4,hit\n3,B4,sunk",
        "sep=;\r\n;Cell;Result;Notes\r\n0;E2;miss;first\r\n;;;\r\n1;A4;hit;\"a; b\"\r\n2;B4;sunk;",
        "Friday, at sea\n\nPlayer,Square,Answer\nAnn,E2,miss\nAnn,A4,hit\nAnn,B4,sunk",
        "x,y,hit,sunk\n4,1,False,False\n0,3,True,False\n1,3,True,True",
        "x,y,result,sunk\n4,1,miss,0\n0,3,hit,0\n1,3,hit,1",
        "| Cell | Result |\n|---|---|\n| E2 | miss |\n| A4 | hit |\n| B4 | sunk |",
        "shot,result\n4,1,miss\n0,3,hit\n1,3,sunk",
        "E2: Miss!\nA4: Hit.\nB4 hit and sunk",
        "E2 - missed\nA4 hit!\nB4 Hit, sunk!",
    ] {
        assert_eq!(read(text), clean, "{text:?}");
    }
    let named = read("A4 hit Destroyer\nB4 sunk Destroyer");
    for text in [
        "A4 Hit. Destroyer.\nB4 hit & sunk: destroyer!",
        "ship,result,cell\nDestroyer,hit,A4\nDestroyer,sunk,B4",
        "cell,result,ship,sunk_ship\nA4,hit,Destroyer,\nB4,hit,,Destroyer",
    ] {
        assert_eq!(read(text), named, "{text:?}");
    }
    for (text, cause) in [
        ("A1 splash", "\"splash\" is not a result"),
        ("y,x,result\n0,0,2", "\"2\" is not a result"),
        ("A1", "has no result"),
        ("x,y,ship_x,result\n0,0,1,hit", "\"x\" and \"ship_x\""),
        ("player,cell,result\nAnn,A1,miss\nBo,A2,hit", "\"Ann\" and of \"Bo\""),
        ("cell,result,notes\nA1,miss,\"oh\nA2,hit,", "never closes"),
        ("turn,x,y,result\n1,3,,miss", "is not a cell"),
    ] {
        let message = read(text).unwrap_err().to_string();
        assert!(message.contains(cause), "{text:?}: {message}");
    }
}

#[test]
fn a_shot_prints_as_it_parses_whatever_the_name() {
    for name in ["and sunk", "Sunk Cost", "U.S.S.", "!", "3", "a # b", "\"", "- sunk"] {
        let fleet = Fleet::new(vec![Ship::named(name, 2)]).unwrap();
        let rules = Rules::new("4".parse().unwrap(), fleet, Spacing::Touch).unwrap();
        let outcome = Outcome::Hit(Target::Name(name.into()));
        let shot = Shot { cell: "B2".parse().unwrap(), outcome };
        let log = ShotLog::parse(&rules, &shot.to_string()).unwrap();
        assert_eq!(log.game().shots(), [shot]);
    }
}

#[test]
fn a_bad_shot_is_named_by_its_line() {
    for (text, line) in [
        ("A1 miss\n\nK1 miss", 3),
        ("A11 hit", 1),
        ("Row,col,result\n\n0,2,hit\n\n# next\n0,12,hit", 6),
        ("cell,result,notes\nA1,miss,\"two\nlines\"\nK1,miss,", 4),
        ("A1 miss\nA1 hit", 2),
        ("A1 splash", 1),
        ("A1 hit Dinghy", 1),
        ("A1 hit\n# boxed in\nB1 miss\nA2 miss\nJ10 miss", 4),
        ("A1 sunk\nB5 miss", 1),
    ] {
        let checked =
            ShotLog::parse(&Rules::classic(), text).and_then(|log| log.check(&Progress::new()));
        let message = checked.unwrap_err().to_string();
        assert!(message.starts_with(&format!("line {line}:")), "{text:?}: {message}");
    }
}

#[test]
fn odds_past_the_budget_are_sampled_and_say_so() {
    let game = Game::new(&rules("30", "5,4,3,3,2,2", "touch"));
    let odds = heatmap(&game, &Progress::new()).unwrap();
    assert!(
        matches!(odds.basis(), Basis::Sampled { margin, .. } if margin > 0.0 && margin < 0.001)
    );
    assert!((odds.rows().flatten().sum::<f64>() - 19.0).abs() < 1e-9);
}
