//! Finds out from a file's own boards what its numbers mean: the order of its bare pairs, and
//! whether it counts from 0 or from 1.
//!
//! One board often proves neither, so boards are held back until a later one does.

use fleetgen_core::{Fleet, Rules, Size, Spacing};

use super::spot::Spot;
use super::stream::Take;
use super::{Clues, Location, Pairs, Parser, Sketch, StreamError, TextBoard};
use crate::{Origin, TableError};

/// The most boards that are held back.
const MAX_HELD: usize = 1000;

/// Passes boards to the caller once their numbering is known.
pub(super) struct Numbering<'a, 'b, E> {
    clues: &'a Clues,
    take: &'a mut Take<'b, E>,
    order: Option<Pairs>,
    /// The origin to apply. It is `None` while the boards have yet to prove it.
    origin: Option<Origin>,
    held: Vec<(Location, Sketch)>,
    /// False once a board has been passed on. Every later one is then read in the same way.
    is_holding: bool,
    /// The size that the latest board showed.
    pub shown_size: Option<Size>,
}

impl<'a, 'b, E> Numbering<'a, 'b, E> {
    pub fn new(clues: &'a Clues, take: &'a mut Take<'b, E>) -> Self {
        let origin = Some(Origin::Zero);
        Self {
            clues,
            take,
            order: None,
            origin,
            held: Vec::new(),
            is_holding: true,
            shown_size: None,
        }
    }

    /// Makes the boards prove their origin, unless the user gave it. Call this before the first.
    pub fn require_origin(&mut self) {
        if self.clues.hints.table.origin.is_none() {
            self.origin = None;
        }
    }

    /// Passes on a grid of numbers, which has no numbering of its own.
    pub fn push_cells(
        &mut self,
        at: Location,
        size: Size,
        cells: &[u8],
    ) -> Result<(), StreamError<E>> {
        self.push_whole(at, TextBoard::Cells(size, cells))?;
        self.shown_size = Some(size);
        Ok(())
    }

    /// Passes on a record as it is, after any boards that are held back.
    pub fn push_whole(
        &mut self,
        at: Location,
        record: TextBoard<'_>,
    ) -> Result<(), StreamError<E>> {
        self.release()?;
        (self.take)(at, record).map_err(StreamError::Caller)
    }

    pub fn push(&mut self, at: Location, sketch: Sketch) -> Result<(), StreamError<E>> {
        if !self.is_holding {
            return self.give(at, sketch);
        }
        let size = self.clues.size_or(sketch.size());
        self.origin = self.origin.or_else(|| proved_origin(&sketch, size));
        self.held.push((at, sketch));
        let is_order_open = self.order.is_none() && may_prove_order(&self.held[0].1, self.clues);
        if let Some(origin) = self.origin.filter(|_| is_order_open) {
            self.order = proved_order(&self.held[self.held.len() - 1].1, origin, self.clues);
        }
        let is_known = self.origin.is_some() && (self.order.is_some() || !is_order_open);
        if is_known || self.held.len() == MAX_HELD { self.release() } else { Ok(()) }
    }

    /// Passes on the boards that are held back. Pairs whose order is still open stay bare.
    pub fn release(&mut self) -> Result<(), StreamError<E>> {
        for (at, sketch) in std::mem::take(&mut self.held) {
            self.is_holding = false;
            self.give(at, sketch)?;
        }
        Ok(())
    }

    fn give(&mut self, at: Location, mut sketch: Sketch) -> Result<(), StreamError<E>> {
        let origin = match self.origin {
            Some(origin) => origin,
            // Without a 0, a board that is legal from 0 is also legal from 1.
            None if self.clues.hints.only_legality => Origin::One,
            None => return Err(StreamError::Record(None, TableError::UnknownOrigin.into())),
        };
        let order = self.order;
        let ordered = |spot: Spot| order.map_or(spot, |order| spot.in_order(order));
        sketch.map_spots(&|spot| ordered(spot).counted_from(origin.first()));
        self.shown_size = sketch.likely_size();
        (self.take)(at, TextBoard::Sketch(&sketch)).map_err(StreamError::Caller)
    }
}

/// A 0 proves that the numbers start at 0, and the length of a side that they start at 1.
fn proved_origin(sketch: &Sketch, size: Size) -> Option<Origin> {
    let width = size.width() as i64;
    let height = size.height() as i64;
    let proof = |spot: &Spot| match *spot {
        Spot::Numbered([0, _] | [_, 0]) | Spot::Bare([0, _] | [_, 0]) | Spot::Index(0) => {
            Some(Origin::Zero)
        }
        Spot::Numbered([x, y]) => (x == width || y == height).then_some(Origin::One),
        Spot::Bare(pair) => pair.contains(&width.max(height)).then_some(Origin::One),
        Spot::Index(index) => (index == width * height).then_some(Origin::One),
        Spot::Named(_) => None,
    };
    let has_only_names = !sketch.any_spot(&|spot| !matches!(spot, Spot::Named(_)));
    let is_proved = |&origin: &Origin| sketch.any_spot(&|spot| proof(spot) == Some(origin));
    [Origin::Zero, Origin::One].into_iter().find(|origin| has_only_names || is_proved(origin))
}

/// True if boards like this one can be legal in only one order of their bare pairs. Without
/// directions, swapping the pairs of a square board always gives another legal board.
pub(super) fn may_prove_order(sketch: &Sketch, clues: &Clues) -> bool {
    let size = clues.size_or(sketch.size());
    let inner = if let Sketch::Sized(_, inner) = sketch { inner } else { sketch };
    let has_directions =
        matches!(inner, Sketch::Ships(ships) if ships.iter().any(|ship| ship.heading.is_some()));
    sketch.has_bare_pairs() && (has_directions || size.width() != size.height())
}

/// The order of pairs under which a board is legal, if there is exactly one.
fn proved_order(sketch: &Sketch, origin: Origin, clues: &Clues) -> Option<Pairs> {
    let fleet = clues.fleet.clone().or_else(|| Fleet::new(sketch.ships(&clues.hints)).ok())?;
    let rules = Rules::new(clues.size_or(sketch.size()), fleet, Spacing::Touch).ok()?;
    let mut parser = Parser::with_hints(&rules, &clues.hints);
    let mut sketch = sketch.clone();
    sketch.map_spots(&|spot| spot.counted_from(origin.first()));
    let mut legal = Pairs::ALL.iter().filter(|&&order| parser.lay_out(&sketch, order).is_ok());
    legal.next().copied().filter(|_| legal.next().is_none())
}
