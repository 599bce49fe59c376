//! A position as a question for a language model.
//!
//! FROZEN: the wording is part of the records that a seed gives. It is also read back, so that a
//! file of prompts and answers needs no manifest.

use fleetgen_core::{Announce, Cell, Fleet, Game, Prior, Rules, Ship, Size, Spacing};

use crate::{Seen, View};

const OPENING: &str = "You are playing Battleship. Choose the shot that is most likely to hit.";

const FLEET_HEADING: &str = "The hidden ships, with their lengths in cells:";

const PLACEMENT: &str = "Each ship lies in a straight line, across or down, and no two overlap.";

const UNIFORM: &str = "Every legal arrangement of the ships was equally likely.";

const PRIOR_HEADING: &str = "The chance of an arrangement was in proportion to the product of the \
                             weights of its ships' cells. The weights, a row at a time from the top:";

const GRID_HEADING: &str =
    "The same shots on the board (. not shot, o miss, x hit, # hit that was answered \"sunk\"):";

const ANSWER_FORM: &str = "Choose one cell that has not been shot. End your reply with a line of \
                           the form \"Answer: CELL\".";

fn spacing_sentence(spacing: Spacing) -> &'static str {
    match spacing {
        Spacing::Touch => "Ships may touch each other.",
        Spacing::Corners => "Ships may touch at their corners, but never along a side.",
        _ => "Ships never touch each other, not even at a corner.",
    }
}

fn announce_sentence(announce: Announce) -> &'static str {
    match announce {
        Announce::Hits => "A shot is answered \"miss\" or \"hit\". A sinking is never announced.",
        Announce::Sinkings => {
            "A shot is answered \"miss\", \"hit\", or \"sunk\" if it hits the last intact cell of \
             a ship. The ship is not identified."
        }
        Announce::Lengths => {
            "A shot is answered \"miss\", \"hit\", or \"sunk\" with the ship's length if it hits \
             the last intact cell of a ship."
        }
        Announce::All => {
            "A shot is answered \"miss\", \"hit\" with the ship's name, or \"sunk\" with the \
             ship's name if it hits the last intact cell of a ship."
        }
        _ => {
            "A shot is answered \"miss\", \"hit\", or \"sunk\" with the ship's name if it hits \
             the last intact cell of a ship."
        }
    }
}

fn rules_paragraph(rules: &Rules, announce: Announce) -> String {
    let width = rules.size().width();
    let height = rules.size().height();
    let mut lines = vec![
        format!(
            "The board is {width} cells wide and {height} high. Columns have letters from the \
             left, and rows have numbers from the top, so the top left cell is A1."
        ),
        FLEET_HEADING.into(),
    ];
    lines.extend(rules.ships().iter().map(|ship| format!("- {}: {}", ship.name, ship.length)));
    lines.push(format!("{PLACEMENT} {}", spacing_sentence(rules.spacing())));
    lines.push(announce_sentence(announce).into());
    lines.join("\n")
}

fn prior_paragraph(prior: &Prior) -> String {
    let line = |row: &[u64]| row.iter().map(u64::to_string).collect::<Vec<_>>().join(" ");
    format!("{PRIOR_HEADING}\n{}", prior.rows().map(line).collect::<Vec<_>>().join("\n"))
}

fn shots_paragraph(view: &View) -> String {
    if view.shots().is_empty() {
        return "No shot has been fired yet.".into();
    }
    let size = view.rules().size();
    let mut was_listed = vec![false; size.area()];
    let mut lines = vec!["The shots so far, in order:".to_owned()];
    for number in view.shots().iter().copied().map(usize::from) {
        let cell = size.cell(number);
        lines.push(match std::mem::replace(&mut was_listed[number], true) {
            true => format!("{cell} again, which wasted a turn"),
            false => view.shot_at(cell).expect("the cell was shot").to_string(),
        });
    }
    format!("{}\n\n{GRID_HEADING}\n{}", lines.join("\n"), grid(view))
}

fn grid(view: &View) -> String {
    let size = view.rules().size();
    let letters: Vec<String> = (0..size.width() as u8).map(Cell::column_name).collect();
    let column_width = letters.last().map_or(1, String::len);
    let mut text = "  ".to_owned();
    text.extend(letters.iter().map(|letter| format!(" {letter:>column_width$}")));
    for (number, cell) in size.cells().enumerate() {
        if cell.x == 0 {
            text += &format!("\n{:>2}", cell.y + 1);
        }
        text.extend(std::iter::repeat_n(' ', column_width));
        text.push(match view.answer(number).seen {
            Seen::Unknown => '.',
            Seen::Miss => 'o',
            Seen::Hit => 'x',
            Seen::Sunk => '#',
        });
    }
    text
}

impl View {
    /// The rules, the game so far and the form of the answer, as text for a language model. It has
    /// all that the odds depend on.
    pub fn prompt(&self) -> String {
        let rules = rules_paragraph(self.rules(), self.announce());
        let chances = self.prior().map_or(UNIFORM.into(), prior_paragraph);
        format!("{OPENING}\n\n{rules}\n{chances}\n\n{}\n\n{ANSWER_FORM}", shots_paragraph(self))
    }
}

/// The game before its first shot that a [prompt](View::prompt) describes, or `None` if the text
/// holds no prompt of ours.
pub fn game_of_prompt(text: &str) -> Option<Game> {
    let (_, rest) = text.split_once("The board is ")?;
    let (width, rest) = rest.split_once(" cells wide and ")?;
    let (height, rest) = rest.split_once(" high.")?;
    let (_, rest) = rest.split_once(FLEET_HEADING)?;
    let (ships, rest) = rest.split_once(PLACEMENT)?;
    let ship = |line: &str| line.strip_prefix("- ")?.parse::<Ship>().ok();
    let ships = ships.trim().lines().map(ship).collect::<Option<_>>()?;
    let spacing = Spacing::ALL.iter().find(|&&it| rest.contains(spacing_sentence(it)))?;
    let announce = Announce::ALL.iter().find(|&&it| rest.contains(announce_sentence(it)))?;
    let size = Size::new(width.parse().ok()?, height.parse().ok()?).ok()?;
    let rules = Rules::new(size, Fleet::new(ships).ok()?, *spacing).ok()?;
    let game = Game::new(&rules).announcing(*announce);
    let Some((_, weights)) = rest.split_once(PRIOR_HEADING) else { return Some(game) };
    let row = |line: &str| line.split(' ').map(|weight| weight.parse().ok()).collect();
    let rows: Option<Vec<Vec<f64>>> = weights.trim().lines().take(size.height()).map(row).collect();
    game.with_prior(Prior::new(&rows?).ok()?).ok()
}
