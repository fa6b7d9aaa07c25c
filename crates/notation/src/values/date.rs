//! The day of a game, or as much as is known of it.

use std::fmt;
use std::str::FromStr;

use super::ParseTagError;

/// A day, a month or a year. A less exact date sorts before the days in it.
///
/// It parses from the tag's form, `2024.03.09` or `2024.??.??`, also with `-` or `/` and without the unknown parts.
/// `09.03.2024` is read with the day first; with slashes, which could mean either order, it is refused. It displays
/// as ISO 8601 does: `2024-03-09`, `2024-03`, `2024`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Date {
    year: u16,
    month: Option<u8>,
    day: Option<u8>,
}

impl Date {
    /// The date, if the calendar has it. A day is dropped if its month is unknown.
    #[must_use]
    pub fn new(year: u16, month: Option<u8>, day: Option<u8>) -> Option<Self> {
        let date = Self { year, month, day: month.and(day) };
        let exists = (1..=9999).contains(&year)
            && month.is_none_or(|month| (1..=12).contains(&month))
            && day.is_none_or(|day| (1..=days_in(year, month.unwrap_or(1))).contains(&day));
        exists.then_some(date)
    }

    /// The year.
    #[must_use]
    pub const fn year(self) -> u16 {
        self.year
    }

    /// The month, from 1.
    #[must_use]
    pub const fn month(self) -> Option<u8> {
        self.month
    }

    /// The day of the month, from 1.
    #[must_use]
    pub const fn day(self) -> Option<u8> {
        self.day
    }

    /// The first day that it can mean.
    #[must_use]
    pub fn first_day(self) -> Self {
        Self { month: self.month.or(Some(1)), day: self.day.or(Some(1)), ..self }
    }

    /// The last day that it can mean.
    #[must_use]
    pub fn last_day(self) -> Self {
        let month = self.month.unwrap_or(12);
        Self { month: Some(month), day: self.day.or(Some(days_in(self.year, month))), ..self }
    }

    /// The days since 1 January 1970, by the Gregorian calendar, if the day is known.
    #[must_use]
    pub fn days_since_1970(self) -> Option<i32> {
        let days_before = |year: i32| (year - 1) * 365 + (year - 1) / 4 - (year - 1) / 100 + (year - 1) / 400;
        let months: i32 = (1..self.month?).map(|month| i32::from(days_in(self.year, month))).sum();
        Some(days_before(self.year.into()) - days_before(1970) + months + i32::from(self.day?) - 1)
    }

    fn parse(text: &str) -> Option<Self> {
        let mut parts = text.split(['.', '-', '/']);
        let mut year = parts.next()?;
        let month = parts.next().unwrap_or("");
        let mut day = parts.next().unwrap_or("");
        if day.len() == 4 && text.contains('.') {
            std::mem::swap(&mut year, &mut day);
        }
        if year.len() != 4 || parts.next().is_some() {
            return None;
        }
        // Some programs write 00 for what they do not know.
        let part = |text: &str| match text.trim_start_matches(['?', '0']) {
            "" => Some(None),
            _ => text.parse().ok().map(Some),
        };
        Self::new(year.parse().ok()?, part(month)?, part(day)?)
    }
}

fn days_in(year: u16, month: u8) -> u8 {
    let is_leap = year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
    match month {
        2 => 28 + u8::from(is_leap),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}

impl FromStr for Date {
    type Err = ParseTagError;

    fn from_str(text: &str) -> Result<Self, ParseTagError> {
        Self::parse(text.trim()).ok_or(ParseTagError("a date such as 2024, 2024-03 or 2024.03.09"))
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:04}", self.year)?;
        self.month.into_iter().chain(self.day).try_for_each(|part| write!(f, "-{part:02}"))
    }
}
