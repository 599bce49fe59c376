//! `fleetgen-play`.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::Range;
use std::process::ExitStatus;
use std::sync::Arc;
use std::time::Duration;

use fleetgen_core::random::Seed;
use fleetgen_core::{
    Announce, Board, Cell, Game, Interrupted, Position, Progress, Rules, Sampler, Shot, Size,
    Target,
};
use fleetgen_play::{
    Answer, Arena, Bot, Difference, Foul, Lists, PlayError, Playbook, Player, PositionBatch,
    PositionKind, PositionSampler, Referee, Score, Scoreboard, Seen, Strategy, View,
};
use serde::Serialize;

fn answer_type(item: Answer) {
    let Answer { seen, ship } = item;
    exactly!(seen: Seen);
    exactly!(ship: u8);

    implements!(Answer: Clone + Copy + Debug + Default + Eq + Hash + PartialEq + Send + Sync);
}

fn arena_type() {
    let _: fn(Arc<Sampler>, Seed, usize, Option<usize>) -> Arena = Arena::new;
    let _: fn(&mut Arena) = Arena::restart;
    let _: fn(&Arena) -> &[Referee] = Arena::games;
    let _: fn(&Arena, &Referee) -> bool = Arena::is_cut_off;
    let _: fn(&mut Arena, &[i64]) -> Result<(), Foul> = Arena::step;

    implements!(Arena: Clone + Send + Sync);
}

fn bot_type() {
    const _: Duration = Bot::TIMEOUT;
    let _: fn(&str, Duration) -> Result<Bot, Foul> = Bot::start;

    implements!(Bot: Send);
}

fn difference_type(item: Difference) {
    let Difference { player, against, mean, error, .. } = item;
    exactly!(player: String);
    exactly!(against: String);
    exactly!(mean: f64);
    exactly!(error: Option<f64>);

    implements!(Difference: Clone + Debug + PartialEq + Send + Serialize + Sync);
}

fn foul_type(item: Foul) {
    match item {
        Foul::Interrupted(value) => {
            exactly!(value: Interrupted);
        }
        Foul::OverBudget => {}
        Foul::UnfairBoards => {}
        Foul::OffBoard { shot, size } => {
            exactly!(shot: String);
            exactly!(size: Size);
        }
        Foul::Endless(value) => {
            exactly!(value: usize);
        }
        Foul::Unstarted(value) => {
            exactly!(value: std::io::Error);
        }
        Foul::Exited { status, last_words } => {
            exactly!(status: Option<ExitStatus>);
            exactly!(last_words: String);
        }
        Foul::Stalled { limit, last_words } => {
            exactly!(limit: Duration);
            exactly!(last_words: String);
        }
        Foul::Nonsense { answer, size, last_words } => {
            exactly!(answer: String);
            exactly!(size: Size);
            exactly!(last_words: String);
        }
        Foul::Own(value) => {
            exactly!(value: Box<dyn std::error::Error + Send + Sync>);
        }
        _ => {}
    }

    let _: fn(String, Size) -> Foul = Foul::off_board;

    implements!(Foul: Debug + Display + std::error::Error + Send + Sync);
}

fn lists_type() {
    implements!(Lists<u16>: Clone + Debug + Default + Eq + PartialEq + Send + Sync);
}

fn lists_push<T: Copy>(this: &mut Lists<T>, list: &[T]) {
    Lists::push(this, list)
}

fn lists_clear<T: Copy>(this: &mut Lists<T>) {
    Lists::clear(this)
}

fn lists_values<T: Copy>(this: &Lists<T>) -> &[T] {
    Lists::values(this)
}

fn lists_lengths<T: Copy>(this: &Lists<T>) -> &[u32] {
    Lists::lengths(this)
}

fn lists_iter<T: Copy>(this: &Lists<T>) -> impl Iterator<Item = &[T]> {
    Lists::iter(this)
}

fn play_error_type(item: PlayError) {
    let PlayError { player, game, turn, foul, .. } = item;
    exactly!(player: String);
    exactly!(game: u64);
    exactly!(turn: usize);
    exactly!(foul: Foul);

    let _: fn(&str, u64, &Referee, Foul) -> PlayError = PlayError::new;

    implements!(PlayError: Debug + Display + std::error::Error + Send + Sync);
}

fn playbook_type() {
    let _: fn(Player, &Rules, Announce) -> Playbook = Playbook::new;
    let _: fn(&Playbook) -> Player = Playbook::player;
    let _: fn(&Playbook) -> Box<dyn Strategy + Send> = Playbook::strategy;

    implements!(Playbook: Send + Sync);
}

fn player_type(item: Player) {
    match item {
        Player::Random => {}
        Player::Hunt => {}
        Player::Parity => {}
        Player::Density => {}
        Player::Odds => {}
        Player::Best => {}
        _ => {}
    }

    const _: &[Player] = Player::ALL;
    let _: fn(Player) -> &'static str = Player::name;
    let _: fn(&str) -> Option<Player> = Player::named;
    let _: fn(Player) -> bool = Player::is_exact;

    implements!(Player: Clone + Copy + Debug + Display + Eq + PartialEq + Send + Serialize + Sync);
}

