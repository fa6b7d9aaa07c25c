//! Taking turns between the fast path and the lenient one.

use rookroll_core::Position;

use super::fast::{self, FastVisitor};
use super::frame::Frame;
use super::movetext::Movetext;
use crate::findings::Stop;
use crate::{AnyPosition, Letters};

impl<'a> Movetext<'_, 'a> {
    /// Reads the rest of the game, or as much of it as the visitor wants.
    pub(super) fn read(&mut self, frame: &mut Frame<'a>, visitor: &mut dyn FastVisitor) -> Result<(), Stop> {
        self.draws.restart(self.line.position());
        let has_fast_path = has_fast_path(self.line.position());
        while !self.stopped {
            if has_fast_path && self.allows_fast_path(frame) {
                fast::play(self, frame, visitor);
            }
            if !self.stopped && !self.take(frame, visitor)? {
                return self.finish(frame, visitor);
            }
        }
        Ok(())
    }

    /// Whether a standard token would mean what the standard says, and nothing waits to be said before it.
    #[inline]
    fn allows_fast_path(&self, frame: &Frame<'_>) -> bool {
        frame.is_open()
            && self.marker.is_none()
            && frame.lexer.letters == Letters::ENGLISH
            && !(self.strict && frame.lexer.oddity.is_some())
    }
}

/// The fast path plays one move a turn, with no dice pending, and with counters that cannot overflow.
fn has_fast_path(start: &AnyPosition) -> bool {
    #[cfg(feature = "dice")]
    if let Some(start) = start.dice() {
        return start.rule().dice() == 1 && start.awaits_roll();
    }
    start.halfmove_clock().max(start.fullmove_number()) < u32::MAX / 2
}
