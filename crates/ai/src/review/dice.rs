//! Reviewing a game of Dice Chess.

use std::ops::ControlFlow;

use rookroll_core::{Game, Move, Position};
use rookroll_dice::{DiceChess, Face};

use super::{MoveReview, Review, Reviewer};
use crate::dice::node::final_value;
use crate::{DiceEngine, FaceReport, Limits, Survey, parallel};

const NODES: u64 = 120_000;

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
        let (limits, moves, positions) = (self.limits_or(NODES), game.moves(), game.positions());
        let job = |engine: &mut DiceEngine, ply: usize| {
            engine.clear();
            let survey = engine.survey(&positions[ply], &limits, |_| {});
            let roll = rolls.get(ply).copied().flatten();
            (
                survey.score,
                moves.get(ply).and_then(|&mv| review_turn(engine, &positions[ply], &survey, &limits, roll, mv)),
            )
        };
        let (mut start, mut reviewed) = (final_value(&positions[0]), Vec::new());
        parallel::in_order(
            &mut self.workers(|| DiceEngine::with_hash_mib(2)),
            moves.len().max(1),
            job,
            |(score, turn)| {
                start.get_or_insert(score);
                reviewed.extend(turn);
                progress(reviewed.len(), moves.len());
                ControlFlow::Continue(())
            },
        );
        let start = start.unwrap_or(0.5);
        Review { start: positions[0].turn().pick(start, 1.0 - start), moves: reviewed, has_dice: true }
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
    let possible =
        survey.faces.iter().filter(|report| roll.map_or(allowing.contains(report.face), |roll| roll == report.face));
    let choices = |report: &FaceReport| position.choices(report.face).len();
    let kindest = possible.min_by(|a, b| a.best.score.total_cmp(&b.best.score).then(choices(a).cmp(&choices(b))))?;
    let played = if kindest.best.mv == mv {
        kindest.best.clone()
    } else {
        // Where every best move ends the game, the survey goes far deeper than any other move could be searched.
        let nodes = Some(survey.nodes.max(NODES).saturating_mul(4));
        let limits = Limits { moves: vec![mv], nodes, stop: limits.stop.clone(), ..Limits::depth(survey.depth) };
        engine.search(position, kindest.face, &limits, |_| {}).lines.pop()?
    };
    let compared = MoveReview::compare(position.turn(), played, kindest.best.clone(), choices(kindest) == 1, true);
    Some(MoveReview { roll, luck: roll.and_then(|face| survey.luck(face)), ..compared })
}
