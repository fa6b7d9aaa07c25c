//! The kinds of flaw.

/// A [`Flaw`](super::Flaw) without its details: what mistakes are counted by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum FlawKind {
    /// The opponent can force mate.
    AllowsMate,
    /// A forced mate is missed.
    MissesMate,
    /// Stalemate is given or allowed.
    Stalemate,
    /// A draw by repetition is made or allowed.
    Repetition,
    /// A draw by the 50-move rule is made or allowed.
    FiftyMoves,
    /// A draw by one of those rules is missed.
    MissesDraw,
    /// The opponent's pawn promotes.
    AllowsPromotion,
    /// A promotion is missed.
    MissesPromotion,
    /// A piece is left to be taken.
    Hangs,
    /// Material is lost in another way.
    LosesMaterial,
    /// Material is not won.
    MissesMaterial,
    /// In Dice Chess, the next roll may take a man.
    Risks,
    /// In Dice Chess, an attack on the king is missed.
    MissesAttack,
}

impl FlawKind {
    /// Its name in JSON and in tables, such as `allows-mate`.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::AllowsMate => "allows-mate",
            Self::MissesMate => "misses-mate",
            Self::Stalemate => "stalemate",
            Self::Repetition => "repetition",
            Self::FiftyMoves => "fifty-moves",
            Self::MissesDraw => "misses-draw",
            Self::AllowsPromotion => "allows-promotion",
            Self::MissesPromotion => "misses-promotion",
            Self::Hangs => "hangs",
            Self::LosesMaterial => "loses-material",
            Self::MissesMaterial => "misses-material",
            Self::Risks => "risks",
            Self::MissesAttack => "misses-attack",
        }
    }
}
