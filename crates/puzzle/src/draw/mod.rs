//! Puzzles for people: in the terminal, as SVG, and as a PDF booklet.

mod booklet;
mod canvas;
mod figure;

use fleetgen_core::Cell;

pub use booklet::{Paper, booklet};
use canvas::Canvas;
use figure::Figure;

use crate::{Grid, Part, Puzzle};

/// The shape of a cell: from the solution if there is one, and otherwise from the hints.
fn shown(puzzle: &Puzzle, solution: Option<&Grid>, cell: Cell) -> Option<Part> {
    solution
        .and_then(|grid| grid.part(cell))
        .filter(|&part| part != Part::Water)
        .or(puzzle.hint(cell))
}

/// The parts of a ship that lies across.
fn ship_parts(length: usize) -> impl Iterator<Item = Part> {
    (0..length).map(move |at| match (at, length - 1 - at) {
        (0, 0) => Part::Single,
        (0, _) => Part::Left,
        (_, 0) => Part::Right,
        _ => Part::Middle,
    })
}

fn sign(part: Option<Part>) -> char {
    part.map_or('·', |part| match part {
        Part::Water => '≈',
        Part::Single => '●',
        Part::Middle => '■',
        Part::Ship => '◆',
        Part::Left => '◀',
        Part::Right => '▶',
        Part::Top => '▲',
        Part::Bottom => '▼',
    })
}

/// The puzzle, or its solution, as lines of text with the fleet beside them.
pub fn terminal(puzzle: &Puzzle, solution: Option<&Grid>) -> String {
    let (size, fleet) = (puzzle.size(), puzzle.fleet());
    let count = |count: &Option<usize>| count.map_or("?".into(), |count| count.to_string());
    let wide = size.width() > 26 || puzzle.columns().iter().any(|&count| count > Some(9));
    let spaced = |words: Vec<String>| {
        words.iter().map(|word| format!("{word:>0$}", 2 + usize::from(wide))).collect::<String>()
    };
    let names = spaced((0..size.width() as u8).map(Cell::column_name).collect());
    let rule = "─".repeat(names.len() + 1);
    let mut lines = vec![format!("    {names}"), format!("   ┌{rule}┐")];
    let mut ships = fleet.chunk_by(|a, b| a == b).map(|ships| {
        format!(
            "{:>2} × {}",
            ships.len(),
            ship_parts(ships[0]).map(|part| sign(Some(part))).collect::<String>()
        )
    });
    for (y, wanted) in (0..).zip(puzzle.rows()) {
        let cells = spaced(
            (0..size.width() as u8)
                .map(|x| sign(shown(puzzle, solution, Cell { x, y })).into())
                .collect(),
        );
        let line = format!(
            "{:>2} │{cells} │ {:<2}  {}",
            y + 1,
            count(wanted),
            ships.next().unwrap_or_default()
        );
        lines.push(line.trim_end().into());
    }
    lines.extend([
        format!("   └{rule}┘"),
        format!("    {}", spaced(puzzle.columns().iter().map(count).collect())),
    ]);
    lines.extend(ships);
    lines.join("\n")
}

/// Puzzles, each with its solution or without, two abreast in one picture.
pub fn svg(puzzles: &[(Puzzle, Option<Grid>)]) -> String {
    const CELL: f32 = 32.0;
    let figures: Vec<Figure> = puzzles
        .iter()
        .map(|(puzzle, solution)| Figure::new(puzzle, solution.as_ref(), &puzzle.id, "", true))
        .collect();
    let most =
        |side: fn(&Figure) -> f32| (figures.iter().map(side).fold(0.0, f32::max) + 1.0) * CELL;
    let (width, height, abreast) =
        (most(|figure| figure.width), most(|figure| figure.height), figures.len().clamp(1, 2));
    let mut canvas = Canvas::new(
        abreast as f32 * width + CELL,
        figures.len().div_ceil(abreast) as f32 * height + CELL,
    );
    for (at, figure) in figures.iter().enumerate() {
        canvas.put(
            &figure.canvas,
            CELL + (at % abreast) as f32 * width,
            CELL + (at / abreast) as f32 * height,
            CELL,
        );
    }
    canvas.to_svg()
}
