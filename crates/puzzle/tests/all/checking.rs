//! Judging answers, against the solver and against answers as people and models write them.

use fleetgen_core::random::{Purpose, Rng};
use fleetgen_core::{Cell, Seed, Size};
use fleetgen_puzzle::report::CheckReport;
use fleetgen_puzzle::{AnswerError, Difficulty, Generator, Grid, Limit, Mark, Part, Puzzle, draw};
use serde_json::{Value, json};

use crate::{mutated, read, with_keys};

const PUZZLE: &str = "\
fleet: 3 2 1
.+... 4
.~... 1
..... 1
..... 0
2 1 1 0 2";

const ANSWER: &str = "###.#\n....#\n#....\n.....";

fn sentences(puzzle: &str, answer: &str) -> Vec<String> {
    read(puzzle).check_text(answer)
}

/// Every grid of a small board is judged, and the solver counts the right ones another way.
#[test]
fn the_grids_that_pass_are_exactly_the_solutions() {
    let mut rng = Rng::new(Seed(4), Purpose::Trials, 0);
    let parts = [Part::Water, Part::Single, Part::Middle, Part::Ship, Part::Left, Part::Bottom];
    let mut passed = 0;
    for round in 0..60 {
        let size = [Size::new(4, 3), Size::new(3, 4), Size::new(6, 2)][round % 3].clone().unwrap();
        let fleet: Vec<usize> = (0..1 + rng.index(3)).map(|_| 1 + rng.index(3)).collect();
        let mut counts = |lines| -> Vec<_> {
            (0..lines).map(|_| (rng.index(6) == 0).then(|| rng.index(3))).collect()
        };
        let rows = counts(size.height());
        let columns = counts(size.width());
        let hint = (rng.index(size.height()), rng.index(size.width()), parts[rng.index(6)]);
        let puzzle = Puzzle::new(size, &fleet, rows, columns, &[hint][..round % 2]).unwrap();
        let grid = |bits: u32| {
            let is_ship = |cell| bits >> size.index(cell) & 1 == 1;
            Grid::new(size, |cell| if is_ship(cell) { Mark::Ship } else { Mark::Water })
        };
        let right = (0..1 << 12).filter(|&bits| puzzle.check(&grid(bits)).is_empty()).count();
        let solutions = puzzle.count(Limit::default()).unwrap().solutions;
        assert_eq!(solutions, Some(right as u64), "{}", puzzle.to_url());
        passed += right;
    }
    assert!(passed > 200, "{passed}");
}

#[test]
fn each_broken_rule_has_a_sentence() {
    assert_eq!(
        sentences(PUZZLE, "###.#/....#/...../#...."),
        [
            "Row 3 has no ship cells, and its count is 1.",
            "Row 4 has 1 ship cell, and its count is 0."
        ]
    );
    let open = "fleet: 2 1\n^.. ?\n... ?\n..x ?\n? ? ?";
    assert_eq!(sentences(open, "#../#../..#"), [""; 0]);
    assert_eq!(
        sentences(open, "#../#../.##"),
        [
            "The ship cells A2 and B3 touch at a corner.",
            "The fleet has 1 ship of length 2, and the answer has 2, at A1 and B3.",
            "The fleet has 1 ship of length 1, and the answer has none.",
        ]
    );
    assert_eq!(
        sentences(open, "##./.../#.."),
        [
            "The hint at A1 shows the top end of a ship, and the answer makes it the left end \
             of a ship.",
            "The hint at C3 shows part of a ship, and the answer makes it water.",
        ]
    );
    assert_eq!(
        sentences(open, "##./#../..#"),
        [
            "The ship cells B1 and A2 touch at a corner.",
            "The fleet has 1 ship of length 2, and the answer has none.",
            "The hint at A1 shows the top end of a ship, and the answer makes it part of a clump \
             that is not a straight ship.",
        ]
    );
}

#[test]
fn two_ships_drawn_end_to_end_are_not_one_long_ship() {
    let puzzle = "fleet: 4\n.... 4\n1 1 1 1";
    assert_eq!(sentences(puzzle, "<++>"), [""; 0]);
    assert_eq!(
        sentences(puzzle, "<><>"),
        [
            "B1 is drawn as the right end of a ship, and its neighbours make it a middle part \
             of a ship.",
            "C1 is drawn as the left end of a ship, and its neighbours make it a middle part \
             of a ship.",
        ]
    );
}

