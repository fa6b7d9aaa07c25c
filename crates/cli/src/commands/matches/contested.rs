//! Where a match differs between the games.

use rookroll_ai::arena::{EnginePlayer, Playable, Player};
use rookroll_ai::{ChessEngine, DiceEngine, Limits, RatingInDiceError, Strength};
use rookroll_core::{Chess, Setup, SetupError};
use rookroll_dice::{DiceChess, Rule};
use rookroll_notation::AnyPosition;

/// What a match needs to know of a game.
pub(super) trait Contested: Playable + Into<AnyPosition> {
    /// What a move gets without a limit or a clock.
    fn usual_nodes(&self) -> u64;

    fn own_player(strength: Strength, limits: Limits) -> Result<Box<dyn Player<Self>>, RatingInDiceError>;

    /// The same position in this match's game, if it can be one.
    fn convert(&self, setup: &Setup) -> Result<Self, SetupError>;
}

impl Contested for Chess {
    fn usual_nodes(&self) -> u64 {
        50_000
    }

    fn own_player(strength: Strength, limits: Limits) -> Result<Box<dyn Player<Self>>, RatingInDiceError> {
        let mut engine = ChessEngine::new();
        engine.set_level(strength);
        Ok(Box::new(EnginePlayer::new(engine, limits)))
    }

    fn convert(&self, setup: &Setup) -> Result<Self, SetupError> {
        Self::from_setup(setup)
    }
}

impl Contested for DiceChess {
    fn usual_nodes(&self) -> u64 {
        if self.rule() == Rule::Three { 100_000 } else { 10_000 }
    }

    fn own_player(strength: Strength, limits: Limits) -> Result<Box<dyn Player<Self>>, RatingInDiceError> {
        let mut engine = DiceEngine::new();
        engine.set_level(strength.for_dice()?);
        Ok(Box::new(EnginePlayer::new(engine, limits)))
    }

    fn convert(&self, setup: &Setup) -> Result<Self, SetupError> {
        Self::from_setup(setup, self.rule())
    }
}
