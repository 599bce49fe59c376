//! Numbers of boards, as people type them.

use std::ops::Range;
use std::str::FromStr;

use crate::error::SpecError;

/// How many boards to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Amount {
    /// This many.
    Boards(u64),
    /// Every board that exists.
    All,
}

impl Amount {
    /// The most boards that this can be.
    pub fn at_most(self) -> u64 {
        match self {
            Self::Boards(boards) => boards,
            Self::All => u64::MAX,
        }
    }

    /// The indices of these boards from `start` on, in a stream that may have a limited length.
    pub fn range(self, start: u64, limit: Option<u128>) -> Result<Range<u64>, SpecError> {
        let wanted = match (self, limit) {
            (Self::Boards(boards), _) => boards,
            (Self::All, None) => return Err(SpecError::AllNeedsOrder),
            (Self::All, Some(count)) => {
                count.saturating_sub(start.into()).try_into().map_err(|_| SpecError::TooLarge)?
            }
        };
        match limit {
            Some(count) if u128::from(start) + u128::from(wanted) > count => {
                Err(SpecError::TooMany { wanted, start, count })
            }
            _ => Ok(start..start.checked_add(wanted).ok_or(SpecError::TooLarge)?),
        }
    }
}

impl FromStr for Amount {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        if text.trim().eq_ignore_ascii_case("all") {
            return Ok(Self::All);
        }
        parse_count(text).map(Self::Boards)
    }
}

/// Reads `1000000`, `1_000_000`, `1,000,000`, `1e6`, `1M`, `2.5k` or `30B`, with no rounding.
pub fn parse_count(text: &str) -> Result<u64, SpecError> {
    let parse = || {
        let text = text.trim().to_ascii_lowercase();
        let (number, suffix) =
            text.split_at(text.find(|c: char| c.is_ascii_alphabetic()).unwrap_or(text.len()));
        let power: u32 = match suffix {
            "" => 0,
            "k" => 3,
            "m" => 6,
            "b" | "g" => 9,
            "t" => 12,
            _ => suffix.strip_prefix('e')?.parse().ok()?,
        };
        let (whole, fraction) =
            number.trim_end().split_once('.').unwrap_or((number.trim_end(), ""));
        // `1,5M` and `1.000` mean different numbers in different countries, so they are refused.
        if whole.split(',').skip(1).any(|group| group.len() != 3)
            || (power == 0 && fraction.len() == 3)
        {
            return None;
        }
        let digits = whole.replace([',', '_'], "") + fraction;
        let digits: u128 = digits.parse().ok().filter(|_| !digits.starts_with('+'))?;
        let scaled = digits.checked_mul(10u128.checked_pow(power)?)?;
        let unit = 10u128.checked_pow(fraction.len() as u32)?;
        scaled.is_multiple_of(unit).then(|| u64::try_from(scaled / unit).ok())?
    };
    parse().ok_or_else(|| SpecError::Count(text.into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_exact_or_refused() {
        for text in
            ["1000000", "1_000_000", "1,000,000", "1e6", "1M", "1m", "1000k", "0.001B", " 1 M "]
        {
            assert_eq!(parse_count(text).unwrap(), 1_000_000, "{text}");
        }
        assert_eq!(parse_count("2.5k").unwrap(), 2_500);
        assert_eq!(parse_count("18446744073709551615").unwrap(), u64::MAX);
        for text in [
            "", "M", "-1", "1.5", "1,5M", "1.000", "1.0001k", "1e20", "1e999", "2e", "1kk", "ten",
            "1.2.3k",
        ] {
            assert!(parse_count(text).is_err(), "{text}");
        }
    }
}
