//! What was played in a position, as plain data for a front end.

use rookroll_core::Position;
use rookroll_notation::{AnyPosition, San};

use super::{Branch, Branches, Line};
use crate::Tally;
use crate::search::roll_number;

/// What was played in one position. With the feature `serde` it is the object of `rookroll explore --json`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Exploration {
    /// All games that reached the position.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub results: Results,
    /// The moves, the most played first.
    pub moves: Vec<ExploredMove>,
    /// In Dice Chess, the same moves under their rolls.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub rolls: Option<Vec<ExploredRoll>>,
    /// The position.
    pub fen: String,
    /// The opening's code.
    pub eco: Option<String>,
    /// The opening's name.
    pub opening: Option<String>,
}

/// How some games ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Results {
    /// All of them, also those without a result.
    pub games: u64,
    /// White's wins.
    pub white: u64,
    /// The draws.
    pub draws: u64,
    /// Black's wins.
    pub black: u64,
    /// The mean rating of those who had the move.
    pub rating: Option<u16>,
}

/// One move of an [`Exploration`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct ExploredMove {
    /// The move in SAN.
    pub san: String,
    /// The move in UCI form.
    pub uci: String,
    /// The games in which it was played.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub results: Results,
}

/// One roll of an [`Exploration`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct ExploredRoll {
    /// From 1 to 6, or with a digit for each of several dice: 125. `None` where neither the record nor the move tells.
    pub roll: Option<u16>,
    /// The games in which it came.
    pub games: u64,
    /// The moves that were played on it.
    pub moves: Vec<ExploredMove>,
}

impl From<Tally> for Results {
    fn from(tally: Tally) -> Self {
        let rating = tally.rating().map(|rating| rating.0);
        Self { games: tally.games, white: tally.wins, draws: tally.draws, black: tally.losses, rating }
    }
}

fn moves(position: &AnyPosition, branches: &[Branch]) -> Vec<ExploredMove> {
    let explored = |branch: &Branch| ExploredMove {
        san: San::new(position, branch.mv).to_string(),
        uci: position.uci(branch.mv).to_string(),
        results: branch.tally.into(),
    };
    branches.iter().map(explored).collect()
}

impl Exploration {
    /// Describes the `branches` of the position that `line` has come to.
    #[must_use]
    pub fn new(line: &Line, branches: &Branches) -> Self {
        let position = line.position();
        let rolls = branches.rolls().map(|(roll, branches)| ExploredRoll {
            roll: roll.and_then(roll_number),
            games: branches.iter().map(|branch| branch.tally.games).sum(),
            moves: moves(position, &branches),
        });
        let opening = line.opening();
        Self {
            results: branches.total().into(),
            moves: moves(position, &branches.moves()),
            rolls: position.dice().map(|_| rolls.collect()),
            fen: position.to_string(),
            eco: opening.as_ref().and_then(|opening| opening.eco.clone()),
            opening: opening.map(|opening| opening.name),
        }
    }
}
