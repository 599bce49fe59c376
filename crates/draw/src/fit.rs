//! A fitted prior, as a picture.

use fleetgen_core::{Fit, Rules};

use crate::Scale;
use crate::panel::{self, Panel};

/// The wanted occupancy beside the fitted one, on one scale of colours, as SVG.
pub fn svg(rules: &Rules, fit: &Fit) -> String {
    let largest = fit.wanted.iter().chain(&fit.fitted).flatten().copied().fold(0.0, f64::max);
    let panels = [
        Panel::new("Wanted occupancy, %", &fit.wanted, Scale::Amount, 0.0..=largest),
        Panel::new("Fitted occupancy, %", &fit.fitted, Scale::Amount, 0.0..=largest),
    ];
    panel::page(&format!("Prior: {rules}"), &[fit.to_string()], &panels)
}
