//! Holding games against a [`Repertoire`].

mod check;

use rookroll_core::{Color, Position};
use rookroll_notation::{GameTree, NodeId, San};
use rookroll_session::practice::Repertoire;
use serde::{Deserialize, Serialize};

pub use self::check::{Check, Example, Exit, Findings};

/// Who left the repertoire.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum By {
    /// The player whose repertoire it is.
    Me,
    /// The other player.
    Opponent,
}

/// The move with which a game left a repertoire that had another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Departure {
    /// From 1.
    pub ply: usize,
    /// Who played it.
    pub by: By,
    /// In SAN.
    pub played: String,
    /// The repertoire's moves.
    pub expected: Vec<String>,
    /// The position before it.
    pub fen: String,
}

/// Where a game left the repertoire of the side `me` for good. Another order of moves that leads back into it is no
/// departure, and neither is playing on where a line ends.
#[must_use]
pub fn departure(repertoire: &Repertoire, game: &GameTree, me: Color) -> Option<Departure> {
    let place = last_known(repertoire, game, me)?;
    let next = game[place].next()?;
    let position = game[place].position();
    let expected = expected_moves(repertoire, game, me, place);
    (!expected.is_empty()).then_some(Departure {
        ply: game[next].ply(),
        by: if position.turn() == me { By::Me } else { By::Opponent },
        played: game.san(next)?.to_string(),
        expected,
        fen: position.to_string(),
    })
}

fn last_known(repertoire: &Repertoire, game: &GameTree, side: Color) -> Option<NodeId> {
    game.ancestors(game.end()).find(|&id| repertoire.moves(side, game[id].position()).is_some())
}

/// The repertoire's moves at a place. In Dice Chess, only those that answer the game's roll.
fn expected_moves(repertoire: &Repertoire, game: &GameTree, side: Color, place: NodeId) -> Vec<String> {
    let position = game[place].position();
    let rolls = game[place].next().map_or(&[][..], |next| game[next].rolls());
    repertoire.answers(side, position, rolls).into_iter().map(|mv| San::new(position, mv).to_string()).collect()
}
