//! One thread of a search: its path through the tree, and what every kind of node needs.

use rookroll_core::cpu::Cpu;
use rookroll_core::{Chess, Move, Position};

use super::history::{Context, History, arrival};
use super::picker::MoveStack;
use super::score::{DECISIVE, MAX_PLY};
use super::{Setting, evaluation};
use crate::budget::Budget;

/// What the search keeps for each ply of its path.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// The move that is being searched from here, and its arrival.
    pub(super) mv: Move,
    arrival: usize,
    /// `None` in check.
    pub(super) evaluation: Option<i32>,
    /// The last quiet move that cut off at this ply.
    pub(super) killer: Move,
    /// The move to leave out, while testing whether it is the only good one.
    pub(super) excluded: Option<Move>,
}

pub(super) struct Worker<'a, C> {
    pub(super) cpu: C,
    pub(super) setting: &'a Setting<'a>,
    pub(super) history: &'a mut History,
    pub(super) budget: Budget,
    pub(super) frames: [Frame; MAX_PLY + 2],
    pub(super) moves: MoveStack,
    /// For each ply, the best line found from it.
    pub(super) lines: Vec<Vec<Move>>,
    pub(super) root_depth: i32,
    /// The keys of the game and the path, up to the current node's parent.
    keys: Vec<u64>,
}

impl<'a, C: Cpu> Worker<'a, C> {
    pub(super) fn new(cpu: C, setting: &'a Setting<'a>, history: &'a mut History, budget: Budget) -> Self {
        let frame = Frame { mv: Move::PASS, arrival: 0, evaluation: None, killer: Move::PASS, excluded: None };
        let (frames, lines, keys) = ([frame; MAX_PLY + 2], vec![Vec::new(); MAX_PLY + 2], setting.earlier_keys.clone());
        Self { cpu, setting, history, budget, frames, moves: Vec::new(), lines, root_depth: 0, keys }
    }

    /// Steps down by a legal move or a null move. [`leave`](Self::leave) steps back.
    #[inline(always)]
    pub(super) fn descend(&mut self, position: &Chess, mv: Move, ply: usize) -> Chess {
        self.keys.push(position.key());
        (self.frames[ply].mv, self.frames[ply].arrival) = (mv, arrival(position.turn(), mv));
        self.budget.tick();
        position.after_unchecked(mv)
    }

    #[inline(always)]
    pub(super) fn leave(&mut self) {
        self.keys.pop();
    }

    #[inline(always)]
    pub(super) fn context(&self, ply: usize) -> Context {
        let back = |plies: usize| ply.checked_sub(plies).map_or(0, |earlier| self.frames[earlier].arrival);
        [back(1), back(2)]
    }

    /// Makes this move and the line below it the best line from `ply`.
    pub(super) fn adopt_line(&mut self, mv: Move, ply: usize) {
        let (line, below) = self.lines[ply..].split_at_mut(1);
        line[0].clear();
        line[0].push(mv);
        line[0].extend_from_slice(&below[0]);
    }

    /// A position that repeats within the search counts as drawn at once, as it could be repeated again. One from
    /// the game must stand for the third time.
    #[inline(always)]
    pub(super) fn is_drawn(&self, position: &Chess, ply: usize) -> bool {
        if position.halfmove_clock() >= 100 {
            return !position.is_checkmate();
        }
        let (key, mut seen) = (position.key(), false);
        for back in (4..=self.keys.len().min(position.halfmove_clock() as usize)).step_by(2) {
            if self.keys[self.keys.len() - back] == key {
                if seen || back < ply {
                    return true;
                }
                seen = true;
            }
        }
        position.is_insufficient_material()
    }

    #[inline(always)]
    pub(super) fn is_check(&self, position: &Chess) -> bool {
        let (board, us) = (position.board(), position.turn());
        board.attackers_through(self.cpu, position.king(us), !us, board.occupied()).any()
    }

    /// The evaluation as the table stores it.
    #[inline(always)]
    pub(super) fn evaluate(&self, position: &Chess) -> i32 {
        let (cpu, network) = (self.cpu, self.setting.network);
        let lead = cpu.enter(
            #[inline(always)]
            || evaluation::evaluate(cpu, network, position),
        );
        lead.clamp(-DECISIVE / 2, DECISIVE / 2)
    }
}

/// The evaluation as the search uses it: it fades as the move clock runs. The first few plies are free, or training,
/// which learns from searches, would shrink every lead that takes long to win.
#[inline(always)]
pub(super) fn faded(position: &Chess, evaluation: i32) -> i32 {
    evaluation * (200 - position.halfmove_clock().min(100).saturating_sub(12) as i32) / 200
}
