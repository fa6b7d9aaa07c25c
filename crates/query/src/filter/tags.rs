//! The conditions that the tags alone decide.

use std::ops::RangeInclusive;

use rookroll_core::Color;
use rookroll_notation::Date;

use crate::text::Words;
use crate::{Header, PlayerName};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum TagTest {
    Player(PlayerName, Option<Color>),
    Elo(RangeInclusive<u64>),
    Date(RangeInclusive<Date>),
    Eco(RangeInclusive<u16>),
    Tag(String, Words),
}

impl TagTest {
    /// The tags that it reads.
    pub(super) fn names(&self) -> Vec<&str> {
        match self {
            Self::Player(..) => Header::PLAYERS.to_vec(),
            Self::Elo(_) => Header::RATINGS.to_vec(),
            Self::Date(_) => Header::DATES.to_vec(),
            Self::Eco(_) => vec!["ECO"],
            Self::Tag(name, _) => vec![name],
        }
    }

    pub(super) fn passes(&self, header: &Header) -> bool {
        match self {
            Self::Player(player, color) => {
                let mut sides = Color::ALL.into_iter().filter(|&side| color.is_none_or(|color| color == side));
                sides.any(|side| header.player(side).is_some_and(|name| player.fits(name)))
            }
            Self::Elo(range) => Color::ALL
                .iter()
                .all(|&side| header.rating(side).is_some_and(|rating| range.contains(&rating.0.into()))),
            // A game of some day in 1908 is not known to be of March 1908.
            Self::Date(range) => {
                header.date().is_some_and(|date| range.contains(&date.first_day()) && range.contains(&date.last_day()))
            }
            Self::Eco(range) => header.eco().and_then(eco_number).is_some_and(|code| range.contains(&code)),
            Self::Tag(name, words) => header.get(name).is_some_and(|value| words.are_in(value)),
        }
    }
}

/// From 0 for A00 to 499 for E99.
pub(super) fn eco_number(code: &str) -> Option<u16> {
    let &[volume, tens @ b'0'..=b'9', ones @ b'0'..=b'9'] = code.as_bytes() else { return None };
    let volume = b"ABCDE".iter().position(|&own| own == volume.to_ascii_uppercase())?;
    Some(100 * volume as u16 + u16::from(10 * (tens - b'0') + (ones - b'0')))
}
