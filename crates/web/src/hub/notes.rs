//! An analysis board's record with its notes, and the lines of moves that name a place in it.

use rookroll_core::Position;
use rookroll_dice::{Face, Rolling};
use rookroll_library::{Game, GameId};
use rookroll_notation::{AnyPosition, GameTree, NodeId};
use rookroll_session::analysis::Analysis;

use crate::limits;

/// A board's tie to the library.
#[derive(Debug)]
pub(super) struct Notes {
    /// The game in the library. A fresh board and a file's game get one with their first edit.
    pub(super) id: Option<GameId>,
    /// Whether edits are kept. A guest's are not, and a guest sees none of the owner's.
    pub(super) are_kept: bool,
    /// The page's name for a fresh board.
    pub(super) token: Option<String>,
    /// The game without notes.
    pub(super) record: GameTree,
    /// The game with the notes that were last read or saved.
    pub(super) base: GameTree,
    /// The library's game as it then was.
    pub(super) game: Option<Game>,
}

impl Notes {
    pub(super) fn unkept(record: GameTree) -> Self {
        Self { id: None, are_kept: true, token: None, base: record.clone(), record, game: None }
    }

    pub(super) fn of(game: Game, are_kept: bool) -> Self {
        let record = game.record();
        let base = if are_kept { game.board() } else { record.clone() };
        Self { id: Some(game.id), are_kept, token: None, record, base, game: Some(game) }
    }

    /// A board with these notes, as far along `line` as it goes.
    pub(super) fn analysis(&self, line: &str) -> Analysis {
        let mut analysis = Analysis::with_draft(self.record.clone(), self.base.clone());
        analysis.go(follow(&self.base, line));
        analysis
    }
}

/// The current move, by the moves that lead to it. Unlike its place, that stays true when the record is edited.
pub(super) fn line_of(analysis: &Analysis) -> String {
    let tree = analysis.record();
    let mut steps: Vec<String> = tree.ancestors(analysis.at()).filter_map(|id| step(tree, id)).collect();
    steps.reverse();
    steps.join(".")
}

/// The last move of a line that the record has.
pub(super) fn follow(tree: &GameTree, line: &str) -> NodeId {
    let mut at = NodeId::ROOT;
    for wanted in line.split('.') {
        match tree[at].children().iter().find(|&&child| step(tree, child).as_deref() == Some(wanted)) {
            Some(&child) => at = child,
            None => break,
        }
    }
    at
}

/// A game of the moves of a line, as far as they can be played.
pub(super) fn game_of(start: AnyPosition, line: &str) -> GameTree {
    let mut tree = GameTree::new(start);
    let mut at = NodeId::ROOT;
    for step in line.split('.').take(limits::REVIEWED_PLIES) {
        let uci = step.trim_start_matches(['1', '2', '3', '4', '5', '6']);
        let digits = step.bytes().take(step.len() - uci.len());
        let rolls: Vec<Face> = digits.filter_map(|digit| Face::from_number(digit - b'0')).collect();
        let mv = tree[at].position().rolled(&rolls).ok().and_then(|rolled| rolled.parse_uci(uci).ok());
        let Some(next) = mv.and_then(|mv| tree.add_turn(at, &rolls, mv).ok()) else { break };
        at = next;
    }
    tree
}

/// A move after its rolls. Of two variations that begin alike, the later has a `_` more.
fn step(tree: &GameTree, id: NodeId) -> Option<String> {
    let node = &tree[id];
    let is_twin = |other: &&NodeId| tree[**other].mv() == node.mv() && tree[**other].rolls() == node.rolls();
    let twins = tree[node.parent()?].children().iter().take_while(|&&other| other != id).filter(is_twin).count();
    let rolls: String = node.rolls().iter().map(ToString::to_string).collect();
    Some(format!("{rolls}{}{}", tree.uci(id)?, "_".repeat(twins)))
}
