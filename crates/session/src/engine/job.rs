//! What is asked of an engine, and what it tells.

use rookroll_ai::Clock;
use rookroll_dice::{DiceChess, Rule};
use rookroll_notation::GameTree;
use serde::{Deserialize, Serialize};

use super::Lines;
use crate::review::GameReview;
use crate::{Answer, Question};

/// A search or a review, for a [`Thinker`](super::Thinker) to run. With serde it can be sent to a worker.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Job {
    rule: Option<Rule>,
    pub(super) work: Work,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Work {
    Ask(Box<Question>),
    Lines(Box<Question>),
    Review { pgn: String, nodes: Option<u64> },
}

impl Job {
    /// A session's question. It ends with a [`Finding::Answer`].
    #[must_use]
    pub fn ask(question: Question) -> Self {
        Self { rule: question.position().dice().map(DiceChess::rule), work: Work::Ask(Box::new(question)) }
    }

    /// A search that is watched: it tells [`Finding::Lines`] at each depth.
    #[must_use]
    pub fn lines(question: Question) -> Self {
        Self { rule: question.position().dice().map(DiceChess::rule), work: Work::Lines(Box::new(question)) }
    }

    /// A review of the main line, with so many nodes for each position or else the usual number. It tells its
    /// [`Finding::Progress`], and ends with a [`Finding::Review`].
    #[must_use]
    pub fn review(tree: &GameTree, nodes: Option<u64>) -> Self {
        Self { rule: tree.start().dice().map(DiceChess::rule), work: Work::Review { pgn: tree.to_string(), nodes } }
    }

    /// The rule of Dice Chess whose network it needs. With none, it needs that of chess.
    #[must_use]
    pub fn rule(&self) -> Option<Rule> {
        self.rule
    }

    /// The mover's time, if the job is a move on a clock.
    #[must_use]
    pub fn clock(&self) -> Option<Clock> {
        match &self.work {
            Work::Ask(question) => question.limits.clock,
            Work::Lines(_) | Work::Review { .. } => None,
        }
    }
}

/// What a running [`Job`] tells.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Finding {
    /// What a watched search has found so far.
    Lines(Lines),
    /// How far a review has come, from 0 to 1.
    Progress(f32),
    /// The answer to a question.
    Answer(Answer),
    /// A finished review.
    Review(Box<GameReview>),
    /// Why the job could not be done, as a clause. A review that is stopped ends so too.
    Failure(String),
}

impl Finding {
    /// Whether the job ends with it.
    #[must_use]
    pub fn is_last(&self) -> bool {
        match self {
            Self::Lines(lines) => lines.is_final,
            Self::Progress(_) => false,
            Self::Answer(_) | Self::Review(_) | Self::Failure(_) => true,
        }
    }
}
