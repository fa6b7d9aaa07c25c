//! Plays the usual tokens of a movetext, in one loop that is compiled for the game, the visitor and the CPU.
//!
//! It takes a token only if there is nothing to say about it, and leaves any other, untouched, to [`Movetext::take`].

use std::marker::PhantomData;

use rookroll_core::cpu::{Cpu, Task, dispatch};
use rookroll_core::{Chess, Color, Position};
#[cfg(feature = "dice")]
use rookroll_dice::DiceChess;

use super::frame::Frame;
use super::movetext::Movetext;
use super::scan::word;
use super::usual::{self, Comment, Written, is_space};
use crate::findings::Stop;
use crate::{AnyPosition, Visitor, limits};

/// Reads the rest of the game, or as much of it as the visitor wants.
pub(super) fn play<'a, V: Visitor>(
    game: &mut Movetext<'_, 'a>,
    frame: &mut Frame<'a>,
    visitor: &mut V,
) -> Result<(), Stop> {
    let run = match game.line.position() {
        AnyPosition::Chess(_) => run::<Chess, V>,
        #[cfg(feature = "dice")]
        AnyPosition::Dice(_) => run::<DiceChess, V>,
    };
    while !game.stopped {
        if game.takes_usual_tokens(frame) {
            run(game, frame, visitor);
        }
        if !game.stopped && !game.take(frame, visitor)? {
            return game.finish(frame, visitor);
        }
    }
    Ok(())
}

/// What the loop needs of a game beyond its [`Position`].
trait Rules: Position + Into<AnyPosition> {
    const HAS_ROLLS: bool;

    fn of(position: &AnyPosition) -> Option<&Self>;

    /// Whether the move that led here, which went the way of its piece, was legal, ends nothing, and needs a `+`
    /// exactly if it has one.
    fn follows(&self, cpu: impl Cpu, checks: bool) -> bool;
}

impl Rules for Chess {
    const HAS_ROLLS: bool = false;

    #[inline(always)]
    fn of(position: &AnyPosition) -> Option<&Self> {
        position.chess()
    }

    #[inline(always)]
    fn follows(&self, cpu: impl Cpu, checks: bool) -> bool {
        #[inline(always)]
        fn is_in_check(position: &Chess, cpu: impl Cpu, color: Color) -> bool {
            let board = position.board();
            board.attackers_through(cpu, position.king(color), !color, board.occupied()).any()
        }
        !is_in_check(self, cpu, !self.turn())
            && is_in_check(self, cpu, self.turn()) == checks
            && (!checks || self.has_legal_move())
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
    fn follows(&self, _: impl Cpu, checks: bool) -> bool {
        !checks && self.board().by_role(rookroll_core::Role::King).several()
    }
}

fn run<'a, P: Rules, V: Visitor>(game: &mut Movetext<'_, 'a>, frame: &mut Frame<'a>, visitor: &mut V) {
    dispatch(Run { game, frame, visitor, rules: PhantomData::<P> });
}

struct Run<'r, 'g, 'a, P, V> {
    game: &'r mut Movetext<'g, 'a>,
    frame: &'r mut Frame<'a>,
    visitor: &'r mut V,
    rules: PhantomData<P>,
}

impl<P: Rules, V: Visitor> Task for Run<'_, '_, '_, P, V> {
    type Output = ();

    #[inline(always)]
    fn run<C: Cpu>(self, cpu: C) {
        let Self { game, frame, visitor, .. } = self;
        let moves = game.moves;
        let text = frame.lexer.text;
        let text = &text[..text.len().min(game.start + limits::GAME_BYTES)];
        tokens::<P, V, C>(cpu, text, frame.lexer.at, game, visitor, &mut frame.is_ascii);
        frame.pass(game.last.end.max(frame.end), game.moves - moves);
    }
}

#[inline(always)]
fn tokens<P: Rules, V: Visitor, C: Cpu>(
    cpu: C,
    text: &[u8],
    mut at: usize,
    game: &mut Movetext<'_, '_>,
    visitor: &mut V,
    is_ascii: &mut bool,
) -> Option<()> {
    loop {
        let mut token = word(text, at)?;
        if token as u8 == b'{' {
            let comment = Comment::at(cpu, text, at)?;
            let span = at..at + comment.bytes().len() + 2;
            match comment {
                Comment::Plain(text) if !P::HAS_ROLLS => {
                    let text = text.trim_ascii();
                    if game.wanted.comments && !text.is_empty() {
                        visitor.comment(text);
                    }
                }
                Comment::Plain(text) => game.comment(text, &span, visitor).ok()?,
                Comment::Other(bytes) => game.undecoded_comment(bytes, &span, visitor).ok()?,
            }
            *is_ascii &= comment.is_ascii();
            at = span.end + usize::from(is_space(*text.get(span.end).unwrap_or(&0)));
            game.last = span;
            continue;
        }
        if (token as u8) < b'A' {
            let position = P::of(game.line.position())?;
            if let Some(len) =
                usual::number(token, position.fullmove_number(), position.turn()).filter(|_| game.drift == 0)
            {
                // A number counts only with its move, because more dots could still follow it.
                at += len + usize::from(is_space((token >> (8 * len)) as u8));
                token = word(text, at)?;
                while is_space(token as u8) {
                    at += 1;
                    token = word(text, at)?;
                }
            } else if is_space(token as u8) {
                at += 1;
                continue;
            } else if let Some((glyph, len)) = usual::glyph(token) {
                visitor.glyph(glyph);
                game.last = at..at + len;
                at += len + usize::from((token >> (8 * len)) as u8 == b' ');
                continue;
            }
        }
        let written = usual::written(text, at, token)?;
        turn::<P, V, C>(cpu, at, written, game, visitor)?;
        at = written.next;
    }
}

#[inline(always)]
fn turn<P: Rules, V: Visitor, C: Cpu>(
    cpu: C,
    at: usize,
    written: Written,
    game: &mut Movetext<'_, '_>,
    visitor: &mut V,
) -> Option<()> {
    let before = P::of(game.line.position())?;
    let mv = written.usual.resolve(before)?;
    let is_main = game.line.depth() == 0;
    let watches = is_main && !game.draws.passed;
    if game.moves == limits::MOVES
        || (game.findings.strict && written.usual.names_origin())
        || (watches && game.draws.ahead_of(game.line.position(), mv).is_some())
    {
        return None;
    }
    let after = before.after_unchecked(mv);
    let next = game.line.next_mut();
    *next = after.into();
    if !P::of(next)?.follows(cpu, written.checks) {
        return None;
    }
    game.advance(mv, at..written.end, visitor);
    (!game.stopped).then_some(())
}
