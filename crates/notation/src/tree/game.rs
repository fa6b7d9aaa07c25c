//! A line of a tree as a [`Game`].

use rookroll_core::{Chess, Game, Move, Position};

use super::{GameTree, NodeId};
use crate::{AnyPosition, Variant};

impl GameTree {
    /// The line that leads to `id`, as a game of [`Chess`], of `DiceChess`, or of [`AnyPosition`] for either. Tags,
    /// notes, the rolls of one die and the record's result stay behind.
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
        let line: Vec<(NodeId, Move)> = self.ancestors(id).filter_map(|id| Some((id, self[id].mv()?))).collect();
        let mut game = Game::new(start);
        for &(id, mv) in line.iter().rev() {
            let rolled = self.with_several_dice(id, game.position()).unwrap_or(*game.position());
            game.play_rolled(rolled, mv).map_err(|_| ToGameError::NullMove)?;
        }
        Ok(game)
    }

    /// The position before the move `id`, once the several dice that it has are rolled.
    #[cfg_attr(not(feature = "dice"), allow(unused_variables))]
    fn with_several_dice<P: Position>(&self, id: NodeId, before: &P) -> Option<P> {
        #[cfg(feature = "dice")]
        if self.start().dice().is_some_and(|start| start.rule().dice() > 1) {
            let roles: Vec<_> = self[id].rolls().iter().map(|face| face.role()).collect();
            return before.with_unspent(&roles);
        }
        None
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
