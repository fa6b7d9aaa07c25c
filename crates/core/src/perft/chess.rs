//! Perft for chess: the generator and the move making that everyone calls, with the last ply counted in bulk.

use super::Perft;
use crate::cpu::Cpu;
use crate::movegen::Count;
use crate::{Bitboard, Chess, Color, MoveList, Position};

impl Perft for Chess {
    fn perft_on<C: Cpu>(&self, cpu: C, depth: u32) -> u64 {
        match (depth, self.turn()) {
            (0, _) => 1,
            (1, _) => self.count_legal_moves() as u64,
            (2, Color::White) => two_plies::<C, true>(cpu, self),
            (2, Color::Black) => two_plies::<C, false>(cpu, self),
            _ => deeper(cpu, self, depth),
        }
    }
}

fn deeper<C: Cpu>(cpu: C, position: &Chess, depth: u32) -> u64 {
    cpu.enter(
        #[inline(always)]
        || {
            let mut moves = MoveList::new();
            position.generate(cpu, Bitboard::FULL, &mut moves);
            let mut count = 0;
            for &mv in &moves {
                count += position.after_unchecked(mv).perft_on(cpu, depth - 1);
            }
            count
        },
    )
}

fn two_plies<C: Cpu, const WHITE: bool>(cpu: C, position: &Chess) -> u64 {
    cpu.enter(
        #[inline(always)]
        || {
            let us = if WHITE { Color::White } else { Color::Black };
            let mut count = Count::default();
            position.for_each_child_by(
                us,
                cpu,
                #[inline(always)]
                |_, child| child.generate_for(!us, cpu, Bitboard::FULL, &mut count),
            );
            count.0 as u64
        },
    )
}
