//! Moves as text.

use pyo3::prelude::*;
use rookroll_core::{self as core, Position, Role, UciMove};
use rookroll_dice::Rule;
use rookroll_notation::{PositionSan, san};

use super::{Board, Held, Stack, lock};
use crate::errors::bad_san;
use crate::moves::{AnyMove, Move, Uci};

/// The ways in which programs write a null move.
const NULL_MOVES: [&str; 4] = ["--", "Z0", "0000", "@@@@"];

impl Stack {
    fn read_san(&self, text: &str) -> PyResult<core::Move> {
        let rules = self.rules()?;
        if NULL_MOVES.contains(&text) {
            return rules.playable(UciMove::Pass);
        }
        match self.chess() {
            Some(chess) => san::parse_forgiving(chess, text).map_err(|error| bad_san(text, error)),
            None => san::parse_forgiving(rules, text).map_err(|error| bad_san(text, error)),
        }
    }

    /// As [`read_san`](Self::read_san), for a move that is not played yet, and whose roll may be still to come.
    fn name_san(&self, text: &str) -> PyResult<core::Move> {
        if self.dice != Some(Rule::Three) {
            return self.read_san(text);
        }
        let rules = self.rules()?.for_spelling(|rules| san::parse_forgiving(rules, text).ok());
        san::parse_forgiving(&rules, text).map_err(|error| bad_san(text, error))
    }

    fn read_uci(&self, text: &str) -> PyResult<core::Move> {
        self.rules()?.playable(Move::parse(text)?)
    }

    fn form(&self, mv: core::Move) -> Uci {
        Uci(self.now.game.position().uci(mv))
    }

    fn san(&self, uci: UciMove) -> PyResult<String> {
        let (rules, mv) = self.meaning(uci)?;
        let san = rules.san(mv);
        // The mark for a king that is gone belongs to Dice Chess.
        let has_king = rules.board().king(!rules.turn()).is_some() && rules.captured(mv) != Some(Role::King);
        let is_marked = self.dice.is_some() || has_king && !mv.is_pass();
        Ok(if is_marked { san.as_str() } else { san.as_str().trim_end_matches(['+', '#']) }.to_owned())
    }
}

#[pymethods]
impl Board {
    /// The legal move that a text such as `Nf3` means. Spellings such as `0-0`, `nf3` and `g1f3` are forgiven.
    fn parse_san(slf: &Held<'_>, san: &str) -> PyResult<Uci> {
        let stack = lock(slf);
        stack.name_san(san).map(|mv| stack.form(mv))
    }

    /// Plays the move of `parse_san`, and returns it.
    fn push_san(slf: &Held<'_>, san: &str) -> PyResult<Uci> {
        let mut stack = lock(slf);
        let mv = stack.read_san(san)?;
        stack.now.game.play_unchecked(mv);
        Ok(stack.form(mv))
    }

    /// The legal move that a text such as `g1f3` means.
    fn parse_uci(slf: &Held<'_>, uci: &str) -> PyResult<Uci> {
        let stack = lock(slf);
        let uci = Move::parse(uci)?;
        let rules = stack.rules()?.for_spelling(|rules| rules.resolve(uci).ok());
        rules.playable(uci).map(|mv| stack.form(mv))
    }

    /// Plays the move of `parse_uci`, and returns it.
    fn push_uci(slf: &Held<'_>, uci: &str) -> PyResult<Uci> {
        let mut stack = lock(slf);
        let mv = stack.read_uci(uci)?;
        stack.now.game.play_unchecked(mv);
        Ok(stack.form(mv))
    }

    /// A move in standard algebraic notation.
    fn san(slf: &Held<'_>, r#move: AnyMove) -> PyResult<String> {
        lock(slf).san(r#move.uci)
    }

    /// Plays a move, and returns its `san`.
    fn san_and_push(slf: &Held<'_>, r#move: AnyMove) -> PyResult<String> {
        let mut stack = lock(slf);
        let san = stack.san(r#move.uci)?;
        stack.push(r#move).map(|()| san)
    }

    /// A move's text in UCI form. Castling is written as this board does it, or as `chess960` says.
    #[pyo3(signature = (r#move, *, chess960=None))]
    fn uci(slf: &Held<'_>, r#move: AnyMove, chess960: Option<bool>) -> String {
        let stack = lock(slf);
        let meant = stack.rules().ok().and_then(|rules| rules.state().interpret(r#move.uci).ok());
        let Some(castle) = meant.filter(|mv| mv.is_castle()) else { return r#move.uci.to_string() };
        let is_usual = !chess960.unwrap_or(stack.setup().chess960) && !stack.legal_setup().needs_chess960();
        format!("{}{}", castle.from(), if is_usual { castle.destination() } else { castle.to() })
    }
}
