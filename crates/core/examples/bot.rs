//! A bot that always fires at the likeliest cell, scored over uniform boards.
//!
//! ```text
//! cargo run --release --example bot -- 200
//! ```

use std::collections::HashMap;
use std::error::Error;

use fleetgen_core::{Game, Rules, Sampler, Seed};

/// Games share their first turns, which are also the dearest, so those are remembered.
const BOOK_TURNS: usize = 12;

fn main() -> Result<(), Box<dyn Error>> {
    let games: usize = std::env::args().nth(1).map_or(Ok(100), |games| games.parse())?;
    if games < 2 {
        return Err("play 2 games or more, so that the mean has an error".into());
    }
    let rules = Rules::classic();
    let mut book = HashMap::new();
    let mut scores = Vec::new();
    for board in Sampler::uniform(&rules)?.boards(Seed(1)).take(games) {
        let mut game = Game::new(&rules);
        loop {
            let so_far: Vec<String> = game.shots().iter().map(ToString::to_string).collect();
            let best = match book.get(&so_far) {
                Some(&known) => known,
                None => game.heatmap()?.best_shot(),
            };
            if so_far.len() < BOOK_TURNS {
                book.insert(so_far, best);
            }
            let Some(cell) = best else { break };
            game.fire(game.answer(&board, cell))?;
        }
        scores.push(game.shots().len() as f64);
    }
    let mean = scores.iter().sum::<f64>() / games as f64;
    let variance =
        scores.iter().map(|score| (score - mean).powi(2)).sum::<f64>() / (games - 1) as f64;
    let error = (variance / games as f64).sqrt();
    println!("{mean:.1} shots to win on average, standard error {error:.2}, over {games} games");
    Ok(())
}
