//! How a record says that a game has ended, for games between people and for matches alike.

use rookroll_core::{Color, Outcome, Position, Reason};
use rookroll_notation::{GameResult, GameTree, NodeId};
use serde::{Deserialize, Serialize};

/// The PGN standard has one word, `normal`, for resignations, agreements and claims. This command tells them apart.
const COMMAND: &str = "ending";
/// The PGN standard's `Termination` for a game that a player has left, or that was aborted.
pub(crate) const ABANDONED: &str = "abandoned";

/// The reasons that the last position does not show, each with the words by which a `Termination` tells it.
const OFF_THE_BOARD: [(Reason, &[&str]); 9] = [
    (Reason::Timeout, &["time forfeit", "on time", "timeout"]),
    (Reason::Resignation, &["resignation"]),
    (Reason::Agreement, &["agreement"]),
    (Reason::Adjudication, &["adjudication"]),
    (Reason::Forfeit, &["rules infraction", "forfeit"]),
    (Reason::DeadPosition, &["dead position"]),
    (Reason::ThreefoldRepetition, &["repetition"]),
    (Reason::FiftyMoves, &["50-move rule"]),
    (Reason::BareKings, &["bare kings"]),
];

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ending {
    /// `1-0`, `0-1` or `1/2-1/2`, or `*` if it was aborted.
    pub result: String,
    /// Who won.
    pub winner: Option<Color>,
    /// Why, if the record tells.
    pub reason: Option<Reason>,
    /// A player left the game, or aborted it.
    pub is_abandoned: bool,
}

impl Ending {
    /// That of any record, unless its game goes on.
    #[must_use]
    pub fn of(tree: &GameTree) -> Option<Self> {
        let recorded = tree.result();
        let agrees = |outcome: &Outcome| recorded == GameResult::Unknown || recorded == GameResult::from(*outcome);
        let on_board = tree.outcome(tree.end()).filter(agrees);
        let result = on_board.map_or(recorded, GameResult::from);
        let is_abandoned = is_abandoned(tree);
        (result != GameResult::Unknown || is_abandoned).then(|| Self {
            result: result.to_string(),
            winner: result.winner(),
            reason: on_board.map(|outcome| outcome.reason).or_else(|| told_reason(tree)),
            is_abandoned,
        })
    }
}

fn told_reason(tree: &GameTree) -> Option<Reason> {
    let command = tree[tree.end()].notes.command(COMMAND);
    let termination = tree.tags.get("Termination").unwrap_or_default().to_lowercase();
    let is_told = |(reason, phrases): &(Reason, &[&str])| {
        command == Some(reason.name()) || phrases.iter().any(|phrase| termination.contains(phrase))
    };
    OFF_THE_BOARD.into_iter().find(is_told).map(|(reason, _)| reason)
}

pub(crate) fn is_abandoned(tree: &GameTree) -> bool {
    tree.tags.get("Termination").is_some_and(|termination| termination.to_lowercase().ends_with(ABANDONED))
}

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
