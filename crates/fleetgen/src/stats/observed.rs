//! Everything that is kept of a dataset while it is read. None of it grows without bound.

use fleetgen_archive::Reservoir;
use fleetgen_core::random::{Purpose, Rng};
use fleetgen_core::{Batch, Fleet, Game, Placement, Rules, Seed, Ship, Spacing, Tally};
use fleetgen_dataset::Chunk;
use fleetgen_import::Detail;

use super::pairs::{Contacts, FleetBounds, most_compared};
use super::repeats::RepeatCounter;

type Random = Box<dyn FnMut() -> u64 + Send>;

pub(super) struct Observer {
    game: Game,
    detail: Detail,
    tally: Tally,
    repeats: RepeatCounter,
    bounds: FleetBounds,
    contacts: Contacts,
    sample: Reservoir<Box<[Placement]>, Random>,
}

/// The measures of a whole dataset.
pub(super) struct Observed {
    /// Its game. Ships that the files do not tell apart are of one kind in it.
    pub game: Game,
    pub detail: Detail,
    pub tally: Tally,
    pub repeats: RepeatCounter,
    /// The contacts of ships. They are counted only where the rules let ships touch.
    pub contacts: Contacts,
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
            tally: Tally::new(rules),
            repeats: RepeatCounter::new(),
            bounds: FleetBounds::new(rules),
            contacts: Contacts::default(),
            sample: Reservoir::new(most_compared(rules), Box::new(move || rng.word())),
        }
    }

    pub fn record(&mut self, chunk: &Chunk) {
        self.detail = self.detail.min(chunk.detail);
        for (number, board) in (self.tally.boards() as u64..).zip(chunk.boards.iter()) {
            self.tally.record(board);
            self.repeats.record(board);
            if number == self.sample.wanted() {
                self.sample.keep(board.into());
            }
        }
        if self.game.rules().spacing() == Spacing::Touch {
            let Contacts { at_sides, anywhere } = self.bounds.contacts(&chunk.boards);
            self.contacts.at_sides += at_sides;
            self.contacts.anywhere += anywhere;
        }
    }

    pub fn finish(self) -> Observed {
        let Self { mut game, detail, mut tally, repeats, contacts, .. } = self;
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
        Observed { game, detail, tally, repeats, contacts, sample }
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
