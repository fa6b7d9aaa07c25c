//! Where a match differs between the games.

use rookroll_ai::arena::{EnginePlayer, Playable, Player};
use rookroll_ai::{ChessEngine, DiceEngine, Limits, RatingInDiceError, Strength};
use rookroll_core::{Chess, Setup, SetupError};
use rookroll_dice::DiceChess;
use rookroll_notation::AnyPosition;

/// What a match needs to know of a game.
pub(super) trait Contested: Playable + Into<AnyPosition> {
    const DEFAULT_NODES: u64;

    fn own_player(strength: Strength, limits: Limits) -> Result<Box<dyn Player<Self>>, RatingInDiceError>;

    /// The same position in this match's game, if it can be one.
    fn convert(&self, setup: &Setup) -> Result<Self, SetupError>;
}

impl Contested for Chess {
    const DEFAULT_NODES: u64 = 50_000;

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
    const DEFAULT_NODES: u64 = 10_000;

    fn own_player(strength: Strength, limits: Limits) -> Result<Box<dyn Player<Self>>, RatingInDiceError> {
        let mut engine = DiceEngine::new();
        engine.set_level(strength.for_dice()?);
        Ok(Box::new(EnginePlayer::new(engine, limits)))
    }

    fn convert(&self, setup: &Setup) -> Result<Self, SetupError> {
        Self::from_setup(setup, self.rule())
    }
}
