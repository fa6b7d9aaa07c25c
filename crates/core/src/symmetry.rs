//! Mirroring and flipping.

use crate::{Bitboard, Board, Chess, Position, Setup, Square};

impl Square {
    /// The square on the same file and the opposite rank: a1 becomes a8.
    #[must_use]
    #[inline(always)]
    #[doc(alias = "flip_vertical")]
    pub const fn flip_ranks(self) -> Self {
        Self::wrapping(self as u32 ^ 56)
    }

    /// The square on the same rank and the opposite file: a1 becomes h1.
    #[must_use]
    #[inline(always)]
    #[doc(alias = "flip_horizontal")]
    pub const fn flip_files(self) -> Self {
        Self::wrapping(self as u32 ^ 7)
    }
}

impl Bitboard {
    /// Every square moved to the opposite rank.
    #[must_use]
    #[inline(always)]
    #[doc(alias = "flip_vertical")]
    pub const fn flip_ranks(self) -> Self {
        Self(self.0.swap_bytes())
    }

    /// Every square moved to the opposite file.
    #[must_use]
    #[inline(always)]
    #[doc(alias = "flip_horizontal")]
    pub const fn flip_files(self) -> Self {
        Self(self.0.reverse_bits().swap_bytes())
    }
}

impl Board {
    /// Every piece moved to the opposite rank, keeping its colour.
    #[must_use]
    #[inline(always)]
    #[doc(alias = "flip_vertical")]
    pub fn flip_ranks(&self) -> Self {
        Self { by_role: self.by_role.map(Bitboard::flip_ranks), by_color: self.by_color.map(Bitboard::flip_ranks) }
    }

    /// Every piece moved to the opposite file.
    #[must_use]
    #[inline(always)]
    #[doc(alias = "flip_horizontal")]
    pub fn flip_files(&self) -> Self {
        Self { by_role: self.by_role.map(Bitboard::flip_files), by_color: self.by_color.map(Bitboard::flip_files) }
    }

    /// The board as the other side has it: the ranks flipped and the colours swapped.
    #[must_use]
    #[inline(always)]
    pub fn mirror(&self) -> Self {
        let mut board = self.flip_ranks();
        board.by_color.swap(0, 1);
        board
    }
}

impl Setup {
    /// The same position with the colours swapped: what White could do, Black now can.
    #[must_use]
    pub fn mirror(&self) -> Self {
        Self {
            board: self.board.mirror(),
            turn: !self.turn,
            castling_rooks: self.castling_rooks.flip_ranks(),
            en_passant: self.en_passant.map(Square::flip_ranks),
            more_en_passant: self.more_en_passant.flip_ranks(),
            ..*self
        }
    }

    /// The same position with the wings swapped. It has no castling rights, as castling differs between the wings.
    #[must_use]
    #[doc(alias = "flip_horizontal")]
    pub fn flip_files(&self) -> Self {
        Self {
            board: self.board.flip_files(),
            castling_rooks: Bitboard::EMPTY,
            en_passant: self.en_passant.map(Square::flip_files),
            more_en_passant: self.more_en_passant.flip_files(),
            ..*self
        }
    }
}

impl Chess {
    /// The same position with the colours swapped: what White could do, Black now can.
    ///
    /// ```
    /// use rookroll_core::Chess;
    ///
    /// let position: Chess = "4k3/8/8/8/8/8/4P3/4K2R w K - 0 1".parse()?;
    /// assert_eq!(position.mirror().to_string(), "4k2r/4p3/8/8/8/8/8/4K3 b k - 0 1");
    /// assert_eq!(position.flip_files().to_string(), "3k4/8/8/8/8/8/3P4/R2K4 w - - 0 1");
    /// # Ok::<(), rookroll_core::FenError>(())
    /// ```
    #[must_use]
    pub fn mirror(&self) -> Self {
        Self::from_valid_setup(&self.to_setup().mirror())
    }

    /// The same position with the wings swapped. It has no castling rights, as castling differs between the wings.
    #[must_use]
    #[doc(alias = "flip_horizontal")]
    pub fn flip_files(&self) -> Self {
        Self::from_valid_setup(&self.to_setup().flip_files())
    }
}
