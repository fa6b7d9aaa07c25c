//! How a game ends.

use core::fmt;

use crate::Color;

/// The end of a game: who won, and why. It displays as a sentence.
///
/// ```
/// use rookroll_core::{Color, Outcome, Reason};
///
/// let outcome = Outcome::win(Color::Black, Reason::Checkmate);
/// assert_eq!(outcome.to_string(), "Black wins by checkmate");
/// assert_eq!((outcome.result(), outcome.points(Color::White)), ("0-1", 0.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Outcome {
    /// The winner, or `None` for a draw.
    pub winner: Option<Color>,
    /// Why the game ended.
    pub reason: Reason,
}

impl Outcome {
    /// A win.
    #[must_use]
    pub const fn win(winner: Color, reason: Reason) -> Self {
        Self { winner: Some(winner), reason }
    }

    /// A draw.
    #[must_use]
    pub const fn draw(reason: Reason) -> Self {
        Self { winner: None, reason }
    }

    /// `1-0`, `0-1` or `1/2-1/2`.
    #[must_use]
    pub fn result(self) -> &'static str {
        self.winner.map_or("1/2-1/2", |winner| winner.pick("1-0", "0-1"))
    }

    /// What that side scores: 1, 0.5 or 0.
    #[must_use]
    pub fn points(self, color: Color) -> f32 {
        self.winner.map_or(0.5, |winner| if winner == color { 1.0 } else { 0.0 })
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.winner {
            Some(winner) => write!(f, "{winner} wins by {}", self.reason),
            None => write!(f, "Draw by {}", self.reason),
        }
    }
}

/// Why a game ended. It displays as words that can follow "by".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Reason {
    /// The side to move is in check and has no move.
    Checkmate,
    /// The side to move is not in check and has no move.
    Stalemate,
    /// Neither side has the pieces to mate.
    InsufficientMaterial,
    /// 75 moves each have passed without a capture or a pawn move.
    SeventyFiveMoves,
    /// The position stands for the fifth time.
    FivefoldRepetition,
    /// Claimed: 50 moves each have passed without a capture or a pawn move.
    FiftyMoves,
    /// Claimed: the position stands for the third time.
    ThreefoldRepetition,
    /// Dice Chess: a king was captured.
    KingCaptured,
    /// Dice Chess: neither side has a move on any face.
    NoMoves,
    /// Dice Chess, claimed: only the kings are left, and they do not touch.
    BareKings,
    /// A player resigned.
    Resignation,
    /// The players agreed to a draw.
    Agreement,
    /// A player's time ran out.
    Timeout,
    /// A player broke the rules of the match.
    Forfeit,
    /// An arbiter decided the game.
    Adjudication,
    /// No series of moves leads to a mate, although the pieces would be enough.
    DeadPosition,
}

impl Reason {
    /// Its name for programs, such as `insufficient-material`.
    #[must_use]
    pub const fn name(self) -> &'static str {
        self.words().0
    }

    const fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Checkmate => ("checkmate", "checkmate"),
            Self::Stalemate => ("stalemate", "stalemate"),
            Self::InsufficientMaterial => ("insufficient-material", "insufficient material"),
            Self::SeventyFiveMoves => ("seventy-five-moves", "the 75-move rule"),
            Self::FivefoldRepetition => ("fivefold-repetition", "fivefold repetition"),
            Self::FiftyMoves => ("fifty-moves", "the 50-move rule"),
            Self::ThreefoldRepetition => ("threefold-repetition", "threefold repetition"),
            Self::KingCaptured => ("king-captured", "capturing the king"),
            Self::NoMoves => ("no-moves", "lack of moves on both sides"),
            Self::BareKings => ("bare-kings", "bare kings"),
            Self::Resignation => ("resignation", "resignation"),
            Self::Agreement => ("agreement", "agreement"),
            Self::Timeout => ("timeout", "timeout"),
            Self::Forfeit => ("forfeit", "forfeit"),
            Self::Adjudication => ("adjudication", "adjudication"),
            Self::DeadPosition => ("dead-position", "dead position"),
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.words().1)
    }
}
