//! One token in standard spelling, of either game. Each function gives `None`, and changes nothing, at a token that
//! there is something to say about.

use rookroll_core::cpu::Cpu;

use super::moves::{self, Step};
use crate::pgn::movetext::Movetext;
use crate::pgn::standard::tokens::{self, Comment};
use crate::san::Mark;
use crate::scan::Block;
use crate::{Visitor, limits};

/// Takes the token at `at`.
#[inline(always)]
pub(super) fn take<C: Cpu>(
    cpu: C,
    text: &[u8],
    at: usize,
    game: &mut Movetext<'_, '_>,
    visitor: &mut dyn Visitor,
) -> Option<Step> {
    if matches!(text.get(at)?, b'A'..=b'z' | b'-') {
        return moves::play(text, at, game);
    }
    let next = cpu.enter(
        #[inline(always)]
        move || take_other(cpu, text, at, game, visitor),
    )?;
    Some(Step { next, played: None })
}

/// Takes a token that is no move, and gives where to go on.
#[inline(always)]
fn take_other(
    cpu: impl Cpu,
    text: &[u8],
    at: usize,
    game: &mut Movetext<'_, '_>,
    visitor: &mut dyn Visitor,
) -> Option<usize> {
    let block = Block::at(cpu, text, at)?;
    let end = match block.bytes[0] {
        b'{' => comment(Comment::at(cpu, text, at)?, at, game, visitor)?,
        b'(' => open_variation(block, at, game, visitor)?,
        b')' => close_variation(at, game, visitor)?,
        b'$' | b'!' | b'?' => {
            let (glyph, len) = tokens::glyph(block.word(0))?;
            visitor.glyph(glyph);
            at + len
        }
        b' ' | b'\n' | b'\r' | b'\t' => return Some(at + block.spaces_from(0)),
        _ => {
            let len = game.expected_number(game.line.turn(), block.word(0))?;
            return Some(at + len + block.spaces_from(len));
        }
    };
    game.last_other = at..end;
    Some(end + Block::at(cpu, text, end)?.spaces_from(0))
}

/// Gives its end, as the functions below do.
#[inline(always)]
fn comment(comment: Comment<'_>, at: usize, game: &mut Movetext<'_, '_>, visitor: &mut dyn Visitor) -> Option<usize> {
    let span = at..at + comment.len();
    match comment {
        Comment::Ascii(text) => game.decoded_comment(text, &span, visitor).ok()?,
        Comment::Undecoded(bytes) => game.undecoded_comment(bytes, &span, visitor).ok()?,
    }
    game.is_ascii &= comment.is_ascii();
    Some(span.end)
}

/// It must start with the number of the move that it replaces.
#[inline(always)]
fn open_variation(
    block: Block<'_, impl Cpu>,
    at: usize,
    game: &mut Movetext<'_, '_>,
    visitor: &mut dyn Visitor,
) -> Option<usize> {
    if !game.wanted.variations || game.line.depth() == limits::NESTING {
        return None;
    }
    settle_last_move(game)?;
    let number_start = 1 + block.spaces_from(1);
    let number_end = number_start + game.expected_number(!game.line.turn(), block.word(number_start))?;
    // More dots would make White's number Black's.
    if !block.bytes[number_end + block.spaces_from(number_end)].is_ascii_alphabetic() {
        return None;
    }
    game.line.branch(&(at..at + 1));
    visitor.begin_variation();
    Some(at + 1)
}

#[inline(always)]
fn close_variation(at: usize, game: &mut Movetext<'_, '_>, visitor: &mut dyn Visitor) -> Option<usize> {
    game.line.opening()?;
    settle_last_move(game)?;
    game.line.leave();
    visitor.end_variation();
    Some(at + 1)
}

/// Before a line is left, it must have a move, whose `+` must not stand for a mate.
#[inline(always)]
fn settle_last_move(game: &mut Movetext<'_, '_>) -> Option<()> {
    game.line.last.as_ref()?;
    if game.may_be_mate && Mark::of(game.line.position()) == Mark::Mate {
        return None;
    }
    game.may_be_mate = false;
    Some(())
}
