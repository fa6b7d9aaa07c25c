//! A played game as a record.

use rookroll_ai::arena::Played;
use rookroll_core::Reason;
use rookroll_notation::{GameTree, NodeId};
use rookroll_session::termination;

use super::entrant::Pairing;
use super::{Args, Contested};

/// What a player did to lose off the board.
pub(super) fn fault<P: Contested>(pairing: Pairing<'_>, played: &Played<P>) -> Option<String> {
    let outcome = played.game.outcome()?;
    let culprit = outcome.winner.map_or(played.game.position().turn(), |winner| !winner);
    let name = if culprit == played.first { pairing.first } else { pairing.second };
    match (&played.complaint, outcome.reason) {
        (Some(complaint), _) => Some(format!("{name} forfeits: it {complaint}")),
        (None, Reason::Timeout) => Some(format!("{name} ran out of time")),
        _ => None,
    }
}

/// `round` is the game's number among those of all matches.
pub(super) fn record<P: Contested>(
    args: &Args,
    pairing: Pairing<'_>,
    round: usize,
    played: &Played<P>,
) -> anyhow::Result<GameTree> {
    let mut tree = GameTree::new(*played.game.start());
    let mut last = NodeId::ROOT;
    for (&mv, rolls) in played.game.moves().iter().zip(&played.rolls) {
        last = tree.add_turn(last, rolls, mv)?;
    }
    tree.tags.set("Event", "Rookroll match");
    tree.tags.set("Round", round.to_string());
    tree.tags.set(played.first.pick("White", "Black"), pairing.first.to_string());
    tree.tags.set(played.first.pick("Black", "White"), pairing.second.to_string());
    tree.tags.extend(args.clock.map(|control| ("TimeControl", control.tag().to_string())));
    if let Some(outcome) = played.game.outcome() {
        termination::record(&mut tree, outcome);
        if tree.outcome(last).is_none() {
            tree[last]
                .notes
                .add_comment(&format!("{}.", fault(pairing, played).unwrap_or_else(|| outcome.to_string())));
        }
    }
    Ok(tree)
}
