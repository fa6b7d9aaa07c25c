//! The one legal move generator, on check and pin masks.

use super::{Chess, safety};
use crate::cpu::Cpu;
use crate::movegen::{PawnMoves, Sink};
use crate::{Bitboard, Board, Color, Move, Position, Role, Square, attacks, castling};

impl Chess {
    /// Feeds the sink the legal moves to `targets`. Every other way to get moves calls this.
    ///
    /// En passant counts as a move to the captured pawn's square, and castling as one to the rook's, so the
    /// opponent's squares give the captures and all other squares give the rest.
    #[inline(always)]
    pub fn generate(&self, cpu: impl Cpu, targets: Bitboard, sink: &mut impl Sink) {
        // Each arm is compiled with its colour known.
        match self.turn() {
            Color::White => self.generate_for(Color::White, cpu, targets, sink),
            Color::Black => self.generate_for(Color::Black, cpu, targets, sink),
        }
    }

    #[inline(always)]
    pub(crate) fn generate_for(&self, us: Color, cpu: impl Cpu, targets: Bitboard, sink: &mut impl Sink) {
        let board = self.board();
        let view = View { cpu, board, us, king: self.king(us), occupied: board.occupied() };
        let (checkers, pinned) = view.checkers_and_pinned();
        let mut allowed = targets - board.by_color(us);
        let steps = attacks::king(view.king) & allowed;
        let mut rooks = self.castling_rooks() & board.by_color(us) & targets;
        if let Some(checker) = checkers.first() {
            allowed &=
                if checkers.several() { Bitboard::EMPTY } else { attacks::between(view.king, checker) | checker };
            rooks = Bitboard::EMPTY;
        }
        view.pawns(pinned, allowed, sink);
        if let Some(target) = self.en_passant()
            && targets.contains(target.en_passant_twin())
        {
            for from in safety::en_passant_capturers(*board, us, target) {
                sink.one(Move::new_en_passant(from, target));
            }
        }
        if sink.is_done() {
            return;
        }
        view.pieces(pinned, allowed, sink);
        if !sink.is_done() {
            view.king_moves(steps, rooks, sink);
        }
    }
}

/// The board as the side to move sees it.
struct View<'a, C> {
    cpu: C,
    board: &'a Board,
    us: Color,
    king: Square,
    occupied: Bitboard,
}

impl<C: Cpu> View<'_, C> {
    /// The second set may also hold pieces of the opponent's.
    #[inline(always)]
    fn checkers_and_pinned(&self) -> (Bitboard, Bitboard) {
        let Self { board, us, king, .. } = *self;
        let theirs = board.by_color(!us);
        let knights = attacks::knight(king) & board.by_role(Role::Knight);
        let mut checkers = (knights | attacks::pawn(us, king) & board.by_role(Role::Pawn)) & theirs;
        let mut pinned = Bitboard::EMPTY;
        let lined_up =
            attacks::bishop_rays(king) & board.diagonal_sliders() | attacks::rook_rays(king) & board.straight_sliders();
        for slider in lined_up & theirs {
            let blockers = attacks::between(king, slider) & self.occupied;
            if blockers.is_empty() {
                checkers |= slider;
            } else if !blockers.several() {
                pinned |= blockers;
            }
        }
        (checkers, pinned)
    }

    #[inline(always)]
    fn pawns(&self, pinned: Bitboard, allowed: Bitboard, sink: &mut impl Sink) {
        let (us, empty, prey) = (self.us, !self.occupied, self.board.by_color(!self.us));
        let pawns = self.board.pieces(us, Role::Pawn);
        let mut moves = PawnMoves::new(us, pawns - pinned, empty, prey);
        if (pawns & pinned).any() {
            // A step from one of the king's lines never lands on another of the same kind.
            let (file, diagonals) = (Bitboard::from(self.king.file()), attacks::bishop_rays(self.king));
            let pushes = PawnMoves::new(us, pawns & pinned & file, empty, prey);
            let captures = PawnMoves::new(us, pawns & pinned & diagonals, empty, prey & diagonals);
            moves.single |= pushes.single;
            moves.double |= pushes.double;
            moves.west |= captures.west;
            moves.east |= captures.east;
        }
        moves.single &= allowed;
        moves.double &= allowed;
        moves.west &= allowed;
        moves.east &= allowed;
        moves.feed_promotions(&Role::PROMOTIONS, sink);
        moves.feed_plain(sink);
    }

    #[inline(always)]
    fn pieces(&self, pinned: Bitboard, allowed: Bitboard, sink: &mut impl Sink) {
        let Self { cpu, board, occupied, .. } = *self;
        let free = board.by_color(self.us) - pinned;
        for from in board.by_role(Role::Knight) & free {
            sink.piece(Role::Knight, from, attacks::knight(from) & allowed);
        }
        for from in board.by_role(Role::Bishop) & free {
            sink.piece(Role::Bishop, from, cpu.bishop_attacks(from, occupied) & allowed);
        }
        for from in board.by_role(Role::Rook) & free {
            sink.piece(Role::Rook, from, cpu.rook_attacks(from, occupied) & allowed);
        }
        for from in board.by_role(Role::Queen) & free {
            let reach = cpu.bishop_attacks(from, occupied) | cpu.rook_attacks(from, occupied);
            sink.piece(Role::Queen, from, reach & allowed);
        }
        let held = board.by_color(self.us) & pinned;
        if held.any() {
            for from in held & board.diagonal_sliders() & attacks::bishop_rays(self.king) {
                let reach = cpu.bishop_attacks(from, occupied) & attacks::line(self.king, from);
                sink.piece(board.role_of_occupant(from), from, reach & allowed);
            }
            for from in held & board.straight_sliders() & attacks::rook_rays(self.king) {
                let reach = cpu.rook_attacks(from, occupied) & attacks::line(self.king, from);
                sink.piece(board.role_of_occupant(from), from, reach & allowed);
            }
        }
    }

    #[inline(always)]
    fn king_moves(&self, steps: Bitboard, castling_rooks: Bitboard, sink: &mut impl Sink) {
        let king = self.king;
        if steps.any() {
            sink.piece(Role::King, king, steps - self.attacked(attacks::king_zones(king), self.occupied ^ king));
        }
        for rook in castling_rooks {
            if (castling::clearance(king, rook) & self.occupied).is_empty() {
                // In Chess960 the rook may be all that shields the king's target.
                let attacked = self.attacked([Bitboard::FULL; 3], self.occupied ^ king ^ rook);
                if (attacked & castling::king_path(king, rook)).is_empty() {
                    sink.one(Move::new_castle(king, rook));
                }
            }
        }
    }

    /// What the opponent attacks with its pawns, its king, and the pieces in the zones for their way of moving.
    #[inline(always)]
    fn attacked(&self, [knight_zone, diagonal_zone, straight_zone]: [Bitboard; 3], occupied: Bitboard) -> Bitboard {
        let Self { cpu, board, us, .. } = *self;
        let theirs = board.by_color(!us);
        let mut attacked = attacks::pawns(!us, board.by_role(Role::Pawn) & theirs)
            | attacks::king((board.by_role(Role::King) & theirs).first_or_a1());
        for from in board.by_role(Role::Knight) & theirs & knight_zone {
            attacked |= attacks::knight(from);
        }
        for from in board.diagonal_sliders() & theirs & diagonal_zone {
            attacked |= cpu.bishop_attacks(from, occupied);
        }
        for from in board.straight_sliders() & theirs & straight_zone {
            attacked |= cpu.rook_attacks(from, occupied);
        }
        attacked
    }
}
