//! A game in progress, with its history.

use alloc::{vec, vec::Vec};
use core::fmt;

use crate::{Chess, Color, Move, Outcome, Position, Reason};

/// A game from its first position on: it knows repetitions, can undo, and ends.
///
/// With serde it is stored as a format `version`, its `start`, its `moves` in UCI form (after any dice, as in `PNB e2e4`), and the outcome that the
/// players `declared`, if any. Reading it checks every move.
///
/// ```
/// use rookroll_core::{Chess, Game, Reason};
///
/// let mut game = Game::new(Chess::new());
/// for uci in ["g1f3", "g8f6", "f3g1", "f6g8"].repeat(2) {
///     game.play_uci(uci)?;
/// }
/// assert_eq!(game.outcome(), None);
/// assert_eq!(game.claim_draw()?.reason, Reason::ThreefoldRepetition);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Game<P: Position = Chess> {
    /// One more than `moves`: the start, then the position after each.
    positions: Vec<P>,
    moves: Vec<Move>,
    /// The moves that followed a roll, by their index, each with the rolled position.
    rolled: Vec<(usize, P)>,
    /// An end that the players made, not the board.
    pub(crate) declared: Option<Outcome>,
}

impl<P: Position> Game<P> {
    /// A game that starts from this position.
    #[must_use]
    pub fn new(start: P) -> Self {
        Self { positions: vec![start], moves: Vec::new(), rolled: Vec::new(), declared: None }
    }

    /// A game with these moves played. Like [`play_on`](Self::play_on), it goes on past a draw.
    ///
    /// # Errors
    ///
    /// If a move is illegal.
    pub fn from_moves(start: P, moves: impl IntoIterator<Item = Move>) -> Result<Self, P::Error> {
        let mut game = Self::new(start);
        for mv in moves {
            game.play_on(mv)?;
        }
        Ok(game)
    }

    /// The first position.
    #[must_use]
    pub fn start(&self) -> &P {
        &self.positions[0]
    }

    /// The position now.
    #[must_use]
    pub fn position(&self) -> &P {
        &self.positions[self.moves.len()]
    }

    /// The start, then the position after each move.
    #[must_use]
    pub fn positions(&self) -> &[P] {
        &self.positions
    }

    /// The moves so far.
    #[must_use]
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The position in which the move with this index, from 0, was chosen: one of the [`positions`](Self::positions),
    /// with its dice if it was [played with them](Self::play_rolled).
    #[must_use]
    pub fn before(&self, index: usize) -> Option<&P> {
        match self.rolled.binary_search_by_key(&index, |&(index, _)| index) {
            Ok(found) => Some(&self.rolled[found].1),
            Err(_) => self.positions[..self.moves.len()].get(index),
        }
    }

    /// Plays a move.
    ///
    /// # Errors
    ///
    /// If the game is over or the move is illegal. The game is then unchanged.
    pub fn play(&mut self, mv: Move) -> Result<(), GameError<P::Error>> {
        self.check_open()?;
        self.play_on(mv).map_err(GameError::Illegal)
    }

    /// Plays the move that a text such as `e2e4` means, and returns it.
    ///
    /// # Errors
    ///
    /// If the game is over, the text is no move, or the move is illegal.
    pub fn play_uci(&mut self, text: &str) -> Result<Move, GameError<P::Error>> {
        self.check_open()?;
        let mv = self.position().parse_uci(text).map_err(GameError::Illegal)?;
        self.play_on(mv).map(|()| mv).map_err(GameError::Illegal)
    }

    /// Plays a move even if the game is over, as the players in a record may have done.
    ///
    /// # Errors
    ///
    /// If the move is illegal.
    pub fn play_on(&mut self, mv: Move) -> Result<(), P::Error> {
        self.position().check_move(mv).map(|()| self.play_unchecked(mv))
    }

    /// As [`play_on`](Self::play_on), in `rolled`: the position now, with any dice that have been rolled in it. The
    /// game keeps the roll with the move, and takes both back together.
    ///
    /// # Errors
    ///
    /// If the move is illegal there, or that is another position.
    pub fn play_rolled(&mut self, rolled: P, mv: Move) -> Result<(), P::Error> {
        if rolled == *self.position() {
            return self.play_on(mv);
        }
        if rolled.state() != self.position().state() || !self.position().awaits_roll() {
            return Err(crate::IllegalMove::FromAnotherPosition.into());
        }
        self.positions.push(rolled.after(mv)?);
        self.rolled.push((self.moves.len(), rolled));
        self.moves.push(mv);
        self.declared = None;
        Ok(())
    }

