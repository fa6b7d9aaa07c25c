//! What is attacked, and what is pinned.

use crate::{Bitboard, Board, Chess, Color, Position, attacks};

impl Board {
    /// Every square that one of that side's pieces attacks, pinned or not, whatever stands on it.
    #[must_use]
    pub fn attacked_by(&self, color: Color) -> Bitboard {
        let mut attacked = Bitboard::EMPTY;
        for square in self.by_color(color) {
            attacked |= attacks::piece(self.role_of_occupant(square).of(color), square, self.occupied());
        }
        attacked
    }
}

impl Chess {
    /// That side's pieces that alone shield their king from a bishop, rook or queen. Each may move only along
    /// [`attacks::line`] through itself and the king.
    ///
    /// ```
    /// use rookroll_core::{Chess, Color, Square};
    ///
    /// let position: Chess = "4k3/8/8/8/1b6/2N5/8/4K3 w - -".parse()?;
    /// assert_eq!(position.pinned(Color::White).single(), Some(Square::C3));
    /// # Ok::<(), rookroll_core::FenError>(())
    /// ```
    #[must_use]
    #[inline]
    #[doc(alias("pins", "is_pinned"))]
    pub fn pinned(&self, color: Color) -> Bitboard {
        let board = self.board();
        let king = self.king(color);
        let lined_up =
            attacks::bishop_rays(king) & board.diagonal_sliders() | attacks::rook_rays(king) & board.straight_sliders();
        let mut pinned = Bitboard::EMPTY;
        for slider in lined_up & board.by_color(!color) {
            pinned |= (attacks::between(king, slider) & board.occupied()).single();
        }
        pinned & board.by_color(color)
    }
}
