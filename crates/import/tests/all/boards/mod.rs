//! Boards written here in other people's shapes, and read back.

mod damage;
mod doubts;
mod fast_paths;
mod shapes;
mod tables;

use fleetgen_core::{Board, Placement, Rules, Sampler, Seed, Spacing};
use fleetgen_import::{
    Clues, Hints, Parser, RecordError, Skipped, StreamError, TextBoard, read_boards,
};

fn rules(size: &str, fleet: &str, spacing: Spacing) -> Rules {
    Rules::new(size.parse().unwrap(), fleet.parse().unwrap(), spacing).unwrap()
}

fn some_rules() -> Vec<Rules> {
    let mut all: Vec<Rules> = Rules::presets().take(2).collect();
    all.push(rules("5", "3,2", Spacing::Touch));
    all.push(rules("12x7", "4,4,3,1", Spacing::Corners));
    all.push(rules("6x9", "Tug:2,Ark:5,Raft:2", Spacing::Touch));
    all
}

fn some_boards(rules: &Rules, seed: u64, count: usize) -> Vec<Board> {
    Sampler::uniform(rules).unwrap().boards(Seed(seed)).take(count).collect()
}

/// The clues of a user who gives the rules.
fn clues(rules: &Rules, hints: Hints) -> Clues {
    Clues { hints, size: Some(rules.size()), fleet: Some(rules.fleet().clone()) }
}

/// Hints from words such as `pairs:row,col where:player=red`.
fn hints(words: &str) -> Hints {
    let mut hints = Hints::default();
    for word in words.split_whitespace() {
        match word.split_once(':').unwrap_or((word, "")) {
            ("guess", _) => hints.guess = true,
            ("legality", _) => hints.only_legality = true,
            ("water", label) => hints.water = Some(label.into()),
            ("field", name) => hints.field = Some(name.into()),
            ("pairs", order) => hints.pair_order = fleetgen_import::Pairs::named(order),
            ("where", filter) => hints.table.filters.push(filter.parse().unwrap()),
            ("columns", columns) => hints.table.columns = columns.parse().unwrap(),
            ("origin", origin) => hints.table.origin = Some(origin.parse().unwrap()),
            _ => panic!("{word} is not a hint"),
        }
    }
    hints
}

/// Reads a text by some clues, and checks its boards against the rules.
fn read(
    text: impl AsRef<[u8]>,
    rules: &Rules,
    clues: &Clues,
) -> Result<(Vec<Vec<Placement>>, Skipped), RecordError> {
    let mut parser = Parser::with_hints(rules, &clues.hints);
    let mut boards = Vec::new();
    let skipped = read_boards(&mut text.as_ref(), clues, &mut |_, board| {
        let board = match board {
            TextBoard::Line(line) => parser.parse(line)?,
            TextBoard::Sketch(sketch) => parser.read(sketch)?,
            TextBoard::Cells(size, cells) if size == rules.size() => {
                parser.read_any_cells(cells)?
            }
            TextBoard::Cells(found, _) => {
                return Err(RecordError::Size { found, expected: rules.size() });
            }
        };
        boards.push(board.to_vec());
        Ok(())
    });
    match skipped {
        Ok(skipped) => Ok((boards, skipped)),
        Err(StreamError::Caller(cause) | StreamError::Record(_, cause)) => Err(cause),
        Err(StreamError::Io(cause)) => panic!("a text in memory failed: {cause}"),
    }
}

/// What a shape keeps of a board.
#[derive(Clone, Copy, Debug)]
enum Keeps {
    /// Each ship's length and placement.
    Ships,
    /// Which cells have a ship.
    Occupancy,
}

impl Keeps {
    fn of(self, rules: &Rules, board: &[Placement]) -> Vec<(usize, usize)> {
        let ships = rules.ships().iter().zip(board);
        let mut kept: Vec<_> = match self {
            Self::Ships => ships.map(|(ship, at)| (ship.length, at.code())).collect(),
            Self::Occupancy => {
                let cells = ships.flat_map(|(ship, at)| at.cells(ship.length));
                cells.map(|cell| (cell.x.into(), cell.y.into())).collect()
            }
        };
        kept.sort_unstable();
        kept
    }

    /// True if the boards that were read are the ones that were written.
    fn are_same(self, found: &[Vec<Placement>], written: &[Board]) -> bool {
        let rules = written[0].rules();
        let written = written.iter().map(|board| self.of(rules, board.placements()));
        found.iter().map(|board| self.of(rules, board)).eq(written)
    }
}
