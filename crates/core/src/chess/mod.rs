//! The rules of chess.

mod children;
mod exposed;
mod generate;
pub mod replay;
mod safety;
mod winnable;

use core::{fmt, str::FromStr};

use crate::cpu::{Cpu, Portable, Task, dispatch};
use crate::movegen::{Any, Count, Sink};
use crate::{Bitboard, Color, FenError, IllegalMove, Move, MoveList, Outcome, Position, Reason, Role};
use crate::{Setup, SetupError, Square, State};

/// A position of chess or Chess960. It parses from and displays as FEN; most of its methods are in [`Position`].
///
/// ```
/// use rookroll_core::{Chess, Color, Position};
///
/// let mut position: Chess = "6k1/5ppp/8/8/8/8/8/R3K3 w Q - 0 1".parse()?;
/// position.play_uci("a1a8")?;
/// assert_eq!(position.outcome().and_then(|outcome| outcome.winner), Some(Color::White));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Chess {
    /// Each side has a king, the side not to move is not in check, and an en passant square has a legal capture.
    state: State,
}

impl Chess {
    /// The start of a game.
    #[must_use]
    pub fn new() -> Self {
        Self::from_valid_setup(&Setup::START)
    }

    /// The Chess960 start with this number, from 0 to 959.
    #[must_use]
    pub fn chess960(number: u16) -> Option<Self> {
        Setup::chess960(number).map(|setup| Self::from_valid_setup(&setup))
    }

    /// Validates a setup. Any material is accepted, and so are checks that no game could lead to.
    ///
    /// # Errors
    ///
    /// If a king is missing, the side not to move is in check, or as [`State::from_setup`].
    #[inline]
    pub fn from_setup(setup: &Setup) -> Result<Self, SetupError> {
        if let Some(color) = Color::ALL.into_iter().find(|&color| setup.board.king(color).is_none()) {
            return Err(SetupError::MissingKing { color });
        }
        let mut position = Self { state: State::from_setup(setup)? };
        if setup.board.attackers(position.king(!setup.turn), setup.turn).any() {
            return Err(SetupError::OpponentInCheck { color: !setup.turn });
        }
        position.drop_illegal_en_passant();
        Ok(position)
    }

    pub(crate) fn from_valid_setup(setup: &Setup) -> Self {
        Self { state: State::from_valid_setup(setup) }
    }

    /// Where that side's king stands.
    #[must_use]
    #[inline(always)]
    pub fn king(&self, color: Color) -> Square {
        self.board().pieces(color, Role::King).first_or_a1()
    }

    /// The pieces that give check.
    #[must_use]
    #[inline]
    pub fn checkers(&self) -> Bitboard {
        self.board().attackers(self.king(self.turn()), !self.turn())
    }

    /// How many legal moves there are. It is faster than listing them.
    #[must_use]
    #[inline]
    pub fn count_legal_moves(&self) -> usize {
        self.feed::<Count>(Bitboard::FULL).0
    }

    /// Whether there is a legal move.
    #[must_use]
    pub fn has_legal_move(&self) -> bool {
        // It looks up too few attacks to gain from the large tables, which are seldom in the cache.
        let mut any = Any::default();
        self.generate(Portable, Bitboard::FULL, &mut any);
        any.0 != 0
    }

    /// The legal captures, en passant included.
    #[must_use]
    #[inline]
    pub fn legal_captures(&self) -> MoveList {
        self.feed(self.board().by_color(!self.turn()))
    }

    /// Whether the side to move is mated.
    #[must_use]
    #[inline]
    pub fn is_checkmate(&self) -> bool {
        self.is_check() && !self.has_legal_move()
    }

    /// Whether the side to move has no move and is not in check.
    #[must_use]
    #[inline]
    pub fn is_stalemate(&self) -> bool {
        !self.is_check() && !self.has_legal_move()
    }

    /// Whether neither side could mate: bare kings, one minor piece in all, or only bishops on one colour.
    #[must_use]
    #[inline(always)]
    pub fn is_insufficient_material(&self) -> bool {
        let board = self.board();
        let men = board.occupied() - board.by_role(Role::King);
        let bishops = board.by_role(Role::Bishop);
        (men == board.by_role(Role::Knight) && !men.several())
            || men == bishops && ((bishops & Bitboard::LIGHT).is_empty() || (bishops - Bitboard::LIGHT).is_empty())
    }

