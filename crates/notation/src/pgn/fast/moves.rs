//! Plays a move in the usual spelling, if there is nothing to say about it.

use std::hint::select_unpredictable;

use rookroll_core::cpu::Cpu;
use rookroll_core::{Chess, Color, Move, Piece, Position, Role, Square};
#[cfg(feature = "dice")]
use rookroll_dice::DiceChess;

use crate::pgn::fast::tokens::{self, Written};
use crate::pgn::movetext::Movetext;
use crate::san::{PlainMove, Standard};
use crate::{AnyPosition, Visitor};

/// What the reader needs of a game beyond its [`Position`].
pub(crate) trait Rules: Position + Into<AnyPosition> {
    const HAS_ROLLS: bool;

    fn of(position: &AnyPosition) -> Option<&Self>;

    /// Whether a move that goes the way of its piece to `to`, and leads to `after`, is legal, takes no king, and gives
    /// check exactly if it says so.
    fn allows(&self, cpu: impl Cpu, piece: Piece, to: Square, after: &Self, checks: bool) -> bool;
}

impl Rules for Chess {
    const HAS_ROLLS: bool = false;

    #[inline(always)]
    fn of(position: &AnyPosition) -> Option<&Self> {
        position.chess()
    }

    #[inline(always)]
    fn allows(&self, cpu: impl Cpu, piece: Piece, to: Square, after: &Self, checks: bool) -> bool {
        let us = piece.color;
        let king = select_unpredictable(piece.role == Role::King, to, self.king(us));
        !cpu.is_attacked(after.board(), king, !us) && cpu.is_attacked(after.board(), self.king(!us), us) == checks
    }
}

#[cfg(feature = "dice")]
impl Rules for DiceChess {
    const HAS_ROLLS: bool = true;

    #[inline(always)]
    fn of(position: &AnyPosition) -> Option<&Self> {
        position.dice()
    }

    #[inline(always)]
    fn allows(&self, _: impl Cpu, _: Piece, _: Square, after: &Self, checks: bool) -> bool {
        !checks && after.board().by_role(Role::King).several()
    }
}

/// Gives where to go on, unless the move is not played or the visitor wants no more.
#[inline(always)]
pub(crate) fn play_plain<P: Rules, V: Visitor>(
    cpu: impl Cpu,
    us: Color,
    at: usize,
    written: Written<PlainMove>,
    game: &mut Movetext<'_, '_>,
    visitor: &mut V,
) -> Option<usize> {
    let plain = written.mv;
    // Strict reading must know at once whether an origin is needless and whether a check mates.
    if game.strict && (plain.names_origin() | written.checks) {
        return None;
    }
    let before = P::of(game.line.position_of(us))?;
    let piece = plain.role().of(us);
    let from = plain.origin(before.board(), us)?;
    let mv = Move::new(piece.role, from, plain.to());
    if game.draw_ahead_of(us, mv).is_some() {
        return None;
    }
    let after = before.after_shift(cpu, piece, from, plain.to())?;
    if !before.allows(cpu, piece, plain.to(), &after, written.checks) {
        return None;
    }
    advance(us, at, written.of(mv), after.into(), game, visitor)
}

/// The rarer moves are kept apart, so that the loop is compiled for plain ones alone.
#[inline(never)]
pub(crate) fn play_other<P: Rules, V: Visitor, C: Cpu>(
    cpu: C,
    text: &[u8],
    at: usize,
    game: &mut Movetext<'_, '_>,
    visitor: &mut V,
) -> Option<usize> {
    let written = tokens::any_move(text, at)?;
    let us = game.line.turn();
    cpu.enter(
        #[inline(always)]
        || {
            if let Standard::Plain(plain) = written.mv {
                return play_plain::<P, V>(cpu, us, at, written.of(plain), game, visitor);
            }
            let before = P::of(game.line.position())?;
            let mv = written.mv.resolve(before).filter(|_| !(game.strict && written.checks))?;
            let after = before.after_unchecked(mv);
            let is_sound = game.draw_ahead_of(us, mv).is_none()
                && before.allows(cpu, mv.role().of(us), mv.destination(), &after, written.checks);
            if is_sound { advance(us, at, written.of(mv), after.into(), game, visitor) } else { None }
        },
    )
}

#[inline(always)]
fn advance(
    us: Color,
    at: usize,
    written: Written<Move>,
    after: AnyPosition,
    game: &mut Movetext<'_, '_>,
    visitor: &mut impl Visitor,
) -> Option<usize> {
    game.may_be_mate = written.checks;
    game.advance(us, written.mv, at..written.end, after, visitor);
    (!game.stopped).then_some(written.next)
}
