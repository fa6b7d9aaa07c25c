//! From a setup to a position, and back.

use rookroll_core::{Bitboard, FenError, Position, Setup, SetupError, State};

use crate::three::Passed;
use crate::{Dice, DiceChess, Rule};

impl DiceChess {
    /// Validates a setup. Either king may be attacked, and the side to move may have just lost its own.
    ///
    /// # Errors
    ///
    /// If the side not to move has no king, the unspent dice do not fit the rule, or as [`State::from_setup`].
    pub fn from_setup(setup: &Setup, rule: Rule) -> Result<Self, SetupError> {
        setup.board.king(!setup.turn).ok_or(SetupError::MissingKing { color: !setup.turn })?;
        let mut plain = *setup;
        plain.unspent = [None; 3];
        if rule == Rule::Three {
            plain.en_passant = None;
        }
        let mut position = Self::unrolled(State::from_setup(&plain)?, rule);
        match rule {
            Rule::Two => position.state = position.state.without_illegal_en_passant(),
            Rule::Three => position = position.with_passed(passed_squares(setup)?),
            _ => {}
        }
        if setup.has_unspent_dice() { position.with_dice_of(setup) } else { Ok(position) }
    }

    /// Reads a FEN. With three dice it may name several en passant squares, as in `a3c3`. A seventh field holds the
    /// unspent dice, as in `PNB`.
    ///
    /// # Errors
    ///
    /// If the text is no FEN, or as [`from_setup`](Self::from_setup).
    pub fn from_fen(fen: &str, rule: Rule) -> Result<Self, FenError> {
        Ok(Self::from_setup(&fen.parse()?, rule)?)
    }

    /// The same position under another rule, before the roll. It keeps the rights to capture en passant that the rule
    /// can have.
    #[must_use]
    #[inline]
    pub fn with_rule(self, rule: Rule) -> Self {
        let position = Self::unrolled(self.state, rule);
        match rule {
            _ if rule == self.rule => self,
            Rule::Two => Self::unrolled(self.state.without_illegal_en_passant(), rule),
            Rule::Three => position.with_passed(Passed::new(self.passed_squares())),
            _ => position,
        }
    }

    /// The squares that pawns have passed and on which they may be taken. With three dice that includes those that no
    /// pawn attacks yet, and within a turn those of the side to move.
    #[must_use]
    #[inline]
    pub fn passed_squares(&self) -> Bitboard {
        self.passed.squares() | self.en_passant()
    }

    fn with_dice_of(self, setup: &Setup) -> Result<Self, SetupError> {
        let unspent = setup.unspent.iter().flatten().try_fold(Dice::NONE, |dice, &role| dice.with(role.into()));
        let unspent = unspent.ok_or(SetupError::UnspentDice)?;
        if self.rule != Rule::Three || self.is_king_captured() {
            return self.with_dice(unspent).map_err(|_| SetupError::UnspentDice);
        }
        let mut position = Self { unspent, ..self };
        position.must_capture_king = setup.must_capture_king && position.can_capture_king_next();
        Ok(position)
    }

    pub(crate) fn to_setup_with_dice(self) -> Setup {
        let mut setup = self.state.to_setup();
        setup.set_passed_squares(self.passed_squares());
        for (die, face) in setup.unspent.iter_mut().zip(self.unspent.iter()) {
            *die = Some(face.role());
        }
        setup.must_capture_king = self.must_capture_king;
        setup
    }
}

fn passed_squares(setup: &Setup) -> Result<Passed, SetupError> {
    let possible = setup.passed_squares_with_three_dice();
    match (setup.passed_squares() - possible).first() {
        Some(square) => Err(SetupError::EnPassant { square }),
        None => Ok(Passed::new(possible)),
    }
}

impl From<DiceChess> for Setup {
    fn from(position: DiceChess) -> Self {
        position.to_setup()
    }
}

#[cfg(feature = "serde")]
#[derive(serde::Serialize, serde::Deserialize)]
pub(crate) struct Stored {
    fen: Setup,
    rule: Rule,
}

#[cfg(feature = "serde")]
impl From<DiceChess> for Stored {
    fn from(position: DiceChess) -> Self {
        Self { fen: position.to_setup(), rule: position.rule }
    }
}

#[cfg(feature = "serde")]
impl TryFrom<Stored> for DiceChess {
    type Error = SetupError;

    fn try_from(stored: Stored) -> Result<Self, SetupError> {
        Self::from_setup(&stored.fen, stored.rule)
    }
}
