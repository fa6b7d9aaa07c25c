//! What a setup holds for Dice Chess with several dice.

use crate::{Bitboard, Color, Rank, Role, Setup};

impl Setup {
    /// The squares that pawns have passed and on which they may be taken. With three dice there can be several, and
    /// [`en_passant`](Self::en_passant) is one of them.
    #[must_use]
    #[inline]
    pub fn passed_squares(&self) -> Bitboard {
        self.en_passant.map_or(Bitboard::EMPTY, |square| self.more_en_passant | square)
    }

    /// Replaces the [`passed_squares`](Self::passed_squares).
    pub fn set_passed_squares(&mut self, squares: Bitboard) {
        self.en_passant = squares.first();
        self.more_en_passant = squares.into_iter().skip(1).collect();
    }

    /// The [`passed_squares`](Self::passed_squares) that a game with three dice can lead to. Another piece may have
    /// followed the pawn to its old square, and within a turn the side to move has such squares too.
    #[must_use]
    pub fn passed_squares_with_three_dice(&self) -> Bitboard {
        let behind_pawns =
            |color: Color| (self.board.pieces(color, Role::Pawn) & Rank::Fourth.relative_to(color)).forward(!color);
        let mut possible = behind_pawns(!self.turn);
        if self.has_unspent_dice() {
            possible |= behind_pawns(self.turn);
        }
        self.passed_squares() & (possible - self.board.occupied())
    }

    /// Whether there are [`unspent`](Self::unspent) dice.
    #[must_use]
    #[inline]
    pub fn has_unspent_dice(&self) -> bool {
        self.unspent != [None; 3]
    }
}

/// Up to three dice by the letters of their pieces, in any order and case.
pub(crate) fn read_dice(letters: &[u8]) -> Option<[Option<Role>; 3]> {
    let mut dice = [None; 3];
    for (index, &letter) in letters.iter().enumerate() {
        *dice.get_mut(index)? = Some(crate::Piece::from_char(letter.into())?.role);
    }
    dice[..letters.len()].sort_unstable();
    Some(dice)
}
