//! Staged move ordering: a node's moves, likeliest first, generated only when they are reached.

use std::ops::Range;

use rookroll_core::cpu::Cpu;
use rookroll_core::{Chess, Move, MoveList, Position, Rank, Role};

use super::exchange::{see, worth};
use super::policy::Scene;
use super::threats::Threats;
use super::worker::Worker;

/// A move in the low 16 bits, and its priority in the high ones.
type Ranked = i32;

/// Every node on the path keeps its own moves at the end.
pub(super) type MoveStack = Vec<Ranked>;

const NO_MOVE: Ranked = i32::MIN;
/// It fits a priority's 16 bits.
const MOST_MERIT: i32 = 32_000;
/// The lowest bit of a quiet move's priority says whether it is a forcing check.
const FORCING: Ranked = 1 << 16;
/// Lists are padded to a multiple of this, so that vector instructions find the best move with no loose end.
const LANES: usize = 8;

/// Whether a move changes the material: a capture, or a promotion to a queen.
#[inline(always)]
pub(super) fn is_noisy(position: &Chess, mv: Move) -> bool {
    position.board().by_color(!position.turn()).contains(mv.to())
        | mv.is_en_passant()
        | (mv.promotion() == Some(Role::Queen))
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    TtMove,
    ListNoisy,
    GoodNoisy,
    Quiet,
    BadNoisy,
}

pub(super) struct Picker {
    stage: Stage,
    tt_move: Move,
    ply: usize,
    /// Where this node's moves start on the stack.
    base: usize,
    /// The moves of this stage. They are never sorted, since most nodes try only a few.
    list: Range<usize>,
    /// The last that was taken from the list.
    last: Ranked,
    /// The captures that were put off because they lose material.
    bad_noisy: Range<usize>,
    /// Once set, no more quiet moves come.
    pub(super) skip_quiets: bool,
    /// The bits that a move must have to be taken from the list.
    required: Ranked,
}

impl Picker {
    #[inline(always)]
    pub(super) fn new(stack: &MoveStack, tt_move: Move, ply: usize) -> Self {
        let base = stack.len();
        Self {
            stage: Stage::TtMove,
            tt_move,
            ply,
            base,
            list: 0..0,
            last: 0,
            bad_noisy: 0..0,
            skip_quiets: false,
            required: 0,
        }
    }

    /// Whether the table's move and the captures that do not lose material have all been given.
    #[inline(always)]
    pub(super) fn is_late(&self) -> bool {
        self.stage >= Stage::Quiet
    }

    /// The merit of the last move, if it came from the list of quiet ones.
    #[inline(always)]
    pub(super) fn merit(&self) -> Option<i32> {
        (self.stage == Stage::Quiet).then_some(self.last >> 16)
    }

    /// Of the quiet moves that are left, only forcing checks will come. Returns whether the last move was one.
    #[inline(always)]
    pub(super) fn keep_only_forcing(&mut self) -> bool {
        self.required = FORCING;
        self.last & FORCING != 0
    }

    #[inline(always)]
    pub(super) fn finish(&self, stack: &mut MoveStack) {
        stack.truncate(self.base);
    }

    #[inline(always)]
    pub(super) fn next(
        &mut self,
        worker: &mut Worker<'_, impl Cpu>,
        position: &Chess,
        threats: &Threats,
    ) -> Option<Move> {
        let cpu = worker.cpu;
        if self.stage == Stage::TtMove {
            self.stage = Stage::ListNoisy;
            if !self.tt_move.is_pass() && position.is_legal(self.tt_move) {
                return Some(self.tt_move);
            }
        }
        if self.stage == Stage::ListNoisy {
            self.stage = Stage::GoodNoisy;
            cpu.enter(
                #[inline(always)]
                || self.list_noisy(worker, position),
            );
            self.bad_noisy = self.list.end..self.list.end;
        }
        if self.stage == Stage::GoodNoisy {
            while let Some(mv) = self.take_best(&worker.moves) {
                if see(cpu, position, mv, 0) {
                    return Some(mv);
                }
                worker.moves.push(self.last);
                self.bad_noisy.end += 1;
            }
            self.stage = Stage::Quiet;
            if !self.skip_quiets {
                cpu.enter(
                    #[inline(always)]
                    || self.list_quiet(worker, position, threats),
                );
            }
        }
        if self.stage == Stage::Quiet {
            if !self.skip_quiets
                && let Some(mv) = self.take_best(&worker.moves)
            {
                return Some(mv);
            }
            self.stage = Stage::BadNoisy;
        }
        self.bad_noisy.next().map(|index| Move::from_bits(worker.moves[index] as u16))
    }

