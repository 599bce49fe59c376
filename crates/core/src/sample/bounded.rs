//! Ship-by-ship placement that is exactly uniform, for rules too crowded for plain rejection.
//!
//! Each ship has a fixed *bound*, which its number of open placements can never exceed, however the
//! earlier ships lie. It draws a number below that bound, and takes the open placement with that
//! number. If there is none, the whole board starts again. Every board is thus reached with the
//! same chance, which is one over the product of the bounds.
//!
//! # The bounds
//!
//! Under the spacing `apart`, grow the board and every ship by a row and a column. Ships then only
//! must not overlap, so the free cells F that are left are known exactly. If a block of a by b
//! cells has n placements in those, which lie in r rows and c columns, then its copies cover at
//! least n + (a - 1) r + (b - 1) c + (a - 1)(b - 1) cells. As r c is at least n, that limits n.
//! Under the other spacings the same holds with nothing grown.

use std::cmp::Reverse;

use crate::bitboard::ones;
use crate::random::Rng;
use crate::{
    Cell, Direction, Game, Interrupted, Outcome, Placement, Progress, Rules, Size, Spacing, cpu,
};

/// A ship with the bound on its open placements.
struct BoundedShip {
    /// Its index in the fleet.
    ship_index: usize,
    length: usize,
    bound: usize,
}

pub(crate) struct Bounded {
    rules: Rules,
    /// The longest ship is first.
    steps: Vec<BoundedShip>,
    /// The cells of each row that no shot has struck, without the islands.
    water: [u64; Size::MAX_SIDE],
}

/// The most placements that a block can have in some number of cells.
fn most_placements(cells: usize, block_width: usize, block_height: usize) -> usize {
    let corner = (block_width - 1) * (block_height - 1);
    let least_covered = |placements: usize| placements + (4 * corner * placements).isqrt() + corner;
    (1..=cells).take_while(|&placements| least_covered(placements) <= cells).count()
}

impl Bounded {
    /// `None` for a game with a hit or an uneven prior, or with plainly no board.
    pub fn new(game: &Game) -> Option<Self> {
        if game.uneven_prior().is_some() {
            return None;
        }
        let rules = game.rules().clone();
        let size = rules.size();
        let mut water = [0; Size::MAX_SIDE];
        for cell in size.cells().filter(|&cell| !game.is_island(cell)) {
            match game.shot_at(cell).map(|shot| &shot.outcome) {
                None => water[usize::from(cell.y)] |= 1 << cell.x,
                Some(Outcome::Miss) => {}
                Some(_) => return None,
            }
        }
        let mut order: Vec<usize> = (0..rules.ships().len()).collect();
        order.sort_by_key(|&ship_index| Reverse(rules.ships()[ship_index].length));
        let growth = usize::from(rules.spacing() == Spacing::Apart);
        let mut free = (size.width() + growth) * (size.height() + growth);
        let mut steps = Vec::new();
        for ship_index in order {
            let length = rules.ships()[ship_index].length;
            let directions = if length == 1 { 1 } else { 2 };
            let by_area = directions * most_placements(free, length + growth, 1 + growth);
            let bound = by_area.min(size.placements(length).count());
            steps.push(Some(BoundedShip { ship_index, length, bound }).filter(|_| bound > 0)?);
            free = free.checked_sub((length + growth) * (1 + growth))?;
        }
        Some(Self { rules, steps, water })
    }

    /// Whether `boards` boards are found within `work`, which is the number of ships placed times
    /// the height of the board. The answer depends on the game and the generator alone.
    pub fn passes(
        &self,
        boards: u64,
        work: u64,
        mut rng: Rng,
        progress: &Progress,
    ) -> Result<bool, Interrupted> {
        let mut board = vec![Placement::default(); self.steps.len()];
        let mut placements_left = work / self.rules.size().height() as u64;
        let mut found = 0;
        while found < boards && placements_left > 0 {
            progress.check()?;
            let placed = self.attempt(&mut rng, &mut board);
            found += u64::from(placed == board.len());
            placements_left = placements_left.saturating_sub(placed as u64 + 1);
        }
        Ok(found == boards)
    }

    /// Writes a board, whose twins may be in any order.
    pub fn place(&self, rng: &mut Rng, board: &mut [Placement]) {
        while self.attempt(rng, board) < board.len() {}
    }

    /// Returns the number of ships that found a placement.
    fn attempt(&self, rng: &mut Rng, board: &mut [Placement]) -> usize {
        let mut water = self.water;
        let water = &mut water[..self.rules.size().height()];
        cpu::tuned(
            #[inline(always)]
            || {
                for (placed, step) in self.steps.iter().enumerate() {
                    let Some(placement) = nth_open(water, step.length, rng.index(step.bound))
                    else {
                        return placed;
                    };
                    board[step.ship_index] = placement;
                    self.deny(water, placement, step.length);
                }
                self.steps.len()
            },
        )
    }

