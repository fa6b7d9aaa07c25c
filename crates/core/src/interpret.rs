//! Reading two squares as a move by the way that the pieces go, and saying why not.

use core::hint::select_unpredictable;

use crate::{Bitboard, CastlingSide, Color, File, IllegalMove, Move, Rank, Role, Square, State, UciMove};
use crate::{attacks, castling};

impl State {
    /// The move that these squares mean, judged only by how the pieces move: attacks on the king do not count.
    ///
    /// Castling may be written as the king taking its rook or, outside Chess960, as the king's two steps.
    ///
    /// # Errors
    ///
    /// If no piece of the side to move goes that way, with the reason.
    #[inline]
    pub fn interpret(&self, uci: UciMove) -> Result<Move, IllegalMove> {
        let UciMove::Move { from, to, promotion } = uci else { return Ok(Move::PASS) };
        let piece = self.board.piece_at(from).ok_or(IllegalMove::NoPiece { square: from })?;
        if piece.color != self.turn {
            return Err(IllegalMove::WrongColor { piece, square: from });
        }
        let role = piece.role;
        let promotes = role == Role::Pawn && to.rank() == Rank::Eighth.relative_to(self.turn);
        if promotion.is_some() && !promotes {
            return Err(IllegalMove::CannotPromote);
        }
        if role == Role::King && self.means_castling(from, to) {
            let side = CastlingSide::of(from, to);
            let named = self.board.pieces(self.turn, Role::Rook).contains(to);
            return match self.castle(side) {
                Ok(mv) if named && mv.to() != to => Err(IllegalMove::NoCastlingRight { side }),
                result => result,
            };
        }
        let reach = match role {
            Role::Pawn => return self.interpret_pawn(from, to, promotion, promotes),
            _ => attacks::unblocked(piece, from),
        };
        self.check_way(role, from, to, reach).map(|()| Move::new(role, from, to))
    }

    /// Castling on that wing for the side to move, whatever is attacked.
    ///
    /// # Errors
    ///
    /// If the right is lost or a piece is in the way.
    #[inline]
    pub fn castle(&self, side: CastlingSide) -> Result<Move, IllegalMove> {
        let lost = IllegalMove::NoCastlingRight { side };
        let king = self.board.king(self.turn).ok_or(lost)?;
        let rook = (self.castling_rooks & self.board.by_color(self.turn) & side.wing(king)).first().ok_or(lost)?;
        match (castling::clearance(king, rook) & self.board.occupied()).first() {
            Some(square) => Err(IllegalMove::CastlingBlocked { side, square }),
            None => Ok(Move::new_castle(king, rook)),
        }
    }

    /// Checks a move that was built, not interpreted: it must be the one that its own squares mean.
    ///
    /// # Errors
    ///
    /// As [`interpret`](Self::interpret), or if the move names another piece or kind than the board shows.
    #[inline(always)]
    pub fn check_geometry(&self, mv: Move) -> Result<(), IllegalMove> {
        if self.allows_plain(mv) { Ok(()) } else { self.check_by_interpreting(mv) }
    }

    /// Whether this is a plain move that goes the way its piece does. Most moves are, so it takes no branch.
    #[inline(always)]
    fn allows_plain(&self, mv: Move) -> bool {
        let board = &self.board;
        let us = self.turn;
        let role = mv.role();
        let from = mv.from();
        let to = mv.to();
        let occupied = board.occupied();
        let reach = attacks::unblocked(role.of(us), from);
        let as_pawn = (reach & occupied | (pushes(us, from) - occupied)) - Bitboard::BACK_RANKS;
        let targets = select_unpredictable(role == Role::Pawn, as_pawn, reach) - board.by_color(us);
        mv.is_plain()
            & board.pieces(us, role).contains(from)
            & targets.contains(to)
            & (attacks::between(from, to) & occupied).is_empty()
    }

    #[inline(never)]
    fn check_by_interpreting(&self, mv: Move) -> Result<(), IllegalMove> {
        if mv.castling_side().is_some_and(|side| self.castle(side) == Ok(mv)) {
            return Ok(());
        }
        let uci = UciMove::Move { from: mv.from(), to: mv.to(), promotion: mv.promotion() };
        if mv.is_pass() || self.interpret(uci)? == mv { Ok(()) } else { Err(IllegalMove::FromAnotherPosition) }
    }

    #[inline]
    fn means_castling(&self, from: Square, to: Square) -> bool {
        let home = Rank::First.relative_to(self.turn);
        let two_steps = !self.chess960 && from.file() == File::E && matches!(to.file(), File::C | File::G);
        from.rank() == home && to.rank() == home && (two_steps || self.board.pieces(self.turn, Role::Rook).contains(to))
    }

    #[inline]
    fn check_way(&self, role: Role, from: Square, to: Square, reach: Bitboard) -> Result<(), IllegalMove> {
        if !reach.contains(to) {
            return Err(IllegalMove::OutOfReach { role, from, to });
        }
        let blockers = attacks::between(from, to) & self.board.occupied();
        if let Some(square) = if to > from { blockers.first() } else { blockers.last() } {
            return Err(IllegalMove::Blocked { role, from, square });
        }
        if self.board.by_color(self.turn).contains(to) {
            return Err(IllegalMove::OwnPiece { role: self.board.role_of_occupant(to), square: to });
        }
        Ok(())
    }

    #[inline]
    fn interpret_pawn(
        &self,
        from: Square,
        to: Square,
        promotion: Option<Role>,
        promotes: bool,
    ) -> Result<Move, IllegalMove> {
        let us = self.turn;
        let role = Role::Pawn;
        let pushes = pushes(us, from);
        self.check_way(role, from, to, pushes | attacks::pawn(us, from))?;
        match (pushes.contains(to), self.board.occupied().contains(to)) {
            (true, true) => return Err(IllegalMove::Blocked { role, from, square: to }),
            (false, false) if self.en_passant == Some(to) => return Ok(Move::new_en_passant(from, to)),
            (false, false) => return Err(IllegalMove::NothingToCapture { from, to }),
            _ => {}
        }
        match promotion {
            None if promotes => Err(IllegalMove::MustPromote),
            None => Ok(Move::new(role, from, to)),
            Some(role @ (Role::Pawn | Role::King)) => Err(IllegalMove::BadPromotion { role }),
            Some(role) => Ok(Move::new_promotion(from, to, role)),
        }
    }
}

/// Where a pawn could be pushed on an empty board.
#[inline(always)]
fn pushes(color: Color, from: Square) -> Bitboard {
    let single = Bitboard::from(from).forward(color);
    single | (single & Rank::Third.relative_to(color)).forward(color)
}
