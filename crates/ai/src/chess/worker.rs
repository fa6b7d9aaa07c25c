//! One thread of a search: its path through the tree, and what every kind of node needs.

use rookroll_core::cpu::Cpu;
use rookroll_core::{Bitboard, Chess, Move, Position};

use super::correction::{self, Corrections, Slots};
use super::drawn_endings;
use super::evaluation::evaluate;
use super::history::{Context, History, piece_to};
use super::nnue::Accumulators;
use super::params::Params;
use super::picker::{MoveStack, is_noisy};
use super::score::{DECISIVE, MAX_PLY};
use super::threads::Shared;
use crate::budget::Budget;

/// What a thread keeps from one search to the next.
pub(super) struct Memory {
    pub(super) history: History,
    pub(super) corrections: Corrections,
    accumulators: Accumulators,
    /// If set, one node in so many leaves samples for the policy.
    #[cfg(feature = "training")]
    pub(super) sampling: Option<u64>,
    #[cfg(feature = "training")]
    pub(super) samples: Vec<super::policy::Sample>,
}

impl Memory {
    pub(super) fn new() -> Self {
        Self {
            history: History::new(),
            corrections: Corrections::new(),
            accumulators: Accumulators::default(),
            #[cfg(feature = "training")]
            sampling: None,
            #[cfg(feature = "training")]
            samples: Vec::new(),
        }
    }

    /// Forgets what searches have taught it. The accumulators change no result, so they stay.
    pub(super) fn clear(&mut self) {
        self.history.clear();
        self.corrections.clear();
    }
}

/// What the search keeps for each ply of its path.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// The position's key in the table.
    pub(super) key: u64,
    pub(super) in_check: bool,
    /// The squares of the men of the side that has just moved.
    pub(super) last_mover: Bitboard,
    /// `None` in check.
    pub(super) static_eval: Option<i32>,
    pub(super) context: Context,
    /// The move that is being searched from here.
    pub(super) mv: Move,
    pub(super) mv_is_quiet: bool,
    /// Its place in the order, from 1.
    pub(super) count: i32,
    /// The plies by which that move's search is reduced.
    pub(super) reduction: i32,
    /// How many nodes at this ply have cut off since their parent began.
    pub(super) cutoffs: i32,
    /// The last quiet move that cut off at this ply.
    pub(super) killer: Move,
    /// The move to leave out, while testing whether it is singular.
    pub(super) excluded: Option<Move>,
}

impl Frame {
    pub(super) fn of_root(root: &Chess) -> Self {
        Self {
            key: root.key(),
            in_check: root.is_check(),
            last_mover: root.board().by_color(!root.turn()),
            static_eval: None,
            context: Context { color: root.turn(), earlier: [0; 2], threatened: Bitboard::EMPTY },
            mv: Move::PASS,
            mv_is_quiet: false,
            count: 0,
            reduction: 0,
            cutoffs: 0,
            killer: Move::PASS,
            excluded: None,
        }
    }
}

pub(super) struct Worker<'a, C> {
    pub(super) cpu: C,
    pub(super) shared: &'a Shared<'a>,
    pub(super) params: Params,
    pub(super) memory: &'a mut Memory,
    pub(super) budget: Budget,
    pub(super) frames: [Frame; MAX_PLY + 2],
    pub(super) moves: MoveStack,
    /// For each ply, the principal variation from it.
    pub(super) pvs: Vec<Vec<Move>>,
    pub(super) root_depth: i32,
    /// The keys of the game and the path, up to the current node's parent.
    pub(super) keys: Vec<u64>,
}

impl<'a, C: Cpu> Worker<'a, C> {
    #[inline(always)]
    pub(super) fn new(cpu: C, shared: &'a Shared<'a>, memory: &'a mut Memory, budget: Budget) -> Self {
        Self {
            cpu,
            shared,
            params: shared.params,
            memory,
            budget,
            frames: [Frame::of_root(shared.position); MAX_PLY + 2],
            moves: Vec::with_capacity(256),
            pvs: vec![Vec::new(); MAX_PLY + 2],
            root_depth: 0,
            keys: shared.earlier_keys.clone(),
        }
    }

