//! The moves of one game, variations included, as far as they have been read.

use rookroll_core::{Color, Move, Outcome};

use super::frame::Frame;
use super::header::Header;
use super::line::{Draws, Line, Played};
use crate::findings::{Findings, Span, Stop};
use crate::{AnyPosition, GameResult, Letters, Visitor, Wanted, decode};

pub(super) struct Movetext<'g, 'a> {
    pub(super) header: &'g Header<'a>,
    pub(super) findings: &'g mut Findings,
    pub(super) strict: bool,
    pub(super) goes_past_variations: bool,
    pub(super) wanted: Wanted,
    /// The offset of the game's first token.
    pub(super) start: usize,
    pub(super) line: Line,
    #[cfg(feature = "dice")]
    pub(super) turn_rolls: super::three_dice::TurnRolls,
    pub(super) draws: Draws,
    pub(super) plies: usize,
    side_moves: usize,
    /// How far the last move number was out of step. One slip shifts them all, and is reported once.
    pub(super) drift: i64,
    /// The last token, unless the line's last move is later.
    pub(super) last_other: Span,
    /// The last move has a `+`, and nobody has asked whether it mates, because the next move would show that it did not.
    pub(super) may_be_mate: bool,
    /// The visitor wants no more.
    pub(super) stopped: bool,
    /// Whether `P` stands for a pawn, once that is known.
    pub(super) allows_pawn_letter: Option<bool>,
    pub(super) result: Option<GameResult>,
    pub(super) marker: Option<Span>,
}

impl<'g, 'a> Movetext<'g, 'a> {
    /// The movetext that comes next in `frame`.
    #[inline]
    pub(super) fn new(
        position: AnyPosition,
        header: &'g Header<'a>,
        frame: &Frame<'a>,
        findings: &'g mut Findings,
    ) -> Self {
        Self {
            header,
            strict: findings.strict,
            findings,
            goes_past_variations: false,
            wanted: Wanted::ALL.without_comments(),
            start: frame.start,
            line: Line::new(position),
            #[cfg(feature = "dice")]
            turn_rolls: Default::default(),
            draws: Draws::new(),
            plies: 0,
            side_moves: 0,
            drift: 0,
            last_other: 0..0,
            may_be_mate: false,
            stopped: false,
            allows_pawn_letter: None,
            result: header.result(),
            marker: None,
        }
    }

    /// The moves of all lines.
    #[inline]
    pub(super) fn moves(&self) -> usize {
        self.plies + self.side_moves
    }

    /// The last token.
    #[inline]
    pub(super) fn last(&self) -> &Span {
        let last_move = self.line.last.as_ref().map(|played| &played.span);
        last_move.filter(|span| span.end > self.last_other.end).unwrap_or(&self.last_other)
    }

    /// Whether a usual token would mean what it usually does, and nothing waits to be said before it.
    #[inline]
    pub(super) fn allows_fast_path(&self, frame: &Frame<'_>) -> bool {
        frame.is_open()
            && self.marker.is_none()
            && frame.lexer.letters == Letters::ENGLISH
            && !(self.strict && frame.lexer.oddity.is_some())
    }

    /// The first draw by rule that the main line would go past with this move.
    #[inline(always)]
    pub(super) fn draw_ahead_of(&self, us: Color, mv: Move) -> Option<Outcome> {
        let position = self.line.position_of(us);
        let matters = self.draws.may_stand(position, mv) && self.line.depth() == 0 && !self.draws.passed;
        if matters { self.draws.outcome(position) } else { None }
    }

    /// Makes a legal move.
    #[inline(always)]
    pub(super) fn advance(
        &mut self,
        us: Color,
        mv: Move,
        span: Span,
        after: AnyPosition,
        visitor: &mut (impl Visitor + ?Sized),
    ) {
        let in_main_line = self.line.depth() == 0;
        let (before, after) = self.line.advance(us, Played { mv, span, has_rolls: false }, after);
        if in_main_line {
            self.draws.note(before, after);
            self.plies += 1;
        } else {
            self.side_moves += 1;
        }
        visitor.play(before, mv, after);
        self.stopped = visitor.is_done();
    }

    #[inline(never)]
    pub(super) fn undecoded_comment(
        &mut self,
        bytes: &[u8],
        span: &Span,
        visitor: &mut dyn Visitor,
    ) -> Result<(), Stop> {
        if !self.wanted.comments && self.line.position().chess().is_some() {
            return Ok(());
        }
        let comment = decode::piece(bytes);
        if memchr::memchr(b'\r', bytes).is_some() {
            return self.comment(&with_line_feeds(&comment), span, visitor);
        }
        self.comment(&comment, span, visitor)
    }

    /// Takes a comment whose lines end in line feeds. At a fault the visitor has been told nothing of it.
    #[inline(always)]
    #[cfg_attr(not(feature = "dice"), allow(unused_variables))]
    pub(super) fn comment(
        &mut self,
        comment: &str,
        span: &Span,
        visitor: &mut (impl Visitor + ?Sized),
    ) -> Result<(), Stop> {
        #[cfg(feature = "dice")]
        let comment = if self.line.position().dice().is_some() {
            let mut rolls = crate::tree::Rolls::new();
            let rest = super::rolls::take(comment, &mut rolls, &mut self.line, span)?;
            if !rolls.is_empty() {
                visitor.rolls(&rolls);
            }
            rest
        } else {
            comment.into()
        };
        if self.wanted.comments && !comment.is_empty() && !comment.trim().is_empty() {
            visitor.comment(comment.trim());
        }
        Ok(())
    }
}

fn with_line_feeds(text: &str) -> String {
    let mut lines = String::with_capacity(text.len());
    let mut from = 0;
    for end in memchr::memchr_iter(b'\r', text.as_bytes()) {
        lines.push_str(&text[from..end]);
        from = end + 1;
        if !text[from..].starts_with('\n') {
            lines.push('\n');
        }
    }
    lines + &text[from..]
}
