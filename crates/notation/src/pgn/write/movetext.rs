//! The tokens of a movetext, in the order in which they stand.

use rookroll_core::{Color, Position};
#[cfg(feature = "dice")]
use rookroll_dice::Face;

use super::comment;
use super::page::Page;
use crate::{AnyPosition, GameResult, Glyph, San};

#[derive(Debug, Default)]
pub(super) struct Movetext {
    page: Page,
    /// Whether the game or the variation has had its first move.
    line_has_move: bool,
    /// Whether nothing but glyphs has come since the last move, so that Black's reply needs no number.
    follows_move: bool,
    /// Whether nothing has come since a `(`.
    follows_bracket: bool,
}

impl Movetext {
    pub(super) fn clear(&mut self) {
        self.page.clear();
        self.line_has_move = false;
        self.follows_move = false;
        self.follows_bracket = false;
    }

    pub(super) fn as_bytes(&self) -> &[u8] {
        &self.page.text
    }

    #[inline(always)]
    pub(super) fn play(&mut self, before: &AnyPosition, san: San) {
        if !std::mem::take(&mut self.follows_bracket) {
            self.page.next_word();
        }
        // A turn of several moves has one number, and Black's has its own.
        let is_due = before.turn() == Color::White || !self.follows_move || before.needs_roll();
        if !self.line_has_move || (is_due && !before.is_within_turn()) {
            self.page.push_number(before.fullmove_number());
            match before.turn() {
                Color::White => self.page.push(b". "),
                Color::Black => self.page.push(b"... "),
            }
        }
        san.append_to(&mut self.page.text);
        self.follows_move = true;
        self.line_has_move = true;
    }

    pub(super) fn glyphs(&mut self, glyphs: &[Glyph]) {
        for glyph in glyphs {
            self.page.next_word();
            self.page.push(b"$");
            self.page.push_number(glyph.0.into());
        }
    }

    /// A blank one is left out.
    #[inline]
    pub(super) fn comment(&mut self, text: &str) {
        if !text.is_empty() && comment::write(&mut self.page, text) {
            self.follows_move = false;
            self.follows_bracket = false;
        }
    }

    #[cfg(feature = "dice")]
    pub(super) fn rolls_and_comment(&mut self, rolls: &[Face], text: &str) {
        let rolls: String = rolls.iter().flat_map(|face| [',', char::from(b'0' + face.number())]).skip(1).collect();
        self.comment(["[%roll ", &rolls, "] ", text].concat().trim_ascii_end());
    }

    pub(super) fn begin_variation(&mut self) {
        self.page.next_word();
        self.page.push(b"(");
        self.line_has_move = false;
        self.follows_bracket = true;
    }

    pub(super) fn end_variation(&mut self) {
        if self.page.is_full() && self.page.word().ends_with(b"))") {
            self.page.next_word();
        }
        self.page.push(b")");
        self.follows_move = false;
    }

    pub(super) fn finish(&mut self, result: GameResult) {
        self.page.next_word();
        self.page.push(result.as_str().as_bytes());
        self.page.end_line();
    }
}
