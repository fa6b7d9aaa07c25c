//! A move in any spelling, or a null move.

use rookroll_core::{Move, Outcome, Position};

use crate::findings::{Span, Stop, stop};
use crate::pgn::frame::Frame;
use crate::pgn::movetext::Movetext;
use crate::san::{Mark, Spelling};
use crate::{AnyPosition, Fault, Limit, San, Visitor, Warning, limits};

impl Movetext<'_, '_> {
    pub(super) fn count_against_limit(&self, span: &Span) -> Result<(), Stop> {
        if self.moves() == limits::MOVES { stop(Fault::Limit(Limit::Moves), span) } else { Ok(()) }
    }

    #[cfg_attr(not(feature = "dice"), allow(unused_variables))]
    pub(super) fn play(
        &mut self,
        spelling: &Spelling,
        span: &Span,
        frame: &Frame<'_>,
        visitor: &mut dyn Visitor,
    ) -> Result<(), Stop> {
        if self.marker.is_some() {
            return stop(Fault::AfterResult, span);
        }
        self.count_against_limit(span)?;
        #[cfg(feature = "dice")]
        let (before, takes_over_roll) = self.rolled_position(span, frame)?;
        #[cfg(not(feature = "dice"))]
        let before = *self.line.position();
        let (mv, after) = if spelling.is_pass() && before.chess().is_some() {
            (Move::PASS, self.null_move(span)?)
        } else {
            let mv = spelling.resolve(&before).or_else(|error| stop(Fault::Move(error), span))?;
            (mv, before.after_unchecked(mv))
        };
        if let Some(warning) = misspelling(spelling, &before, mv, &after, self.strict) {
            self.findings.forgive(warning(San::between(&before, mv, &after)), span)?;
        }
        if let Some(outcome) = self.draw_ahead_of(self.line.turn(), mv.is_pass()).or_else(|| self.bare_kings_draw()) {
            self.draws.passed = true;
            self.findings.forgive(Warning::PlayAfterDraw(outcome), span)?;
        }
        self.advance(mv, span.clone(), after, visitor);
        #[cfg(feature = "dice")]
        if takes_over_roll {
            self.take_over_roll(visitor);
        }
        Ok(())
    }

    /// With two dice, bare kings end the game. The fast path never has to ask.
    fn bare_kings_draw(&self) -> Option<Outcome> {
        let position = self.line.position();
        let matters = position.board().occupied().len() == 2 && self.line.depth() == 0 && !self.draws.passed;
        if matters { position.outcome() } else { None }
    }

    fn null_move(&mut self, span: &Span) -> Result<AnyPosition, Stop> {
        let in_main_line = self.line.depth() == 0;
        match self.line.position().null_move() {
            _ if in_main_line && self.strict => stop(Fault::NullMove, span),
            None => stop(Fault::NullMoveInCheck, span),
            Some(after) => {
                self.findings.forgive(if in_main_line { Warning::NullMove } else { Warning::OddVariation }, span)?;
                Ok(after)
            }
        }
    }
}

/// What is wrong with the way that a legal move is written. Mere spelling is looked at only when `strict`.
fn misspelling(
    spelling: &Spelling,
    before: &AnyPosition,
    mv: Move,
    after: &AnyPosition,
    strict: bool,
) -> Option<fn(San) -> Warning> {
    let mark_fits = match (spelling.mark, Mark::after(mv, after)) {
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
