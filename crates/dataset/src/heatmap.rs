//! Odds in the form that the command line, Python and the pages all give out.

use fleetgen_core::{Basis, Odds};
use serde::Serialize;

/// The JSON of `heatmap`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Heatmap {
    /// Whether every board was counted.
    pub exact: bool,
    /// The number of boards that fit, if exact.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub boards: Option<u128>,
    /// The number of boards sampled, if not exact.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub samples: Option<u64>,
    /// Half the width of the widest 95% confidence interval of any cell, if not exact.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<f64>,
    /// The best next shot, such as `E5`, unless every ship is sunk.
    pub best_shot: Option<String>,
    /// The probability of a ship on each cell, as rows.
    pub probability: Vec<Vec<f64>>,
}

impl From<&Odds> for Heatmap {
    fn from(odds: &Odds) -> Self {
        let (boards, samples, error) = match odds.basis() {
            Basis::Exact { boards } => (Some(boards), None, None),
            Basis::Sampled { samples, margin } => (None, Some(samples), Some(margin)),
        };
        let (best_shot, probability) =
            (odds.best_shot().map(|cell| cell.to_string()), odds.rows().map(Vec::from).collect());
        Self { exact: boards.is_some(), boards, samples, error, best_shot, probability }
    }
}

impl Heatmap {
    /// What the probabilities rest on, in words.
    pub fn basis(&self) -> String {
        let (samples, error) =
            (crate::grouped(self.samples.unwrap_or(0)), 100.0 * self.error.unwrap_or(0.0));
        match self.boards {
            Some(1) => "Exact: 1 board fits".into(),
            Some(boards) => format!("Exact, over {} boards", crate::grouped(boards)),
            None => format!(
                "Estimated from {samples} uniform boards, each cell within {error:.2} points at 95% confidence"
            ),
        }
    }
}
