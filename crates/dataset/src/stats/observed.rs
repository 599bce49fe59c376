//! Everything that is kept of a dataset while it is read. None of it grows without bound.

use fleetgen_archive::Reservoir;
use fleetgen_core::random::{Purpose, Rng};
use fleetgen_core::{Batch, Fleet, Game, Placement, Rules, Seed, Ship, Spacing, Split, Tally};
use fleetgen_import::Detail;

use super::pairs::{Hulls, most_compared};
use super::repeats::RepeatCounter;
use crate::read::Boards;

type Random = Box<dyn FnMut() -> u64 + Send>;

pub(super) struct Observer {
    game: Game,
    detail: Detail,
    share: f64,
    tally: Tally,
    repeats: RepeatCounter,
    hulls: Hulls,
    touching: u64,
    sample: Reservoir<Box<[Placement]>, Random>,
}

/// What a dataset came to.
pub(super) struct Observed {
    /// Its game. Ships that the files do not tell apart are of one kind in it.
    pub game: Game,
    pub detail: Detail,
    /// The share of all boards that its smallest split has, or 1 if it states none.
    pub share: f64,
    pub tally: Tally,
    pub repeats: RepeatCounter,
    /// The boards on which ships meet at a side.
    pub touching: u64,
    /// A uniform sample of its boards, which is all of them if they are few.
    pub sample: Batch,
}

impl Observer {
    pub fn new(game: &Game) -> Self {
        let rules = game.rules();
        let mut rng = Rng::new(Seed(0), Purpose::Sample, 0);
        Self {
            game: game.clone(),
            detail: Detail::Names,
            share: 1.0,
            tally: Tally::new(rules),
            repeats: RepeatCounter::new(),
            hulls: Hulls::new(rules),
            touching: 0,
            sample: Reservoir::new(most_compared(rules), Box::new(move || rng.word())),
        }
    }

    pub fn record(&mut self, Boards { batch, detail, provenance, .. }: Boards<'_>) {
        self.share = self.share.min(provenance.split.map_or(1.0, Split::share));
        self.detail = self.detail.min(detail);
        for (number, board) in (self.tally.boards() as u64..).zip(batch.iter()) {
            self.tally.record(board);
            self.repeats.record(board);
            if number == self.sample.wanted() {
                self.sample.keep(board.into());
            }
        }
        if self.game.rules().spacing() == Spacing::Touch {
            self.touching += self.hulls.touching(batch);
        }
    }

    pub fn finish(self) -> Observed {
        let Self { mut game, detail, share, mut tally, repeats, touching, .. } = self;
        let is_vague = detail < Detail::Names && game.shots().is_empty();
        if let Some(rules) = by_length(game.rules()).filter(|_| is_vague) {
            tally = tally.merged(&rules);
            game = rules.into();
        }
        let mut sample = Batch::new(game.rules());
        for mut board in self.sample.into_items() {
            game.rules().fleet().normalize(&mut board);
            sample.push(&board);
        }
        Observed { game, detail, share, tally, repeats, touching, sample }
    }
}

/// The same rules with one kind of ship for each length, named as in `Cruiser or Submarine`.
fn by_length(rules: &Rules) -> Option<Rules> {
    let merged = |ship: &Ship| {
        let kinds = rules.fleet().kinds().iter().filter(|kind| kind.ship.length == ship.length);
        Ship::named(
            kinds.map(|kind| &*kind.ship.name).collect::<Vec<_>>().join(" or "),
            ship.length,
        )
    };
    let unnamed = |ship: &Ship| Ship::unnamed(ship.length);
    let fleet = Fleet::new(rules.ships().iter().map(merged).collect())
        .or_else(|_| Fleet::new(rules.ships().iter().map(unnamed).collect()));
    Rules::new(rules.size(), fleet.ok()?, rules.spacing()).ok()
}
