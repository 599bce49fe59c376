//! Tables of shots.

use fleetgen_core::{Cell, Rules};
use fleetgen_import::GameText;

use super::{assert_refused, read, rules, shots};

#[test]
fn tables_are_read_by_the_titles_of_their_columns() {
    for text in [
        "shot_y,shot_x,result\n1,4,miss\n3,0,hit\n3,1,sunk",
        "Shot Row,Shot Column\n1,4,miss\n3,0,hit\n3,1,sunk",
        "shotY\tshotX\tOutcome\n1.0\t4.0\tMiss\n3.0\t0.0\tHit\n3.0\t1.0\tSunk",
        "row col result\n1  4  miss\n3  0  hit\n3  1  sunk",
        "# y,x,result\n1,4,miss\n3,0,hit\n3,1,sunk",
        "# y x result\n1 4 miss\n3 0 hit\n3 1 sunk",
        "result,row,column\nmiss,2,E\nhit,4,A\nsunk,4,B",
        "row,column,result\nB,5,miss\nD,1,hit\nD,2,sunk",
        "turn,x,y,result\n3,1,3,sunk\n1,4,1,miss\n2,0,3,hit",
        "turn,x,y,result\n#REF!,4,1,miss\n#2,9,9,miss\n#N/A,0,3,hit\n3,1,3,sunk",
        "turn,x,y,result\n#1,4,1,miss\n#3,1,3,sunk\n#2,0,3,hit",
        "shot,x,y,result\n1,4,1,miss\n2,0,3,hit\n3,1,3,sunk",
        "#,Target,Result\n1,E2,miss\n2,A4,hit\n3,B4,sunk",
        "target,move,position,result\nBo,1,E2,miss\nBo,2,A4,hit\nBo,3,B4,sunk",
        "sep=;\r\n;Cell;Result;Notes\r\n0;E2;miss;first\r\n;;;\r\n1;A4;hit;\"a; b\"\r\n2;B4;sunk;",
        "Friday, at sea\n\nName,Square,Answer\nAnn,E2,miss\nAnn,A4,hit\nAnn,B4,sunk",
        "\u{feff}\"cell\",\"result\",,\n\"E2\",\"miss\",,\n\"A4\",\"hit\",,\n\"B4\",\"sunk\",,",
        "x,y,hit,sunk\n4,1,False,False\n0,3,True,False\n1,3,True,True",
        "x,y,result,sunk\n4,1,miss,0\n0,3,hit,0\n1,3,hit,1",
        "| Cell | Result |\n|---|---|\n| E2 | miss |\n| A4 | hit |\n| B4 | sunk |",
        "shot,result\n4,1,miss\n0,3,hit\n1,3,sunk",
        "x,y,result\n4,1,miss\n0,3,hit\nB4 sunk",
        "cell,row,col,result\nE2,1,4,miss\nA4,3,0,hit\nB4,3,1,sunk",
        "cell,row,col,result\nB5,1,4,miss\nD1,3,0,hit\nD2,3,1,sunk",
        "cell,row,col,result\n14,1,4,miss\n30,3,0,hit\n31,3,1,sunk",
        "turn,cell,result\n1,E2,miss\nturn,cell,result\n2,A4,hit\n3,B4,sunk",
        "E2,miss\ncell,result\nA4,hit\nB4,sunk",
        "```csv\ncell,result\nE2,miss\nA4,hit\nB4,sunk\n```",
    ] {
        assert_eq!(shots(text, ""), "E2 miss, A4 hit, B4 sunk", "{text:?}");
    }
    for text in [
        "# a game\ncell,result,ship\nA4,hit,\"Destroyer\"\nB4,sunk,Destroyer # at last\n,,\n",
        "name,result,cell\nDestroyer,hit,A4\nDestroyer,sunk,B4",
        "cell,result,ship,sunk_ship\nA4,hit,Destroyer,\nB4,hit,,Destroyer",
        "cell result\nA4 hit Destroyer\nB4 sunk Destroyer",
    ] {
        assert_eq!(shots(text, ""), "A4 hit Destroyer, B4 sunk Destroyer", "{text:?}");
    }
}

