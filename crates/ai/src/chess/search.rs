//! The principal-variation search.

use rookroll_core::cpu::Cpu;
use rookroll_core::{Chess, Move, MoveList, Position};

use super::history::total;
use super::picker::{Picker, is_noisy};
use super::policy::{Hope, Progress};
use super::reductions::Singularity;
use super::score::{DECISIVE, INFINITE, MATE, MAX_PLY, temper};
use super::table::{Bound, Entry};
use super::threats::Threats;
use super::worker::{Worker, fade};

/// What is asked of a node.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) alpha: i32,
    pub(super) beta: i32,
    pub(super) depth: i32,
    pub(super) ply: usize,
    /// Whether the node is expected to cut off.
    pub(super) is_cut: bool,
}

impl Node {
    /// Asks a child only whether it is worth more than `alpha` to us.
    #[inline(always)]
    pub(super) fn zero_window(&self, alpha: i32, depth: i32, is_cut: bool) -> Self {
        Self { alpha: -alpha - 1, beta: -alpha, depth, ply: self.ply + 1, is_cut }
    }

    #[inline(always)]
    pub(super) fn is_pv(&self) -> bool {
        self.beta - self.alpha > 1
    }
}

/// What a node knows before it tries a move.
pub(super) struct NodeInfo {
    pub(super) entry: Option<Entry>,
    /// `None` in check.
    pub(super) static_eval: Option<i32>,
    /// Whether the static evaluation is better than at the mover's last turn.
    pub(super) improving: bool,
    /// How far the static evaluation is from the network's. The further, the less it can be trusted.
    pub(super) correction: i32,
    pub(super) is_pv: bool,
    /// Whether it is on the principal variation, or the table says that it has been.
    pub(super) was_pv: bool,
    pub(super) tt_move_is_noisy: bool,
}

/// A move as it comes up at a node.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub(super) mv: Move,
    /// Its place in the order, from 1.
    pub(super) count: i32,
    pub(super) is_quiet: bool,
    /// Its history as a quiet move, or else as a capture.
    pub(super) history: i32,
    /// The policy's log-odds that it beats alpha, for a late quiet move that answers no check.
    pub(super) odds: Option<i32>,
}

