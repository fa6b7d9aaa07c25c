//! The object of `explore --json`.

use rookroll_core::Position;
use rookroll_notation::{AnyPosition, San};
use rookroll_query::{Branch, Branches, Tally};
use serde::Serialize;

use super::line::Line;
use super::table::rolls;

#[derive(Serialize)]
pub(super) struct PositionObject {
    #[serde(flatten)]
    results: Results,
    moves: Vec<MoveObject>,
    /// Only in Dice Chess.
    #[serde(skip_serializing_if = "Option::is_none")]
    rolls: Option<Vec<RollObject>>,
    fen: String,
    eco: Option<String>,
    opening: Option<String>,
}

#[derive(Serialize)]
struct Results {
    games: u64,
    white: u64,
    draws: u64,
    black: u64,
    /// The mean of those who had the move.
    rating: Option<u16>,
}

#[derive(Serialize)]
struct MoveObject {
    san: String,
    uci: String,
    #[serde(flatten)]
    results: Results,
}

#[derive(Serialize)]
struct RollObject {
    roll: Option<u8>,
    games: u64,
    moves: Vec<MoveObject>,
}

fn results(tally: Tally) -> Results {
    let rating = tally.rating().map(|rating| rating.0);
    Results { games: tally.games, white: tally.wins, draws: tally.draws, black: tally.losses, rating }
}

fn moves(position: &AnyPosition, branches: &[Branch]) -> Vec<MoveObject> {
    let object = |branch: &Branch| MoveObject {
        san: San::new(position, branch.mv).to_string(),
        uci: position.uci(branch.mv).to_string(),
        results: results(branch.tally),
    };
    branches.iter().map(object).collect()
}

pub(super) fn object(line: &Line, branches: &Branches) -> PositionObject {
    let position = line.position();
    let by_roll = rolls(branches).map(|(roll, branches)| RollObject {
        roll: roll.map(|face| face.number()),
        games: branches.iter().map(|branch| branch.tally.games).sum(),
        moves: moves(position, &branches),
    });
    let opening = line.opening();
    PositionObject {
        results: results(branches.total()),
        moves: moves(position, &branches.moves()),
        rolls: position.dice().map(|_| by_roll.collect()),
        fen: position.to_string(),
        eco: opening.as_ref().and_then(|opening| opening.eco.clone()),
        opening: opening.map(|opening| opening.name),
    }
}
