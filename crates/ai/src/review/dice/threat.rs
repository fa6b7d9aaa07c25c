//! What the next roll may take.

use std::fmt;

use rookroll_core::cpu::Portable;
use rookroll_core::{Bitboard, Color, Move, Position, Role, Square};
use rookroll_dice::{DiceChess, Face, Faces};

/// A man that the opponent's next roll may take. It displays as its odds, such as `1 in 6` or `91 in 216`.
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
    /// The faces that can take it. With several dice, those of the pieces that attack it as it stands.
    pub faces: Faces,
    /// How many faces could come, less those that would be rolled again. With several dice, 36 or 216 throws.
    pub out_of: usize,
    /// With several dice, how many of the throws can take it.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Option::is_none"))]
    throws: Option<usize>,
}

impl Threat {
    /// The threat to this side's king on the other side's next roll, as the board stands.
    #[must_use]
    pub fn to_king(position: &DiceChess, victim: Color) -> Option<Self> {
        let king = position.board().king(victim).filter(|_| !position.is_king_captured())?;
        let position = position.without_dice();
        let to_roll = if position.turn() == victim { position.after_unchecked(Move::PASS) } else { position };
        match position.rule().dice() {
            1 => Self::by_one_die(&to_roll, king),
            _ => Self::by_several_dice(&to_roll, king, to_roll.winning_rolls(Portable).ways()),
        }
    }

    /// The threats of the side to move against the men of the other.
    pub(super) fn to_men(position: &DiceChess) -> Vec<Self> {
        let victim = !position.turn();
        let men = position.board().by_color(victim);
        if position.rule().dice() == 1 {
            return men.into_iter().filter_map(|square| Self::by_one_die(position, square)).collect();
        }
        let mut throws = [0; 64];
        for rolled in position.rule().rolls().iter().filter_map(|&roll| position.with_dice(roll).ok()) {
            let mut taken = Bitboard::EMPTY;
            rolled.for_each_turn(|_, after| taken |= men - after.board().by_color(victim));
            taken.into_iter().for_each(|square| throws[square.index()] += rolled.unspent().ways());
        }
        men.into_iter().filter_map(|square| Self::by_several_dice(position, square, throws[square.index()])).collect()
    }

    fn by_several_dice(position: &DiceChess, square: Square, throws: u32) -> Option<Self> {
        let board = position.board();
        let attackers = board.attackers(square, position.turn());
        let faces = attackers.into_iter().filter_map(|from| board.role_at(from)).map(Face::from).collect();
        let out_of = 6_usize.pow(position.rule().dice() as u32);
        (throws > 0).then_some(Self {
            role: board.role_at(square)?,
            square,
            faces,
            out_of,
            throws: Some(throws as usize),
        })
    }

    fn by_one_die(position: &DiceChess, square: Square) -> Option<Self> {
        let role = position.board().role_at(square)?;
        let standing = position.standing_faces();
        let takes = |&face: &Face| position.choices(face).iter().any(|mv| !mv.is_pass() && mv.to() == square);
        let faces: Faces = standing.iter().filter(takes).collect();
        (!faces.is_empty()).then_some(Self { role, square, faces, out_of: standing.len(), throws: None })
    }

    /// How many of the [`out_of`](Self::out_of) faces or throws can take it.
    #[must_use]
    pub fn count(self) -> usize {
        self.throws.unwrap_or(self.faces.len())
    }

    /// The chance that one of them comes.
    #[must_use]
    pub fn chance(self) -> f32 {
        self.count() as f32 / self.out_of as f32
    }

    /// "a rook or queen roll takes your bishop on c4"
    pub(in crate::review) fn clause(self) -> String {
        let names: Vec<&str> = self.faces.iter().map(|face| face.role().name()).collect();
        let roll = match names.split_last() {
            _ if self.throws.is_some() => "the next roll".to_owned(),
            Some((only, [])) => format!("a {only} roll"),
            Some((last, others)) if names.len() < self.out_of => format!("a {} or {last} roll", others.join(", ")),
            _ => "any roll".to_owned(),
        };
        let takes = if self.throws.is_some() { "may take" } else { "takes" };
        match self.role {
            Role::King => format!("{roll} {takes} your king"),
            role => format!("{roll} {takes} your {role} on {}", self.square),
        }
    }
}

impl fmt::Display for Threat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{} in {}", self.count(), self.out_of))
    }
}
