//! Rules as JSON, in rules files and in manifests, and the flags that choose rules.

use std::fmt;
use std::path::Path;

use fleetgen_core::{Fleet, Rules, RulesError, Ship, Size, Spacing};
use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::{Value, json};

use crate::{Error, SettingsError, read_text};

/// The rules flags: a base, and parts that override it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RulesChoice {
    base: Option<Rules>,
    pub(crate) size: Option<Size>,
    pub(crate) fleet: Option<Fleet>,
    spacing: Option<Spacing>,
}

impl RulesChoice {
    /// Reads `--size`, `--fleet` and `--spacing`, over a base from [`load_rules`].
    pub fn new(
        base: Option<Rules>,
        size: Option<&str>,
        fleet: Option<&str>,
        spacing: Option<&str>,
    ) -> Result<Self, RulesError> {
        Ok(Self {
            base,
            size: size.map(str::parse).transpose()?,
            fleet: fleet.map(str::parse).transpose()?,
            spacing: spacing.map(str::parse).transpose()?,
        })
    }

    /// The rules chosen, with `classic` for whatever is not.
    pub fn rules(&self) -> Result<Rules, RulesError> {
        self.over(&Rules::classic())
    }

    /// The rules chosen, with `default` for whatever is not.
    pub(crate) fn over(&self, default: &Rules) -> Result<Rules, RulesError> {
        self.base.as_ref().unwrap_or(default).with(self.size, self.fleet.clone(), self.spacing)
    }

    /// Whether the flags name a fleet, so that none is to be guessed.
    pub(crate) fn names_fleet(&self) -> bool {
        self.base.is_some() || self.fleet.is_some()
    }
}

impl From<Rules> for RulesChoice {
    fn from(rules: Rules) -> Self {
        Self { base: Some(rules), ..Self::default() }
    }
}

/// The rules of a preset, or else of the rules file at that path.
pub fn load_rules(name: &str) -> Result<Rules, SettingsError> {
    if let Some(preset) = Rules::preset(name) {
        return Ok(preset);
    }
    let text = read_text(Path::new(name)).map_err(|error| match error {
        Error::File(fleetgen_archive::Error::Read { cause, .. }) => cause.to_string(),
        other => other.to_string(),
    });
    parse_rules(&text.map_err(|cause| SettingsError::NoRules(name.into(), cause))?, name)
}

/// The rules of a JSON text. `origin` names the text in errors.
pub fn parse_rules(text: &str, origin: &str) -> Result<Rules, SettingsError> {
    let rules = serde_json::from_str(text).map(|JsonRules(rules)| rules);
    rules.map_err(|cause| SettingsError::RulesFile {
        origin: origin.into(),
        cause: cause.to_string(),
    })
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
        rules(Loose::deserialize(deserializer)?).map(Self).map_err(de::Error::custom)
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

fn rules(json: Loose) -> Result<Rules, Problem> {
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
    let choice = RulesChoice::new(None, size.as_deref(), None, spacing.as_deref())?;
    Ok(RulesChoice { fleet: Some(fleet), ..choice }.rules()?)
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
