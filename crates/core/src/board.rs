//! Where the pieces stand.

use crate::cpu::{Cpu, Portable};
use crate::masks::Masks;
use crate::{Bitboard, Color, Piece, Role, Square, attacks};

/// The placement of the pieces, with no rules. It displays and parses as the first field of a FEN.
///
/// ```
/// use rookroll_core::{Board, Color, Role, Square};
///
/// let mut board = Board::START;
/// board.set(Square::E4, Some(Role::Queen.of(Color::Black)));
/// assert_eq!(board.pieces(Color::Black, Role::Queen).len(), 2);
/// assert!(board.attackers(Square::E2, Color::Black).contains(Square::E4));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Board {
    pub(crate) by_role: [Bitboard; 6],
    pub(crate) by_color: [Bitboard; 2],
}

impl Board {
    /// A board with no pieces.
    pub const EMPTY: Self = Self { by_role: [Bitboard::EMPTY; 6], by_color: [Bitboard::EMPTY; 2] };

    /// The usual starting array.
    pub const START: Self = {
        use Role::{Bishop, King, Knight, Queen, Rook};
        Self::with_back_rank([Rook, Knight, Bishop, Queen, King, Bishop, Knight, Rook])
    };

    /// Both armies at home, with these pieces from the a-file on.
    pub(crate) const fn with_back_rank(roles: [Role; 8]) -> Self {
        let mut by_role = [Bitboard::EMPTY; 6];
        by_role[Role::Pawn.index()].0 = 0x00ff_0000_0000_ff00;
        let mut file = 0;
        while file < 8 {
            by_role[roles[file].index()].0 |= (1 | 1 << 56) << file;
            file += 1;
        }
        Self { by_role, by_color: [Bitboard(0xffff), Bitboard(0xffff << 48)] }
    }

    /// A board from the squares of each role and of each colour, in the order of their `ALL`. Gives `None` unless each
    /// occupied square has exactly one of both.
    #[must_use]
    #[inline]
    pub fn from_sets(by_role: [Bitboard; 6], by_color: [Bitboard; 2]) -> Option<Self> {
        let mut all = Bitboard::EMPTY;
        let mut twice = by_color[0] & by_color[1];
        for squares in by_role {
            twice |= all & squares;
            all |= squares;
        }
        (twice.is_empty() && all == by_color[0] | by_color[1]).then_some(Self { by_role, by_color })
    }

    /// The squares that hold a piece.
    #[must_use]
    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.by_color[0] | self.by_color[1]
    }

    /// The squares of one side's pieces.
    #[must_use]
    #[inline(always)]
    pub fn by_color(&self, color: Color) -> Bitboard {
        self.by_color[color.index()]
    }

    /// The squares of both sides' pieces of one role.
    #[must_use]
    #[inline(always)]
    pub fn by_role(&self, role: Role) -> Bitboard {
        self.by_role[role.index()]
    }

    /// The squares of one side's pieces of one role.
    #[must_use]
    #[inline(always)]
    pub fn pieces(&self, color: Color, role: Role) -> Bitboard {
        self.by_color(color) & self.by_role(role)
    }

    /// The bishops and queens of both sides.
    #[must_use]
    #[inline(always)]
    pub fn diagonal_sliders(&self) -> Bitboard {
        self.by_role(Role::Bishop) | self.by_role(Role::Queen)
    }

    /// The rooks and queens of both sides.
    #[must_use]
    #[inline(always)]
    pub fn straight_sliders(&self) -> Bitboard {
        self.by_role(Role::Rook) | self.by_role(Role::Queen)
    }

    /// Where that side's king stands, if it has one.
    #[must_use]
    #[inline(always)]
    pub fn king(&self, color: Color) -> Option<Square> {
        self.pieces(color, Role::King).first()
    }

    /// The role of the piece on a square.
    #[must_use]
    #[inline(always)]
    pub fn role_at(&self, square: Square) -> Option<Role> {
        self.occupied().contains(square).then(|| self.role_of_occupant(square))
    }

    /// Reads the role's three bits off the sets, with no branch to mispredict.
    #[inline(always)]
    pub(crate) fn role_of_occupant(&self, square: Square) -> Role {
        let [_, knights, bishops, rooks, queens, kings] = self.by_role;
        let bit = |set: Bitboard| u16::from(set.contains(square));
        Role::from_bits(bit(knights | rooks | kings) | bit(bishops | rooks) << 1 | bit(queens | kings) << 2)
    }

    /// The colour of the piece on a square.
    #[must_use]
    #[inline]
    pub fn color_at(&self, square: Square) -> Option<Color> {
        Color::ALL.into_iter().find(|&color| self.by_color(color).contains(square))
    }

    /// The piece on a square.
    #[must_use]
    #[inline]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.color_at(square).map(|color| self.role_of_occupant(square).of(color))
    }

    /// Puts a piece on a square, or clears it, and returns what stood there.
    #[inline]
    pub fn set(&mut self, square: Square, piece: Option<Piece>) -> Option<Piece> {
        let old = self.piece_at(square);
        for piece in [old, piece].into_iter().flatten() {
            self.toggle(piece, square.into());
        }
        old
    }

    #[inline(always)]
    pub(crate) fn toggle(&mut self, piece: Piece, squares: Bitboard) {
        // Indexing by the role would put the board in memory, and stall whoever copies it next.
        let full = &Masks::of(piece).full;
        for (set, mask) in self.by_role.iter_mut().zip(full.by_role) {
            *set ^= squares & mask;
        }
        for (set, mask) in self.by_color.iter_mut().zip(full.by_color) {
            *set ^= squares & mask;
        }
    }

    /// Every piece with its square, from a1 to h8.
    pub fn iter(&self) -> impl Iterator<Item = (Square, Piece)> + '_ {
        self.occupied().into_iter().filter_map(|square| Some((square, self.piece_at(square)?)))
    }

    /// That side's pieces that attack a square, pinned or not.
    #[must_use]
    #[inline]
    pub fn attackers(&self, square: Square, by: Color) -> Bitboard {
        self.attackers_through(Portable, square, by, self.occupied())
    }

    /// As [`attackers`](Self::attackers), as if only `occupied` blocked the sliders.
    #[must_use]
    #[inline(always)]
    pub fn attackers_through(&self, cpu: impl Cpu, square: Square, by: Color, occupied: Bitboard) -> Bitboard {
        self.by_color(by)
            & (attacks::pawn(!by, square) & self.by_role(Role::Pawn)
                | attacks::knight(square) & self.by_role(Role::Knight)
                | attacks::king(square) & self.by_role(Role::King)
                | cpu.bishop_attacks(square, occupied) & self.diagonal_sliders()
                | cpu.rook_attacks(square, occupied) & self.straight_sliders())
    }
}

impl Default for Board {
    fn default() -> Self {
        Self::START
    }
}
