//! What a player must do.

use std::num::NonZeroUsize;

use fleetgen_core::Progress;
use fleetgen_core::random::Rng;

use crate::{Foul, View, Views};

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

    /// The most games that it moves in with one call, if it plays in batches. A contest then calls
    /// only [`Strategy::choose_many`], and never [`Strategy::begin`].
    fn games_at_once(&self) -> Option<NonZeroUsize> {
        None
    }

    /// The next cell in each of several games, in their order. A move can fail in its own game alone.
    fn choose_many(
        &mut self,
        views: &Views,
        progress: &Progress,
    ) -> Result<Vec<Result<usize, Foul>>, Foul> {
        Ok(views.iter().map(|view| self.choose(view, progress)).collect())
    }

    /// Ends a series of games. Call it once, after the last game and before trusting the scores.
    ///
    /// A [`Bot`](crate::Bot) fails here if it wrote more answers than it was asked for.
    fn finish(&mut self) -> Result<(), Foul> {
        Ok(())
    }
}
