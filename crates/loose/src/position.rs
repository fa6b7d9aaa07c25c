//! The moves of chess on a board that need not be valid.

use core::fmt;

use rookroll_core::cpu::Portable;
use rookroll_core::movegen::{PawnMoves, Sink};
use rookroll_core::{Bitboard, Color, IllegalMove, Move, MoveList, Outcome, Position, Reason, Role};
use rookroll_core::{Setup, SetupError, Square, State, attacks};

use crate::{checkers, lacks_mating_material, with_possible_rights};

/// Chess in which a side may lack its king, and the waiting side's may be in check or be taken. Where a
/// [`Chess`](rookroll_core::Chess) exists, the two have the same legal moves and the same outcome.
///
/// Unlike that, it keeps an en passant square whose capture would expose the king.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Loose(State);

impl Loose {
    /// Takes a setup, without the rights that its pieces rule out.
    ///
    /// # Errors
    ///
    /// If a side has two kings, or a pawn is on a back rank.
    pub fn from_setup(setup: &Setup) -> Result<Self, SetupError> {
        State::from_setup(&with_possible_rights(*setup)).map(Self)
    }

    /// The moves that go the way the pieces do, even if they leave the king in check. Castling is there only if legal.
    #[must_use]
    pub fn pseudo_legal_moves(&self) -> MoveList {
        let board = self.board();
        let us = self.turn();
        let mut moves = MoveList::new();
        for (from, piece) in board.iter().filter(|(_, piece)| piece.color == us && piece.role != Role::Pawn) {
            moves.piece(piece.role, from, attacks::piece(piece, from, board.occupied()) - board.by_color(us));
        }
        if let Some(king) = board.king(us) {
            let castles = self.0.unobstructed_castling_rooks().into_iter().map(|rook| Move::new_castle(king, rook));
            castles.filter(|&mv| self.check_castling(mv).is_ok()).for_each(|mv| moves.push(mv));
        }
        let pawns = PawnMoves::new(us, board.pieces(us, Role::Pawn), !board.occupied(), board.by_color(!us));
        pawns.feed_promotions(&Role::PROMOTIONS, &mut moves);
        pawns.feed_plain(&mut moves);
        if let Some(target) = self.en_passant() {
            self.0.en_passant_capturers().into_iter().for_each(|from| moves.push(Move::new_en_passant(from, target)));
        }
        moves
    }

    /// Checks that a move is among the [`pseudo_legal_moves`](Self::pseudo_legal_moves).
    ///
    /// # Errors
    ///
    /// If it is not, with the reason.
    pub fn check_pseudo_legal(&self, mv: Move) -> Result<(), IllegalMove> {
        if mv.is_pass() {
            return Err(IllegalMove::Pass);
        }
        self.0.check_geometry(mv)?;
        if mv.is_castle() { self.check_castling(mv) } else { Ok(()) }
    }

    fn check_castling(&self, mv: Move) -> Result<(), IllegalMove> {
        if self.is_check() {
            return Err(IllegalMove::CastlingInCheck);
        }
        let board = self.board();
        let occupied = board.occupied() - mv.from() - mv.to();
        let path = attacks::between(mv.from(), mv.destination()) | mv.destination();
        let is_attacked = |square: &Square| board.attackers_through(Portable, *square, !self.turn(), occupied).any();
        path.into_iter().find(is_attacked).map_or(Ok(()), |square| Err(IllegalMove::CastlingThroughAttack { square }))
    }

    fn explain_exposure(&self, mv: Move, attackers: Bitboard) -> Result<(), IllegalMove> {
        let old = attackers & checkers(self.board(), self.turn());
        let Some(square) = old.first().or(attackers.first()) else { return Ok(()) };
        let role = self.board().role_at(square).unwrap_or(Role::Pawn);
        Err(match mv.role() {
            Role::King => IllegalMove::IntoCheck { to: mv.to(), role, square },
            _ if old.any() => IllegalMove::StillInCheck { role, square },
            role => IllegalMove::Pinned { role, square: mv.from() },
        })
    }
}

impl Position for Loose {
    type Error = IllegalMove;

    fn state(&self) -> &State {
        &self.0
    }

    fn legal_moves(&self) -> MoveList {
        let mut moves = self.pseudo_legal_moves();
        moves.retain(|mv| checkers(self.0.after(mv).board(), self.turn()).is_empty());
        moves
    }

    fn check_move(&self, mv: Move) -> Result<(), IllegalMove> {
        self.check_pseudo_legal(mv)?;
        self.explain_exposure(mv, checkers(self.0.after(mv).board(), self.turn()))
    }

    fn after_unchecked(&self, mv: Move) -> Self {
        Self(self.0.after(mv))
    }

    fn is_check(&self) -> bool {
        checkers(self.board(), self.turn()).any()
    }

    fn outcome_after(&self, repetitions: usize) -> Option<Outcome> {
        let reason = match self.legal_moves().is_empty() {
            true if self.is_check() => return Some(Outcome::win(!self.turn(), Reason::Checkmate)),
            true => Reason::Stalemate,
            false if Color::ALL.iter().all(|&color| lacks_mating_material(self.board(), color)) => {
                Reason::InsufficientMaterial
            }
            false if self.halfmove_clock() >= 150 => Reason::SeventyFiveMoves,
            false if repetitions >= 5 => Reason::FivefoldRepetition,
            false => return None,
        };
        Some(Outcome::draw(reason))
    }

    fn claimable_draw_after(&self, repetitions: usize) -> Option<Reason> {
        if self.legal_moves().is_empty() {
            None
        } else if repetitions >= 3 {
            Some(Reason::ThreefoldRepetition)
        } else {
            (self.halfmove_clock() >= 100).then_some(Reason::FiftyMoves)
        }
    }
}

impl fmt::Display for Loose {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_setup().fmt(f)
    }
}
