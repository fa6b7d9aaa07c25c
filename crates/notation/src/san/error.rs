//! Why a text is not a move.

use std::fmt;

use rookroll_core::{Bitboard, IllegalMove, Outcome, Piece, Role, Square};

/// Why a text is not a move in a position. `E` is the game's own reason to refuse one.
///
/// It displays as a sentence for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SanError<E = IllegalMove> {
    /// The text is no move in any position.
    Invalid,
    /// It is clear which piece is meant, but it cannot go there.
    Illegal(E),
    /// No piece that fits the text has a way to the square.
    Unreachable {
        /// What would move.
        piece: Piece,
        /// Where that side's pieces of the kind stand.
        standing: Bitboard,
        /// Whether the text names a file or rank to start from.
        narrowed: bool,
        /// The target.
        to: Square,
    },
    /// A pawn's capture is written with files alone, and there is none.
    NoCapture,
    /// Several moves fit the text.
    Ambiguous {
        /// The kind of piece, if it is the same for all.
        role: Option<Role>,
        /// Where the pieces stand.
        from: Bitboard,
        /// The target, if it is the same for all.
        to: Option<Square>,
    },
    /// The `x` is wrong or missing.
    CaptureMark {
        /// Whether the move captures.
        captures: bool,
    },
    /// There is no move left to make.
    GameOver(Outcome),
}

/// Squares as a list in a sentence.
struct List(Bitboard);

impl fmt::Display for List {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, square) in self.0.into_iter().enumerate() {
            let joint = match index {
                0 => "",
                _ if index + 1 == self.0.len() => " and ",
                _ => ", ",
            };
            write!(f, "{joint}{square}")?;
        }
        Ok(())
    }
}

impl<E: fmt::Display> fmt::Display for SanError<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Invalid => f.write_str("that is not a move; moves look like e4, Nf3, exd5, O-O or e8=Q"),
            Self::Illegal(ref error) => error.fmt(f),
            Self::Unreachable { piece: Piece { color, role }, standing, narrowed, to } => {
                let such = if narrowed { "such " } else { "" };
                match standing.len() {
                    0 => write!(f, "{color} has no {role}"),
                    _ if role == Role::Pawn => write!(f, "{color} has no {such}pawn that can go to {to}"),
                    1 if narrowed => write!(f, "{color}'s only {role} stands on {}", List(standing)),
                    1 => write!(f, "{color}'s {role} on {} cannot go to {to}", List(standing)),
                    _ => write!(f, "no {such}{role} can go to {to}: {color}'s stand on {}", List(standing)),
                }
            }
            Self::NoCapture => f.write_str("no pawn can capture from the one file to the other"),
            Self::Ambiguous { role, from, to } => {
                let kind = role.map_or("piece", Role::name);
                let each = if from.len() == 2 { "both" } else { "all" };
                write!(f, "the move is ambiguous: the {kind}s on {} can {each} ", List(from))?;
                match to {
                    Some(to) => write!(f, "go to {to}"),
                    None => f.write_str("capture on that file"),
                }
            }
            Self::CaptureMark { captures: true } => f.write_str("the move captures, but has no x"),
            Self::CaptureMark { captures: false } => f.write_str("the move has an x, but captures nothing"),
            Self::GameOver(outcome) => write!(f, "the game is already over ({outcome})"),
        }
    }
}

impl<E: std::error::Error> std::error::Error for SanError<E> {}
