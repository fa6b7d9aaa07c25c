//! The rolls of a Dice Chess record.

use std::borrow::Cow;

use rookroll_core::{Move, Position};
use rookroll_dice::{DiceChess, Face, Rule};

use super::frame::Frame;
use super::lexer::{Kind, Token};
use super::line::Line;
use crate::findings::{Span, Stop, stop};
use crate::tree::Rolls;
use crate::tree::commands::{commands, mentions_roll, without};
use crate::{Fault, SanError, decode};

fn is_roll(name: &str) -> bool {
    name.eq_ignore_ascii_case("roll")
}

/// Takes the rolls out of the comment at `span`, and checks them against the move before it. Gives the rest of the
/// comment. At a fault the line is left as it was.
#[inline]
pub(super) fn take<'c>(
    comment: &'c str,
    rolls: &mut Rolls,
    line: &mut Line,
    span: &Span,
) -> Result<Cow<'c, str>, Stop> {
    let is_unrolled = line.last.as_ref().is_some_and(|played| !played.has_rolls);
    let rest = match leading(comment, rolls).filter(|rest| is_unrolled && !mentions_roll(rest)) {
        Some(rest) => Cow::Borrowed(rest),
        None => Cow::Owned(anywhere(comment, rolls, is_unrolled, span)?),
    };
    if let (Some(before), Some(played), false) = (line.before().dice(), &line.last, rolls.is_empty()) {
        if !is_own_face(before, rolls, played.mv) {
            let checked = before.check_turn(rolls, played.mv);
            checked.or_else(|error| stop(Fault::Move(SanError::Illegal(error.into())), &played.span))?;
        }
        line.last.iter_mut().for_each(|played| played.has_rolls = true);
    }
    Ok(rest)
}

/// Whether one die shows the piece that moves. That allows any move which is legal at all, as the one just played is.
#[inline(always)]
fn is_own_face(before: &DiceChess, rolls: &[Face], mv: Move) -> bool {
    before.rule().dice() == 1 && !before.is_within_turn() && !mv.is_pass() && rolls == [mv.role().into()]
}

/// The rolls in the notes that come next.
pub(super) fn ahead(frame: &Frame<'_>) -> Result<Rolls, Stop> {
    for token in frame.lexer.clone() {
        match token.kind {
            Kind::Comment(_) => {
                let rolls = of_token(&token)?;
                if !rolls.is_empty() {
                    return Ok(rolls);
                }
            }
            Kind::UnclosedComment => return stop(Fault::UnclosedComment, &(token.span.start..token.span.start + 1)),
            Kind::Glyph { .. } | Kind::Remark => {}
            _ => break,
        }
    }
    Ok(Rolls::new())
}

/// The rule with several dice that the rolls of the rest of the game point to, as all have that many.
pub(super) fn rule_by_count(frame: &Frame<'_>) -> Option<Rule> {
    let counts = frame.clone().filter_map(|token| of_token(&token).ok()).map(|rolls| rolls.len());
    let counts: Vec<usize> = counts.filter(|&count| count > 0).collect();
    match counts[..] {
        _ if counts.windows(2).any(|pair| pair[0] != pair[1]) => None,
        // One pair alone is more likely a reroll.
        [2, _, ..] => Some(Rule::Two),
        [3, ..] => Some(Rule::Three),
        _ => None,
    }
}

fn of_token(token: &Token<'_>) -> Result<Rolls, Stop> {
    let mut rolls = Rolls::new();
    if let Kind::Comment(bytes) = token.kind {
        let comment = decode::piece(bytes);
        if leading(&comment, &mut rolls).is_none() {
            anywhere(&comment, &mut rolls, true, &token.span)?;
        }
    }
    Ok(rolls)
}

/// Reads rolls that open the comment as we write them, and gives what follows.
#[inline(always)]
fn leading<'c>(comment: &'c str, rolls: &mut Rolls) -> Option<&'c str> {
    let mut rest = comment.trim_ascii_start().strip_prefix("[%roll ")?;
    loop {
        let &[digit, separator @ (b',' | b']')] = rest.as_bytes().first_chunk()? else { return None };
        rolls.push(Face::from_number(digit.wrapping_sub(b'0'))?);
        rest = rest.get(2..)?;
        if separator == b']' {
            return Some(rest);
        }
    }
}

#[inline(never)]
fn anywhere(comment: &str, rolls: &mut Rolls, is_unrolled: bool, span: &Span) -> Result<String, Stop> {
    let rest = without(comment, is_roll);
    // A roll with a bracket missing must not pass for prose, and so go unchecked.
    if mentions_roll(&rest) {
        return stop(Fault::Roll, span);
    }
    rolls.clear();
    let mut found = commands(comment).filter(|command| is_roll(command.name));
    let Some(command) = found.next() else { return Ok(rest) };
    if !is_unrolled || found.next().is_some() {
        return stop(Fault::StrayRoll, span);
    }
    let numbers = command.value.split(|c: char| c == ',' || c.is_whitespace()).filter(|number| !number.is_empty());
    *rolls = numbers.map(str::parse).collect::<Result<_, _>>().unwrap_or_default();
    if rolls.is_empty() { stop(Fault::Roll, span) } else { Ok(rest) }
}

/// The roll of the latest turn in each open line, from the main line on.
#[derive(Debug, Default)]
pub(super) struct TurnRolls(Vec<Rolls>);

impl TurnRolls {
    pub(super) fn set(&mut self, depth: usize, rolls: Rolls) {
        self.0.resize(depth + 1, Rolls::new());
        self.0[depth] = rolls;
    }

    pub(super) fn of_outer_line(&self, depth: usize) -> Rolls {
        depth.checked_sub(1).and_then(|outer| self.0.get(outer)).cloned().unwrap_or_default()
    }
}
