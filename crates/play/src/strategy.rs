//! What a player must do.

use fleetgen_core::Progress;
use fleetgen_core::random::Rng;

use crate::{Foul, View};

/// A way of choosing shots. It plays one game at a time, and is asked for each shot in turn.
///
/// ```
/// use fleetgen_core::{Announce, Progress, Rules, Sampler, Seed};
/// use fleetgen_play::{Foul, Referee, Strategy, View};
///
/// struct InReadingOrder;
///
/// impl Strategy for InReadingOrder {
///     fn choose(&mut self, view: &View, _: &Progress) -> Result<usize, Foul> {
///         Ok(view.shots().len())
///     }
/// }
///
/// let board = Sampler::uniform(&Rules::classic())?.boards(Seed(7)).next().unwrap();
/// let mut referee = Referee::new(&board, Announce::Names);
/// referee.play_out(&mut InReadingOrder, Seed(7), 0, &Progress::new())?;
/// let last_ship_cell = board.cells().iter().rposition(|&ship| ship > 0).unwrap();
/// assert_eq!(referee.view().shots().len(), last_ship_cell + 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Strategy {
    /// Prepares for a game, given its number and a generator that is the game's own.
    fn begin(&mut self, _game: u64, _rng: Rng) {}

    /// The next cell to fire at, as `y * width + x`.
    fn choose(&mut self, view: &View, progress: &Progress) -> Result<usize, Foul>;

    /// Ends a series of games. Call it once, after the last game and before trusting the scores.
    ///
    /// A [`Bot`](crate::Bot) fails here if it wrote more answers than it was asked for.
    fn finish(&mut self) -> Result<(), Foul> {
        Ok(())
    }
}
