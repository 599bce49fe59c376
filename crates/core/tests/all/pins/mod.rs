//! Pinned boards of the seeded streams, from both sides of each threshold in `src/frozen.rs`.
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
    ($($section:ident),+; slow: $($slow:ident),+) => {
        $(
            #[test]
            fn $section() {
                check(stringify!($section));
            }
        )+

        /// These thresholds lie at seconds of work. `--skip slow::` leaves them out.
        mod slow {
            $(
                #[test]
                fn $slow() {
                    super::check(stringify!($slow));
                }
            )+
        }

        #[test]
        fn every_section_has_a_test() {
            let tested = [$(stringify!($section),)+ $(stringify!($slow)),+];
            for heading in PINS.lines().filter(|line| line.starts_with('[')) {
                assert!(tested.contains(&heading.trim_matches(['[', ']'])), "{heading}");
            }
        }
    };
}

sections!(
    quick_trial, words, conflict_bytes, subfleets, window, permutation, sequential, priors;
    slow: slow_trial, covers, quick_steps, most_steps, most_leaves, position_words, most_bytes,
    graph_forecast, packing, sampled_flat
);
