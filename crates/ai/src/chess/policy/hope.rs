//! The inputs that all moves of a node share.

use rookroll_core::{Chess, Position, Role};

use super::Policy;
use super::layout::{BEST, CORRECTION, DANGER, ENTRY, GAP, KIND, PHASE, PLACE};
use crate::chess::picker::is_noisy;
use crate::chess::score::INFINITE;
use crate::chess::search::{Node, NodeInfo};
use crate::chess::table::Bound;
use crate::chess::threats::Threats;

/// What a node that is not in check adds to the log-odds of its quiet moves.
pub(in crate::chess) struct Hope<'a> {
    position: &'a Chess,
    threats: &'a Threats,
    info: &'a NodeInfo,
    /// The sum of the fixed inputs, once a move has needed it.
    fixed: Option<i32>,
    /// The quiet moves that have come up.
    quiets: i32,
}

/// How a node's moves have fared so far.
#[derive(Clone, Copy)]
pub(in crate::chess) struct Progress {
    pub(in crate::chess) best_score: i32,
    /// How many children have cut off.
    pub(in crate::chess) cutoffs: i32,
}

impl<'a> Hope<'a> {
    #[inline(always)]
    pub(in crate::chess) fn new(position: &'a Chess, threats: &'a Threats, info: &'a NodeInfo) -> Self {
        Self { position, threats, info, fixed: None, quiets: 0 }
    }

    /// The hope for the quiet move that comes up now. Each is asked for once.
    #[inline(always)]
    pub(in crate::chess) fn of_next_move(&mut self, policy: &Policy, node: Node, progress: Progress) -> i32 {
        let fixed = match self.fixed {
            Some(fixed) => fixed,
            None => policy.sum(self.fixed_inputs(node)),
        };
        let changing = policy.sum(self.changing_inputs(node, progress));
        self.fixed = Some(fixed);
        self.quiets += 1;
        fixed + changing
    }

    #[inline(always)]
    pub(super) fn fixed_inputs(&self, node: Node) -> [usize; 6] {
        let Self { position, threats, info, .. } = *self;
        let board = position.board();
        let us = position.turn();
        let depth = depth_class(node);
        let lack = node.alpha - info.static_eval.unwrap_or(0);
        // The steps are 8 centipawns wide near alpha, and grow further out.
        let size = half_doublings(lack.abs() / 2 + 8) - 6;
        let gap = if lack >= 0 { 11 + size.min(12) } else { 10 - size.min(10) };
        let pv = usize::from(info.is_pv) + usize::from(info.was_pv);
        let kind = (pv * 2 + usize::from(node.is_cut)) * 2 + usize::from(info.improving);
        let pieces = board.by_color(us) - board.by_role(Role::Pawn);
        let danger = usize::from((pieces & threats.all).any()) + usize::from(threats.endanger(position));
        let phase = usize::from(board.occupied().len() > 14) + 2 * usize::from(board.pieces(us, Role::Queen).any());
        [
            GAP + (node.depth.clamp(1, 8) as usize - 1) * 24 + gap,
            KIND + depth * 12 + kind,
            ENTRY + depth * 36 + entry_class(position, node, info),
            DANGER + danger * 24 + gap,
            PHASE + phase * 24 + gap,
            CORRECTION + depth * 8 + (info.correction / 16 + 4).clamp(0, 7) as usize,
        ]
    }

    #[inline(always)]
    pub(super) fn changing_inputs(&self, node: Node, Progress { best_score, cutoffs }: Progress) -> [usize; 2] {
        let depth = depth_class(node);
        let shortfall = (half_doublings((node.alpha - best_score) / 2 + 4) - 4).min(10);
        let best = if best_score == -INFINITE { 11 } else { shortfall };
        [
            PLACE + (depth * 12 + half_doublings(self.quiets + 1).min(11)) * 2 + usize::from(cutoffs > 2),
            BEST + (depth * 12 + best) * 2 + usize::from(self.quiets > 0),
        ]
    }
}

#[inline(always)]
fn entry_class(position: &Chess, node: Node, info: &NodeInfo) -> usize {
    let Some(entry) = info.entry else { return 0 };
    let nearness = 1 + usize::from(entry.score > node.alpha - 30) + usize::from(entry.score > node.alpha);
    let score = if entry.bound == Bound::None { 0 } else { nearness };
    let mv = if entry.mv.is_pass() { 0 } else { 1 + usize::from(is_noisy(position, entry.mv)) };
    let depth = usize::from(entry.depth > 0) + usize::from(entry.depth >= (node.depth - 1).max(1));
    (score * 3 + mv) * 3 + depth
}

#[inline(always)]
fn depth_class(node: Node) -> usize {
    [0, 0, 1, 2, 2, 3][node.depth.clamp(0, 5) as usize]
}

/// About twice the base-2 logarithm, from the bits of a float.
#[inline(always)]
fn half_doublings(number: i32) -> usize {
    ((number.max(1) as f32).to_bits() >> 22) as usize - 2 * 127
}
