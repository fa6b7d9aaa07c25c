//! Annotation glyphs.

use std::fmt;

/// A numeric annotation glyph: `$1` in PGN, `!` in print.
///
/// ```
/// use rookroll_notation::Glyph;
///
/// assert_eq!(Glyph::BLUNDER.to_string(), "$4");
/// assert_eq!(Glyph(16).symbol(), Some("±"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Glyph(pub u8);

/// The signs that stand for glyphs. A glyph's first sign is the one to print.
#[rustfmt::skip]
pub(crate) const SIGNS: &[(&str, u8)] = &[
    ("!", 1), ("?", 2), ("!!", 3), ("‼", 3), ("??", 4), ("⁇", 4), ("!?", 5), ("⁉", 5), ("?!", 6), ("⁈", 6),
    ("!!!", 3), ("???", 4), ("□", 7), ("=", 10), ("∞", 13), ("~", 13), ("inf", 13),
    ("⩲", 14), ("+=", 14), ("+/=", 14), ("⩱", 15), ("=+", 15), ("=/+", 15),
    ("±", 16), ("+/-", 16), ("∓", 17), ("-/+", 17),
    ("+-", 18), ("-+", 19), ("+--", 20), ("--+", 21), ("⨀", 22), ("⊙", 22), ("⨀", 23), ("○", 26), ("○", 27),
    ("⟳", 32), ("⟳", 33), ("↑", 36), ("↑", 37), ("→", 40), ("→", 41), ("=∞", 44), ("=/∞", 44), ("=/~", 44),
    ("=∞", 45), ("⇆", 132), ("⇄", 132), ("⇆", 133), ("⊕", 138), ("⨁", 138), ("⊕", 139),
    ("∆", 140), ("Δ", 140), ("∇", 141), ("⌓", 142), ("≤", 143), ("RR", 145), ("N", 146), ("TN", 146),
];

impl Glyph {
    /// `!`
    pub const GOOD: Self = Self(1);
    /// `?`
    pub const MISTAKE: Self = Self(2);
    /// `!!`
    pub const BRILLIANT: Self = Self(3);
    /// `??`
    pub const BLUNDER: Self = Self(4);
    /// `!?`
    pub const INTERESTING: Self = Self(5);
    /// `?!`
    pub const DUBIOUS: Self = Self(6);

    /// The sign that books print for this glyph, if it has one.
    #[must_use]
    pub fn symbol(self) -> Option<&'static str> {
        // Programs disagree on the numbers of "only move" and "equal".
        let number = match self.0 {
            8 => 7,
            11 | 12 => 10,
            number => number,
        };
        SIGNS.iter().find(|&&(_, own)| own == number).map(|&(sign, _)| sign)
    }

    /// Whether this is one of the six marks that are printed joined to a move, `!` to `?!`.
    #[must_use]
    pub const fn judges_move(self) -> bool {
        matches!(self.0, 1..=6)
    }
}

impl fmt::Display for Glyph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "${}", self.0)
    }
}
