//! The principal-variation search.

use rookroll_core::cpu::Cpu;
use rookroll_core::{Chess, Move, MoveList, Position};

use super::ideas::Idea;
use super::picker::{Picker, is_noisy};
use super::score::{DECISIVE, INFINITE, MATE, MAX_PLY};
use super::table::{Bound, Entry};
use super::worker::{Worker, faded};

/// What is asked of a node.
#[derive(Clone, Copy)]
pub(super) struct Probe {
    pub(super) alpha: i32,
    pub(super) beta: i32,
    pub(super) depth: i32,
    pub(super) ply: usize,
    /// Whether the node is expected to cut off.
    pub(super) expects_cut: bool,
}

impl Probe {
    /// Asks a child only whether it is worth more than `alpha` to us.
    #[inline(always)]
    pub(super) fn scout(&self, alpha: i32, depth: i32, expects_cut: bool) -> Self {
        Self { alpha: -alpha - 1, beta: -alpha, depth, ply: self.ply + 1, expects_cut }
    }

    #[inline(always)]
    pub(super) fn is_principal(&self) -> bool {
        self.beta - self.alpha > 1
    }
}

/// What a node knows before it tries a move.
pub(super) struct Outlook {
    pub(super) known: Option<Entry>,
    /// `None` in check.
    pub(super) evaluation: Option<i32>,
    /// Whether the evaluation is better than at the mover's last turn.
    pub(super) improving: bool,
}