impl<C: Cpu> Worker<'_, C> {
    /// The position's score for the side to move. Outside the window it is only a bound.
    #[inline(always)]
    pub(super) fn search(&mut self, position: &Chess, node: Node) -> i32 {
        if node.depth <= 0 || node.ply >= MAX_PLY {
            self.quiesce(position, node.alpha, node.beta, node.ply)
        } else {
            self.search_inner(position, node)
        }
    }

    fn search_inner(&mut self, position: &Chess, node: Node) -> i32 {
        self.cpu.enter(
            #[inline(always)]
            || self.inner_node(position, node),
        )
    }

    #[inline(always)]
    fn inner_node(&mut self, position: &Chess, mut node: Node) -> i32 {
        let ply = node.ply;
        self.pvs[ply].clear();
        if self.budget.is_spent() || self.is_drawn(position, ply) {
            return 0;
        }
        // Mate distance pruning: no mate from here can beat one that is nearer the root.
        let floor = node.alpha.max(ply as i32 - MATE);
        if floor >= node.beta.min(MATE - ply as i32 - 1) {
            return floor;
        }
        let has_all_moves = self.frames[ply].excluded.is_none();
        if node.beta <= 0 && has_all_moves && self.can_repeat(position, ply) {
            return 0;
        }
        let key = self.frames[ply].key;
        // This comes first, to pass the time until the table's entry has arrived from memory.
        let correction = self.correction(position, ply);
        let entry = self.shared.table.get(key, ply);
        if let Some(entry) = entry
            && entry.depth >= node.depth
            && entry.bound.settles(entry.score, node.beta)
            && has_all_moves
            && !node.is_pv()
            && position.halfmove_clock() < 90
        {
            if entry.score >= node.beta {
                self.learn_from_table(position, entry.mv, node);
            }
            return entry.score;
        }
        #[cfg(feature = "syzygy")]
        if let Some(score) = self.shared.tablebase.and_then(|tables| super::endgame::probe(tables, position, ply)) {
            return score;
        }

        let in_check = self.frames[ply].in_check;
        let raw_eval = match entry {
            _ if in_check => 0,
            Some(entry) => entry.raw_eval,
            None => {
                let raw_eval = self.evaluate(position);
                self.shared.table.put(key, ply, Entry::evaluated(raw_eval));
                raw_eval
            }
        };
        let static_eval = if in_check { None } else { Some(fade(position, raw_eval) + correction) };
        let tt_move = entry.map_or(Move::PASS, |entry| entry.mv);
        let info = NodeInfo {
            entry,
            static_eval,
            improving: static_eval > ply.checked_sub(2).and_then(|earlier| self.frames[earlier].static_eval),
            correction: static_eval.map_or(0, |eval| eval - raw_eval),
            is_pv: node.is_pv(),
            was_pv: node.is_pv() || entry.is_some_and(|entry| entry.was_pv),
            tt_move_is_noisy: !tt_move.is_pass() && is_noisy(position, tt_move),
        };
        self.frames[ply].static_eval = static_eval;
        self.frames[ply + 1].killer = Move::PASS;
        self.frames[ply + 1].cutoffs = 0;
        if has_all_moves {
            if entry.is_none() {
                self.learn_from_evaluation(ply);
            }
            node.depth += self.hindsight(node);
            if let Some(score) = self.prune_node(position, node, &info) {
                return score;
            }
            #[cfg(feature = "training")]
            self.sample_now_and_then(position, node, &info);
        }

        let (score, mv) = self.search_moves(position, node, &info);
        if has_all_moves && !self.budget.is_spent() {
            let bound = Bound::of(score, node.alpha, node.beta);
            let found = Entry { mv, score, raw_eval, depth: node.depth, bound, was_pv: info.was_pv };
            self.shared.table.put(key, ply, found);
            self.learn_from_score(position, ply, found);
        }
        score
    }

    /// The best score, and its move if that beat alpha.
    #[inline(always)]
    fn search_moves(&mut self, position: &Chess, mut node: Node, info: &NodeInfo) -> (i32, Move) {
        let ply = node.ply;
        let threats = Threats::against_mover(self.cpu, position);
        self.frames[ply].context.threatened = threats.all;
        let excluded = self.frames[ply].excluded;
        let mut picker = Picker::new(&self.moves, info.entry.map_or(Move::PASS, |entry| entry.mv), ply);
        let mut best_score = -INFINITE;
        let mut best_move = Move::PASS;
        let mut count = 0;
        let mut hope = Hope::new(position, &threats, info);
        let mut tried = MoveList::new();
        while let Some(mv) = picker.next(self, position, &threats) {
            if Some(mv) == excluded || self.overlooks(position, mv, ply) {
                continue;
            }
            count += 1;
            let next = self.preview(position, mv);
            let mut candidate = self.candidate(position, mv, count, ply);
            if let Some(merit) = picker.merit().filter(|_| info.static_eval.is_some()) {
                let progress = Progress { best_score, cutoffs: self.frames[ply + 1].cutoffs };
                candidate.odds = Some(merit + hope.of_next_move(self.shared.policy, node, progress));
            }
            if best_score == -INFINITE {
                best_score = self.hopeless_score(node, info, candidate).unwrap_or(best_score);
            }
            if best_score > -DECISIVE && picker.is_late() && self.prune_move(position, node, candidate, &mut picker) {
                continue;
            }
            let extension = match self.singularity(position, node, info, mv) {
                Singularity::Extension(plies) => plies,
                Singularity::MultiCut(score) => {
                    best_score = score;
                    break;
                }
            };
            self.step_down(position, mv, &next, ply);
            self.frames[ply].count = count;
            let depth = node.depth - 1 + extension;
            let reduction = if picker.is_late() { self.reduction(node, info, candidate) } else { 0 };
            let score = self.search_child(&next, node, depth, reduction, best_score);
            self.unmake();
            if self.budget.is_spent() {
                break;
            }
            best_score = best_score.max(score);
            if score > node.alpha {
                node.alpha = score;
                best_move = mv;
                if info.is_pv {
                    self.update_pv(mv, ply);
                }
                if score >= node.beta {
                    self.frames[ply].cutoffs += 1;
                    self.learn_from_cutoff(position, node, mv, &tried);
                    break;
                }
            }
            tried.push(mv);
        }
        picker.finish(&mut self.moves);
        if count > 0 {
            return (temper(best_score, node.beta, node.depth), best_move);
        }
        let score = match info.static_eval {
            _ if excluded.is_some() => node.alpha,
            None => ply as i32 - MATE,
            Some(static_eval) if position.has_legal_move() => static_eval,
            Some(_) => 0,
        };
        (score, Move::PASS)
    }

    #[inline(always)]
    fn candidate(&self, position: &Chess, mv: Move, count: i32, ply: usize) -> Candidate {
        let histories = &self.memory.history;
        let is_quiet = !is_noisy(position, mv);
        let history = if is_quiet {
            total(histories.quiet(&self.frames[ply].context)(mv))
        } else {
            histories.capture(position, mv)
        };
        Candidate { mv, count, is_quiet, history, odds: None }
    }

    /// A move's score: with a zero window and a reduced depth first, and in full only while it keeps beating alpha.
    #[inline(always)]
    pub(super) fn search_child(&mut self, next: &Chess, node: Node, mut depth: i32, reduction: i32, best: i32) -> i32 {
        let is_first = best == -INFINITE;
        if !is_first || !node.is_pv() {
            let reduced = (depth - reduction).max(1).min(depth);
            self.frames[node.ply].reduction = depth - reduced;
            let mut score = -self.search(next, node.zero_window(node.alpha, reduced, reduced < depth || !node.is_cut));
            self.frames[node.ply].reduction = 0;
            if score > node.alpha && reduced < depth {
                depth += i32::from(score > best + self.params.lmr_deeper_margin);
                depth -= i32::from(score < best + self.params.lmr_shallower_margin);
                if reduced < depth {
                    score = -self.search(next, node.zero_window(node.alpha, depth, !node.is_cut));
                    self.learn_from_research(node.ply, score > node.alpha);
                }
            }
            if score <= node.alpha || !node.is_pv() {
                return score;
            }
        }
        -self.search(next, Node { alpha: -node.beta, beta: -node.alpha, depth, ply: node.ply + 1, is_cut: false })
    }
}
