//! Many games of one strategy, with one call for a shot in each.

use std::ops::ControlFlow;
use std::sync::Arc;

use fleetgen_core::{Placement, Progress};

use crate::{Foul, Referee, Strategy, View};

#[derive(Clone)]
struct OpenGame {
    number: u64,
    referee: Referee,
}

/// What a player knows in each of several games. A clone is cheap, and later shots do not change it.
#[derive(Clone, Default)]
pub struct Views(Arc<Vec<OpenGame>>);

impl Views {
    /// The view of each game.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &View> {
        self.0.iter().map(|game| game.referee.view())
    }

    /// The view of one game, by its row among these.
    pub fn get(&self, row: usize) -> Option<&View> {
        Some(self.0.get(row)?.referee.view())
    }

    /// The number of each game.
    pub fn games(&self) -> impl ExactSizeIterator<Item = u64> {
        self.0.iter().map(|game| game.number)
    }
}

impl Referee {
    /// Has a strategy play numbered boards, up to [`Strategy::games_at_once`] at a time, under the
    /// terms of this referee. Each game goes to `ended` when it is won or fails, which may be out of
    /// order. If `ended` breaks, the other open games are abandoned.
    pub fn play_together<'a>(
        &self,
        strategy: &mut dyn Strategy,
        mut boards: impl Iterator<Item = (u64, &'a [Placement])>,
        progress: &Progress,
        mut ended: impl FnMut(u64, &Self, Result<(), Foul>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let most_open = strategy.games_at_once().map_or(1, usize::from);
        let mut views = Views::default();
        loop {
            let open = Arc::make_mut(&mut views.0);
            for (number, board) in boards.by_ref().take(most_open - open.len()) {
                let mut referee = self.clone();
                referee.restart(board);
                open.push(OpenGame { number, referee });
            }
            if open.is_empty() {
                return ControlFlow::Continue(());
            }
            let mut cells = shots_of(strategy, &views, progress).into_iter();
            let mut flow = ControlFlow::Continue(());
            Arc::make_mut(&mut views.0).retain_mut(|OpenGame { number, referee }| {
                let cell = cells.next().expect("a strategy gives a cell for each game");
                let result =
                    cell.and_then(|cell| referee.fire(cell)).and_then(|_| referee.check_limit());
                let goes_on = result.is_ok() && !referee.is_over();
                // Only the first failure is reported, and games won at the same step still count.
                if !goes_on && (flow.is_continue() || result.is_ok()) {
                    let is_stopped = ended(*number, referee, result).is_break();
                    flow = if is_stopped { ControlFlow::Break(()) } else { flow };
                }
                goes_on
            });
            flow?;
        }
    }
}

/// The strategy's shot in each game. If the whole call fails, every game fails.
fn shots_of(
    strategy: &mut dyn Strategy,
    views: &Views,
    progress: &Progress,
) -> Vec<Result<usize, Foul>> {
    let checked = progress.check().map_err(Foul::from);
    checked.and_then(|()| strategy.choose_many(views, progress)).unwrap_or_else(|foul| {
        let message = foul.to_string();
        let copies = (1..views.0.len()).map(|_| Err(Foul::Own(message.clone().into())));
        std::iter::once(Err(foul)).chain(copies).collect()
    })
}