#[test]
fn an_answer_is_found_however_it_is_written() {
    let puzzle = read(PUZZLE);
    let solution = puzzle.solution(Limit::default()).unwrap();
    let draft = ANSWER.replace("#....\n", ".#...\n");
    for text in [
        ANSWER,
        "<+>.^\n~~~~v\no~~~~\n~~~~~",
        "<M>.^\n....v\nS....\n.....",
        "lMr.t\n.W..b\nc....\n.....",
        "w m e - n\n- - - - s\no - - - -\n- - - - -",
        "11101\n00001\n10000\n00000",
        &ANSWER.replace('#', "S"),
        &ANSWER.replace('#', "X "),
        &ANSWER.replace('\n', "\r\n\r\n"),
        &ANSWER.replace('\n', " "),
        &ANSWER.replace('\n', "\\n"),
        &format!("The answer is: {}", ANSWER.replace('\n', "/")),
        &format!("<answer>{ANSWER}</answer>"),
        &format!("First I tried\n{draft}\nwhich fails. So:\n```text\n{ANSWER}\n```\nDone."),
        &format!("{draft}\n\n{ANSWER}"),
        &format!("{draft}\n{ANSWER}"),
        &format!("{}\n{ANSWER}", "船".repeat(200_000)),
        &format!("{ANSWER}\n{}", "Let me check that again.\n".repeat(20_000)),
        &format!("...\n-----\n{ANSWER}\n-----"),
        &format!("So the last row is: .....\n{ANSWER}\n\nRow 1: ###.#\nThat checks out."),
        &format!("{ANSWER}\n\n1 0 1 0 1"),
        &json!({"grid": solution.rows()}).to_string(),
        &format!("{:#}", json!(solution.rows())),
        "[['#','#','#','.','#'], ['.','.','.','.','#'], \
         ['#','.','.','.','.'], ['.','.','.','.','.']]",
        "Row 1: ###.#\nRow 2: ....#\nRow 3: #....\nRow 4: .....",
        "1. ###.# (4)\n2. ....# (1)\n3. #.... (1)\n4. ..... (0)",
        "- `###.#`\n- `....#`\n- `#....`\n- `.....`",
        "|   | A | B | C | D | E |\n|---|---|---|---|---|---|\n| 1 | # | # | # | . | # |\n\
         | 2 | . | . | . | . | # |\n| 3 | # | . | . | . | . |\n| 4 | . | . | . | . | . |",
        &draw::terminal(&puzzle, Some(&solution)),
    ] {
        assert_eq!(puzzle.check_text(text), [""; 0], "{text}");
    }
    let changed_its_mind = format!("{ANSWER}\nNo, wait:\n{draft}");
    assert_eq!(puzzle.check_text(&changed_its_mind), puzzle.check_text(&draft));
    assert_ne!(puzzle.check_text(&draft), [""; 0]);
}

#[test]
fn columns_that_a_reply_checks_afterwards_are_not_its_grid() {
    let reply = ".##\n...\n#..\n\nColumn 1: ..#\nColumn 2: #..\nColumn 3: #..";
    assert_eq!(sentences("fleet: 2 1\n... 2\n... 0\no.. 1\n1 1 1", reply), [""; 0]);
}

#[test]
fn an_answer_of_another_size_says_how_it_differs() {
    let start = "The answer has no grid of 4 rows of 5 cells, with # for ship and . for water";
    for (answer, end) in [
        ("I give up.", "."),
        ("", "."),
        (&format!("{ANSWER}\n....."), "; its last grid has 5 rows."),
        (&ANSWER[6..], "; its last grid has 3 rows."),
        (&ANSWER.replace("....#", "...#"), "; row 2 of its last grid has 4 cells."),
    ] {
        assert_eq!(sentences(PUZZLE, answer), [format!("{start}{end}")]);
    }
}

/// Whether the test's puzzle is answered correctly when its JSON has some more keys.
fn judged(keys: Value, field: Option<&str>) -> Result<bool, AnswerError> {
    let puzzle = Puzzle::from_json(&with_keys(read(PUZZLE).to_json(), keys)).unwrap();
    CheckReport::new(&puzzle, field).map(|report| report.correct)
}

#[test]
fn only_the_answer_is_judged_and_a_missing_one_is_wrong() {
    let rows: Vec<&str> = ANSWER.lines().collect();
    let bits = |row: &&str| row.chars().map(|sign| u8::from(sign == '#')).collect::<Vec<_>>();
    let bits: Vec<Vec<u8>> = rows.iter().map(bits).collect();
    for answer in [json!(ANSWER), json!(rows), json!(bits), json!(bits.concat())] {
        assert_eq!(judged(json!({"solution": ["wrong"], "Answer": answer}), None), Ok(true));
    }
    for answer in [json!(null), json!(""), json!([]), json!(7), json!({})] {
        assert_eq!(judged(json!({"solution": rows, "answer": answer}), None), Ok(false));
    }
    assert_eq!(judged(json!({"solution": rows}), None), Ok(false));
    assert_eq!(judged(json!({"solution": rows}), Some("solution")), Ok(true));
}

