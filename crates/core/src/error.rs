//! What can go wrong with rules, and with counting or sampling under them.

use crate::{Fleet, Interrupted, PriorError, Size, Split};

/// Malformed rules.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum RulesError {
    #[error("{0:?} is not a size; write 10, or 12x8 for width by height")]
    SizeSyntax(String),
    #[error("the size {width}x{height} is out of range; each side is from 1 to {}", Size::MAX_SIDE)]
    SizeRange { width: usize, height: usize },
    #[error("{0:?} is not a ship; write a fleet as 5,4,3,3,2 or Carrier:5,Patrol Boat:2")]
    ShipSyntax(String),
    #[error("the fleet has {0} ships; it needs from 1 to {max}", max = Fleet::MAX_SHIPS)]
    ShipCount(usize),
    #[error("a ship has length {0}; lengths are from 1 to {max}", max = Size::MAX_SIDE)]
    ShipLength(usize),
    #[error("a ship has an empty name, which stands for water; name it or give only its length")]
    EmptyName,
    #[error("the ships' names take {0} bytes; the limit is {max}", max = Fleet::MAX_NAME_BYTES)]
    NamesTooLong(usize),
    #[error("two ships would both be labelled {0:?}, as namesakes are numbered; rename one")]
    LabelClash(String),
    #[error(
        "a ship of length {length} cannot fit the {size} board; shorten it or enlarge the board"
    )]
    ShipTooLong { length: usize, size: Size },
    #[error("{0:?} is not a spacing; use touch, corners or apart")]
    Spacing(String),
}

/// Why boards could not be counted, ranked or sampled.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Error {
    #[error(transparent)]
    Rules(#[from] RulesError),
    #[error(transparent)]
    Prior(#[from] PriorError),
    #[error(
        "no board exists: with its spacing the fleet needs {needed} cells of room, and there are \
         {room}; enlarge the board, drop a ship or loosen the spacing"
    )]
    Overcrowded { needed: usize, room: usize },
    #[error(
        "no board exists: the ships cannot fit together in any arrangement; enlarge the board, \
         drop a ship or loosen the spacing"
    )]
    NoBoard,
    #[error("no board fits these shots")]
    NoBoardFitsShots,
    #[error(
        "no board fits around the prior's islands, which are its cells of weight 0; give more \
         cells a positive weight"
    )]
    NoBoardFitsPrior,
    #[error(
        "these rules are too crowded to draw boards under a prior, since nearly every attempt has \
         a conflict; even out the weights, enlarge the board, drop a ship or loosen the spacing"
    )]
    PriorTooHard,
    #[error(
        "a prior cannot be combined with unique or ordered boards, which give every board once, \
         whatever its weight"
    )]
    PriorNeedsDraws,
    #[error(
        "a prior cannot be combined with sequential placement, whose own bias would give boards \
         other chances than their weights"
    )]
    PriorNotSequential,
    #[error("these rules are past the budget for exact counting")]
    OverBudget,
    #[error("there are 2^128 boards or more, which is past the limit for exact counting")]
    Overflow,
    #[error(
        "these rules are too crowded to sample uniformly, and too large for the counting tables"
    )]
    TooHard,
    #[error(
        "too few boards fit these shots to find by chance, and the board is too large to count"
    )]
    ShotsTooHard,
    #[error(
        "a search found no board for these rules, and could not prove that there is none; enlarge \
         the board, drop a ship or loosen the spacing"
    )]
    NoneFound,
    #[error(
        "unique and ordered boards need every board numbered, and these rules are past the budget \
         for that; use a smaller board or fleet"
    )]
    Unrankable,
    #[error(
        "sequential placement cannot be combined with {0}, which only uniform placement allows"
    )]
    NeedsUniform(&'static str),
    #[error("board {index} was asked for, counting from 0, but only {count} boards exist")]
    PastTheEnd { index: u128, count: u128 },
    #[error(
        "a split is for independent draws: unique and ordered boards are numbered among all the \
         boards, and those of a split have no such numbers"
    )]
    SplitNeedsDraws,
    #[error("no board was found in the {0} split, as these rules and shots leave so few boards")]
    EmptySplit(Split),
    #[error(transparent)]
    Interrupted(#[from] Interrupted),
}