impl<C: Cpu> Worker<'_, C> {
    /// The position's score for the side to move. Outside the window it is only a bound.
    pub(super) fn search(&mut self, position: &Chess, probe: Probe) -> i32 {
        if self.budget.is_spent() {
            return 0;
        }
        if probe.depth <= 0 || probe.ply >= MAX_PLY {
            return self.quiesce(position, probe.alpha, probe.beta, probe.ply);
        }
        self.cpu.enter(
            #[inline(always)]
            || self.node(position, probe),
        )
    }

    #[inline(always)]
    fn node(&mut self, position: &Chess, probe: Probe) -> i32 {
        let (ply, key) = (probe.ply, position.key());
        self.lines[ply].clear();
        if self.is_drawn(position, ply) {
            return 0;
        }
        // No mate from here can beat one that is nearer the root.
        let (floor, ceiling) = (probe.alpha.max(ply as i32 - MATE), probe.beta.min(MATE - ply as i32 - 1));
        if floor >= ceiling {
            return floor;
        }
        let is_whole = self.frames[ply].excluded.is_none();
        let known = self.setting.table.get(key, ply);
        if let Some(entry) =
            known.filter(|entry| entry.depth >= probe.depth && entry.bound.settles(entry.score, probe.beta))
            && is_whole
            && !probe.is_principal()
            && position.halfmove_clock() < 90
        {
            return entry.score;
        }
        #[cfg(feature = "syzygy")]
        if let Some(score) = self.setting.tablebase.and_then(|tables| super::endgame::probe(tables, position, ply)) {
            return score;
        }
        let in_check = self.is_check(position);
        let raw = if in_check { 0 } else { known.map_or_else(|| self.evaluate(position), |entry| entry.evaluation) };
        let evaluation = (!in_check).then(|| faded(position, raw));
        let improving = evaluation > self.frames[ply.saturating_sub(2)].evaluation;
        (self.frames[ply].evaluation, self.frames[ply + 1].killer) = (evaluation, Move::PASS);
        let outlook = Outlook { known, evaluation, improving };
        if is_whole && let Some(score) = self.prune_node(position, probe, &outlook) {
            return score;
        }

        let (score, mv) = self.try_moves(position, probe, &outlook);
        if is_whole && !self.budget.is_spent() {
            let bound = match () {
                () if score >= probe.beta => Bound::Lower,
                () if score > probe.alpha => Bound::Exact,
                () => Bound::Upper,
            };
            self.setting.table.put(key, ply, Entry { mv, score, evaluation: raw, depth: probe.depth, bound });
        }
        score
    }

    /// The best score, and its move if that beat alpha.
    #[inline(always)]
    fn try_moves(&mut self, position: &Chess, mut probe: Probe, outlook: &Outlook) -> (i32, Move) {
        let (ply, is_principal) = (probe.ply, probe.is_principal());
        let (remembered, excluded) = (outlook.known.map_or(Move::PASS, |entry| entry.mv), self.frames[ply].excluded);
        let mut picker = Picker::new(&self.moves, remembered, self.frames[ply].killer, self.context(ply));
        let (mut best, mut count, mut tried) = ((-INFINITE, Move::PASS), 0, MoveList::new());
        while let Some(mv) = picker.next(self.cpu, position, self.history, &mut self.moves) {
            if Some(mv) == excluded {
                continue;
            }
            count += 1;
            let merit = (!is_noisy(position, mv)).then(|| self.history.quiet(position.turn(), mv, self.context(ply)));
            let candidate = super::pruning::Candidate { mv, count, merit, is_principal };
            if best.0 > -DECISIVE
                && picker.is_late()
                && self.prune_move(position, probe, outlook, candidate, &mut picker)
            {
                continue;
            }
            let extension = match self.singularity(position, probe, outlook, mv) {
                Ok(extension) => extension,
                Err(score) => {
                    best = (score, Move::PASS);
                    break;
                }
            };
            let next = self.descend(position, mv, ply);
            let gives_check = self.is_check(&next);
            let depth =
                probe.depth - 1 + if gives_check && self.extends_checks(ply) { extension.max(1) } else { extension };
            let reduction = if picker.is_late() { self.reduction(probe, outlook, candidate, gives_check) } else { 0 };
            let score = self.search_child(&next, probe, depth, reduction, count == 1);
            self.leave();
            if self.budget.is_spent() {
                break;
            }
            best.0 = best.0.max(score);
            if score > probe.alpha {
                (probe.alpha, best.1) = (score, mv);
                if is_principal {
                    self.adopt_line(mv, ply);
                }
                if score >= probe.beta {
                    self.reward(position, probe, mv, &tried);
                    break;
                }
            }
            tried.push(mv);
        }
        picker.finish(&mut self.moves);
        match (count, excluded, outlook.evaluation) {
            (1.., _, _) => best,
            (_, Some(_), _) => (probe.alpha, Move::PASS),
            (_, _, Some(_)) => (0, Move::PASS),
            (_, _, None) => (ply as i32 - MATE, Move::PASS),
        }
    }

    /// A move's score: scouted at a reduced depth first, and searched in full only while it keeps beating alpha.
    #[inline(always)]
    pub(super) fn search_child(
        &mut self,
        next: &Chess,
        probe: Probe,
        depth: i32,
        reduction: i32,
        is_first: bool,
    ) -> i32 {
        if !is_first || !probe.is_principal() {
            let reduced = (depth - reduction).max(1).min(depth);
            let mut score =
                -self.search(next, probe.scout(probe.alpha, reduced, reduced < depth || !probe.expects_cut));
            if score > probe.alpha && reduced < depth {
                score = -self.search(next, probe.scout(probe.alpha, depth, !probe.expects_cut));
            }
            if score <= probe.alpha || !probe.is_principal() {
                return score;
            }
        }
        -self.search(
            next,
            Probe { alpha: -probe.beta, beta: -probe.alpha, depth, ply: probe.ply + 1, expects_cut: false },
        )
    }

    /// Remembers the move that cut off, and those that were tried in vain before it.
    #[inline(always)]
    fn reward(&mut self, position: &Chess, probe: Probe, best: Move, tried: &[Move]) {
        let (bonus, context, is_quiet) =
            ((220 * probe.depth - 120).min(2_000), self.context(probe.ply), !is_noisy(position, best));
        if is_quiet {
            self.frames[probe.ply].killer = best;
        }
        for (mv, bonus) in tried.iter().map(|&mv| (mv, -bonus)).chain([(best, bonus)]) {
            if is_noisy(position, mv) {
                self.history.reward_capture(position, mv, bonus);
            } else if is_quiet && self.uses(Idea::History) {
                self.history.reward_quiet(position.turn(), mv, context, bonus);
            }
        }
    }
}
