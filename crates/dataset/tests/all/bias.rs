use fleetgen_core::{Basis, Draw, Game, Progress, Rules, Sampler, Seed, Tally, expected};
use fleetgen_dataset::Stats;

fn tally(sampler: &Sampler, seed: u64, boards: usize) -> Tally {
    let mut tally = Tally::new(sampler.rules());
    sampler.boards(Seed(seed)).take(boards).for_each(|board| tally.record(board.placements()));
    tally
}

#[test]
fn p_values_of_uniform_boards_are_conservative() {
    const RUNS: u64 = 400;
    for (size, fleet, boards) in [("6x1", "3,2", 40), ("5", "3,2,2", 3), ("5", "3,2,2", 1000)] {
        let rules = Rules::new(
            size.parse().unwrap(),
            fleet.parse().unwrap(),
            fleetgen_core::Spacing::Touch,
        )
        .unwrap();
        let sampler = Sampler::uniform(&rules).unwrap();
        let exact = expected(&Game::new(&rules), &Progress::new()).unwrap();
        for sampled in [false, true] {
            let p_value = |run| {
                let sample = (
                    tally(&sampler, RUNS + run, 300),
                    Basis::Sampled { samples: 300, margin: 0.0 },
                );
                Stats::new(
                    &tally(&sampler, run, boards),
                    Some(if sampled { &sample } else { &exact }),
                )
                .uniform_p_value
                .unwrap()
            };
            let p_values: Vec<f64> = (0..RUNS).map(p_value).collect();
            for level in [0.01, 0.05, 0.2, 0.5] {
                let rejected = p_values.iter().filter(|&&p| p <= level).count();
                assert!(
                    rejected as f64 <= level * RUNS as f64,
                    "{size} {fleet}: {rejected} at {level}"
                );
            }
        }
    }
}

#[test]
fn ship_by_ship_placement_fails_and_ours_passes() {
    let game = Game::new(&Rules::classic());
    let progress = Progress::new();
    let exact = expected(&game, &progress).unwrap();
    let p_value = |draw| {
        let seen = tally(&Sampler::new(&game, draw, &progress).unwrap(), 1, 200_000);
        Stats::new(&seen, Some(&exact)).uniform_p_value.unwrap()
    };
    assert!(p_value(Draw::Sequential) < 1e-6);
    assert!(p_value(Draw::Uniform) > 0.05 && p_value(Draw::Unique) > 0.05);
}
