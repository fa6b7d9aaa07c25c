//! Writing comments, glyphs and arrows.

use rookroll_notation::{Glyph, Notes};
use rookroll_render::caption;

use super::{Analysis, Event};
use crate::Refusal;
use crate::view::one_line;

const LONGEST_COMMENT: usize = 50_000;

impl Analysis {
    /// The words that [`Action::Comment`](super::Action::Comment) would replace.
    #[must_use]
    pub fn own_comment(&self) -> String {
        take_apart(&self.tree[self.at].notes.comment).0
    }

    pub(super) fn comment(&mut self, text: &str) -> Result<Event, Refusal> {
        if text.chars().count() > LONGEST_COMMENT {
            return Err(Refusal::TooLong(LONGEST_COMMENT));
        }
        let text = one_line(text);
        // An open command would swallow those that follow, and a roll has to fit its move.
        let commands = || text.split("[%").skip(1);
        if commands().any(|command| !command.contains(']') || command.trim_start().starts_with("roll")) {
            return Err(Refusal::BadCommand);
        }
        let (words, kept) = take_apart(&self.tree[self.at].notes.comment);
        if words != text {
            let notes = &mut self.tree[self.at].notes;
            notes.comment = text;
            notes.add_comment(&kept);
        }
        Ok(Event::Commented)
    }

    pub(super) fn draw(&mut self, shapes: &[String]) -> Event {
        let mut read = Notes::default();
        read.set_command("cal", Some(&shapes.join(",")));
        read.set_command("csl", Some(&shapes.join(",")));
        let notes = &mut self.tree[self.at].notes;
        notes.set_highlights(&read.highlights());
        notes.set_arrows(&read.arrows());
        Event::Drawn
    }

    pub(super) fn mark(&mut self, sign: &str) -> Result<Event, Refusal> {
        if self.tree[self.at].parent().is_none() {
            return Err(Refusal::NoMoveHere);
        }
        let glyphs = &mut self.tree[self.at].notes.glyphs;
        if sign.trim().is_empty() {
            glyphs.clear();
        } else {
            let glyph: Glyph = sign.trim().parse()?;
            let had_it = glyphs.contains(&glyph);
            glyphs.retain(|&other| kind(other) != kind(glyph));
            glyphs.extend((!had_it).then_some(glyph));
            glyphs.sort_by_key(|glyph| !glyph.judges_move());
        }
        Ok(Event::Marked(caption::numbered_move(&self.tree, self.at)))
    }
}

/// A move has one judgement of itself, and one of the position.
fn kind(glyph: Glyph) -> Glyph {
    match glyph.0 {
        _ if glyph.judges_move() => Glyph::GOOD,
        10..=21 => Glyph(10),
        _ => glyph,
    }
}

/// A comment's own words, and the rest: its commands, and a review's notes.
fn take_apart(comment: &str) -> (String, String) {
    let mut words = String::new();
    let mut kept = Notes::default();
    let mut rest = comment;
    while let Some(start) = rest.find("[%") {
        let command = &rest[start..];
        let end_of = |close: &str| Some(command.find(close)? + close.len());
        let review = end_of(crate::review::CLOSE).filter(|_| command.starts_with(crate::review::OPEN));
        let Some(length) = review.or(end_of("]")) else { break };
        words.extend([&rest[..start], " "]);
        kept.add_comment(&command[..length]);
        rest = &command[length..];
    }
    words += rest;
    (one_line(&words), kept.comment)
}
