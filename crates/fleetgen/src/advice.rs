//! Ways out of an error, in the terms of the front end that reports it.

use fleetgen_archive::Error as FileError;
use fleetgen_core::Error as BoardsError;
use fleetgen_dataset::{Error as DatasetError, SpecError};
use fleetgen_import::{RecordError, ShotLogError, TableError};
use fleetgen_play::Foul;

use crate::error::{Error, SettingsError};
use crate::puzzle::ReadError;
use crate::review::ReviewError;
use crate::settings::Setting;

/// How advice speaks of a setting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usage<'a> {
    /// By its name alone.
    Name,
    /// As a switch that is turned on.
    On,
    /// With a word as its value.
    Word(&'a str),
}

/// The way that one command, function or route is given its settings.
pub trait Syntax {
    /// A setting as a user would write it there, or `None` if there is no such setting there.
    fn spell(&self, setting: Setting, usage: Usage<'_>) -> Option<String>;
}

impl Error {
    /// A way out that works with a front end's settings, unless the message already has one.
    ///
    /// ```
    /// use fleetgen::{Error, Setting, SettingsError, Syntax, Usage};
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
            Self::Dataset(error) => adviser.for_dataset(error),
            Self::Settings(error) => adviser.for_settings(error),
            Self::Shots { cause, .. } => adviser.for_shots(cause),
            Self::Play(error) => adviser.for_foul(&error.foul),
            Self::Review { cause, .. } => adviser.for_review(cause),
            Self::Partial { cause, .. } => cause.advice(syntax),
            Self::PuzzleFile(error) if matches!(**error, ReadError::Answers { .. }) => {
                Some(format!("name the key to judge with {}", adviser.name(Setting::Field)?))
            }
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

    /// The ways out of an unfinished run.
    fn resume_or_discard(&self) -> Option<String> {
        let resume = self.on(Setting::Resume).map(|on| format!("continue it with {on}"));
        let discard = self.on(Setting::Force).map(|on| format!("discard it with {on}"));
        either([resume.or(Some("choose another name".into())), discard], ", or ")
    }

    fn pick_a_split(&self) -> Option<String> {
        let all = self.0.spell(Setting::Split, Usage::Word("all"));
        let Some(all) = all else { return Some("make each split from its own files".into()) };
        Some(format!(
            "choose one split with {}, or take the mixture with {all}",
            self.name(Setting::Split)?
        ))
    }

    fn for_dataset(&self, error: &DatasetError) -> Option<String> {
        match error {
            DatasetError::Boards(error) => self.for_boards(error),
            DatasetError::File(error) => self.for_file(error),
            DatasetError::Spec(error) => self.for_spec(error),
            DatasetError::Foul(foul) => self.for_foul(foul),
            DatasetError::InFolder(error) => self.for_dataset(error),
            DatasetError::Record { cause, .. } => self.for_record(cause),
            DatasetError::Assumed { .. } => Some(format!("{} give others", self.rules_settings()?)),
            DatasetError::MixedPositions(..) => Some(format!(
                "{} takes their boards alone",
                self.0.spell(Setting::Field, Usage::Word("board"))?
            )),
            DatasetError::Position { .. } => Some(format!(
                "for a file with no manifest, {} says what was announced, and {} takes the boards alone",
                self.name(Setting::Announce)?,
                self.0.spell(Setting::Field, Usage::Word("board"))?
            )),
            DatasetError::Threads(_) => Some(format!("lower {}", self.name(Setting::Threads)?)),
            DatasetError::UnevenLines(_) => {
                Some(format!("read it with {}", self.on(Setting::Scan)?))
            }
            DatasetError::UnfinishedShards { .. } => self.resume_or_discard(),
            DatasetError::MixedSplits { .. } | DatasetError::WrongSplit { .. } => {
                self.pick_a_split()
            }
            _ => None,
        }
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
            BoardsError::PriorNeedsDraws => Some(format!(
                "leave out {}, or do without {}",
                self.name(Setting::Prior)?,
                self.unique_or_ordered()?
            )),
            BoardsError::PriorNotSequential => {
                Some(format!("leave out {}", self.name(Setting::Placement)?))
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
            Foul::Endless(_) | Foul::OutOfShots(_) | Foul::NoMove { .. } => {
                let forfeit = self.0.spell(Setting::OnError, Usage::Word("forfeit"))?;
                Some(format!("{forfeit} scores such a game and goes on"))
            }
            _ => None,
        }
    }

    fn for_review(&self, error: &ReviewError) -> Option<String> {
        Some(match error {
            ReviewError::NoAnswers { .. } => {
                format!("name the key to judge with {}", self.name(Setting::Field)?)
            }
            ReviewError::Board { .. } => format!("{} give others", self.rules_settings()?),
            ReviewError::UnknownSpacing => format!("give {}", self.name(Setting::Spacing)?),
            ReviewError::OtherAnswers(_) => format!("change {}", self.name(Setting::Announce)?),
            _ => return None,
        })
    }