#[test]
fn a_bad_row_is_named_by_its_line_and_in_its_own_words() {
    for (text, cause) in [
        ("y,x,result\n0,0,2", "line 2: \"2\" is not a result"),
        ("turn,x,y,result\n1,3,,miss", "is not a cell"),
        ("Row,col,result\n\n0,2,hit\n\n# next\n0,12,hit", "line 6: 0,12 is off"),
        ("cell,result,notes\nA1,miss,\"two\nlines\"\nK1,miss,", "line 4: K1 is off"),
        ("cell,result,notes\nA1,miss,\"oh\nA2,hit,", "line 2 and never closes"),
        ("row,col,result\nB,1,sunk", "after \"B,1 sunk\""),
        ("id,cell,result\na,B1,miss\nb,B2,miss\nc,B3,mis", "line 4: \"mis\" is not"),
        ("cell,result,hit\nB1,miss,yes", "says both"),
        ("cell,result\nB1,miss\n\"1,1\",miss", "line 3: \"1,1\" is not written like"),
        ("cell,result\nB1,miss\ncell,result\nB2,miss", "line 3: the titles come again"),
        ("x,y,verdict\n0,0,hit", "line 1: \"x,y,verdict\" is neither"),
    ] {
        assert_refused(text, "", cause);
    }
}

#[test]
fn a_column_that_splits_the_rows_is_refused_until_a_value_is_chosen() {
    for title in ["player", "Side ID", "who", "name", "round", "game_state_2x", "target", ""] {
        let text = format!("{title},cell,result\nred,A1,miss\nblue,A1,hit\nred,C2,miss");
        assert_refused(&text, "", &format!("{title:?} splits the rows"));
        assert_refused(&text, "", "\"red\", \"blue\"");
        assert_eq!(shots(&text, &format!("where {title}=Red")), "A1 miss, C2 miss");
        assert_refused(&text, &format!("where {title}=green"), "the choices are \"red\", \"blue\"");
    }
    assert_refused("who,cell,result\nAnn,A1,miss\nBo,A2,hit", "", "\"who\" splits");
    assert_refused(
        "bot,cell,result\n,A1,miss\nx,A2,hit\n,A3,miss\nx,A4,miss",
        "",
        "\"bot\" splits",
    );
    assert_refused(
        "note,cell,result\na,A1,miss\nb,A2,miss\na,A3,miss\nb,A4,miss",
        "",
        "\"note\" splits",
    );
    assert_refused("turn,cell,result\n1,A1,miss\n2,A2,miss\n1,A3,miss", "", "\"turn\" splits");
    assert_refused(
        "at,cell,result\n9:00,A1,miss\n9:00,A2,miss\n9:30,A3,miss\n9:30,A4,miss",
        "",
        "\"at\" splits",
    );

    let games =
        "step,run,who,row,col,result\n0,a,1,1,2,miss\n1,a,2,3,3,hit\n2,a,1,2,1,hit\n0,b,1,0,4,miss";
    assert_refused(games, "", "\"run\" splits");
    assert_refused(games, "where run=a", "\"who\" splits");
    assert_eq!(shots(games, "where run=a; where who=1"), "C2 miss, B3 hit");
    assert_refused(
        "who,cell,result\nAnn,A1,miss\n,A2,miss\nBo,A3,miss",
        "where who=Ann",
        "line 3: this row is empty",
    );
    assert_refused(games, "where seat=1", "the titles are \"step\", \"run\"");
}

#[test]
fn constants_notes_and_times_are_harmless() {
    let text = "game_id,cell,result,logged_at,game_state,comment,reward,winner,x_pixel\n\
        7,B2,miss,09:00:01,B2,hmm,0,,40\n\
        7,C3,hit,09:00:01,B2;C3,,1,,60\n\
        7,D4,miss,09:00:09,B2;C3;D4,hmm,0,Ann,80";
    assert_eq!(shots(text, ""), "B2 miss, C3 hit, D4 miss");
}

#[test]
fn several_columns_for_one_role_are_refused_until_one_is_named() {
    let salvo = "turn,shot 1,shot 2,result\n1,A1,C3,miss\n2,C2,E5,miss";
    assert_refused(salvo, "", "\"shot 1\", \"shot 2\"");
    assert_eq!(shots(salvo, "columns cell=shot 2"), "C3 miss, E5 miss");
    assert_refused("cell,also,result\nA1,C3,miss\nC2,E5,miss\nC4,,miss", "", "\"cell\", \"also\"");
    assert_refused("x1,y1,x2,y2,result\n0,0,1,1,miss", "", "\"x1\", \"x2\"");
    assert_refused("cell,x,y,result\nA1,5,5,miss", "", "\"cell\", \"x\", \"y\"");
    assert_refused("turn,order,cell,result\n1,2,A1,miss\n2,1,A2,miss", "", "\"turn\", \"order\"");
}

