//! Listing and making moves.

use rookroll_core::{Bitboard, CastlingSide, Move, Role, Square, UciMove};
use rookroll_dice::DiceError;
use rookroll_js::{Answer, why};

use crate::board::write_fen;
use crate::fields::{Reply, Request};
use crate::rules::Rules;

pub(crate) fn list(rules: &Rules, request: &mut Request<'_>, reply: &mut Reply) -> Answer {
    let rules = rules.rolled(request)?;
    if matches!(rules, Rules::Game(position) if position.needs_roll()) {
        return Err(why(DiceError::RollFirst));
    }
    let from = Some(request.text()).filter(|name| !name.is_empty()).map(|name| name.parse::<Square>().ok());
    let role = request.text().chars().next().map(Role::from_char);
    let is_verbose = request.flag();
    let is_wanted = |mv: &Move| match mv.is_pass() {
        true => from.is_none() && role.is_none(),
        false => from.is_none_or(|from| from == Some(mv.from())) && role.is_none_or(|role| role == Some(mv.role())),
    };

    let mut ranked: Vec<u64> = Vec::with_capacity(64);
    for mv in rules.legal_moves().into_iter().filter(is_wanted) {
        let key = u64::from(rank(mv)) << 16 | u64::from(mv.to_bits());
        ranked.insert(ranked.partition_point(|&other| other < key), key);
    }
    for mv in ranked.into_iter().map(|key| Move::from_bits(key as u16)) {
        if is_verbose {
            write_step(&rules, mv, reply);
        } else {
            rules.write_san(mv, &mut reply.0);
            reply.word("");
        }
    }
    Ok(())
}

/// The order that programs written for chess.js see: by origin as in a FEN, then clockwise from the west and outwards.
/// A pawn's pushes come before its captures, and castling and a pass come last.
fn rank(mv: Move) -> u32 {
    const LAST: u32 = 1 << 20;
    match mv.castling_side() {
        Some(side) => return LAST + side as u32,
        None if mv.is_pass() => return LAST + 2,
        None => {}
    }
    let files = mv.to().file().index() as i32 - mv.from().file().index() as i32;
    let ranks = mv.to().rank().index() as i32 - mv.from().rank().index() as i32;
    let eastwards = if mv.role() == Role::Knight { files } else { files.signum() };
    let direction = match ranks.signum() {
        _ if mv.role() == Role::Pawn && files == 0 => 0,
        1 => 3 + eastwards,
        -1 => 9 - eastwards,
        _ if files > 0 => 6,
        _ => 12,
    };
    let origin = mv.from().index() as u32 ^ 56;
    let distance = u32::from(mv.from().distance(mv.to()));
    origin << 12 | (direction as u32) << 8 | distance << 4 | mv.promotion().map_or(0, |role| role.index() as u32)
}

pub(crate) fn play(rules: &Rules, request: &mut Request<'_>, reply: &mut Reply) -> Answer {
    let rules = rules.rolled(request)?;
    let mv = match request.text() {
        "squares" => by_squares(&rules, request)?,
        "strict" => by_standard_san(&rules, request.text())?,
        _ => rules.parse(request.text())?,
    };
    write_step(&rules, mv, reply);
    Ok(())
}

/// As in chess.js, a promotion that is not needed is ignored, and so a program may always ask for a queen.
fn by_squares(rules: &Rules, request: &mut Request<'_>) -> Answer<Move> {
    let from = request.value()?;
    let to = request.value()?;
    let promotes = rules.state().board().role_at(from) == Some(Role::Pawn) && Bitboard::BACK_RANKS.contains(to);
    let promotion = request.text().chars().next().and_then(Role::from_char).filter(|_| promotes);
    let castling =
        || rules.legal_moves().into_iter().find(|mv| mv.is_castle() && mv.from() == from && mv.destination() == to);
    match rules.resolve(UciMove::Move { from, to, promotion }) {
        Ok(mv) if target(rules, mv) != to => Err(format!("in castling, the king goes to {}", mv.destination())),
        Err(reason) if from != to => castling().ok_or(reason),
        resolved => resolved,
    }
}

/// Marks and the `=` of a promotion do not matter.
fn by_standard_san(rules: &Rules, text: &str) -> Answer<Move> {
    let mv = rules.parse(text)?;
    let mut san = String::new();
    rules.write_san(mv, &mut san);
    let bare = |text: &str| text.bytes().filter(|byte| !b"=+#!?".contains(byte)).collect::<Vec<_>>();
    if bare(text) == bare(&san) { Ok(mv) } else { Err(format!("this is not standard notation: the move is {san}")) }
}

fn target(rules: &Rules, mv: Move) -> Square {
    if rules.is_chess960() { mv.to() } else { mv.destination() }
}

/// The fields of a `Step` in `package/rules/move.js`.
fn write_step(rules: &Rules, mv: Move, reply: &mut Reply) {
    rules.write_san(mv, &mut reply.0);
    reply.word("");
    if mv.is_pass() {
        // This is how chess.js describes a null move.
        ["a8a8", "k", "-"].into_iter().for_each(|word| reply.word(word));
    } else {
        let board = rules.state().board();
        let victim = board.role_at(mv.to()).filter(|_| !mv.is_castle());
        for square in [mv.from(), target(rules, mv)] {
            reply.0.extend([square.file().to_char(), square.rank().to_char()]);
        }
        write_roles(&[mv.promotion()], reply);
        write_roles(&[Some(mv.role()), victim, mv.is_en_passant().then_some(Role::Pawn)], reply);
        reply.word(flags(mv, victim.is_some()));
    }
    write_fen(&rules.after(mv).to_setup(), reply);
    match is_double_step(mv).then(|| rules.state().after(mv).en_passant()).flatten() {
        Some(passed) => reply.value(&passed),
        None => reply.word(""),
    }
}

fn write_roles(roles: &[Option<Role>], reply: &mut Reply) {
    reply.0.extend(roles.iter().flatten().map(|role| role.to_char().to_ascii_lowercase()));
    reply.word("");
}

fn is_double_step(mv: Move) -> bool {
    mv.role() == Role::Pawn && mv.from().distance(mv.to()) == 2
}

fn flags(mv: Move, captures: bool) -> &'static str {
    match (mv.castling_side(), mv.promotion()) {
        (Some(CastlingSide::Kingside), _) => "k",
        (Some(CastlingSide::Queenside), _) => "q",
        (None, Some(_)) if captures => "cp",
        (None, Some(_)) => "np",
        _ if captures => "c",
        _ if mv.is_en_passant() => "e",
        _ if is_double_step(mv) => "b",
        _ => "n",
    }
}
