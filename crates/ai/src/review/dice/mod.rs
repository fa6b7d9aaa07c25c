//! Reviewing a game of Dice Chess.
//!
//! Each turn is judged by itself. Values carried back from later turns would hold the luck of the rolls that came.

mod flaws;
mod threat;

use std::ops::ControlFlow;

use rookroll_core::{Game, Move, Position};
use rookroll_dice::{DiceChess, Face};

pub use threat::Threat;

use super::{DICE_NODES, MoveReview, Review, Reviewer};
use crate::dice::node::final_value;
use crate::{DiceEngine, FaceReport, Limits, Line, Survey, parallel};

const HASH_MIB: usize = 2;

impl Reviewer {
    /// Reviews a game of Dice Chess. `rolls` holds the roll that stood for each move. One that is missing, or does not
    /// allow its move, counts as not written down. `progress` gets the moves that are done, and how many there are.
    #[must_use]
    pub fn dice(
        &self,
        game: &Game<DiceChess>,
        rolls: &[Option<Face>],
        mut progress: impl FnMut(usize, usize),
    ) -> Review {
        let limits = self.limits_or(DICE_NODES);
        let moves = game.moves();
        let job = |engine: &mut DiceEngine, ply: usize| {
            engine.clear();
            let position = &game.positions()[ply];
            let survey = engine.survey(position, &limits, |_| {});
            let roll = rolls.get(ply).copied().flatten();
            (survey.score, moves.get(ply).and_then(|&mv| review_turn(engine, position, &survey, &limits, roll, mv)))
        };
        let mut engines = vec![DiceEngine::with_hash_mib(HASH_MIB); self.threads.clamp(1, 256)];
        let mut start = final_value(game.start());
        let mut reviewed = Vec::new();
        parallel::in_order(&mut engines, moves.len().max(1), job, |(score, turn)| {
            start.get_or_insert(score);
            reviewed.extend(turn);
            progress(reviewed.len(), moves.len());
            ControlFlow::Continue(())
        });
        let start = start.unwrap_or(0.5);
        Review {
            start: game.start().turn().pick(start, 1.0 - start),
            moves: reviewed,
            first_number: game.start().fullmove_number(),
            first_mover: game.start().turn(),
            has_dice: true,
        }
    }

    /// Judges a move as a review would, unless the roll does not allow it. It starts no thread.
    ///
    /// ```
    /// use rookroll_ai::review::Reviewer;
    /// use rookroll_core::Position;
    /// use rookroll_dice::{DiceChess, Face, Rule};
    ///
    /// // After 1. e4 f5 2. Qh5, g6 shields the king.
    /// let position = DiceChess::from_fen("rnbqkbnr/ppppp1pp/8/5p1Q/4P3/8/PPPP1PPP/RNB1KBNR b KQkq -", Rule::Pass)?;
    /// let judged = Reviewer::new().judge_dice(&position, Face::Pawn, position.parse_uci("a7a6")?).unwrap();
    /// assert_eq!(judged.flaw.unwrap().to_string(), "a queen roll takes your king: 1 in 6");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn judge_dice(&self, position: &DiceChess, roll: Face, mv: Move) -> Option<MoveReview> {
        if !position.choices(roll).contains(&mv) {
            return None;
        }
        let limits = self.limits_or(DICE_NODES);
        let mut engine = DiceEngine::with_hash_mib(HASH_MIB);
        let survey = engine.survey(position, &limits, |_| {});
        review_turn(&mut engine, position, &survey, &limits, Some(roll), mv)
    }

    /// The best few moves for a roll, best first. It starts no thread.
    #[must_use]
    pub fn rank_dice(&self, position: &DiceChess, roll: Face, count: usize) -> Vec<Line> {
        let limits = Limits { lines: count, ..self.limits_or(DICE_NODES) };
        let mut lines = DiceEngine::with_hash_mib(HASH_MIB).search(position, roll, &limits, |_| {}).lines;
        lines.truncate(count);
        lines
    }
}

/// Only an illegal move, which no game holds, has no review.
fn review_turn(
    engine: &mut DiceEngine,
    position: &DiceChess,
    survey: &Survey,
    limits: &Limits,
    roll: Option<Face>,
    mv: Move,
) -> Option<MoveReview> {
    let allowing = position.faces_allowing(mv);
    let roll = roll.filter(|&face| allowing.contains(face)).or(allowing.iter().next().filter(|_| allowing.len() == 1));
    // A move is worth the same on any face, so the kindest is the one whose best move is worst.
    let mut possible =
        survey.faces.iter().filter(|report| roll.map_or(allowing.contains(report.face), |roll| roll == report.face));
    let choices = |report: &FaceReport| position.choices(report.face).len();
    let kindest =
        possible.clone().min_by(|a, b| a.best.score.total_cmp(&b.best.score).then(choices(a).cmp(&choices(b))))?;
    let played = if kindest.best.mv == mv {
        kindest.best.clone()
    } else {
        // Where every best move ends the game, the survey goes far deeper than any other move could be searched.
        let nodes = Some(survey.nodes.max(DICE_NODES).saturating_mul(4));
        let limits = Limits { moves: vec![mv], nodes, stop: limits.stop.clone(), ..Limits::depth(survey.depth) };
        engine.search(position, kindest.face, &limits, |_| {}).lines.pop()?
    };
    let compared = MoveReview::compare(position.turn(), &played, &kindest.best, choices(kindest) == 1, true);
    let flaw = compared.mark.and_then(|_| flaws::find(position, mv, kindest.best.mv));
    // Faces that give the same choices, as all dead ones do, bring the same luck. So it needs no roll.
    let is_like_kindest = |report: &FaceReport| *position.choices(report.face) == *position.choices(kindest.face);
    let luck = survey.luck(kindest.face).filter(|_| possible.all(is_like_kindest));
    Some(MoveReview { roll, luck, flaw, ..compared })
}
