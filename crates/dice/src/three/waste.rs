//! Why a move wastes a die, and what would not.

use core::fmt;

use rookroll_core::{CastlingSide, Color, Move, Position, Role, Square};

use super::{leftover, leftover_after};
use crate::dice::joint;
use crate::{Dice, DiceChess};

/// How a move falls short of the dice that a turn must spend. It displays as a sentence for the player.
///
/// ```
/// use rookroll_core::Position;
/// use rookroll_dice::{DiceChess, Rule};
///
/// let position = DiceChess::new(Rule::Three).with_dice("1,2,3".parse()?)?;
/// let refusal = position.parse_uci("a2a3").unwrap_err();
/// assert_eq!(refusal.to_string(), "that leaves your bishop die unused; 1. e4 would use all three");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Waste {
    unused: Dice,
    better: Move,
    /// The number of the move, or 0 if it is too large to show. Errors are passed by value, so this one is kept small.
    number: u16,
    turn: Color,
    captures: bool,
    /// Whether another piece of the kind reaches the same square.
    has_rival: bool,
    uses: Uses,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Uses {
    AllThree,
    TwoOfThree,
    Both,
}

impl Waste {
    #[cold]
    pub(super) fn new(position: &DiceChess, played: Move) -> Self {
        let moves = position.steps();
        let fewest = leftover(position).len();
        let longest = moves.iter().copied().filter(|&mv| leftover_after(position, mv).len() == fewest);
        // The likeliest help is a move of the same kind of piece, towards the centre.
        let merit = |mv: &Move| (mv.role() == played.role(), centrality(mv.to()), mv.to());
        let better = longest.max_by_key(merit).unwrap_or(played);
        let is_rival = |mv: &Move| mv.role() == better.role() && mv.to() == better.to() && mv.from() != better.from();
        Self {
            unused: leftover_after(position, better).iter().fold(leftover_after(position, played), Dice::without),
            better,
            number: u16::try_from(position.fullmove_number()).unwrap_or(0),
            turn: position.turn(),
            captures: position.is_capture(better),
            has_rival: moves.iter().any(is_rival),
            uses: match position.unspent.len() {
                3 if fewest == 0 => Uses::AllThree,
                3 => Uses::TwoOfThree,
                _ => Uses::Both,
            },
        }
    }

    /// Dice that the move leaves unused, and the better one does not.
    #[must_use]
    pub fn unused(self) -> Dice {
        self.unused
    }

    /// A move that starts a longest series.
    #[must_use]
    pub fn better(self) -> Move {
        self.better
    }

    fn write_better(self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mv = self.better;
        let letter = |role: Role| role.of(Color::White).to_char();
        if self.number > 0 {
            write!(f, "{}{} ", self.number, self.turn.pick(".", "..."))?;
        }
        match (mv.castling_side(), mv.role()) {
            (Some(CastlingSide::Kingside), _) => return f.write_str("O-O"),
            (Some(CastlingSide::Queenside), _) => return f.write_str("O-O-O"),
            (None, Role::Pawn) if self.captures => write!(f, "{}", mv.from().file())?,
            (None, Role::Pawn) => {}
            (None, role) if self.has_rival => write!(f, "{}{}", letter(role), mv.from())?,
            (None, role) => write!(f, "{}", letter(role))?,
        }
        write!(f, "{}{}", if self.captures { "x" } else { "" }, mv.to())?;
        mv.promotion().map_or(Ok(()), |role| write!(f, "={}", letter(role)))
    }
}

fn centrality(square: Square) -> usize {
    let from_edge = |line: usize| line.min(7 - line);
    from_edge(square.index() % 8) + from_edge(square.index() / 8)
}

impl fmt::Display for Waste {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("that leaves your ")?;
        let faces = self.unused.faces();
        for (index, face) in faces.iter().enumerate() {
            write!(f, "{}{}", joint(index, faces.len()), face.role())?;
        }
        write!(f, " {} unused; ", if self.unused.len() == 1 { "die" } else { "dice" })?;
        self.write_better(f)?;
        f.write_str(match self.uses {
            Uses::AllThree => " would use all three",
            Uses::TwoOfThree => " would use two of the three",
            Uses::Both => " would use both that are left",
        })
    }
}