    #[inline(always)]
    fn take_best(&mut self, stack: &MoveStack) -> Option<Move> {
        let mut bests = [NO_MOVE; LANES];
        for chunk in stack[self.list.clone()].as_chunks::<LANES>().0 {
            for lane in 0..LANES {
                let is_due = (chunk[lane] < self.last) & (chunk[lane] & self.required == self.required);
                bests[lane] = bests[lane].max(if is_due { chunk[lane] } else { NO_MOVE });
            }
        }
        self.last = bests.into_iter().fold(NO_MOVE, i32::max);
        (self.last != NO_MOVE).then(|| Move::from_bits(self.last as u16))
    }

    /// Starts a list of so many moves, and gives its places.
    #[inline(always)]
    fn start_list<'a>(&mut self, stack: &'a mut MoveStack, length: usize) -> &'a mut [Ranked] {
        let start = stack.len();
        stack.resize(start + length.next_multiple_of(LANES), NO_MOVE);
        self.list = start..stack.len();
        self.last = i32::MAX;
        &mut stack[start..]
    }

    /// The move with its priority, unless it belongs to another stage or has been given as the table's.
    #[inline(always)]
    fn rank(&self, mv: Move, belongs: bool, priority: i32) -> Ranked {
        if belongs & (mv != self.tt_move) { priority << 16 | i32::from(mv.to_bits()) } else { NO_MOVE }
    }

    /// The most valuable victims come first, and then those with the best capture history.
    #[inline(always)]
    fn list_noisy(&mut self, worker: &mut Worker<'_, impl Cpu>, position: &Chess) {
        let Worker { cpu, memory, moves: stack, .. } = worker;
        let board = position.board();
        let us = position.turn();
        let promotions = (board.pieces(us, Role::Pawn).forward(us) & Rank::Eighth.relative_to(us)) - board.occupied();
        let mut moves = MoveList::new();
        position.generate(*cpu, board.by_color(!us) | promotions, &mut moves);
        for (place, &mv) in self.start_list(stack, moves.len()).iter_mut().zip(moves.iter()) {
            let gain = position.captured(mv).map_or(0, worth) + mv.promotion().map_or(0, worth);
            *place = self.rank(mv, is_noisy(position, mv), 8 * gain + memory.history.capture(position, mv) / 8);
        }
    }

    /// The moves go by their merit. Answers to a check are few, and go by the part of it that their histories give.
    #[inline(always)]
    fn list_quiet(&mut self, worker: &mut Worker<'_, impl Cpu>, position: &Chess, threats: &Threats) {
        let Worker { cpu, shared, memory, frames, moves: stack, .. } = worker;
        let frame = &frames[self.ply];
        let mut moves = MoveList::new();
        position.generate(*cpu, !position.board().by_color(!position.turn()), &mut moves);
        let places = self.start_list(stack, moves.len());
        // Fetched in a loop of their own, the histories' cache misses overlap.
        let histories = memory.history.quiet(&frame.context);
        for (merit, &mv) in places.iter_mut().zip(moves.iter()) {
            *merit = shared.policy.weigh(histories(mv)).clamp(-MOST_MERIT, MOST_MERIT);
        }
        if !frame.in_check {
            let scene = Scene::new(*cpu, position, threats, &frames[..=self.ply]);
            for (merit, &mv) in places.iter_mut().zip(moves.iter()) {
                let hits = scene.hits(*cpu, mv);
                let whole = (*merit + shared.policy.sum(scene.inputs(mv, hits))).clamp(-MOST_MERIT, MOST_MERIT);
                *merit = whole & !1 | i32::from(scene.is_forcing(mv, hits));
            }
        }
        for (place, &mv) in places.iter_mut().zip(moves.iter()) {
            *place = self.rank(mv, mv.promotion() != Some(Role::Queen), *place);
        }
    }
}
