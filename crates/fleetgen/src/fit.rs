//! The command `fit`: the prior whose boards have the occupancy of some others.

use std::ops::ControlFlow;
use std::path::Path;

use fleetgen_archive::write_whole;
use fleetgen_core::{Basis, Fit, FitQuality, Prior, Progress, Rules, Tally};
use fleetgen_dataset::{Amount, FleetGuess, Reader};
use npyz::{WriteOptions, WriterBuilder};
use serde::Serialize;

use crate::error::{Error, SettingsError};
use crate::settings::Settings;

/// A fitted prior, and how close it came. It serializes as the JSON of `fit --json`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct FitReport {
    /// The weights, as rows.
    pub prior: Prior,
    /// The rules that it was fitted under.
    pub rules: Rules,
    /// The number of boards that it was fitted to, if that is known.
    pub boards: Option<u64>,
    /// The wanted share of boards with a ship on each cell, as rows.
    pub wanted: Vec<Vec<f64>>,
    /// Those shares under the prior.
    pub fitted: Vec<Vec<f64>>,
    /// Whether the fitted shares are exact, and not from a sample.
    pub exact: bool,
    /// The name of the cell whose fitted share is furthest from the wanted one.
    pub worst_cell: String,
    /// The distance between those two shares.
    pub worst_gap: f64,
    /// Whether that is a match.
    pub quality: FitQuality,
}

/// Makes the bytes of one kind of output file.
type Render = fn(&Rules, &Fit) -> Vec<u8>;

impl Settings {
    /// Fits a prior to the boards of the files, or to the occupancy. It writes any output file.
    ///
    /// With an occupancy, `boards` may say how many boards were counted.
    pub fn fit(&self, progress: &Progress) -> Result<FitReport, Error> {
        let render = self.output_file().map(renderer).transpose()?;
        self.check_files()?;
        let (rules, boards, fit) = match (&self.occupancy, &self.files[..]) {
            (Some(grid), []) => {
                let rules = self.rules()?;
                let boards = self.boards.map(Amount::at_most);
                let fit = Fit::new(&rules, &grid.occupancy(rules.size())?, boards, progress)?;
                (rules, boards, fit)
            }
            (None, [_, ..]) => {
                let tally = self.tally(progress)?;
                (
                    tally.rules().clone(),
                    Some(tally.boards() as u64),
                    Fit::of_tally(&tally, progress)?,
                )
            }
            _ => return Err(SettingsError::FilesOrOccupancy.into()),
        };
        if let Some((path, render)) = self.output_file().zip(render) {
            write_whole(path, self.force, &render(&rules, &fit))?;
        }
        let Fit { prior, wanted, fitted, basis, worst_cell, worst_gap, quality, .. } = fit;
        let exact = matches!(basis, Basis::Exact { .. });
        let worst_cell = worst_cell.to_string();
        Ok(FitReport {
            prior,
            rules,
            boards,
            wanted,
            fitted,
            exact,
            worst_cell,
            worst_gap,
            quality,
        })
    }

    fn tally(&self, progress: &Progress) -> Result<Tally, Error> {
        let catalog = self.catalog_to_measure(FleetGuess::Any, progress)?;
        let reader = Reader::new(catalog, self.split, progress)?;
        reader.check_size_is_known()?;
        let mut tally = Tally::new(reader.rules());
        reader.read(0..u64::MAX, progress, |chunk| {
            chunk.boards.iter().for_each(|board| tally.record(board));
            ControlFlow::Continue(())
        })?;
        if tally.boards() == 0 { Err(reader.no_boards().into()) } else { Ok(tally) }
    }
}

/// A prior as JSON, with each row on a line of its own.
pub fn prior_json(prior: &Prior) -> String {
    let rows: Vec<String> = prior.rows().map(|row| serde_json::json!(row).to_string()).collect();
    format!("[{}]", rows.join(",\n "))
}

fn renderer(path: &Path) -> Result<Render, SettingsError> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    Ok(match &*extension {
        "json" => |_, fit| (prior_json(&fit.prior) + "\n").into(),
        "csv" => |_, fit| csv(&fit.prior).into(),
        "npy" => |_, fit| npy(&fit.prior).expect("writing to memory cannot fail"),
        "svg" => |rules, fit| fleetgen_draw::fit::svg(rules, fit).into(),
        _ => return Err(SettingsError::PriorName(path.into())),
    })
}

fn csv(prior: &Prior) -> String {
    let line = |row: &[u64]| row.iter().map(u64::to_string).collect::<Vec<_>>().join(",") + "\n";
    prior.rows().map(line).collect()
}

fn npy(prior: &Prior) -> std::io::Result<Vec<u8>> {
    let shape = [prior.size().height() as u64, prior.size().width() as u64];
    let mut bytes = Vec::new();
    let mut writer =
        WriteOptions::new().default_dtype().shape(&shape).writer(&mut bytes).begin_nd()?;
    writer.extend(prior.rows().flatten().map(|&weight| weight as f64))?;
    writer.finish()?;
    Ok(bytes)
}
