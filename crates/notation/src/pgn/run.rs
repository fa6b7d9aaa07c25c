//! Plays the usual tokens of a movetext, in one loop that is compiled for the game, the visitor and the CPU.
//!
//! It takes a token only if there is nothing to say about it, and leaves any other, untouched, to [`Movetext::take`].

use std::marker::PhantomData;

use rookroll_core::cpu::{Cpu, Task, dispatch};
use rookroll_core::{Chess, Color, Move, Position};
#[cfg(feature = "dice")]
use rookroll_dice::DiceChess;

use super::frame::Frame;
use super::movetext::Movetext;
use super::usual::{self, Comment, Written, is_space};
use crate::findings::Stop;
use crate::san::{Mark, Shift, Usual};
use crate::scan::word;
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
trait Rules: Position {
    const HAS_ROLLS: bool;

    fn of(position: &AnyPosition) -> Option<&Self>;

    fn of_mut(position: &mut AnyPosition) -> Option<&mut Self>;

    /// Whether the move that led here, which went the way of its piece, was legal, took no king, and gave
    /// check exactly if it says so.
    fn follows(&self, cpu: impl Cpu, mover: Color, checks: bool) -> bool;
}

impl Rules for Chess {
    const HAS_ROLLS: bool = false;

    #[inline(always)]
    fn of(position: &AnyPosition) -> Option<&Self> {
        position.chess()
    }

    #[inline(always)]
    fn of_mut(position: &mut AnyPosition) -> Option<&mut Self> {
        match position {
            AnyPosition::Chess(chess) => Some(chess),
            #[cfg(feature = "dice")]
            AnyPosition::Dice(_) => None,
        }
    }

    #[inline(always)]
    fn follows(&self, cpu: impl Cpu, mover: Color, checks: bool) -> bool {
        let board = self.board();
        !board.is_attacked(cpu, self.king(mover), !mover) && board.is_attacked(cpu, self.king(!mover), mover) == checks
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
    fn of_mut(position: &mut AnyPosition) -> Option<&mut Self> {
        if let AnyPosition::Dice(dice) = position { Some(dice) } else { None }
    }

    #[inline(always)]
    fn follows(&self, _: impl Cpu, _: Color, checks: bool) -> bool {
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
        let moves = game.moves();
        let depth = game.line.depth();
        let at = frame.lexer.at;
        // No move is shorter than two bytes, so the end of this text keeps both limits.
        let limit = (game.start + limits::GAME_BYTES).min(at + 2 * (limits::MOVES - moves));
        let text = &frame.lexer.text[..frame.lexer.text.len().min(limit)];
        let mut player = Player { cpu, text, at, is_ascii: true, game, visitor, rules: PhantomData::<P> };
        player.play();
        frame.is_ascii &= player.is_ascii;
        frame.depth = frame.depth + game.line.depth() - depth;
        frame.pass(game.last().end.max(frame.end), game.moves() - moves);
    }
}

/// Each method gives `None` at a token that it leaves, and once the visitor wants no more.
struct Player<'r, 'g, 'a, P, V, C> {
    cpu: C,
    text: &'a [u8],
    at: usize,
    is_ascii: bool,
    game: &'r mut Movetext<'g, 'a>,
    visitor: &'r mut V,
    rules: PhantomData<P>,
}

impl<P: Rules, V: Visitor, C: Cpu> Player<'_, '_, '_, P, V, C> {
    /// Each side has its own copy of the code, which need not look up what depends on the colour.
    #[inline(always)]
    fn play(&mut self) -> Option<()> {
        loop {
            if P::of(self.game.line.position())?.turn() == Color::White {
                self.turn(Color::White)?;
            }
            if P::of(self.game.line.position())?.turn() == Color::Black {
                self.turn(Color::Black)?;
            }
        }
    }

    /// Reads up to a move and plays it, or up to a round bracket.
    #[inline(always)]
    fn turn(&mut self, us: Color) -> Option<()> {
        let token = loop {
            let token = word(self.text, self.at)?;
            match token as u8 {
                b'{' => self.comment()?,
                b'A'.. => break token,
                b'1'..=b'9' => break self.number(token, us)?,
                b' ' | b'\n' | b'\r' | b'\t' => self.at += 1,
                b'(' | b')' => {
                    self.at = bracket(self.text, self.at, self.game, self.visitor)?;
                    return Some(());
                }
                b'-' => break token,
                _ => self.glyph(token)?,
            }
        };
        let Self { cpu, text, at, ref mut game, ref mut visitor, .. } = *self;
        self.at = match usual::shift(text, at, token) {
            Some(written) => {
                let mv = resolve_shift::<P>(us, written.mv, written.checks, game)?;
                play_move::<P, V>(cpu, us, at, written.of(mv), game, visitor)?
            }
            None => play_other::<P, V, C>(cpu, text, at, token, game, visitor)?,
        };
        Some(())
    }

    /// Gives what follows the number. It counts only with its move, because more dots could still follow it.
    #[inline(always)]
    fn number(&mut self, token: u64, us: Color) -> Option<u64> {
        let number = self.game.line.position().fullmove_number();
        let len = usual::number(token, number, us).filter(|_| self.game.drift == 0)?;
        self.at += len + usize::from((token >> (8 * len)) as u8 == b' ');
        loop {
            let token = word(self.text, self.at)?;
            if token as u8 > b' ' || !is_space(token as u8) {
                return Some(token);
            }
            self.at += 1;
        }
    }

    #[inline(always)]
    fn comment(&mut self) -> Option<()> {
        let comment = Comment::at(self.cpu, self.text, self.at)?;
        let span = self.at..self.at + comment.bytes().len() + 2;
        match comment {
            Comment::Plain(text) if P::HAS_ROLLS => self.game.comment(text, &span, self.visitor).ok()?,
            Comment::Plain(_) if !self.game.wanted.comments => {}
            Comment::Plain(text) => {
                let text = text.trim_ascii();
                if !text.is_empty() {
                    self.visitor.comment(text);
                }
            }
            Comment::Other(bytes) => {
                self.game.undecoded_comment(bytes, &span.clone(), self.visitor).ok()?;
                self.is_ascii &= bytes.is_ascii();
            }
        }
        self.at = span.end + usize::from(self.text.get(span.end) == Some(&b' '));
        self.game.last_other = span;
        Some(())
    }

    #[inline(always)]
    fn glyph(&mut self, token: u64) -> Option<()> {
        let (glyph, len) = usual::glyph(token)?;
        self.visitor.glyph(glyph);
        self.game.last_other = self.at..self.at + len;
        self.at += len + usize::from((token >> (8 * len)) as u8 == b' ');
        Some(())
    }
}

