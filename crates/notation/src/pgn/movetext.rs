//! The moves of one game, variations included, as far as they have been read.

use rookroll_core::{Color, Move, Outcome, Position, replay};

use super::draws::Draws;
use super::frame::Frame;
use super::header::Header;
use super::line::{Line, Played};
use super::standard::tokens;
use crate::findings::{Findings, Span, Stop};
use crate::{AnyPosition, GameResult, Visitor, Wanted, decode};

pub(crate) struct Movetext<'g, 'a> {
    pub(super) header: &'g Header<'a>,
    pub(super) findings: &'g mut Findings,
    pub(super) strict: bool,
    pub(super) goes_past_variations: bool,
    pub(super) wanted: Wanted,
    /// The offset of the game's first token.
    pub(super) start: usize,
    pub(super) line: Line,
    /// A position whose key is right, from which that of another can be worked out.
    pub(super) last_keyed: AnyPosition,
    #[cfg(feature = "dice")]
    pub(super) turn_rolls: super::rolls::TurnRolls,
    pub(super) draws: Draws,
    pub(super) plies: usize,
    side_moves: usize,
    /// How far the last move number was out of step. One slip shifts them all, and is reported once.
    pub(super) drift: i64,
    /// The last token, unless the line's last move is later.
    pub(super) last_other: Span,
    /// The last move has a `+`, and nobody has asked whether it mates, because the next move would show that it did not.
    pub(super) may_be_mate: bool,
    /// Whether all that the fast path has taken is ASCII.
    pub(super) is_ascii: bool,
    /// The visitor wants no more.
    pub(super) stopped: bool,
    /// Whether `P` stands for a pawn, once that is known.
    pub(super) allows_pawn_letter: Option<bool>,
    pub(super) result: Option<GameResult>,
    pub(super) marker: Option<Span>,
    /// Room for a comment whose line ends are replaced.
    comment_buffer: String,
}

impl<'g, 'a> Movetext<'g, 'a> {
    /// The movetext that comes next in `frame`.
    #[inline(always)]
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
            last_keyed: position,
            #[cfg(feature = "dice")]
            turn_rolls: Default::default(),
            draws: Draws::NONE,
            plies: 0,
            side_moves: 0,
            drift: 0,
            last_other: 0..0,
            may_be_mate: false,
            is_ascii: true,
            stopped: false,
            allows_pawn_letter: None,
            result: header.result(),
            marker: None,
            comment_buffer: String::new(),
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

    /// The length of the move number that starts `word`, if it is the one for that side's position. It counts as read
    /// only with a later token, because more dots could still follow it.
    #[inline(always)]
    pub(super) fn expected_number(&self, us: Color, word: u64) -> Option<usize> {
        tokens::number(word, self.line.position_of(us).fullmove_number(), us).filter(|_| self.drift == 0)
    }

    /// The first draw by rule that the main line would go past with the next move.
    #[inline(always)]
    pub(super) fn draw_ahead_of(&self, us: Color, is_pass: bool) -> Option<Outcome> {
        let position = self.line.position_of(us);
        let matters = Draws::may_stand(position, is_pass) && self.line.depth() == 0 && !self.draws.passed;
        if matters { self.draws.outcome_before_move(position, is_pass) } else { None }
    }

    /// Makes a legal move, whose position is in its place in the line. The visitor is not told.
    #[inline(always)]
    pub(super) fn note_move(&mut self, us: Color, mv: Move, span: Span) {
        self.line.advance(us, Played { mv, span, has_rolls: false });
        if self.line.depth() == 0 {
            self.draws.note(mv, self.line.position_of(!us));
            self.plies += 1;
        } else {
            self.side_moves += 1;
        }
    }

    /// Makes a legal move or a null move, and tells the visitor.
    pub(super) fn advance(&mut self, mv: Move, span: Span, after: AnyPosition, visitor: &mut dyn Visitor) {
        self.line.set_next(after);
        self.note_move(self.line.turn(), mv, span);
        if mv.is_pass() && self.line.depth() == 0 {
            self.draws.restart(&after);
        }
        let before = with_key(self.line.before(), &self.last_keyed);
        self.last_keyed = with_key(&after, &before);
        visitor.play(&before, mv, &self.last_keyed);
        self.stopped = visitor.is_done();
    }

    #[inline(never)]
    pub(super) fn undecoded_comment(
        &mut self,
        bytes: &[u8],
        span: &Span,
        visitor: &mut dyn Visitor,
    ) -> Result<(), Stop> {
        if self.ignores_comments() { Ok(()) } else { self.decoded_comment(&decode::piece(bytes), span, visitor) }
    }

    #[inline(never)]
    pub(super) fn decoded_comment(&mut self, text: &str, span: &Span, visitor: &mut dyn Visitor) -> Result<(), Stop> {
        if self.ignores_comments() {
            return Ok(());
        }
        let text = text.trim_ascii();
        let Some(first_return) = memchr::memchr(b'\r', text.as_bytes()) else {
            return self.comment(text, span, visitor);
        };
        let mut lines = std::mem::take(&mut self.comment_buffer);
        write_with_line_feeds(text, first_return, &mut lines);
        let taken = self.comment(&lines, span, visitor);
        self.comment_buffer = lines;
        taken
    }

    /// In Dice Chess a comment may hold rolls, which are always checked.
    fn ignores_comments(&self) -> bool {
        !self.wanted.comments && self.line.position().chess().is_some()
    }

    /// Takes a comment whose lines end in line feeds. At a fault the visitor has been told nothing of it.
    #[inline(always)]
    #[cfg_attr(not(feature = "dice"), allow(unused_variables))]
    pub(super) fn comment(&mut self, comment: &str, span: &Span, visitor: &mut dyn Visitor) -> Result<(), Stop> {
        #[cfg(feature = "dice")]
        let comment = if self.line.position().dice().is_some() {
            let mut rolls = crate::tree::Rolls::new();
            let rest = super::rolls::take(comment, &mut rolls, &mut self.line, span)?;
            if !rolls.is_empty() {
                visitor.rolls(&rolls);
            }
            rest
        } else {
            std::borrow::Cow::Borrowed(comment)
        };
        if self.wanted.comments && !comment.is_empty() {
            let trimmed = comment.trim();
            if !trimmed.is_empty() {
                visitor.comment(trimmed);
            }
        }
        Ok(())
    }
}

fn with_key(position: &AnyPosition, known: &AnyPosition) -> AnyPosition {
    match (position.chess(), known.chess()) {
        (Some(stale), Some(known)) => replay::keyed(stale, known).into(),
        _ => *position,
    }
}

/// Replaces `lines` by `text` with a line feed for each CR or CR LF.
fn write_with_line_feeds(text: &str, first_return: usize, lines: &mut String) {
    lines.clear();
    lines.reserve(text.len().max(512));
    let mut rest = text;
    let mut next_return = Some(first_return);
    while let Some(end) = next_return {
        lines.push_str(&rest[..end]);
        rest = &rest[end + 1..];
        if !rest.starts_with('\n') {
            lines.push('\n');
        }
        next_return = memchr::memchr(b'\r', rest.as_bytes());
    }
    lines.push_str(rest);
}
