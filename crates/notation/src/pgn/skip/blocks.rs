//! From the start of a movetext straight to its result, looking only at the few bytes that could end a game sooner.

use rookroll_core::Role;
use rookroll_core::cpu::{Cpu, Task};

use crate::GameResult;
use crate::pgn::skip::tokens::Pieces;
use crate::pgn::standard::tokens::{Comment, is_space};
use crate::scan::{Block, dispatch};

/// The end of a game.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GameEnd {
    pub(crate) result: GameResult,
    /// The offset past it.
    pub(crate) end: usize,
    pub(crate) is_ascii: bool,
}

/// Skips from `at`, where a token starts outside any variation, to a standard result that tags follow. It gives up
/// at anything that the tokens would have to decide.
pub(crate) fn to_result(text: &[u8], at: usize) -> Option<GameEnd> {
    dispatch(ToResult { text, at })
}

struct ToResult<'a> {
    text: &'a [u8],
    at: usize,
}

impl Task for ToResult<'_> {
    type Output = Option<GameEnd>;

    #[inline(always)]
    fn run<C: Cpu>(self, cpu: C) -> Option<GameEnd> {
        let Self { text, mut at } = self;
        let mut depth = 0_usize;
        let mut is_ascii = true;
        loop {
            let stops = stops(Block::at(cpu, text, at)?, Block::at(cpu, text, at + 1)?);
            if stops == 0 {
                at += 32;
                continue;
            }
            at += stops.trailing_zeros() as usize;
            match (text[..at].last()?, &text[at..]) {
                (_, [b'{', ..]) => {
                    let comment = Comment::at(cpu, text, at)?;
                    is_ascii &= comment.is_ascii();
                    at += comment.len() - 1;
                }
                (_, [b'(', ..]) => depth += 1,
                (_, [b')', ..]) => depth = depth.checked_sub(1)?,
                (b'O', [b'-', b'O', ..]) => {}
                (_, [sign @ (b'-' | b'/' | b'*'), ..]) if depth == 0 => {
                    let start = at - usize::from(*sign != b'*');
                    let (result, len) = GameResult::parse_standard(&text[start..])?;
                    let end = start + len;
                    let is_last = is_space(*text[..start].last()?) && text[end..].trim_ascii_start().starts_with(b"[");
                    return is_last.then_some(GameEnd { result, end, is_ascii });
                }
                _ => return None,
            }
            at += 1;
        }
    }
}

/// Looks for moves such as `Nf3` from `at`, the start of a movetext, until `is_enough` says so of their pieces. It gives
/// up at the first of the [`stops`] that is in no comment.
#[inline(always)]
pub(crate) fn first_pieces<C: Cpu>(
    cpu: C,
    text: &[u8],
    mut at: usize,
    is_enough: impl Fn(Pieces) -> bool,
) -> Option<()> {
    let mut pieces = Pieces::default();
    let mut is_in_comment = false;
    loop {
        let bytes: &[u8; 36] = text.get(at..)?.first_chunk()?;
        let here = Block::at(cpu, bytes, 0)?;
        let letters = Block::at(cpu, bytes, 1)?;
        // Subtracting fills the bits from each `{` to its `}`. A brace out of turn stays outside, and so is a stop.
        let closing = here.equal(b'}');
        let opening = u64::from(here.equal(b'{')) + u64::from(is_in_comment);
        let comments = (u64::from(closing) << 1).wrapping_sub(opening);
        is_in_comment = comments >> 32 & 1 == 1;
        let outside = !comments as u32;
        let stops = (stops(here, letters) | closing) & outside;
        let squares = Block::at(cpu, bytes, 2)?.within(b'a', b'h') & Block::at(cpu, bytes, 3)?.within(b'1', b'8');
        let words = (here.equal(b' ') | here.equal(b'.')) & Block::at(cpu, bytes, 4)?.equal(b' ');
        let before_stops = stops.wrapping_sub(1) & !stops;
        let moves = words & squares & outside & before_stops;
        for (letter, role) in [(b'N', Role::Knight), (b'B', Role::Bishop), (b'Q', Role::Queen)] {
            if moves & letters.equal(letter) != 0 {
                pieces.add(role);
            }
        }
        if is_enough(pieces) {
            return Some(());
        } else if stops != 0 {
            return None;
        }
        at += 32;
    }
}

/// Brackets, comments, tags, blank lines, and what any spelling of a result holds. `next` starts one byte later.
#[inline(always)]
fn stops<C: Cpu>(block: Block<'_, C>, next: Block<'_, C>) -> u32 {
    let line_ends = block.equal(b'\n') & next.within(b'!', b'~') | block.equal(b'\r') & next.equal(b'\n');
    let signs = block.within(b'%', b'*') | block.within(b',', b'-') | block.equal(b'/') | block.within(b':', b';');
    let half = block.equal(b'.') & next.equal(b'5');
    !(block.within(b' ', b'~') | line_ends) | signs | half | block.equal(b'[') | block.equal(b'{')
}