/// Closes a variation that has a move, or opens one that starts with the number of the move that it replaces. Gives
/// where to go on.
#[inline(never)]
fn bracket(text: &[u8], at: usize, game: &mut Movetext<'_, '_>, visitor: &mut impl Visitor) -> Option<usize> {
    let next = at + 1 + text.get(at + 1..)?.iter().take_while(|&&byte| is_space(byte)).count();
    game.line.last.as_ref()?;
    if game.may_be_mate && Mark::of(game.line.position()) == Mark::Mate {
        return None;
    }
    game.may_be_mate = false;
    if text[at] == b')' {
        game.line.opening()?;
        game.line.leave();
        visitor.end_variation();
    } else {
        let before = game.line.before();
        let len = usual::number(word(text, next)?, before.fullmove_number(), before.turn())?;
        // More dots would make White's number Black's.
        let move_follows = text[next + len..].trim_ascii_start().first()?.is_ascii_alphabetic();
        if !move_follows || !game.wanted.variations || game.line.depth() == limits::NESTING || game.drift != 0 {
            return None;
        }
        game.line.branch(&(at..at + 1));
        visitor.begin_variation();
    }
    game.last_other = at..at + 1;
    Some(next)
}

/// Strict reading must know at once whether an origin is needless and whether a check mates.
#[inline(always)]
fn resolve_shift<P: Rules>(us: Color, shift: Shift, checks: bool, game: &Movetext<'_, '_>) -> Option<Move> {
    if game.strict && (shift.names_origin() | checks) { None } else { shift.resolve(P::of(game.line.position())?, us) }
}

/// The rarer moves are kept apart, so that the loop is compiled for plain ones alone.
#[inline(never)]
fn play_other<P: Rules, V: Visitor, C: Cpu>(
    cpu: C,
    text: &[u8],
    at: usize,
    token: u64,
    game: &mut Movetext<'_, '_>,
    visitor: &mut V,
) -> Option<usize> {
    let written = usual::any_move(text, at, token)?;
    cpu.enter(
        #[inline(always)]
        || {
            let before = P::of(game.line.position())?;
            let us = before.turn();
            let mv = match written.mv {
                Usual::Shift(shift) => resolve_shift::<P>(us, shift, written.checks, game)?,
                _ if game.strict && written.checks => return None,
                other => other.resolve(before)?,
            };
            play_move::<P, V>(cpu, us, at, written.of(mv), game, visitor)
        },
    )
}

/// Gives where to go on, unless the move is not played or the visitor wants no more.
#[inline(always)]
fn play_move<P: Rules, V: Visitor>(
    cpu: impl Cpu,
    us: Color,
    at: usize,
    written: Written<Move>,
    game: &mut Movetext<'_, '_>,
    visitor: &mut V,
) -> Option<usize> {
    if game.draw_ahead_of(written.mv).is_some() {
        return None;
    }
    let after = P::of_mut(game.line.copy_to_next())?;
    // It always is, and asking lets the compiler know the colour.
    if after.turn() != us {
        return None;
    }
    after.play_unchecked(written.mv);
    if !after.follows(cpu, us, written.checks) {
        return None;
    }
    game.may_be_mate = written.checks;
    game.advance(written.mv, at..written.end, visitor);
    (!game.stopped).then_some(written.next)
}