#[test]
fn another_key_that_may_hold_the_answer_must_be_ruled_out() {
    let wrong = ANSWER.replace("#....\n", ".#...\n");
    for (key, value) in [
        ("response", json!(null)),
        ("ANSWER", json!("no idea")),
        ("Model Output", json!("no idea")),
        ("generated_text", json!("")),
        ("gpt", json!(wrong)),
        ("messages", json!([{"role": "assistant", "content": wrong}])),
    ] {
        let keys = json!({"answer": ANSWER, key: value});
        let ambiguous = AnswerError::Ambiguous { answer: "answer".into(), other: key.into() };
        assert_eq!(judged(keys.clone(), None), Err(ambiguous));
        assert_eq!(judged(keys.clone(), Some(key)), Ok(false));
        assert_eq!(judged(keys, Some("answer")), Ok(true));
    }
    let harmless = json!({"answer": ANSWER, "model": "a", "response_time": "2 s", "output": 90});
    assert_eq!(judged(harmless, None), Ok(true));
}

#[test]
fn a_mutated_reply_is_judged_as_the_grid_that_it_holds() {
    let puzzle = read(PUZZLE);
    let mut rng = Rng::new(Seed(6), Purpose::Trials, 0);
    let mut passed = 0;
    for round in 0..3000 {
        let separator = ["\n", "/", "\n\n", " "][round % 4];
        let clean = format!("So:\n```\n{}\n```", ANSWER.replace('\n', separator));
        let reply = mutated(&clean, "#.~-<>/[]|:01 \n\\é", &mut rng);
        if puzzle.check_text(&reply).is_empty() {
            assert!(reply.matches(['#', '<', '>']).count() >= 6, "{reply}");
            passed += 1;
        }
        // Whatever comes before it, a clean grid after some prose is the one that counts.
        assert_eq!(puzzle.check_text(&format!("{reply}\nFinally:\n{ANSWER}")), [""; 0], "{reply}");
    }
    assert!((300..2700).contains(&passed), "{passed}");
}

#[test]
fn a_hint_of_any_part_gives_way_to_a_more_exact_one() {
    let with = |parts: [Part; 2]| {
        let hints = parts.map(|part| (0, 0, part));
        Puzzle::new(Size::new(2, 1).unwrap(), &[2], vec![None], vec![None; 2], &hints)
    };
    for exact in [Part::Single, Part::Middle, Part::Left, Part::Bottom, Part::Ship] {
        for parts in [[Part::Ship, exact], [exact, Part::Ship]] {
            assert_eq!(with(parts).unwrap().hints(), [(Cell { x: 0, y: 0 }, exact)]);
        }
    }
    assert!(with([Part::Ship, Part::Water]).is_err());
    assert!(with([Part::Left, Part::Top]).is_err());
}

/// Reads a prompt as its reader would, with no help from the library.
fn puzzle_of_prompt(prompt: &str) -> Puzzle {
    let after = |start: &str| prompt.lines().find_map(|line| line.strip_prefix(start)).unwrap();
    let numbers = |text: &str| -> Vec<usize> {
        text.split(|c: char| !c.is_ascii_digit()).filter_map(|word| word.parse().ok()).collect()
    };
    let counts = |start| after(start).split(", ").map(|word| word.parse().ok()).collect();
    let sides = numbers(after("Solve this"));
    let kinds = numbers(after("Fleet:"));
    let fleet: Vec<usize> = kinds.chunks(2).flat_map(|kind| vec![kind[1]; kind[0]]).collect();
    let parts = [
        ("water", Part::Water),
        ("whole", Part::Single),
        ("middle", Part::Middle),
        ("left end", Part::Left),
        ("right end", Part::Right),
        ("top end", Part::Top),
        ("bottom end", Part::Bottom),
    ];
    let hint = |line: &str| {
        let (_, part) = parts.into_iter().find(|(words, _)| line.contains(words)).unwrap();
        (numbers(line)[0] - 1, numbers(line)[1] - 1, part)
    };
    let hints: Vec<_> = prompt.lines().filter(|line| line.starts_with("- Row")).map(hint).collect();
    let rows = counts("Row counts, from top to bottom: ");
    let columns = counts("Column counts, from left to right: ");
    Puzzle::new(Size::new(sides[1], sides[0]).unwrap(), &fleet, rows, columns, &hints).unwrap()
}

#[test]
fn a_prompt_holds_the_whole_puzzle_and_no_answer() {
    let generator = Generator::usual(Size::new(9, 7).unwrap()).unwrap();
    for index in 0..30 {
        let recipe = fleetgen_puzzle::Recipe::from(Difficulty::Easy).hiding(index % 3);
        let (puzzle, solution) =
            generator.puzzle(recipe, Seed(8), index as u64, Limit::default()).unwrap();
        let prompt = puzzle.prompt();
        assert_eq!(puzzle_of_prompt(&prompt).to_url(), puzzle.to_url());
        assert!(prompt.contains("7 lines of 9 characters"));
        assert!(puzzle.check_text(&prompt)[0].starts_with("The answer has no grid"));
        assert_eq!(
            puzzle.check_text(&format!("{prompt}\n{}", solution.rows().join("\n"))),
            [""; 0]
        );
    }
}
