//! An inclusive range that a generator draws from.

use crate::Error;
use crate::base::rng::SeededRng;
use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// One number, or an inclusive range to draw from for each board.
///
/// ```
/// use boardsift::generators::Span;
///
/// assert_eq!("32-40".parse(), Ok(Span::from(32..=40)));
/// assert_eq!(Span::from(4).to_string(), "4");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    pub(crate) low: usize,
    pub(crate) high: usize,
}

crate::base::parameters::settings_by_text!(Span);

impl Span {
    #[inline]
    pub(crate) fn draw(self, rng: &mut SeededRng) -> usize {
        rng.between(self.low, self.high)
    }

    /// The part that is at most `high`. The caller makes sure that some is.
    #[inline]
    pub(crate) fn up_to(self, high: usize) -> Self {
        Self { high: self.high.min(high), ..self }
    }

    /// Refuses a span of `what` that is empty or reaches outside `allowed`.
    pub(crate) fn within(
        self,
        option: &str,
        allowed: RangeInclusive<usize>,
        why: &str,
    ) -> Result<Self, Error> {
        if self.low <= self.high && allowed.contains(&self.low) && allowed.contains(&self.high) {
            return Ok(self);
        }
        let (low, high) = allowed.into_inner();
        Err(Error::options(format!(
            "cannot make boards with {self} {option}: {why}; choose from {low} to {high}"
        ))
        .about(option))
    }
}

impl From<usize> for Span {
    fn from(number: usize) -> Self {
        Self { low: number, high: number }
    }
}

impl From<RangeInclusive<usize>> for Span {
    fn from(range: RangeInclusive<usize>) -> Self {
        Self { low: *range.start(), high: *range.end() }
    }
}

impl FromStr for Span {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (low, high) = text.split_once('-').unwrap_or((text, text));
        match (low.trim().parse(), high.trim().parse()) {
            (Ok(low), Ok(high)) if low <= high => Ok(Self { low, high }),
            _ => Err(Error::options("expected a number, or a rising range such as 2-10")),
        }
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.low == self.high {
            write!(f, "{}", self.low)
        } else {
            write!(f, "{}-{}", self.low, self.high)
        }
    }
}
