//! Skipping, one by one, the tokens that the fast path could read.

use rookroll_core::Role;
use rookroll_core::cpu::Cpu;

use crate::pgn::standard::tokens::{Comment, any_move, glyph, is_space, plain_move};
use crate::san::{Standard, spell};
use crate::scan::{Block, first_bytes};

/// The kinds of piece that some moves name.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pieces(u8);

impl Pieces {
    #[inline(always)]
    pub(crate) fn add(&mut self, role: Role) {
        self.0 |= 1 << role.index();
    }

    #[inline(always)]
    pub(crate) fn has(self, role: Role) -> bool {
        self.0 >> role.index() & 1 == 1
    }
}

#[derive(Debug)]
pub(crate) struct Skipper<'a> {
    text: &'a [u8],
    /// The offset past the last move, comment or glyph.
    pub(crate) end: usize,
    /// How many moves lie behind, those before its start included.
    pub(crate) moves: usize,
    pub(crate) pieces: Pieces,
    pub(crate) is_ascii: bool,
}

impl<'a> Skipper<'a> {
    pub(crate) fn new(text: &'a [u8], end: usize, moves: usize) -> Self {
        Self { text, end, moves, pieces: Pieces::default(), is_ascii: true }
    }

    /// Goes on until a token needs the lexer or may start another game, or `is_enough` says so of the pieces.
    #[inline(always)]
    pub(crate) fn run<C: Cpu>(&mut self, cpu: C, is_enough: impl Fn(Pieces) -> bool) -> Option<()> {
        let mut at = self.end;
        loop {
            let block = Block::at(cpu, self.text, at)?;
            match block.bytes[0] {
                b'{' => {
                    let comment = Comment::at(cpu, self.text, at)?;
                    self.is_ascii &= comment.is_ascii();
                    self.end = at + comment.len();
                    at = self.end + usize::from(self.text.get(self.end) == Some(&b' '));
                }
                // Only the lexer can tell where a number ends, so no more than one is left behind `end`.
                b'1'..=b'9' if at < self.end + 8 => at += self.number(block)?,
                b'B'..=b'h' | b'-' => {
                    at = self.pass_move(cpu, block, at)?;
                    if is_enough(self.pieces) {
                        return Some(());
                    }
                }
                byte if is_space(byte) => at += 1,
                _ => {
                    at += glyph(block.word(0))?.1;
                    self.end = at;
                }
            }
        }
    }

    /// Gives where to go on.
    #[inline(always)]
    fn pass_move<C: Cpu>(&mut self, cpu: C, block: Block<'_, C>, at: usize) -> Option<usize> {
        let (end, next) = if let Some(written) = plain_move(block, 0, at) {
            self.pieces.add(written.mv.role());
            (written.end, written.next)
        } else {
            let (written, _) = any_move(cpu, self.text, at)?;
            if let Standard::Plain(plain) = written.mv {
                self.pieces.add(plain.role());
            }
            (written.end, written.next)
        };
        self.end = end;
        self.moves += 1;
        Some(next)
    }

    /// The length of any move number but that of a new game, with a space after it.
    #[inline(always)]
    fn number(&self, block: Block<'_, impl Cpu>) -> Option<usize> {
        let digits = block.within(b'0', b'9').trailing_ones() as usize;
        if digits > 4 || block.bytes[digits] != b'.' {
            return None;
        }
        let dots = if first_bytes(block.word(0) >> (8 * digits), 3) == spell(b"...") { 3 } else { 1 };
        let starts_game = block.bytes.starts_with(b"1.") && dots == 1 && self.moves >= 2;
        let len = digits + dots;
        (!starts_game).then(|| len + usize::from(is_space(block.bytes[len])))
    }
}
