//! A puzzle as lines of text.

use fleetgen_core::{Cell, Direction};

use super::parts::shown;
use crate::puzzle::count_label;
use crate::{Grid, Part, Puzzle};

const UNKNOWN: char = '·';

fn sign(part: Part) -> char {
    match part {
        Part::Water => '≈',
        Part::Single => '●',
        Part::Middle => '■',
        Part::Ship => '◆',
        Part::Left => '◀',
        Part::Right => '▶',
        Part::Top => '▲',
        Part::Bottom => '▼',
    }
}

/// The puzzle, or its solution, as lines of text with the fleet beside them.
pub fn terminal(puzzle: &Puzzle, solution: Option<&Grid>) -> String {
    let width = puzzle.size().width();
    // Past Z, the name of a column has two letters.
    let long_labels = width > 26 || puzzle.columns().iter().any(|&count| count > Some(9));
    let cell_width = if long_labels { 3 } else { 2 };
    let across = |word: &dyn Fn(u8) -> String| -> String {
        (0..width as u8).map(|x| format!("{:>cell_width$}", word(x))).collect()
    };
    let fleet = puzzle.fleet();
    let mut fleet_lines = fleet.chunk_by(|a, b| a == b).map(|alike| {
        let ship: String = Part::of_ship(alike[0], Direction::Horizontal).map(sign).collect();
        format!("{:>2} × {ship}", alike.len())
    });

    let rule = "─".repeat(width * cell_width + 1);
    let mut lines = vec![format!("    {}", across(&Cell::column_name)), format!("   ┌{rule}┐")];
    for (y, &count) in (0..).zip(puzzle.rows()) {
        let cells =
            across(&|x| shown(puzzle, solution, Cell { x, y }).map_or(UNKNOWN, sign).into());
        let ships = fleet_lines.next().unwrap_or_default();
        let line = format!("{:>2} │{cells} │ {:<2}  {ships}", y + 1, count_label(count));
        lines.push(line.trim_end().into());
    }
    lines.push(format!("   └{rule}┘"));
    lines.push(format!("    {}", across(&|x| count_label(puzzle.columns()[usize::from(x)]))));
    lines.extend(fleet_lines);
    lines.join("\n")
}
