//! Who plays in a match.

use std::time::Duration;

use rookroll_core::{Chess, Game, Move, Position};
use rookroll_dice::{Dice, DiceChess, Face};

use crate::{ChessEngine, Clock, DiceEngine, Evaluation, Limits, SearchReport, random_move};

/// What a player is told when it is to move. It is not asked if there is only one choice in Dice Chess. With three dice
/// it is asked for each move of its turn.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Turn<'a, P: Position> {
    /// The game so far.
    pub game: &'a Game<P>,
    /// Its last position, with any dice that are still to spend.
    pub position: &'a P,
    /// With one die, the roll that stands.
    pub roll: Option<Face>,
    /// The dice that are still to spend, under any rule. There are none in chess.
    pub dice: Dice,
    /// The moves to choose from: at least one.
    pub choices: &'a [Move],
    /// White's clock and Black's, if the match has clocks.
    pub clocks: Option<[Clock; 2]>,
}

/// A player's answer. A bare [`Move`] converts into one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Choice {
    /// The move.
    pub mv: Move,
    /// How the player thinks that it stands, for adjudication.
    pub evaluation: Option<Evaluation>,
}

impl From<Move> for Choice {
    fn from(mv: Move) -> Self {
        Self { mv, evaluation: None }
    }
}

/// Why a [`Player`] cannot go on. Any error or text converts into it, so `?` works.
pub type PlayerError = Box<dyn std::error::Error + Send + Sync>;

/// Anything that chooses moves. Any method that a later release adds will have a default.
pub trait Player<P: Position>: Send {
    /// Gets ready for a game from that position. Any randomness should come from the seed.
    ///
    /// # Errors
    ///
    /// Whatever went wrong. The game is forfeited.
    fn new_game(&mut self, _seed: u64, _start: &P) -> Result<(), PlayerError> {
        Ok(())
    }

    /// Chooses a move.
    ///
    /// # Errors
    ///
    /// Whatever went wrong. The game is forfeited.
    fn choose(&mut self, turn: &Turn<'_, P>) -> Result<Choice, PlayerError>;
}

/// A [`ChessEngine`], a [`DiceEngine`] or an outside engine as a player.
#[derive(Clone, Debug)]
pub struct EnginePlayer<E> {
    engine: E,
    limits: Limits,
    /// The last turn that it chose, and how many moves the game had then.
    plan: (usize, Vec<Move>),
}

impl<E> EnginePlayer<E> {
    /// It searches each move under these limits, and the match's clock if there is one.
    #[must_use]
    pub fn new(engine: E, limits: Limits) -> Self {
        Self { engine, limits, plan: (0, Vec::new()) }
    }

    /// The next move of the turn that it has chosen, if that turn is under way.
    fn planned<P: Position>(&self, turn: &Turn<'_, P>) -> Option<Move> {
        let (start, moves) = &self.plan;
        let made = turn.game.moves().get(*start..).filter(|_| turn.game.position().is_within_turn())?;
        moves.strip_prefix(made)?.first().copied()
    }

    fn set_clock<P: Position>(&mut self, turn: &Turn<'_, P>) {
        let own = |clocks: [Clock; 2]| Clock {
            overhead: Duration::from_millis(2),
            ..clocks[turn.game.position().turn().index()]
        };
        self.limits.clock = turn.clocks.map(own);
    }
}

fn choice(report: &SearchReport) -> Result<Choice, PlayerError> {
    let best = report.best().ok_or("found no move")?;
    Ok(Choice { mv: best.mv, evaluation: Some(best.evaluation) })
}

impl Player<Chess> for EnginePlayer<ChessEngine> {
    fn new_game(&mut self, seed: u64, _: &Chess) -> Result<(), PlayerError> {
        self.engine.set_seed(seed);
        self.engine.clear();
        Ok(())
    }

    fn choose(&mut self, turn: &Turn<'_, Chess>) -> Result<Choice, PlayerError> {
        self.set_clock(turn);
        choice(&self.engine.search(turn.game, &self.limits, |_| {}))
    }
}

impl Player<DiceChess> for EnginePlayer<DiceEngine> {
    fn new_game(&mut self, seed: u64, _: &DiceChess) -> Result<(), PlayerError> {
        self.engine.set_seed(seed);
        self.engine.clear();
        self.plan.1.clear();
        Ok(())
    }

    fn choose(&mut self, turn: &Turn<'_, DiceChess>) -> Result<Choice, PlayerError> {
        if let Some(mv) = self.planned(turn) {
            return Ok(mv.into());
        }
        self.set_clock(turn);
        let report = self.engine.search(turn.position, turn.dice, &self.limits, |_| {});
        self.plan = (turn.game.moves().len(), report.best().into_iter().flat_map(|line| line.moves()).collect());
        choice(&report)
    }
}

#[cfg(feature = "uci")]
impl<P: super::Playable> Player<P> for EnginePlayer<crate::uci::Engine> {
    fn new_game(&mut self, _seed: u64, start: &P) -> Result<(), PlayerError> {
        self.plan.1.clear();
        Ok(self.engine.new_game(start)?)
    }

    fn choose(&mut self, turn: &Turn<'_, P>) -> Result<Choice, PlayerError> {
        if let Some(mv) = self.planned(turn) {
            return Ok(mv.into());
        }
        if turn.dice.is_empty() {
            return Ok(self.engine.choose(turn.game, None, &self.limits, turn.clocks)?);
        }
        self.plan =
            (turn.game.moves().len(), self.engine.choose_turn(turn.game, turn.dice, &self.limits, turn.clocks)?);
        Ok((*self.plan.1.first().ok_or("found no move")?).into())
    }
}

/// Makes any of the moves that may come next, each as likely as the others, in any game.
#[derive(Clone, Copy, Debug, Default)]
pub struct RandomPlayer {
    seed: u64,
}

impl<P: Position> Player<P> for RandomPlayer {
    fn new_game(&mut self, seed: u64, _: &P) -> Result<(), PlayerError> {
        self.seed = seed;
        Ok(())
    }

    fn choose(&mut self, turn: &Turn<'_, P>) -> Result<Choice, PlayerError> {
        Ok(random_move(turn.position, turn.choices, self.seed).ok_or("had no choice")?.into())
    }
}
