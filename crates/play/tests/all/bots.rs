//! Shell scripts as bots, on a board of two cells that one ship fills.

use std::time::Duration;

use fleetgen_core::{Announce, Progress, Seed};
use fleetgen_play::{Bot, Foul, Referee, Strategy};

use crate::{boards, rules};

/// Plays two games, of two shots each.
fn play(script: &str) -> Result<(), Foul> {
    let board = &boards(&rules("2x1", "2", "touch"), 1)[0];
    let mut bot = Bot::start(script, Duration::from_secs(60))?;
    for game in 0..2 {
        Referee::new(board, Announce::Names).play_out(&mut bot, Seed(0), game, &Progress::new())?;
    }
    bot.finish()
}

/// A bot that runs one command for each line that it reads, and `at_exit` when its input ends.
fn script(turns: [&str; 4], at_exit: &str) -> String {
    format!("read l; {}; cat >/dev/null; {at_exit}", turns.join("; read l; "))
}

const IN_STEP: [&str; 4] = ["echo A1", "echo B1", "echo A1", "echo B1"];

#[test]
fn a_bot_that_is_in_step_may_go_on_printing_once_its_input_has_ended() {
    play(&script(IN_STEP, "true")).unwrap();
    play(&script(IN_STEP, "echo 2 games played; seq 30000")).unwrap();
    play(&script(IN_STEP, "yes A1 | head -30000")).unwrap();
}

#[test]
fn an_extra_cell_is_a_foul_at_any_turn_however_late_it_comes() {
    for turn in 0..4 {
        for twice in ["printf 'A1\\nB1\\n'", "echo A1; echo B1", "echo A1; sleep 0.1; echo B1"] {
            // The lines alternate between the two cells, so that they win both games.
            let swapped = twice.replace("A1", "X").replace("B1", "A1").replace('X', "B1");
            let mut turns = IN_STEP;
            turns[turn] = if turn % 2 == 0 { twice } else { &swapped };
            for later in turn + 1..4 {
                turns[later] = IN_STEP[(later + 1) % 4];
            }
            let foul = play(&script(turns, "true")).unwrap_err();
            assert!(matches!(foul, Foul::ExtraLine { .. }), "{turns:?}: {foul}");
        }
    }
}

#[test]
fn extra_text_is_named_in_the_foul() {
    for turn in 0..4 {
        let chatty = format!("printf '{}\\nthinking\\n'", ["A1", "B1"][turn % 2]);
        let mut turns = IN_STEP;
        turns[turn] = &chatty;
        let message = play(&script(turns, "true")).unwrap_err().to_string();
        assert!(message.contains("\"thinking\""), "{message}");
    }
}

#[test]
fn a_traceback_is_shown_as_lines_with_control_characters_escaped() {
    let foul = play(r#"printf 'Traceback:\n  File "bot.py"\r\n\033[31mError\n' >&2"#).unwrap_err();
    let message = foul.to_string();
    let lines: Vec<&str> = message.lines().skip(1).collect();
    assert_eq!(lines, ["    Traceback:", "      File \"bot.py\"", r"    \u{1b}[31mError"]);
}
