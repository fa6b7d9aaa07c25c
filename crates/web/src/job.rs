//! The AI's work, which a host runs on a thread or in a worker.

use rookroll_ai::Stop;
use rookroll_ai::review::{Review, Reviewer};
use rookroll_dice::{DiceChess, Rule};
use rookroll_notation::GameTree;
use rookroll_session::{Answer, Question, review};
use serde::{Deserialize, Serialize};

/// A search or a review.
#[derive(Debug, Serialize, Deserialize)]
pub struct Job {
    /// The name of the network that it needs.
    network: String,
    work: Work,
}

#[derive(Debug, Serialize, Deserialize)]
enum Work {
    /// If `is_live`, each depth is told.
    Ask {
        question: Box<Question>,
        is_live: bool,
    },
    Review {
        pgn: String,
    },
}

/// What a [`Job`] tells, to be handed to [`Hub::found`](crate::Hub::found).
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Finding {
    /// What a search has found so far.
    Depth(Answer),
    /// How far a review has come, from 0 to 1.
    Progress(f32),
    /// The end of a search.
    Answer(Answer),
    /// The end of a review.
    Review(Review),
    /// Why the job could not be done.
    Failure(String),
}

pub(crate) fn network_of(position: Option<&DiceChess>) -> &'static str {
    position.map(DiceChess::rule).map_or("chess", Rule::name)
}

impl Job {
    pub(crate) fn ask(question: Question, is_live: bool) -> Self {
        let network = network_of(question.dice().map(|(position, _)| position)).to_owned();
        Self { network, work: Work::Ask { question: Box::new(question), is_live } }
    }

    pub(crate) fn review(tree: &GameTree) -> Self {
        Self { network: network_of(tree.start().dice()).to_owned(), work: Work::Review { pgn: tree.to_string() } }
    }

    /// The mover's time, if the job is a move on a clock.
    #[must_use]
    pub fn clock(&self) -> Option<rookroll_ai::Clock> {
        match &self.work {
            Work::Ask { question, .. } => question.limits.clock,
            Work::Review { .. } => None,
        }
    }

    /// Does the work on this thread, and for a review on others too where there are any. `stop` hurries it to its end.
    pub fn run(self, stop: Stop, mut tell: impl FnMut(Finding)) {
        let last = match self.work {
            Work::Ask { mut question, is_live } => {
                question.limits.stop = stop;
                Finding::Answer(question.ask(|answer| {
                    if is_live {
                        tell(Finding::Depth(answer));
                    }
                }))
            }
            Work::Review { pgn } => run_review(&pgn, stop, &mut tell).map_or_else(Finding::Failure, Finding::Review),
        };
        tell(last);
    }
}

fn run_review(pgn: &str, stop: Stop, tell: &mut impl FnMut(Finding)) -> Result<Review, String> {
    let tree = pgn.parse::<GameTree>().map_err(|error| error.to_string())?;
    let mut reviewer = Reviewer::new();
    reviewer.stop = stop;
    let mut told = 0;
    let progress = |done: usize, all: usize| {
        let percent = 100 * done / all.max(1);
        if percent > told {
            told = percent;
            tell(Finding::Progress(percent as f32 / 100.0));
        }
    };
    review::review(&reviewer, &tree, progress).map_err(|error| error.to_string())
}
