//! The referee, the players and the positions, against the core's games and a brute force.

#[cfg(unix)]
mod bots;
mod priors;

use std::collections::BTreeSet;

use fleetgen_core::{Announce, Board, Cell, Draw, Game, Progress, Rules, Sampler, Seed, Split};
use fleetgen_play::{
    Foul, GameScore, Playbook, Player, PositionBatch, PositionKind, PositionSampler, Referee,
    Scoreboard, Seen, Strategy, View,
};

fn rules(size: &str, fleet: &str, spacing: &str) -> Rules {
    Rules::new(size.parse().unwrap(), fleet.parse().unwrap(), spacing.parse().unwrap()).unwrap()
}

fn boards(rules: &Rules, count: usize) -> Vec<Board> {
    Sampler::uniform(rules).unwrap().boards(Seed(1)).take(count).collect()
}

fn played(strategy: &mut dyn Strategy, board: &Board, announce: Announce, game: u64) -> View {
    let mut referee = Referee::new(board, announce);
    referee.play_out(strategy, Seed(2), game, &Progress::new()).unwrap();
    referee.view().clone()
}

fn positions(game: &Game, kind: PositionKind, split: Option<Split>, count: u64) -> PositionBatch {
    let progress = &Progress::new();
    let boards = Sampler::new(game, Draw::Uniform, progress).unwrap().within(split, progress);
    let sampler = PositionSampler::new(boards.unwrap().into(), kind, progress).unwrap();
    let mut batch = PositionBatch::default();
    sampler.fill(Seed(3), 0..count, &mut batch, progress).unwrap();
    batch
}

#[test]
fn every_player_wins_without_a_repeat_and_hears_what_the_core_would_answer() {
    for rules in [
        rules("7", "4,3,3,2", "touch"),
        rules("6x4", "A:3,A:2,2,2,1", "touch"),
        rules("4", "4,4,4,4", "touch"),
        rules("7x6", "3,2,2,1,1", "apart"),
        rules("6", "3,3,2", "corners"),
        rules("1x7", "3,2", "touch"),
        rules("1", "1", "touch"),
        rules("30x5", "6,2", "touch"),
    ] {
        for (&player, &announce) in Player::ALL
            .iter()
            .flat_map(|player| Announce::ALL.iter().map(move |announce| (player, announce)))
        {
            let mut strategy = Playbook::new(player, &rules, announce).strategy();
            for (number, board) in (0..).zip(boards(&rules, 6)) {
                let view = played(&mut *strategy, &board, announce, number);
                let mut game = Game::new(&rules).announcing(announce);
                for &cell in view.shots() {
                    assert!(!game.is_over());
                    game.fire(game.answer(&board, rules.size().cell(cell.into()))).unwrap();
                }
                assert!(game.is_over());
                assert_eq!(game.shots().len(), view.shots().len(), "{player} on {rules}");
                assert_eq!(view.game(), game);
            }
        }
    }
}

#[test]
fn the_book_changes_no_choice_and_odds_fires_at_a_likeliest_cell() {
    let rules = rules("7", "4,3,3,2", "touch");
    for player in [Player::Odds, Player::Best] {
        let mut seasoned = Playbook::new(player, &rules, Announce::Names).strategy();
        for board in boards(&rules, 40) {
            let mut fresh = Playbook::new(player, &rules, Announce::Names).strategy();
            let view = played(&mut *seasoned, &board, Announce::Names, 0);
            assert_eq!(view, played(&mut *fresh, &board, Announce::Names, 0));
            let mut game = Game::new(&rules);
            for shot in view.game().shots().iter().filter(|_| player == Player::Odds) {
                let counts = fleetgen_core::tally(&game, &Progress::new()).unwrap().occupancy();
                let count = |cell: Cell| counts[rules.size().index(cell)];
                let open = rules.size().cells().filter(|&cell| game.shot_at(cell).is_none());
                assert_eq!(Some(count(shot.cell)), open.map(count).max());
                game.fire(shot.clone()).unwrap();
            }
        }
    }
}

