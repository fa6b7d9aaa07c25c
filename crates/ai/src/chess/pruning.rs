//! Where the search looks less deeply, more deeply, or not at all.

use rookroll_core::cpu::Cpu;
use rookroll_core::{Chess, Move, Position, Role};

use super::exchange::wins_at_least;
use super::ideas::Idea;
use super::picker::Picker;
use super::score::DECISIVE;
use super::search::{Outlook, Probe};
use super::table::Bound;
use super::worker::Worker;

/// About what the evaluation gives for being the side to move, which a null move gives away.
const TEMPO: i32 = 30;

/// A move as it comes up at a node.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub(super) mv: Move,
    /// Its place in the order, from 1.
    pub(super) count: i32,
    /// Its history, if it is quiet.
    pub(super) merit: Option<i32>,
    pub(super) is_principal: bool,
}

/// In plies: it grows with the logarithms of both the depth and the move's place.
#[inline(always)]
pub(super) fn base_reduction(depth: i32, count: i32) -> i32 {
    // The bits of a float are a close enough base-2 logarithm, here in 64ths.
    let log = |number: i32| ((number as f32).to_bits() >> 17) as i32 - (127 << 6);
    (log(depth) * log(count) * 7 / 32 + 3_200) / 4_096
}

impl<C: Cpu> Worker<'_, C> {
    /// A score, if the node is so far outside its window that no move need be tried.
    #[inline(always)]
    pub(super) fn prune_node(&mut self, position: &Chess, probe: Probe, outlook: &Outlook) -> Option<i32> {
        let Probe { alpha, beta, depth, ply, .. } = probe;
        let evaluation = outlook.evaluation.filter(|_| !probe.is_principal() && beta.abs() < DECISIVE)?;
        // A side that is about to be mated may well look fine, or be fine if it could pass.
        if self.setting.limits.mate.is_some() {
            return None;
        }
        let better_known =
            outlook.known.filter(|entry| entry.score.abs() < DECISIVE && entry.bound.settles(entry.score, evaluation));
        let estimate = better_known.map_or(evaluation, |entry| entry.score);

        if self.uses(Idea::ReverseFutility)
            && depth <= 7
            && estimate - (68 + 4 * depth) * depth + 50 * i32::from(outlook.improving) >= beta
        {
            return Some((estimate + beta) / 2);
        }
        // With only pawns, having to move is too often a handicap for a null move to prove anything.
        let pieces = position.board().by_color(position.turn()) - position.board().by_role(Role::Pawn);
        if self.uses(Idea::NullMove)
            && depth >= 3
            && estimate >= beta + TEMPO
            && pieces.several()
            && !self.frames[ply - 1].mv.is_pass()
        {
            // A whole ply is kept where there is room, because the horizon does not see a threat of mate.
            let reduced = (depth - 3 - depth / 4 - ((estimate - beta) / 150).min(2)).max(i32::from(depth >= 4));
            let next = self.descend(position, Move::PASS, ply);
            let score = -self.search(&next, probe.scout(alpha, reduced, !probe.expects_cut));
            self.leave();
            if score >= beta {
                return Some(if score >= DECISIVE { beta } else { score });
            }
        }
        None
    }

    /// Whether a late move is too unlikely to be tried. It may also end the quiet moves altogether.
    #[inline(always)]
    pub(super) fn prune_move(
        &self,
        position: &Chess,
        probe: Probe,
        outlook: &Outlook,
        candidate: Candidate,
        picker: &mut Picker,
    ) -> bool {
        let (Candidate { mv, count, merit, .. }, depth) = (candidate, probe.depth);
        let loses_over = |margin: i32| self.uses(Idea::LosingMoves) && !wins_at_least(self.cpu, position, mv, -margin);
        let gives_check = || self.is_check(&position.after_unchecked(mv));
        // A sacrifice with check is how most combinations start, so it is skipped only at the very horizon.
        let is_spared = || depth > 2 && self.uses(Idea::Checks) && gives_check();
        let Some(merit) = merit else { return depth <= 7 && loses_over(100 * depth) && !is_spared() };
        let likely_depth = (depth - base_reduction(depth, count) + merit / 8_192).max(0);
        let most = (8 + 3 * depth * depth / 2) / (2 - i32::from(outlook.improving));
        let is_futile = |evaluation: i32| likely_depth <= 5 && evaluation + 110 + 100 * likely_depth <= probe.alpha;
        picker.skip_quiets |= self.uses(Idea::LateMoves) && count > most;
        if self.uses(Idea::Futility) && outlook.evaluation.is_some_and(is_futile) && !gives_check() {
            return true;
        }
        likely_depth <= 7 && loses_over(30 * likely_depth * likely_depth) && !is_spared()
    }

    /// Far from the root, checks must cost depth again, or a series of them would never end.
    #[inline(always)]
    pub(super) fn extends_checks(&self, ply: usize) -> bool {
        self.uses(Idea::Checks) && (ply as i32) < 2 * self.root_depth
    }

    /// How many plies less a late move gets at first.
    #[inline(always)]
    pub(super) fn reduction(&self, probe: Probe, outlook: &Outlook, candidate: Candidate, gives_check: bool) -> i32 {
        if !self.uses(Idea::Reductions) || probe.depth < 3 || candidate.count <= 1 + i32::from(candidate.is_principal) {
            return 0;
        }
        let more = i32::from(probe.expects_cut) + i32::from(!outlook.improving);
        let less = i32::from(candidate.is_principal)
            + i32::from(gives_check)
            + candidate.merit.map_or(1, |merit| merit / 8_192);
        (base_reduction(probe.depth, candidate.count) + more - less).max(0)
    }

    /// The plies to add for the table's move if it is the only good one. If another move cuts off too, the node is
    /// settled, and the error is its score.
    #[inline(always)]
    pub(super) fn singularity(
        &mut self,
        position: &Chess,
        probe: Probe,
        outlook: &Outlook,
        mv: Move,
    ) -> Result<i32, i32> {
        let Probe { depth, ply, beta, .. } = probe;
        let Some(entry) = outlook.known.filter(|entry| entry.mv == mv && depth >= 6 && entry.depth >= depth - 3) else {
            return Ok(0);
        };
        let is_trusted = matches!(entry.bound, Bound::Lower | Bound::Exact) && entry.score.abs() < DECISIVE;
        if !self.uses(Idea::Singular) || !is_trusted || ply as i32 >= 2 * self.root_depth {
            return Ok(0);
        }
        let bar = entry.score - 2 * depth;
        self.frames[ply].excluded = Some(mv);
        let others = self.search(position, Probe { alpha: bar - 1, beta: bar, depth: (depth - 1) / 2, ..probe });
        self.frames[ply].excluded = None;
        match () {
            () if others < bar => Ok(1 + i32::from(others < bar - 30 && !probe.is_principal())),
            () if bar >= beta => Err(bar),
            () => Ok(-i32::from(entry.score >= beta || probe.expects_cut)),
        }
    }
}
