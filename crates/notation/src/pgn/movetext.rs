//! Plays the moves of one game, variations included, and judges each token.

use rookroll_core::{Color, Move, Position};

use super::frame::Frame;
use super::header::Header;
use super::lexer::{Kind, Token};
use super::line::{Draws, Line, Played};
use crate::read::findings::{Findings, Span, Stop, stop};
use crate::san::{Mark, Spelling};
use crate::{AnyPosition, Fault, GameResult, Limit, San, Visitor, Warning, limits, text};

pub(super) struct Movetext<'a, 'v> {
    header: &'a Header<'a>,
    findings: &'a mut Findings,
    visitor: Option<&'v mut dyn Visitor>,
    line: Line,
    /// The lines that the open variations have left.
    outer: Vec<Line>,
    draws: Draws,
    plies: usize,
    moves: usize,
    /// How far the last move number was out of step. One slip shifts them all, and is reported once.
    drift: i64,
    result: Option<GameResult>,
    marker: Option<Span>,
}

impl<'a, 'v> Movetext<'a, 'v> {
    /// `result` is what the tag gives.
    pub(super) fn new(
        position: AnyPosition,
        header: &'a Header<'a>,
        result: Option<GameResult>,
        findings: &'a mut Findings,
        visitor: Option<&'v mut dyn Visitor>,
    ) -> Self {
        let (line, outer, draws) = (Line { position, last: None, opening: 0..0 }, Vec::new(), Draws::default());
        Self { header, findings, visitor, line, outer, draws, plies: 0, moves: 0, drift: 0, result, marker: None }
    }

    pub(super) fn plies(&self) -> usize {
        self.plies
    }

    pub(super) fn read(&mut self, frame: &mut Frame<'_>) -> Result<GameResult, Stop> {
        let (text, mut last) = (frame.lexer.text, self.header.tags.last().map(|(_, span)| span.clone()));
        let start = self.header.tags.first().map_or(frame.end, |(_, span)| span.start);
        let (mut first, double_forfeit) = (None, self.header.is_double_forfeit());
        while let Some(token) = frame.next() {
            if token.span.end - start > limits::GAME_BYTES {
                return stop(Fault::Limit(Limit::GameBytes), &token.span);
            }
            if self.findings.strict
                && let Some((warning, span)) = frame.lexer.oddity.take()
            {
                self.findings.forgive(warning, &span)?;
            }
            if double_forfeit && text[token.span.clone()] == *b"0-0" && frame.is_at_end() {
                self.marker = Some(token.span);
                break;
            }
            self.take(text, &token)?;
            first.get_or_insert_with(|| token.span.clone());
            last = Some(token.span);
        }
        self.findings.forgive_if(self.header.tags.is_empty(), Warning::NoTags, &first.unwrap_or_default())?;
        self.finish(&last.unwrap_or_default())
    }

    #[inline]
    fn tell(&mut self, news: impl FnOnce(&mut dyn Visitor)) {
        if let Some(visitor) = &mut self.visitor {
            news(*visitor);
        }
    }