/// Checks a player's mean over 1,500 `classic` games.
fn assert_scores(player: Player, published: f64, leeway: f64) {
    let rules = Rules::classic();
    let mut strategy = Playbook::new(player, &rules, Announce::Names).strategy();
    let mut scoreboard = Scoreboard::new([player.to_string()], 100);
    for (number, board) in (0..).zip(boards(&rules, 1500)) {
        let shots = played(&mut *strategy, &board, Announce::Names, number).shots().len();
        scoreboard.record(&[GameScore::Won(shots)]);
    }
    let score = &scoreboard.scores()[0];
    assert!((score.mean - published).abs() < leeway + 3.0 * score.error.unwrap(), "{score:?}");
}

#[test]
fn the_simple_players_score_as_published() {
    assert_scores(Player::Random, 17.0 * 101.0 / 18.0, 0.0);
    assert_scores(Player::Density, 44.8, 0.0);
    // Each author defines these two a little differently.
    assert_scores(Player::Hunt, 59.6, 3.0);
    assert_scores(Player::Parity, 50.8, 1.0);
}

/// Tests that take seconds. `--skip slow::` leaves them out.
mod slow {
    use super::*;

    #[test]
    fn odds_scores_as_published() {
        assert_scores(Player::Odds, 44.6, 0.0);
    }

    #[test]
    fn best_scores_as_published() {
        assert_scores(Player::Best, 44.2, 0.0);
    }
}

#[test]
fn a_repeated_shot_costs_a_turn_and_cannot_go_on_for_ever() {
    struct Stuck;

    impl Strategy for Stuck {
        fn choose(&mut self, _: &View, _: &Progress) -> Result<usize, Foul> {
            Ok(0)
        }
    }

    let board = &boards(&rules("2x1", "1,1", "touch"), 1)[0];
    let mut referee = Referee::new(board, Announce::Lengths);
    let stuck = referee.play_out(&mut Stuck, Seed(0), 0, &Progress::new());
    assert!(matches!(stuck, Err(Foul::Endless(100))));
    assert_eq!(referee.view().sunk(), [1]);
    assert_eq!(referee.fire(0).unwrap().seen, Seen::Sunk);
    assert!(matches!(referee.fire(2), Err(Foul::OffBoard { .. })));
    assert_eq!(referee.view().shots().len(), 101);
}

#[test]
fn the_numbers_of_twins_give_away_nothing_of_where_they_lie() {
    let rules = rules("5", "2,Tug:3,2", "touch");
    let mut strategy = Playbook::new(Player::Random, &rules, Announce::Names).strategy();
    for board in boards(&rules, 20) {
        let mut sunk = played(&mut *strategy, &board, Announce::Names, 0).sunk().to_vec();
        sunk.sort_unstable();
        assert_eq!(sunk, [1, 1, 2]);
    }
}

/// What each shot would be told on a board, worked out from its cells alone.
fn answers(cells: &[u8], shots: &[u16], rules: &Rules, announce: Announce) -> Vec<String> {
    let answer = |(turn, &cell): (usize, &u16)| {
        let number = cells[usize::from(cell)];
        let Some(ship) = rules.ships().get(usize::from(number).wrapping_sub(1)) else {
            return "miss".to_owned();
        };
        let hits = shots[..=turn].iter().filter(|&&shot| cells[usize::from(shot)] == number);
        match (announce.name(), hits.count() == ship.length) {
            ("all", false) => format!("hit {}", ship.name),
            ("hits", _) | (_, false) => "hit".into(),
            ("sinkings", true) => "sunk".into(),
            ("lengths", true) => format!("sunk {}", ship.length),
            (_, true) => format!("sunk {}", ship.name),
        }
    };
    shots.iter().enumerate().map(answer).collect()
}

