//! Boards of the first release, from both sides of each threshold in `src/frozen.rs`.
//!
//! A failure here means that a seed or a rank has changed its board. Mend the code, never the pin.

mod case;

const PINS: &str = include_str!("version-1.txt");

/// Checks every pin under the heading `[section]`.
fn check(section: &str) {
    let heading = format!("[{section}]");
    let lines = PINS.lines().skip_while(|&line| line != heading).skip(1);
    let mut checked = 0;
    let mut changed = Vec::new();
    for line in lines.take_while(|line| !line.starts_with('[')) {
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        let (case, expected) = line.split_once(" => ").expect("a pin has a case and an outcome");
        let found = case::outcome(case);
        if found != expected {
            changed.push(format!("{line}, but now {found}"));
        }
        checked += 1;
    }
    assert!(checked > 0, "there are no pins under {heading}");
    assert!(changed.is_empty(), "{}", changed.join("\n"));
}

/// One test for each section, so that they run side by side.
macro_rules! sections {
    ($($section:ident),+ $(,)?) => {
        $(
            #[test]
            fn $section() {
                check(stringify!($section));
            }
        )+

        #[test]
        fn every_section_has_a_test() {
            let headings: Vec<_> = PINS.lines().filter(|line| line.starts_with('[')).collect();
            assert_eq!(headings, [$(concat!("[", stringify!($section), "]")),+]);
        }
    };
}

sections!(
    quick_trial,
    slow_trial,
    words,
    covers,
    quick_steps,
    most_steps,
    most_leaves,
    position_words,
    conflict_bytes,
    most_bytes,
    graph_forecast,
    subfleets,
    window,
    permutation,
    sequential,
    packing,
);
