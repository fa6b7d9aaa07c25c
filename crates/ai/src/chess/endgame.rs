//! Syzygy tables, at the root and inside the search.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Arc;

use rookroll_core::{Chess, Game, Move, Position};
use rookroll_syzygy::{RankedMove, Tablebase, Wdl};

use super::ChessEngine;
use super::score::{WON_ENDING, to_evaluation};
use crate::{Evaluation, Limits, Line, SearchReport};

/// How far a line follows the tables.
const MOST_REPLIES: usize = 7;

impl ChessEngine {
    /// Sets the endgame tables, which it uses at full strength only. Where one is missing, it searches as usual.
    ///
    /// In a position that they hold it always keeps the result, and wins in time for the 50-move rule. A win that is no
    /// mate yet is an [`Evaluation::TableWin`].
    #[doc(alias = "syzygy")]
    pub fn set_tablebase(&mut self, tablebase: Option<Arc<Tablebase>>) {
        if self.tablebase.as_ref().map(Arc::as_ptr) != tablebase.as_ref().map(Arc::as_ptr) {
            self.table.clear();
        }
        self.tablebase = tablebase;
    }

    /// The tables decide which moves come first, and the search only chooses among equals and looks for a mate.
    pub(super) fn search_with_tables(
        &mut self,
        tablebase: &Tablebase,
        game: &Game<Chess>,
        limits: &Limits,
        progress: &mut dyn FnMut(&SearchReport),
    ) -> SearchReport {
        let position = game.position();
        if !tablebase.covers(position) {
            return self.search_position(game, limits, Some(tablebase), progress);
        }
        let mut allowed = position.legal_moves();
        limits.restrict(&mut allowed);
        let lines = limits.lines.max(1);
        let Ok(mut ranked) = tablebase.rank_moves(position) else {
            // Results alone, without distances, still rule out the moves that spoil them.
            let result = |&mv: &Move| tablebase.wdl(&position.after_unchecked(mv)).ok().map(|wdl| (mv, -wdl));
            let results: Vec<_> = allowed.iter().map(result).collect::<Option<_>>().unwrap_or_default();
            let moves = if results.is_empty() { allowed.to_vec() } else { contenders(results, lines) };
            return self.search_position(game, &Limits { moves, ..limits.clone() }, Some(tablebase), progress);
        };
        ranked.retain(|ranked| allowed.contains(&ranked.mv));
        let moves = contenders(ranked.iter().map(|ranked| (ranked.mv, ranked.wdl)).collect(), lines);
        let mut root = Root { tablebase, position, ranked, lines, replies: HashMap::new() };
        // Probing here would score every zeroing move as a win, and so hide the mates.
        let limits = Limits { moves, ..limits.clone() };
        let report = self.search_position(game, &limits, None, &mut |report| progress(&root.correct(report)));
        root.correct(&report)
    }
}

/// The score of a position inside the search. Results are stored for a clock at 0, so only those are probed.
#[inline(always)]
pub(super) fn probe(tablebase: &Tablebase, position: &Chess, ply: usize) -> Option<i32> {
    if position.halfmove_clock() != 0 || !tablebase.covers(position) || position.is_checkmate() {
        return None;
    }
    tablebase.wdl(position).ok().map(|wdl| score(wdl, ply as i32))
}

/// A result that the 50-move rule spoils is still a shade off a draw, as the opponent may go wrong.
fn score(wdl: Wdl, plies: i32) -> i32 {
    match wdl {
        Wdl::Win => WON_ENDING - plies,
        Wdl::Loss => plies - WON_ENDING,
        _ => wdl as i32,
    }
}

/// The moves whose result may earn one of so many lines.
fn contenders(mut results: Vec<(Move, Wdl)>, lines: usize) -> Vec<Move> {
    results.sort_by_key(|&(_, wdl)| Reverse(wdl));
    let least = results.get(lines - 1).map_or(Wdl::Loss, |&(_, wdl)| wdl);
    results.into_iter().filter(|&(_, wdl)| wdl >= least).map(|(mv, _)| mv).collect()
}

/// A position that the tables hold.
struct Root<'a> {
    tablebase: &'a Tablebase,
    position: &'a Chess,
    ranked: Vec<RankedMove>,
    lines: usize,
    /// Each move's best play, once it has been looked up.
    replies: HashMap<Move, Vec<Move>>,
}

impl Root<'_> {
    /// Orders by result. Among equals, the search's order holds for its mates and draws, and the tables' for the rest.
    fn correct(&mut self, report: &SearchReport) -> SearchReport {
        let place = |ranked: &RankedMove| {
            let is_trusted = |line: &Line| ranked.wdl == Wdl::Draw || ranked.wdl == Wdl::Win && is_mate(line, Wdl::Win);
            report.lines.iter().position(|line| line.mv == ranked.mv && is_trusted(line)).unwrap_or(usize::MAX)
        };
        let mut ranked = self.ranked.clone();
        ranked.sort_by_key(|ranked| (Reverse(ranked.wdl), place(ranked)));
        let lines = ranked.iter().take(self.lines).map(|ranked| self.line(ranked, &report.lines)).collect();
        SearchReport { lines, ..report.clone() }
    }

    fn line(&mut self, ranked: &RankedMove, found: &[Line]) -> Line {
        if let Some(mate) = found.iter().find(|line| line.mv == ranked.mv && is_mate(line, ranked.wdl)) {
            return mate.clone();
        }
        let look_up = || best_play(self.tablebase, self.position.after_unchecked(ranked.mv));
        let replies = self.replies.entry(ranked.mv).or_insert_with(look_up).clone();
        Line::new(ranked.mv, replies, to_evaluation(score(ranked.wdl, ranked.dtz.abs())))
    }
}

/// Whether the search has found the mate that this result promises.
fn is_mate(line: &Line, wdl: Wdl) -> bool {
    matches!((line.evaluation, wdl), (Evaluation::Mate(1..), Wdl::Win) | (Evaluation::Mate(..=-1), Wdl::Loss))
}

/// Nothing for a draw, where one move is as good as the next.
fn best_play(tablebase: &Tablebase, mut position: Chess) -> Vec<Move> {
    let next = || {
        let best = *tablebase.rank_moves(&position).ok()?.first().filter(|best| best.wdl != Wdl::Draw)?;
        position = position.after_unchecked(best.mv);
        Some(best.mv)
    };
    std::iter::from_fn(next).take(MOST_REPLIES).collect()
}