    /// Removes the cells that a ship denies to the others.
    #[inline(always)]
    fn deny(&self, water: &mut [u64], placement: Placement, length: usize) {
        let (across, down) = placement.extent(length);
        let body = u64::MAX >> (64 - across) << placement.x();
        let with_sides = body | body << 1 | body >> 1;
        let [beside, beyond_ends] = match self.rules.spacing() {
            Spacing::Touch => [body, 0],
            Spacing::Corners => [with_sides, body],
            Spacing::Apart => [with_sides, with_sides],
        };
        let top = placement.y();
        water[top..top + down].iter_mut().for_each(|row| *row &= !beside);
        for y in [top.wrapping_sub(1), top + down] {
            if let Some(row) = water.get_mut(y) {
                *row &= !beyond_ends;
            }
        }
    }
}

/// The open placement with some number. They are numbered row by row, those across before those
/// down.
#[inline(always)]
fn nth_open(water: &[u64], length: usize, mut number: usize) -> Option<Placement> {
    for (y, &row) in water.iter().enumerate() {
        let across = (1..length).fold(row, |starts, step| starts & row >> step);
        let below = water.get(y..y + length).filter(|_| length > 1);
        let down = below.map_or(0, |rows| rows.iter().fold(row, |starts, row| starts & row));
        for (starts, direction) in [(across, Direction::Horizontal), (down, Direction::Vertical)] {
            let count = starts.count_ones() as usize;
            if number < count {
                let x = ones(starts).nth(number)?;
                return Some(Placement::new(Cell { x: x as u8, y: y as u8 }, direction));
            }
            number -= count;
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::random::Purpose;
    use crate::{Outcome, Seed, Shot, frozen};

    fn game(size: &str, fleet: &str, spacing: Spacing, misses: &str) -> Game {
        let rules = Rules::new(size.parse().unwrap(), fleet.parse().unwrap(), spacing).unwrap();
        let mut game = Game::new(&rules);
        for cell in misses.split_whitespace() {
            game.fire(Shot { cell: cell.parse().unwrap(), outcome: Outcome::Miss }).unwrap();
        }
        game
    }

    /// A bound that was too low would favour some boards, so every set of cells is tried.
    #[test]
    fn no_set_of_cells_has_more_placements_than_its_bound() {
        const WIDTH: usize = 5;
        const HEIGHT: usize = 4;
        for (across, down) in [(2, 2), (3, 2), (2, 4), (3, 1)] {
            let row = (1u32 << across) - 1;
            let block = (0..down).fold(0, |block, y| block | row << (WIDTH * y));
            let corners =
                (0..=HEIGHT - down).flat_map(|y| (0..=WIDTH - across).map(move |x| WIDTH * y + x));
            let blocks: Vec<u32> = corners.map(|corner| block << corner).collect();
            let bounds: Vec<usize> =
                (0..=WIDTH * HEIGHT).map(|cells| most_placements(cells, across, down)).collect();
            for cells in 0..1u32 << (WIDTH * HEIGHT) {
                let placements = blocks.iter().filter(|&&block| cells & block == block).count();
                assert!(placements <= bounds[cells.count_ones() as usize]);
            }
        }
    }

    /// Choosing the method for these rules takes seconds, so its stream is pinned here.
    #[test]
    fn the_puzzle_fleet_on_12x12_keeps_its_boards() {
        let game = game("12", "5,4,4,3,3,3,2,2,2,2,1,1,1,1,1", Spacing::Apart, "");
        let sampler = Bounded::new(&game).unwrap();
        let rng = frozen::restart_trial_rng();
        assert_eq!(
            sampler.passes(frozen::BOUNDED_BOARDS, frozen::BOUNDED_WORK, rng, &Progress::new()),
            Ok(true)
        );
        let mut board = [Placement::default(); 15];
        sampler.place(&mut Rng::new(Seed(1), Purpose::Boards, 0), &mut board);
        assert_eq!(game.rules().check(&board), Ok(()));
        let cells: Vec<String> = board.iter().map(|ship| ship.cell().to_string()).collect();
        assert_eq!(cells.join(" "), "A4 F1 C5 L3 A12 H3 D2 J11 E10 H11 K1 J6 A10 L7 L9");
    }

    #[test]
    fn every_board_is_as_likely_as_any_other() {
        const EACH: f64 = 40.0;
        for game in [
            game("5x4", "3,2,1,1", Spacing::Apart, ""),
            game("4", "1,2,3", Spacing::Corners, "B2"),
            game("3", "2,2,A:2,1", Spacing::Touch, ""),
        ] {
            let sampler = Bounded::new(&game).unwrap();
            let boards = game.count().unwrap() as f64;
            let mut rng = Rng::new(Seed(1), Purpose::Trials, 3);
            let mut seen = HashMap::<Vec<Placement>, f64>::new();
            for _ in 0..(EACH * boards) as usize {
                let mut board = vec![Placement::default(); game.rules().ships().len()];
                sampler.place(&mut rng, &mut board);
                game.rules().fleet().normalize(&mut board);
                assert!(game.rules().check(&board).is_ok() && game.fits(&board));
                *seen.entry(board).or_default() += 1.0;
            }
            assert_eq!(seen.len() as f64, boards);
            let chi_square: f64 = seen.values().map(|times| (times - EACH).powi(2) / EACH).sum();
            assert!(chi_square < boards + 4.0 * (2.0 * boards).sqrt(), "{chi_square} for {boards}");
        }
    }
}
