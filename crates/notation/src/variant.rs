//! The games that are played here, and their names in tags.

use std::fmt;

use rookroll_core::Setup;

/// The game that is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Variant {
    /// Chess.
    Chess,
    /// Chess960.
    Chess960,
    /// Dice Chess.
    Dice,
}

impl Variant {
    /// Its name for programs: `chess`, `chess960` or `dice`.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Chess => "chess",
            Self::Chess960 => "chess960",
            Self::Dice => "dice",
        }
    }
}

/// The variant that a tag's value means, in the spellings of the common programs and sites.
pub(crate) fn variant_named(name: &str) -> Option<Variant> {
    let letters: String = name.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase()).collect();
    let name = letters.strip_prefix("chess").or(letters.strip_suffix("chess")).unwrap_or(&letters);
    match name {
        "" if letters.is_empty() => None,
        "" | "standard" | "normal" | "regular" | "classic" | "classical" | "orthodox" | "traditional" | "default"
        | "fide" | "fromposition" | "customposition" | "thematic" | "odds" | "handicap" | "bullet" | "blitz"
        | "rapid" | "correspondence" => Some(Variant::Chess),
        "960" | "fischerandom" | "fischerrandom" | "frc" | "wildfr" | "freestyle" | "9lx" => Some(Variant::Chess960),
        "wild22" => Some(Variant::Chess960),
        "dice" => Some(Variant::Dice),
        _ => Wild::named(name).map(|_| Variant::Chess),
    }
}

/// A set-up of the chess servers FICS and ICC that is played by the usual rules.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wild {
    /// A king on the d-file may castle as in a mirror, which chess does not allow.
    MirroredCastling,
    /// Only a king and a rook on their usual squares may castle.
    Plain,
}

impl Wild {
    /// Reads `wild/8a` and the like. The other numbers are games with rules of their own, such as 17 for losers' chess.
    pub(crate) fn named(name: &str) -> Option<Self> {
        let (word, number) = name.trim().split_at_checked("wild".len())?;
        match number.trim_start_matches(['/', ' ']) {
            _ if !word.eq_ignore_ascii_case("wild") => None,
            "0" | "1" => Some(Self::MirroredCastling),
            "2" | "3" | "4" | "5" | "7" | "8" | "8a" | "10" | "11" | "12" | "13" | "14" | "15" | "18" | "19" | "20"
            | "21" => Some(Self::Plain),
            _ => None,
        }
    }

    /// Takes away the castling rights that only Chess960 has. Gives `false` if the game is no chess after all.
    pub(crate) fn restrict(self, setup: &mut Setup) -> bool {
        let rights = setup.castling_rooks;
        setup.drop_impossible_rights();
        self == Self::Plain || setup.castling_rooks == rights
    }
}

/// The name for people, which is also the value of the `Variant` tag.
impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Chess => "Chess",
            Self::Chess960 => "Chess960",
            Self::Dice => "Dice Chess",
        })
    }
}
