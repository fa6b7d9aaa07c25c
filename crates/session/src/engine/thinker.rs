//! Who does a job.

use std::fmt;
use std::sync::Arc;

use rookroll_ai::review::Reviewer;
#[cfg(feature = "syzygy")]
use rookroll_ai::syzygy::Tablebase;
use rookroll_ai::{ChessEngine, Limits, Stop};
use rookroll_core::{Chess, Move};
use rookroll_notation::GameTree;

use super::job::Work;
use super::{Finding, Job, Lines, TableVerdict};
use crate::review::{self, GameReview, ReviewError};
use crate::{Answer, Question};

type Book = dyn Fn(&Chess, u64) -> Option<Move> + Send + Sync;

/// Does jobs. By default it is our own engines. Clones share a book, tables and an outside engine, and take turns at that.
#[derive(Clone, Default)]
pub struct Thinker {
    book: Option<Arc<Book>>,
    #[cfg(feature = "syzygy")]
    tablebase: Option<Arc<Tablebase>>,
    #[cfg(feature = "uci")]
    pub(super) outside: Option<Arc<super::outside::Outside>>,
}

/// Why a job could not be done.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EngineError {
    /// The game cannot be reviewed.
    #[error(transparent)]
    Review(#[from] ReviewError),
    /// A review was stopped before its end.
    #[error("the review was stopped")]
    Stopped,
    /// An outside engine failed.
    #[cfg(feature = "uci")]
    #[error("the engine uci:{command} {cause}")]
    Outside {
        /// What it was started by.
        command: String,
        /// What went wrong.
        cause: rookroll_ai::uci::Error,
    },
}

impl Thinker {
    /// Plays the AI's chess moves from a book while that has one. It gets the position and the game's seed. Advice
    /// never comes from it.
    #[must_use]
    pub fn with_book(mut self, book: impl Fn(&Chess, u64) -> Option<Move> + Send + Sync + 'static) -> Self {
        self.book = Some(Arc::new(book));
        self
    }

    /// Gives our chess engine endgame tables for its advice and its reviews.
    #[cfg(feature = "syzygy")]
    #[must_use]
    pub fn with_tablebase(mut self, tablebase: Option<Arc<Tablebase>>) -> Self {
        self.tablebase = tablebase;
        self
    }

    /// Does a job on this thread, and a review on others too where there are any. `stop` hurries it to its end.
    pub fn run(&self, job: Job, stop: Stop, mut tell: impl FnMut(Finding)) {
        let last = match job.work {
            Work::Ask(mut question) => {
                question.limits.stop = stop;
                self.answer(&question).map(Finding::Answer)
            }
            Work::Lines(mut question) => {
                question.limits.stop = stop;
                let tables = self.verdict(&question);
                let lines = |answer, is_final| Finding::Lines(Lines::new(&question, &answer, tables.clone(), is_final));
                self.search(&question, &mut |answer| tell(lines(answer, false))).map(|answer| lines(answer, true))
            }
            Work::Review { pgn, nodes } => self.run_review(&pgn, nodes, stop, &mut tell),
        };
        tell(last.unwrap_or_else(|error| Finding::Failure(error.to_string())));
    }

    /// Answers a question on this thread.
    ///
    /// # Errors
    ///
    /// If an outside engine fails.
    pub fn answer(&self, question: &Question) -> Result<Answer, EngineError> {
        let from_book = || self.book.as_ref()?(question.chess()?.position(), question.seed()?);
        match question.settled_move().or_else(from_book) {
            Some(mv) => Ok(Answer::Move(mv)),
            None => self.search(question, &mut drop),
        }
    }

    /// Reviews a record's main line. `progress` gets how much is done, and how much there is.
    ///
    /// # Errors
    ///
    /// If there is no engine for the game, an outside one fails, or the reviewer is stopped.
    pub fn review(
        &self,
        reviewer: &Reviewer,
        tree: &GameTree,
        mut progress: impl FnMut(usize, usize),
    ) -> Result<GameReview, EngineError> {
        let review = self.review_to_any_end(reviewer, tree, &mut progress)?;
        if reviewer.stop.is_stopped() { Err(EngineError::Stopped) } else { Ok(review) }
    }

    fn review_to_any_end(
        &self,
        reviewer: &Reviewer,
        tree: &GameTree,
        progress: &mut dyn FnMut(usize, usize),
    ) -> Result<GameReview, EngineError> {
        #[cfg(feature = "uci")]
        if let Some(outside) = &self.outside {
            return outside.review(reviewer, tree, progress);
        }
        #[cfg(feature = "syzygy")]
        let reviewer = &{
            let mut reviewer = reviewer.clone();
            reviewer.tablebase = self.tablebase.clone().or(reviewer.tablebase);
            reviewer
        };
        Ok(review::review(reviewer, tree, progress)?)
    }

    fn run_review(
        &self,
        pgn: &str,
        nodes: Option<u64>,
        stop: Stop,
        tell: &mut dyn FnMut(Finding),
    ) -> Result<Finding, EngineError> {
        let tree: GameTree = pgn.parse().map_err(|_| ReviewError::UnknownGame)?;
        let mut reviewer = Reviewer::new();
        reviewer.limits = nodes.map(Limits::nodes);
        reviewer.stop = stop;
        let mut told = 0;
        let progress = |done: usize, all: usize| {
            let percent = 100 * done / all.max(1);
            if percent > told {
                told = percent;
                tell(Finding::Progress(percent as f32 / 100.0));
            }
        };
        Ok(Finding::Review(Box::new(self.review(&reviewer, &tree, progress)?)))
    }

    fn search(&self, question: &Question, progress: &mut dyn FnMut(Answer)) -> Result<Answer, EngineError> {
        #[cfg(feature = "uci")]
        if let Some(outside) = &self.outside {
            return outside.answer(question, progress);
        }
        Ok(question.ask_with(|engine| self.prepare(engine, question), progress))
    }
}

#[cfg(feature = "syzygy")]
impl Thinker {
    /// An opponent plays without tables.
    fn prepare(&self, engine: &mut ChessEngine, question: &Question) {
        engine.set_tablebase(self.tablebase.clone().filter(|_| question.player().is_none()));
    }

    /// Where a table is missing, the search speaks.
    fn verdict(&self, question: &Question) -> Option<TableVerdict> {
        TableVerdict::of(self.tablebase.as_ref()?, question.chess()?.position()).ok()?
    }
}

#[cfg(not(feature = "syzygy"))]
impl Thinker {
    fn prepare(&self, _: &mut ChessEngine, _: &Question) {}

    fn verdict(&self, _: &Question) -> Option<TableVerdict> {
        None
    }
}

impl fmt::Debug for Thinker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Thinker").field("has_book", &self.book.is_some()).finish_non_exhaustive()
    }
}
