//! `fleetgen-core`.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::num::NonZeroU64;
use std::ops::Range;
use std::str::FromStr;

use fleetgen_core::random::{Purpose, Rng, Seed, SeedError};
use fleetgen_core::{
    Announce, Batch, Board, Cell, Error, Fleet, Game, Heatmap, Legend, Method, Position, Precision,
    Progress, Rules, RulesError, RulesFile, Sampler, Ship, ShipOdds, ShotError, ShotLog, Size,
    Spacing, Split, Tally, heatmap_with, is_slow_to_count,
};
use serde::Serialize;

fn announce_type(item: Announce) {
    match item {
        Announce::Hits => {}
        Announce::Sinkings => {}
        Announce::Lengths => {}
        Announce::Names => {}
        Announce::All => {}
        _ => {}
    }

    const _: &[Announce] = Announce::ALL;
    let _: fn(Announce) -> &'static str = Announce::name;
    let _: fn(&str) -> Option<Announce> = Announce::named;

    implements!(Announce: Clone + Copy + Debug + Default + Eq + Hash + PartialEq + Send);
    implements!(Announce: Serialize + Sync);
}

fn batch_type() {
    let _: fn(&mut Batch, &Batch, Range<usize>) = Batch::extend_from;
}

fn cell_type() {
    implements!(Cell: FromStr);
}

fn error_type(item: Error) {
    match item {
        Error::SplitNeedsDraws => {}
        Error::EmptySplit(value) => {
            exactly!(value: Split);
        }
        _ => {}
    }
}

fn fleet_type() {
    let _: fn(&Fleet) -> bool = Fleet::is_named_by_lengths;
    let _: fn(&Fleet) -> bool = Fleet::has_kinds_of_one_length;
}

fn game_type() {
    let _: fn(&Game) -> Result<u128, Error> = Game::count;
    let _: fn(&Rules, &str, &Legend) -> Result<Game, ShotError> = Game::from_grid;
    let _: fn(&Rules, &[Vec<String>], &Legend) -> Result<Game, ShotError> = Game::from_signs;
    let _: fn(&Game) -> Option<Vec<Vec<String>>> = Game::signs;
    let _: fn(&Game) -> Option<Vec<String>> = Game::grid_lines;
    let _: fn(&Game, &Progress) -> Vec<Cell> = Game::sunk_cells;
    let _: fn(Game, Announce) -> Game = Game::announcing;
    let _: fn(&Game) -> Announce = Game::announce;
    let _: fn(&Game) -> bool = Game::is_in_order;
    let _: fn(&Game) -> bool = Game::is_over;
    let _: fn(&Game, &Progress) -> bool = Game::is_impossible;
    let _: fn(&Game) -> Result<Heatmap, Error> = Game::heatmap;
}

fn heatmap_type() {
    let _: fn(&Heatmap) -> Option<&[ShipOdds]> = Heatmap::ships;
}

fn legend_type() {
    let _: fn(&mut Legend, &str, &str) = Legend::add;

    implements!(Legend: Clone + Debug + Default + Eq + FromStr + PartialEq + Send + Sync);
}

fn method_type(item: Method) {
    match item {
        Method::Rejection => {}
        Method::SlowRejection => {}
        Method::Tables => {}
        Method::Sequential => {}
        Method::BoundedRejection => {}
        _ => {}
    }

    implements!(Method: Clone + Copy + Debug + Eq + PartialEq + Send + Sync);
}

fn position_type() {
    const _: usize = Position::CODES;
    let _: fn(Position) -> usize = Position::code;
}

fn precision_type(item: Precision) {
    match item {
        Precision::Best => {}
        Precision::Exact => {}
        Precision::Samples(value) => {
            exactly!(value: NonZeroU64);
        }
        _ => {}
    }

    implements!(Precision: Clone + Copy + Debug + Default + Eq + PartialEq + Send + Sync);
}

fn progress_type() {
    let _: fn(&Progress) = Progress::restart;
}

fn purpose_type(item: Purpose) {
    match item {
        Purpose::Boards => {}
        Purpose::Permutation => {}
        Purpose::Trials => {}
        Purpose::Sample => {}
        Purpose::Puzzles => {}
        Purpose::Split => {}
        Purpose::Players => {}
        Purpose::Positions => {}
        _ => {}
    }

    implements!(Purpose: Clone + Copy + Debug + Eq + PartialEq + Send + Sync);
}

fn rng_type() {
    let _: fn(Seed, Purpose, u64) -> Rng = Rng::new;
    let _: fn(&mut Rng) -> u64 = Rng::word;
    let _: fn(&mut Rng, u64) -> u64 = Rng::below;
    let _: fn(&mut Rng, usize) -> usize = Rng::index;
    let _: fn(&mut Rng, u128) -> u128 = Rng::below_wide;

    implements!(Rng: Clone + Debug + Send + Sync);
}

