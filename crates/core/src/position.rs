//! The seam between the games.

use core::fmt::{Debug, Display};

use crate::{
    Bitboard, Board, Color, IllegalMove, Move, MoveList, Outcome, Reason, Role, Setup, Square, State, UciMove,
};

/// A valid position of some game: [`Chess`](crate::Chess) here, or Dice Chess in `rookroll-dice`. It displays as FEN.
///
/// History, notation and pictures are written once against this trait. You may implement it for a variant of your own:
/// any method that a later release adds will have a default.
///
/// ```
/// use rookroll_core::{Chess, Position};
///
/// fn captures(position: &impl Position) -> usize {
///     position.legal_moves().iter().filter(|&&mv| position.captured(mv).is_some()).count()
/// }
///
/// let position: Chess = "4k3/8/8/3p1n2/4P3/8/8/4K3 w - -".parse()?;
/// assert_eq!(captures(&position), 2);
/// # Ok::<(), rookroll_core::FenError>(())
/// ```
pub trait Position: Copy + Eq + Debug + Display + Send + Sync + 'static {
    /// Why this game refuses a move.
    type Error: core::error::Error + From<IllegalMove> + Clone + Send + Sync + 'static;

    /// The part that all games share.
    fn state(&self) -> &State;

    /// Every move that can be played, each once. In Dice Chess before the roll, that is every choice that some roll
    /// allows; with three dice, the roll must come first.
    #[must_use]
    fn legal_moves(&self) -> MoveList;

    /// Checks that a move is among the [`legal_moves`](Self::legal_moves), without listing them.
    ///
    /// # Errors
    ///
    /// If it is not, with the reason.
    fn check_move(&self, mv: Move) -> Result<(), Self::Error>;

    /// The position after a move that is known to be legal. Any other move gives nonsense.
    #[must_use]
    fn after_unchecked(&self, mv: Move) -> Self;

    /// Whether the side to move is in check. A game without check says no.
    #[must_use]
    fn is_check(&self) -> bool;

    /// How the game has ended by itself, if this position stands for the `repetitions`th time.
    #[must_use]
    fn outcome_after(&self, repetitions: usize) -> Option<Outcome>;

    /// The draw that a player may claim, if this position stands for the `repetitions`th time.
    #[must_use]
    fn claimable_draw_after(&self, repetitions: usize) -> Option<Reason>;

    /// How the game has ended, judged by this position alone. A `Game` also knows repetitions.
    #[must_use]
    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        self.outcome_after(1)
    }

    /// Whether that side may still win on the board. It is `false` only where that is proved, as by
    /// [`Chess::can_mate`](crate::Chess::can_mate). A game without such a proof says yes.
    #[must_use]
    fn can_win(&self, _color: Color) -> bool {
        true
    }

    /// Whether it is proved that neither side [can win](Self::can_win), which draws a game in play.
    /// [`outcome`](Self::outcome) does not ask, as it must be cheap.
    #[must_use]
    #[doc(alias = "dead_position")]
    fn is_dead(&self) -> bool {
        !self.can_win(Color::White) && !self.can_win(Color::Black)
    }

    /// How the game ends if that side resigns or runs out of time: it loses, but draws if the opponent
    /// [cannot win](Self::can_win).
    #[must_use]
    fn outcome_against(&self, loser: Color, reason: Reason) -> Outcome {
        Outcome { winner: self.can_win(!loser).then_some(!loser), reason }
    }

    /// Whether the next thing to happen is a roll of the dice. A game without dice says no.
    #[must_use]
    #[inline]
    fn awaits_roll(&self) -> bool {
        false
    }

    /// Whether dice are rolled and their turn is not over. After a move, it means that the same side moves again.
    #[must_use]
    #[inline]
    fn is_within_turn(&self) -> bool {
        false
    }

    /// The position once dice that show these pieces are rolled, or `None` if that cannot happen here. A stored `Game`
    /// is read through this.
    #[must_use]
    fn with_unspent(&self, _dice: &[Role]) -> Option<Self> {
        None
    }

    /// The pieces.
    #[must_use]
    #[inline(always)]
    fn board(&self) -> &Board {
        &self.state().board
    }

    /// The side to move. With three dice a side moves several times running, so ask this and never count plies.
    #[must_use]
    #[inline(always)]
    fn turn(&self) -> Color {
        self.state().turn
    }

    /// The rooks of both sides that still have the right to castle.
    #[must_use]
    #[inline(always)]
    fn castling_rooks(&self) -> Bitboard {
        self.state().castling_rooks
    }

    /// Where a pawn would land if it captured en passant. It is set only if that capture can be played.
    #[must_use]
    #[inline(always)]
    fn en_passant(&self) -> Option<Square> {
        self.state().en_passant
    }

    /// The moves of either side since the last capture or pawn move.
    #[must_use]
    #[inline(always)]
    fn halfmove_clock(&self) -> u32 {
        self.state().halfmove_clock
    }

    /// The number of the move, from 1. It rises after each turn of Black's.
    #[must_use]
    #[inline(always)]
    fn fullmove_number(&self) -> u32 {
        self.state().fullmove_number
    }

    /// Whether castling is written in UCI as the king taking its rook.
    #[must_use]
    #[inline(always)]
    fn is_chess960(&self) -> bool {
        self.state().chess960
    }

    /// A hash of what makes positions repeat: the pieces, the side to move, castling rights and en passant. It is kept
    /// up to date move by move.
    ///
    /// Its values may change between releases, so do not store them. Those of
    /// [`Chess::polyglot_key`](crate::Chess::polyglot_key) never do.
    #[must_use]
    #[doc(alias("zobrist", "hash"))]
    #[inline(always)]
    fn key(&self) -> u64 {
        self.state().key()
    }

    /// The same position, open to editing.
    #[must_use]
    #[inline]
    fn to_setup(&self) -> Setup {
        self.state().to_setup()
    }

    /// What a legal move captures.
    #[must_use]
    #[inline(always)]
    fn captured(&self, mv: Move) -> Option<Role> {
        if self.board().by_color(!self.turn()).contains(mv.to()) && !mv.is_pass() {
            Some(self.board().role_of_occupant(mv.to()))
        } else {
            mv.is_en_passant().then_some(Role::Pawn)
        }
    }

    /// Whether a legal move captures, en passant included.
    #[must_use]
    #[inline(always)]
    fn is_capture(&self, mv: Move) -> bool {
        self.captured(mv).is_some()
    }

    /// Whether a legal move resets the halfmove clock: a capture or a pawn move.
    #[must_use]
    #[inline(always)]
    fn is_zeroing(&self, mv: Move) -> bool {
        mv.role() == Role::Pawn && !mv.is_pass() || self.is_capture(mv)
    }

    /// Whether a legal move puts the opponent in check.
    #[must_use]
    #[inline]
    fn gives_check(&self, mv: Move) -> bool {
        self.after_unchecked(mv).is_check()
    }

    /// Whether a move can be played.
    #[must_use]
    #[inline(always)]
    fn is_legal(&self, mv: Move) -> bool {
        self.check_move(mv).is_ok()
    }

    /// Whether a move that goes the way its piece does must be told apart in SAN from another to the same square. It
    /// must if it is legal, but the dice have no say in that.
    #[must_use]
    #[inline(always)]
    fn is_rival(&self, mv: Move) -> bool {
        self.is_legal(mv)
    }

    /// The position after a move.
    ///
    /// # Errors
    ///
    /// If the move is illegal, with the reason.
    #[inline]
    fn after(&self, mv: Move) -> Result<Self, Self::Error> {
        self.check_move(mv).map(|()| self.after_unchecked(mv))
    }

    /// Plays a move.
    ///
    /// # Errors
    ///
    /// If the move is illegal, with the reason. The position is then unchanged.
    #[inline]
    fn play(&mut self, mv: Move) -> Result<(), Self::Error> {
        self.after(mv).map(|next| *self = next)
    }

    /// Plays a move that is known to be legal. Any other move gives nonsense.
    #[inline]
    fn play_unchecked(&mut self, mv: Move) {
        *self = self.after_unchecked(mv);
    }

    /// The legal move that two squares mean.
    ///
    /// # Errors
    ///
    /// If there is none, with the reason.
    #[inline]
    fn resolve(&self, uci: UciMove) -> Result<Move, Self::Error> {
        let mv = self.state().interpret(uci)?;
        self.check_move(mv).map(|()| mv)
    }

    /// The legal move that a text such as `e2e4` means.
    ///
    /// # Errors
    ///
    /// If the text is no move, or the move is illegal.
    #[inline]
    fn parse_uci(&self, text: &str) -> Result<Move, Self::Error> {
        self.resolve(text.parse().map_err(IllegalMove::Syntax)?)
    }

    /// Plays the move that a text such as `e2e4` means, and returns it.
    ///
    /// # Errors
    ///
    /// As [`parse_uci`](Self::parse_uci). The position is then unchanged.
    #[inline]
    fn play_uci(&mut self, text: &str) -> Result<Move, Self::Error> {
        self.parse_uci(text).inspect(|&mv| *self = self.after_unchecked(mv))
    }

    /// A move in UCI form.
    #[must_use]
    #[inline]
    fn uci(&self, mv: Move) -> UciMove {
        self.state().uci(mv)
    }
}
