//! Players and positions under a prior, against a list of every board.

use fleetgen_core::{Draw, Game, Prior, Progress, Rules, Sampler, Seed, Spacing};
use fleetgen_play::{Player, PositionBatch, PositionKind, PositionSampler, game_of_prompt};

const WEIGHTS: [f64; 7] = [1.0, 2.0, 3.0, 0.0, 5.0, 7.0, 11.0];

/// Each cell's chance for one ship of two cells on a strip, given what has been seen.
fn listed_odds(seen: &[u8]) -> Vec<f64> {
    let mut cells = vec![0.0; seen.len()];
    for start in 0..seen.len() - 1 {
        let fits =
            |cell: usize| seen[cell] == 0 || (seen[cell] > 1) == (start..start + 2).contains(&cell);
        if (0..seen.len()).all(fits) {
            cells[start..start + 2]
                .iter_mut()
                .for_each(|it| *it += WEIGHTS[start] * WEIGHTS[start + 1]);
        }
    }
    let total = cells.iter().sum::<f64>() / 2.0;
    cells.iter().map(|weight| weight / total).collect()
}

#[test]
fn labels_and_prompts_have_the_prior_and_only_informed_fires_by_it() {
    let progress = &Progress::new();
    let rules = Rules::new("7x1".parse().unwrap(), "2".parse().unwrap(), Spacing::Touch).unwrap();
    let game = Game::new(&rules).with_prior(Prior::new(&[WEIGHTS.into()]).unwrap()).unwrap();
    for (player, first_shot) in [(Player::Odds, 1), (Player::Informed, 5)] {
        let boards = Sampler::new(&game, Draw::Uniform, progress).unwrap();
        let kind = PositionKind::new(player).with_odds(true).with_prompt(true);
        let sampler = PositionSampler::new(boards.into(), kind, progress).unwrap();
        let mut batch = PositionBatch::default();
        sampler.fill(Seed(1), 0..100, &mut batch, progress).unwrap();
        for (seen, odds) in batch.seen.chunks(7).zip(batch.odds.chunks(7)) {
            let is_close = |(&found, listed): (&f32, f64)| (f64::from(found) - listed).abs() < 1e-6;
            assert!(odds.iter().zip(listed_odds(seen)).all(is_close), "{seen:?} {odds:?}");
        }
        assert_eq!(batch.shots.iter().find_map(<[u16]>::first), Some(&first_shot));
        let prompt = str::from_utf8(batch.prompt.iter().next().unwrap()).unwrap();
        assert_eq!(game_of_prompt(prompt).as_ref(), Some(&game));
    }
}
