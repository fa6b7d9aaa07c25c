//! Cuts text between two games, so that each part reads as it would in the whole.

use super::frame::Frame;
use super::gap::Gaps;
use super::tag;
use crate::{AnyPosition, limits};

/// The last place in `text` at which a game surely ends, whatever follows the text. It starts between two games.
///
/// With `force`, a comment that is still open at the end counts as never closed, and a game that has its result
/// counts as ended.
pub(crate) fn last_boundary(text: &[u8], start: &AnyPosition, force: bool) -> Option<usize> {
    // Skipping through a short tail is enough for all but unusual files.
    let tails = [3 << 10, 12 << 10, 48 << 10].into_iter().filter_map(|tail| text.len().checked_sub(tail));
    let mut anchors = tails.filter_map(|from| anchor(text, from));
    anchors.find_map(|anchor| last_end(text, anchor, start, false)).or_else(|| last_end(text, 0, start, force))
}

/// A tag after `from` that is in no comment: whatever came before, `}` has closed it.
fn anchor(text: &[u8], from: usize) -> Option<usize> {
    let tag = tag::find_at_line_start(text, from, text.len())?;
    let brace = memchr::memrchr2(b'{', b'}', &text[..tag]);
    brace.is_none_or(|brace| text[brace] == b'}').then_some(tag)
}

fn last_end(text: &[u8], from: usize, start: &AnyPosition, force: bool) -> Option<usize> {
    let mut gaps = Gaps::default();
    let mut at = from;
    let mut boundary = None;
    // An anchor may stand amid tags. Only moves make it certain where that game ends.
    let mut certain = from == 0;
    let mut closed = false;
    loop {
        let gap = gaps.find(text, at, start, false);
        let Some(game) = gap.game.filter(|_| force || !gap.starved) else {
            return boundary.or(Some(at).filter(|_| force && closed));
        };
        if certain && at > from && (gap.tagged || game + 2 * limits::TITLE_BYTES < text.len()) {
            boundary = Some(at);
        }
        let mut frame = Frame::new(text, game);
        frame.finish();
        if frame.lexer.starved && !force {
            return boundary;
        }
        certain |= frame.in_moves;
        closed = frame.closed;
        at = frame.end;
    }
}
