//! The moves of each face, and which faces have any.

use rookroll_core::cpu::Cpu;
use rookroll_core::movegen::{Any, PawnMoves, Sink};
use rookroll_core::{Bitboard, Move, Position, Role, Square, attacks};

use crate::{DiceChess, Face, Faces, Rule, two};

impl DiceChess {
    /// Feeds the sink a face's own moves, whatever the rule would do if there are none. This and
    /// [`generate_pawn_substitutes`](Self::generate_pawn_substitutes) are for inner loops; [`roll`](Self::roll) is the
    /// easy way. Both are for rules with one die.
    #[inline(always)]
    pub fn generate(&self, cpu: impl Cpu, face: Face, sink: &mut impl Sink) {
        debug_assert!(self.rule().dice() == 1, "with several dice, ask a rolled position for its legal moves");
        match face {
            Face::Pawn => {
                self.generate_pawn_substitutes(sink);
                self.generate_en_passant(sink);
            }
            Face::Knight => self.generate_officer(cpu, Role::Knight, sink),
            Face::Bishop => self.generate_officer(cpu, Role::Bishop, sink),
            Face::Rook => self.generate_officer(cpu, Role::Rook, sink),
            Face::Queen => self.generate_officer(cpu, Role::Queen, sink),
            Face::King => self.generate_pieces(cpu, Role::King, sink),
        }
        if matches!(face, Face::Rook | Face::King) {
            self.generate_castling(sink);
        }
    }

    /// Feeds the sink what [`Rule::Pawn`] allows on a face without a move: any pawn move but en
    /// passant.
    #[inline(always)]
    pub fn generate_pawn_substitutes(&self, sink: &mut impl Sink) {
        let moves = self.pawn_moves(Bitboard::FULL);
        moves.feed_promotions(&Role::PROMOTIONS, sink);
        moves.feed_plain(sink);
    }

    /// Every move of every face, each once.
    #[inline(always)]
    pub(crate) fn generate_all(&self, cpu: impl Cpu, sink: &mut impl Sink) {
        self.generate(cpu, Face::Pawn, sink);
        for role in [Role::Knight, Role::Bishop, Role::Rook, Role::Queen, Role::King] {
            self.generate_pieces(cpu, role, sink);
        }
        self.generate_castling(sink);
    }

    #[inline(always)]
    fn pawn_moves(&self, from: Bitboard) -> PawnMoves {
        let board = self.board();
        let us = self.turn();
        PawnMoves::new(us, board.pieces(us, Role::Pawn) & from, !board.occupied(), board.by_color(!us))
    }

    #[inline(always)]
    fn generate_en_passant(&self, sink: &mut impl Sink) {
        if let Some(target) = self.en_passant() {
            for from in self.state().en_passant_capturers() {
                sink.one(Move::new_en_passant(from, target));
            }
        }
    }

    /// The moves of a knight, bishop, rook or queen, and the promotions to one.
    #[inline(always)]
    fn generate_officer(&self, cpu: impl Cpu, role: Role, sink: &mut impl Sink) {
        let seventh = self.turn().pick(Bitboard(0xff << 48), Bitboard(0xff << 8));
        if (self.board().pieces(self.turn(), Role::Pawn) & seventh).any() {
            self.pawn_moves(seventh).feed_promotions(&[role], sink);
        }
        self.generate_pieces(cpu, role, sink);
    }

    #[inline(always)]
    pub(crate) fn generate_pieces(&self, cpu: impl Cpu, role: Role, sink: &mut impl Sink) {
        let board = self.board();
        let us = self.turn();
        for from in board.pieces(us, role) {
            sink.piece(role, from, reach(cpu, role, from, board.occupied()) - board.by_color(us));
        }
    }

    #[inline(always)]
    pub(crate) fn generate_castling(&self, sink: &mut impl Sink) {
        for rook in self.state().unobstructed_castling_rooks() {
            if let Some(king) = self.board().king(self.turn()) {
                sink.one(Move::new_castle(king, rook));
            }
        }
    }

