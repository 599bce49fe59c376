//! The rules and the announcements that a stored position or game was played under.
//!
//! The settings come first. Then come the record's own `rules` or `prompt`, and the manifest of its
//! file. Where all are silent, the defaults are assumed, and are checked against the records.

use std::collections::HashSet;
use std::path::Path;

use fleetgen_core::{Announce, Board, Game, Prior, Progress, Rules, Sampler, Seed, Spacing};
use fleetgen_dataset::{FleetGuess, RulesChoice};
use fleetgen_import::Parser;
use fleetgen_play::{Referee, game_of_prompt};
use serde::Deserialize;

use super::ReviewError;
use super::records::Record;
use crate::error::Error;
use crate::settings::{Settings, parse_announce};

/// The ways to announce that `seen` and `sunk` can tell apart, from the most usual.
const DISTINCT_ANNOUNCES: [Announce; 4] =
    [Announce::Names, Announce::Lengths, Announce::Sinkings, Announce::Hits];

/// Sets up the games of the records of one file.
pub(super) struct RecordTerms {
    chosen_rules: RulesChoice,
    chosen_announce: Option<Announce>,
    /// The game, before its first shot, of a record that states none.
    fallback: Game,
    /// Whether that game is an assumption that some record depends on.
    pub is_assumed: bool,
}

impl RecordTerms {
    /// The terms of some records, given the first of them and any file that they are in.
    pub fn new(
        settings: &Settings,
        file: Option<&Path>,
        first: &[Record],
        progress: &Progress,
    ) -> Result<Self, Error> {
        let stated = file.map(|file| game_of_manifest(file, progress)).transpose()?.flatten();
        let mut terms = Self {
            chosen_rules: settings.rules_choice()?,
            chosen_announce: settings.announce,
            is_assumed: stated.is_none() && first.iter().any(|it| matches!(own_game(it), Ok(None))),
            fallback: stated.unwrap_or_else(|| Rules::classic().into()),
        };
        if terms.is_assumed {
            let fits = |&announce: &Announce| {
                terms.fallback = terms.fallback.clone().announcing(announce);
                first.iter().all(|record| terms.referee(record).is_ok())
            };
            let announce = DISTINCT_ANNOUNCES.into_iter().find(fits).unwrap_or_default();
            terms.fallback = terms.fallback.announcing(announce);
        }
        Ok(terms)
    }

    /// Fails if the spacing was assumed, and the boards plainly keep to a stricter one.
    pub fn check_spacing(&self, records: &[Record]) -> Result<(), Error> {
        /// The chance of boards is estimated from this many uniform ones.
        const SAMPLES: usize = 200;
        /// Boards that are less likely than this are not of the assumed rules.
        const LEAST_CHANCE: f64 = 1e-6;
        if !self.is_assumed || self.chosen_rules.spacing.is_some() {
            return Ok(());
        }
        let boards: Result<Vec<_>, _> = records.iter().map(|it| self.board(it)).collect();
        let boards = boards?;
        let Some((first, _)) = boards.first() else { return Ok(()) };
        let rules = first.rules();
        let Ok(spaced) = Rules::new(rules.size(), rules.fleet().clone(), Spacing::Corners) else {
            return Ok(());
        };
        let is_spaced = |board: &Board| Board::new(&spaced, board.placements()).is_ok();
        if !boards.iter().all(|(board, _)| board.rules() == rules && is_spaced(board)) {
            return Ok(());
        }
        let distinct: HashSet<_> = boards.iter().map(|(board, _)| board.cells()).collect();
        let sampled =
            Sampler::uniform(rules)?.boards(Seed(0)).take(SAMPLES).filter(is_spaced).count();
        let share = (sampled + 1) as f64 / (SAMPLES + 1) as f64;
        if share.powi(distinct.len() as i32) < LEAST_CHANCE {
            return Err(records[0].error(ReviewError::UnknownSpacing));
        }
        Ok(())
    }

    /// A record's board, and its game before the first shot.
    pub fn board(&self, record: &Record) -> Result<(Board, Game), Error> {
        let own = own_game(record).map_err(|cause| record.error(cause))?;
        let stated = own.as_ref().unwrap_or(&self.fallback);
        let rules = self.chosen_rules.over(stated.rules())?;
        let cells: Vec<u8> = record.list("board").map_err(|cause| record.error(cause))?;
        let illegal = |cause| record.error(ReviewError::Board { rules: rules.clone(), cause });
        let mut parser = Parser::new(&rules);
        let placements = parser.read_any_cells(&cells).map_err(|it| illegal(it.to_string()))?;
        let board = Board::new(&rules, placements).map_err(|it| illegal(it.to_string()))?;
        let game = Game::new(&rules).announcing(self.chosen_announce.unwrap_or(stated.announce()));
        let invalid = |cause: String| record.error(ReviewError::Invalid { key: "prior", cause });
        let own_prior = Option::<Prior>::deserialize(&record.json["prior"]);
        let own_prior = own_prior.map_err(|cause| invalid(cause.to_string()))?;
        let game = game.with_prior(own_prior.or_else(|| stated.prior().cloned()));
        Ok((board, game.map_err(|cause| invalid(cause.to_string()))?))
    }

    /// The referee of a record after all its shots. It fails unless they find what the record says.
    pub fn referee(&self, record: &Record) -> Result<Referee, Error> {
        let (board, game) = self.board(record)?;
        let mut referee = Referee::new(&board, game.announce()).with_prior(game.prior());
        fire_shots(record, &mut referee).map_err(|cause| record.error(cause))?;
        Ok(referee)
    }
}

fn fire_shots(record: &Record, referee: &mut Referee) -> Result<(), ReviewError> {
    for cell in record.list("shots")? {
        let invalid = |cause: String| ReviewError::Invalid { key: "shots", cause };
        referee.fire(cell).map_err(|foul| invalid(foul.to_string()))?;
    }
    let view = referee.view();
    let differs = |key, found: &[u8]| record.list::<u8>(key).is_ok_and(|stored| stored != found);
    if differs("seen", &view.seen().collect::<Vec<_>>()) || differs("sunk", view.sunk()) {
        return Err(ReviewError::OtherAnswers(view.announce()));
    }
    Ok(())
}

/// The game that a record itself states.
fn own_game(record: &Record) -> Result<Option<Game>, ReviewError> {
    let Some(rules) = record.json.get("rules").filter(|rules| rules.is_object()) else {
        return Ok(record.json["prompt"].as_str().and_then(game_of_prompt));
    };
    let invalid =
        |key, cause: &dyn ToString| ReviewError::Invalid { key, cause: cause.to_string() };
    let rules = Rules::deserialize(rules).map_err(|cause| invalid("rules", &cause))?;
    let announce = record.json["announce"].as_str().map(parse_announce).transpose();
    let announce = announce.map_err(|cause| invalid("announce", &cause))?;
    Ok(Some(Game::new(&rules).announcing(announce.unwrap_or_default())))
}

/// The game of a file's manifest. A pipe can be read only once, so its manifest is not looked for.
fn game_of_manifest(file: &Path, progress: &Progress) -> Result<Option<Game>, Error> {
    if !file.is_file() {
        return Ok(None);
    }
    let settings = Settings { files: vec![file.into()], ..Settings::default() };
    // The catalog's notes are about boards, which are not what is read here.
    let catalog = settings.catalog_to_check(FleetGuess::Any, &Progress::new())?;
    progress.check()?;
    Ok(catalog.entries().first().and_then(|entry| entry.stated_game().cloned()))
}
