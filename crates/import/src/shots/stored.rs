//! Games in the form that we store them: shot lines, or the rows of a grid.

use fleetgen_core::{Game, Outcome, Rules, Target};

use super::parse::parse_shot;
use super::{Legend, ShotLogError, grid};

/// Reads back a game that we stored, as the rows from [`grid_rows`] or else as one line for each
/// shot. It looks for no titles, and does not check that a board fits.
pub fn read_stored_game(
    rules: &Rules,
    shots: &[String],
    grid: Option<&[Vec<String>]>,
) -> Result<Game, ShotLogError> {
    if let Some(rows) = grid {
        return grid::from_signs(rules, rows, &Legend::default());
    }
    let mut game = Game::new(rules);
    for (line, text) in (1..).zip(shots) {
        let logged = parse_shot(line, text).map_err(|cause| cause.at_line(line))?;
        let shot = logged.shot(logged.address.usual_origin(), rules.size())?;
        game.fire(shot).map_err(|cause| ShotLogError::from(cause).at_line(line))?;
    }
    Ok(game)
}

/// The signs of a game's grid, as rows. It is `None` if the game's shots are in order.
pub fn grid_rows(game: &Game) -> Option<Vec<Vec<String>>> {
    let sign = |cell| match game.shot_at(cell).map(|shot| &shot.outcome) {
        None => ".".into(),
        Some(Outcome::Miss) => "o".into(),
        Some(Outcome::Hit(Target::Name(name))) => format!("hit {name}"),
        Some(Outcome::Sunk(Target::Name(name))) => format!("sunk {name}"),
        Some(Outcome::Hit(_)) => "x".into(),
        Some(Outcome::Sunk(_)) => "s".into(),
    };
    let size = game.rules().size();
    let signs: Vec<String> = size.cells().map(sign).collect();
    (!game.is_in_order()).then(|| signs.chunks(size.width()).map(Vec::from).collect())
}

/// The rows from [`grid_rows`] as the lines of a grid file.
pub fn grid_lines(game: &Game) -> Option<Vec<String>> {
    let line = |row: Vec<String>| {
        if row.iter().all(|sign| sign.len() == 1) {
            return row.concat();
        }
        let mut csv = csv::Writer::from_writer(Vec::new());
        csv.write_record(&row).expect("writing to memory cannot fail");
        let bytes = csv.into_inner().expect("writing to memory cannot fail");
        String::from_utf8(bytes).expect("only strings were written").trim_end_matches('\n').into()
    };
    Some(grid_rows(game)?.into_iter().map(line).collect())
}
