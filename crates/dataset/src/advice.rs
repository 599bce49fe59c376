//! Ways out of an error, in the terms of the front end that reports it.

use fleetgen_archive::Error as FileError;
use fleetgen_core::Error as BoardsError;
use fleetgen_import::ShotLogError as ShotError;
use fleetgen_play::Foul;

use crate::{Error, RecordError, Setting, SettingsError};

/// How advice speaks of a setting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usage {
    /// By its name alone.
    Name,
    /// As a switch that is turned on.
    On,
    /// With a word as its value.
    Word(&'static str),
}

/// The way that one command, function or route is given its settings.
pub trait Syntax {
    /// A setting as a user would write it there, or `None` if there is no such setting there.
    fn spell(&self, setting: Setting, usage: Usage) -> Option<String>;
}

impl Error {
    /// A way out that works with a front end's settings, unless the message already has one.
    ///
    /// ```
    /// use fleetgen_dataset::{Error, Setting, SettingsError, Syntax, Usage};
    ///
    /// struct Flags;
    ///
    /// impl Syntax for Flags {
    ///     fn spell(&self, setting: Setting, _: Usage) -> Option<String> {
    ///         Some(format!("--{setting}"))
    ///     }
    /// }
    ///
    /// let error = Error::from(SettingsError::ShardNeedsSeed);
    /// assert_eq!(error.advice(&Flags).unwrap(), "give --seed");
    /// ```
    pub fn advice(&self, syntax: &dyn Syntax) -> Option<String> {
        let adviser = Adviser(syntax);
        match self {
            Self::Boards(error) => adviser.for_boards(error),
            Self::File(error) => adviser.for_file(error),
            Self::Settings(error) => adviser.for_settings(error),
            Self::Shots { cause, .. } => adviser.for_shots(cause),
            Self::Record { cause, .. } => adviser.for_record(cause),
            Self::Assumed { .. } => Some(format!("{} give others", adviser.rules_settings()?)),
            Self::Play(error) => adviser.for_foul(&error.foul),
            Self::Foul(foul) => adviser.for_foul(foul),
            Self::Threads { .. } => Some(format!("lower {}", adviser.name(Setting::Threads)?)),
            Self::UnevenLines(_) => Some(format!("read it with {}", adviser.on(Setting::Scan)?)),
            _ => None,
        }
    }

    /// The message, and then any [advice](Error::advice).
    pub fn explain(&self, syntax: &dyn Syntax) -> String {
        match self.advice(syntax) {
            Some(advice) => format!("{self}; {advice}"),
            None => self.to_string(),
        }
    }
}

/// Each piece of advice is `None` if the front end lacks a setting that it needs.
struct Adviser<'a>(&'a dyn Syntax);

