//! The history of quiet moves: how each has looked beside the other moves of its face.
//!
//! The trials of a race meet the same moves again and again. Valuing only those that could be best saves over half the work.

use rookroll_core::cpu::Cpu;
use rookroll_core::{Bitboard, Move, Position, Role, attacks};
use rookroll_dice::DiceChess;

use super::tactics::Army;

/// How far an entry moves towards what was just seen.
const RATE: f32 = 0.3;

/// By the mover, both squares, and whether each is attacked. An entry is a *merit*: the move's value less that of a usual move.
pub(super) struct History(Vec<Option<f32>>);

/// What makes a move of a position quiet, and picks its entry.
pub(super) struct Context {
    color: usize,
    attacked: Bitboard,
    /// By role, the squares on which a move captures, attacks the king, or may answer an attack on the mover's.
    loud: [Bitboard; 6],
}

impl Context {
    #[inline(always)]
    pub(super) fn of(cpu: impl Cpu, position: &DiceChess) -> Self {
        let board = position.board();
        let us = position.turn();
        let them = Army::new(cpu, board, !us);
        let mut loud = them.exposed_to.map(|posts| posts | board.occupied());
        loud[Role::Pawn.index()] |= Bitboard::BACK_RANKS;
        if let Some(king) = board.king(us).filter(|&king| them.covered.contains(king)) {
            for attacker in board.attackers_through(cpu, king, !us, board.occupied()) {
                loud = loud.map(|squares| squares | attacks::between(king, attacker));
            }
        }
        Self { color: us.index(), attacked: them.covered, loud }
    }

    /// The move's entry, if it is quiet.
    #[inline(always)]
    pub(super) fn slot(&self, mv: Move) -> Option<usize> {
        let exposure =
            2 * usize::from(self.attacked.contains(mv.from())) + usize::from(self.attacked.contains(mv.to()));
        let slot = ((self.color * 64 + mv.from().index()) * 64 + mv.to().index()) * 4 + exposure;
        (!self.loud[mv.role().index()].contains(mv.to())).then_some(slot)
    }
}

impl History {
    pub(super) fn new() -> Self {
        Self(vec![None; 2 * 64 * 64 * 4])
    }

    #[inline(always)]
    pub(super) fn get(&self, slot: usize) -> Option<f32> {
        self.0[slot]
    }

    /// Learns from the entries and values of some quiet moves of one face.
    #[inline(always)]
    pub(super) fn learn(&mut self, seen: &[(usize, f32)]) {
        let Some(&(_, first)) = seen.first() else { return };
        let mut sum = 0.0;
        let mut known = 0;
        for &(slot, value) in seen {
            sum += self.0[slot].map_or(0.0, |merit| value - merit);
            known += u32::from(self.0[slot].is_some());
        }
        let usual = if known > 0 { sum / known as f32 } else { first };
        for &(slot, value) in seen {
            let merit = self.0[slot].get_or_insert(value - usual);
            *merit += RATE * (value - usual - *merit);
        }
    }
}