    #[inline]
    fn take(&mut self, text: &[u8], Token { kind, span }: &Token<'_>) -> Result<(), Stop> {
        match *kind {
            Kind::Move(spelling) => self.play(&spelling, span),
            Kind::Number { .. } if self.marker.is_some() => Ok(()),
            Kind::Number { value, black } => self.number(value, black, span),
            Kind::Comment(comment) => {
                self.findings.forgive_if(self.marker.is_some(), Warning::ResultSpelling, span)?;
                let reopens = text[span.start] == b'{' && memchr::memchr(b'{', comment).is_some();
                self.findings.forgive_if(reopens, Warning::BraceInComment, &(span.start..span.start + 1))?;
                self.comment(comment, span)
            }
            Kind::Glyph { glyph, standard } => {
                self.tell(|visitor| visitor.glyph(glyph));
                self.findings.forgive_if(!standard, Warning::Sign, span)
            }
            Kind::Remark => {
                self.findings.forgive(Warning::Sign, span).and_then(|()| self.comment(&text[span.clone()], span))
            }
            Kind::Open => self.open(span),
            // Some people number their moves 1) 2) 3).
            Kind::Close if self.outer.is_empty() && ends_with_bare_number(&text[..span.start]) => {
                self.findings.forgive(Warning::Separator, span)
            }
            Kind::Close => self.close(span),
            Kind::Result(result) => self.marker(result, &text[span.clone()], span),
            Kind::Tag(_) if span.end <= self.header.end() => Ok(()),
            Kind::BadTag if span.len() >= limits::TAG_BYTES => stop(Fault::Limit(Limit::TagBytes), span),
            Kind::BadTag => stop(Fault::Tag, span),
            Kind::UnclosedComment => stop(Fault::UnclosedComment, &(span.start..span.start + 1)),
            Kind::Junk if text[span.start] == b'}' => stop(Fault::StrayBrace, &(span.start..span.start + 1)),
            Kind::Junk if text[span.start] == b'[' && self.moves == 0 => stop(Fault::Tag, span),
            Kind::Junk | Kind::Tag(_) => stop(Fault::Junk, span),
        }
    }

    fn number(&mut self, value: u32, black: bool, span: &Span) -> Result<(), Stop> {
        let (number, color) = (self.line.position.fullmove_number(), self.line.position.turn());
        let drift = i64::from(value) - i64::from(number);
        let slipped = (drift != 0 && drift != self.drift) || (black && color == Color::White);
        self.drift = drift;
        self.findings.forgive_if(slipped, Warning::MoveNumber { number, color }, span)
    }

    #[inline]
    fn play(&mut self, spelling: &Spelling, span: &Span) -> Result<(), Stop> {
        self.moves += 1;
        if self.marker.is_some() {
            return stop(Fault::AfterResult, span);
        } else if self.moves > limits::MOVES {
            return stop(Fault::Limit(Limit::Moves), span);
        }
        let before = self.line.position;
        let (mv, after) = if spelling.is_pass() && before.chess().is_some() {
            (Move::PASS, self.null_move(span)?)
        } else {
            let mv = spelling.resolve(&before).or_else(|error| stop(Fault::Move(error), span))?;
            (mv, before.after_unchecked(mv))
        };
        if let Some(warning) = misspelling(spelling, &before, mv, &after, self.findings.strict) {
            self.findings.forgive(warning(San::between(&before, mv, &after)), span)?;
        }
        if self.outer.is_empty() {
            if let Some(outcome) = self.draws.leave(&before, mv) {
                self.findings.forgive(Warning::PlayAfterDraw(outcome), span)?;
            }
            self.plies += 1;
        }
        self.tell(|visitor| visitor.play(&before, mv, &after));
        self.line.position = after;
        self.line.last = Some(Played { before, mv, span: span.clone(), has_rolls: false });
        Ok(())
    }

    fn null_move(&mut self, span: &Span) -> Result<AnyPosition, Stop> {
        match self.line.position.null_move() {
            _ if self.outer.is_empty() => stop(Fault::NullMove, span),
            None => stop(Fault::NullMoveInCheck, span),
            Some(after) => self.findings.forgive(Warning::OddVariation, span).map(|()| after),
        }
    }

    fn comment(&mut self, bytes: &[u8], span: &Span) -> Result<(), Stop> {
        #[cfg(feature = "dice")]
        if self.line.position.dice().is_some() {
            let (rolls, rest) = super::rolls::take(&text::decode(bytes), self.line.last.as_mut(), span)?;
            if !rolls.is_empty() {
                self.tell(|visitor| visitor.rolls(&rolls));
            }
            self.tell(|visitor| tell_comment(visitor, &rest));
            return Ok(());
        }
        #[cfg(not(feature = "dice"))]
        let _ = span;
        self.tell(|visitor| tell_comment(visitor, &text::decode(bytes)));
        Ok(())
    }

