//! A quick test of whether a board fits a game.

use super::{Game, Outcome};
use crate::Placement;

/// Stands for a placement that contradicts a shot. It is more than the hits of any game.
const CONTRADICTED: u16 = u16::MAX;

/// [`Game::fits`] for many boards, at one table lookup for each ship.
///
/// ```
/// use fleetgen_core::{Cell, Game, Outcome, Rules, Sampler, Seed, Shot, ShotFilter};
///
/// let mut game = Game::new(&Rules::classic());
/// game.fire(Shot { cell: Cell { x: 0, y: 0 }, outcome: Outcome::Miss })?;
/// let filter = ShotFilter::new(&game);
/// for board in Sampler::uniform(game.rules())?.boards(Seed(7)).take(100) {
///     assert_eq!(filter.fits(board.placements()), board.cells()[0] == 0);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct ShotFilter {
    /// For each ship and each placement code, how many hits the ship lies on, or [`CONTRADICTED`].
    hits_covered: Vec<[u16; Placement::CODES]>,
    hits: usize,
}

impl ShotFilter {
    /// Prepares the tables for a game.
    pub fn new(game: &Game) -> Self {
        let rules = game.rules();
        let mut hits_covered = vec![[CONTRADICTED; Placement::CODES]; rules.ships().len()];
        for (ship, table) in rules.ships().iter().zip(&mut hits_covered) {
            let placements = rules.size().placements(ship.length);
            for placement in placements.filter(|&placement| game.allows(ship, placement)) {
                let shots = placement.cells(ship.length).filter_map(|cell| game.shot_at(cell));
                table[placement.code()] = shots.count() as u16;
            }
        }
        let hits = game.shots().iter().filter(|shot| shot.outcome != Outcome::Miss).count();
        Self { hits_covered, hits }
    }

    /// Whether a legal board of the game's rules would have given every answer of the game.
    #[inline]
    pub fn fits(&self, board: &[Placement]) -> bool {
        // The ships of a legal board never overlap, so no hit is counted twice.
        let ships = self.hits_covered.iter().zip(board);
        let covered = ships.map(|(table, placement)| usize::from(table[placement.code()]));
        covered.sum::<usize>() == self.hits
    }
}
