//! SAN as methods of positions and games.

use rookroll_core::{Color, Game, GameError, Move, Position};

use super::{San, SanError, parse};

/// SAN for any [`Position`].
///
/// ```
/// use rookroll_core::Chess;
/// use rookroll_notation::PositionSan;
///
/// let mut position = Chess::new();
/// let moves = [position.play_san("e4")?, position.play_san("c5")?, position.play_san("Nf3")?];
/// assert_eq!(Chess::new().line_as_san(moves)?, "1. e4 c5 2. Nf3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait PositionSan: Position {
    /// The legal move that a text such as `Nf3` means.
    ///
    /// # Errors
    ///
    /// As [`san::parse`](parse).
    fn parse_san(&self, text: &str) -> Result<Move, SanError<Self::Error>> {
        parse(self, text)
    }

    /// Plays the move that a text such as `Nf3` means, and returns it.
    ///
    /// # Errors
    ///
    /// As [`san::parse`](parse). The position is then unchanged.
    #[doc(alias = "push_san")]
    fn play_san(&mut self, text: &str) -> Result<Move, SanError<Self::Error>> {
        parse(self, text).inspect(|&mv| *self = self.after_unchecked(mv))
    }

    /// A legal move in SAN.
    #[must_use]
    fn san(&self, mv: Move) -> San {
        San::new(self, mv)
    }

    /// A line of moves from here in SAN, with their numbers: `12... Nf6 13. e5`. In chess, a null move is `--`.
    ///
    /// # Errors
    ///
    /// If a move is illegal.
    #[doc(alias = "variation_san")]
    fn line_as_san(&self, moves: impl IntoIterator<Item = Move>) -> Result<String, Self::Error> {
        let mut position = *self;
        let mut words = Vec::new();
        for mv in moves {
            // In Dice Chess a pass is a move like any other, which the rules may refuse.
            let is_dice = position.awaits_roll() || position.is_within_turn();
            let has_king = position.board().king(position.turn()).is_some();
            let is_null_move = mv.is_pass() && !is_dice && has_king && !position.is_check();
            if !is_null_move {
                position.check_move(mv)?;
            }
            if (position.turn() == Color::White && !position.is_within_turn()) || words.is_empty() {
                words.push(format!("{}{}", position.fullmove_number(), position.turn().pick(".", "...")));
            }
            words.push(position.san(mv).to_string());
            position = position.after_unchecked(mv);
        }
        Ok(words.join(" "))
    }
}

impl<P: Position> PositionSan for P {}

/// SAN for a [`Game`].
///
/// ```
/// use rookroll_core::{Chess, Game};
/// use rookroll_notation::GameSan;
///
/// let mut game = Game::new(Chess::new());
/// for san in ["f3", "e5", "g4", "Qh4#"] {
///     game.play_san(san)?;
/// }
/// assert_eq!(game.play_san("a3").unwrap_err().to_string(), "the game is over: Black wins by checkmate");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait GameSan<P: Position> {
    /// Plays the move that a text such as `Nf3` means, and returns it.
    ///
    /// # Errors
    ///
    /// If the game is over, or as [`san::parse`](parse). The game is then unchanged.
    #[doc(alias = "push_san")]
    fn play_san(&mut self, text: &str) -> Result<Move, GameError<SanError<P::Error>>>;
}

impl<P: Position> GameSan<P> for Game<P> {
    fn play_san(&mut self, text: &str) -> Result<Move, GameError<SanError<P::Error>>> {
        if let Some(outcome) = self.outcome() {
            return Err(GameError::Over(outcome));
        }
        let mv = parse(self.position(), text)?;
        self.play_on(mv).map_err(SanError::Illegal)?;
        Ok(mv)
    }
}
