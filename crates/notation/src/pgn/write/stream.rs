//! Writing a game while it is read.

use rookroll_core::Move;
#[cfg(feature = "dice")]
use rookroll_dice::Face;

use super::movetext::Movetext;
use super::tags;
use crate::tree::commands::{append, commands};
use crate::{AnyPosition, Collector, GameResult, GameText, Glyph, Report, San, Tags, Visitor};

/// The [`Collector`] that puts each game into export format. It gives just what the game's
/// [`GameTree`](crate::GameTree) displays as, in a fraction of the time, because it builds no tree.
///
/// ```
/// use rookroll_notation::{PgnWriter, Reader};
///
/// let mut clean = String::new();
/// Reader::new("1.e4 e5 2.Ng1-f3! *".as_bytes())?.visit_all(2, PgnWriter::default, |_, game| {
///     clean += &game;
///     std::io::Result::Ok(())
/// })?;
/// assert!(clean.ends_with("\n\n1. e4 e5 2. Nf3 $1 *\n"));
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct PgnWriter {
    tags: Tags,
    /// The tags of earlier games, whose memory serves again.
    spare_tags: Vec<(String, String)>,
    start: AnyPosition,
    /// The tags as text, once the game is over.
    head: Vec<u8>,
    movetext: Movetext,
    last: Last,
    /// The notes on the last move wait, as its glyphs must come first and its comments are joined.
    glyphs: Vec<Glyph>,
    #[cfg(feature = "dice")]
    rolls: Vec<Face>,
    comment: String,
    /// Something has come that belongs further back in the text. That is rare, and is left to a tree.
    is_out_of_order: bool,
}

/// The last token that was no note.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Last {
    #[default]
    Nothing,
    Move,
    VariationStart,
    FirstOfVariation,
    VariationEnd,
}

impl PgnWriter {
    /// The game that it has just been told, up to any fault. `text` is that game's.
    #[must_use]
    pub fn to_pgn(&self, text: GameText<'_>) -> String {
        if self.is_out_of_order || self.head.is_empty() {
            return text.to_tree().to_string();
        }
        // With room for the blank line between two games.
        let mut pgn = Vec::with_capacity(self.head.len() + self.movetext.as_bytes().len() + 1);
        pgn.extend_from_slice(&self.head);
        pgn.extend_from_slice(self.movetext.as_bytes());
        String::from_utf8(pgn).unwrap_or_else(|_| text.to_tree().to_string())
    }

    /// Makes it ready for the next game.
    pub fn clear(&mut self) {
        self.tags.clear_into(&mut self.spare_tags);
        self.head.clear();
        self.movetext.clear();
        self.last = Last::Nothing;
        self.glyphs.clear();
        #[cfg(feature = "dice")]
        self.rolls.clear();
        self.comment.clear();
        self.is_out_of_order = false;
    }

    #[inline(always)]
    fn write_notes(&mut self) {
        // The glyphs before a variation's first move are that move's.
        if !self.glyphs.is_empty() && self.last != Last::VariationStart {
            self.movetext.glyphs(&self.glyphs);
            self.glyphs.clear();
        }
        #[cfg(feature = "dice")]
        if !self.rolls.is_empty() {
            self.movetext.rolls_and_comment(&self.rolls, &self.comment);
            self.rolls.clear();
            self.comment.clear();
        }
        self.movetext.comment(&self.comment);
        self.comment.clear();
    }
}

impl Visitor for PgnWriter {
    fn tag(&mut self, name: &str, value: &str) {
        self.tags.push_into(self.spare_tags.pop().unwrap_or_default(), name, value);
    }

    fn start(&mut self, position: &AnyPosition) {
        self.start = *position;
    }

    fn play(&mut self, before: &AnyPosition, mv: Move, after: &AnyPosition) {
        self.write_notes();
        self.movetext.play(before, San::between(before, mv, after));
        self.last = if self.last == Last::VariationStart { Last::FirstOfVariation } else { Last::Move };
    }

    #[cfg(feature = "dice")]
    fn rolls(&mut self, rolls: &[Face]) {
        self.is_out_of_order |= !matches!(self.last, Last::Move | Last::FirstOfVariation);
        self.rolls.clear();
        self.rolls.extend_from_slice(rolls);
    }

    fn comment(&mut self, text: &str) {
        self.is_out_of_order |= self.last == Last::VariationEnd && commands(text).next().is_some();
        append(&mut self.comment, text);
    }

    fn glyph(&mut self, glyph: Glyph) {
        self.is_out_of_order |= self.last == Last::VariationEnd;
        self.glyphs.push(glyph);
    }

    fn begin_variation(&mut self) {
        // A variation on the first move of another is written beside that one.
        self.is_out_of_order |= !matches!(self.last, Last::Move | Last::VariationEnd);
        self.write_notes();
        self.movetext.begin_variation();
        self.last = Last::VariationStart;
    }

    fn end_variation(&mut self) {
        self.is_out_of_order |= self.last == Last::VariationStart;
        self.write_notes();
        self.movetext.end_variation();
        self.last = Last::VariationEnd;
    }

    fn result(&mut self, result: GameResult) {
        self.tags.note_result(result);
        self.write_notes();
        self.movetext.finish(self.tags.result());
        tags::put_right(&mut self.tags, &self.start);
        tags::write(&mut self.head, &self.tags);
    }
}

impl Collector for PgnWriter {
    type Output = String;

    fn finish(&mut self, _: &Report, text: GameText<'_>) -> String {
        let pgn = self.to_pgn(text);
        self.clear();
        pgn
    }

    fn weight(pgn: &String) -> usize {
        pgn.len()
    }
}