    /// As [`play_on`](Self::play_on), for a move that is known to be legal. Any other move gives nonsense.
    #[inline]
    pub fn play_unchecked(&mut self, mv: Move) {
        self.positions.push(self.position().after_unchecked(mv));
        self.moves.push(mv);
        self.declared = None;
    }

    /// Takes back the last move, with any resignation, agreement or claim that followed it.
    pub fn undo(&mut self) -> Option<Move> {
        self.declared = None;
        let mv = self.moves.pop()?;
        self.positions.pop();
        self.rolled.pop_if(|(index, _)| *index == self.moves.len());
        Some(mv)
    }

    /// How many times the position has stood, this time included.
    #[must_use]
    pub fn repetitions(&self) -> usize {
        let now = self.position();
        // Nothing from before the last capture or pawn move can come back. Passes do not count on the clock.
        let mut clock = now.halfmove_clock();
        let mut reach = 1;
        for mv in self.moves.iter().rev() {
            if !mv.is_pass() {
                let Some(earlier) = clock.checked_sub(1) else { break };
                clock = earlier;
            }
            reach += 1;
        }
        let same = |earlier: &&P| earlier.key() == now.key() && earlier.board() == now.board();
        // Without rolls, the sides move by turns.
        let step = if self.rolled.is_empty() { 2 } else { 1 };
        self.positions.iter().rev().take(reach).step_by(step).filter(same).count()
    }

    /// How the game ended, if it has.
    #[must_use]
    pub fn outcome(&self) -> Option<Outcome> {
        self.declared.or_else(|| self.position().outcome_after(self.repetitions()))
    }

    /// The draw that either player may claim now, if the game is not over.
    #[must_use]
    pub fn claimable_draw(&self) -> Option<Reason> {
        self.position().claimable_draw_after(self.repetitions()).filter(|_| self.outcome().is_none())
    }

    /// Ends the game with the [`claimable_draw`](Self::claimable_draw).
    ///
    /// # Errors
    ///
    /// If the game is over, or there is nothing to claim.
    pub fn claim_draw(&mut self) -> Result<Outcome, GameError<P::Error>> {
        self.check_open()?;
        self.declare(Outcome::draw(self.claimable_draw().ok_or(GameError::NoClaim)?))
    }

    /// Ends the game with that side's resignation. That is a draw if the opponent [cannot win](Position::can_win).
    ///
    /// # Errors
    ///
    /// If the game is over.
    pub fn resign(&mut self, color: Color) -> Result<Outcome, GameError<P::Error>> {
        self.declare(self.position().outcome_against(color, Reason::Resignation))
    }

    /// Ends the game with a draw by agreement.
    ///
    /// # Errors
    ///
    /// If the game is over.
    pub fn agree_draw(&mut self) -> Result<Outcome, GameError<P::Error>> {
        self.declare(Outcome::draw(Reason::Agreement))
    }

    /// Ends the game for a reason off the board, such as the clock.
    ///
    /// # Errors
    ///
    /// If the game is over.
    pub fn declare(&mut self, outcome: Outcome) -> Result<Outcome, GameError<P::Error>> {
        self.check_open()?;
        Ok(*self.declared.insert(outcome))
    }

    fn check_open(&self) -> Result<(), GameError<P::Error>> {
        self.outcome().map_or(Ok(()), |outcome| Err(GameError::Over(outcome)))
    }
}

impl<P: Position + Default> Default for Game<P> {
    fn default() -> Self {
        Self::new(P::default())
    }
}

impl<P: Position> From<P> for Game<P> {
    fn from(start: P) -> Self {
        Self::new(start)
    }
}

/// Why a [`Game`] refused something. `E` is its position's reason for refusing a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GameError<E = crate::IllegalMove> {
    /// The game has ended.
    Over(Outcome),
    /// The move is illegal.
    Illegal(E),
    /// No draw can be claimed.
    NoClaim,
}

impl<E: fmt::Display> fmt::Display for GameError<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Over(outcome) => write!(f, "the game is over: {outcome}"),
            Self::Illegal(error) => error.fmt(f),
            Self::NoClaim => f.write_str("no draw can be claimed in this position"),
        }
    }
}

impl<E: core::error::Error> core::error::Error for GameError<E> {
    fn source(&self) -> Option<&(dyn core::error::Error + 'static)> {
        if let Self::Illegal(error) = self { error.source() } else { None }
    }
}

impl<E> From<E> for GameError<E> {
    fn from(error: E) -> Self {
        Self::Illegal(error)
    }
}
