//! The rolls of a Dice Chess record, and the rule that fits them.

use rookroll_dice::{Face, Rule};

use super::frame::Frame;
use super::header::{Header, Start};
use super::line::Played;
use super::movetext::Movetext;
use crate::read::findings::{Findings, Span, Stop, stop};
use crate::tree::commands::{commands, mentions_roll, without};
use crate::{Fault, SanError, Warning};

fn is_roll(name: &str) -> bool {
    name.eq_ignore_ascii_case("roll")
}

/// Takes the rolls out of the comment at `span`, and checks them against the move before it. Gives them and the rest.
pub(super) fn take(comment: &str, last: Option<&mut Played>, span: &Span) -> Result<(Vec<Face>, String), Stop> {
    let mut found = commands(comment).filter(|command| is_roll(command.name));
    let (first, rest) = (found.next(), without(comment, is_roll));
    // A roll with a bracket missing must not pass for prose, and so go unchecked.
    if mentions_roll(&rest) {
        return stop(Fault::Roll, span);
    }
    let Some(command) = first else { return Ok((Vec::new(), rest)) };
    let Some(played) = last.filter(|played| !played.has_rolls && found.next().is_none()) else {
        return stop(Fault::StrayRoll, span);
    };
    let numbers = command.value.split(|c: char| c == ',' || c.is_whitespace()).filter(|number| !number.is_empty());
    let rolls = numbers.map(str::parse).collect::<Result<Vec<Face>, _>>().unwrap_or_default();
    if rolls.is_empty() {
        return stop(Fault::Roll, span);
    }
    if let Some(Err(error)) = played.before.dice().map(|before| before.check_turn(&rolls, played.mv)) {
        return stop(Fault::Move(SanError::Illegal(error.into())), &played.span);
    }
    played.has_rolls = true;
    Ok((rolls, rest))
}

/// Where no rule is given, picks the first that fits the whole record, or else the one that fits the most of it.
pub(super) fn settle_rule(
    start: Start,
    frame: &Frame<'_>,
    header: &Header<'_>,
    findings: &mut Findings,
) -> Result<Start, Stop> {
    let (Some(span), Some(position)) = (&start.open_rule, start.position.dice()) else { return Ok(start) };
    let reach = |rule: &Rule| {
        let mut unheard = Findings::default();
        let mut trial = Movetext::new(position.with_rule(*rule).into(), header, None, &mut unheard, None);
        let mut frame = frame.clone();
        trial.read(&mut frame).map_or(frame.end, |_| usize::MAX)
    };
    // Among equals the last is the greatest, so the rules go in backwards.
    let rule = Rule::ALL.into_iter().rev().max_by_key(reach).unwrap_or(Rule::Pass);
    findings.forgive(Warning::AssumedRule(rule), span)?;
    Ok(Start { position: position.with_rule(rule).into(), open_rule: None })
}
