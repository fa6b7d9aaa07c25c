//! With three dice the roll decides when a turn ends, and yet it stands after the turn's first move. So the reader
//! looks ahead for it.

use rookroll_core::Position;
use rookroll_dice::{Rolling, Rule};

use super::frame::Frame;
use super::movetext::Movetext;
use super::rolls;
use crate::findings::{Span, Stop, stop};
use crate::{AnyPosition, Fault, SanError, Visitor};

impl Movetext<'_, '_> {
    /// The position in which the move at `span` is chosen, and whether it takes over the roll of the move that it
    /// replaces, as a variation without a roll does.
    pub(super) fn rolled_position(&mut self, span: &Span, frame: &Frame<'_>) -> Result<(AnyPosition, bool), Stop> {
        let position = *self.line.position();
        let Some(dice) = position.dice().filter(|dice| dice.rule() == Rule::Three && !dice.is_king_captured()) else {
            return Ok((position, false));
        };
        let mut rolls = rolls::ahead(frame)?;
        if dice.is_within_turn() {
            let fault = Fault::RollWithinTurn { color: dice.turn(), unspent: dice.unspent() };
            return if rolls.is_empty() { Ok((position, false)) } else { stop(fault, span) };
        }
        let takes_over = rolls.is_empty() && self.line.last.is_none();
        if takes_over {
            rolls = self.turn_rolls.of_outer_line(self.line.depth());
        }
        if rolls.is_empty() {
            return stop(Fault::MissingRoll(dice.turn()), span);
        }
        let rolled = position.rolled(&rolls).or_else(|error| stop(Fault::Move(SanError::Illegal(error)), span))?;
        self.turn_rolls.set(self.line.depth(), rolls);
        Ok((rolled, takes_over))
    }

    /// Gives a variation's first move, which has just been played, the roll of the move that it replaces.
    pub(super) fn take_over_roll(&mut self, visitor: &mut dyn Visitor) {
        if self.line.before().needs_roll() {
            let rolls = self.turn_rolls.of_outer_line(self.line.depth());
            visitor.rolls(&rolls);
            self.turn_rolls.set(self.line.depth(), rolls);
            self.line.last.iter_mut().for_each(|played| played.has_rolls = true);
        }
    }
}
