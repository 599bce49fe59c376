//! JSON as people write it, before it is given a meaning.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

/// JSON of the wrong shape.
#[derive(Debug, thiserror::Error)]
pub(super) enum ShapeError {
    #[error("{0} must be a number or a string")]
    NotText(&'static str),
    #[error("expected an object with the keys {known}")]
    NotObject { known: String },
    #[error("unknown key {key:?}; the keys are {known}")]
    UnknownKey { key: String, known: String },
    #[error("the key {0:?} comes twice")]
    KeyTwice(String),
}

/// JSON whose objects keep their order and their repeated keys, as a fleet by name needs.
pub(super) enum Loose {
    /// A string, or a number as its digits.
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

    fn visit_i64<E>(self, number: i64) -> Result<Loose, E> {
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

impl Loose {
    /// A string or a number. `what` names it in errors.
    pub fn text(self, what: &'static str) -> Result<String, ShapeError> {
        match self {
            Self::Text(text) => Ok(text),
            Self::List(_) | Self::Pairs(_) => Err(ShapeError::NotText(what)),
        }
    }

    /// The values of an object under known keys, in any letter case.
    pub fn fields<const N: usize>(self, keys: [&str; N]) -> Result<[Option<Self>; N], ShapeError> {
        let Self::Pairs(pairs) = self else {
            return Err(ShapeError::NotObject { known: keys.join(", ") });
        };
        let mut values = [const { None }; N];
        for (key, value) in pairs {
            let index = keys.iter().position(|known| known.eq_ignore_ascii_case(key.trim()));
            let Some(index) = index else {
                return Err(ShapeError::UnknownKey { key, known: keys.join(", ") });
            };
            if values[index].replace(value).is_some() {
                return Err(ShapeError::KeyTwice(key));
            }
        }
        Ok(values)
    }
}
