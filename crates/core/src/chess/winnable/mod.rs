//! Who can still mate, after Miguel Ambrona's "A Practical Algorithm for Chess Unwinnability" (2022).
//!
//! Each test here may fail to see that no mate can come, but none claims it wrongly.

mod blockade;
mod reach;
mod search;
mod tree;

use super::Chess;
use crate::{Bitboard, Board, Color, Position, Role};

impl Chess {
    /// Whether that side may still mate by some series of legal moves, however much the opponent helps.
    ///
    /// It is `false` only where that is proved: by the material, by play that is forced, or by locked pawns. The work
    /// is bounded, so a rare, composed position gets `true` although no mate can come. A usual position takes about a
    /// microsecond; a cramped one takes up to some milliseconds, and 50 kB of stack.
    ///
    /// ```
    /// use rookroll_core::{Chess, Color};
    ///
    /// // A knight cannot mate a king that has only a queen to block its way.
    /// let position: Chess = "3qk3/8/8/8/8/8/8/1N2K3 b - -".parse()?;
    /// assert!(!position.can_mate(Color::White));
    /// assert!(position.can_mate(Color::Black));
    /// # Ok::<(), rookroll_core::FenError>(())
    /// ```
    #[must_use]
    #[doc(alias("unwinnable", "has_insufficient_material", "helpmate"))]
    pub fn can_mate(&self, color: Color) -> bool {
        // A setup may be mate by checks that no move could give, which the tests below do not expect.
        if self.is_checkmate() {
            return self.turn() != color;
        }
        !search::proves_no_mate(self, color)
    }
}

/// Whether no placement of these pieces, or of what they promote to, is a mate by `winner`.
fn lacks_material(board: &Board, winner: Color) -> bool {
    let kings = board.by_role(Role::King);
    let ours = board.by_color(winner) - kings;
    let theirs = board.by_color(!winner) - kings;
    if ours.is_empty() {
        return true;
    }
    if (ours - board.by_role(Role::Knight)).is_empty() {
        // A queen that blocks one of her king's flights can always take the knight.
        return !ours.several() && (theirs - board.by_role(Role::Queen)).is_empty();
    }
    // Bishops of one colour need the other colour's flights blocked, and a rook or queen there can step in between.
    [Bitboard::LIGHT, !Bitboard::LIGHT].into_iter().any(|shade| {
        let bishops = board.by_role(Role::Bishop) & shade;
        (ours - bishops).is_empty() && (theirs - bishops - board.straight_sliders()).is_empty()
    })
}
