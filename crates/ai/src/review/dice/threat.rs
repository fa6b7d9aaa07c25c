//! What the next roll may take.

use std::fmt;

use rookroll_core::{Color, Move, Position, Role, Square};
use rookroll_dice::{DiceChess, Face, Faces};

/// A man that the opponent's next roll may take. It displays as its odds, such as `1 in 6`.
///
/// ```
/// use rookroll_ai::review::Threat;
/// use rookroll_core::Color;
/// use rookroll_dice::{DiceChess, Rule};
///
/// let position = DiceChess::from_fen("4k3/8/8/8/8/8/8/K3R3 b - -", Rule::Pass)?;
/// assert_eq!(Threat::to_king(&position, Color::Black).unwrap().to_string(), "1 in 6");
/// assert_eq!(Threat::to_king(&position, Color::White), None);
/// # Ok::<(), rookroll_core::FenError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Threat {
    /// The man.
    pub role: Role,
    /// Where it stands.
    pub square: Square,
    /// The faces that can take it.
    pub faces: Faces,
    /// How many faces could come. Those that would be rolled again do not count.
    pub out_of: usize,
}

impl Threat {
    /// The threat to this side's king on the other side's next roll, as the board stands.
    #[must_use]
    pub fn to_king(position: &DiceChess, victim: Color) -> Option<Self> {
        let king = position.board().king(victim).filter(|_| !position.is_king_captured())?;
        let to_roll = if position.turn() == victim { position.after_unchecked(Move::PASS) } else { *position };
        Self::to_square(&to_roll, king)
    }

    /// The threat of the side to move against the man on this square.
    pub(super) fn to_square(position: &DiceChess, square: Square) -> Option<Self> {
        let role = position.board().role_at(square)?;
        let standing = position.standing_faces();
        let takes = |&face: &Face| position.choices(face).iter().any(|mv| !mv.is_pass() && mv.to() == square);
        let faces: Faces = standing.iter().filter(takes).collect();
        (!faces.is_empty()).then_some(Self { role, square, faces, out_of: standing.len() })
    }

    /// The chance that one of its faces comes.
    #[must_use]
    pub fn chance(self) -> f32 {
        self.faces.len() as f32 / self.out_of as f32
    }

    /// "a rook or queen roll takes your bishop on c4"
    pub(in crate::review) fn clause(self) -> String {
        let names: Vec<&str> = self.faces.iter().map(|face| face.role().name()).collect();
        let roll = match names.split_last() {
            Some((only, [])) => format!("a {only} roll"),
            Some((last, others)) if names.len() < self.out_of => format!("a {} or {last} roll", others.join(", ")),
            _ => "any roll".to_owned(),
        };
        match self.role {
            Role::King => format!("{roll} takes your king"),
            role => format!("{roll} takes your {role} on {}", self.square),
        }
    }
}

impl fmt::Display for Threat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{} in {}", self.faces.len(), self.out_of))
    }
}
