//! A review's words about single moves.

use rookroll_ai::review::{Mark, MoveReview};
use rookroll_core::{Color, Position};
use rookroll_notation::{AnyPosition, San};
use rookroll_render::caption::signed;

use super::{GameReview, ReviewedMove};

/// The most plies of a refutation that are told.
const LONGEST_REFUTATION: usize = 5;
/// The least loss that shows in two decimals.
const LEAST_SHOWN: f32 = 0.0051;

/// Why a move in this position was bad, with its refutation: "it hangs the bishop on a6 (Nxa6 Nf3 d6)". It does not
/// give the better move away.
#[must_use]
pub fn why(before: &AnyPosition, reviewed: &MoveReview) -> Option<String> {
    if before.dice().is_some() {
        return reviewed.flaw.map(|flaw| flaw.to_string());
    }
    let mut position = before.after(reviewed.played).ok()?;
    let mut replies = Vec::new();
    for &mv in reviewed.refutation.iter().take(LONGEST_REFUTATION) {
        let next = position.after(mv).ok()?;
        replies.push(San::new(&position, mv).to_string());
        position = next;
    }
    match reviewed.flaw {
        Some(flaw) if flaw.is_omission() || replies.is_empty() => Some(flaw.to_string()),
        Some(flaw) => Some(format!("{flaw} ({})", replies.join(" "))),
        None if reviewed.mark.is_none() || replies.is_empty() => None,
        None => Some(format!("it is met by {}", replies[..replies.len().min(3)].join(" "))),
    }
}

impl GameReview {
    /// How a finished game of Dice Chess would go with equal luck, as a sentence.
    #[must_use]
    pub fn without_luck(&self) -> Option<String> {
        let adjusted = self.adjusted.filter(|_| self.has_dice && !self.moves.is_empty())?;
        let leader = if adjusted >= 0.5 { Color::White } else { Color::Black };
        Some(match (10.0 * leader.pick(adjusted, 1.0 - adjusted)).round() {
            ..=5.0 => "With equal luck, each would win about half of such games.".to_owned(),
            10.0.. => format!("With equal luck, {leader} would win nearly all such games."),
            games => format!("With equal luck, {leader} would win about {games} of 10 such games."),
        })
    }
}

impl ReviewedMove {
    /// What it lost, to follow its verdict: ` (-0.12)`. It is empty where that would read as nothing, as when a mate is
    /// missed in a game that is won anyway.
    #[must_use]
    pub fn loss_in_brackets(&self) -> String {
        if self.loss < LEAST_SHOWN { String::new() } else { format!(" ({})", signed(-self.loss)) }
    }
}

/// The comment on a move. [`is_remark`] must know each of its sentences.
pub(super) fn remarks(reviewed: &ReviewedMove, is_worst: bool) -> String {
    let mut sentences = Vec::new();
    if let Some(luck) = reviewed.great_luck() {
        sentences.push(format!("A very {} roll ({}).", if luck > 0.0 { "lucky" } else { "unlucky" }, signed(luck)));
    }
    let verdict = match reviewed.mark {
        Some(Mark::Inaccuracy) => Some("An inaccuracy".to_owned()),
        Some(mark) => Some(format!("A {mark}")),
        None => reviewed.flaw.map(|_| "A slip".to_owned()),
    };
    if let Some(verdict) = verdict {
        let reason = reviewed.why.as_ref().map(|reason| format!("{reason}; ")).unwrap_or_default();
        let better = reviewed.best.replace(',', " ");
        sentences.push(format!("{verdict}{}: {reason}{better} was better.", reviewed.loss_in_brackets()));
    }
    if is_worst {
        sentences.push(worst(reviewed.color));
    }
    sentences.join(" ")
}

pub(super) fn is_remark(sentence: &str) -> bool {
    let sentence = sentence.trim_end();
    let fits = |starts: &[&str], end| starts.iter().any(|start| sentence.starts_with(start)) && sentence.ends_with(end);
    fits(&["A very lucky roll (", "A very unlucky roll ("], ").")
        || fits(&["A slip (", "A slip: ", "An inaccuracy (", "A mistake (", "A blunder ("], " was better.")
        || Color::ALL.into_iter().any(|color| sentence == worst(color))
}

fn worst(color: Color) -> String {
    format!("This was {color}'s worst move.")
}