fn rng_shuffle<T>(this: &mut Rng, items: &mut [T]) {
    Rng::shuffle(this, items)
}

fn rules_type() {
    let _: fn(&Rules) -> Result<u128, Error> = Rules::count;

    implements!(Rules: Serialize);
}

fn rules_file_type(item: RulesFile) {
    let RulesFile { size, fleet, spacing, .. } = item;
    exactly!(size: Option<Size>);
    exactly!(fleet: Fleet);
    exactly!(spacing: Option<Spacing>);

    let _: fn(RulesFile) -> Result<Rules, RulesError> = RulesFile::rules;

    implements!(RulesFile: Clone + Debug + Eq + PartialEq + Send + Sync);
}

fn sampler_type() {
    let _: fn(Sampler, Option<Split>, &Progress) -> Result<Sampler, Error> = Sampler::within;
    let _: fn(&Sampler) -> Option<Split> = Sampler::split;
    let _: fn(&Sampler) -> Method = Sampler::method;
    let _: fn(&Sampler) -> bool = Sampler::is_slow;
}

fn seed_type() {
    implements!(Seed: FromStr);
}

fn seed_error_type() {
    implements!(SeedError: Clone + Debug + Display + Eq + std::error::Error + PartialEq + Send);
    implements!(SeedError: Sync);
}

fn ship_type() {
    implements!(Ship: Serialize);
}

fn ship_odds_type(item: ShipOdds) {
    let ShipOdds { name, length, probability, .. } = item;
    exactly!(name: String);
    exactly!(length: usize);
    exactly!(probability: Vec<Vec<f64>>);

    implements!(ShipOdds: Clone + Debug + PartialEq + Send + Serialize + Sync);
}

fn shot_error_type(item: ShotError) {
    match item {
        ShotError::NotACell(value) => {
            exactly!(value: String);
        }
        ShotError::UnknownResult(value) => {
            exactly!(value: String);
        }
        ShotError::SameTitles(first, second) => {
            exactly!(first: String);
            exactly!(second: String);
        }
        ShotError::TwoOwners(first, second) => {
            exactly!(first: String);
            exactly!(second: String);
        }
        ShotError::OpenQuote => {}
        ShotError::Sign(value) => {
            exactly!(value: String);
        }
        ShotError::RowWidth(value) => {
            exactly!(value: usize);
        }
        ShotError::GridHeight { found, size } => {
            exactly!(found: usize);
            exactly!(size: Size);
        }
        ShotError::Legend(value) => {
            exactly!(value: String);
        }
        ShotError::Meaning(value) => {
            exactly!(value: String);
        }
        ShotError::ImpossibleGrid => {}
        ShotError::ImpossibleSinkings => {}
        ShotError::SunkAndSinking => {}
        ShotError::Unannounced(value) => {
            exactly!(value: Box<ShotError>);
        }
        _ => {}
    }
}

fn shot_log_type() {
    let _: fn(ShotLog, Announce) -> ShotLog = ShotLog::announcing;
}

fn size_type() {
    const _: usize = Size::MOST_SYMMETRIES;
    let _: fn(Size) -> usize = Size::symmetries;
    let _: fn(Size, Cell, usize) -> Cell = Size::image;
}

fn split_type(item: Split) {
    match item {
        Split::Train => {}
        Split::Validation => {}
        Split::Test => {}
    }

    const _: &[Split] = Split::ALL;
    let _: fn(Split) -> &'static str = Split::name;
    let _: fn(&str) -> Option<Split> = Split::named;
    let _: fn(Split) -> f64 = Split::share;
    let _: fn(&Board) -> Split = Split::of;

    implements!(Split: Clone + Copy + Debug + Display + Eq + Hash + PartialEq + Send + Serialize);
    implements!(Split: Sync);
}

fn tally_type() {
    let _: fn(&Tally, &Rules) -> Tally = Tally::merged;
    let _: fn(&Tally, usize) -> Vec<u128> = Tally::occupancy_of;
}

fn call_text_grouped(number: impl Into<u128>) -> String {
    fleetgen_core::text::grouped(number)
}

fn free_items() {
    let _: fn(&Game, Precision, bool, &Progress) -> Result<Heatmap, Error> = heatmap_with;
    let _: fn(u64) -> String = fleetgen_core::text::human_bytes;
    let _: fn(&str) -> String = fleetgen_core::text::inert;
    let _: fn(&str) -> String = fleetgen_core::text::inert_json;
    let _: fn(char) -> bool = fleetgen_core::text::is_hidden;
    let _: fn(&Game) -> bool = is_slow_to_count;
}
