//! What the attacker knows.

use fleetgen_core::{Announce, Cell, Game, Outcome, Rules, Ship, Shot, Target};

/// What is known of one cell. Its number is its value in `seen`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Seen {
    /// It has not been shot.
    #[default]
    Unknown = 0,
    /// It is water.
    Miss = 1,
    /// It holds a ship.
    Hit = 2,
    /// The hit on it was announced as sinking a ship.
    Sunk = 3,
}

impl Seen {
    /// Whether a ship was struck there.
    pub fn is_struck(self) -> bool {
        matches!(self, Self::Hit | Self::Sunk)
    }

    /// The word that the defender says.
    pub fn name(self) -> &'static str {
        match self {
            Self::Unknown => "unknown",
            Self::Miss => "miss",
            Self::Hit => "hit",
            Self::Sunk => "sunk",
        }
    }
}

/// The defender's answer to a shot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Answer {
    /// A miss, a hit or a sinking.
    pub seen: Seen,
    /// What was said of the ship: its length under [`Announce::Lengths`], or else its number from
    /// 1, or 0 for nothing. Ships that share a name all have the number of the first of them.
    pub ship: u8,
}

impl Answer {
    pub(crate) const MISS: Self = Self { seen: Seen::Miss, ship: 0 };

    /// The answer to a shot that strikes a ship of some rules.
    pub(crate) fn to_strike(rules: &Rules, announce: Announce, ship: &Ship, sinks: bool) -> Self {
        let namesake = rules.ships().iter().position(|other| other.name == ship.name);
        let number = namesake.expect("the ship is of the fleet") as u8 + 1;
        match (announce, sinks) {
            (Announce::All, false) => Self { seen: Seen::Hit, ship: number },
            (Announce::Hits, _) | (_, false) => Self { seen: Seen::Hit, ship: 0 },
            (Announce::Sinkings, true) => Self { seen: Seen::Sunk, ship: 0 },
            (Announce::Lengths, true) => Self { seen: Seen::Sunk, ship: ship.length as u8 },
            (_, true) => Self { seen: Seen::Sunk, ship: number },
        }
    }
}

/// The shots of a game and their answers: all that a player may know.
///
/// A cell is given by its number, `y * width + x`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    rules: Rules,
    announce: Announce,
    shots: Vec<u16>,
    /// The answer at each cell.
    answers: Vec<Answer>,
    sunk: Vec<u8>,
}

impl View {
    pub(crate) fn new(rules: &Rules, announce: Announce) -> Self {
        let answers = vec![Answer::default(); rules.size().area()];
        Self { rules: rules.clone(), announce, shots: Vec::new(), answers, sunk: Vec::new() }
    }

    pub(crate) fn clear(&mut self) {
        self.shots.clear();
        self.answers.fill(Answer::default());
        self.sunk.clear();
    }

    /// Records the first shot at a cell.
    #[inline]
    pub(crate) fn record(&mut self, cell: usize, answer: Answer) {
        self.shots.push(cell as u16);
        self.answers[cell] = answer;
        if answer.seen == Seen::Sunk {
            self.sunk.push(answer.ship);
        }
    }

    pub(crate) fn record_repeat(&mut self, cell: usize) {
        self.shots.push(cell as u16);
    }

    /// The rules.
    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// How much the defender tells.
    #[inline]
    pub fn announce(&self) -> Announce {
        self.announce
    }

    /// The cells fired at, in order, with any repeats.
    #[inline]
    pub fn shots(&self) -> &[u16] {
        &self.shots
    }

    /// The answer at a cell.
    ///
    /// # Panics
    /// If the cell is off the board.
    #[inline]
    pub fn answer(&self, cell: usize) -> Answer {
        self.answers[cell]
    }

    /// Whether a cell of the board has yet to be shot.
    ///
    /// # Panics
    /// If the cell is off the board.
    #[inline]
    pub fn is_unknown(&self, cell: usize) -> bool {
        self.answers[cell].seen == Seen::Unknown
    }

    /// The number of each cell's [`Seen`], in reading order.
    #[inline]
    pub fn seen(&self) -> impl ExactSizeIterator<Item = u8> {
        self.answers.iter().map(|answer| answer.seen as u8)
    }

    /// The [`Answer::ship`] of each sinking, in order.
    #[inline]
    pub fn sunk(&self) -> &[u8] {
        &self.sunk
    }

    /// What an answer says of its ship.
    ///
    /// # Panics
    /// If it is of another game, and has a number that no ship of this one has.
    pub fn target(&self, answer: Answer) -> Target {
        match usize::from(answer.ship) {
            0 => Target::Any,
            length if self.announce == Announce::Lengths => Target::Length(length),
            number => Target::Name(self.rules.ships()[number - 1].name.clone()),
        }
    }

    /// The shot at a cell, if there was one.
    pub fn shot_at(&self, cell: Cell) -> Option<Shot> {
        let size = self.rules.size();
        let answer = size.contains(cell).then(|| self.answer(size.index(cell)))?;
        let outcome = match answer.seen {
            Seen::Unknown => return None,
            Seen::Miss => Outcome::Miss,
            Seen::Hit => Outcome::Hit(self.target(answer)),
            Seen::Sunk => Outcome::Sunk(self.target(answer)),
        };
        Some(Shot { cell, outcome })
    }

    /// The same knowledge as a game, which can be counted and has a heatmap.
    pub fn game(&self) -> Game {
        let mut game = Game::new(&self.rules).announcing(self.announce);
        for &cell in &self.shots {
            let shot = self.shot_at(self.rules.size().cell(cell.into()));
            game.fire(shot.expect("it was shot")).expect("the referee's answers agree");
        }
        game
    }
}
