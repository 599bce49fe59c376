//! Answers to positions, and the odds of positions.

use std::path::PathBuf;

use fleetgen::{Error, Heatmap, Judgement};
use pyo3::prelude::*;
use serde_json::Value;

use crate::arguments::{Arguments, Plain};
use crate::games::refused;

fn as_json(positions: &Bound<'_, PyAny>) -> PyResult<Vec<Value>> {
    pythonize::depythonize(positions)
        .map_err(|cause| refused(format!("a position is not valid: {cause}")))
}

#[pyfunction]
pub fn judge(positions: Bound<'_, PyAny>, arguments: Arguments) -> PyResult<Plain<Vec<Judgement>>> {
    let json = as_json(&positions)?;
    arguments.run(positions.py(), |settings, progress| {
        settings.judge_positions(json, progress).map(Plain)
    })
}

#[pyfunction]
pub fn judge_files(
    py: Python<'_>,
    paths: Vec<PathBuf>,
    arguments: Arguments,
) -> PyResult<Plain<Vec<Judgement>>> {
    arguments.reading(paths).run(py, |settings, progress| {
        let mut all = Vec::new();
        settings.judge(progress, |judgement| {
            all.push(judgement);
            Ok::<_, Error>(())
        })?;
        Ok(Plain(all))
    })
}

#[pyfunction]
pub fn position_heatmaps(
    positions: Bound<'_, PyAny>,
    arguments: Arguments,
) -> PyResult<Plain<Vec<Heatmap>>> {
    let json = as_json(&positions)?;
    arguments.run(positions.py(), |settings, progress| {
        settings.position_heatmaps(json, progress).map(Plain)
    })
}
