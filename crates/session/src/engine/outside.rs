//! Jobs done by another program's engine. It plays either game, but analyses only chess.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rookroll_ai::review::Reviewer;
use rookroll_ai::{SearchReport, uci};
use rookroll_core::Game;
use rookroll_notation::GameTree;

use super::{EngineError, Thinker};
use crate::review::{self, GameReview, ReviewError};
use crate::{Answer, Question};

pub(super) struct Outside(Mutex<uci::Engine>);

impl Thinker {
    /// Puts an outside engine in place of ours. Dice Chess is still analysed by ours.
    #[must_use]
    pub fn with_engine(mut self, engine: uci::Engine) -> Self {
        self.outside = Some(Arc::new(Outside(Mutex::new(engine))));
        self
    }
}

impl EngineError {
    /// What went wrong with the engine that has these settings.
    #[must_use]
    pub fn outside(settings: &uci::Settings, cause: uci::Error) -> Self {
        Self::Outside { command: settings.to_string(), cause }
    }
}

impl Outside {
    /// The engine, once it is free.
    fn engine(&self) -> MutexGuard<'_, uci::Engine> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn answer(&self, question: &Question, progress: &mut dyn FnMut(Answer)) -> Result<Answer, EngineError> {
        let mut engine = self.engine();
        let limits = &question.limits;
        let answer = match (question.player(), question.chess(), question.dice()) {
            // It was given up while it waited for its turn.
            _ if limits.stop.is_stopped() => Ok(Answer::Moves(SearchReport::default())),
            (Some(_), Some(game), _) => engine.choose(game, None, limits, None).map(|choice| Answer::Move(choice.mv)),
            (Some(_), _, Some((position, Some(roll)))) => {
                engine.choose_turn(&Game::new(*position), roll, limits, None).map(Answer::Turn)
            }
            (None, Some(game), _) if question.is_search() && game.outcome().is_none() => {
                engine.search(game, None, limits, |report| progress(Answer::Moves(report.clone()))).map(Answer::Moves)
            }
            _ => Ok(question.ask(progress)),
        };
        answer.map_err(|cause| EngineError::outside(engine.settings(), cause))
    }

    pub(super) fn review(
        &self,
        reviewer: &Reviewer,
        tree: &GameTree,
        progress: &mut dyn FnMut(usize, usize),
    ) -> Result<GameReview, EngineError> {
        let mut engine = self.engine();
        review::review_with(reviewer, &mut *engine, tree, progress).map_err(|error| match error {
            ReviewError::Engine(cause) => EngineError::outside(engine.settings(), cause),
            ReviewError::UnknownGame => ReviewError::UnknownGame.into(),
        })
    }
}
