//! The one legal move generator, on check and pin masks.

use super::{Chess, safety};
use crate::cpu::Cpu;
use crate::movegen::{PawnMoves, Sink};
use crate::{Bitboard, Board, Color, Move, Position, Rank, Role, Square, attacks, castling};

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
        let open = targets - board.by_color(us);
        let limits @ Limits { evasions, pinned } = view.limits();
        view.pawns(limits, targets, sink);
        if let Some(target) = self.en_passant()
            && targets.contains(target.en_passant_twin())
        {
            // The square is set only if a capture is legal, so a lone capturer needs no test.
            let mut capturers = attacks::pawn(!us, target) & board.pieces(us, Role::Pawn);
            if capturers.several() {
                capturers = safety::en_passant_capturers(*board, us, target);
            }
            for from in capturers {
                sink.one(Move::new_en_passant(from, target));
            }
        }
        if sink.is_done() {
            return;
        }
        view.pieces(pinned, open & evasions, sink);
        if sink.is_done() {
            return;
        }
        let mut rooks = self.castling_rooks() & Rank::First.relative_to(us) & targets;
        if rooks.any() {
            // In Chess960 the rook may be all that shields the king's target, and then it is pinned.
            rooks &= cpu.rook_attacks(view.king, view.occupied) - pinned;
            if evasions != Bitboard::FULL {
                rooks = Bitboard::EMPTY;
            }
        }
        view.king_moves(attacks::king(view.king) & open, rooks, sink);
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

/// What the king's safety asks of the other pieces.
#[derive(Clone, Copy)]
struct Limits {
    /// Where they must go to answer every check: anywhere, if there is none.
    evasions: Bitboard,
    pinned: Bitboard,
}

impl<C: Cpu> View<'_, C> {
    #[inline(always)]
    fn limits(&self) -> Limits {
        let Self { board, us, king, .. } = *self;
        let checking_squares = attacks::knight(king) & board.by_role(Role::Knight)
            | attacks::pawn(us, king) & board.by_role(Role::Pawn)
            | attacks::bishop_rays(king) & board.diagonal_sliders()
            | attacks::rook_rays(king) & board.straight_sliders();
        let mut limits = Limits { evasions: Bitboard::FULL, pinned: Bitboard::EMPTY };
        for attacker in checking_squares - board.by_color(us) {
            let between = attacks::between(king, attacker);
            let blockers = between & self.occupied;
            if blockers.is_empty() {
                limits.evasions &= between | attacker;
            } else if !blockers.several() {
                limits.pinned |= blockers & board.by_color(us);
            }
        }
        limits
    }

    #[inline(always)]
    fn pawns(&self, Limits { evasions, pinned }: Limits, targets: Bitboard, sink: &mut impl Sink) {
        let Self { board, us, .. } = *self;
        let pawns = board.pieces(us, Role::Pawn);
        let mut moves = self.pawn_moves(pawns);
        if (pawns & pinned | !evasions).any() {
            let [file, rising, falling] = attacks::pawn_lines(self.king);
            let free = pawns - pinned;
            moves = self.pawn_moves(free | pawns & file);
            moves.west = self.pawn_moves(free | pawns & us.pick(falling, rising)).west;
            moves.east = self.pawn_moves(free | pawns & us.pick(rising, falling)).east;
            moves.keep(evasions);
        }
        moves.keep(targets);
        if (pawns & Rank::Seventh.relative_to(us)).any() {
            moves.feed_promotions(&Role::PROMOTIONS, sink);
            moves.keep(!Bitboard::BACK_RANKS);
        }
        moves.feed_as_plain(sink);
    }

    #[inline(always)]
    fn pawn_moves(&self, pawns: Bitboard) -> PawnMoves {
        PawnMoves::new(self.us, pawns, !self.occupied, self.board.by_color(!self.us))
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
        if (pinned & (board.diagonal_sliders() | board.straight_sliders())).any() {
            for from in pinned & board.diagonal_sliders() & attacks::bishop_rays(self.king) {
                self.pinned_slider(from, cpu.bishop_attacks(from, occupied) & allowed, sink);
            }
            for from in pinned & board.straight_sliders() & attacks::rook_rays(self.king) {
                self.pinned_slider(from, cpu.rook_attacks(from, occupied) & allowed, sink);
            }
        }
    }

    /// These moves are rare, and go one by one so that a sink's code for sets is not compiled again for them.
    #[inline(always)]
    fn pinned_slider(&self, from: Square, reach: Bitboard, sink: &mut impl Sink) {
        for to in reach & attacks::line(self.king, from) {
            sink.one(Move::new(self.board.role_of_occupant(from), from, to));
        }
    }

    /// It looks at as few of the opponent's pieces as it can.
    #[inline(always)]
    fn king_moves(&self, steps: Bitboard, castling_rooks: Bitboard, sink: &mut impl Sink) {
        let Self { cpu, board, us, king, occupied } = *self;
        let attacked = if castling_rooks.any() || steps.several() {
            self.attacked(if castling_rooks.any() {
                attacks::castling_zones(us, king)
            } else {
                attacks::king_zones(king)
            })
        } else if let Some(step) = steps.first()
            && board.attackers_through(cpu, step, !us, occupied ^ king).is_empty()
        {
            Bitboard::EMPTY
        } else {
            return;
        };
        sink.piece(Role::King, king, steps - attacked);
        for rook in castling_rooks {
            if (castling::clearance(king, rook) & occupied | castling::king_path(king, rook) & attacked).is_empty() {
                sink.one(Move::new_castle(king, rook));
            }
        }
    }

    /// What the opponent attacks, through our king, with its pawns, its king, and the pieces in the zones for their way
    /// of moving.
    #[inline(always)]
    fn attacked(&self, [knight_zone, diagonal_zone, straight_zone]: [Bitboard; 3]) -> Bitboard {
        let Self { cpu, board, us, .. } = *self;
        let occupied = self.occupied ^ self.king;
        // Unlike the opponent's own set, this one is the same after each of its quiet moves, and so then is much below.
        let theirs = !board.by_color(us);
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
