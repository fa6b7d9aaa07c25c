//! The loop in which reading chess spends most of its time. It takes plain moves, their numbers and short comments.
//!
//! The line's positions are not hashed here. Those that the visitor gets are copies with their keys, so the compiler
//! drops the hashing, and the copying, for a visitor that reads only the pieces or nothing at all.

use std::hint::select_unpredictable;

use rookroll_core::cpu::Cpu;
use rookroll_core::replay::{self, PlainMove};
use rookroll_core::{Chess, Color, Move, Position, Role};

use super::{FastVisitor, step};
use crate::pgn::movetext::Movetext;
use crate::pgn::standard::tokens::{self, Written};
use crate::san::PlainSan;
use crate::scan::Block;

/// Each method gives `None` at a token that it leaves, and once the visitor wants no more.
pub(super) struct ChessLoop<'r, 'g, 'a, C, V: ?Sized> {
    cpu: C,
    text: &'r [u8],
    game: &'r mut Movetext<'g, 'a>,
    visitor: &'r mut V,
    /// The line's position, with its key.
    keyed: Chess,
}

impl<'r, 'g, 'a, C: Cpu, V: FastVisitor + ?Sized> ChessLoop<'r, 'g, 'a, C, V> {
    #[inline(always)]
    pub(super) fn run(cpu: C, text: &'r [u8], at: usize, game: &'r mut Movetext<'g, 'a>, visitor: &'r mut V) {
        cpu.enter(
            #[inline(always)]
            move || {
                let keyed = replay::keyed(game.line.position().chess()?, game.last_keyed.chess()?);
                Self { cpu, text, game, visitor, keyed }.play(at)
            },
        );
    }

    /// Each side has its own copy of the code, which need not look up what depends on the colour.
    #[inline(always)]
    fn play(&mut self, mut at: usize) -> Option<()> {
        loop {
            if self.game.line.turn() == Color::White && !self.turn(Color::White, &mut at)? {
                at = self.step(at)?;
                continue;
            }
            if !self.turn(Color::Black, &mut at)? {
                at = self.step(at)?;
            }
        }
    }

    /// Takes any comments, a number and a plain move, and says whether it has got as far as playing that.
    #[inline(always)]
    fn turn(&mut self, us: Color, at: &mut usize) -> Option<bool> {
        if self.game.draw_ahead_of(us, false).is_some() {
            return None;
        }
        let mut block = Block::at(self.cpu, self.text, *at)?;
        while block.bytes[0] == b'{' {
            let Some(next) = self.short_comment(*at) else { return Some(false) };
            *at = next;
            block = Block::at(self.cpu, self.text, next)?;
        }
        let mut start = 0;
        if block.bytes[0] <= b'9' {
            let Some(len) = self.game.expected_number(us, block.word(0)) else { return Some(false) };
            start = len + block.spaces_from(len);
        }
        let written = tokens::plain_move(block, start, *at);
        *at += start;
        let Some(written) = written else { return Some(false) };
        let Some(mv) = self.play_plain(us, *at, written) else { return Some(false) };
        *at = written.next;
        let after = replay::keyed_after(self.game.line.position_of(!us).chess()?, &self.keyed, mv);
        self.tell(Move::new(mv.piece.role, mv.from, mv.to), after)?;
        Some(true)
    }

    #[inline(always)]
    fn play_plain(&mut self, us: Color, at: usize, written: Written<PlainSan>) -> Option<PlainMove> {
        let san = written.mv;
        // Strict reading must know at once whether an origin is needless and whether a check mates.
        if self.game.strict && (san.names_origin() || written.checks) {
            return None;
        }
        let (before, after) = self.game.line.chess_mut(us)?;
        if san.lands_beside_pawn(before.board(), us) {
            return None;
        }
        let mv = PlainMove { piece: san.role().of(us), from: san.origin(before.board(), us)?, to: san.to() };
        let board = self.cpu.moved(before.board(), mv.piece, mv.from, mv.to);
        let king = select_unpredictable(mv.piece.role == Role::King, mv.to, before.king(us));
        if self.cpu.is_attacked(&board, king, !us) {
            return None;
        }
        if self.cpu.is_attacked(&board, before.king(!us), us) != written.checks {
            return None;
        }
        replay::play_into(after, before, mv, board, san.is_zeroing());
        self.game.may_be_mate = written.checks;
        self.game.note_move(us, Move::new(mv.piece.role, mv.from, mv.to), at..written.end);
        Some(mv)
    }

    #[inline(always)]
    fn short_comment(&mut self, at: usize) -> Option<usize> {
        let (comment, end) = tokens::short_comment(self.cpu, self.text, at)?;
        if self.game.wanted.comments {
            self.visitor.comment(comment);
        }
        self.game.last_other = at..end;
        Some(end + usize::from(self.text.get(end) == Some(&b' ')))
    }

    #[inline(always)]
    fn step(&mut self, at: usize) -> Option<usize> {
        let step = step::take(self.cpu, self.text, at, self.game, self.visitor.as_dyn())?;
        let position = replay::keyed(self.game.line.position().chess()?, &self.keyed);
        match step.played {
            Some(mv) => self.tell(mv, position)?,
            None => self.keyed = position,
        }
        Some(step.next)
    }

    #[inline(always)]
    fn tell(&mut self, mv: Move, after: Chess) -> Option<()> {
        self.visitor.play(&self.keyed.into(), mv, &after.into());
        self.keyed = after;
        if self.visitor.is_done() {
            self.game.stopped = true;
            return None;
        }
        Some(())
    }
}
