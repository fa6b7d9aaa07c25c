//! The main line of the game that has been read.

use std::borrow::Cow;

use rookroll_core::{Move, Outcome, Position};
use rookroll_dice::Dice;
use rookroll_notation::AnyPosition;

use super::remarks::Remarks;

/// Its memory serves game after game.
#[derive(Clone, Debug, Default)]
pub(super) struct MainLine {
    pub(super) start: AnyPosition,
    pub(super) moves: Vec<Move>,
    /// The start and the position after each move, if the search keeps them.
    pub(super) kept: Vec<AnyPosition>,
    pub(super) remarks: Remarks,
}

impl MainLine {
    /// The start, then the position after each move. The game is played again if they were not kept.
    pub(super) fn positions(&self) -> impl Iterator<Item = AnyPosition> {
        let played = self.kept.is_empty().then(|| positions(self.start, &self.moves, &self.remarks.rolls));
        self.kept.iter().copied().chain(played.into_iter().flatten())
    }

    /// The same, up to the position after so many moves.
    pub(super) fn positions_up_to(&self, plies: usize) -> Cow<'_, [AnyPosition]> {
        let moves = &self.moves[..plies.min(self.moves.len())];
        match self.kept.get(..=moves.len()) {
            Some(kept) => kept.into(),
            None => positions(self.start, moves, &self.remarks.rolls).collect(),
        }
    }

    pub(super) fn outcome(&self) -> Option<Outcome> {
        let positions = self.positions_up_to(usize::MAX);
        let end = positions.last()?;
        end.outcome_after(positions.iter().filter(|position| position.key() == end.key()).count())
    }
}

/// The start, then the position after each move. `rolls` are those of the moves, up to the last that has any.
pub(crate) fn positions(start: AnyPosition, moves: &[Move], rolls: &[Dice]) -> impl Iterator<Item = AnyPosition> {
    let mut position = start;
    (0..moves.len() + 1).map(move |ply| {
        if let Some(last) = ply.checked_sub(1) {
            position = after(&position, rolls.get(last).copied().unwrap_or(Dice::NONE), moves[last]);
        }
        position
    })
}

/// The position after a legal move. Its roll matters only with three dice, where it tells how the turn goes on.
pub(crate) fn after(position: &AnyPosition, roll: Dice, mv: Move) -> AnyPosition {
    match position.dice().filter(|_| position.needs_roll()).and_then(|due| due.with_dice(roll).ok()) {
        Some(rolled) => rolled.after_unchecked(mv).into(),
        None => position.after_unchecked(mv),
    }
}

/// A roll as one number, with a digit for each die from the lowest on: 5, or 125. An unknown roll has none.
pub(crate) fn roll_number(roll: Dice) -> Option<u16> {
    roll.iter().map(|face| u16::from(face.number())).reduce(|number, digit| 10 * number + digit)
}
