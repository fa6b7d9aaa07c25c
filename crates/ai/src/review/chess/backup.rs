//! Backing values up from the end of a game: a position is worth the better of the move played and the best other.

use rookroll_core::{Chess, Game, Move, Position};

use super::{flaws, recent};
use crate::review::{MoveReview, Review};
use crate::{Curve, Evaluation, Line};

const MOST_REPLIES: usize = 15;

/// What the searches have found so far.
pub(super) struct Findings<'a> {
    game: &'a Game<Chess>,
    /// The first ply that is reviewed.
    first: usize,
    /// For each position, the best line that leaves the game. A forced move has none.
    alternatives: Vec<Option<Line>>,
}

/// A position as the side to move sees it.
struct Value {
    evaluation: Evaluation,
    best_play: Vec<Move>,
}

impl<'a> Findings<'a> {
    pub(super) fn new(game: &'a Game<Chess>, first: usize) -> Self {
        Self { game, first, alternatives: vec![None; game.positions().len()] }
    }

    pub(super) fn set(&mut self, ply: usize, alternative: Option<Line>) {
        self.alternatives[ply] = alternative.map(|line| {
            let evaluation = winnable_part(&self.game.positions()[ply], &line);
            Line { score: Curve::Human.score(evaluation), evaluation, ..line }
        });
    }

    pub(super) fn review(&self) -> Review {
        let mut value = self.last_value();
        let mut moves = Vec::new();
        for ply in (self.first..self.game.moves().len()).rev() {
            let position = &self.game.positions()[ply];
            let played = value.line_of(self.game.moves()[ply]);
            let alternative = self.alternatives[ply].as_ref();
            let best =
                alternative.filter(|other| order(other.evaluation) > order(played.evaluation)).unwrap_or(&played);
            value = Value { evaluation: best.evaluation, best_play: best.moves().take(MOST_REPLIES).collect() };

            let is_forced = position.count_legal_moves() == 1;
            let mut reviewed = MoveReview::compare(position.turn(), &played, best, is_forced, false);
            if reviewed.loss > 0.0 {
                reviewed.flaw = flaws::find(&recent(self.game, ply), &played, best, reviewed.mark);
            }
            moves.push(reviewed);
        }
        moves.reverse();
        let start = &self.game.positions()[self.first];
        let score = Curve::Human.score(value.evaluation);
        Review {
            start: start.turn().pick(score, 1.0 - score),
            moves,
            first_number: start.fullmove_number(),
            first_mover: start.turn(),
            has_dice: false,
            has_three_dice: false,
        }
    }

    fn last_value(&self) -> Value {
        let ply = self.game.moves().len();
        let end = recent(self.game, ply);
        let best = self.alternatives[ply].as_ref();
        let evaluation = if end.position().is_checkmate() {
            Evaluation::Mate(0)
        } else if end.claimable_draw().is_some() || end.outcome().is_some() {
            Evaluation::Centipawns(0)
        } else {
            best.map_or(Evaluation::Centipawns(0), |best| best.evaluation)
        };
        Value { evaluation, best_play: best.into_iter().flat_map(Line::moves).collect() }
    }
}

impl Value {
    /// The line of the move that led here, as its mover sees it.
    fn line_of(self, mv: Move) -> Line {
        let evaluation = match self.evaluation {
            Evaluation::Mate(moves @ ..=0) => Evaluation::Mate(1_i32.saturating_sub(moves)),
            other => -other,
        };
        Line { mv, replies: self.best_play, score: Curve::Human.score(evaluation), evaluation }
    }
}

/// A lead is worth nothing to a side that can never mate, as behind a wall of pawns.
fn winnable_part(position: &Chess, line: &Line) -> Evaluation {
    let Evaluation::Centipawns(lead) = line.evaluation else { return line.evaluation };
    let leader = if lead > 0 { position.turn() } else { !position.turn() };
    Evaluation::Centipawns(if position.after_unchecked(line.mv).can_mate(leader) { lead } else { 0 })
}

/// Sorts evaluations from worst to best: a sooner win is better to have, and worse to face.
fn order(evaluation: Evaluation) -> (i8, i64) {
    match evaluation {
        Evaluation::Centipawns(lead) => (0, lead.into()),
        Evaluation::TableWin(plies) => (1, -i64::from(plies)),
        Evaluation::TableLoss(plies) => (-1, plies.into()),
        Evaluation::Mate(moves) => (if moves > 0 { 2 } else { -2 }, -i64::from(moves)),
    }
}
