//! The signs of a grid of shots.

use fleetgen_core::{Fleet, Outcome, Target};

use super::ShotLogError;

/// What the signs of a grid mean, beyond `.` for not shot, `o` for a miss, `x` for a hit, `s` for a
/// cell of a sunk ship, `#` for only the shot that sank one, and a ship's name for a hit on it.
///
/// As text it is `H=unknown,W=miss,Z=sunk`. A meaning is `unknown`, `miss`, `hit`, `sunk` for each
/// cell of a sunk ship, `sinking` for only the shot that sank it, or the name of a ship. Of two
/// meanings for one sign, the later holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Legend(Vec<Definition>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Definition {
    sign: String,
    meaning: String,
}

/// What a sign says of its cell.
pub(super) enum Meaning {
    Unknown,
    /// It was shot. Here `Sunk` is any cell of a sunk ship.
    Shot(Outcome),
    /// The shot at it sank a ship, whose other cells are plain hits.
    Sinking(Target),
}

impl Legend {
    /// Gives a sign a meaning.
    pub fn add(&mut self, sign: &str, meaning: &str) {
        self.0.push(Definition { sign: sign.trim().into(), meaning: meaning.trim().into() });
    }

    /// Fails if a meaning is neither a known word nor a ship.
    pub(super) fn check(&self, fleet: &Fleet) -> Result<(), ShotLogError> {
        match self.0.iter().find(|entry| word(&entry.meaning, fleet).is_none()) {
            Some(entry) => Err(ShotLogError::Meaning(entry.meaning.clone())),
            None => Ok(()),
        }
    }

    /// The meaning of a sign. A sign or a name that is spelled exactly comes before one in another
    /// case.
    pub(super) fn read(&self, sign: &str, fleet: &Fleet) -> Option<Meaning> {
        let given = |is_it: &dyn Fn(&str) -> bool| {
            word(&self.0.iter().rfind(|entry| is_it(&entry.sign))?.meaning, fleet)
        };
        let exact_name = || {
            let is_name = fleet.ships().iter().any(|ship| ship.name == sign);
            is_name.then(|| Meaning::Shot(Outcome::Hit(Target::Name(sign.into()))))
        };
        given(&|own| own == sign)
            .or_else(|| usual_sign(sign))
            .or_else(exact_name)
            .or_else(|| given(&|own| own.eq_ignore_ascii_case(sign)))
            .or_else(|| usual_sign(&sign.to_ascii_lowercase()))
            .or_else(|| word(sign, fleet))
    }
}

impl std::str::FromStr for Legend {
    type Err = ShotLogError;

    fn from_str(text: &str) -> Result<Self, ShotLogError> {
        let mut legend = Self::default();
        for entry in text.split(',').filter(|entry| !entry.trim().is_empty()) {
            let (sign, meaning) =
                entry.rsplit_once('=').ok_or_else(|| ShotLogError::Legend(entry.into()))?;
            legend.add(sign, meaning);
        }
        Ok(legend)
    }
}

fn usual_sign(sign: &str) -> Option<Meaning> {
    Some(match sign {
        "" | "." | "·" => Meaning::Unknown,
        "o" => Meaning::Shot(Outcome::Miss),
        "x" => Meaning::Shot(Outcome::Hit(Target::Any)),
        "s" => Meaning::Shot(Outcome::Sunk(Target::Any)),
        "#" => Meaning::Sinking(Target::Any),
        _ => return None,
    })
}

/// A meaning in words: as in a shot log, or `unknown` or `sinking`, or a ship's name alone.
fn word(text: &str, fleet: &Fleet) -> Option<Meaning> {
    let ship = |name: &str| match Target::Name(name.into()).resolve(fleet) {
        Ok(named @ Target::Name(_)) => Some(named),
        _ => None,
    };
    let (first, name) = text.split_once(' ').unwrap_or((text, ""));
    let target = || if name.is_empty() { Some(Target::Any) } else { ship(name) };
    Some(match &*first.to_ascii_lowercase() {
        "unknown" if name.is_empty() => Meaning::Unknown,
        "miss" if name.is_empty() => Meaning::Shot(Outcome::Miss),
        "hit" => Meaning::Shot(Outcome::Hit(target()?)),
        "sunk" => Meaning::Shot(Outcome::Sunk(target()?)),
        "sinking" => Meaning::Sinking(target()?),
        _ => Meaning::Shot(Outcome::Hit(ship(text)?)),
    })
}
