//! A line of a tree as a [`Game`].

use rookroll_core::{Chess, Game, Move, Position};

use super::{GameTree, NodeId};
use crate::{AnyPosition, Variant};

impl GameTree {
    /// The line that leads to `id`, as a game of [`Chess`], of `DiceChess`, or of [`AnyPosition`] for either. Tags,
    /// notes, rolls and the record's result stay behind.
    ///
    /// ```
    /// use rookroll_core::{Chess, Game};
    /// use rookroll_notation::GameTree;
    ///
    /// let tree: GameTree = "1. e4 e5 (1... c5) 2. Nf3 *".parse()?;
    /// let game: Game<Chess> = tree.to_game(tree.end())?;
    /// assert_eq!(game.moves().len(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the record is of the other game, or the line has a null move of chess.
    pub fn to_game<P: Position + TryFrom<AnyPosition>>(&self, id: NodeId) -> Result<Game<P>, ToGameError> {
        let start = P::try_from(*self.start()).map_err(|_| ToGameError::OtherGame(self.start().variant()))?;
        let mut moves: Vec<Move> = self.ancestors(id).filter_map(|id| self[id].mv()).collect();
        moves.reverse();
        Game::from_moves(start, moves).map_err(|_| ToGameError::NullMove)
    }
}

/// Why a line of a [`GameTree`] is not the [`Game`] that was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum ToGameError {
    /// The record is of this game instead.
    #[error("the game is {0}")]
    OtherGame(Variant),
    /// The line has a null move, which analysis may have and a game of chess may not.
    #[error("a game of chess cannot have a null move")]
    NullMove,
}

impl TryFrom<AnyPosition> for Chess {
    type Error = ToGameError;

    fn try_from(position: AnyPosition) -> Result<Self, ToGameError> {
        position.chess().copied().ok_or(ToGameError::OtherGame(position.variant()))
    }
}

#[cfg(feature = "dice")]
impl TryFrom<AnyPosition> for rookroll_dice::DiceChess {
    type Error = ToGameError;

    fn try_from(position: AnyPosition) -> Result<Self, ToGameError> {
        position.dice().copied().ok_or(ToGameError::OtherGame(position.variant()))
    }
}
