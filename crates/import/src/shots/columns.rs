//! What the titles of a table of shots say about its columns.

use super::ShotLogError;

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Role {
    /// The player, or the game, that a shot belongs to.
    Owner,
    X,
    Y,
    Cell,
    Result,
    /// Whether the shot sank a ship, or which.
    Sunk,
    Length,
    Ship,
    /// Whether the shot struck a ship.
    Hit,
    Turn,
    /// The cell if no other column gives it, and otherwise the turn.
    Shot,
}

/// The words that give a title its role. Of several in one title, the first here counts.
const WORDS: [(Role, &[&str]); 11] = [
    (Role::Owner, &["player", "game", "shooter", "attacker", "episode"]),
    (Role::X, &["x", "col", "column"]),
    (Role::Y, &["y", "row"]),
    (Role::Cell, &["cell", "square", "coord", "coords", "coordinate", "coordinates", "placement"]),
    (Role::Result, &["result", "outcome", "answer", "response", "miss"]),
    (Role::Sunk, &["sunk"]),
    (Role::Length, &["length", "size"]),
    (Role::Ship, &["ship", "name"]),
    (Role::Hit, &["hit"]),
    (Role::Turn, &["turn", "number", "no", "step", "order", "round"]),
    (Role::Shot, &["shot", "move", "guess", "target"]),
];

/// The words of a title in lower case, whether it is written `shot_y`, `Shot Y` or `shotY`.
fn words(title: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut after_small_letter = false;
    for c in title.chars() {
        if after_small_letter && c.is_uppercase() {
            spaced.push(' ');
        }
        spaced.push(if c.is_alphanumeric() { c } else { ' ' });
        after_small_letter = c.is_lowercase();
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}

fn role(title: &str) -> Option<Role> {
    let words = words(title);
    let is_in_title = |known: &&str| words.iter().any(|word| word == known);
    WORDS.iter().find(|(_, known)| known.iter().any(is_in_title)).map(|&(role, _)| role)
}

/// Whether a line has two or more words, and only such as name columns.
pub(super) fn has_only_titles(line: &str) -> bool {
    let words = words(line);
    words.len() > 1 && words.iter().all(|word| role(word).is_some())
}

/// Where a row has its cell.
#[derive(Clone, Copy)]
pub(super) enum CellColumns {
    One(usize),
    Two { x: usize, y: usize },
}

/// The places of the columns that matter. Any others, such as notes, are passed over.
pub(super) struct Columns {
    pub count: usize,
    pub cell: CellColumns,
    pub result: Option<usize>,
    pub hit: Option<usize>,
    pub sunk: Option<usize>,
    pub ship: Option<usize>,
    pub length: Option<usize>,
    pub turn: Option<usize>,
    pub owners: Vec<usize>,
}

impl Columns {
    /// The columns, or `None` if these are not the titles of a table of shots.
    pub fn new(titles: &[&str]) -> Result<Option<Self>, ShotLogError> {
        let roles: Vec<Option<Role>> = titles.iter().map(|title| role(title)).collect();
        let all = |role| (0..roles.len()).filter(|&at| roles[at] == Some(role)).collect::<Vec<_>>();
        let first = |role| all(role).first().copied();
        let only = |role| match all(role)[..] {
            [one, other, ..] => {
                Err(ShotLogError::SameTitles(titles[one].into(), titles[other].into()))
            }
            _ => Ok(first(role)),
        };
        let has_answer = first(Role::Result).or(first(Role::Hit)).is_some();
        let has_pair = first(Role::X).and(first(Role::Y)).is_some();
        let has_cell = first(Role::Cell).or(first(Role::Shot)).is_some();
        if !(has_pair || has_cell && has_answer) {
            return Ok(None);
        }
        let mut shots = all(Role::Shot);
        let cell = match (only(Role::Cell)?, only(Role::X)?, only(Role::Y)?) {
            (Some(cell), ..) => CellColumns::One(cell),
            (None, Some(x), Some(y)) => CellColumns::Two { x, y },
            // In `move,target,result`, the number comes before the cell.
            (None, ..) => CellColumns::One(shots.pop().expect("some column has the cell")),
        };
        Ok(Some(Self {
            count: titles.len(),
            cell,
            result: only(Role::Result)?,
            hit: first(Role::Hit),
            sunk: first(Role::Sunk),
            ship: first(Role::Ship),
            length: first(Role::Length),
            turn: first(Role::Turn).or(shots.first().copied()),
            owners: all(Role::Owner),
        }))
    }

    /// Whether a row starts with its cell, column first, as a line such as `1,6 hit` does.
    pub fn starts_like_a_line(&self) -> bool {
        matches!(self.cell, CellColumns::One(0) | CellColumns::Two { x: 0, y: 1 })
    }
}
