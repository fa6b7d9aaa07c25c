//! How a record says that a game has ended, for games between people and for matches alike.

use rookroll_core::{Outcome, Position, Reason};
use rookroll_notation::{GameResult, GameTree, NodeId};

/// The PGN standard has one word, `normal`, for resignations, agreements and claims. This command tells them apart.
const COMMAND: &str = "ending";

/// Sets `Result`, and `Termination` to one of the PGN standard's values. Where the last position does not show the
/// reason, the last move gets it as a command: `[%ending resignation]`.
pub fn record(tree: &mut GameTree, outcome: Outcome) {
    let termination = match outcome.reason {
        Reason::Timeout => "time forfeit",
        Reason::Forfeit => "rules infraction",
        Reason::Adjudication => "adjudication",
        _ => "normal",
    };
    tree.set_result(outcome);
    tree.tags.set("Termination", termination);
    let end = tree.end();
    if termination == "normal" && tree.outcome(end) != Some(outcome) {
        tree[end].notes.set_command(COMMAND, Some(outcome.reason.name()));
    }
}

/// Takes out what [`record`] put in, so that the game can go on.
pub fn clear(tree: &mut GameTree) {
    tree.set_result(GameResult::Unknown);
    tree.tags.remove("Termination");
    let end = tree.end();
    if tree[end].notes.command(COMMAND).is_some() {
        tree[end].notes.set_command(COMMAND, None);
    }
}

/// What ends a game in play at this place with no word from either player. That includes a dead position.
#[must_use]
pub fn on_the_board(tree: &GameTree, id: NodeId) -> Option<Outcome> {
    tree.outcome(id).or_else(|| tree[id].position().is_dead().then_some(Outcome::draw(Reason::DeadPosition)))
}
