//! An analysis board, as a page shows it.

use rookroll_core::Color;
use rookroll_notation::NodeId;
use rookroll_render::caption;
use serde::{Deserialize, Serialize};

use super::Analysis;
use crate::recorded::RecordedTurn;
use crate::view::{BoardView, Choice};

/// The record and the position at its current move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct View {
    /// White's name and Black's.
    pub names: [String; 2],
    /// The event, the date, and the game with its rule.
    pub details: Vec<String>,
    /// The position.
    pub board: BoardView,
    /// The comment before the first move.
    pub introduction: String,
    /// The current move's place in the order of PGN, variations included, from 1. The start is 0.
    pub place: usize,
    /// The words of its comment that can be edited.
    pub own_comment: String,
    /// How the game ended.
    pub ending: Option<String>,
    /// Whether there is something to save.
    pub is_changed: bool,
    /// Whether there is an edit to undo.
    pub can_undo: bool,
    /// Whether there is one to make again.
    pub can_redo: bool,
}

impl Analysis {
    /// The board as it stands.
    #[must_use]
    pub fn view(&self) -> View {
        let mut board = BoardView::new(&self.tree, self.at, self.turn(), true);
        if board.choices.is_empty() && self.turn().awaits_roll() {
            board.choices = self.recorded_choices();
        }
        View {
            names: Color::ALL.map(|color| caption::player(&self.tree.tags, color)),
            details: caption::details(&self.tree),
            board,
            introduction: self.tree[NodeId::ROOT].notes.text(),
            place: self.places().position(|id| id == self.at).unwrap_or(0),
            own_comment: self.own_comment(),
            ending: caption::ending(&self.tree),
            is_changed: self.is_changed(),
            can_undo: !self.undo.is_empty(),
            can_redo: !self.redo.is_empty(),
        }
    }

    /// Before three dice are chosen, only the record's own moves can be played.
    fn recorded_choices(&self) -> Vec<Choice> {
        let mut choices = Vec::new();
        for turn in RecordedTurn::all_from(&self.tree, self.at) {
            let choice = Choice::new(&turn.situation(&self.tree).rolled(), turn.moves[0]);
            if !choices.contains(&choice) {
                choices.push(choice);
            }
        }
        choices
    }
}
