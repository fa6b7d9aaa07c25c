//! The phases of a game.

use rookroll_core::{Position, Role};

/// The phase of a game that a position belongs to. It goes by the pieces on the board, not counting kings and pawns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "lowercase"))]
pub enum Stage {
    /// Up to move 12, while more than ten pieces are left.
    Opening,
    /// All that lies between the other two.
    Middlegame,
    /// Six pieces or fewer are left.
    Endgame,
}

impl Stage {
    /// All, in order.
    pub const ALL: [Self; 3] = [Self::Opening, Self::Middlegame, Self::Endgame];

    /// That of a position.
    #[must_use]
    pub fn of(position: &impl Position) -> Self {
        let board = position.board();
        let pieces = board.occupied() & !board.by_role(Role::Pawn) & !board.by_role(Role::King);
        match pieces.len() {
            ..=6 => Self::Endgame,
            11.. if position.fullmove_number() <= 12 => Self::Opening,
            _ => Self::Middlegame,
        }
    }

    /// Its name, in lower case.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Opening => "opening",
            Self::Middlegame => "middlegame",
            Self::Endgame => "endgame",
        }
    }
}
