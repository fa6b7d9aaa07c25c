//! A position of Dice Chess, and how its game ends.

use core::fmt;

use rookroll_core::cpu::Portable;
use rookroll_core::{Move, MoveList, Outcome, Position, Reason, Role, Setup, State, UciMove, attacks};

use crate::three::{self, Passed};
use crate::{Dice, DiceError, Face, Rule, two};

/// A position of Dice Chess under one [`Rule`]. It displays as FEN.
///
/// Before the roll, a move is legal if some roll allows it. With three dice no move is, since the roll decides when the
/// turn ends. [`with_dice`](Self::with_dice) gives the position after the roll, whose legal moves are those that may
/// come next.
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
    serde(into = "crate::setup::Stored", try_from = "crate::setup::Stored")
)]
pub struct DiceChess {
    /// The side not to move has a king. With three dice, its en passant square is the first that a pawn attacks.
    pub(crate) state: State,
    pub(crate) rule: Rule,
    pub(crate) unspent: Dice,
    /// Empty but with three dice.
    pub(crate) passed: Passed,
    /// As [`Setup::must_capture_king`].
    pub(crate) must_capture_king: bool,
}

impl DiceChess {
    /// The start of a game.
    #[must_use]
    pub fn new(rule: Rule) -> Self {
        Self::unrolled(*rookroll_core::Chess::new().state(), rule)
    }

    #[inline(always)]
    pub(crate) fn unrolled(state: State, rule: Rule) -> Self {
        Self { state, rule, unspent: Dice::NONE, passed: Passed::NONE, must_capture_king: false }
    }

    /// Which game is played.
    #[must_use]
    #[inline(always)]
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The dice that are rolled and not yet spent.
    #[must_use]
    #[inline(always)]
    pub fn unspent(&self) -> Dice {
        self.unspent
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

    /// As [`after_unchecked`](Position::after_unchecked) for an inner loop that knows the rule to have one die.
    #[must_use]
    #[inline(always)]
    pub fn after_one_die(&self, mv: Move) -> Self {
        debug_assert!(self.rule.dice() == 1);
        Self::unrolled(self.state.after(mv), self.rule)
    }

    /// Whether the rule has one die, and it is not rolled.
    #[inline(always)]
    pub(crate) fn is_plain(&self) -> bool {
        self.rule.dice() == 1 && self.unspent.is_empty()
    }

    #[inline(always)]
    pub(crate) fn captures_king(&self, mv: Move) -> bool {
        !mv.is_pass() && self.board().pieces(!self.turn(), Role::King).contains(mv.to())
    }

    #[inline(never)]
    fn after_several_dice(self, mv: Move) -> Self {
        match self.rule {
            Rule::Two => Self::unrolled(self.state.after(mv).without_illegal_en_passant(), self.rule),
            _ => three::after(&self, mv),
        }
    }

    #[inline(never)]
    fn check_with_dice(self, mv: Move) -> Result<(), DiceError> {
        match self.rule {
            Rule::Two => two::check_move(&self, mv),
            Rule::Three => three::check_move(&self, mv),
            _ => self.unspent.iter().try_for_each(|face| self.without_dice().check_one_die(&[face], mv)),
        }
    }

    fn is_stuck(&self) -> bool {
        self.live_faces_of_one_die().is_empty()
    }

    /// Draws are judged between turns.
    #[inline(always)]
    fn may_be_drawn(&self) -> bool {
        self.rule != Rule::Three || self.unspent.is_empty()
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
        match self.rule {
            _ if self.is_king_captured() => {}
            Rule::Two => return two::legal_moves(self),
            Rule::Three => return three::legal_moves(self),
            _ if self.is_within_turn() => {
                self.unspent.iter().for_each(|face| self.list_choices(Portable, face, &mut moves));
            }
            _ => {
                self.generate_all(Portable, &mut moves);
                if !self.passing_faces().is_empty() {
                    moves.push(Move::PASS);
                }
            }
        }
        moves
    }

    #[inline]
    fn check_move(&self, mv: Move) -> Result<(), DiceError> {
        if self.is_king_captured() {
            Err(DiceError::GameOver)
        } else if !self.is_plain() {
            self.check_with_dice(mv)
        } else if mv.is_pass() && self.passing_faces().is_empty() {
            Err(DiceError::CannotPass)
        } else {
            Ok(self.state.check_geometry(mv)?)
        }
    }

    #[inline(always)]
    fn after_unchecked(&self, mv: Move) -> Self {
        if self.rule.dice() == 1 { self.after_one_die(mv) } else { self.after_several_dice(mv) }
    }

    /// Only the game with two dice has check.
    #[inline]
    fn is_check(&self) -> bool {
        self.rule == Rule::Two && two::is_check(self)
    }

    /// Repetition is no draw, because passes repeat positions by accident.
    fn outcome_after(&self, _repetitions: usize) -> Option<Outcome> {
        if self.is_king_captured() {
            return Some(Outcome::win(!self.turn(), Reason::KingCaptured));
        }
        if self.rule == Rule::Two {
            return two::outcome(self);
        }
        if !self.may_be_drawn() {
            return None;
        }
        if self.halfmove_clock() >= 150 {
            return Some(Outcome::draw(Reason::SeventyFiveMoves));
        }
        let is_deadlock = self.is_stuck() && Self::unrolled(self.state.after(Move::PASS), self.rule).is_stuck();
        is_deadlock.then_some(Outcome::draw(Reason::NoMoves))
    }

    #[inline(always)]
    fn claimable_draw_after(&self, _repetitions: usize) -> Option<Reason> {
        if self.halfmove_clock() >= 100 && !self.is_king_captured() && self.may_be_drawn() {
            Some(Reason::FiftyMoves)
        } else {
            (self.is_bare_kings() && self.rule.dice() == 1).then_some(Reason::BareKings)
        }
    }

    #[inline]
    fn is_rival(&self, mv: Move) -> bool {
        self.rule != Rule::Two || self.without_dice().is_legal(mv)
    }

    #[inline]
    fn awaits_roll(&self) -> bool {
        self.unspent.is_empty() && !self.is_king_captured()
    }

    #[inline(always)]
    fn is_within_turn(&self) -> bool {
        !self.unspent.is_empty()
    }

    fn with_unspent(&self, roles: &[Role]) -> Option<Self> {
        let dice = roles.iter().try_fold(Dice::NONE, |dice, &role| dice.with(Face::from(role)))?;
        self.with_dice(dice).ok()
    }

    /// It also covers the unspent dice, and every right to capture en passant.
    #[inline(always)]
    fn key(&self) -> u64 {
        let turn = u64::from(self.unspent.bits()) | u64::from(self.must_capture_king) << 15;
        let stirred = (turn | u64::from(self.passed.bits()) << 16).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.state.key() ^ stirred ^ stirred >> 32
    }

    #[inline]
    fn to_setup(&self) -> Setup {
        if self.is_plain() { self.state.to_setup() } else { self.to_setup_with_dice() }
    }

    /// With several dice, a pawn that takes the king on the last rank need not name its promotion.
    #[inline]
    fn resolve(&self, uci: UciMove) -> Result<Move, DiceError> {
        let mv = if self.rule.dice() == 1 { self.state.interpret(uci)? } else { self.interpret(uci)? };
        self.check_move(mv).map(|()| mv)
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
