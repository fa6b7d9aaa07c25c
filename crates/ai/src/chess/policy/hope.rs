//! The inputs that all moves of a node share.

use rookroll_core::{Chess, Position, Role};

use super::layout::{BEST, CORRECTION, DANGER, ENTRY, GAP, KIND, PHASE, PLACE};
use crate::chess::picker::is_noisy;
use crate::chess::score::INFINITE;
use crate::chess::search::{Node, NodeInfo};
use crate::chess::table::Bound;
use crate::chess::threats::Threats;

/// How far a node has come with its moves.
#[derive(Clone, Copy)]
pub(in crate::chess) struct Hope {
    /// The quiet moves that have failed.
    pub(in crate::chess) quiets: i32,
    pub(in crate::chess) best_score: i32,
    /// How many children have cut off.
    pub(in crate::chess) cutoffs: i32,
}

impl Hope {
    /// Those that stay as they are. The mover is not in check.
    #[inline(always)]
    pub(in crate::chess) fn fixed_inputs(
        position: &Chess,
        threats: &Threats,
        node: Node,
        info: &NodeInfo,
    ) -> [usize; 6] {
        let board = position.board();
        let us = position.turn();
        let depth = depth_class(node);
        let lack = node.alpha - info.static_eval.unwrap_or(0);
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

    /// Those that change from move to move.
    #[inline(always)]
    pub(in crate::chess) fn inputs(self, node: Node) -> [usize; 2] {
        let depth = depth_class(node);
        let shortfall = (half_doublings((node.alpha - self.best_score) / 2 + 4) - 4).min(10);
        let best = if self.best_score == -INFINITE { 11 } else { shortfall };
        [
            PLACE + (depth * 12 + half_doublings(self.quiets + 1).min(11)) * 2 + usize::from(self.cutoffs > 2),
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
