//! Rules as JSON, in rules files and in manifests. `docs/rules.md` lists the spellings.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::loose::{Loose, ShapeError};
use crate::{Fleet, Rules, RulesError, Ship, Size, Spacing};

/// Why some JSON does not hold rules.
#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error(transparent)]
    Shape(#[from] ShapeError),
    #[error(transparent)]
    Rules(#[from] RulesError),
    #[error("give either size, or both width and height")]
    TwoSizes,
    #[error("give either fleet or ships")]
    TwoFleets,
    #[error("there is no fleet; add one, as in \"fleet\": [5, 4, 3, 3, 2]")]
    NoFleet,
    #[error("a ship has no length")]
    NoLength,
    #[error("{0:?} is not a ship's length")]
    Length(String),
    #[error("{count:?} is not a number of ships of length {length}")]
    Count { length: usize, count: String },
    #[error(
        "the fleet is ambiguous: its keys may be lengths, each with its number of ships, or they \
         may number the ships; write it as {by_length:?} for the first, or for the second as a \
         list of objects such as {{\"name\": \"1\", \"length\": {first_length}}}"
    )]
    Ambiguous { by_length: Vec<usize>, first_length: usize },
}

/// The parts of the rules that a rules file gives, not yet checked against each other.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RulesFile {
    /// The size of the board.
    pub size: Option<Size>,
    /// The fleet.
    pub fleet: Fleet,
    /// How close two ships may lie.
    pub spacing: Option<Spacing>,
}

impl RulesFile {
    /// The rules, with the size and the spacing of `classic` where the file gives none.
    pub fn rules(self) -> Result<Rules, RulesError> {
        let classic = Rules::classic();
        let size = self.size.unwrap_or(classic.size());
        Rules::new(size, self.fleet, self.spacing.unwrap_or(classic.spacing()))
    }
}

fn rules_file(json: Loose) -> Result<RulesFile, Problem> {
    let [sides, width, height, fleet_json, ships_json, spacing] =
        json.fields(["size", "width", "height", "fleet", "ships", "spacing"])?;
    let size = match (sides, width, height) {
        (None, None, None) => None,
        (Some(sides), None, None) => Some(size(sides)?),
        (None, Some(width), Some(height)) => Some(size(Loose::List(vec![width, height]))?),
        _ => return Err(Problem::TwoSizes),
    };
    let fleet = match (fleet_json, ships_json) {
        (Some(json), None) | (None, Some(json)) => fleet(json)?,
        (Some(_), Some(_)) => return Err(Problem::TwoFleets),
        (None, None) => return Err(Problem::NoFleet),
    };
    let spacing = match spacing {
        Some(json) => Some(json.text("the spacing")?.parse()?),
        None => None,
    };
    Ok(RulesFile { size, fleet, spacing })
}

fn size(json: Loose) -> Result<Size, Problem> {
    let text = match json {
        Loose::List(sides) => {
            let sides = sides.into_iter().map(|side| side.text("a side"));
            sides.collect::<Result<Vec<_>, _>>()?.join("x")
        }
        json => json.text("the size")?,
    };
    Ok(text.parse()?)
}

fn fleet(json: Loose) -> Result<Fleet, Problem> {
    let pairs = match json {
        Loose::Text(text) => return Ok(text.parse()?),
        Loose::List(ships) => {
            return Ok(Fleet::new(ships.into_iter().map(ship).collect::<Result<_, _>>()?)?);
        }
        Loose::Pairs(pairs) => pairs,
    };
    if !pairs.is_empty() && pairs.iter().all(|(key, _)| Ship::name_as_length(key).is_some()) {
        return fleet_by_length(pairs);
    }
    let mut ships = Vec::new();
    for (name, value) in pairs {
        ships.push(Ship::named(name, length(value)?));
    }
    Ok(Fleet::new(ships)?)
}

/// Reads `{"3": 1, "2": 2}`, which gives the number of ships of each length.
fn fleet_by_length(pairs: Vec<(String, Loose)>) -> Result<Fleet, Problem> {
    let mut lengths = Vec::new();
    let mut counts = Vec::new();
    let mut keys_count_up = true;
    for (number, (key, value)) in (1..).zip(pairs) {
        let length = Ship::name_as_length(&key).expect("every key is a length");
        let text = value.text("a number of ships")?;
        let count = text.trim().parse().map_err(|_| Problem::Count { length, count: text })?;
        if lengths.len().saturating_add(count) > Fleet::MAX_SHIPS {
            return Err(RulesError::ShipCount(lengths.len().saturating_add(count)).into());
        }
        lengths.extend(std::iter::repeat_n(length, count));
        counts.push(count);
        keys_count_up &= length == number;
    }
    // No ship has length 0, so such a value can only be a count.
    if keys_count_up && !counts.contains(&0) {
        return Err(Problem::Ambiguous { by_length: lengths, first_length: counts[0] });
    }
    Ok(Fleet::from_lengths(&lengths)?)
}

fn length(json: Loose) -> Result<usize, Problem> {
    let text = json.text("a ship's length")?;
    text.trim().parse().map_err(|_| Problem::Length(text))
}

fn ship(json: Loose) -> Result<Ship, Problem> {
    if let Loose::Text(text) = json {
        return Ok(text.parse()?);
    }
    let [name, cells] = json.fields(["name", "length"])?;
    let length = length(cells.ok_or(Problem::NoLength)?)?;
    Ok(match name {
        Some(name) => Ship::named(name.text("a ship's name")?, length),
        None => Ship::unnamed(length),
    })
}

impl<'de> Deserialize<'de> for RulesFile {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        rules_file(Loose::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}

impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        RulesFile::deserialize(deserializer)?.rules().map_err(D::Error::custom)
    }
}

impl<'de> Deserialize<'de> for Size {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        size(Loose::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}

impl<'de> Deserialize<'de> for Fleet {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        fleet(Loose::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}

/// The one spelling that is written.
#[derive(Serialize)]
struct RulesJson<'a> {
    width: usize,
    height: usize,
    fleet: &'a [Ship],
    spacing: Spacing,
}

impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let written = RulesJson {
            width: self.size.width(),
            height: self.size.height(),
            fleet: self.ships(),
            spacing: self.spacing,
        };
        written.serialize(serializer)
    }
}
