//! Reviewing a game of chess.

use std::ops::ControlFlow;

use rookroll_core::{Chess, Game, Move, Position};

use super::{MoveReview, Review, Reviewer};
use crate::{ChessEngine, Evaluation, Limits, Line, parallel};

const NODES: u64 = 70_000;
/// A move that seems to lose this much has the best move looked at as closely as itself.
const SUSPECT: f32 = 0.03;

impl Reviewer {
    /// Reviews a game of chess. `progress` gets the positions that are done, and how many there are in all.
    #[must_use]
    pub fn chess(&self, game: &Game<Chess>, mut progress: impl FnMut(usize, usize)) -> Review {
        let (limits, moves, positions) = (self.limits_or(NODES), game.moves(), game.positions());
        let mut engines = self.workers(|| ChessEngine::with_hash_mib(4));
        let mut verdicts = Vec::new();
        let judge = |engine: &mut ChessEngine, ply: usize| verdict(engine, &recent(game, ply, None), &limits);
        parallel::in_order(&mut engines, positions.len(), judge, |verdict| {
            verdicts.push(verdict);
            progress(verdicts.len(), positions.len());
            ControlFlow::Continue(())
        });

        let compare = |engine: &mut ChessEngine, ply: usize| {
            let played = verdicts[ply + 1].line_of(moves[ply]);
            let mut best = verdicts[ply].best.clone().unwrap_or_else(|| played.clone());
            // The search after the move played saw a ply further. The loss may have been unavoidable.
            if best.mv != played.mv && best.score - played.score >= SUSPECT {
                best = verdict(engine, &recent(game, ply, Some(best.mv)), &limits).line_of(best.mv);
            }
            MoveReview::compare(positions[ply].turn(), played, best, positions[ply].count_legal_moves() == 1, false)
        };
        let score = verdicts[0].score;
        let mut review =
            Review { start: positions[0].turn().pick(score, 1.0 - score), moves: Vec::new(), has_dice: false };
        parallel::in_order(&mut engines, moves.len(), compare, |reviewed| {
            review.moves.push(reviewed);
            ControlFlow::Continue(())
        });
        review
    }
}

/// A position as the side to move sees it.
struct Verdict {
    score: f32,
    evaluation: Evaluation,
    best: Option<Line>,
}

impl Verdict {
    /// The line of the move that led here, as its mover sees it.
    fn line_of(&self, mv: Move) -> Line {
        let evaluation = match self.evaluation {
            Evaluation::Mate(moves @ ..=0) => Evaluation::Mate(1 - moves),
            other => -other,
        };
        Line { mv, replies: self.best.iter().flat_map(Line::moves).collect(), score: 1.0 - self.score, evaluation }
    }
}

fn verdict(engine: &mut ChessEngine, game: &Game<Chess>, limits: &Limits) -> Verdict {
    engine.clear();
    let best = engine.search(game, limits, |_| {}).lines.pop();
    let is_drawn = game.claimable_draw().is_some() || game.outcome().is_some_and(|outcome| outcome.winner.is_none());
    let evaluation = if is_drawn {
        Evaluation::Centipawns(0)
    } else {
        best.as_ref().map_or(Evaluation::Mate(0), |best| best.evaluation)
    };
    Verdict { score: evaluation.score(), evaluation, best }
}

/// The game up to a ply and then one more move, as far back as a position could repeat.
fn recent(game: &Game<Chess>, ply: usize, then: Option<Move>) -> Game<Chess> {
    let first = ply.saturating_sub(game.positions()[ply].halfmove_clock().min(150) as usize);
    let mut recent = Game::new(game.positions()[first]);
    for &mv in game.moves()[first..ply].iter().chain(&then) {
        // They were legal when they were played.
        let _ = recent.play_on(mv);
    }
    recent
}