    /// How the game ends if the side to move runs out of time: it loses, but draws if the opponent
    /// [cannot mate](Self::can_mate).
    #[must_use]
    pub fn outcome_on_timeout(&self) -> Outcome {
        self.outcome_against(self.turn(), Reason::Timeout)
    }

    /// The position with the other side to move, as analysis and engines use it, or `None` when in check.
    #[must_use]
    #[inline]
    pub fn after_null_move(&self) -> Option<Self> {
        (!self.is_check()).then(|| self.after_unchecked(Move::PASS))
    }

    #[inline(always)]
    fn feed<S: Sink + Default + Clone>(&self, targets: Bitboard) -> S {
        struct Feed<'a, S>(&'a Chess, Bitboard, &'a mut S);

        impl<S: Sink> Task for Feed<'_, S> {
            type Output = ();

            #[inline(always)]
            fn run<C: Cpu>(self, cpu: C) {
                self.0.generate(cpu, self.1, self.2);
            }
        }

        let mut sink = S::default();
        dispatch(Feed(self, targets, &mut sink));
        // The compiler cannot fill the caller's list in place, and a clone copies less of it than a move.
        sink.clone()
    }

    #[inline(always)]
    pub(crate) fn after_by(&self, us: Color, mv: Move) -> Self {
        let mut next = Self { state: self.state.after_by(us, mv) };
        next.drop_illegal_en_passant();
        next
    }

    #[inline(always)]
    fn drop_illegal_en_passant(&mut self) {
        if let Some(target) = self.state.en_passant
            && safety::en_passant_capturers(self.state.board, self.state.turn, target).is_empty()
        {
            self.state.barred_en_passant.0 = self.state.en_passant.take();
        }
    }
}

impl Position for Chess {
    type Error = IllegalMove;

    #[inline(always)]
    fn state(&self) -> &State {
        &self.state
    }

    #[inline(always)]
    fn legal_moves(&self) -> MoveList {
        self.feed(Bitboard::FULL)
    }

    #[inline(always)]
    fn check_move(&self, mv: Move) -> Result<(), IllegalMove> {
        self.state.check_geometry(mv)?;
        self.check_king_safety(mv)
    }

    #[inline(always)]
    fn after_unchecked(&self, mv: Move) -> Self {
        self.after_by(self.turn(), mv)
    }

    #[inline]
    fn is_check(&self) -> bool {
        self.checkers().any()
    }

    fn can_win(&self, color: Color) -> bool {
        self.can_mate(color)
    }

    fn outcome_after(&self, repetitions: usize) -> Option<Outcome> {
        let reason = match self.has_legal_move() {
            false if self.is_check() => return Some(Outcome::win(!self.turn(), Reason::Checkmate)),
            false => Reason::Stalemate,
            true if self.is_insufficient_material() => Reason::InsufficientMaterial,
            true if self.halfmove_clock() >= 150 => Reason::SeventyFiveMoves,
            true if repetitions >= 5 => Reason::FivefoldRepetition,
            true => return None,
        };
        Some(Outcome::draw(reason))
    }

    fn claimable_draw_after(&self, repetitions: usize) -> Option<Reason> {
        let reason = if repetitions >= 3 {
            Reason::ThreefoldRepetition
        } else if self.halfmove_clock() >= 100 {
            Reason::FiftyMoves
        } else {
            return None;
        };
        self.has_legal_move().then_some(reason)
    }
}

impl Default for Chess {
    fn default() -> Self {
        Self::new()
    }
}

impl TryFrom<Setup> for Chess {
    type Error = SetupError;

    fn try_from(setup: Setup) -> Result<Self, SetupError> {
        Self::from_setup(&setup)
    }
}

impl From<Chess> for Setup {
    fn from(position: Chess) -> Self {
        position.to_setup()
    }
}

impl FromStr for Chess {
    type Err = FenError;

    fn from_str(fen: &str) -> Result<Self, FenError> {
        Ok(Self::from_setup(&fen.parse()?)?)
    }
}

impl fmt::Display for Chess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_setup().fmt(f)
    }
}

impl fmt::Debug for Chess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}({self})", if self.is_chess960() { "Chess960" } else { "Chess" })
    }
}