    fn open(&mut self, span: &Span) -> Result<(), Stop> {
        let Some(replaced) = &self.line.last else { return stop(Fault::EarlyVariation, span) };
        if self.outer.len() == limits::NESTING {
            return stop(Fault::Limit(Limit::Nesting), span);
        }
        let variation = Line { position: replaced.before, last: None, opening: span.clone() };
        self.outer.push(std::mem::replace(&mut self.line, variation));
        self.tell(|visitor| visitor.begin_variation());
        Ok(())
    }

    fn close(&mut self, span: &Span) -> Result<(), Stop> {
        let Some(outer) = self.outer.pop() else { return stop(Fault::StrayParenthesis, span) };
        let variation = std::mem::replace(&mut self.line, outer);
        self.tell(|visitor| visitor.end_variation());
        self.findings.forgive_if(variation.last.is_none(), Warning::OddVariation, span)
    }

    fn marker(&mut self, marked: GameResult, spelled: &[u8], span: &Span) -> Result<(), Stop> {
        let odd = spelled != marked.as_str().as_bytes() || self.marker.is_some() || !self.outer.is_empty();
        self.findings.forgive_if(odd, Warning::ResultSpelling, span)?;
        if !self.outer.is_empty() {
            // It tells how a game that the annotator quotes went on to end.
            return self.comment(marked.as_str().as_bytes(), span);
        }
        self.marker = Some(span.clone());
        let (kept, other) = match self.result {
            Some(GameResult::Unknown) => (marked, GameResult::Unknown),
            earlier => (earlier.unwrap_or(marked), marked),
        };
        self.result = Some(kept);
        self.findings.forgive_if(kept != other, Warning::ResultsDisagree { kept, other }, span)
    }

    fn finish(&mut self, last: &Span) -> Result<GameResult, Stop> {
        if !self.outer.is_empty() {
            return stop(Fault::UnclosedVariation, &self.line.opening);
        }
        self.findings.forgive_if(self.marker.is_none(), Warning::NoResult, last)?;
        let outcome = if self.draws.passed { None } else { self.draws.outcome(&self.line.position) };
        if let (Some(result), Some(outcome)) = (self.result, outcome) {
            let warning = Warning::BoardDisagrees { result, outcome };
            self.findings.forgive_if(result != outcome.into(), warning, self.marker.as_ref().unwrap_or(last))?;
        }
        let result = self.result.unwrap_or_default();
        self.tell(|visitor| visitor.result(result));
        Ok(result)
    }
}

/// What is wrong with the way that a legal move is written. Mere spelling is looked at only when `strict`.
#[inline]
fn misspelling(
    spelling: &Spelling,
    before: &AnyPosition,
    mv: Move,
    after: &AnyPosition,
    strict: bool,
) -> Option<fn(San) -> Warning> {
    let mark_fits = match (spelling.mark, Mark::of(after)) {
        (Mark::CheckOrMate, due) => due != Mark::None,
        (Mark::None, _) if spelling.is_coordinates() => true,
        (written, due) => written == due,
    };
    let captures = before.board().by_color(!before.turn()).contains(mv.to()) || mv.is_en_passant();
    if spelling.says_capture() == Some(!captures) || (spelling.says_en_passant && !mv.is_en_passant()) {
        Some(Warning::CaptureMark)
    } else if !mark_fits {
        Some(Warning::CheckMark)
    } else if strict && (!spelling.standard || spelling.says_too_much(before, mv)) {
        Some(Warning::MoveSpelling)
    } else {
        None
    }
}

fn tell_comment(visitor: &mut dyn Visitor, comment: &str) {
    match comment.trim() {
        "" => {}
        comment if comment.contains('\r') => visitor.comment(&comment.replace("\r\n", "\n").replace('\r', "\n")),
        comment => visitor.comment(comment),
    }
}

fn ends_with_bare_number(text: &[u8]) -> bool {
    let digits = text.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
    digits > 0 && text[..text.len() - digits].last().is_none_or(u8::is_ascii_whitespace)
}