#[test]
fn named_columns_are_used_and_others_are_ignored() {
    let text = "Mein Spiel\nZug;Wetter;Feld;Antwort;ship\n2;Regen;B2;hit;mine\n1;Regen;A1;miss;mine\n3;Sonne;J1;miss;mine";
    assert_refused(text, "", "line 2:");
    assert_eq!(
        shots(text, "columns cell=Feld,result=Antwort,turn=Zug"),
        "A1 miss, B2 hit, J1 miss"
    );
    assert_refused(text, "columns cell=Feld,result=Reply", "no column has the title \"Reply\"");
    assert_refused(text, "columns cell=Feld,result=Antwort,board=Wetter", "\"Wetter\" splits");
    assert_refused(
        "player,a,b\n1,A1,miss\n2,A2,miss",
        "columns cell=a,result=b",
        "\"player\" splits",
    );
}

#[test]
fn numbers_start_where_the_table_or_the_user_says() {
    let table = |rows: &str| format!("x,y,result\n{rows}");
    assert_refused(&table("1,2,miss"), "", "from 0 or from 1");
    assert_eq!(shots(&table("1,2,miss"), "origin 0"), "B3 miss");
    assert_eq!(shots(&table("1,2,miss"), "origin 1"), "A2 miss");
    assert_eq!(shots(&table("1,2,miss\n0,5,miss"), ""), "B3 miss, A6 miss");
    assert_eq!(shots(&table("1,2,miss\n10,5,miss"), ""), "A2 miss, J5 miss");
    assert_refused(&table("0,2,miss\n10,5,miss"), "", "10,5 is off");
    assert_refused(&table("0,2,miss"), "origin 1", "0,2 is off");
    assert_eq!(shots(&table(""), ""), "");
    assert_eq!(shots("cell,result\nB0,miss\nC5,miss", ""), "B1 miss, C6 miss");
    assert_eq!(shots("cell,result\nJ5,miss", ""), "J5 miss");
    assert_eq!(shots("x,y,result\nJ,0,miss", ""), "J1 miss");
}

#[test]
fn a_pair_in_one_field_needs_its_order_unless_only_one_fits() {
    let text = "position,result\n\"(0, 4)\",miss";
    assert_refused(text, "", "x,y or row,col");
    assert_eq!(shots(text, "pairs x,y"), "A5 miss");
    assert_eq!(shots(text, "pairs row,col"), "E1 miss");
    let wide = read(&rules("5x3", "2"), GameText::Log(text), "").unwrap();
    assert_eq!(wide.game.shots()[0].cell, Cell { x: 4, y: 0 });
}

#[test]
fn a_table_that_cannot_say_sunk_needs_announce_where_it_matters() {
    let text = "cell,hit\nA1,yes\nB1,yes\nA2,no";
    assert_refused(text, "", "no way to say \"sunk\"");
    assert_refused("cell,hit/miss\nA1,hit\nB1,hit", "", "no way to say \"sunk\"");
    // The one ship of 2 is on both hits only if its sinking went unannounced.
    let count =
        |hints| read(&rules("4x2", "3,2"), GameText::Log(text), hints).unwrap().game.count();
    assert_eq!(count("announce names"), Ok(3));
    assert_eq!(count("announce hits"), Ok(4));
    assert_eq!(shots("cell,hit\nA1,yes\nB1,no", ""), "A1 hit, B1 miss");
}

#[test]
fn cells_are_named_as_the_table_names_them() {
    for (text, name) in [
        ("cell,result\nB1,miss", "C1"),
        ("cell,result\nB0,miss", "C0"),
        ("row,column,result\nA,2,miss", "A3"),
        ("row,column,result\n0,1,miss", "row 0, column 2"),
        ("row,column,result\n10,1,miss", "row 1, column 3"),
        ("1,0 miss", "C1"),
    ] {
        let labels = read(&Rules::classic(), GameText::Log(text), "").unwrap().labels;
        assert_eq!(labels.name(Cell { x: 2, y: 0 }), name, "{text:?}");
    }
}
