//! The one way in for a game, however it is written.

use fleetgen_core::{Announce, EdgeLabels, Game, Outcome, Progress, Rules};

use super::{Legend, ShotLogError, grid, log};
use crate::{Pairs, TableError, TableHints};

/// A game as a user wrote it.
#[derive(Clone, Copy, Debug)]
pub enum GameText<'a> {
    /// One shot a line, or a table of shots.
    Log(&'a str),
    /// The lines of such a log.
    LogLines(&'a [String]),
    /// A sign for each cell. Separators, titles and labels along the edges are optional.
    Grid(&'a str),
    /// The signs of a grid, as rows from the top.
    GridRows(&'a [Vec<String>]),
}

/// What a user says about a game that could be read in more than one way.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GameHints {
    /// How much the defender tells. A table that has no way to say "sunk" may need it.
    pub announce: Option<Announce>,
    /// What the signs of a grid mean.
    pub legend: Legend,
    /// The rows, columns and origin of a table.
    pub table: TableHints,
    /// The order of two numbers in one field of a table, such as `(3, 4)`.
    pub pairs: Option<Pairs>,
}

/// A game, and the labels by which its text names the cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LabelledGame {
    /// The game.
    pub game: Game,
    /// The labels, for [`Heatmap::with_labels`](fleetgen_core::Heatmap::with_labels).
    pub labels: EdgeLabels,
}

/// Reads a game, and checks that some board fits it.
///
/// The check passes if the rules allow no board at all, if it exceeds its budget, or if `progress`
/// is stopped. Whatever uses the game reports those cases.
///
/// ```
/// use fleetgen_core::{Cell, Progress, Rules, Spacing};
/// use fleetgen_import::{GameHints, GameText, read_game};
///
/// let rules = Rules::new("4x2".parse()?, "3".parse()?, Spacing::Touch)?;
/// let text = GameText::Grid("  1 2 3 4\nA . x . o\nB . . . .");
/// let read = read_game(&rules, text, &GameHints::default(), &Progress::new())?;
/// assert_eq!(read.game.count()?, 1);
/// assert_eq!(read.labels.name(Cell { x: 2, y: 0 }), "A3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read_game(
    rules: &Rules,
    text: GameText<'_>,
    hints: &GameHints,
    progress: &Progress,
) -> Result<LabelledGame, ShotLogError> {
    let LabelledGame { game, labels } = match text {
        GameText::Log(text) => {
            let log = log::read(rules, text, hints)?;
            return match log.first_impossible_shot(progress) {
                Some(fault) => Err(with_announce_hint(fault, &log.game, progress)),
                None => Ok(LabelledGame { game: log.game, labels: log.labels }),
            };
        }
        GameText::LogLines(lines) => {
            return read_game(rules, GameText::Log(&log::joined(lines)), hints, progress);
        }
        _ if hints.table.names_titles() => return Err(TableError::NoHeader.into()),
        GameText::Grid(text) => grid::read(rules, text, &hints.legend)?,
        GameText::GridRows(rows) => LabelledGame {
            game: grid::from_signs(rules, rows, &hints.legend)?,
            labels: EdgeLabels::standard(rules.size()),
        },
    };
    let game = game.announcing(hints.announce.unwrap_or_default());
    if game.is_impossible(progress) && !Game::new(rules).is_impossible(progress) {
        // Grids mark a sinking in two ways, and one taken for the other seldom fits any board.
        let has_sinking = game.shots().iter().any(|shot| matches!(shot.outcome, Outcome::Sunk(_)));
        let fault = if has_sinking {
            ShotLogError::ImpossibleSinkings
        } else {
            ShotLogError::ImpossibleGrid
        };
        return Err(with_announce_hint(fault, &game, progress));
    }
    Ok(LabelledGame { game, labels })
}

/// Adds to the fault of an impossible game that boards would fit if sinkings were not announced.
fn with_announce_hint(fault: ShotLogError, game: &Game, progress: &Progress) -> ShotLogError {
    match fault {
        _ if game.clone().announcing(Announce::Hits).is_impossible(progress) => fault,
        ShotLogError::Line { line, cause } => {
            ShotLogError::Line { line, cause: Box::new(ShotLogError::Unannounced(cause)) }
        }
        fault => ShotLogError::Unannounced(Box::new(fault)),
    }
}