    fn for_shots(&self, error: &ShotLogError) -> Option<String> {
        match error {
            ShotLogError::Line { cause, .. } => self.for_shots(cause),
            ShotLogError::Unannounced(_) => Some(format!(
                "if so, give {}",
                self.0.spell(Setting::Announce, Usage::Word("hits"))?
            )),
            ShotLogError::Table(error) => self.for_table(error),
            ShotLogError::SplitRows { title, values } => {
                let example = format!("{title}={}", values.first()?);
                let filter = self.0.spell(Setting::Where, Usage::Word(&example))?;
                let columns = self.name(Setting::Columns)?;
                Some(format!(
                    "choose one, as with {filter}, or name the columns to read with {columns}"
                ))
            }
            ShotLogError::CannotSaySunk => {
                let [hits, names] =
                    ["hits", "names"].map(|it| self.0.spell(Setting::Announce, Usage::Word(it)));
                Some(format!(
                    "give {} if sinkings were not announced, or {} if no ship has sunk",
                    hits?, names?
                ))
            }
            ShotLogError::UnknownTitles(_) => self.name_columns(),
            ShotLogError::UnknownPairs => {
                Some("title the column x,y or row,col, or put the numbers in two columns".into())
            }
            ShotLogError::Sign(_) => {
                Some(format!("{} adds other signs", self.name(Setting::Legend)?))
            }
            ShotLogError::ImpossibleSinkings => {
                Some(format!("{} gives a sign either meaning", self.name(Setting::Legend)?))
            }
            ShotLogError::RowWidth(_) | ShotLogError::GridHeight { .. } => {
                Some(format!("{} gives another size of board", self.name(Setting::Size)?))
            }
            _ => None,
        }
    }

    fn name_columns(&self) -> Option<String> {
        Some(format!("or say which column is which with {}", self.name(Setting::Columns)?))
    }

    fn for_table(&self, error: &TableError) -> Option<String> {
        match error {
            TableError::SameRole { .. } => {
                Some(format!("choose one with {}", self.name(Setting::Columns)?))
            }
            TableError::UnknownOrigin => {
                let [zero, one] =
                    ["0", "1"].map(|it| self.0.spell(Setting::Origin, Usage::Word(it)));
                Some(format!("give {} or {}", zero?, one?))
            }
            _ => None,
        }
    }

    fn for_record(&self, error: &RecordError) -> Option<String> {
        Some(match error {
            RecordError::NoWater(_) => {
                format!("if it is water, say so with {}", self.name(Setting::Water)?)
            }
            RecordError::Table(error) => self.for_table(error)?,
            RecordError::PairOrder => {
                let [xy, rows] =
                    ["x,y", "row,col"].map(|it| self.0.spell(Setting::Pairs, Usage::Word(it)));
                format!("give {} or {}", xy?, rows?)
            }
            RecordError::SeveralBoards(_) => {
                let board = self.0.spell(Setting::Columns, Usage::Word("board=TITLE"))?;
                format!("name it with {board}, or choose rows with {}", self.name(Setting::Where)?)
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
        match error {
            FileError::Exists { .. } => {
                either([Some("choose another name".into()), self.replace()], ", or ")
            }
            FileError::Unfinished { .. } => self.resume_or_discard(),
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
            SettingsError::Threads(_) => format!("change {}", name(Setting::Threads)?),
            SettingsError::ShardNeedsSeed => format!("give {}", name(Setting::Seed)?),
            SettingsError::ShardAndShards => {
                format!("choose {} or {}", name(Setting::Shard)?, name(Setting::Shards)?)
            }
            SettingsError::UnknownSize { .. } => format!("say which with {}", name(Setting::Size)?),
            _ => return None,
        })
    }

    fn for_spec(&self, error: &SpecError) -> Option<String> {
        let name = |setting| self.name(setting);
        Some(match error {
            SpecError::Extension { .. } => format!("or give {}", name(Setting::Container)?),
            SpecError::Unfit { .. } => {
                format!("change {} or the container", name(Setting::Format)?)
            }
            SpecError::Level => format!("change or leave out {}", name(Setting::Level)?),
            SpecError::NotForPositions(setting) => {
                format!("leave out {}", name(setting.parse().ok()?)?)
            }
            SpecError::UniqueAndOrdered => format!("choose {}", self.unique_or_ordered()?),
            SpecError::AllNeedsOrder => format!("add {}", self.unique_or_ordered()?),
            SpecError::NeedsFile(_) => format!("name one with {}", name(Setting::Output)?),
            SpecError::OtherSettings { .. } => {
                either([Some("repeat those settings".into()), self.start_again()], ", or ")?
            }
            SpecError::OtherStream { .. } => self.start_again()?,
            SpecError::OtherBoards(_) => {
                let repeat = format!("give the {} and settings of that run", name(Setting::Seed)?);
                either([Some(repeat), self.replace()], ", or ")?
            }
            SpecError::UnknownRules(_) => format!(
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
