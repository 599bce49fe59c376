use fleetgen_core::{Cell, Direction, Fleet, Placement, Ship, Size, Spacing};
use fleetgen_records::Render;

use super::*;
use crate::deflate::drawing::{assert_shows, draw};

const EXAMPLE: &str = include_str!("example.rs");

fn rules(width: usize, height: usize, ships: Vec<Ship>) -> Rules {
    let size = Size::new(width, height).unwrap();
    Rules::new(size, Fleet::new(ships).unwrap(), Spacing::Touch).unwrap()
}

fn example_rules() -> Rules {
    rules(4, 3, vec![Ship::named("Ark", 3), Ship::named("Tug", 2)])
}

fn example_boards() -> Batch {
    let across = |x, y| Placement::new(Cell { x, y }, Direction::Horizontal);
    let down = |x, y| Placement::new(Cell { x, y }, Direction::Vertical);
    let mut boards = Batch::new(&example_rules());
    boards.push(&[across(1, 0), across(0, 2)]);
    boards.push(&[across(0, 2), across(1, 0)]);
    boards.push(&[down(1, 0), down(3, 0)]);
    boards
}

/// The example's tables, as the stages themselves compute them.
struct Figures {
    marks: String,
    plan: String,
    list: String,
}

/// A row of a table. It has a section for each line of the example, and in that a column for each
/// mark and for the break. `value` takes the line and the mark.
fn row(title: &str, value: impl Fn(usize, usize) -> Option<String>) -> String {
    let mut row = format!("{title:<10}");
    for line in 0..3 {
        row += " |";
        for mark in 0..6 {
            row += &format!("{:>4}", value(line, mark).unwrap_or_default());
        }
    }
    row + "\n"
}

fn heading() -> String {
    let lines = format!("{:<10} | {:<23} | {:<23} | {}\n", "", "line 0", "line 1", "line 2");
    lines + &row("", |_, mark| Some(["Ark", "Ark", "Ark", "Tug", "Tug", "$"][mark].to_owned()))
}

fn figures<S: Simd>(simd: S) -> Figures {
    let layout = LineLayout::new(&example_rules());
    let boards = example_boards();
    let group: Vec<_> = boards.placements().iter().copied().cycle().take(2 * LANES).collect();

    let mut marks = Marks::<S, Bytes<S>>::new(simd, &layout);
    marks.find(simd, &layout, &group);
    let first_cell = Bytes::first_cell(simd);
    let marks_figure = [
        heading(),
        row("cell", |line, mark| {
            Some((*marks.cells.get(mark)? - first_cell).0[0][line].to_string())
        }),
        row("offset", |line, mark| Some(marks.offsets.get(mark)?.0[0][line].to_string())),
        row("gap before", |line, mark| {
            Some(marks.gaps_before.get(mark).unwrap_or(&marks.trail).0[0][line].to_string())
        }),
        row("gap after", |line, mark| Some(marks.gaps_after.get(mark)?.0[0][line].to_string())),
    ];

    let mut plan = MatchPlan::new(simd, &marks);
    plan.choose(simd, &layout, &marks);
    let if_match = |line: usize, mark: usize, value: u16| {
        let starts_match = plan.starts_match[mark].0[0][line] == 1;
        Some(if starts_match { value.to_string() } else { "-".to_owned() })
    };
    let plan_figure = [
        heading(),
        row("distance", |line, mark| if_match(line, mark, plan.distances[mark].0[0][line])),
        row("uncovered", |line, mark| if_match(line, mark, plan.uncovered[mark].0[0][line].into())),
        row("offered", |line, mark| if_match(line, mark, plan.offered[mark].0[0][line].into())),
    ];

    let mut entries: Box<Entries> = vec![0; LIST_ENTRIES].try_into().unwrap();
    let mut list = MatchList::new(&mut entries, layout.line_bytes, boards.len());
    let mut order = Order::new(simd, &marks);
    order.arrange(simd, &layout, &marks, &plan);
    order.fill_list::<S>(0, &mut list);
    let mut starts = "start   ".to_owned();
    let mut distances = "distance".to_owned();
    for &entry in &list.entries[..usize::from(list.line_indices[boards.len()])] {
        starts += &format!("{:>4}", list::start_of(entry).cast_signed());
        distances += &format!("{:>4}", list::distance_of(entry));
    }

    Figures {
        marks: marks_figure.concat(),
        plan: plan_figure.concat(),
        list: format!("{starts}\n{distances}"),
    }
}

#[test]
fn the_example_shows_what_each_stage_finds() {
    let figures = vectorized!(simd => figures(simd));
    assert_shows(EXAMPLE, &figures.marks);
    assert_shows(EXAMPLE, &figures.plan);
    assert_shows(EXAMPLE, &figures.list);
}

#[test]
fn the_example_shows_the_real_tokens() {
    let rules = example_rules();
    let boards = example_boards();
    let mut tokens = Vec::new();
    Matcher::new(&rules).unwrap().tokenize(&boards, &mut |some| tokens.extend(some));
    let mut text = Vec::new();
    CellsLine::new(&rules).render(boards.placements(), &mut text);
    assert_shows(EXAMPLE, &draw(&text, &tokens));
}

#[test]
fn byte_lanes_are_used_up_to_each_of_their_limits() {
    let fits =
        |width, height, ships| LineLayout::new(&rules(width, height, ships)).fits_byte_lanes();
    let ship = |name: &str, length| Ship::named(name, length);

    // The boards have 255 and 256 cells.
    assert!(fits(15, 17, vec![ship("a", 2)]));
    assert!(!fits(16, 16, vec![ship("a", 2)]));
    // The marks have 255 and 256 bytes.
    assert!(fits(6, 6, vec![ship(&"a".repeat(51), 5)]));
    assert!(!fits(6, 6, vec![ship(&"a".repeat(64), 4)]));
    // The lines have up to 254 and 256 matches.
    assert!(fits(64, 3, vec![ship("a", 63), ship("b", 63)]));
    assert!(!fits(64, 3, vec![ship("a", 63), ship("b", 64)]));
}
