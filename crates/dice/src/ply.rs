//! Rolling the dice, and playing a recorded ply, in the same way under every rule.

use rookroll_core::{IllegalMove, Move, Position, Role, UciMove};

use crate::{Dice, DiceChess, DiceError, Face, Rule};

impl DiceChess {
    /// The position after this roll. Its legal moves are exactly those that may come next, or [`Move::PASS`] alone. A
    /// move spends its die, and ends the turn when that is over.
    ///
    /// ```
    /// use rookroll_core::{Color, Position};
    /// use rookroll_dice::{DiceChess, Rule};
    ///
    /// let mut position = DiceChess::new(Rule::Three).with_dice("1,2,3".parse()?)?;
    /// position.play_uci("e2e4")?;
    /// assert_eq!(position.turn(), Color::White);
    /// assert_eq!(position.unspent().to_string(), "2,3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If no roll is due, the rule has another number of dice, or the die must be rolled again.
    #[inline]
    pub fn with_dice(&self, dice: Dice) -> Result<Self, DiceError> {
        self.check_roll_is_due()?;
        if dice.len() != self.rule.dice() {
            return Err(DiceError::DiceCount { rule: self.rule, count: dice.len() as u8 });
        }
        if self.rule == Rule::Reroll {
            dice.iter().try_for_each(|face| self.check_rerolls(&[], face))?;
        }
        Ok(Self { unspent: dice, ..*self })
    }

    /// The position before the roll. Once a move of the turn is made, it is the position as it stands, with a new turn
    /// for the same side.
    #[must_use]
    pub fn without_dice(&self) -> Self {
        let position = Self::unrolled(self.state, self.rule);
        if self.rule == Rule::Three { position.with_passed(self.passed.by(!self.turn())) } else { position }
    }

    /// The move that two squares mean, judged only by how the pieces go and not by the dice or by check. With several
    /// dice, a pawn that takes the king on the last rank becomes a queen unless the move says otherwise.
    ///
    /// # Errors
    ///
    /// If no piece of the side to move goes that way, with the reason.
    pub fn interpret(&self, uci: UciMove) -> Result<Move, IllegalMove> {
        let UciMove::Move { from, to, .. } = uci else { return Ok(Move::PASS) };
        let queening = Move::new_promotion(from, to, Role::Queen);
        match self.state_facing(to).interpret(uci) {
            Err(IllegalMove::MustPromote) if self.rule.dice() > 1 && self.captures_king(queening) => Ok(queening),
            result => result,
        }
    }

    #[inline]
    fn check_roll_is_due(&self) -> Result<(), DiceError> {
        if self.is_king_captured() {
            Err(DiceError::GameOver)
        } else if self.is_within_turn() {
            Err(DiceError::AlreadyRolled)
        } else {
            Ok(())
        }
    }
}

/// A position whose plies may come with rolls. A ply's rolls are what a record holds beside its move: every throw of
/// one die, all of several dice, or none for a move that goes on with a turn or whose roll is not known.
pub trait Rolling: Position {
    /// The position in which the move is chosen after these rolls. With none, it is this one.
    ///
    /// # Errors
    ///
    /// If the rolls cannot have happened here.
    fn rolled(&self, rolls: &[Face]) -> Result<Self, Self::Error>;

    /// The position after the rolls and the move.
    ///
    /// # Errors
    ///
    /// If the rolls cannot have happened here, or do not allow the move.
    fn after_ply(&self, rolls: &[Face], mv: Move) -> Result<Self, Self::Error> {
        self.rolled(rolls)?.after(mv)
    }
}

impl Rolling for DiceChess {
    fn rolled(&self, rolls: &[Face]) -> Result<Self, DiceError> {
        let Some((&last, earlier)) = rolls.split_last() else { return Ok(*self) };
        self.check_roll_is_due()?;
        if self.rule.dice() == 1 {
            self.check_rerolls(earlier, last)?;
            return Ok(Self { unspent: last.into(), ..*self });
        }
        let count = u8::try_from(rolls.len()).unwrap_or(u8::MAX);
        self.with_dice(Dice::from_faces(rolls).ok_or(DiceError::DiceCount { rule: self.rule, count })?)
    }
}

/// Steps a [`Game`](rookroll_core::Game) with rolls.
#[cfg(feature = "alloc")]
pub trait PlayPly<P: Position> {
    /// Plays a move after its rolls, as [`Rolling`] means them. Like `play_on`, it goes on past a draw.
    ///
    /// # Errors
    ///
    /// As [`Rolling::after_ply`]. The game is then unchanged.
    fn play_ply(&mut self, rolls: &[Face], mv: Move) -> Result<(), P::Error>;
}

#[cfg(feature = "alloc")]
impl<P: Rolling> PlayPly<P> for rookroll_core::Game<P> {
    fn play_ply(&mut self, rolls: &[Face], mv: Move) -> Result<(), P::Error> {
        self.play_rolled(self.position().rolled(rolls)?, mv)
    }
}
