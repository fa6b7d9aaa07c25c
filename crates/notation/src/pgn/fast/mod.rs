//! Plays the usual tokens of a movetext, in one loop that is compiled for the game, the visitor and the CPU.
//!
//! It takes a token only if there is nothing to say about it, and leaves any other, untouched, to [`Movetext::take`].

mod moves;
pub(crate) mod tokens;

use std::marker::PhantomData;

use rookroll_core::cpu::{Cpu, Task, dispatch};
use rookroll_core::{Chess, Color, Position};
#[cfg(feature = "dice")]
use rookroll_dice::DiceChess;

use crate::findings::Stop;
use crate::pgn::frame::Frame;
use crate::pgn::movetext::Movetext;
use crate::san::Mark;
use crate::scan::{Window, first_word, window};
use crate::{AnyPosition, Visitor, limits};
use moves::{Rules, play_other, play_plain};
use tokens::{Comment, is_space};

/// Reads the rest of the game, or as much of it as the visitor wants.
pub(crate) fn play<'a, V: Visitor>(
    game: &mut Movetext<'_, 'a>,
    frame: &mut Frame<'a>,
    visitor: &mut V,
) -> Result<(), Stop> {
    let run = match game.line.position() {
        AnyPosition::Chess(_) => run::<Chess, V>,
        #[cfg(feature = "dice")]
        AnyPosition::Dice(_) => run::<DiceChess, V>,
    };
    #[cfg(feature = "dice")]
    let has_fast_path = game.line.position().dice().is_none_or(|start| start.rule().dice() == 1 && start.awaits_roll());
    #[cfg(not(feature = "dice"))]
    let has_fast_path = true;
    while !game.stopped {
        if has_fast_path && game.allows_fast_path(frame) {
            run(game, frame, visitor);
        }
        if !game.stopped && !game.take(frame, visitor)? {
            return game.finish(frame, visitor);
        }
    }
    Ok(())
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
        let is_ascii = &mut frame.is_ascii;
        Player { cpu, text, at, is_ascii, game, visitor, rules: PhantomData::<P> }.play();
        frame.depth = frame.depth + game.line.depth() - depth;
        frame.pass(game.last().end.max(frame.end), game.moves() - moves);
    }
}

/// Each method gives `None` at a token that it leaves, and once the visitor wants no more.
struct Player<'r, 'g, 'a, P, V, C> {
    cpu: C,
    text: &'a [u8],
    at: usize,
    is_ascii: &'r mut bool,
    game: &'r mut Movetext<'g, 'a>,
    visitor: &'r mut V,
    rules: PhantomData<P>,
}

impl<'a, P: Rules, V: Visitor, C: Cpu> Player<'_, '_, 'a, P, V, C> {
    /// Each side has its own copy of the code, which need not look up what depends on the colour.
    #[inline(always)]
    fn play(&mut self) -> Option<()> {
        loop {
            if self.game.line.turn() == Color::White {
                self.turn(Color::White)?;
            }
            if self.game.line.turn() == Color::Black {
                self.turn(Color::Black)?;
            }
        }
    }

    /// Reads up to a move and plays it, or up to a round bracket.
    #[inline(always)]
    fn turn(&mut self, us: Color) -> Option<()> {
        let window = loop {
            let window = window(self.text, self.at)?;
            match window[0] {
                b'{' => self.comment()?,
                b'A'.. => break window,
                b'1'..=b'9' => break self.number(window, us)?,
                b' ' | b'\n' | b'\r' | b'\t' => self.at += 1,
                b'(' | b')' => {
                    self.at = bracket(self.text, self.at, self.game, self.visitor)?;
                    return Some(());
                }
                b'-' => break window,
                _ => self.glyph(first_word(window))?,
            }
        };
        let Self { cpu, text, at, ref mut game, ref mut visitor, .. } = *self;
        self.at = match tokens::plain_move(window, at) {
            Some(written) => play_plain::<P, V>(cpu, us, at, written, game, visitor)?,
            None => play_other::<P, V, C>(cpu, text, at, game, visitor)?,
        };
        Some(())
    }

    /// Gives what follows the number. It counts only with its move, because more dots could still follow it.
    #[inline(always)]
    fn number(&mut self, digits: &Window, us: Color) -> Option<&'a Window> {
        let number = self.game.line.position_of(us).fullmove_number();
        let len = tokens::number(first_word(digits), number, us).filter(|_| self.game.drift == 0)?;
        self.at += len;
        // A branch, which the CPU predicts, so that the move need not wait for this byte.
        if let [b' ', b'A'..=b'z', ..] = digits[len % 8..] {
            self.at += 1;
            return window(self.text, self.at);
        }
        loop {
            let window = window(self.text, self.at)?;
            if window[0] > b' ' || !is_space(window[0]) {
                return Some(window);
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
                *self.is_ascii &= bytes.is_ascii();
            }
        }
        self.at = span.end;
        self.game.last_other = span;
        Some(())
    }

    #[inline(always)]
    fn glyph(&mut self, token: u64) -> Option<()> {
        let (glyph, len) = tokens::glyph(token)?;
        self.visitor.glyph(glyph);
        self.game.last_other = self.at..self.at + len;
        self.at += len + usize::from((token >> (8 * len)) as u8 == b' ');
        Some(())
    }
}

/// Closes a variation that has a move, or opens one that starts with the number of the move that it replaces. Gives
/// where to go on.
#[inline(always)]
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
        let len = tokens::number(first_word(window(text, next)?), before.fullmove_number(), before.turn())?;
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
