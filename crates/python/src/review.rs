//! A game's review, as dictionaries for the classes of `rookroll.reviews`.

use pyo3::prelude::*;
use rookroll_ai::review::{MoveReview, Review, Reviewer};
use rookroll_core::{Color, Position};
use rookroll_notation::{AnyPosition, PositionSan};
use rookroll_session::review::{add_notes, why};

use crate::engine::{Budget, Score, limits, score};
use crate::errors::argument;
use crate::game::{Game, Node, Record};
use crate::interrupt;
use crate::moves::Uci;
use crate::values::{self, is_white};

#[derive(IntoPyObject)]
pub(crate) struct Reviewed {
    start: f32,
    moves: Vec<ReviewedMove>,
    white: Side,
    black: Side,
    adjusted: Option<f32>,
    summary: String,
    annotated: Node,
}

#[derive(IntoPyObject)]
struct ReviewedMove {
    color: bool,
    #[pyo3(item("move"))]
    played: Uci,
    san: String,
    best_move: Uci,
    best: String,
    roll: Option<u8>,
    luck: Option<f32>,
    loss: f32,
    score: f32,
    evaluation: Score,
    mark: Option<&'static str>,
    reason: Option<String>,
}

#[derive(IntoPyObject)]
struct Side {
    luck: f32,
    loss: f32,
    accuracy: Option<f32>,
    inaccuracies: usize,
    mistakes: usize,
    blunders: usize,
}

fn reviewed_move(before: &AnyPosition, reviewed: &MoveReview) -> ReviewedMove {
    ReviewedMove {
        color: is_white(reviewed.mover),
        played: Uci(before.uci(reviewed.played)),
        san: before.san(reviewed.played).to_string(),
        best_move: Uci(before.uci(reviewed.best.mv)),
        best: before.san(reviewed.best.mv).to_string(),
        roll: reviewed.roll.map(|face| face.number()),
        luck: reviewed.luck,
        loss: reviewed.loss,
        score: reviewed.score,
        evaluation: score(reviewed.evaluation, true),
        mark: reviewed.mark.map(|mark| mark.sign()),
        reason: why(before, reviewed),
    }
}

fn side(review: &Review, color: Color) -> Side {
    let side = review.side(color);
    let [inaccuracies, mistakes, blunders] = side.marks;
    Side { luck: side.luck, loss: side.loss, accuracy: side.accuracy, inaccuracies, mistakes, blunders }
}

#[pyfunction]
pub(crate) fn review(game: &Bound<'_, Game>, budget: Budget, threads: Option<i64>) -> PyResult<Reviewed> {
    let mut tree = game.as_super().get().lock().tree.clone();
    let mut reviewer = Reviewer::new();
    reviewer.limits = limits(budget)?;
    reviewer.threads = values::threads(threads)?;
    let work = || rookroll_session::review::review(&reviewer, &tree, |_, _| {});
    let review = interrupt::run(game.py(), &reviewer.stop, work)?.map_err(argument)?;

    let positions = tree.main_line().filter_map(|id| tree.before(id));
    let moves = positions.zip(&review.moves).map(|(before, reviewed)| reviewed_move(before, reviewed)).collect();
    let points = tree.result().score();
    add_notes(&mut tree, &review).map_err(argument)?;
    Ok(Reviewed {
        start: review.start,
        moves,
        white: side(&review, Color::White),
        black: side(&review, Color::Black),
        adjusted: points.map(|points| review.adjusted(points)),
        summary: review.sentence(points),
        annotated: Record::from(tree).into(),
    })
}
