//! What an annotator or a program wrote about a move.

use std::fmt::Display;
use std::time::Duration;

use super::commands::{append, commands, format_time, parse_time, without};
use super::{Arrow, Eval, Glyph, Highlight};

/// The comments and glyphs of one move, or of the game as a whole at the root.
///
/// Commands stay in the comment as they were written, so that those of other programs survive. The methods read
/// and change them as typed values; one that cannot be understood reads as absent. Only the rolls of Dice Chess
/// are kept apart, on the [`Node`](super::Node), because they are checked like moves.
///
/// ```
/// use std::time::Duration;
///
/// let mut notes = rookroll_notation::Notes::default();
/// notes.comment = "Played at once. [%clk 0:05:00]".to_owned();
/// assert_eq!(notes.clock(), Some(Duration::from_secs(300)));
/// assert_eq!(notes.text(), "Played at once.");
///
/// notes.set_clock(Some(Duration::from_millis(61_500)));
/// assert_eq!(notes.comment, "Played at once. [%clk 0:01:01.5]");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Notes {
    /// The comment that opens a variation, before its first move.
    pub before: String,
    /// The glyphs, in order.
    pub glyphs: Vec<Glyph>,
    /// The comment after the move, commands included. Several in a row are joined by a space.
    pub comment: String,
    /// The comment that follows a variation's `)`. It stands on the variation's first move.
    pub after: String,
}

impl Notes {
    /// Whether there is no comment and no glyph.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.before.is_empty() && self.glyphs.is_empty() && self.comment.is_empty() && self.after.is_empty()
    }

    /// The comment without its commands, for people to read.
    #[must_use]
    pub fn text(&self) -> String {
        without(&self.comment, |_| true)
    }

    /// Adds text at the end of the comment.
    pub fn add_comment(&mut self, text: &str) {
        append(&mut self.comment, text);
    }

    fn values<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a str> {
        commands(&self.comment).filter(move |command| command.name == name).map(|command| command.value)
    }

    /// The value of the first `[%name value]`. A name is made of letters and underscores.
    #[must_use]
    pub fn command(&self, name: &str) -> Option<&str> {
        self.values(name).next()
    }

    /// Replaces every `[%name …]` by one with this value, or removes them. A `]` in the value becomes `)`.
    pub fn set_command(&mut self, name: &str, value: Option<&str>) {
        self.comment = without(&self.comment, |own| own == name);
        if let Some(value) = value {
            self.add_comment(&format!("[%{name} {}]", value.replace(']', ")")));
        }
    }

    /// The time left to the player who moved: `[%clk]`.
    #[must_use]
    pub fn clock(&self) -> Option<Duration> {
        parse_time(self.command("clk")?)
    }

    /// Sets or removes `[%clk]`, to the millisecond.
    pub fn set_clock(&mut self, clock: Option<Duration>) {
        self.set_command("clk", clock.map(format_time).as_deref());
    }

    /// The time spent on the move: `[%emt]`.
    #[must_use]
    pub fn elapsed(&self) -> Option<Duration> {
        parse_time(self.command("emt")?)
    }

    /// An engine's opinion of the position after the move: `[%eval]`.
    #[must_use]
    pub fn eval(&self) -> Option<Eval> {
        Eval::parse(self.command("eval")?)
    }

    /// Sets or removes `[%eval]`.
    pub fn set_eval(&mut self, eval: Option<Eval>) {
        self.set_command("eval", eval.map(|eval| eval.to_string()).as_deref());
    }

    /// The arrows: `[%cal]`.
    #[must_use]
    pub fn arrows(&self) -> Vec<Arrow> {
        self.items("cal").filter_map(Arrow::parse).collect()
    }

    /// Replaces the arrows.
    pub fn set_arrows(&mut self, arrows: &[Arrow]) {
        self.set_items("cal", arrows);
    }

    /// The marked squares: `[%csl]`.
    #[must_use]
    pub fn highlights(&self) -> Vec<Highlight> {
        self.items("csl").filter_map(Highlight::parse).collect()
    }

    /// Replaces the marked squares.
    pub fn set_highlights(&mut self, highlights: &[Highlight]) {
        self.set_items("csl", highlights);
    }

    fn items<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a str> {
        self.values(name).flat_map(|value| value.split(',')).map(str::trim)
    }

    fn set_items(&mut self, name: &str, items: &[impl Display]) {
        let list = items.iter().map(ToString::to_string).collect::<Vec<_>>().join(",");
        self.set_command(name, Some(list.as_str()).filter(|list| !list.is_empty()));
    }
}
