//! A position of Dice Chess, and how its game ends.

use core::fmt;

use rookroll_core::cpu::{Cpu, Portable};
use rookroll_core::{
    FenError, Move, MoveList, Outcome, Piece, Position, Reason, Role, Setup, SetupError, Square, State, attacks,
};

use crate::{DiceError, Faces, Rule};

/// A position of Dice Chess under one [`Rule`], before the roll. It displays as FEN.
///
/// Its [`Position`] methods know no roll: a move is legal if some face allows it. [`roll`](Self::roll) gives what one
/// face allows.
///
/// ```
/// use rookroll_core::{Position, Reason};
/// use rookroll_dice::{DiceChess, Rule};
///
/// // Nothing forbids the kings to touch.
/// let mut position = DiceChess::from_fen("8/8/8/8/8/8/1k6/K7 w - - 0 1", Rule::Pass)?;
/// position.play_uci("a1b2")?;
/// assert_eq!(position.outcome().map(|outcome| outcome.reason), Some(Reason::KingCaptured));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(into = "Stored", try_from = "Stored")
)]
pub struct DiceChess {
    /// The side not to move has a king.
    state: State,
    rule: Rule,
}

impl DiceChess {
    /// The start of a game.
    #[must_use]
    pub fn new(rule: Rule) -> Self {
        Self { state: *rookroll_core::Chess::new().state(), rule }
    }

    /// Validates a setup. Either king may be attacked, and the side to move may have just lost its own.
    ///
    /// # Errors
    ///
    /// If the side not to move has no king, or as [`State::from_setup`].
    pub fn from_setup(setup: &Setup, rule: Rule) -> Result<Self, SetupError> {
        setup.board.king(!setup.turn).ok_or(SetupError::MissingKing { color: !setup.turn })?;
        Ok(Self { state: State::from_setup(setup)?, rule })
    }

    /// Reads a FEN.
    ///
    /// # Errors
    ///
    /// If the text is no FEN, or as [`from_setup`](Self::from_setup).
    pub fn from_fen(fen: &str, rule: Rule) -> Result<Self, FenError> {
        Ok(Self::from_setup(&fen.parse()?, rule)?)
    }

    /// What happens when a roll has no move.
    #[must_use]
    #[inline(always)]
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The same position under another rule.
    #[must_use]
    #[inline]
    pub fn with_rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    /// Whether the side to move has lost its king, and so the game.
    #[must_use]
    #[inline(always)]
    pub fn is_king_captured(&self) -> bool {
        self.board().pieces(self.turn(), Role::King).is_empty()
    }

    /// Whether only the kings are left, and they do not touch.
    #[must_use]
    #[inline(always)]
    pub fn is_bare_kings(&self) -> bool {
        let kings = self.board().by_role(Role::King);
        kings == self.board().occupied()
            && kings.several()
            && kings.first().is_some_and(|king| (attacks::king(king) & kings).is_empty())
    }
}

impl Position for DiceChess {
    type Error = DiceError;

    #[inline(always)]
    fn state(&self) -> &State {
        &self.state
    }

    fn legal_moves(&self) -> MoveList {
        let mut moves = MoveList::new();
        if !self.is_king_captured() {
            self.generate_all(Portable, &mut moves);
            if !self.passing_faces().is_empty() {
                moves.push(Move::PASS);
            }
        }
        moves
    }

    #[inline]
    fn check_move(&self, mv: Move) -> Result<(), DiceError> {
        if self.is_king_captured() {
            Err(DiceError::GameOver)
        } else if mv.is_pass() && self.passing_faces().is_empty() {
            Err(DiceError::CannotPass)
        } else {
            Ok(self.state.check_geometry(mv)?)
        }
    }

    #[inline(always)]
    fn after_unchecked(&self, mv: Move) -> Self {
        Self { state: self.state.after(mv), rule: self.rule }
    }

    #[inline(always)]
    fn after_shift(&self, cpu: impl Cpu, piece: Piece, from: Square, to: Square) -> Option<Self> {
        Some(Self { state: self.state.after_shift(cpu, piece, from, to)?, rule: self.rule })
    }

    #[inline]
    fn is_check(&self) -> bool {
        false
    }

    /// Repetition is no draw, because passes repeat positions by accident.
    fn outcome_after(&self, _repetitions: usize) -> Option<Outcome> {
        let is_stuck = |position: &Self| position.live_faces() == Faces::NONE;
        if self.is_king_captured() {
            Some(Outcome::win(!self.turn(), Reason::KingCaptured))
        } else if self.halfmove_clock() >= 150 {
            Some(Outcome::draw(Reason::SeventyFiveMoves))
        } else {
            (is_stuck(self) && is_stuck(&self.after_unchecked(Move::PASS))).then_some(Outcome::draw(Reason::NoMoves))
        }
    }

    #[inline(always)]
    fn claimable_draw_after(&self, _repetitions: usize) -> Option<Reason> {
        if self.halfmove_clock() >= 100 && !self.is_king_captured() {
            Some(Reason::FiftyMoves)
        } else {
            self.is_bare_kings().then_some(Reason::BareKings)
        }
    }
}

impl From<DiceChess> for Setup {
    fn from(position: DiceChess) -> Self {
        position.to_setup()
    }
}

impl fmt::Display for DiceChess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_setup().fmt(f)
    }
}

impl fmt::Debug for DiceChess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "DiceChess({self}, {})", self.rule)
    }
}

#[cfg(feature = "serde")]
#[derive(serde::Serialize, serde::Deserialize)]
struct Stored {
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
