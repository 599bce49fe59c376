//! A prior that is fitted to an occupancy, and the report of how close it came.

use super::ascent::{Ascended, FitTarget};
use super::{Prior, PriorError, checked_size, rows};
use crate::{Basis, Cell, Error, Game, Progress, Rules, Tally, expected};

/// A cell whose share is within this of the wanted one is matched.
const MATCHED: f64 = 0.002;

/// A fit that samples can miss by this much where some prior would match.
const SAMPLED_FIT_NOISE: f64 = 0.01;

/// How well a fitted prior gives the wanted occupancy. It displays as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum FitQuality {
    /// Every cell is within 0.002.
    Matched,
    /// Every cell is as close as the number of boards, given or sampled, can tell.
    WithinNoise,
    /// No prior can match, and this one is the nearest.
    Unmatched,
}

impl std::fmt::Display for FitQuality {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::Matched => "The prior matches every cell.",
            Self::WithinNoise => "The prior is as close as this number of boards can tell.",
            Self::Unmatched => "No prior can match this occupancy; this one is the nearest found.",
        })
    }
}

/// A fitted prior, with how close it came. It displays as a report of two sentences.
///
/// ```
/// use fleetgen_core::{Fit, FitQuality, Progress, Rules, Spacing};
///
/// let rules = Rules::new("3x1".parse()?, "2".parse()?, Spacing::Touch)?;
/// let fit = Fit::new(&rules, &[vec![75.0, 100.0, 25.0]], None, &Progress::new())?;
/// assert_eq!(fit.quality, FitQuality::Matched);
/// assert!((fit.fitted[0][0] - 0.75).abs() < 0.002);
/// # Ok::<(), fleetgen_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fit {
    /// The prior.
    pub prior: Prior,
    /// The wanted share of boards with a ship on each cell, as rows.
    pub wanted: Vec<Vec<f64>>,
    /// Those shares under the prior.
    pub fitted: Vec<Vec<f64>>,
    /// Whether the fitted shares are exact.
    pub basis: Basis,
    /// The cell whose fitted share is furthest from the wanted one.
    pub worst_cell: Cell,
    /// The distance between those two shares.
    pub worst_gap: f64,
    /// Whether that is a match.
    pub quality: FitQuality,
}

impl Fit {
    /// Fits a prior to rows of counts or shares by cell, on any scale.
    ///
    /// `boards` is the number of boards that were counted, if it is known: the fewer they are, the
    /// more even the weights stay. A cell with 0 becomes an island, unless the boards are so few
    /// that this could be chance.
    pub fn new(
        rules: &Rules,
        occupancy: &[Vec<f64>],
        boards: Option<u64>,
        progress: &Progress,
    ) -> Result<Self, Error> {
        let size = checked_size(occupancy)?;
        if size != rules.size() {
            return Err(PriorError::WrongSize { grid: size, board: rules.size() }.into());
        }
        let boards = boards.map_or(f64::INFINITY, |boards| boards.max(1) as f64);
        let target = FitTarget::new(rules, &occupancy.concat(), boards);
        let Ascended { prior, was_sampled } = target.fit(progress)?;

        let (tally, basis) = expected(&Game::new(rules).with_prior(prior.clone())?, progress)?;
        let fitted = tally.shares();
        let wanted = &target.wanted;
        let gap = |cell: usize| (wanted[cell] - fitted[cell]).abs();
        let cells = || 0..size.area();
        let worst =
            cells().fold(0, |worst, cell| if gap(cell) > gap(worst) { cell } else { worst });
        let samples = match basis {
            Basis::Exact { .. } => f64::INFINITY,
            Basis::Sampled { samples, .. } => samples as f64,
        };
        let allowance = if was_sampled { SAMPLED_FIT_NOISE } else { MATCHED };
        let is_noise = |cell: usize| {
            let variance = wanted[cell].max(fitted[cell]) * (1.0 / boards + 1.0 / samples);
            gap(cell) <= allowance + 4.0 * variance.sqrt()
        };
        let quality = if gap(worst) <= MATCHED {
            FitQuality::Matched
        } else if cells().all(is_noise) {
            FitQuality::WithinNoise
        } else {
            FitQuality::Unmatched
        };
        Ok(Self {
            prior,
            wanted: rows(size, wanted),
            fitted: rows(size, &fitted),
            basis,
            worst_cell: size.cell(worst),
            worst_gap: gap(worst),
            quality,
        })
    }

    /// Fits a prior to the boards of a tally.
    pub fn of_tally(tally: &Tally, progress: &Progress) -> Result<Self, Error> {
        let occupancy = rows(tally.rules().size(), &tally.shares());
        Self::new(tally.rules(), &occupancy, tally.boards().try_into().ok(), progress)
    }
}

impl std::fmt::Display for Fit {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { quality, worst_cell, worst_gap, .. } = self;
        write!(f, "{quality} The furthest cell is {worst_cell}, off by {worst_gap:.4}.")
    }
}
