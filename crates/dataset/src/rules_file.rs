//! Rules as JSON, in rules files and in manifests.

use std::fmt;

use fleetgen_core::{Fleet, Rules, Ship};
use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::{Value, json};

use crate::{RulesChoice, SettingsError};

/// The rules of a JSON text. `origin` names the text in errors.
pub fn parse_rules(text: &str, origin: &str) -> Result<Rules, SettingsError> {
    let choice = RulesChoice::default().over_json(text, origin)?;
    Ok(choice.rules().expect("over_json has checked them"))
}

/// The parts of the rules in a JSON text, not yet checked against each other.
pub(crate) fn parse_parts(text: &str) -> Result<RulesChoice, Problem> {
    if !text.trim_start().starts_with(['{', '[']) {
        return Err(r#"a rules file is JSON, such as {"size": 10, "fleet": [5, 4, 3]}"#.into());
    }
    parts(serde_json::from_str(text)?)
}

/// Rules as JSON that [`parse_rules`] reads.
pub fn rules_json(rules: &Rules) -> Value {
    let fleet: Vec<Value> =
        rules.ships().iter().map(|s| json!({"name": s.name, "length": s.length})).collect();
    let size = rules.size();
    json!({"width": size.width(), "height": size.height(), "fleet": fleet, "spacing": rules.spacing()})
}

/// Rules in serde's terms.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct JsonRules(pub Rules);

impl serde::Serialize for JsonRules {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        rules_json(&self.0).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for JsonRules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let parts = parts(Loose::deserialize(deserializer)?).map_err(de::Error::custom)?;
        parts.rules().map(Self).map_err(de::Error::custom)
    }
}

/// JSON whose objects keep their order and their repeated keys, as a fleet by name needs.
enum Loose {
    /// A string, or a whole number as its digits.
    Text(String),
    List(Vec<Loose>),
    Pairs(Vec<(String, Loose)>),
}

impl<'de> Deserialize<'de> for Loose {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(LooseVisitor)
    }
}

struct LooseVisitor;

impl<'de> Visitor<'de> for LooseVisitor {
    type Value = Loose;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a positive whole number, a string, a list or an object")
    }

    fn visit_u64<E>(self, number: u64) -> Result<Loose, E> {
        Ok(Loose::Text(number.to_string()))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Loose, E> {
        Ok(Loose::Text(number.to_string()))
    }

    fn visit_str<E>(self, text: &str) -> Result<Loose, E> {
        Ok(Loose::Text(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Loose, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose())
            .collect::<Result<_, _>>()
            .map(Loose::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut pairs: A) -> Result<Loose, A::Error> {
        std::iter::from_fn(|| pairs.next_entry().transpose())
            .collect::<Result<_, _>>()
            .map(Loose::Pairs)
    }
}

type Problem = Box<dyn std::error::Error>;

impl Loose {
    fn text(self, what: &str) -> Result<String, Problem> {
        match self {
            Self::Text(text) => Ok(text),
            _ => Err(format!("{what} must be a number or a string").into()),
        }
    }

    /// The values of an object under known keys, in any letter case.
    fn fields<const N: usize>(self, keys: [&str; N]) -> Result<[Option<Self>; N], Problem> {
        let known = keys.join(", ");
        let Self::Pairs(pairs) = self else {
            return Err(format!("expected an object with the keys {known}").into());
        };
        let mut values = [const { None }; N];
        for (key, value) in pairs {
            let place = keys.iter().position(|known| known.eq_ignore_ascii_case(key.trim()));
            let place =
                place.ok_or_else(|| format!("unknown key {key:?}; the keys are {known}"))?;
            if values[place].replace(value).is_some() {
                return Err(format!("the key {key:?} comes twice").into());
            }
        }
        Ok(values)
    }
}

fn parts(json: Loose) -> Result<RulesChoice, Problem> {
    let [size, width, height, fleet, ships, spacing] =
        json.fields(["size", "width", "height", "fleet", "ships", "spacing"])?;
    let size = match (size, width, height) {
        (None, None, None) => None,
        (Some(Loose::List(sides)), None, None) => Some(
            sides
                .into_iter()
                .map(|side| side.text("a side"))
                .collect::<Result<Vec<_>, _>>()?
                .join("x"),
        ),
        (Some(size), None, None) => Some(size.text("the size")?),
        (None, Some(width), Some(height)) => {
            Some(width.text("the width")? + "x" + &height.text("the height")?)
        }
        _ => return Err("give either size, or both width and height".into()),
    };
    let fleet = match (fleet, ships) {
        (Some(_), Some(_)) => return Err("give either fleet or ships".into()),
        (None, None) => {
            return Err("there is no fleet; add one, as in \"fleet\": [5, 4, 3, 3, 2]".into());
        }
        (Some(fleet), None) | (None, Some(fleet)) => match fleet {
            Loose::Text(text) => text.parse()?,
            Loose::List(ships) => {
                Fleet::new(ships.into_iter().map(ship).collect::<Result<_, _>>()?)?
            }
            Loose::Pairs(ships) => {
                let ships =
                    ships.into_iter().map(|(name, ship)| Ok(Ship::named(name, length(ship)?)));
                Fleet::new(ships.collect::<Result<_, Problem>>()?)?
            }
        },
    };
    let spacing = spacing.map(|spacing| spacing.text("the spacing")).transpose()?;
    let choice = RulesChoice::parse(size.as_deref(), None, spacing.as_deref())?;
    Ok(RulesChoice { fleet: Some(fleet), ..choice })
}

fn length(json: Loose) -> Result<usize, Problem> {
    let text = json.text("a ship's length")?;
    Ok(text.trim().parse().map_err(|_| format!("{text:?} is not a ship's length"))?)
}

fn ship(json: Loose) -> Result<Ship, Problem> {
    if let Loose::Text(text) = json {
        return Ok(text.parse()?);
    }
    let [name, cells] = json.fields(["name", "length"])?;
    let length = length(cells.ok_or("a ship has no length")?)?;
    Ok(match name {
        Some(name) => Ship::named(name.text("a ship's name")?, length),
        None => Ship::unnamed(length),
    })
}
