//! `FromStr` for the small values, each the reverse of its `Display`.

use std::str::FromStr;

use super::{Arrow, Eval, GameResult, Glyph, Highlight, SIGNS};
use crate::Variant;
use crate::variant::variant_named;

/// A text is not a value of the type that it was parsed as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {0}")]
pub struct ParseValueError(&'static str);

macro_rules! from_str {
    ($($type:ty: $parse:expr, $expected:literal;)*) => {$(
        impl FromStr for $type {
            type Err = ParseValueError;

            fn from_str(text: &str) -> Result<Self, ParseValueError> {
                $parse(text).ok_or(ParseValueError($expected))
            }
        }
    )*};
}

from_str! {
    GameResult: GameResult::parse, "a result: 1-0, 0-1, 1/2-1/2 or *";
    Glyph: glyph, "a glyph, such as $14 or !?";
    Variant: variant_named, "chess, chess960 or dice";
    Eval: Eval::parse, "an evaluation, such as 0.17 or #-3";
    Arrow: Arrow::parse, "an arrow, such as Ge2e4";
    Highlight: Highlight::parse, "a marked square, such as Rd5";
}

fn glyph(text: &str) -> Option<Glyph> {
    let sign = || SIGNS.iter().find(|&&(sign, _)| sign == text).map(|&(_, number)| number);
    text.strip_prefix('$').map_or_else(sign, |number| number.parse().ok()).map(Glyph)
}
