//! What the attacker knows.
//!
//! A [`View`] is the compact form of a [`Game`] that a referee has answered. A `Game` also holds
//! whatever people write in logs and grids, with ships' names as text, so recording a shot in it
//! can allocate. A built-in player takes about 10 ns a shot, and a `View` allocates nothing.

use fleetgen_core::{Announce, Answer, Cell, Game, Prior, PriorError, Rules, Seen, Shot, Target};

/// The shots of a game and their answers: all that a player may know.
///
/// A cell is given by its number, `y * width + x`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    rules: Rules,
    announce: Announce,
    pub(crate) prior: Option<Prior>,
    shots: Vec<u16>,
    /// The answer at each cell.
    answers: Vec<Answer>,
    sunk: Vec<u8>,
}

impl View {
    pub(crate) fn new(rules: &Rules, announce: Announce) -> Self {
        let answers = vec![Answer::default(); rules.size().area()];
        Self {
            rules: rules.clone(),
            announce,
            prior: None,
            shots: Vec::new(),
            answers,
            sunk: Vec::new(),
        }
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

    /// The prior that the board was drawn by, if there is one.
    pub fn prior(&self) -> Option<&Prior> {
        self.prior.as_ref()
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
    /// If the answer has the number of a ship that this game lacks.
    pub fn target(&self, answer: Answer) -> Target {
        answer.target(&self.rules, self.announce)
    }

    /// The shot at a cell, if there was one.
    pub fn shot_at(&self, cell: Cell) -> Option<Shot> {
        let size = self.rules.size();
        let answer = size.contains(cell).then(|| self.answer(size.index(cell)))?;
        Some(Shot { cell, outcome: answer.outcome(&self.rules, self.announce)? })
    }

    /// As [`View::game`], under any prior. It fails if the prior rules out a hit of this game.
    pub fn informed_game(&self) -> Result<Game, PriorError> {
        self.game().with_prior(self.prior.clone())
    }

    /// The shots as a game on uniform boards, which can be counted and has a heatmap.
    pub fn game(&self) -> Game {
        let mut game = Game::new(&self.rules).announcing(self.announce);
        for &cell in &self.shots {
            let shot = self.shot_at(self.rules.size().cell(cell.into()));
            game.fire(shot.expect("the cell was shot")).expect("the referee's answers agree");
        }
        game
    }
}