fn position_batch_type(item: PositionBatch) {
    let PositionBatch { index, shots, seen, sunk, board, odds, .. } = item;
    exactly!(index: Range<u64>);
    exactly!(shots: Lists<u16>);
    exactly!(seen: Vec<u8>);
    exactly!(sunk: Lists<u8>);
    exactly!(board: Vec<u8>);
    exactly!(odds: Vec<f32>);

    implements!(PositionBatch: Clone + Debug + Default + PartialEq + Send + Sync);
}

fn position_kind_type(item: PositionKind) {
    let PositionKind { player, odds, .. } = item;
    exactly!(player: Player);
    exactly!(odds: bool);

    let _: fn(Player) -> PositionKind = PositionKind::new;
    let _: fn(PositionKind, bool) -> PositionKind = PositionKind::with_odds;

    implements!(PositionKind: Clone + Copy + Debug + Default + Eq + PartialEq + Send + Serialize);
    implements!(PositionKind: Sync);
}

fn position_sampler_type() {
    let _: fn(Arc<Sampler>, PositionKind, &Progress) -> Result<PositionSampler, Foul> =
        PositionSampler::new;
    let _: fn(&PositionSampler) -> &Sampler = PositionSampler::boards;
    let _: fn(&PositionSampler) -> PositionKind = PositionSampler::kind;
    let _: fn(&PositionSampler) -> u64 = PositionSampler::piece;
    let _: fn(
        &PositionSampler,
        Seed,
        Range<u64>,
        &mut PositionBatch,
        &Progress,
    ) -> Result<(), Foul> = PositionSampler::fill;

    implements!(PositionSampler: Send + Sync);
}

fn referee_type() {
    let _: fn(&Board, Announce) -> Referee = Referee::new;
    let _: fn(&Rules, Announce) -> Referee = Referee::idle;
    let _: fn(&mut Referee, &[Position]) = Referee::restart;
    let _: fn(&Referee) -> &View = Referee::view;
    let _: fn(&Referee) -> &[u8] = Referee::board;
    let _: fn(&Referee) -> bool = Referee::is_over;
    let _: fn(&Referee) -> usize = Referee::most_shots;
    let _: fn(&mut Referee, usize) -> Result<Answer, Foul> = Referee::fire;
    let _: fn(&mut Referee, &mut dyn Strategy, Seed, u64, &Progress) -> Result<(), Foul> =
        Referee::play_out;

    implements!(Referee: Clone + Debug + Send + Sync);
}

fn score_type(item: Score) {
    let Score { name, mean, error, histogram, .. } = item;
    exactly!(name: String);
    exactly!(mean: f64);
    exactly!(error: Option<f64>);
    exactly!(histogram: Vec<u64>);

    let _: fn(&Score) -> Vec<f64> = Score::won_by;

    implements!(Score: Clone + Debug + PartialEq + Send + Serialize + Sync);
}

fn scoreboard_type() {
    let _: fn(&mut Scoreboard, &[usize]) = Scoreboard::record;
    let _: fn(&Scoreboard) -> Vec<Score> = Scoreboard::scores;
    let _: fn(&Scoreboard) -> Vec<Difference> = Scoreboard::differences;

    implements!(Scoreboard: Clone + Debug + Send + Sync);
}

fn scoreboard_new(names: impl IntoIterator<Item = String>, area: usize) -> Scoreboard {
    Scoreboard::new(names, area)
}

fn seen_type(item: Seen) {
    match item {
        Seen::Unknown => {}
        Seen::Miss => {}
        Seen::Hit => {}
        Seen::Sunk => {}
    }

    let _: fn(Seen) -> bool = Seen::is_struck;
    let _: fn(Seen) -> &'static str = Seen::name;

    implements!(Seen: Clone + Copy + Debug + Default + Eq + Hash + PartialEq + Send + Sync);
}

fn view_type() {
    let _: fn(&View) -> &Rules = View::rules;
    let _: fn(&View) -> Announce = View::announce;
    let _: fn(&View) -> &[u16] = View::shots;
    let _: fn(&View, usize) -> Answer = View::answer;
    let _: fn(&View, usize) -> bool = View::is_unknown;
    let _: fn(&View) -> &[u8] = View::sunk;
    let _: fn(&View, Answer) -> Target = View::target;
    let _: fn(&View, Cell) -> Option<Shot> = View::shot_at;
    let _: fn(&View) -> Game = View::game;

    implements!(View: Clone + Debug + Eq + PartialEq + Send + Sync);
}

fn view_seen(this: &View) -> impl ExactSizeIterator<Item = u8> {
    View::seen(this)
}

/// A strategy needs only this one method.
struct Corner;

impl Strategy for Corner {
    fn choose(&mut self, _: &View, _: &Progress) -> Result<usize, Foul> {
        Ok(0)
    }
}
