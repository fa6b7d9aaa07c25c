//! A board as FEN.

use pyo3::prelude::*;
use rookroll_core::{Position, Setup};
use rookroll_dice::Rule;
use rookroll_loose::with_possible_rights;
use rookroll_notation::{Variant, fen};

use super::{Board, Held, Stack, lock};
use crate::errors::{ArgumentError, FenError, about};
use crate::rules::Rules;

impl Stack {
    /// Any pieces make a board of chess, but one of Dice Chess must be valid.
    pub(crate) fn read(text: Option<&str>, chess960: bool, dice: Option<Rule>) -> PyResult<Self> {
        let mut setup = text.map_or(Ok(Setup::EMPTY), |text| parse(text, chess960, dice))?;
        setup.chess960 = chess960;
        setup.fullmove_number = setup.fullmove_number.max(1);
        if dice.is_none() && (setup.has_unspent_dice() || setup.passed_squares().several()) {
            return Err(about::<FenError>(setup, "this position has several dice; give the board their rule"));
        }
        let stack = Self::new(setup, dice);
        if dice.is_some() && text.is_some() {
            stack.game()?;
        }
        Ok(stack)
    }

    /// The position with only the rights that can be used.
    #[inline]
    pub(super) fn legal_setup(&self) -> Setup {
        let mut setup = match self.rules() {
            Ok(Rules::Chess(chess)) => return chess.to_setup(),
            Ok(Rules::Dice(dice)) => return dice.to_setup(),
            _ => with_possible_rights(self.setup()),
        };
        let can_capture = self.rules().is_ok_and(|rules| rules.legal_moves().iter().any(|mv| mv.is_en_passant()));
        setup.en_passant = setup.en_passant.filter(|_| can_capture);
        setup
    }
}

/// An exact FEN keeps even the rights that its pieces rule out, for `status` to find.
fn parse(text: &str, chess960: bool, dice: Option<Rule>) -> PyResult<Setup> {
    let variant = if chess960 { Variant::Chess960 } else { Variant::Chess };
    let forgiven = || match dice {
        Some(Rule::Three) => fen::parse_under(text, Rule::Three),
        _ => fen::parse_forgiving(text, variant),
    };
    text.parse().or_else(|_| forgiven().map(|read| read.setup)).map_err(|error| about::<FenError>(text, error))
}

#[pymethods]
impl Board {
    /// The position as FEN.
    ///
    /// `en_passant` says when it names that square: if the capture is `"legal"`, if a pawn stands ready (`"xfen"`), or
    /// after any double step (`"fen"`). With `shredder`, the castling rights are the files of the rooks.
    #[pyo3(signature = (*, shredder=false, en_passant="legal"))]
    fn fen(slf: &Held<'_>, shredder: bool, en_passant: &str) -> PyResult<String> {
        let stack = lock(slf);
        let mut setup = stack.legal_setup();
        match en_passant {
            "legal" => {}
            "xfen" | "fen" if stack.dice == Some(Rule::Three) => {}
            "xfen" => setup.en_passant = stack.loose()?.en_passant(),
            "fen" => setup.en_passant = stack.setup().en_passant,
            _ => return Err(about::<ArgumentError>(en_passant, "en_passant is legal, xfen or fen")),
        }
        let fen = setup.to_string();
        if !shredder || setup.castling_rooks.is_empty() {
            return Ok(fen);
        }
        let mut files: Vec<char> = setup.castling_rooks.into_iter().rev().map(shredder_letter).collect();
        files.sort_by_key(char::is_ascii_lowercase);
        let rights = String::from_iter(files);
        let mut fields: Vec<&str> = fen.split(' ').collect();
        fields[2] = &rights;
        Ok(fields.join(" "))
    }

    /// Sets a position of the same game, and forgets the moves.
    fn set_fen(slf: &Held<'_>, fen: &str) -> PyResult<()> {
        let mut stack = lock(slf);
        *stack = Stack::read(Some(fen), stack.setup().chess960, stack.dice)?;
        Ok(())
    }

    /// The position's key in Polyglot books. It is the same in other programs, so it may be stored.
    fn zobrist_hash(slf: &Held<'_>) -> u64 {
        with_possible_rights(lock(slf).setup()).polyglot_key()
    }
}

fn shredder_letter(rook: rookroll_core::Square) -> char {
    let file = rook.file().to_char();
    if rook.rank() == rookroll_core::Rank::First { file.to_ascii_uppercase() } else { file }
}
