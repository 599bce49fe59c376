//! The cells that are certain to belong to sunk ships.
//!
//! A log shows a sinking only at the ship's last cell. To learn whether an earlier hit was on a
//! ship that has sunk since, move that hit to the end of the log. A ship that is still afloat
//! gives the same answers in either order, and a sunk one does not. So the hit is certainly on a
//! sunk ship exactly if no board fits the reordered log.

use super::{Game, Outcome, Shot};
use crate::{Cell, Progress};

impl Game {
    /// The cells that belong to a ship announced as sunk on every board that fits, in the order
    /// fired. Some board must fit. A cell is left out if settling it is over the budget.
    pub fn sunk_cells(&self, progress: &Progress) -> Vec<Cell> {
        let shots = self.shots();
        let is_certain = |turn: usize| match shots[turn].outcome {
            Outcome::Miss => false,
            Outcome::Sunk(_) => true,
            Outcome::Hit(_) => {
                self.is_in_order
                    && has_sinking_in_line(&shots[turn + 1..], shots[turn].cell)
                    && with_shot_last(self, turn).is_impossible(progress)
            }
        };
        (0..shots.len()).filter(|&turn| is_certain(turn)).map(|turn| shots[turn].cell).collect()
    }
}

/// Whether one of some shots sank a ship in the row or the column of a cell.
fn has_sinking_in_line(shots: &[Shot], cell: Cell) -> bool {
    let mut sinkings = shots.iter().filter(|shot| matches!(shot.outcome, Outcome::Sunk(_)));
    sinkings.any(|shot| shot.cell.x == cell.x || shot.cell.y == cell.y)
}

fn with_shot_last(game: &Game, turn: usize) -> Game {
    let mut shots = game.shots().to_vec();
    shots[turn..].rotate_left(1);
    let mut reordered = Game::new(game.rules()).announcing(game.announce());
    for shot in shots {
        reordered.fire(shot).expect("a game's own shots are valid in any order");
    }
    reordered
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::{Purpose, Rng};
    use crate::{Announce, Board, Ranking, Rules, Seed, Spacing};

    /// Whether every cell of the ship on a cell has been shot at.
    fn is_sunk_on(board: &Board, game: &Game, cell: Cell) -> bool {
        board.ships().any(|(ship, placement)| {
            placement.covers(ship.length, cell)
                && placement.cells(ship.length).all(|own| game.shot_at(own).is_some())
        })
    }

    #[test]
    fn the_cells_are_those_that_are_sunk_on_every_board_that_fits() {
        let progress = Progress::new();
        let mut rng = Rng::new(Seed(20), Purpose::Trials, 0);
        let size = "4x4".parse().unwrap();
        let rules = Rules::new(size, "3,2,2".parse().unwrap(), Spacing::Touch).unwrap();
        let ranking = Ranking::new(&Game::new(&rules), &progress).unwrap();
        let boards: Vec<Board> =
            (0..ranking.count()).map(|rank| ranking.unrank(rank).unwrap()).collect();
        let mut uncertain_cells = 0;
        for announce in [Announce::Sinkings, Announce::Lengths, Announce::All].repeat(20) {
            let truth = &boards[rng.index(boards.len())];
            let mut targets: Vec<Cell> = size.cells().collect();
            rng.shuffle(&mut targets);
            let mut game = Game::new(&rules).announcing(announce);
            let mut fitting: Vec<&Board> = boards.iter().collect();
            for target in targets {
                let shot = game.answer(truth, target);
                fitting.retain(|board| game.answer(board, target) == shot);
                game.fire(shot).unwrap();

                let fired = || game.shots().iter().map(|shot| shot.cell);
                let certain: Vec<Cell> = fired()
                    .filter(|&cell| fitting.iter().all(|board| is_sunk_on(board, &game, cell)))
                    .collect();
                assert_eq!(game.sunk_cells(&progress), certain, "{:?}", game.shots());
                let truly_sunk = fired().filter(|&cell| is_sunk_on(truth, &game, cell));
                uncertain_cells += truly_sunk.count() - certain.len();
            }
        }
        assert!(uncertain_cells > 0);
    }
}