    /// The faces that have a move of their own.
    #[must_use]
    #[inline(always)]
    pub fn live_faces(&self) -> Faces {
        if self.rule().dice() == 1 { self.live_faces_of_one_die() } else { self.live_faces_of_several_dice() }
    }

    #[inline(never)]
    fn live_faces_of_several_dice(self) -> Faces {
        match self.rule() {
            Rule::Two => two::live_faces(&two::all_moves(&self)),
            _ => Face::ALL.into_iter().filter(|&face| self.can_spend(face.into())).collect(),
        }
    }

    #[inline(always)]
    pub(crate) fn live_faces_of_one_die(&self) -> Faces {
        let board = self.board();
        let us = self.turn();
        let open = !board.by_color(us);
        // A slider has a move if it can take the first step, so no look-up is needed.
        let upright = |set: Bitboard| set.forward(us) | set.forward(!us);
        let sideways = |set: Bitboard| set.west() | set.east();
        let diagonally = upright(sideways(open));
        let straight = upright(open) | sideways(open);
        let jumps = upright(open.west().west() | open.east().east())
            | sideways(open.forward(us).forward(us) | open.forward(!us).forward(!us));
        let can_step =
            |face: Face, origins: Bitboard| Faces::when((board.pieces(us, face.role()) & origins).any(), face);
        let mut plain = Any::default();
        let mut promotions = Any::default();
        let pawns = self.pawn_moves(Bitboard::FULL);
        pawns.feed_plain(&mut plain);
        pawns.feed_promotions(&[Role::Queen], &mut promotions);
        let mut live = Faces::when(plain.is_done() || self.en_passant().is_some(), Face::Pawn)
            | can_step(Face::Knight, jumps)
            | can_step(Face::Bishop, diagonally)
            | can_step(Face::Rook, straight)
            | can_step(Face::Queen, diagonally | straight)
            | can_step(Face::King, diagonally | straight);
        if promotions.is_done() {
            live = live | !Faces::from(Face::King);
        }
        // Only in Chess960 can castling be the one move of either piece.
        if self.is_chess960() && self.state().unobstructed_castling_rooks().any() {
            live = live | Face::Rook | Face::King;
        }
        live
    }

    /// The faces on which the side to move can capture the king, with the rule's help included. Outside an inner loop,
    /// give [`Portable`](rookroll_core::cpu::Portable) as `cpu`. With several dice, they are the faces of the pieces that
    /// attack the king: doubles, or a turn of several moves, may take it too.
    #[must_use]
    #[inline(always)]
    pub fn winning_faces(&self, cpu: impl Cpu) -> Faces {
        let board = self.board();
        let us = self.turn();
        let Some(king) = board.king(!us) else { return Faces::NONE };
        let diagonal = cpu.bishop_attacks(king, board.occupied());
        let straight = cpu.rook_attacks(king, board.occupied());
        let attacks_from =
            |face: Face, squares: Bitboard| Faces::when((board.pieces(us, face.role()) & squares).any(), face);
        let mut faces = attacks_from(Face::Pawn, attacks::pawn(!us, king))
            | attacks_from(Face::Knight, attacks::knight(king))
            | attacks_from(Face::Bishop, diagonal)
            | attacks_from(Face::Rook, straight)
            | attacks_from(Face::Queen, diagonal | straight)
            | attacks_from(Face::King, attacks::king(king));
        if faces.contains(Face::Pawn) && self.rule().dice() == 1 {
            if Bitboard::BACK_RANKS.contains(king) {
                faces = faces | !Faces::from(Face::King);
            }
            if self.rule() == Rule::Pawn {
                faces = faces | !self.live_faces_of_one_die();
            }
        }
        faces
    }
}

#[inline(always)]
pub(crate) fn reach(cpu: impl Cpu, role: Role, from: Square, occupied: Bitboard) -> Bitboard {
    match role {
        Role::Knight => attacks::knight(from),
        Role::Bishop => cpu.bishop_attacks(from, occupied),
        Role::Rook => cpu.rook_attacks(from, occupied),
        Role::Queen => cpu.bishop_attacks(from, occupied) | cpu.rook_attacks(from, occupied),
        Role::King => attacks::king(from),
        Role::Pawn => Bitboard::EMPTY,
    }
}
