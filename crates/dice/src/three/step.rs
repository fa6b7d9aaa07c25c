//! Single moves with three dice, whether or not they keep the turn legal.

use rookroll_core::cpu::{Cpu, Portable};
use rookroll_core::movegen::{Any, Sink};
use rookroll_core::{Move, MoveList, Position, Role, Square, State, attacks};

use super::Passed;
use crate::{Dice, DiceChess, Face};

impl DiceChess {
    /// Feeds the sink every move that these dice could pay for under [`Rule::Three`](crate::Rule::Three), though it
    /// may leave a die unused. This, [`step`](Self::step) and [`end_turn`](Self::end_turn) are for an engine's own
    /// search of turns; [`for_each_turn`](Self::for_each_turn) is the easy way.
    #[inline(always)]
    pub fn generate_steps(&self, cpu: impl Cpu, dice: Dice, sink: &mut impl Sink) {
        for face in Face::ALL {
            if dice.contains(face) && !sink.is_done() {
                self.generate_role(cpu, face.role(), sink);
            }
        }
        if dice.contains(Face::King) && dice.contains(Face::Rook) {
            self.generate_castling(sink);
        }
    }

    /// The moves that spend one die of this role, and no other.
    #[inline(always)]
    pub(crate) fn generate_role(&self, cpu: impl Cpu, role: Role, sink: &mut impl Sink) {
        if role != Role::Pawn {
            return self.generate_pieces(cpu, role, sink);
        }
        self.generate_pawn_substitutes(sink);
        if self.en_passant().is_some() {
            let us = self.turn();
            for to in self.passed.by(!us).squares() {
                for from in attacks::pawn(!us, to) & self.board().pieces(us, Role::Pawn) {
                    sink.one(Move::new_en_passant(from, to));
                }
            }
        }
    }

    /// The position after one of the moves of [`generate_steps`](Self::generate_steps), with its dice spent. The turn
    /// never ends by it, not even by the king's capture.
    #[must_use]
    #[inline(always)]
    pub fn step(&self, mv: Move) -> Self {
        let mut unspent = self.unspent.without(mv.role().into());
        if mv.is_castle() {
            unspent = unspent.without(Face::Rook);
        }
        let next = Self { unspent, ..Self::unrolled(self.state.after_within_turn(mv), self.rule) };
        next.with_passed(self.passed.after(mv))
    }

    /// The position with the turn handed over, whatever dice are left.
    #[must_use]
    #[inline(always)]
    pub fn end_turn(&self) -> Self {
        Self::unrolled(self.state.after(Move::PASS), self.rule).with_passed(self.passed.by(self.turn()))
    }

    #[inline(always)]
    pub(crate) fn with_passed(self, passed: Passed) -> Self {
        let us = self.turn();
        let ready = passed.by(!us).squares() & attacks::pawns(us, self.board().pieces(us, Role::Pawn));
        Self { state: self.state.with_en_passant(ready.first()), passed, ..self }
    }

    /// The state, which knows one en passant square, as a move to this square needs it.
    #[inline]
    pub(crate) fn state_facing(&self, to: Square) -> State {
        let is_passed = self.passed.by(!self.turn()).squares().contains(to);
        if is_passed { self.state.with_en_passant(Some(to)) } else { self.state }
    }

    pub(crate) fn steps(&self) -> MoveList {
        let mut moves = MoveList::new();
        self.generate_steps(Portable, self.unspent, &mut moves);
        moves
    }

    pub(crate) fn can_spend(&self, dice: Dice) -> bool {
        let mut any = Any::default();
        self.generate_steps(Portable, dice, &mut any);
        any.is_done()
    }

    /// Whether a piece with an unspent die attacks the king.
    pub(crate) fn can_capture_king_next(&self) -> bool {
        !(self.winning_faces(Portable) & self.unspent.faces()).is_empty()
    }
}
