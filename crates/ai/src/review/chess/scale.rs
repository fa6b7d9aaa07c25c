//! Our engine as a reviewer, in the centipawns that the curve for people was made for.
//!
//! Lichess fitted its curve to Stockfish's evaluations. Ours are much the same for a small lead, and larger for a great one.

use std::convert::Infallible;

use rookroll_core::{Chess, Game};

use crate::review::Evaluator;
use crate::{ChessEngine, Curve, Evaluation, Limits, Line, SearchReport};

/// Our leads, and Stockfish's average in the same positions. A new network needs them measured again: see
/// `docs/analysis.md`.
const KNOTS: [(i32, i32); 5] = [(0, 0), (100, 95), (285, 300), (500, 465), (890, 605)];

impl Evaluator for ChessEngine {
    type Error = Infallible;

    fn new_game(&mut self) -> Result<(), Infallible> {
        self.clear();
        Ok(())
    }

    fn search(&mut self, game: &Game<Chess>, limits: &Limits) -> Result<SearchReport, Infallible> {
        let mut report = self.search(game, limits, |_| {});
        report.lines.iter_mut().for_each(convert);
        Ok(report)
    }
}

fn convert(line: &mut Line) {
    if let Evaluation::Centipawns(lead) = &mut line.evaluation {
        *lead = lead.signum() * usual_lead(lead.abs());
    }
    line.score = Curve::Human.score(line.evaluation);
}

/// Straight lines between the knots, of which the last goes on.
fn usual_lead(lead: i32) -> i32 {
    let next = KNOTS.iter().position(|&(ours, _)| lead < ours).unwrap_or(KNOTS.len() - 1);
    let (from, low) = KNOTS[next - 1];
    let (to, high) = KNOTS[next];
    low + (lead - from) * (high - low) / (to - from)
}
