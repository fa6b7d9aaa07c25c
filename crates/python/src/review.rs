//! A game's review, as the JSON from which `rookroll.reviews` makes its classes.

use pyo3::prelude::*;
use rookroll_ai::review::Reviewer;
use rookroll_notation::GameTree;
use rookroll_session::engine::Thinker;
use rookroll_session::review::{GameReview, add_notes};

use crate::engine::{Budget, limits};
use crate::errors::argument;
use crate::game::{Game, Node, Record};
use crate::interrupt;
use crate::values::{self, json};

/// The record, and the game with the review in its notes.
pub(crate) type Reviewed = (String, Node);

pub(crate) fn reviewed(mut tree: GameTree, review: &GameReview) -> PyResult<Reviewed> {
    add_notes(&mut tree, review).map_err(argument)?;
    Ok((json(review)?, Record::from(tree).into()))
}

pub(crate) fn run(py: Python<'_>, tree: &GameTree, budget: Budget, threads: Option<i64>) -> PyResult<GameReview> {
    let mut reviewer = Reviewer::new();
    reviewer.limits = limits(budget)?;
    reviewer.threads = values::threads(threads)?;
    let work = || Thinker::default().review(&reviewer, tree, |_, _| {});
    interrupt::run(py, &reviewer.stop, work)?.map_err(argument)
}

#[pyfunction]
pub(crate) fn review(game: &Bound<'_, Game>, budget: Budget, threads: Option<i64>) -> PyResult<Reviewed> {
    let tree = Game::tree(game);
    let review = run(game.py(), &tree, budget, threads)?;
    reviewed(tree, &review)
}