    /// Steps down by a legal move or a null move. [`unmake`](Self::unmake) steps back.
    #[inline(always)]
    pub(super) fn make(&mut self, position: &Chess, mv: Move, ply: usize) -> Chess {
        let next = self.preview(position, mv);
        self.step_down(position, mv, &next, ply);
        next
    }

    /// The first half of `make`. It starts to fetch the table's entry, so it pays to have other work before the second.
    #[inline(always)]
    pub(super) fn preview(&self, position: &Chess, mv: Move) -> Chess {
        let next = position.after_unchecked(mv);
        self.shared.table.prefetch(next.key() ^ self.shared.table_salt);
        next
    }

    #[inline(always)]
    pub(super) fn step_down(&mut self, position: &Chess, mv: Move, next: &Chess, ply: usize) {
        self.keys.push(position.key());
        self.budget.tick();

        let parent = &mut self.frames[ply];
        parent.mv = mv;
        parent.mv_is_quiet = !mv.is_pass() && !is_noisy(position, mv);
        let earlier = [piece_to(position.turn(), mv), parent.context.earlier[0]];
        let in_check = self.is_check(next);
        let child = &mut self.frames[ply + 1];
        child.key = next.key() ^ self.shared.table_salt;
        child.in_check = in_check;
        child.last_mover = next.board().by_color(position.turn());
        child.context.color = next.turn();
        child.context.earlier = earlier;
    }

    #[inline(always)]
    pub(super) fn unmake(&mut self) {
        self.keys.pop();
    }

    /// Makes this move and the line below it the principal variation from `ply`.
    pub(super) fn update_pv(&mut self, mv: Move, ply: usize) {
        let (pv, below) = self.pvs[ply..].split_at_mut(1);
        pv[0].clear();
        pv[0].push(mv);
        pv[0].extend_from_slice(&below[0]);
    }

    #[inline(always)]
    pub(super) fn is_check(&self, position: &Chess) -> bool {
        let board = position.board();
        board.attackers_through(self.cpu, position.king(position.turn()), !position.turn(), board.occupied()).any()
    }

    /// The raw evaluation, which the table stores.
    #[inline(always)]
    pub(super) fn evaluate(&mut self, position: &Chess) -> i32 {
        let cpu = self.cpu;
        let network = self.shared.network;
        let accumulators = &mut self.memory.accumulators;
        let lead = cpu.enter(
            #[inline(always)]
            || evaluate(cpu, network, accumulators, position.board(), position.turn()),
        );
        let lead = if drawn_endings::applies(position) { drawn_endings::correct(position, lead) } else { lead };
        lead.clamp(-DECISIVE / 2, DECISIVE / 2)
    }

    #[inline(always)]
    pub(super) fn correction_slots(&self, position: &Chess, ply: usize) -> Slots {
        Slots::of(position, self.frames[ply].context.earlier)
    }

    /// What correction history adds to the static evaluation.
    #[inline(always)]
    pub(super) fn correction(&self, position: &Chess, ply: usize) -> i32 {
        if drawn_endings::applies(position) && drawn_endings::is_settled(position) {
            return 0;
        }
        let sum = self.memory.corrections.sum(self.correction_slots(position, ply));
        sum * self.params.correction_weight / correction::LIMIT
    }
}

/// An evaluation fades as the move clock runs. The first few plies are free, or training, which learns from searches,
/// would shrink every lead that takes long to win.
#[inline(always)]
pub(super) fn fade(position: &Chess, raw_eval: i32) -> i32 {
    raw_eval * (200 - position.halfmove_clock().min(100).saturating_sub(12) as i32) / 200
}
