//! Having a session's questions answered, by our engines or an outside one, in the background if need be.

use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rookroll_ai::syzygy::Tablebase;
use rookroll_ai::{Report, Stop, uci};
use rookroll_core::Game;
use rookroll_notation::AnyPosition;
use rookroll_session::{Answer, Question, Ticket};

use crate::outside;

/// Who answers. Clones share an outside engine, and take turns at it.
#[derive(Clone, Default)]
pub(crate) struct Thinker {
    outside: Option<Arc<Mutex<uci::Engine>>>,
    /// For our engine's advice in chess.
    pub(crate) tablebase: Option<Arc<Tablebase>>,
}

impl Thinker {
    /// Our own engines.
    pub(crate) fn own(tablebase: Option<Arc<Tablebase>>) -> Self {
        Self { outside: None, tablebase }
    }

    /// Starts an outside engine, and gets it ready for a game from this position.
    pub(crate) fn outside(settings: &uci::Settings, start: &AnyPosition) -> anyhow::Result<Self> {
        let mut engine = outside::start(settings)?;
        let ready = match start.dice() {
            Some(start) => engine.new_game(start),
            None => engine.new_game(&start.chess().copied().unwrap_or_default()),
        };
        ready.map_err(|error| outside::failure(settings, error))?;
        Ok(Self { outside: Some(Arc::new(Mutex::new(engine))), tablebase: None })
    }

    /// The outside engine, once it is free.
    pub(crate) fn engine(&self) -> Option<MutexGuard<'_, uci::Engine>> {
        self.outside.as_ref().map(|engine| engine.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// An outside engine plays either game, but analyses only chess.
    pub(crate) fn answer(&self, question: &Question, mut progress: impl FnMut(Answer)) -> anyhow::Result<Answer> {
        let limits = &question.limits;
        let Some(mut engine) = self.engine() else {
            let tablebase = self.tablebase.clone().filter(|_| question.player().is_none());
            return Ok(question.ask_with(|engine| engine.set_tablebase(tablebase), progress));
        };
        let answer = match (question.player(), question.chess(), question.dice()) {
            // It was given up while it waited for its turn.
            _ if limits.stop.is_stopped() => Ok(Answer::Moves(Report::default())),
            // A book has chosen, and not every engine keeps to the moves that it is given.
            (Some(_), ..) if limits.moves.len() == 1 => Ok(Answer::Move(limits.moves[0])),
            (Some(_), Some(game), _) => engine.choose(game, None, limits, None).map(|choice| Answer::Move(choice.mv)),
            (Some(_), _, Some((position, roll))) => {
                engine.choose(&Game::new(*position), roll, limits, None).map(|choice| Answer::Move(choice.mv))
            }
            (None, Some(game), _) if game.outcome().is_none() => {
                engine.search(game, None, limits, |report| progress(Answer::Moves(report.clone()))).map(Answer::Moves)
            }
            _ => Ok(question.ask(progress)),
        };
        answer.map_err(|error| outside::failure(engine.settings(), error))
    }

    pub(crate) fn start(&self, mut question: Question) -> Thinking {
        let (sender, answers) = mpsc::channel();
        let stop = Stop::new();
        let ticket = question.ticket();
        let thinker = self.clone();
        question.limits.stop = stop.clone();
        std::thread::spawn(move || {
            // Nobody may be listening any more.
            let tell = |answer| drop(sender.send(answer));
            tell(thinker.answer(&question, |answer| tell(Ok(answer))));
        });
        Thinking { answers, stop, ticket, latest: None, failure: None, is_done: false }
    }
}

/// A search in the background. Dropping it stops it.
pub(crate) struct Thinking {
    answers: Receiver<anyhow::Result<Answer>>,
    stop: Stop,
    pub(crate) ticket: Ticket,
    pub(crate) latest: Option<Answer>,
    pub(crate) failure: Option<anyhow::Error>,
    pub(crate) is_done: bool,
}

impl Thinking {
    /// Takes in what has been found, and says whether there was anything.
    pub(crate) fn poll(&mut self) -> bool {
        let mut changed = false;
        loop {
            match self.answers.try_recv() {
                Ok(Ok(answer)) => self.latest = Some(answer),
                Ok(Err(failure)) => self.failure = Some(failure),
                Err(TryRecvError::Empty) => return changed,
                Err(TryRecvError::Disconnected) => return changed | !std::mem::replace(&mut self.is_done, true),
            }
            changed = true;
        }
    }
}

impl Drop for Thinking {
    fn drop(&mut self) {
        self.stop.stop();
    }
}
