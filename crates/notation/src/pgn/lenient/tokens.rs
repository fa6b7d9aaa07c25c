//! Any one token of a movetext, in any spelling: what it means, what is forgiven in it, or why it is a fault.

use rookroll_core::{Color, Position};

use crate::findings::{Span, Stop, stop};
use crate::pgn::frame::Frame;
use crate::pgn::lexer::{Kind, Lexer, Token};
use crate::pgn::movetext::Movetext;
use crate::san::Mark;
use crate::{Fault, GameResult, Limit, San, Visitor, Warning, decode, limits};

impl<'a> Movetext<'_, 'a> {
    /// Takes the next token in any spelling, and says whether there was one.
    pub(crate) fn take(&mut self, frame: &mut Frame<'a>, visitor: &mut dyn Visitor) -> Result<bool, Stop> {
        if std::mem::take(&mut self.may_be_mate)
            && let Some(played) = self.line.last.as_ref().filter(|_| Mark::of(self.line.position()) == Mark::Mate)
        {
            let san = San::between(self.line.before(), played.mv, self.line.position());
            self.findings.forgive(Warning::CheckMark(san), &played.span)?;
        }
        let Some(Token { kind, span }) = frame.next() else { return Ok(false) };
        if span.end - self.start > limits::GAME_BYTES {
            return stop(Fault::Limit(Limit::GameBytes), &span);
        }
        if self.strict
            && let Some((warning, span)) = frame.lexer.oddity.take()
        {
            self.findings.forgive(warning, &span)?;
        }
        if let Some(end) = self.repeated_result_tag(frame, &span) {
            self.marker = Some(span.start..end);
            return Ok(false);
        }
        self.apply(kind, &span, frame, visitor).or_else(|fault| self.leave_faulty_variation(fault, frame, visitor))?;
        self.last_other = span;
        Ok(true)
    }

    /// Skips the rest of the variation that holds a fault, if the caller allows that.
    #[cold]
    fn leave_faulty_variation(
        &mut self,
        fault: Stop,
        frame: &mut Frame<'a>,
        visitor: &mut dyn Visitor,
    ) -> Result<(), Stop> {
        let is_wrong_move = matches!(fault.0, Fault::Move(_) | Fault::NullMoveInCheck | Fault::Junk);
        let may_go_on = self.goes_past_variations && self.line.depth() > 0 && is_wrong_move;
        if !may_go_on || self.findings.variation_faults.len() == limits::WARNINGS || !frame.finish_variation() {
            return Err(fault);
        }
        self.findings.variation_faults.push(*fault);
        self.line.leave();
        visitor.end_variation();
        Ok(())
    }

    /// A forfeit such as `+/-` or `0-0` reads as a glyph or a move. It is the result if it ends the game and the
    /// `Result` tag says the same. Gives its end.
    fn repeated_result_tag(&self, frame: &Frame<'_>, span: &Span) -> Option<usize> {
        if !self.header.is_forfeit {
            return None;
        }
        let (value, _) = self.header.odd_result()?;
        let end = span.start + value.len();
        let is_repeated = frame.lexer.text[span.start..].starts_with(value.as_bytes());
        (is_repeated && self.line.depth() == 0 && end >= span.end && frame.ends_at(end)).then_some(end)
    }

    fn apply(
        &mut self,
        kind: Kind<'_>,
        span: &Span,
        frame: &mut Frame<'a>,
        visitor: &mut dyn Visitor,
    ) -> Result<(), Stop> {
        let text = frame.lexer.text;
        let first_byte = span.start..span.start + 1;
        match kind {
            Kind::Move(spelling) if spelling.says_pawn && !self.allows_pawn_letter(text) => {
                stop(Fault::PawnLetter, span)
            }
            Kind::Move(spelling) => self.play(&spelling, span, frame, visitor),
            Kind::Number { .. } if self.marker.is_some() => Ok(()),
            Kind::Number { value, black } => self.number(value, black, span),
            Kind::Comment(comment) => {
                self.findings.forgive_if(self.marker.is_some(), Warning::ResultSpelling, span)?;
                if text[span.start] == b'{' && comment.contains(&b'{') {
                    let warning = if comment.contains(&b'}') { Warning::NestedBraces } else { Warning::BraceInComment };
                    self.findings.forgive(warning, &first_byte)?;
                }
                if text[span.start] == b';' && self.marker.is_none() && self.holds_next_moves(comment) {
                    self.findings.forgive(Warning::MovesInComment, &first_byte)?;
                }
                self.undecoded_comment(comment, span, visitor)
            }
            Kind::Glyph { glyph, standard } => {
                visitor.glyph(glyph);
                self.findings.forgive_if(!standard, Warning::Sign, span)
            }
            Kind::Remark => {
                self.findings.forgive(Warning::Sign, span)?;
                self.undecoded_comment(&text[span.clone()], span, visitor)
            }
            Kind::Open => self.open(span, frame, visitor),
            // Some people number their moves 1) 2) 3).
            Kind::Close if self.line.depth() == 0 && ends_with_bare_number(&text[..span.start]) => {
                self.findings.forgive(Warning::Separator, span)
            }
            Kind::Close => self.close(span, visitor),
            Kind::Result(result) => self.marker(result, &text[span.clone()], span, visitor),
            Kind::Tag(_) if span.end <= self.header.end() => Ok(()),
            Kind::BadTag if span.len() >= limits::TAG_BYTES => stop(Fault::Limit(Limit::TagBytes), span),
            Kind::BadTag => stop(Fault::Tag, span),
            Kind::UnclosedComment => stop(Fault::UnclosedComment, &first_byte),
            Kind::Junk if text[span.start] == b'}' => stop(Fault::StrayBrace, &first_byte),
            Kind::Junk if text[span.start] == b'[' && self.moves() == 0 => stop(Fault::Tag, span),
            Kind::Junk if is_descriptive(&text[span.clone()]) => stop(Fault::Descriptive, span),
            Kind::Junk | Kind::Tag(_) => stop(Fault::Junk, span),
        }
    }

    /// Whether a `;` comment goes on with the game, as when somebody types `1. e4 e5; 2. Nf3`.
    fn holds_next_moves(&self, comment: &[u8]) -> bool {
        // A comment with a `}` can be written in no other way.
        if comment.contains(&b'}') {
            return false;
        }
        let end = memchr::memchr(b';', comment).unwrap_or(comment.len());
        let tokens = Lexer::new(&comment[..end], 0);
        let mut kinds = tokens.map(|token| token.kind).filter(|kind| !matches!(kind, Kind::Number { .. }));
        let Some(Kind::Move(spelling)) = kinds.next() else { return false };
        let has_prose = kinds.any(|kind| matches!(kind, Kind::Junk));
        !has_prose && spelling.may_fit(self.line.position())
    }

    /// `P` is a knight in Dutch. It is a pawn only if no pawn of the game moves without it.
    fn allows_pawn_letter(&mut self, text: &[u8]) -> bool {
        let is_bare_pawn = |token: Token<'_>| matches!(token.kind, Kind::Move(spelling) if spelling.is_bare_pawn());
        *self.allows_pawn_letter.get_or_insert_with(|| !Frame::new(text, self.start).any(is_bare_pawn))
    }

    fn number(&mut self, value: u32, black: bool, span: &Span) -> Result<(), Stop> {
        let number = self.line.position().fullmove_number();
        let color = self.line.position().turn();
        let drift = i64::from(value) - i64::from(number);
        let slipped = (drift != 0 && drift != self.drift) || (black && color == Color::White);
        self.drift = drift;
        self.findings.forgive_if(slipped, Warning::MoveNumber { number, color }, span)
    }

    fn open(&mut self, span: &Span, frame: &mut Frame<'a>, visitor: &mut dyn Visitor) -> Result<(), Stop> {
        let Some(replaced) = self.line.last.clone() else { return stop(Fault::EarlyVariation, span) };
        if !self.wanted.variations {
            return if frame.finish_variation() { Ok(()) } else { stop(Fault::UnclosedVariation, span) };
        } else if self.line.depth() == limits::NESTING {
            return stop(Fault::Limit(Limit::Nesting), span);
        }
        let goes_on = self.is_continuation(frame);
        if goes_on {
            self.findings.forgive(Warning::Continuation, span)?;
            self.count_against_limit(span)?;
        }
        let after = *self.line.position();
        self.line.branch(span);
        visitor.begin_variation();
        if goes_on {
            self.advance(replaced.mv, replaced.span, after, visitor);
            #[cfg(feature = "dice")]
            self.take_over_roll(visitor);
        }
        Ok(())
    }

    /// Whether the brackets that have just opened hold what would follow the last move, as their number shows.
    fn is_continuation(&self, frame: &Frame<'_>) -> bool {
        let position = self.line.position();
        let is_note = |kind: &Kind<'_>| matches!(kind, Kind::Comment(_) | Kind::Glyph { .. } | Kind::Remark);
        let mut kinds = frame.lexer.clone().map(|token| token.kind).filter(|kind| !is_note(kind));
        let Some(Kind::Number { value, black }) = kinds.next() else { return false };
        [0, self.drift].contains(&(i64::from(value) - i64::from(position.fullmove_number())))
            && !position.is_within_turn()
            && black == (position.turn() == Color::Black)
            && matches!(kinds.next(), Some(Kind::Move(spelling)) if spelling.may_fit(position))
    }

    fn close(&mut self, span: &Span, visitor: &mut dyn Visitor) -> Result<(), Stop> {
        if self.line.depth() == 0 {
            return stop(Fault::StrayParenthesis, span);
        }
        let is_empty = self.line.last.is_none();
        self.line.leave();
        visitor.end_variation();
        self.findings.forgive_if(is_empty, Warning::OddVariation, span)
    }

    fn marker(
        &mut self,
        marked: GameResult,
        spelled: &[u8],
        span: &Span,
        visitor: &mut dyn Visitor,
    ) -> Result<(), Stop> {
        let is_standard = spelled == marked.as_str().as_bytes();
        let odd = !is_standard || self.marker.is_some() || self.line.depth() > 0;
        self.findings.forgive_if(odd, Warning::ResultSpelling, span)?;
        let is_arbiters_score = marked == GameResult::Unknown && !is_standard;
        if self.line.depth() > 0 {
            // It tells how a game that the annotator quotes went on to end.
            let words = if is_arbiters_score { spelled } else { marked.as_str().as_bytes() };
            return self.undecoded_comment(words, span, visitor);
        } else if is_arbiters_score && self.header.odd_result().is_none() {
            self.undecoded_comment(spelled, span, visitor)?;
        }
        self.marker = Some(span.clone());
        let (kept, other) = match self.result {
            Some(GameResult::Unknown) => (marked, GameResult::Unknown),
            earlier => (earlier.unwrap_or(marked), marked),
        };
        self.result = Some(kept);
        self.findings.forgive_if(kept != other, Warning::ResultsDisagree { kept, other }, span)
    }

    /// Checks the game as a whole, after its last token.
    pub(crate) fn finish(&mut self, frame: &Frame<'_>, visitor: &mut dyn Visitor) -> Result<(), Stop> {
        if self.header.last_tag().is_none() && self.strict {
            let first = Frame::new(frame.lexer.text, self.start).next().map(|token| token.span);
            return stop(Fault::Strict(Warning::NoTags), &first.unwrap_or_default());
        } else if let Some(opening) = self.line.opening() {
            return stop(Fault::UnclosedVariation, opening);
        }
        let last_tag = self.header.last_tag().filter(|_| self.last().is_empty());
        let last = self.marker.as_ref().or(last_tag).unwrap_or(self.last()).clone();
        self.findings.forgive_if(self.marker.is_none(), Warning::NoResult, &last)?;
        let outcome = if self.draws.passed { None } else { self.draws.outcome(self.line.position()) };
        if let (Some(result), Some(outcome)) = (self.result, outcome) {
            self.findings.forgive_if(result != outcome.into(), Warning::BoardDisagrees { result, outcome }, &last)?;
        }
        visitor.result(self.result.unwrap_or_default());
        Ok(())
    }
}

fn ends_with_bare_number(text: &[u8]) -> bool {
    let digits = text.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
    digits > 0 && text[..text.len() - digits].last().is_none_or(u8::is_ascii_whitespace)
}

/// Whether a word is a move such as `P-K4`, `Kt-KB3` or `PxP`.
fn is_descriptive(word: &[u8]) -> bool {
    let is_piece = |byte: &u8| b"KQRBNP".contains(byte);
    let word: String = decode::piece(word).chars().map(crate::text::plain).collect();
    let Some((piece, target)) = word.split_once(['-', 'x']) else { return false };
    (1..=4).contains(&piece.len())
        && piece.bytes().all(|byte| is_piece(&byte) || byte == b't')
        && target.as_bytes().first().is_some_and(is_piece)
        && !target.as_bytes().windows(2).any(|pair| matches!(pair, [b'a'..=b'h', b'1'..=b'8']))
}
