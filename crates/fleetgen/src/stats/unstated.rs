//! The parts of the rules that files without a manifest leave open, as their boards show them.

use fleetgen_core::{Batch, Draw, Game, Progress, Rules, Sampler, Seed, Size, Spacing};

use super::observed::Observed;
use crate::error::{Error, SettingsError};

/// Boards show stricter rules if the chance that they would all keep those by luck is below this.
const MOST_LUCK: f64 = 1e-9;

/// The uniform boards from which that chance is estimated.
const TRIALS: u64 = 4000;

/// Whether so many boards, uniform under the assumed rules, could not all keep stricter rules by luck.
fn is_beyond_luck(observed: &Observed, stricter: &Rules, progress: &Progress) -> bool {
    let assumed = observed.game.rules();
    let Ok(sampler) = Sampler::new(&observed.game, Draw::Uniform, progress) else { return false };
    let trials = if sampler.is_slow() { TRIALS / 20 } else { TRIALS };
    let mut boards = Batch::new(assumed);
    if sampler.fill(Seed(0), 0..trials, &mut boards, progress).is_err() {
        return false;
    }
    let keeping = boards.iter().filter(|board| stricter.check(board).is_ok()).count();
    // One more than was seen keeps the estimate above 0.
    let share = ((keeping + 1) as f64 / trials as f64).min(1.0);
    share.powf(observed.tally.boards() as f64) < MOST_LUCK
}

/// The strictest spacing that the boards show, if it is stricter than the one assumed.
pub(super) fn shown_spacing(observed: &Observed, progress: &Progress) -> Option<Game> {
    let assumed = observed.game.rules();
    let kept = match observed.contacts {
        _ if assumed.spacing() != Spacing::Touch || !observed.game.shots().is_empty() => {
            return None;
        }
        contacts if contacts.anywhere == 0 => Spacing::Apart,
        contacts if contacts.at_sides == 0 => Spacing::Corners,
        _ => return None,
    };
    let stricter = Rules::new(assumed.size(), assumed.fleet().clone(), kept).ok()?;
    is_beyond_luck(observed, &stricter, progress).then(|| stricter.into())
}

/// Fails if the boards leave the last rows or columns of the assumed size empty, beyond luck. They
/// are then either smaller or biased, and only the user can know which.
pub(super) fn check_size(observed: &Observed, progress: &Progress) -> Result<(), Error> {
    let rules = observed.game.rules();
    let assumed = rules.size();
    let occupied =
        assumed.cells().zip(observed.tally.occupancy()).filter(|&(_, boards)| boards > 0);
    let cells: Vec<_> = occupied.map(|(cell, _)| cell).collect();
    let width = cells.iter().map(|cell| usize::from(cell.x) + 1).max().unwrap_or(1);
    let height = cells.iter().map(|cell| usize::from(cell.y) + 1).max().unwrap_or(1);
    let used = Size::new(width, height)?;
    let smaller = Rules::new(used, rules.fleet().clone(), rules.spacing())?;
    if used != assumed && is_beyond_luck(observed, &smaller, progress) {
        return Err(SettingsError::UnknownSize { used, assumed }.into());
    }
    Ok(())
}
