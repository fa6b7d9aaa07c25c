//! What a move of each piece changes, as masks, so that playing it takes no branch on the piece.

use crate::{Bitboard, Board, Piece, Role};

#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(crate) struct Masks {
    /// A board with the piece on every square.
    pub(crate) full: Board,
    /// For a pawn, the rank that it reaches with a double push.
    pub(crate) double_push_rank: Bitboard,
    /// For a king, the rank whose rooks lose the right to castle.
    pub(crate) castling_rank: Bitboard,
    /// All ones, but for a pawn, whose move resets the halfmove clock.
    pub(crate) clock: u32,
}

impl Masks {
    #[inline(always)]
    pub(crate) fn of(piece: Piece) -> &'static Self {
        // As a constant, and no static, it is looked up at compile time where the piece is known.
        const TABLE: &[[Masks; 6]; 2] = &[Masks::of_side(0, 0, 3), Masks::of_side(1, 7, 4)];
        &TABLE[piece.color.index()][piece.role.index()]
    }

    const fn of_side(color: usize, first_rank: u32, fourth_rank: u32) -> [Self; 6] {
        let plain =
            Self { full: Board::EMPTY, double_push_rank: Bitboard::EMPTY, castling_rank: Bitboard::EMPTY, clock: !0 };
        let mut side = [plain; 6];
        let mut role = 0;
        while role < 6 {
            side[role].full.by_color[color] = Bitboard::FULL;
            side[role].full.by_role[role] = Bitboard::FULL;
            role += 1;
        }
        side[Role::Pawn.index()].double_push_rank = Bitboard(0xff << (8 * fourth_rank));
        side[Role::Pawn.index()].clock = 0;
        side[Role::King.index()].castling_rank = Bitboard(0xff << (8 * first_rank));
        side
    }
}
