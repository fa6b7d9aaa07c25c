//! Any one move in standard spelling, of either game.

use rookroll_core::cpu::{Cpu, Task};
use rookroll_core::{Chess, Move, Position, attacks};

use crate::pgn::movetext::Movetext;
use crate::pgn::standard::tokens;
use crate::san::Mark;
use crate::scan::dispatch;

pub(super) struct Step {
    /// The offset past the token and the white space that follows.
    pub(super) next: usize,
    /// The move, if it was one. The caller tells the visitor of it.
    pub(super) played: Option<Move>,
}

/// Plays the move at `at`. It gives `None`, and changes nothing, if there is something to say about it.
#[inline(never)]
pub(super) fn play(text: &[u8], at: usize, game: &mut Movetext<'_, '_>) -> Option<Step> {
    dispatch(Play { text, at, game })
}

struct Play<'r, 'g, 'a> {
    text: &'r [u8],
    at: usize,
    game: &'r mut Movetext<'g, 'a>,
}

impl Task for Play<'_, '_, '_> {
    type Output = Option<Step>;

    #[inline(always)]
    fn run<C: Cpu>(self, cpu: C) -> Option<Step> {
        let Self { text, at, game } = self;
        let (written, mark) = tokens::any_move(cpu, text, at)?;
        let us = game.line.turn();
        let before = game.line.position();
        let mv = written.mv.interpret(before.state())?;
        if (game.strict && written.mv.names_origin()) || game.draw_ahead_of(us, mv.is_pass()).is_some() {
            return None;
        }
        let after = match before.chess() {
            Some(chess) => after_in_chess(cpu, chess, mv, mark)?.into(),
            None => before.after(mv).ok().filter(|after| Mark::after(mv, after) == mark)?,
        };
        game.may_be_mate = false;
        game.line.set_next(after);
        game.note_move(us, mv, at..written.end);
        Some(Step { next: written.next, played: Some(mv) })
    }
}

/// The position after a move that goes the way of its piece, if it is legal and has this mark.
#[inline(always)]
fn after_in_chess(cpu: impl Cpu, before: &Chess, mv: Move, mark: Mark) -> Option<Chess> {
    let us = before.turn();
    if mv.is_pass() {
        return None;
    }
    if mv.is_castle() {
        for square in attacks::between(mv.from(), mv.destination()) | mv.from() {
            if cpu.is_attacked(before.board(), square, !us) {
                return None;
            }
        }
    }
    let after = before.after_unchecked(mv);
    if cpu.is_attacked(after.board(), after.king(us), !us) {
        return None;
    }
    let due = match cpu.is_attacked(after.board(), after.king(!us), us) {
        false => Mark::None,
        true if after.has_legal_move() => Mark::Check,
        true => Mark::Mate,
    };
    (mark == due).then_some(after)
}