impl Adviser<'_> {
    fn name(&self, setting: Setting) -> Option<String> {
        self.0.spell(setting, Usage::Name)
    }

    fn on(&self, setting: Setting) -> Option<String> {
        self.0.spell(setting, Usage::On)
    }

    /// Those of the switches for exhaustive draws that the front end has.
    fn unique_or_ordered(&self) -> Option<String> {
        either([self.on(Setting::Unique), self.on(Setting::Ordered)], " or ")
    }

    fn rules_settings(&self) -> Option<String> {
        let [rules, size, fleet, spacing] =
            [Setting::Rules, Setting::Size, Setting::Fleet, Setting::Spacing].map(|s| self.name(s));
        Some(format!("{}, {}, {} or {}", rules?, size?, fleet?, spacing?))
    }

    /// Forcing discards an unfinished run only if the run is not also resumed.
    fn start_again(&self) -> Option<String> {
        Some(format!("start again with {} alone", self.on(Setting::Force)?))
    }

    fn replace(&self) -> Option<String> {
        Some(format!("replace it with {}", self.on(Setting::Force)?))
    }

    fn for_boards(&self, error: &BoardsError) -> Option<String> {
        match error {
            BoardsError::TooHard => {
                Some(match self.0.spell(Setting::Placement, Usage::Word("sequential")) {
                    Some(sequential) => format!("{sequential} can sample them, with a bias"),
                    None => "enlarge the board, drop a ship or loosen the spacing".into(),
                })
            }
            BoardsError::OverBudget | BoardsError::Overflow => {
                Some(format!("without {} the odds come from a sample", self.on(Setting::Exact)?))
            }
            BoardsError::Unrankable => Some(format!("or do without {}", self.unique_or_ordered()?)),
            BoardsError::SplitNeedsDraws => {
                let split = self.name(Setting::Split)?;
                Some(format!("leave out {split}, or do without {}", self.unique_or_ordered()?))
            }
            BoardsError::EmptySplit(_) => Some(format!("leave out {}", self.name(Setting::Split)?)),
            BoardsError::NeedsUniform(_) => {
                Some(format!("leave out {}", self.name(Setting::Placement)?))
            }
            _ => None,
        }
    }

    fn for_foul(&self, foul: &Foul) -> Option<String> {
        match foul {
            Foul::OverBudget => Some(match self.on(Setting::Odds) {
                Some(odds) => format!("or do without {odds} and the players odds and best"),
                None => {
                    format!("or give {}", self.0.spell(Setting::Player, Usage::Word("density"))?)
                }
            }),
            Foul::Stalled { .. } => {
                Some(format!("{} gives it longer", self.name(Setting::Timeout)?))
            }
            _ => None,
        }
    }

    fn for_shots(&self, error: &ShotError) -> Option<String> {
        match error {
            ShotError::Line { cause, .. } => self.for_shots(cause),
            ShotError::Unannounced(_) => Some(format!(
                "if so, give {}",
                self.0.spell(Setting::Announce, Usage::Word("hits"))?
            )),
            ShotError::Sign(_) => Some(format!("{} adds other signs", self.name(Setting::Legend)?)),
            ShotError::ImpossibleSinkings => {
                Some(format!("{} gives a sign either meaning", self.name(Setting::Legend)?))
            }
            ShotError::RowWidth(_) | ShotError::GridHeight { .. } => {
                Some(format!("{} gives another size of board", self.name(Setting::Size)?))
            }
            _ => None,
        }
    }

    fn for_record(&self, error: &RecordError) -> Option<String> {
        Some(match error {
            RecordError::NoWater(_) => {
                format!("if it is water, say so with {}", self.name(Setting::Water)?)
            }
            RecordError::SeveralLayouts => {
                format!("{} takes the first that fits", self.on(Setting::Guess)?)
            }
            RecordError::TwoFields(..) | RecordError::NoField(_) => {
                format!("name the one with the boards by {}", self.name(Setting::Field)?)
            }
            _ => return None,
        })
    }

    fn for_file(&self, error: &FileError) -> Option<String> {
        let another_name = || Some("choose another name".into());
        match error {
            FileError::Exists { .. } => either([another_name(), self.replace()], ", or "),
            FileError::Unfinished { .. } => {
                let resume = self.on(Setting::Resume).map(|on| format!("continue it with {on}"));
                let discard = self.on(Setting::Force).map(|on| format!("discard it with {on}"));
                either([resume.or_else(another_name), discard], ", or ")
            }
            FileError::OtherRun { .. } => self.start_again(),
            FileError::TooLarge(_) => Some(match self.name(Setting::Shards) {
                Some(shards) => format!("split the run with {shards}"),
                None => "ask for fewer boards".into(),
            }),
            _ => None,
        }
    }

    fn for_settings(&self, error: &SettingsError) -> Option<String> {
        let name = |setting| self.name(setting);
        Some(match error {
            SettingsError::Extension(_) | SettingsError::RecordsExtension { .. } => {
                format!("or give {}", name(Setting::Container)?)
            }
            SettingsError::Unfit { .. } => {
                format!("change {} or the container", name(Setting::Format)?)
            }
            SettingsError::Level => format!("change or leave out {}", name(Setting::Level)?),
            SettingsError::NotForPositions(setting) => format!("leave out {}", name(*setting)?),
            SettingsError::SplitOfFiles => format!("leave out {}", name(Setting::Split)?),
            SettingsError::Threads => format!("change {}", name(Setting::Threads)?),
            SettingsError::UniqueAndOrdered => format!("choose {}", self.unique_or_ordered()?),
            SettingsError::AllNeedsOrder => format!("add {}", self.unique_or_ordered()?),
            SettingsError::ShardNeedsSeed => format!("give {}", name(Setting::Seed)?),
            SettingsError::ShardAndShards => {
                format!("choose {} or {}", name(Setting::Shard)?, name(Setting::Shards)?)
            }
            SettingsError::NeedsFile(_) => format!("name one with {}", name(Setting::Output)?),
            SettingsError::OtherSettings { .. } => {
                either([Some("repeat those settings".into()), self.start_again()], ", or ")?
            }
            SettingsError::OtherBoards(_) => {
                let repeat = format!("give the {} and settings of that run", name(Setting::Seed)?);
                either([Some(repeat), self.replace()], ", or ")?
            }
            SettingsError::UnknownRules(_) => format!(
                "give them with {}, or with {} and {}",
                name(Setting::Rules)?,
                name(Setting::Size)?,
                name(Setting::Fleet)?
            ),
            _ => return None,
        })
    }
}

/// Joins those of two ways out that are open.
fn either(ways: [Option<String>; 2], joint: &str) -> Option<String> {
    ways.into_iter().flatten().reduce(|first, second| first + joint + &second)
}
