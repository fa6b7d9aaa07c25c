//! Practice, as a screen or a page shows it. Nothing here holds the answer.

use rookroll_notation::GameTree;
use serde::{Deserialize, Serialize};

use super::{Phase, Practice, Score, Task};
use crate::Situation;
use crate::view::BoardView;

/// The position that is set, and the score.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct View {
    /// What practice is waiting for.
    pub phase: Phase,
    /// What is asked, if a position is set.
    pub task: Option<Task>,
    /// The position.
    pub board: Option<BoardView>,
    /// Whether a move of an unfinished turn can be undone.
    pub may_undo: bool,
    /// The score so far.
    pub score: Score,
    /// How many positions wait after this one, those that come back included.
    pub left: usize,
}

impl Practice {
    /// What is asked, if a position is set.
    #[must_use]
    pub fn task(&self) -> Option<&Task> {
        self.attempt.as_ref().map(|attempt| &attempt.task)
    }

    /// The moves that lead to the position, and the turn there.
    #[must_use]
    pub fn shown(&self) -> Option<(&GameTree, Situation<'_>)> {
        self.attempt.as_ref().map(|attempt| (&attempt.shown, attempt.turn()))
    }

    /// Practice as it stands.
    #[must_use]
    pub fn view(&self) -> View {
        let phase = self.phase();
        View {
            phase,
            task: self.task().cloned(),
            board: self.shown().map(|(tree, turn)| BoardView::new(tree, tree.end(), turn, phase == Phase::Solving)),
            may_undo: phase == Phase::Solving && self.attempt.as_ref().is_some_and(|attempt| !attempt.begun.is_empty()),
            score: self.score(),
            left: self.waiting.len() + self.to_come,
        }
    }
}
