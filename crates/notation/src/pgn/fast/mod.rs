//! The fast path. It takes a token only if there is nothing to say about it, and leaves any other, untouched, to the
//! lenient path.
//!
//! `step` takes one such token of either game. `chess` and `dice` are the loops round it, which take the commonest
//! ones themselves.

mod chess;
#[cfg(feature = "dice")]
mod dice;
mod moves;
mod step;

use rookroll_core::cpu::{self, Portable};

use super::frame::Frame;
use super::header::Header;
use super::movetext::Movetext;
use crate::{AnyPosition, Visitor, limits};
use chess::ChessLoop;

/// A visitor with its own copies of the loops over tags, and over chess on the common CPU. All the rest of the reader calls it through
/// `dyn`, and so is compiled once.
pub(crate) trait FastVisitor: Visitor {
    fn read_header<'a>(&mut self, frame: &mut Frame<'a>) -> Header<'a>;

    fn play_chess(&mut self, text: &[u8], at: usize, game: &mut Movetext<'_, '_>);

    fn as_dyn(&mut self) -> &mut dyn Visitor;
}

impl<V: Visitor> FastVisitor for V {
    fn read_header<'a>(&mut self, frame: &mut Frame<'a>) -> Header<'a> {
        Header::read(frame, self)
    }

    fn play_chess(&mut self, text: &[u8], at: usize, game: &mut Movetext<'_, '_>) {
        match cpu::common() {
            Some(cpu) => ChessLoop::run(cpu, text, at, game, self),
            None => play_chess_portably(text, at, game, self),
        }
    }

    #[inline(always)]
    fn as_dyn(&mut self) -> &mut dyn Visitor {
        self
    }
}

#[inline(never)]
fn play_chess_portably(text: &[u8], at: usize, game: &mut Movetext<'_, '_>, visitor: &mut dyn FastVisitor) {
    ChessLoop::run(Portable, text, at, game, visitor);
}

/// Plays the tokens that come next, up to one that it leaves, or until the visitor wants no more.
pub(super) fn play(game: &mut Movetext<'_, '_>, frame: &mut Frame<'_>, visitor: &mut dyn FastVisitor) {
    let moves = game.moves();
    let depth = game.line.depth();
    let at = frame.lexer.at;
    // No move is shorter than two bytes, so the end of this text keeps both limits.
    let limit = (game.start + limits::GAME_BYTES).min(at + 2 * (limits::MOVES - moves));
    let text = &frame.lexer.text[..frame.lexer.text.len().min(limit)];
    match game.line.position() {
        AnyPosition::Chess(_) => visitor.play_chess(text, at, game),
        #[cfg(feature = "dice")]
        AnyPosition::Dice(_) => {
            crate::scan::dispatch(dice::DiceLoop { text, at, game, visitor });
        }
    }
    frame.is_ascii &= game.is_ascii;
    frame.depth = frame.depth + game.line.depth() - depth;
    frame.pass(game.last().end.max(frame.end), game.moves() - moves);
}