#[test]
fn the_odds_of_positions_are_those_of_the_brute_force() {
    for rules in [rules("4", "3,Tug:2,2,2", "touch"), rules("5", "3,2,2", "corners")] {
        let area = rules.size().area();
        let ordered = Sampler::new(&rules.clone().into(), Draw::Ordered, &Progress::new()).unwrap();
        let all: Vec<Vec<u8>> = ordered.boards(Seed(0)).map(|board| board.cells()).collect();
        for &announce in Announce::ALL {
            let game = Game::new(&rules).announcing(announce);
            let batch = positions(&game, PositionKind::new(Player::Hunt).with_odds(true), None, 25);
            let grids = batch.board.chunks(area).zip(batch.odds.chunks(area));
            for (shots, (board, odds)) in batch.shots.iter().zip(grids) {
                let heard = answers(board, shots, &rules, announce);
                let mut fitting: Vec<&Vec<u8>> = all.iter().collect();
                fitting.retain(|cells| answers(cells, shots, &rules, announce) == heard);
                let chance = |cell: usize| {
                    let with_ship = fitting.iter().filter(|cells| cells[cell] > 0).count();
                    (with_ship as f64 / fitting.len() as f64) as f32
                };
                assert_eq!(odds, (0..area).map(chance).collect::<Vec<_>>(), "{heard:?}");
            }
        }
    }
}

/// How many standard errors the ships found on the likeliest open cells lie from their odds.
fn miscalibration(batch: &PositionBatch, area: usize, weight: impl Fn(&[u8]) -> f64) -> f64 {
    let mut excess = 0.0;
    let mut variance = 0.0;
    for row in (0..batch.seen.len()).step_by(area) {
        // The first among equals is the cell that the player takes next.
        let open = (row..row + area).rev().filter(|&cell| batch.seen[cell] == 0);
        let cell = open.max_by(|&a, &b| batch.odds[a].total_cmp(&batch.odds[b])).unwrap();
        let chance = f64::from(batch.odds[cell]);
        let weight = weight(&batch.board[row..row + area]);
        excess += weight * (f64::from(u8::from(batch.board[cell] > 0)) - chance);
        variance += weight * weight * chance * (1.0 - chance);
    }
    excess / variance.sqrt()
}

#[test]
fn the_odds_are_the_chances_of_the_boards_and_would_not_be_if_short_games_were_favoured() {
    let rules = rules("5", "2,2", "touch");
    let kind = PositionKind::new(Player::Odds).with_odds(true);
    let batch = positions(&rules.clone().into(), kind, None, 60_000);
    assert!(miscalibration(&batch, 25, |_| 1.0).abs() < 3.5);

    // Choosing a turn of a whole game would weigh each position by 1 over that game's length.
    let ordered = Sampler::new(&rules.clone().into(), Draw::Ordered, &Progress::new()).unwrap();
    let mut strategy = Playbook::new(Player::Odds, &rules, Announce::Names).strategy();
    let with_length = |board: Board| {
        (board.cells(), played(&mut *strategy, &board, Announce::Names, 0).shots().len())
    };
    let lengths: std::collections::HashMap<_, _> =
        ordered.boards(Seed(0)).map(with_length).collect();
    let favouring = miscalibration(&batch, 25, |cells| 1.0 / lengths[cells] as f64);
    assert!(favouring > 10.0, "{favouring}");
}

#[test]
fn positions_keep_to_their_split_and_reach_every_turn() {
    let rules = rules("5", "3,2,2", "touch");
    let ordered = Sampler::new(&rules.clone().into(), Draw::Ordered, &Progress::new()).unwrap();
    let in_test = ordered.boards(Seed(0)).filter(|board| Split::of(board) == Split::Test);
    let expected: BTreeSet<Vec<u8>> = in_test.map(|board| board.cells()).collect();
    let kind = PositionKind::new(Player::Random);
    let batch = positions(&rules.into(), kind, Some(Split::Test), 15_000);
    assert_eq!(batch.board.chunks(25).map(Vec::from).collect::<BTreeSet<_>>(), expected);
    let turns: BTreeSet<u32> = batch.shots.lengths().iter().copied().collect();
    assert_eq!(turns, (0..25).collect());
}

#[test]
fn positions_refuse_boards_that_are_not_independent_and_uniform() {
    let progress = &Progress::new();
    let rules = rules("4", "2", "touch");
    for draw in [Draw::Unique, Draw::Ordered, Draw::Sequential] {
        let boards = Sampler::new(&Game::new(&rules), draw, progress).unwrap();
        let refusal = PositionSampler::new(boards.into(), PositionKind::default(), progress).err();
        assert!(refusal.unwrap().to_string().contains("independent uniform"), "{draw:?}");
    }
}
