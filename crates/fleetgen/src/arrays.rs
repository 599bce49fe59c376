//! Boards and positions straight into memory.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use fleetgen_core::{Batch, Progress, Rules, Sampler, Seed};
use fleetgen_dataset::SpecError;
use fleetgen_import::Parser;
use fleetgen_play::{PositionBatch, PositionSampler};
use fleetgen_queue::Workers;

use crate::error::Error;

/// Fills `cells` with as many boards as it holds, laid out as in `.npy`, from board `start` of a seed's stream.
pub fn fill_cells(
    sampler: &Sampler,
    seed: Seed,
    start: u64,
    cells: &mut [u8],
    workers: Workers,
    progress: &Progress,
) -> Result<(), Error> {
    let rules = sampler.rules();
    let piece_boards = if sampler.is_slow() { 16 } else { 8192 };
    let area = rules.size().area();
    start.checked_add((cells.len() / area) as u64).ok_or(SpecError::TooLarge)?;
    let pieces: Vec<Mutex<&mut [u8]>> =
        cells.chunks_mut(piece_boards * area).map(Mutex::new).collect();
    let worker = || {
        let mut batch = Batch::new(rules);
        let pieces = &pieces;
        move |piece: u64, _: &mut ()| {
            let mut cells = pieces[piece as usize].lock().unwrap_or_else(PoisonError::into_inner);
            let first = start + piece * piece_boards as u64;
            sampler.fill(seed, first..first + (cells.len() / area) as u64, &mut batch, progress)?;
            batch.paint(rules, &mut cells);
            Ok(())
        }
    };
    workers.ordered(0..pieces.len() as u64, worker, |()| Ok(()))
}

/// The boards that have these cells, laid out as in `.npy`. It fails unless each is legal.
pub fn boards_of_cells(rules: &Rules, cells: &[u8]) -> Result<Batch, Error> {
    let mut parser = Parser::new(rules);
    let mut boards = Batch::new(rules);
    let wrong = |cause| fleetgen_dataset::Error::Record { place: "the board".into(), cause };
    for board in cells.chunks(rules.size().area()) {
        boards.push(parser.read_any_cells(board).map_err(wrong)?);
    }
    Ok(boards)
}

/// Gives a range of a seed's stream of positions to `take`, in order, a batch at a time.
pub fn sample_positions(
    sampler: &PositionSampler,
    seed: Seed,
    range: Range<u64>,
    workers: Workers,
    progress: &Progress,
    mut take: impl FnMut(&PositionBatch) + Send,
) -> Result<(), Error> {
    let positions = range.end.saturating_sub(range.start);
    let piece_positions = sampler.piece();
    let edge = |piece: u64| range.start + piece.saturating_mul(piece_positions).min(positions);
    let worker = || {
        |piece, batch: &mut PositionBatch| {
            Ok(sampler.fill(seed, edge(piece)..edge(piece + 1), batch, progress)?)
        }
    };
    workers.ordered(0..positions.div_ceil(piece_positions), worker, |batch| {
        take(batch);
        Ok(())
    })
}
