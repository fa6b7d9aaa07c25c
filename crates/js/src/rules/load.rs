//! Reading a caller's FEN.

use rookroll_core::{Bitboard, Color, FenError, Rank, Role, Setup, SetupError};
use rookroll_js::{Answer, why};
use rookroll_loose::with_possible_rights;
use rookroll_notation::{self as notation, fen};

use crate::board::AnyBoard;
use crate::fields::{Reply, Request};
use crate::rules::Variant;

/// Replies with the variant, the FEN as we write it, and its en passant square whether or not the capture is legal.
pub(crate) fn load(request: &mut Request<'_>, reply: &mut Reply) -> Answer {
    let mut variant = Variant::read(request)?;
    let text = request.text();
    let read = match variant.dice {
        Some(rule) => fen::parse_under(text, rule),
        None if variant.chess960 => fen::parse_forgiving(text, notation::Variant::Chess960),
        None => fen::parse_forgiving(text, notation::Variant::Chess),
    };
    let mut setup = read.map_err(why)?.setup;
    variant.chess960 |= setup.needs_chess960();
    setup.chess960 = variant.chess960;
    if variant.dice.is_none() {
        setup = with_possible_rights(setup);
    }

    match request.text() {
        "none" => {}
        "legal" => drop(variant.position(&setup).map_err(why)?),
        check => {
            check_fields(text, &setup, variant, check == "complete")?;
            check_pieces(&setup, variant).map_err(why)?;
        }
    }
    variant.write(reply);
    AnyBoard { setup, variant }.write(reply);
    reply.word(&setup.en_passant.map(|square| square.to_string()).unwrap_or_default());
    Ok(())
}

/// What chess.js refuses in a FEN's text, and our reader would forgive.
fn check_fields(text: &str, setup: &Setup, variant: Variant, needs_all: bool) -> Answer {
    let fields: Vec<&str> = text.split_ascii_whitespace().collect();
    let passed_rank = Rank::Sixth.relative_to(setup.turn).to_char();
    let has_stray_square = |passed: &&str| *passed != "-" && !passed.ends_with(passed_rank);
    if fields.len() < 2 {
        Err("it does not name the side to move".to_owned())
    } else if needs_all && fields.len() < 6 {
        Err(format!("a complete FEN has six fields, and this has {}", fields.len()))
    } else if fields[0].as_bytes().windows(2).any(|pair| pair.iter().all(u8::is_ascii_digit)) {
        Err("two numbers of empty squares stand side by side".to_owned())
    } else if variant.dice.is_none() && fields.get(3).is_some_and(has_stray_square) {
        Err(format!("with {} to move, an en passant square is on rank {passed_rank}", setup.turn))
    } else if setup.fullmove_number == 0 {
        Err("the move number is 0, and moves count from 1".to_owned())
    } else {
        Ok(())
    }
}

/// As in chess.js, the waiting side may be in check.
fn check_pieces(setup: &Setup, variant: Variant) -> Result<(), FenError> {
    if let Some(square) = (setup.board.by_role(Role::Pawn) & Bitboard::BACK_RANKS).first() {
        return Err(SetupError::PawnOnBackRank { square }.into());
    }
    for color in Color::ALL {
        if setup.board.pieces(color, Role::King).several() {
            return Err(SetupError::ExtraKing { color }.into());
        }
    }
    match variant.position(setup) {
        Ok(_) | Err(SetupError::OpponentInCheck { .. }) => Ok(()),
        Err(error) => Err(error.into()),
    }
}

pub(crate) fn chess960(request: &mut Request<'_>, reply: &mut Reply) -> Answer {
    let setup = request.value().ok().and_then(Setup::chess960);
    reply.value(&setup.ok_or("a Chess960 start has a number from 0 to 959")?);
    Ok(())
}
