//! Passing over usual tokens without playing them.

use rookroll_core::Role;
use rookroll_core::cpu::Cpu;

use crate::pgn::fast::tokens::{Comment, EACH_BYTE, any_move, first_below, glyph, is_space, plain_move};
use crate::san::{Standard, spell};
use crate::scan::{first_bytes, first_word, window};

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

    /// Goes on until a token is unusual or may start another game, or `is_enough` says so of the pieces.
    #[inline(always)]
    pub(crate) fn run<C: Cpu>(&mut self, cpu: C, is_enough: impl Fn(Pieces) -> bool) -> Option<()> {
        let mut at = self.end;
        loop {
            let window = window(self.text, at)?;
            let token = first_word(window);
            match token as u8 {
                b'{' => {
                    let comment = Comment::at(cpu, self.text, at)?;
                    self.is_ascii &= comment.is_ascii();
                    self.end = at + comment.bytes().len() + 2;
                    at = self.end + usize::from(self.text.get(self.end) == Some(&b' '));
                }
                // Only the lexer can tell where a number ends, so no more than one is left behind `end`.
                b'1'..=b'9' if at < self.end + 8 => at += self.number(token)?,
                b'B'..=b'h' | b'-' => {
                    let (end, next) = match plain_move(window, at) {
                        Some(written) => {
                            self.pieces.add(written.mv.role());
                            (written.end, written.next)
                        }
                        None => self.other_move(at)?,
                    };
                    self.end = end;
                    self.moves += 1;
                    at = next;
                    if is_enough(self.pieces) {
                        return Some(());
                    }
                }
                byte if is_space(byte) => at += 1,
                _ => {
                    at += glyph(token)?.1;
                    self.end = at;
                }
            }
        }
    }

    #[inline(always)]
    fn other_move(&mut self, at: usize) -> Option<(usize, usize)> {
        let written = any_move(self.text, at)?;
        if let Standard::Plain(plain) = written.mv {
            self.pieces.add(plain.role());
        }
        Some((written.end, written.next))
    }

    /// The length of any move number but that of a new game, with a space after it.
    #[inline(always)]
    fn number(&self, token: u64) -> Option<usize> {
        let digits = first_below(token, b'0');
        let values = first_bytes(token ^ (EACH_BYTE * 0x30), digits);
        let is_numeric = (values | values.wrapping_add(EACH_BYTE * 6)) & (EACH_BYTE * 0xf0) == 0;
        let rest = token >> (8 * (digits & 7));
        let dots = if first_bytes(rest, 3) == spell(b"...") { 3 } else { 1 };
        let starts_game = token as u16 == spell(b"1.") as u16 && dots == 1 && self.moves >= 2;
        (is_numeric && digits <= 4 && rest as u8 == b'.' && !starts_game)
            .then(|| digits + dots + usize::from(is_space((rest >> (8 * dots)) as u8)))
    }
}
